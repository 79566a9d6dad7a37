// Makes art for tests, and runs the retro machine on it with no world.
#ifndef REEL_MACHINE_TEST_H
#define REEL_MACHINE_TEST_H

#include <reel/retro_art.h>

#include "retro/display.h"
#include "testing.h"

typedef struct test_machine {
    reel_retro retro;
    retro_bulk bulk;
    retro_display display;
    reel_retro_art *art;
    // Of the last `machine_draw`, with red in the low byte.
    uint32_t screen[REEL_RETRO_HEIGHT][REEL_RETRO_WIDTH];
} test_machine;

// An opaque pixel of five bits a channel, as the screen shows it.
uint32_t color_of(int red, int green, int blue);
// A pixel of the character with this number, or 0 where it is clear. No two numbers give the same
// character, even flipped, and number 0 is empty.
uint32_t character_pixel(int number, int x, int y);
reel_image *image_of_characters(int columns, int rows, int layer,
                                int (*number_at)(int column, int row, int layer));
reel_image *plain_image(int width, int height, uint32_t color);
void fill_image(reel_image *image, int left, int top, int width, int height, uint32_t color);
// Frees the image too.
void save_image(const char *folder, const char *name, reel_image *image);

// Builds the art, and begins the first frame.
test_machine *machine_from(reel_source source);
// Writes cartridge.reel first, and ends in an open frame with this stage loaded.
test_machine *machine_start(const char *folder, const char *listing, const char *stage);
// Ends the open frame, and begins the next with these buttons.
void machine_step(test_machine *machine, unsigned buttons);
// The same, and draws the frame that has ended.
void machine_draw(test_machine *machine);
void machine_load(test_machine *machine, const char *stage);
void machine_stop(test_machine *machine);
// The message of a build that must fail, valid until the next call.
const char *build_error(const char *folder, const char *listing);

#endif
