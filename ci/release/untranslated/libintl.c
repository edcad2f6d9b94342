#include "libintl.h"

char *gettext(const char *text)
{
    return (char *)text;
}

char *dgettext(const char *domain, const char *text)
{
    return (char *)text;
}

char *dcgettext(const char *domain, const char *text, int category)
{
    return (char *)text;
}

char *ngettext(const char *one, const char *many, unsigned long count)
{
    return (char *)(count == 1 ? one : many);
}

char *dngettext(const char *domain, const char *one, const char *many, unsigned long count)
{
    return ngettext(one, many, count);
}

char *textdomain(const char *domain)
{
    return "messages";
}

char *bindtextdomain(const char *domain, const char *directory)
{
    return (char *)directory;
}

char *bind_textdomain_codeset(const char *domain, const char *encoding)
{
    return (char *)encoding;
}
