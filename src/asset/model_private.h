// What the makers of models share.
#ifndef REEL_MODEL_PRIVATE_H
#define REEL_MODEL_PRIVATE_H

#include <reel/model.h>

// An empty model, or NULL if memory runs out.
reel_model *model_create(void);

// Zeroed memory that lives as long as the model, or NULL if memory runs out.
void *model_alloc(reel_model *model, size_t count, size_t item_size);

// glTF's default material: white, rough metal with no textures.
reel_material model_default_material(void);

reel_bounds model_bounds_of_points(const reel_vec3 *points, int count);

#endif
