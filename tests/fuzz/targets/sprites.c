// Sprite sets. An input without their signature is what one holds under zstd. Seeds: *.sprites
#include "fuzz.h"

#include "asset/sprites/format.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_bytes file = {0};
    if (size > 0 && data[0] == SPRITE_SIGNATURE[0]) {
        reel_bytes_append(&file, data, size);
    } else {
        reel_bytes_print(&file, SPRITE_SIGNATURE);
        pack_fixed(&file, SPRITE_VERSION, 4);
        pack_fixed(&file, size, 4);
        fuzz_compress(&file, data, size);
    }
    reel_source source = fuzz_source("a.sprites", file.data, file.size);
    reel_sprite_set *set = reel_sprite_set_load(source, "a.sprites", error);
    for (int clip = 0; set && clip < set->clip_count; clip++) {
        bool is_mirrored;
        int frame = reel_sprite_set_choose(set, clip, set->clips[clip].frame_count - 1, (float)size,
                                           &is_mirrored);
        fuzz_expect(frame >= 0 && frame < set->frame_count, "the chosen frame exists");
    }
    reel_sprite_set_destroy(set);
    reel_bytes_free(&file);
    return set != NULL;
}

static void write_example(reel_bytes *input) {
    enum {
        ONE = 0x3f800000
    };
    const uint32_t start[] = {ONE, 0, 0, 2, 1, 1, 0xff2040c0, 1, 4, 0x6b6c6177, ONE, 2};
    reel_bytes_append(input, start, sizeof start);
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t frame[] = {i % 2, i, 0, 3, 2, 1, 1, 4, 0, 0x10001, 0x10001};
        reel_bytes_append(input, frame, sizeof frame);
    }
}

const fuzz_target fuzz_sprites = {read_input, write_example};
