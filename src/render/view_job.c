// What passes can ask of the view that they draw.
#include "view_job.h"

view_job view_job_nested(const view_job *outer, const camera_view *view, int width, int height) {
    return (view_job){.stage = outer->stage,
                      .frame = outer->frame,
                      .stats = outer->stats,
                      .preset = outer->preset,
                      .format = outer->format,
                      .view = *view,
                      .width = width,
                      .height = height,
                      .region = WHOLE_SCREEN,
                      .nesting = outer->nesting + 1,
                      .player = -1};
}

const gl_target *view_draw_reflection(const view_job *job, reel_vec4 plane, screen_box region,
                                      reel_error *error) {
    int shrink = job->preset.reflection_shrink;
    camera_view view = camera_view_reflect(&job->view, plane);
    view_job mirror = view_job_nested(job, &view, (job->width + shrink - 1) / shrink,
                                      (job->height + shrink - 1) / shrink);
    mirror.region = (screen_box){{-region.max.x, region.min.y}, {-region.min.x, region.max.y}};
    plane.w -= 0.001f; // the mirror itself is not in it
    camera_view_clip(&mirror.view, plane);
    camera_view_narrow(&mirror.view, mirror.region);
    return view_draw(&mirror, error) ? mirror.result : NULL;
}

bool view_capture(view_job *job, GLbitfield buffers, reel_error *error) {
    gl_target_def def = {job->width, job->height, job->format, GL_DEPTH_COMPONENT24,
                         .depth_is_read = 1};
    if (!job->capture)
        job->capture = target_pool_take(&job->stage->targets, def, error);
    if (!job->capture)
        return false;
    gl_target_copy(job->target, job->capture, buffers);
    gl_target_bind(job->target);
    gl_bind_texture(UNIT_SCENE_COLOR, job->capture->texture, 0);
    gl_bind_texture(UNIT_SCENE_DEPTH, job->capture->depth_texture, 0);
    return true;
}

// It errs outwards by a pixel, which filtering may reach.
static int pixel_edge(float spot, int size, float outwards) {
    return (int)reel_clamp(roundf((spot + 1) / 2 * (float)size + outwards * 1.5f), 0, (float)size);
}

bool view_scissor(const view_job *job, screen_box part) {
    part = screen_box_overlap(part, job->region);
    reel_vec2 min = part.min, max = part.max;
    if (!(min.x < max.x && min.y < max.y))
        return false;
    int left = pixel_edge(min.x, job->width, -1), bottom = pixel_edge(min.y, job->height, -1);
    int width = pixel_edge(max.x, job->width, 1) - left;
    int height = pixel_edge(max.y, job->height, 1) - bottom;
    gl_set(GL_SCISSOR_TEST, width < job->width || height < job->height);
    glScissor(left, bottom, width, height);
    return true;
}
