// `.map` files. What is read is printed, and must read back. Seeds: *.map
#include "fuzz.h"

#include <reel/iso_map.h>

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_iso_map *map = reel_iso_map_load(fuzz_source("a.map", data, size), "a.map", error);
    if (!map)
        return false;
    reel_bytes text = {0};
    reel_iso_pick pick;
    reel_iso_map_pick(map, (reel_vec2){40, 90}, &pick);
    reel_iso_map_collision(map, &text);
    text.size = 0;
    reel_iso_map_print(map, &text);
    reel_iso_map *again =
        reel_iso_map_load(fuzz_source("b.map", text.data, text.size), "b.map", error);
    fuzz_expect(again, error->message);
    reel_iso_map_destroy(again);
    reel_iso_map_destroy(map);
    reel_bytes_free(&text);
    return true;
}

const fuzz_target fuzz_iso_map = {read_input, .fields = {&reel_iso_surface_def_fields}};
