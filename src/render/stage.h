// Draws the 3D part of a frame, pass by pass.
#ifndef REEL_RENDER_STAGE_H
#define REEL_RENDER_STAGE_H

#include "cascades.h"
#include "pass.h"

typedef struct render_stage {
    gl_device *device;
    gpu_assets assets;
    render_scene scene;
    draw_queue seen, casters;
    pass_runner runner;
    gl_target shadow_map;
    gl_target multisampled, resolved; // either is empty while it is not needed
    GLuint uniform_buffer, shadow_sampler, no_vertices, line_vertices, line_buffer;
} render_stage;

void render_stage_init(render_stage *stage, gl_device *device);
void render_stage_free(render_stage *stage);

// What the target of `render_stage_draw` must be.
gl_target_def render_stage_output(const gl_device *device, int width, int height);

// Leaves `output` bound and holding sRGB bytes, with conversion, depth test, culling and blending
// off. The frame's quality is not `REEL_QUALITY_AUTO`, its blend is from 0 to 1, and `assets`
// already follows its store.
bool render_stage_draw(render_stage *stage, const reel_frame *frame, const gl_target *output,
                       reel_render_stats *stats, reel_error *error);

#endif
