// The baker's rays beside bare Embree, which is handed the same rays ready made.
#include <stdio.h>
#include <stdlib.h>

#include <embree3/rtcore.h>

#include <reel/model_write.h>
#include <reel/random.h>

#include "../../tools/bake/tracer.h"
#include "bench.h"

enum {
    SIDE = 12,
    POINTS = 2048,
    SAMPLES = 256,
    RAYS = POINTS * SAMPLES,
    ROUNDS = 7
};

#define LENGTH 3.0f

typedef struct yard {
    posed_model posed;
    tracer *trace;
    tracer_fan fan;
    RTCDevice device;
    RTCScene scene;
    posed_point points[POINTS];
    reel_vec3 origins[POINTS], directions[RAYS];
    double open, peer_open;
} yard;

// Balls, rings and columns in rows on a floor.
static reel_model *make_model(reel_error *error) {
    static const reel_shape shapes[] = {REEL_SHAPE_SPHERE, REEL_SHAPE_TORUS, REEL_SHAPE_CYLINDER,
                                        REEL_SHAPE_PLANE};
    reel_model *models[REEL_COUNT(shapes)];
    bool has_all = true;
    for (int i = 0; i < REEL_COUNT(shapes); i++) {
        models[i] = reel_model_from_shape(shapes[i], reel_v3(1, i == 1 ? 0.3f : 1, 1), error);
        has_all &= models[i] != NULL;
    }
    reel_model_part parts[SIDE * SIDE + 1] = {reel_model_part_of(models[3])};
    parts[0].place.scale = reel_v3(2 * SIDE, 1, 2 * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        parts[i + 1] = reel_model_part_of(models[(i + row) % 3]);
        parts[i + 1].place.position = reel_v3(2 * (i % SIDE) - SIDE + 1, 0.55f, 2 * row - SIDE + 1);
    }
    reel_model *model = has_all ? reel_model_from_parts(parts, REEL_COUNT(parts), error) : NULL;
    for (int i = 0; i < REEL_COUNT(shapes); i++)
        reel_model_destroy(models[i]);
    return model;
}

// Half of the points are on the floor, and half on the shapes.
static void choose_rays(yard *it) {
    reel_rng rng = {1};
    for (int i = 0; i < POINTS; i++) {
        const posed_piece *piece = &it->posed.pieces[i % 2 ? 0 : 1 + i * SIDE * SIDE / POINTS];
        float u = reel_rng_range(&rng, 0.01f, 0.98f), v = reel_rng_range(&rng, 0.01f, 0.99f - u);
        int triangle = (int)reel_rng_int(&rng, 0, posed_triangle_count(piece) - 1);
        posed_point point = posed_point_at(&(posed_place){piece, triangle, {u, v, 1 - u - v}});
        point.normal = point.face;
        it->points[i] = point;
        it->origins[i] = reel_vec3_add_scaled(point.position, point.face, 2e-4f);
        reel_vec3 across, along;
        tracer_basis(point.normal, &across, &along);
        for (int ray = 0; ray < SAMPLES; ray++) {
            reel_vec3 local = it->fan.directions[ray];
            reel_vec3 sum = reel_vec3_add_scaled(reel_vec3_scale(across, local.x), along, local.y);
            it->directions[i * SAMPLES + ray] = reel_vec3_add_scaled(sum, point.normal, local.z);
        }
    }
}

static void build_peer(yard *it) {
    it->device = rtcNewDevice(NULL);
    it->scene = rtcNewScene(it->device);
    for (int i = 0; i < it->posed.piece_count; i++) {
        const posed_piece *piece = &it->posed.pieces[i];
        RTCGeometry mesh = rtcNewGeometry(it->device, RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   piece->positions, 0, 12, piece->primitive->vertex_count);
        rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   piece->primitive->indices, 0, 12, posed_triangle_count(piece));
        rtcCommitGeometry(mesh);
        rtcAttachGeometry(it->scene, mesh);
        rtcReleaseGeometry(mesh);
    }
    rtcCommitScene(it->scene);
}

// All that the baker does at a texel. Its extra rays do not count.
static void run_reel(void *context) {
    yard *it = context;
    it->open = 0;
    for (int i = 0; i < POINTS; i++) {
        if (!tracer_is_buried(it->trace, &it->points[i]))
            it->open += tracer_openness(it->trace, &it->fan, &it->points[i], 0) / POINTS;
    }
}

static void run_peer(void *context) {
    yard *it = context;
    struct RTCIntersectContext query;
    rtcInitIntersectContext(&query);
    int escaped = 0;
    for (int i = 0; i < RAYS; i++) {
        reel_vec3 from = it->origins[i / SAMPLES], way = it->directions[i];
        struct RTCRay ray = {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, LENGTH, ~0U};
        rtcOccluded1(it->scene, &query, &ray);
        escaped += ray.tfar >= 0;
    }
    it->peer_open = (double)escaped / RAYS;
}

static void measure(yard *it) {
    choose_rays(it);
    build_peer(it);
    bench_times times =
        bench_compare((bench_side){NULL, run_reel, it}, (bench_side){NULL, run_peer, it}, ROUNDS);
    bench_report(&(bench_row){.name = "ao",
                              .peer_name = "bare Embree",
                              .unit = "ns/ray",
                              .reel = times.reel * 1e9 / RAYS,
                              .peer = times.peer * 1e9 / RAYS,
                              .figures = {{"rays_per_second", RAYS / times.reel},
                                          {"peer_rays_per_second", RAYS / times.peer},
                                          {"triangles", it->posed.triangle_count},
                                          {"open", it->open},
                                          {"peer_open", it->peer_open}}});
    rtcReleaseScene(it->scene);
    rtcReleaseDevice(it->device);
}

bool bench_ao(void) {
    reel_error error = {"out of memory"};
    yard *it = calloc(1, sizeof *it);
    reel_model *model = it ? make_model(&error) : NULL;
    if (model && posed_model_init(&it->posed, model, NULL, NULL, &error) &&
        tracer_fan_hemisphere(&it->fan, SAMPLES, LENGTH))
        it->trace = tracer_create((const posed_model *[]){&it->posed}, 1, &error);
    bool is_ready = it && it->trace;
    if (is_ready)
        measure(it);
    else
        fprintf(stderr, "ao: %s\n", error.message);
    if (it) {
        tracer_destroy(it->trace);
        free(it->fan.directions);
        posed_model_free(&it->posed);
    }
    reel_model_destroy(model);
    free(it);
    return is_ready;
}
