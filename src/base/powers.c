// Exponentials and logarithms. They work in pairs of doubles, about 64 good bits, so that powers
// which a double can hold, such as 10^2 or 9^0.5, come out exact.
#include <reel/math.h>

// The number `high + low`.
typedef struct pair {
    double high, low;
} pair;

static const pair log_of_two = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static pair single(double value) {
    return (pair){value, 0};
}

static pair exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (pair){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Halves of 26 bits each, whose products are exact.
static pair split(double value) {
    double spread = value * (0x1p27 + 1), high = spread - (spread - value);
    return (pair){high, value - high};
}

static pair add(pair a, pair b) {
    pair sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static pair multiply(pair a, pair b) {
    pair x = split(a.high), y = split(b.high);
    double product = a.high * b.high;
    double lost = ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low;
    return exact_sum(product, lost + (a.high * b.low + a.low * b.high));
}

static pair divide(pair a, pair b) {
    double quotient = a.high / b.high;
    pair rest = add(a, multiply(b, single(-quotient)));
    return exact_sum(quotient, rest.high / b.high);
}

// log m = 2 (s + s^3 / 3 + s^5 / 5 + ...), where s = (m - 1) / (m + 1).
static pair logarithm(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        exponent--;
    }
    pair s = divide(single(mantissa - 1), exact_sum(mantissa, 1));
    pair square = multiply(s, s);
    double tail = 0;
    for (int power = 27; power >= 5; power -= 2)
        tail = (tail + 1.0 / power) * square.high;
    pair series = add(divide(single(1), single(3)), single(tail));
    pair half = add(s, multiply(multiply(s, square), series));
    return add(multiply(log_of_two, single(exponent)), (pair){half.high * 2, half.low * 2});
}

static double exponential(pair x) {
    if (fabs(x.high) > 750)
        return x.high > 0 ? INFINITY : 0;
    double doublings = floor(x.high / log_of_two.high + 0.5);
    pair rest = add(x, multiply(log_of_two, single(-doublings)));
    double tail = 0;
    for (int power = 16; power >= 3; power--)
        tail = (tail + 1) * rest.high / power;
    pair series = multiply(multiply(rest, rest), exact_sum(0.5, tail * 0.5));
    return ldexp(add(single(1), add(rest, series)).high, (int)doublings);
}

double reel_exp(double x) {
    return isnan(x) ? NAN : exponential(single(x));
}

double reel_log(double x) {
    if (isnan(x) || x < 0)
        return NAN;
    if (x == 0)
        return -INFINITY;
    return isinf(x) ? x : logarithm(x).high;
}

static double power_of_size(double size, double exponent) {
    if (size == 1)
        return 1;
    if (size == 0 || isinf(size) || fabs(exponent) > 1e100)
        return (size > 1) == (exponent > 0) ? INFINITY : 0;
    if (exponent == 0.5)
        return sqrt(size);
    return exponential(multiply(logarithm(size), single(exponent)));
}

double reel_pow(double base, double exponent) {
    if (exponent == 0 || base == 1)
        return 1;
    if (isnan(base) || isnan(exponent))
        return NAN;
    if (exponent == 2)
        return base * base;
    if (base < 0 && !isinf(base) && floor(exponent) != exponent)
        return NAN;
    double size = power_of_size(fabs(base), exponent);
    bool is_odd = fabs(exponent) < 0x1p53 && fabs(fmod(exponent, 2)) == 1;
    return signbit(base) && is_odd ? -size : size;
}
