// Geysers and vortexes, as a game holds them.
#include "world/water/waters.h"

#include "reel_fields.h"
#include "world/effects/effects.h"

// The radius of a geyser whose plume is played at a scale of 1.
#define PLUME_RADIUS 0.5f

// NULL if it has ended.
static reel_spout_state *find(reel_world *world, reel_spout spout, reel_picture_water *shape) {
    const world_waters *waters = world_waters_of(world);
    for (int i = 0; i < waters->count; i++) {
        reel_waves *waves = world_water_at(world, waters->owners[i])->waves;
        int count = 0;
        reel_spout_state *spouts = waves ? reel_waves_spouts(waves, &count) : NULL;
        for (int at = 0; at < count; at++) {
            if (spouts[at].id == spout.id) {
                *shape = world_water_describe(world, waters->owners[i]);
                return &spouts[at];
            }
        }
    }
    return NULL;
}

static reel_spout start(reel_world *world, reel_vec3 point, const char *what, reel_spout_def def) {
    reel_picture_water shape;
    const world_water *water = world_grid_under(world, point, what, &shape);
    if (!water)
        return (reel_spout){0};
    def.place = world_grid_place(water, &shape, point);
    def.height = reel_max(def.height, -reel_max(shape.size.y, 1e-3f));
    reel_spout spout = {++world_waters_of(world)->last_spout};
    reel_error error;
    if (reel_waves_add_spout(water->waves, spout.id, &def, &error))
        return spout;
    reel_world_fail(world, "%s", error.message);
    return (reel_spout){0};
}

reel_spout reel_water_geyser(reel_world *world, reel_vec3 point, const reel_geyser_def *def) {
    world_waters *waters = world_waters_of(world);
    reel_geyser_def geyser;
    int effect = WORLD_NONE;
    if (!world_resolve(world, &reel_geyser_def_fields, def, &geyser, sizeof geyser) ||
        !WORLD_RESERVE(world, waters->plumes, waters->plume_capacity, waters->plume_count + 1) ||
        !world_water_hold_effect(world, geyser.effect, "builtin:geyser", &effect))
        return (reel_spout){0};
    reel_spout spout = start(world, point, "a geyser",
                             (reel_spout_def){.height = geyser.height,
                                              .radius = geyser.radius,
                                              .rise = geyser.rise,
                                              .fall = geyser.fall,
                                              .duration = geyser.duration,
                                              .speed = geyser.speed});
    if (spout.id && effect != WORLD_NONE) {
        reel_effect_play_def how = {.scale = geyser.radius / PLUME_RADIUS, .color = {1, 1, 1, 1}};
        reel_vec3 top = reel_spout_position(world, spout);
        waters->plumes[waters->plume_count++] =
            (world_plume){spout, world_effect_start(world, effect, (reel_entity){0}, top, &how)};
    }
    world_asset_release(world, effect);
    return spout;
}

reel_spout reel_water_vortex(reel_world *world, reel_vec3 point, const reel_vortex_def *def) {
    reel_vortex_def vortex;
    if (!world_resolve(world, &reel_vortex_def_fields, def, &vortex, sizeof vortex))
        return (reel_spout){0};
    return start(world, point, "a vortex",
                 (reel_spout_def){.height = -vortex.depth,
                                  .radius = vortex.radius,
                                  .rise = vortex.rise,
                                  .fall = vortex.fall,
                                  .duration = vortex.duration,
                                  .speed = vortex.speed});
}

bool reel_spout_exists(reel_world *world, reel_spout spout) {
    reel_picture_water shape;
    return find(world, spout, &shape) != NULL;
}

void reel_spout_stop(reel_world *world, reel_spout spout) {
    reel_picture_water shape;
    reel_spout_state *state = find(world, spout, &shape);
    if (state)
        state->is_stopped = true;
}

reel_vec3 reel_spout_position(reel_world *world, reel_spout spout) {
    reel_picture_water shape;
    const reel_spout_state *state = find(world, spout, &shape);
    if (!state)
        return (reel_vec3){0};
    return world_grid_point(world_water_of(world, &shape), &shape, state->def.place, state->height);
}

void reel_spout_set_position(reel_world *world, reel_spout spout, reel_vec3 position) {
    reel_picture_water shape;
    reel_spout_state *state = find(world, spout, &shape);
    if (!world_check_finite(world, "position", &position, sizeof position) || !state)
        return;
    reel_vec2 place = world_grid_place(world_water_of(world, &shape), &shape, position);
    state->def.place =
        (reel_vec2){reel_clamp(place.x, -1e7f, 1e7f), reel_clamp(place.y, -1e7f, 1e7f)};
}

void world_spouts_step(reel_world *world) {
    world_waters *waters = world_waters_of(world);
    int kept = 0;
    for (int i = 0; i < waters->plume_count; i++) {
        world_plume plume = waters->plumes[i];
        reel_picture_water shape;
        const reel_spout_state *state = find(world, plume.spout, &shape);
        if (state && !(state->is_stopped && state->progress < 0.4f)) {
            reel_effect_set_position(world, plume.effect, reel_spout_position(world, plume.spout));
            waters->plumes[kept++] = plume;
        } else {
            reel_effect_stop(world, plume.effect);
        }
    }
    waters->plume_count = kept;
}
