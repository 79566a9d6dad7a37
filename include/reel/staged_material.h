/// Materials in data files. Each stage of one is a layer of paint, with its own blend, maps, light
/// and shaders, and with numbers that may depend on time. docs/materials.md describes the files.
#ifndef REEL_STAGED_MATERIAL_H
#define REEL_STAGED_MATERIAL_H

#include <reel/model.h>

/// The most parameters that a material has.
#define REEL_MAX_MATERIAL_PARAMETERS 8

/// How a stage joins what is behind it.
typedef enum reel_stage_blend {
    /// The first stage is opaque, and the others are blended by alpha.
    REEL_STAGE_BLEND_AUTO,
    /// It hides it.
    REEL_STAGE_BLEND_OPAQUE,
    /// It hides it, except where alpha is below the cutoff.
    REEL_STAGE_BLEND_CUTOUT,
    /// It covers it as much as alpha says.
    REEL_STAGE_BLEND_ALPHA,
    /// It adds light to it.
    REEL_STAGE_BLEND_ADD,
    /// It tints it, as coloured glass or dirt does.
    REEL_STAGE_BLEND_MULTIPLY,
} reel_stage_blend;

/// How light touches a stage.
typedef enum reel_stage_light {
    /// Not at all if it adds, multiplies or shows a mirror or a camera, and otherwise fully.
    REEL_STAGE_LIGHT_AUTO,
    /// With shading, highlights and reflections of the sky.
    REEL_STAGE_LIGHT_FULL,
    /// With shading, but no highlights or reflections.
    REEL_STAGE_LIGHT_MATT,
    /// Alike from every side, as it passes through leaves, paper or mist.
    REEL_STAGE_LIGHT_THROUGH,
    /// Not at all.
    REEL_STAGE_LIGHT_NONE,
} reel_stage_light;

/// Where a stage's texture coordinates come from.
typedef enum reel_stage_mapping {
    /// From the mesh.
    REEL_STAGE_MAPPING_UV,
    /// From the position in the world, in metres, along the axis that the surface most faces.
    REEL_STAGE_MAPPING_WORLD,
    /// From the way that the surface faces the camera, as on a shiny ball.
    REEL_STAGE_MAPPING_SPHERE,
    /// From the place on the screen.
    REEL_STAGE_MAPPING_SCREEN,
} reel_stage_mapping;

/// The choices of a stage. Its numbers, maps and shaders stand beside them in its block.
typedef struct reel_stage_def {
    /// How it joins what is behind it.
    reel_stage_blend blend;
    /// How light touches it.
    reel_stage_light light;
    /// Where its texture coordinates come from.
    reel_stage_mapping mapping;
    /// What its maps show outside 0 to 1.
    reel_wrap wrap;
    /// Whether its maps have hard-edged texels.
    bool nearest;
    /// Whether it starts from the material that it replaces, with that one's maps and factors.
    bool from_model;
    /// Whether it shows what a flat mirror would.
    bool mirror;
    /// The name of a camera's texture, which it shows.
    const char *camera;
} reel_stage_def;

/// The choices of a whole material.
typedef struct reel_staged_material_def {
    /// Whether back faces are drawn.
    bool double_sided;
    /// Whether it casts no shadow.
    bool no_shadow;
    /// How far a vertex shader may move a vertex, in the model's space. @range 0..1000000 @unit m
    float reach;
} reel_staged_material_def;

/// A material with its images and shaders. It never changes once it is made.
typedef struct reel_staged_material reel_staged_material;

/// Reads a material from text in memory. Errors call it `path`, and the files that it names are
/// relative to that.
reel_staged_material *reel_staged_material_parse(reel_source source, const char *path,
                                                 const void *text, size_t size, reel_error *error);

/// Reads a material from a file.
reel_staged_material *reel_staged_material_load(reel_source source, const char *path,
                                                reel_error *error);

/// Frees a material. Accepts NULL.
void reel_staged_material_destroy(reel_staged_material *material);

/// How many stages it has.
int reel_staged_material_stage_count(const reel_staged_material *material);

/// The name of a parameter, and the value that it starts with; NULL past the last one.
const char *reel_staged_material_parameter(const reel_staged_material *material, int index,
                                           float *value);

#endif
