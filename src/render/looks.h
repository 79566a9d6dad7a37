// The stages of materials, as a scene draws them. Each stage of each primitive is a part of its
// own.
#ifndef REEL_RENDER_LOOKS_H
#define REEL_RENDER_LOOKS_H

#include "asset/material/material.h"
#include "scene.h"

// What the parts of a batch have in common besides what a model's own material gives.
typedef struct scene_look {
    const material_stage *stage;
    reel_material material;
    GLuint maps[MAP_COUNT], images[MAX_STAGE_IMAGES];
    float fresnel;
    reel_vec4 uniforms[MAX_STAGE_UNIFORMS];
    reel_vec4 middle_plane; // of a mirror, in the world
    float half_thickness;
} scene_look;

// A part as the model has it, before it is put in the scene.
typedef struct plain_part {
    const reel_picture_item *item;
    gpu_primitive *primitive;
    scene_batch batch;
    instance copy;
    scene_part part;
    reel_vec4 tint;
} plain_part;

// The entry of the picture that covers a primitive of an item, or NULL.
const reel_picture_material *looks_choose(const reel_picture *picture,
                                          const reel_picture_item *item, const reel_model *model,
                                          int node, int material);

// Adds a part for each stage that shows at this time. False if memory runs out.
bool looks_add_parts(render_scene *scene, const plain_part *plain, const reel_picture_material *use,
                     const gpu_material *material, double time);

// The face of a mirror that is towards the camera, in the world.
reel_vec4 look_mirror_plane(const scene_look *look, const camera_view *view);

#endif
