// `.track` files, built into a road. Seeds: *.track
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_world *world = fuzz_world((reel_world_def){0}, "a.track", data, size);
    reel_track_load(world, "a.track");
    if (!reel_world_failure(world)) {
        reel_track_at(world, reel_track_length(world) / 3, 0);
        reel_track_locate(world, reel_v3(1, 2, 3));
    }
    return fuzz_finish(world, 1, error);
}

const fuzz_target fuzz_track = {
    read_input, .fields = {&reel_course_def_fields, &reel_course_point_def_fields,
                           &reel_course_point_def_fields, &reel_shortcut_def_fields}};
