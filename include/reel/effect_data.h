/// What an effect is made of, as an `.effect` file or a game describes it. An effect has a space of
/// its own, whose +Y is the direction that it is played in. A *curve* is a list of values that are
/// spread evenly over a life, with straight lines between them; one value holds for all of it.
#ifndef REEL_EFFECT_DATA_H
#define REEL_EFFECT_DATA_H

#include <reel/image.h>
#include <reel/math.h>

/// The most emitters in one effect, and the most of each of its other parts.
#define REEL_MAX_EFFECT_PARTS 32
/// The most values in a curve.
#define REEL_MAX_CURVE_VALUES 32
/// The most particles of one emitter that live at once.
#define REEL_MAX_EMITTER_PARTICLES 200000

/// A built-in image.
typedef enum reel_effect_sprite {
    /// A soft spot of light.
    REEL_EFFECT_SPRITE_GLOW,
    /// A round drop.
    REEL_EFFECT_SPRITE_DISC,
    /// A thin ring.
    REEL_EFFECT_SPRITE_RING,
    /// A bubble.
    REEL_EFFECT_SPRITE_BUBBLE,
    /// A plain square.
    REEL_EFFECT_SPRITE_SQUARE,
    /// A bullet hole with a chipped rim.
    REEL_EFFECT_SPRITE_HOLE,
    /// The mark of a blast.
    REEL_EFFECT_SPRITE_SCORCH,
    /// A splat of paint.
    REEL_EFFECT_SPRITE_SPLAT,
    /// A billow of smoke. It and those after it have four forms, which particles pick by chance.
    REEL_EFFECT_SPRITE_PUFF,
    /// A tongue of flame.
    REEL_EFFECT_SPRITE_FLAME,
    /// A flash with rays.
    REEL_EFFECT_SPRITE_STAR,
    /// A chip of stone.
    REEL_EFFECT_SPRITE_CHIP,
    /// A cloud of drops.
    REEL_EFFECT_SPRITE_SPRAY,
    /// A thin, ragged haze.
    REEL_EFFECT_SPRITE_WISP,
} reel_effect_sprite;

/// Which way particles face.
typedef enum reel_facing {
    /// Towards the camera.
    REEL_FACING_CAMERA,
    /// Towards the camera, with their top pointing the way that they move.
    REEL_FACING_MOTION,
    /// Towards the camera, standing on their base along the effect's direction.
    REEL_FACING_AXIS,
    /// Across the effect's direction, like a ring on the ground.
    REEL_FACING_FLAT,
    /// Joined into a band, each to the one born before it.
    REEL_FACING_RIBBON,
    /// A ribbon that lies across the effect's direction, like a tyre mark on the ground.
    REEL_FACING_STRIP,
} reel_facing;

/// What a particle does when it meets a body.
typedef enum reel_collide {
    /// It passes through.
    REEL_COLLIDE_OFF,
    /// It bounces, until it comes to rest.
    REEL_COLLIDE_BOUNCE,
    /// It stays where it hit.
    REEL_COLLIDE_STICK,
    /// It vanishes.
    REEL_COLLIDE_VANISH,
} reel_collide;

/// Where a particle is seen.
typedef enum reel_medium {
    /// Everywhere.
    REEL_MEDIUM_ANY,
    /// Only out of water.
    REEL_MEDIUM_AIR,
    /// Only under water.
    REEL_MEDIUM_WATER,
} reel_medium;

/// A source of particles. It has one of `burst`, `rate` and `trail`.
typedef struct reel_emitter_def {
    /// How many particles it gives at once. @range 0..200000
    int burst;
    /// The time from one burst to the next; 0 for just one. @range 0..1000 @unit s
    float interval;
    /// How many particles it gives each second. @range 0..1000000
    float rate;
    /// How many particles it leaves along each metre that it moves. @range 0..10000
    float trail;
    /// How long it waits before it begins. @range 0..1000 @unit s
    float delay;
    /// How long it gives particles; 0 for until the effect is stopped. @range 0..100000 @unit s
    float duration;
    /// How long a particle lives. @default 1 @range 0.001..600 @unit s
    float life;
    /// Changes `life` by chance, by up to this part of it. @range 0..0.99
    float life_vary;

    /// Where particles start. @range -10000..10000 @unit m
    reel_vec3 offset;
    /// The size of the ball or disc around there that they start in. @range 0..10000 @unit m
    reel_vec3 area;
    /// Whether `area` is a box.
    bool box;
    /// The way that they are thrown. @default {0, 1, 0} @range -1000..1000
    reel_vec3 direction;
    /// The widest angle from that direction; 3.14 is all around. @range 0..3.1416 @unit rad
    float spread;
    /// The narrowest angle. With `spread`, 1.57 makes a ring. @range 0..3.1416 @unit rad
    float hollow;
    /// How fast they are thrown. @range -10000..10000 @unit m/s
    float speed;
    /// Changes `speed` by chance, by up to this part of it. @range 0..1
    float speed_vary;
    /// The part of the effect's own velocity that they keep. @range -10..10
    float inherit;
    /// How hard they are pulled down; below 0 they rise. @range -1000..1000 @unit m/s^2
    float gravity;
    /// How quickly they take on the velocity of the air. @range 0..1000 @unit 1/s
    float drag;
    /// The velocity of that air, in the world. @range -1000..1000 @unit m/s
    reel_vec3 wind;
    /// How far they have wandered from their course by the end. @range 0..1000 @unit m
    float wander;
    /// How often they wander to and fro. @default 0.5 @range 0..100 @unit 1/s
    float wander_rate;
    /// Whether they move with the effect, and are not left behind.
    bool carried;
    /// What they do when they meet a body. Those that collide do not wander.
    reel_collide collide;
    /// The part of their speed into a body that they keep. @default 0.4 @range 0..1
    float bounce;
    /// The part of their speed along it that they lose. @default 0.3 @range 0..1
    float friction;
    /// Where they are seen.
    reel_medium medium;

    /// Their image.
    reel_effect_sprite sprite;
    /// An image file, in place of `sprite`.
    const char *texture;
    /// How many frames lie side by side in `texture`. @default 1 @range 1..64
    int columns;
    /// How many rows of frames it has. @default 1 @range 1..64
    int rows;
    /// Frames a second; 0 plays them once over a life. @range 0..1000
    float frame_rate;
    /// Whether each starts at a frame of its own. Without `frame_rate`, it keeps it.
    bool random_frame;
    /// Which way they face.
    reel_facing facing;
    /// Their height over their width. @default 1 @range 0.001..1000
    float aspect;
    /// Lengthens those that face their motion by the way that they go in this time.
    /// @range 0..10 @unit s
    float stretch;
    /// The most that they are turned at birth, either way. @range 0..3.1416 @unit rad
    float tilt;
    /// The fastest that they turn, either way. @range 0..1000 @unit rad/s
    float spin;
    /// A curve of their width; 0.1 without one. @count size_count @range 0..10000 @unit m
    const float *size;
    /// A curve of their colour; white without one. @count color_count
    const reel_color *color;
    /// A curve of their opacity; 1 without one. @count alpha_count @range 0..1
    const float *alpha;
    /// A curve of the light that they give off, times their colour. @count glow_count
    /// @range 0..1000
    const float *glow;
    /// A curve from 0, where they hide what is behind, to 1, where they only add to it.
    /// @count additive_count @range 0..1
    const float *additive;
    /// How many values each curve has.
    int size_count, color_count, alpha_count, glow_count, additive_count;
    /// Changes `size` by chance, by up to this part of it. @range 0..1
    float size_vary;
    /// Darkens each by chance, by up to this part. @range 0..1
    float shade_vary;
    /// The part of a life over which they appear. @range 0..1
    float fade_in;
    /// How much of their image has worn away by the end, thinnest first. @range 0..1
    float erode;
    /// Whether the sun, the sky and lights shade them, pixel by pixel.
    bool lit;
    /// They fade within this part of their size from what is behind; 0 for a hard edge.
    /// @default 0.4 @range 0..100
    float soft;
    /// Makes them heat haze, which has no colour and shifts what is behind by up to this much.
    /// @range 0..10 @unit m
    float haze;
} reel_emitter_def;

/// A mark on what is near. It wraps around corners, and moves with what it is on.
typedef struct reel_decal_def {
    /// Its image. @default REEL_EFFECT_SPRITE_SCORCH
    reel_effect_sprite sprite;
    /// An image file, in place of `sprite`.
    const char *texture;
    /// Its width. @default 1 @range 0.001..1000 @unit m
    float size;
    /// Changes `size` by chance, by up to this part of it. @range 0..0.9
    float size_vary;
    /// The most that it is turned by chance, either way. @range 0..3.1416 @unit rad
    float tilt;
    /// Multiplies its image. @default {1, 1, 1, 1}
    reel_color color;
    /// How rough it is. @default 0.9 @range 0..1
    float roughness;
    /// Light that its middle gives off at first, as hot metal does.
    reel_color glow;
    /// How long that takes to die away. @default 1 @range 0.001..100000 @unit s
    float glow_time;
    /// How long it stays. @default 30 @range 0.001..1e9 @unit s
    float life;
    /// How long it takes to fade at the end. @default 2 @range 0..100000 @unit s
    float fade;
} reel_decal_def;

/// A point light that moves with the effect.
typedef struct reel_effect_light_def {
    /// Where it is. @range -10000..10000 @unit m
    reel_vec3 offset;
    /// Its colour. @default {1, 1, 1, 1}
    reel_color color;
    /// A curve of its brightness at one metre; 1 without one. @count intensity_count
    /// @range 0..1000000
    const float *intensity;
    /// How many values that has.
    int intensity_count;
    /// Where it ends. @default 5 @range 0.01..10000 @unit m
    float range;
    /// How long it waits. @range 0..1000 @unit s
    float delay;
    /// How long it shines; 0 for until the effect is stopped. @range 0..100000 @unit s
    float duration;
    /// The part of its brightness that wavers. @range 0..1
    float flicker;
    /// Whether it casts shadows.
    bool shadows;
} reel_effect_light_def;

/// A sound that moves with the effect.
typedef struct reel_effect_sound_def {
    /// A sound file, or the name of a defined or built-in sound.
    const char *name;
    /// Multiplies its samples. @default 1 @range 0..16
    float volume;
    /// How fast it plays. @default 1 @range 0.01..16
    float pitch;
    /// Changes `pitch` by chance, by up to this part of it. @range 0..0.9
    float vary;
    /// Within this distance it is at full volume. @default 5 @range 0.01..10000 @unit m
    float radius;
    /// How long it waits. @range 0..1000 @unit s
    float delay;
    /// Whether it repeats until the effect is stopped.
    bool loop;
} reel_effect_sound_def;

/// A shake of the cameras that are near.
typedef struct reel_shake_def {
    /// The most that it turns a camera at the effect. @default 0.02 @range 0..1 @unit rad
    float angle;
    /// How long it takes to die away. @default 0.4 @range 0.001..1000 @unit s
    float duration;
    /// How often it swings. @default 14 @range 0.1..30 @unit 1/s
    float rate;
    /// The distance at which it is no longer felt. @default 30 @range 0.01..100000 @unit m
    float range;
    /// How long it waits. @range 0..1000 @unit s
    float delay;
} reel_shake_def;

/// A dent in a water's surface, from which rings spread.
typedef struct reel_ripple_def {
    /// How deep it is. @default 0.05 @range -10..10 @unit m
    float depth;
    /// Its radius. @default 0.2 @range 0.01..100 @unit m
    float radius;
} reel_ripple_def;

/// An effect: any number of each part.
typedef struct reel_effect_def {
    /// Its emitters. @count emitter_count
    const reel_emitter_def *emitter;
    /// Its decals. @count decal_count
    const reel_decal_def *decal;
    /// Its lights. @count light_count
    const reel_effect_light_def *light;
    /// Its sounds. @count sound_count
    const reel_effect_sound_def *sound;
    /// Its shakes. @count shake_count
    const reel_shake_def *shake;
    /// Ripples that it makes on water within their radius, or above it. @count ripple_count
    const reel_ripple_def *ripple;
    /// How many it has of each.
    int emitter_count, decal_count, light_count, sound_count, shake_count, ripple_count;
} reel_effect_def;

/// An image that an effect owns.
typedef struct reel_effect_image {
    /// The image; NULL for a part that has none.
    reel_image *image;
    /// A hash of its content.
    uint64_t hash;
} reel_effect_image;

/// An effect that is ready to play. It never changes. @c_only
typedef struct reel_effect_data {
    /// Its parts, with defaults filled in, a value in each curve, and directions of length 1.
    reel_effect_def def;
    /// The image of each emitter, and of each decal.
    reel_effect_image emitter_images[REEL_MAX_EFFECT_PARTS], decal_images[REEL_MAX_EFFECT_PARTS];
    /// A hash of all that it holds.
    uint64_t hash;
    /// Whether some part goes on until it is stopped.
    bool is_endless;
    /// How long its other parts take to end, decals apart, in seconds.
    float length;
    /// The longest life of a particle, in seconds.
    float longest_life;
    /// Owns the rest.
    struct reel_effect_storage *storage;
} reel_effect_data;

/// Reads an `.effect` file with its images, whose paths count from it; or makes a built-in effect,
/// such as "builtin:fire".
reel_effect_data *reel_effect_data_load(reel_source source, const char *path, reel_error *error);

/// Makes an effect from a def, which it copies. Images are read from `source`.
reel_effect_data *reel_effect_data_create(reel_source source, const reel_effect_def *def,
                                          reel_error *error);

/// Frees an effect. Accepts NULL.
void reel_effect_data_destroy(reel_effect_data *effect);

/// The name of a built-in effect, counting from 0; NULL after the last.
const char *reel_effect_builtin_name(int index);

/// The text of a built-in effect, or NULL if there is none of this name.
const char *reel_effect_builtin_text(const char *name);

/// The value of a curve at a part of a life, from 0 to 1.
float reel_curve_at(const float *values, int count, float share);

#endif
