// The retro machine's calls in the world's own terms: names, pixels and radians.
#include "world/retro/retro.h"

#include <reel/world_retro.h>

#include "reel_fields.h"

// Far beyond any stage, and small enough that the machine's sums do not overflow.
#define FARTHEST 1e6f

static int fixed(float pixels) {
    return isnan(pixels) ? 0
                         : (int)lroundf(reel_clamp(pixels, -FARTHEST, FARTHEST) * REEL_RETRO_ONE);
}

static reel_retro_vec3 fixed_vec3(reel_vec3 vector) {
    return (reel_retro_vec3){fixed(vector.x), fixed(vector.y), fixed(vector.z)};
}

static reel_vec3 float_vec3(reel_retro_vec3 vector) {
    return reel_vec3_scale((reel_vec3){vector.x, vector.y, vector.z}, 1.0f / REEL_RETRO_ONE);
}

static reel_retro_pixel pixel_of(reel_vec2 point) {
    return (reel_retro_pixel){fixed(point.x) >> 8, fixed(point.y) >> 8};
}

static int fixed_angle(float radians) {
    return isfinite(radians) ? (int)lround(fmod(radians / (2 * REEL_PI), 1) * REEL_RETRO_TURN) : 0;
}

static float radians_of(int angle) {
    return (float)(angle * 2 * REEL_PI / REEL_RETRO_TURN);
}

// Runs a statement that uses `retro`, and hands its failure to the world.
#define WITH_MACHINE(world, ...)                                                                   \
    do {                                                                                           \
        reel_retro *retro = world_retro_frame(world);                                              \
        if (retro) {                                                                               \
            __VA_ARGS__;                                                                           \
            world_retro_check(world);                                                              \
        }                                                                                          \
    } while (0)

static reel_retro_sprite_def sprite_of(reel_world *world, reel_retro *retro, const char *art,
                                       const reel_world_retro_sprite_def *def) {
    reel_world_retro_sprite_def given;
    if (!world_resolve(world, &reel_world_retro_sprite_def_fields, def, &given, sizeof given))
        return (reel_retro_sprite_def){0};
    reel_retro_sprite_def sprite = {
        reel_retro_find(retro, art), given.time, fixed_angle(given.facing),
        fixed(given.scale),          0,          given.plane};
    if (given.shadow && given.shadow[0])
        sprite.shadow = reel_retro_find(retro, given.shadow);
    return sprite;
}

#define SPRITE ((reel_retro_sprite_def[]){sprite_of(world, retro, art, def)})

void reel_world_retro_enter(reel_world *world, const char *stage) {
    WITH_MACHINE(world, reel_retro_enter(retro, reel_retro_find(retro, stage)));
}

void reel_world_retro_scroll(reel_world *world, reel_vec2 corner) {
    WITH_MACHINE(world, reel_retro_scroll(retro, pixel_of(corner)));
}

void reel_world_retro_fade(reel_world *world, float darkness) {
    WITH_MACHINE(world,
                 reel_retro_fade(retro, fixed(darkness) / (REEL_RETRO_ONE / REEL_RETRO_BLACK)));
}

void reel_world_retro_draw(reel_world *world, const char *art, reel_vec2 position,
                           const reel_world_retro_sprite_def *def) {
    WITH_MACHINE(world, reel_retro_draw(retro, pixel_of(position), SPRITE));
}

void reel_world_retro_print(reel_world *world, int column, int row, const char *text) {
    WITH_MACHINE(world, reel_retro_print(retro, column, row, text));
}

void reel_world_retro_stamp(reel_world *world, int column, int row, const char *picture) {
    WITH_MACHINE(world, reel_retro_stamp(retro, column, row, reel_retro_find(retro, picture)));
}

void reel_world_retro_clear(reel_world *world, int row, int rows) {
    WITH_MACHINE(world, reel_retro_clear(retro, row, rows));
}

void reel_world_retro_play(reel_world *world, const char *sound) {
    WITH_MACHINE(world, reel_retro_play(retro, reel_retro_find(retro, sound)));
}

void reel_world_retro_music(reel_world *world, const char *song) {
    WITH_MACHINE(world, reel_retro_music(retro, song && *song ? reel_retro_find(retro, song) : 0));
}

int reel_world_retro_objects(reel_world *world, reel_world_retro_object *items, int capacity) {
    int count = 0;
    WITH_MACHINE(world, count = reel_iso_object_count(retro));
    for (int i = 0; i < count && i < capacity; i++) {
        reel_iso_object object = reel_iso_object_at(&world_retro_of(world)->machine, i);
        items[i] =
            (reel_world_retro_object){object.kind, float_vec3(object.position), object.value};
    }
    return count;
}

float reel_world_retro_height(reel_world *world, reel_vec3 position) {
    int height = 0;
    WITH_MACHINE(world, height = reel_iso_ground_at(retro, fixed_vec3(position)).height);
    return (float)height / REEL_RETRO_ONE;
}

reel_vec3 reel_world_retro_steer(reel_world *world, bool turned) {
    reel_iso_controls controls = turned ? REEL_ISO_CONTROLS_TURNED : REEL_ISO_CONTROLS_STRAIGHT;
    reel_retro_vec3 way = {0};
    WITH_MACHINE(world, way = reel_iso_steer(retro, controls));
    return float_vec3(way);
}

reel_world_retro_walker reel_world_retro_walk(reel_world *world, reel_world_retro_walker walker,
                                              reel_vec3 way, const reel_world_retro_walk_def *def) {
    reel_world_retro_walk_def given;
    if (!world_resolve(world, &reel_world_retro_walk_def_fields, def, &given, sizeof given))
        return walker;
    reel_iso_walk_def gait = {fixed(given.speed), fixed(given.acceleration), fixed(given.gravity),
                              fixed(given.radius), fixed(given.step)};
    reel_iso_walker moved = {fixed_vec3(walker.position), fixed_vec3(walker.velocity),
                             fixed_angle(walker.facing), .is_grounded = walker.is_grounded};
    WITH_MACHINE(world, reel_iso_walk(retro, &moved, fixed_vec3(way), &gait));
    return (reel_world_retro_walker){
        float_vec3(moved.position), float_vec3(moved.velocity), radians_of(moved.facing), moved.tag,
        moved.is_grounded,          moved.is_sliding,           moved.is_blocked};
}

void reel_world_retro_look(reel_world *world, reel_vec3 position) {
    WITH_MACHINE(world, reel_iso_look(retro, fixed_vec3(position)));
}

void reel_world_retro_draw_in_level(reel_world *world, const char *art, reel_vec3 position,
                                    const reel_world_retro_sprite_def *def) {
    WITH_MACHINE(world, reel_iso_draw(retro, fixed_vec3(position), SPRITE));
}

float reel_world_retro_track_length(reel_world *world) {
    int length = 0;
    WITH_MACHINE(world, length = reel_mode7_length(retro));
    return (float)length / REEL_RETRO_ONE;
}

reel_vec3 reel_world_retro_track_place(reel_world *world, float distance, float side) {
    reel_retro_vec3 place = {0};
    WITH_MACHINE(world, place = reel_mode7_place(retro, fixed(distance), fixed(side)));
    return float_vec3(place);
}

float reel_world_retro_track_heading(reel_world *world, float distance) {
    int heading = 0;
    WITH_MACHINE(world, heading = reel_mode7_heading(retro, fixed(distance)));
    return radians_of(heading);
}

void reel_world_retro_look_on_track(reel_world *world, const reel_world_retro_view_def *def) {
    reel_world_retro_view_def given;
    if (!world_resolve(world, &reel_world_retro_view_def_fields, def, &given, sizeof given))
        return;
    reel_mode7_view view = {fixed_vec3(given.position), fixed_angle(given.yaw),
                            fixed_angle(given.pitch), fixed(given.distance)};
    WITH_MACHINE(world, reel_mode7_look(retro, &view));
}

void reel_world_retro_draw_on_track(reel_world *world, const char *art, reel_vec3 position,
                                    const reel_world_retro_sprite_def *def) {
    WITH_MACHINE(world, reel_mode7_draw(retro, fixed_vec3(position), SPRITE));
}

void reel_world_retro_look_at_tower(reel_world *world, float angle, float height) {
    WITH_MACHINE(world, reel_tower_look(retro, fixed_angle(angle), fixed(height)));
}

void reel_world_retro_draw_on_tower(reel_world *world, const char *art, reel_vec3 place,
                                    const reel_world_retro_sprite_def *def) {
    reel_tower_place at = {fixed_angle(place.x), fixed(place.y), fixed(place.z)};
    WITH_MACHINE(world, reel_tower_draw(retro, at, SPRITE));
}
