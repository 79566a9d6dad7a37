// Accessors: checked against their views up front, and decoded when something uses them.
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

enum {
    BYTE = 5120,
    UNSIGNED_BYTE,
    SHORT,
    UNSIGNED_SHORT,
    UNSIGNED_INT = 5125,
    FLOAT
};

static const char *const type_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
static const struct {
    int rows, columns;
} type_shapes[] = {{1, 1}, {2, 1}, {3, 1}, {4, 1}, {2, 2}, {3, 3}, {4, 4}};

static size_t size_of_component(int type) {
    return type >= UNSIGNED_INT ? 4 : type >= SHORT ? 2 : 1;
}

static bool is_unsigned(int type) {
    return type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT;
}

static int read_component_type(gltf_reader *reader, const cJSON *json) {
    gltf_require(reader, json, "componentType");
    int type = gltf_integer(reader, json, "componentType", 0, FLOAT);
    if (type < BYTE || type > FLOAT || type == UNSIGNED_INT - 1)
        gltf_fail(reader, gltf_member(json, "componentType"), "%d is not a component type", type);
    return type;
}

// Where the `count` elements are that `json` points to. A failure is blamed on `counted`'s count.
static gltf_view locate(gltf_reader *reader, const cJSON *json, const cJSON *counted, int count,
                        size_t element_size) {
    int index = gltf_index(reader, json, "bufferView", "bufferViews", reader->view_count);
    size_t offset = gltf_integer(reader, json, "byteOffset", 0, 0);
    if (index < 0 || reader->failed)
        return (gltf_view){0};
    gltf_view view = reader->views[index];
    size_t stride = view.stride ? view.stride : element_size;
    uint64_t end = offset + (uint64_t)stride * (count - 1) + element_size;
    if (stride < element_size)
        gltf_fail(reader, json,
                  "its elements take %zu bytes, but the stride of bufferViews[%d] is %zu",
                  element_size, index, stride);
    else if (end > view.size)
        gltf_fail(reader, gltf_member(counted, "count"),
                  "%d elements end at byte %llu, but bufferViews[%d] has only %zu", count,
                  (unsigned long long)end, index, view.size);
    return reader->failed ? (gltf_view){0} : (gltf_view){view.data + offset, end - offset, stride};
}

static void read_sparse(gltf_reader *reader, const cJSON *json, gltf_accessor *accessor) {
    const cJSON *indices = gltf_object(reader, json, "indices");
    const cJSON *values = gltf_object(reader, json, "values");
    int count = gltf_integer(reader, json, "count", 0, 0);
    if (!gltf_require(reader, json, "count") || count == 0)
        return;
    gltf_require(reader, json, "indices");
    gltf_require(reader, json, "values");
    gltf_require(reader, indices, "bufferView");
    gltf_require(reader, values, "bufferView");
    int type = read_component_type(reader, indices);
    if (!is_unsigned(type))
        gltf_fail(reader, indices, "sparse indices must be unsigned integers");
    if (count > accessor->count)
        gltf_fail(reader, gltf_member(json, "count"), "it replaces %d of only %d elements", count,
                  accessor->count);
    accessor->sparse_count = count;
    accessor->sparse_index_type = type;
    accessor->sparse_indices = locate(reader, indices, json, count, size_of_component(type));
    accessor->sparse_values = locate(reader, values, json, count, accessor->element_size);
}

static void read_accessor(gltf_reader *reader, const cJSON *json, gltf_accessor *accessor) {
    gltf_require(reader, json, "type");
    gltf_require(reader, json, "count");
    int type = gltf_choice(reader, json, "type", type_names), columns = type_shapes[type].columns;
    accessor->json = json;
    accessor->count = gltf_integer(reader, json, "count", 1, 1);
    accessor->component_type = read_component_type(reader, json);
    accessor->normalized = gltf_flag(reader, json, "normalized");
    accessor->rows = type_shapes[type].rows;
    accessor->width = accessor->rows * columns;
    accessor->component_size = size_of_component(accessor->component_type);
    accessor->column_size = accessor->rows * accessor->component_size;
    // Each column of a matrix starts on a multiple of four bytes.
    if (columns > 1)
        accessor->column_size = (accessor->column_size + 3) / 4 * 4;
    accessor->element_size = accessor->column_size * columns;
    accessor->dense = locate(reader, json, json, accessor->count, accessor->element_size);
    const cJSON *sparse = gltf_object(reader, json, "sparse");
    if (sparse)
        read_sparse(reader, sparse, accessor);
}

void gltf_read_accessors(gltf_reader *reader) {
    const cJSON *accessors = gltf_objects(reader, reader->root, "accessors");
    reader->accessor_count = cJSON_GetArraySize(accessors);
    reader->accessors =
        gltf_alloc_scratch(reader, accessors, reader->accessor_count, sizeof(gltf_accessor));
    int index;
    GLTF_EACH (reader, json, index, accessors) {
        read_accessor(reader, json, &reader->accessors[index]);
    }
}

gltf_accessor *gltf_find_accessor(gltf_reader *reader, const cJSON *item, int width, int count) {
    int index = gltf_as_index(reader, item, "accessors", reader->accessor_count);
    if (index < 0)
        return NULL;
    gltf_accessor *accessor = &reader->accessors[index];
    if (width > 0 && accessor->width != width)
        gltf_fail(reader, item, "accessors[%d] has %d numbers an element, where %d are needed",
                  index, accessor->width, width);
    else if (count > 0 && accessor->count != count)
        gltf_fail(reader, item, "accessors[%d] has %d elements, where %d are needed", index,
                  accessor->count, count);
    return reader->failed ? NULL : accessor;
}

static inline uint32_t read_bits(const uint8_t *bytes, size_t size) {
    if (size == 4)
        return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
               (uint32_t)bytes[3] << 24;
    return size == 2 ? bytes[0] | (uint32_t)bytes[1] << 8 : bytes[0];
}

static inline float to_float(const gltf_accessor *accessor, uint32_t bits) {
    float value;
    switch (accessor->component_type) {
    case FLOAT:
        memcpy(&value, &bits, sizeof value);
        return value;
    case BYTE:
        value = (float)(int8_t)bits;
        return accessor->normalized ? reel_max(value / INT8_MAX, -1) : value;
    case SHORT:
        value = (float)(int16_t)bits;
        return accessor->normalized ? reel_max(value / INT16_MAX, -1) : value;
    default:
        value = (float)bits;
        return accessor->normalized ? value / (float)((1ULL << 8 * accessor->component_size) - 1)
                                    : value;
    }
}

// Writes element `index` of `out`, an array of uint32_t or of floats.
static inline void decode_element(const gltf_accessor *accessor, const uint8_t *column,
                                  bool integers, void *out, size_t index) {
    size_t at = index * accessor->width, end = at + accessor->width;
    for (; at < end; column += accessor->column_size) {
        for (int row = 0; row < accessor->rows; row++, at++) {
            uint32_t bits =
                read_bits(column + row * accessor->component_size, accessor->component_size);
            if (integers)
                ((uint32_t *)out)[at] = bits;
            else
                ((float *)out)[at] = to_float(accessor, bits);
        }
    }
}

static bool check_finite(gltf_reader *reader, const gltf_accessor *accessor, const float *numbers) {
    size_t count = (size_t)accessor->count * accessor->width;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i]))
            return gltf_fail(reader, accessor->json, "element %zu holds NaN or infinity",
                             i / accessor->width);
    }
    return true;
}

// `out` starts zeroed.
static bool decode_into(gltf_reader *reader, const gltf_accessor *accessor, bool integers,
                        void *out) {
    if (integers && !is_unsigned(accessor->component_type))
        return gltf_fail(reader, gltf_member(accessor->json, "componentType"),
                         "indices and joints must be unsigned integers");
    gltf_view dense = accessor->dense, indices = accessor->sparse_indices,
              values = accessor->sparse_values;
    for (int i = 0; dense.data && i < accessor->count; i++)
        decode_element(accessor, dense.data + i * dense.stride, integers, out, i);
    for (int i = 0; i < accessor->sparse_count; i++) {
        uint32_t index = read_bits(indices.data + i * indices.stride,
                                   size_of_component(accessor->sparse_index_type));
        if (index >= (uint32_t)accessor->count)
            return gltf_fail(reader, gltf_member(accessor->json, "sparse"),
                             "it replaces element %u of only %d", index, accessor->count);
        decode_element(accessor, values.data + i * values.stride, integers, out, index);
    }
    return integers || check_finite(reader, accessor, out);
}

void *gltf_decode_copy(gltf_reader *reader, const gltf_accessor *accessor, bool integers) {
    size_t element_size = accessor->width * sizeof(float);
    if (!gltf_spend(reader, accessor->json, accessor->count * element_size))
        return NULL;
    void *elements = calloc(accessor->count, element_size);
    if (!elements)
        gltf_fail(reader, accessor->json, "out of memory");
    else if (decode_into(reader, accessor, integers, elements))
        return elements;
    free(elements);
    return NULL;
}

// Doubles, because the square of a float may overflow. Zero becomes a unit along `fallback_axis`.
static void normalize_all(float *numbers, int count, int width, int fallback_axis) {
    for (float *vector = numbers; vector < numbers + (size_t)count * width; vector += width) {
        double square = 0;
        for (int i = 0; i < width; i++)
            square += (double)vector[i] * vector[i];
        double length = sqrt(square);
        for (int i = 0; i < width; i++)
            vector[i] = length > 0 ? (float)(vector[i] / length) : (float)(i == fallback_axis);
    }
}

// In place, from the end, so that nothing is overwritten before it has moved.
static void add_alpha(float *numbers, size_t count) {
    for (size_t i = count; i-- > 0;) {
        memmove(numbers + i * 4, numbers + i * 3, 3 * sizeof *numbers);
        numbers[i * 4 + 3] = 1;
    }
}

void *gltf_decode(gltf_reader *reader, gltf_accessor *accessor, gltf_form form) {
    if (!accessor || reader->failed)
        return NULL;
    if (accessor->forms[form])
        return accessor->forms[form];
    int width = form == GLTF_FORM_COLORS ? 4 : accessor->width;
    void *elements = gltf_alloc(reader, gltf_member(accessor->json, "count"), accessor->count,
                                width * sizeof(float));
    if (!elements || !decode_into(reader, accessor, form == GLTF_FORM_INTEGERS, elements))
        return NULL;
    if (form == GLTF_FORM_NORMALS || form == GLTF_FORM_ROTATIONS)
        normalize_all(elements, accessor->count, width, form == GLTF_FORM_NORMALS ? 1 : 3);
    if (accessor->width < width)
        add_alpha(elements, accessor->count);
    accessor->forms[form] = elements;
    return elements;
}
