// Traces the frames of a model. No GPU takes part, so the pixels are the same with any driver.
#include "sprites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/anim.h>

#include "../bake/tracer.h"
#include "../import/import.h"

enum {
    // Samples along each side of a pixel.
    FINENESS = 3,
    // Rays from each sample that look for the sky.
    SKY_RAYS = 4
};

// The camera and the sun go round the model, which stays still.
typedef struct shot {
    const sprite_job *job;
    const posed_model *posed;
    const tracer *trace;
    const tracer_fan *fan;
    reel_vec3 right, up, to_eye, to_sun;
    // How far out the rays start.
    float reach;
    reel_sprite_frame *frame;
} shot;

// As the engine's default sun and sky light a matt surface.
static reel_vec3 shade(const shot *it, const tracer_hit *hit, uint64_t seed) {
    const reel_material *material = hit->place.piece->material;
    reel_vec4 base = posed_color(it->posed, &hit->place);
    reel_vec3 color = {base.x, base.y, base.z}, emitted = material->emissive;
    if (material->unlit)
        return color;
    const reel_texture_use *glow = &material->emissive_map;
    if (glow->image >= 0) {
        reel_vec4 map = texel_sample(it->posed->model->images[glow->image], glow,
                                     posed_uv(&hit->place, glow->uv_set), true);
        emitted = reel_vec3_mul(emitted, reel_v3(map.x, map.y, map.z));
    }
    posed_point point = posed_point_at(&hit->place);
    if (reel_vec3_dot(point.face, it->to_eye) < 0)
        point = (posed_point){point.position, reel_vec3_negate(point.normal),
                              reel_vec3_negate(point.face)};
    float sun = reel_max(reel_vec3_dot(point.normal, it->to_sun), 0);
    tracer_hit blocker;
    // Half a pixel off the surface, a coarse mesh does not shadow itself in facets.
    reel_vec3 lifted =
        reel_vec3_add_scaled(point.position, point.face, 0.5f / it->job->set->density);
    if (sun > 0 && tracer_cast(it->trace, lifted, it->to_sun, INFINITY, (reel_vec3){0}, &blocker))
        sun = 0;
    float open = 0.3f + 0.7f * tracer_openness(it->trace, it->fan, &point, seed);
    reel_vec3 sky =
        reel_vec3_scale(reel_v3(0.46f, 0.5f, 0.58f), open * (0.85f + 0.15f * point.normal.y));
    reel_vec3 light = reel_vec3_add_scaled(sky, reel_v3(0.9f, 0.82f, 0.66f), sun);
    return reel_vec3_add(reel_vec3_mul(color, light), emitted);
}

// Whether a ray that missed the model lands in its shadow, and how much nearer than the origin.
// That depth is of a shallow funnel around the origin, so that rising ground does not bury it.
static bool meets_shadow(const shot *it, reel_vec3 through, float *nearer) {
    tracer_hit blocker;
    const sprite_settings *settings = it->job->settings;
    if (settings->shadow <= 0 || it->to_eye.y <= 0.05f)
        return false;
    reel_vec3 ground = reel_vec3_add_scaled(through, it->to_eye, -through.y / it->to_eye.y);
    if (!tracer_cast(it->trace, ground, it->to_sun, INFINITY, (reel_vec3){0}, &blocker))
        return false;
    *nearer = ((float)settings->shadow_slope * reel_vec3_length(ground) - through.y) / it->to_eye.y;
    return true;
}

// The depth is that of the middle sample if it hits, or else of the nearest.
static void trace_pixel(const shot *it, int x, int y) {
    const float share = 1.0f / (FINENESS * FINENESS), density = it->job->set->density;
    reel_vec3 sum = {0};
    float cover = 0, shadow = 0, depth = -INFINITY, middle = NAN, ground = 0;
    for (int i = 0; i < FINENESS * FINENESS; i++) {
        int row = i / FINENESS;
        float across = (float)(it->frame->left + x) + (i % FINENESS + 0.5f) / FINENESS;
        float down = (float)(it->frame->top + y) + ((float)row + 0.5f) / FINENESS;
        reel_vec3 through = reel_vec3_add_scaled(reel_vec3_scale(it->right, across / density),
                                                 it->up, -down / density);
        tracer_hit hit;
        if (tracer_cast(it->trace, reel_vec3_add_scaled(through, it->to_eye, it->reach),
                        reel_vec3_negate(it->to_eye), INFINITY, (reel_vec3){0}, &hit)) {
            uint64_t turn = (uint64_t)i * (UINT64_MAX / (FINENESS * FINENESS));
            sum = reel_vec3_add_scaled(sum, reel_vec3_min(shade(it, &hit, turn), reel_v3(1, 1, 1)),
                                       share);
            cover += share;
            depth = reel_max(depth, it->reach - hit.distance);
            middle = i == FINENESS * FINENESS / 2 ? it->reach - hit.distance : middle;
        } else if (meets_shadow(it, through, &ground)) {
            shadow += share * (float)it->job->settings->shadow;
        }
    }
    depth = cover == 0 ? ground : isnan(middle) ? depth : middle;
    texel_store(texel_at(&it->frame->image, x, y),
                (reel_vec4){sum.x, sum.y, sum.z, cover + shadow});
    it->frame->depths[y * it->frame->image.width + x] = sprites_depth_steps(depth * density);
}

static void trace_rows(void *context, int begin, int end, int thread) {
    const shot *it = context;
    (void)thread;
    for (int y = begin; y < end; y++) {
        for (int x = 0; x < it->frame->image.width; x++)
            trace_pixel(it, x, y);
    }
}

// Mirror images must be lit from the middle; the others are lit from the upper left.
static void aim(shot *it, int direction) {
    const reel_sprite_set *set = it->job->set;
    float yaw = set->turn + 2 * (float)REEL_PI * (float)direction / (float)set->directions;
    reel_quat camera = reel_quat_euler(-yaw, -set->pitch, 0);
    it->right = reel_quat_rotate(camera, reel_v3(1, 0, 0));
    it->up = reel_quat_rotate(camera, reel_v3(0, 1, 0));
    it->to_eye = reel_quat_rotate(camera, reel_v3(0, 0, 1));
    reel_vec3 to_sun = set->mirrored ? reel_v3(0, 0.85f, 0.5f) : reel_v3(-0.55f, 0.73f, 0.4f);
    it->to_sun = reel_quat_rotate(reel_quat_euler(-yaw, 0, 0), reel_vec3_normalize(to_sun));
}

// In pixels from the origin, with its shadow.
static reel_bounds measure(const shot *it) {
    const posed_model *posed = it->posed;
    reel_bounds box = REEL_BOUNDS_EMPTY;
    for (const posed_piece *piece = posed->pieces; piece < posed->pieces + posed->piece_count;
         piece++) {
        for (int i = 0; i < 2 * piece->primitive->vertex_count; i++) {
            reel_vec3 point = piece->positions[i / 2];
            if (i % 2 && it->job->settings->shadow > 0 && point.y > 0)
                point = reel_vec3_add_scaled(point, it->to_sun, -point.y / it->to_sun.y);
            reel_vec3 seen = {reel_vec3_dot(point, it->right), -reel_vec3_dot(point, it->up), 0};
            box = reel_bounds_add(box, reel_vec3_scale(seen, it->job->set->density));
        }
    }
    const double *crop = it->job->crop;
    float scale = (float)it->job->settings->scale;
    reel_vec3 low = reel_vec3_scale(reel_v3((float)crop[0], (float)crop[1], 0), scale);
    reel_vec3 high = reel_vec3_add_scaled(low, reel_v3((float)crop[2], (float)crop[3], 0), scale);
    if (crop[2] == 0) {
        low = reel_v3(-1e8f, -1e8f, 0);
        high = reel_v3(1e8f, 1e8f, 0);
    }
    box.min = reel_vec3_min(reel_vec3_max(box.min, low), high);
    box.max = reel_vec3_max(reel_vec3_min(box.max, high), box.min);
    return box;
}

static bool shoot_pose(sprite_job *job, const posed_model *posed, const reel_sprite_clip *clip,
                       int frame, reel_error *error) {
    float size = reel_vec3_distance(posed->bounds.min, posed->bounds.max);
    tracer_fan fan;
    tracer *trace = tracer_create(&posed, 1, error);
    bool is_done =
        (tracer_fan_hemisphere(&fan, SKY_RAYS, size / 4) || reel_fail(error, "out of memory")) &&
        trace;
    shot it = {job, posed, trace, &fan, .reach = reel_vec3_length(posed->bounds.min) + 1.1f * size};
    for (int i = 0; is_done && i < reel_sprite_set_stored(job->set); i++) {
        aim(&it, i);
        it.frame = &job->set->frames[clip->first_frame + i * clip->frame_count + frame];
        reel_bounds box = measure(&it);
        int left = (int)floorf(box.min.x), top = (int)floorf(box.min.y);
        is_done = sprites_start_frame(it.frame, left, top, (int)ceilf(box.max.x) - left,
                                      (int)ceilf(box.max.y) - top, error);
        if (is_done)
            reel_jobs_run(job->jobs, it.frame->image.height, 2, trace_rows, &it);
        is_done = is_done && sprites_finish_frame(job, it.frame, error);
    }
    free(fan.directions);
    tracer_destroy(trace);
    return is_done;
}

typedef struct actor {
    reel_model *model;
    reel_rig *rig;
    reel_pose *pose;
    reel_mat4 *matrices;
    // Frames, for the progress.
    double done, total;
} actor;

static int count_frames(const sprite_job *job, const reel_clip *clip) {
    return (int)fmin(fmax(round(clip->duration * job->settings->rate), 1), 1e6);
}

// The last moment of a loop is its first again, so it gets no frame.
static bool is_loop(actor *it, int clip) {
    size_t count = (size_t)it->model->node_count;
    reel_pose_sample(it->pose, clip, 0);
    reel_pose_matrices(it->pose, it->matrices);
    reel_pose_sample(it->pose, clip, it->model->clips[clip].duration);
    reel_pose_matrices(it->pose, it->matrices + count);
    for (size_t i = 0; i < 16 * count; i++) {
        float first = it->matrices[i / 16].m[i % 16], last = it->matrices[count + i / 16].m[i % 16];
        if (fabsf(first - last) > 0.05f * (1 + fabsf(first)))
            return false;
    }
    return true;
}

// An `index` of -1 is the rest pose.
static bool shoot_clip(sprite_job *job, actor *it, int index, reel_error *error) {
    const reel_clip *source = index < 0 ? &(reel_clip){"rest"} : &it->model->clips[index];
    int count = count_frames(job, source);
    double rate = count > 1 ? count / (double)source->duration : job->settings->rate;
    double step = (double)source->duration / (count == 1 || is_loop(it, index) ? count : count - 1);
    const reel_sprite_clip *clip = sprites_add_clip(job, source->name, count, rate, error);
    bool is_done = clip != NULL;
    for (int i = 0; is_done && i < count; i++) {
        posed_model posed;
        if (index >= 0) {
            reel_pose_sample(it->pose, index, (float)(i * step));
            reel_pose_matrices(it->pose, it->matrices);
        }
        is_done = posed_model_init(&posed, it->model, index < 0 ? NULL : it->matrices,
                                   index < 0 ? NULL : reel_pose_weights(it->pose), error) &&
                  (posed.triangle_count > 0 || reel_fail(error, "it has no triangles to draw")) &&
                  shoot_pose(job, &posed, clip, i, error);
        posed_model_free(&posed);
        if (is_done)
            batch_report(&job->progress, ++it->done / it->total);
    }
    return is_done;
}

static bool check_clips(const sprite_job *job, const reel_model *model, reel_error *error) {
    reel_bytes names = {0};
    for (const reel_clip *clip = model->clips; clip < model->clips + model->clip_count; clip++)
        reel_bytes_append(&names, clip->name, strlen(clip->name) + 1);
    reel_bytes_append(&names, "rest", sizeof "rest");
    bool is_good = sprites_check_clips(job, &names, error);
    reel_bytes_free(&names);
    return is_good;
}

static bool shoot_model(sprite_job *job, actor *it, reel_error *error) {
    const reel_model *model = it->model;
    if (!check_clips(job, model, error))
        return false;
    it->matrices = calloc(2 * (size_t)model->node_count + 1, sizeof *it->matrices);
    it->rig = it->matrices ? reel_rig_create(model, error) : NULL;
    it->pose = it->rig ? reel_pose_create(it->rig, NULL, error) : NULL;
    if (!it->pose)
        return it->matrices ? false : reel_fail(error, "out of memory");
    bool has_rest = model->clip_count == 0 ||
                    (job->settings->clips && sprites_wants_clip(job->settings, "rest") &&
                     reel_model_find_clip(model, "rest") < 0);
    it->total = has_rest;
    for (const reel_clip *clip = model->clips; clip < model->clips + model->clip_count; clip++)
        it->total += sprites_wants_clip(job->settings, clip->name) ? count_frames(job, clip) : 0;
    bool is_done = !has_rest || shoot_clip(job, it, -1, error);
    for (int i = 0; is_done && i < model->clip_count; i++)
        is_done = !sprites_wants_clip(job->settings, model->clips[i].name) ||
                  shoot_clip(job, it, i, error);
    return is_done;
}

bool sprites_from_model(sprite_job *job, reel_error *error) {
    actor it = {import_model((reel_source){0}, job->path, error)};
    if (!it.model)
        return false;
    for (int i = 0; i < it.model->warning_count; i++)
        fprintf(stderr, "warning: %s\n", it.model->warnings[i]);
    bool is_done = (reel_model_stand_up(it.model, error) && shoot_model(job, &it, error)) ||
                   reel_fail_within(error, "%s", job->path);
    reel_pose_destroy(it.pose);
    reel_rig_destroy(it.rig);
    reel_model_destroy(it.model);
    free(it.matrices);
    return is_done;
}
