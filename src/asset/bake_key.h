// How a scene's bake names what is in it. Each top node holds one entity: its name ends in the key
// of that entity's model, and its transform is the entity's place in the scene.
#ifndef REEL_BAKE_KEY_H
#define REEL_BAKE_KEY_H

#include <reel/model.h>

// Takes the place of ".scene".
#define BAKE_ENDING ".ao.glb"

typedef struct bake_key {
    char text[20];
} bake_key;

// " #" and a hash of the model's triangles. It is empty if a light map does not suit the model: if
// that moves, has nothing to draw or needs its second UV set.
bake_key bake_key_of(const reel_model *model);

#endif
