#include "stage.h"

#include "render/internal.h"
#include "view_job.h"

void render_stage_init(render_stage *stage, gl_device *device) {
    *stage = (render_stage){.device = device,
                            .runner = {device},
                            .targets = {device},
                            .uniform_buffer = gl_create(device, GL_KIND_BUFFER),
                            .shadow_sampler = gl_create(device, GL_KIND_SAMPLER),
                            .no_vertices = gl_create(device, GL_KIND_VERTEX_ARRAY)};
    GLuint sampler = stage->shadow_sampler;
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    lines_init(stage);
}

void render_stage_free(render_stage *stage) {
    gl_device *device = stage->device;
    gpu_assets_free(&stage->assets, device);
    render_scene_free(&stage->scene);
    draw_queue_free(&stage->seen);
    draw_queue_free(&stage->casters);
    pass_runner_free(&stage->runner);
    gl_target_free(device, &stage->shadow_map);
    feeds_free(&stage->feeds, device);
    effects_free(&stage->effects, device);
    grids_free(&stage->water, device);
    ripples_free(&stage->water, device);
    lamps_free(&stage->lamps, device);
    terrains_free(&stage->terrains, device);
    billboards_free(&stage->billboards, device);
    target_pool_free(&stage->targets);
    gl_destroy(device, GL_KIND_BUFFER, &stage->uniform_buffer);
    gl_destroy(device, GL_KIND_SAMPLER, &stage->shadow_sampler);
    gl_destroy(device, GL_KIND_VERTEX_ARRAY, &stage->no_vertices);
    gl_destroy(device, GL_KIND_VERTEX_ARRAY, &stage->line_vertices);
    gl_destroy(device, GL_KIND_BUFFER, &stage->line_buffer);
}

// Desktop OpenGL can turn sRGB conversion off, so one target serves 3D and 2D. ES needs a copy.
gl_target_def render_stage_output(const gl_device *device, int width, int height) {
    if (device->es)
        return (gl_target_def){width, height, GL_RGBA8};
    return (gl_target_def){width, height, GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24};
}

reel_picture_camera stage_choose_camera(const reel_frame *frame) {
    const reel_picture_camera *current = &frame->current->cameras[frame->player];
    if (frame->player_cameras && !frame->camera)
        return frame->player_cameras[frame->player];
    if (frame->camera || !frame->previous)
        return frame->camera ? *frame->camera : *current;
    return reel_camera_between(&frame->previous->cameras[frame->player], current, frame->blend);
}

bool stage_cover(render_stage *stage, program_kind kind, uint32_t features, const reel_vec4 *values,
                 int count, reel_error *error) {
    const program *shader =
        program_use(&stage->runner.programs, stage->device, kind, features, error);
    if (!shader)
        return false;
    if (count > 0)
        glUniform4fv(shader->material, count, (const float *)values);
    glBindVertexArray(stage->no_vertices);
    gl_role role = kind == PROGRAM_SKY ? GL_ROLE_BACKDROP : GL_ROLE_FILTER;
    gl_draw(stage->device, &(gl_call){role, program_name(kind), GL_TRIANGLES, 3});
    return true;
}

bool stage_filter(render_stage *stage, program_kind kind, const gl_target *source, reel_vec4 value,
                  reel_error *error) {
    glDisable(GL_DEPTH_TEST);
    gl_bind_texture(UNIT_BASE_MAP, source->texture, 0);
    return stage_cover(stage, kind, 0, &value, 1, error);
}

void stage_reset_gl(const render_stage *stage, bool in_3d) {
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_STENCIL_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    gl_set(GL_DEPTH_TEST, in_3d);
    if (!stage->device->es) {
        gl_set(GL_FRAMEBUFFER_SRGB, in_3d);
        gl_set(GL_PROGRAM_POINT_SIZE, in_3d);
    }
    for (int unit = UNIT_COUNT - 1; unit >= 0; unit--)
        gl_bind_texture(unit, in_3d && unit == UNIT_POSES ? stage->runner.pose_table : 0, 0);
}

void render_stage_end_frame(render_stage *stage) {
    grids_end_frame(&stage->water, stage->device);
    ripples_end_frame(&stage->water, stage->device);
    target_pool_end_frame(&stage->targets);
}

static void fit_to_device(view_job *job, const gl_device *device) {
    quality_preset *preset = &job->preset;
    bool blooms = job->frame->current->bloom.strength > 0 && device->float_targets;
    int most_samples = blooms ? device->max_float_samples : device->max_samples;
    job->format = blooms ? GL_RGBA16F : GL_SRGB8_ALPHA8;
    if (preset->samples > most_samples)
        preset->samples = most_samples;
    if (preset->cascade_size > device->max_size / 2)
        preset->cascade_size = device->max_size / 2;
    int divisor = 1;
    if (device->software && preset->software_pixels > 0)
        divisor = (int)ceil(
            sqrt((double)job->frame->width * job->frame->height / preset->software_pixels));
    job->width = (job->width + divisor - 1) / divisor;
    job->height = (job->height + divisor - 1) / divisor;
}

// What all the views of a frame share. The first of them is `job`.
static bool prepare_frame(view_job *job, reel_error *error) {
    render_stage *stage = job->stage;
    if (stage->has_scene)
        return true;
    stage->has_scene = true;
    stage->scene.feeds = &stage->feeds;
    stage_reset_gl(stage, true);
    return render_scene_build(&stage->scene, &stage->assets, stage->device, job->frame,
                              job->view.origin, error) &&
           terrains_add(job, error) &&
           pass_runner_start_frame(&stage->runner, &stage->scene, job->preset.anisotropy, error) &&
           effects_prepare(job, error);
}

bool render_stage_start_frame(render_stage *stage, const reel_frame *frame,
                              reel_render_stats *stats, reel_error *error) {
    gpu_assets_follow(&stage->assets, stage->device, frame->assets);
    stage->has_scene = false;
    stage->lamps.frame_serial++;
    stage->lamps.updates = 0;
    stage->runner.programs.problem.message[0] = '\0';
    bool is_good = feeds_follow(&stage->feeds, stage->device, frame, error);
    for (int i = 0; is_good && i < REEL_MAX_FEEDS; i++) {
        const feed *shown = &stage->feeds.feeds[i];
        if (!shown->sprite.framebuffer)
            continue;
        view_job job = {stage, frame, stats, preset_for(frame->quality),
                        .view.origin = shown->source->camera.position};
        fit_to_device(&job, stage->device);
        is_good = prepare_frame(&job, error) && feeds_draw(&job, i + 1, error);
        stage_reset_gl(stage, false);
    }
    return is_good;
}

bool render_stage_draw(render_stage *stage, const reel_frame *frame, const gl_target *output,
                       reel_render_stats *stats, reel_error *error) {
    view_job job = {stage,
                    frame,
                    stats,
                    preset_for(frame->quality),
                    .width = output->def.width,
                    .height = output->def.height,
                    .region = WHOLE_SCREEN,
                    .player = frame->player};
    reel_picture_camera camera = stage_choose_camera(frame);
    if (!camera_view_init(&job.view, &camera, job.width, job.height, error))
        return false;
    // A narrow part sees as wide as the whole frame would, so that 2D and 3D still line up in it.
    float narrowing =
        (float)frame->width * (float)job.height / ((float)frame->height * (float)job.width);
    if (narrowing > 1.1f && camera.fit_radius == 0)
        camera_view_widen(&job.view, narrowing);
    job.view.player_bit = frame->camera ? 0 : 1U << frame->player;
    fit_to_device(&job, stage->device);
    if (job.format == output->def.color_format && job.width == output->def.width &&
        job.height == output->def.height)
        job.result = output;
    bool is_drawn = prepare_frame(&job, error) && view_draw(&job, error) &&
                    view_finish(&job, output, FINISH_SCREEN, error);
    if (job.result != output)
        target_pool_give(&stage->targets, job.result);
    stage_reset_gl(stage, false);
    gl_target_bind(output);
    return is_drawn && gl_check("drawing the scene", error);
}
