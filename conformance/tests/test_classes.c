/* The vectors cross each binary operation on numbers with each pair of operand classes. The classes
 * are defined here by what their members are, and not by the values that the case file chose. */
#include <gmp.h>
#include <math.h>

#include "cases/vectors/vectors.h"
#include "command.h"

static const char *const FLOAT_CLASSES[] = {"zero",  "subnormal", "fraction", "one",     "mixed",
                                            "whole", "large",     "huge",     "infinity"};
static const int INT_EDGES[] = {31, 53, 63, 64};
static const char *const BESIDE[] = {"-1", "", "+1"};

static const char *float_class(double size)
{
    const bool members[] = {size == 0,       size < 0x1p-1022,    size < 1,
                            size == 1,       size != floor(size), size < 0x1p53,
                            size < 0x1p1000, size < INFINITY,     true};
    size_t class = 0;
    while (!members[class]) {
        class ++;
    }
    return FLOAT_CLASSES[class];
}

/* NULL for an int that is at no edge. */
static char *int_class(char sign, mpz_t size)
{
    if (mpz_cmp_ui(size, 1) <= 0) {
        return g_strdup_printf("%c%lu", sign, mpz_get_ui(size));
    }
    if (mpz_cmp_ui(size, 100) < 0) {
        return g_strdup_printf("%c%s", sign, mpz_odd_p(size) ? "odd" : "even");
    }
    if (mpz_sizeinbase(size, 2) >= 1024) {
        mpz_tdiv_q_2exp(size, size, 970);
        mpz_add_ui(size, size, 1);
        return g_strdup_printf("%c%s", sign,
                               mpz_sizeinbase(size, 2) > 54 ? "too-large" : "largest");
    }
    mpz_add_ui(size, size, 1);
    for (size_t step = 0; step < G_N_ELEMENTS(BESIDE); step++, mpz_sub_ui(size, size, 1)) {
        if (mpz_popcount(size) == 1) {
            return g_strdup_printf("%c2**%lu%s", sign, mpz_scan1(size, 0), BESIDE[step]);
        }
    }
    return NULL;
}

static char *class_of(const char *token)
{
    if (token[0] == 'f') {
        const double x = fs_double_of(g_ascii_strtoull(token + 2, NULL, 16));
        return isnan(x) ? g_strdup("nan")
                        : g_strdup_printf("%c%s", signbit(x) ? '-' : '+', float_class(fabs(x)));
    }
    if (token[0] != 'i') {
        return token[0] == 'b' ? g_strdup(token) : NULL;
    }
    const bool negative = token[2] == '-';
    mpz_t size;
    mpz_init_set_str(size, token + 2 + negative, 16);
    char *class = int_class(negative ? '-' : '+', size);
    mpz_clear(size);
    return class;
}

static void add_signed(GPtrArray *classes, const char *name)
{
    g_ptr_array_add(classes, g_strconcat("+", name, NULL));
    g_ptr_array_add(classes, g_strconcat("-", name, NULL));
}

/* The floats come first. */
static GPtrArray *every_class(unsigned *floats)
{
    GPtrArray *classes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(classes, g_strdup("nan"));
    for (size_t i = 0; i < G_N_ELEMENTS(FLOAT_CLASSES); i++) {
        add_signed(classes, FLOAT_CLASSES[i]);
    }
    *floats = classes->len;
    for (const char *const *name = (const char *[]){"b:0", "b:1", "+0", NULL}; *name; name++) {
        g_ptr_array_add(classes, g_strdup(*name));
    }
    for (const char *const *name =
             (const char *[]){"1", "even", "odd", "largest", "too-large", NULL};
         *name; name++) {
        add_signed(classes, *name);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(INT_EDGES) * G_N_ELEMENTS(BESIDE); i++) {
        g_autofree char *name = g_strdup_printf("2**%d%s", INT_EDGES[i / G_N_ELEMENTS(BESIDE)],
                                                BESIDE[i % G_N_ELEMENTS(BESIDE)]);
        add_signed(classes, name);
    }
    return classes;
}

/* A set of "OPERATION CLASS CLASS". */
static GHashTable *recorded_cells(const pf_profile *profile)
{
    g_autoptr(fs_vectors) vectors =
        fs_vectors_load((const char *[]){SOURCE_DIR "/conformance/vectors", NULL}, NULL);
    g_autoptr(fs_judge) judge =
        fs_judge_new((fs_standard){.profile = profile, .hash_bits = 61, .keeps_nan_bits = true});
    g_autoptr(GPtrArray) cases = fs_vectors_cases(vectors, judge);
    GHashTable *cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < cases->len; i++) {
        g_auto(GStrv) words = g_strsplit(fs_case_at(cases, i)->request, " ", -1);
        if (g_strv_length(words) == 3) {
            g_autofree char *left = class_of(words[1]);
            g_autofree char *right = class_of(words[2]);
            g_hash_table_add(cells, g_strjoin(" ", words[0], left, right, NULL));
        }
    }
    return cells;
}

static bool is_binary_operator(const fs_operation *operation)
{
    return operation->expressions[2] != NULL &&
           (g_str_equal(operation->area, "compare") || g_str_equal(operation->area, "arithmetic"));
}

START_TEST(every_binary_operator_meets_every_pair_of_classes)
{
    g_autoptr(GHashTable) cells = recorded_cells(_i == 0 ? pf_profile_at(0) : pf_profile_newest());
    unsigned floats = 0;
    g_autoptr(GPtrArray) classes = every_class(&floats);
    unsigned checked = 0;
    for (const fs_operation *each = fs_operations; each < fs_operations + fs_operation_count;
         each++) {
        for (unsigned i = 0; is_binary_operator(each) && i < classes->len * classes->len; i++) {
            const unsigned left = i / classes->len;
            const unsigned right = i % classes->len;
            if (left < floats || right < floats || (each->flags & FS_OR_TWO_INTS)) {
                g_autofree char *cell =
                    g_strjoin(" ", each->name, classes->pdata[left], classes->pdata[right], NULL);
                if (!g_hash_table_contains(cells, cell)) {
                    ck_abort_msg("no vector for %s", cell);
                }
                checked++;
            }
        }
    }
    ck_assert_uint_ge(checked, 14 * (19 * 19 + 2 * 19 * 37) + 37 * 37);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_binary_operator_meets_every_pair_of_classes, 0, 2);
}
