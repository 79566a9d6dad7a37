// `reel view`: a small game in C that shows one file, and reloads it when it is saved.
#include <stdio.h>
#include <string.h>

#include <reel/reel.h>

#include "game_folder.h"
#include "import/import.h"
#include "inspect.h"
#include "inspect_map.h"
#include "inspect_sprites.h"
#include "play.h"
#include "tiles/tiles.h"
#include "view_car.h"
#include "view_effect.h"
#include "view_font.h"
#include "view_gui.h"
#include "view_iso_map.h"
#include "view_level.h"
#include "view_material.h"
#include "view_mixer.h"
#include "view_motion.h"
#include "view_parts.h"
#include "view_terrain.h"

#define FIELD_OF_VIEW 0.6f
#define SECONDS_A_SKIP 5

enum {
    MOST_CLIPS = 1024
};

typedef struct subject {
    const char *file;
    // The index of the clip to start with, and the moment to hold it at, or -1.
    int clip;
    double time;
    font_specimen font;
    effect_subject effect;
    iso_map_subject iso_map;
    game_file in_game;
    // NULL unless the file is a mixer.
    mixer_subject *mixer;
} subject;

typedef struct viewer {
    reel_entity model;
    reel_vec3 center;
    reel_vec2 pointer;
    float radius, zoom;
    // From 0; the number of clips stands for the rest pose.
    int clip;
    bool is_held;
    motion_view motion;
    mixer_panel mixer;
} viewer;

static const subject *subject_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
}

static int count_clips(reel_world *world, const viewer *view) {
    int count = reel_entity_clips(world, view->model, NULL, 0);
    return count < MOST_CLIPS ? count : MOST_CLIPS;
}

static void play_clip(reel_world *world, const viewer *view, const reel_play_def *how) {
    const char *names[MOST_CLIPS];
    reel_entity_clips(world, view->model, names, MOST_CLIPS);
    if (view->clip < count_clips(world, view))
        reel_entity_play(world, view->model, names[view->clip], how);
    else
        reel_entity_stop(world, view->model, NULL);
}

static void place_camera(reel_world *world, const viewer *view) {
    float distance = view->radius / (float)reel_sin(FIELD_OF_VIEW / 2) * view->zoom;
    reel_camera_set(
        world, &(reel_camera_def){
                   .target = reel_vec3_add(view->center, reel_entity_position(world, view->model)),
                   .look = true,
                   .distance = reel_min(distance, 1e5f),
                   .fov = FIELD_OF_VIEW,
                   .near_clip = reel_clamp(distance / 50, 1e-4f, 1e4f),
                   .far_clip = reel_clamp(distance * 400, 1, 1e8f)});
    reel_sun(world,
             &(reel_sun_def){.shadow_distance = reel_min(distance + view->radius * 3, 1e5f)});
}

static void load_model(reel_world *world, void *state) {
    viewer *view = state;
    const subject *shown = subject_of(world);
    *view = (viewer){
        .model = reel_spawn(
            world, &(reel_entity_def){.model = shown->mixer ? shown->mixer->model : shown->file}),
        .zoom = 1,
        .clip = shown->clip,
        .is_held = shown->time >= 0};
    if (!view->model.id)
        return;
    if (shown->mixer)
        view_mixer_load(world, &view->mixer, shown->mixer, view->model);
    else
        play_clip(world, view,
                  &(reel_play_def){.fade = REEL_ZERO,
                                   .speed = view->is_held ? REEL_ZERO : 1,
                                   .once = view->is_held,
                                   .start = (float)fmin(fmax(shown->time, 0), 1e6)});
    reel_bounds bounds;
    if (!reel_entity_mesh_bounds(world, view->model, NULL, &bounds))
        bounds = (reel_bounds){{-1, 0, -1}, {1, 2, 1}};
    view->center = reel_vec3_lerp(bounds.min, bounds.max, 0.5f);
    view->radius = reel_clamp(reel_vec3_distance(bounds.min, bounds.max) / 2, 1e-4f, 1e4f);
    float floor_height = bounds.min.y - view->radius * 0.004f, width = view->radius * 100;
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE,
                                         .size = {width, 1, width},
                                         .position = {view->center.x, floor_height, view->center.z},
                                         .color = reel_rgb(0x9aa1a8),
                                         .no_shadow = true});
    reel_fog(world, &(reel_fog_def){.start = view->radius * 8, .distance = view->radius * 40});
    reel_input_set_look(world, 0.5f, -0.3f, 0);
    place_camera(world, view);
}

static void tick_model(reel_world *world, void *state, float dt) {
    (void)dt;
    viewer *view = state;
    if (!reel_ui_wants_pointer(world))
        view_orbit(world, &view->pointer, &view->zoom);
    place_camera(world, view);
    if (subject_of(world)->mixer || reel_ui_wants_keys(world))
        return;
    int step = reel_input_pressed(world, "key:down", 0) - reel_input_pressed(world, "key:up", 0);
    int choices = count_clips(world, view) + 1;
    if (step != 0) {
        view->clip = (view->clip + step + choices) % choices;
        view->is_held = false;
        play_clip(world, view, NULL);
    } else if (reel_input_pressed(world, "key:space", 0) && view->clip < choices - 1) {
        view->is_held = !view->is_held;
        play_clip(world, view, &(reel_play_def){.speed = view->is_held ? REEL_ZERO : 1});
    }
}

static void draw_aids(reel_world *world, viewer *view) {
    bool has_window =
        reel_ui_window(world, "Show", &(reel_panel_def){.position = {12, 90}, .width = 250});
    view_motion_draw(world, &view->motion, view->model, has_window);
    if (has_window)
        reel_ui_pop(world);
}

static void draw_mixer(reel_world *world, void *state) {
    viewer *view = state;
    view_label(world, subject_of(world)->file, REEL_ANCHOR_TOP_LEFT);
    draw_aids(world, view);
    view_mixer_draw(world, &view->mixer, subject_of(world)->mixer, view->model);
}

static void reload_mixer(reel_world *world, void *state, const char *path) {
    viewer *view = state;
    if (strcmp(path, subject_of(world)->file) == 0)
        view_mixer_load(world, &view->mixer, subject_of(world)->mixer, view->model);
}

static void draw_model(reel_world *world, void *state) {
    viewer *view = state;
    char text[1024];
    int clip_count = count_clips(world, view);
    const reel_rig *rig = reel_entity_rig(world, view->model);
    if (clip_count > 0 || (rig && reel_rig_model(rig)->skin_count > 0))
        draw_aids(world, view);
    int length = snprintf(text, sizeof text, "%.500s", subject_of(world)->file);
    if (view->clip < clip_count)
        snprintf(text + length, sizeof text - (size_t)length, "\n%.200s (%d of %d), %.2f s",
                 reel_entity_clip(world, view->model), view->clip + 1, clip_count,
                 reel_entity_clip_time(world, view->model));
    view_label(world, text, REEL_ANCHOR_TOP_LEFT);
    view_label(world,
               clip_count ? "Drag to turn, wheel to zoom, \u2191 \u2193 for clips, Space to hold"
                          : "Drag to turn, wheel to zoom",
               REEL_ANCHOR_BOTTOM_LEFT);
}

static void draw_image(reel_world *world, void *state) {
    (void)state;
    const char *file = subject_of(world)->file;
    reel_vec2 size = reel_draw_image_size(world, file), area = reel_draw_size(world);
    if (reel_world_failure(world))
        return;
    float scale = reel_min(area.x / size.x, area.y / size.y) * 0.85f;
    reel_draw_fill(world, &(reel_figure_def){.color = reel_rgb(0x30343c)});
    reel_draw_sprite(world, file, (reel_vec2){0, 0},
                     &(reel_sprite_def){.anchor = REEL_ANCHOR_CENTER,
                                        .origin = {0.5f, 0.5f},
                                        .scale = scale >= 2 ? floorf(scale) : scale,
                                        .nearest = scale >= 2});
    char text[1024];
    snprintf(text, sizeof text, "%.500s, %g x %g", file, size.x, size.y);
    view_label(world, text, REEL_ANCHOR_TOP_LEFT);
}

static void load_sound(reel_world *world, void *state) {
    const subject *shown = subject_of(world);
    *(reel_voice *)state =
        reel_sound_music(world, shown->file, &(reel_music_def){.start = fmax(shown->time, 0)});
}

static void tick_sound(reel_world *world, void *state, float dt) {
    (void)dt;
    reel_voice voice = *(reel_voice *)state;
    int skip = reel_input_pressed(world, "key:right", 0) - reel_input_pressed(world, "key:left", 0);
    if (skip != 0)
        reel_voice_set_time(world, voice,
                            fmax(reel_voice_time(world, voice) + skip * SECONDS_A_SKIP, 0));
    if (reel_input_pressed(world, "key:space", 0))
        reel_voice_set_paused(world, voice, !reel_voice_paused(world, voice));
}

static void draw_sound(reel_world *world, void *state) {
    const char *file = subject_of(world)->file;
    double time = reel_voice_time(world, *(reel_voice *)state),
           length = reel_sound_length(world, file);
    reel_draw_fill(world, &(reel_figure_def){.color = reel_rgb(0x30343c)});
    reel_figure_def bar = {.color = reel_rgb(0x1c1f26), .anchor = REEL_ANCHOR_CENTER, .radius = 8};
    reel_draw_rect(world, (reel_vec2){-500, -8}, (reel_vec2){1000, 16}, &bar);
    bar.color = reel_rgb(0xf4c04d);
    reel_draw_circle(world, (reel_vec2){(float)(1000 * time / length) - 500, 0}, 14, &bar);
    char text[1024];
    snprintf(text, sizeof text, "%.500s, %.2f of %.2f s", file, time, length);
    view_label(world, text, REEL_ANCHOR_TOP_LEFT);
    view_label(world, "\u2190 \u2192 to skip, Space to hold", REEL_ANCHOR_BOTTOM_LEFT);
}

// These name other files from the game's folder, and inspecting one reads it as the game would.
static bool choose_part_of_game(const tool_options *options, const char *kind, subject *shown,
                                reel_app_def *def, reel_error *error) {
    bool is_car = strcmp(kind, "car") == 0;
    cJSON *facts = cJSON_CreateObject();
    bool is_good = inspect_file(options, facts, error) &&
                   game_folder_around(options->path, &shown->in_game, error);
    cJSON_Delete(facts);
    def->folder = shown->in_game.folder;
    shown->iso_map.name = shown->in_game.name;
    def->game = is_car                               ? view_car_game(shown->in_game.name)
                : strcmp(kind, "isometric map") == 0 ? view_iso_map_game(&shown->iso_map)
                                                     : view_level_game(shown->in_game.name);
    return is_good;
}

// Reading the file first gives a broken one an error in place of a window.
static bool choose_game(const tool_options *options, subject *shown, reel_app_def *def,
                        reel_error *error) {
    reel_game *game = &def->game;
    const char *kind = inspect_kind(options->path, error);
    if (!kind)
        return false;
    if (strcmp(kind, "scene") == 0 || strcmp(kind, "track") == 0 || strcmp(kind, "car") == 0 ||
        strcmp(kind, "isometric map") == 0)
        return choose_part_of_game(options, kind, shown, def, error);
    if (strcmp(kind, "GUI") == 0)
        return view_gui_prepare(options->path, shown->file, def, error);
    if (strcmp(kind, "material") == 0)
        return view_material_prepare(options->path, shown->file, def, error);
    if (strcmp(kind, "terrain") == 0 || strcmp(kind, "megatexture") == 0) {
        view_terrain_prepare(shown->file, def);
        return true;
    }
    if (strcmp(kind, "effect") == 0) {
        shown->effect = (effect_subject){shown->file, shown->time};
        return view_effect_prepare(options->path, &shown->effect, def, error);
    }
    if (shown->mixer) {
        *game = (reel_game){sizeof(viewer),         load_model,      tick_model, draw_mixer,
                            .reload = reload_mixer, .context = shown};
        return view_mixer_prepare(shown->mixer, error);
    }
    if (strcmp(kind, "image") == 0) {
        reel_image *image = reel_image_load((reel_source){0}, options->path, error);
        reel_image_destroy(image);
        *game = (reel_game){.draw = draw_image, .context = shown};
        return image != NULL;
    }
    if (strcmp(kind, "sound") == 0) {
        reel_sound *sound = reel_sound_load((reel_source){0}, options->path, error);
        reel_sound_destroy(sound);
        *game =
            (reel_game){sizeof(reel_voice), load_sound, tick_sound, draw_sound, .context = shown};
        return sound != NULL;
    }
    if (strcmp(kind, "map") == 0)
        return view_map_prepare(options->path, shown->file, game, error);
    if (strcmp(kind, "sprites") == 0)
        return view_sprites_prepare(options->path, shown->file, game, error);
    if (strcmp(kind, "font") == 0)
        return view_font(options->path, &shown->font, game, error);
    if (strcmp(kind, "model") != 0)
        return reel_fail(error, "%s: is a %s; %s", options->path, kind,
                         strcmp(kind, "take") == 0
                             ? "`reel replay` plays it"
                             : "it has no picture, but `reel inspect` reads it");
    reel_model *model = import_model((reel_source){0}, options->path, error);
    bool is_good =
        model && (!options->clip || inspect_find_clip(model, options->clip, &shown->clip, error) ||
                  reel_fail_within(error, "%s", options->path));
    reel_model_destroy(model);
    *game = (reel_game){sizeof(viewer), load_model, tick_model, draw_model, .context = shown};
    return is_good;
}

static int view_file(const tool_options *options) {
    const char *slash = strrchr(options->path, '/');
    subject shown = {.file = slash ? slash + 1 : options->path, .time = options->time};
    mixer_subject mixer = {options->path, shown.file};
    shown.mixer = reel_path_has_extension(options->path, ".mixer") ? &mixer : NULL;
    char folder[REEL_PATH_SIZE];
    // No script runs here, and a model may name textures anywhere.
    reel_app_def def = {.folder = folder, .settings = "title \"Reel view\"", .unsafe = true};
    reel_error error;
    if (!choose_game(options, &shown, &def, &error) ||
        !reel_path_beside(options->path, ".", folder, &error))
        return tool_fail(&error);
    tool_options brief = *options;
    if (options->ticks < 0 && options->headless)
        brief.ticks = 0;
    int status = tool_play(&brief, def);
    reel_iso_map_destroy(shown.iso_map.map);
    return status;
}

static int run_view(const tool_options *options) {
    bool is_recipe = reel_path_has_extension(options->path, ".tiles");
    return is_recipe ? tiles_show_preview(options, view_file) : view_file(options);
}

const tool_command command_view = {
    .name = "view",
    .operand = "FILE",
    .summary = "Shows or plays a model, a level, an image, a sound and the like",
    .flags = TOOL_PLAY_FLAGS "--clip --time --input ",
    .run = run_view,
};
