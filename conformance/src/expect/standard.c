#include "expect/judge.h"

char **fs_standard_traits(const fs_standard *standard)
{
    g_autoptr(GString) traits = g_string_new("profile=");
    g_string_append(traits, pf_profile_name(standard->profile));
    g_string_append(traits, standard->strict ? " strict=yes" : "");
    g_string_append(traits, standard->hash_bits == 0    ? " hash=own"
                            : standard->hash_bits == 31 ? " hash=31"
                                                        : "");
    if (standard->declared_hash.modulus != 0) {
        g_string_append_printf(traits,
                               " hash_modulus=%" G_GUINT64_FORMAT " hash_inf=%" G_GINT64_FORMAT,
                               standard->declared_hash.modulus, standard->declared_hash.inf);
    }
    g_string_append(traits, standard->keeps_nan_bits ? "" : " nan=lost");
    g_string_append(traits, standard->widths.is_binary32 ? " float=32" : "");
    if (standard->widths.int_bits != 0) {
        g_string_append_printf(traits, " int=%d", standard->widths.int_bits);
    }
    if (standard->lacking.any && standard->edition != 1) {
        const fs_features every = fs_every_feature();
        g_autoptr(GString) all = g_string_new(NULL);
        g_autoptr(GString) lacking = g_string_new(NULL);
        fs_put_features(all, &every);
        fs_put_features(lacking, &standard->lacking);
        g_string_append_printf(traits, " lacks=%s",
                               g_string_equal(all, lacking) ? "all" : lacking->str);
    }
    return g_strsplit(traits->str, " ", -1);
}
