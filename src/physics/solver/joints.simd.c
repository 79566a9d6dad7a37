// Solves the rows of joints.
#include "physics/solver/joint_rows.h"

// The impulse of each drive row that a joint of this form can have; NULL if the bundle lacks it.
static void list_drives(joint_block *block, const bundle *group, wide_float **impulses) {
    drive_row *row = drive_rows(block, group);
    int place = 0;
    for (int feature = JOINT_SPRING; feature <= JOINT_CONE; feature *= 2)
        for (int i = 0; i < joint_drive_count(group->form, feature); i++)
            impulses[place++] = group->features & feature ? &row++->impulse : NULL;
    while (place < JOINT_DRIVES)
        impulses[place++] = NULL;
}

static void load_drives(const solver *work, joint_block *block, const bundle *group,
                        char *const *items) {
    wide4 limits = load_items(items, AT(joint_state, lower));
    wide4 spring = load_items(items, AT(joint_state, spring));
    wide4 motor = load_items(items, AT(joint_state, motor_force));
    block->lower = limits.v.x;
    block->upper = limits.v.y;
    block->cone = limits.v.z;
    block->limit_spring = limits.w;
    block->spring = spring.v.x;
    block->damping = spring.v.y;
    block->spring_force = spring.v.z;
    block->target = spring.w;
    block->target_rotation = load_items(items, AT(joint_state, target_rotation));
    block->motor_force = motor.v.x;
    block->motor_speed = motor.v.y;
    block->features = (wide_int)motor.v.z;
    wide_float *impulses[JOINT_DRIVES];
    list_drives(block, group, impulses);
    for (int first = 0; first < JOINT_DRIVES; first += 4) {
        wide4 loaded =
            load_items(items, AT(joint_state, drive_forces) + first * (int)sizeof(float));
        const wide_float forces[4] = {loaded.v.x, loaded.v.y, loaded.v.z, loaded.w};
        for (int i = 0; i < 4; i++)
            if (impulses[first + i])
                *impulses[first + i] = sound_impulse(work, forces[i]);
    }
}

// Returns the impulse that it applied in the last substep.
static motion load_block(const solver *work, joint_block *block, const bundle *group,
                         const constraint *lanes) {
    static const joint_state blank = {.frames = {{.rotation.w = 1}, {.rotation.w = 1}}};
    char *items[SIMD_LANES];
    find_items(&work->input.sim->joints, sizeof blank, lanes, (void *)&blank, items);
    wide3 centers[2];
    for (int side = 0; side < 2; side++) {
        wide_row pose = load_poses(work, lanes, side, &block->rows[side]);
        int offset = side * (int)sizeof blank.frames[0];
        centers[side] = pose.low.v;
        block->anchors[side] = wide_rotate(pose.high, load_items(items, offset).v);
        block->frames[side] = wide_quat_mul(
            pose.high, load_items(items, offset + AT(joint_state, frames[0].rotation)));
        block->roots[side] = load_root(work, &block->rows[side]);
    }
    block->between = wide3_sub(centers[1], centers[0]);
    if (group->features)
        load_drives(work, block, group, items);
    wide3 loads[3];
    for (int i = 0; i < 3; i++)
        loads[i] = sound_impulses(
            work, load_items(items, AT(joint_state, loads) + i * (int)sizeof blank.loads[0]).v);
    return (motion){loads[LOAD_FORCE], scale_lever(&block->roots[0], loads[LOAD_FIRST_TORQUE]),
                    scale_lever(&block->roots[1], loads[LOAD_SECOND_TORQUE])};
}

// The sum of the rows' impulses.
ALWAYS_INLINE motion whole_impulse(joint_block *block, const bundle *group) {
    motion sum = {0};
    for (int i = 0; i < joint_lock_count(group->form); i++)
        sum = motion_add_scaled(sum, &block->locks[i].along, block->locks[i].impulse);
    const drive_row *drives = drive_rows(block, group);
    for (int i = 0; i < joint_drive_count(group->form, group->features); i++)
        sum = motion_add_scaled(sum, &drives[i].along, drives[i].impulse);
    return sum;
}

ALWAYS_INLINE void apply(wide_body *bodies, const motion *along, wide_float impulse) {
    wide3 linear = wide3_scale(along->linear, impulse);
    bodies[0].velocity =
        wide3_sub(bodies[0].velocity, wide3_mul(body_mobility(&bodies[0]), linear));
    bodies[1].velocity =
        wide3_add(bodies[1].velocity, wide3_mul(body_mobility(&bodies[1]), linear));
    bodies[0].spin = wide3_sub_scaled(bodies[0].spin, along->first,
                                      wide_keep(body_responds(&bodies[0]), impulse));
    bodies[1].spin = wide3_add_scaled(bodies[1].spin, along->second,
                                      wide_keep(body_responds(&bodies[1]), impulse));
}

ALWAYS_INLINE wide_float speed_along(const wide_body *bodies, const motion *along) {
    return wide3_dot(along->linear, wide3_sub(bodies[1].velocity, bodies[0].velocity)) +
           (wide3_dot(along->second, bodies[1].spin) - wide3_dot(along->first, bodies[0].spin));
}

// After the first substep the bodies already carry the last one's impulse, so only the change in it
// is applied.
static void start(const solver *work, joint_block *block, const bundle *group,
                  const constraint *lanes, int thread) {
    bool is_first = work->pass == PASS_PREPARE;
    motion last = is_first ? load_block(work, block, group, lanes) : whole_impulse(block, group);
    wide_body bodies[2] = {load_body(work, &block->rows[0]), load_body(work, &block->rows[1])};
    SIMD_NAME(phys_lay_joint_rows)(work, block, group, bodies, &last);
    motion change = whole_impulse(block, group);
    if (!is_first)
        change = motion_add_scaled(change, &last, wide_splat(-1));
    apply(bodies, &change, wide_splat(1));
    store_body(work, &block->rows[0], &bodies[0], thread);
    store_body(work, &block->rows[1], &bodies[1], thread);
}

static void solve(const solver *work, joint_block *block, const bundle *group, int thread) {
    wide_body bodies[2] = {load_body(work, &block->rows[0]), load_body(work, &block->rows[1])};
    bool relaxes = work->pass == PASS_RELAX;
    drive_row *drives = drive_rows(block, group);
    for (int i = 0; i < joint_drive_count(group->form, group->features); i++) {
        drive_row *row = &drives[i];
        wide_float speed =
            speed_along(bodies, &row->along) + (row->drift + row->passes[relaxes].bias);
        wide_float impulse = wide_clamp(
            row->passes[relaxes].share * (row->impulse - row->mass * speed), row->least, row->most);
        apply(bodies, &row->along, impulse - row->impulse);
        row->impulse = impulse;
    }
    float rate = relaxes ? 0 : work->joint_softness.rate;
    float share = relaxes ? 1 : work->joint_softness.share;
    motion change = {0};
    for (int i = 0; i < joint_lock_count(group->form); i++) {
        lock_row *row = &block->locks[i];
        wide_float speed = speed_along(bodies, &row->along) + (row->drift + row->error * rate);
        wide_float impulse = wide_keep(row->mass > 0, share * (row->impulse - row->mass * speed));
        change = motion_add_scaled(change, &row->along, impulse - row->impulse);
        row->impulse = impulse;
    }
    apply(bodies, &change, wide_splat(1));
    store_body(work, &block->rows[0], &bodies[0], thread);
    store_body(work, &block->rows[1], &bodies[1], thread);
}

// Undoes `scale_lever`.
static wide3 true_torque(const wide_root *root, wide3 scaled) {
    wide3 torque = {.x = scaled.x * wide_inverse(root->xx)};
    torque.y = (scaled.y - root->yx * torque.x) * wide_inverse(root->yy);
    torque.z = (scaled.z - root->zx * torque.x - root->zy * torque.y) * wide_inverse(root->zz);
    return torque;
}

static void remember(const solver *work, joint_block *block, const bundle *group,
                     const constraint *lanes) {
    joint_state blank = {0};
    char *items[SIMD_LANES];
    find_items(&work->input.sim->joints, sizeof blank, lanes, &blank, items);
    wide_float rate = wide_splat(1 / work->substep);
    wide_float *impulses[JOINT_DRIVES];
    if (group->features)
        list_drives(block, group, impulses);
    for (int first = 0; group->features && first < JOINT_DRIVES; first += 4) {
        wide_float forces[4];
        for (int i = 0; i < 4; i++)
            forces[i] = impulses[first + i] ? *impulses[first + i] * rate : wide_splat(0);
        store_items(items, AT(joint_state, drive_forces) + first * (int)sizeof(float),
                    (wide4){{forces[0], forces[1], forces[2]}, forces[3]});
    }
    motion whole = whole_impulse(block, group);
    const wide_root *root = &block->roots[1];
    wide3 of_force = scale_lever(root, wide3_cross(block->arm, whole.linear));
    const wide3 loads[LOADS] = {whole.linear, true_torque(&block->roots[0], whole.first),
                                true_torque(root, whole.second),
                                true_torque(root, wide3_sub(whole.second, of_force))};
    for (int i = 0; i < LOADS; i++)
        store_items(items, AT(joint_state, loads) + i * (int)sizeof blank.loads[0],
                    (wide4){wide3_scale(loads[i], rate)});
}

void SIMD_NAME(phys_solve_joints)(void *context, int begin, int end, int thread) {
    const solver *work = context;
    const schedule *plan = &work->joints;
    for (int index = work->first_bundle + begin; index < work->first_bundle + end; index++) {
        const bundle *group = &plan->bundles[index];
        int numbers = joint_numbers(group->form, group->features);
        for (int part = 0; part < BLOCKS_PER_BUNDLE && part * SIMD_LANES < group->count; part++) {
            joint_block *block = block_numbers(plan, group->offset, part, numbers);
            const constraint *lanes = &plan->lanes[index * BUNDLE + part * SIMD_LANES];
            if (work->pass <= PASS_START)
                start(work, block, group, lanes, thread);
            else
                solve(work, block, group, thread);
            if (work->pass == PASS_RELAX && work->last_substep)
                remember(work, block, group, lanes);
        }
    }
}
