// Scenes and prefabs, loaded and run. Seeds: */parts/*.scene tests/*.scene
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_world *world = fuzz_world((reel_world_def){0}, "a.scene", data, size);
    reel_load_scene(world, "a.scene", NULL);
    return fuzz_finish(world, 3, error);
}

const fuzz_target fuzz_scene = {
    read_input,
    .fields = {&reel_entity_def_fields, &reel_entity_def_fields, &reel_entity_def_fields,
               &reel_entity_def_fields, &reel_collider_def_fields, &reel_body_def_fields,
               &reel_light_def_fields, &reel_rope_def_fields, &reel_glass_def_fields,
               &reel_water_def_fields, &reel_character_def_fields, &reel_sky_def_fields}};
