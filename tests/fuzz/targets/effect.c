// Effects, played in a world. Seeds: *.effect
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_world *world = fuzz_world((reel_world_def){0}, "a.effect", data, size);
    reel_effect_play(world, "a.effect", reel_v3(0, 1, 0), NULL);
    return fuzz_finish(world, 3, error);
}

const fuzz_target fuzz_effect = {read_input,
                                 .fields = {&reel_effect_def_fields, &reel_emitter_def_fields,
                                            &reel_emitter_def_fields, &reel_emitter_def_fields,
                                            &reel_decal_def_fields, &reel_effect_light_def_fields}};
