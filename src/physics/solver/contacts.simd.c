// Solves contacts. Each point pushes along the normal; friction acts once for a whole patch, at its
// middle, against sliding and against twisting.
#include "physics/solver/wide.h"

// The greatest speed at which overlapping bodies are pushed apart.
#define MAX_PUSH_SPEED 3.0f
// Slower impacts do not bounce, so that bodies come to rest.
#define LEAST_BOUNCE_SPEED 1.0f

enum {
    ROUNDS = 2,
    BOUNCE_ROUNDS = 8,
    // Past so many bytes of contact blocks, none is still in the cache at the next pass.
    CACHED_BYTES = 4 << 20,
    FETCH_DISTANCE = 3072,
};

// How a unit impulse in some direction turns each body.
typedef struct levers {
    wide3 first, second;
} levers;

typedef struct point_block {
    levers arms;
    wide_float mass, impulse, separation;
} point_block;

typedef struct contact_block {
    wide_rows rows[2];
    wide3 normal;
    // After them comes, for each two points, the speed that a unit impulse at one gives to the
    // other.
    point_block points[];
} contact_block;

// What only relaxing needs lies apart, so that pushing does not draw it through the cache.
typedef struct rub_block {
    levers arms[2];
    // A symmetric matrix: its diagonal, and then the rest.
    wide3 mass;
    wide_float impulses[2], friction, push;
    struct {
        wide_float first_separation, distance_from_middle;
    } points[];
} rub_block;

// It follows the rub_block of a patch of several points.
typedef struct twist_block {
    levers arms;
    wide_float mass, impulse;
} twist_block;

_Static_assert(sizeof(contact_block) == CONTACT_NUMBERS * sizeof(wide_float) &&
                   sizeof(point_block) == POINT_NUMBERS * sizeof(wide_float) &&
                   sizeof(rub_block) == RUB_NUMBERS * sizeof(wide_float) &&
                   sizeof(twist_block) == TWIST_NUMBERS * sizeof(wide_float),
               "a count of numbers in solver.h is wrong");

ALWAYS_INLINE wide_float *couplings_of(contact_block *block, int count) {
    return (wide_float *)(block->points + count);
}

ALWAYS_INLINE twist_block *twist_of(rub_block *rub, int count) {
    return (twist_block *)(rub->points + count);
}

// Quicker to work out each time than to fetch.
ALWAYS_INLINE void find_tangents(wide3 normal, wide3 *tangents) {
    wide_float sign = wide_select(normal.z < 0, wide_splat(-1), wide_splat(1));
    wide_float factor = -1 / (sign + normal.z);
    wide_float mixed = normal.x * normal.y * factor;
    tangents[0] = (wide3){1 + sign * normal.x * normal.x * factor, sign * mixed, -sign * normal.x};
    tangents[1] = (wide3){mixed, sign + normal.y * normal.y * factor, -normal.y};
}

// The two bodies while a block works on them. The impulse on their centres is applied at the end.
typedef struct body_pair {
    wide_body first, second;
    wide_int first_responds, second_responds;
} body_pair;

ALWAYS_INLINE body_pair load_pair(const solver *work, const contact_block *block) {
    body_pair both = {load_body(work, &block->rows[0]), load_body(work, &block->rows[1])};
    both.first_responds = body_responds(&both.first);
    both.second_responds = body_responds(&both.second);
    return both;
}

ALWAYS_INLINE void store_pair(const solver *work, const contact_block *block, body_pair *both,
                              wide3 impulse, int thread) {
    wide_body *first = &both->first;
    wide_body *second = &both->second;
    first->velocity = wide3_sub(first->velocity, wide3_mul(body_mobility(first), impulse));
    second->velocity = wide3_add(second->velocity, wide3_mul(body_mobility(second), impulse));
    store_body(work, &block->rows[0], first, thread);
    store_body(work, &block->rows[1], second, thread);
}

ALWAYS_INLINE wide_float turning_speed(const body_pair *both, const levers *arms) {
    return wide3_dot(arms->second, both->second.spin) - wide3_dot(arms->first, both->first.spin);
}

ALWAYS_INLINE void turn(body_pair *both, const levers *arms, wide_float impulse) {
    both->first.spin =
        wide3_sub_scaled(both->first.spin, arms->first, wide_keep(both->first_responds, impulse));
    both->second.spin = wide3_add_scaled(both->second.spin, arms->second,
                                         wide_keep(both->second_responds, impulse));
}

// The speed along one pair of levers that a unit impulse along another gives.
ALWAYS_INLINE wide_float coupling(const body_pair *both, const levers *a, const levers *b) {
    return wide_keep(both->first_responds, wide3_dot(a->first, b->first)) +
           wide_keep(both->second_responds, wide3_dot(a->second, b->second));
}

ALWAYS_INLINE int coupling_index(int point, int other) {
    return point > other ? point * (point - 1) / 2 + other : other * (other - 1) / 2 + point;
}

// What preparing a block needs to know of its bodies.
typedef struct setting {
    body_pair both;
    wide_root roots[2];
    // From the first centre to the second.
    wide3 between;
    wide3 mobility;
} setting;

// `arm` is from the second body's centre.
ALWAYS_INLINE levers make_levers(const setting *set, wide3 arm, wide3 direction) {
    return (levers){
        scale_lever(&set->roots[0], wide3_cross(wide3_add(arm, set->between), direction)),
        scale_lever(&set->roots[1], wide3_cross(arm, direction))};
}

// Returns the impulse that friction starts with.
ALWAYS_INLINE wide3 prepare_friction(rub_block *rub, setting *set, wide3 normal, wide3 middle,
                                     wide3 impulse) {
    wide3 tangents[2];
    find_tangents(normal, tangents);
    wide_float own[2];
    UNROLLED for (int i = 0; i < 2; i++) {
        rub->arms[i] = make_levers(set, middle, tangents[i]);
        rub->impulses[i] = wide3_dot(impulse, tangents[i]);
        turn(&set->both, &rub->arms[i], rub->impulses[i]);
        own[i] = wide3_dot(tangents[i], wide3_mul(set->mobility, tangents[i])) +
                 coupling(&set->both, &rub->arms[i], &rub->arms[i]);
    }
    wide_float mixed = wide3_dot(tangents[0], wide3_mul(set->mobility, tangents[1])) +
                       coupling(&set->both, &rub->arms[0], &rub->arms[1]);
    // A body with locked axes may be unable to slide one way, which would make this singular.
    wide_float size = wide_inverse(own[0] + own[1]);
    wide3 matrix = {own[1] * size + 1e-4f, own[0] * size + 1e-4f, -mixed * size};
    rub->mass = wide3_scale(matrix, size / (matrix.x * matrix.y - matrix.z * matrix.z));
    return wide3_add_scaled(wide3_scale(tangents[0], rub->impulses[0]), tangents[1],
                            rub->impulses[1]);
}

ALWAYS_INLINE void prepare_twist(twist_block *twist, setting *set, wide3 normal,
                                 wide_float impulse) {
    twist->arms =
        (levers){scale_lever(&set->roots[0], normal), scale_lever(&set->roots[1], normal)};
    twist->mass = wide_inverse(coupling(&set->both, &twist->arms, &twist->arms));
    twist->impulse = impulse;
    turn(&set->both, &twist->arms, impulse);
}

// Where a point is, from the second body's centre; `w` is the first surface's offset.
ALWAYS_INLINE wide4 find_arm(char *const *items, int point, wide4 rotation, wide3 normal,
                             wide_float radius) {
    wide4 anchor = load_items(items, AT(patch, points) + point * (int)sizeof(quad));
    return (wide4){wide3_sub_scaled(wide_rotate(rotation, anchor.v), normal, radius), anchor.w};
}

static void prepare(const solver *work, contact_block *block, rub_block *rub,
                    const constraint *lanes, int count, int thread) {
    static const patch blank;
    char *items[SIMD_LANES];
    find_items(&work->input.sim->patches, sizeof blank, lanes, (void *)&blank, items);
    wide_row first = load_poses(work, lanes, 0, &block->rows[0]);
    wide_row second = load_poses(work, lanes, 1, &block->rows[1]);
    setting set = {load_pair(work, block),
                   {load_root(work, &block->rows[0]), load_root(work, &block->rows[1])},
                   wide3_sub(second.low.v, first.low.v)};
    set.mobility = wide3_add(body_mobility(&set.both.first), body_mobility(&set.both.second));
    wide4 head = load_items(items, AT(patch, normal));
    wide4 loaded = load_items(items, AT(patch, forces));
    const wide_float forces[] = {loaded.v.x, loaded.v.y, loaded.v.z, loaded.w};
    wide_int counts = (wide_int)load_items(items, AT(patch, count)).v.x;
    wide3 normal = wide_rotate(first.high, head.v);
    wide_float mobility = wide3_dot(normal, wide3_mul(set.mobility, normal));
    block->normal = normal;
    rub->friction = load_items(items, AT(patch, friction)).v.x;
    rub->push = wide_splat(0);

    wide3 arms[MANIFOLD_POINTS];
    wide3 middle = {0};
    wide_float whole_weight = {0};
    wide_float pushed = {0};
    for (int i = 0; i < count; i++) {
        point_block *point = &block->points[i];
        wide_int used = counts > i;
        wide4 arm = find_arm(items, i, second.high, normal, head.w);
        arms[i] = arm.v;
        point->arms = make_levers(&set, arm.v, normal);
        point->mass = wide_keep(
            used, wide_inverse(mobility + coupling(&set.both, &point->arms, &point->arms)));
        point->separation = wide3_dot(normal, wide3_add(arm.v, set.between)) - arm.w;
        rub->points[i].first_separation = point->separation;
        for (int k = 0; k < i; k++)
            couplings_of(block, count)[coupling_index(i, k)] =
                mobility + coupling(&set.both, &point->arms, &block->points[k].arms);
        point->impulse = wide_keep(point->mass > 0, sound_impulse(work, forces[i]));
        turn(&set.both, &point->arms, point->impulse);
        pushed += point->impulse;
        wide_float nearness = wide_clamp(1 - point->separation * (2 / CONTACT_MARGIN),
                                         wide_splat(0.01f), wide_splat(1));
        middle = wide3_add_scaled(middle, arm.v, wide_keep(used, nearness));
        whole_weight += wide_keep(used, nearness);
    }
    middle = count == 1 ? arms[0] : wide3_scale(middle, wide_inverse(whole_weight));
    wide4 rubbing = load_items(items, AT(patch, friction_force));
    wide3 slide = prepare_friction(rub, &set, normal, middle, sound_impulses(work, rubbing.v));
    if (count > 1) {
        for (int i = 0; i < count; i++)
            rub->points[i].distance_from_middle = wide3_length(wide3_sub(arms[i], middle));
        prepare_twist(twist_of(rub, count), &set, normal, sound_impulse(work, rubbing.w));
    }
    store_pair(work, block, &set.both, wide3_add_scaled(slide, normal, pushed), thread);
}

ALWAYS_INLINE void solve_twist(contact_block *block, rub_block *rub, body_pair *both, int count) {
    twist_block *twist = twist_of(rub, count);
    wide_float most = {0};
    UNROLLED for (int i = 0; i < count; i++) most +=
        block->points[i].impulse * rub->points[i].distance_from_middle;
    most *= rub->friction;
    wide_float wanted =
        wide_clamp(twist->impulse - twist->mass * turning_speed(both, &twist->arms), -most, most);
    turn(both, &twist->arms, wanted - twist->impulse);
    twist->impulse = wanted;
}

// Returns the impulse that it adds to the second body's centre.
ALWAYS_INLINE wide3 solve_slide(rub_block *rub, body_pair *both, wide3 normal, wide3 velocity,
                                wide_float load) {
    wide3 tangents[2];
    find_tangents(normal, tangents);
    wide_float x = wide3_dot(tangents[0], velocity) + turning_speed(both, &rub->arms[0]);
    wide_float y = wide3_dot(tangents[1], velocity) + turning_speed(both, &rub->arms[1]);
    wide_float wanted_x = rub->impulses[0] - (rub->mass.x * x + rub->mass.z * y);
    wide_float wanted_y = rub->impulses[1] - (rub->mass.z * x + rub->mass.y * y);
    wide_float most = rub->friction * load;
    wide_float squared = wanted_x * wanted_x + wanted_y * wanted_y;
    wide_int slips = squared > most * most;
    if (wide_any(slips)) {
        wide_float share = wide_select(slips, most / wide_sqrt(squared), wide_splat(1));
        wanted_x *= share;
        wanted_y *= share;
    }
    x = wanted_x - rub->impulses[0];
    y = wanted_y - rub->impulses[1];
    rub->impulses[0] = wanted_x;
    rub->impulses[1] = wanted_y;
    turn(both, &rub->arms[0], x);
    turn(both, &rub->arms[1], y);
    return wide3_add_scaled(wide3_scale(tangents[0], x), tangents[1], y);
}

// What each point asks for: a speed of `-bias`, with this share of the impulse that would take.
typedef struct demands {
    wide_float biases[MANIFOLD_POINTS], shares[MANIFOLD_POINTS];
} demands;

// Returns the impulse that it adds along the normal. The points of a patch work against each other,
// so they take several turns, on their speeds alone, before the bodies hear of it.
ALWAYS_INLINE wide_float solve_points(contact_block *block, body_pair *both, const demands *wanted,
                                      int count, int rounds) {
    const wide_float *couplings = couplings_of(block, count);
    wide_float speed =
        wide3_dot(block->normal, wide3_sub(both->second.velocity, both->first.velocity));
    // Each point's impulse if it alone were solved now, before the share is taken.
    wide_float goals[MANIFOLD_POINTS] = {0};
    wide_float impulses[MANIFOLD_POINTS] = {0};
    UNROLLED for (int i = 0; i < count; i++) {
        const point_block *point = &block->points[i];
        impulses[i] = point->impulse;
        goals[i] = point->impulse -
                   point->mass * ((speed + wanted->biases[i]) + turning_speed(both, &point->arms));
    }
    for (int round = 0; round < (count > 1 ? rounds : 1); round++) {
        UNROLLED for (int i = 0; i < count; i++) {
            wide_float impulse = wide_max(wanted->shares[i] * goals[i], wide_splat(0));
            wide_float change = impulse - impulses[i];
            impulses[i] = impulse;
            UNROLLED for (int k = 0; k < count; k++) if (k != i) goals[k] -=
                block->points[k].mass * couplings[coupling_index(i, k)] * change;
        }
    }
    wide_float added = {0};
    UNROLLED for (int i = 0; i < count; i++) {
        point_block *point = &block->points[i];
        wide_float change = impulses[i] - point->impulse;
        point->impulse = impulses[i];
        added += change;
        turn(both, &point->arms, change);
    }
    return added;
}

ALWAYS_INLINE void push(const solver *work, contact_block *block, int count, int thread) {
    body_pair both = load_pair(work, block);
    wide_int yields = both.first_responds & both.second_responds;
    const softness *soft = &work->contact_softness;
    const softness *firm = &work->static_softness;
    wide_float rate = wide_select(yields, wide_splat(soft->rate), wide_splat(firm->rate));
    wide_float share = wide_select(yields, wide_splat(soft->share), wide_splat(firm->share));
    demands wanted;
    UNROLLED for (int i = 0; i < count; i++) {
        wide_float separation = block->points[i].separation;
        wide_int apart = separation > 0;
        wanted.biases[i] = wide_select(apart, separation * (1 / work->substep),
                                       wide_max(separation * rate, wide_splat(-MAX_PUSH_SPEED)));
        wanted.shares[i] = wide_select(apart, wide_splat(1), share);
    }
    wide_float added = solve_points(block, &both, &wanted, count, ROUNDS);
    store_pair(work, block, &both, wide3_scale(block->normal, added), thread);
}

ALWAYS_INLINE void relax(const solver *work, contact_block *block, rub_block *rub, int count,
                         int thread) {
    wide_row first = load_rows(work->shifts, &block->rows[0]);
    wide_row second = load_rows(work->shifts, &block->rows[1]);
    wide_float moved = wide3_dot(block->normal, wide3_sub(second.low.v, first.low.v));
    demands wanted;
    UNROLLED for (int i = 0; i < count; i++) {
        point_block *point = &block->points[i];
        point->separation = (rub->points[i].first_separation + moved) +
                            (wide3_dot(point->arms.second, second.high.v) -
                             wide3_dot(point->arms.first, first.high.v));
        wanted.biases[i] = wide_max(point->separation, wide_splat(0)) * (1 / work->substep);
        wanted.shares[i] = wide_splat(1);
    }
    body_pair both = load_pair(work, block);
    wide3 impulse = wide3_scale(block->normal, solve_points(block, &both, &wanted, count, ROUNDS));
    wide_float load = {0};
    UNROLLED for (int i = 0; i < count; i++) load += block->points[i].impulse;
    rub->push += load;
    if (count > 1)
        solve_twist(block, rub, &both, count);
    wide3 mobility = wide3_add(body_mobility(&both.first), body_mobility(&both.second));
    wide3 velocity = wide3_add(wide3_sub(both.second.velocity, both.first.velocity),
                               wide3_mul(mobility, impulse));
    impulse = wide3_add(impulse, solve_slide(rub, &both, block->normal, velocity, load));
    store_pair(work, block, &both, impulse, thread);
}

static void remember(const solver *work, contact_block *block, rub_block *rub,
                     const constraint *lanes, int count) {
    patch blank = {0};
    char *items[SIMD_LANES];
    find_items(&work->input.sim->patches, sizeof blank, lanes, &blank, items);
    wide_float rate = wide_splat(1 / work->substep);
    wide_float forces[MANIFOLD_POINTS] = {0};
    for (int i = 0; i < count; i++)
        forces[i] = block->points[i].impulse * rate;
    wide3 tangents[2];
    find_tangents(block->normal, tangents);
    wide3 slide =
        wide3_add_scaled(wide3_scale(tangents[0], rub->impulses[0]), tangents[1], rub->impulses[1]);
    wide_float twist = count > 1 ? twist_of(rub, count)->impulse : wide_splat(0);
    store_items(items, AT(patch, forces), (wide4){{forces[0], forces[1], forces[2]}, forces[3]});
    store_items(items, AT(patch, friction_force), (wide4){wide3_scale(slide, rate), twist * rate});
    for (int lane = 0; lane < SIMD_LANES; lane++)
        ((patch *)items[lane])->push = rub->push[lane];
}

// Bodies are still where the step found them, with the velocities that they came with.
static void bounce(const solver *work, contact_block *block, const constraint *lanes, int count,
                   int thread) {
    patch blank = {0};
    char *items[SIMD_LANES];
    find_items(&work->input.sim->patches, sizeof blank, lanes, &blank, items);
    wide_rows rows[2];
    wide_row first = load_poses(work, lanes, 0, &rows[0]);
    wide_row second = load_poses(work, lanes, 1, &rows[1]);
    wide_row came[2] = {load_rows(work->input.sim->motions, &rows[0]),
                        load_rows(work->input.sim->motions, &rows[1])};
    wide3 closing = wide3_add(wide3_sub(came[0].low.v, came[1].low.v),
                              wide3_cross(came[0].high.v, wide3_sub(second.low.v, first.low.v)));
    wide3 closing_spin = wide3_sub(came[0].high.v, came[1].high.v);
    wide_float radius = load_items(items, AT(patch, normal)).w;
    wide4 report = load_items(items, AT(patch, friction));
    wide_float restitution = report.v.y;
    demands wanted;
    for (int i = 0; i < count; i++) {
        wide3 arm = find_arm(items, i, second.high, block->normal, radius).v;
        wide_float approach =
            wide3_dot(block->normal, wide3_add(closing, wide3_cross(closing_spin, arm)));
        wide_float separation = block->points[i].separation;
        wide_int bounces = (restitution > 0) & (report.v.z > 0) & (approach > LEAST_BOUNCE_SPEED) &
                           (separation < CONTACT_MARGIN / 4);
        wanted.biases[i] = wide_select(bounces, -restitution * approach,
                                       wide_max(separation, wide_splat(0)) * (1 / work->substep));
        wanted.shares[i] = wide_splat(1);
    }
    body_pair both = load_pair(work, block);
    wide_float added = solve_points(block, &both, &wanted, count, BOUNCE_ROUNDS);
    report.v.z += added;
    store_items(items, AT(patch, friction), report);
    store_pair(work, block, &both, wide3_scale(block->normal, added), thread);
}

// Patches are scattered, and in a large scene far from the cache.
ALWAYS_INLINE void fetch_patches(const solver *work, solver_pass pass, const constraint *lanes) {
    for (int lane = 0; lane < BUNDLE; lane++) {
        const patch *contact = patch_at(work->input.sim, lanes[lane].item);
        if (pass == PASS_PREPARE)
            __builtin_prefetch(contact, 0, 2);
        __builtin_prefetch(contact->forces, 0, 2);
        __builtin_prefetch(&contact->count, 0, 2);
    }
}

// Fetches as much as a block holds from further on: the processor's own look-ahead is too short.
ALWAYS_INLINE void fetch_numbers(const void *block, int count) {
    for (size_t at = 0; at < count * sizeof(wide_float); at += CACHE_LINE)
        __builtin_prefetch((const char *)block + FETCH_DISTANCE + at);
}

// Each count of points gets its own copy of the hottest code.
ALWAYS_INLINE void push_or_relax(const solver *work, solver_pass pass, contact_block *block,
                                 rub_block *rub, int count, int thread) {
    UNROLLED for (int fixed = 1; fixed <= MANIFOLD_POINTS; fixed++) {
        if (count == fixed && pass == PASS_PUSH)
            push(work, block, fixed, thread);
        else if (count == fixed)
            relax(work, block, rub, fixed, thread);
    }
}

ALWAYS_INLINE void solve_bundles(const solver *work, solver_pass pass, int begin, int end,
                                 int thread) {
    const schedule *plan = &work->contacts;
    bool is_large = sizeof(float) * BUNDLE * (size_t)plan->first_rub > CACHED_BYTES;
    for (int index = work->first_bundle + begin; index < work->first_bundle + end; index++) {
        const bundle *group = &plan->bundles[index];
        int count = group->form + 1;
        bool needs_patches = pass == PASS_PREPARE || (pass == PASS_RELAX && work->last_substep);
        if (needs_patches && index + 1 < plan->bundle_count)
            fetch_patches(work, pass, &plan->lanes[(index + 1) * BUNDLE]);
        for (int part = 0; part < BLOCKS_PER_BUNDLE && part * SIMD_LANES < group->count; part++) {
            contact_block *block = block_numbers(plan, group->offset, part, contact_numbers(count));
            rub_block *rub =
                block_numbers(plan, plan->first_rub + group->rub_offset, part, rub_numbers(count));
            const constraint *lanes = &plan->lanes[index * BUNDLE + part * SIMD_LANES];
            if (is_large)
                fetch_numbers(block, contact_numbers(count));
            if (is_large && pass != PASS_PUSH)
                fetch_numbers(rub, rub_numbers(count));
            if (pass == PASS_PREPARE)
                prepare(work, block, rub, lanes, count, thread);
            else if (pass != PASS_BOUNCE)
                push_or_relax(work, pass, block, rub, count, thread);
            else if (group->features & CONTACT_BOUNCES)
                bounce(work, block, lanes, count, thread);
            if (pass == PASS_RELAX && work->last_substep)
                remember(work, block, rub, lanes, count);
        }
    }
}

void SIMD_NAME(phys_solve_contacts)(void *context, int begin, int end, int thread) {
    // A copy, so that the compiler knows that no store changes it.
    const solver work = *(const solver *)context;
    if (work.pass == PASS_PREPARE)
        solve_bundles(&work, PASS_PREPARE, begin, end, thread);
    else if (work.pass == PASS_PUSH)
        solve_bundles(&work, PASS_PUSH, begin, end, thread);
    else if (work.pass == PASS_RELAX)
        solve_bundles(&work, PASS_RELAX, begin, end, thread);
    else
        solve_bundles(&work, PASS_BOUNCE, begin, end, thread);
}
