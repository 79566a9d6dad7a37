// Vectors, rotations and bodies with one in each lane, for the solver's kernels.
#ifndef REEL_PHYSICS_WIDE_H
#define REEL_PHYSICS_WIDE_H

#include "physics/solver/solver.h"

#define UNROLLED _Pragma("GCC unroll 16")
// Where a field is, for `load_items` and `load_rows`.
#define AT(type, field) ((int)offsetof(type, field))

enum {
    BLOCKS_PER_BUNDLE = BUNDLE / SIMD_LANES,
    ROW_SIZE = 32,
};

typedef struct wide3 {
    wide_float x, y, z;
} wide3;

typedef struct wide4 {
    wide3 v;
    wide_float w;
} wide4;

// A row's place in its array, in bytes, for each lane.
typedef union wide_rows {
    wide_int all;
    uint32_t lanes[SIMD_LANES];
} wide_rows;

ALWAYS_INLINE wide3 wide3_splat(vec3 v) {
    return (wide3){wide_splat(v.x), wide_splat(v.y), wide_splat(v.z)};
}

ALWAYS_INLINE wide3 wide3_add(wide3 a, wide3 b) {
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

ALWAYS_INLINE wide3 wide3_sub(wide3 a, wide3 b) {
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

ALWAYS_INLINE wide3 wide3_mul(wide3 a, wide3 b) {
    return (wide3){a.x * b.x, a.y * b.y, a.z * b.z};
}

ALWAYS_INLINE wide3 wide3_scale(wide3 v, wide_float factor) {
    return (wide3){v.x * factor, v.y * factor, v.z * factor};
}

ALWAYS_INLINE wide3 wide3_add_scaled(wide3 a, wide3 b, wide_float factor) {
    return wide3_add(a, wide3_scale(b, factor));
}

ALWAYS_INLINE wide3 wide3_sub_scaled(wide3 a, wide3 b, wide_float factor) {
    return wide3_sub(a, wide3_scale(b, factor));
}

ALWAYS_INLINE wide_float wide3_dot(wide3 a, wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ALWAYS_INLINE wide3 wide3_cross(wide3 a, wide3 b) {
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

ALWAYS_INLINE wide_float wide3_length(wide3 v) {
    return wide_sqrt(wide3_dot(v, v));
}

ALWAYS_INLINE wide3 wide3_select(wide_int mask, wide3 yes, wide3 no) {
    return (wide3){wide_select(mask, yes.x, no.x), wide_select(mask, yes.y, no.y),
                   wide_select(mask, yes.z, no.z)};
}

// Zero where the mask is not set.
ALWAYS_INLINE wide_float wide_keep(wide_int mask, wide_float value) {
    return (wide_float)(mask & (wide_int)value);
}

// Keeps the components whose bits are set, of the lowest three.
ALWAYS_INLINE wide3 wide3_keep_axes(wide_int axes, wide3 v) {
    return (wide3){wide_keep((axes & 1) != 0, v.x), wide_keep((axes & 2) != 0, v.y),
                   wide_keep((axes & 4) != 0, v.z)};
}

ALWAYS_INLINE wide_float wide_clamp(wide_float value, wide_float low, wide_float high) {
    return wide_min(wide_max(value, low), high);
}

// Zero for what is too small to invert.
ALWAYS_INLINE wide_float wide_inverse(wide_float value) {
    return wide_keep(value > 1e-30f, 1 / wide_max(value, wide_splat(1e-30f)));
}

ALWAYS_INLINE bool wide_any(wide_int mask) {
#if SIMD_LANES == 16
    return _mm512_movepi32_mask((__m512i)mask) != 0;
#elif defined(SIMD_X86)
    return SIMD_X86(movemask)((wide_float)mask) != 0;
#else
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

ALWAYS_INLINE wide3 wide_rotate(wide4 q, wide3 v) {
    wide3 twice = wide3_cross(q.v, v);
    twice = wide3_add(twice, twice);
    return wide3_add(wide3_add_scaled(v, twice, q.w), wide3_cross(q.v, twice));
}

ALWAYS_INLINE wide4 wide_quat_mul(wide4 a, wide4 b) {
    wide3 sum = wide3_add_scaled(wide3_scale(b.v, a.w), a.v, b.w);
    return (wide4){wide3_add(sum, wide3_cross(a.v, b.v)), a.w * b.w - wide3_dot(a.v, b.v)};
}

ALWAYS_INLINE wide4 wide_quat_inverse(wide4 q) {
    return (wide4){q.v, -q.w};
}

ALWAYS_INLINE wide4 wide_quat_normalize(wide4 q) {
    wide_float factor = 1 / wide_sqrt(wide3_dot(q.v, q.v) + q.w * q.w);
    return (wide4){wide3_scale(q.v, factor), q.w * factor};
}

// Where a rotation takes each axis.
ALWAYS_INLINE void wide_axes(wide4 q, wide3 *axes) {
    wide3 v = q.v;
    wide3 twice = wide3_add(v, v);
    axes[0] = (wide3){1 - (v.y * twice.y + v.z * twice.z), v.x * twice.y + q.w * twice.z,
                      v.x * twice.z - q.w * twice.y};
    axes[1] = (wide3){v.x * twice.y - q.w * twice.z, 1 - (v.x * twice.x + v.z * twice.z),
                      v.y * twice.z + q.w * twice.x};
    axes[2] = (wide3){v.x * twice.z + q.w * twice.y, v.y * twice.z - q.w * twice.x,
                      1 - (v.x * twice.x + v.y * twice.y)};
}

// Swaps rows for columns in each group of four lanes.
ALWAYS_INLINE wide4 wide_transpose(wide_float a, wide_float b, wide_float c, wide_float d) {
#ifdef SIMD_X86
    wide_float low_ab = SIMD_X86(unpacklo)(a, b);
    wide_float high_ab = SIMD_X86(unpackhi)(a, b);
    wide_float low_cd = SIMD_X86(unpacklo)(c, d);
    wide_float high_cd = SIMD_X86(unpackhi)(c, d);
    return (wide4){{SIMD_X86(shuffle)(low_ab, low_cd, 0x44),
                    SIMD_X86(shuffle)(low_ab, low_cd, 0xee),
                    SIMD_X86(shuffle)(high_ab, high_cd, 0x44)},
                   SIMD_X86(shuffle)(high_ab, high_cd, 0xee)};
#elif defined(SIMD_NEON)
    wide_float low_ac = vzip1q_f32(a, c);
    wide_float high_ac = vzip2q_f32(a, c);
    wide_float low_bd = vzip1q_f32(b, d);
    wide_float high_bd = vzip2q_f32(b, d);
    return (wide4){
        {vzip1q_f32(low_ac, low_bd), vzip2q_f32(low_ac, low_bd), vzip1q_f32(high_ac, high_bd)},
        vzip2q_f32(high_ac, high_bd)};
#else
    return (wide4){{{a[0], b[0], c[0], d[0]}, {a[1], b[1], c[1], d[1]}, {a[2], b[2], c[2], d[2]}},
                   {a[3], b[3], c[3], d[3]}};
#endif
}

// Reads four floats from every fourth place.
ALWAYS_INLINE wide_float load_quads(char *const *places, int offset) {
#if SIMD_LANES == 16
    __m512 joined = _mm512_castps128_ps512(quad_load((float *)(places[0] + offset)));
    joined = _mm512_insertf32x4(joined, quad_load((float *)(places[4] + offset)), 1);
    joined = _mm512_insertf32x4(joined, quad_load((float *)(places[8] + offset)), 2);
    return _mm512_insertf32x4(joined, quad_load((float *)(places[12] + offset)), 3);
#elif SIMD_LANES == 8
    return _mm256_loadu2_m128((float *)(places[4] + offset), (float *)(places[0] + offset));
#else
    return quad_load((float *)(places[0] + offset));
#endif
}

ALWAYS_INLINE void store_quads(char *const *places, int offset, wide_float joined) {
#if SIMD_LANES == 16
    _mm_storeu_ps((float *)(places[0] + offset), _mm512_castps512_ps128(joined));
    _mm_storeu_ps((float *)(places[4] + offset), _mm512_extractf32x4_ps(joined, 1));
    _mm_storeu_ps((float *)(places[8] + offset), _mm512_extractf32x4_ps(joined, 2));
    _mm_storeu_ps((float *)(places[12] + offset), _mm512_extractf32x4_ps(joined, 3));
#elif SIMD_LANES == 8
    _mm256_storeu2_m128((float *)(places[4] + offset), (float *)(places[0] + offset), joined);
#else
    memcpy(places[0] + offset, &joined, sizeof joined);
#endif
}

// Four floats from each lane's item.
ALWAYS_INLINE wide4 load_items(char *const *items, int offset) {
    return wide_transpose(load_quads(items, offset), load_quads(items + 1, offset),
                          load_quads(items + 2, offset), load_quads(items + 3, offset));
}

ALWAYS_INLINE void store_items(char *const *items, int offset, wide4 values) {
    wide4 rows = wide_transpose(values.v.x, values.v.y, values.v.z, values.w);
    store_quads(items, offset, rows.v.x);
    store_quads(items + 1, offset, rows.v.y);
    store_quads(items + 2, offset, rows.v.z);
    store_quads(items + 3, offset, rows.w);
}

typedef struct wide_row {
    wide4 low, high;
} wide_row;

ALWAYS_INLINE wide_row load_rows(const void *array, const wide_rows *rows) {
    wide_float low[4];
    wide_float high[4];
    UNROLLED for (int first = 0; first < 4; first++) {
        char *places[SIMD_LANES];
        UNROLLED for (int lane = 0; lane < SIMD_LANES; lane += 4) places[lane] =
            (char *)array + rows->lanes[first + lane];
        low[first] = load_quads(places, 0);
        high[first] = load_quads(places, ROW_SIZE / 2);
    }
    return (wide_row){wide_transpose(low[0], low[1], low[2], low[3]),
                      wide_transpose(high[0], high[1], high[2], high[3])};
}

ALWAYS_INLINE void store_rows(void *array, const wide_rows *rows, wide4 low, wide4 high) {
    low = wide_transpose(low.v.x, low.v.y, low.v.z, low.w);
    high = wide_transpose(high.v.x, high.v.y, high.v.z, high.w);
    const wide_float lows[4] = {low.v.x, low.v.y, low.v.z, low.w};
    const wide_float highs[4] = {high.v.x, high.v.y, high.v.z, high.w};
    UNROLLED for (int first = 0; first < 4; first++) {
        char *places[SIMD_LANES];
        UNROLLED for (int lane = 0; lane < SIMD_LANES; lane += 4) places[lane] =
            (char *)array + rows->lanes[first + lane];
        store_quads(places, 0, lows[first]);
        store_quads(places, ROW_SIZE / 2, highs[first]);
    }
}

// As root_row.
typedef struct wide_root {
    wide_float xx, yx, yy, zx, zy, zz;
} wide_root;

ALWAYS_INLINE wide_root load_root(const solver *work, const wide_rows *rows) {
    wide_row row = load_rows(work->roots, rows);
    return (wide_root){row.low.v.x, row.low.v.y,  row.low.v.z,
                       row.low.w,   row.high.v.x, row.high.v.y};
}

ALWAYS_INLINE wide3 scale_lever(const wide_root *root, wide3 v) {
    return (wide3){root->xx * v.x, root->yx * v.x + root->yy * v.y,
                   root->zx * v.x + root->zy * v.y + root->zz * v.z};
}

ALWAYS_INLINE wide3 true_spin(const wide_root *root, wide3 v) {
    return (wide3){root->xx * v.x + root->yx * v.y + root->zx * v.z,
                   root->yy * v.y + root->zy * v.z, root->zz * v.z};
}

// One side of a constraint.
typedef struct wide_body {
    wide3 velocity, spin;
    wide_float inverse_mass;
    wide_int freedoms;
} wide_body;

ALWAYS_INLINE wide_body load_body(const solver *work, const wide_rows *rows) {
    wide_row row = load_rows(work->velocities, rows);
    return (wide_body){row.low.v, row.high.v, row.low.w, (wide_int)row.high.w};
}

ALWAYS_INLINE wide_int body_responds(const wide_body *side) {
    return side->inverse_mass > 0;
}

// The velocity that a unit impulse along each axis gives.
ALWAYS_INLINE wide3 body_mobility(const wide_body *side) {
    wide_float inverse_mass = side->inverse_mass;
    return wide3_keep_axes(side->freedoms, (wide3){inverse_mass, inverse_mass, inverse_mass});
}

// Other threads may be reading a body that is not dynamic, so its row is left alone.
ALWAYS_INLINE void store_body(const solver *work, const wide_rows *rows, const wide_body *side,
                              int thread) {
    wide_int responds = body_responds(side);
    int spare = (work->first_spare_row + 4 * thread) * ROW_SIZE;
    wide_rows written = {(responds & rows->all) | (~responds & spare)};
    // Lanes are quicker to read back from memory than to pick out of a register.
    __asm__("" : "+m"(written));
    store_rows(work->velocities, &written, (wide4){side->velocity, side->inverse_mass},
               (wide4){side->spin, (wide_float)side->freedoms});
}

// A substep's worth of a force that was remembered, or zero if that overflowed.
ALWAYS_INLINE wide_float sound_impulse(const solver *work, wide_float force) {
    return wide_keep(wide_abs(force) < 1e30f, force * work->substep);
}

ALWAYS_INLINE wide3 sound_impulses(const solver *work, wide3 force) {
    return (wide3){sound_impulse(work, force.x), sound_impulse(work, force.y),
                   sound_impulse(work, force.z)};
}

// One vector's worth of a bundle that starts at `offset` and has `count` numbers for each lane.
ALWAYS_INLINE void *block_numbers(const schedule *plan, int offset, int block, int count) {
    return (wide_float *)plan->numbers.bytes + (size_t)offset * BLOCKS_PER_BUNDLE + block * count;
}

// Where the constraints of a block are. Lanes that are not in use get `blank`.
ALWAYS_INLINE void find_items(const pool *from, size_t size, const constraint *lanes, void *blank,
                              char **items) {
    for (int lane = 0; lane < SIMD_LANES; lane++)
        items[lane] = lanes[lane].item ? pool_item(from, lanes[lane].item, size) : blank;
}

// Reads the poses of one side of a block, and finds their rows.
ALWAYS_INLINE wide_row load_poses(const solver *work, const constraint *lanes, int side,
                                  wide_rows *rows) {
    for (int lane = 0; lane < SIMD_LANES; lane++)
        rows->lanes[lane] = (uint32_t)lanes[lane].bodies[side] * ROW_SIZE;
    wide_row poses = load_rows(work->input.sim->poses, rows);
    rows->all &= poses.low.w != 0;
    return poses;
}

#endif
