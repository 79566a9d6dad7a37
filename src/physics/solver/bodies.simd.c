// Integrates bodies.
#include "physics/solver/wide.h"

// The most that a body turns in a substep, in radians.
#define MAX_TURN 1.0f

typedef struct body_block {
    wide_rows rows;
    wide_root root;
    // What each substep adds to the velocities, and the share of them that it keeps.
    wide3 gain, spin_gain;
    wide_float kept, spin_kept;
    // The velocities that this substep would have without constraints.
    wide3 free_velocity, free_spin;
    wide3 shift, scaled_angle;
    wide4 turn;
} body_block;

_Static_assert(sizeof(body_block) == BODY_NUMBERS * sizeof(wide_float), "BODY_NUMBERS is wrong");

// The last block is filled up with copies of the last body.
static void find_bodies(const solver *work, int block, wide_rows *rows, char **items) {
    const int_list *bodies = work->input.bodies;
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        int place = block * SIMD_LANES + lane;
        int index = bodies->items[place < bodies->count ? place : bodies->count - 1];
        rows->lanes[lane] = (uint32_t)index * ROW_SIZE;
        items[lane] = (char *)&body_at(work->input.sim, index)->dynamics;
    }
}

// The Cholesky factor of the inertia in the world's space. Axes that are not in `axes` stand apart,
// with an inertia of 1.
static wide_root factor_inertia(wide4 rotation, wide3 own, wide3 mixed, wide_int axes) {
    wide3 rows[3];
    wide_axes(wide_quat_inverse(rotation), rows);
    wide3 applied[3];
    for (int i = 0; i < 3; i++)
        applied[i] = (wide3){wide3_dot((wide3){own.x, mixed.x, mixed.y}, rows[i]),
                             wide3_dot((wide3){mixed.x, own.y, mixed.z}, rows[i]),
                             wide3_dot((wide3){mixed.y, mixed.z, own.z}, rows[i])};
    wide_float one = wide_splat(1);
    wide_float least = 1e-6f * (own.x + own.y + own.z);
    wide_root root;
    root.xx = wide_sqrt(wide_select((axes & 1) != 0, wide3_dot(rows[0], applied[0]), one));
    root.yx = wide_keep((axes & 3) == 3, wide3_dot(rows[1], applied[0])) / root.xx;
    root.zx = wide_keep((axes & 5) == 5, wide3_dot(rows[2], applied[0])) / root.xx;
    wide_float rest = wide3_dot(rows[1], applied[1]) - root.yx * root.yx;
    root.yy = wide_sqrt(wide_select((axes & 2) != 0, wide_max(rest, least), one));
    root.zy =
        wide_keep((axes & 6) == 6, wide3_dot(rows[2], applied[1]) - root.zx * root.yx) / root.yy;
    rest = wide3_dot(rows[2], applied[2]) - root.zx * root.zx - root.zy * root.zy;
    root.zz = wide_sqrt(wide_select((axes & 4) != 0, wide_max(rest, least), one));
    return root;
}

static wide_root invert_root(const wide_root *root, wide_int axes) {
    wide3 diagonal = wide3_keep_axes(axes, (wide3){1 / root->xx, 1 / root->yy, 1 / root->zz});
    wide_root inverse = {.xx = diagonal.x, .yy = diagonal.y, .zz = diagonal.z};
    inverse.yx = -root->yx * inverse.xx * inverse.yy;
    inverse.zy = -root->zy * inverse.yy * inverse.zz;
    inverse.zx = -(root->zx * inverse.xx + root->zy * inverse.yx) * inverse.zz;
    return inverse;
}

// The factor that brings a vector within a length.
ALWAYS_INLINE wide_float limiting_factor(wide3 v, float limit) {
    wide_float squared = wide3_dot(v, v);
    wide_int exceeds = squared > limit * limit;
    if (!wide_any(exceeds))
        return wide_splat(1);
    return wide_select(exceeds, limit / wide_sqrt(squared), wide_splat(1));
}

ALWAYS_INLINE float spin_limit(const solver *work) {
    return reel_min(MAX_TURN / work->substep, MAX_SPIN);
}

ALWAYS_INLINE void accelerate(const solver *work, body_block *block, const wide_body *now) {
    wide3 velocity = wide3_scale(wide3_add(now->velocity, block->gain), block->kept);
    wide3 spin = wide3_scale(wide3_add(now->spin, block->spin_gain), block->spin_kept);
    block->free_velocity = wide3_scale(velocity, limiting_factor(velocity, MAX_SPEED));
    block->free_spin =
        wide3_scale(spin, limiting_factor(true_spin(&block->root, spin), spin_limit(work)));
}

static void prepare(const solver *work, body_block *block, int index) {
    const simulation *sim = work->input.sim;
    char *items[SIMD_LANES];
    find_bodies(work, index, &block->rows, items);
    wide4 rates = load_items(items, AT(body_dynamics, inverse_mass));
    wide4 inertia = load_items(items, AT(body_dynamics, inertia));
    wide4 force = load_items(items, AT(body_dynamics, force));
    wide4 torque = load_items(items, AT(body_dynamics, torque));
    if (wide_any((wide3_dot(force.v, force.v) + wide3_dot(torque.v, torque.v) + force.w +
                  torque.w) != 0)) {
        store_items(items, AT(body_dynamics, force), (wide4){0});
        store_items(items, AT(body_dynamics, torque), (wide4){0});
    }
    wide_row motion = load_rows(sim->motions, &block->rows);
    wide_body now = {.inverse_mass = rates.v.x, .freedoms = (wide_int)inertia.w};
    wide_int responds = body_responds(&now);
    wide_int turn_axes = now.freedoms >> 3;
    // A light link that holds up a great weight would shake faster than substeps can follow.
    wide_float least = torque.w * (work->substep * work->substep);
    inertia.v = (wide3){wide_max(inertia.v.x, least), wide_max(inertia.v.y, least),
                        wide_max(inertia.v.z, least)};
    wide_root factor =
        factor_inertia(load_rows(sim->poses, &block->rows).high, inertia.v,
                       load_items(items, AT(body_dynamics, products)).v, turn_axes & responds);
    wide_root root = invert_root(&factor, turn_axes);
    now.velocity = wide3_keep_axes(now.freedoms, motion.low.v);
    now.spin = true_spin(&factor, wide3_keep_axes(turn_axes, motion.high.v));

    wide_float time = wide_keep(responds, wide_splat(work->substep));
    wide3 gravity = wide3_scale(wide3_splat(sim->settings.gravity), rates.v.y);
    wide3 acceleration = wide3_add_scaled(gravity, force.v, now.inverse_mass);
    block->root = root;
    block->gain = wide3_scale(wide3_keep_axes(now.freedoms, acceleration), time);
    block->spin_gain = wide3_scale(scale_lever(&root, torque.v), time);
    block->kept = 1 / (1 + time * (rates.v.z + force.w));
    block->spin_kept = 1 / (1 + time * (rates.w + force.w));
    block->shift = block->scaled_angle = (wide3){0};
    block->turn = (wide4){.w = wide_splat(1)};
    accelerate(work, block, &now);
    store_rows(work->velocities, &block->rows, (wide4){block->free_velocity, now.inverse_mass},
               (wide4){block->free_spin, (wide_float)now.freedoms});
    store_rows(work->roots, &block->rows, (wide4){{root.xx, root.yx, root.yy}, root.zx},
               (wide4){{root.zy, root.zz}});
}

// Each constraint starts a substep with the impulse that it ended the last one with. Together those
// are what they did to the body last time, so no constraint has to be visited to apply them.
static void start(const solver *work, body_block *block) {
    wide_body now = load_body(work, &block->rows);
    wide3 pushed = wide3_sub(now.velocity, block->free_velocity);
    wide3 twisted = wide3_sub(now.spin, block->free_spin);
    accelerate(work, block, &now);
    store_rows(work->velocities, &block->rows,
               (wide4){wide3_add(block->free_velocity, pushed), now.inverse_mass},
               (wide4){wide3_add(block->free_spin, twisted), (wide_float)now.freedoms});
}

static void move(const solver *work, body_block *block) {
    wide_body now = load_body(work, &block->rows);
    wide_float time = wide_splat(work->substep);
    block->shift = wide3_add_scaled(block->shift, now.velocity, time);
    block->scaled_angle = wide3_add_scaled(block->scaled_angle, now.spin, time);
    wide3 half_angle = wide3_scale(true_spin(&block->root, now.spin), time * 0.5f);
    // The series makes it the tangent of half the angle, so that fast spins keep their rate.
    wide_float squared = wide_min(wide3_dot(half_angle, half_angle), wide_splat(1));
    wide4 turn = {wide3_scale(half_angle, 1 + squared * (1.0f / 3 + squared * (2.0f / 15))),
                  wide_splat(1)};
    block->turn = wide_quat_normalize(wide_quat_mul(turn, block->turn));
    store_rows(work->shifts, &block->rows, (wide4){block->shift}, (wide4){block->scaled_angle});
    if (work->joints.bundle_count > 0)
        store_rows(work->turns, &block->rows, block->turn, (wide4){0});
}

static void finish(const solver *work, const body_block *block) {
    simulation *sim = work->input.sim;
    wide_body now = load_body(work, &block->rows);
    wide_row pose = load_rows(sim->poses, &block->rows);
    wide_row motion = load_rows(sim->motions, &block->rows);
    wide3 spin = true_spin(&block->root, now.spin);
    wide3 velocity = wide3_scale(now.velocity, limiting_factor(now.velocity, MAX_SPEED));
    spin = wide3_scale(spin, limiting_factor(spin, MAX_SPIN));
    // A body whose numbers have overflowed stays where it was, so that nothing else is harmed.
    wide_float size = wide3_dot(block->shift, block->shift) + wide3_dot(velocity, velocity) +
                      wide3_dot(spin, spin) + wide3_dot(block->turn.v, block->turn.v);
    wide_int sound = size < 1e12f;
    wide3 none = {0};
    wide3 shift = wide3_select(sound, block->shift, none);
    wide4 turn = {wide3_select(sound, block->turn.v, none),
                  wide_select(sound, block->turn.w, wide_splat(1))};
    velocity = wide3_select(sound, velocity, none);
    spin = wide3_select(sound, spin, none);
    if (wide_any(~sound))
        store_rows(work->shifts, &block->rows, (wide4){shift}, (wide4){0});

    wide3 center = wide3_add(pose.low.v, shift);
    wide_float edge = wide_splat(2 * REEL_PHYSICS_RANGE);
    center = (wide3){wide_clamp(center.x, -edge, edge), wide_clamp(center.y, -edge, edge),
                     wide_clamp(center.z, -edge, edge)};
    store_rows(sim->poses, &block->rows, (wide4){center, pose.low.w},
               wide_quat_normalize(wide_quat_mul(turn, pose.high)));
    // One that is being pushed out of another moves without speed.
    wide_float speed = wide_max(wide3_length(velocity) + wide3_length(spin) * motion.high.w,
                                wide3_length(shift) * (0.5f / work->input.seconds));
    wide_float rest_time = wide_keep(speed < REST_SPEED, motion.low.w + work->input.seconds);
    store_rows(sim->motions, &block->rows, (wide4){velocity, rest_time},
               (wide4){spin, motion.high.w});
}

void SIMD_NAME(phys_solve_bodies)(void *context, int begin, int end, int thread) {
    (void)thread;
    const solver *work = context;
    body_block *blocks = work->body_numbers.bytes;
    for (int i = begin * BLOCKS_PER_BUNDLE;
         i < end * BLOCKS_PER_BUNDLE && i * SIMD_LANES < work->input.bodies->count; i++) {
        if (work->pass == PASS_PREPARE)
            prepare(work, &blocks[i], i);
        else if (work->pass == PASS_START)
            start(work, &blocks[i]);
        else if (work->pass == PASS_MOVE)
            move(work, &blocks[i]);
        else
            finish(work, &blocks[i]);
    }
}
