// A world in the studio, for what is worked out from its events. As in the studio, the camera is
// orthographic, looks along -Z and shows x and y from -1 to 1, and there is no light.
#ifndef REEL_TEST_LAB_H
#define REEL_TEST_LAB_H

#include <reel/reel.h>

#include "studio.h"

reel_world *lab_open(void);
void lab_run(reel_world *world, int ticks);

// Runs some ticks, and draws the last.
void lab_draw(studio *set, reel_world *world, int ticks);

// Plays the text of an effect.
reel_effect lab_play(reel_world *world, const char *text, reel_vec3 position, reel_vec3 direction);

// An unlit box.
reel_entity lab_box(reel_world *world, reel_vec3 position, reel_vec3 size, uint32_t color);

// Looks straight down from 5 m, with -Z up the frame.
void lab_look_down(reel_world *world, float height);

// Takes the last frame from the studio. Destroy it.
reel_image *lab_keep(studio *set);

// The most that a channel of the last frame differs from an image's.
int lab_difference(const studio *set, const reel_image *image);

#endif
