/* What a pitfall is made of, for the files of the catalogue and those that search it. */
#ifndef FS_DIAGNOSE_PITFALLS_CATALOGUE_H
#define FS_DIAGNOSE_PITFALLS_CATALOGUE_H

#include <math.h>
#include <pyfloat/pyfloat.h>

#include "diagnose/pitfalls/pitfall.h"

/* One request, as a wrong algorithm sees it. */
typedef struct fs_attempt {
    const fs_pitfall *pitfall;
    uint64_t variant;
    fs_reference *reference;
    const fs_request *request;
    const fs_value *a; /* the first two operands */
    const fs_value *b;
    double x; /* and their values, where the shape has f, i or n; an int may give an infinity */
    double y;
    GString *reply; /* empty */
} fs_attempt;

/* Writes a reply and returns true; or returns false where the mistake makes no difference. */
typedef bool fs_wrong_algorithm(const fs_attempt *t);

struct fs_pitfall {
    const char *name;       /* of its line in causes.txt */
    const char *operations; /* names, split by spaces */
    /* The operands that it takes, one letter each, with alternatives split by spaces: f float,
     * i int or bool, n either (within the range of a float), s str, y bytes or another buffer,
     * o object, 0 None, * anything. */
    const char *shapes;
    fs_wrong_algorithm *run;
    uint64_t variant; /* tells apart the pitfalls that share an algorithm */
    const char *from; /* a regular expression over bytes, for the algorithms of rewrite.c */
    const char *to;   /* and what they make of a match */
    /* Not NULL where variants are bits that can be set together: names the cause of an answer that
     * it takes more than one of them to give. */
    const char *together;
    /* Names, split by spaces. NULL for a mistake of the plain operation, which may show on any. */
    const char *routes;
};

/* One for each file of the catalogue. Each ends with a row of zeros. */
extern const fs_pitfall fs_grammar_pitfalls[], fs_decimal_pitfalls[], fs_int_operand_pitfalls[],
    fs_dispatch_pitfalls[], fs_compare_pitfalls[], fs_hash_pitfalls[], fs_arithmetic_pitfalls[],
    fs_power_pitfalls[], fs_round_pitfalls[], fs_repr_pitfalls[], fs_format_pitfalls[],
    fs_spec_pitfalls[], fs_hex_pitfalls[], fs_pack_pitfalls[], fs_route_pitfalls[],
    fs_program_pitfalls[], fs_math_pitfalls[], fs_libm_pitfalls[], fs_sums_pitfalls[],
    fs_containers_pitfalls[], fs_numbers_pitfalls[], fs_json_pitfalls[];

/* Whether the pitfall is about this operation. */
bool fs_pitfall_concerns(const fs_pitfall *pitfall, const fs_operation *operation);

/* Whether it is about this route, or with NULL about the plain one. */
bool fs_pitfall_is_on(const fs_pitfall *pitfall, const fs_route *route);

/* For a request that it concerns: sets `reply` and returns true, unless the bug cannot show. */
bool fs_pitfall_try(const fs_pitfall *pitfall, fs_reference *reference, const fs_request *request,
                    GString *reply);

/* Whether the request's operation has this name. */
bool fs_asks(const fs_attempt *t, const char *operation);

/* Each sets the whole reply and returns true. */
bool fs_give_float(const fs_attempt *t, double x);
bool fs_give_bool(const fs_attempt *t, bool truth);
bool fs_give_int64(const fs_attempt *t, int64_t n);
bool fs_give_whole(const fs_attempt *t, double x); /* int(x), or its exception */
bool fs_give_text(const fs_attempt *t, fs_kind kind, const char *bytes, size_t length);
bool fs_give_raise(const fs_attempt *t, const char *type);

/* The same, with the reference's answer: to the request as it is, with other floats for its two
 * operands, or with one operand replaced. */
bool fs_give_right(const fs_attempt *t);
bool fs_give_with_floats(const fs_attempt *t, double x, double y);
bool fs_give_with(const fs_attempt *t, size_t index, fs_value operand);

static inline fs_value fs_float_value(double x)
{
    return (fs_value){.kind = FS_FLOAT, .real = x};
}

/* The nearest double, or an infinity. */
double fs_nearest_double(pf_int n);

static inline double fs_number_as_double(const fs_value *number)
{
    return number->kind == FS_FLOAT ? number->real : fs_nearest_double(number->integer);
}

/* Whether n is from -2**63 to 2**63 - 1; and its low 64 bits, in two's complement. */
bool fs_fits_int64(pf_int n);
int64_t fs_low_int64(pf_int n);

/* Algorithms that a row states with `from` and `to`. */
fs_wrong_algorithm fs_rewrite_operand; /* the right answer, had the text operand been rewritten */
fs_wrong_algorithm fs_refuse_operand;  /* raises `to` if the text operand matches */
fs_wrong_algorithm fs_rewrite_reply;   /* the right reply, rewritten in the protocol's notation */
fs_wrong_algorithm fs_always_raise;    /* raises `to` */

#endif
