// The renderer's shaders. Each is compiled on first use, for just the features that are asked for:
// a software rasteriser pays for both sides of every branch.
#ifndef REEL_RENDER_PROGRAMS_H
#define REEL_RENDER_PROGRAMS_H

#include "gl.h"

typedef enum program_kind {
    PROGRAM_SURFACE,
    PROGRAM_CASTER,
    PROGRAM_SKY,
    PROGRAM_LINES,
    PROGRAM_FINISH,
    PROGRAM_MOMENTS,
    PROGRAM_BLUR,
    PROGRAM_BEAM,
    PROGRAM_BLOOM,
    PROGRAM_SPRITES,
    PROGRAM_BILLBOARDS,
    PROGRAM_PARTICLES,
    PROGRAM_HAZE,
    PROGRAM_DECALS,
    PROGRAM_RIPPLE,
    PROGRAM_MURK,
    PROGRAM_WATER,
    PROGRAM_TERRAIN,
} program_kind;

// Each is a #define of the same name, less its prefix.
enum {
    FEATURE_BASE_MAP = 1 << 0, // the maps are in the order of their texture units
    FEATURE_METAL_MAP = 1 << 1,
    FEATURE_NORMAL_MAP = 1 << 2,
    FEATURE_OCCLUSION_MAP = 1 << 3,
    FEATURE_EMISSIVE_MAP = 1 << 4,
    FEATURE_NORMALS = 1 << 5,
    FEATURE_TANGENTS = 1 << 6,
    FEATURE_COLORS = 1 << 7,
    FEATURE_SKIN = 1 << 8,
    FEATURE_WIDE_SKIN = 1 << 9,
    FEATURE_MORPH = 1 << 10,
    FEATURE_POINTS = 1 << 11,
    FEATURE_LIT = 1 << 12,
    FEATURE_GLOW = 1 << 13,
    FEATURE_MASK = 1 << 14,
    FEATURE_BLEND = 1 << 15,
    FEATURE_FOG = 1 << 16,
    FEATURE_LIGHTS = 1 << 17,
    FEATURE_SHADOW = 1 << 18,
    FEATURE_SOFT_SHADOW = 1 << 19,
    FEATURE_SOFTER_SHADOW = 1 << 20,
    FEATURE_MULTISAMPLED = 1 << 21,
    FEATURE_LAMP_MAPS = 1 << 22,   // some light has a shadow or an image
    FEATURE_LAMP_IMAGES = 1 << 23, // some light has an image
    FEATURE_STAGE = 1 << 24,       // of a material; it allows the next four
    FEATURE_MIRROR = 1 << 25,
    FEATURE_SIMPLE_LIGHT = 1 << 26,
    FEATURE_SURFACE_SHADER = 1 << 27,
    FEATURE_VERTEX_SHADER = 1 << 28,
    USER_FEATURES = FEATURE_SURFACE_SHADER | FEATURE_VERTEX_SHADER,
    FEATURE_CANVAS = 1 << 29, // the base map is a canvas, which shines by `u_material[0]`
};

enum {
    UNIT_BASE_MAP,
    UNIT_METAL_MAP,
    UNIT_NORMAL_MAP,
    UNIT_OCCLUSION_MAP,
    UNIT_EMISSIVE_MAP,
    MAP_COUNT,
    UNIT_SHADOW = MAP_COUNT,
    UNIT_POSES,
    UNIT_MORPHS,
    UNIT_LAMPS,
    UNIT_LAMP_SHADOWS,
    UNIT_LAMP_IMAGES,
    UNIT_SCENE_COLOR,
    UNIT_SCENE_DEPTH,
    UNIT_STAGE_IMAGES, // four, whose names are the user's
    UNIT_COUNT = UNIT_STAGE_IMAGES + 4
};

// The `location` of each input of vertex.glsl.
enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_UV,
    ATTRIBUTE_COLOR = ATTRIBUTE_UV + 2,
    ATTRIBUTE_JOINTS,
    ATTRIBUTE_WEIGHTS = ATTRIBUTE_JOINTS + 2,
    ATTRIBUTE_INSTANCE = ATTRIBUTE_WEIGHTS + 2,
    ATTRIBUTE_COUNT = ATTRIBUTE_INSTANCE + 6
};

// The width of the textures that hold arrays of vectors.
enum {
    TABLE_WIDTH = 2048
};

// How many vectors of `u_stage` come before the user's uniforms.
enum {
    STAGE_SETTINGS = 2
};

typedef struct program {
    program_kind kind;
    uint32_t features;
    GLuint name;
    GLint to_clip, material, stage; // uniforms, or -1
} program;

// One variant of the shaders of one stage. `made` is the last version that compiled.
typedef struct user_program {
    program made;
    uint64_t name, version;
    reel_error problem;
} user_program;

// Starts zeroed.
typedef struct program_cache {
    program *programs;
    int count, capacity;
    user_program *users;
    int user_count, user_capacity;
    reel_error problem; // the first with a user's shader since this was emptied
} program_cache;

// Makes a program current. The result, or NULL on failure, is valid until the next call.
const program *program_use(program_cache *cache, gl_device *device, program_kind kind,
                           uint32_t features, reel_error *error);

// `program_use` with a stage's shaders, or without them if they have never compiled.
struct material_stage;
const program *program_use_stage(program_cache *cache, gl_device *device, program_kind kind,
                                 uint32_t features, const struct material_stage *stage,
                                 reel_error *error);

// Fills in a program that has its kind and features, and makes it current. `extra`, which may be
// NULL, follows the engine's text.
bool program_compile(program *made, gl_device *device, const char *extra, reel_error *error);

const char *program_name(program_kind kind);

void program_cache_free(program_cache *cache, gl_device *device);

#endif
