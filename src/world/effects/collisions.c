// Follows the particles that collide, and notes where each last bounced.
#include "world/effects/effects.h"

#include <reel/body.h>
#include <reel/physics_query.h>

// A course is followed in straight lines that last no longer than this.
#define LONGEST_STRIDE (1.0 / 25)
#define CLEARANCE 0.004f
#define RESTING_SPEED 0.35f

typedef struct tracer {
    const reel_physics *physics;
    reel_query_filter filter;
    reel_emission emission;
} tracer;

void world_effect_drop_colliding(reel_world *world, world_effect *effect) {
    world_effects_of(world)->colliding_count -= effect->shown.colliding_count;
    reel_arena_free(world->arena, effect->colliding,
                    (size_t)effect->colliding_capacity * sizeof *effect->colliding);
    effect->colliding = NULL;
    effect->shown.colliding_count = effect->colliding_capacity = 0;
    effect->traced = -INFINITY;
}

static void launch(reel_world *world, world_effect *effect, const reel_emission *emission,
                   double since) {
    world_effects *all = world_effects_of(world);
    int64_t first = reel_emission_count(emission, since);
    int64_t born = reel_emission_count(emission, world->state->time) - first;
    int room = REEL_MAX_COLLIDING_PARTICLES - all->colliding_count;
    int count = born < room ? (int)born : room, *used = &effect->shown.colliding_count;
    if (count <= 0 ||
        !WORLD_RESERVE(world, effect->colliding, effect->colliding_capacity, *used + count))
        return;
    reel_emission_launch(emission, first, count, effect->colliding + *used);
    *used += count;
    all->colliding_count += count;
}

static void hit_body(const tracer *trace, reel_colliding_particle *particle,
                     const reel_physics_hit *hit, double time) {
    const reel_emitter_def *emitter = &trace->emission.effect->def.emitter[particle->emitter];
    reel_vec3 arriving = reel_emission_fly(&trace->emission, &particle->flight, time).velocity;
    float inward = reel_min(reel_vec3_dot(arriving, hit->normal), 0);
    reel_vec3 along = reel_vec3_add_scaled(arriving, hit->normal, -inward);
    reel_vec3 leaving = reel_vec3_add_scaled(reel_vec3_scale(along, 1 - emitter->friction),
                                             hit->normal, -inward * emitter->bounce);
    bool rests = emitter->collide == REEL_COLLIDE_STICK ||
                 (hit->normal.y > 0.7f && -inward * emitter->bounce < RESTING_SPEED);
    // It would be left in the air when the body moved on.
    bool is_loose = reel_body_get_state(trace->physics, hit->body).type != REEL_BODY_TYPE_STATIC;
    if (emitter->collide == REEL_COLLIDE_VANISH || (rests && is_loose))
        particle->end = time;
    particle->earlier = particle->flight;
    particle->flight = (reel_flight){time, reel_vec3_add_scaled(hit->point, hit->normal, CLEARANCE),
                                     rests ? (reel_vec3){0} : leaving, rests};
}

static void follow(tracer *trace, reel_colliding_particle *particle, double since, double now) {
    trace->emission.emitter = particle->emitter;
    double time = fmax(since, particle->birth);
    while (time < fmin(now, particle->end) && !particle->flight.is_resting) {
        double next = fmin(time + LONGEST_STRIDE, now);
        reel_vec3 from = reel_emission_fly(&trace->emission, &particle->flight, time).position;
        reel_vec3 to = reel_emission_fly(&trace->emission, &particle->flight, next).position;
        reel_vec3 motion = reel_vec3_sub(to, from);
        reel_physics_hit hit;
        // One that starts on a surface, as at an impact, may leave it.
        if (reel_physics_ray(trace->physics, from, motion, &trace->filter, &hit) &&
            (hit.distance > 0 || reel_vec3_dot(motion, hit.normal) < 0)) {
            float part = hit.distance / reel_max(reel_vec3_length(motion), 1e-9f);
            next = time + (next - time) * reel_clamp(part, 0.05f, 1);
            hit_body(trace, particle, &hit, next);
            // In a corner, it could otherwise bounce without end.
            next = now - next < 1e-4 ? now : next;
        }
        time = next;
    }
}

void world_effect_collide(reel_world *world, world_effect *effect) {
    const reel_effect_data *data = world_effect_data(world, effect->asset);
    double now = world->state->time, since = fmax(effect->traced, now - data->longest_life);
    tracer trace = {reel_world_physics(world),
                    .emission = {data, .playing = &effect->shown, .poses = effect->poses}};
    effect->traced = now;
    for (; trace.emission.emitter < data->def.emitter_count; trace.emission.emitter++)
        if (data->def.emitter[trace.emission.emitter].collide)
            launch(world, effect, &trace.emission, since);
    if (effect->entity.id)
        trace.filter.ignore = reel_entity_body_handle(world, effect->entity);
    int kept = 0;
    for (int i = 0; i < effect->shown.colliding_count; i++) {
        reel_colliding_particle *particle = &effect->colliding[i];
        follow(&trace, particle, since, now);
        if (particle->end > now - world->state->dt)
            effect->colliding[kept++] = *particle;
    }
    world_effects_of(world)->colliding_count -= effect->shown.colliding_count - kept;
    effect->shown.colliding_count = kept;
}
