#include "os/system.h"

#if defined _WIN32
enum { IS_LINUX = false, IS_UNIX = false };
#elif defined __linux__
enum { IS_LINUX = true, IS_UNIX = true };
#else
enum { IS_LINUX = false, IS_UNIX = true };
#endif

static bool refuse(const char *feature, const char *reason, GError **error)
{
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOSYS, "%s %s%s", feature, reason,
                IS_UNIX ? "" : "; use floatspec for Linux under WSL");
    return false;
}

bool fs_require_linux(const char *feature, GError **error)
{
    return IS_LINUX || refuse(feature, "works only on Linux", error);
}

bool fs_require_unix(const char *feature, GError **error)
{
    return IS_UNIX || refuse(feature, "does not work on Windows", error);
}
