// What a GUI gets from its world: files, settings and the rebinding of controls.
#include "guis.h"

#include <reel/preferences.h>
#include <reel/settings.h>

#include "input/internal.h"
#include "world/input.h"

// Turns the failure of a call, if there is one, into an error, so that the game goes on.
static bool forgive(reel_world *world, reel_error *error) {
    if (!world->has_failed)
        return true;
    reel_fail(error, "%s", world->failure.message);
    reel_world_forgive(world);
    return false;
}

static void warn(void *world, const char *message) {
    world_warn(world, "%s", message);
}

static bool load(void *context, reel_gui_file_kind kind, const char *path, reel_error *error) {
    static const reel_asset_kind asset_kinds[] = {
        [REEL_GUI_FILE_KIND_IMAGE] = REEL_ASSET_KIND_IMAGE,
        [REEL_GUI_FILE_KIND_FONT] = REEL_ASSET_KIND_FONT,
        [REEL_GUI_FILE_KIND_SHADER] = REEL_ASSET_KIND_TEXT};
    reel_world *world = context;
    if (kind == REEL_GUI_FILE_KIND_IMAGE && draw_find_canvas(world, path))
        return true;
    // A font that the game has cut from a sheet has a name and no file.
    int known = world_asset_find(world, path);
    if (known != WORLD_NONE && world->state->assets[known].origin == WORLD_ASSET_DEFINED)
        return world->state->assets[known].kind == asset_kinds[kind];
    const world_file *file = world->has_failed ? NULL : world_file_open(world, path);
    if (!file || world_file_version(world, file) == WORLD_FILE_MISSING)
        return false;
    world_asset_load(world, asset_kinds[kind], path);
    return forgive(world, error);
}

static void draw_whole_image(void *world, const char *path, reel_vec2 position,
                             const reel_sprite_def *def) {
    reel_draw_sprite(world, path, position, def);
}

// Braces in what a player has typed are not controls.
static void draw_text(void *world, const char *text, reel_vec2 position, const reel_text_def *def) {
    reel_text_def style = *def;
    style.verbatim = !def->controls;
    reel_draw_text(world, text, position, &style);
}

static bool push_shader(void *context, const char *path) {
    reel_world *world = context;
    reel_drawing *target = draw_target(world);
    int shader = draw_use_asset(world, target, world_asset_load(world, REEL_ASSET_KIND_TEXT, path));
    return drawing_open_scope(target, NULL, shader, (float)world->state->time);
}

static const char *setting(void *world, const char *name) {
    return reel_settings_check(name, NULL, NULL) ? reel_settings_text(world, name, NULL) : NULL;
}

static bool set_setting(void *world, const char *name, const char *value, reel_error *error) {
    if (!reel_settings_check(name, value, error))
        return false;
    reel_settings_set_text(world, name, value);
    return true;
}

static bool rebind(void *context, const char *action, reel_error *error) {
    reel_world *world = context;
    if (world->has_failed)
        return reel_fail(error, "%s", world->failure.message);
    reel_input_rebind(world, action, guis_of(world)->acting_player);
    return forgive(world, error);
}

reel_gui_host guis_host(reel_world *world) {
    return (reel_gui_host){.source = reel_world_source(world),
                           .warn = warn,
                           .load = load,
                           .draw_image = draw_whole_image,
                           .draw_text = draw_text,
                           .push_shader = push_shader,
                           .setting = setting,
                           .set_setting = set_setting,
                           .rebind = rebind,
                           .context = world};
}
