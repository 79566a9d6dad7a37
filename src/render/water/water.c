// A water is drawn in three steps, which are the same from either side of it. Murk dims what is
// solid by how much water each pixel looks through. The result is copied, and what is blended and
// across the surface is added to the copy. The surface then shows the copy, bent, with a
// reflection over it.
#include "render/view_job.h"

#include "render/moment.h"

enum {
    UNIT_RIPPLES = UNIT_EMISSIVE_MAP,
    UNIT_REFLECTION = UNIT_BASE_MAP
};

// Surfaces this near in height share a mirror.
#define SAME_LEVEL 1e-3f

float water_side(const view_job *job, const reel_picture_water *water) {
    bool is_above =
        job->view.orthographic ? job->view.forward.y <= 0 : job->view.origin.y >= water->position.y;
    return is_above ? 1 : -1;
}

// The box of the water down to a depth, with its waves.
static extent_box bound(const view_job *job, const reel_picture_water *water, float depth) {
    float along = fabsf(water->heading.x) / 2, across = fabsf(water->heading.y) / 2;
    reel_vec3 center = reel_vec3_sub(water->position, job->view.origin);
    return (extent_box){{center.x, center.y - depth / 2, center.z},
                        {water->size.x * along + water->size.z * across,
                         depth / 2 + water->grid.peak,
                         water->size.x * across + water->size.z * along}};
}

static reel_picture_water at_moment(const reel_frame *frame, reel_picture_water water) {
    const reel_picture_effects *before = frame->previous ? &frame->previous->effects : NULL;
    for (int i = 0; before && i < before->water_count; i++) {
        if (before->waters[i].key != water.key)
            continue;
        water.grid.peak = reel_max(water.grid.peak, before->waters[i].grid.peak);
        if (!water.cut) {
            water.position =
                reel_vec3_lerp(before->waters[i].position, water.position, frame->blend);
            water.size = reel_vec3_lerp(before->waters[i].size, water.size, frame->blend);
        }
    }
    return water;
}

static bool is_level_with(const reel_picture_water *water, const reel_picture_water *other) {
    return other && fabsf(water->position.y - other->position.y) < SAME_LEVEL;
}

// Keeps the list in order of distance.
static void offer(view_job *job, const reel_picture_water *water) {
    const water_set *set = &job->stage->water;
    extent_box box = bound(job, water, water->size.y);
    // The mirror of a surface that is seen from above shows nothing of what is in it.
    if ((is_level_with(water, set->mirroring) && set->mirrored_side > 0) ||
        !box_is_inside(&box, job->view.planes, REEL_COUNT(job->view.planes)))
        return;
    reel_vec3 outside =
        reel_vec3_sub(reel_vec3_max(box.center, reel_vec3_negate(box.center)), box.extent);
    seen_water seen = {*water, reel_vec3_length(reel_vec3_max(outside, (reel_vec3){0}))};
    int place = job->water_count;
    job->water_count += job->water_count < MOST_WATERS_IN_VIEW;
    for (; place > 0 && job->waters[place - 1].distance > seen.distance; place--)
        if (place < MOST_WATERS_IN_VIEW)
            job->waters[place] = job->waters[place - 1];
    if (place < MOST_WATERS_IN_VIEW)
        job->waters[place] = seen;
}

// The part of the screen that all reflecting surfaces at this one's level cover.
static screen_box cover_level(const view_job *job, const reel_picture_water *level) {
    // Waves shift where the reflection is read.
    const float margin = 0.1f;
    reel_bounds all = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < job->water_count; i++) {
        extent_box box = bound(job, &job->waters[i].water, 0);
        if (job->waters[i].water.reflects && is_level_with(&job->waters[i].water, level))
            all = reel_bounds_union(all, (reel_bounds){reel_vec3_sub(box.center, box.extent),
                                                       reel_vec3_add(box.center, box.extent)});
    }
    extent_box box = box_from_bounds(all);
    screen_box cover = camera_view_cover(&job->view, &box);
    if (!(cover.min.x < cover.max.x && cover.min.y < cover.max.y))
        return cover;
    return (screen_box){{reel_max(cover.min.x - margin, -1), reel_max(cover.min.y - margin, -1)},
                        {reel_min(cover.max.x + margin, 1), reel_min(cover.max.y + margin, 1)}};
}

static bool draw_reflections(view_job *job, reel_error *error) {
    water_set *set = &job->stage->water;
    int drawn = 0;
    for (int i = 0; i < job->water_count && drawn < job->preset.mirrors; i++) {
        const reel_picture_water *water = &job->waters[i].water;
        if (!water->reflects || job->waters[i].reflection)
            continue;
        screen_box cover = cover_level(job, water);
        if (!(cover.min.x < cover.max.x && cover.min.y < cover.max.y))
            continue;
        float side = set->mirrored_side = water_side(job, water);
        set->mirroring = water;
        const gl_target *reflection = view_draw_reflection(
            job, (reel_vec4){0, side, 0, -side * water->position.y}, cover, error);
        set->mirroring = NULL;
        if (!reflection)
            return false;
        drawn++;
        for (int other = i; other < job->water_count; other++)
            if (job->waters[other].water.reflects &&
                is_level_with(&job->waters[other].water, water))
                job->waters[other].reflection = reflection;
    }
    return true;
}

bool water_prepare(view_job *job, reel_error *error) {
    const reel_picture_effects *all = &job->frame->current->effects;
    job->water = NULL;
    job->water_count = 0;
    for (int i = 0; i < all->water_count; i++) {
        reel_picture_water water = at_moment(job->frame, all->waters[i]);
        if (water.first_ripple < 0 || water.ripple_count < 0 ||
            water.first_ripple > all->ripple_count - water.ripple_count)
            return reel_fail(error, "picture: water %d reaches past the end of its ripples", i);
        // Ripples go on out of sight, so that turning to them does not take a long replay.
        if (job->player >= 0 && !ripples_update(job, &all->waters[i], error))
            return false;
        if (!grid_update(job, &water, error))
            return false;
        offer(job, &water);
    }
    return job->nesting > 0 || draw_reflections(job, error);
}

static float absorption(float left_after_a_metre) {
    return log2f(reel_clamp(left_after_a_metre, 1e-4f, 1));
}

// The cells whose texture shapes the surface: those of its grid, or else of its ripples.
static ripple_grid cells_of(const reel_picture_water *water, const ripple_field *field) {
    const reel_picture_grid *grid = &water->grid;
    if (grid->columns == 0)
        return field ? field->grid : (ripple_grid){.cell = 1, 1, 1};
    return (ripple_grid){{grid->center.x - (float)grid->columns * grid->cell / 2,
                          grid->center.y - (float)grid->rows * grid->cell / 2},
                         grid->cell,
                         grid->columns,
                         grid->rows};
}

void water_send(const view_job *job, const program *shader) {
    const reel_picture_water *water = job->water;
    const ripple_field *field = ripples_find(job, water);
    const grid_textures *grid = grid_find(&job->stage->water, water);
    const ripple_grid cells = cells_of(water, field);
    reel_vec3 tint = {absorption(water->tint.x), absorption(water->tint.y),
                      absorption(water->tint.z)};
    const reel_vec4 values[] = {
        vec4_from(reel_vec3_sub(water->position, job->view.origin), water->size.y),
        {water->heading.x, water->heading.y, water->size.x / 2, water->size.z / 2},
        vec4_from(water->color, absorption(0.03f) / water->visibility),
        vec4_from(tint, water->caustics),
        {water->waves, water->wave_length, water->refraction, water->foam},
        {cells.corner.x, cells.corner.y, 1 / (cells.cell * (float)cells.columns),
         1 / (cells.cell * (float)cells.rows)},
        {field || grid ? cells.cell : 0, field ? ripples_lead(field, job->frame) : 0,
         water_side(job, water)},
        {water->flow.x, water->flow.y}};
    effects_send(shader, "u_water", values, REEL_COUNT(values));
    GLuint ripples = field ? field->states[0].texture : 0;
    effects_bind(shader, "u_ripples", UNIT_RIPPLES, grid ? grid->surface : ripples);
}

static uint32_t features_of(const reel_picture_water *water) {
    return FEATURE_WATER | (water->grid.columns > 0 ? FEATURE_GRID : 0);
}

static bool draw_murk(view_job *job, reel_error *error) {
    const uint32_t wanted = FEATURE_SHADOW | FEATURE_MULTISAMPLED | FEATURE_FOG;
    extent_box box = bound(job, job->water, job->water->size.y);
    if (!view_capture(job, CAPTURE_COLOR | CAPTURE_DEPTH, error))
        return false;
    const program *shader =
        effects_use(job, PROGRAM_MURK, (job->features & wanted) | features_of(job->water), error);
    if (!shader)
        return false;
    water_send(job, shader);
    if (view_scissor(job, camera_view_cover(&job->view, &box)))
        effects_draw(job, &(gl_call){GL_ROLE_FILTER, "murk", GL_TRIANGLES, 3});
    view_scissor(job, WHOLE_SCREEN);
    return true;
}

// Leaves what shows through the surface where capture.glsl reads it.
static bool capture_far_side(view_job *job, const gl_target **copy, reel_error *error) {
    const draw_queue *seen = &job->stage->seen;
    if (job->stage->effects.particles.count == 0 && seen->run_count == seen->solid_run_count)
        return view_capture(job, CAPTURE_COLOR, error);
    gl_target_def def = {job->width, job->height, job->format, GL_DEPTH_COMPONENT24};
    *copy = target_pool_take(&job->stage->targets, def, error);
    if (!*copy)
        return false;
    gl_target_copy(job->target, *copy, CAPTURE_COLOR | CAPTURE_DEPTH);
    gl_target_bind(*copy);
    bool is_drawn = effects_draw_across_water(job, error);
    gl_target_bind(job->target);
    gl_bind_texture(UNIT_SCENE_COLOR, (*copy)->texture, 0);
    return is_drawn;
}

static bool draw_surface(view_job *job, const gl_target *reflection, reel_error *error) {
    const gl_target *copy = NULL;
    uint32_t features = job->features | FEATURE_LIT | features_of(job->water);
    features |= reflection ? FEATURE_BASE_MAP : 0;
    const program *shader = capture_far_side(job, &copy, error)
                                ? effects_use(job, PROGRAM_WATER, features, error)
                                : NULL;
    if (shader) {
        water_send(job, shader);
        gl_bind_texture(UNIT_REFLECTION, reflection ? reflection->texture : 0, 0);
        gl_call call = {GL_ROLE_MESH, "water", GL_TRIANGLE_STRIP, 4};
        const reel_picture_grid *grid = &job->water->grid;
        if (grid->columns > 0) {
            grid_send(job, shader);
            // A strip for each row, with a border that reaches to the sides of the box.
            call.count = 2 * (grid->columns + 2);
            call.instances = grid->rows + 1;
            job->stats->scene.triangles += (call.count - 2) * grid->rows;
        }
        glDepthMask(GL_TRUE);
        effects_draw(job, &call);
        glDepthMask(GL_FALSE);
    }
    gl_bind_texture(UNIT_SCENE_COLOR, job->capture->texture, 0);
    target_pool_give(&job->stage->targets, copy);
    return shader != NULL;
}

bool water_draw(view_job *job, reel_error *error) {
    for (int i = job->water_count - 1; i >= 0; i--) {
        const seen_water *seen = &job->waters[i];
        extent_box top = bound(job, &seen->water, 0);
        bool shows_surface = !is_level_with(&seen->water, job->stage->water.mirroring) &&
                             box_is_inside(&top, job->view.planes, REEL_COUNT(job->view.planes));
        job->water = &seen->water;
        if (!draw_murk(job, error) ||
            (shows_surface && !draw_surface(job, seen->reflection, error)))
            return false;
    }
    for (int i = 0; i < job->water_count; i++)
        target_pool_give(&job->stage->targets, job->waters[i].reflection);
    return true;
}
