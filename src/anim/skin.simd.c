// Morphs and skins packets of vertices.
#include "wide_math.h"

// An affine matrix in each lane.
typedef struct wide_affine {
    wide_vec3 x, y, z, origin;
} wide_affine;

typedef struct wide_vertex {
    wide_vec3 position, normal;
} wide_vertex;

typedef struct turned_normal {
    wide_vec3 way;
    wide_float determinant;
} turned_normal;

enum {
    PACKETS_A_RUN = 8
};

WIDE_INLINE wide_vec3 weigh_column(const float *column, wide_float weight) {
    return (wide_vec3){column[0] * weight, column[1] * weight, column[2] * weight};
}

WIDE_INLINE wide_affine weigh_matrix(const reel_mat4 *matrix, wide_float weight) {
    return (wide_affine){weigh_column(matrix->m, weight), weigh_column(matrix->m + 4, weight),
                         weigh_column(matrix->m + 8, weight), weigh_column(matrix->m + 12, weight)};
}

WIDE_INLINE wide_affine weigh_joint(const anim_skinning *skinning, int index, int lane) {
    const anim_influence *influence = &skinning->primitive->influences[index];
    return weigh_matrix(&skinning->palette[influence->joint], wide_load(influence->weights + lane));
}

WIDE_INLINE wide_affine blend_joints(const anim_skinning *skinning, int packet, int lane) {
    if (skinning->rigid)
        return weigh_matrix(skinning->palette, wide_splat(1));
    const anim_primitive *primitive = skinning->primitive;
    int first = primitive->packets[packet].first_influence;
    int end = primitive->packets[packet + 1].first_influence;
    if (first == end)
        return (wide_affine){0};
    wide_affine sum = weigh_joint(skinning, first, lane);
    for (int i = first + 1; i < end; i++) {
        wide_affine share = weigh_joint(skinning, i, lane);
        sum = (wide_affine){wide_vec3_add(sum.x, share.x), wide_vec3_add(sum.y, share.y),
                            wide_vec3_add(sum.z, share.z), wide_vec3_add(sum.origin, share.origin)};
    }
    return sum;
}

WIDE_INLINE wide_vec3 add_offsets(wide_vec3 base, const float offsets[3][ROW_LANES], int lane,
                                  float weight) {
    wide_vec3 offset = {wide_load(offsets[0] + lane), wide_load(offsets[1] + lane),
                        wide_load(offsets[2] + lane)};
    return wide_vec3_add_scaled(base, offset, wide_splat(weight));
}

WIDE_INLINE wide_vertex morph(const anim_skinning *skinning, int packet, int lane) {
    const anim_primitive *primitive = skinning->primitive;
    wide_vertex vertex = {rows_load_vec3(primitive->positions + (size_t)packet * 3, lane)};
    if (skinning->normals)
        vertex.normal = rows_load_vec3(primitive->normals + (size_t)packet * 3, lane);
    int end = primitive->packets[packet + 1].first_morph;
    for (int i = primitive->packets[packet].first_morph; i < end; i++) {
        const anim_morph *offsets = &primitive->morphs[i];
        float weight = skinning->weights[offsets->target];
        if (weight == 0)
            continue;
        vertex.position = add_offsets(vertex.position, offsets->positions, lane, weight);
        vertex.normal = add_offsets(vertex.normal, offsets->normals, lane, weight);
    }
    return vertex;
}

WIDE_INLINE wide_vec3 combine(wide_vec3 x, wide_vec3 y, wide_vec3 z, wide_vec3 amounts) {
    wide_vec3 sum = wide_vec3_add_scaled(wide_vec3_scale(x, amounts.x), y, amounts.y);
    return wide_vec3_add_scaled(sum, z, amounts.z);
}

// By the inverse transpose, up to its length, so that normals stay upright on a stretched surface.
WIDE_INLINE turned_normal turn_normal(const wide_affine *matrix, wide_vec3 normal) {
    wide_vec3 across = wide_vec3_cross(matrix->y, matrix->z);
    wide_vec3 others =
        wide_vec3_add_scaled(wide_vec3_scale(matrix->y, normal.z), matrix->z, -normal.y);
    return (turned_normal){
        wide_vec3_add_scaled(wide_vec3_cross(matrix->x, others), across, normal.x),
        wide_vec3_dot(matrix->x, across)};
}

WIDE_INLINE wide_vec3 normalize(const turned_normal *normal) {
    wide_float square = wide_max(wide_vec3_dot(normal->way, normal->way), wide_splat(1e-37f));
    return wide_vec3_scale(normal->way, wide_flip(1 / wide_sqrt(square), normal->determinant));
}

#if SIMD_LANES == 16 || !defined(SIMD_X86)
// Lane `n` of the interleaved vectors, counted across all three results, comes from lane `n / 3`.
#define PICK_XY(n) ((n) / 3 + ((n) % 3 == 1 ? SIMD_LANES : 0))
#define PICK_Z(n) ((n) % 3 == 2 ? (n) / 3 + SIMD_LANES : (n) % SIMD_LANES)
#define LANES_4(pick, n) pick(n), pick((n) + 1), pick((n) + 2), pick((n) + 3)
#define LANES_8(pick, n) LANES_4(pick, n), LANES_4(pick, (n) + 4)
#define LANES_16(pick, n) LANES_8(pick, n), LANES_8(pick, (n) + 8)
#define EACH_LANE(pick, part) SIMD_EXPAND(LANES, SIMD_LANES)(pick, (part)*SIMD_LANES)
#define INTERLEAVED(v, part)                                                                       \
    __builtin_shufflevector(__builtin_shufflevector((v).x, (v).y, EACH_LANE(PICK_XY, part)),       \
                            (v).z, EACH_LANE(PICK_Z, part))

WIDE_INLINE void store_interleaved(reel_vec3 *results, wide_vec3 vectors) {
    float *floats = (float *)results;
    wide_store(floats, INTERLEAVED(vectors, 0));
    wide_store(floats + SIMD_LANES, INTERLEAVED(vectors, 1));
    wide_store(floats + 2 * SIMD_LANES, INTERLEAVED(vectors, 2));
}
#else
// Within each group of four lanes, since shuffles that cross groups are slow.
WIDE_INLINE void store_interleaved(reel_vec3 *results, wide_vec3 vectors) {
    wide_float xy = SIMD_X86(shuffle)(vectors.x, vectors.y, _MM_SHUFFLE(2, 0, 2, 0));
    wide_float yz = SIMD_X86(shuffle)(vectors.y, vectors.z, _MM_SHUFFLE(3, 1, 3, 1));
    wide_float zx = SIMD_X86(shuffle)(vectors.z, vectors.x, _MM_SHUFFLE(3, 1, 2, 0));
    wide_float first = SIMD_X86(shuffle)(xy, zx, _MM_SHUFFLE(2, 0, 2, 0));
    wide_float second = SIMD_X86(shuffle)(yz, xy, _MM_SHUFFLE(3, 1, 2, 0));
    wide_float third = SIMD_X86(shuffle)(zx, yz, _MM_SHUFFLE(3, 1, 3, 1));
    float *floats = (float *)results;
#if SIMD_LANES == 8
    _mm256_storeu2_m128(floats + 12, floats, first);
    _mm256_storeu2_m128(floats + 16, floats + 4, second);
    _mm256_storeu2_m128(floats + 20, floats + 8, third);
#else
    wide_store(floats, first);
    wide_store(floats + 4, second);
    wide_store(floats + 8, third);
#endif
}
#endif

WIDE_INLINE void store_vectors(const anim_primitive *primitive, int first, wide_vec3 vectors,
                               reel_vec3 *results) {
    int left = primitive->vertex_count - first;
    const int *order = primitive->order;
    if (left >= SIMD_LANES && !order) {
        store_interleaved(results + first, vectors);
        return;
    }
    reel_vec3 each[SIMD_LANES];
    store_interleaved(each, vectors);
    if (left >= SIMD_LANES) {
#pragma GCC unroll 16
        for (int lane = 0; lane < SIMD_LANES; lane++)
            results[order[first + lane]] = each[lane];
        return;
    }
    for (int lane = 0; lane < left; lane++)
        results[order ? order[first + lane] : first + lane] = each[lane];
}

WIDE_INLINE wide_vec3 transform_point(const wide_affine *matrix, wide_vec3 point) {
    return wide_vec3_add(combine(matrix->x, matrix->y, matrix->z, point), matrix->origin);
}

// Normals get their length in a loop of their own: the wait for a root and a division would
// otherwise hold up the next vertices' blending.
WIDE_INLINE void skin_run(const anim_skinning *skinning, int begin, int end) {
    turned_normal turned[PACKETS_A_RUN * ROW_LANES / SIMD_LANES];
    int count = 0;
    for (int packet = begin; packet < end; packet++) {
        for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES) {
            wide_affine matrix = blend_joints(skinning, packet, lane);
            wide_vertex vertex = morph(skinning, packet, lane);
            store_vectors(skinning->primitive, packet * ROW_LANES + lane,
                          transform_point(&matrix, vertex.position), skinning->positions);
            if (skinning->normals)
                turned[count++] = turn_normal(&matrix, vertex.normal);
        }
    }
    for (int i = 0; i < count; i++)
        store_vectors(skinning->primitive, begin * ROW_LANES + i * SIMD_LANES,
                      normalize(&turned[i]), skinning->normals);
}

void SIMD_NAME(anim_skin)(const anim_skinning *given, int begin, int end) {
    // Copies, which the compiler knows that the results cannot overwrite.
    anim_primitive primitive = *given->primitive;
    anim_skinning skinning = *given;
    skinning.primitive = &primitive;
    for (int packet = begin; packet < end; packet += PACKETS_A_RUN)
        skin_run(&skinning, packet, end - packet < PACKETS_A_RUN ? end : packet + PACKETS_A_RUN);
}

reel_bounds SIMD_NAME(anim_skin_bounds)(const anim_skinning *skinning, int begin, int end) {
    wide_vec3 low = {wide_splat(INFINITY), wide_splat(INFINITY), wide_splat(INFINITY)};
    wide_vec3 high = {-low.x, -low.y, -low.z};
    for (int packet = begin; packet < end; packet++) {
        for (int lane = 0; lane < ROW_LANES; lane += SIMD_LANES) {
            wide_affine matrix = blend_joints(skinning, packet, lane);
            wide_vec3 p = transform_point(&matrix, morph(skinning, packet, lane).position);
            low = (wide_vec3){wide_min(p.x, low.x), wide_min(p.y, low.y), wide_min(p.z, low.z)};
            high = (wide_vec3){wide_max(p.x, high.x), wide_max(p.y, high.y), wide_max(p.z, high.z)};
        }
    }
    reel_bounds bounds = REEL_BOUNDS_EMPTY;
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        // Adding zero turns -0 into 0: which of the two wins would depend on the number of lanes.
        reel_bounds own = {{low.x[lane] + 0.0f, low.y[lane] + 0.0f, low.z[lane] + 0.0f},
                           {high.x[lane] + 0.0f, high.y[lane] + 0.0f, high.z[lane] + 0.0f}};
        bounds = reel_bounds_union(bounds, own);
    }
    return bounds;
}
