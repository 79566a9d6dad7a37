// A terrain's changes. The input is their header and then one patch, which is packed and sealed.
#include "fuzz.h"

#include <reel/hash.h>
#include <reel/terrain.h>

enum {
    HEADER_SIZE = 40,
    HASH_AT = 32
};

static const reel_landscape *hills(void) {
    static reel_landscape *landscape;
    if (!landscape)
        landscape = reel_landscape_create(&(reel_terrain_def){.size = {48, 48}, .spacing = 1},
                                          (reel_source){0}, NULL);
    return landscape;
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_terrain terrain = {hills()};
    reel_bytes file = {0};
    reel_bytes_append(&file, data, size < HEADER_SIZE ? size : HEADER_SIZE);
    if (size >= HEADER_SIZE) {
        fuzz_compress(&file, data + HEADER_SIZE, size - HEADER_SIZE);
        uint64_t hash = reel_hash_bytes(0, file.data + HEADER_SIZE, file.size - HEADER_SIZE);
        put_fixed(file.data + HASH_AT, hash, 8);
    }
    bool is_read = reel_terrain_decode(&terrain, file.data, file.size, error);
    fuzz_expect(isfinite(reel_terrain_ground(&terrain, -9, -9).height), "a height is finite");
    reel_terrain_reset(&terrain);
    reel_bytes_free(&file);
    return is_read;
}

static void write_example(reel_bytes *input) {
    static const reel_terrain_patch patch = {.heights = {1, 2, 3}, .paint = {200, 55}};
    reel_terrain_encode(&(reel_terrain){hills()}, input, NULL);
    put_fixed(input->data + HASH_AT - 8, 1, 8);
    reel_bytes_append(input, &patch.x, sizeof patch - sizeof patch.hash);
}

const fuzz_target fuzz_terrain_edits = {read_input, write_example};
