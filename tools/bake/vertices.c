// Baking into vertex colours. A vertex may lie in a wall or on a crease, so each triangle measures
// a point just inside each of its corners.
#include "bake.h"

#include <stdlib.h>

#include "asset/model_private.h"

typedef struct corner_work {
    const bake_job *job;
    const posed_piece *piece;
    // The light at each corner, and 1; or zeros.
    reel_vec4 *corners;
} corner_work;

// A corner that is buried takes the light from farther into its triangle.
static void bake_corners(void *context, int begin, int end, int thread) {
    static const float insets[] = {0.001f, 0.05f, 0.2f, 0.4f};
    const corner_work *work = context;
    (void)thread;
    for (int corner = begin; corner < end; corner++) {
        uint64_t number = 3 * (uint64_t)work->piece->first_triangle + (uint64_t)corner;
        for (int i = 0; i < REEL_COUNT(insets) && work->corners[corner].w == 0; i++) {
            posed_place place = {work->piece, corner / 3, {insets[i], insets[i], insets[i]}};
            place.weights[corner % 3] = 1 - 2 * insets[i];
            bake_sample it;
            if (bake_sample_at(work->job, &place, number, &it))
                work->corners[corner] = (reel_vec4){it.light.x, it.light.y, it.light.z, 1};
        }
    }
}

static void gather(const bake_job *job, const corner_work *work, reel_vec4 *colors) {
    const reel_primitive *primitive = work->piece->primitive;
    for (int i = 0; i < primitive->index_count; i++) {
        reel_vec4 *sum = &colors[primitive->indices[i]], light = work->corners[i];
        *sum = (reel_vec4){sum->x + light.x, sum->y + light.y, sum->z + light.z, sum->w + light.w};
    }
    for (int i = 0; i < primitive->vertex_count; i++) {
        reel_vec4 sum = colors[i].w > 0 ? colors[i] : job->dark;
        reel_vec4 own = primitive->colors ? primitive->colors[i] : (reel_vec4){1, 1, 1, 1};
        colors[i] =
            (reel_vec4){own.x * sum.x / sum.w, own.y * sum.y / sum.w, own.z * sum.z / sum.w, own.w};
    }
}

bool bake_into_vertices(bake_job *job, reel_error *error) {
    const posed_model *surface = &job->surface;
    double total = surface->triangle_count;
    bool has_any = false;
    for (int i = 0; i < surface->piece_count; i++) {
        const posed_piece *piece = &surface->pieces[i];
        reel_primitive *primitive = (reel_primitive *)piece->primitive;
        corner_work work = {job, piece, calloc((size_t)primitive->index_count, sizeof(reel_vec4))};
        reel_vec4 *colors = model_alloc(job->model, primitive->vertex_count, sizeof *colors);
        if (!work.corners || !colors) {
            free(work.corners);
            return reel_fail(error, "out of memory");
        }
        bake_run(job, primitive->index_count, bake_corners, &work, piece->first_triangle / total,
                 (piece->first_triangle + posed_triangle_count(piece)) / total);
        for (int corner = 0; corner < primitive->index_count; corner++)
            has_any |= work.corners[corner].w > 0;
        gather(job, &work, colors);
        primitive->colors = colors;
        free(work.corners);
    }
    return has_any || bake_fail_unseen(job, error);
}
