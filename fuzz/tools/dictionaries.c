/* Writes TARGET.dict for each fuzz target into the directory that it is given. Neither engine
 * guesses a boundary double or a keyword by itself. */
#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/files.h"
#include "protocol/operation.h"

/* Each word ends with a comma. */
#define SPECIALS "inf,infinity,nan,-,+,.,00000000,"
#define DECIMAL                                                                                    \
    SPECIALS "_,e+308,e-324,e-,99999999,12345678,\t,\x1c,\xc2\x85,\xc2\xa0,\xe2\x80\x83,\xd9\xa3," \
             "\xef\xbc\x95,\xf0\x9d\x9f\x97,\xed\xa0\x80,"
#define HEX SPECIALS "0x,0x1.,p+1023,p-1074,p-1022,ffffffff,80000000,"
#define FORMAT "%,%%,%r,%a,%d,%(,%*,.17g,.0f,.2e,#,z,_,=,^,<,>,+0,._,.400,2147483648,\xe2\x82\xac,"
#define PACK "<e,>e,<f,>f,<d,!d,"
#define NOTATION                                                                                   \
    "\n, => ,ok ,raise ValueError,unsupported,crash,varies,@format 1\n,@group text/a\n,@why ,"     \
    "@rule ,@unsupported , @3.6-3.9, @3.14+, @hash31,\xef\xbb\xbf,\r\n, f:3ff8000000000000, "      \
    "f:7ff8000000000000,"                                                                          \
    " i:-1f, b:1, n:, s:,\\d800;,\\20;, y:, a:, m:, c:, l:, o:object, o:f:,=sub:,=raise,"          \
    "=notimplemented,s:protocol=1,s:name=,s:python=3.,s:hash=own,s:nan=lost,s:flush=each,"

static const struct {
    const char *target;
    const char *words;
} vocabularies[] = {
    {"construct", DECIMAL},
    {"text", FORMAT},
    {"hex", HEX},
    {"pack", PACK},
    {"object", "double,float,"},
    {"json", "Infinity,-Infinity,NaN,[,],e+308,e-324,E-,.0,-0,00000000,99999999,"},
    {"properties", DECIMAL FORMAT},
    {"big", ""},
    {"lifetimes", SPECIALS "%r,%d,.2f,0x1p9,"},
    {"readers", NOTATION},
};

static void put_entry(GString *text, const void *bytes, size_t length)
{
    g_string_append_c(text, '"');
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = ((const unsigned char *)bytes)[i];
        if (g_ascii_isprint(byte) && byte != '"' && byte != '\\') {
            g_string_append_c(text, (char)byte);
        } else {
            g_string_append_printf(text, "\\x%02x", byte);
        }
    }
    g_string_append(text, "\"\n");
}

static void put_doubles(GString *text)
{
    static const double edges[] = {
        -0.0,      0.1,     0.5,     1.0,      -1.0,     2.5,        1e-4,
        1e16,      1e22,    1e23,    0x1p31,   0x1p52,   0x1p53,     0x1p61,
        0x1p63,    0x1p64,  0x1p-25, 0x1p-150, FLT_MIN,  0x1.ffep15, 0x1.ffffffp127,
        0x1p-1074, DBL_MIN, DBL_MAX, NAN,      INFINITY, -INFINITY};
    g_string_append(text, "# Doubles\n");
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++) {
        const uint64_t bits = GUINT64_TO_LE(fs_bits_of(edges[i]));
        put_entry(text, &bits, sizeof bits);
    }
}

static void put_names(GString *text)
{
    for (size_t i = 0; i < fs_operation_count; i++) {
        put_entry(text, fs_operations[i].name, strlen(fs_operations[i].name));
    }
    for (const char *const *name = fs_method_names; *name != NULL; name++) {
        g_autofree char *method = g_strdup_printf("|%s=", *name);
        put_entry(text, method, strlen(method));
    }
}

static const char *words_of(const char *target)
{
    for (size_t i = 0; i < G_N_ELEMENTS(vocabularies); i++) {
        if (strcmp(vocabularies[i].target, target) == 0) {
            return vocabularies[i].words;
        }
    }
    return "";
}

static bool write_dictionary(const char *directory, const char *target, GError **error)
{
    g_autoptr(GString) text = g_string_new("# Written by fuzz/tools/dictionaries.c.\n");
    for (const char *word = words_of(target); *word != '\0'; word += strcspn(word, ",") + 1) {
        put_entry(text, word, strcspn(word, ","));
    }
    (strcmp(target, "readers") == 0 ? put_names : put_doubles)(text);
    g_autofree char *path = g_strdup_printf("%s/%s.dict", directory, target);
    return fs_write_file(path, text->str, text->len, error);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "Usage: %s DIRECTORY\n", argv[0]);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    for (size_t i = 0; error == NULL && fs_areas[i] != NULL; i++) {
        write_dictionary(argv[1], fs_areas[i], &error);
    }
    for (size_t i = 0; error == NULL && i < G_N_ELEMENTS(vocabularies); i++) {
        if (!g_strv_contains(fs_areas, vocabularies[i].target)) {
            write_dictionary(argv[1], vocabularies[i].target, &error);
        }
    }
    if (error != NULL) {
        fprintf(stderr, "%s\n", error->message);
    }
    return error != NULL ? 2 : 0;
}
