/// Sight, hearing and memory. An entity with senses knows only what it has seen or heard, after its
/// reaction time, and remembers where that was.
/// @namespace senses
#ifndef REEL_SENSES_H
#define REEL_SENSES_H

#include <reel/game.h>

/// The most things that one entity keeps in mind. Of more, it keeps the nearest and newest.
#define REEL_MAX_MEMORIES 8

/// What an entity can sense.
typedef struct reel_senses_def {
    /// The tag of the entities that it looks for. @default "player"
    const char *looks_for;
    /// A tag of entities that it neither sees nor hears, such as its team.
    const char *ignores;
    /// How far it sees. @default 40 @range 0..100000 @unit m
    float range;
    /// The whole angle that it sees, around its gaze. @default 2.2 @range 0..6.3 @unit rad
    float fov;
    /// How near it notices things even behind it. @default 1.5 @range 0..100000 @unit m
    float near;
    /// Scales how far it hears; 0 is deaf. @default 1 @range 0..1000
    float hearing;
    /// How long after seeing or hearing something new it knows of it. @default 0.25 @range 0..1000
    /// @unit s
    float reaction_time;
    /// How long it remembers what it senses no more. @default 8 @range 0..100000 @unit s
    float memory;
    /// The time between its looks around. What it has in sight it follows in every tick.
    /// @default 0.1 @range 0..1000 @unit s
    float interval;
    /// Where its eyes are, in its own space. Without it, a character's are near its top. @unit m
    reel_vec3 eyes;
    /// The layers that block its sight and muffle sounds. Glass and characters block no sight.
    /// @default 0xffffffff
    uint64_t mask;
} reel_senses_def;

/// A sound that those with senses may hear. It plays nothing.
typedef struct reel_noise_def {
    /// How far it carries in the open. @default 20 @range 0..100000 @unit m
    float radius;
    /// The share of that which it carries behind a wall. @default 0.5 @range 0..1
    float muffled;
    /// Who made it. That entity does not hear it, and others take it to be there.
    reel_entity source;
} reel_noise_def;

/// What an entity knows of another, or of a noise.
typedef struct reel_memory {
    /// Whom it is of; none for a noise without a source.
    reel_entity entity;
    /// Where that was when it was last sensed.
    reel_vec3 position;
    /// How it moved when it was last seen; zero after a noise.
    reel_vec3 velocity;
    /// Whether it is in sight now, and whether the latest news of it was a noise.
    bool visible, heard;
    /// The seconds since it was last sensed, and for how many it has been in sight.
    float age, time_in_sight;
} reel_memory;

/// Makes a noise. @optional def
void reel_senses_noise(reel_world *world, reel_vec3 position, const reel_noise_def *def);

/// Gives it senses, or changes them. It keeps its memories. @optional def
void reel_entity_add_senses(reel_world *world, reel_entity entity, const reel_senses_def *def);

/// Takes its senses and memories away.
void reel_entity_remove_senses(reel_world *world, reel_entity entity);

/// All that it knows: first what is in sight, nearest first, and then the rest, newest first. @list
int reel_entity_memories(reel_world *world, reel_entity entity, reel_memory *memories,
                         int capacity);

/// What it knows of another entity, if anything; without one, the first of its memories. @maybe
/// @optional other
bool reel_entity_recall(reel_world *world, reel_entity entity, reel_entity other,
                        reel_memory *result);

/// Whether it has another entity in sight, and has had the time to react.
bool reel_entity_sees(reel_world *world, reel_entity entity, reel_entity other);

/// Lets it know where another entity is, as if it had heard it: for when it is hit, or is told.
void reel_entity_notice(reel_world *world, reel_entity entity, reel_entity other);

/// Makes it forget another entity, or without one everything. @optional other
void reel_entity_forget(reel_world *world, reel_entity entity, reel_entity other);

/// The direction in the world in which it looks.
reel_vec3 reel_entity_gaze(reel_world *world, reel_entity entity);
/// Makes it look that way; zero makes it look along its front again.
void reel_entity_set_gaze(reel_world *world, reel_entity entity, reel_vec3 gaze);

/// The entity that it has chosen to attend to, if any. The debug view draws a line to it.
reel_entity reel_entity_target(reel_world *world, reel_entity entity);
/// Chooses one, or none. It is not crowded out of its memory. @optional target
void reel_entity_set_target(reel_world *world, reel_entity entity, reel_entity target);

/// The share of others' `range` at which they see it: 1 unless it is set.
float reel_entity_exposure(reel_world *world, reel_entity entity);
/// Makes it harder or easier to see, as in the dark or with a torch. At 0 nothing sees it.
void reel_entity_set_exposure(reel_world *world, reel_entity entity, float exposure);

#endif
