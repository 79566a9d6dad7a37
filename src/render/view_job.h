// One camera's view of the scene on its way through the passes: a player's, a mirror's, or that of
// a camera with a texture. Views are drawn one at a time and share the stage's queues, uniforms and
// shadow maps, so a view that shows others draws those before anything of its own.
//
// Surfaces are tone-mapped as they are drawn. Blending and anti-aliasing then work on linear light
// that is already in range, and unlit colours arrive unchanged. The target is sRGB; with bloom it
// is of floats, and what passes 1 in it blooms.
#ifndef REEL_RENDER_VIEW_JOB_H
#define REEL_RENDER_VIEW_JOB_H

#include "stage.h"

typedef struct view_job {
    render_stage *stage;
    const reel_frame *frame;
    reel_render_stats *stats;
    quality_preset preset;
    GLenum format;
    camera_view view;
    int width, height;
    screen_box region; // what is outside it is not drawn
    int nesting;       // how many views this one is inside
    int player;        // whose own view it is, or -1
    // Where it ends up. If this is NULL, `view_draw` takes a target from the pool.
    const gl_target *result;

    // The rest is set by `view_draw`.
    uint32_t features;       // what the view adds to those of each batch
    const gl_target *target; // that the passes draw into
    const gl_target *capture;
    view_mirrors mirrors;
    seen_water waters[MOST_WATERS_IN_VIEW]; // nearest first
    int water_count;
    const reel_picture_water *water; // the one that particles are dimmed by, or NULL
} view_job;

enum {
    CAPTURE_COLOR = GL_COLOR_BUFFER_BIT,
    CAPTURE_DEPTH = GL_DEPTH_BUFFER_BIT
};

// passes.c

// Runs all the passes. Give `job->result` back to the pool when it has been used.
bool view_draw(view_job *job, reel_error *error);

// Draws some runs of what the view sees.
bool view_draw_runs(view_job *job, int first, int end, reel_error *error);

// view_job.c

// A job for another camera, whose result the `outer` one will show.
view_job view_job_nested(const view_job *outer, const camera_view *view, int width, int height);

// Draws what a mirror in `plane`, which is in the world and faces the camera, shows in a part of
// the screen. Read it at (1 - u, v), and give it back to the pool. NULL on failure.
const gl_target *view_draw_reflection(const view_job *job, reel_vec4 plane, screen_box region,
                                      reel_error *error);

// Copies what has been drawn so far to where capture.glsl reads it.
bool view_capture(view_job *job, GLbitfield buffers, reel_error *error);

// Limits drawing to what is inside both `part` and the job's region. False if nothing is.
bool view_scissor(const view_job *job, screen_box part);

// inner_views.c

// Draws the mirrors and the cameras' textures that the view sees.
bool view_draw_inner_views(view_job *job, reel_error *error);

// finish.c

// What a view is finished for. All but the screen have their top row first, as images do.
typedef enum finish_kind {
    FINISH_SCREEN,
    FINISH_SPRITE,
    FINISH_TEXTURE, // whose format is sRGB
} finish_kind;

// Adds bloom to the job's result, and stretches it over `output` as sRGB bytes.
bool view_finish(const view_job *job, const gl_target *output, finish_kind kind, reel_error *error);

// lines.c

void lines_init(render_stage *stage);
bool lines_draw(view_job *job, reel_error *error);

#endif
