// Layers, palettes and the character cache, against the images that they came from.
#include "machine_test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>
#include <reel/random.h>

// A game of the largest kind: levels of 51 screens, painted to their edges. Ground of 12 kinds lies
// in patches, with one tile of 4 x 2 in eight a variant. Over it stand things of 8 x 4 characters,
// which are most of the set: each level has 40 of its style's and draws on 312 that all share.
enum {
    LEVELS = 16,
    SIDE = 58,
    COLUMNS = 4 * SIDE,
    ROWS = 2 * SIDE + 16,
    THING = 32,
    OWN_THINGS = 40,
    SHARED_THINGS = 312,
    GROUND = 12 * 4 * 8,
    SHARED = GROUND + SHARED_THINGS * THING,
};

static uint64_t noise(int a, int b, int c) {
    return reel_hash_number(reel_hash_number((uint64_t)a, (uint64_t)b), (uint64_t)c);
}

static int character_at(int column, int row, int level) {
    uint64_t plot = noise(column / 8, row / 4, level);
    int within = row % 4 * 8 + column % 8;
    if (plot % 100 < 18)
        return 1 + SHARED + (level * OWN_THINGS + (int)(plot / 100 % OWN_THINGS)) * THING + within;
    if (plot % 100 < 30)
        return 1 + GROUND + (int)((level * 20 + plot / 100 % 32) % SHARED_THINGS) * THING + within;
    int kind =
        (int)(noise((column / 4 + row / 2) / 9, (column / 4 - row / 2 + 999) / 9, level + 99) % 12);
    uint64_t diamond = noise(column / 4, row / 2, level + 50);
    int variant = diamond % 8 == 0 ? 1 + (int)(diamond / 8 % 3) : 0;
    return 1 + (kind * 4 + variant) * 8 + row % 2 * 4 + column % 4;
}

// An uncompressed TGA file, from the top.
static void write_layer(int level, reel_bytes *bytes) {
    const uint8_t header[18] = {
        [2] = 2, [12] = 8 * COLUMNS % 256, 8 * COLUMNS / 256, 8 * ROWS % 256, 8 * ROWS / 256, 32,
        0x28};
    reel_bytes_append(bytes, header, sizeof header);
    uint8_t *pixels = reel_bytes_extend(bytes, (size_t)COLUMNS * ROWS * 256);
    for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
        int column = cell % COLUMNS, row = cell / COLUMNS,
            number = character_at(column, row, level);
        for (int i = 0; i < 64; i++) {
            uint32_t color = character_pixel(number, i % 8, i / 8);
            color = (color & 0xff00ff00) | (color & 255) << 16 | (color >> 16 & 255);
            memcpy(pixels + 4 * ((8 * row + i / 8) * 8 * COLUMNS + 8 * column + i % 8), &color, 4);
        }
    }
}

static bool read_big_game(void *context, const char *path, size_t most, reel_bytes *bytes,
                          reel_error *error) {
    (void)most;
    (void)error;
    int level = (int)strtol(path + 1, NULL, 10);
    *bytes = (reel_bytes){0};
    if (reel_path_has_extension(path, ".tga")) {
        write_layer(level, bytes);
    } else if (reel_path_has_extension(path, ".map")) {
        reel_iso_map *map = reel_iso_map_create(SIDE, SIDE, NULL);
        for (int i = 0; i < SIDE * SIDE; i++)
            memset(map->tiles[i].corners, (int)(noise(i % SIDE / 6, i / SIDE / 6, level) % 3), 4);
        snprintf(map->layers[0], sizeof map->layers[0], "l%d.tga", level);
        reel_iso_map_print(map, bytes);
        reel_iso_map_destroy(map);
    } else {
        for (int i = 0; i < *(int *)context; i++)
            reel_bytes_print(bytes, "level l%d { map l%d.map }\n", i, i);
    }
    return true;
}

// Each slot has as many users as cells that show it, and every other slot is free, once.
static void check_no_leak(const reel_retro *retro, int overlay_cells) {
    int shown[VIDEO_SLOTS] = {0}, in_use = 0;
    for (int map = 0; map < ROM_LAYERS; map++)
        for (int i = 0; retro->layers >> map & 1 && i < WINDOW_COLUMNS * WINDOW_ROWS; i++) {
            int column = (retro->corner.x / 8 + i % WINDOW_COLUMNS) % MAP_SIDE;
            int row = (retro->corner.y / 8 + i / WINDOW_COLUMNS) % MAP_SIDE;
            shown[retro->bulk->maps[(map * MAP_SIDE + row) * MAP_SIDE + column] & 0x3ff]++;
        }
    for (int slot = 1; slot < VIDEO_BLANK_SLOT; slot++) {
        assert_int_equal(retro->cache.uses[slot] / CACHE_USER, shown[slot]);
        in_use += shown[slot] > 0;
    }
    assert_int_equal(retro->cache.uses[VIDEO_BLANK_SLOT] / CACHE_USER,
                     1 + shown[VIDEO_BLANK_SLOT] + overlay_cells);
    assert_int_equal(in_use + retro->cache.free_count, VIDEO_BLANK_SLOT - 1);
    for (int i = 1; i <= retro->cache.free_count; i++)
        assert_int_equal(shown[retro->cache.free_slots[i]]++, 0);
}

// Heads for places at random, at up to the full speed on each axis.
static void wander(test_machine *machine, reel_rng *rng, reel_retro_pixel *speed) {
    if (reel_rng_int(rng, 0, 24) == 0)
        *speed =
            (reel_retro_pixel){(int)reel_rng_int(rng, -12, 12), (int)reel_rng_int(rng, -12, 12)};
    reel_retro_pixel from = reel_retro_corner(&machine->retro);
    reel_retro_scroll(&machine->retro, (reel_retro_pixel){from.x + speed->x, from.y + speed->y});
    assert_true(abs(machine->retro.corner.x - from.x) <= 8 &&
                abs(machine->retro.corner.y - from.y) <= 8);
}

static void check_screen(test_machine *machine, int layers, int first,
                         int (*number_at)(int, int, int)) {
    reel_retro_pixel corner = reel_retro_corner(&machine->retro);
    machine_draw(machine);
    for (int y = corner.y; y < corner.y + REEL_RETRO_HEIGHT; y++) {
        int numbers[ROM_LAYERS];
        for (int x = corner.x; x < corner.x + REEL_RETRO_WIDTH; x++) {
            uint32_t expected = color_of(0, 0, 0);
            for (int layer = 0; layer < layers; layer++) {
                if (x == corner.x || x % 8 == 0)
                    numbers[layer] = number_at(x / 8, y / 8, first + layer);
                uint32_t color = character_pixel(numbers[layer], x % 8, y % 8);
                expected = color ? color : expected;
            }
            if (machine->screen[y - corner.y][x - corner.x] != expected)
                fail_msg("pixel %d, %d is wrong", x, y);
        }
    }
    check_no_leak(&machine->retro, OVERLAY_COLUMNS * OVERLAY_ROWS);
}

static void a_big_game_fits_and_scrolls(void **state) {
    (void)state;
    int levels = test_seeds(LEVELS), checks_apart = levels == LEVELS ? 1 : 200;
    test_machine *machine = machine_from((reel_source){read_big_game, &levels});
    const reel_retro_art *art = machine->art;
    print_message("%d levels, %d characters (%d shared): %zu bytes, maps at %.1f%%\n", levels,
                  art->characters, art->shared_characters, art->data.size,
                  100.0 * (double)art->map_bytes / (double)art->plain_map_bytes);
    assert_true(COLUMNS * ROWS >= 50 * 600);
    assert_true(art->characters >= 30000 * levels / LEVELS);
    // With a quarter of a megabyte for code.
    assert_true(art->data.size <= (size_t)((8 << 20) - (1 << 18)) * levels / LEVELS);
    assert_true(2 * art->map_bytes <= art->plain_map_bytes);
    reel_rng rng = {1};
    reel_retro_pixel speed = {8, 8};
    for (int frame = 0, level = -1; frame < 10000; frame++) {
        if (frame * levels / 10000 != level) {
            char name[16];
            snprintf(name, sizeof name, "l%d", ++level);
            machine_load(machine, name);
        }
        wander(machine, &rng, &speed);
        if (frame % checks_apart == checks_apart - 1)
            check_screen(machine, 1, level, character_at);
        else
            machine_step(machine, 0);
    }
    machine_stop(machine);
}

// Each layer has another grain, so that each shape of piece is the best for one of them.
static int three_layers(int column, int row, int layer) {
    int width = layer == 2 ? 2 : 4, height = layer == 0 ? 4 : 2;
    int piece = (int)(noise(column / width, row / height, layer) % 12);
    return piece < 4 * layer ? 0 : 1 + piece * 16 + row % height * 4 + column % width;
}

static void three_layers_share_the_cache(void **state) {
    (void)state;
    const char *folder = test_folder();
    for (int layer = 0; layer < ROM_LAYERS; layer++)
        save_image(folder, (const char *[]){"a.png", "b.png", "c.png"}[layer],
                   image_of_characters(64, 48, layer, three_layers));
    test_machine *machine =
        machine_start(folder, "screen s { back a.png; middle b.png; front c.png }", "s");
    assert_int_equal(machine->art->characters, 12 * 16);
    reel_rng rng = {2};
    reel_retro_pixel speed = {8, 8};
    for (int frame = 0; frame < 1500; frame++) {
        wander(machine, &rng, &speed);
        if (frame % 50 == 0)
            check_screen(machine, ROM_LAYERS, 0, three_layers);
        else
            machine_step(machine, 0);
    }
    machine_stop(machine);
}

static void flipped_characters_merge(void **state) {
    (void)state;
    const char *folder = test_folder();
    reel_image *image = plain_image(240, 160, 0);
    uint32_t *pixels = (uint32_t *)image->pixels, expected[160 * 240];
    for (int i = 0; i < 240 * 160; i++) {
        int x = i % 240, y = i / 240;
        pixels[i] = character_pixel(77, x % 8 ^ (x / 8 % 2 * 7), y % 8 ^ (y / 8 % 2 * 7));
        expected[i] = pixels[i] ? pixels[i] : color_of(0, 0, 0);
    }
    save_image(folder, "a.png", image);
    test_machine *machine = machine_start(folder, "screen s { back a.png }", "s");
    machine_draw(machine);
    assert_int_equal(machine->art->characters, 1);
    assert_memory_equal(machine->screen, expected, sizeof expected);
    reel_retro_fade(&machine->retro, REEL_RETRO_BLACK / 2);
    machine_draw(machine);
    assert_int_equal(machine->screen[0][0], color_of(24 / 2, 15 / 2, 0));
    machine_stop(machine);
}

// The first character is the same in all, and the rest of the top rows are colours of its own.
static void save_colors(const char *folder, const char *name, int first, int count) {
    reel_image *image = plain_image(240, 160, 0);
    for (int i = 0; i < 64; i++)
        fill_image(image, i % 8, i / 8, 1, 1, character_pixel(0x3210, i % 8, i / 8));
    for (int i = 0; i < count; i++)
        fill_image(image, i % 240, 8 + i / 240, 1, 1,
                   color_of((first + i) % 32, (first + i) / 32, 31));
    save_image(folder, name, image);
}

static void styles_share_what_they_have_in_common(void **state) {
    (void)state;
    const char *folder = test_folder();
    save_colors(folder, "a.png", 0, 250);
    save_colors(folder, "b.png", 300, 250);
    test_machine *machine =
        machine_start(folder, "screen a { back a.png }\nscreen b { back b.png }", "b");
    assert_int_equal(machine->art->shared_colors, 5);
    // The others have the same indices too, although their colours differ.
    assert_int_equal(machine->art->characters, machine->art->stages[0].characters);
    assert_int_equal(machine->art->stages[1].colors, 255);
    machine_draw(machine);
    assert_int_equal(machine->screen[8][100], color_of(400 % 32, 400 / 32, 31));
    assert_int_equal(machine->screen[0][0], character_pixel(0x3210, 0, 0));
    machine_stop(machine);
    assert_contains(
        build_error(folder, "screen a { back a.png; style x }\nscreen b { back b.png; style x }"),
        "cartridge.reel:2:1: b.png: too many colours: it adds 250 to the 255 of the style 'x'");
}

static int counting(int column, int row, int layer) {
    return 5000 + (layer * 6 + row) * 16 + column;
}

// 800 different characters that only one position of the camera touches all of.
static int crowded(int column, int row, int layer) {
    int place = (row - 9) * WINDOW_COLUMNS + column - 17;
    bool is_inside =
        column >= 17 && column < 17 + WINDOW_COLUMNS && row >= 9 && row < 9 + WINDOW_ROWS;
    return is_inside && (layer == 0 || place < 149) ? 1 + layer * 1000 + place : 0;
}

static void an_overflow_is_found_where_it_is(void **state) {
    (void)state;
    const char *folder = test_folder();
    save_image(folder, "a.png", image_of_characters(64, 40, 0, crowded));
    save_image(folder, "b.png", image_of_characters(64, 40, 1, crowded));
    const char *message =
        build_error(folder, "overlay_characters 95\nscreen s { back a.png; front b.png }");
    assert_contains(message, "from 136, 72 to 376, 232: its layers have 800 different");
    assert_contains(message, "room for 799");

    // With no room to spare it runs, until the overlay takes more than it was given.
    save_image(folder, "p.png", image_of_characters(16, 6, 0, counting));
    test_machine *machine = machine_start(
        folder,
        "overlay_characters 94\nscreen s { back a.png; front b.png }\npicture p { image p.png }",
        "s");
    for (int frame = 0; frame < 20; frame++) {
        reel_retro_scroll(&machine->retro, (reel_retro_pixel){136, 72});
        machine_step(machine, 0);
    }
    assert_int_equal(machine->retro.cache.free_count, 94);
    reel_retro_stamp(&machine->retro, 0, 0, reel_retro_find(&machine->retro, "p"));
    machine_step(machine, 0);
    assert_false(retro_end_frame(&machine->retro));
    assert_contains(machine->bulk.failure, "raise overlay_characters");
    machine_stop(machine);
}

static void the_overlay_shows_text_and_gives_its_characters_back(void **state) {
    (void)state;
    const char *folder = test_folder();
    save_image(folder, "font.png", image_of_characters(16, 6, 0, counting));
    test_machine *machine = machine_start(folder, "font font.png\nscreen s { }", "s");
    reel_retro *retro = &machine->retro;
    reel_retro_print(retro, -1, 3, "xA\xc3\xa9");
    reel_retro_print_number(retro, 26, 19, -42, 3);
    machine_draw(machine);
    const struct {
        int column, row;
        char letter;
    } cells[] = {{0, 3, 'A'},   {1, 3, '?'},   {26, 19, '-'},
                 {27, 19, '0'}, {28, 19, '4'}, {29, 19, '2'}};
    for (int i = 0; i < REEL_COUNT(cells); i++)
        for (int x = 0; x < 8; x++)
            assert_int_equal(machine->screen[8 * cells[i].row][8 * cells[i].column + x],
                             character_pixel(5000 + cells[i].letter - ' ', x, 0));
    assert_int_equal(retro->cache.free_count, VIDEO_BLANK_SLOT - 1 - REEL_COUNT(cells));
    reel_retro_clear(retro, 0, 20);
    machine_step(machine, 0);
    check_no_leak(retro, OVERLAY_COLUMNS * OVERLAY_ROWS);
    machine_stop(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_big_game_fits_and_scrolls),
        cmocka_unit_test(three_layers_share_the_cache),
        cmocka_unit_test(flipped_characters_merge),
        cmocka_unit_test(styles_share_what_they_have_in_common),
        cmocka_unit_test(an_overflow_is_found_where_it_is),
        cmocka_unit_test(the_overlay_shows_text_and_gives_its_characters_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
