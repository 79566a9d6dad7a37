#include "machine_test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t color_of(int red, int green, int blue) {
    return 0xff000000U | (uint32_t)(red << 3 | red >> 2) |
           (uint32_t)(green << 3 | green >> 2) << 8 | (uint32_t)(blue << 3 | blue >> 2) << 16;
}

// The first pixel has a colour of its own, and the others spell the number, with some holes.
uint32_t character_pixel(int number, int x, int y) {
    int place = y * 8 + x;
    if (number == 0 || (place > 8 && (place + number) % 3 == 0))
        return 0;
    int digit = place == 0 ? 16 : number >> 4 * (place % 5) & 15;
    return color_of(digit + 8, 31 - digit, 2 * digit % 32);
}

reel_image *plain_image(int width, int height, uint32_t color) {
    reel_image *image = reel_image_create(width, height, NULL);
    assert_non_null(image);
    fill_image(image, 0, 0, width, height, color);
    return image;
}

void fill_image(reel_image *image, int left, int top, int width, int height, uint32_t color) {
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            ((uint32_t *)image->pixels)[y * image->width + x] = color;
}

reel_image *image_of_characters(int columns, int rows, int layer,
                                int (*number_at)(int column, int row, int layer)) {
    reel_image *image = plain_image(8 * columns, 8 * rows, 0);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            ((uint32_t *)image->pixels)[y * image->width + x] =
                character_pixel(number_at(x / 8, y / 8, layer), x % 8, y % 8);
    return image;
}

void save_image(const char *folder, const char *name, reel_image *image) {
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    assert_true(reel_image_save(image, path, NULL));
    reel_image_destroy(image);
}

test_machine *machine_from(reel_source source) {
    test_machine *machine = calloc(1, sizeof *machine);
    reel_error error;
    assert_non_null(machine);
    machine->art = reel_retro_art_build(source, &error);
    if (!machine->art)
        fail_msg("%s", error.message);
    retro_power_on(&machine->retro, &machine->bulk, machine->art->data.data);
    retro_begin_frame(&machine->retro, 0);
    return machine;
}

test_machine *machine_start(const char *folder, const char *listing, const char *stage) {
    test_write(folder, "cartridge.reel", listing);
    test_machine *machine = machine_from(reel_source_folder(folder));
    machine_load(machine, stage);
    return machine;
}

static void end_frame(test_machine *machine) {
    if (!retro_end_frame(&machine->retro))
        fail_msg("%s", machine->bulk.failure);
    display_upload(&machine->display, &machine->retro);
}

void machine_step(test_machine *machine, unsigned buttons) {
    end_frame(machine);
    retro_begin_frame(&machine->retro, buttons);
}

void machine_draw(test_machine *machine) {
    end_frame(machine);
    display_draw(&machine->display, &machine->retro.picture, (uint8_t *)machine->screen);
    retro_begin_frame(&machine->retro, 0);
}

void machine_load(test_machine *machine, const char *stage) {
    reel_retro_enter(&machine->retro, reel_retro_find(&machine->retro, stage));
    for (int i = 0; i < LOADING_FRAMES; i++)
        machine_step(machine, 0);
    assert_false(reel_retro_is_loading(&machine->retro));
}

void machine_stop(test_machine *machine) {
    reel_retro_art_destroy(machine->art);
    free(machine);
}

const char *build_error(const char *folder, const char *listing) {
    static reel_error error;
    test_write(folder, "cartridge.reel", listing);
    assert_null(reel_retro_art_build(reel_source_folder(folder), &error));
    return error.message;
}
