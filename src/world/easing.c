// Easing curves. Each family is one curve that starts slowly; the others are mirrored from it.
#include <reel/tween.h>

typedef enum family {
    QUAD,
    CUBIC,
    SINE,
    BACK,
    ELASTIC,
    BOUNCE
} family;

// Gives an overshoot of a tenth.
#define BACK_PULL 1.70158

// A ball dropped at 0 that first lands at 4/11, and keeps half its speed in each of three bounces.
static double dropped_ball(double time) {
    double at = time * 11 / 4, top = 0, half_flight = 1;
    for (int bounce = 0; bounce < 3 && at > top + half_flight; bounce++) {
        top += half_flight * 1.5;
        half_flight /= 2;
    }
    return 1 - half_flight * half_flight + (at - top) * (at - top);
}

static double ease_in(family curve, double time) {
    switch (curve) {
    case QUAD:
        return time * time;
    case CUBIC:
        return time * time * time;
    case SINE:
        return 1 - reel_cos(time * REEL_PI / 2);
    case BACK:
        return time * time * (time + BACK_PULL * (time - 1));
    case ELASTIC:
        return (reel_pow(1024, time) - 1) / 1023 * reel_cos((1 - time) * REEL_PI / 0.15);
    default:
        return 1 - dropped_ball(1 - time);
    }
}

double reel_easing_at(reel_easing easing, double time) {
    if (!(time > 0))
        return 0;
    if (time >= 1)
        return 1;
    if (easing == REEL_EASING_LINEAR)
        return time;
    if (easing < REEL_EASING_IN_QUAD || easing > REEL_EASING_IN_OUT_BOUNCE)
        return time * time * (3 - 2 * time);
    int number = (int)easing - REEL_EASING_IN_QUAD;
    family curve = (family)(number / 3);
    if (number % 3 == 0)
        return ease_in(curve, time);
    if (number % 3 == 1)
        return 1 - ease_in(curve, 1 - time);
    return time < 0.5 ? ease_in(curve, 2 * time) / 2 : 1 - ease_in(curve, 2 - 2 * time) / 2;
}
