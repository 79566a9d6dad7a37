// Samples a clip's strips into a pose.
#include "wide_math.h"

// The two keys around a time. Outside the keys both are the nearest one.
typedef struct key_pair {
    int from, to;
    float amount, span;
} key_pair;

// The last key at or before a time that is among the keys, and before the last of them.
static inline int find_key(const anim_strip *strip, float time) {
    const float *times = strip->times;
    float evenly = (time - times[0]) * strip->keys_per_second;
    int guess = evenly < (float)(strip->key_count - 2) ? (int)evenly : strip->key_count - 2;
    if (times[guess] <= time && time < times[guess + 1])
        return guess;
    int key = 0;
    for (int left = strip->key_count - 1; left > 1; left -= left / 2)
        key += times[key + left / 2] <= time ? left / 2 : 0;
    return key;
}

static inline key_pair find_keys(const anim_strip *strip, float time) {
    const float *times = strip->times;
    int last = strip->key_count - 1;
    if (time >= times[last])
        return (key_pair){last, last};
    if (!(time >= times[0]))
        return (key_pair){0, 0};
    int key = find_key(strip, time);
    float span = times[key + 1] - times[key];
    return (key_pair){key, key + 1, (time - times[key]) / span, span};
}

WIDE_INLINE void sample_lines(const anim_strip *strip, key_pair keys, anim_row *result) {
    int width = strip->width;
    const anim_row *from = strip->keys + (size_t)keys.from * width;
    const anim_row *to = strip->keys + (size_t)keys.to * width;
    wide_float amount = wide_splat(keys.amount);
    for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES) {
        if (width == 4) {
            wide_quat turned =
                wide_quat_slerp(rows_load_quat(from, lane), rows_load_quat(to, lane), amount);
            rows_store_quat(result, lane, turned);
            continue;
        }
        for (int i = 0; i < width; i++)
            row_store(result + i, lane,
                      wide_lerp(row_load(from + i, lane), row_load(to + i, lane), amount));
    }
}

// A spline of quaternions may pass through zero, which is taken for no rotation.
static void normalize_rotations(anim_row *rows) {
    for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES) {
        wide_quat q = rows_load_quat(rows, lane);
        q.w = wide_select(wide_quat_dot(q, q) > 1e-30f, q.w, wide_splat(1));
        rows_store_quat(rows, lane, wide_quat_normalize(q));
    }
}

static void sample_splines(const anim_strip *strip, key_pair keys, anim_row *result) {
    int width = strip->width;
    const anim_row *from = strip->keys + (size_t)keys.from * width * SPLINE_PARTS;
    const anim_row *to = strip->keys + (size_t)keys.to * width * SPLINE_PARTS;
    float t = keys.amount;
    wide_float rise = wide_splat(t * t * (3 - 2 * t));
    float out = keys.span * t * (1 - t) * (1 - t);
    float in = keys.span * t * t * (t - 1);
    for (int i = 0; i < width; i++) {
        for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES) {
            wide_float value = wide_lerp(row_load(from + SPLINE_VALUE * width + i, lane),
                                         row_load(to + SPLINE_VALUE * width + i, lane), rise);
            wide_float bend = row_load(from + SPLINE_OUT * width + i, lane) * out +
                              row_load(to + SPLINE_IN * width + i, lane) * in;
            row_store(result + i, lane, value + bend);
        }
    }
    if (width == 4)
        normalize_rotations(result);
}

static inline void copy_tracked(const anim_strip *strip, const anim_row *values, anim_row *rows) {
    for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES) {
        wide_int tracked = (wide_int)row_load(strip->tracked, lane);
        for (int i = 0; i < strip->width; i++)
            row_store(rows + i, lane,
                      wide_select(tracked, row_load(values + i, lane), row_load(rows + i, lane)));
    }
}

void SIMD_NAME(anim_sample)(const anim_clip *clip, float time, anim_row *pose) {
    const float *searched = NULL;
    key_pair keys = {0};
    for (int i = 0; i < clip->strip_count; i++) {
        const anim_strip *strip = &clip->strips[i];
        anim_row *rows = pose + strip->first_row;
        if (strip->times != searched && strip->key_count > 1) {
            keys = find_keys(strip, time);
            searched = strip->times;
        }
        if (strip->interpolation == REEL_INTERPOLATION_STEP) {
            size_t key = strip->key_count > 1 ? keys.from : 0;
            copy_tracked(strip, strip->keys + key * strip->width, rows);
            continue;
        }
        anim_row all_lanes[4];
        anim_row *result = strip->fills_rows ? rows : all_lanes;
        if (strip->interpolation == REEL_INTERPOLATION_LINEAR)
            sample_lines(strip, keys, result);
        else
            sample_splines(strip, keys, result);
        if (!strip->fills_rows)
            copy_tracked(strip, all_lanes, rows);
    }
}
