// What every shader knows of the frame: the camera, the sun, the sky and the fog.
#ifndef REEL_RENDER_LIGHTING_H
#define REEL_RENDER_LIGHTING_H

#include "preset.h"
#include "scene.h"

// The block in frame.glsl, which explains each member.
typedef struct frame_uniforms {
    reel_vec4 eye, forward, right, up, screen;
    reel_vec4 to_sun, sun_light;
    reel_vec4 sky_top, sky_horizon, sky_ground;
    reel_vec4 ambient[3];
    reel_vec4 fog_color, fog;
    reel_vec4 shadow_axes[3];
    reel_vec4 shadow, cascade_fades, cascade_ends;
    reel_vec4 cascade_scales[MAX_CASCADES], cascade_offsets[MAX_CASCADES];
    reel_vec4 lens, depth_row, origin;
    reel_vec4 cells, lamp_maps;
} frame_uniforms;

// Fills in all but the shadows, the lamps and the size, and returns the features that shaders need
// for it.
uint32_t lighting_describe(frame_uniforms *uniforms, const reel_frame *frame,
                           const camera_view *view);

void lighting_set_size(frame_uniforms *uniforms, int width, int height);

#endif
