// The sun, the sky, the fog and debug lines.
#include <reel/scene.h>

#include "reel_fields.h"
#include "world/world_private.h"

enum {
    CIRCLE_STEPS = 32
};

void world_scene_reset(reel_world *world) {
    reel_sun(world, NULL);
    reel_sky(world, NULL);
    reel_fog(world, NULL);
}

void reel_sun(reel_world *world, const reel_sun_def *def) {
    reel_sun_def sun;
    if (!world_resolve(world, &reel_sun_def_fields, def, &sun, sizeof sun))
        return;
    if (reel_vec3_length(sun.direction) == 0) {
        reel_world_fail(world, "direction: the sun's light must travel some way");
        return;
    }
    world->state->sun = sun;
    world->state->has_shadow_distance =
        def && (def->shadow_distance != 0 || signbit(def->shadow_distance));
}

void reel_sky(reel_world *world, const reel_sky_def *def) {
    reel_sky_def sky;
    if (world_resolve(world, &reel_sky_def_fields, def, &sky, sizeof sky))
        world->state->sky = sky;
}

void reel_fog(reel_world *world, const reel_fog_def *def) {
    reel_fog_def fog;
    if (world_resolve(world, &reel_fog_def_fields, def, &fog, sizeof fog))
        world->state->fog = fog;
}

void reel_bloom(reel_world *world, const reel_bloom_def *def) {
    reel_bloom_def bloom;
    if (world_resolve(world, &reel_bloom_def_fields, def, &bloom, sizeof bloom))
        world->state->bloom = bloom;
}

void reel_debug_line(reel_world *world, reel_vec3 from, reel_vec3 to, reel_color color) {
    reel_picture *picture = world->pictures[0];
    bool has_color = color.r != 0 || color.g != 0 || color.b != 0 || color.a != 0;
    reel_picture_line line = {from, to, has_color ? color : (reel_color){1, 1, 1, 1}};
    if (world_check_finite(world, "a debug line", &line, sizeof line) &&
        REEL_RESERVE(NULL, picture->lines, picture->line_capacity, picture->line_count + 1))
        picture->lines[picture->line_count++] = line;
}

static reel_vec3 box_corner(reel_vec3 center, reel_vec3 size, int corner) {
    reel_vec3 side = {corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f,
                      corner & 4 ? 0.5f : -0.5f};
    return reel_vec3_add(center, reel_vec3_mul(size, side));
}

void reel_debug_box(reel_world *world, reel_vec3 center, reel_vec3 size, reel_color color) {
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis))
                reel_debug_line(world, box_corner(center, size, corner),
                                box_corner(center, size, corner | axis), color);
}

static reel_vec3 circle_point(reel_vec3 center, float radius, int axis, int step) {
    double angle = 2 * REEL_PI * step / CIRCLE_STEPS;
    float point[3] = {0};
    point[(axis + 1) % 3] = (float)reel_cos(angle);
    point[(axis + 2) % 3] = (float)reel_sin(angle);
    return reel_vec3_add_scaled(center, reel_v3(point[0], point[1], point[2]), radius);
}

void reel_debug_sphere(reel_world *world, reel_vec3 center, float radius, reel_color color) {
    for (int axis = 0; axis < 3; axis++)
        for (int step = 0; step < CIRCLE_STEPS; step++)
            reel_debug_line(world, circle_point(center, radius, axis, step),
                            circle_point(center, radius, axis, step + 1), color);
}
