/// A stream of droplets from a tank under pressure. This is the stream by itself;
/// `reel/entity_stream.h` puts one on an entity.
#ifndef REEL_STREAM_H
#define REEL_STREAM_H

#include <reel/fields.h>
#include <reel/math.h>
#include <reel/memory.h>

/// The most droplets of one stream in the air. Past it, the oldest are lost.
#define REEL_MAX_DROPLETS 4096

/// A tank, its nozzle and its droplets.
typedef struct reel_stream reel_stream;

/// A hose, a water cannon or a fountain.
typedef struct reel_stream_def {
    /// How fast a full tank throws. @default 12 @range 0.01..1000 @unit m/s
    float speed;
    /// The part of that speed that the last drop has. @default 0.4 @range 0.01..1
    float weakest;
    /// What the tank holds. @default 10 @range 0.001..1000000000 @unit l
    float capacity;
    /// What a full tank gives. It falls with the speed. @default 1 @range 0.0001..10000 @unit l/s
    float flow;
    /// Below this part of a tank it sputters, ever more. @default 0.25 @range 0..1
    float sputter;
    /// Whether the tank never drains.
    bool bottomless;
    /// Droplets a second. @default 120 @range 1..10000
    float rate;
    /// The widest angle at which they leave. @default 0.02 @range 0..1.5 @unit rad
    float spread;
    /// The part of the nozzle's velocity that they keep. @default 1 @range 0..10
    float inherit;
    /// Scales gravity. @default 1 @range -1000..1000
    float gravity_scale;
    /// How quickly the air slows them. @range 0..1000 @unit 1/s
    float drag;
    /// How long they last if they hit nothing. @default 3 @range 0.01..100 @unit s
    float life;
    /// The colour of what is in the tank. @default {0.75, 0.9, 1, 1}
    reel_color color;
    /// How wide a droplet is drawn, and the marks that it leaves on water are. @default 0.08
    /// @range 0.001..100 @unit m
    float size;
    /// How strongly each droplet stains a water's grid. @range 0..1
    float stain;
    /// Multiplies the push that they give to bodies. @default 1 @range 0..1000000
    float push;
    /// The layers that they hit. @default 0xffffffff
    uint64_t mask;
    /// An effect whose first emitter says how they look. Without one it is "builtin:droplets".
    const char *look;
    /// The effect of a hit, or "none". Without one it is "builtin:spatter".
    const char *splash;
} reel_stream_def;

/// A stream's tank.
typedef struct reel_stream_status {
    /// What is in it, in litres, and the part of it that is full.
    float amount, level;
    /// The colour of that.
    reel_color color;
    /// How fast it would throw now, in metres a second.
    float speed;
    /// Whether droplets left it in the last step.
    bool flowing;
    /// Whether it is low enough to sputter.
    bool sputtering;
    /// How many droplets are in the air.
    int droplets;
} reel_stream_status;

/// A droplet in the air. @c_only
typedef struct reel_droplet {
    /// Where it is, and where it was before the last step.
    reel_vec3 position, before;
    /// Its velocity.
    reel_vec3 velocity;
    /// Its colour.
    reel_color color;
    /// Its volume in litres, and its age in seconds.
    float amount, age;
    /// A number of its own, from 0 to below 1.
    float chance;
} reel_droplet;

/// What acts on a stream in one step. @c_only
typedef struct reel_stream_input {
    /// Where the nozzle is at the end of the step, and the way that it points.
    reel_vec3 position, direction;
    /// The acceleration of free fall.
    reel_vec3 gravity;
    /// Whether the valve is open.
    bool is_open;
    /// Whether the nozzle jumped here, so its motion gives droplets no speed.
    bool cut;
    /// Asked about each droplet once it has moved; true takes it away. May be NULL.
    bool (*collide)(void *context, const reel_droplet *droplet);
    /// Passed to it.
    void *context;
} reel_stream_input;

/// Makes a stream with a full tank, in `arena` or, if that is NULL, on the C heap.
reel_stream *reel_stream_create(reel_arena *arena, const reel_stream_def *def, uint64_t seed,
                                reel_error *error);
/// Frees a stream. Accepts NULL.
void reel_stream_destroy(reel_stream *stream);
/// What it was made from, with the defaults filled in and without its texts.
const reel_stream_def *reel_stream_settings(const reel_stream *stream);
/// Gives it a new def, and keeps its droplets and what fits of its tank.
bool reel_stream_configure(reel_stream *stream, const reel_stream_def *def, reel_error *error);

/// Advances by `seconds`, at most 1. False if a number is not finite, or memory runs out.
bool reel_stream_step(reel_stream *stream, const reel_stream_input *input, float seconds);
/// Pours litres in, or out if below 0. Colours mix by volume, and a full tank spills the mixture.
/// With an alpha of 0 the colour stays. It ignores numbers that are not finite.
void reel_stream_fill(reel_stream *stream, float amount, reel_color color);

/// Its tank.
reel_stream_status reel_stream_get_status(const reel_stream *stream);
/// Its droplets, oldest first.
const reel_droplet *reel_stream_droplets(const reel_stream *stream, int *count);
/// Folds its state into a running hash.
uint64_t reel_stream_hash(const reel_stream *stream, uint64_t hash);

#endif
