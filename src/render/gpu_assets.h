// The GPU's copies of models, images and materials. They are made on first use and freed when the
// store no longer has the original.
#ifndef REEL_RENDER_GPU_ASSETS_H
#define REEL_RENDER_GPU_ASSETS_H

#include "asset/material/material.h"
#include "programs.h"
#include "view.h"

typedef struct gpu_primitive {
    char name[48]; // of its mesh
    reel_asset_id model;
    GLuint vertex_array, vertices, indices;
    GLuint morphs; // a table of each target's position and normal offsets, vertex by vertex
    GLenum mode, index_type;
    int vertex_count, index_count;
    uint32_t features; // what its vertices and its material ask of a shader
    GLuint maps[MAP_COUNT];
    extent_box box;
    bool closed;        // no ray reaches a back face without crossing a front face
    float *morph_reach; // the longest offset of each target
    // Its batches in the scene with this serial number, as a list.
    uint64_t scene_serial;
    int first_batch;
} gpu_primitive;

typedef struct gpu_mesh {
    gpu_primitive *primitives;
    int primitive_count;
} gpu_mesh;

typedef struct gpu_skin {
    reel_bounds *joint_bounds; // of the vertices that each joint pulls on, before skinning
} gpu_skin;

typedef struct gpu_model {
    const reel_model *source; // valid in the current frame
    gpu_mesh *meshes;
    gpu_skin *skins;
    GLuint *textures; // two for each image: as numbers, and as sRGB colours
    int *shown_nodes; // those with a mesh or a light
    int mesh_count, skin_count, texture_count, shown_count;
    float light_scale; // from its lights' intensities to the renderer's units
} gpu_model;

typedef struct gpu_image {
    GLuint texture;
    reel_alpha_mode alpha_mode; // what its texels call for
} gpu_image;

typedef struct gpu_material {
    const reel_staged_material *source; // valid in the current frame
    GLuint textures[MAX_MATERIAL_IMAGES];
} gpu_material;

typedef struct gpu_asset {
    reel_asset_id id;
    reel_asset_kind kind;
    gpu_model *model;
    gpu_image image;
    gpu_material *material;
} gpu_asset;

// Starts zeroed.
typedef struct gpu_assets {
    gpu_asset *entries; // sorted by id and kind
    int count, capacity;
    const reel_assets *store;
} gpu_assets;

// Starts a frame: frees the copies of whatever `store`, which may be NULL, lacks.
void gpu_assets_follow(gpu_assets *assets, gl_device *device, const reel_assets *store);

// Finds or makes a copy. If the store lacks the asset, that is no failure and `found` is zeroed.
bool gpu_assets_find(gpu_assets *assets, gl_device *device, reel_asset_id id, reel_asset_kind kind,
                     gpu_asset *found, reel_error *error);

void gpu_assets_free(gpu_assets *assets, gl_device *device);

gpu_model *gpu_model_create(gl_device *device, const reel_model *source, reel_error *error);
void gpu_model_destroy(gl_device *device, gpu_model *model);

bool gpu_primitive_init(gl_device *device, gpu_primitive *copy, const reel_primitive *source,
                        int target_count, reel_error *error);
void gpu_primitive_free(gl_device *device, gpu_primitive *copy);

// Makes a texture with mipmaps, shrunk if it is too large for the device. Returns 0 on failure.
GLuint gpu_image_upload(gl_device *device, const reel_image *image, bool srgb, reel_error *error);

// The maps of a material, in the order of their texture units.
static inline const reel_texture_use *material_map(const reel_material *material, int unit) {
    const reel_texture_use *maps[MAP_COUNT] = {
        &material->base_color_map, &material->metallic_roughness_map, &material->normal_map,
        &material->occlusion_map, &material->emissive_map};
    return maps[unit];
}

#endif
