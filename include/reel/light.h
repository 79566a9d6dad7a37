/// Point lights, spot lights and flashlights. An entity carries one, and it moves, turns and hides
/// with the entity. A pixel pays only for the lights that reach it.
#ifndef REEL_LIGHT_H
#define REEL_LIGHT_H

#include <reel/game.h>

/// A kind of light.
typedef enum reel_light_type {
    /// A spot if it has an `angle`, and otherwise a point light.
    REEL_LIGHT_TYPE_AUTO,
    /// It shines every way.
    REEL_LIGHT_TYPE_POINT,
    /// It shines in a cone.
    REEL_LIGHT_TYPE_SPOT,
    /// A spot that casts shadows. Unless they are given, it has a beam and the rings of a
    /// reflector.
    REEL_LIGHT_TYPE_FLASHLIGHT,
} reel_light_type;

/// A light.
typedef struct reel_light_def {
    /// Its kind.
    reel_light_type type;
    /// Its colour. @default {1, 1, 1, 1}
    reel_color color;
    /// How bright it makes a white surface at one metre, where the sun is 1. It falls with the
    /// square of distance. Without one, it is 4 for a point light and 30 for the others. @range
    /// 0..1000000
    float intensity;
    /// Where it ends; less is cheaper. Without one, it is 10 for a point light and 25 for the
    /// others.
    /// @range 0..100000 @unit m
    float range;
    /// The whole width of a spot's cone. Without one, it is 0.9. @range 0..2.8 @unit rad
    float angle;
    /// The share of the way from a cone's rim to its axis over which it fades in. @default 0.4
    /// @range 0..1
    float edge;
    /// Where it is, in the entity's space. @unit m
    reel_vec3 offset;
    /// Where it points, in the entity's space. @default {0, 0, 1}
    reel_vec3 direction;
    /// Whether it casts shadows.
    bool shadows;
    /// How much its shadows are blurred. @default 0.25 @range 0..1
    float softness;
    /// Darkens the rims that show where shadows overlap, and narrows the blur. @default 0.2
    /// @range 0..0.99
    float bleed_reduction;
    /// An image that it projects. A point light shows it on each side of a cube.
    const char *texture;
    /// How much of it shows in the air, where 1 is a dusty room. @range 0..1000
    float beam;
    /// Above 0, it fades out over this time and is then gone. @range 0..1000000 @unit s
    float duration;
} reel_light_def;

/// Makes a light that needs no entity and ends by itself, after 0.15 seconds unless it has a
/// `duration`. @optional def
void reel_flash(reel_world *world, reel_vec3 position, const reel_light_def *def);

/// Gives it a light, in place of any that it has. @optional def
void reel_entity_set_light(reel_world *world, reel_entity entity, const reel_light_def *def);
/// Takes its light away, if it has one.
void reel_entity_remove_light(reel_world *world, reel_entity entity);
/// Whether it has a light.
bool reel_entity_has_light(reel_world *world, reel_entity entity);

/// Whether its light is switched on.
bool reel_entity_light_on(reel_world *world, reel_entity entity);
/// Switches its light.
void reel_entity_set_light_on(reel_world *world, reel_entity entity, bool on);
/// The colour of its light.
reel_color reel_entity_light_color(reel_world *world, reel_entity entity);
/// Colours its light.
void reel_entity_set_light_color(reel_world *world, reel_entity entity, reel_color color);
/// The intensity of its light.
float reel_entity_light_intensity(reel_world *world, reel_entity entity);
/// Dims or brightens its light.
void reel_entity_set_light_intensity(reel_world *world, reel_entity entity, float intensity);

#endif
