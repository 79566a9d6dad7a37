/// Particles, without a world or a renderer. Each is a function of its emitter, its number and the
/// time, so none is stored from one frame to the next and any moment costs the same. Every vector
/// path gives the same bits.
#ifndef REEL_PARTICLES_H
#define REEL_PARTICLES_H

#include <reel/effect_data.h>
#include <reel/effect_picture.h>
#include <reel/jobs.h>

/// A particle at one moment.
typedef struct reel_particle {
    /// Where it is, from the list's origin.
    reel_vec3 position;
    /// The part of its life that has passed.
    float share;
    /// Its velocity.
    reel_vec3 velocity;
    /// Multiplies the emitter's size.
    float scale;
    /// How far it has turned, in radians.
    float angle;
    /// Its age, in seconds.
    float age;
    /// A number of its own from 0 to below 1, which picks its frame and shade.
    float chance;
    /// The `label` of its emission.
    float label;
} reel_particle;

/// One emitter of one playing of an effect.
typedef struct reel_emission {
    /// The effect.
    const reel_effect_data *effect;
    /// Which of its emitters.
    int emitter;
    /// The playing.
    const reel_picture_effect *playing;
    /// The arrays that the playing points into.
    const reel_effect_pose *poses;
    /// Likewise.
    const reel_colliding_particle *colliding;
    /// Any number, for the caller to know the particles by.
    float label;
} reel_emission;

/// A list of particles on the C heap. It starts zeroed, and is emptied by setting `count` to 0.
typedef struct reel_particles {
    /// What positions count from.
    reel_vec3 origin;
    /// Picks the vector path; may be NULL.
    const reel_jobs *jobs;
    /// The particles. Those of one emitter are together, oldest first.
    reel_particle *items;
    /// After sorting, their indices from the farthest to the nearest.
    uint32_t *order;
    /// Room for sorting.
    uint32_t *spare;
    /// How many particles there are.
    int count;
    /// How much room each array has.
    int capacity, order_capacity, spare_capacity;
} reel_particles;

/// Adds the particles that live at a time, or the newest `most` of them. False if memory runs out.
bool reel_particles_add(reel_particles *list, const reel_emission *emission, double time, int most);

/// Fills in `order` for a camera that looks along `forward`. Particles at the same depth keep their
/// order. False if memory runs out.
bool reel_particles_sort(reel_particles *list, reel_vec3 forward);

/// Frees the list's arrays and leaves it zeroed.
void reel_particles_free(reel_particles *list);

/// The number of the first particle that is born after a time.
int64_t reel_emission_count(const reel_emission *emission, double time);

/// Starts `count` particles that collide, from the one numbered `first`.
void reel_emission_launch(const reel_emission *emission, int64_t first, int count,
                          reel_colliding_particle *particles);

/// The same flight, begun at a later time.
reel_flight reel_emission_fly(const reel_emission *emission, const reel_flight *flight,
                              double time);

/// Where an effect was at a time. Before its first pose and after its last, it stands still.
reel_effect_pose reel_effect_pose_at(const reel_effect_pose *poses, int count, double time);

#endif
