// Copies one primitive's vertices, indices and morph targets to the GPU.
#include "gpu_assets.h"

#include <stdlib.h>

#include <reel/hash.h>
#include <reel/memory.h>

enum {
    MAX_INFLUENCES = 8
};

static bool out_of_memory(reel_error *error) {
    return reel_fail(error, "out of memory for a mesh");
}

// Appends an array of floats to what will be the vertex buffer, and points an attribute at it.
static void add_floats(reel_bytes *buffer, int attribute, const void *values, int width,
                       int count) {
    if (!values)
        return;
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, width, GL_FLOAT, GL_FALSE, 0, (const void *)buffer->size);
    reel_bytes_append(buffer, values, sizeof(float) * width * count);
}

// Adds one set of four joints and weights. Beyond the heaviest eight, weights are shared out.
static void add_influences(reel_bytes *buffer, const reel_primitive *source, int set) {
    int kept = source->influences < MAX_INFLUENCES ? source->influences : MAX_INFLUENCES;
    glEnableVertexAttribArray(ATTRIBUTE_JOINTS + set);
    glVertexAttribIPointer(ATTRIBUTE_JOINTS + set, 4, GL_UNSIGNED_SHORT, 0,
                           (const void *)buffer->size);
    for (size_t vertex = 0; vertex < (size_t)source->vertex_count; vertex++)
        reel_bytes_append(buffer, source->joints + vertex * source->influences + set * 4,
                          4 * sizeof(uint16_t));
    glEnableVertexAttribArray(ATTRIBUTE_WEIGHTS + set);
    glVertexAttribPointer(ATTRIBUTE_WEIGHTS + set, 4, GL_FLOAT, GL_FALSE, 0,
                          (const void *)buffer->size);
    for (size_t vertex = 0; vertex < (size_t)source->vertex_count; vertex++) {
        const float *all = source->weights + vertex * source->influences;
        float sum = 0, weights[4];
        for (int i = 0; i < kept; i++)
            sum += all[i];
        for (int i = 0; i < 4; i++)
            weights[i] = all[set * 4 + i] / sum;
        reel_bytes_append(buffer, weights, sizeof weights);
    }
}

static bool upload_vertices(gl_device *device, gpu_primitive *copy, const reel_primitive *source,
                            reel_error *error) {
    int count = source->vertex_count;
    reel_bytes buffer = {0};
    copy->vertices = gl_create(device, GL_KIND_BUFFER);
    glBindBuffer(GL_ARRAY_BUFFER, copy->vertices);
    add_floats(&buffer, ATTRIBUTE_POSITION, source->positions, 3, count);
    add_floats(&buffer, ATTRIBUTE_NORMAL, source->normals, 3, count);
    add_floats(&buffer, ATTRIBUTE_TANGENT, source->tangents, 4, count);
    add_floats(&buffer, ATTRIBUTE_UV, source->uvs[0], 2, count);
    add_floats(&buffer, ATTRIBUTE_UV + 1, source->uvs[1], 2, count);
    add_floats(&buffer, ATTRIBUTE_COLOR, source->colors, 4, count);
    for (int set = 0; set * 4 < source->influences && set * 4 < MAX_INFLUENCES; set++)
        add_influences(&buffer, source, set);
    bool failed = buffer.failed;
    if (!failed)
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)buffer.size, buffer.data, GL_STATIC_DRAW);
    reel_bytes_free(&buffer);
    return !failed || out_of_memory(error);
}

static bool upload_indices(gl_device *device, gpu_primitive *copy, const reel_primitive *source,
                           reel_error *error) {
    GLsizeiptr count = source->index_count;
    copy->indices = gl_create(device, GL_KIND_BUFFER);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, copy->indices);
    // To OpenGL ES, the highest short index always means "restart".
    if (source->vertex_count > UINT16_MAX) {
        copy->index_type = GL_UNSIGNED_INT;
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, count * 4, source->indices, GL_STATIC_DRAW);
        return true;
    }
    uint16_t *shorts = calloc(count + 1, sizeof *shorts);
    if (!shorts)
        return out_of_memory(error);
    for (int i = 0; i < count; i++)
        shorts[i] = (uint16_t)source->indices[i];
    copy->index_type = GL_UNSIGNED_SHORT;
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, count * 2, shorts, GL_STATIC_DRAW);
    free(shorts);
    return true;
}

// Returns the length of the longest offset.
static float write_target(reel_vec4 *table, const reel_morph_target *target, size_t vertex_count) {
    float reach = 0;
    for (size_t i = 0; target->positions && i < vertex_count; i++) {
        table[2 * i] = vec4_from(target->positions[i], 0);
        reach = reel_max(reach, reel_vec3_length(target->positions[i]));
    }
    for (size_t i = 0; target->normals && i < vertex_count; i++)
        table[2 * i + 1] = vec4_from(target->normals[i], 0);
    return reach;
}

static bool upload_morphs(gl_device *device, gpu_primitive *copy, const reel_primitive *source,
                          int target_count, reel_error *error) {
    size_t target_size = 2 * (size_t)source->vertex_count;
    size_t rows = target_size * target_count / TABLE_WIDTH + 1;
    if (rows > (size_t)device->max_size)
        return reel_fail(error, "%d morph targets of %d vertices are too many for this device",
                         target_count, source->vertex_count);
    reel_vec4 *table = calloc(rows * TABLE_WIDTH, sizeof *table);
    copy->morph_reach = calloc(target_count, sizeof(float));
    if (!table || !copy->morph_reach) {
        free(table);
        return out_of_memory(error);
    }
    for (int i = 0; i < target_count; i++)
        copy->morph_reach[i] =
            write_target(table + i * target_size, &source->targets[i], source->vertex_count);
    gl_texture_def def = {TABLE_WIDTH, (int)rows, GL_RGBA32F, table, .nearest = true};
    copy->morphs = gl_texture_create(device, &def, error);
    free(table);
    return copy->morphs != 0;
}

// In a closed mesh each edge is walked once each way, so a sum that counts the ways against each
// other comes to nothing.
static bool is_closed(const reel_primitive *source) {
    if (source->topology != REEL_TOPOLOGY_TRIANGLES)
        return false;
    uint64_t balance = 0;
    for (int first = 0; first + 2 < source->index_count; first += 3) {
        uint64_t corners[3];
        for (int i = 0; i < 3; i++) {
            reel_vec3 position = source->positions[source->indices[first + i]];
            position = reel_vec3_add(position, reel_v3(0, 0, 0)); // -0 becomes 0
            corners[i] = reel_hash_bytes(0, &position, sizeof position);
        }
        for (int i = 0; i < 3; i++) {
            uint64_t from = corners[i], to = corners[(i + 1) % 3];
            balance += reel_hash_number(from, to) - reel_hash_number(to, from);
        }
    }
    return balance == 0;
}

static uint32_t vertex_features(const reel_primitive *source, int target_count) {
    uint32_t features = 0;
    features |= source->normals ? FEATURE_NORMALS : 0;
    features |= source->normals && source->tangents ? FEATURE_TANGENTS : 0;
    features |= source->colors ? FEATURE_COLORS : 0;
    features |= source->influences > 0 ? FEATURE_SKIN : 0;
    features |= source->influences > 4 ? FEATURE_WIDE_SKIN : 0;
    features |= target_count > 0 ? FEATURE_MORPH : 0;
    features |= source->topology == REEL_TOPOLOGY_POINTS ? FEATURE_POINTS : 0;
    return features;
}

bool gpu_primitive_init(gl_device *device, gpu_primitive *copy, const reel_primitive *source,
                        int target_count, reel_error *error) {
    static const GLenum modes[] = {[REEL_TOPOLOGY_TRIANGLES] = GL_TRIANGLES,
                                   [REEL_TOPOLOGY_LINES] = GL_LINES,
                                   [REEL_TOPOLOGY_POINTS] = GL_POINTS};
    *copy = (gpu_primitive){.vertex_array = gl_create(device, GL_KIND_VERTEX_ARRAY),
                            .mode = modes[source->topology],
                            .vertex_count = source->vertex_count,
                            .index_count = source->index_count,
                            .features = vertex_features(source, target_count),
                            .box = box_from_bounds(source->bounds),
                            .closed = is_closed(source)};
    glBindVertexArray(copy->vertex_array);
    for (int attribute = ATTRIBUTE_INSTANCE; attribute < ATTRIBUTE_COUNT; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
    return upload_vertices(device, copy, source, error) &&
           upload_indices(device, copy, source, error) &&
           (target_count == 0 || upload_morphs(device, copy, source, target_count, error)) &&
           gl_check("copying a mesh to the GPU", error);
}

void gpu_primitive_free(gl_device *device, gpu_primitive *copy) {
    gl_destroy(device, GL_KIND_VERTEX_ARRAY, &copy->vertex_array);
    gl_destroy(device, GL_KIND_BUFFER, &copy->vertices);
    gl_destroy(device, GL_KIND_BUFFER, &copy->indices);
    gl_destroy(device, GL_KIND_TEXTURE, &copy->morphs);
    free(copy->morph_reach);
}
