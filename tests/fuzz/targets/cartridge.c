// `cartridge.reel` and its songs, built into a cartridge's art. Seeds: *cartridge.reel
#include "fuzz.h"

#include <reel/retro_art.h>

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_retro_art *art = reel_retro_art_build(fuzz_source("cartridge.reel", data, size), error);
    reel_retro_art_destroy(art);
    return art != NULL;
}

const fuzz_target fuzz_cartridge = {
    read_input, .fields = {&reel_retro_stage_def_fields, &reel_retro_level_def_fields,
                           &reel_retro_track_def_fields, &reel_retro_tower_def_fields,
                           &reel_retro_sheet_def_fields, &reel_retro_sheet_def_fields,
                           &reel_retro_animation_def_fields, &reel_retro_picture_def_fields,
                           &reel_retro_sound_def_fields, &reel_retro_song_def_fields}};
