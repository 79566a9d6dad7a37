// URIs, buffers and buffer views.
#include "gltf.h"

#include <string.h>

#include "asset/base64.h"

static int digit_value(char digit, const char *digits) {
    const char *found = digit ? strchr(digits, digit) : NULL;
    return found ? (int)(found - digits) : -1;
}

static int hex_value(char digit) {
    return digit_value(digit >= 'A' && digit <= 'F' ? digit + ('a' - 'A') : digit,
                       "0123456789abcdef");
}

// A percent sign that starts no escape stands for itself.
static void append_unescaped(reel_bytes *bytes, const char *text) {
    uint8_t *out = reel_bytes_extend(bytes, strlen(text));
    if (!out)
        return;
    while (*text) {
        bool escape = text[0] == '%' && hex_value(text[1]) >= 0 && hex_value(text[2]) >= 0;
        *out++ = escape ? hex_value(text[1]) * 16 + hex_value(text[2]) : *text;
        text += escape ? 3 : 1;
    }
    *out = 0;
    bytes->size = out - bytes->data;
}

static bool read_data_uri(gltf_reader *reader, const cJSON *uri, reel_bytes *bytes) {
    const char *text = uri->valuestring, *comma = strchr(text, ',');
    if (!comma)
        return gltf_fail(reader, uri, "the data URI has no comma before its data");
    bool base64 = comma - text >= 7 && strncmp(comma - 7, ";base64", 7) == 0;
    append_unescaped(bytes, comma + 1);
    if (bytes->failed)
        return gltf_fail(reader, uri, "out of memory");
    return !base64 || base64_decode(bytes) ||
           gltf_fail(reader, uri, "the data is not valid base64");
}

static bool read_beside(gltf_reader *reader, const char *name, reel_bytes *bytes,
                        reel_error *error) {
    char path[REEL_PATH_SIZE];
    if (reel_path_beside(reader->path, name, path, error) &&
        reel_source_read(reader->source, path, bytes, error))
        return true;
    *bytes = (reel_bytes){0};
    return false;
}

static bool read_file_uri(gltf_reader *reader, const cJSON *uri, reel_bytes *bytes,
                          reel_error *missing) {
    const char *text = uri->valuestring;
    if (strstr(text, "://") && strncmp(text, "file://", 7) != 0)
        return reel_fail(missing, "%.200s: only files and data URIs are read", text);
    reel_bytes unescaped = {0};
    append_unescaped(&unescaped, text);
    if (unescaped.failed)
        return gltf_fail(reader, uri, "out of memory");
    char *name = (char *)unescaped.data;
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    // An absolute path is from the artist's machine: the file can only be beside the model now.
    const char *last_slash = strrchr(name, '/');
    bool absolute = name[0] == '/' || strstr(name, ":/");
    bool found = read_beside(reader, absolute ? last_slash + 1 : name, bytes, missing);
    // An exporter that does not escape means a percent sign as it stands.
    if (!found && !absolute && strchr(text, '%'))
        found = read_beside(reader, text, bytes, NULL);
    reel_bytes_free(&unescaped);
    if (found)
        gltf_earn(reader, bytes->size);
    return found;
}

bool gltf_read_uri(gltf_reader *reader, const cJSON *uri, reel_bytes *bytes, reel_error *missing) {
    missing->message[0] = 0;
    if (!cJSON_IsString(uri))
        return gltf_fail(reader, uri, "expected text");
    bool found = strncmp(uri->valuestring, "data:", 5) == 0
                     ? read_data_uri(reader, uri, bytes)
                     : read_file_uri(reader, uri, bytes, missing);
    if (reader->failed)
        reel_bytes_free(bytes);
    return found && !reader->failed;
}

static void read_buffer(gltf_reader *reader, const cJSON *json, int index) {
    gltf_require(reader, json, "byteLength");
    size_t length = gltf_integer(reader, json, "byteLength", 0, 0);
    const cJSON *uri = gltf_member(json, "uri");
    gltf_view buffer = reader->binary_chunk;
    if (uri) {
        reel_bytes *file = &reader->buffer_files[index];
        reel_error missing;
        if (!gltf_read_uri(reader, uri, file, &missing))
            gltf_fail(reader, uri, "%s", missing.message);
        buffer = (gltf_view){file->data, file->size};
    } else if (index > 0 || !buffer.data) {
        gltf_fail(reader, json, "it has no 'uri', and is not the binary chunk of a GLB file");
    }
    if (buffer.size < length) {
        const char *name = gltf_text(reader, json, "uri");
        gltf_fail(reader, json, "%.200s is cut off: it has %zu of its %zu bytes",
                  name && strncmp(name, "data:", 5) != 0 ? name : "its data", buffer.size, length);
    }
    reader->buffers[index] = (gltf_view){buffer.data, length};
}

static void read_view(gltf_reader *reader, const cJSON *json, gltf_view *view) {
    int index = gltf_index(reader, json, "buffer", "buffers", reader->buffer_count);
    size_t offset = gltf_integer(reader, json, "byteOffset", 0, 0);
    view->size = gltf_integer(reader, json, "byteLength", 1, 0);
    view->stride = gltf_integer(reader, json, "byteStride", 0, 0);
    if (!gltf_require(reader, json, "buffer") || !gltf_require(reader, json, "byteLength"))
        return;
    gltf_view buffer = reader->buffers[index];
    if (offset + view->size > buffer.size)
        gltf_fail(reader, json, "it ends at byte %zu, but buffers[%d] has only %zu",
                  offset + view->size, index, buffer.size);
    else
        view->data = buffer.data + offset;
}

void gltf_read_buffers(gltf_reader *reader) {
    const cJSON *buffers = gltf_objects(reader, reader->root, "buffers");
    const cJSON *views = gltf_objects(reader, reader->root, "bufferViews");
    reader->buffer_count = cJSON_GetArraySize(buffers);
    reader->view_count = cJSON_GetArraySize(views);
    reader->buffer_files =
        gltf_alloc_scratch(reader, buffers, reader->buffer_count, sizeof(reel_bytes));
    reader->buffers = gltf_alloc_scratch(reader, buffers, reader->buffer_count, sizeof(gltf_view));
    reader->views = gltf_alloc_scratch(reader, views, reader->view_count, sizeof(gltf_view));
    int index;
    GLTF_EACH (reader, json, index, buffers) {
        read_buffer(reader, json, index);
    }
    GLTF_EACH (reader, json, index, views) {
        read_view(reader, json, &reader->views[index]);
    }
}
