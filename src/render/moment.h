// An item at the moment that is drawn, between two pictures.
#ifndef REEL_RENDER_MOMENT_H
#define REEL_RENDER_MOMENT_H

#include <reel/render.h>

typedef struct item_moment {
    const reel_picture_item *item;
    const reel_model *model;
    reel_mat4 placement;
    float blend;
    // Those from before are NULL where nothing is to be interpolated, and `matrices` at rest.
    const reel_mat4 *matrices, *matrices_before;
    const float *weights, *weights_before;
    const reel_vec4 *node_tints;
} item_moment;

// The world's time at the frame's moment, in seconds.
static inline double frame_time(const reel_frame *frame) {
    double now = frame->current->time, before = frame->previous ? frame->previous->time : now;
    return now - (now - before) * (1 - frame->blend);
}

// The item in the previous picture that this one moves from, or NULL. `cursor` starts at 0 and
// follows the items in order.
const reel_picture_item *moment_find_before(const reel_frame *frame, const reel_picture_item *item,
                                            int *cursor);

// Places the item relative to `origin`. Fails if it points outside its picture's arrays.
bool moment_init(item_moment *moment, const reel_frame *frame, const reel_picture_item *item,
                 const reel_picture_item *before, const reel_model *model, reel_vec3 origin,
                 reel_error *error);

// The model-space matrix of a node.
reel_mat4 moment_node(const item_moment *moment, int node);

float moment_weight(const item_moment *moment, int index);

#endif
