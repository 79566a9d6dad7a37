// `.car` files, driven. Seeds: *.car
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_world *world =
        fuzz_world((reel_world_def){.folder = "examples/vehicle"}, "a.car", data, size);
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE,
                                         .size = {99, 1, 99},
                                         .body = REEL_BODY_TYPE_STATIC});
    reel_entity car =
        reel_spawn(world, &(reel_entity_def){.model = "car.glb", .vehicle_file = "a.car"});
    if (car.id)
        reel_entity_drive_vehicle(world, car, &(reel_pedals){.throttle = 1, .steer = 1});
    return fuzz_finish(world, 10, error);
}

const fuzz_target fuzz_car = {read_input, .fields = {&reel_vehicle_def_fields}};
