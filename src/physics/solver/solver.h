// The solver cuts a step into substeps. Each pushes bodies apart with soft constraints, moves them,
// and then takes back the speed that the pushing added.
//
// Constraints are coloured so that those of one colour share no dynamic body. Sixteen of a colour
// make a bundle, whatever the vector width, and a bundle's lanes never affect each other: so
// neither the width nor the number of threads changes a bit.
//
// A body's spin is kept scaled by the root of its inertia. One vector then both measures the spin
// along a constraint and applies its impulse, which halves the numbers that each constraint holds.
#ifndef REEL_PHYSICS_SOLVER_H
#define REEL_PHYSICS_SOLVER_H

#include "base/simd.h"
#include "physics/state.h"

enum {
    BUNDLE = 16,
    CACHE_LINE = 64,
    CONTACT_BOUNCES = 1,
};

typedef struct constraint {
    // A patch or a joint; 0 in a lane that is not in use.
    int item;
    int bodies[2];
    // A bit for each body that is dynamic.
    uint8_t dynamic;
    // A patch's points less one, or a joint's form.
    uint8_t form;
    uint8_t features;
} constraint;

typedef struct constraint_list {
    constraint *items;
    int count, capacity;
} constraint_list;

typedef struct bundle {
    // Where its working numbers are, in rows of BUNDLE floats. Those for friction count from
    // `first_rub`.
    int offset, rub_offset;
    // How many lanes are in use, their greatest form, and all their features.
    uint8_t count, form, features;
} bundle;

typedef struct buffer {
    void *bytes;
    size_t size;
} buffer;

// Constraints in the order in which they are solved.
typedef struct schedule {
    // BUNDLE for each bundle.
    constraint *lanes;
    bundle *bundles;
    int lane_capacity, bundle_count, bundle_capacity;
    // Where each colour's bundles end.
    int_list color_ends;
    buffer numbers;
    int first_rub;
} schedule;

// Each body has one row of each of these. Bodies that are not awake all use row 0.
typedef struct velocity_row {
    vec3 velocity;
    float inverse_mass;
    vec3 scaled_spin;
    int32_t freedoms;
} velocity_row;

// How far it has come in this step.
typedef struct shift_row {
    vec3 position;
    float unused;
    vec3 scaled_angle;
    float unused_too;
} shift_row;

typedef struct turn_row {
    quat rotation;
    float unused[4];
} turn_row;

// The lower triangle, row after row, of the matrix that scales a torque or a lever.
typedef struct root_row {
    float xx, yx, yy, zx, zy, zz, unused[2];
} root_row;

// A constraint that gives like a damped spring: the speed at which it closes each metre of error,
// and the share of the rigid impulse that it applies.
typedef struct softness {
    float rate, share;
} softness;

typedef struct solver_input {
    simulation *sim;
    reel_jobs *jobs;
    float seconds;
    const int_list *bodies;
    const constraint_list *contacts, *joints;
} solver_input;

typedef enum solver_pass {
    // Reads from the simulation, and starts the first substep.
    PASS_PREPARE,
    // Starts each later substep.
    PASS_START,
    PASS_PUSH,
    PASS_MOVE,
    PASS_RELAX,
    PASS_BOUNCE,
    PASS_FINISH,
} solver_pass;

typedef struct solver {
    solver_input input;
    schedule contacts, joints;
    buffer rows, body_numbers, coloring;
    velocity_row *velocities;
    shift_row *shifts;
    turn_row *turns;
    root_row *roots;
    // From here on, each thread has velocity rows that take what it writes for unmoved bodies.
    int first_spare_row;
    float substep;
    softness contact_softness, static_softness, joint_softness;
    // What the jobs that are running do.
    solver_pass pass;
    int first_bundle;
    bool last_substep;
} solver;

// How many floats each lane needs.
enum {
    BODY_NUMBERS = 31,
    CONTACT_NUMBERS = 5,
    POINT_NUMBERS = 9,
    RUB_NUMBERS = 19,
    TWIST_NUMBERS = 8,
    JOINT_NUMBERS = 49,
    LOCK_NUMBERS = 13,
    DRIVE_NUMBERS = 18,
};

static inline int contact_numbers(int points) {
    return CONTACT_NUMBERS + POINT_NUMBERS * points + points * (points - 1) / 2;
}

static inline int rub_numbers(int points) {
    return RUB_NUMBERS + 2 * points + (points > 1 ? TWIST_NUMBERS : 0);
}

static inline int joint_lock_count(int form) {
    static const int counts[] = {[JOINT_BALL] = 3,
                                 [JOINT_HINGE] = 5,
                                 [JOINT_SLIDER] = 5,
                                 [JOINT_WELD] = 6,
                                 [JOINT_DISTANCE] = 0};
    return counts[form];
}

// How many rows a joint's spring takes, and its motor.
static inline int joint_axis_count(int form) {
    return form == JOINT_BALL ? 3 : 1;
}

static inline int joint_drive_count(int form, int features) {
    return (!!(features & JOINT_SPRING) + !!(features & JOINT_MOTOR)) * joint_axis_count(form) +
           2 * !!(features & JOINT_LIMITS) + !!(features & JOINT_CONE);
}

static inline int joint_numbers(int form, int features) {
    return JOINT_NUMBERS + LOCK_NUMBERS * joint_lock_count(form) +
           DRIVE_NUMBERS * joint_drive_count(form, features);
}

bool phys_solve(solver *work, const solver_input *input);
void phys_solver_free(solver *work);

// Makes room, aligned for any vector. What the buffer held is lost.
bool phys_buffer_reserve(buffer *room, size_t size);

bool phys_schedule(solver *work, const constraint_list *list, bool are_joints, schedule *plan);

// Jobs, whose context is the solver and whose items are bundles.
SIMD_DECLARE(void, phys_solve_bodies, void *context, int begin, int end, int thread);
SIMD_DECLARE(void, phys_solve_contacts, void *context, int begin, int end, int thread);
SIMD_DECLARE(void, phys_solve_joints, void *context, int begin, int end, int thread);

#endif
