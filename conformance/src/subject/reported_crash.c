#include "subject/reported_crash.h"

fs_exchange fs_with_reported_crash(const fs_exchange *exchange)
{
    fs_exchange told = *exchange;
    const bool crashed = told.outcome == FS_ANSWERED && g_str_has_prefix(told.reply, "crash s:");
    if (crashed || (told.outcome == FS_ANSWERED && g_str_has_prefix(told.reply, "timeout s:"))) {
        g_autoptr(GString) detail = g_string_new(strchr(told.reply, ':') + 1);
        g_string_replace(detail, "\\20;", " ", 0);
        told.outcome = crashed ? FS_DIED : FS_TIMED_OUT;
        told.detail = g_intern_string(detail->str);
    }
    return told;
}
