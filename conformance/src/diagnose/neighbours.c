#include <gmp.h>
#include <math.h>

#include "diagnose/shrink_candidates.h"
#include "protocol/relatives.h"

static void add_next_int(GPtrArray *lines, fs_request request, size_t index, bool up)
{
    pf_int *integer = &request.operands[index].integer;
    mpz_t n;
    mpz_init(n);
    mpz_import(n, integer->count, -1, sizeof(uint64_t), 0, 0, integer->limbs);
    (up != integer->negative ? mpz_add_ui : mpz_sub_ui)(n, n, 1);
    g_autofree uint64_t *limbs = g_new(uint64_t, integer->count + 1);
    size_t count = 0;
    mpz_export(limbs, &count, -1, sizeof *limbs, 0, 0, n);
    *integer = (pf_int){.limbs = limbs,
                        .count = count,
                        .negative = count > 0 && integer->negative != (mpz_sgn(n) < 0)};
    mpz_clear(n);
    fs_add_request(lines, &request);
}

void fs_add_neighbours(const fs_request *request, GPtrArray *lines)
{
    for (size_t i = 0; i < request->count; i++) {
        const double x = request->operands[i].real;
        const double nearby[] = {-x, x + 1, x - 1, nextafter(x, INFINITY), nextafter(x, -INFINITY)};
        for (size_t k = 0; request->operands[i].kind == FS_FLOAT && k < G_N_ELEMENTS(nearby); k++) {
            fs_request moved = *request;
            moved.operands[i].real = isnan(nearby[k]) ? x : nearby[k];
            fs_add_request(lines, &moved);
        }
        if (request->operands[i].kind == FS_INT) {
            add_next_int(lines, *request, i, true);
            add_next_int(lines, *request, i, false);
        }
    }
}
