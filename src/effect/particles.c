// Lists of the particles that live at one time.
#include "effect/births.h"

#include <stdlib.h>

#include <reel/memory.h>

static void run_batch(const reel_jobs *jobs, particle_batch *batch) {
    SIMD_PICK(reel_jobs_simd(jobs), particle_batch_run)(batch);
    (void)jobs; // where there is only one path
}

static reel_vec3 lane_vec3(const float (*rows)[BATCH_SIZE], int lane) {
    return reel_v3(rows[0][lane], rows[1][lane], rows[2][lane]);
}

static inline reel_particle particle_in(const particle_batch *batch, int lane, float label) {
    return (reel_particle){lane_vec3(batch->position, lane),
                           batch->share[lane],
                           lane_vec3(batch->velocity, lane),
                           batch->size[lane],
                           batch->angle[lane],
                           batch->age[lane],
                           batch->chance[lane],
                           label};
}

static int batch_count(int64_t left) {
    return left < BATCH_SIZE ? (int)left : BATCH_SIZE;
}

static bool add_free(reel_particles *list, const reel_emission *emission, double time, int most) {
    const reel_emitter_def *emitter = emitter_of(emission);
    int64_t end = reel_emission_count(emission, time);
    int64_t first = reel_emission_count(emission, time - emitter->life * (1 + emitter->life_vary));
    first = end - first > most ? end - most : first;
    if (first >= end)
        return true;
    if (!REEL_RESERVE(NULL, list->items, list->capacity, list->count + (int)(end - first)))
        return false;
    particle_batch batch;
    double births[BATCH_SIZE];
    births_describe(&batch, emission);
    reel_particle *next = list->items + list->count;
    for (; first < end; first += batch.count) {
        batch.count = batch_count(end - first);
        births_fill(&batch, emission, first, time, list->origin, births);
        run_batch(list->jobs, &batch);
        for (int i = 0; i < batch.count; i++) {
            *next = particle_in(&batch, i, emission->label);
            next += batch.share[i] < 1;
        }
    }
    list->count = (int)(next - list->items);
    return true;
}

void reel_emission_launch(const reel_emission *emission, int64_t first, int count,
                          reel_colliding_particle *particles) {
    particle_batch batch;
    double births[BATCH_SIZE];
    births_describe(&batch, emission);
    for (int done = 0; done < count; done += batch.count) {
        batch.count = batch_count(count - done);
        births_fill(&batch, emission, first + done, -INFINITY, (reel_vec3){0}, births);
        run_batch(NULL, &batch);
        for (int i = 0; i < batch.count; i++) {
            reel_particle born = particle_in(&batch, i, 0);
            reel_flight flight = {births[i], born.position, born.velocity};
            particles[done + i] =
                (reel_colliding_particle){births[i], births[i] + batch.life[i], flight,
                                          flight,    emission->emitter,         batch.number[i]};
        }
    }
}

reel_flight reel_emission_fly(const reel_emission *emission, const reel_flight *flight,
                              double time) {
    const reel_emitter_def *emitter = emitter_of(emission);
    double age = flight->is_resting ? 0 : fmax(time - flight->time, 0), x = emitter->drag * age;
    double kept = reel_exp(-x);
    double coasted = x > 1e-4 ? (1 - kept) / x : 1 - x / 2;
    double pulled = x > 1e-4 ? (1 - coasted) / x : 0.5 - x / 6;
    reel_vec3 pull = emitter_pull(emitter, emission->playing->scale);
    reel_flight later = {time, flight->position, reel_vec3_scale(flight->velocity, (float)kept),
                         flight->is_resting};
    later.position = reel_vec3_add_scaled(later.position, flight->velocity, (float)(age * coasted));
    later.position = reel_vec3_add_scaled(later.position, pull, (float)(age * age * pulled));
    later.velocity = reel_vec3_add_scaled(later.velocity, pull, (float)(age * coasted));
    return later;
}

static const reel_flight *flight_at(const reel_colliding_particle *particle, double time) {
    return time < particle->flight.time ? &particle->earlier : &particle->flight;
}

// The kernel gives all but their place, which their flights give.
static void add_flown(reel_particles *list, const reel_emission *emission, particle_batch *batch,
                      const reel_colliding_particle *const *chosen, double time) {
    run_batch(list->jobs, batch);
    for (int i = 0; i < batch->count; i++) {
        reel_particle particle = particle_in(batch, i, emission->label);
        reel_flight flight = reel_emission_fly(emission, flight_at(chosen[i], time), time);
        particle.position = reel_vec3_sub(flight.position, list->origin);
        particle.velocity = flight.velocity;
        particle.age = (float)(time - chosen[i]->birth);
        particle.share = particle.age / batch->life[i];
        list->items[list->count++] = particle;
    }
    batch->count = 0;
}

static bool add_colliding(reel_particles *list, const reel_emission *emission, double time,
                          int most) {
    const reel_picture_effect *playing = emission->playing;
    if (playing->colliding_count == 0)
        return true;
    if (!REEL_RESERVE(NULL, list->items, list->capacity, list->count + playing->colliding_count))
        return false;
    particle_batch batch = {0};
    const reel_colliding_particle *chosen[BATCH_SIZE];
    births_describe(&batch, emission);
    int start = list->count;
    for (int i = 0; i < playing->colliding_count; i++) {
        const reel_colliding_particle *particle =
            &emission->colliding[playing->first_colliding + i];
        if (particle->emitter != emission->emitter || (float)(particle->birth - time) > 1e-6f ||
            time >= particle->end)
            continue;
        // One that has come to rest stops turning.
        const reel_flight *flight = flight_at(particle, time);
        batch.age[batch.count] =
            (float)((flight->is_resting ? flight->time : time) - particle->birth);
        batch.number[batch.count] = particle->number;
        chosen[batch.count++] = particle;
        if (batch.count == BATCH_SIZE)
            add_flown(list, emission, &batch, chosen, time);
    }
    add_flown(list, emission, &batch, chosen, time);
    if (list->count - start > most) {
        memmove(list->items + start, list->items + list->count - most,
                (size_t)most * sizeof *list->items);
        list->count = start + most;
    }
    return true;
}

bool reel_particles_add(reel_particles *list, const reel_emission *emission, double time,
                        int most) {
    if (most <= 0)
        return true;
    most = most < REEL_MAX_EMITTER_PARTICLES ? most : REEL_MAX_EMITTER_PARTICLES;
    return emitter_of(emission)->collide ? add_colliding(list, emission, time, most)
                                         : add_free(list, emission, time, most);
}

void reel_particles_free(reel_particles *list) {
    free(list->items);
    free(list->order);
    free(list->spare);
    *list = (reel_particles){0};
}
