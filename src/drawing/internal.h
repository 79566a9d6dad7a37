// What the engine's other modules need of this one, and games do not.
#ifndef REEL_DRAWING_INTERNAL_H
#define REEL_DRAWING_INTERNAL_H

#include <reel/picture.h>

// Empties a picture and keeps its memory.
void reel_picture_clear(reel_picture *picture);

// Adds a light. Returns false if memory runs out.
bool reel_picture_add_light(reel_picture *picture, const reel_picture_light *light);

// Copies the 3D scene of a picture into a zeroed one, without its sound, 2D and debug lines.
// Returns false if memory runs out; free the copy either way.
bool reel_picture_copy_scene(reel_picture *copy, const reel_picture *picture);

#endif
