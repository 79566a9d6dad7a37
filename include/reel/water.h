/// Water. An entity that is spawned with `water` is a level box of it, as large as its `size`.
/// Bodies float in it, splash and leave ripples; under it there is fog, and sound is dull. With a
/// `grid`, its surface really moves, and takes stains, geysers and vortexes.
/// @namespace water
#ifndef REEL_WATER_H
#define REEL_WATER_H

#include <reel/effect_data.h>
#include <reel/game.h>

/// The most ripples on one water at once. Past it, no more are made.
#define REEL_MAX_RIPPLES 1024

/// A grid of heights on a water. It is part of the world, so bodies ride its waves and rules can
/// read it. It has at most 1024 vertices along a side.
typedef struct reel_water_grid_def {
    /// The distance between its vertices. Without one, its longer side has 128. @range 0..1000
    /// @unit m
    float cell;
    /// The width and the length that it covers; all of the water without them. Waves leave a grid
    /// that is smaller than its water, and the rest of that stays level. @range 0..1000000 @unit m
    reel_vec2 size;
    /// What a smaller grid stays under. Its waves and stains keep their places in the world.
    reel_entity follow;
    /// Whether the whole box goes along with the grid, so that its edge is never reached.
    bool endless;
    /// How thick the water is, which calms short waves. @default 0.004 @range 0..1000 @unit m^2/s
    float viscosity;
    /// How quickly all waves lose their energy. @default 0.6 @range 0..1000 @unit 1/s
    float damping;
    /// How quickly stains spread. @default 0.02 @range 0..100 @unit m^2/s
    float spread;
    /// How quickly stains fade. @default 0.1 @range 0..1000 @unit 1/s
    float fade;
    /// The light that stains give off, times their colour. @range 0..100
    float glow;
} reel_water_grid_def;

/// A body of water.
typedef struct reel_water_def {
    /// The colour of its depths. @default {0.04, 0.3, 0.38, 1}
    reel_color color;
    /// What white looks like through a metre of it. @default {0.83, 0.96, 0.98, 1}
    reel_color tint;
    /// How far one sees in it. @default 14 @range 0.01..100000 @unit m
    float visibility;
    /// How steep its waves are; 0 is a mirror. @default 0.06 @range 0..1
    float waves;
    /// The length of its longest waves. @default 2.5 @range 0.05..1000 @unit m
    float wave_length;
    /// How fast ripples spread. @default 1.2 @range 0.1..8 @unit m/s
    float ripple_speed;
    /// How much its surface bends what is seen through it. @default 1 @range 0..10
    float refraction;
    /// Where it is shallower than this, it foams. @default 0.05 @range 0..100 @unit m
    float foam;
    /// How brightly the sun dances on what is under it. @default 1 @range 0..10
    float caustics;
    /// Whether it reflects only the sky, which saves drawing the scene twice.
    bool sky_only;
    /// Its density, which decides what floats. @default 1000 @range 0.001..1000000 @unit kg/m^3
    float density;
    /// How quickly it slows a body as dense as itself. @default 2 @range 0..1000 @unit 1/s
    float drag;
    /// Its current. @range -100..100 @unit m/s
    reel_vec3 flow;
    /// From 0 for clear to 1 for dull, if a sound or its listener is in it. @default 0.85
    /// @range 0..1
    float muffle;
    /// The effect of a splash, or "none". Without one it is "builtin:splash".
    const char *splash;
    /// Makes its surface move.
    const reel_water_grid_def *grid;
} reel_water_def;

/// Where a line crosses the surface of a water.
typedef struct reel_water_hit {
    /// The water.
    reel_entity entity;
    /// The point on its surface.
    reel_vec3 point;
    /// How far along the line that is.
    float distance;
} reel_water_hit;

/// The surface of a water at one place.
typedef struct reel_water_sample {
    /// The water.
    reel_entity entity;
    /// The point on its surface, and the upward normal there.
    reel_vec3 point, normal;
    /// How the water moves there: with its current, its waves, and its geysers and vortexes.
    reel_vec3 velocity;
    /// The water's `color`, under the stain.
    reel_color color;
    /// The stain alone, whose alpha is its strength.
    reel_color stain;
    /// Its viscosity, in square metres a second.
    float viscosity;
} reel_water_sample;

/// What an entity leaves behind it on water.
typedef struct reel_wake_def {
    /// How deep its furrow is. @default 0.05 @range -10..10 @unit m
    float depth;
    /// Half its width, and how far above the surface the entity still makes it. @default 0.3
    /// @range 0.01..100 @unit m
    float radius;
    /// A stain that it leaves on a grid.
    reel_color color;
} reel_wake_def;

/// A geyser or a vortex. It may end by itself, so using one that has ended is no error.
typedef struct reel_spout {
    /// 0 is none.
    uint64_t id;
} reel_spout;

/// A column of water, which throws what floats.
typedef struct reel_geyser_def {
    /// How high it stands. @default 2.5 @range 0.001..1000 @unit m
    float height;
    /// Half its width. It is widened to two cells. @default 0.5 @range 0.01..1000 @unit m
    float radius;
    /// How long it takes to rise. @default 0.3 @range 0.01..1000 @unit s
    float rise;
    /// When it begins to fall; 0 for when it is stopped. @default 1.5 @range 0..1000000 @unit s
    float duration;
    /// How long it takes to fall. @default 0.7 @range 0.01..1000 @unit s
    float fall;
    /// How fast its water runs up. @default 6 @range 0..1000 @unit m/s
    float speed;
    /// The effect at its top, or "none". Without one it is "builtin:geyser".
    const char *effect;
} reel_geyser_def;

/// A whirlpool, which draws in what floats.
typedef struct reel_vortex_def {
    /// How deep it is, though no deeper than the water. @default 1 @range 0.001..1000 @unit m
    float depth;
    /// Half its width. It is widened to two cells. @default 2 @range 0.01..1000 @unit m
    float radius;
    /// How long it takes to open. @default 2 @range 0.01..1000 @unit s
    float rise;
    /// When it begins to close; 0 for when it is stopped. @range 0..1000000 @unit s
    float duration;
    /// How long it takes to close. @default 2 @range 0.01..1000 @unit s
    float fall;
    /// How fast it turns at most, anticlockwise from above. @default 2 @range -1000..1000 @unit m/s
    float speed;
} reel_vortex_def;

/// The water that a point is in, if any.
reel_entity reel_water_at(reel_world *world, reel_vec3 point);

/// How far under water a point is; 0 if it is not.
float reel_water_depth(reel_world *world, reel_vec3 point);

/// The first surface on the line from one point to another, from either side, if there is any.
/// @maybe
bool reel_water_raycast(reel_world *world, reel_vec3 from, reel_vec3 to, reel_water_hit *hit);

/// `reel_water_raycast` for a shot, which splashes and leaves a ripple where it crosses. @maybe
bool reel_water_shoot(reel_world *world, reel_vec3 from, reel_vec3 to, reel_water_hit *hit);

/// Dents the surface of each water that a point is in, or within the ripple's radius above.
/// @optional def
void reel_water_ripple(reel_world *world, reel_vec3 point, const reel_ripple_def *def);

/// The surface straight above or below a point, if there is any; of several, the nearest. The calls
/// below find their water in the same way, and do nothing where there is none. @maybe
bool reel_water_surface(reel_world *world, reel_vec3 point, reel_water_sample *sample);

/// Stains a round patch of a grid, as strongly as the colour's alpha. @default radius=0.5
void reel_water_stain(reel_world *world, reel_vec3 point, reel_color color, float radius);

/// Sets the viscosity of a round patch of a grid, as weed or oil would. @default radius=0.5
void reel_water_set_viscosity(reel_world *world, reel_vec3 point, float viscosity, float radius);

/// Raises a geyser on a grid. It has room for 16 spouts, and the oldest gives way. @optional def
reel_spout reel_water_geyser(reel_world *world, reel_vec3 point, const reel_geyser_def *def);
/// Opens a vortex on a grid. @optional def
reel_spout reel_water_vortex(reel_world *world, reel_vec3 point, const reel_vortex_def *def);

/// Whether any of it is left.
bool reel_spout_exists(reel_world *world, reel_spout spout);
/// Lets it fall, or close.
void reel_spout_stop(reel_world *world, reel_spout spout);
/// The top of a geyser, or the bottom of a vortex.
reel_vec3 reel_spout_position(reel_world *world, reel_spout spout);
/// Moves it along the water.
void reel_spout_set_position(reel_world *world, reel_spout spout, reel_vec3 position);

/// Makes it leave a wake wherever it moves in or just over water. Bodies leave one by themselves.
/// @optional def
void reel_entity_leave_wake(reel_world *world, reel_entity entity, const reel_wake_def *def);
/// Ends that.
void reel_entity_end_wake(reel_world *world, reel_entity entity);

/// Changes a water, by giving it a whole new def. A grid that keeps its size and its cell keeps its
/// waves and stains. @optional def
void reel_entity_configure_water(reel_world *world, reel_entity entity, const reel_water_def *def);

/// A water's `color`.
reel_color reel_entity_water_color(reel_world *world, reel_entity entity);
/// Changes only that, which is cheap enough for every tick.
void reel_entity_set_water_color(reel_world *world, reel_entity entity, reel_color color);

#endif
