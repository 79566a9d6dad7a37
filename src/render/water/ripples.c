// The wave equation, on the GPU. It runs in fixed steps of the world's time. While time goes on, a
// field goes on from where it was; after a seek it starts flat and replays the picture's ripples,
// which are all that have not yet died away.
#include "render/view_job.h"

#include <stdlib.h>

#include <reel/hash.h>

#include "render/moment.h"

// How quickly waves die away, so that under 1% is left after REEL_RIPPLE_LIFE.
#define DAMPING 0.95f
// The most cells that a wave may cross in a step.
#define LONGEST_STRIDE 0.52f
// A field that is further behind than this starts again.
#define LONGEST_CATCH_UP 0.5
#define NARROWEST_DENT 2.4f
// As in ripple.glsl: a dent ends at this many times its radius.
#define DENT_REACH 2.4f

enum {
    BASE_STEPS_A_SECOND = 60
};

// The point of the surface that the camera looks at, but no further away than `reach`.
static reel_vec3 focus_of(const camera_view *view, const reel_picture_water *water, float reach) {
    reel_vec3 ahead = {view->forward.x, 0, view->forward.z};
    float distance = fabsf(view->origin.y - water->position.y) /
                     reel_max(fabsf(view->forward.y), 1e-3f) * reel_vec3_length(ahead);
    distance = view->orthographic ? reel_min(distance, view->far_clip) : reel_min(distance, reach);
    return reel_picture_water_local(
        water, reel_vec3_add_scaled(view->origin, reel_vec3_normalize(ahead), distance));
}

// Where a grid of this span starts along one axis. It stays put until the focus is well off its
// middle, and moves by whole cells.
static float place_window(float size, float span, float cell, float focus, const float *before) {
    if (span >= size)
        return -size / 2;
    float wanted = reel_clamp(focus - span / 2, -size / 2, size / 2 - span);
    if (before && fabsf(wanted - *before) < span / 8)
        return *before;
    return roundf((wanted + size / 2) / cell) * cell - size / 2;
}

static ripple_grid plan_grid(const view_job *job, const reel_picture_water *water,
                             const ripple_grid *before) {
    float most = (float)job->preset.ripple_cells, finest = job->preset.ripple_cell;
    float cell = reel_clamp(reel_max(water->size.x, water->size.z) / most, finest, 2 * finest);
    ripple_grid grid = {.cell = cell,
                        .columns = (int)reel_clamp(ceilf(water->size.x / cell), 2, most),
                        .rows = (int)reel_clamp(ceilf(water->size.z / cell), 2, most),
                        .speed = reel_clamp(water->ripple_speed, 0.01f, 10),
                        .is_partial = reel_max(water->size.x, water->size.z) > (most + 1) * cell};
    grid.steps_a_second = BASE_STEPS_A_SECOND *
                          (int)ceilf(grid.speed / (BASE_STEPS_A_SECOND * cell * LONGEST_STRIDE));
    reel_vec3 focus = focus_of(&job->view, water, most * cell * 0.3f);
    before = before && before->cell == cell ? before : NULL;
    grid.corner.x = place_window(water->size.x, (float)grid.columns * cell, cell, focus.x,
                                 before ? &before->corner.x : NULL);
    grid.corner.y = place_window(water->size.z, (float)grid.rows * cell, cell, focus.z,
                                 before ? &before->corner.y : NULL);
    return grid;
}

static int64_t step_of(const ripple_grid *grid, const reel_picture_ripple *ripple) {
    return (int64_t)ceil(ripple->time * grid->steps_a_second - 1e-3);
}

static int64_t step_at(const ripple_grid *grid, const reel_frame *frame) {
    return (int64_t)floor(frame_time(frame) * grid->steps_a_second + 1e-3);
}

float ripples_lead(const ripple_field *field, const reel_frame *frame) {
    return (float)(frame_time(frame) * field->grid.steps_a_second - (double)field->step);
}

// Of the ripples up to a step, leaving out those that a picture might have dropped by the next
// frame.
static uint64_t hash_history(const ripple_grid *grid, const reel_picture_ripple *ripples, int count,
                             int64_t step) {
    double span = (REEL_RIPPLE_LIFE - 1.5 * LONGEST_CATCH_UP) * grid->steps_a_second;
    uint64_t hash = reel_hash_bytes(0, grid, sizeof *grid);
    for (int i = 0; i < count && step_of(grid, &ripples[i]) <= step; i++)
        if (step_of(grid, &ripples[i]) > step - (int64_t)span)
            hash = reel_hash_bytes(hash, &ripples[i], sizeof ripples[i]);
    return hash;
}

static bool advance(render_stage *stage, ripple_field *field, reel_error *error) {
    const ripple_grid *grid = &field->grid;
    float dt = 1.0f / (float)grid->steps_a_second, stride = grid->speed * dt / grid->cell;
    gl_target older = field->states[1];
    field->states[1] = field->states[0];
    field->states[0] = older;
    gl_target_bind(&field->states[0]);
    reel_vec4 values = {stride * stride, expf(-DAMPING * dt), stride * 0.04f,
                        (float)grid->is_partial};
    return stage_filter(stage, PROGRAM_RIPPLE, &field->states[1], values, error);
}

static bool dent(render_stage *stage, const ripple_field *field, const reel_picture_ripple *ripple,
                 reel_error *error) {
    const ripple_grid *grid = &field->grid;
    float radius = reel_max(ripple->radius / grid->cell, NARROWEST_DENT);
    reel_vec4 values = {(ripple->place.x - grid->corner.x) / grid->cell,
                        (ripple->place.y - grid->corner.y) / grid->cell, radius,
                        reel_clamp(ripple->depth, -10, 10)};
    float reach = radius * DENT_REACH + 1;
    int left = (int)reel_clamp(values.x - reach, 0, (float)grid->columns);
    int bottom = (int)reel_clamp(values.y - reach, 0, (float)grid->rows);
    glScissor(left, bottom, (int)reel_clamp(values.x + reach, 0, (float)grid->columns) - left,
              (int)reel_clamp(values.y + reach, 0, (float)grid->rows) - bottom);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    bool is_drawn = stage_cover(stage, PROGRAM_RIPPLE, FEATURE_BLEND, &values, 1, error);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    return is_drawn;
}

static bool flatten(gl_device *device, ripple_field *field, reel_error *error) {
    gl_target_def def = {field->grid.columns, field->grid.rows, GL_RG16F};
    if (!gl_target_prepare(device, &field->states[1], def, error) ||
        !gl_target_prepare(device, &field->states[0], def, error))
        return false;
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    return true;
}

static ripple_field *find(const view_job *job, uint64_t water, bool any_player) {
    const water_set *set = &job->stage->water;
    for (int i = 0; i < set->field_count; i++) {
        ripple_field *field = &set->fields[i];
        if (field->water == water &&
            (any_player || !field->grid.is_partial || field->player == job->player))
            return field;
    }
    return NULL;
}

const ripple_field *ripples_find(const view_job *job, const reel_picture_water *water) {
    const ripple_field *field = find(job, water->key, job->player < 0);
    return field && field->is_used ? field : NULL;
}

static bool run(view_job *job, ripple_field *field, const reel_picture_ripple *ripples, int count,
                reel_error *error) {
    int64_t last = step_at(&field->grid, job->frame);
    int next = 0;
    while (next < count && step_of(&field->grid, &ripples[next]) <= field->step)
        next++;
    while (field->step < last) {
        field->step++;
        if (!advance(job->stage, field, error))
            return false;
        for (; next < count && step_of(&field->grid, &ripples[next]) <= field->step; next++)
            if (!dent(job->stage, field, &ripples[next], error))
                return false;
    }
    field->history = hash_history(&field->grid, ripples, count, field->step);
    field->is_used = true;
    return true;
}

bool ripples_update(view_job *job, const reel_picture_water *water, reel_error *error) {
    water_set *set = &job->stage->water;
    if (water->ripple_count == 0 || !job->stage->device->float_targets)
        return true;
    const reel_picture_ripple *ripples = job->frame->current->effects.ripples + water->first_ripple;
    ripple_field *field = find(job, water->key, false);
    ripple_grid grid = plan_grid(job, water, field ? &field->grid : NULL);
    if (!field) {
        if (!REEL_RESERVE(NULL, set->fields, set->field_capacity, set->field_count + 1))
            return reel_fail(error, "out of memory for the ripples");
        field = &set->fields[set->field_count++];
        *field = (ripple_field){water->key, job->player};
    }
    field->grid = grid;
    stage_reset_gl(job->stage, true);
    int64_t last = step_at(&grid, job->frame);
    if (last < field->step ||
        (double)(last - field->step) > LONGEST_CATCH_UP * grid.steps_a_second ||
        field->history != hash_history(&grid, ripples, water->ripple_count, field->step)) {
        int64_t first = step_of(&grid, &ripples[0]) - 1;
        int64_t earliest = last - (int64_t)((REEL_RIPPLE_LIFE + 1) * grid.steps_a_second);
        field->step = first > last ? last : first < earliest ? earliest : first;
        if (!flatten(job->stage->device, field, error))
            return false;
    }
    return run(job, field, ripples, water->ripple_count, error);
}

void ripples_end_frame(water_set *set, gl_device *device) {
    int kept = 0;
    for (int i = 0; i < set->field_count; i++) {
        ripple_field *field = &set->fields[i];
        if (field->is_used) {
            field->is_used = false;
            set->fields[kept++] = *field;
        } else {
            gl_target_free(device, &field->states[0]);
            gl_target_free(device, &field->states[1]);
        }
    }
    set->field_count = kept;
}

void ripples_free(water_set *set, gl_device *device) {
    for (int i = 0; i < set->field_count; i++)
        set->fields[i].is_used = false;
    ripples_end_frame(set, device);
    free(set->fields);
    *set = (water_set){0};
}
