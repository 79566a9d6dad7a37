// Units of measure.
#include <reel/unit.h>

#include <string.h>
#include <strings.h>

#include <reel/data.h>
#include <reel/math.h>

#define DIGITS "0123456789"
#define MILE 1609.344
#define FOOT 0.3048
#define POUND 0.45359237
#define STANDARD_GRAVITY 9.80665
#define DEGREE (REEL_PI / 180)

// `base` is the engine's own unit of the same kind.
typedef struct unit {
    const char *name, *base;
    double size;
} unit;

// clang-format off
static const unit units[] = {
    {"m", "m", 1}, {"mm", "m", 0.001}, {"cm", "m", 0.01}, {"km", "m", 1000},
    {"in", "m", 0.0254}, {"ft", "m", FOOT}, {"yd", "m", 3 * FOOT}, {"mi", "m", MILE},
    {"s", "s", 1}, {"ms", "s", 0.001}, {"min", "s", 60}, {"h", "s", 3600},
    {"kg", "kg", 1}, {"g", "kg", 0.001}, {"t", "kg", 1000},
    {"lb", "kg", POUND}, {"lbs", "kg", POUND},
    {"rad", "rad", 1}, {"deg", "rad", DEGREE}, {"degrees", "rad", DEGREE}, {"°", "rad", DEGREE},
    {"m/s", "m/s", 1}, {"km/h", "m/s", 1 / 3.6}, {"kph", "m/s", 1 / 3.6},
    {"mph", "m/s", MILE / 3600}, {"ft/s", "m/s", FOOT}, {"kn", "m/s", 1852.0 / 3600},
    {"m/s2", "m/s2", 1}, {"m/s^2", "m/s2", 1}, {"m/s²", "m/s2", 1},
    {"g", "m/s2", STANDARD_GRAVITY}, {"ft/s2", "m/s2", FOOT},
    {"rad/s", "rad/s", 1}, {"deg/s", "rad/s", DEGREE}, {"rpm", "rad/s", REEL_PI / 30},
    {"Hz", "Hz", 1}, {"1/s", "Hz", 1}, {"kHz", "Hz", 1000},
    {"N", "N", 1}, {"kN", "N", 1000}, {"lbf", "N", POUND * STANDARD_GRAVITY},
    {"Nm", "Nm", 1}, {"N m", "Nm", 1}, {"lb-ft", "Nm", POUND * STANDARD_GRAVITY * FOOT},
    {"J", "J", 1}, {"kJ", "J", 1000},
};
// clang-format on

// "g" is a mass or an acceleration, so the kind that is wanted decides.
static const unit *find_unit(const char *name, const char *base) {
    for (const unit *known = units; known < units + REEL_COUNT(units); known++)
        if (strcasecmp(known->name, name) == 0 && (!base || strcmp(known->base, base) == 0))
            return known;
    return NULL;
}

static bool fail_unit(const char *from, const char *to, const unit *wanted, reel_error *error) {
    reel_bytes list = {0};
    for (const unit *known = units; wanted && known < units + REEL_COUNT(units); known++)
        if (strcmp(known->base, wanted->base) == 0)
            reel_bytes_print(&list, "%s%s", list.size ? ", " : "", known->name);
    reel_fail(error, "'%s' is not one of its units (%s)", from,
              list.size ? (const char *)list.data : to);
    reel_bytes_free(&list);
    return false;
}

bool reel_unit_factor(const char *from, const char *to, double *factor, reel_error *error) {
    *factor = 1;
    if (!from[0] || (to && strcasecmp(from, to) == 0))
        return true;
    if (!to)
        return reel_fail(error, "it is a plain number, so '%s' cannot follow it", from);
    const unit *wanted = find_unit(to, NULL);
    const unit *given = wanted ? find_unit(from, wanted->base) : NULL;
    if (!given)
        return fail_unit(from, to, wanted, error);
    *factor = given->size / wanted->size;
    return true;
}

const char *reel_unit_split(const char *text, double *number) {
    char digits[64] = "";
    text += strspn(text, " \t");
    size_t length = strspn(text, "+-." DIGITS);
    if (text[length] == 'e' || text[length] == 'E')
        length += 1 + strspn(text + length + 1, "+-" DIGITS);
    if (length >= sizeof digits)
        return NULL;
    memcpy(digits, text, length);
    reel_lexer lexer = {.file = "", .text = digits};
    reel_token token;
    if (!reel_lexer_next(&lexer, &token, NULL) || token.kind != REEL_TOKEN_KIND_NUMBER)
        return NULL;
    *number = token.number;
    return text + length + strspn(text + length, " \t");
}

bool reel_unit_read(const char *text, const char *unit_name, double *number, reel_error *error) {
    double factor = 1;
    const char *suffix = reel_unit_split(text, number);
    if (!suffix)
        return reel_fail(error, "'%s' is not a number", text);
    if (!reel_unit_factor(suffix, unit_name, &factor, error))
        return false;
    *number *= factor;
    return true;
}

double reel_unit_express(float value, double factor) {
    // Powers of ten are exact up to 1e22, so each quotient is the double nearest to its decimal.
    double exact = value / factor, scale = 1;
    for (int decimals = 0; decimals <= 22; decimals++, scale *= 10) {
        double rounded = round(exact * scale) / scale;
        if ((float)(rounded * factor) == value)
            return rounded;
    }
    return exact;
}
