/// Ropes and tentacles: point masses joined by springs. They drape over bodies and do not push
/// them. This is the rope by itself; `reel/entity_rope.h` puts one on an entity.
#ifndef REEL_ROPE_H
#define REEL_ROPE_H

#include <reel/physics.h>

/// The most segments in a rope.
#define REEL_MAX_ROPE_SEGMENTS 128

/// A rope.
typedef struct reel_rope reel_rope;

/// A rope or tentacle.
typedef struct reel_rope_def {
    /// Where its end is at first, as seen from its start. @default {0, -1, 0}
    /// @range -10000..10000 @unit m
    reel_vec3 to;
    /// Its length at rest. Without one it just reaches `to`; a longer one sags. @range 0..10000
    /// @unit m
    float length;
    /// How many springs it has. Without a number, one for each 20 cm and at least 8. @range 0..128
    int segments;
    /// Half its thickness. @default 0.03 @range 0.001..100 @unit m
    float radius;
    /// The share of its thickness that it has lost at its end. @range 0..1
    float taper;
    /// The mass of each metre. @default 0.5 @range 0.0001..10000 @unit kg/m
    float density;
    /// The pull that would double its length. @default 1000000 @range 0.01..1e9 @unit N
    float stiffness;
    /// Friction inside the springs: stretching at 1 m/s pulls like a stretch of this many metres.
    /// @default 0.01 @range 0..10 @unit s
    float spring_friction;
    /// How quickly the air slows it. @default 0.5 @range 0..1000 @unit 1/s
    float air_friction;
    /// Its friction against bodies. @default 0.6 @range 0..100
    float friction;
    /// Scales gravity. @default 1 @range -1000..1000
    float gravity_scale;
    /// Above 0 it is a tentacle, which sways about this often as it returns to pointing at `to`.
    /// @range 0..30 @unit Hz
    float firmness;
    /// The layers that it collides with. @default 0xffffffff
    uint64_t mask;
    /// It collides with nothing.
    bool ghost;
} reel_rope_def;

/// What acts on a rope in one step. @c_only
typedef struct reel_rope_input {
    /// Where its ends are at the end of the step, if they are held.
    reel_vec3 start, end;
    /// Which ends are held.
    bool holds_start, holds_end;
    /// How its start is turned, which aims a tentacle; zero is no rotation.
    reel_quat rotation;
    /// Bends a tentacle: an axis in the space of its start, times the radians from root to tip.
    reel_vec3 curl;
    /// The acceleration of free fall, and the velocity of the air.
    reel_vec3 gravity, wind;
} reel_rope_input;

/// Makes a rope that starts at `position`, in `arena` or, if that is NULL, on the C heap.
reel_rope *reel_rope_create(reel_arena *arena, const reel_rope_def *def, reel_vec3 position,
                            reel_quat rotation, reel_error *error);

/// Frees a rope. Accepts NULL.
void reel_rope_destroy(reel_rope *rope);

/// Advances by `seconds`, at most 1, after `physics` has. With NULL for `physics` it collides with
/// nothing. False, with nothing changed, for a number that is out of range.
bool reel_rope_step(reel_rope *rope, const reel_physics *physics, const reel_rope_input *input,
                    float seconds);

/// Lays it out again at rest between two points, sagging by what length is left over. False for a
/// point that is out of range.
bool reel_rope_lay(reel_rope *rope, reel_vec3 start, reel_vec3 end);

/// Pays it out or winds it in. False unless `length` is from a millimetre to 10 km.
bool reel_rope_set_length(reel_rope *rope, float length);

/// What it was made from, with the defaults, its present length and its segments filled in.
const reel_rope_def *reel_rope_settings(const reel_rope *rope);

/// Its points from start to end, one more than its segments.
const reel_vec3 *reel_rope_points(const reel_rope *rope, int *count);

/// Its radius at one of its points.
float reel_rope_radius_at(const reel_rope *rope, int point);

/// The pull in one of its segments, in newtons.
float reel_rope_tension(const reel_rope *rope, int segment);

/// Folds its state into a running hash.
uint64_t reel_rope_hash(const reel_rope *rope, uint64_t hash);

#endif
