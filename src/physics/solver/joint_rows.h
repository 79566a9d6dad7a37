// A joint is a list of rows, each of which holds or drives one motion. Locks come first. Every row
// is made independent of the locks before it, so solving them in turn solves them all at once, and
// a spring or a motor feels the true inertia of what the joint lets move.
#ifndef REEL_PHYSICS_JOINT_ROWS_H
#define REEL_PHYSICS_JOINT_ROWS_H

#include "physics/solver/wide.h"

// A motion of the two bodies against each other, or an impulse on them.
typedef struct motion {
    wide3 linear, first, second;
} motion;

typedef struct lock_row {
    motion along;
    wide_float mass, impulse;
    // How far it is from where it should be, and the speed at which turning will carry it away.
    wide_float error, drift;
} lock_row;

// A spring, a motor or a limit.
typedef struct drive_row {
    motion along;
    wide_float mass, impulse, drift, least, most;
    // For pushing and for relaxing.
    struct {
        wide_float bias, share;
    } passes[2];
} drive_row;

typedef struct joint_block {
    wide_rows rows[2];
    // At the start of the step, in the world's space.
    wide3 anchors[2], between;
    wide4 frames[2];
    wide_root roots[2];
    // As in the joint.
    wide_float lower, upper, cone, limit_spring;
    wide_float spring, damping, spring_force, target;
    wide4 target_rotation;
    wide_float motor_force, motor_speed;
    wide_int features;
    // Where the second body's anchor is in this substep, from its centre.
    wide3 arm;
    lock_row locks[];
} joint_block;

_Static_assert(sizeof(joint_block) == JOINT_NUMBERS * sizeof(wide_float) &&
                   sizeof(lock_row) == LOCK_NUMBERS * sizeof(wide_float) &&
                   sizeof(drive_row) == DRIVE_NUMBERS * sizeof(wide_float),
               "JOINT_NUMBERS, LOCK_NUMBERS or DRIVE_NUMBERS is wrong");

// Lays out every row for where the bodies now are. Drives keep their impulses; locks get those
// that come nearest to the `last` impulse, which never adds energy.
void SIMD_NAME(phys_lay_joint_rows)(const solver *work, joint_block *block, const bundle *group,
                                    const wide_body *bodies, const motion *last);

ALWAYS_INLINE drive_row *drive_rows(joint_block *block, const bundle *group) {
    return (drive_row *)(block->locks + joint_lock_count(group->form));
}

ALWAYS_INLINE motion motion_add_scaled(motion a, const motion *b, wide_float factor) {
    return (motion){wide3_add_scaled(a.linear, b->linear, factor),
                    wide3_add_scaled(a.first, b->first, factor),
                    wide3_add_scaled(a.second, b->second, factor)};
}

#endif
