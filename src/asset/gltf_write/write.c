// The whole document, as a GLB file or as JSON with its buffer inside.
#include "writer.h"

#include <stdlib.h>
#include <string.h>

#include "asset/base64.h"

static void put_buffer(gltf_writer *writer, bool is_binary) {
    if (writer->binary.size == 0)
        return;
    cJSON *buffer = gltf_put_item(writer, writer->root, "buffers");
    gltf_put_integer(writer, buffer, "byteLength", (int64_t)writer->binary.size);
    if (is_binary)
        return;
    reel_bytes_print(&writer->scratch, "data:application/octet-stream;base64,");
    base64_append(&writer->scratch, &writer->binary);
    gltf_put(writer, buffer, "uri", cJSON_CreateString((const char *)writer->scratch.data));
}

static void append_word(reel_bytes *file, size_t word) {
    uint8_t bytes[4] = {word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24 & 255};
    reel_bytes_append(file, bytes, sizeof bytes);
}

static void append_chunks(reel_bytes *file, const char *json, const reel_bytes *binary) {
    size_t length = strlen(json), padding = -length % 4;
    reel_bytes_append(file, "glTF", 4);
    append_word(file, 2);
    append_word(file, 20 + length + padding + (binary->size ? 8 + binary->size : 0));
    append_word(file, length + padding);
    reel_bytes_print(file, "JSON%s%.*s", json, (int)padding, "   ");
    if (binary->size) {
        append_word(file, binary->size);
        reel_bytes_append(file, "BIN", 4);
        reel_bytes_append(file, binary->data, binary->size);
    }
}

static char *print_document(gltf_writer *writer, bool is_binary) {
    for (int i = 0; i < writer->model->image_count; i++)
        writer->images[i] = -1;
    cJSON *asset = gltf_put_object(writer, writer->root, "asset");
    gltf_put_text(writer, asset, "version", "2.0");
    gltf_put_text(writer, asset, "generator", "Reel");
    gltf_write_meshes(writer);
    gltf_write_nodes(writer);
    gltf_write_clips(writer);
    gltf_write_materials(writer);
    gltf_write_lights(writer);
    put_buffer(writer, is_binary);
    if (writer->failed || writer->binary.failed || writer->scratch.failed)
        return NULL;
    return is_binary ? cJSON_PrintUnformatted(writer->root) : cJSON_Print(writer->root);
}

static bool encode(const reel_model *model, bool is_binary, reel_bytes *file, reel_error *error) {
    gltf_writer writer = {.model = model,
                          .root = cJSON_CreateObject(),
                          .images = calloc((size_t)model->image_count + 1, sizeof(int)),
                          .meshes = calloc((size_t)model->mesh_count + 1, sizeof(int))};
    size_t start = file->size;
    char *json = writer.images && writer.meshes ? print_document(&writer, is_binary) : NULL;
    if (json && is_binary)
        append_chunks(file, json, &writer.binary);
    else if (json)
        reel_bytes_print(file, "%s\n", json);
    bool is_whole = json && !file->failed;
    cJSON_free(json);
    cJSON_Delete(writer.root);
    reel_bytes_free(&writer.binary);
    reel_bytes_free(&writer.scratch);
    free(writer.images);
    free(writer.meshes);
    if (!is_whole)
        return reel_fail(error, "out of memory");
    return file->size - start <= REEL_MAX_FILE_SIZE ||
           reel_fail(error, "the model takes more than 1 GB");
}

bool reel_model_encode(const reel_model *model, reel_bytes *glb, reel_error *error) {
    return encode(model, true, glb, error);
}

bool reel_model_save(const reel_model *model, const char *path, reel_error *error) {
    bool is_binary = reel_path_has_extension(path, ".glb");
    if (!is_binary && !reel_path_has_extension(path, ".gltf"))
        return reel_fail(error, "%s: the name of a model must end in .glb or .gltf", path);
    reel_bytes file = {0};
    bool is_saved = encode(model, is_binary, &file, error)
                        ? reel_file_write(path, file.data, file.size, error)
                        : reel_fail_within(error, "%s", path);
    reel_bytes_free(&file);
    return is_saved;
}
