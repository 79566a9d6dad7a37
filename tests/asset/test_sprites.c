// Palettes, and the key frames and deltas of sprite sets.
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

#include <zstd.h>

#include <reel/random.h>

#include "asset/sprites/format.h"

enum {
    FRAMES = 12,
    DIRECTIONS = 3
};

static uint8_t *pixel_at(const reel_image *image, int x, int y) {
    return image->pixels + 4 * (y * image->width + x);
}

// Noise that stays where it is, in a box that wanders, with a few pixels that flicker.
static void fill_frame(reel_sprite_frame *frame, reel_rng *rng, int colors) {
    *frame = (reel_sprite_frame){{(int)reel_rng_int(rng, 0, 30), (int)reel_rng_int(rng, 20, 30)},
                                 (int)reel_rng_int(rng, -12, -8),
                                 (int)reel_rng_int(rng, -22, -18)};
    assert_true(sprite_frame_allocate(frame));
    for (int i = 0; i < frame->image.width * frame->image.height; i++) {
        int x = frame->left + i % frame->image.width, y = frame->top + i / frame->image.width;
        reel_rng own = {reel_rng_unit(rng) < 0.05 ? reel_rng_bits(rng) : (uint64_t)(99 * x + y)};
        uint64_t color = reel_rng_bits(&(reel_rng){reel_rng_bits(&own) % colors});
        if (reel_rng_unit(&own) < 0.2)
            continue;
        memcpy(frame->image.pixels + 4 * i, &color, 4);
        frame->image.pixels[4 * i + 3] |= 1;
        frame->depths[i] = (int16_t)reel_rng_int(&own, INT16_MIN, INT16_MAX);
        frame->depths[i] ^= reel_rng_unit(rng) < 0.02;
    }
}

static reel_sprite_set *make_set(int seed) {
    reel_rng rng = {seed};
    reel_sprite_set *set = calloc(1, sizeof *set);
    *set = (reel_sprite_set){32, 0.5f, 0, 4, true, .clip_count = 1, FRAMES * DIRECTIONS};
    set->clips = calloc(1, sizeof *set->clips);
    set->frames = calloc(set->frame_count, sizeof *set->frames);
    set->clips[0] = (reel_sprite_clip){strdup("идти"), 12, 0, FRAMES};
    const reel_image *images[FRAMES * DIRECTIONS];
    for (int i = 0; i < set->frame_count; i++) {
        fill_frame(&set->frames[i], &rng, seed % 2 ? 200 : 100000);
        images[i] = &set->frames[i].image;
    }
    if (seed % 2)
        assert_true(reel_palette_reduce(images, set->frame_count, 256, &set->palette, NULL));
    return set;
}

static bool read_bytes(void *context, const char *path, size_t most, reel_bytes *bytes,
                       reel_error *error) {
    (void)most;
    const reel_bytes *file = context;
    (void)path, (void)error;
    *bytes = (reel_bytes){0};
    reel_bytes_append(bytes, file->data, file->size);
    return true;
}

static reel_sprite_set *decode(reel_bytes *file, reel_error *error) {
    return reel_sprite_set_load((reel_source){read_bytes, file}, "a.sprites", error);
}

static void deltas_decode_to_the_exact_frames(void **state) {
    (void)state;
    for (int seed = 0; seed < test_seeds(100); seed++) {
        reel_sprite_set *set = make_set(seed);
        reel_bytes file = {0};
        assert_true(reel_sprite_set_encode(set, 5, &file, NULL));
        reel_sprite_set *read = decode(&file, NULL);
        assert_string_equal(read->clips[0].name, "идти");
        assert_int_equal(read->frame_count, set->frame_count);
        int deltas = 0;
        for (int i = 0, in_a_row = 0; i < set->frame_count; i++) {
            const reel_sprite_frame *a = &set->frames[i], *b = &read->frames[i];
            size_t count = (size_t)a->image.width * a->image.height;
            assert_true(a->left == b->left && a->top == b->top &&
                        a->image.width == b->image.width && a->image.height == b->image.height);
            assert_memory_equal(a->image.pixels, b->image.pixels, 4 * count + 1);
            assert_memory_equal(a->depths, b->depths, 2 * count + 1);
            in_a_row = b->is_delta ? in_a_row + 1 : 0;
            deltas += b->is_delta;
            assert_true(in_a_row < 5 && (i % FRAMES || !b->is_delta));
        }
        assert_true(deltas > set->frame_count / 2);
        reel_bytes_free(&file);
        reel_sprite_set_destroy(read);
        reel_sprite_set_destroy(set);
    }
}

static void damage_is_refused_or_harmless(void **state) {
    static uint8_t plain[1 << 17], changed[1 << 17];
    reel_sprite_set *set = make_set(1);
    reel_bytes file = {0};
    reel_error error;
    reel_rng rng = {0};
    (void)state;
    assert_true(reel_sprite_set_encode(set, 5, &file, NULL));
    size_t size = ZSTD_decompress(plain, sizeof plain, file.data + SPRITE_HEADER_SIZE,
                                  file.size - SPRITE_HEADER_SIZE);
    file.data[file.size / 2] ^= 1;
    assert_null(decode(&file, &error));
    assert_string_equal(error.message, "a.sprites: the file is damaged or cut off");
    for (int round = 0; round < 30 * test_seeds(100); round++) {
        memcpy(changed, plain, size);
        changed[reel_rng_int(&rng, 0, round % 2 ? 1500 : 24)] = (uint8_t)reel_rng_bits(&rng);
        file.size = SPRITE_HEADER_SIZE;
        void *room = reel_bytes_extend(&file, sizeof changed);
        file.size = SPRITE_HEADER_SIZE + ZSTD_compress(room, sizeof changed, changed, size, -5);
        reel_sprite_set *read = decode(&file, &error);
        assert_true(read || strstr(error.message, "damaged"));
        reel_sprite_set_destroy(read);
    }
    file.data[8] = 2;
    assert_null(decode(&file, &error));
    assert_contains(error.message, "it has version 2");
    reel_bytes_free(&file);
    reel_sprite_set_destroy(set);
}

// The best 16 for 240 even greys each stand for 15, whose errors add up to 56.
static void two_images_share_the_best_palette(void **state) {
    reel_image *images[] = {reel_image_create(120, 5, NULL), reel_image_create(120, 5, NULL)};
    reel_palette palette;
    (void)state;
    for (int i = 0; i < 4 * 240; i++) {
        uint8_t grey = (uint8_t)(i % 240);
        memcpy(pixel_at(images[grey / 120], grey % 120, i / 240),
               (uint8_t[]){grey, grey, grey, 255}, 4);
    }
    assert_true(reel_palette_reduce((const reel_image *const *)images, 2, 17, &palette, NULL));
    assert_int_equal(palette.count, 17);
    double total = 0;
    for (int half = 0; half < 2; half++) {
        reel_palette_apply(&palette, images[half], false, 0, 0);
        for (int x = 0; x < 120; x++)
            total += abs(*pixel_at(images[half], x, 0) - x - 120 * half);
        assert_int_equal(pixel_at(images[half], 0, 4)[3], 0);
        reel_image_destroy(images[half]);
    }
    assert_near(total / 240, 56.0 / 15, 0.05);
}

static void dither_keeps_the_mean(void **state) {
    const reel_palette palette = {3, {0, 0, 0, 0, 0, 0, 0, 255, 160, 160, 160, 255}};
    reel_image *image = reel_image_create(4, 4, NULL);
    (void)state;
    for (uint8_t grey = 10; grey < 160; grey += 10) {
        int sum = 0;
        for (int i = 0; i < 16; i++)
            memcpy(image->pixels + 4 * i, (uint8_t[]){grey, grey, grey, 255}, 4);
        reel_palette_apply(&palette, image, true, -3, 2);
        for (int i = 0; i < 16; i++)
            sum += image->pixels[4 * i];
        assert_int_equal(sum, 16 * grey);
    }
    reel_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deltas_decode_to_the_exact_frames),
        cmocka_unit_test(damage_is_refused_or_harmless),
        cmocka_unit_test(two_images_share_the_best_palette),
        cmocka_unit_test(dither_keeps_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
