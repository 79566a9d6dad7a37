#include "batch.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Bounds the memory of one call. It is 65,536 sprites.
    FLUSH_VERTICES = 1 << 18,
    // Each edge of each clip can add one corner to a triangle.
    MAX_CORNERS = 4 + 4 * DRAWING_MAX_DEPTH,
};

static void describe_attribute(GLuint index, GLint count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE, sizeof(paint_vertex),
                          (const void *)offset);
}

void batch_init(paint_batch *batch, gl_device *device) {
    *batch = (paint_batch){.device = device};
    batch->vertex_array = gl_create(device, GL_KIND_VERTEX_ARRAY);
    batch->vertex_buffer = gl_create(device, GL_KIND_BUFFER);
    batch->index_buffer = gl_create(device, GL_KIND_BUFFER);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->index_buffer);
    describe_attribute(0, 2, GL_FLOAT, offsetof(paint_vertex, position));
    describe_attribute(1, 2, GL_FLOAT, offsetof(paint_vertex, uv));
    describe_attribute(2, 4, GL_UNSIGNED_SHORT, offsetof(paint_vertex, source));
    describe_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(paint_vertex, color));
    describe_attribute(4, 1, GL_FLOAT, offsetof(paint_vertex, coverage));
    glBindVertexArray(0);
}

void batch_free(paint_batch *batch) {
    gl_destroy(batch->device, GL_KIND_VERTEX_ARRAY, &batch->vertex_array);
    gl_destroy(batch->device, GL_KIND_BUFFER, &batch->vertex_buffer);
    gl_destroy(batch->device, GL_KIND_BUFFER, &batch->index_buffer);
    free(batch->vertices.items);
    free(batch->indices.items);
    free(batch->unclipped.items);
}

void batch_flush(paint_batch *batch) {
    if (batch->indices.count > 0 && !batch->is_out_of_memory) {
        gl_bind_texture(0, batch->texture.name, batch->texture.sampler);
        glBindVertexArray(batch->vertex_array);
        glBindBuffer(GL_ARRAY_BUFFER, batch->vertex_buffer);
        glBufferData(GL_ARRAY_BUFFER, batch->vertices.count * (GLsizeiptr)sizeof(paint_vertex),
                     batch->vertices.items, GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, batch->indices.count * (GLsizeiptr)sizeof(uint32_t),
                     batch->indices.items, GL_STREAM_DRAW);
        glDrawElements(GL_TRIANGLES, batch->indices.count, GL_UNSIGNED_INT, NULL);
        batch->stats.draw_calls++;
        batch->stats.triangles += batch->indices.count / 3;
    }
    batch->vertices.count = batch->indices.count = 0;
    batch->shape_vertex = batch->shape_index = 0;
    batch->texture = (paint_texture){0};
}

void batch_use_texture(paint_batch *batch, paint_texture texture) {
    if (batch->texture.name &&
        (batch->texture.name != texture.name || batch->texture.sampler != texture.sampler))
        batch_flush(batch);
    batch->texture = texture;
}

paint_vertex *batch_vertices(paint_batch *batch, int count) {
    if (!PAINT_ROOM(batch, batch->vertices, batch->vertices.count + count))
        return NULL;
    batch->vertices.count += count;
    return batch->vertices.items + batch->vertices.count - count;
}

void batch_triangle(paint_batch *batch, int a, int b, int c) {
    if (!PAINT_ROOM(batch, batch->indices, batch->indices.count + 3))
        return;
    uint32_t *indices = batch->indices.items + batch->indices.count;
    indices[0] = batch->shape_vertex + a;
    indices[1] = batch->shape_vertex + b;
    indices[2] = batch->shape_vertex + c;
    batch->indices.count += 3;
}

void batch_quad(paint_batch *batch, int a, int b, int c, int d) {
    batch_triangle(batch, a, b, c);
    batch_triangle(batch, a, c, d);
}

static float depth_inside(const paint_clip *clip, int edge, const paint_vertex *vertex) {
    return v2_dot(clip->normals[edge], vertex->position) - clip->distances[edge];
}

static paint_vertex vertex_between(const paint_vertex *a, const paint_vertex *b, float amount) {
    paint_vertex between = *a;
    between.position = v2_lerp(a->position, b->position, amount);
    between.uv = v2_lerp(a->uv, b->uv, amount);
    between.coverage = reel_lerp(a->coverage, b->coverage, amount);
    for (int i = 0; i < 4; i++)
        between.color[i] = (uint8_t)(reel_lerp(a->color[i], b->color[i], amount) + 0.5f);
    return between;
}

static int cut_polygon(const paint_clip *clip, int edge, paint_vertex *corners, int count) {
    paint_vertex kept[MAX_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= MAX_CORNERS; i++) {
        const paint_vertex *a = &corners[i], *b = &corners[(i + 1) % count];
        float depth_a = depth_inside(clip, edge, a), depth_b = depth_inside(clip, edge, b);
        if (depth_a >= 0)
            kept[kept_count++] = *a;
        // Always from the inner end, so that neighbours agree on the point to the last bit.
        if (depth_a > 0 && depth_b < 0)
            kept[kept_count++] = vertex_between(a, b, reel_max(depth_a / (depth_a - depth_b), 0));
        else if (depth_b > 0 && depth_a < 0)
            kept[kept_count++] = vertex_between(b, a, reel_max(depth_b / (depth_b - depth_a), 0));
    }
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

static void add_clipped_triangle(paint_batch *batch, const uint32_t indices[3]) {
    paint_vertex corners[MAX_CORNERS];
    int count = 3;
    for (int i = 0; i < 3; i++)
        corners[i] = batch->vertices.items[indices[i]];
    for (const paint_clip *clip = batch->clip; clip; clip = clip->outer) {
        for (int edge = 0; edge < 4; edge++)
            count = cut_polygon(clip, edge, corners, count);
    }
    int first = batch->vertices.count - batch->shape_vertex;
    paint_vertex *added = count >= 3 ? batch_vertices(batch, count) : NULL;
    if (!added)
        return;
    memcpy(added, corners, count * sizeof *corners);
    for (int i = 2; i < count; i++)
        batch_triangle(batch, first, first + i - 1, first + i);
}

static void clip_shape(paint_batch *batch) {
    bool is_whole = true;
    for (const paint_clip *clip = batch->clip; clip; clip = clip->outer) {
        for (int edge = 0; edge < 4; edge++) {
            int inside = 0;
            for (int i = batch->shape_vertex; i < batch->vertices.count; i++)
                inside += depth_inside(clip, edge, &batch->vertices.items[i]) >= 0;
            if (inside == 0) {
                batch->vertices.count = batch->shape_vertex;
                batch->indices.count = batch->shape_index;
                return;
            }
            is_whole &= inside == batch->vertices.count - batch->shape_vertex;
        }
    }
    int count = batch->indices.count - batch->shape_index;
    if (is_whole || count == 0 || !PAINT_ROOM(batch, batch->unclipped, count))
        return;
    memcpy(batch->unclipped.items, batch->indices.items + batch->shape_index,
           count * sizeof(uint32_t));
    batch->indices.count = batch->shape_index;
    for (int i = 0; i < count; i += 3)
        add_clipped_triangle(batch, batch->unclipped.items + i);
}

void batch_end_shape(paint_batch *batch) {
    if (batch->clip && !batch->is_out_of_memory)
        clip_shape(batch);
    if (batch->vertices.count > FLUSH_VERTICES)
        batch_flush(batch);
    batch->shape_vertex = batch->vertices.count;
    batch->shape_index = batch->indices.count;
}

void paint_pack_color(reel_color color, uint8_t packed[4]) {
    float alpha = reel_clamp(color.a, 0, 1) * 255;
    packed[0] = (uint8_t)(reel_clamp(color.r, 0, 1) * alpha + 0.5f);
    packed[1] = (uint8_t)(reel_clamp(color.g, 0, 1) * alpha + 0.5f);
    packed[2] = (uint8_t)(reel_clamp(color.b, 0, 1) * alpha + 0.5f);
    packed[3] = (uint8_t)(alpha + 0.5f);
}
