// What each quality setting means.
#ifndef REEL_RENDER_PRESET_H
#define REEL_RENDER_PRESET_H

#include <stdbool.h>

#include <reel/quality.h>

enum {
    MAX_CASCADES = 4,
    MAX_MIRRORS = 4,
    MAX_SHADOW_LAYERS = 96
};

typedef struct quality_preset {
    int samples;
    float anisotropy;
    int software_pixels; // without a GPU, a larger scene is drawn smaller and enlarged; 0 for never
    int cascades, cascade_size;
    int shadow_taps; // filtered reads along each axis: 1, 2 or 3
    int lights, lights_in_cell;
    // A spot's shadow takes one layer, and a point light's six.
    int shadow_layers, shadow_layer_size;
    int shadow_updates; // layers that may be redrawn in a frame
    bool lamp_mipmaps;  // of shadows and images
    int beams, beam_steps;
    int beam_shrink;       // divides the size that beams are drawn at
    int mirrors;           // planes in one view
    int mirror_depth;      // 2 shows mirrors in mirrors
    int reflection_shrink; // divides the size of what mirrors show
    int ripple_cells;      // the most along each side of a water
    float ripple_cell;     // the size of the finest, in metres
    float terrain_reach;   // how many of its own cells away a level of terrain ends
    int terrain_texels;    // the most along a side of all but the nearest of its nodes
    // The sun's light is baked into its colours, and it is left out of the shadow maps.
    bool terrain_bakes_sun;
} quality_preset;

static inline quality_preset preset_for(reel_quality quality) {
    static const quality_preset low = {.anisotropy = 1,
                                       .software_pixels = 800 * 480,
                                       .cascades = 2,
                                       .cascade_size = 768,
                                       .shadow_taps = 1,
                                       .lights = 256,
                                       .lights_in_cell = 16,
                                       .shadow_layers = 24,
                                       .shadow_layer_size = 128,
                                       .shadow_updates = 8,
                                       .beams = 4,
                                       .beam_steps = 8,
                                       .beam_shrink = 2,
                                       .mirrors = 2,
                                       .mirror_depth = 1,
                                       .reflection_shrink = 2,
                                       .ripple_cells = 256,
                                       .ripple_cell = 0.06f,
                                       .terrain_reach = 40,
                                       .terrain_texels = 64,
                                       .terrain_bakes_sun = true};
    static const quality_preset medium = {.samples = 4,
                                          .anisotropy = 1,
                                          .cascades = 3,
                                          .cascade_size = 1024,
                                          .shadow_taps = 2,
                                          .lights = 512,
                                          .lights_in_cell = 32,
                                          .shadow_layers = 48,
                                          .shadow_layer_size = 384,
                                          .shadow_updates = 16,
                                          .beams = 8,
                                          .beam_steps = 12,
                                          .beam_shrink = 1,
                                          .lamp_mipmaps = true,
                                          .mirrors = 3,
                                          .mirror_depth = 1,
                                          .reflection_shrink = 1,
                                          .ripple_cells = 384,
                                          .ripple_cell = 0.045f,
                                          .terrain_reach = 64,
                                          .terrain_texels = 128};
    static const quality_preset high = {.samples = 4,
                                        .anisotropy = 8,
                                        .cascades = MAX_CASCADES,
                                        .cascade_size = 2048,
                                        .shadow_taps = 3,
                                        .lights = 1024,
                                        .lights_in_cell = 64,
                                        .shadow_layers = MAX_SHADOW_LAYERS,
                                        .shadow_layer_size = 512,
                                        .shadow_updates = 32,
                                        .beams = 16,
                                        .beam_steps = 20,
                                        .beam_shrink = 1,
                                        .lamp_mipmaps = true,
                                        .mirrors = MAX_MIRRORS,
                                        .mirror_depth = 2,
                                        .reflection_shrink = 1,
                                        .ripple_cells = 512,
                                        .ripple_cell = 0.04f,
                                        .terrain_reach = 112,
                                        .terrain_texels = 128};
    return quality == REEL_QUALITY_LOW ? low : quality == REEL_QUALITY_MEDIUM ? medium : high;
}

#endif
