// Short names for the vector maths that collision code is made of, and rigid frames.
#ifndef REEL_PHYSICS_VECTOR_H
#define REEL_PHYSICS_VECTOR_H

#include <reel/math.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef reel_vec3 vec3;
typedef reel_quat quat;

// Columns.
typedef struct mat3 {
    vec3 x, y, z;
} mat3;

typedef struct frame {
    mat3 axes;
    vec3 origin;
} frame;

// The points whose dot product with `normal` is `offset`.
typedef struct plane {
    vec3 normal;
    float offset;
} plane;

ALWAYS_INLINE vec3 add(vec3 a, vec3 b) {
    return reel_vec3_add(a, b);
}

ALWAYS_INLINE vec3 sub(vec3 a, vec3 b) {
    return reel_vec3_sub(a, b);
}

ALWAYS_INLINE vec3 scale(vec3 v, float factor) {
    return reel_vec3_scale(v, factor);
}

ALWAYS_INLINE vec3 add_scaled(vec3 a, vec3 b, float factor) {
    return reel_vec3_add_scaled(a, b, factor);
}

ALWAYS_INLINE vec3 negate(vec3 v) {
    return reel_vec3_negate(v);
}

ALWAYS_INLINE float dot(vec3 a, vec3 b) {
    return reel_vec3_dot(a, b);
}

ALWAYS_INLINE vec3 cross(vec3 a, vec3 b) {
    return reel_vec3_cross(a, b);
}

ALWAYS_INLINE float length_squared(vec3 v) {
    return dot(v, v);
}

ALWAYS_INLINE float length(vec3 v) {
    return sqrtf(dot(v, v));
}

ALWAYS_INLINE vec3 normalize(vec3 v) {
    return reel_vec3_normalize(v);
}

ALWAYS_INLINE vec3 absolute(vec3 v) {
    return (vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

ALWAYS_INLINE vec3 splat(float value) {
    return (vec3){value, value, value};
}

ALWAYS_INLINE float component(vec3 v, int axis) {
    const float parts[3] = {v.x, v.y, v.z};
    return parts[axis];
}

ALWAYS_INLINE vec3 unit_axis(int axis) {
    return (vec3){axis == 0, axis == 1, axis == 2};
}

ALWAYS_INLINE float least_component(vec3 v) {
    return reel_min(v.x, reel_min(v.y, v.z));
}

ALWAYS_INLINE float greatest_component(vec3 v) {
    return reel_max(v.x, reel_max(v.y, v.z));
}

ALWAYS_INLINE int greatest_axis(vec3 v) {
    if (v.x >= v.y && v.x >= v.z)
        return 0;
    return v.y >= v.z ? 1 : 2;
}

ALWAYS_INLINE bool is_zero(vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

// False for NaN too.
ALWAYS_INLINE bool is_within(vec3 v, float limit) {
    return fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit;
}

ALWAYS_INLINE vec3 limit_length(vec3 v, float limit) {
    return length_squared(v) > limit * limit ? scale(v, limit / length(v)) : v;
}

// Some unit vector at right angles to a unit vector.
ALWAYS_INLINE vec3 perpendicular(vec3 v) {
    return normalize(fabsf(v.x) > 0.5f ? (vec3){v.y, -v.x, 0} : (vec3){0, v.z, -v.y});
}

ALWAYS_INLINE vec3 rotate(quat q, vec3 v) {
    vec3 axis = {q.x, q.y, q.z};
    vec3 twice = scale(cross(axis, v), 2);
    return add(add_scaled(v, twice, q.w), cross(axis, twice));
}

ALWAYS_INLINE vec3 unrotate(quat q, vec3 v) {
    return rotate(reel_quat_inverse(q), v);
}

// Whether normalising it gives a rotation; zero counts as none.
ALWAYS_INLINE bool is_rotation(quat q) {
    return reel_quat_dot(q, q) < 1e30f;
}

ALWAYS_INLINE mat3 mat3_of(quat q) {
    float x = q.x + q.x;
    float y = q.y + q.y;
    float z = q.z + q.z;
    return (mat3){{1 - (q.y * y + q.z * z), q.x * y + q.w * z, q.x * z - q.w * y},
                  {q.x * y - q.w * z, 1 - (q.x * x + q.z * z), q.y * z + q.w * x},
                  {q.x * z + q.w * y, q.y * z - q.w * x, 1 - (q.x * x + q.y * y)}};
}

ALWAYS_INLINE mat3 mat3_diagonal(vec3 v) {
    return (mat3){{v.x, 0, 0}, {0, v.y, 0}, {0, 0, v.z}};
}

ALWAYS_INLINE vec3 mat3_apply(const mat3 *m, vec3 v) {
    return add_scaled(add_scaled(scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

// Applies the transpose, which undoes a rotation.
ALWAYS_INLINE vec3 mat3_unapply(const mat3 *m, vec3 v) {
    return (vec3){dot(m->x, v), dot(m->y, v), dot(m->z, v)};
}

ALWAYS_INLINE mat3 mat3_transpose(const mat3 *m) {
    return (mat3){{m->x.x, m->y.x, m->z.x}, {m->x.y, m->y.y, m->z.y}, {m->x.z, m->y.z, m->z.z}};
}

ALWAYS_INLINE mat3 mat3_absolute(const mat3 *m) {
    return (mat3){absolute(m->x), absolute(m->y), absolute(m->z)};
}

ALWAYS_INLINE mat3 mat3_mul(const mat3 *a, const mat3 *b) {
    return (mat3){mat3_apply(a, b->x), mat3_apply(a, b->y), mat3_apply(a, b->z)};
}

ALWAYS_INLINE mat3 mat3_add_scaled(mat3 a, mat3 b, float factor) {
    return (mat3){add_scaled(a.x, b.x, factor), add_scaled(a.y, b.y, factor),
                  add_scaled(a.z, b.z, factor)};
}

ALWAYS_INLINE vec3 mat3_column(const mat3 *m, int axis) {
    const vec3 *columns[3] = {&m->x, &m->y, &m->z};
    return *columns[axis];
}

// The inertia of a unit mass at `point`.
static inline mat3 point_inertia(vec3 point) {
    mat3 outer = {scale(point, point.x), scale(point, point.y), scale(point, point.z)};
    return mat3_add_scaled(mat3_diagonal(splat(length_squared(point))), outer, -1);
}

static inline mat3 rotate_inertia(quat rotation, const mat3 *inertia) {
    mat3 axes = mat3_of(rotation);
    mat3 back = mat3_transpose(&axes);
    mat3 half_way = mat3_mul(&axes, inertia);
    return mat3_mul(&half_way, &back);
}

ALWAYS_INLINE vec3 frame_point(const frame *place, vec3 point) {
    return add(mat3_apply(&place->axes, point), place->origin);
}

ALWAYS_INLINE vec3 frame_unpoint(const frame *place, vec3 point) {
    return mat3_unapply(&place->axes, sub(point, place->origin));
}

// `placed` as seen from `viewer`.
ALWAYS_INLINE frame frame_relative(const frame *viewer, const frame *placed) {
    const mat3 *axes = &viewer->axes;
    return (frame){{mat3_unapply(axes, placed->axes.x), mat3_unapply(axes, placed->axes.y),
                    mat3_unapply(axes, placed->axes.z)},
                   frame_unpoint(viewer, placed->origin)};
}

ALWAYS_INLINE float plane_distance(plane surface, vec3 point) {
    return dot(surface.normal, point) - surface.offset;
}

ALWAYS_INLINE vec3 bounds_center(reel_bounds box) {
    return scale(add(box.min, box.max), 0.5f);
}

ALWAYS_INLINE vec3 bounds_half(reel_bounds box) {
    return scale(sub(box.max, box.min), 0.5f);
}

ALWAYS_INLINE reel_bounds bounds_around(vec3 center, vec3 half) {
    return (reel_bounds){sub(center, half), add(center, half)};
}

ALWAYS_INLINE reel_bounds bounds_grow(reel_bounds box, float margin) {
    return (reel_bounds){sub(box.min, splat(margin)), add(box.max, splat(margin))};
}

// All that the box covers as it moves.
ALWAYS_INLINE reel_bounds bounds_sweep(reel_bounds box, vec3 motion) {
    return (reel_bounds){add(box.min, reel_vec3_min(motion, splat(0))),
                         add(box.max, reel_vec3_max(motion, splat(0)))};
}

ALWAYS_INLINE bool bounds_overlap(const reel_bounds *a, const reel_bounds *b) {
    return (a->min.x <= b->max.x) & (a->min.y <= b->max.y) & (a->min.z <= b->max.z) &
           (b->min.x <= a->max.x) & (b->min.y <= a->max.y) & (b->min.z <= a->max.z);
}

ALWAYS_INLINE bool bounds_contain(const reel_bounds *outer, const reel_bounds *inner) {
    return (outer->min.x <= inner->min.x) & (outer->min.y <= inner->min.y) &
           (outer->min.z <= inner->min.z) & (inner->max.x <= outer->max.x) &
           (inner->max.y <= outer->max.y) & (inner->max.z <= outer->max.z);
}

static inline reel_bounds bounds_of_points(const vec3 *points, int count) {
    reel_bounds box = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < count; i++)
        box = reel_bounds_add(box, points[i]);
    return box;
}

#endif
