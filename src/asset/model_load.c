// Chooses the reader of a model file, and turns what it has read upright.
#include "asset/gltf/gltf.h"
#include "asset/skeletal/skeletal.h"

bool reel_model_needs_importer(const char *path) {
    return reel_path_has_extension(path, ".fbx") || reel_path_has_extension(path, ".obj") ||
           reel_path_has_extension(path, ".dae");
}

reel_model *reel_model_load(reel_source source, const char *path, reel_error *error) {
    if (reel_path_has_extension(path, ".md5mesh"))
        return scanner_run(source, path, md5_read_mesh, error);
    if (reel_path_has_extension(path, ".md5anim"))
        return scanner_run(source, path, md5_read_animation, error);
    if (reel_path_has_extension(path, ".bvh"))
        return scanner_run(source, path, bvh_read, error);
    if (!reel_model_needs_importer(path))
        return gltf_load(source, path, error);
    reel_fail(error, "%s: only the reel program reads FBX, OBJ and Collada; export it as glTF",
              path);
    return NULL;
}

bool reel_model_stand_up(reel_model *model, reel_error *error) {
    reel_quat turn = model->upright;
    if (turn.x == 0 && turn.y == 0 && turn.z == 0)
        return true;
    model->nodes[0].rest.rotation = turn;
    model->upright = REEL_QUAT_IDENTITY;
    return model_finish(model, error);
}
