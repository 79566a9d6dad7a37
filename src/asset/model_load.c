// Chooses the reader of a model file, and turns what it has read upright.
#include <stdio.h>

#include "asset/gltf/gltf.h"
#include "asset/skeletal/skeletal.h"

bool reel_model_needs_importer(const char *path) {
    return reel_path_has_extension(path, ".fbx") || reel_path_has_extension(path, ".obj") ||
           reel_path_has_extension(path, ".dae");
}

static bool can_read(reel_source source, const char *path, reel_error *error) {
    reel_bytes file = {0};
    bool is_read = reel_source_read(source, path, &file, error);
    reel_bytes_free(&file);
    return is_read;
}

static reel_model *load_converted(reel_source source, const char *path, reel_error *error) {
    char converted[REEL_PATH_SIZE + sizeof MODEL_CONVERTED_ENDING];
    snprintf(converted, sizeof converted, "%s" MODEL_CONVERTED_ENDING, path);
    reel_model *model = gltf_load(source, converted, error);
    if (!model && !can_read(source, converted, NULL) && can_read(source, path, error))
        reel_fail(error, "%s: only the reel program reads FBX, OBJ and Collada; export it as glTF",
                  path);
    return model;
}

reel_model *reel_model_load(reel_source source, const char *path, reel_error *error) {
    if (reel_path_has_extension(path, ".md5mesh"))
        return scanner_run(source, path, md5_read_mesh, error);
    if (reel_path_has_extension(path, ".md5anim"))
        return scanner_run(source, path, md5_read_animation, error);
    if (reel_path_has_extension(path, ".bvh"))
        return scanner_run(source, path, bvh_read, error);
    return reel_model_needs_importer(path) ? load_converted(source, path, error)
                                           : gltf_load(source, path, error);
}

bool reel_model_stand_up(reel_model *model, reel_error *error) {
    reel_quat turn = model->upright;
    if (turn.x == 0 && turn.y == 0 && turn.z == 0)
        return true;
    model->nodes[0].rest.rotation = turn;
    model->upright = REEL_QUAT_IDENTITY;
    return model_finish(model, error);
}
