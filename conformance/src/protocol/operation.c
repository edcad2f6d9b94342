#include "protocol/operation.h"

enum {
    INTEGER = FS_INT | FS_BOOL,
    NUMBER = FS_FLOAT | INTEGER,
    BUFFER = FS_BYTES | FS_BYTEARRAY | FS_MEMORYVIEW,
    SELF = FS_FLOAT | FS_OBJECT, /* with FS_NEEDS_FLOAT, the float whose method is called */
    OTHER = NUMBER | FS_NONE | FS_STR | FS_BYTES | FS_OBJECT,
    FACTOR = NUMBER | FS_NONE | FS_OBJECT, /* text would repeat, join or format instead */
    ANY = OTHER | BUFFER | FS_COMPLEX
};

const fs_operation fs_operations[] = {
#define FS_OPERATION(name, ...) {#name, __VA_ARGS__},
#include "protocol/operations.def"
#include "protocol/stdlib.def"
    FS_OPERATION(program, "expression", "EXPR-1", {[1] = "program(a)", [2] = "program(a, b)"},
                 {FS_STR, FS_LIST}, FS_MATCH_COMPUTED, .flags = FS_PROGRAM | FS_FOREIGN_WORDING,
                 .text = FS_OPAQUE_TEXT)
#undef FS_OPERATION
};

G_STATIC_ASSERT(G_N_ELEMENTS(fs_operations) <= FS_MAX_OPERATIONS);
const size_t fs_operation_count = G_N_ELEMENTS(fs_operations);

const char *const fs_lazy_modules[] = {"array",   "decimal", "fractions", "json",
                                       "marshal", "pickle",  "sys",       NULL};

const char *const fs_areas[] = {"construct",  "compare", "hash",   "arithmetic", "round", "text",
                                "hex",        "pack",    "object", "math",       "libm",  "sums",
                                "containers", "numbers", "json",   "expression", NULL};

size_t fs_area_rank(const char *area)
{
    size_t rank = 0;
    while (fs_areas[rank] != NULL && strcmp(fs_areas[rank], area) != 0) {
        rank++;
    }
    return rank;
}

const char *fs_earlier_area(const char *a, const char *b)
{
    return a == b || fs_area_rank(a) <= fs_area_rank(b) ? a : b;
}

const fs_operation *fs_operation_find(const char *name, size_t length)
{
    for (size_t i = 0; length > 0 && i < fs_operation_count; i++) {
        const char *candidate = fs_operations[i].name;
        if (candidate[0] == name[0] && strncmp(candidate, name, length) == 0 &&
            candidate[length] == '\0') {
            return &fs_operations[i];
        }
    }
    return NULL;
}

const fs_operation *fs_operation_of(const char *request)
{
    return fs_operation_find(request, strcspn(request, " @"));
}
