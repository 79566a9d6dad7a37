// The inside of a staged material, which the renderer reads.
#ifndef REEL_ASSET_MATERIAL_H
#define REEL_ASSET_MATERIAL_H

#include <reel/data.h>
#include <reel/staged_material.h>

#include "asset/material/expression.h"

enum {
    MAX_STAGES = 8,
    MAX_STAGE_UNIFORMS = 8,
    MAX_STAGE_IMAGES = 4,
    // Colour, metal and roughness, normal, occlusion and glow, as glTF has them.
    STAGE_MAPS = 5,
    MAX_MATERIAL_IMAGES = MAX_STAGES * (STAGE_MAPS + MAX_STAGE_IMAGES),
};

// Where each of a stage's numbers starts.
typedef enum stage_number {
    STAGE_WHEN,
    STAGE_COLOR,
    STAGE_ALPHA = STAGE_COLOR + 4,
    STAGE_BRIGHTNESS,
    STAGE_GLOW,
    STAGE_GLOW_STRENGTH = STAGE_GLOW + 4,
    STAGE_METALLIC,
    STAGE_ROUGHNESS,
    STAGE_BUMPINESS,
    STAGE_CUTOFF,
    STAGE_FRESNEL,
    STAGE_SCALE,
    STAGE_OFFSET = STAGE_SCALE + 2,
    STAGE_SCROLL = STAGE_OFFSET + 2,
    STAGE_ROTATE = STAGE_SCROLL + 2,
    STAGE_SPIN,
    STAGE_FRAMES,
    STAGE_FRAME = STAGE_FRAMES + 2,
    STAGE_NUMBER_COUNT
} stage_number;

typedef struct stage_uniform {
    const char *name;
    int size;
    bool is_color;
    expression values[4];
} stage_uniform;

typedef struct stage_shader {
    char *path, *text; // NULL if it has none
} stage_shader;

typedef struct material_stage {
    reel_stage_def def;   // `light` is never automatic, and `blend` only if it is the model's
    int maps[STAGE_MAPS]; // the material's images, or -1
    expression numbers[STAGE_NUMBER_COUNT];
    stage_uniform uniforms[MAX_STAGE_UNIFORMS];
    const char *image_names[MAX_STAGE_IMAGES];
    int images[MAX_STAGE_IMAGES];
    int uniform_count, image_count;
    stage_shader surface_shader, vertex_shader;
    // One stays the same from edit to edit. The other changes with the shaders and their inputs.
    uint64_t shader_name, shader_version;
} material_stage;

typedef struct material_image {
    reel_image *pixels;
    uint64_t path_hash;
    bool is_color;
} material_image;

struct reel_staged_material {
    const char *name;
    reel_data *data; // names point into it
    reel_staged_material_def def;
    const char *variables[REEL_MAX_MATERIAL_PARAMETERS + 2]; // "time", the parameters, NULL
    float parameters[REEL_MAX_MATERIAL_PARAMETERS];
    material_stage stages[MAX_STAGES];
    material_image images[MAX_MATERIAL_IMAGES];
    int parameter_count, stage_count, image_count;
    expression_code code;
};

// A stage at one moment. Colours are linear.
typedef struct stage_values {
    reel_vec4 color;
    reel_vec3 glow;
    float metallic, roughness; // below 0 where the stage does not say
    float bumpiness, cutoff, fresnel;
    float transform[6]; // as in reel_texture_use
    reel_vec4 uniforms[MAX_STAGE_UNIFORMS];
} stage_values;

// False if the stage is not drawn at this moment.
bool material_stage_evaluate(const reel_staged_material *material, int stage, double time,
                             const float *parameters, stage_values *values);

// A material that is being read.
typedef struct material_reader {
    reel_staged_material *material;
    reel_source source;
    const char *path;
    reel_error *error;
} material_reader;

// Adds a stage from its block.
bool material_read_stage(const material_reader *reader, const reel_data_entry *block);

// Fails unless the entry's first value can be a name in expressions and shaders.
bool material_check_name(const reel_data_entry *entry, reel_error *error);

#endif
