// The light at one place: occlusion, shaped by spread and colour, and dirt.
#include "bake.h"

#include <reel/hash.h>

#include "../texels.h"

enum {
    // Between two reports of progress.
    ROUND_SIZE = 8192,
    SLICE_SIZE = 64
};

static bool search(const bake_job *job, const posed_point *low, float side, float *reach,
                   posed_point *found) {
    reel_vec3 direction = reel_vec3_scale(low->normal, side);
    // It starts a little behind, to find detail that lies in the surface itself.
    float back = (float)job->settings.reach * 1e-3f;
    tracer_hit hit;
    if (!tracer_cast(job->detail, reel_vec3_add_scaled(low->position, direction, -back), direction,
                     *reach + back, low->normal, &hit))
        return false;
    *reach = reel_max(hit.distance - back, 0);
    *found = posed_point_at(&hit.place);
    return true;
}

// Moves a point along its normal, either way, to the nearest detail that faces the same way.
static bool move_to_detail(const bake_job *job, posed_point *point) {
    const posed_point low = *point;
    float reach = (float)job->settings.reach;
    bool is_above = search(job, &low, 1, &reach, point);
    return search(job, &low, -1, &reach, point) || is_above;
}

// A painted mask follows the first UV set. Without that set it is seen from above.
static float mask_at(const bake_job *job, const posed_place *place, reel_vec3 position) {
    if (!job->mask) {
        reel_vec3 scaled = reel_vec3_scale(position, 1 / (float)job->settings.dirt_size);
        return reel_clamp((texel_noise(scaled, job->seed) - 0.38f) * 4, 0, 1);
    }
    reel_bounds box = job->surface.bounds;
    reel_vec2 from_above = {(position.x - box.min.x) / (box.max.x - box.min.x),
                            (position.z - box.min.z) / (box.max.z - box.min.z)};
    bool has_uvs = place->piece->primitive->uvs[0] && !job->is_scene;
    reel_wrap wrap = has_uvs ? REEL_WRAP_REPEAT : REEL_WRAP_CLAMP;
    reel_texture_use use = {.wrap_u = wrap, .wrap_v = wrap, .transform = {1, 0, 0, 1, 0, 0}};
    reel_vec4 texel =
        texel_sample(job->mask, &use, has_uvs ? posed_uv(place, 0) : from_above, false);
    return (texel.x + texel.y + texel.z) / 3 * texel.w;
}

static reel_vec3 toward(reel_vec4 color, float amount) {
    return reel_vec3_lerp(reel_v3(1, 1, 1), reel_v3(color.x, color.y, color.z), amount);
}

bool bake_sample_at(const bake_job *job, const posed_place *place, uint64_t number,
                    bake_sample *sample) {
    const bake_settings *settings = &job->settings;
    posed_point point = posed_point_at(place);
    if (reel_vec3_dot(point.face, point.face) == 0 ||
        (job->detail && !move_to_detail(job, &point)) || tracer_is_buried(job->casters, &point))
        return false;
    float open =
        tracer_openness(job->casters, &job->fan, &point, reel_hash_number(job->seed, number));
    float lit = settings->spread == 1 ? open : (float)reel_pow(open, settings->spread);
    *sample = (bake_sample){toward(job->dark, 1 - lit), point.normal};
    if (settings->dirt > 0) {
        // A wall's foot, which is half open, gathers all the dirt that is asked for.
        float dirt = (float)settings->dirt * 2 * (1 - open) * mask_at(job, place, point.position);
        sample->light = reel_vec3_mul(sample->light, toward(job->dirty, reel_min(dirt, 1)));
    }
    return true;
}

typedef struct round_of_work {
    reel_job work;
    void *context;
    int first;
} round_of_work;

static void run_slice(void *context, int begin, int end, int thread) {
    const round_of_work *round = context;
    round->work(round->context, round->first + begin, round->first + end, thread);
}

void bake_run(bake_job *job, int count, reel_job work, void *context, double from, double to) {
    for (int first = 0; first < count; first += ROUND_SIZE) {
        int size = count - first < ROUND_SIZE ? count - first : ROUND_SIZE;
        reel_jobs_run(job->jobs, size, SLICE_SIZE, run_slice,
                      &(round_of_work){work, context, first});
        batch_report(&job->progress, from + (to - from) * (first + size) / count);
    }
}

bool bake_fail_unseen(const bake_job *job, reel_error *error) {
    if (job->detail)
        return reel_fail(error,
                         "no part of %s is within %g m of it: line them up, or raise --reach",
                         job->settings.high, job->settings.reach);
    return reel_fail(error, "none of it can be seen: its triangles have no area, or are buried");
}
