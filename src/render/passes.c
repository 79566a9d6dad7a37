// The passes of one view. `view_draw`, at the end, gives their order.
#include "probe/probe.h"
#include "view_job.h"

static uint32_t shadow_features(const quality_preset *preset) {
    return FEATURE_SHADOW | (preset->shadow_taps > 1 ? FEATURE_SOFT_SHADOW : 0) |
           (preset->shadow_taps > 2 ? FEATURE_SOFTER_SHADOW : 0);
}

static void send_uniforms(const render_stage *stage, const frame_uniforms *uniforms) {
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, stage->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *uniforms, uniforms, GL_STREAM_DRAW);
}

static bool draw_cascade(view_job *job, const shadow_cascade *cascade, reel_error *error) {
    render_stage *stage = job->stage;
    draw_queue *queue = &stage->casters;
    if (!draw_queue_casters(queue, &stage->scene, cascade->planes, 5, error))
        return false;
    scene_pass pass = {PROGRAM_CASTER, job->features & FEATURE_SOFT_SHADOW, &cascade->to_clip,
                       &job->stats->shadows};
    glViewport(cascade->x, cascade->y, job->preset.cascade_size, job->preset.cascade_size);
    pass_runner_load(&stage->runner, queue);
    job->stats->shadow_passes++;
    return pass_runner_draw(&stage->runner, &stage->scene, queue->runs, queue->run_count, &pass,
                            error);
}

static bool draw_sun_shadows(view_job *job, frame_uniforms *uniforms, reel_error *error) {
    render_stage *stage = job->stage;
    shadow_plan plan;
    cascades_plan(&plan, uniforms, &stage->scene, &stage->seen, &job->view,
                  job->frame->current->sun.shadow_distance, &job->preset);
    if (plan.count == 0)
        return true;
    job->features |= shadow_features(&job->preset);
    gl_target_def def = {plan.width, plan.height, .depth_format = GL_DEPTH_COMPONENT24};
    if (!gl_target_prepare(stage->device, &stage->shadow_map, def, error))
        return false;
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.25f, 4);
    bool drawn = true;
    for (int i = 0; drawn && i < plan.count; i++)
        drawn = draw_cascade(job, &plan.cascades[i], error);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return drawn;
}

// Finds what the view sees, and draws the shadows that fall on it.
static bool prepare_light(view_job *job, reel_error *error) {
    render_stage *stage = job->stage;
    stage_reset_gl(stage, true);
    render_scene_move_origin(&stage->scene, job->view.origin);
    if (!draw_queue_from_camera(&stage->seen, &stage->scene, &job->view, error))
        return false;
    frame_uniforms uniforms;
    job->features = lighting_describe(&uniforms, job->frame, &job->view);
    job->features |= job->preset.samples > 0 ? FEATURE_MULTISAMPLED : 0;
    lighting_set_size(&uniforms, job->width, job->height);
    uniforms.screen.w = job->format == GL_RGBA16F;
    send_uniforms(stage, &uniforms); // casters read some of them
    if (!draw_sun_shadows(job, &uniforms, error) || !lamps_prepare(job, &uniforms, error))
        return false;
    send_uniforms(stage, &uniforms);
    job->stats->views++;
    job->stats->visible_items += job->player >= 0 ? stage->seen.item_count : 0;
    job->stats->visible_lights += job->player >= 0 ? stage->lamps.count : 0;
    return true;
}

static bool open_target(view_job *job, reel_error *error) {
    render_stage *stage = job->stage;
    int samples = job->preset.samples;
    gl_target_def def = {job->width, job->height, job->format, samples ? 0 : GL_DEPTH_COMPONENT24};
    if (!job->result)
        job->result = target_pool_take(&stage->targets, def, error);
    def.depth_format = GL_DEPTH_COMPONENT24;
    def.samples = samples;
    job->target =
        job->result && samples ? target_pool_take(&stage->targets, def, error) : job->result;
    if (!job->target)
        return false;
    stage_reset_gl(stage, true);
    gl_target_bind(job->target);
    float ground = probe_ground(stage->device->probe);
    glClearColor(ground, ground, ground, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    view_scissor(job, WHOLE_SCREEN);
    if (samples > 0) // masks write their coverage as alpha
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    gl_bind_texture(UNIT_SHADOW, stage->shadow_map.texture, stage->shadow_sampler);
    lamps_bind(&stage->lamps, &job->preset);
    pass_runner_load(&stage->runner, &stage->seen);
    return true;
}

bool view_draw_runs(view_job *job, int first, int end, reel_error *error) {
    render_stage *stage = job->stage;
    scene_pass pass = {PROGRAM_SURFACE,    job->features, &job->view.to_clip,
                       &job->stats->scene, &job->view,    &job->mirrors};
    return pass_runner_draw(&stage->runner, &stage->scene, stage->seen.runs + first, end - first,
                            &pass, error);
}

static bool draw_solids(view_job *job, reel_error *error) {
    return view_draw_runs(job, 0, job->stage->seen.solid_run_count, error);
}

// It leaves the state that each later pass starts and ends with: depth is tested but not written,
// and colours are blended as premultiplied.
static bool draw_sky(view_job *job, reel_error *error) {
    glDepthMask(GL_FALSE);
    if (!stage_cover(job->stage, PROGRAM_SKY, job->features & FEATURE_FOG, NULL, 0, error))
        return false;
    job->stats->scene.draw_calls++;
    job->stats->scene.triangles++;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return true;
}

static void close_target(view_job *job) {
    target_pool *pool = &job->stage->targets;
    if (job->target != job->result) {
        gl_target_copy(job->target, job->result, GL_COLOR_BUFFER_BIT);
        target_pool_give(pool, job->target);
    }
    target_pool_give(pool, job->capture);
    while (job->mirrors.count > 0)
        target_pool_give(pool, job->mirrors.images[--job->mirrors.count]);
    job->target = job->capture = NULL;
}

bool view_draw(view_job *job, reel_error *error) {
    // A pass that draws other views belongs before `prepare_light`.
    static bool (*const passes[])(view_job * job, reel_error * error) = {
        view_draw_inner_views, water_prepare,    prepare_light, open_target,          draw_solids,
        billboards_draw_solid, draw_sky,         decals_draw,   billboards_draw_soft, water_draw,
        effects_draw_blended,  lamps_draw_beams, lines_draw,
    };
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++)
        if (!passes[i](job, error))
            return false;
    close_target(job);
    return true;
}
