// The end of a view: its bloom, and the way to sRGB bytes.
#include "view_job.h"

enum {
    MOST_LEVELS = 10,
    // The pyramid ends near this many rows, so a bloom is as wide on any size of screen.
    FEWEST_ROWS = 8
};

static bool resample(render_stage *stage, const gl_target *source, float reach, float threshold,
                     float alpha, reel_error *error) {
    reel_vec4 value = {reach / (float)source->def.width, reach / (float)source->def.height,
                       threshold, alpha};
    return stage_filter(stage, PROGRAM_BLOOM, source, value, error);
}

// Halves what passes 1 again and again, then mixes each level into the one above. That spreads the
// light and keeps its sum. Returns a target of the pool's, or NULL.
static const gl_target *draw_bloom(const view_job *job, reel_error *error) {
    render_stage *stage = job->stage;
    const gl_target *levels[MOST_LEVELS + 1] = {job->result};
    int last = 0;
    do {
        const gl_target *larger = levels[last++];
        gl_target_def def = {(larger->def.width + 1) / 2, (larger->def.height + 1) / 2, GL_RGBA16F};
        levels[last] = target_pool_take(&stage->targets, def, error);
        // The first step reads single texels, or a small spark would be averaged away.
        bool is_first = last == 1;
        if (!levels[last] ||
            !resample(stage, larger, is_first ? 0.5f : 1, is_first ? 1 : 0, 1, error))
            return NULL;
    } while (last < MOST_LEVELS && levels[last]->def.height > FEWEST_ROWS);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    float spread = reel_lerp(0.2f, 0.9f, reel_clamp(job->frame->current->bloom.spread, 0, 1));
    for (; last > 1; last--) {
        // Levels finer than a 720-row frame has are passed over.
        float share = levels[last]->def.height >= 270 ? 1 : spread;
        gl_target_bind(levels[last - 1]);
        if (!resample(stage, levels[last], 0.6f, 0, share, error))
            return NULL;
        target_pool_give(&stage->targets, levels[last]);
    }
    glDisable(GL_BLEND);
    return levels[1];
}

bool view_finish(const view_job *job, const gl_target *output, finish_kind kind,
                 reel_error *error) {
    render_stage *stage = job->stage;
    bool blooms = job->format == GL_RGBA16F;
    stage_reset_gl(stage, false);
    if (job->result == output)
        return true;
    if (!blooms && kind == FINISH_SCREEN && !stage->device->es) {
        gl_target_copy(job->result, output, GL_COLOR_BUFFER_BIT);
        return true;
    }
    const gl_target *bloom = blooms ? draw_bloom(job, error) : NULL;
    if (blooms && !bloom)
        return false;
    // Enlarging by a copy is far cheaper without a GPU than shading each pixel.
    bool enlarges = job->width < output->def.width && !stage->device->es;
    gl_target_def small = {job->width, job->height, GL_RGBA8};
    const gl_target *target = enlarges ? target_pool_take(&stage->targets, small, error) : output;
    if (!target)
        return false;
    gl_target_bind(target);
    gl_bind_texture(UNIT_BASE_MAP, bloom ? bloom->texture : 0, 0);
    gl_bind_texture(UNIT_SCENE_COLOR, job->result->texture, 0);
    target_pool_give(&stage->targets, bloom);
    reel_vec4 value = {job->frame->current->bloom.strength, kind != FINISH_SCREEN,
                       kind == FINISH_TEXTURE};
    if (!stage->device->es)
        gl_set(GL_FRAMEBUFFER_SRGB, kind == FINISH_TEXTURE);
    if (!stage_cover(stage, PROGRAM_FINISH, blooms ? FEATURE_BASE_MAP : 0, &value, 1, error))
        return false;
    if (enlarges) {
        gl_target_copy(target, output, GL_COLOR_BUFFER_BIT);
        target_pool_give(&stage->targets, target);
    }
    return true;
}
