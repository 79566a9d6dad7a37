// Plays an effect over and over on a floor, framed to fit. An effect with a trail flies in a
// circle.
#include "view_effect.h"

#include <stdio.h>

#include <reel/particles.h>
#include <reel/world.h>

#include "view_parts.h"

#define FIELD_OF_VIEW 0.7f
#define PAUSE_BETWEEN_PLAYS 0.6f
#define CIRCLE_RADIUS 2.5f
#define CIRCLE_HEIGHT 1.2f
#define CIRCLE_RATE 3
#define SLOW_MOTION 0.15f

enum {
    FRAMING_MOMENTS = 8,
    FRAMING_PARTICLES = 200
};

typedef struct effect_viewer {
    reel_entity carrier, water;
    reel_effect playing;
    reel_vec2 pointer;
    float zoom, height, reach;
    // Seconds since it began, and until it begins again.
    float age, period;
    bool flies, is_night, is_slow, is_stale;
} effect_viewer;

static const effect_subject *subject_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
}

// Finds how high and how far the faces of its particles get.
static void measure(effect_viewer *view, const reel_effect_data *effect, int emitter) {
    const reel_emitter_def *def = &effect->def.emitter[emitter];
    reel_effect_pose pose = {.rotation = REEL_QUAT_IDENTITY};
    reel_picture_effect playing = {.stop = INFINITY, .scale = 1, .pose_count = 1};
    reel_emission emission = {effect, emitter, &playing, &pose};
    reel_particles list = {0};
    for (int i = 1; i < FRAMING_MOMENTS && def->haze == 0; i++)
        reel_particles_add(&list, &emission, def->delay + def->life * (float)i / FRAMING_MOMENTS,
                           FRAMING_PARTICLES);
    for (const reel_particle *seen = list.items; seen && seen < list.items + list.count; seen++) {
        float radius = reel_curve_at(def->size, def->size_count, seen->share) * seen->scale / 3;
        view->height = reel_max(view->height, seen->position.y + radius);
        view->reach = reel_max(view->reach, hypotf(seen->position.x, seen->position.z) + radius);
    }
    reel_particles_free(&list);
    if (def->collide)
        view->reach = reel_max(view->reach, reel_min(fabsf(def->speed) * def->life / 3, 3));
    view->flies |= def->trail > 0;
}

// Returns a moment at which it shows well.
static float frame_effect(reel_world *world, effect_viewer *view) {
    reel_effect_data *effect =
        reel_effect_data_load(reel_world_source(world), subject_of(world)->file, NULL);
    if (!effect)
        return 0;
    view->height = view->reach = 0.4f;
    view->flies = false;
    bool is_wet = effect->def.emitter_count > 0;
    for (int i = 0; i < effect->def.emitter_count; i++) {
        measure(view, effect, i);
        is_wet &= effect->def.emitter[i].medium == REEL_MEDIUM_WATER;
    }
    for (int i = 0; i < effect->def.decal_count; i++)
        view->reach = reel_max(view->reach, effect->def.decal[i].size / 2);
    view->reach += view->flies ? CIRCLE_RADIUS : 0;
    view->height += view->flies ? CIRCLE_HEIGHT : 0;
    view->period = effect->is_endless ? INFINITY : effect->length + PAUSE_BETWEEN_PLAYS;
    if (is_wet)
        reel_entity_set_visible(world, view->water, true);
    float moment = effect->is_endless ? effect->length : effect->length / 12;
    reel_effect_data_destroy(effect);
    return moment;
}

static void place(reel_world *world, const effect_viewer *view) {
    float radius = reel_max(view->height / 2, view->reach * 0.6f);
    float distance =
        reel_min(radius * 1.2f / (float)reel_tan(FIELD_OF_VIEW / 2) * view->zoom, 1e5f);
    reel_camera_set(world, &(reel_camera_def){.target = {0, view->height * 0.45f, 0},
                                              .look = true,
                                              .distance = distance,
                                              .fov = FIELD_OF_VIEW,
                                              .near_clip = reel_clamp(distance / 50, 1e-3f, 1e3f)});
    reel_quat turn = reel_quat_axis_angle(reel_v3(0, 1, 0), view->age * CIRCLE_RATE);
    reel_vec3 flying = reel_quat_rotate(turn, reel_v3(0, CIRCLE_HEIGHT, CIRCLE_RADIUS));
    reel_entity_set_position(world, view->carrier, view->flies ? flying : (reel_vec3){0});
    reel_entity_set_rotation(world, view->carrier, view->flies ? turn : REEL_QUAT_IDENTITY);
}

static void play(reel_world *world, effect_viewer *view, float head_start) {
    reel_effect_clear(world);
    view->age = head_start;
    place(world, view);
    reel_effect_play_def how = {.direction = {view->flies ? -1 : 0, !view->flies, 0},
                                .head_start = reel_min(head_start, 1000)};
    view->playing = reel_entity_play_effect(world, view->carrier, subject_of(world)->file, &how);
}

static void set_night(reel_world *world, effect_viewer *view, bool is_night) {
    reel_color dark = reel_rgb(0x232b44);
    view->is_night = is_night;
    reel_sun(world, &(reel_sun_def){.intensity = is_night ? 0.04f : 1, .shadow_distance = 30});
    reel_sky(world, is_night ? &(reel_sky_def){dark, dark, dark} : NULL);
}

static void load(reel_world *world, void *state) {
    effect_viewer *view = state;
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                         .size = {400, 1, 400},
                                         .position = {0, -0.5f, 0},
                                         .color = reel_rgb(0x686d74),
                                         .body = REEL_BODY_TYPE_STATIC,
                                         .no_shadow = true});
    view->water = reel_spawn(world, &(reel_entity_def){.size = {400, 8, 400},
                                                       .position = {0, 3, 0},
                                                       .hidden = true,
                                                       .water = &(reel_water_def){
                                                           .visibility = 40, .muffle = REEL_ZERO}});
    view->carrier = reel_spawn(world, &(reel_entity_def){0});
    view->zoom = 1;
    reel_fog(world, &(reel_fog_def){.start = 30, .distance = 150});
    reel_bloom(world, NULL);
    reel_input_set_look(world, 0.4f, -0.25f, 0);
    set_night(world, view, false);
    float moment = frame_effect(world, view);
    double asked = subject_of(world)->time;
    play(world, view, asked >= 0 ? (float)asked : moment);
}

static void tick(reel_world *world, void *state, float dt) {
    effect_viewer *view = state;
    view_orbit(world, &view->pointer, &view->zoom);
    view->age += dt;
    if (view->is_stale)
        frame_effect(world, view);
    // An edit shows in an endless effect as it plays.
    bool goes_on = isinf(view->period) && reel_effect_is_playing(world, view->playing);
    if (view->age > view->period || (view->is_stale && !goes_on))
        play(world, view, 0);
    view->is_stale = false;
    place(world, view);
    if (reel_input_pressed(world, "key:space", 0))
        play(world, view, 0);
    if (reel_input_pressed(world, "key:n", 0))
        set_night(world, view, !view->is_night);
    if (reel_input_pressed(world, "key:w", 0))
        reel_entity_set_visible(world, view->water, !reel_entity_visible(world, view->water));
    view->is_slow ^= reel_input_pressed(world, "key:s", 0);
    reel_set_time_scale(world, view->is_slow ? SLOW_MOTION : 1);
}

static void reload(reel_world *world, void *state, const char *path) {
    (void)world;
    (void)path;
    ((effect_viewer *)state)->is_stale = true;
}

static void draw(reel_world *world, void *state) {
    char text[600];
    snprintf(text, sizeof text, "%.500s, %.2f s", subject_of(world)->file,
             ((const effect_viewer *)state)->age);
    view_label(world, text, REEL_ANCHOR_TOP_LEFT);
    view_label(world, "Drag to turn, wheel to zoom, Space again, S slow, N night, W water",
               REEL_ANCHOR_BOTTOM_LEFT);
}

bool view_effect_prepare(const char *path, effect_subject *shown, reel_app_def *def,
                         reel_error *error) {
    reel_effect_data *effect = reel_effect_data_load((reel_source){0}, path, error);
    bool is_good = effect != NULL;
    reel_effect_data_destroy(effect);
    def->game =
        (reel_game){sizeof(effect_viewer), load, tick, draw, .reload = reload, .context = shown};
    return is_good;
}
