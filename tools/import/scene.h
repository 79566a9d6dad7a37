// Copies what Assimp has read into a model. Node 0 is a root that only gives the units and axes.
#ifndef REEL_TOOL_IMPORT_SCENE_H
#define REEL_TOOL_IMPORT_SCENE_H

#include <assimp/scene.h>

#include "asset/model_private.h"

typedef struct importer {
    reel_source source;
    const char *path;
    size_t largest_file;
    // The MTL file that an OBJ names, while neither it nor a stand-in is found.
    const char *lost_materials;
    const struct aiScene *scene;
    reel_model *model, *scratch;
    // What each node was made from.
    const struct aiNode **origins;
    // What each image is called in the file.
    const char **image_names;
    // The first thing that went wrong, or NULL.
    const char *problem;
} importer;

// Call it only through `import_in_child`.
reel_model *import_with_assimp(reel_source source, const char *path, reel_error *error);

// These note a lack of memory as the problem.
void *import_alloc(importer *in, size_t count, size_t item_size);
const char *import_name(importer *in, const char *name);

reel_mat4 import_matrix(const struct aiMatrix4x4 *matrix);
reel_vec3 import_vector(importer *in, struct aiVector3D vector);

// Joins the vertices that are alike in every way.
void import_weld(importer *in, reel_primitive *primitive, int target_count);

void import_materials(importer *in);
void import_meshes(importer *in);
void import_clips(importer *in);

#endif
