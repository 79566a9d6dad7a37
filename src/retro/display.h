// The video hardware in software: as much of it as the machine's pictures use.
#ifndef REEL_RETRO_DISPLAY_H
#define REEL_RETRO_DISPLAY_H

#include "machine.h"

typedef struct retro_display {
    uint16_t palette[512];
    uint16_t memory[VIDEO_SIZE / 2];
} retro_display;

// Makes the uploads of the machine's picture. Every picture must be given to it, in order.
void display_upload(retro_display *display, const reel_retro *retro);
// Writes the screen's rows from the top, four bytes a pixel: red, green, blue and 255.
void display_draw(const retro_display *display, const retro_picture *picture, uint8_t *pixels);

#endif
