/// Maths for the simulation: equal bits on every machine and compiler. Units are metres, kilograms,
/// seconds and radians. Y is up and the axes are right-handed.
#ifndef REEL_MATH_H
#define REEL_MATH_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/// Half a turn in radians.
#define REEL_PI 3.14159265358979323846

/// A point or direction in the plane.
typedef struct reel_vec2 {
    /// The components.
    float x, y;
} reel_vec2;

/// A point or direction in space.
typedef struct reel_vec3 {
    /// The components.
    float x, y, z;
} reel_vec3;

/// Four numbers.
typedef struct reel_vec4 {
    /// The components.
    float x, y, z, w;
} reel_vec4;

/// A rotation, as a unit quaternion.
typedef struct reel_quat {
    /// The components; `w` is the scalar part.
    float x, y, z, w;
} reel_quat;

/// A colour as a paint program shows it (sRGB), with straight alpha.
typedef struct reel_color {
    /// The components, from 0 to 1.
    float r, g, b, a;
} reel_color;

/// A 4x4 matrix.
typedef struct reel_mat4 {
    /// Column after column; the translation is at 12, 13 and 14.
    float m[16];
} reel_mat4;

/// A scale, then a rotation, then a translation.
typedef struct reel_transform {
    /// The translation.
    reel_vec3 position;
    /// The rotation.
    reel_quat rotation;
    /// The scale along each axis.
    reel_vec3 scale;
} reel_transform;

/// A box along the axes. It is empty if `min.x > max.x`.
typedef struct reel_bounds {
    /// The lowest and the highest corner.
    reel_vec3 min, max;
} reel_bounds;

/// No rotation.
#define REEL_QUAT_IDENTITY ((reel_quat){0, 0, 0, 1})
/// The matrix that changes nothing.
#define REEL_MAT4_IDENTITY ((reel_mat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}})
/// The transform that changes nothing.
#define REEL_TRANSFORM_IDENTITY ((reel_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
/// A box that holds nothing.
#define REEL_BOUNDS_EMPTY ((reel_bounds){{1e30f, 1e30f, 1e30f}, {-1e30f, -1e30f, -1e30f}})

/// The sine. The C library's differs between machines, so simulations use this one, and the
/// functions below. Its `sqrt`, `floor`, `fabs` and `fmod` are exact and safe.
double reel_sin(double angle);
/// The cosine.
double reel_cos(double angle);
/// The tangent.
double reel_tan(double angle);
/// The angle with this sine.
double reel_asin(double sine);
/// The angle with this cosine.
double reel_acos(double cosine);
/// The angle of the point (x, y), from -pi to pi.
double reel_atan2(double y, double x);
/// e to the power `x`.
double reel_exp(double x);
/// The natural logarithm.
double reel_log(double x);
/// `base` to the power `exponent`.
double reel_pow(double base, double exponent);

/// The lesser of two numbers.
static inline float reel_min(float a, float b) {
    return a < b ? a : b;
}
/// The greater of two numbers.
static inline float reel_max(float a, float b) {
    return a > b ? a : b;
}
/// `value`, kept between `low` and `high`.
static inline float reel_clamp(float value, float low, float high) {
    return reel_min(reel_max(value, low), high);
}
/// `from` at 0, `to` at 1, and a straight line through them.
static inline float reel_lerp(float from, float to, float amount) {
    return from + (to - from) * amount;
}

/// Makes a vector.
static inline reel_vec3 reel_v3(float x, float y, float z) {
    return (reel_vec3){x, y, z};
}
/// The sum.
static inline reel_vec3 reel_vec3_add(reel_vec3 a, reel_vec3 b) {
    return (reel_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
/// The difference.
static inline reel_vec3 reel_vec3_sub(reel_vec3 a, reel_vec3 b) {
    return (reel_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
/// The product of each pair of components.
static inline reel_vec3 reel_vec3_mul(reel_vec3 a, reel_vec3 b) {
    return (reel_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}
/// The vector times a number.
static inline reel_vec3 reel_vec3_scale(reel_vec3 v, float factor) {
    return (reel_vec3){v.x * factor, v.y * factor, v.z * factor};
}
/// `a + b * factor`.
static inline reel_vec3 reel_vec3_add_scaled(reel_vec3 a, reel_vec3 b, float factor) {
    return reel_vec3_add(a, reel_vec3_scale(b, factor));
}
/// The opposite vector.
static inline reel_vec3 reel_vec3_negate(reel_vec3 v) {
    return (reel_vec3){-v.x, -v.y, -v.z};
}
/// The dot product.
static inline float reel_vec3_dot(reel_vec3 a, reel_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
/// The cross product.
static inline reel_vec3 reel_vec3_cross(reel_vec3 a, reel_vec3 b) {
    return (reel_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// The length.
static inline float reel_vec3_length(reel_vec3 v) {
    return sqrtf(reel_vec3_dot(v, v));
}
/// The distance between two points.
static inline float reel_vec3_distance(reel_vec3 a, reel_vec3 b) {
    return reel_vec3_length(reel_vec3_sub(a, b));
}
/// The same direction with length 1; zero stays zero.
static inline reel_vec3 reel_vec3_normalize(reel_vec3 v) {
    float length = reel_vec3_length(v);
    return length > 0 ? reel_vec3_scale(v, 1 / length) : (reel_vec3){0, 0, 0};
}
/// `from` at 0, `to` at 1, and a straight line through them.
static inline reel_vec3 reel_vec3_lerp(reel_vec3 from, reel_vec3 to, float amount) {
    return reel_vec3_add_scaled(from, reel_vec3_sub(to, from), amount);
}
/// The lesser of each pair of components.
static inline reel_vec3 reel_vec3_min(reel_vec3 a, reel_vec3 b) {
    return (reel_vec3){reel_min(a.x, b.x), reel_min(a.y, b.y), reel_min(a.z, b.z)};
}
/// The greater of each pair of components.
static inline reel_vec3 reel_vec3_max(reel_vec3 a, reel_vec3 b) {
    return (reel_vec3){reel_max(a.x, b.x), reel_max(a.y, b.y), reel_max(a.z, b.z)};
}
/// Whether no component is infinite or NaN.
static inline bool reel_vec3_is_finite(reel_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/// The rotation `b`, then `a`.
static inline reel_quat reel_quat_mul(reel_quat a, reel_quat b) {
    return (reel_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                       a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                       a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                       a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
/// The rotation that undoes `q`.
static inline reel_quat reel_quat_inverse(reel_quat q) {
    return (reel_quat){-q.x, -q.y, -q.z, q.w};
}
/// The dot product: the cosine of half the angle between two rotations.
static inline float reel_quat_dot(reel_quat a, reel_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
/// The same rotation with length 1; zero becomes no rotation.
static inline reel_quat reel_quat_normalize(reel_quat q) {
    float length = sqrtf(reel_quat_dot(q, q));
    return length > 0 ? (reel_quat){q.x / length, q.y / length, q.z / length, q.w / length}
                      : REEL_QUAT_IDENTITY;
}
/// The vector, rotated.
static inline reel_vec3 reel_quat_rotate(reel_quat q, reel_vec3 v) {
    reel_vec3 axis = {q.x, q.y, q.z};
    reel_vec3 twice = reel_vec3_scale(reel_vec3_cross(axis, v), 2);
    return reel_vec3_add(reel_vec3_add_scaled(v, twice, q.w), reel_vec3_cross(axis, twice));
}
/// A turn about an axis, anticlockwise as seen from where the axis points.
reel_quat reel_quat_axis_angle(reel_vec3 axis, float angle);
/// Roll about Z, then pitch about X, then yaw about Y.
reel_quat reel_quat_euler(float yaw, float pitch, float roll);
/// The rotation that turns +Z, the front of a model, to `forward` and keeps +Y nearest to `up`.
/// Cameras look along -Z: pass the opposite of where one looks.
reel_quat reel_quat_facing(reel_vec3 forward, reel_vec3 up);
/// The smallest rotation that turns one direction into another.
reel_quat reel_quat_between(reel_vec3 from, reel_vec3 to);
/// Turns from one rotation to another the short way, at a steady rate.
reel_quat reel_quat_slerp(reel_quat from, reel_quat to, float amount);
/// The angle between two rotations, from 0 to pi.
float reel_quat_angle(reel_quat a, reel_quat b);

/// The matrix that applies `b`, then `a`.
reel_mat4 reel_mat4_mul(const reel_mat4 *a, const reel_mat4 *b);
/// The point, transformed by an affine matrix.
reel_vec3 reel_mat4_point(const reel_mat4 *matrix, reel_vec3 point);
/// The direction, transformed without the translation.
reel_vec3 reel_mat4_direction(const reel_mat4 *matrix, reel_vec3 direction);
/// Splits an affine matrix into its parts. Shear is lost; a mirror becomes a negative X scale.
reel_transform reel_mat4_decompose(const reel_mat4 *matrix);

/// The transform as a matrix.
reel_mat4 reel_transform_matrix(const reel_transform *transform);
/// The point, transformed.
reel_vec3 reel_transform_point(const reel_transform *transform, reel_vec3 point);
/// Where `child`, given in the space of `parent`, is. Scales multiply axis by axis: nothing shears.
reel_transform reel_transform_combine(const reel_transform *parent, const reel_transform *child);
/// Undoes `reel_transform_combine`: `placed` in the space of `parent`.
reel_transform reel_transform_relative(const reel_transform *parent, const reel_transform *placed);

/// The box, grown to hold a point.
static inline reel_bounds reel_bounds_add(reel_bounds bounds, reel_vec3 point) {
    return (reel_bounds){reel_vec3_min(bounds.min, point), reel_vec3_max(bounds.max, point)};
}
/// The box that holds two boxes.
static inline reel_bounds reel_bounds_union(reel_bounds a, reel_bounds b) {
    return (reel_bounds){reel_vec3_min(a.min, b.min), reel_vec3_max(a.max, b.max)};
}
/// The box that holds a transformed box.
reel_bounds reel_bounds_transform(reel_bounds bounds, const reel_mat4 *matrix);

/// An opaque colour from its usual six hex digits, as in `reel_rgb(0xff8800)`.
reel_color reel_rgb(uint32_t hex);
/// A colour in linear light, which is what shading and glTF factors use.
reel_vec4 reel_color_to_linear(reel_color color);

#endif
