// Weapons, fired at a crate. Seeds: *.weapon
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_world *world = fuzz_world((reel_world_def){0}, "a.weapon", data, size);
    reel_spawn(world,
               &(reel_entity_def){.shape = REEL_SHAPE_BOX, .position = {0, 0, 1.5f}, .mass = 5});
    reel_entity gun = reel_spawn(world, &(reel_entity_def){0});
    reel_entity_set_weapon(world, gun, "a.weapon");
    if (!reel_world_failure(world))
        reel_entity_fire(world, gun, NULL);
    return fuzz_finish(world, 5, error);
}

const fuzz_target fuzz_weapon = {read_input,
                                 .fields = {&reel_weapon_def_fields, &reel_weapon_def_fields,
                                            &reel_projectile_def_fields, &reel_splash_def_fields,
                                            &reel_impact_def_fields}};
