// Runs the solver's passes in order.
#include "physics/solver/solver.h"

#include <stdlib.h>

#include "base/system.h"

// Stiffness is a share of the substep rate, so more substeps make everything stiffer.
#define CONTACT_FREQUENCY 0.2f
#define STATIC_FREQUENCY 0.25f
#define CONTACT_DAMPING 4.0f
#define JOINT_FREQUENCY 0.25f
#define JOINT_DAMPING 2.0f

enum {
    BUNDLES_PER_SLICE = 12,
    LARGE_PAGE = 2 << 20,
};

bool phys_buffer_reserve(buffer *room, size_t size) {
    if (size <= room->size)
        return true;
    size_t alignment = size > LARGE_PAGE / 2 ? LARGE_PAGE : CACHE_LINE;
    size = (size + size / 2 + alignment) / alignment * alignment;
    system_free_aligned(room->bytes);
    room->bytes = system_alloc_aligned(alignment, size);
    if (room->bytes && alignment == LARGE_PAGE)
        system_prefer_large_pages(room->bytes, size);
    room->size = room->bytes ? size : 0;
    return room->bytes != NULL;
}

static void free_schedule(schedule *plan) {
    free(plan->lanes);
    free(plan->bundles);
    free(plan->color_ends.items);
    system_free_aligned(plan->numbers.bytes);
}

void phys_solver_free(solver *work) {
    free_schedule(&work->contacts);
    free_schedule(&work->joints);
    system_free_aligned(work->rows.bytes);
    system_free_aligned(work->body_numbers.bytes);
    system_free_aligned(work->coloring.bytes);
}

static softness make_softness(float frequency, float damping, float substep) {
    float turn = 2 * (float)REEL_PI * frequency;
    float resistance = 2 * damping + turn;
    float give = 1 / (1 + turn * resistance);
    return (softness){turn / substep / resistance, 1 - give};
}

static int body_bundles(const solver *work) {
    return (work->input.bodies->count + BUNDLE - 1) / BUNDLE;
}

static bool make_rows(solver *work) {
    size_t count = (size_t)pool_end(&work->input.sim->bodies);
    size_t spare = 4 * (size_t)REEL_MAX_THREADS;
    if (!phys_buffer_reserve(&work->rows, sizeof(velocity_row) * (4 * count + spare)) ||
        !phys_buffer_reserve(&work->body_numbers,
                             sizeof(float) * BUNDLE * BODY_NUMBERS * (size_t)body_bundles(work)))
        return false;
    work->first_spare_row = (int)count;
    work->velocities = work->rows.bytes;
    work->shifts = (shift_row *)(work->velocities + count + spare);
    work->turns = (turn_row *)(work->shifts + count);
    work->roots = (root_row *)(work->turns + count);
    work->velocities[0] = (velocity_row){0};
    work->shifts[0] = (shift_row){0};
    work->turns[0] = (turn_row){REEL_QUAT_IDENTITY};
    work->roots[0] = (root_row){.xx = 1, .yy = 1, .zz = 1};
    return true;
}

static void run_bodies(solver *work, solver_pass pass) {
    work->pass = pass;
    reel_jobs_run(work->input.jobs, body_bundles(work), 2 * BUNDLES_PER_SLICE,
                  SIMD_PICK(reel_jobs_simd(work->input.jobs), phys_solve_bodies), work);
}

static void run_colors(solver *work, const schedule *plan, reel_job job, solver_pass pass) {
    work->pass = pass;
    work->first_bundle = 0;
    if (reel_jobs_threads(work->input.jobs) == 1) {
        job(work, 0, plan->bundle_count, 0);
        return;
    }
    for (int color = 0; color < plan->color_ends.count; color++) {
        int end = plan->color_ends.items[color];
        reel_jobs_run(work->input.jobs, end - work->first_bundle, BUNDLES_PER_SLICE, job, work);
        work->first_bundle = end;
    }
}

// Turns a body's spin as its own inertia turns it, keeping the size of its angular momentum.
static void precess(simulation *sim, int index, float seconds) {
    const rigid_body *owner = body_at(sim, index);
    quat rotation = sim->poses[index].rotation;
    mat3 inertia = mat3_add_scaled((mat3){0}, phys_body_inertia(owner),
                                   1 / greatest_component(owner->dynamics.inertia));
    mat3 inverse = {cross(inertia.y, inertia.z), cross(inertia.z, inertia.x),
                    cross(inertia.x, inertia.y)};
    inverse = mat3_add_scaled((mat3){0}, inverse, 1 / dot(inertia.x, inverse.x));
    vec3 spin = unrotate(rotation, sim->motions[index].spin);
    // By the implicit midpoint rule, in parts small enough for plain iteration to converge.
    int parts = 1 + (int)reel_min(length(spin) * seconds * 8, 63);
    vec3 momentum = mat3_apply(&inertia, spin);
    for (int part = 0; part < parts; part++) {
        vec3 middle = momentum;
        for (int i = 0; i < 4; i++)
            middle = add_scaled(momentum, cross(middle, mat3_apply(&inverse, middle)),
                                seconds / (float)(2 * parts));
        momentum = sub(scale(middle, 2), momentum);
    }
    spin = rotate(rotation, mat3_apply(&inverse, momentum));
    if (is_within(spin, MAX_SPIN))
        sim->motions[index].spin = spin;
}

static void finish_bodies(solver *work) {
    simulation *sim = work->input.sim;
    run_bodies(work, PASS_FINISH);
    for (int i = 0; sim->gyroscopic_count > 0 && i < work->input.bodies->count; i++) {
        int index = work->input.bodies->items[i];
        if (body_at(sim, index)->gyroscopic && is_dynamic(sim, index))
            precess(sim, index, work->input.seconds);
    }
}

static bool any_bounces(const schedule *plan) {
    for (int i = 0; i < plan->bundle_count; i++)
        if (plan->bundles[i].features & CONTACT_BOUNCES)
            return true;
    return false;
}

bool phys_solve(solver *work, const solver_input *input) {
    work->input = *input;
    if (!make_rows(work) || !phys_schedule(work, input->contacts, false, &work->contacts) ||
        !phys_schedule(work, input->joints, true, &work->joints))
        return false;
    int substeps = input->sim->settings.substeps;
    work->substep = input->seconds / (float)substeps;
    work->contact_softness = make_softness(CONTACT_FREQUENCY, CONTACT_DAMPING, work->substep);
    work->static_softness = make_softness(STATIC_FREQUENCY, CONTACT_DAMPING, work->substep);
    work->joint_softness = make_softness(JOINT_FREQUENCY, JOINT_DAMPING, work->substep);
    reel_job contacts = SIMD_PICK(reel_jobs_simd(input->jobs), phys_solve_contacts);
    reel_job joints = SIMD_PICK(reel_jobs_simd(input->jobs), phys_solve_joints);
    for (int i = 0; i < substeps; i++) {
        work->last_substep = i == substeps - 1;
        run_bodies(work, i == 0 ? PASS_PREPARE : PASS_START);
        if (i == 0)
            run_colors(work, &work->contacts, contacts, PASS_PREPARE);
        run_colors(work, &work->joints, joints, i == 0 ? PASS_PREPARE : PASS_START);
        run_colors(work, &work->joints, joints, PASS_PUSH);
        run_colors(work, &work->contacts, contacts, PASS_PUSH);
        run_bodies(work, PASS_MOVE);
        run_colors(work, &work->joints, joints, PASS_RELAX);
        run_colors(work, &work->contacts, contacts, PASS_RELAX);
    }
    if (any_bounces(&work->contacts))
        run_colors(work, &work->contacts, contacts, PASS_BOUNCE);
    finish_bodies(work);
    return true;
}
