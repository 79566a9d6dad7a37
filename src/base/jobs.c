// The caller works too, and waits only for slices that a thread has taken, so a worker that is
// asleep or has no core never holds it up.
#include <reel/jobs.h>

#include <stdatomic.h>
#include <stdlib.h>

#include "base/system.h"

// Solvers start many short runs in a row; waking from sleep for each would cost more than the work.
enum {
    SPINS_BEFORE_SLEEP = 2000
};

typedef struct worker {
    reel_jobs *jobs;
    system_thread thread;
    int index;
} worker;

struct reel_jobs {
    int threads;
    reel_simd simd;
    worker workers[REEL_MAX_THREADS];
    system_lock lock;
    system_condition wake;
    // The current run. A thread reads it only while it holds an unfinished slice.
    reel_job job;
    void *context;
    int count, batch, slices;
    atomic_int untaken, unfinished, sleepers;
    atomic_bool stopping;
};

static reel_simd widest_path(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
        return REEL_SIMD_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return REEL_SIMD_AVX2;
#endif
    return REEL_SIMD_PORTABLE;
}

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static void run_slice(reel_job job, void *context, int count, int batch, int slice, int thread) {
    int begin = slice * batch;
    job(context, begin, count - begin > batch ? begin + batch : count, thread);
}

static bool take_slice(reel_jobs *jobs, int thread) {
    int untaken = atomic_load(&jobs->untaken);
    while (untaken > 0) {
        if (atomic_compare_exchange_weak(&jobs->untaken, &untaken, untaken - 1)) {
            run_slice(jobs->job, jobs->context, jobs->count, jobs->batch, jobs->slices - untaken,
                      thread);
            atomic_fetch_sub(&jobs->unfinished, 1);
            return true;
        }
    }
    return false;
}

static void sleep_until_needed(reel_jobs *jobs) {
    system_lock_take(&jobs->lock);
    atomic_fetch_add(&jobs->sleepers, 1);
    if (atomic_load(&jobs->untaken) == 0 && !atomic_load(&jobs->stopping))
        system_condition_wait(&jobs->wake, &jobs->lock);
    atomic_fetch_sub(&jobs->sleepers, 1);
    system_lock_give(&jobs->lock);
}

static void wake_workers(reel_jobs *jobs) {
    system_lock_take(&jobs->lock);
    system_condition_wake(&jobs->wake);
    system_lock_give(&jobs->lock);
}

static void work(void *argument) {
    const worker *self = argument;
    int idle_spins = 0;
    while (!atomic_load(&self->jobs->stopping)) {
        if (take_slice(self->jobs, self->index)) {
            idle_spins = 0;
        } else if (++idle_spins < SPINS_BEFORE_SLEEP) {
            relax();
        } else {
            sleep_until_needed(self->jobs);
            idle_spins = 0;
        }
    }
}

reel_jobs *reel_jobs_create(int threads, reel_simd simd, reel_error *error) {
    if (threads < 0 || threads > REEL_MAX_THREADS) {
        reel_fail(error, "cannot use %d threads: the range is 1 to %d", threads, REEL_MAX_THREADS);
        return NULL;
    }
    if (threads == 0) {
        int cores = system_core_count();
        threads = cores > REEL_MAX_THREADS ? REEL_MAX_THREADS : cores;
    }
    reel_jobs *jobs = calloc(1, sizeof *jobs);
    if (!jobs) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    jobs->simd = simd == REEL_SIMD_BEST || simd > widest_path() ? widest_path() : simd;
    system_lock_start(&jobs->lock);
    system_condition_start(&jobs->wake);
    // If the system refuses a thread, fewer do the same work.
    for (jobs->threads = 1; jobs->threads < threads; jobs->threads++) {
        worker *added = &jobs->workers[jobs->threads];
        *added = (worker){.jobs = jobs, .index = jobs->threads};
        if (!system_thread_start(&added->thread, work, added))
            break;
    }
    return jobs;
}

void reel_jobs_destroy(reel_jobs *jobs) {
    if (!jobs)
        return;
    atomic_store(&jobs->stopping, true);
    wake_workers(jobs);
    for (int i = 1; i < jobs->threads; i++)
        system_thread_join(&jobs->workers[i].thread);
    system_condition_end(&jobs->wake);
    system_lock_end(&jobs->lock);
    free(jobs);
}

int reel_jobs_threads(const reel_jobs *jobs) {
    return jobs ? jobs->threads : 1;
}

reel_simd reel_jobs_simd(const reel_jobs *jobs) {
    return jobs ? jobs->simd : widest_path();
}

void reel_jobs_run(reel_jobs *jobs, int count, int batch, reel_job job, void *context) {
    if (count <= 0)
        return;
    if (batch < 1)
        batch = 1;
    int slices = (count - 1) / batch + 1;
    if (reel_jobs_threads(jobs) == 1 || slices == 1) {
        for (int slice = 0; slice < slices; slice++)
            run_slice(job, context, count, batch, slice, 0);
        return;
    }
    jobs->job = job;
    jobs->context = context;
    jobs->count = count;
    jobs->batch = batch;
    jobs->slices = slices;
    atomic_store(&jobs->unfinished, slices);
    atomic_store(&jobs->untaken, slices);
    if (atomic_load(&jobs->sleepers) > 0)
        wake_workers(jobs);
    while (take_slice(jobs, 0))
        continue;
    for (int spins = 0; atomic_load(&jobs->unfinished) > 0;) {
        if (spins < SPINS_BEFORE_SLEEP) {
            spins++;
            relax();
        } else {
            system_yield();
        }
    }
}
