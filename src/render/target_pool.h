// Targets that are needed for a part of a frame. They are kept for as long as each frame asks for
// them again.
#ifndef REEL_RENDER_TARGET_POOL_H
#define REEL_RENDER_TARGET_POOL_H

#include "gl.h"

enum {
    MAX_POOLED_TARGETS = 256
};

// Starts zeroed but for `device`.
typedef struct target_pool {
    gl_device *device;
    gl_target targets[MAX_POOLED_TARGETS];
    bool is_lent[MAX_POOLED_TARGETS], was_lent[MAX_POOLED_TARGETS];
} target_pool;

// Lends a target until it is given back or the frame ends, and binds it. It may displace the
// texture of unit 0. NULL on failure.
const gl_target *target_pool_take(target_pool *pool, gl_target_def def, reel_error *error);

// Accepts NULL, and targets that are not the pool's.
void target_pool_give(target_pool *pool, const gl_target *target);

// Takes back all targets, and frees those that were not lent since the last call.
void target_pool_end_frame(target_pool *pool);

void target_pool_free(target_pool *pool);

#endif
