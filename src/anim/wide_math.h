// Vectors and rotations with one in each lane, for *.simd.c files.
#ifndef REEL_ANIM_WIDE_MATH_H
#define REEL_ANIM_WIDE_MATH_H

#include "kernels.h"

// A call would pass its vectors through memory.
#define WIDE_INLINE static inline __attribute__((always_inline))

typedef struct wide_vec3 {
    wide_float x, y, z;
} wide_vec3;

typedef struct wide_quat {
    wide_float x, y, z, w;
} wide_quat;

WIDE_INLINE wide_float row_load(const anim_row *row, int lane) {
    return wide_load(row->lanes + lane);
}

WIDE_INLINE void row_store(anim_row *row, int lane, wide_float value) {
    wide_store(row->lanes + lane, value);
}

WIDE_INLINE wide_vec3 rows_load_vec3(const anim_row *rows, int lane) {
    return (wide_vec3){row_load(rows, lane), row_load(rows + 1, lane), row_load(rows + 2, lane)};
}

WIDE_INLINE wide_quat rows_load_quat(const anim_row *rows, int lane) {
    return (wide_quat){row_load(rows, lane), row_load(rows + 1, lane), row_load(rows + 2, lane),
                       row_load(rows + 3, lane)};
}

WIDE_INLINE void rows_store_quat(anim_row *rows, int lane, wide_quat q) {
    row_store(rows, lane, q.x);
    row_store(rows + 1, lane, q.y);
    row_store(rows + 2, lane, q.z);
    row_store(rows + 3, lane, q.w);
}

WIDE_INLINE wide_float wide_lerp(wide_float from, wide_float to, wide_float amount) {
    return from + (to - from) * amount;
}

WIDE_INLINE wide_vec3 wide_vec3_scale(wide_vec3 v, wide_float factor) {
    return (wide_vec3){v.x * factor, v.y * factor, v.z * factor};
}

WIDE_INLINE wide_vec3 wide_vec3_add(wide_vec3 a, wide_vec3 b) {
    return (wide_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

WIDE_INLINE wide_vec3 wide_vec3_add_scaled(wide_vec3 a, wide_vec3 b, wide_float factor) {
    return wide_vec3_add(a, wide_vec3_scale(b, factor));
}

WIDE_INLINE wide_float wide_vec3_dot(wide_vec3 a, wide_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

WIDE_INLINE wide_vec3 wide_vec3_cross(wide_vec3 a, wide_vec3 b) {
    return (wide_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// `value`, negated in the lanes where `sign` has its sign bit set.
WIDE_INLINE wide_float wide_flip(wide_float value, wide_float sign) {
    return (wide_float)((wide_int)value ^ ((wide_int)sign & INT32_MIN));
}

WIDE_INLINE wide_float wide_quat_dot(wide_quat a, wide_quat b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

WIDE_INLINE wide_quat wide_quat_mul(wide_quat a, wide_quat b) {
    return (wide_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                       a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                       a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                       a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

WIDE_INLINE wide_quat wide_quat_normalize(wide_quat q) {
    wide_float scale = 1 / wide_sqrt(wide_quat_dot(q, q));
    return (wide_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

// A normalised lerp follows the right arc, but hurries through its middle. Bending `t` by a minimax
// polynomial in the cosine undoes that to within 0.006 degrees, for any two rotations.
WIDE_INLINE wide_quat wide_quat_slerp(wide_quat from, wide_quat to, wide_float t) {
    wide_float cosine = wide_quat_dot(from, to);
    wide_float e = 1 - wide_abs(cosine);
    wide_float h = t - 0.5f;
    wide_float s = h * h;
    wide_float square = 0.07618963f + s * 0.27347051f;
    wide_float cube = 0.09781922f + s * (0.53776425f + s * 1.19008309f);
    wide_float bent = t + t * (t - 1) * h * e * (0.68517813f + e * (square + e * cube));
    wide_float keep = 1 - bent;
    wide_float take = wide_flip(bent, cosine);
    return wide_quat_normalize((wide_quat){from.x * keep + to.x * take, from.y * keep + to.y * take,
                                           from.z * keep + to.z * take,
                                           from.w * keep + to.w * take});
}

#endif
