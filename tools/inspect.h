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

// "model", "image", "font", "sound" or "take", by the file's name; NULL for any other file.
const char *inspect_kind(const char *path, reel_error *error);

// Finds the clip that `text` names, by index from 0 or else by name.
bool inspect_find_clip(const reel_model *model, const char *text, int *clip, reel_error *error);

#endif
