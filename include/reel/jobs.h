/// Jobs: how heavy loops run, on which threads and which vector instructions. Results never depend
/// on either.
#ifndef REEL_JOBS_H
#define REEL_JOBS_H

#include <reel/error.h>

/// The most threads that a pool has.
#define REEL_MAX_THREADS 64

/// A set of vector instructions. Every path gives the same bits.
typedef enum reel_simd {
    /// The widest that this processor has.
    REEL_SIMD_BEST,
    /// Four lanes, which every processor has: SSE2 on x86-64 and NEON on AArch64.
    REEL_SIMD_PORTABLE,
    /// Eight lanes on x86-64.
    REEL_SIMD_AVX2,
    /// Sixteen lanes on x86-64.
    REEL_SIMD_AVX512,
} reel_simd;

/// A pool of threads. Wherever one is asked for, NULL means the calling thread and the best path.
typedef struct reel_jobs reel_jobs;

/// Does items `begin` to `end - 1`. `thread` is below `reel_jobs_threads` and picks scratch memory.
typedef void (*reel_job)(void *context, int begin, int end, int thread);

/// Makes a pool. `threads` counts the caller; 0 means one per core. A path that the processor lacks
/// falls back to the widest that it has.
reel_jobs *reel_jobs_create(int threads, reel_simd simd, reel_error *error);

/// Stops the threads. Accepts NULL.
void reel_jobs_destroy(reel_jobs *jobs);

/// How many threads work, the caller included.
int reel_jobs_threads(const reel_jobs *jobs);

/// The vector path in use; never `REEL_SIMD_BEST`.
reel_simd reel_jobs_simd(const reel_jobs *jobs);

/// Runs `job` over `count` items in slices of `batch` and waits for all of them. The slices are the
/// same for any number of threads. A job may not start jobs.
void reel_jobs_run(reel_jobs *jobs, int count, int batch, reel_job job, void *context);

#endif
