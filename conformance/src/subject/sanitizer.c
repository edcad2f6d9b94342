#include "subject/sanitizer.h"

#include "base/text_hash.h"

enum { TOP_FRAMES = 3 };

/* A frame is "#0 0x55e1 in name file.c:12", or without symbols "#0 0x55e1 (program+0x1f)". */
static const char frame[] = "#\\d+ 0x\\w+ +(?:in (?!__(?:asan|ubsan|msan|sanitizer|interceptor))|"
                            "\\([^+)]*\\+)([^\\s)]+)";

/* Hashes the first group of up to `most` matches, and returns 0 if there is none. */
static uint32_t hash_matches(const char *pattern, const char *text, int most)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    uint64_t hash = FS_TEXT_HASH_START;
    int count = 0;
    for (g_regex_match(regex, text, 0, &match); count < most && g_match_info_matches(match);
         g_match_info_next(match, NULL), count++) {
        g_autofree char *found = g_match_info_fetch(match, 1);
        hash = fs_hash_text(hash, found);
    }
    return count > 0 ? (uint32_t)(hash >> 32) | 1 : 0;
}

uint32_t fs_place_of_crash(const char *detail)
{
    const uint32_t of_line = hash_matches("([^\\s/]+): runtime error: ", detail, 1);
    return of_line != 0 ? of_line : hash_matches(frame, detail, TOP_FRAMES);
}

/* Appends the first match, rewritten, and returns whether there is one. */
static bool put_match(GString *out, const char *pattern, const char *rewritten, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found = g_regex_match(regex, text, 0, &match)
                                 ? g_match_info_expand_references(match, rewritten, NULL)
                                 : NULL;
    g_string_append(out, found != NULL ? found : "");
    return found != NULL;
}

bool fs_put_sanitizer_summary(GString *out, const char *detail)
{
    if (!put_match(out, "runtime error: ([^\\n:]{1,80})", "UndefinedBehaviorSanitizer: \\1",
                   detail) &&
        !put_match(out, "\\w+Sanitizer: (?!DEADLYSIGNAL)[^\\n:(]{1,60}?(?= on | \\(|:|\\n|$)",
                   "\\0", detail)) {
        return false;
    }
    if (!put_match(out, frame, " in \\1", detail)) {
        put_match(out, "([^\\s/]+): runtime error: ", " at \\1", detail);
    }
    return true;
}
