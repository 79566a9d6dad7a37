/// Scripted input: a text file that presses controls and actions at given ticks, for tests.
#ifndef REEL_INPUT_SCRIPT_H
#define REEL_INPUT_SCRIPT_H

#include <reel/controls.h>

/// The steps of one file.
typedef struct reel_input_script reel_input_script;

/// Reads a script from disk.
reel_input_script *reel_input_script_load(const char *path, reel_error *error);

/// Frees a script. Accepts NULL.
void reel_input_script_destroy(reel_input_script *script);

/// Feeds `controls` the steps for one tick; the first is tick 0. Fails on an action that the
/// controls do not have.
bool reel_input_script_play(const reel_input_script *script, int64_t tick, reel_controls *controls,
                            reel_error *error);

#endif
