// Making, removing and changing bodies.
#include "base/internal.h"
#include "physics/state.h"
#include "reel_fields.h"

#define LEAST_MASS 1e-9f
#define GREATEST_MASS 1e15f

enum {
    ALL_FREEDOMS = 63
};

// The colliders' mass as it adds up, about the centre so far.
typedef struct mass_sum {
    float mass, greatest;
    vec3 center;
    mat3 inertia;
    float inner_radius;
} mass_sum;

static void add_mass(mass_sum *sum, const collider *part, float density) {
    solid own = phys_shape_mass(&part->form);
    float mass = own.volume * density;
    if (part->sensor || !(mass > 0))
        return;
    vec3 center = add(part->position, rotate(part->rotation, own.center));
    if (part->turned)
        own.inertia = rotate_inertia(part->rotation, &own.inertia);
    sum->inertia = mat3_add_scaled(sum->inertia, own.inertia, density);
    float share = mass / (sum->mass + mass);
    if (sum->mass > 0)
        sum->inertia = mat3_add_scaled(sum->inertia, point_inertia(sub(center, sum->center)),
                                       sum->mass * share);
    sum->center = reel_vec3_lerp(sum->center, center, share);
    sum->mass += mass;
    if (mass > sum->greatest) {
        sum->greatest = mass;
        sum->inner_radius = phys_shape_inner_radius(&part->form);
    }
}

static bool check_placement(vec3 position, quat rotation, reel_error *error) {
    if (!is_within(position, REEL_PHYSICS_RANGE))
        return reel_fail(error, "position: must be within %g m of the origin", REEL_PHYSICS_RANGE);
    return is_rotation(rotation) || reel_fail(error, "rotation: is not a rotation");
}

// Returns its number, or 0. It is not yet in its body's list.
static int make_collider(simulation *sim, const reel_collider_def *def, reel_error *error) {
    shape form = {0};
    if (!check_placement(def->position, def->rotation, error) ||
        !phys_shape_make(&form, sim->arena, def, error))
        return 0;
    int index = phys_pool_take(&sim->colliders, sim->arena, sizeof(collider));
    if (!index) {
        phys_shape_free(&form, sim->arena);
        return reel_arena_fail(sim->arena, error);
    }
    bool turned = def->rotation.x != 0 || def->rotation.y != 0 || def->rotation.z != 0;
    *collider_at(sim, index) = (collider){
        .form = form,
        .position = def->position,
        .rotation = turned ? reel_quat_normalize(def->rotation) : REEL_QUAT_IDENTITY,
        .layers = def->layers,
        .mask = def->mask,
        .friction = def->friction,
        .restitution = def->restitution,
        .surface = (uint8_t)def->surface,
        .sensor = def->sensor || def->liquid_density > 0,
        .one_way = def->one_way,
        .turned = turned,
        .liquid_density = def->liquid_density,
        .liquid_drag = def->liquid_drag,
        .liquid_flow = limit_length(def->liquid_flow, MAX_SPEED),
    };
    return index;
}

static bool add_colliders(simulation *sim, int index, const reel_body_def *def, mass_sum *sum,
                          reel_error *error) {
    rigid_body *owner = body_at(sim, index);
    int *end = &owner->first_collider;
    bool compound = def->colliders && def->collider_count > 0;
    for (int number = 0; number < (compound ? def->collider_count : 1); number++) {
        reel_collider_def given = compound ? def->colliders[number] : def->collider;
        if (!compound || reel_fields_resolve(&reel_collider_def_fields, &given, error))
            *end = make_collider(sim, &given, error);
        if (!*end)
            return compound ? reel_fail_within(error, "colliders[%d]", number)
                            : reel_fail_within(error, "collider");
        collider *part = collider_at(sim, *end);
        part->body = index;
        part->number = number;
        end = &part->next;
        sim->sensor_count += part->sensor;
        owner->has_triangles |= part->form.kind == SHAPE_TRIANGLES;
        add_mass(sum, part, given.density);
    }
    if (owner->has_triangles && owner->type == REEL_BODY_TYPE_DYNAMIC)
        return reel_fail(error, "a dynamic body cannot have a mesh or a height field: use a hull");
    return true;
}

static void set_mass(simulation *sim, int index, const reel_body_def *def, mass_sum sum) {
    rigid_body *owner = body_at(sim, index);
    if (sum.mass == 0) {
        sum.mass = 1;
        sum.inertia = mat3_diagonal(splat(0.1f));
    }
    float mass = reel_clamp(def->mass > 0 ? def->mass : sum.mass, LEAST_MASS, GREATEST_MASS);
    mat3 inertia = mat3_add_scaled((mat3){0}, sum.inertia, mass / sum.mass);
    vec3 diagonal = {inertia.x.x, inertia.y.y, inertia.z.z};
    // Without this, rounding can leave a needle with no inertia about its length.
    float least = 2e-5f * greatest_component(diagonal);
    owner->dynamics.inertia = add(diagonal, splat(least));
    owner->dynamics.products = (vec3){inertia.x.y, inertia.x.z, inertia.y.z};
    owner->dynamics.mass = mass;
    owner->inner_radius = sum.inner_radius;
    owner->local_center = add(sum.center, def->mass_offset);
    body_motion *motion = &sim->motions[index];
    EACH_COLLIDER (at, sim, owner) {
        collider *part = collider_at(sim, at);
        part->position = sub(part->position, owner->local_center);
        vec3 center = unrotate(part->rotation, negate(part->position));
        motion->reach =
            reel_max(motion->reach, phys_shape_reach(&part->form, center) + part->form.radius);
    }
}

mat3 phys_body_inertia(const rigid_body *owner) {
    vec3 own = owner->dynamics.inertia;
    vec3 mixed = owner->dynamics.products;
    return (mat3){{own.x, mixed.x, mixed.y}, {mixed.x, own.y, mixed.z}, {mixed.y, mixed.z, own.z}};
}

static void apply_type(rigid_body *owner) {
    bool dynamic = owner->type == REEL_BODY_TYPE_DYNAMIC;
    owner->dynamics.inverse_mass = dynamic ? 1 / owner->dynamics.mass : 0;
    owner->dynamics.freedoms = dynamic ? owner->freedoms : ALL_FREEDOMS;
}

// Takes a body's colliders out of a tree, up to but not including `end`.
static void remove_proxies(simulation *sim, const rigid_body *owner, tree *boxes, int end) {
    for (int at = owner->first_collider; at != end; at = collider_at(sim, at)->next)
        phys_tree_remove(boxes, at);
}

static bool add_proxies(simulation *sim, const rigid_body *owner, tree *boxes) {
    EACH_COLLIDER (at, sim, owner) {
        if (!phys_add_proxy(sim, at, boxes)) {
            remove_proxies(sim, owner, boxes, at);
            return false;
        }
    }
    return true;
}

static void free_body(simulation *sim, int index) {
    EACH_COLLIDER (at, sim, body_at(sim, index)) {
        phys_shape_free(&collider_at(sim, at)->form, sim->arena);
        phys_pool_give_back(&sim->colliders, at);
        sim->sensor_count -= collider_at(sim, at)->sensor;
        if (at < sim->moved.capacity * 64)
            bitset_remove(&sim->moved, at);
    }
    bitset_remove(&sim->awake_bodies, index);
    sim->gyroscopic_count -= body_at(sim, index)->gyroscopic;
    sim->poses[index] = (body_pose){0};
    sim->motions[index] = (body_motion){0};
    phys_pool_give_back(&sim->bodies, index);
}

static int take_body(simulation *sim, const reel_body_def *def) {
    int index = phys_pool_take(&sim->bodies, sim->arena, sizeof(rigid_body));
    if (!index)
        return 0;
    if (!REEL_RESERVE(sim->arena, sim->poses, sim->pose_capacity, index + 1) ||
        !REEL_RESERVE(sim->arena, sim->motions, sim->motion_capacity, index + 1) ||
        !bitset_reserve(&sim->awake_bodies, sim->arena, index + 1)) {
        phys_pool_give_back(&sim->bodies, index);
        return 0;
    }
    rigid_body *made = body_at(sim, index);
    *made = (rigid_body){
        .dynamics = {.gravity_scale = def->gravity_scale,
                     .damping = def->damping,
                     .spin_damping = def->spin_damping},
        .user = def->user,
        .generation = made->generation + 1,
        .type = def->type == REEL_BODY_TYPE_NONE ? REEL_BODY_TYPE_DYNAMIC : def->type,
        .group = def->group,
        .next_sleeper = index,
        .freedoms = ALL_FREEDOMS & ~(def->lock_position | def->lock_rotation << 3),
        .gyroscopic = def->gyroscopic,
        .never_sleeps = def->never_sleeps,
    };
    sim->gyroscopic_count += made->gyroscopic;
    return index;
}

static bool fill_body(reel_physics *physics, int index, const reel_body_def *def,
                      reel_error *error) {
    simulation *sim = physics->state;
    rigid_body *made = body_at(sim, index);
    mass_sum sum = {0};
    if (!add_colliders(sim, index, def, &sum, error))
        return false;
    set_mass(sim, index, def, sum);
    if (!is_within(made->dynamics.inertia, 1e30f))
        return reel_fail(error, "the body is too large and heavy");
    apply_type(made);
    quat rotation = reel_quat_normalize(def->rotation);
    sim->poses[index] =
        (body_pose){add(def->position, rotate(rotation, made->local_center)), 0, rotation};
    if (!add_proxies(sim, made, tree_of(sim, made)))
        return reel_arena_fail(sim->arena, error);
    reel_body_set_velocity(physics, body_handle(sim, index), def->velocity);
    reel_body_set_spin(physics, body_handle(sim, index), def->spin);
    phys_wake(sim, index);
    return true;
}

reel_body phys_body_create_resolved(reel_physics *physics, const reel_body_def *def,
                                    reel_error *error) {
    simulation *sim = physics->state;
    if (!check_placement(def->position, def->rotation, error))
        return (reel_body){0};
    if (!is_within(def->mass_offset, REEL_PHYSICS_RANGE)) {
        reel_fail(error, "mass_offset: must be at most %g m", REEL_PHYSICS_RANGE);
        return (reel_body){0};
    }
    int index = take_body(sim, def);
    if (!index) {
        reel_arena_fail(sim->arena, error);
        return (reel_body){0};
    }
    if (!fill_body(physics, index, def, error)) {
        free_body(sim, index);
        return (reel_body){0};
    }
    return body_handle(sim, index);
}

reel_body reel_body_create(reel_physics *physics, const reel_body_def *def, reel_error *error) {
    reel_body_def resolved = def ? *def : (reel_body_def){0};
    if (!reel_fields_resolve(&reel_body_def_fields, &resolved, error))
        return (reel_body){0};
    return phys_body_create_resolved(physics, &resolved, error);
}

bool reel_body_destroy(reel_physics *physics, reel_body body) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index)
        return false;
    rigid_body *owner = body_at(sim, index);
    phys_wake_around(sim, index);
    EACH_PAIR (at, sim, owner)
        phys_destroy_pair(sim, at / 2);
    EACH_JOINT (at, sim, owner)
        phys_destroy_joint(sim, at / 2);
    remove_proxies(sim, owner, tree_of(sim, owner), 0);
    free_body(sim, index);
    return true;
}

bool reel_body_exists(const reel_physics *physics, reel_body body) {
    return find_body(physics->state, body) != 0;
}

reel_body_state reel_body_get_state(const reel_physics *physics, reel_body body) {
    const simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index)
        return (reel_body_state){.rotation = REEL_QUAT_IDENTITY};
    const rigid_body *owner = body_at(sim, index);
    const body_pose *pose = &sim->poses[index];
    return (reel_body_state){
        .type = owner->type,
        .position = sub(pose->center, rotate(pose->rotation, owner->local_center)),
        .rotation = pose->rotation,
        .center = pose->center,
        .velocity = sim->motions[index].velocity,
        .spin = sim->motions[index].spin,
        .mass = owner->dynamics.mass,
        .awake = is_awake(sim, index),
        .user = owner->user,
    };
}

reel_bounds reel_body_bounds(const reel_physics *physics, reel_body body) {
    const simulation *sim = physics->state;
    reel_bounds box = REEL_BOUNDS_EMPTY;
    EACH_COLLIDER (at, sim, body_at(sim, find_body(sim, body)))
        box = reel_bounds_union(box, collider_bounds(sim, collider_at(sim, at)));
    return box;
}

bool reel_body_set_type(reel_physics *physics, reel_body body, reel_body_type type) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    rigid_body *owner = body_at(sim, index);
    if (!index || type < REEL_BODY_TYPE_STATIC || type > REEL_BODY_TYPE_DYNAMIC ||
        (type == REEL_BODY_TYPE_DYNAMIC && owner->has_triangles))
        return false;
    if (type == owner->type)
        return true;
    tree *old_tree = tree_of(sim, owner);
    tree *new_tree = &sim->trees[type == REEL_BODY_TYPE_STATIC ? STATIC_TREE : MOVING_TREE];
    if (new_tree != old_tree) {
        if (!add_proxies(sim, owner, new_tree))
            return false;
        remove_proxies(sim, owner, old_tree, 0);
    }
    phys_wake_around(sim, index);
    owner->type = type;
    apply_type(owner);
    if (type == REEL_BODY_TYPE_STATIC)
        phys_put_to_sleep(sim, index);
    phys_wake(sim, index);
    phys_refilter(sim, index);
    return true;
}

bool reel_body_set_layers(reel_physics *physics, reel_body body, uint64_t layers, uint64_t mask) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index)
        return false;
    EACH_COLLIDER (at, sim, body_at(sim, index)) {
        collider_at(sim, at)->layers = layers;
        collider_at(sim, at)->mask = mask;
    }
    phys_wake_around(sim, index);
    phys_refilter(sim, index);
    return true;
}

reel_surface_def reel_body_get_surface(const reel_physics *physics, reel_body body) {
    const simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index)
        return (reel_surface_def){0};
    const collider *first = collider_at(sim, body_at(sim, index)->first_collider);
    return (reel_surface_def){first->friction, first->restitution};
}

// Sets the float at `offset` in each collider. A value that is no change wakes nothing.
static bool resurface(simulation *sim, reel_body body, size_t offset, float value, float most) {
    int index = find_body(sim, body);
    if (!index || !(value >= 0 && value <= most))
        return false;
    bool has_changed = false;
    EACH_COLLIDER (at, sim, body_at(sim, index)) {
        float *held = (float *)((char *)collider_at(sim, at) + offset);
        has_changed |= *held != value;
        *held = value;
    }
    if (has_changed) {
        phys_wake_around(sim, index);
        phys_refilter(sim, index);
    }
    return true;
}

bool reel_body_set_friction(reel_physics *physics, reel_body body, float friction) {
    return resurface(physics->state, body, offsetof(collider, friction), friction, 100);
}

bool reel_body_set_restitution(reel_physics *physics, reel_body body, float restitution) {
    return resurface(physics->state, body, offsetof(collider, restitution), restitution, 1);
}

reel_body_filter reel_body_get_filter(const reel_physics *physics, reel_body body) {
    const simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!index)
        return (reel_body_filter){0};
    const rigid_body *owner = body_at(sim, index);
    const collider *first = collider_at(sim, owner->first_collider);
    return (reel_body_filter){first->layers, first->mask, owner->group, owner->group_layers,
                              owner->group_mask};
}

bool reel_body_set_filter(reel_physics *physics, reel_body body, reel_body_filter filter) {
    int index = find_body(physics->state, body);
    if (!index)
        return false;
    rigid_body *owner = body_at(physics->state, index);
    owner->group = filter.group;
    owner->group_layers = filter.group_layers;
    owner->group_mask = filter.group_mask;
    return reel_body_set_layers(physics, body, filter.layers, filter.mask);
}
