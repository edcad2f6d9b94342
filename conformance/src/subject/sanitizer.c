#include "subject/sanitizer.h"

#include <glib.h>

#include "base/text_hash.h"

enum { TOP_FRAMES = 3 };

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
    /* A frame is "#0 0x55e1 in name file.c:12", or without symbols "#0 0x55e1 (program+0x1f)". */
    static const char frame[] =
        "#\\d+ 0x\\w+ +(?:in (?!__(?:asan|ubsan|msan|sanitizer|interceptor))|"
        "\\([^+)]*\\+)([^\\s)]+)";
    const uint32_t of_line = hash_matches("([^\\s/]+): runtime error: ", detail, 1);
    return of_line != 0 ? of_line : hash_matches(frame, detail, TOP_FRAMES);
}
