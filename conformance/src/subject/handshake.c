#include "subject/handshake.h"

#include <pyfloat/profile.h>

#include "base/error.h"

enum { SHOWN_SIZE = 200, HASH_OF_INF = 314159 };

static void set_name(fs_identity *identity, const char *name, size_t length)
{
    g_autofree char *shown = fs_printable(name, length, sizeof identity->name - sizeof "...");
    g_strlcpy(identity->name, g_strdelimit(shown, "\n", ' '), sizeof identity->name);
}

/* 3.N, with or without a micro version. */
static bool read_version(const char *text, int *minor)
{
    g_auto(GStrv) parts = g_strsplit(text, ".", 3);
    guint64 number = 0;
    if (g_strv_length(parts) < 2 || strcmp(parts[0], "3") != 0 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 0, 999, &number, NULL)) {
        return false;
    }
    *minor = (int)number;
    return true;
}

static bool read_choice(const char *text, const char *yes, const char *no, bool *choice)
{
    *choice = strcmp(text, yes) == 0;
    return *choice || strcmp(text, no) == 0;
}

static bool read_hash(const char *text, int *bits)
{
    *bits = strcmp(text, "61") == 0 ? 61 : strcmp(text, "31") == 0 ? 31 : 0;
    return *bits != 0 || strcmp(text, "own") == 0;
}

static bool read_int_width(const char *text, int *bits)
{
    guint64 number = 0;
    const bool is_width = g_ascii_string_to_unsigned(text, 10, 31, 129, &number, NULL);
    *bits = (int)number;
    return is_width;
}

static bool read_float_width(const char *text, fs_widths *widths)
{
    const bool has_30_bits = strcmp(text, "30") == 0;
    widths->last_bits = has_30_bits ? FS_LAST_BITS_ZERO : FS_LAST_BITS_KEPT;
    return read_choice(has_30_bits ? "32" : text, "32", "64", &widths->is_binary32);
}

static bool read_last_bits(const char *text, fs_widths *widths)
{
    bool is_repeated = false;
    const bool is_valid = widths->last_bits != FS_LAST_BITS_KEPT &&
                          read_choice(text, "repeated", "zero", &is_repeated);
    widths->last_bits = is_repeated ? FS_LAST_BITS_REPEATED : FS_LAST_BITS_ZERO;
    return is_valid;
}

/* Returns NULL, or what is wrong. */
static const char *read_field(fs_text field, fs_identity *identity)
{
    const char *equals = strchr(field.bytes, '=');
    if (equals == NULL) {
        return NULL;
    }
    g_autofree char *key = g_strndup(field.bytes, (size_t)(equals - field.bytes));
    const char *text = equals + 1;
    if (strcmp(key, "name") == 0 && *text != '\0') {
        set_name(identity, text, field.length - (size_t)(text - field.bytes));
    } else if (strcmp(key, "features") == 0) {
        fs_features_remove(&identity->lacking, text);
    } else if (strcmp(key, "protocol") == 0 && strcmp(text, "1") != 0) {
        return "this floatspec speaks only protocol=1";
    } else if (strcmp(key, "python") == 0 && !read_version(text, &identity->python_minor)) {
        return "python= takes a version such as 3.11";
    } else if (strcmp(key, "hash") == 0 && !read_hash(text, &identity->hash_bits)) {
        return "hash= takes 61, 31 or own";
    } else if (strcmp(key, "hash_modulus") == 0) {
        /* What no hash could be reduced by declares nothing. */
        g_ascii_string_to_unsigned(text, 10, 2, G_MAXINT64, &identity->hash_info.modulus, NULL);
    } else if (strcmp(key, "hash_inf") == 0) {
        g_ascii_string_to_signed(text, 10, -G_MAXINT64, G_MAXINT64, &identity->hash_info.inf, NULL);
    } else if (strcmp(key, "nan") == 0 &&
               !read_choice(text, "bits", "lost", &identity->keeps_nan_bits)) {
        return "nan= takes bits or lost";
    } else if (strcmp(key, "float") == 0 && !read_float_width(text, &identity->widths)) {
        return "float= takes 64, 32 or 30";
    } else if (strcmp(key, "last_bits") == 0 && !read_last_bits(text, &identity->widths)) {
        return "last_bits= comes after float=30, and takes zero or repeated. floatspec cannot "
               "check a float that is rounded to 30 bits";
    } else if (strcmp(key, "int") == 0 && !read_int_width(text, &identity->widths.int_bits)) {
        return "int= takes a number of bits from 31 to 129";
    } else if (strcmp(key, "flush") == 0 &&
               !read_choice(text, "each", "batch", &identity->flushes_each)) {
        return "flush= takes each or batch";
    } else if (strcmp(key, "api") == 0) {
        identity->is_c_api = strcmp(text, "c") == 0;
        identity->has_javascript = strcmp(text, "javascript") == 0;
    } else if (strcmp(key, "input") == 0) {
        identity->reads_blocks = strcmp(text, "blocks") == 0;
    }
    return NULL;
}

/* Token by token, since a later adapter may send more fields than a reply has results. */
static const char *read_fields(const char *reply, fs_identity *identity)
{
    if (strcmp(reply, "unsupported") == 0 || strcmp(reply, "ok") == 0) {
        return NULL;
    }
    if (!g_str_has_prefix(reply, "ok ")) {
        return "it must be ok with s:KEY=VALUE fields, or unsupported";
    }
    g_autoptr(fs_arena) arena = fs_arena_new();
    const char *problem = NULL;
    for (const char *space = reply + strlen("ok"); problem == NULL && *space != '\0';) {
        const char *token = space + 1;
        space = token + strcspn(token, " ");
        fs_value field;
        problem = fs_value_parse(token, (size_t)(space - token), arena, &field);
        if (problem == NULL) {
            problem = field.kind == FS_STR ? read_field(field.text, identity)
                                           : "each field must be s:KEY=VALUE";
        }
    }
    return problem;
}

bool fs_identity_parse(const char *reply, const char *default_name, fs_identity *identity,
                       GError **error)
{
    *identity = (fs_identity){.python_minor = -1,
                              .hash_info.inf = HASH_OF_INF,
                              .hash_bits = 61,
                              .keeps_nan_bits = true,
                              .lacking = fs_every_feature()};
    set_name(identity, default_name, strlen(default_name));
    const char *problem = read_fields(reply, identity);
    if (problem == NULL) {
        return true;
    }
    const char *width = strstr(reply, " s:float=");
    if (g_str_has_prefix(problem, "float=") && width != NULL) {
        return fs_fail(error,
                       "the subject's floats have %" G_GUINT64_FORMAT
                       " bits; floatspec can check only 64 (binary64), 32 (binary32) and 30",
                       g_ascii_strtoull(width + strlen(" s:float="), NULL, 10));
    }
    g_autofree char *shown = fs_printable(reply, strlen(reply), SHOWN_SIZE);
    return fs_fail(error, "bad reply to the handshake, \"%s\": %s", shown, problem);
}

fs_identity fs_reference_identity(const pf_profile *profile)
{
    return (fs_identity){.name = "libpyfloat " FLOATSPEC_VERSION,
                         .python_minor = pf_profile_minor(profile),
                         .hash_bits = 61,
                         .keeps_nan_bits = true};
}

void fs_put_identity(GString *reply, const fs_identity *identity)
{
    g_autofree char *name = g_strconcat("name=", identity->name, NULL);
    fs_put_word(reply, "ok s:protocol=1");
    fs_put_str(reply, name);
    if (identity->python_minor >= 0) {
        g_string_append_printf(reply, " s:python=3.%d", identity->python_minor);
    }
    if (identity->hash_bits == 0) {
        fs_put_str(reply, "hash=own");
    } else {
        g_string_append_printf(reply, " s:hash=%d", identity->hash_bits);
    }
    fs_put_str(reply, identity->keeps_nan_bits ? "nan=bits" : "nan=lost");
    if (identity->widths.is_binary32) {
        fs_put_str(reply,
                   identity->widths.last_bits == FS_LAST_BITS_KEPT ? "float=32" : "float=30");
    }
    if (identity->widths.last_bits == FS_LAST_BITS_REPEATED) {
        fs_put_str(reply, "last_bits=repeated");
    }
    if (identity->widths.int_bits != 0) {
        g_string_append_printf(reply, " s:int=%d", identity->widths.int_bits);
    }
    fs_put_str(reply, identity->flushes_each ? "flush=each" : "flush=batch");
    g_autoptr(GString) lacking = g_string_new(NULL);
    fs_put_features(lacking, &identity->lacking);
    fs_features offered = fs_every_feature();
    fs_features_remove(&offered, lacking->str);
    if (offered.any) {
        fs_put_features(g_string_append(reply, " s:features="), &offered);
    }
}

const pf_profile *fs_identity_profile(const fs_identity *identity)
{
    for (size_t i = 0; identity->python_minor >= 0 && i < pf_profile_count(); i++) {
        if (pf_profile_minor(pf_profile_at(i)) >= identity->python_minor) {
            return pf_profile_at(i);
        }
    }
    return pf_profile_newest();
}

fs_standard fs_identity_standard(const fs_identity *identity, const pf_profile *profile,
                                 fs_level level)
{
    fs_standard standard = {profile,
                            level,
                            identity->hash_bits,
                            identity->keeps_nan_bits,
                            .lacking = identity->lacking,
                            .widths = identity->widths,
                            .is_c_api = identity->is_c_api,
                            .has_javascript = identity->has_javascript};
    const fs_hash_info declared = identity->hash_info;
    if (declared.modulus != 0 && (declared.modulus + 1 != UINT64_C(1) << identity->hash_bits ||
                                  declared.inf != HASH_OF_INF)) {
        standard.declared_hash = declared;
        standard.hash_bits = 61;
    }
    return standard;
}
