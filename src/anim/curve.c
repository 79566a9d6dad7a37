#include "curve.h"

#include <string.h>

#include "rig.h"

static bool is_spline(const anim_curve *curve) {
    return curve->track->interpolation == REEL_INTERPOLATION_CUBIC;
}

static const float *key_part(const anim_curve *curve, int key, int part) {
    size_t index = is_spline(curve) ? (size_t)key * SPLINE_PARTS + part : (size_t)key;
    return curve->track->values + index * curve->track->width + curve->first_component;
}

static reel_quat key_rotation(const anim_curve *curve, int key) {
    const float *value = key_part(curve, key, SPLINE_VALUE);
    return reel_quat_normalize((reel_quat){value[0], value[1], value[2], value[3]});
}

static anim_curve_point from_rotation(reel_quat rotation) {
    return (anim_curve_point){.value = {rotation.x, rotation.y, rotation.z, rotation.w}};
}

static anim_curve_point at_key(const anim_curve *curve, int key) {
    if (curve->width == 4 && !is_spline(curve))
        return from_rotation(key_rotation(curve, key));
    anim_curve_point point = {0};
    memcpy(point.value, key_part(curve, key, SPLINE_VALUE), curve->width * sizeof(float));
    return point;
}

static anim_curve_point on_spline(const anim_curve *curve, int key, double t, double span) {
    anim_curve_point point = {0};
    for (int i = 0; i < curve->width; i++) {
        double from = key_part(curve, key, SPLINE_VALUE)[i];
        double rise = key_part(curve, key + 1, SPLINE_VALUE)[i] - from;
        double out = key_part(curve, key, SPLINE_OUT)[i] * span;
        double in = key_part(curve, key + 1, SPLINE_IN)[i] * span;
        double square = 3 * rise - 2 * out - in;
        double cube = out + in - 2 * rise;
        point.value[i] = (float)(from + t * (out + t * (square + t * cube)));
        point.slope[i] = (float)((out + t * (2 * square + t * 3 * cube)) / span);
    }
    return point;
}

// The curve between `key` and the next, or beyond either end if one of the two does not exist.
static anim_curve_point after_key(const anim_curve *curve, int key, float time) {
    const reel_track *track = curve->track;
    if (key < 0)
        return at_key(curve, 0);
    if (key == track->key_count - 1 || track->interpolation == REEL_INTERPOLATION_STEP)
        return at_key(curve, key);

    double span = (double)track->times[key + 1] - track->times[key];
    double amount = ((double)time - track->times[key]) / span;
    if (is_spline(curve))
        return on_spline(curve, key, amount, span);
    if (amount == 0 || amount == 1)
        return at_key(curve, key + (int)amount);
    if (curve->width == 4)
        return from_rotation(
            reel_quat_slerp(key_rotation(curve, key), key_rotation(curve, key + 1), (float)amount));

    anim_curve_point point = at_key(curve, key);
    const float *next = key_part(curve, key + 1, SPLINE_VALUE);
    for (int i = 0; i < curve->width; i++)
        point.value[i] = (float)(point.value[i] * (1 - amount) + next[i] * amount);
    return point;
}

// The last key before `time`, or at it if `inclusive`; -1 if there is none.
static int last_key_before(const reel_track *track, float time, bool inclusive) {
    int low = 0;
    int high = track->key_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (track->times[middle] < time || (inclusive && track->times[middle] == time))
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

anim_curve_point anim_curve_arriving(const anim_curve *curve, float time) {
    return after_key(curve, last_key_before(curve->track, time, false), time);
}

anim_curve_point anim_curve_leaving(const anim_curve *curve, float time) {
    return after_key(curve, last_key_before(curve->track, time, true), time);
}

bool anim_curve_is_constant(const anim_curve *curve) {
    if (curve->track->key_count == 1)
        return true;
    const float *first = key_part(curve, 0, SPLINE_VALUE);
    for (int key = 0; key < curve->track->key_count; key++) {
        for (int i = 0; i < curve->width; i++) {
            if (key_part(curve, key, SPLINE_VALUE)[i] != first[i])
                return false;
            if (is_spline(curve) && (key_part(curve, key, SPLINE_IN)[i] != 0 ||
                                     key_part(curve, key, SPLINE_OUT)[i] != 0))
                return false;
        }
    }
    return true;
}
