// What the makers of models share.
#ifndef REEL_MODEL_PRIVATE_H
#define REEL_MODEL_PRIVATE_H

#include <reel/model.h>

// What `reel pack` adds to the name of a model that needs an importer.
#define MODEL_CONVERTED_ENDING ".glb"

enum {
    MODEL_MAX_WARNINGS = 64
};

// How the vertices of one node come to rest.
typedef struct model_placement {
    const reel_node *node;
    // NULL without a skin.
    reel_mat4 *joint_matrices;
    const float *weights;
    // Up to the last target with any weight.
    int target_count;
} model_placement;

// model.c

// An empty model, or NULL if memory runs out.
reel_model *model_create(void);

// Zeroed memory that lives as long as the model, or NULL if memory runs out.
void *model_alloc(reel_model *model, size_t count, size_t item_size);

// glTF's default material: white, rough metal with no textures.
reel_material model_default_material(void);

reel_bounds model_bounds_of_points(const reel_vec3 *points, int count);

// A model with the arrays of `base`, to be replaced but not written to. It keeps `base` alive, and
// `other` unless that is NULL. NULL if memory runs out.
reel_model *model_derive(const reel_model *base, const reel_model *other);

// `reel_model_find_node` that prefers a joint to a mesh of the same name.
int model_find_joint(const reel_model *model, const char *name);

// Returns the model, or frees it and returns NULL.
reel_model *model_keep_if(reel_model *model, bool is_good);

static inline reel_vec3 model_node_place(const reel_model *model, int node) {
    const float *matrix = model->nodes[node].rest_matrix.m;
    return reel_v3(matrix[12], matrix[13], matrix[14]);
}

// mesh.c

// Makes normals that are shared where vertices are in one place. False if memory runs out.
bool model_smooth_normals(reel_model *model, reel_primitive *primitive);

// model_build.c. What makes memory of the model's returns NULL or false if that runs out.

char *model_print(reel_model *model, const char *format, ...) REEL_PRINTF(2);
void model_warn(reel_model *model, const char *format, ...) REEL_PRINTF(2);
// The name of a file without its folder and extension.
char *model_copy_stem(reel_model *model, const char *path);
void *model_copy(reel_model *model, const void *items, size_t count, size_t capacity,
                 size_t item_size);
#define MODEL_COPY(model, items, count, more)                                                      \
    model_copy(model, items, (size_t)(count), (size_t)(count) + (size_t)(more), sizeof *(items))

// Looks for an image that the file at `path` names, and adds it to `images`, which has room.
// Returns its index, or -1.
int model_find_image(reel_model *model, reel_source source, const char *path, const char *name);

// Adds a node that carries nothing to `nodes`, which has room.
reel_node *model_add_node(reel_model *model, const char *name, int parent);
// Works out each node's `rest_matrix`.
void model_place_nodes(reel_model *model);
// The inverse of an affine matrix, or the identity if it has none.
reel_mat4 model_invert(const reel_mat4 *matrix);

// Gives a primitive empty places for at least `count` joints a vertex.
bool model_make_influences(reel_model *model, reel_primitive *primitive, int count);
// Keeps the heaviest first, and equal weights in the order in which they came.
void model_add_influence(reel_primitive *primitive, int vertex, int joint, float weight);
// A vertex with no weight at all follows the first joint.
void model_normalize_influences(reel_primitive *primitive);

// For a node with a mesh. The caller frees `joint_matrices`.
bool model_start_placement(const reel_model *model, int node, model_placement *placement);
reel_vec3 model_place_vertex(const model_placement *placement, const reel_primitive *primitive,
                             int vertex);
// Places the nodes, and measures the model.
bool model_finish(reel_model *model, reel_error *error);

#endif
