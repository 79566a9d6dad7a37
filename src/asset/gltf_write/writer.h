// What the parts of the glTF writer share. They all carry on when memory runs out: the functions
// here accept NULL, and note the failure.
#ifndef REEL_GLTF_WRITER_H
#define REEL_GLTF_WRITER_H

#include <cJSON.h>

#include <reel/model_write.h>

enum {
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_VERTEX_BUFFER = 34962,
    GLTF_INDEX_BUFFER = 34963
};

typedef struct gltf_writer {
    const reel_model *model;
    cJSON *root;
    reel_bytes binary;
    // What the next accessor is made from.
    reel_bytes scratch;
    // For each of the model's images and meshes, its index in the file or -1.
    int *images, *meshes;
    int view_count, accessor_count;
    bool failed;
} gltf_writer;

// How the numbers in `scratch` are laid out.
typedef struct gltf_layout {
    int component, width, target;
    bool has_bounds;
} gltf_layout;

// values.c

// Adds `value` to an object, or to an array if `key` is NULL, and returns it.
cJSON *gltf_put(gltf_writer *writer, cJSON *owner, const char *key, cJSON *value);
// The object or array under `key`, which is made if it is not there. A NULL key appends a new one.
cJSON *gltf_put_object(gltf_writer *writer, cJSON *owner, const char *key);
cJSON *gltf_put_array(gltf_writer *writer, cJSON *owner, const char *key);
// Appends an object to the array under `key`.
cJSON *gltf_put_item(gltf_writer *writer, cJSON *owner, const char *key);
void gltf_put_integer(gltf_writer *writer, cJSON *owner, const char *key, int64_t number);
void gltf_put_float(gltf_writer *writer, cJSON *owner, const char *key, float number);
void gltf_put_floats(gltf_writer *writer, cJSON *owner, const char *key, const void *floats,
                     int count);
// Leaves out an empty member, and mends what is not UTF-8.
void gltf_put_text(gltf_writer *writer, cJSON *owner, const char *key, const char *text);
// The object of an extension, which is also listed as used.
cJSON *gltf_put_extension(gltf_writer *writer, cJSON *owner, const char *name);
// Each moves `scratch` into the buffer, and returns the index of what it made.
int gltf_put_view(gltf_writer *writer, int target);
int gltf_put_accessor(gltf_writer *writer, gltf_layout layout);

void gltf_write_materials(gltf_writer *writer);
void gltf_write_lights(gltf_writer *writer);
void gltf_write_meshes(gltf_writer *writer);
void gltf_write_nodes(gltf_writer *writer);
void gltf_write_clips(gltf_writer *writer);

#endif
