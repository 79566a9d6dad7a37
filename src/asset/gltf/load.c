// The order of reading, and what all parts share: failures, warnings and the budget.
#include "gltf.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A few bytes of glTF can ask for gigabytes, by a count without data or by reusing an accessor.
// Honest files expand too, sparse morph targets most, so the budget is generous.
#define STARTING_BUDGET ((uint64_t)256 << 20)
#define SMALL_FILE_EXPANSION 128
#define LARGEST_SMALL_FILE_BUDGET ((uint64_t)512 << 20)
#define EXPANSION 16
#define MOST_BYTES_READ ((uint64_t)2 << 30)
#define MOST_BYTES_MADE ((size_t)768 << 20)

// Appends the path from `item` down to `wanted`. Searching only when something is wrong saves
// every reader from carrying a path.
static bool append_path(const cJSON *item, const cJSON *wanted, reel_bytes *path) {
    if (item == wanted)
        return true;
    size_t start = path->size;
    int index = 0;
    for (const cJSON *child = item->child; child; child = child->next, index++) {
        if (child != wanted && !child->child)
            continue;
        if (cJSON_IsArray(item))
            reel_bytes_print(path, "[%d]", index);
        else
            reel_bytes_print(path, "%s%.80s", start ? "." : "", child->string);
        if (append_path(child, wanted, path))
            return true;
        path->size = start;
    }
    return false;
}

static void describe(const gltf_reader *reader, const cJSON *place, reel_error *text,
                     const char *format, va_list arguments) {
    vsnprintf(text->message, sizeof text->message, format, arguments);
    reel_bytes path = {0};
    if (place && append_path(reader->root, place, &path) && path.size > 0)
        reel_fail_within(text, "%.*s", (int)path.size, (const char *)path.data);
    reel_bytes_free(&path);
    reel_fail_within(text, "%s", reader->path);
}

bool gltf_fail(gltf_reader *reader, const cJSON *place, const char *format, ...) {
    if (!reader->failed && reader->error) {
        va_list arguments;
        va_start(arguments, format);
        describe(reader, place, reader->error, format, arguments);
        va_end(arguments);
    }
    reader->failed = true;
    return false;
}

void gltf_warn(gltf_reader *reader, const cJSON *place, const char *format, ...) {
    if (reader->failed || reader->model->warning_count == MODEL_MAX_WARNINGS)
        return;
    reel_error text;
    va_list arguments;
    va_start(arguments, format);
    describe(reader, place, &text, format, arguments);
    va_end(arguments);
    model_warn(reader->model, "%s", text.message);
}

static uint64_t earned_by(uint64_t size) {
    uint64_t bonus = size * SMALL_FILE_EXPANSION;
    bonus = bonus < LARGEST_SMALL_FILE_BUDGET ? bonus : LARGEST_SMALL_FILE_BUDGET;
    return bonus > size * EXPANSION ? bonus : size * EXPANSION;
}

void gltf_earn(gltf_reader *reader, size_t size) {
    reader->budget += earned_by(reader->bytes_read + size) - earned_by(reader->bytes_read);
    reader->bytes_read += size;
    if (reader->bytes_read > MOST_BYTES_READ)
        gltf_fail(reader, NULL, "its files hold more than 2 GB together");
}

bool gltf_spend(gltf_reader *reader, const cJSON *place, uint64_t bytes) {
    if (bytes > reader->budget)
        return gltf_fail(reader, place, "the model expands to far more data than its files hold");
    reader->budget -= bytes;
    return !reader->failed;
}

static void *alloc_in(gltf_reader *reader, reel_model *owner, const cJSON *place, size_t count,
                      size_t item_size) {
    if (!gltf_spend(reader, place, (uint64_t)count * item_size))
        return NULL;
    if (count > (MOST_BYTES_MADE - reader->bytes_made) / item_size) {
        gltf_fail(reader, place, "the model's meshes and clips take more than 768 MiB");
        return NULL;
    }
    reader->bytes_made += count * item_size;
    void *memory = model_alloc(owner, count, item_size);
    if (!memory)
        gltf_fail(reader, place, "out of memory");
    return memory;
}

void *gltf_alloc(gltf_reader *reader, const cJSON *place, size_t count, size_t item_size) {
    return alloc_in(reader, reader->model, place, count, item_size);
}

void *gltf_alloc_scratch(gltf_reader *reader, const cJSON *place, size_t count, size_t item_size) {
    return alloc_in(reader, reader->scratch, place, count, item_size);
}

static bool is_supported(const char *extension) {
    static const char *const supported[] = {
        "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_unlit",
        "KHR_mesh_quantization", "KHR_texture_transform"};
    for (int i = 0; i < REEL_COUNT(supported); i++) {
        if (strcmp(extension, supported[i]) == 0)
            return true;
    }
    return false;
}

static void check_version(gltf_reader *reader) {
    const cJSON *asset = gltf_object(reader, reader->root, "asset");
    const char *version = gltf_text(reader, asset, "version");
    const char *least = gltf_text(reader, asset, "minVersion");
    if (!version)
        gltf_fail(reader, NULL, "this is not a glTF model: it has no asset.version");
    else if (version[0] != '2' || (version[1] && version[1] != '.'))
        gltf_fail(reader, asset, "glTF %.20s is not supported; export it as glTF 2.0", version);
    else if (least && strcmp(least, "2.0") != 0)
        gltf_fail(reader, asset, "it needs glTF %.20s, and only 2.0 is supported", least);
}

static void check_extensions(gltf_reader *reader) {
    const cJSON *required = gltf_array(reader, reader->root, "extensionsRequired");
    int index;
    GLTF_EACH (reader, name, index, required) {
        if (!cJSON_IsString(name))
            gltf_fail(reader, name, "expected text");
        else if (!is_supported(name->valuestring))
            gltf_fail(reader, name, "the extension %.100s is not supported; export without it",
                      name->valuestring);
    }
}

reel_model *gltf_load(reel_source source, const char *path, reel_error *error) {
    static void (*const steps[])(gltf_reader *) = {
        gltf_read_document,  check_version,      check_extensions,    gltf_read_buffers,
        gltf_read_accessors, gltf_read_textures, gltf_read_materials, gltf_read_lights,
        gltf_read_meshes,    gltf_read_nodes,    gltf_read_clips,     gltf_measure};
    gltf_reader reader = {.source = source,
                          .path = path,
                          .error = error,
                          .model = model_create(),
                          .scratch = model_create(),
                          .budget = STARTING_BUDGET};
    if (!reader.model || !reader.scratch)
        gltf_fail(&reader, NULL, "out of memory");
    for (int i = 0; i < REEL_COUNT(steps) && !reader.failed; i++)
        steps[i](&reader);

    for (int i = 0; reader.buffer_files && i < reader.buffer_count; i++)
        reel_bytes_free(&reader.buffer_files[i]);
    reel_bytes_free(&reader.file);
    cJSON_Delete(reader.root);
    reel_model_destroy(reader.scratch);
    if (!reader.failed)
        return reader.model;
    reel_model_destroy(reader.model);
    return NULL;
}
