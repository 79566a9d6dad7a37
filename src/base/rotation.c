#include <reel/math.h>

#include "base/rotation.h"

reel_quat reel_quat_axis_angle(reel_vec3 axis, float angle) {
    reel_vec3 part = reel_vec3_scale(reel_vec3_normalize(axis), (float)reel_sin(angle * 0.5));
    return reel_quat_normalize((reel_quat){part.x, part.y, part.z, (float)reel_cos(angle * 0.5)});
}

reel_quat reel_quat_euler(float yaw, float pitch, float roll) {
    reel_quat about_y = {0, (float)reel_sin(yaw * 0.5), 0, (float)reel_cos(yaw * 0.5)};
    reel_quat about_x = {(float)reel_sin(pitch * 0.5), 0, 0, (float)reel_cos(pitch * 0.5)};
    reel_quat about_z = {0, 0, (float)reel_sin(roll * 0.5), (float)reel_cos(roll * 0.5)};
    return reel_quat_mul(reel_quat_mul(about_y, about_x), about_z);
}

static reel_vec3 any_perpendicular(reel_vec3 unit) {
    reel_vec3 other = fabsf(unit.x) < 0.9f ? reel_v3(1, 0, 0) : reel_v3(0, 0, 1);
    return reel_vec3_normalize(reel_vec3_add_scaled(other, unit, -reel_vec3_dot(other, unit)));
}

// Each case divides by the largest component, so none loses precision.
reel_quat reel_quat_from_axes(reel_vec3 x, reel_vec3 y, reel_vec3 z) {
    reel_quat scaled;
    if (x.x + y.y + z.z > 0)
        scaled = (reel_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    else if (x.x >= y.y && x.x >= z.z)
        scaled = (reel_quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    else if (y.y >= z.z)
        scaled = (reel_quat){y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z};
    else
        scaled = (reel_quat){z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x};
    return reel_quat_normalize(scaled);
}

reel_quat reel_quat_facing(reel_vec3 forward, reel_vec3 up) {
    reel_vec3 z = reel_vec3_normalize(forward);
    if (!(reel_vec3_dot(z, z) > 0.5f))
        return REEL_QUAT_IDENTITY;
    reel_vec3 x = reel_vec3_cross(reel_vec3_normalize(up), z);
    x = reel_vec3_dot(x, x) > 1e-10f ? reel_vec3_normalize(x) : any_perpendicular(z);
    return reel_quat_from_axes(x, reel_vec3_cross(z, x), z);
}

reel_quat reel_quat_between(reel_vec3 from, reel_vec3 to) {
    from = reel_vec3_normalize(from);
    reel_vec3 halfway = reel_vec3_add(from, reel_vec3_normalize(to));
    if (reel_vec3_dot(halfway, halfway) < 1e-10f && reel_vec3_dot(from, from) > 0) {
        reel_vec3 axis = any_perpendicular(from);
        return (reel_quat){axis.x, axis.y, axis.z, 0};
    }
    reel_vec3 axis = reel_vec3_cross(from, halfway);
    return reel_quat_normalize(
        (reel_quat){axis.x, axis.y, axis.z, reel_vec3_dot(halfway, halfway) / 2});
}

reel_quat reel_quat_slerp(reel_quat from, reel_quat to, float amount) {
    double half_angle = reel_quat_angle(from, to) * 0.5;
    float from_part = 1 - amount, to_part = amount;
    if (half_angle > 1e-4) {
        from_part = (float)reel_sin(half_angle * from_part);
        to_part = (float)reel_sin(half_angle * to_part);
    }
    if (reel_quat_dot(from, to) < 0)
        to_part = -to_part;
    return reel_quat_normalize(
        (reel_quat){from.x * from_part + to.x * to_part, from.y * from_part + to.y * to_part,
                    from.z * from_part + to.z * to_part, from.w * from_part + to.w * to_part});
}

float reel_quat_angle(reel_quat a, reel_quat b) {
    reel_quat change = reel_quat_mul(b, reel_quat_inverse(a));
    float sine = reel_vec3_length((reel_vec3){change.x, change.y, change.z});
    return (float)(2 * reel_atan2(sine, fabsf(change.w)));
}
