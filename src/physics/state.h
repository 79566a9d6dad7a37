// What a simulation is made of. All of it is in the arena, and things name each other by number.
#ifndef REEL_PHYSICS_STATE_H
#define REEL_PHYSICS_STATE_H

#include <reel/physics_joint.h>

#include "physics/collide/collide.h"
#include "physics/pool.h"

// Shapes that are nearer than this get contact points, which stop them as they arrive.
#define CONTACT_MARGIN 0.02f
#define MAX_SPEED 1000.0f
#define MAX_SPIN 1000.0f
// A body rests while no part of it is faster than this.
#define REST_SPEED 0.05f

enum {
    SURFACE_COUNT = 256
};

// The solver reads the next four structs, and the start of a joint, four floats at a time.
typedef struct body_pose {
    vec3 center;
    // 1 or 0.
    float awake;
    quat rotation;
} body_pose;

typedef struct body_motion {
    vec3 velocity;
    float rest_time;
    vec3 spin;
    // The distance from its centre to its farthest point.
    float reach;
} body_motion;

typedef struct body_dynamics {
    // The inverse mass is 0 unless it is dynamic.
    float inverse_mass, gravity_scale, damping, spin_damping;
    // The diagonal of its inertia, in its own space.
    vec3 inertia;
    // A bit for each axis that it may move along, then for each that it may turn about.
    int32_t freedoms;
    // The rest of its inertia: XY, XZ and YZ.
    vec3 products;
    float mass;
    // The rest last for one step. The drag adds to both dampings.
    vec3 force;
    float drag;
    vec3 torque;
    // The torque for each radian with which taut joints pull it back into line.
    float joint_stiffness;
} body_dynamics;

// A manifold that follows its bodies, so that it is good for as long as they move little.
typedef struct patch {
    // In the first body's space.
    vec3 normal;
    // That of the second shape.
    float radius;
    struct {
        // On the second shape's core, from the centre of its body and in that body's space.
        vec3 anchor;
        // Where the first shape's surface is along the normal, from the centre of its body.
        float offset;
    } points[MANIFOLD_POINTS];
    // What the solver last found, and starts from next time.
    float forces[MANIFOLD_POINTS];
    vec3 friction_force;
    float twist_torque;
    // `push` is the last step's whole impulse. `speed` is that of approach, until the pair touches.
    float friction, restitution, push, speed;
    int count, next, triangle, surface;
} patch;

// Number 0 is the world: a static body with no colliders.
typedef struct rigid_body {
    body_dynamics dynamics;
    // Its centre of mass, from its origin.
    vec3 local_center;
    // The radius of a ball that its largest collider holds; 0 if it has nothing solid.
    float inner_radius;
    uint64_t user;
    uint32_t generation;
    reel_body_type type;
    int group, first_collider;
    uint32_t group_layers, group_mask;
    // A link is a pair's or a joint's number times two, plus which of its bodies this is.
    int first_pair, pair_count, first_joint;
    // Bodies that fell asleep together form a ring.
    int next_sleeper;
    uint8_t freedoms;
    bool gyroscopic, never_sleeps, has_triangles;
} rigid_body;

typedef struct collider {
    shape form;
    // From its body's centre of mass.
    vec3 position;
    int body;
    quat rotation;
    uint64_t layers, mask;
    float friction, restitution;
    int next, number;
    uint8_t surface;
    bool sensor, one_way, turned;
    float liquid_density, liquid_drag;
    vec3 liquid_flow;
} collider;

// A collider's box in the broad phase, with room to move, and what that was when pairs were last
// looked for. Two colliders that may meet have a pair for as long as their boxes overlap.
typedef struct proxy {
    reel_bounds box, before;
} proxy;

enum {
    PAIR_FIRST_DYNAMIC = 1 << 0,
    PAIR_SECOND_DYNAMIC = 1 << 1,
    PAIR_SENSOR = 1 << 2,
    PAIR_LIQUID = 1 << 3,
    // A begin event has been sent.
    PAIR_TOUCHING = 1 << 4,
    // The shapes touched when they were last compared.
    PAIR_MEETS = 1 << 5,
    // One is going through a one-way collider.
    PAIR_PASSING = 1 << 6,
    PAIR_BOUNCES = 1 << 7,
    PAIR_MANY_PATCHES = 1 << 8,
};

typedef struct list_link {
    int previous, next;
} list_link;

typedef struct pair {
    // Where the second body was, as the first saw it, when the shapes were last compared. They are
    // compared again when some point within `reach` of its centre may have moved by `slack`.
    vec3 seen_position;
    float slack;
    quat seen_rotation;
    float reach;
    int bodies[2], colliders[2];
    int first_patch;
    uint16_t flags, point_count;
    list_link links[2];
} pair;

// How the solver treats a joint.
typedef enum joint_form {
    JOINT_BALL,
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_WELD,
    JOINT_DISTANCE,
} joint_form;

enum {
    JOINT_SPRING = 1 << 0,
    JOINT_MOTOR = 1 << 1,
    JOINT_LIMITS = 1 << 2,
    JOINT_CONE = 1 << 3,
    // Room for the rows of its spring, motor and limits.
    JOINT_DRIVES = 12,
};

// What a joint did in the last substep: the force on its second body, the torques about each
// centre, and that about the anchor.
enum {
    LOAD_FORCE,
    LOAD_FIRST_TORQUE,
    LOAD_SECOND_TORQUE,
    LOAD_ANCHOR_TORQUE,
    LOADS,
};

// Its first body is the one that the API calls `other`.
typedef struct joint_state {
    // In each body's space, from its centre of mass. X is the joint's axis.
    struct {
        vec3 anchor;
        // The anchor's length.
        float arm;
        quat rotation;
    } frames[2];
    float lower, upper, cone, limit_spring;
    float spring, damping, spring_force, target;
    // In the space of the first frame.
    quat target_rotation;
    float motor_force, motor_speed;
    int32_t features, form;
    float drive_forces[JOINT_DRIVES];
    struct {
        vec3 amount;
        float unused;
    } loads[LOADS];
    float break_force, break_torque;
    reel_joint_drive_def drive;
    float rest_length;
    reel_joint_kind kind;
    uint32_t generation;
    int number, bodies[2];
    list_link links[2];
    bool collide, limited;
} joint_state;

typedef struct event_list {
    reel_physics_event *items;
    int count, capacity;
} event_list;

enum {
    STATIC_TREE,
    MOVING_TREE,
};

typedef struct simulation {
    reel_arena *arena;
    reel_physics_def settings;
    reel_surface_def *surfaces;
    pool bodies, colliders, pairs, patches, joints;
    body_pose *poses;
    body_motion *motions;
    proxy *proxies;
    int pose_capacity, motion_capacity, proxy_capacity;
    tree trees[2];
    bitset awake_bodies;
    // The pairs that the next step looks at.
    bitset active_pairs;
    // Colliders whose box has changed, and those of them that may lack pairs that they overlapped.
    bitset moved, fresh;
    // The last step's events, and those that the next will report.
    event_list events, coming_events;
    int gyroscopic_count, sensor_count;
    uint32_t step_count;
    // Counts the times that something woke.
    uint32_t wakes;
    // An event could not be stored.
    bool out_of_memory;
} simulation;

struct reel_physics {
    simulation *state;
    struct step *step;
};

ALWAYS_INLINE rigid_body *body_at(const simulation *sim, int index) {
    return pool_item(&sim->bodies, index, sizeof(rigid_body));
}

ALWAYS_INLINE collider *collider_at(const simulation *sim, int index) {
    return pool_item(&sim->colliders, index, sizeof(collider));
}

ALWAYS_INLINE pair *pair_at(const simulation *sim, int index) {
    return pool_item(&sim->pairs, index, sizeof(pair));
}

ALWAYS_INLINE patch *patch_at(const simulation *sim, int index) {
    return pool_item(&sim->patches, index, sizeof(patch));
}

ALWAYS_INLINE joint_state *joint_at(const simulation *sim, int index) {
    return pool_item(&sim->joints, index, sizeof(joint_state));
}

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their variables.
#define EACH_COLLIDER(index, sim, owner)                                                           \
    for (int index = (owner)->first_collider; (index) != 0; (index) = collider_at(sim, index)->next)

// The loops over links let their body remove the current one.
#define EACH_LINK(at, first, item_at, sim)                                                         \
    for (int at = (first), following;                                                              \
         (at) != 0 && (following = item_at(sim, (at) / 2)->links[(at) % 2].next, true);            \
         (at) = following)
#define EACH_PAIR(at, sim, owner) EACH_LINK(at, (owner)->first_pair, pair_at, sim)
#define EACH_JOINT(at, sim, owner) EACH_LINK(at, (owner)->first_joint, joint_at, sim)
// NOLINTEND(bugprone-macro-parentheses)

ALWAYS_INLINE bool is_awake(const simulation *sim, int index) {
    return sim->poses[index].awake != 0;
}

ALWAYS_INLINE bool is_dynamic(const simulation *sim, int index) {
    return body_at(sim, index)->type == REEL_BODY_TYPE_DYNAMIC;
}

ALWAYS_INLINE frame collider_frame_at(const collider *part, vec3 center, quat rotation) {
    frame place = {mat3_of(rotation), center};
    place.origin = frame_point(&place, part->position);
    if (part->turned)
        place.axes = mat3_of(reel_quat_mul(rotation, part->rotation));
    return place;
}

ALWAYS_INLINE frame collider_frame(const simulation *sim, const collider *part) {
    const body_pose *pose = &sim->poses[part->body];
    return collider_frame_at(part, pose->center, pose->rotation);
}

static inline reel_bounds collider_bounds(const simulation *sim, const collider *part) {
    frame place = collider_frame(sim, part);
    return phys_shape_bounds(&part->form, &place);
}

static inline tree *tree_of(simulation *sim, const rigid_body *owner) {
    return &sim->trees[owner->type == REEL_BODY_TYPE_STATIC ? STATIC_TREE : MOVING_TREE];
}

static inline reel_body body_handle(const simulation *sim, int index) {
    return (reel_body){index ? (uint64_t)body_at(sim, index)->generation << 32 | (uint32_t)index
                             : 0};
}

// The number in a handle, if that is in use; otherwise 0.
static inline int handle_index(const pool *items, uint64_t id) {
    uint32_t index = (uint32_t)id;
    return index < (uint32_t)pool_end(items) && bitset_has(&items->used, (int)index) ? (int)index
                                                                                     : 0;
}

// 0 for a stale handle.
static inline int find_body(const simulation *sim, reel_body handle) {
    int index = handle_index(&sim->bodies, handle.id);
    return index && body_at(sim, index)->generation == handle.id >> 32 ? index : 0;
}

// The cosine within which a one-way collider's normal counts as its top.
#define ONE_WAY_TOP 0.7f

// body.c
// For many bodies that share most of a def, which then needs its defaults filled in only once.
reel_body phys_body_create_resolved(reel_physics *physics, const reel_body_def *def,
                                    reel_error *error);
mat3 phys_body_inertia(const rigid_body *owner);

// body_motion.c
void phys_apply_impulse(simulation *sim, int index, vec3 impulse, vec3 spin_impulse);

// broad_phase.c
bool phys_add_proxy(simulation *sim, int collider_index, tree *boxes);
// The box that a collider should now have, if it has left the one that it has.
bool phys_outgrown_box(const simulation *sim, int collider_index, vec3 travel, reel_bounds *box);
void phys_move_proxy(simulation *sim, int collider_index, reel_bounds box);
// Makes a body's pairs agree with a change in what it may meet.
void phys_refilter(simulation *sim, int body_index);

// pairs.c
bool phys_may_meet(const simulation *sim, const collider *first, const collider *second);
bool phys_create_pair(simulation *sim, int first, int second);
void phys_destroy_pair(simulation *sim, int index);
// Brings a pair up to date with its bodies' types, and has its shapes compared again.
void phys_refresh_pair(simulation *sim, int index);
bool phys_store_patches(simulation *sim, pair *near, const patch *patches, int count);
void phys_begin_touch(simulation *sim, pair *near);
void phys_end_touch(simulation *sim, pair *near);
reel_physics_event phys_event_between(const simulation *sim, const collider *first,
                                      const collider *second, reel_physics_event_kind kind);
void phys_add_event(simulation *sim, const reel_physics_event *event);
// A patch's centre of pressure, on the second body, with its least separation and its normal.
contact_point phys_patch_point(const simulation *sim, const pair *near, const patch *contact,
                               vec3 *normal);
float phys_approach_speed(const simulation *sim, const pair *near, const patch *contact);
// The surface with this number, or if there is none the collider's own.
reel_surface_def phys_surface_of(const simulation *sim, const collider *part, int number);

// joint.c
void phys_destroy_joint(simulation *sim, int index);
reel_joint_status phys_joint_status(const simulation *sim, const joint_state *tie);

// sleep.c
void phys_wake(simulation *sim, int body_index);
// Wakes a body and what it touches or is joined to.
void phys_wake_around(simulation *sim, int body_index);
void phys_put_to_sleep(simulation *sim, int body_index);

// liquid.c
void phys_float_pair(simulation *sim, const pair *near);

#endif
