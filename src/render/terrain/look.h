// How one node of a terrain is shaded: what its batch of the scene points to.
#ifndef REEL_RENDER_TERRAIN_LOOK_H
#define REEL_RENDER_TERRAIN_LOOK_H

#include <reel/terrain_def.h>

#include "render/programs.h"

// What the features of meshes mean to terrain_vertex.glsl.
enum {
    TERRAIN_NORMALS = FEATURE_NORMALS,
    TERRAIN_SHARES = FEATURE_METAL_MAP,
    TERRAIN_TWO_TEXTURES = FEATURE_TANGENTS,
    TERRAIN_FOUR_TEXTURES = FEATURE_COLORS,
    TERRAIN_DETAIL = FEATURE_OCCLUSION_MAP,
    TERRAIN_CLIPMAP = FEATURE_EMISSIVE_MAP,
    TERRAIN_TILES = FEATURE_NORMAL_MAP,
    TERRAIN_PRELIT = FEATURE_CANVAS,
};

typedef struct terrain_look {
    reel_vec4 uniforms[10];
    // With a clipmap: its base map, and the map of what has arrived in place of `shares`.
    // With tiles: their map in place of `shares`, and their sheet as the first of `textures`.
    GLuint colors, normals, shares, detail, windows;
    GLuint textures[REEL_MAX_TERRAIN_TEXTURES];
} terrain_look;

// `repeating` is a sampler.
void terrain_look_bind(const terrain_look *look, const program *shader, GLuint repeating);

#endif
