// From the file's bytes to JSON: the GLB container, text encodings and syntax errors.
#include "gltf.h"

#include <string.h>

#include "asset/json_limits.h"

enum {
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

static uint32_t little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool split_glb(gltf_reader *reader, gltf_view *json) {
    const uint8_t *data = reader->file.data;
    size_t size = reader->file.size;
    if (size < HEADER_SIZE)
        return gltf_fail(reader, NULL, "the file is cut off within its header");
    if (little_endian(data + 4) != 2)
        return gltf_fail(reader, NULL, "GLB version %u is not supported; export it as glTF 2.0",
                         little_endian(data + 4));
    size_t length = little_endian(data + 8);
    if (length > size)
        return gltf_fail(reader, NULL, "the file is cut off: it has %zu of its %zu bytes", size,
                         length);
    *json = (gltf_view){0};
    for (size_t at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= length;) {
        gltf_view chunk = {data + at + CHUNK_HEADER_SIZE, little_endian(data + at)};
        if (chunk.size > length - at - CHUNK_HEADER_SIZE)
            return gltf_fail(reader, NULL, "the chunk at byte %zu runs past the end of the file",
                             at);
        if (at == HEADER_SIZE && memcmp(data + at + 4, "JSON", 4) == 0)
            *json = chunk;
        else if (memcmp(data + at + 4, "BIN", 4) == 0 && !reader->binary_chunk.data)
            reader->binary_chunk = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    // Some exporters pad with zeros instead of spaces.
    while (json->size > 0 && json->data[json->size - 1] == 0)
        json->size--;
    return json->data || gltf_fail(reader, NULL, "the file does not start with a JSON chunk");
}

// cJSON blames a place inside an unfinished text, which misleads; open brackets tell the truth.
static bool is_unfinished(const char *text) {
    int depth = 0;
    bool quoted = false;
    for (const char *at = text; *at; at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"' || (quoted && *at == '\n'))
            quoted = !quoted;
        else if (!quoted)
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    }
    return depth > 0;
}

static void fail_syntax(gltf_reader *reader, const char *text, const char *place) {
    int line = 1, column = 1;
    for (const char *at = text; at < place; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    bool on_last_line = !strchr(place, '\n') || place[strspn(place, " \t\n")] == 0;
    int shown = (int)strcspn(place, "\n");
    if (on_last_line && is_unfinished(text))
        reel_fail(reader->error, "the JSON is cut off, or lacks a closing bracket");
    else
        reel_fail(reader->error, "the JSON is not valid at or just before '%.*s'",
                  shown < 24 ? shown : 24, place);
    reel_fail_within(reader->error, "%s:%d:%d", reader->path, line, column);
    reader->failed = true;
}

// cJSON swaps the locale's decimal point in before it calls strtod, so numbers are read the same
// under a locale that writes a comma.
static void parse(gltf_reader *reader, const char *text) {
    const char *start = text + strspn(text, " \t\n"), *end = text;
    if (strncmp(start, "version https://git-lfs", 23) == 0)
        gltf_fail(reader, NULL, "this is a Git LFS pointer, not a model; run 'git lfs pull'");
    else if (*start != '{')
        gltf_fail(reader, NULL, "this is not a glTF or GLB model");
    if (reader->failed)
        return;
    reader->root = cJSON_ParseWithOpts(text, &end, true);
    if (!reader->root)
        fail_syntax(reader, text, end);
}

void gltf_read_document(gltf_reader *reader) {
    if (!reel_source_read(reader->source, reader->path, &reader->file, reader->error)) {
        reader->file = (reel_bytes){0};
        reader->failed = true;
        return;
    }
    gltf_view json = {reader->file.data, reader->file.size};
    gltf_earn(reader, json.size);
    if (json.size == 0)
        gltf_fail(reader, NULL, "the file is empty");
    else if (json.size >= 4 && memcmp(json.data, "glTF", 4) == 0)
        split_glb(reader, &json);
    reel_error excess;
    if (!reader->failed && !json_check_limits(json.data, json.size, &excess))
        gltf_fail(reader, NULL, "%s", excess.message);
    if (reader->failed)
        return;
    reel_bytes text = {0};
    reel_bytes_append(&text, json.data, json.size);
    if (text.failed || !reel_text_normalize(&text))
        gltf_fail(reader, NULL, "out of memory");
    else
        parse(reader, text.data ? (const char *)text.data : "");
    reel_bytes_free(&text);
}
