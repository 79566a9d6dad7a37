// The files in data/ hold fixture_png's gradient. They come from other encoders:
//   cjpeg -quality 95 -progressive
//   cjpeg -quality 95 -restart 2B -optimize -sample 2x1
//   convert -strip -interlace PNG png48:
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/random.h>

enum {
    PNG,
    INTERLACED_PNG,
    BASELINE_JPEG,
    PROGRESSIVE_JPEG,
    RESTART_JPEG,
    SAMPLE_COUNT
};

static reel_bytes sample(int kind) {
    static const char *const paths[] = {[INTERLACED_PNG] = "tests/asset/data/interlaced16.png",
                                        [PROGRESSIVE_JPEG] = "tests/asset/data/progressive.jpg",
                                        [RESTART_JPEG] = "tests/asset/data/restarts.jpg"};
    if (!paths[kind])
        return kind == PNG ? fixture_png() : fixture_jpeg();
    reel_bytes bytes;
    assert_true(reel_file_read(paths[kind], &bytes, NULL));
    return bytes;
}

// The largest difference from the gradient, or -1 if the file is refused.
static int decoding_error(const uint8_t *data, size_t size, reel_error *error) {
    uint8_t *exact = malloc(size + !size);
    reel_image *image = reel_image_decode("pic", memcpy(exact, data, size), size, error);
    free(exact);
    if (!image) {
        assert_memory_equal(error->message, "pic: ", 5);
        return -1;
    }
    int worst = image->width == 40 && image->height == 24 ? 0 : 255;
    for (int i = 0; worst < 255 && i < 40 * 24 * 4; i++) {
        int expected[] = {i / 4 % 40 * 6, i / 4 / 40 * 10, 128, 255};
        int difference = abs(image->pixels[i] - expected[i % 4]);
        worst = difference > worst ? difference : worst;
    }
    reel_image_destroy(image);
    return worst;
}

static size_t find_marker(const reel_bytes *jpeg, uint8_t marker) {
    size_t at = 0;
    while (jpeg->data[at] != 0xff || jpeg->data[at + 1] != marker)
        assert_true(++at < jpeg->size);
    return at;
}

static void every_encoding_gives_the_gradient(void **state) {
    fixture *file = *state;
    for (int kind = 0; kind < SAMPLE_COUNT; kind++) {
        reel_bytes bytes = sample(kind);
        reel_bytes_print(&bytes, "bytes after the end are harmless");
        assert_in_range(decoding_error(bytes.data, bytes.size, &file->error), 0,
                        kind < BASELINE_JPEG ? 0 : 8);
        reel_bytes_free(&bytes);
    }
}

static void every_truncation_is_called_cut_off(void **state) {
    fixture *file = *state;
    for (int kind = 0; kind < SAMPLE_COUNT; kind++) {
        reel_bytes bytes = sample(kind);
        for (size_t size = 0; size < bytes.size; size++) {
            assert_int_equal(decoding_error(bytes.data, size, &file->error), -1);
            if (size >= 4)
                assert_contains(file->error.message, "cut off");
        }
        reel_bytes_free(&bytes);
    }
}

// This is what stb alone would fill with grey.
static void a_jpeg_with_an_early_end_marker_is_refused(void **state) {
    fixture *file = *state;
    for (int kind = BASELINE_JPEG; kind <= RESTART_JPEG; kind += 2) {
        reel_bytes bytes = sample(kind);
        for (size_t size = bytes.size - 1; size > 4; size--) {
            memcpy(bytes.data + size - 2, DATA(uint8_t, 0xff, 0xd9));
            assert_int_equal(decoding_error(bytes.data, size, &file->error), -1);
        }
        reel_bytes_free(&bytes);
    }
}

static void a_flipped_bit_in_a_png_is_always_noticed(void **state) {
    fixture *file = *state;
    reel_bytes bytes = sample(PNG);
    for (size_t bit = 0; bit < bytes.size * 8; bit++) {
        bytes.data[bit / 8] ^= 1 << bit % 8;
        assert_int_equal(decoding_error(bytes.data, bytes.size, &file->error), -1);
        bytes.data[bit / 8] ^= 1 << bit % 8;
    }
    reel_bytes_free(&bytes);
}

static void damaged_jpegs_never_crash(void **state) {
    fixture *file = *state;
    reel_rng rng = {1};
    int rounds = 3000 * test_seeds(100), refused = 0;
    for (int round = 0; round < rounds; round++) {
        reel_bytes bytes = sample(BASELINE_JPEG + round % 3);
        for (int i = 0; i <= round % 4; i++)
            bytes.data[reel_rng_int(&rng, 0, (int64_t)bytes.size - 1)] =
                (uint8_t)reel_rng_bits(&rng);
        refused += decoding_error(bytes.data, bytes.size, &file->error) < 0;
        reel_bytes_free(&bytes);
    }
    assert_true(refused > rounds / 2);
}

static void refusals_name_the_cause(void **state) {
    fixture *file = *state;
    static const struct {
        int offset;
        uint8_t byte;
        const char *cause;
    } edits[] = {{1, 0xc9, "arithmetic-coded"},
                 {4, 12, "12 bits a sample"},
                 {5, 0x70, "40 x 28696 pixels"},
                 {6, 200, "part of the picture is missing"},
                 {6, 8, "more data than the picture needs"}};
    for (int i = 0; i < REEL_COUNT(edits); i++) {
        reel_bytes bytes = sample(BASELINE_JPEG);
        bytes.data[find_marker(&bytes, 0xc0) + edits[i].offset] = edits[i].byte;
        reel_bytes_print(&bytes, "  ");
        assert_int_equal(decoding_error(bytes.data, bytes.size, &file->error), -1);
        assert_contains(file->error.message, edits[i].cause);
        reel_bytes_free(&bytes);
    }
    assert_null(reel_image_decode("a.png", "RIFF....WEBPVP8 ", 16, &file->error));
    assert_string_equal(file->error.message,
                        "a.png: this is a WebP image, not a PNG or JPEG image");
    assert_null(reel_image_create(0, 5, &file->error));
    assert_null(reel_image_create(5, REEL_MAX_IMAGE_SIZE + 1, NULL));
}

static void saving_keeps_every_pixel(void **state) {
    fixture *file = *state;
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/new/снимок.png", test_folder());
    reel_rng rng = {2};
    for (int opaque = 0; opaque < 2; opaque++) {
        reel_image *image = reel_image_create(7, 5, NULL);
        for (int i = 0; i < 7 * 5 * 4; i++)
            image->pixels[i] = opaque && i % 4 == 3 ? 255 : (uint8_t)reel_rng_bits(&rng);
        assert_true(reel_image_save(image, path, &file->error));
        reel_image *again = reel_image_load((reel_source){0}, path, &file->error);
        assert_true(again && again->width == 7 && again->height == 5);
        assert_memory_equal(again->pixels, image->pixels, (size_t)7 * 5 * 4);
        reel_image_destroy(again);
        reel_image_destroy(image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_encoding_gives_the_gradient),
        FIXTURE_TEST(every_truncation_is_called_cut_off),
        FIXTURE_TEST(a_jpeg_with_an_early_end_marker_is_refused),
        FIXTURE_TEST(a_flipped_bit_in_a_png_is_always_noticed),
        FIXTURE_TEST(damaged_jpegs_never_crash),
        FIXTURE_TEST(refusals_name_the_cause),
        FIXTURE_TEST(saving_keeps_every_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
