/// Effects: particles, decals, lights, sounds and shakes that play together. An effect's name is
/// the path of an `.effect` file, a name that the game has defined, or a built-in one such as
/// "builtin:explosion". Effects rewind with the world, and never change what happens in it.
/// @namespace effect
#ifndef REEL_EFFECT_H
#define REEL_EFFECT_H

#include <reel/effect_data.h>
#include <reel/game.h>

/// The most effects that play at once. Past it, the oldest that would end by itself is dropped.
#define REEL_MAX_EFFECTS 2048
/// The most particles that collide at once. Past it, no more are born.
#define REEL_MAX_COLLIDING_PARTICLES 2048

/// One playing of an effect. It ends by itself, so using one that has ended is no error.
typedef struct reel_effect {
    /// 0 is no effect.
    uint64_t id;
} reel_effect;

/// How an effect plays.
typedef struct reel_effect_play_def {
    /// The way that it points, such as the normal of a hit; on an entity, in that entity's space.
    /// @default {0, 1, 0}
    reel_vec3 direction;
    /// Moves it; on an entity, in that entity's space. @range -1e9..1e9 @unit m
    reel_vec3 offset;
    /// Multiplies its sizes and speeds. @default 1 @range 0.001..1000
    float scale;
    /// Multiplies the colours of its particles, decals and lights. @default {1, 1, 1, 1}
    reel_color color;
    /// How long it seems to have played already, as a fire in a new level has.
    /// @range 0..1000 @unit s
    float head_start;
    /// Stops it after this long. @range 0..1000000 @unit s
    float duration;
    /// The only entity that its decals mark. Without one they mark all that is near, but for
    /// skinned models.
    reel_entity mark;
    /// Whether its sounds are left out.
    bool silent;
} reel_effect_play_def;

/// Plays an effect at a place in the world. @optional def
reel_effect reel_effect_play(reel_world *world, const char *name, reel_vec3 position,
                             const reel_effect_play_def *def);
/// Plays an effect that moves with the entity, and stops when that is removed. @optional def
reel_effect reel_entity_play_effect(reel_world *world, reel_entity entity, const char *name,
                                    const reel_effect_play_def *def);
/// Makes an effect and gives it a name. Defining a name again changes the playings of it.
void reel_effect_define(reel_world *world, const char *name, const reel_effect_def *def);

/// Whether any of it is left, decals apart.
bool reel_effect_is_playing(reel_world *world, reel_effect effect);
/// Ends its emitters, endless lights and loops. Its particles live out their lives.
void reel_effect_stop(reel_world *world, reel_effect effect);
/// Takes it away at once, with its particles.
void reel_effect_remove(reel_world *world, reel_effect effect);
/// Where it is: in the world, or in the space of its entity.
reel_vec3 reel_effect_position(reel_world *world, reel_effect effect);
/// Moves it. Its trails follow.
void reel_effect_set_position(reel_world *world, reel_effect effect, reel_vec3 position);
/// The way that it points.
reel_vec3 reel_effect_direction(reel_world *world, reel_effect effect);
/// Points it another way.
void reel_effect_set_direction(reel_world *world, reel_effect effect, reel_vec3 direction);

/// How many effects are playing.
int reel_effect_count(reel_world *world);
/// Sets how many decals there may be, from 0 to 8192; at first, 256. The oldest give way. A decal
/// counts once for each entity that it is on.
void reel_effect_set_decal_limit(reel_world *world, int decals);
/// Takes away all effects and decals.
void reel_effect_clear(reel_world *world);

#endif
