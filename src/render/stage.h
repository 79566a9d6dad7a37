// The 3D part of a frame: what is kept from frame to frame, and the views that a frame is made of.
#ifndef REEL_RENDER_STAGE_H
#define REEL_RENDER_STAGE_H

#include "billboards/billboards.h"
#include "cascades.h"
#include "effects/effects.h"
#include "feeds.h"
#include "lamps/lamps.h"
#include "pass.h"
#include "target_pool.h"
#include "terrain/terrain.h"
#include "water/water.h"

typedef struct render_stage {
    gl_device *device;
    gpu_assets assets;
    render_scene scene;
    bool has_scene; // of this frame
    draw_queue seen, casters;
    pass_runner runner;
    lamp_set lamps;
    feed_set feeds;
    effect_set effects;
    water_set water;
    terrain_set terrains;
    billboard_set billboards;
    target_pool targets;
    gl_target shadow_map;
    GLuint uniform_buffer, shadow_sampler, no_vertices, line_vertices, line_buffer;
} render_stage;

void render_stage_init(render_stage *stage, gl_device *device);
void render_stage_free(render_stage *stage);

// What the target of `render_stage_draw` must be.
gl_target_def render_stage_output(const gl_device *device, int width, int height);

// These go around all else in a frame, whether or not it has 3D. The start also draws the
// textures of cameras that the 2D shows.
bool render_stage_start_frame(render_stage *stage, const reel_frame *frame,
                              reel_render_stats *stats, reel_error *error);
void render_stage_end_frame(render_stage *stage);

// Draws the view of the frame's player, into a target that may be a part of the frame. Leaves
// `output` bound and holding sRGB bytes, with conversion, depth test, culling and blending off. The
// frame's quality is not `REEL_QUALITY_AUTO`, and its blend is from 0 to 1.
bool render_stage_draw(render_stage *stage, const reel_frame *frame, const gl_target *output,
                       reel_render_stats *stats, reel_error *error);

// The camera of the frame's player.
reel_picture_camera stage_choose_camera(const reel_frame *frame);

// Runs a program over the whole viewport, with up to four `values` as its u_material.
bool stage_cover(render_stage *stage, program_kind kind, uint32_t features, const reel_vec4 *values,
                 int count, reel_error *error);

// `stage_cover` with one value, no depth test, and the texture of `source` as u_base_map.
bool stage_filter(render_stage *stage, program_kind kind, const gl_target *source, reel_vec4 value,
                  reel_error *error);

// Puts OpenGL in the plain state of 3D or of 2D, with no maps bound.
void stage_reset_gl(const render_stage *stage, bool in_3d);

#endif
