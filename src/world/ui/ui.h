// The widgets of a world.
#ifndef REEL_WORLD_UI_H
#define REEL_WORLD_UI_H

#include <reel/ui.h>

#include "world/world_private.h"

// The widgets, with this tick's frame begun; NULL if the world is full.
reel_widgets *ui_open(reel_world *world);
// Hands the widgets' failure, if they have one, to the world.
void ui_check(reel_world *world);

#endif
