// JSON values, buffer views and accessors.
#include "writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cJSON *gltf_put(gltf_writer *writer, cJSON *owner, const char *key, cJSON *value) {
    if (key ? cJSON_AddItemToObject(owner, key, value) : cJSON_AddItemToArray(owner, value))
        return value;
    cJSON_Delete(value);
    writer->failed = true;
    return NULL;
}

cJSON *gltf_put_object(gltf_writer *writer, cJSON *owner, const char *key) {
    cJSON *found = cJSON_GetObjectItemCaseSensitive(owner, key);
    return found ? found : gltf_put(writer, owner, key, cJSON_CreateObject());
}

cJSON *gltf_put_array(gltf_writer *writer, cJSON *owner, const char *key) {
    cJSON *found = cJSON_GetObjectItemCaseSensitive(owner, key);
    return found ? found : gltf_put(writer, owner, key, cJSON_CreateArray());
}

cJSON *gltf_put_item(gltf_writer *writer, cJSON *owner, const char *key) {
    return gltf_put_object(writer, gltf_put_array(writer, owner, key), NULL);
}

void gltf_put_integer(gltf_writer *writer, cJSON *owner, const char *key, int64_t number) {
    gltf_put(writer, owner, key, cJSON_CreateNumber((double)number));
}

// The shortest decimal that reads back as the same float.
void gltf_put_float(gltf_writer *writer, cJSON *owner, const char *key, float number) {
    char text[32] = "0";
    for (int digits = 6; digits <= 9 && isfinite(number); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)number);
        if ((float)strtod(text, NULL) == number)
            break;
    }
    gltf_put(writer, owner, key, cJSON_CreateNumber(strtod(text, NULL)));
}

void gltf_put_floats(gltf_writer *writer, cJSON *owner, const char *key, const void *floats,
                     int count) {
    cJSON *array = gltf_put_array(writer, owner, key);
    for (int i = 0; i < count; i++)
        gltf_put_float(writer, array, NULL, ((const float *)floats)[i]);
}

void gltf_put_text(gltf_writer *writer, cJSON *owner, const char *key, const char *text) {
    if (key && !*text)
        return;
    reel_bytes clean = {0};
    while (*text)
        reel_utf8_append(&clean, reel_utf8_next(&text));
    writer->failed |= clean.failed;
    gltf_put(writer, owner, key, cJSON_CreateString(clean.data ? (const char *)clean.data : ""));
    reel_bytes_free(&clean);
}

cJSON *gltf_put_extension(gltf_writer *writer, cJSON *owner, const char *name) {
    cJSON *used = gltf_put_array(writer, writer->root, "extensionsUsed");
    const cJSON *listed = used ? used->child : NULL;
    while (listed && strcmp(listed->valuestring, name) != 0)
        listed = listed->next;
    if (!listed)
        gltf_put_text(writer, used, NULL, name);
    return gltf_put_object(writer, gltf_put_object(writer, owner, "extensions"), name);
}

int gltf_put_view(gltf_writer *writer, int target) {
    cJSON *view = gltf_put_item(writer, writer->root, "bufferViews");
    gltf_put_integer(writer, view, "buffer", 0);
    gltf_put_integer(writer, view, "byteOffset", (int64_t)writer->binary.size);
    gltf_put_integer(writer, view, "byteLength", (int64_t)writer->scratch.size);
    if (target)
        gltf_put_integer(writer, view, "target", target);
    reel_bytes_append(&writer->binary, writer->scratch.data, writer->scratch.size);
    reel_bytes_append(&writer->binary, "\0\0\0", -writer->binary.size % 4);
    writer->scratch.size = 0;
    return writer->view_count++;
}

static void put_bounds(gltf_writer *writer, cJSON *accessor, size_t count, int width) {
    const float *numbers = (const float *)writer->scratch.data;
    float low[3] = {0}, high[3] = {0};
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < width; axis++) {
            float number = numbers[i * width + axis];
            low[axis] = i ? reel_min(low[axis], number) : number;
            high[axis] = i ? reel_max(high[axis], number) : number;
        }
    }
    gltf_put_floats(writer, accessor, "min", low, width);
    gltf_put_floats(writer, accessor, "max", high, width);
}

int gltf_put_accessor(gltf_writer *writer, gltf_layout layout) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    size_t count =
        writer->scratch.size / layout.width / (layout.component == GLTF_UNSIGNED_SHORT ? 2 : 4);
    cJSON *accessor = gltf_put_item(writer, writer->root, "accessors");
    gltf_put_integer(writer, accessor, "componentType", layout.component);
    gltf_put_integer(writer, accessor, "count", (int64_t)count);
    gltf_put_text(writer, accessor, "type", types[layout.width]);
    if (layout.has_bounds)
        put_bounds(writer, accessor, count, layout.width);
    gltf_put_integer(writer, accessor, "bufferView", gltf_put_view(writer, layout.target));
    return writer->accessor_count++;
}
