/// Pictures: all that a tick shows, as plain values with no pointer into the world. The renderer
/// draws a moment between the last two.
#ifndef REEL_PICTURE_H
#define REEL_PICTURE_H

#include <reel/assets.h>
#include <reel/effect_picture.h>
#include <reel/input_event.h>
#include <reel/soundscape.h>
#include <reel/staged_material.h>
#include <reel/terrain_picture.h>

/// The most cameras with a texture that a picture has.
#define REEL_MAX_FEEDS 16

/// The sun.
typedef struct reel_sun_def {
    /// The way its light travels. @default {0.55, -0.73, -0.4}
    reel_vec3 direction;
    /// Its colour. @default {1, 0.95, 0.86, 1}
    reel_color color;
    /// Its brightness; 1 is a clear day. @default 1 @range 0..100
    float intensity;
    /// How far from the camera shadows reach. @default 80 @range 0..100000 @unit m
    float shadow_distance;
} reel_sun_def;

/// The sky, which also lights what the sun does not reach.
typedef struct reel_sky_def {
    /// The colour straight up. @default {0.28, 0.56, 0.88, 1}
    reel_color top;
    /// The colour at the horizon. @default {0.8, 0.89, 0.95, 1}
    reel_color horizon;
    /// The colour below the horizon. @default {0.55, 0.54, 0.51, 1}
    reel_color ground;
    /// How strongly the sky lights the scene. @default 1 @range 0..100
    float light;
    /// Scales all light before tone mapping. @default 1 @range 0..1000
    float exposure;
} reel_sky_def;

/// Fog.
typedef struct reel_fog_def {
    /// The distance at which fog hides nearly everything; 0 for no fog. @range 0..1000000 @unit m
    float distance;
    /// The distance at which it begins. @range 0..1000000 @unit m
    float start;
    /// Its colour. Without one it matches the sky.
    reel_color color;
} reel_fog_def;

/// Bloom: what is brighter than the screen can show spills over its surroundings.
typedef struct reel_bloom_def {
    /// How much spills; 0 turns it off. @default 1 @range 0..100
    float strength;
    /// How far: 0 is a tight rim, and 1 a haze over much of the screen. @default 0.65 @range 0..1
    float spread;
} reel_bloom_def;

/// Where a picture is seen from.
typedef struct reel_picture_camera {
    /// Where it is.
    reel_vec3 position;
    /// It looks along its -Z, with +Y up.
    reel_quat rotation;
    /// The vertical field of view, in radians.
    float fov;
    /// Above 0, the camera is orthographic and shows this many metres from bottom to top.
    float height;
    /// The nearest and farthest distances that are drawn.
    float near_clip, far_clip;
    /// Above 0, the camera backs away along its axis until a sphere of this radius, `distance`
    /// ahead of it, fits the width of the frame too.
    float fit_radius;
    /// How far ahead the point is that it looks at, or turns around.
    float distance;
    /// The yaw, pitch and roll that effects add to `rotation`, in radians.
    reel_vec3 shake;
    /// Whether the player's look angles turn it between ticks.
    bool follows_look;
    /// Whether it jumped here, so is not interpolated.
    bool cut;
} reel_picture_camera;

/// A camera that draws into a texture.
typedef struct reel_picture_feed {
    /// The same from picture to picture.
    uint64_t key;
    /// The image that it takes the place and the size of.
    reel_asset_id image;
    /// `reel_hash_text(0, name)` of the name that materials know it by.
    uint64_t name_hash;
    /// Where it sees from.
    reel_picture_camera camera;
    /// How often it is drawn in a second of the world's time; 0 for every frame.
    float rate;
} reel_picture_feed;

/// How two or three players share the screen. Four have a quarter each.
typedef enum reel_split {
    /// The first player has the top half.
    REEL_SPLIT_STACKED,
    /// The first player has the left half.
    REEL_SPLIT_SIDE_BY_SIDE,
} reel_split;

/// A material on some of an item.
typedef struct reel_picture_material {
    /// A `reel_staged_material`.
    reel_asset_id material;
    /// The node that it covers, with those below; or -1. The nearest node goes before all else.
    int node;
    /// The model's material that it replaces; or -1. With neither, it covers what the others leave.
    int replaces;
    /// The values of its parameters.
    float parameters[REEL_MAX_MATERIAL_PARAMETERS];
} reel_picture_material;

/// Flags of an item.
typedef enum reel_item_flag {
    /// It jumped here, so is not interpolated.
    REEL_ITEM_FLAG_CUT = 1,
    /// It ignores light.
    REEL_ITEM_FLAG_UNLIT = 2,
    /// It casts no shadow.
    REEL_ITEM_FLAG_NO_SHADOW = 4,
    /// Its `texture` has hard-edged texels.
    REEL_ITEM_FLAG_NEAREST = 8,
    /// One of the picture's screens is on it.
    REEL_ITEM_FLAG_SCREEN = 16,
} reel_item_flag;

/// One model in one place. The lights in the model shine too.
typedef struct reel_picture_item {
    /// The same from picture to picture. Items are sorted by it.
    uint64_t key;
    /// What is drawn.
    reel_asset_id model;
    /// An image that replaces the base colour map of every material, or 0.
    reel_asset_id texture;
    /// From model space to the world.
    reel_transform transform;
    /// Multiplies the base colour, in linear light. Alpha below 1 makes it see-through.
    reel_vec4 tint;
    /// Linear light that it emits, added to its materials'.
    reel_vec3 glow;
    /// How often `texture` repeats along each axis.
    reel_vec2 texture_repeat;
    /// Replace the materials' factors, unless negative.
    float metallic, roughness;
    /// A sum of `reel_item_flag` values.
    uint32_t flags;
    /// Where its model-space matrices, one per node, start in `matrices`; -1 for the rest pose.
    int first_matrix;
    /// Where its morph weights start in `weights`; -1 for the model's own.
    int first_weight;
    /// Where its tints, one per node, start in `node_tints`; -1 for none.
    int first_node_tint;
    /// Where its entries in `materials` start, and how many it has.
    int first_material, material_count;
    /// A bit for each player whose own camera does not see it. It still casts shadows and shows in
    /// mirrors.
    uint32_t hidden_from;
    /// The same for `head_node` and the nodes below it alone.
    uint32_t head_hidden_from;
    /// It counts only if `head_hidden_from` is not 0.
    int head_node;
    /// A model that has the item's vertices again, with a light map; or 0.
    reel_asset_id baked;
    /// The mesh of `baked` that stands for the item's first. The others follow, node by node.
    int first_baked_mesh;
} reel_picture_item;

/// One frame of a sprite set, standing in the 3D scene.
typedef struct reel_picture_sprite {
    /// The same from picture to picture. Sprites are sorted by it.
    uint64_t key;
    /// Its `reel_sprite_set`.
    reel_asset_id set;
    /// Where its origin is.
    reel_vec3 position;
    /// The turn about Y that takes +Z to its front, in radians; and its scale.
    float yaw, scale;
    /// Multiplies its colours, in linear light.
    reel_vec4 tint;
    /// Linear light that is added to them.
    reel_vec3 glow;
    /// Its clip, and the frame of that.
    int clip, frame;
    /// A sum of `reel_item_flag` values.
    uint32_t flags;
} reel_picture_sprite;

/// A point or spot light.
typedef struct reel_picture_light {
    /// The same from picture to picture, and different for each light. A light with 0 is not
    /// interpolated, and casts no shadows.
    uint64_t key;
    /// An image that it projects, or 0.
    reel_asset_id image;
    /// Where it is.
    reel_vec3 position;
    /// A spot shines along its +Z, with the top of its image towards +Y.
    reel_quat rotation;
    /// The linear light on a white surface that faces it from one metre.
    reel_vec3 light;
    /// Where it ends, in metres.
    float range;
    /// The angles from a spot's axis at which it starts and ends fading; 0 for a point light.
    float inner_angle, outer_angle;
    /// How much its shadows are blurred, from 0 to 1.
    float softness;
    /// The share of the faintest light in its shadows that is cut away, from 0 to below 1.
    float bleed_reduction;
    /// How much of it shows in the air.
    float beam;
    /// Whether it casts shadows.
    bool shadows;
    /// Whether it jumped here, so is not interpolated.
    bool cut;
} reel_picture_light;

/// A canvas of the picture's drawing, in place of the colour of some of an item's surfaces.
typedef struct reel_picture_screen {
    /// The key of the item.
    uint64_t item;
    /// The name of the canvas.
    char canvas[64];
    /// The node and the material of the item's model that show it; -1 for all.
    int node, material;
    /// How much it shines by itself, in place of being lit.
    float glow;
    /// Whether the surface is see-through where the canvas is.
    bool transparent;
} reel_picture_screen;

/// A debug line in the world.
typedef struct reel_picture_line {
    /// Its ends.
    reel_vec3 from, to;
    /// Its colour.
    reel_color color;
} reel_picture_line;

/// One tick's picture. It starts zeroed and owns its arrays, which are on the C heap and grow with
/// `REEL_RESERVE`.
typedef struct reel_picture {
    /// The world's time, in seconds.
    double time;
    /// The sun, with its defaults filled in.
    reel_sun_def sun;
    /// The sky, with its defaults filled in.
    reel_sky_def sky;
    /// The fog.
    reel_fog_def fog;
    /// The bloom.
    reel_bloom_def bloom;
    /// Each player's camera.
    reel_picture_camera cameras[REEL_MAX_PLAYERS];
    /// How many players share the screen; 0 is as 1.
    int split_players;
    /// How they share it.
    reel_split split;
    /// The cameras that draw into textures. Of several with one image, the last counts.
    reel_picture_feed feeds[REEL_MAX_FEEDS];
    /// How many of them it has.
    int feed_count;
    /// The materials of the items.
    reel_picture_material *materials;
    /// How many materials it has, and has room for.
    int material_count, material_capacity;
    /// The models.
    reel_picture_item *items;
    /// The poses of the items.
    reel_mat4 *matrices;
    /// The morph weights of the items.
    float *weights;
    /// Linear tints of the items' nodes. Alpha 0 hides the node's mesh and light.
    reel_vec4 *node_tints;
    /// The debug lines.
    reel_picture_line *lines;
    /// How much of each array is used.
    int item_count, matrix_count, weight_count, node_tint_count, line_count;
    /// How much room each array has.
    int item_capacity, matrix_capacity, weight_capacity, node_tint_capacity, line_capacity;
    /// The sprites in the 3D scene.
    reel_picture_sprite *sprites;
    /// How many sprites it has, and has room for.
    int sprite_count, sprite_capacity;
    /// The effects and the water.
    reel_picture_effects effects;
    /// The terrains.
    reel_picture_terrains terrains;
    /// What is heard.
    reel_soundscape sound;
    /// The point and spot lights, in any order.
    reel_picture_light *lights;
    /// How many lights it has, and has room for.
    int light_count, light_capacity;
    /// The canvases on items. Of two on one surface, the later is shown.
    reel_picture_screen *screens;
    /// How many there are, and how many there is room for.
    int screen_count, screen_capacity;
    /// What is drawn in 2D, over the 3D scene; NULL for nothing.
    struct reel_drawing *drawing;
} reel_picture;

/// Frees a picture's arrays and leaves it zeroed.
void reel_picture_free(reel_picture *picture);

#endif
