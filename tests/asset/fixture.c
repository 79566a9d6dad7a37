#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image_write.h>

enum {
    WIDTH = 40,
    HEIGHT = 24
};

int fixture_setup(void **state) {
    *state = calloc(1, sizeof(fixture));
    return *state == NULL;
}

int fixture_teardown(void **state) {
    fixture *file = *state;
    reel_bytes_free(&file->binary);
    reel_bytes_free(&file->views);
    reel_bytes_free(&file->accessors);
    for (int i = 0; i < file->file_count; i++)
        reel_bytes_free(&file->files[i].bytes);
    reel_model_destroy(file->model);
    free(file);
    return 0;
}

static void pad(reel_bytes *bytes, char filler) {
    while (bytes->size % 4 != 0)
        reel_bytes_append(bytes, &filler, 1);
}

int fixture_view(fixture *file, const void *data, size_t size, int stride) {
    reel_bytes_print(&file->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu",
                     file->views.size ? "," : "", file->binary.size, size);
    if (stride)
        reel_bytes_print(&file->views, ",'byteStride':%d", stride);
    reel_bytes_print(&file->views, "}");
    reel_bytes_append(&file->binary, data, size);
    pad(&file->binary, 0);
    return file->view_count++;
}

void fixture_accessor(fixture *file, const char *format, ...) {
    char members[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(members, sizeof members, format, arguments);
    va_end(arguments);
    reel_bytes_print(&file->accessors, "%s{%s}", file->accessors.size ? "," : "", members);
}

void fixture_array(fixture *file, const char *type, int component_type, const void *data,
                   size_t size) {
    int component = abs(component_type), side = type[0] == 'S' ? 1 : type[3] - '0';
    size_t component_size = component >= UNSIGNED_INT ? 4 : component >= SHORT ? 2 : 1;
    size_t count = size / component_size / (type[0] == 'M' ? side * side : side);
    fixture_accessor(file, "'bufferView':%d,'type':'%s','componentType':%d,'count':%zu%s",
                     fixture_view(file, data, size, 0), type, component, count,
                     component_type < 0 ? ",'normalized':true" : "");
}

void fixture_triangle(fixture *file) {
    fixture_array(file, "VEC3", FLOAT, DATA(float, 0, 0, 0, 1, 0, 0, 0, 1, 0));
}

void fixture_file(fixture *file, const char *name, const void *data, size_t size) {
    int index = 0;
    while (index < file->file_count && strcmp(file->files[index].name, name) != 0)
        index++;
    assert_true(index < REEL_COUNT(file->files));
    file->file_count += index == file->file_count;
    file->files[index].name = name;
    file->files[index].bytes.size = 0;
    reel_bytes_append(&file->files[index].bytes, data, size);
}

static void double_quotes(reel_bytes *text) {
    for (size_t i = 0; i < text->size; i++)
        text->data[i] = text->data[i] == '\'' ? '"' : text->data[i];
}

void fixture_text(fixture *file, const char *name, const char *json) {
    reel_bytes text = {0};
    reel_bytes_print(&text, "%s", json);
    double_quotes(&text);
    fixture_file(file, name, text.data, text.size);
    reel_bytes_free(&text);
}

static void append_chunk(reel_bytes *glb, const char type[4], const reel_bytes *contents) {
    reel_bytes_append(glb, DATA(uint32_t, (uint32_t)contents->size));
    reel_bytes_append(glb, type, 4);
    reel_bytes_append(glb, contents->data, contents->size);
}

reel_bytes fixture_glb(const fixture *file, const char *members) {
    reel_bytes json = {0}, glb = {0};
    reel_bytes_print(&json, "{'asset':{'version':'2.0'},");
    if (file->views.size)
        reel_bytes_print(&json, "'buffers':[{'byteLength':%zu}],'bufferViews':[%s],",
                         file->binary.size, (const char *)file->views.data);
    if (file->accessors.size)
        reel_bytes_print(&json, "'accessors':[%s],", (const char *)file->accessors.data);
    reel_bytes_print(&json, "%s}", members);
    double_quotes(&json);
    pad(&json, ' ');
    reel_bytes_append(&glb, "glTF", 4);
    reel_bytes_append(&glb, DATA(uint32_t, 2, (uint32_t)(28 + json.size + file->binary.size)));
    append_chunk(&glb, "JSON", &json);
    append_chunk(&glb, "BIN", &file->binary);
    reel_bytes_free(&json);
    return glb;
}

// The copy has no spare room, so that the sanitizers see any read past its end.
static bool read_file(void *context, const char *path, size_t most, reel_bytes *bytes,
                      reel_error *error) {
    (void)most;
    const fixture *file = context;
    for (int i = 0; i < file->file_count; i++) {
        const reel_bytes *stored = &file->files[i].bytes;
        if (strcmp(file->files[i].name, path) != 0)
            continue;
        *bytes = (reel_bytes){calloc(stored->size + 1, 1), stored->size, stored->size + 1};
        if (stored->size)
            memcpy(bytes->data, stored->data, stored->size);
        return true;
    }
    return reel_fail(error, "%s: no such file", path);
}

const reel_model *fixture_open(fixture *file, const char *name) {
    reel_model_destroy(file->model);
    file->error.message[0] = 0;
    file->model = reel_model_load((reel_source){read_file, file}, name, &file->error);
    if (file->model)
        assert_model_sound(file->model);
    else
        assert_memory_equal(file->error.message, name, strlen(name));
    return file->model;
}

static const reel_model *open_glb(fixture *file, const char *members) {
    reel_bytes glb = fixture_glb(file, members);
    fixture_file(file, "models/test.glb", glb.data, glb.size);
    reel_bytes_free(&glb);
    return fixture_open(file, "models/test.glb");
}

const reel_model *fixture_load(fixture *file, const char *members) {
    if (!open_glb(file, members))
        fail_msg("%s", file->error.message);
    return file->model;
}

void fixture_refuse(fixture *file, const char *members, const char *cause) {
    if (open_glb(file, members))
        fail_msg("loaded, though %s", cause);
    assert_contains(file->error.message, cause);
}

static void append_bytes(void *bytes, void *data, int size) {
    reel_bytes_append(bytes, data, (size_t)size);
}

static reel_bytes encode_gradient(bool png) {
    uint8_t pixels[HEIGHT][WIDTH][3];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            memcpy(pixels[y][x], DATA(uint8_t, 6 * x, 10 * y, 128));
    }
    reel_bytes bytes = {0};
    if (png)
        stbi_write_png_to_func(append_bytes, &bytes, WIDTH, HEIGHT, 3, pixels, 0);
    else
        stbi_write_jpg_to_func(append_bytes, &bytes, WIDTH, HEIGHT, 3, pixels, 95);
    return bytes;
}

reel_bytes fixture_png(void) {
    return encode_gradient(true);
}

reel_bytes fixture_jpeg(void) {
    return encode_gradient(false);
}
