// Making ropes and reading them.
#include <stdlib.h>

#include <reel/hash.h>
#include <reel_fields.h>

#include "base/internal.h"
#include "physics/motion/rope_private.h"

static size_t size_for(int segments) {
    return sizeof(reel_rope) + (size_t)(segments + 1) * (2 * sizeof(reel_vec3) + sizeof(float));
}

reel_rope *reel_rope_create(reel_arena *arena, const reel_rope_def *def, reel_vec3 position,
                            reel_quat rotation, reel_error *error) {
    reel_rope_def settings = def ? *def : (reel_rope_def){0};
    bool has_direction = reel_vec3_length(settings.to) > 0;
    if (!reel_fields_resolve(&reel_rope_def_fields, &settings, error))
        return NULL;
    if (settings.length == 0)
        settings.length = reel_vec3_length(settings.to);
    else if (!has_direction)
        settings.to = reel_vec3_scale(settings.to, settings.length);
    if (settings.length < 1e-3f) {
        reel_fail(error, "a rope must be at least a millimetre long");
        return NULL;
    }
    if (settings.segments == 0)
        settings.segments = (int)reel_clamp(settings.length * 5, 8, REEL_MAX_ROPE_SEGMENTS);

    size_t size = size_for(settings.segments);
    reel_rope *rope = arena ? reel_arena_alloc(arena, size) : calloc(1, size);
    if (!rope) {
        reel_arena_fail(arena, error);
        return NULL;
    }
    *rope = (reel_rope){.arena = arena, .def = settings, .points = (reel_vec3 *)(rope + 1)};
    rope->velocities = rope->points + settings.segments + 1;
    rope->tensions = (float *)(rope->velocities + settings.segments + 1);
    reel_vec3 span = reel_quat_rotate(reel_quat_normalize(rotation), settings.to);
    if (!reel_rope_lay(rope, position, reel_vec3_add(position, span))) {
        reel_rope_destroy(rope);
        reel_fail(error, "a rope's position is out of range");
        return NULL;
    }
    return rope;
}

void reel_rope_destroy(reel_rope *rope) {
    if (rope && rope->arena)
        reel_arena_free(rope->arena, rope, size_for(rope->def.segments));
    else
        free(rope);
}

// Half the angle of the circular arc whose chord is this share of its length.
static float half_arc_angle(float share) {
    float low = 1e-3f, high = (float)REEL_PI;
    for (int i = 0; i < 24; i++) {
        float middle = (low + high) / 2;
        *(reel_sin(middle) > share * middle ? &low : &high) = middle;
    }
    return low;
}

bool reel_rope_lay(reel_rope *rope, reel_vec3 start, reel_vec3 end) {
    if (!rope_point_is_in_range(start) || !rope_point_is_in_range(end))
        return false;
    float span = reel_vec3_distance(start, end), length = rope->def.length;
    reel_vec3 along =
        span > 1e-6f ? reel_vec3_normalize(reel_vec3_sub(end, start)) : reel_v3(1, 0, 0);
    reel_vec3 down = reel_quat_rotate(reel_quat_facing(along, reel_v3(0, 1, 0)), reel_v3(0, -1, 0));
    float half_angle = half_arc_angle(span / length), radius = length / (2 * half_angle);
    for (int i = 0; i <= rope->def.segments; i++) {
        float share = (float)i / (float)rope->def.segments;
        reel_vec3 point = reel_vec3_lerp(start, end, share);
        if (span < 0.9999f * length) {
            float angle = (2 * share - 1) * half_angle;
            float sag = (float)(reel_cos(angle) - reel_cos(half_angle)) * radius;
            point = reel_vec3_add_scaled(start, along, span / 2 + (float)reel_sin(angle) * radius);
            point = reel_vec3_add_scaled(point, down, sag);
        }
        rope->points[i] = point;
        rope->velocities[i] = reel_v3(0, 0, 0);
        rope->tensions[i] = 0;
    }
    return true;
}

bool reel_rope_set_length(reel_rope *rope, float length) {
    if (!(length >= 1e-3f && length <= 1e4f))
        return false;
    rope->def.length = length;
    return true;
}

const reel_rope_def *reel_rope_settings(const reel_rope *rope) {
    return &rope->def;
}

const reel_vec3 *reel_rope_points(const reel_rope *rope, int *count) {
    *count = rope->def.segments + 1;
    return rope->points;
}

float reel_rope_radius_at(const reel_rope *rope, int point) {
    float share = reel_clamp((float)point / (float)rope->def.segments, 0, 1);
    return reel_max(rope->def.radius * (1 - rope->def.taper * share), 1e-3f);
}

float reel_rope_tension(const reel_rope *rope, int segment) {
    return segment >= 0 && segment < rope->def.segments ? rope->tensions[segment] : 0;
}

uint64_t reel_rope_hash(const reel_rope *rope, uint64_t hash) {
    hash = reel_hash_bytes(hash, &rope->def.length, sizeof rope->def.length);
    return reel_hash_bytes(hash, rope->points, size_for(rope->def.segments) - sizeof *rope);
}
