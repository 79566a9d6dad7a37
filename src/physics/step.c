// One step, from top to bottom.
#include "physics/step.h"
#include "base/internal.h"

bool phys_run_slices(step *work, int count, int batch, reel_job job) {
    if (!REEL_RESERVE(NULL, work->slices, work->slice_capacity, slice_count(count, batch)))
        return false;
    int threads = reel_jobs_threads(work->jobs);
    for (worker *own = work->workers; own < work->workers + threads; own++) {
        own->numbers.count = own->patch_count = 0;
        own->out_of_memory = false;
    }
    reel_jobs_run(work->jobs, count, batch, job, work);
    for (int i = 0; i < threads; i++)
        if (work->workers[i].out_of_memory)
            return false;
    return true;
}

static bool list_constraints(step *work) {
    simulation *sim = work->sim;
    uint32_t wakes = sim->wakes;
    if (!phys_find_pairs(work) || !phys_update_pairs(work) || !phys_list_joints(work))
        return false;
    return sim->wakes == wakes || phys_list_contacts(work);
}

// The solver is about to take away the speeds that begin events report.
static void measure_arrivals(step *work) {
    const simulation *sim = work->sim;
    for (int i = 0; i < work->arriving.count; i++) {
        const pair *near = pair_at(sim, work->arriving.items[i]);
        for (int at = near->first_patch; at; at = patch_at(sim, at)->next)
            patch_at(sim, at)->speed = phys_approach_speed(sim, near, patch_at(sim, at));
    }
}

static void report_arrivals(step *work) {
    simulation *sim = work->sim;
    for (int i = 0; i < work->arriving.count; i++) {
        pair *near = pair_at(sim, work->arriving.items[i]);
        bool touches = near->flags & PAIR_MEETS;
        for (int at = near->first_patch; at && !touches; at = patch_at(sim, at)->next)
            touches = patch_at(sim, at)->push > 0;
        if (touches)
            phys_begin_touch(sim, near);
    }
}

static bool advance(step *work) {
    simulation *sim = work->sim;
    if (!list_constraints(work) || !phys_bitset_list(&sim->awake_bodies, &work->awake))
        return false;
    for (int i = 0; i < work->floating.count; i++)
        phys_float_pair(sim, pair_at(sim, work->floating.items[i]));
    measure_arrivals(work);
    solver_input input = {sim,          work->jobs,      work->seconds,
                          &work->awake, &work->contacts, &work->joints};
    if (!phys_solve(&work->solver, &input))
        return false;
    report_arrivals(work);
    if (!phys_stop_fast_bodies(work) || !phys_follow_bodies(work))
        return false;
    phys_break_joints(work);
    sim->step_count++;
    return phys_find_sleepers(work);
}

bool reel_physics_step(reel_physics *physics, float seconds, reel_jobs *jobs, reel_error *error) {
    if (!(seconds >= 0 && seconds <= 1))
        return reel_fail(error, "a step lasts from 0 to 1 second, not %g", seconds);
    simulation *sim = physics->state;
    step *work = physics->step;
    work->jobs = jobs;
    work->seconds = seconds;
    // Forces are impulses over time, which would overflow in less than a microsecond.
    bool advanced = seconds < 1e-6f || advance(work);
    event_list spent = sim->events;
    sim->events = sim->coming_events;
    sim->coming_events = (event_list){spent.items, 0, spent.capacity};
    advanced &= !sim->out_of_memory;
    sim->out_of_memory = false;
    return advanced || reel_arena_fail(sim->arena, error);
}
