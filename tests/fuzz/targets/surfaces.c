// The kinds of ground. Seeds: *surfaces.reel
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_world *world = fuzz_world((reel_world_def){0}, "surfaces.reel", data, size);
    reel_surface_load(world, "surfaces.reel");
    return fuzz_finish(world, 1, error);
}

const fuzz_target fuzz_surfaces = {read_input, .fields = {&reel_ground_def_fields}};
