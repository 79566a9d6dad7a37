// The geometry of each form of joint.
#include "physics/solver/joint_rows.h"

// Radians in a substep.
#define BELIEVED_TURN 0.25f
#define PI ((float)REEL_PI)

// A joint as it stands in this substep.
typedef struct stance {
    const solver *work;
    joint_block *block;
    const motion *last;
    // The first body's axes of the joint, and the second's frame as the first sees it.
    wide3 axes[3];
    wide4 turn;
    // From each centre to its anchor, and from the first anchor to the second.
    wide3 arms[2], gap;
    wide3 mobility;
    wide_int responds[2];
    // A row that moves the bodies less than this lies along axes that they have locked, but for
    // rounding. Holding it would stop their free axes.
    wide_float noise;
    int lock_count;
    drive_row *next_drive;
} stance;

// The angle of a point that is not left of the origin.
static wide_float wide_angle(wide_float y, wide_float x) {
    // Halving it twice leaves a tangent for which a short series is exact.
    x += wide_sqrt(x * x + y * y);
    x += wide_sqrt(x * x + y * y);
    wide_float tangent = y * wide_inverse(x);
    wide_float squared = tangent * tangent;
    wide_float series = wide_splat(1.0f / 13);
    for (int power = 11; power > 0; power -= 2)
        series = 1.0f / (float)power - squared * series;
    return 4 * tangent * series;
}

// The same angle from -pi to pi, for one that is within a turn of that.
static wide_float wrap_angle(wide_float angle) {
    return angle - wide_keep(angle > PI, wide_splat(2 * PI)) +
           wide_keep(angle < -PI, wide_splat(2 * PI));
}

ALWAYS_INLINE wide4 short_way(wide4 q) {
    wide_float sign = wide_select(q.w < 0, wide_splat(-1), wide_splat(1));
    return (wide4){wide3_scale(q.v, sign), q.w * sign};
}

ALWAYS_INLINE wide_float coupling(const stance *now, const motion *a, const motion *b) {
    return wide3_dot(a->linear, wide3_mul(now->mobility, b->linear)) +
           wide_keep(now->responds[0], wide3_dot(a->first, b->first)) +
           wide_keep(now->responds[1], wide3_dot(a->second, b->second));
}

// Both bodies are pushed at the second anchor, so that a gap makes no torque.
ALWAYS_INLINE motion moving_along(const stance *now, wide3 direction) {
    const wide_root *roots = now->block->roots;
    return (motion){
        direction,
        scale_lever(&roots[0], wide3_cross(wide3_add(now->arms[0], now->gap), direction)),
        scale_lever(&roots[1], wide3_cross(now->arms[1], direction))};
}

ALWAYS_INLINE motion turning_about(const stance *now, wide3 axis) {
    const wide_root *roots = now->block->roots;
    return (motion){.first = scale_lever(&roots[0], axis), .second = scale_lever(&roots[1], axis)};
}

// Takes out of a row all that the locks so far already hold, and finds its mass.
ALWAYS_INLINE void separate(const stance *now, lock_row *row) {
    wide_float whole = coupling(now, &row->along, &row->along);
    for (const lock_row *lock = now->block->locks; lock < now->block->locks + now->lock_count;
         lock++) {
        wide_float share = -coupling(now, &row->along, &lock->along) * lock->mass;
        row->along = motion_add_scaled(row->along, &lock->along, share);
        row->error += lock->error * share;
        row->drift += lock->drift * share;
    }
    wide_float rest = coupling(now, &row->along, &row->along);
    row->mass = wide_keep(rest > whole * 1e-7f + now->noise, wide_inverse(rest));
}

ALWAYS_INLINE void add_lock(stance *now, motion along, wide_float error, wide_float drift) {
    lock_row row = {.along = along, .error = error, .drift = drift};
    separate(now, &row);
    row.impulse = row.mass * coupling(now, &row.along, now->last);
    now->block->locks[now->lock_count++] = row;
}

// Lanes that lack the feature get no impulse.
static drive_row *add_drive(stance *now, const motion *along, int feature, wide_float least,
                            wide_float most) {
    lock_row separated = {.along = *along};
    separate(now, &separated);
    wide_int used = ((now->block->features & feature) != 0) & (separated.mass > 0);
    drive_row *row = now->next_drive++;
    row->along = separated.along;
    row->mass = separated.mass;
    row->drift = separated.drift;
    row->least = wide_keep(used, least);
    row->most = wide_keep(used, most);
    return row;
}

typedef struct wide_softness {
    wide_float rate, share;
} wide_softness;

static wide_softness soften(const stance *now, wide_float frequency, wide_float damping) {
    wide_float turn = frequency * (2 * PI * now->work->substep);
    wide_float resistance = 2 * damping + turn;
    return (wide_softness){frequency * (2 * PI) * wide_inverse(resistance),
                           turn * resistance / (1 + turn * resistance)};
}

static void add_spring(stance *now, const motion *along, wide_float error) {
    const joint_block *block = now->block;
    wide_float most = block->spring_force * now->work->substep;
    drive_row *row = add_drive(now, along, JOINT_SPRING, -most, most);
    wide_softness soft = soften(now, block->spring, block->damping);
    row->passes[0].bias = row->passes[1].bias = error * soft.rate;
    row->passes[0].share = row->passes[1].share = soft.share;
}

static void add_motor(stance *now, const motion *along, wide_float speed) {
    wide_float most = now->block->motor_force * now->work->substep;
    drive_row *row = add_drive(now, along, JOINT_MOTOR, -most, most);
    row->passes[0].bias = row->passes[1].bias = -speed;
    row->passes[0].share = row->passes[1].share = wide_splat(1);
}

// `room` is how far the joint may go on: along the motion if `sign` is 1, against it if -1.
static void add_limit(stance *now, const motion *along, int feature, wide_float room, float sign) {
    wide_float one = wide_splat(1);
    drive_row *row = add_drive(now, along, feature, wide_splat(sign > 0 ? -1e30f : 0),
                               wide_splat(sign > 0 ? 0 : 1e30f));
    wide_int springy = now->block->limit_spring > 0;
    wide_softness soft = soften(now, now->block->limit_spring, wide_splat(0.5f));
    const softness *firm = &now->work->joint_softness;
    wide_int within = room > 0;
    wide_float rates[2] = {wide_select(springy, soft.rate, wide_splat(firm->rate)),
                           wide_keep(springy, soft.rate)};
    wide_float shares[2] = {wide_select(springy, soft.share, wide_splat(firm->share)),
                            wide_select(springy, soft.share, one)};
    // A hard limit slows the joint so that it just arrives; a soft one waits until it has.
    wide_float early = wide_splat(1 / now->work->substep);
    for (int pass = 0; pass < 2; pass++) {
        row->passes[pass].bias = -sign * room * wide_select(within, early, rates[pass]);
        row->passes[pass].share = wide_select(within, wide_keep(~springy, one), shares[pass]);
    }
}

static void add_limits(stance *now, const motion *along, wide_float value) {
    add_limit(now, along, JOINT_LIMITS, value - now->block->lower, -1);
    add_limit(now, along, JOINT_LIMITS, now->block->upper - value, 1);
}

static void add_axis_drives(stance *now, int features, const motion *along, wide_float value,
                            wide_float spring_error) {
    if (features & JOINT_SPRING)
        add_spring(now, along, spring_error);
    if (features & JOINT_MOTOR)
        add_motor(now, along, now->block->motor_speed);
    if (features & JOINT_LIMITS)
        add_limits(now, along, value);
}

// The twist, as near as it can be given to the middle of the limits.
static wide_float twist_angle(const stance *now) {
    wide_float middle = wide_clamp((now->block->lower + now->block->upper) * 0.5f,
                                   wide_splat(-2 * PI), wide_splat(2 * PI));
    return middle + wrap_angle(2 * wide_angle(now->turn.v.x, now->turn.w) - middle);
}

// The three rows are made independent of each other too, so that the body swings as often about
// one axis as about any other.
static void add_ball_spring(stance *now, const wide3 *axes) {
    wide4 miss =
        short_way(wide_quat_mul(wide_quat_inverse(now->block->target_rotation), now->turn));
    wide_float sine = wide3_length(miss.v);
    wide3 error = wide3_scale(miss.v, 2 * wide_angle(sine, miss.w) * wide_inverse(sine));
    wide_float errors[3] = {error.x, error.y, error.z};
    const drive_row *rows = now->next_drive;
    for (int i = 0; i < 3; i++) {
        motion about = turning_about(now, axes[i]);
        for (int k = 0; k < i; k++) {
            wide_float share = -coupling(now, &about, &rows[k].along) * rows[k].mass;
            about = motion_add_scaled(about, &rows[k].along, share);
            errors[i] += errors[k] * share;
        }
        add_spring(now, &about, errors[i]);
    }
}

static void add_ball_drives(stance *now, int features, wide4 second_frame) {
    const joint_block *block = now->block;
    wide3 own[3];
    wide_axes(second_frame, own);
    if (features & JOINT_SPRING)
        add_ball_spring(now, own);
    for (int i = 0; features & JOINT_MOTOR && i < 3; i++) {
        motion about = turning_about(now, own[i]);
        add_motor(now, &about, i == 0 ? block->motor_speed : wide_splat(0));
    }
    wide3 axis = own[0];
    if (features & JOINT_LIMITS) {
        wide_float spread = 1 / wide_max(1 + wide3_dot(now->axes[0], axis), wide_splat(0.1f));
        motion twist = turning_about(now, wide3_scale(wide3_add(now->axes[0], axis), spread));
        add_limits(now, &twist, twist_angle(now));
    }
    if (features & JOINT_CONE) {
        wide4 turn = now->turn;
        wide_float angle = 2 * wide_angle(wide_sqrt(turn.v.y * turn.v.y + turn.v.z * turn.v.z),
                                          wide_sqrt(turn.v.x * turn.v.x + turn.w * turn.w));
        wide3 across = wide3_cross(now->axes[0], axis);
        motion swing = turning_about(now, wide3_scale(across, wide_inverse(wide3_length(across))));
        add_limit(now, &swing, JOINT_CONE, block->cone - angle, 1);
    }
}

// How far a point that turns about a centre leaves its tangent in a substep.
ALWAYS_INLINE wide3 curve_of(const stance *now, const wide_root *root, const wide_body *side,
                             wide3 arm) {
    wide3 turn = wide3_scale(true_spin(root, side->spin), wide_splat(now->work->substep));
    wide3 sweep = wide3_cross(turn, arm);
    // A spin that is far too fast is about to be stopped by the joint, and must not be believed.
    wide_float doubt = wide3_dot(turn, turn) * (1 / (BELIEVED_TURN * BELIEVED_TURN));
    return wide3_scale(wide3_cross(turn, sweep), 0.5f / (1 + doubt * doubt));
}

// Anchors move on arcs. Aiming for where they will be, not along the tangents, keeps them together.
ALWAYS_INLINE void lock_anchors(stance *now, const wide_body *bodies) {
    const wide_root *roots = now->block->roots;
    wide3 curve = wide3_sub(curve_of(now, &roots[1], &bodies[1], now->arms[1]),
                            curve_of(now, &roots[0], &bodies[0], now->arms[0]));
    curve = wide3_scale(curve, wide_splat(1 / now->work->substep));
    UNROLLED for (int i = 0; i < 3; i++)
        add_lock(now, moving_along(now, now->axes[i]), wide3_dot(now->gap, now->axes[i]),
                 wide3_dot(curve, now->axes[i]));
}

static void lock_turns(stance *now, wide3 half_errors, int first_axis) {
    const wide_float errors[3] = {half_errors.x, half_errors.y, half_errors.z};
    for (int i = first_axis; i < 3; i++)
        add_lock(now, turning_about(now, now->axes[i]), 2 * errors[i], wide_splat(0));
}

static void lay_hinge(stance *now, int features) {
    wide4 turn = now->turn;
    wide3 swing = {.y = turn.w * turn.v.y - turn.v.x * turn.v.z,
                   .z = turn.w * turn.v.z + turn.v.x * turn.v.y};
    wide_float size = wide_sqrt(turn.w * turn.w + turn.v.x * turn.v.x);
    lock_turns(now, wide3_scale(swing, wide_inverse(size)), 1);
    if (!features)
        return;
    motion about = turning_about(now, now->axes[0]);
    wide_float angle = twist_angle(now);
    wide_float miss = angle - now->block->target;
    // Between limits there is only one way to the target.
    miss = wide_select((now->block->features & JOINT_LIMITS) != 0, miss, wrap_angle(miss));
    add_axis_drives(now, features, &about, angle, miss);
}

static void lay_slider(stance *now, int features) {
    lock_turns(now, now->turn.v, 0);
    for (int i = 1; i < 3; i++)
        add_lock(now, moving_along(now, now->axes[i]), wide3_dot(now->gap, now->axes[i]),
                 wide_splat(0));
    motion along = moving_along(now, now->axes[0]);
    wide_float travel = wide3_dot(now->gap, now->axes[0]);
    add_axis_drives(now, features, &along, travel, travel - now->block->target);
}

static void lay_distance(stance *now, int features) {
    wide_float distance = wide3_length(now->gap);
    wide3 direction =
        wide3_select(distance > 1e-6f, wide3_scale(now->gap, wide_inverse(distance)), now->axes[0]);
    motion along = moving_along(now, direction);
    add_axis_drives(now, features, &along, distance, distance - now->block->target);
}

void SIMD_NAME(phys_lay_joint_rows)(const solver *work, joint_block *block, const bundle *group,
                                    const wide_body *bodies, const motion *last) {
    stance now;
    now.last = last;
    now.work = work;
    now.block = block;
    now.lock_count = 0;
    now.next_drive = drive_rows(block, group);
    now.mobility = wide3_add(body_mobility(&bodies[0]), body_mobility(&bodies[1]));
    now.noise = now.mobility.x + now.mobility.y + now.mobility.z;
    wide4 frames[2];
    wide3 places[2];
    for (int side = 0; side < 2; side++) {
        now.responds[side] = body_responds(&bodies[side]);
        const wide_root *root = &block->roots[side];
        wide3 diagonal = {root->xx, root->yy, root->zz};
        now.noise += wide_keep(now.responds[side], wide3_dot(diagonal, diagonal));
        now.arms[side] = places[side] = block->anchors[side];
        frames[side] = block->frames[side];
        if (work->pass == PASS_PREPARE)
            continue;
        wide4 turn = load_rows(work->turns, &block->rows[side]).low;
        now.arms[side] = wide_rotate(turn, block->anchors[side]);
        frames[side] = wide_quat_mul(turn, block->frames[side]);
        places[side] = wide3_add(load_rows(work->shifts, &block->rows[side]).low.v, now.arms[side]);
    }
    now.noise *= 1e-11f;
    block->arm = now.arms[1];
    now.gap = wide3_add(block->between, wide3_sub(places[1], places[0]));
    now.turn = short_way(wide_quat_mul(wide_quat_inverse(frames[0]), frames[1]));
    wide_axes(frames[0], now.axes);
    if (group->form == JOINT_SLIDER) {
        lay_slider(&now, group->features);
    } else if (group->form == JOINT_DISTANCE) {
        lay_distance(&now, group->features);
    } else {
        lock_anchors(&now, bodies);
        if (group->form == JOINT_HINGE)
            lay_hinge(&now, group->features);
        else if (group->form == JOINT_WELD)
            lock_turns(&now, now.turn.v, 0);
        else if (group->features)
            add_ball_drives(&now, group->features, frames[1]);
    }
}
