/// Models: meshes, materials, skins and clips as plain arrays. A model never changes once it is
/// made, and every index in it has been checked. An index of -1 means none; names are never NULL.
#ifndef REEL_MODEL_H
#define REEL_MODEL_H

#include <reel/image.h>
#include <reel/math.h>

/// What a primitive's indices list. Strips, fans and loops are unrolled on loading.
typedef enum reel_topology {
    /// Three indices each, anticlockwise from the front.
    REEL_TOPOLOGY_TRIANGLES,
    /// Two indices each.
    REEL_TOPOLOGY_LINES,
    /// One index each.
    REEL_TOPOLOGY_POINTS,
} reel_topology;

/// What a morph target adds to each vertex at weight 1.
typedef struct reel_morph_target {
    /// Offsets, or NULL.
    reel_vec3 *positions, *normals;
} reel_morph_target;

/// Vertices with one material.
typedef struct reel_primitive {
    /// What the indices list.
    reel_topology topology;
    /// The material; always valid.
    int material;
    /// The sizes of the vertex arrays and of `indices`.
    int vertex_count, index_count;
    /// Always present.
    uint32_t *indices;
    /// Always present.
    reel_vec3 *positions;
    /// NULL if the file has none: triangles are then shaded flat.
    reel_vec3 *normals;
    /// With handedness in `w`, or NULL.
    reel_vec4 *tangents;
    /// Two sets of texture coordinates, each of which may be NULL.
    reel_vec2 *uvs[2];
    /// Linear colours, or NULL.
    reel_vec4 *colors;
    /// Joints per vertex: 0 or a multiple of 4.
    int influences;
    /// `influences` per vertex: indices into the joints of the skin.
    uint16_t *joints;
    /// `influences` per vertex, heaviest first, summing to 1.
    float *weights;
    /// As many as the mesh's `target_count`.
    reel_morph_target *targets;
    /// The box of `positions`.
    reel_bounds bounds;
} reel_primitive;

/// Primitives that are drawn together.
typedef struct reel_mesh {
    /// Its name.
    const char *name;
    /// How many primitives it has, and how many morph targets each of them has.
    int primitive_count, target_count;
    /// The primitives.
    reel_primitive *primitives;
    /// The names of the morph targets.
    const char **target_names;
} reel_mesh;

/// What a texture shows outside 0 to 1.
typedef enum reel_wrap {
    /// Itself again.
    REEL_WRAP_REPEAT,
    /// Its edge.
    REEL_WRAP_CLAMP,
    /// Its mirror image.
    REEL_WRAP_MIRROR,
} reel_wrap;

/// How a material reads an image.
typedef struct reel_texture_use {
    /// An index into the model's images, or -1 if there is none or it is missing.
    int image;
    /// Which texture coordinates: 0 or 1.
    int uv_set;
    /// Wrapping along each axis.
    reel_wrap wrap_u, wrap_v;
    /// Whether magnified texels have hard edges.
    bool nearest;
    /// With these as `t`: `u' = t[0] u + t[2] v + t[4]` and `v' = t[1] u + t[3] v + t[5]`.
    float transform[6];
} reel_texture_use;

/// What a material's alpha means.
typedef enum reel_alpha_mode {
    /// Nothing.
    REEL_ALPHA_MODE_OPAQUE,
    /// Below the cutoff, nothing is drawn.
    REEL_ALPHA_MODE_MASK,
    /// How much it covers what is behind.
    REEL_ALPHA_MODE_BLEND,
} reel_alpha_mode;

/// A metallic-roughness surface, as glTF defines it.
typedef struct reel_material {
    /// Its name.
    const char *name;
    /// Linear colour and alpha.
    reel_vec4 base_color;
    /// Linear emitted light.
    reel_vec3 emissive;
    /// glTF's factors.
    float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    /// What alpha means.
    reel_alpha_mode alpha_mode;
    /// Whether back faces are drawn, and whether light is ignored.
    bool double_sided, unlit;
    /// glTF's textures.
    reel_texture_use base_color_map, metallic_roughness_map, normal_map, occlusion_map,
        emissive_map;
} reel_material;

/// The shape of a light.
typedef enum reel_light_kind {
    /// Shines every way from a point.
    REEL_LIGHT_KIND_POINT,
    /// Shines in a cone along -Z.
    REEL_LIGHT_KIND_SPOT,
    /// Shines along -Z from far away.
    REEL_LIGHT_KIND_DIRECTIONAL,
} reel_light_kind;

/// A punctual light, as glTF defines it.
typedef struct reel_model_light {
    /// Its shape.
    reel_light_kind kind;
    /// Its linear colour.
    reel_vec3 color;
    /// Candela, or lux for a directional light.
    float intensity;
    /// Where it ends, in metres; 0 for no end.
    float range;
    /// The angles from a spot's axis at which it starts and ends fading.
    float inner_angle, outer_angle;
} reel_model_light;

/// One place in a model's hierarchy.
typedef struct reel_node {
    /// Its name.
    const char *name;
    /// Its parent, whose index is always lower.
    int parent;
    /// Its index in the file.
    int file_index;
    /// What it carries. A node outside the file's default scene carries nothing.
    int mesh, skin, light;
    /// Where its mesh's morph weights start among the model's.
    int first_weight;
    /// Its rest pose in its parent's space.
    reel_transform rest;
    /// Its rest pose in model space.
    reel_mat4 rest_matrix;
} reel_node;

/// The joints that bend a mesh.
typedef struct reel_skin {
    /// How many joints it has.
    int joint_count;
    /// The node of each joint.
    int *joints;
    /// For each joint, from the mesh's space to the joint's.
    reel_mat4 *inverse_binds;
} reel_skin;

/// What a track moves.
typedef enum reel_track_target {
    /// Three values a key.
    REEL_TRACK_TARGET_POSITION,
    /// Four values a key.
    REEL_TRACK_TARGET_ROTATION,
    /// Three values a key.
    REEL_TRACK_TARGET_SCALE,
    /// One value a key for each morph target.
    REEL_TRACK_TARGET_WEIGHTS,
} reel_track_target;

/// How a track gets from key to key.
typedef enum reel_interpolation {
    /// In a straight line, or by slerp.
    REEL_INTERPOLATION_LINEAR,
    /// In a jump.
    REEL_INTERPOLATION_STEP,
    /// On a spline: each key holds an in-tangent, a value and an out-tangent.
    REEL_INTERPOLATION_CUBIC,
} reel_interpolation;

/// The keys of one property of one node.
typedef struct reel_track {
    /// The node that it moves.
    int node;
    /// The property.
    reel_track_target target;
    /// How it gets from key to key.
    reel_interpolation interpolation;
    /// How many keys it has (at least one), and how many floats make one value.
    int key_count, width;
    /// Seconds, never decreasing.
    float *times;
    /// `width` floats a key, or three times that for a spline.
    float *values;
} reel_track;

/// One animation.
typedef struct reel_clip {
    /// Its name.
    const char *name;
    /// The time of its last key.
    float duration;
    /// How many tracks it has.
    int track_count;
    /// The tracks.
    reel_track *tracks;
} reel_clip;

/// A whole model.
typedef struct reel_model {
    /// The sizes of the arrays below.
    int node_count, mesh_count, material_count, image_count, skin_count, clip_count, light_count,
        weight_count, warning_count;
    /// Parents before their children.
    reel_node *nodes;
    /// The meshes.
    reel_mesh *meshes;
    /// The materials.
    reel_material *materials;
    /// The images; NULL where a file is missing.
    reel_image **images;
    /// The skins.
    reel_skin *skins;
    /// The clips.
    reel_clip *clips;
    /// The lights.
    reel_model_light *lights;
    /// The morph weights of all nodes at rest.
    float *weights;
    /// What was wrong but did not stop the loading, such as a missing texture.
    const char **warnings;
    /// The box of everything that is drawn, at rest, with skins and morphs applied.
    reel_bounds bounds;
    /// What `reel_model_stand_up` turns it by; all zero if it needs no turn.
    reel_quat upright;
    /// The memory that the model owns.
    struct reel_model_storage *storage;
    /// The models whose memory it shares, or NULL.
    struct reel_model *bases[2];
    /// How many more times it is freed before its memory is.
    int sharers;
} reel_model;

/// A built-in shape. Each fills a cube of one metre around its origin before it is given a size.
typedef enum reel_shape {
    /// No shape.
    REEL_SHAPE_NONE,
    /// A box.
    REEL_SHAPE_BOX,
    /// A sphere.
    REEL_SHAPE_SPHERE,
    /// A cylinder along Y with round ends; its height includes them.
    REEL_SHAPE_CAPSULE,
    /// A cylinder along Y.
    REEL_SHAPE_CYLINDER,
    /// A cone with its tip up.
    REEL_SHAPE_CONE,
    /// A ring lying flat; its height is the thickness of its tube.
    REEL_SHAPE_TORUS,
    /// A flat square that faces up.
    REEL_SHAPE_PLANE,
} reel_shape;

/// A mesh given as arrays.
typedef struct reel_mesh_def {
    /// The vertices. @count position_count
    const reel_vec3 *positions;
    /// How many vertices there are.
    int position_count;
    /// Three for each triangle, anticlockwise from the front. Without them, each three vertices
    /// make a triangle. @count index_count @index
    const uint32_t *indices;
    /// How many indices there are.
    int index_count;
    /// One for each vertex. Without them the mesh is shaded flat. @count normal_count
    const reel_vec3 *normals;
    /// How many normals there are.
    int normal_count;
    /// Texture coordinates, one pair for each vertex. @count uv_count
    const reel_vec2 *uvs;
    /// How many pairs there are.
    int uv_count;
    /// One for each vertex. @count color_count
    const reel_color *colors;
    /// How many colours there are.
    int color_count;
    /// Gives a mesh without normals smooth ones.
    bool smooth;
    /// Draws the backs of the triangles too.
    bool double_sided;
} reel_mesh_def;

/// What reads model files in place of `reel_model_load`.
typedef struct reel_model_importer {
    /// Like `reel_model_load`, but for more formats; or NULL. @c_only
    reel_model *(*load)(reel_source source, const char *path, reel_error *error);
} reel_model_importer;

/// Reads a glTF 2.0, GLB, `.md5mesh`, `.md5anim` or `.bvh` file, and the files that it names, from
/// `source`. The model has the file's own units and axes.
reel_model *reel_model_load(reel_source source, const char *path, reel_error *error);

/// Whether a file is FBX, OBJ or Collada, which the library itself does not read.
bool reel_model_needs_importer(const char *path);

/// Turns a model that has just been loaded so that Y is up and +Z is its front.
bool reel_model_stand_up(reel_model *model, reel_error *error);

/// Makes a white, matt model of a shape that fills a box of `size`.
reel_model *reel_model_from_shape(reel_shape shape, reel_vec3 size, reel_error *error);

/// Makes a white, matt model from a copy of the arrays.
reel_model *reel_model_from_mesh(const reel_mesh_def *def, reel_error *error);

/// Frees a model. Accepts NULL.
void reel_model_destroy(reel_model *model);

/// The first node with this name, or -1.
int reel_model_find_node(const reel_model *model, const char *name);

/// Whether a node is `top` or hangs from it. It is false if either is -1.
bool reel_model_is_within(const reel_model *model, int node, int top);

/// The first clip with this name, or -1.
int reel_model_find_clip(const reel_model *model, const char *name);

#endif
