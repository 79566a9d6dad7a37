// Series on a reduced range, from additions, products and quotients alone: IEEE 754 fixes those to
// the bit.
#include <reel/math.h>

#define COUNT(terms) ((int)(sizeof(terms) / sizeof(double)))

static double polynomial(const double *terms, int count, double x) {
    double sum = terms[count - 1];
    for (int i = count - 2; i >= 0; i--)
        sum = sum * x + terms[i];
    return sum;
}

static double sine_near_zero(double x) {
    static const double terms[] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    return x == 0 ? x : x + x * (x * x * polynomial(terms, COUNT(terms), x * x));
}

static double cosine_near_zero(double x) {
    static const double terms[] = {
        -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
        -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    return 1 + x * x * polynomial(terms, COUNT(terms), x * x);
}

static double sine_after_quarters(double angle, int quarters) {
    // Pi / 2 in three parts, the first two so short that a whole multiple of them is exact.
    const double first = 0x1.921fb544p0, second = 0x1.0b4611a6p-34, third = 0x1.3198a2e037073p-69;
    if (!isfinite(angle))
        return NAN;
    if (fabs(angle) > 1e6)
        angle = fmod(angle, 2 * REEL_PI);
    int turns = (int)(angle * (2 / REEL_PI) + (angle < 0 ? -0.5 : 0.5));
    double rest = angle - turns * first - turns * second - turns * third;
    quarters += turns;
    double value = quarters & 1 ? cosine_near_zero(rest) : sine_near_zero(rest);
    return quarters & 2 ? -value : value;
}

double reel_sin(double angle) {
    return sine_after_quarters(angle, 0);
}

double reel_cos(double angle) {
    return sine_after_quarters(angle, 1);
}

double reel_tan(double angle) {
    return reel_sin(angle) / reel_cos(angle);
}

// For 0 to 1: the angle of the nearest quarter, plus a series for the difference.
static double arctangent(double slope) {
    static const double at_quarter[] = {0, 0.24497866312686414, 0.4636476090008061,
                                        0.6435011087932844, REEL_PI / 4};
    static const double terms[] = {-1.0 / 3, 1.0 / 5,   -1.0 / 7, 1.0 / 9,  -1.0 / 11,
                                   1.0 / 13, -1.0 / 15, 1.0 / 17, -1.0 / 19};
    int quarter = (int)floor(slope * 4 + 0.5);
    double x = (slope - quarter * 0.25) / (1 + slope * (quarter * 0.25));
    return at_quarter[quarter] + (x + x * (x * x * polynomial(terms, COUNT(terms), x * x)));
}

double reel_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    double across = fabs(x), up = fabs(y), angle;
    if (up == across)
        angle = up == 0 ? 0 : REEL_PI / 4;
    else
        angle = up < across ? arctangent(up / across) : REEL_PI / 2 - arctangent(across / up);
    return copysign(signbit(x) ? REEL_PI - angle : angle, y);
}

double reel_asin(double sine) {
    return reel_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double reel_acos(double cosine) {
    return reel_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}
