// Lets a plain car be driven with the settings of a `.car` file.
#ifndef REEL_VIEW_CAR_H
#define REEL_VIEW_CAR_H

#include <reel/game.h>

// `name` counts from the world's folder, and must outlive the game.
reel_game view_car_game(const char *name);

#endif
