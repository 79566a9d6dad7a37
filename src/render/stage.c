// Surfaces are tone-mapped as they are drawn, into an sRGB target: blending and anti-aliasing then
// work on linear light that is already in range, and unlit colours arrive unchanged.
#include "stage.h"

#include <stddef.h>

// One frame on its way through the passes.
typedef struct frame_job {
    render_stage *stage;
    const reel_frame *frame;
    const gl_target *output;
    int width, height; // of the scene, which may be smaller than the output
    quality_preset preset;
    camera_view view;
    shadow_plan shadows;
    uint32_t features;
    reel_render_stats *stats;
} frame_job;

static void init_lines(render_stage *stage) {
    static const size_t offsets[] = {offsetof(reel_picture_line, from),
                                     offsetof(reel_picture_line, to),
                                     offsetof(reel_picture_line, color)};
    stage->line_vertices = gl_create(stage->device, GL_KIND_VERTEX_ARRAY);
    stage->line_buffer = gl_create(stage->device, GL_KIND_BUFFER);
    glBindVertexArray(stage->line_vertices);
    glBindBuffer(GL_ARRAY_BUFFER, stage->line_buffer);
    for (int i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
        glVertexAttribPointer(i, i < 2 ? 3 : 4, GL_FLOAT, GL_FALSE, sizeof(reel_picture_line),
                              (const void *)offsets[i]);
    }
}

void render_stage_init(render_stage *stage, gl_device *device) {
    *stage = (render_stage){.device = device,
                            .runner = {device},
                            .uniform_buffer = gl_create(device, GL_KIND_BUFFER),
                            .shadow_sampler = gl_create(device, GL_KIND_SAMPLER),
                            .no_vertices = gl_create(device, GL_KIND_VERTEX_ARRAY)};
    GLuint sampler = stage->shadow_sampler;
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    init_lines(stage);
}

void render_stage_free(render_stage *stage) {
    gl_device *device = stage->device;
    gpu_assets_free(&stage->assets, device);
    render_scene_free(&stage->scene);
    draw_queue_free(&stage->seen);
    draw_queue_free(&stage->casters);
    pass_runner_free(&stage->runner);
    gl_target_free(device, &stage->shadow_map);
    gl_target_free(device, &stage->multisampled);
    gl_target_free(device, &stage->resolved);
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

static reel_picture_camera choose_camera(const reel_frame *frame) {
    const reel_picture_camera *current = &frame->current->cameras[frame->player];
    if (frame->camera || !frame->previous)
        return frame->camera ? *frame->camera : *current;
    return reel_camera_between(&frame->previous->cameras[frame->player], current, frame->blend);
}

static uint32_t shadow_features(const quality_preset *preset) {
    return FEATURE_SHADOW | (preset->shadow_taps > 1 ? FEATURE_SOFT_SHADOW : 0) |
           (preset->shadow_taps > 2 ? FEATURE_SOFTER_SHADOW : 0);
}

static bool prepare(frame_job *job, reel_error *error) {
    render_stage *stage = job->stage;
    const reel_frame *frame = job->frame;
    reel_picture_camera camera = choose_camera(frame);
    if (!camera_view_init(&job->view, &camera, frame->width, frame->height, error) ||
        !render_scene_build(&stage->scene, &stage->assets, stage->device, frame, job->view.origin,
                            error) ||
        !draw_queue_from_camera(&stage->seen, &stage->scene, &job->view, error))
        return false;
    job->stats->visible_items = stage->seen.item_count;

    frame_uniforms uniforms;
    job->features =
        lighting_describe(&uniforms, frame, &job->view, &stage->scene, job->preset.lights);
    lighting_set_size(&uniforms, job->width, job->height);
    cascades_plan(&job->shadows, &uniforms, &stage->scene, &stage->seen, &job->view,
                  frame->current->sun.shadow_distance, &job->preset);
    job->features |= job->shadows.count > 0 ? shadow_features(&job->preset) : 0;
    job->features |= job->preset.samples > 0 ? FEATURE_MULTISAMPLED : 0;
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, stage->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
    return pass_runner_start_frame(&stage->runner, &stage->scene, job->preset.anisotropy, error);
}

static bool draw_cascade(frame_job *job, const shadow_cascade *cascade, reel_error *error) {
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

static bool draw_shadows(frame_job *job, reel_error *error) {
    render_stage *stage = job->stage;
    const shadow_plan *plan = &job->shadows;
    if (plan->count == 0)
        return true;
    gl_target_def def = {plan->width, plan->height, .depth_format = GL_DEPTH_COMPONENT24};
    if (!gl_target_prepare(stage->device, &stage->shadow_map, def, error))
        return false;
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.25f, 4);
    bool drawn = true;
    for (int i = 0; drawn && i < plan->count; i++)
        drawn = draw_cascade(job, &plan->cascades[i], error);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return drawn;
}

static bool cover_screen(frame_job *job, program_kind kind, uint32_t features, reel_error *error) {
    render_stage *stage = job->stage;
    if (!program_use(&stage->runner.programs, stage->device, kind, features, error))
        return false;
    glBindVertexArray(stage->no_vertices);
    bool is_sky = kind == PROGRAM_SKY;
    gl_draw(stage->device, &(gl_call){is_sky ? GL_ROLE_BACKDROP : GL_ROLE_FILTER,
                                      is_sky ? "sky" : "filter", GL_TRIANGLES, 3});
    return true;
}

// What is hidden shows faintly.
static bool draw_lines(frame_job *job, reel_error *error) {
    const float hidden_alpha = 0.15f;
    render_stage *stage = job->stage;
    const reel_picture *picture = job->frame->current;
    if (picture->line_count == 0)
        return true;
    const program *shader =
        program_use(&stage->runner.programs, stage->device, PROGRAM_LINES, 0, error);
    if (!shader)
        return false;
    glUniformMatrix4fv(shader->to_clip, 1, GL_FALSE, job->view.to_clip.m);
    glBindVertexArray(stage->line_vertices);
    glBindBuffer(GL_ARRAY_BUFFER, stage->line_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(picture->line_count * sizeof *picture->lines),
                 picture->lines, GL_STREAM_DRAW);
    reel_vec3 origin = job->view.origin;
    for (int hidden = 1; hidden >= 0; hidden--) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        glUniform4f(shader->material, origin.x, origin.y, origin.z, hidden ? hidden_alpha : 1);
        gl_draw(stage->device, &(gl_call){GL_ROLE_FLAT, "debug lines", GL_TRIANGLE_STRIP, 4,
                                          .instances = picture->line_count});
        job->stats->scene.draw_calls++;
        job->stats->scene.triangles += 2 * (int64_t)picture->line_count;
    }
    return true;
}

static bool draw_scene(frame_job *job, reel_error *error) {
    render_stage *stage = job->stage;
    const draw_queue *seen = &stage->seen;
    scene_pass pass = {PROGRAM_SURFACE, job->features, &job->view.to_clip, &job->stats->scene};
    int solid = seen->solid_run_count;
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (job->preset.samples > 0) // masks write their coverage as alpha
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    gl_bind_texture(UNIT_SHADOW, stage->shadow_map.texture, stage->shadow_sampler);
    pass_runner_load(&stage->runner, seen);
    if (!pass_runner_draw(&stage->runner, &stage->scene, seen->runs, solid, &pass, error))
        return false;
    glDepthMask(GL_FALSE);
    if (!cover_screen(job, PROGRAM_SKY, job->features & FEATURE_FOG, error))
        return false;
    pass.stats->draw_calls++;
    pass.stats->triangles++;
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return pass_runner_draw(&stage->runner, &stage->scene, seen->runs + solid,
                            seen->run_count - solid, &pass, error) &&
           draw_lines(job, error);
}

static void set_state(const gl_device *device, bool in_3d) {
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_STENCIL_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    gl_set(GL_DEPTH_TEST, in_3d);
    if (!device->es) {
        gl_set(GL_FRAMEBUFFER_SRGB, in_3d);
        gl_set(GL_PROGRAM_POINT_SIZE, in_3d);
    }
    for (int unit = UNIT_COUNT - 1; unit >= 0; unit--)
        gl_bind_texture(unit, 0, 0);
}

// Keeps a target only while it is needed.
static bool keep_target(gl_device *device, gl_target *target, bool needed, gl_target_def def,
                        reel_error *error) {
    if (!needed)
        gl_target_free(device, target);
    return !needed || gl_target_prepare(device, target, def, error);
}

static void copy_color(const gl_target *from, const gl_target *to) {
    bool same_size = from->def.width == to->def.width && from->def.height == to->def.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, from->def.width, from->def.height, 0, 0, to->def.width, to->def.height,
                      GL_COLOR_BUFFER_BIT, same_size ? GL_NEAREST : GL_LINEAR);
}

static bool draw_and_resolve(frame_job *job, reel_error *error) {
    render_stage *stage = job->stage;
    gl_device *device = stage->device;
    bool direct =
        !device->es && job->width == job->frame->width && job->height == job->frame->height;
    gl_target_def def = {job->width, job->height, GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24};
    if (!keep_target(device, &stage->resolved, !direct, def, error))
        return false;
    def.samples = job->preset.samples;
    if (!keep_target(device, &stage->multisampled, def.samples > 0, def, error))
        return false;
    const gl_target *resolved = direct ? job->output : &stage->resolved;
    gl_target_bind(def.samples > 0 ? &stage->multisampled : resolved);
    if (!draw_scene(job, error))
        return false;
    if (def.samples > 0)
        copy_color(&stage->multisampled, resolved);
    set_state(device, false);
    if (device->es) {
        gl_target_bind(job->output);
        gl_bind_texture(UNIT_BASE_MAP, resolved->texture, 0);
        return cover_screen(job, PROGRAM_FINISH, 0, error);
    }
    if (!direct)
        copy_color(resolved, job->output);
    return true;
}

static void fit_to_device(frame_job *job, const gl_device *device) {
    quality_preset *preset = &job->preset;
    if (preset->samples > device->max_samples)
        preset->samples = device->max_samples;
    if (preset->cascade_size > device->max_size / 2)
        preset->cascade_size = device->max_size / 2;
    int divisor = 1;
    if (device->software && preset->software_pixels > 0)
        divisor = (int)ceil(
            sqrt((double)job->frame->width * job->frame->height / preset->software_pixels));
    job->width = (job->frame->width + divisor - 1) / divisor;
    job->height = (job->frame->height + divisor - 1) / divisor;
}

bool render_stage_draw(render_stage *stage, const reel_frame *frame, const gl_target *output,
                       reel_render_stats *stats, reel_error *error) {
    gl_device *device = stage->device;
    frame_job job = {stage, frame, output, .preset = preset_for(frame->quality), .stats = stats};
    fit_to_device(&job, device);
    set_state(device, true);
    bool drawn = prepare(&job, error);
    glActiveTexture(GL_TEXTURE0); // making a target binds its texture, which must displace nothing
    drawn = drawn && draw_shadows(&job, error) && draw_and_resolve(&job, error);
    set_state(device, false);
    gl_target_bind(output);
    return drawn && gl_check("drawing the scene", error);
}
