#include "tracer.h"

#include <stdlib.h>

#include <embree3/rtcore.h>

// How far a ray starts from its surface, as a share of its distance from the origin.
#define LIFT 2e-5f
// Embree rejects what lies farther out.
#define FARTHEST 1e15f

typedef struct traced_piece {
    const posed_model *model;
    const posed_piece *piece;
} traced_piece;

struct tracer {
    RTCDevice device;
    RTCScene scene;
    // By their geometry's id.
    traced_piece *pieces;
};

static void pass_where_clear(const struct RTCFilterFunctionNArguments *query) {
    const traced_piece *traced = query->geometryUserPtr;
    const reel_material *material = traced->piece->material;
    float cutoff = material->alpha_mode == REEL_ALPHA_MODE_MASK ? material->alpha_cutoff : 0.5f;
    // Each member of a hit is an array, with an item for each ray.
    const float *us = (const float *)query->hit + 3 * query->N, *vs = us + query->N;
    const unsigned *triangles = (const unsigned *)query->hit + 5 * query->N;
    for (unsigned i = 0; i < query->N; i++) {
        posed_place place = {traced->piece, (int)triangles[i], {1 - us[i] - vs[i], us[i], vs[i]}};
        if (query->valid[i] && posed_color(traced->model, &place).w < cutoff)
            query->valid[i] = 0;
    }
}

typedef struct cast_context {
    struct RTCIntersectContext embree;
    reel_vec3 facing;
} cast_context;

// These rays are cast one at a time.
static void pass_where_turned_away(const struct RTCFilterFunctionNArguments *query) {
    const posed_piece *piece = ((const traced_piece *)query->geometryUserPtr)->piece;
    reel_vec3 face = posed_face(piece, (int)((const struct RTCHit *)query->hit)->primID);
    if (reel_vec3_dot(face, ((const cast_context *)query->context)->facing) < 0)
        query->valid[0] = 0;
    else if (piece->material->alpha_mode != REEL_ALPHA_MODE_OPAQUE)
        pass_where_clear(query);
}

static void add_piece(tracer *trace, unsigned id) {
    const posed_piece *piece = trace->pieces[id].piece;
    RTCGeometry geometry = rtcNewGeometry(trace->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               piece->positions, 0, sizeof(reel_vec3),
                               (size_t)piece->primitive->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               piece->primitive->indices, 0, 3 * sizeof(uint32_t),
                               (size_t)posed_triangle_count(piece));
    rtcSetGeometryUserData(geometry, &trace->pieces[id]);
    rtcSetGeometryIntersectFilterFunction(geometry, pass_where_turned_away);
    if (piece->material->alpha_mode != REEL_ALPHA_MODE_OPAQUE)
        rtcSetGeometryOccludedFilterFunction(geometry, pass_where_clear);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(trace->scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

static float reach_of(reel_vec3 point) {
    return reel_max(fabsf(point.x), reel_max(fabsf(point.y), fabsf(point.z)));
}

static bool build(tracer *trace, const posed_model *const *models, int count, reel_error *error) {
    size_t piece_count = 1;
    for (int i = 0; i < count; i++) {
        reel_bounds box = models[i]->bounds;
        if (models[i]->piece_count && reel_max(reach_of(box.min), reach_of(box.max)) > FARTHEST)
            return reel_fail(error, "it reaches too far from its origin to trace");
        piece_count += (size_t)models[i]->piece_count;
    }
    trace->pieces = calloc(piece_count, sizeof *trace->pieces);
    // One thread builds the same tree each time, which settles ties in the same way.
    trace->device = trace->pieces ? rtcNewDevice("threads=1") : NULL;
    if (!trace->device)
        return reel_fail(error, "Embree could not start (error %d)", rtcGetDeviceError(NULL));
    trace->scene = rtcNewScene(trace->device);
    rtcSetSceneBuildQuality(trace->scene, RTC_BUILD_QUALITY_HIGH);
    unsigned id = 0;
    for (int model = 0; model < count; model++) {
        for (int i = 0; i < models[model]->piece_count; i++) {
            trace->pieces[id] = (traced_piece){models[model], &models[model]->pieces[i]};
            add_piece(trace, id++);
        }
    }
    rtcCommitScene(trace->scene);
    enum RTCError failure = rtcGetDeviceError(trace->device);
    return failure == RTC_ERROR_NONE || reel_fail(error, "Embree failed (error %d)", failure);
}

tracer *tracer_create(const posed_model *const *models, int count, reel_error *error) {
    tracer *trace = calloc(1, sizeof *trace);
    if (trace ? build(trace, models, count, error) : reel_fail(error, "out of memory"))
        return trace;
    tracer_destroy(trace);
    return NULL;
}

void tracer_destroy(tracer *trace) {
    if (!trace)
        return;
    if (trace->scene)
        rtcReleaseScene(trace->scene);
    if (trace->device)
        rtcReleaseDevice(trace->device);
    free(trace->pieces);
    free(trace);
}

static struct RTCRay make_ray(reel_vec3 origin, reel_vec3 direction, float length) {
    return (struct RTCRay){.org_x = origin.x,
                           .org_y = origin.y,
                           .org_z = origin.z,
                           .dir_x = direction.x,
                           .dir_y = direction.y,
                           .dir_z = direction.z,
                           .tfar = length,
                           .mask = ~0U};
}

bool tracer_cast(const tracer *trace, reel_vec3 origin, reel_vec3 direction, float length,
                 reel_vec3 facing, tracer_hit *hit) {
    cast_context context = {.facing = facing};
    rtcInitIntersectContext(&context.embree);
    struct RTCRayHit cast = {make_ray(origin, direction, length),
                             {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(trace->scene, &context.embree, &cast);
    if (cast.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return false;
    const traced_piece *traced = &trace->pieces[cast.hit.geomID];
    float u = cast.hit.u, v = cast.hit.v;
    *hit = (tracer_hit){
        {traced->piece, (int)cast.hit.primID, {1 - u - v, u, v}}, traced->model, cast.ray.tfar};
    return true;
}

static reel_vec3 lift(const posed_point *point) {
    return reel_vec3_add_scaled(point->position, point->face,
                                LIFT * reel_max(reach_of(point->position), 0.5f));
}

static reel_vec3 combine(reel_vec3 local, reel_vec3 across, reel_vec3 along, reel_vec3 axis) {
    reel_vec3 sum = reel_vec3_add_scaled(reel_vec3_scale(across, local.x), along, local.y);
    return reel_vec3_add_scaled(sum, axis, local.z);
}

// Where two solids touch, a back and a front are equally near, and the back counts.
static bool sees_a_back(const tracer *trace, reel_vec3 origin, reel_vec3 direction) {
    tracer_hit back, front;
    if (!tracer_cast(trace, origin, direction, INFINITY, direction, &back))
        return false;
    // The back of a two-sided surface may be meant to be seen, unless it is very near.
    return !(back.place.piece->material->double_sided && back.distance > 1) &&
           !tracer_cast(trace, origin, direction, back.distance * 0.999f,
                        reel_vec3_negate(direction), &front);
}

// Seen from inside a solid, everything is a back face, but for what pokes into it.
bool tracer_is_buried(const tracer *trace, const posed_point *point) {
    static const reel_vec3 probes[] = {
        {0.93f, 0.31f, 0.2f}, {-0.74f, 0.64f, 0.2f}, {-0.21f, -0.96f, 0.2f}, {0.11f, 0.2f, 0.97f}};
    reel_vec3 across, along;
    tracer_basis(point->face, &across, &along);
    int misses = 0;
    for (int i = 0; i < REEL_COUNT(probes) && misses < 2; i++)
        misses += !sees_a_back(trace, lift(point), combine(probes[i], across, along, point->face));
    return misses < 2;
}

// Rays from one point, which are cast together.
typedef struct packet {
    struct RTCRay16 rays;
    _Alignas(64) int valid[TRACER_PACKET];
    // The light that each brings if it escapes.
    float shares[TRACER_PACKET];
} packet;

// A smooth normal sends some rays into their own triangle. Those bounce off it.
static void set_ray(packet *it, int lane, reel_vec3 origin, reel_vec3 direction, reel_vec3 face,
                    float length) {
    direction =
        reel_vec3_add_scaled(direction, face, -2 * reel_min(reel_vec3_dot(direction, face), 0));
    it->rays.org_x[lane] = origin.x;
    it->rays.org_y[lane] = origin.y;
    it->rays.org_z[lane] = origin.z;
    it->rays.dir_x[lane] = direction.x;
    it->rays.dir_y[lane] = direction.y;
    it->rays.dir_z[lane] = direction.z;
    it->rays.tfar[lane] = length;
    it->rays.mask[lane] = ~0U;
}

float tracer_openness(const tracer *trace, const tracer_fan *fan, const posed_point *point,
                      uint64_t seed) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    reel_vec3 origin = lift(point), across, along;
    tracer_basis(point->normal, &across, &along);
    double turn = (double)(seed >> 40) * (2 * REEL_PI / (1 << 24));
    across = reel_vec3_add_scaled(reel_vec3_scale(across, (float)reel_cos(turn)), along,
                                  (float)reel_sin(turn));
    along = reel_vec3_cross(point->normal, across);
    bool is_dome = fan->dome_share > 0;
    packet it = {0};
    float sum = 0;
    for (int first = 0; first < fan->count; first += TRACER_PACKET) {
        for (int lane = 0; lane < TRACER_PACKET; lane++) {
            reel_vec3 way = fan->directions[first + lane < fan->count ? first + lane : first];
            it.shares[lane] = is_dome ? reel_vec3_dot(way, point->normal) : 1;
            it.valid[lane] = first + lane < fan->count && it.shares[lane] > 0 ? -1 : 0;
            set_ray(&it, lane, origin, is_dome ? way : combine(way, across, along, point->normal),
                    point->face, fan->length);
        }
        rtcOccluded16(it.valid, trace->scene, &context, &it.rays);
        for (int lane = 0; lane < TRACER_PACKET; lane++)
            sum += it.valid[lane] && it.rays.tfar[lane] >= 0 ? it.shares[lane] : 0;
    }
    return is_dome ? reel_min(sum * fan->dome_share, 1) : sum / (float)fan->count;
}
