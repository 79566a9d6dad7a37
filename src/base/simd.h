// Vector kernels. A file named *.simd.c is compiled once per path, with REEL_SIMD_PATH set. Lanes
// must not mix in an order that depends on their number, so that every path gives the same bits.
#ifndef REEL_BASE_SIMD_H
#define REEL_BASE_SIMD_H

#include <stdint.h>
#include <string.h>

#include <reel/jobs.h>

// Declares every path's copy of a kernel, and picks the one that a pool of jobs uses.
#if defined(__x86_64__)
#define SIMD_DECLARE(result, name, ...)                                                            \
    result name##_portable(__VA_ARGS__);                                                           \
    result name##_avx2(__VA_ARGS__);                                                               \
    result name##_avx512(__VA_ARGS__)
#define SIMD_PICK(path, name)                                                                      \
    ((path) == REEL_SIMD_AVX512 ? name##_avx512                                                    \
     : (path) == REEL_SIMD_AVX2 ? name##_avx2                                                      \
                                : name##_portable)
#else
#define SIMD_DECLARE(result, name, ...) result name##_portable(__VA_ARGS__)
#define SIMD_PICK(path, name) name##_portable
#endif

#ifdef REEL_SIMD_PATH

#define SIMD_JOIN(name, path) name##_##path
#define SIMD_EXPAND(name, path) SIMD_JOIN(name, path)
// The name of this path's copy of a kernel.
#define SIMD_NAME(name) SIMD_EXPAND(name, REEL_SIMD_PATH)

#if defined(__AVX512F__)
#define SIMD_LANES 16
#elif defined(__AVX2__)
#define SIMD_LANES 8
#else
#define SIMD_LANES 4
#endif
#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#define SIMD_NEON
#endif

// The usual operators work on these. A comparison gives a mask: all ones where it holds.
typedef float wide_float __attribute__((vector_size(SIMD_LANES * 4)));
typedef int32_t wide_int __attribute__((vector_size(SIMD_LANES * 4)));

static inline wide_float wide_splat(float value) {
    return value - (wide_float){0};
}

static inline wide_float wide_load(const float *values) {
    wide_float loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline void wide_store(float *values, wide_float stored) {
    memcpy(values, &stored, sizeof stored);
}

static inline wide_float wide_select(wide_int mask, wide_float yes, wide_float no) {
#ifdef SIMD_NEON
    return vbslq_f32((uint32x4_t)mask, yes, no);
#else
    return (wide_float)((mask & (wide_int)yes) | (~mask & (wide_int)no));
#endif
}

#if SIMD_LANES == 16
#define SIMD_X86(operation) _mm512_##operation##_ps
#elif SIMD_LANES == 8
#define SIMD_X86(operation) _mm256_##operation##_ps
#elif defined(__x86_64__)
#define SIMD_X86(operation) _mm_##operation##_ps
#endif

// Not NEON's own minimum and maximum, which differ from those of x86-64 for NaN and negative zero.
static inline wide_float wide_min(wide_float a, wide_float b) {
#ifdef SIMD_X86
    return SIMD_X86(min)(a, b);
#else
    return wide_select(a < b, a, b);
#endif
}

static inline wide_float wide_max(wide_float a, wide_float b) {
#ifdef SIMD_X86
    return SIMD_X86(max)(a, b);
#else
    return wide_select(a > b, a, b);
#endif
}

static inline wide_float wide_sqrt(wide_float value) {
#ifdef SIMD_X86
    return SIMD_X86(sqrt)(value);
#elif defined(SIMD_NEON)
    return vsqrtq_f32(value);
#else
    for (int lane = 0; lane < SIMD_LANES; lane++)
        value[lane] = __builtin_sqrtf(value[lane]);
    return value;
#endif
}

static inline wide_float wide_abs(wide_float value) {
    return (wide_float)((wide_int)value & INT32_MAX);
}

#endif
#endif
