// Staged materials and their expressions. Seeds: *.material
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_world *world = fuzz_world((reel_world_def){0}, "a.material", data, size);
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX, .material = "a.material"});
    return fuzz_finish(world, 1, error);
}

const fuzz_target fuzz_material = {
    read_input, .fields = {&reel_stage_def_fields, &reel_staged_material_def_fields}};
