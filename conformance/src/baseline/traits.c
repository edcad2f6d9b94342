/* The lines `@trait KEY=VALUE`: what a subject was held to, and what it claimed. */
#include "baseline/state.h"

#define LACKS "lacks="

static char **traits_of(const fs_standard *standard)
{
    g_autoptr(GString) traits = g_string_new("profile=");
    g_string_append(traits, pf_profile_name(standard->profile));
    g_string_append(traits, standard->is_c_api ? " api=c" : "");
    g_string_append(traits, standard->level == FS_LEVEL_STRICT ? " strict=yes" : "");
    g_string_append(traits, standard->hash_bits == 0    ? " hash=own"
                            : standard->hash_bits == 31 ? " hash=31"
                                                        : "");
    if (standard->declared_hash.modulus != 0) {
        g_string_append_printf(traits,
                               " hash_modulus=%" G_GUINT64_FORMAT " hash_inf=%" G_GINT64_FORMAT,
                               standard->declared_hash.modulus, standard->declared_hash.inf);
    }
    g_string_append(traits, standard->keeps_nan_bits ? "" : " nan=lost");
    static const char *const singles[] = {" float=32", " float=30", " float=30 last_bits=repeated"};
    g_string_append(traits,
                    standard->widths.is_binary32 ? singles[standard->widths.last_bits] : "");
    if (standard->widths.int_bits != 0) {
        g_string_append_printf(traits, " int=%d", standard->widths.int_bits);
    }
    return g_strsplit(traits->str, " ", -1);
}

static char **names_of(const fs_features *features)
{
    g_autoptr(GString) names = g_string_new(NULL);
    fs_put_features(names, features);
    return g_strsplit(names->str, ",", -1);
}

void fs_put_trait_lines(GString *lines, const fs_standard *standard)
{
    enum { WIDTH = 80 };
    g_auto(GStrv) traits = traits_of(standard);
    for (char **trait = traits; *trait != NULL; trait++) {
        g_string_append_printf(lines, "@trait %s\n", *trait);
    }
    const fs_features every = fs_every_feature();
    g_auto(GStrv) all = names_of(&every);
    g_auto(GStrv) lacking = names_of(&standard->lacking);
    if (g_strv_length(lacking) == g_strv_length(all)) {
        g_string_append(lines, "@trait " LACKS "all\n");
        return;
    }
    for (size_t i = 0, start = lines->len; lacking[i] != NULL; i++) {
        const bool is_first = lines->len == start;
        const bool is_last = lacking[i + 1] == NULL || lines->len - start > WIDTH;
        g_string_append_printf(lines, "%s%s%s", is_first ? "@trait " LACKS : ",", lacking[i],
                               is_last ? "\n" : "");
        start = is_last ? lines->len : start;
    }
}

/* The one with the same key, or NULL. */
static const char *find_trait(char *const *traits, size_t count, const char *trait)
{
    for (size_t i = 0; i < count; i++) {
        if (strncmp(traits[i], trait, strcspn(trait, "=") + 1) == 0) {
            return traits[i];
        }
    }
    return NULL;
}

static void note_trait(fs_baseline *baseline, const char *now, const char *before)
{
    g_autofree char *change = now == NULL      ? g_strconcat("no longer ", before, NULL)
                              : before == NULL ? g_strconcat("now ", now, NULL)
                                               : g_strconcat("now ", now, ", not ", before, NULL);
    fs_note_change(baseline, FS_CHANGED_TRAIT, (fs_change){change, .python = change});
}

/* The features that the subject announced before or announces now, but not both. */
static fs_features changed_features(const GPtrArray *traits, const fs_features *lacking)
{
    fs_features had = fs_every_feature();
    for (guint i = 0; i < traits->len; i++) {
        if (fs_is(traits->pdata[i], LACKS "all")) {
            had = (fs_features){0};
        } else if (g_str_has_prefix(traits->pdata[i], LACKS)) {
            fs_features_remove(&had, (const char *)traits->pdata[i] + strlen(LACKS));
        }
    }
    g_auto(GStrv) before = names_of(&had);
    g_auto(GStrv) lacked = names_of(lacking);
    fs_features changed = fs_every_feature();
    g_auto(GStrv) all = names_of(&changed);
    for (char **name = all; *name != NULL; name++) {
        if (g_strv_contains((const char *const *)before, *name) !=
            g_strv_contains((const char *const *)lacked, *name)) {
            fs_features_remove(&changed, *name);
        }
    }
    return changed;
}

void fs_baseline_begin(fs_baseline *baseline, fs_judge *judge)
{
    const fs_standard *standard = fs_judge_standard(judge);
    const GPtrArray *recorded = baseline->file->traits;
    char *const *before = (char *const *)recorded->pdata;
    g_auto(GStrv) traits = traits_of(standard);
    baseline->judge = judge;
    /* A file that was begun by hand, or is of format 1, records only these two claims. */
    const bool records_all = find_trait(before, recorded->len, "profile=") != NULL;
    for (char **trait = traits; *trait != NULL; trait++) {
        const char *old = find_trait(before, recorded->len, *trait);
        if ((records_all || old != NULL || fs_is(*trait, "hash=own") ||
             fs_is(*trait, "nan=lost")) &&
            !fs_is(old, *trait)) {
            note_trait(baseline, *trait, old);
        }
    }
    for (guint i = 0; i < recorded->len; i++) {
        if (!g_str_has_prefix(before[i], LACKS) &&
            find_trait(traits, g_strv_length(traits), before[i]) == NULL) {
            note_trait(baseline, NULL, before[i]);
        }
    }
    if (records_all || baseline->options.require_all) {
        baseline->changed_features = changed_features(recorded, &standard->lacking);
    }
}

/* A feature counts once a case of the baseline's edition uses it, so a later one is no change. */
void fs_check_features(fs_baseline *baseline, const fs_case *one)
{
    if (!fs_features_used(&baseline->changed_features, one->operation, one->request)) {
        return;
    }
    g_auto(GStrv) names = names_of(&baseline->changed_features);
    g_auto(GStrv) lacked = names_of(&fs_judge_standard(baseline->judge)->lacking);
    for (char **name = names; *name != NULL; name++) {
        fs_features others = baseline->changed_features;
        fs_features_remove(&others, *name);
        g_autoptr(GString) rest = g_string_new(NULL);
        fs_put_features(rest, &others);
        fs_features alone = baseline->changed_features;
        fs_features_remove(&alone, rest->str);
        if (fs_features_used(&alone, one->operation, one->request)) {
            g_autofree char *trait = g_strconcat(LACKS, *name, NULL);
            const bool lacks = g_strv_contains((const char *const *)lacked, *name);
            note_trait(baseline, lacks ? trait : NULL, lacks ? NULL : trait);
            baseline->changed_features = others;
        }
    }
}

bool fs_baseline_check_suite(const fs_baseline *baseline, bool is_c_api, GError **error)
{
    const GPtrArray *recorded = baseline->file->traits;
    char *const *traits = (char *const *)recorded->pdata;
    return (find_trait(traits, recorded->len, "profile=") == NULL &&
            !fs_baseline_is_old(baseline)) ||
           (find_trait(traits, recorded->len, "api=") != NULL) == is_c_api ||
           fs_fail(error,
                   "%s was recorded %s --c-api; keep one baseline for the C API and one for Python "
                   "code",
                   baseline->options.path, is_c_api ? "without" : "with");
}

bool fs_baseline_require_traits(const fs_baseline *baseline, GError **error)
{
    const GArray *changes = baseline->changes[FS_CHANGED_TRAIT];
    return changes->len == 0 ||
           fs_fail(error,
                   "%s was recorded for another subject or with other options (%s); use the "
                   "options of your gate, or update the baseline with floatspec run",
                   baseline->options.path, g_array_index(changes, fs_change, 0).python);
}

bool fs_baseline_suits_export(const fs_baseline *baseline, fs_level level,
                              const pf_profile *profile, GError **error)
{
    const GPtrArray *recorded = baseline->file->traits;
    char *const *traits = (char *const *)recorded->pdata;
    const char *version = find_trait(traits, recorded->len, "profile=");
    const bool was_strict = find_trait(traits, recorded->len, "strict=") != NULL;
    if (version != NULL && was_strict != (level == FS_LEVEL_STRICT)) {
        return fs_fail(error, "%s was recorded %s --strict, so export in the same way",
                       baseline->options.path, was_strict ? "with" : "without");
    }
    if (version != NULL && profile != NULL &&
        !fs_is(strchr(version, '=') + 1, pf_profile_name(profile))) {
        return fs_fail(error, "%s was recorded with %s, so it does not fit --profile %s",
                       baseline->options.path, version, pf_profile_name(profile));
    }
    return fs_baseline_check_suite(baseline, false, error);
}
