// What each quality setting means.
#ifndef REEL_RENDER_PRESET_H
#define REEL_RENDER_PRESET_H

#include <reel/quality.h>

enum {
    MAX_CASCADES = 4,
    MAX_LIGHTS = 32
};

typedef struct quality_preset {
    int samples;
    int cascades, cascade_size;
    int shadow_taps; // filtered reads along each axis: 1, 2 or 3
    int lights;
    float anisotropy;
    int software_pixels; // without a GPU, a larger scene is drawn smaller and enlarged; 0 for never
} quality_preset;

static inline quality_preset preset_for(reel_quality quality) {
    switch (quality) {
    case REEL_QUALITY_LOW:
        return (quality_preset){0, 2, 768, 1, 8, 1, 800 * 480};
    case REEL_QUALITY_MEDIUM:
        return (quality_preset){4, 3, 1024, 2, 16, 1};
    default:
        return (quality_preset){4, MAX_CASCADES, 2048, 3, MAX_LIGHTS, 8};
    }
}

#endif
