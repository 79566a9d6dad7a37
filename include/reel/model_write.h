/// Writing models as glTF 2.0. The same model always gives the same bytes.
#ifndef REEL_MODEL_WRITE_H
#define REEL_MODEL_WRITE_H

#include <reel/model.h>

/// One model among several that are to become one.
typedef struct reel_model_part {
    /// The model.
    const reel_model *model;
    /// The name of the node that holds it.
    const char *name;
    /// Where it stands.
    reel_transform place;
    /// Multiplies its linear colours. Alpha below 1 makes it see-through.
    reel_vec4 tint;
    /// Linear light that is added to what it gives off.
    reel_vec3 glow;
    /// Replace those of its materials, unless below 0.
    float metallic, roughness;
    /// Replaces its base colour texture, unless NULL.
    const reel_image *texture;
    /// How often its textures repeat along each axis.
    reel_vec2 texture_repeat;
    /// Whether `texture` has hard-edged texels, and whether the part ignores light.
    bool nearest, unlit;
} reel_model_part;

/// A part that leaves `model` as it is, at the origin.
reel_model_part reel_model_part_of(const reel_model *model);

/// Makes one model of copies of many. Node `i` holds part `i`, and parts that look the same share
/// their meshes and materials. Clips are left out.
reel_model *reel_model_from_parts(const reel_model_part *parts, int count, reel_error *error);

/// Appends the bytes of a GLB file with everything in it. Images are stored as PNG.
bool reel_model_encode(const reel_model *model, reel_bytes *glb, reel_error *error);

/// Writes a `.glb` file, or a `.gltf` file that needs no others, atomically.
bool reel_model_save(const reel_model *model, const char *path, reel_error *error);

#endif
