// Typed, checked access to the members of JSON objects.
#include "gltf.h"

#include <float.h>
#include <limits.h>
#include <string.h>

const cJSON *gltf_member(const cJSON *object, const char *key) {
    const cJSON *item =
        cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    return cJSON_IsNull(item) ? NULL : item;
}

bool gltf_require(gltf_reader *reader, const cJSON *object, const char *key) {
    if (!gltf_member(object, key))
        gltf_fail(reader, object, "'%s' is missing", key);
    return !reader->failed;
}

static const cJSON *of_type(gltf_reader *reader, const cJSON *item, int types, const char *wanted) {
    if (item && !(item->type & types))
        gltf_fail(reader, item, "expected %s", wanted);
    return reader->failed ? NULL : item;
}

const cJSON *gltf_object(gltf_reader *reader, const cJSON *object, const char *key) {
    return of_type(reader, gltf_member(object, key), cJSON_Object, "an object");
}

const cJSON *gltf_extension(gltf_reader *reader, const cJSON *object, const char *name) {
    return gltf_object(reader, gltf_object(reader, object, "extensions"), name);
}

const cJSON *gltf_array(gltf_reader *reader, const cJSON *object, const char *key) {
    return of_type(reader, gltf_member(object, key), cJSON_Array, "an array");
}

const cJSON *gltf_objects(gltf_reader *reader, const cJSON *object, const char *key) {
    const cJSON *array = gltf_array(reader, object, key), *item;
    cJSON_ArrayForEach (item, array) {
        if (!of_type(reader, item, cJSON_Object, "an object"))
            return NULL;
    }
    return array;
}

const char *gltf_text(gltf_reader *reader, const cJSON *object, const char *key) {
    return cJSON_GetStringValue(of_type(reader, gltf_member(object, key), cJSON_String, "text"));
}

bool gltf_flag(gltf_reader *reader, const cJSON *object, const char *key) {
    return cJSON_IsTrue(
        of_type(reader, gltf_member(object, key), cJSON_True | cJSON_False, "true or false"));
}

static float as_number(gltf_reader *reader, const cJSON *item, float fallback) {
    if (!of_type(reader, item, cJSON_Number, "a number"))
        return fallback;
    if (fabs(item->valuedouble) <= FLT_MAX)
        return (float)item->valuedouble;
    gltf_fail(reader, item, "the number is too large");
    return fallback;
}

float gltf_number(gltf_reader *reader, const cJSON *object, const char *key, float fallback) {
    return as_number(reader, gltf_member(object, key), fallback);
}

bool gltf_numbers(gltf_reader *reader, const cJSON *object, const char *key, void *numbers,
                  int count) {
    const cJSON *array = gltf_array(reader, object, key);
    if (!array)
        return false;
    if (cJSON_GetArraySize(array) != count)
        return gltf_fail(reader, array, "expected %d numbers, not %d", count,
                         cJSON_GetArraySize(array));
    int index;
    GLTF_EACH (reader, item, index, array) {
        float number = as_number(reader, item, 0);
        memcpy((char *)numbers + index * sizeof number, &number, sizeof number);
    }
    return !reader->failed;
}

static int as_integer(gltf_reader *reader, const cJSON *item, int low, int fallback) {
    if (!of_type(reader, item, cJSON_Number, "a whole number"))
        return fallback;
    double number = item->valuedouble;
    if (number >= low && number <= INT_MAX && number == floor(number))
        return (int)number;
    gltf_fail(reader, item, "expected a whole number from %d to %d, not %.15g", low, INT_MAX,
              number);
    return fallback;
}

int gltf_integer(gltf_reader *reader, const cJSON *object, const char *key, int low, int fallback) {
    return as_integer(reader, gltf_member(object, key), low, fallback);
}

int gltf_choice(gltf_reader *reader, const cJSON *object, const char *key,
                const char *const *names) {
    const char *text = gltf_text(reader, object, key);
    if (!text)
        return 0;
    reel_suggestion suggestion = {.wanted = text};
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0)
            return i;
    }
    for (int i = 0; names[i]; i++)
        reel_suggestion_offer(&suggestion, names[i]);
    gltf_fail(reader, gltf_member(object, key), "unknown value '%.60s'%s", text, suggestion.hint);
    return 0;
}

int gltf_as_index(gltf_reader *reader, const cJSON *item, const char *things, int count) {
    int index = as_integer(reader, item, 0, -1);
    if (index < count)
        return index;
    gltf_fail(reader, item, "there is no %s[%d]; the file has %d", things, index, count);
    return -1;
}

int gltf_index(gltf_reader *reader, const cJSON *object, const char *key, const char *things,
               int count) {
    return gltf_as_index(reader, gltf_member(object, key), things, count);
}

const char *gltf_copy_text(gltf_reader *reader, const cJSON *item) {
    if (!cJSON_IsString(item))
        return "";
    size_t size = strlen(item->valuestring) + 1;
    char *copy = gltf_alloc(reader, item, size, 1);
    return copy ? memcpy(copy, item->valuestring, size) : "";
}
