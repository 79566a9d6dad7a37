/// What vehicles drive on. Each kind of ground has a name, and is one of the numbered surfaces that
/// colliders and triangles carry.
#ifndef REEL_GROUND_H
#define REEL_GROUND_H

#include <reel/data.h>
#include <reel/math.h>

/// The number of the surface of the first ground. Those below it are the game's own.
#define REEL_FIRST_GROUND 208
/// The most kinds of ground, the built-in ones included.
#define REEL_MAX_GROUNDS 48
/// Room for the name of a ground.
#define REEL_GROUND_NAME_SIZE 32

/// A kind of ground.
typedef struct reel_ground_def {
    /// Multiplies a tyre's friction. @default 1 @range 0..2
    float grip;
    /// The share of a wheel's load that holds it back as it rolls. @default 0.012 @range 0..1
    float resistance;
    /// The height of its bumps. @range 0..0.2 @unit m
    float roughness;
    /// Its colour on a course. @default {0.33, 0.34, 0.37, 1}
    reel_color color;
    /// Whether rolling raises dust and leaves marks, as skidding does, from 0 to 1. @range 0..1
    float loose;
    /// The effect that a wheel throws up, or "none". @default "builtin:wheel_dust"
    char dust[64];
    /// Tints that effect. @default {0.9, 0.9, 0.9, 0.6}
    reel_color dust_color;
    /// The colour of tyre marks. @default {0.04, 0.04, 0.04, 0.6}
    reel_color marks;
    /// A looping sound of rolling on it, or "none". @default "synth:rolling"
    char sound[64];
    /// That sound's volume at speed. @default 0.25 @range 0..4
    float volume;
    /// Its pitch at speed. @default 1 @range 0.1..4
    float pitch;
    /// A looping sound of skidding on it, or "none". @default "synth:skid"
    char skid_sound[64];
} reel_ground_def;

/// The kinds of ground, in the order of their surfaces. It holds no pointers. @c_only
typedef struct reel_grounds {
    /// How many there are.
    int count;
    /// Their names.
    char names[REEL_MAX_GROUNDS][REEL_GROUND_NAME_SIZE];
    /// Their settings, with defaults filled in.
    reel_ground_def defs[REEL_MAX_GROUNDS];
} reel_grounds;

/// Fills in the 20 built-in kinds, of which the first is "tarmac". False if memory runs out.
bool reel_grounds_start(reel_grounds *grounds, reel_error *error);

/// Changes and adds kinds, from a document of `surface NAME { ... }` blocks. If it fails, nothing
/// has changed.
bool reel_grounds_read(reel_grounds *grounds, const reel_data *data, reel_error *error);

/// The number of the surface with this name, in any letter case; or 0, and the error names the
/// nearest.
int reel_grounds_find(const reel_grounds *grounds, const char *name, reel_error *error);

/// The ground that a surface is, or NULL. `grounds` may be NULL.
const reel_ground_def *reel_grounds_at(const reel_grounds *grounds, int surface);

#endif
