// The working memory of a step. Nothing in it outlives the step, so it is not in the arena.
#ifndef REEL_PHYSICS_STEP_H
#define REEL_PHYSICS_STEP_H

#include "physics/solver/solver.h"

// What one thread has produced. Each slice of work notes where its part is, and the parts are read
// in the order of the slices, so it does not matter which thread did which.
typedef struct worker {
    _Alignas(64) int_list numbers;
    patch *patches;
    int patch_count, patch_capacity;
    bool out_of_memory;
} worker;

typedef struct slice_output {
    int thread;
    int first_number, number_count;
    int first_patch;
    int contact_count;
} slice_output;

typedef struct step {
    worker workers[REEL_MAX_THREADS];
    simulation *sim;
    reel_jobs *jobs;
    float seconds;
    slice_output *slices;
    int slice_capacity;
    int_list awake, active;
    // Pairs with patches that have yet to touch, and bodies in liquids.
    int_list arriving, floating;
    constraint_list contacts, joints;
    // Numbers that each phase uses in its own way.
    int_list spare;
    // By collider.
    reel_bounds *boxes;
    int box_capacity;
    // By place among the awake bodies: how far back each has to go, to where it hit something.
    vec3 *setbacks;
    int setback_capacity;
    solver solver;
} step;

// Runs a job whose slices write to their workers. False if memory ran out.
bool phys_run_slices(step *work, int count, int batch, reel_job job);

static inline slice_output *begin_slice(step *work, int slice, int thread) {
    const worker *own = &work->workers[thread];
    work->slices[slice] = (slice_output){
        .thread = thread, .first_number = own->numbers.count, .first_patch = own->patch_count};
    return &work->slices[slice];
}

static inline void slice_add(step *work, slice_output *slice, int number) {
    worker *own = &work->workers[slice->thread];
    if (int_list_add(&own->numbers, number))
        slice->number_count++;
    else
        own->out_of_memory = true;
}

// `index` is below the slice's count of numbers.
static inline int slice_number(const step *work, const slice_output *slice, int index) {
    return work->workers[slice->thread].numbers.items[slice->first_number + index];
}

static inline int slice_count(int count, int batch) {
    return (count + batch - 1) / batch;
}

enum {
    NEWS_FIRST_AWAKE = PAIR_FIRST_DYNAMIC,
    NEWS_SECOND_AWAKE = PAIR_SECOND_DYNAMIC,
    NEWS_MOVED = 4,
};

// Writes the news of each pair. `news` has room for a whole number of bundles.
SIMD_DECLARE(void, phys_check_pairs, const simulation *sim, const int *pairs, int count,
             int32_t *news);

// The phases, in order. Each returns false if memory runs out.
bool phys_find_pairs(step *work);
bool phys_update_pairs(step *work);
// Lists the joints that are awake, having woken what they join.
bool phys_list_joints(step *work);
// Lists the contacts again, after something has woken.
bool phys_list_contacts(step *work);
void phys_break_joints(step *work);
bool phys_stop_fast_bodies(step *work);
bool phys_follow_bodies(step *work);
bool phys_find_sleepers(step *work);

#endif
