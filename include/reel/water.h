/// Water. An entity that is spawned with `water` is a level box of it, as large as its `size`.
/// Bodies float in it, splash and leave ripples; under it there is fog, and sound is dull.
/// @namespace water
#ifndef REEL_WATER_H
#define REEL_WATER_H

#include <reel/effect_data.h>
#include <reel/game.h>

/// The most ripples on one water at once. Past it, no more are made.
#define REEL_MAX_RIPPLES 1024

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

/// Changes a water, by giving it a whole new def. @optional def
void reel_entity_configure_water(reel_world *world, reel_entity entity, const reel_water_def *def);

#endif
