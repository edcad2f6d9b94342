#include "check/waive.h"

/* The cause or the rule that `glob` names; or NULL. */
static const char *named_by(const char *glob, const fs_result *result)
{
    if (result->cause != NULL && g_pattern_match_simple(glob, result->cause->name)) {
        return result->cause->name;
    }
    const bool has_rule = result->rule != NULL && *result->rule != '\0';
    return has_rule && g_pattern_match_simple(glob, result->rule) ? result->rule : NULL;
}

static void count_as_known(const fs_results *results, fs_result *result)
{
    fs_tally *tally = g_hash_table_lookup(results->tally_of_group, result->subject_case.group);
    if (tally != NULL) {
        const uint64_t moved = MIN(result->weight, tally->counts[FS_FAIL]);
        tally->counts[FS_FAIL] -= moved;
        tally->counts[FS_KNOWN] += moved;
    }
    result->verdict = FS_KNOWN;
}

void fs_waive(fs_check *check)
{
    const GArray *kept = check->results->kept;
    for (char **glob = check->settings->waivers; glob != NULL && *glob != NULL; glob++) {
        /* Shards may be merged only if they waive alike. */
        g_checksum_update(check->digest, (const guchar *)*glob, (gssize)strlen(*glob) + 1);
        bool is_used = false;
        for (guint i = 0; i < kept->len; i++) {
            fs_result *result = &g_array_index(kept, fs_result, i);
            const bool is_open = result->verdict == FS_FAIL;
            const char *name = is_open || result->waiver != NULL ? named_by(*glob, result) : NULL;
            is_used |= name != NULL;
            if (name != NULL && is_open) {
                result->waiver = name;
                count_as_known(check->results, result);
            }
        }
        if (!is_used) {
            fs_check_notice(check, "--waive '%s' names the rule or the cause of no failure", *glob);
        }
    }
}
