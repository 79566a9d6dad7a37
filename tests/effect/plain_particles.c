#include "plain_particles.h"

#include <stdlib.h>

#include <reel/hash.h>

#define TURN (2 * (float)REEL_PI)

typedef struct chances {
    float life, speed, cone, around, area[3], size, tilt, spin, own, wander;
} chances;

// What is the same for all of an emitter's particles.
typedef struct nozzle {
    const reel_emitter_def *emitter;
    const reel_effect_pose *pose;
    reel_quat aim;
    float scale, nearest, widest;
} nozzle;

static chances draw(uint32_t seed, uint32_t number) {
    float all[12];
    for (uint32_t pair = 0; pair < 6; pair++) {
        uint32_t bits = (number * 0x9e3779b9U + seed) ^ (pair * 0x68bc21ebU);
        bits = (bits ^ bits >> 16) * 0x7feb352dU;
        bits = (bits ^ bits >> 15) * 0x846ca68bU;
        bits ^= bits >> 16;
        all[2 * pair] = (float)(bits >> 16) / 65536;
        all[2 * pair + 1] = (float)(bits & 0xffff) / 65536;
    }
    return (chances){all[0], all[1], all[2], all[3],  {all[4], all[5], all[6]},
                     all[7], all[8], all[9], all[10], all[11]};
}

static float varied(float value, float vary, float chance) {
    return value * (1 + vary * (2 * chance - 1));
}

static reel_vec3 on_sphere(float cosine, float turns) {
    float radius = sqrtf(reel_max(1 - cosine * cosine, 0));
    return reel_v3(radius * sinf(turns * TURN), cosine, radius * cosf(turns * TURN));
}

static reel_particle launch(const nozzle *from, const chances *luck) {
    const reel_emitter_def *emitter = from->emitter;
    const float *area = luck->area;
    reel_vec3 place = emitter->box ? reel_v3(area[0] - 0.5f, area[1] - 0.5f, area[2] - 0.5f)
                                   : reel_vec3_scale(on_sphere(2 * area[0] - 1, area[1]),
                                                     sqrtf(sqrtf(area[2])) / 2);
    place = reel_vec3_add(reel_vec3_mul(place, emitter->area), emitter->offset);
    reel_vec3 way = on_sphere(reel_lerp(from->nearest, from->widest, luck->cone), luck->around);
    way = reel_quat_rotate(from->pose->rotation, reel_quat_rotate(from->aim, way));
    float speed = varied(emitter->speed, emitter->speed_vary, luck->speed);
    return (reel_particle){
        .position = reel_vec3_add_scaled(
            from->pose->position, reel_quat_rotate(from->pose->rotation, place), from->scale),
        .velocity = reel_vec3_scale(way, speed * from->scale),
        .scale = varied(from->scale, emitter->size_vary, luck->size),
        .chance = luck->own};
}

static void fly(reel_particle *particle, const nozzle *from, float age) {
    const reel_emitter_def *emitter = from->emitter;
    reel_vec3 gravity = {0, -emitter->gravity * from->scale, 0};
    if (emitter->drag == 0) {
        particle->position = reel_vec3_add_scaled(particle->position, particle->velocity, age);
        particle->position = reel_vec3_add_scaled(particle->position, gravity, age * age / 2);
        particle->velocity = reel_vec3_add_scaled(particle->velocity, gravity, age);
        return;
    }
    reel_vec3 terminal = reel_vec3_add_scaled(reel_vec3_scale(emitter->wind, from->scale), gravity,
                                              1 / emitter->drag);
    reel_vec3 excess = reel_vec3_sub(particle->velocity, terminal);
    float kept = expf(-emitter->drag * age);
    particle->position = reel_vec3_add_scaled(particle->position, terminal, age);
    particle->position =
        reel_vec3_add_scaled(particle->position, excess, (1 - kept) / emitter->drag);
    particle->velocity = reel_vec3_add_scaled(terminal, excess, kept);
}

static void wander(reel_particle *particle, const nozzle *from, float phase) {
    float turns = particle->age * from->emitter->wander_rate;
    reel_vec3 way = {sinf((turns + phase) * TURN), sinf((turns * 0.77f + phase * 7) * TURN) / 2,
                     sinf((turns * 1.21f + phase * 13) * TURN)};
    particle->position = reel_vec3_add_scaled(
        particle->position, way, particle->share * from->emitter->wander * from->scale);
}

int plain_particles_at(const reel_emission *emission, double time, reel_particle *particles) {
    const reel_emitter_def *emitter = &emission->effect->def.emitter[emission->emitter];
    nozzle from = {emitter,
                   emission->poses,
                   reel_quat_between(reel_v3(0, 1, 0), emitter->direction),
                   emission->playing->scale,
                   cosf(emitter->hollow),
                   cosf(emitter->spread)};
    uint32_t seed =
        (uint32_t)reel_hash_number(emission->playing->seed, (uint64_t)emission->emitter);
    double elapsed = time - emission->playing->start - emitter->delay;
    double oldest = elapsed - emitter->life * (1 + emitter->life_vary);
    int first = (int)fmax(oldest * emitter->rate, 0), count = 0;
    int end = emitter->burst > 0 ? emitter->burst : (int)(elapsed * emitter->rate) + 1;
    for (int number = first; elapsed >= 0 && number < end; number++) {
        chances luck = draw(seed, (uint32_t)number);
        float age =
            (float)(emitter->burst > 0 ? elapsed : elapsed - number / (double)emitter->rate);
        float share = age / varied(emitter->life, emitter->life_vary, luck.life);
        if (share >= 1)
            continue;
        reel_particle *particle = &particles[count++];
        *particle = launch(&from, &luck);
        particle->age = age;
        particle->share = share;
        particle->angle =
            emitter->tilt * (2 * luck.tilt - 1) + emitter->spin * (2 * luck.spin - 1) * age;
        fly(particle, &from, age);
        if (emitter->wander > 0)
            wander(particle, &from, luck.wander);
    }
    return count;
}

static int compare_ranks(const void *first, const void *second) {
    const plain_rank *a = first, *b = second;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void plain_particles_sort(const reel_particle *particles, int count, reel_vec3 forward,
                          plain_rank *ranks) {
    for (int i = 0; i < count; i++)
        ranks[i] = (plain_rank){reel_vec3_dot(particles[i].position, forward), (uint32_t)i};
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
}
