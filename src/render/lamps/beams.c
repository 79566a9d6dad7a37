// Beams: each lamp that has one is a pass over the part of the screen that it reaches.
#include "render/view_job.h"

// What the air scatters at a `beam` of 1.
#define SCATTERING 0.012f

static extent_box bound_beam(const view_lamp *lamp) {
    float range = lamp->light->range, angle = lamp->light->outer_angle;
    if (!lamp_is_spot(lamp))
        return (extent_box){lamp->position, {range, range, range}};
    // The tip, and the rim of the cone drawn out to the full range.
    reel_vec3 axis = lamp->axis, leaning = reel_vec3_mul(axis, axis);
    reel_vec3 rim = {sqrtf(reel_max(1 - leaning.x, 0)), sqrtf(reel_max(1 - leaning.y, 0)),
                     sqrtf(reel_max(1 - leaning.z, 0))};
    reel_bounds bounds = {lamp->position, lamp->position};
    for (int corner = 0; corner < 4; corner++) {
        reel_vec3 center =
            reel_vec3_add_scaled(lamp->position, axis, corner & 1 ? range : range * cosf(angle));
        float radius = (corner & 2 ? range : -range) * sinf(angle);
        bounds = reel_bounds_add(bounds, reel_vec3_add_scaled(center, rim, radius));
    }
    return box_from_bounds(bounds);
}

static bool draw_beam(view_job *job, const view_lamp *lamp, reel_error *error) {
    const reel_picture_light *light = lamp->light;
    extent_box box = bound_beam(lamp);
    if (!view_scissor(job, camera_view_cover(&job->view, &box)))
        return true;
    reel_vec4 values[] = {
        vec4_from(lamp->position, light->range),
        vec4_from(lamp->axis, lamp_is_spot(lamp) ? cosf(light->outer_angle) : -1),
        {(float)lamp->index, light->beam * SCATTERING, (float)job->preset.beam_steps}};
    uint32_t features =
        job->features & (FEATURE_LIGHTS | FEATURE_LAMP_MAPS | FEATURE_LAMP_IMAGES | FEATURE_FOG);
    job->stats->scene.draw_calls++;
    job->stats->scene.triangles++;
    return stage_cover(job->stage, PROGRAM_BEAM, features, values, 3, error);
}

static bool has_beam(const view_lamp *lamp) {
    return lamp->light->beam > 0 && isfinite(lamp->radius);
}

static bool draw_all(view_job *job, reel_error *error) {
    const lamp_set *set = &job->stage->lamps;
    for (int i = 0, count = 0; i < set->count && count < job->preset.beams; i++) {
        if (has_beam(&set->lamps[i]) && !draw_beam(job, &set->lamps[i], error))
            return false;
        count += has_beam(&set->lamps[i]);
    }
    return true;
}

// Enlarging them also smooths their noise.
static bool draw_small(view_job *job, reel_error *error) {
    target_pool *pool = &job->stage->targets;
    int shrink = job->preset.beam_shrink;
    view_job small = *job;
    small.width = (job->width + shrink - 1) / shrink;
    small.height = (job->height + shrink - 1) / shrink;
    small.target =
        target_pool_take(pool, (gl_target_def){small.width, small.height, job->format}, error);
    if (!small.target)
        return false;
    glDisable(GL_SCISSOR_TEST);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!draw_all(&small, error))
        return false;
    gl_target_bind(job->target);
    view_scissor(job, WHOLE_SCREEN);
    target_pool_give(pool, small.target);
    reel_vec4 value = {0.5f / (float)small.width, 0.5f / (float)small.height, 0, -1};
    return stage_filter(job->stage, PROGRAM_BLOOM, small.target, value, error);
}

bool lamps_draw_beams(view_job *job, reel_error *error) {
    const lamp_set *set = &job->stage->lamps;
    bool has_any = false;
    for (int i = 0; i < set->count; i++)
        has_any |= has_beam(&set->lamps[i]);
    if (!has_any)
        return true;
    glDisable(GL_DEPTH_TEST);
    bool is_drawn = view_capture(job, CAPTURE_DEPTH, error) &&
                    (job->preset.beam_shrink > 1 ? draw_small(job, error) : draw_all(job, error));
    glEnable(GL_DEPTH_TEST);
    view_scissor(job, WHOLE_SCREEN);
    return is_drawn;
}
