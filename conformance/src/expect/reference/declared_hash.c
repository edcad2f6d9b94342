#include "expect/reference/declared_hash.h"

#include <gmp.h>
#include <math.h>

/* The size of a fraction modulo the modulus; or `inf` where its denominator has no inverse. */
static int64_t reduce(fs_hash_info declared, const fs_value *number)
{
    mpq_t size;
    mpz_t modulus;
    mpq_init(size);
    mpz_init(modulus);
    mpz_import(modulus, 1, -1, sizeof(uint64_t), 0, 0, &declared.modulus);
    if (number->kind == FS_FLOAT) {
        mpq_set_d(size, fabs(number->real));
    } else {
        mpz_import(mpq_numref(size), number->integer.count, -1, sizeof(uint64_t), 0, 0,
                   number->integer.limbs);
    }
    const bool has_inverse = mpz_invert(mpq_denref(size), mpq_denref(size), modulus) != 0;
    mpz_mul(mpq_numref(size), mpq_numref(size), mpq_denref(size));
    mpz_mod(mpq_numref(size), mpq_numref(size), modulus);
    int64_t residue = 0;
    mpz_export(&residue, NULL, -1, sizeof residue, 0, 0, mpq_numref(size));
    mpq_clear(size);
    mpz_clear(modulus);
    return has_inverse ? residue : declared.inf;
}

static int64_t hash_of(fs_hash_info declared, const fs_value *number)
{
    const bool is_float = number->kind == FS_FLOAT;
    const int64_t size = is_float && isinf(number->real) ? declared.inf : reduce(declared, number);
    const int64_t hash = (is_float ? number->real < 0 : number->integer.negative) ? -size : size;
    return hash == -1 ? -2 : hash;
}

bool fs_declared_hash_answer(fs_hash_info declared, const fs_request *request, GString *reply)
{
    bool applies = declared.modulus != 0 && strcmp(request->operation->area, "hash") == 0;
    for (size_t i = 0; applies && i < request->count; i++) {
        applies = request->operands[i].kind != FS_FLOAT || !isnan(request->operands[i].real);
    }
    if (!applies) {
        return false;
    }
    fs_put_word(reply, "ok");
    const int64_t first = hash_of(declared, &request->operands[0]);
    if (request->count == 1) {
        fs_put_int64(reply, first);
    } else {
        fs_put_bool(reply, first == hash_of(declared, &request->operands[1]));
    }
    return true;
}
