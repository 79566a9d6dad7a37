// Matrices, transforms and boxes.
#include <reel/math.h>

#include "base/rotation.h"

static reel_vec3 column(const reel_mat4 *matrix, int index) {
    const float *start = &matrix->m[index * 4];
    return (reel_vec3){start[0], start[1], start[2]};
}

reel_mat4 reel_mat4_mul(const reel_mat4 *a, const reel_mat4 *b) {
    reel_mat4 product;
    for (int start = 0; start < 16; start += 4) {
        const float *factors = &b->m[start];
        for (int row = 0; row < 4; row++)
            product.m[start + row] = a->m[row] * factors[0] + a->m[4 + row] * factors[1] +
                                     a->m[8 + row] * factors[2] + a->m[12 + row] * factors[3];
    }
    return product;
}

reel_vec3 reel_mat4_direction(const reel_mat4 *matrix, reel_vec3 direction) {
    reel_vec3 sum = reel_vec3_scale(column(matrix, 0), direction.x);
    sum = reel_vec3_add_scaled(sum, column(matrix, 1), direction.y);
    return reel_vec3_add_scaled(sum, column(matrix, 2), direction.z);
}

reel_vec3 reel_mat4_point(const reel_mat4 *matrix, reel_vec3 point) {
    return reel_vec3_add(reel_mat4_direction(matrix, point), column(matrix, 3));
}

reel_transform reel_mat4_decompose(const reel_mat4 *matrix) {
    reel_vec3 axes[3];
    float scale[3];
    for (int i = 0; i < 3; i++) {
        scale[i] = reel_vec3_length(column(matrix, i));
        axes[i] = reel_vec3_normalize(column(matrix, i));
    }
    for (int i = 0; i < 3; i++) // A flattened axis still has a direction.
        if (scale[i] == 0)
            axes[i] = reel_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    if (reel_vec3_dot(reel_vec3_cross(axes[0], axes[1]), axes[2]) < 0) {
        scale[0] = -scale[0];
        axes[0] = reel_vec3_negate(axes[0]);
    }
    bool is_point = scale[0] == 0 && scale[1] == 0 && scale[2] == 0;
    return (reel_transform){
        .position = column(matrix, 3),
        .rotation = is_point ? REEL_QUAT_IDENTITY : reel_quat_from_axes(axes[0], axes[1], axes[2]),
        .scale = {scale[0], scale[1], scale[2]},
    };
}

reel_mat4 reel_transform_matrix(const reel_transform *transform) {
    reel_quat q = transform->rotation;
    float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    float xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
    float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    reel_vec3 x = reel_vec3_scale(reel_v3(1 - yy - zz, xy + wz, xz - wy), transform->scale.x);
    reel_vec3 y = reel_vec3_scale(reel_v3(xy - wz, 1 - xx - zz, yz + wx), transform->scale.y);
    reel_vec3 z = reel_vec3_scale(reel_v3(xz + wy, yz - wx, 1 - xx - yy), transform->scale.z);
    reel_vec3 at = transform->position;
    return (reel_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
}

reel_vec3 reel_transform_point(const reel_transform *transform, reel_vec3 point) {
    reel_vec3 turned =
        reel_quat_rotate(transform->rotation, reel_vec3_mul(point, transform->scale));
    return reel_vec3_add(transform->position, turned);
}

reel_transform reel_transform_combine(const reel_transform *parent, const reel_transform *child) {
    return (reel_transform){
        .position = reel_transform_point(parent, child->position),
        .rotation = reel_quat_mul(parent->rotation, child->rotation),
        .scale = reel_vec3_mul(parent->scale, child->scale),
    };
}

static reel_vec3 unscale(reel_vec3 v, reel_vec3 scale) {
    return (reel_vec3){scale.x != 0 ? v.x / scale.x : v.x, scale.y != 0 ? v.y / scale.y : v.y,
                       scale.z != 0 ? v.z / scale.z : v.z};
}

reel_transform reel_transform_relative(const reel_transform *parent, const reel_transform *placed) {
    reel_quat undo = reel_quat_inverse(parent->rotation);
    reel_vec3 offset = reel_quat_rotate(undo, reel_vec3_sub(placed->position, parent->position));
    return (reel_transform){
        .position = unscale(offset, parent->scale),
        .rotation = reel_quat_mul(undo, placed->rotation),
        .scale = unscale(placed->scale, parent->scale),
    };
}

reel_bounds reel_bounds_transform(reel_bounds bounds, const reel_mat4 *matrix) {
    if (bounds.min.x > bounds.max.x)
        return bounds;
    const float low[] = {bounds.min.x, bounds.min.y, bounds.min.z};
    const float high[] = {bounds.max.x, bounds.max.y, bounds.max.z};
    reel_bounds result = {column(matrix, 3), column(matrix, 3)};
    for (int axis = 0; axis < 3; axis++) {
        reel_vec3 from = reel_vec3_scale(column(matrix, axis), low[axis]);
        reel_vec3 to = reel_vec3_scale(column(matrix, axis), high[axis]);
        result.min = reel_vec3_add(result.min, reel_vec3_min(from, to));
        result.max = reel_vec3_add(result.max, reel_vec3_max(from, to));
    }
    return result;
}
