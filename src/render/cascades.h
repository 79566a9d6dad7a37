// Plans the sun's shadow maps. Each cascade covers one slice of the view's depth. They are the
// tiles of one texture, two to a row.
#ifndef REEL_RENDER_CASCADES_H
#define REEL_RENDER_CASCADES_H

#include "lighting.h"
#include "queue.h"

typedef struct shadow_cascade {
    reel_mat4 to_clip;
    reel_vec4 planes[5]; // around whatever can shade the slice
    int x, y;            // the corner of its tile
} shadow_cascade;

typedef struct shadow_plan {
    int count; // 0 if no shadow can be seen
    int width, height;
    shadow_cascade cascades[MAX_CASCADES];
} shadow_plan;

// Plans shadows for what is `seen`, and adds them to `uniforms`, which have the sun already.
void cascades_plan(shadow_plan *plan, frame_uniforms *uniforms, const render_scene *scene,
                   const draw_queue *seen, const camera_view *view, float distance,
                   const quality_preset *preset);

#endif
