/// The effects and the water in a picture. But for grids and droplets, it holds only recent events:
/// a view works out each particle and ripple from them and the time, so that any moment looks the
/// same however it was reached. Times are the world's, in seconds.
#ifndef REEL_EFFECT_PICTURE_H
#define REEL_EFFECT_PICTURE_H

#include <reel/assets.h>
#include <reel/waves.h>

/// How long a ripple lasts, in seconds.
#define REEL_RIPPLE_LIFE 5.0

/// Where an effect was at one time. It moves evenly from one of these to the next.
typedef struct reel_effect_pose {
    /// The time.
    double time;
    /// How far it had moved by then, in metres.
    double distance;
    /// Where it was.
    reel_vec3 position;
    /// How it was turned.
    reel_quat rotation;
} reel_effect_pose;

/// A stretch of a particle's course, from its birth or a bounce.
typedef struct reel_flight {
    /// When it began.
    double time;
    /// Where, and how fast.
    reel_vec3 position, velocity;
    /// Whether the particle lies still.
    bool is_resting;
} reel_flight;

/// A particle that collides. Only the world knows what it has hit.
typedef struct reel_colliding_particle {
    /// When it was born, and when it vanishes.
    double birth, end;
    /// Its latest flight, and the one before.
    reel_flight flight, earlier;
    /// Which emitter gave it.
    int emitter;
    /// Which of that emitter's particles it is.
    uint32_t number;
} reel_colliding_particle;

/// One playing of an effect.
typedef struct reel_picture_effect {
    /// What is played.
    reel_asset_id effect;
    /// When it began, and when it was stopped, which is infinite until then.
    double start, stop;
    /// Multiplies its colours, in linear light.
    reel_vec4 tint;
    /// Multiplies its lengths.
    float scale;
    /// Decides all that it leaves to chance.
    uint32_t seed;
    /// Its poses, oldest first. It has at least one.
    int first_pose, pose_count;
    /// Its particles that collide.
    int first_colliding, colliding_count;
} reel_picture_effect;

/// A decal on one item.
typedef struct reel_picture_decal {
    /// The same from picture to picture. Decals are sorted by it.
    uint64_t key;
    /// The key of the item.
    uint64_t item;
    /// The effect that left it.
    reel_asset_id effect;
    /// When it was made.
    double time;
    /// From the item's model, at rest, to a space in which the decal is from -1 to 1 in X and Y and
    /// faces +Z.
    reel_mat4 from_model;
    /// Multiplies its colour, in linear light.
    reel_vec4 tint;
    /// Which of the effect's decals it is.
    int part;
} reel_picture_decal;

/// A dent in a water's surface.
typedef struct reel_picture_ripple {
    /// When it was made.
    double time;
    /// Where, along the water's own X and Z from its middle.
    reel_vec2 place;
    /// Its depth and radius, in metres.
    float depth, radius;
} reel_picture_ripple;

/// A geyser or a vortex, for its foam.
typedef struct reel_picture_spout {
    /// Where, along the water's own X and Z from its middle.
    reel_vec2 place;
    /// Its radius, and its height now, which is below 0 for a vortex.
    float radius, height;
    /// How fast its water runs, and how far it has formed, from 0 to 1.
    float speed, progress;
} reel_picture_spout;

/// The moving surface of a water.
typedef struct reel_picture_grid {
    /// Its vertices along the water's X and Z; 0 if it has none.
    int columns, rows;
    /// How many cells it has been shifted by, which lines it up with an earlier picture's.
    int column_shift, row_shift;
    /// Its middle, along the water's own X and Z.
    reel_vec2 center;
    /// The distance between vertices, and the farthest that one is from level, in metres.
    float cell, peak;
    /// The light that its stains give off.
    float glow;
    /// Whether level water lies beyond it.
    bool open;
    /// Where it starts in `wave_heights` and `wave_normals`.
    int first_vertex;
    /// Where its bytes start in `stains`; -1 if it has none.
    int first_stain;
    /// Its spouts.
    int first_spout, spout_count;
} reel_picture_grid;

/// A droplet of a stream.
typedef struct reel_picture_droplet {
    /// The effect whose first emitter says how it looks.
    reel_asset_id look;
    /// Where it is, and its velocity.
    reel_vec3 position, velocity;
    /// Its colour.
    reel_color color;
    /// Its width in metres, and its age and its whole life in seconds.
    float size, age, life;
    /// A number of its own, from 0 to below 1.
    float chance;
} reel_picture_droplet;

/// A box of water.
typedef struct reel_picture_water {
    /// The same from picture to picture.
    uint64_t key;
    /// The middle of its surface.
    reel_vec3 position;
    /// Its width, depth and length.
    reel_vec3 size;
    /// The direction of its own X along the world's X and Z, of length 1.
    reel_vec2 heading;
    /// Its current, along the world's X and Z.
    reel_vec2 flow;
    /// The linear colour of deep water, and what white becomes through a metre of it.
    reel_vec3 color, tint;
    /// As in `reel_water_def`.
    float visibility, waves, wave_length, ripple_speed, refraction, foam, caustics;
    /// Whether it reflects the scene, and not only the sky.
    bool reflects;
    /// Whether it jumped here, so is not interpolated.
    bool cut;
    /// Its ripples, oldest first.
    int first_ripple, ripple_count;
    /// Its grid, which takes the place of those.
    reel_picture_grid grid;
} reel_picture_water;

/// The arrays, which the picture owns.
typedef struct reel_picture_effects {
    /// The effects that are playing.
    reel_picture_effect *effects;
    /// Their poses.
    reel_effect_pose *poses;
    /// Their particles that collide.
    reel_colliding_particle *colliding;
    /// The decals.
    reel_picture_decal *decals;
    /// The waters.
    reel_picture_water *waters;
    /// Their ripples.
    reel_picture_ripple *ripples;
    /// How much of each array is used.
    int effect_count, pose_count, colliding_count, decal_count, water_count, ripple_count;
    /// How much room each array has.
    int effect_capacity, pose_capacity, colliding_capacity, decal_capacity, water_capacity,
        ripple_capacity;
    /// The heights of the grids' vertices.
    float *wave_heights;
    /// Their normals, of which there are as many.
    reel_wave_normal *wave_normals;
    /// Their stains, as `reel_waves_write_stains` gives them.
    uint8_t *stains;
    /// The grids' spouts.
    reel_picture_spout *spouts;
    /// The droplets of all streams.
    reel_picture_droplet *droplets;
    /// How much of each of these is used.
    int wave_height_count, wave_normal_count, stain_count, spout_count, droplet_count;
    /// How much room each has.
    int wave_height_capacity, wave_normal_capacity, stain_capacity, spout_capacity,
        droplet_capacity;
} reel_picture_effects;

/// A point in a water's own axes, from the middle of its surface.
static inline reel_vec3 reel_picture_water_local(const reel_picture_water *water, reel_vec3 point) {
    reel_vec3 offset = reel_vec3_sub(point, water->position);
    return reel_v3(offset.x * water->heading.x + offset.z * water->heading.y, offset.y,
                   offset.z * water->heading.x - offset.x * water->heading.y);
}

/// Whether a point is in a water, or no more than `margin` above it.
static inline bool reel_picture_water_holds(const reel_picture_water *water, reel_vec3 point,
                                            float margin) {
    reel_vec3 local = reel_picture_water_local(water, point);
    return fabsf(local.x) <= water->size.x / 2 && fabsf(local.z) <= water->size.z / 2 &&
           local.y <= margin && local.y >= -water->size.y;
}

#endif
