#include "target_pool.h"

#include <string.h>

// An idle target that matches, or else an empty slot, or else an idle one to remake, or -1.
static int find_slot(const target_pool *pool, const gl_target_def *def) {
    int spare = -1;
    for (int i = 0; i < MAX_POOLED_TARGETS; i++) {
        if (pool->is_lent[i])
            continue;
        if (memcmp(&pool->targets[i].def, def, sizeof *def) == 0)
            return i;
        if (spare < 0 || pool->targets[spare].framebuffer)
            spare = i;
    }
    return spare;
}

const gl_target *target_pool_take(target_pool *pool, gl_target_def def, reel_error *error) {
    int slot = find_slot(pool, &def);
    if (slot < 0) {
        reel_fail(error, "the frame needs more than %d targets at once", MAX_POOLED_TARGETS);
        return NULL;
    }
    glActiveTexture(GL_TEXTURE0);
    if (!gl_target_prepare(pool->device, &pool->targets[slot], def, error))
        return NULL;
    pool->is_lent[slot] = pool->was_lent[slot] = true;
    return &pool->targets[slot];
}

void target_pool_give(target_pool *pool, const gl_target *target) {
    for (int i = 0; target && i < MAX_POOLED_TARGETS; i++)
        if (target == &pool->targets[i])
            pool->is_lent[i] = false;
}

void target_pool_end_frame(target_pool *pool) {
    for (int i = 0; i < MAX_POOLED_TARGETS; i++) {
        if (!pool->was_lent[i] && pool->targets[i].framebuffer)
            gl_target_free(pool->device, &pool->targets[i]);
        pool->is_lent[i] = pool->was_lent[i] = false;
    }
}

void target_pool_free(target_pool *pool) {
    for (int i = 0; i < MAX_POOLED_TARGETS; i++)
        gl_target_free(pool->device, &pool->targets[i]);
}
