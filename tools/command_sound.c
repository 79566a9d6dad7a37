// `reel sound`: writes any sound, MIDI too, as WAV, FLAC or Ogg. And the facts of a sound.
#include <stdio.h>

#include "inspect.h"
#include "sound_convert.h"

bool inspect_sound(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_sound *sound = reel_sound_load((reel_source){0}, options->path, error);
    if (!sound)
        return false;
    reel_sound_facts about = reel_sound_describe(sound);
    cJSON_AddStringToObject(facts, "format", about.format);
    cJSON_AddNumberToObject(facts, "duration", about.seconds);
    if (about.is_midi) {
        cJSON_AddNumberToObject(facts, "notes", about.notes);
    } else {
        cJSON_AddNumberToObject(facts, "channels", about.channels);
        cJSON_AddNumberToObject(facts, "sample_rate", about.sample_rate);
    }
    reel_sound_destroy(sound);
    return true;
}

static int run_sound(const tool_options *options) {
    if (!options->output) {
        fputs("reel sound: --output names the file to write\n", stderr);
        return TOOL_USAGE;
    }
    reel_error error;
    reel_sound *sound = reel_sound_load((reel_source){0}, options->path, &error);
    bool is_done = sound && sound_convert(sound, options->output, options->loop, &error);
    reel_sound_destroy(sound);
    return is_done ? TOOL_DONE : tool_fail(&error);
}

const tool_command command_sound = {
    .name = "sound",
    .operand = "FILE",
    .summary = "Writes a sound or MIDI file as WAV, FLAC or Ogg",
    .flags = " --output --loop ",
    .run = run_sound,
};
