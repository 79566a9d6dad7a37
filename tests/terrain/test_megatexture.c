// The file of pages: what goes in comes out, and damage is an error.
#include "testing.h"

#include <stdio.h>
#include <unistd.h>

#include "terrain/mega/stream.h"

enum {
    PAGE = REEL_MEGATEXTURE_PAGE,
    WIDTH = 301,
    HEIGHT = 131
};

static char path[REEL_PATH_SIZE];
static uint8_t page[PAGE * PAGE * 4];

// Red is a chequer of black and white, and the rest is noise.
static uint8_t source_at(int x, int y, int channel) {
    x = x < WIDTH ? x : WIDTH - 1;
    y = y < HEIGHT ? y : HEIGHT - 1;
    return channel == 0 ? (x + y) % 2 * 255 : channel == 3 ? 255 : (x * x * channel + y * 77) % 251;
}

static bool write_rows(int count, reel_error *error) {
    reel_megatexture_writer *writer = reel_megatexture_begin(path, WIDTH, HEIGHT, true, NULL);
    uint8_t row[WIDTH * 4];
    for (int y = 0; y < count; y++) {
        for (int i = 0; i < WIDTH * 4; i++)
            row[i] = source_at(i / 4, y, i % 4);
        assert_true(reel_megatexture_add_row(writer, row, NULL));
    }
    return reel_megatexture_finish(writer, error);
}

static int write_file(void **state) {
    (void)state;
    snprintf(path, sizeof path, "%s/new/a.mega", test_folder());
    return !write_rows(HEIGHT, NULL);
}

static void pages_hold_the_pixels_and_their_mean_light(void **state) {
    (void)state;
    reel_megatexture *texture = reel_megatexture_open(path, "a.mega", NULL);
    reel_megatexture_info info = reel_megatexture_describe(texture);
    assert_true(info.width == WIDTH && info.height == HEIGHT && info.level_count == 3 &&
                info.is_lit);
    for (int i = 0; i < 6; i++) {
        assert_true(reel_megatexture_read(texture, 0, i % 3, i / 3, page, NULL));
        for (int at = 0; at < REEL_COUNT(page); at++)
            assert_int_equal(page[at], source_at(i % 3 * PAGE + at / 4 % PAGE,
                                                 i / 3 * PAGE + at / 4 / PAGE, at % 4));
    }
    for (int level = 1; level < 3; level++) {
        assert_true(reel_megatexture_read(texture, level, 0, 0, page, NULL));
        assert_int_equal(page[4 * (20 * PAGE + 70)], 188); // half the light
    }
    assert_false(reel_megatexture_read(texture, 1, 2, 0, page, NULL));
    reel_megatexture_close(texture);
}

static void an_unfinished_file_replaces_nothing(void **state) {
    (void)state;
    uint64_t stamp = reel_file_stamp(path);
    reel_error error;
    assert_false(write_rows(HEIGHT - 1, &error));
    assert_contains(error.message, "lacks some of its rows");
    assert_int_equal(reel_file_stamp(path), stamp);
}

static bool is_whole(reel_error *error) {
    reel_megatexture *texture = reel_megatexture_open(path, "a.mega", error);
    bool is_good = texture != NULL;
    for (int level = 0; is_good && level < 3; level++) {
        int columns = reel_megatexture_pages(WIDTH, level);
        for (int i = 0; is_good && i < columns * reel_megatexture_pages(HEIGHT, level); i++)
            is_good = reel_megatexture_read(texture, level, i % columns, i / columns, page, error);
    }
    reel_megatexture_close(texture);
    return is_good;
}

static void flip_bit(FILE *file, long at) {
    assert_int_equal(fseek(file, at, SEEK_SET), 0);
    int byte = fgetc(file);
    assert_int_equal(fseek(file, at, SEEK_SET), 0);
    fputc(byte ^ 4, file);
    fflush(file);
}

static void every_flipped_bit_and_cut_is_an_error(void **state) {
    (void)state;
    reel_error error;
    FILE *file = fopen(path, "r+b");
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    long size = ftell(file);
    for (long at = 0; at < size; at += at < 200 ? 1 : 4001) {
        flip_bit(file, at);
        assert_false(is_whole(&error));
        assert_contains(error.message, "a.mega: ");
        flip_bit(file, at);
    }
    fclose(file);
    assert_true(is_whole(&error));
    for (size--; size > 0; size -= 1 + size / 4) {
        assert_int_equal(truncate(path, size), 0);
        assert_null(reel_megatexture_open(path, "a.mega", &error));
        assert_contains(error.message, "a.mega: the file is cut off");
    }
}

static void a_stream_keeps_order_and_outlives_its_file(void **state) {
    (void)state;
    reel_megatexture *texture = reel_megatexture_open(path, "a.mega", NULL);
    page_stream *stream = page_stream_create(texture, NULL);
    reel_megatexture_close(texture);
    for (int i = 0; i < PAGE_STREAM_SLOTS; i++)
        assert_true(page_stream_ask(stream, 0, i % 3, 0));
    assert_false(page_stream_ask(stream, 0, 0, 0));
    for (int i = 0; i < PAGE_STREAM_SLOTS; i++)
        assert_int_equal(page_stream_take(stream, true)->pixels[1], source_at(i % 3 * PAGE, 0, 1));
    assert_null(page_stream_take(stream, true));
    assert_int_equal(truncate(path, 300), 0);
    assert_true(page_stream_ask(stream, 0, 2, 1));
    const streamed_page *late = page_stream_take(stream, true);
    assert_false(late->is_read);
    assert_contains(late->problem.message, "a.mega: page 2, 1 of level 0: the file is cut off");
    assert_true(page_stream_ask(stream, 0, 0, 0));
    page_stream_destroy(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(pages_hold_the_pixels_and_their_mean_light, write_file),
        cmocka_unit_test_setup(an_unfinished_file_replaces_nothing, write_file),
        cmocka_unit_test_setup(every_flipped_bit_and_cut_is_an_error, write_file),
        cmocka_unit_test_setup(a_stream_keeps_order_and_outlives_its_file, write_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
