// Shadows must not crawl as the camera moves. So a cascade is fitted to a sphere, whose size does
// not depend on where the camera looks, and it moves in whole texels.
#include "cascades.h"

#include <float.h>

// Texels around a cascade's sphere, for the filter and the offset along the normal.
enum {
    TILE_MARGIN = 8
};

// The share of a slice, at its far end, over which it fades into the next.
#define OVERLAP 0.12f

typedef struct span {
    float near, far;
} span;

typedef struct planner {
    const camera_view *view;
    reel_vec3 axes[3]; // across the map, up it, and along the light
    float nearest_caster;
    int size;
} planner;

// The depths of what is seen and lit. `near > far` if nothing is.
static span measure_receivers(const render_scene *scene, const draw_queue *seen,
                              const camera_view *view) {
    float corner =
        sqrtf(1 + view->half_size.x * view->half_size.x + view->half_size.y * view->half_size.y);
    span depths = {FLT_MAX, -FLT_MAX};
    for (int i = 0; i < seen->entry_count; i++) {
        const scene_part *part = &scene->parts[seen->entries[i].part];
        if (!(scene->batches[part->batch].features & FEATURE_LIT))
            continue;
        const extent_box *box = &part->box;
        float middle = reel_vec3_dot(box->center, view->forward);
        float reach = box_reach(box, view->forward), near = middle - reach;
        if (!view->orthographic) { // a floor passes under the camera, but is seen only from afar
            reel_vec3 away = reel_vec3_max(box->center, reel_vec3_negate(box->center));
            reel_vec3 gap = reel_vec3_max(reel_vec3_sub(away, box->extent), reel_v3(0, 0, 0));
            near = reel_max(near, reel_vec3_length(gap) / corner);
        }
        depths = (span){reel_min(depths.near, near), reel_max(depths.far, middle + reach)};
    }
    return depths;
}

// Spends the maps only on depths that hold something. The ends move in coarse steps, so that texels
// keep their size from frame to frame.
static span choose_depths(span seen, const camera_view *view, float distance) {
    float near = exp2f(floorf(2 * log2f(reel_max(seen.near, view->near_clip))) / 2);
    float far = exp2f(ceilf(2 * log2f(reel_max(seen.far * 1.25f, view->near_clip * 2))) / 2);
    if (view->framed_depth > 0) // a small subject gets sharp shadows too
        distance = reel_min(distance, 8 * view->framed_depth);
    if (near < reel_min(far, distance) / 16)
        near = 0;
    return (span){near, reel_min(far, near + distance)};
}

static float split_depth(span depths, const camera_view *view, float share) {
    float even = reel_lerp(depths.near, depths.far, share);
    if (view->orthographic)
        return even;
    float first = reel_max(depths.near, depths.far / 40);
    return reel_lerp(even, first * powf(depths.far / first, share), 0.85f);
}

// The smallest sphere around a slice of the view: its depth, and its radius.
static reel_vec2 enclose(const camera_view *view, span slice) {
    float spread = view->half_size.x * view->half_size.x + view->half_size.y * view->half_size.y;
    float middle = (slice.near + slice.far) / 2;
    if (!view->orthographic) {
        middle = reel_min(middle * (1 + spread), slice.far);
        spread *= slice.far * slice.far;
    }
    return (reel_vec2){middle, sqrtf((slice.far - middle) * (slice.far - middle) + spread)};
}

// Moves a coordinate that counts from the camera onto the world's grid of texels.
static float snap(float coordinate, reel_vec3 axis, reel_vec3 origin, float texel) {
    double shift =
        (double)axis.x * origin.x + (double)axis.y * origin.y + (double)axis.z * origin.z;
    return (float)(round((coordinate + shift) / texel) * texel - shift);
}

// A slice is much smaller than its sphere, so casters are culled against its corners.
static void bound_casters(const planner *state, span slice, float margin, reel_vec4 planes[5]) {
    const camera_view *view = state->view;
    for (int i = 0; i < 5; i++) {
        reel_vec3 outwards = reel_vec3_scale(state->axes[i / 2], i % 2 ? -1 : 1);
        float along = reel_vec3_dot(outwards, view->forward);
        float across = fabsf(reel_vec3_dot(outwards, view->right)) * view->half_size.x +
                       fabsf(reel_vec3_dot(outwards, view->up)) * view->half_size.y;
        float slope = view->orthographic ? along : along + across;
        float reach = reel_max(slope * slice.near, slope * slice.far);
        reach += view->orthographic ? across : 0;
        planes[i] = vec4_from(reel_vec3_negate(outwards), reach + margin);
    }
}

static void fit_cascade(const planner *state, span slice, int index, shadow_plan *plan,
                        frame_uniforms *uniforms) {
    const reel_vec3 *axes = state->axes;
    reel_vec2 sphere = enclose(state->view, slice);
    reel_vec3 center = reel_vec3_scale(state->view->forward, sphere.x);
    float texel = 2 * sphere.y / (float)(state->size - 2 * TILE_MARGIN);
    float half = texel * (float)state->size / 2;
    float x = snap(reel_vec3_dot(center, axes[0]), axes[0], state->view->origin, texel);
    float y = snap(reel_vec3_dot(center, axes[1]), axes[1], state->view->origin, texel);
    float back = reel_vec3_dot(center, axes[2]) + half;
    float front = reel_clamp(state->nearest_caster - texel, back - 2000 * half, back - 2 * half);
    float depth = back - front;

    shadow_cascade *cascade = &plan->cascades[index];
    reel_vec4 rows[4] = {vec4_from(reel_vec3_scale(axes[0], 1 / half), -x / half),
                         vec4_from(reel_vec3_scale(axes[1], 1 / half), -y / half),
                         vec4_from(reel_vec3_scale(axes[2], 2 / depth), -(back + front) / depth),
                         {0, 0, 0, 1}};
    cascade->to_clip = matrix_from_rows(rows);
    cascade->x = index % 2 * state->size;
    cascade->y = index / 2 * state->size;
    bound_casters(state, slice, TILE_MARGIN * texel, cascade->planes);
    uniforms->cascade_scales[index] = (reel_vec4){1 / texel, 1 / texel, 1 / depth, texel};
    uniforms->cascade_offsets[index] =
        (reel_vec4){(float)cascade->x + (half - x) / texel, (float)cascade->y + (half - y) / texel,
                    -front / depth};
}

static float find_nearest_caster(const render_scene *scene, reel_vec3 along) {
    float nearest = FLT_MAX;
    for (const scene_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
        if (part->casts_shadow)
            nearest = reel_min(nearest, reel_vec3_dot(part->box.center, along) -
                                            box_reach(&part->box, along));
    }
    return nearest;
}

static void choose_axes(reel_vec3 axes[3], reel_vec3 to_sun) {
    axes[2] = reel_vec3_negate(to_sun);
    reel_vec3 pole = fabsf(to_sun.y) < 0.999f ? reel_v3(0, 1, 0) : reel_v3(0, 0, 1);
    axes[0] = reel_vec3_normalize(reel_vec3_cross(axes[2], pole));
    axes[1] = reel_vec3_cross(axes[0], axes[2]);
}

void cascades_plan(shadow_plan *plan, frame_uniforms *uniforms, const render_scene *scene,
                   const draw_queue *seen, const camera_view *view, float distance,
                   const quality_preset *preset) {
    plan->count = 0;
    span receivers = measure_receivers(scene, seen, view);
    bool sunny = reel_vec3_length(vec4_xyz(uniforms->sun_light)) > 0;
    if (!sunny || !(distance > 0) || receivers.near > receivers.far)
        return;
    planner state = {view, .size = preset->cascade_size};
    choose_axes(state.axes, vec4_xyz(uniforms->to_sun));
    state.nearest_caster = find_nearest_caster(scene, state.axes[2]);
    if (state.nearest_caster == FLT_MAX)
        return;

    plan->count = preset->cascades;
    plan->width = 2 * state.size;
    plan->height = (plan->count + 1) / 2 * state.size;
    span depths = choose_depths(receivers, view, distance), slice = {depths.near};
    float fades[MAX_CASCADES], ends[MAX_CASCADES];
    for (int i = 0; i < MAX_CASCADES; i++) {
        fades[i] = ends[i] = FLT_MAX;
        if (i >= plan->count)
            continue;
        slice.far = split_depth(depths, view, (float)(i + 1) / (float)plan->count);
        fit_cascade(&state, slice, i, plan, uniforms);
        ends[i] = slice.far;
        fades[i] = slice.near = reel_lerp(slice.far, slice.near, OVERLAP);
    }
    uniforms->cascade_fades = (reel_vec4){fades[0], fades[1], fades[2], fades[3]};
    uniforms->cascade_ends = (reel_vec4){ends[0], ends[1], ends[2], ends[3]};
    uniforms->shadow = (reel_vec4){1.0f / plan->width, 1.0f / plan->height, slice.near, slice.far};
    for (int i = 0; i < 3; i++)
        uniforms->shadow_axes[i] = vec4_from(state.axes[i], 0);
}
