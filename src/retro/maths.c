// Angles, from tables with straight lines between their entries.
#include "machine.h"

enum {
    QUARTER = REEL_RETRO_TURN / 4,
    HALF = REEL_RETRO_TURN / 2,
};

// For each 256th of a turn, up to a quarter and one more.
static const int16_t sines[] = {0,    101,  201,  301,  401,  501,  601,  700,  799,  897,  995,
                                1092, 1189, 1285, 1380, 1474, 1567, 1660, 1751, 1842, 1931, 2019,
                                2106, 2191, 2276, 2359, 2440, 2520, 2598, 2675, 2751, 2824, 2896,
                                2967, 3035, 3102, 3166, 3229, 3290, 3349, 3406, 3461, 3513, 3564,
                                3612, 3659, 3703, 3745, 3784, 3822, 3857, 3889, 3920, 3948, 3973,
                                3996, 4017, 4036, 4052, 4065, 4076, 4085, 4091, 4095, 4096, 4095};

// For each 32nd, up to 1 and one more.
static const int16_t arc_tangents[] = {0,    326,  651,  975,  1297, 1617, 1933, 2246, 2555,
                                       2860, 3159, 3453, 3742, 4025, 4302, 4572, 4836, 5094,
                                       5344, 5589, 5826, 6058, 6282, 6500, 6712, 6917, 7117,
                                       7310, 7498, 7679, 7856, 8026, 8192, 8352};

static int interpolate(const int16_t *table, unsigned place) {
    const int16_t *entry = table + (place >> 8);
    return entry[0] + (((entry[1] - entry[0]) * (int)(place & 255) + 128) >> 8);
}

int reel_retro_sin(int angle) {
    unsigned within = (unsigned)angle & (HALF - 1);
    int sine = interpolate(sines, within > QUARTER ? HALF - within : within);
    return angle & HALF ? -sine : sine;
}

int reel_retro_cos(int angle) {
    return reel_retro_sin((angle & (REEL_RETRO_TURN - 1)) + QUARTER);
}

int reel_retro_atan2(int sine, int cosine) {
    unsigned rise = sine < 0 ? 0U - (unsigned)sine : (unsigned)sine;
    unsigned run = cosine < 0 ? 0U - (unsigned)cosine : (unsigned)cosine;
    if ((rise | run) == 0)
        return 0;
    for (; (rise | run) >> 18; run >>= 1)
        rise >>= 1;
    int angle = rise <= run ? interpolate(arc_tangents, (rise << 13) / run)
                            : QUARTER - interpolate(arc_tangents, (run << 13) / rise);
    angle = cosine < 0 ? HALF - angle : angle;
    return (sine < 0 ? -angle : angle) & (REEL_RETRO_TURN - 1);
}

int reel_retro_turn(int angle, int target, int step) {
    int difference = (int16_t)((unsigned)target - (unsigned)angle);
    return (int)(((unsigned)angle + (unsigned)retro_clamp(difference, -step, step)) &
                 (REEL_RETRO_TURN - 1));
}

int reel_retro_approach(int value, int target, int step) {
    return value + retro_clamp(target - value, -step, step);
}
