// What `reel inspect` knows of each kind of file. An inspector adds members to one JSON object.
#ifndef REEL_INSPECT_H
#define REEL_INSPECT_H

#include <cJSON.h>

#include <reel/model.h>

#include "tool.h"

bool inspect_model(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_sound(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_font(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_weapon(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_effect(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_mixer(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_terrain(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_megatexture(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_take(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_gui(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_scene(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_track(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_iso_map(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_tile_recipe(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_car(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_data(const tool_options *options, cJSON *facts, reel_error *error);

// Any of the above, by the name of the file.
bool inspect_file(const tool_options *options, cJSON *facts, reel_error *error);

void inspect_add_rounded(cJSON *facts, const char *name, double number);

// Such as "model" or "image", by the file's name; NULL for a file that Reel does not read.
const char *inspect_kind(const char *path, reel_error *error);

// Fails for a folder, and for a file that by its name is of another kind than these, which are
// written as in "|model|scene|". `wanted` ends the message, as in "`reel tiles` takes an image".
bool inspect_expect(const char *path, const char *kinds, const char *wanted, reel_error *error);

// Finds the clip that `text` names, by index from 0 or else by name.
bool inspect_find_clip(const reel_model *model, const char *text, int *clip, reel_error *error);

#endif
