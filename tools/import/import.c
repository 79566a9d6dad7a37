// Runs Assimp over a source, and copies the nodes.
#include "scene.h"

#include <stdlib.h>
#include <string.h>

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include "child.h"

enum {
    MOST_NODES = 1 << 20
};

typedef struct open_file {
    struct aiFile handle;
    reel_bytes bytes;
    size_t position;
} open_file;

static size_t read_file(struct aiFile *handle, char *buffer, size_t size, size_t count) {
    open_file *file = (open_file *)handle;
    size_t left = size ? (file->bytes.size - file->position) / size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(buffer, file->bytes.data + file->position, size * count);
    file->position += size * count;
    return count;
}

static size_t tell_position(struct aiFile *handle) {
    return ((open_file *)handle)->position;
}

static size_t tell_size(struct aiFile *handle) {
    return ((open_file *)handle)->bytes.size;
}

static enum aiReturn seek_file(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)handle;
    size_t position = origin == aiOrigin_SET   ? offset
                      : origin == aiOrigin_CUR ? file->position + offset
                                               : file->bytes.size - offset;
    if (position > file->bytes.size)
        return aiReturn_FAILURE;
    file->position = position;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *files, struct aiFile *handle) {
    (void)files;
    if (handle)
        reel_bytes_free(&((open_file *)handle)->bytes);
    free(handle);
}

static struct aiFile *open_from_source(struct aiFileIO *files, const char *path, const char *mode) {
    importer *in = (importer *)files->UserData;
    open_file *file = mode[0] == 'r' ? calloc(1, sizeof *file) : NULL;
    bool is_read = file && reel_source_read(in->source, path, &file->bytes, NULL);
    if (reel_path_has_extension(path, ".mtl") && (is_read || !in->lost_materials))
        in->lost_materials = is_read ? NULL : import_name(in, path);
    if (!is_read) {
        free(file);
        return NULL;
    }
    if (file->bytes.size > in->largest_file) {
        in->largest_file = file->bytes.size;
        import_limit(in->largest_file);
    }
    if (reel_path_has_extension(path, ".obj") || reel_path_has_extension(path, ".mtl")) {
        reel_text_normalize(&file->bytes);
        reel_bytes_print(&file->bytes, "\n");
    }
    file->handle = (struct aiFile){.ReadProc = read_file,
                                   .TellProc = tell_position,
                                   .FileSizeProc = tell_size,
                                   .SeekProc = seek_file};
    return &file->handle;
}

static const struct aiScene *read_scene(importer *in) {
    struct aiFileIO files = {open_from_source, close_file, (aiUserData)in};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_FlipUVs;
    const struct aiScene *scene = aiImportFileExWithProperties(in->path, steps, &files, properties);
    aiReleasePropertyStore(properties);
    import_lift_limits();
    return scene;
}

void *import_alloc(importer *in, size_t count, size_t item_size) {
    void *memory = model_alloc(in->model, count, item_size);
    in->problem = memory ? in->problem : "out of memory";
    return memory;
}

const char *import_name(importer *in, const char *name) {
    const char *copy = model_print(in->model, "%s", name);
    in->problem = copy ? in->problem : "out of memory";
    return copy ? copy : "";
}

reel_mat4 import_matrix(const struct aiMatrix4x4 *matrix) {
    const struct aiMatrix4x4 *m = matrix;
    return (reel_mat4){{m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3, m->b3, m->c3, 0,
                        m->a4, m->b4, m->c4, 1}};
}

reel_vec3 import_vector(importer *in, struct aiVector3D vector) {
    reel_vec3 copy = {vector.x, vector.y, vector.z};
    if (!reel_vec3_is_finite(copy))
        in->problem = "it holds a number that is infinite, or no number";
    return copy;
}

static double setting(const importer *in, const char *name, double otherwise) {
    const struct aiMetadata *settings = in->scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, name) != 0)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return otherwise;
}

static reel_vec3 axis_setting(const importer *in, const char *name, const char *sign, int usual) {
    double axis = setting(in, name, usual);
    return reel_vec3_scale(reel_v3(axis == 0, axis == 1, axis == 2),
                           setting(in, sign, 1) < 0 ? -1 : 1);
}

// An FBX file gives its unit in centimetres.
static reel_transform find_units_and_axes(const importer *in) {
    float unit = reel_clamp((float)(setting(in, "UnitScaleFactor", 100) / 100), 1e-9f, 1e9f);
    reel_quat axes = reel_quat_facing(axis_setting(in, "FrontAxis", "FrontAxisSign", 2),
                                      axis_setting(in, "UpAxis", "UpAxisSign", 1));
    return (reel_transform){.rotation = reel_quat_inverse(axes), .scale = {unit, unit, unit}};
}

// Breadth first, so that no depth overflows the stack.
static int list_nodes(importer *in) {
    int count = 2, capacity = 0;
    if (!REEL_RESERVE(NULL, in->origins, capacity, count))
        return 0;
    in->origins[1] = in->scene->mRootNode;
    for (int i = 1; i < count; i++) {
        const struct aiNode *node = in->origins[i];
        if (node->mNumChildren > (unsigned)(MOST_NODES - count) ||
            !REEL_RESERVE(NULL, in->origins, capacity, count + (int)node->mNumChildren))
            return 0;
        for (unsigned child = 0; child < node->mNumChildren; child++)
            in->origins[count++] = node->mChildren[child];
    }
    return count;
}

static void import_nodes(importer *in) {
    reel_model *model = in->model;
    int count = list_nodes(in);
    model->nodes = count ? import_alloc(in, (size_t)count, sizeof(reel_node)) : NULL;
    if (!model->nodes) {
        in->problem = "it has too many nodes";
        return;
    }
    model_add_node(model, "", -1)->rest = find_units_and_axes(in);
    for (int i = 1, parent = 0; i < count; i++) {
        const struct aiNode *origin = in->origins[i];
        while (parent < i - 1 && in->origins[parent] != origin->mParent)
            parent++;
        reel_mat4 local = import_matrix(&origin->mTransformation);
        for (int entry = 0; entry < 16; entry++)
            import_vector(in, (struct aiVector3D){local.m[entry]});
        model_add_node(model, import_name(in, origin->mName.data), parent)->rest =
            reel_mat4_decompose(&local);
    }
    model_place_nodes(model);
}

reel_model *import_with_assimp(reel_source source, const char *path, reel_error *error) {
    static void (*const steps[])(importer *) = {import_nodes, import_materials, import_meshes,
                                                import_clips};
    importer in = {source, path, .model = model_create(), .scratch = model_create()};
    in.scene = in.model ? read_scene(&in) : NULL;
    if (in.lost_materials)
        model_warn(in.model, "%s: the materials in %.500s cannot be read", path, in.lost_materials);
    if (!in.scene || !in.scene->mRootNode)
        in.problem = in.scene ? "it holds nothing" : aiGetErrorString();
    if (in.problem && strstr(in.problem, "bad_alloc"))
        in.problem = "it expands to far more data than its files hold";
    if (in.problem && strstr(in.problem, "mNumMeshes is 0"))
        in.problem = "it holds no faces; is it cut off?";
    if (!in.model || !in.scratch)
        in.problem = "out of memory";
    for (int i = 0; i < REEL_COUNT(steps) && !in.problem; i++)
        steps[i](&in);
    bool is_done = in.problem ? reel_fail(error, "%s", in.problem) : model_finish(in.model, error);
    aiReleaseImport(in.scene);
    reel_model_destroy(in.scratch);
    free((void *)in.origins);
    return model_keep_if(in.model, is_done || reel_fail_within(error, "%s", path));
}
