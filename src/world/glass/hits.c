// What cracks and shatters panes: the game, bodies and blasts.
#include "panes.h"
#include "reel_fields.h"

// Shares of a pane's strength: the least that marks it, and a hit whose energy is not given.
#define LEAST_MARK 0.05f
#define USUAL_HIT 0.25f
// The speed of the pieces at a hit that is just enough, and the most that a hit gives them.
#define CRACK_PUSH 3.0f
#define MAX_PUSH 40.0f
// The pieces in a body's way fly at this share of its speed.
#define BODY_PUSH 0.5f

typedef struct pane_hit {
    reel_vec3 point;
    float energy;
    // The velocity of the pieces there, and how far from there that has halved; 0 for the default.
    reel_vec3 push;
    float radius;
} pane_hit;

static world_pane *require_pane(reel_world *world, reel_entity entity) {
    world_pane *pane = world_pane_of(world, entity);
    if (!pane && world_entity_get(world, entity))
        reel_world_fail(world, "the entity is not glass; spawn it with glass = {}");
    return pane;
}

// The point of a pane that is nearest to one of the world.
static reel_vec2 point_in_pane(const world_pane *pane, const reel_transform *place,
                               reel_vec3 point) {
    reel_transform placed = {point, REEL_QUAT_IDENTITY, {1, 1, 1}};
    reel_vec3 local = reel_transform_relative(place, &placed).position;
    return reel_pane_clamp(&pane->shape, (reel_vec2){local.x, local.y});
}

static reel_vec3 point_in_world(const reel_transform *place, reel_vec2 point) {
    return reel_transform_point(place, reel_v3(point.x, point.y, 0));
}

// Patterns differ from hit to hit and from run to run, without using up the game's random numbers.
static uint64_t next_seed(const reel_world *world, reel_entity entity, const world_pane *pane) {
    uint64_t seed = reel_hash_number(world->def.seed, (uint64_t)world->state->tick);
    return reel_hash_number(reel_hash_number(seed, entity.id), pane->puncture_count);
}

static void add_event(reel_world *world, reel_glass_event event) {
    world_glass *glass = world_glass_of(world);
    if (WORLD_RESERVE(world, glass->events, glass->event_capacity, glass->event_count + 1))
        glass->events[glass->event_count++] = event;
}

static void shatter(reel_world *world, reel_entity entity, world_pane *pane, const pane_hit *hit) {
    world_glass *glass = world_glass_of(world);
    if (!WORLD_RESERVE(world, glass->bursts, glass->burst_capacity, glass->burst_count + 1))
        return;
    reel_transform place = world_entity_transform(world, world_entity_index(entity));
    reel_vec2 impact = point_in_pane(pane, &place, hit->point);
    reel_body body = reel_entity_body_handle(world, entity);
    float speed = reel_vec3_length(hit->push);
    glass->bursts[glass->burst_count++].def =
        (reel_burst_def){.position = place.position,
                         .rotation = place.rotation,
                         .thickness = pane->def.thickness,
                         .velocity = reel_body_get_state(reel_world_physics(world), body).velocity,
                         .impact = {impact.x * place.scale.x, impact.y * place.scale.y},
                         .push = reel_vec3_scale(hit->push, MAX_PUSH / reel_max(speed, MAX_PUSH)),
                         .radius = hit->radius,
                         .seed = next_seed(world, entity, pane),
                         .tag = entity.id};
    pane->is_shattered = true;
    pane->place = place;
    reel_entity_set_body(world, entity, REEL_BODY_TYPE_NONE);
    add_event(world, (reel_glass_event){entity, point_in_world(&place, impact), true});
}

static void puncture(reel_world *world, reel_entity entity, world_pane *pane, const pane_hit *hit) {
    reel_transform place = world_entity_transform(world, world_entity_index(entity));
    reel_vec2 point = point_in_pane(pane, &place, hit->point);
    float force = sqrtf(hit->energy / pane->def.strength);
    float reach = force * reel_min(0.5f * sqrtf(pane->shape.area), 0.9f);
    float hole = reel_max(0.07f * reach, 0.001f);
    uint64_t seed = next_seed(world, entity, pane);
    pane->punctures[pane->puncture_count++] = (reel_puncture){point, hole, reach + hole, seed};
    pane->damage += hit->energy;
    pane_show_whole(world, entity);
    add_event(world, (reel_glass_event){entity, point_in_world(&place, point), false});
}

// Returns whether the hit shattered the pane.
static bool take_hit(reel_world *world, reel_entity entity, world_pane *pane, const pane_hit *hit) {
    if (pane->is_shattered || !(hit->energy >= LEAST_MARK * pane->def.strength))
        return false;
    // Four quarters make a whole, however they round.
    bool is_too_much = pane->damage + hit->energy >= 0.9999f * pane->def.strength;
    if (is_too_much || pane->puncture_count == PANE_MAX_PUNCTURES)
        shatter(world, entity, pane, hit);
    else
        puncture(world, entity, pane, hit);
    return pane->is_shattered;
}

// The pane has stopped the body. If it breaks, the body gets back what breaking it did not take.
static void take_contact(reel_world *world, const reel_physics_event *event, int side) {
    reel_physics *physics = reel_world_physics(world);
    reel_entity entity = {event->users[side]};
    world_pane *pane = world_pane_of(world, entity);
    if (!pane || pane->is_shattered)
        return;
    reel_body other = event->bodies[1 - side];
    reel_vec3 inward = side == 0 ? reel_vec3_negate(event->normal) : event->normal;
    float yielding = reel_body_inverse_mass_at(physics, other, event->point, inward);
    float inverse_mass =
        yielding + reel_body_inverse_mass_at(physics, event->bodies[side], event->point, inward);
    // A body that its own handler has removed is known only by what it did.
    float energy = reel_body_exists(physics, other) && inverse_mass > 0
                       ? event->speed * event->speed / (2 * inverse_mass)
                       : event->speed * event->impulse / 2;
    pane_hit hit = {event->point, energy};
    if (yielding > 0)
        hit.push = reel_vec3_scale(inward, BODY_PUSH * event->speed);
    float left = pane->def.strength - pane->damage;
    if (!take_hit(world, entity, pane, &hit) || yielding == 0)
        return;
    float kept = event->speed * sqrtf(reel_max(1 - left / energy, 0));
    reel_vec3 velocity = reel_body_get_state(physics, other).velocity;
    float lacking = reel_max(kept - reel_vec3_dot(velocity, inward), 0);
    reel_body_set_velocity(physics, other, reel_vec3_add_scaled(velocity, inward, lacking));
}

void panes_take_contacts(reel_world *world) {
    int count;
    const reel_physics_event *events = reel_physics_events(reel_world_physics(world), &count);
    for (const reel_physics_event *event = events; count > 0; count--, event++) {
        // Shards belong to no entity, and break nothing.
        if (event->kind != REEL_PHYSICS_EVENT_KIND_BEGIN || event->sensor || !event->users[0] ||
            !event->users[1] || !(event->speed > 0))
            continue;
        take_contact(world, event, 0);
        take_contact(world, event, 1);
    }
}

void world_glass_blast(reel_world *world, const reel_explosion_def *def) {
    reel_explosion_def blast;
    if (!world_resolve(world, &reel_explosion_def_fields, def, &blast, sizeof blast))
        return;
    for (int i = 0; world_glass_of(world)->pane_count > 0 && i < world->state->entity_slots; i++) {
        world_pane *pane = world->state->entities[i].parts[WORLD_SYSTEM_GLASS];
        uint64_t layers = pane && pane->body.collider.layers ? pane->body.collider.layers : 1;
        if (!pane || !(layers & blast.mask))
            continue;
        reel_transform place = world_entity_transform(world, i);
        reel_vec3 point = point_in_world(&place, point_in_pane(pane, &place, blast.position));
        reel_vec3 offset = reel_vec3_sub(point, blast.position);
        float fade = reel_max(1 - reel_vec3_length(offset) / blast.radius, 0);
        float mass_per_area = REEL_GLASS_DENSITY * pane->def.thickness;
        float speed =
            fade * reel_clamp(blast.impulse / mass_per_area, -blast.max_speed, blast.max_speed);
        pane_hit hit = {point, mass_per_area * pane->shape.area * speed * speed / 2,
                        reel_vec3_scale(reel_vec3_normalize(offset), BODY_PUSH * speed),
                        reel_min(blast.radius / 2, 100)};
        take_hit(world, world_entity_handle(world, i), pane, &hit);
    }
}

bool reel_entity_is_glass(reel_world *world, reel_entity entity) {
    return world_entity_get(world, entity) && world_pane_of(world, entity);
}

bool reel_entity_is_shattered(reel_world *world, reel_entity entity) {
    return reel_entity_is_glass(world, entity) && world_pane_of(world, entity)->is_shattered;
}

bool reel_entity_crack(reel_world *world, reel_entity entity, reel_vec3 point, reel_vec3 direction,
                       float energy) {
    world_pane *pane = require_pane(world, entity);
    if (!pane || !world_check_finite(world, "point", &point, sizeof point) ||
        !world_check_finite(world, "direction", &direction, sizeof direction))
        return false;
    if (!(energy >= 0 && isfinite(energy)))
        return reel_world_fail(world, "the energy must be 0 or more, not %g", energy);
    pane_hit hit = {point, energy > 0 ? energy : USUAL_HIT * pane->def.strength};
    float speed = CRACK_PUSH * sqrtf(reel_clamp(hit.energy / pane->def.strength, 1, 100));
    hit.push = reel_vec3_scale(reel_vec3_normalize(direction), speed);
    return take_hit(world, entity, pane, &hit);
}

void reel_entity_shatter(reel_world *world, reel_entity entity, reel_vec3 point,
                         reel_vec3 velocity) {
    world_pane *pane = require_pane(world, entity);
    if (!pane || pane->is_shattered || !world_check_finite(world, "point", &point, sizeof point) ||
        !world_check_finite(world, "velocity", &velocity, sizeof velocity))
        return;
    if (reel_vec3_length(point) == 0) {
        reel_vec2 middle = {(pane->shape.low.x + pane->shape.high.x) / 2,
                            (pane->shape.low.y + pane->shape.high.y) / 2};
        point = reel_entity_to_world(world, entity, reel_v3(middle.x, middle.y, 0));
    }
    shatter(world, entity, pane, &(pane_hit){.point = point, .push = velocity});
}

void reel_entity_mend(reel_world *world, reel_entity entity) {
    if (!require_pane(world, entity))
        return;
    pane_drop_shards(world, entity);
    pane_make_whole(world, entity);
}
