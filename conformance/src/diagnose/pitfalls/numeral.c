#include "diagnose/pitfalls/numeral.h"

#include <inttypes.h>

#include "diagnose/pitfalls/catalogue.h"
#include "diagnose/pitfalls/x87.h"

static void trim(fs_numeral *n)
{
    while (n->count > 0 && n->digits[n->count - 1] == '0') {
        n->count--;
    }
    n->point = n->count == 0 ? 1 : n->point;
}

void fs_numeral_read(fs_numeral *n, const char *text)
{
    bool in_fraction = false;
    n->count = n->point = 0;
    for (; g_ascii_isdigit(*text) || *text == '.'; text++) {
        if (*text == '.') {
            in_fraction = true;
        } else if (n->count == 0 && *text == '0') {
            n->point -= in_fraction;
        } else {
            n->point += !in_fraction;
            if (n->count < FS_NUMERAL_DIGITS) {
                n->digits[n->count++] = *text;
            }
        }
    }
    if (*text == 'e' || *text == 'E') {
        const gint64 exponent = g_ascii_strtoll(text + 1, NULL, 10);
        n->point += (int)CLAMP(exponent, -100000000, 100000000);
    }
    trim(n);
}

void fs_numeral_exact(fs_numeral *n, double x)
{
    /* With k bits after the point a number has k places, and these bound its digits. */
    const int exponent = x == 0 ? 0 : ilogb(x);
    const int places = MIN(exponent > 52 ? exponent / 3 : 56 + (52 - exponent) * 7 / 10, 770);
    char spec[16];
    char text[FS_NUMERAL_DIGITS];
    pf_output output = {.text = text, .capacity = sizeof text - 1};
    const int length = g_snprintf(spec, sizeof spec, ".%de", places);
    (void)pf_format(pf_profile_newest(), fabs(x), spec, (size_t)length, &output);
    text[output.length] = '\0';
    fs_numeral_read(n, text);
}

void fs_numeral_shortest(fs_numeral *n, double x)
{
    char text[PF_REPR_SIZE];
    pf_repr(fabs(x), text);
    fs_numeral_read(n, text);
}

void fs_numeral_scaled(fs_numeral *n, uint64_t whole, int power)
{
    n->count = g_snprintf(n->digits, sizeof n->digits, "%" PRIu64, whole);
    n->point = n->count + power;
    trim(n);
}

void fs_numeral_round(fs_numeral *n, int count, fs_cut cut)
{
    if (count >= n->count) {
        return;
    }
    const char next = fs_numeral_digit(n, count);
    const bool stays_even = cut == FS_TIES_EVEN && next == '5' && count + 1 == n->count &&
                            fs_numeral_digit(n, count - 1) % 2 == 0;
    n->count = MAX(count, 0);
    if (cut != FS_TRUNCATE && next >= '5' && !stays_even) {
        while (n->count > 0 && n->digits[n->count - 1] == '9') {
            n->count--;
        }
        if (n->count == 0) {
            n->digits[n->count++] = '0';
            n->point++;
        }
        n->digits[n->count - 1]++;
    }
    trim(n);
}

double fs_numeral_value(const fs_numeral *n)
{
    char text[FS_NUMERAL_DIGITS + 16];
    const int length = g_snprintf(text, sizeof text, "0.%.*se%d", n->count, n->digits, n->point);
    double x = 0;
    (void)pf_parse_bytes(text, (size_t)length, &x);
    return x;
}

uint64_t fs_numeral_head(const fs_numeral *n, int *power)
{
    uint64_t head = 0;
    int taken = 0;
    for (; taken < n->count && head < UINT64_MAX / 10 - 1; taken++) {
        head = head * 10 + (uint64_t)(n->digits[taken] - '0');
    }
    for (; head != 0 && head % 10 == 0; taken--) {
        head /= 10;
    }
    *power = n->point - taken;
    return head;
}

static double extended_product(uint64_t whole, int power)
{
    return fs_extended_to_double(fs_extended_scale(fs_extended_of(whole, 0), power));
}

double fs_numeral_extended_value(const fs_numeral *n)
{
    int power;
    const uint64_t head = fs_numeral_head(n, &power);
    return extended_product(head, power);
}

int fs_extended_magnitude(double x)
{
    if (x == 0) {
        return 0;
    }
    int magnitude = (int)floor(log10(fabs(x))) + 1;
    while (fabs(x) < extended_product(1, magnitude)) {
        magnitude--;
    }
    return magnitude;
}

void fs_numeral_extended(fs_numeral *n, double x, int fewest, int most)
{
    const int magnitude = fs_extended_magnitude(x);
    for (int count = MIN(fewest, most);; count++) {
        const int power = count - 1 - magnitude;
        const fs_extended scaled = fs_extended_scale(fs_extended_of_double(fabs(x)), power);
        fs_numeral_scaled(n, fs_extended_round(scaled), -power);
        if (count >= most || fs_numeral_extended_value(n) == fabs(x)) {
            return;
        }
    }
}
