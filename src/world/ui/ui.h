// The widgets of a world.
#ifndef REEL_WORLD_UI_H
#define REEL_WORLD_UI_H

#include <reel/ui.h>

#include "world/world_private.h"

// The widgets, with this tick's frame begun; NULL if the world is full.
reel_widgets *ui_open(reel_world *world);
// For a tool, before each step: the world uses these widgets, which the tool feeds with device
// events, at their own size and in real time. Such a world cannot be rewound.
void ui_borrow(reel_world *world, reel_widgets *widgets, double time);
// Hands the widgets' failure, if they have one, to the world.
void ui_check(reel_world *world);

#endif
