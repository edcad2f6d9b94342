#include "expect/rules/complex_power.h"

#include <math.h>

fs_value fs_true_complex_power(double x, double y)
{
    /* y is a whole number of quarter turns and a rest of at most 1/4, both found exactly. */
    const double turned = fmod(y, 2);
    const double quarters = nearbyint(2 * turned);
    const double angle = G_PI * (turned - quarters / 2);
    const double size = pow(-x, y);
    const double around[] = {size * cos(angle), -size * sin(angle), -size * cos(angle),
                             size * sin(angle)};
    const int place = (int)quarters + 8;
    return (fs_value){
        .kind = FS_COMPLEX, .real = around[place % 4], .imag = around[(place + 3) % 4]};
}
