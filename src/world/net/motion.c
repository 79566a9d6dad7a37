// Where copies are: between two samples, or back where a shooter saw them.
#include "world/net/sharing.h"

#include <string.h>

#include "world/physics/bodies.h"

#define LONGEST_REWIND 1.0
// A copy whose new master has not spoken by then is outside this machine's cells.
#define LONGEST_ORPHANHOOD 5.0
// Farther than this between two samples, an entity has jumped rather than moved.
#define LONGEST_GLIDE 10.0f
#define LEAST_TURN 0.005f

void net_trail_add(net_trail *trail, int64_t tick, const net_values *values) {
    if (trail->count > 0 && trail->samples[trail->count - 1].tick == tick)
        trail->count--;
    if (trail->count == NET_SAMPLES)
        memmove(trail->samples, trail->samples + 1, --trail->count * sizeof(net_sample));
    net_sample *sample = &trail->samples[trail->count++];
    sample->tick = tick;
    memcpy(sample->pose, values->at, sizeof sample->pose);
}

// A copy and a rewind both use this on the same samples, and so agree exactly.
static reel_transform trail_at(const net_kind *kind, const net_trail *trail, int64_t tick) {
    int index = trail->count - 1;
    while (index > 0 && trail->samples[index].tick > tick)
        index--;
    const net_sample *before = &trail->samples[index], *after = before + 1;
    reel_transform pose = net_pose(kind, before->pose);
    if (index == trail->count - 1 || tick <= before->tick)
        return pose;
    reel_transform next = net_pose(kind, after->pose);
    float share = (float)(tick - before->tick) / (float)(after->tick - before->tick);
    if (reel_vec3_distance(pose.position, next.position) <= LONGEST_GLIDE)
        pose.position = reel_vec3_lerp(pose.position, next.position, share);
    pose.rotation = reel_quat_slerp(pose.rotation, next.rotation, share);
    return pose;
}

static bool is_dynamic(const reel_world *world, const net_object *object) {
    const world_body *body =
        object->entity.id ? world_body_at(world, world_entity_index(object->entity)) : NULL;
    return body && !body->character && body->type == REEL_BODY_TYPE_DYNAMIC;
}

// Nearer than rounding, a body is left alone, so that it can sleep.
static bool is_body_at(reel_world *world, const net_object *object, reel_transform pose) {
    if (!is_dynamic(world, object))
        return false;
    reel_transform now = world_entity_transform(world, world_entity_index(object->entity));
    return reel_vec3_distance(now.position, pose.position) <=
               net_of(world)->kinds[object->kind].steps[VALUE_POSITION] &&
           reel_quat_angle(now.rotation, pose.rotation) <= LEAST_TURN;
}

static void put(reel_world *world, const net_object *object, reel_transform pose) {
    int index = world_entity_index(object->entity);
    if (is_body_at(world, object, pose))
        return;
    reel_vec3 before = world_entity_transform(world, index).position;
    world_entity_place(world, index, pose.position, pose.rotation);
    world_entity_moved(world, index, reel_vec3_distance(before, pose.position) > LONGEST_GLIDE);
}

void net_place_entity(reel_world *world, net_object *object, reel_transform pose) {
    if (object->entity.id) {
        put(world, object, pose);
    } else {
        reel_entity_def def = {
            .name = object->name, .position = pose.position, .rotation = pose.rotation};
        net_bind(world, object, reel_spawn(world, &def));
        net_notify(world,
                   &(reel_net_event){REEL_NET_EVENT_KIND_APPEARED, object->master, object->entity,
                                     net_of(world)->kinds[object->kind].name});
    }
    net_dress(world, object);
}

// The clock of a peer's copies runs with this machine's, and drifts towards where it should be.
static void advance_clock(const reel_world *world, net_peer *peer) {
    int64_t lag = net_ticks(world, net_of(world)->def.smoothing);
    int64_t behind = peer->latest - lag - peer->shown, slack = net_send_interval(world);
    if (behind > net_ticks(world, 0.5) + slack)
        peer->shown += behind;
    else if (behind > slack)
        peer->shown += 2;
    else if (behind >= -slack || world->state->tick % 2 == 0)
        peer->shown++;
    if (peer->shown > peer->latest)
        peer->shown = peer->latest;
}

// A body gets the speed of its trail, so that it pushes others and flies on if it is handed over.
static void glide(reel_world *world, net_object *object, int64_t tick) {
    const net_kind *kind = &net_of(world)->kinds[object->kind];
    reel_transform pose = trail_at(kind, &object->shown, tick);
    bool is_astray = is_dynamic(world, object) && !is_body_at(world, object, pose);
    net_place_entity(world, object, pose);
    if (!is_astray || !is_dynamic(world, object))
        return;
    reel_transform next = trail_at(kind, &object->shown, tick + 1);
    reel_vec3 stride = reel_vec3_sub(next.position, pose.position);
    reel_quat turn = reel_quat_mul(next.rotation, reel_quat_inverse(pose.rotation));
    float rate = reel_vec3_length(stride) > LONGEST_GLIDE ? 0 : (float)world->def.tick_rate;
    reel_vec3 spin = reel_vec3_scale(reel_v3(turn.x, turn.y, turn.z), turn.w < 0 ? -2 : 2);
    reel_entity_set_velocity(world, object->entity, reel_vec3_scale(stride, rate));
    reel_entity_set_spin(world, object->entity, reel_vec3_scale(spin, rate));
}

static void show_copy(reel_world *world, net_object *object) {
    const net_state *net = net_of(world);
    const net_kind *kind = &net->kinds[object->kind];
    if (!object->source) {
        if (!net->has_server &&
            world->state->tick - object->orphaned > net_ticks(world, LONGEST_ORPHANHOOD))
            net_kill(world, object);
    } else if (object->is_spare) {
        net_vanish(world, object);
    } else if (!net_is_pilot(net, object)) {
        glide(world, object, net_find_peer(net, object->source)->shown);
    } else if (net_correct(world, object)) {
        net_dress(world, object);
    } else {
        net_place_entity(world, object, net_pose(kind, object->values.at));
    }
}

void net_show(reel_world *world) {
    net_state *net = net_of(world);
    for (int i = 0; i < net->peer_count; i++)
        advance_clock(world, &net->peers[i]);
    for (int i = 0; i < net->object_count && !world->has_failed; i++) {
        net_object *object = net->objects[i];
        if (object->is_dead)
            continue;
        if (object->master != net->machine)
            show_copy(world, object);
        else if (object->steering)
            net_take_command(world, object);
    }
}

// No system hears of it, so a character keeps its footing and a body its course.
static void show_past(reel_world *world, net_object *object, reel_transform pose) {
    int index = world_entity_index(object->entity);
    if (is_body_at(world, object, pose))
        return;
    object->present = world->state->entities[index].local;
    object->is_rewound = true;
    world_entity_place(world, index, pose.position, pose.rotation);
    world_bodies_show_at_entity(world, index);
}

void reel_net_rewind(reel_world *world, int machine) {
    reel_net_restore(world);
    net_state *net = net_use(world);
    const net_peer *peer = net ? net_find_peer(net, machine) : NULL;
    if (!peer)
        return;
    net->rewound_for = machine;
    int64_t earliest = world->state->tick - net_ticks(world, LONGEST_REWIND);
    int64_t tick = peer->seen > earliest ? peer->seen : earliest;
    for (int i = 0; i < net->object_count; i++) {
        net_object *object = net->objects[i];
        const net_view *told = net_find_view(&object->told, machine);
        if (told && !told->is_spare && object->entity.id && object->sent.count > 0 &&
            object->values.at[VALUE_PILOT] != machine)
            show_past(world, object, trail_at(&net->kinds[object->kind], &object->sent, tick));
    }
}

void reel_net_restore(reel_world *world) {
    net_state *net = net_of(world);
    if (!net || !net->rewound_for)
        return;
    net->rewound_for = 0;
    for (int i = 0; i < net->object_count; i++) {
        net_object *object = net->objects[i];
        if (!object->is_rewound)
            continue;
        int index = world_entity_index(object->entity);
        world->state->entities[index].local = object->present;
        world_bodies_show_at_entity(world, index);
        object->is_rewound = false;
    }
}
