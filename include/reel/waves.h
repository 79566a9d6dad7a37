/// A grid of water heights that obeys the wave equation, with stains, geysers and vortexes. This is
/// the grid by itself; `reel/water.h` puts one on a water. A *place* is an X and a Z, in metres
/// from where the grid's middle was when it was made. Every vector path gives the same bits.
#ifndef REEL_WAVES_H
#define REEL_WAVES_H

#include <reel/fields.h>
#include <reel/jobs.h>
#include <reel/math.h>
#include <reel/memory.h>

/// The most vertices along each side of a grid.
#define REEL_MAX_WAVE_VERTICES 1024
/// The most geysers and vortexes on one grid.
#define REEL_MAX_SPOUTS 16

/// A grid of waves.
typedef struct reel_waves reel_waves;

/// How a grid is made. @c_only
typedef struct reel_waves_def {
    /// Its vertices along X and along Z. @default 64 @range 2..1024
    int columns, rows;
    /// The distance between them. @default 0.25 @range 0.01..1000 @unit m
    float cell;
    /// How fast waves travel. @default 2 @range 0.01..100 @unit m/s
    float speed;
    /// What each vertex's viscosity starts as. It calms short waves. @range 0..1000 @unit m^2/s
    float viscosity;
    /// How quickly all waves lose their energy. @default 0.6 @range 0..1000 @unit 1/s
    float damping;
    /// How quickly stains spread. @default 0.02 @range 0..100 @unit m^2/s
    float spread;
    /// How quickly stains fade. @default 0.1 @range 0..1000 @unit 1/s
    float fade;
    /// The current that carries stains. @range -100..100 @unit m/s
    reel_vec2 flow;
    /// Whether waves leave by its sides, which stay level. If not, the sides throw them back.
    bool open;
} reel_waves_def;

/// A geyser or a vortex: a shape that stands on the waves, and stirs them gently. @c_only
typedef struct reel_spout_def {
    /// Its middle. @range -1e7..1e7 @unit m
    reel_vec2 place;
    /// How high it stands; below 0 it is a vortex. @default 1 @range -1000..1000 @unit m
    float height;
    /// Half its width. It is widened to two cells. @default 1 @range 0.01..10000 @unit m
    float radius;
    /// How long it takes to form, and to go. @default 1 @range 0.01..1000 @unit s
    float rise, fall;
    /// When it begins to go; 0 for when it is stopped. @range 0..1000000 @unit s
    float duration;
    /// How fast its water runs up, or around. @range -1000..1000 @unit m/s
    float speed;
} reel_spout_def;

/// A spout as it is now. @c_only
typedef struct reel_spout_state {
    /// What its maker knows it by.
    uint64_t id;
    /// How it was made, and where it is.
    reel_spout_def def;
    /// Its age in seconds, and its height now.
    float age, height;
    /// From 0 to 1 as it forms, and back as it goes.
    float progress;
    /// Whether it is going.
    bool is_stopped;
} reel_spout_state;

/// The surface at one place. @c_only
typedef struct reel_wave_sample {
    /// Its height.
    float height;
    /// Its upward normal, which turns smoothly from place to place.
    reel_vec3 normal;
    /// The velocity of its water, without the current.
    reel_vec3 velocity;
    /// The colour of the stain, whose alpha is its strength.
    reel_color stain;
    /// Its viscosity, in square metres a second.
    float viscosity;
} reel_wave_sample;

/// An upward normal. @c_only
typedef struct reel_wave_normal {
    /// Its X and Z, times 32767.
    int16_t x, z;
} reel_wave_normal;

/// Makes a level grid in `arena` or, if that is NULL, on the C heap.
reel_waves *reel_waves_create(reel_arena *arena, const reel_waves_def *def, reel_error *error);
/// Frees a grid. Accepts NULL.
void reel_waves_destroy(reel_waves *waves);
/// What it was made from, with the defaults filled in.
const reel_waves_def *reel_waves_settings(const reel_waves *waves);
/// Changes all but its columns, rows and cell. A new viscosity replaces that of every vertex.
bool reel_waves_configure(reel_waves *waves, const reel_waves_def *def, reel_error *error);

/// Advances by `seconds`, at most 1, in as many steps as keep it stable. `jobs` picks the vector
/// path.
void reel_waves_step(reel_waves *waves, float seconds, const reel_jobs *jobs);
/// Whether it is level and at rest, and so costs nothing to step but for its stains.
bool reel_waves_are_still(const reel_waves *waves);
/// No height is further from 0 than this.
float reel_waves_peak(const reel_waves *waves);

/// Moves the grid by whole cells, and leaves its waves and stains at their places.
void reel_waves_shift(reel_waves *waves, int columns, int rows);
/// The place of its middle.
reel_vec2 reel_waves_center(const reel_waves *waves);

/// Pushes a round patch down, and raises a rim of the same volume. One that is narrower than a cell
/// and a half is made that wide, and shallower. Like the three after it, it ignores numbers that
/// are not finite.
void reel_waves_dent(reel_waves *waves, reel_vec2 place, float radius, float depth);
/// Ploughs a furrow about `depth` deep. Call it with each step of something that moves.
void reel_waves_plough(reel_waves *waves, reel_vec2 from, reel_vec2 to, float radius, float depth);
/// Sets the viscosity of a round patch.
void reel_waves_set_viscosity(reel_waves *waves, reel_vec2 place, float radius, float viscosity);
/// Paints a round patch with a soft edge, as strongly as the colour's alpha. False if memory runs
/// out.
bool reel_waves_stain(reel_waves *waves, reel_vec2 place, float radius, reel_color color);

/// Starts a spout, under an id that the caller chooses. With no room, the oldest gives way.
bool reel_waves_add_spout(reel_waves *waves, uint64_t id, const reel_spout_def *def,
                          reel_error *error);
/// The spouts, oldest first. A caller may change `def.place` and set `is_stopped`.
reel_spout_state *reel_waves_spouts(reel_waves *waves, int *count);

/// The height at a place. Beyond the grid it is that of the nearest edge.
float reel_waves_height(const reel_waves *waves, reel_vec2 place);
/// All about the surface at a place.
reel_wave_sample reel_waves_sample(const reel_waves *waves, reel_vec2 place);
/// Finds the part of a line at which it first crosses the surface, from either side.
bool reel_waves_raycast(const reel_waves *waves, reel_vec3 from, reel_vec3 to, float *part);

/// Writes the height and the normal of each vertex, row after row.
void reel_waves_write_surface(const reel_waves *waves, float *heights, reel_wave_normal *normals,
                              const reel_jobs *jobs);
/// Writes four bytes for each vertex: its stain's red, green and blue times its alpha, and that.
/// Returns false, and writes nothing, if there is no stain.
bool reel_waves_write_stains(const reel_waves *waves, uint8_t *stains);

/// Folds its state into a running hash.
uint64_t reel_waves_hash(const reel_waves *waves, uint64_t hash);

#endif
