#include "batch.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Bounds the memory of one call. It is 65,536 sprites.
    FLUSH_VERTICES = 1 << 18,
    // Each edge of each clip can add one corner to a triangle.
    MAX_CORNERS = 8 + 4 * DRAWING_MAX_DEPTH,
};

// What is left of a triangle.
typedef struct polygon {
    int count;
    paint_vertex corners[MAX_CORNERS];
} polygon;

static void describe_attribute(GLuint index, GLint count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE, sizeof(paint_vertex),
                          (const void *)offset);
}

static GLuint make_sampler(gl_device *device, GLint smaller, GLint larger) {
    GLuint sampler = gl_create(device, GL_KIND_SAMPLER);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, smaller);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, larger);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

void batch_init(paint_batch *batch, gl_device *device) {
    *batch = (paint_batch){.device = device};
    batch->vertex_array = gl_create(device, GL_KIND_VERTEX_ARRAY);
    batch->vertex_buffer = gl_create(device, GL_KIND_BUFFER);
    batch->index_buffer = gl_create(device, GL_KIND_BUFFER);
    batch->nearest = make_sampler(device, GL_NEAREST, GL_NEAREST);
    batch->linear = make_sampler(device, GL_LINEAR, GL_LINEAR);
    batch->mipmapped = make_sampler(device, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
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
    gl_destroy(batch->device, GL_KIND_SAMPLER, &batch->nearest);
    gl_destroy(batch->device, GL_KIND_SAMPLER, &batch->linear);
    gl_destroy(batch->device, GL_KIND_SAMPLER, &batch->mipmapped);
    free(batch->vertices.items);
    free(batch->indices.items);
    free(batch->unclipped.items);
}

void batch_bind_texture(const paint_batch *batch, int unit, paint_texture texture) {
    GLuint smooth = texture.is_shrunk ? batch->mipmapped : batch->linear;
    gl_bind_texture(unit, texture.name, texture.is_hard ? batch->nearest : smooth);
}

void batch_flush(paint_batch *batch) {
    if (batch->indices.count > 0 && !batch->is_out_of_memory) {
        batch_bind_texture(batch, 0, batch->texture);
        glBindVertexArray(batch->vertex_array);
        glBindBuffer(GL_ARRAY_BUFFER, batch->vertex_buffer);
        glBufferData(GL_ARRAY_BUFFER, batch->vertices.count * (GLsizeiptr)sizeof(paint_vertex),
                     batch->vertices.items, GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, batch->indices.count * (GLsizeiptr)sizeof(uint32_t),
                     batch->indices.items, GL_STREAM_DRAW);
        gl_draw(batch->device, &(gl_call){GL_ROLE_FLAT, "2D", GL_TRIANGLES, batch->indices.count,
                                          GL_UNSIGNED_INT});
        batch->stats.draw_calls++;
        batch->stats.triangles += batch->indices.count / 3;
    }
    batch->vertices.count = batch->indices.count = 0;
    batch->shape_vertex = batch->shape_index = 0;
    batch->texture = (paint_texture){0};
}

void batch_use_texture(paint_batch *batch, paint_texture texture) {
    if (batch->texture.name &&
        (batch->texture.name != texture.name || batch->texture.is_hard != texture.is_hard))
        batch_flush(batch);
    texture.is_shrunk |= batch->texture.is_shrunk;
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
    // Infinite corners make it NaN.
    amount = reel_max(amount, 0);
    between.position = v2_lerp(a->position, b->position, amount);
    between.uv = v2_lerp(a->uv, b->uv, amount);
    between.coverage = reel_lerp(a->coverage, b->coverage, amount);
    paint_mix_colors(a->color, b->color, amount, between.color);
    return between;
}

// Keeps the part that is at least `depth` inside the edge; or for a `side` of -1, at most that.
static void cut_polygon(polygon *shape, const paint_clip *clip, int edge, float depth, float side) {
    polygon kept;
    kept.count = 0;
    for (int i = 0; i < shape->count && kept.count + 2 <= MAX_CORNERS; i++) {
        const paint_vertex *a = &shape->corners[i], *b = &shape->corners[(i + 1) % shape->count];
        float depth_a = depth_inside(clip, edge, a) - depth;
        float depth_b = depth_inside(clip, edge, b) - depth;
        if (depth_a * side >= 0)
            kept.corners[kept.count++] = *a;
        // Always from the inner end, so that neighbours agree on the point to the last bit.
        if (depth_a > 0 && depth_b < 0)
            kept.corners[kept.count++] = vertex_between(a, b, depth_a / (depth_a - depth_b));
        else if (depth_b > 0 && depth_a < 0)
            kept.corners[kept.count++] = vertex_between(b, a, depth_b / (depth_b - depth_a));
    }
    memcpy(shape->corners, kept.corners, kept.count * sizeof(paint_vertex));
    shape->count = kept.count;
}

static void add_polygon(paint_batch *batch, const polygon *shape) {
    int first = batch->vertices.count - batch->shape_vertex;
    paint_vertex *added = shape->count >= 3 ? batch_vertices(batch, shape->count) : NULL;
    if (!added)
        return;
    memcpy(added, shape->corners, shape->count * sizeof(paint_vertex));
    for (int i = 2; i < shape->count; i++)
        batch_triangle(batch, first, first + i - 1, first + i);
}

// Splits off the strip along each edge, from `edge` on, and fades it out.
static void add_faded_polygon(paint_batch *batch, polygon *shape, int edge) {
    for (; edge < 4 && shape->count >= 3; edge++) {
        polygon strip;
        strip.count = shape->count;
        memcpy(strip.corners, shape->corners, shape->count * sizeof(paint_vertex));
        cut_polygon(shape, batch->clip, edge, 0.5f, 1);
        cut_polygon(&strip, batch->clip, edge, 0.5f, -1);
        cut_polygon(&strip, batch->clip, edge, -0.5f, 1);
        for (paint_vertex *corner = strip.corners; corner < strip.corners + strip.count; corner++)
            corner->coverage *= reel_clamp(depth_inside(batch->clip, edge, corner) + 0.5f, 0, 1);
        add_faded_polygon(batch, &strip, edge + 1);
    }
    add_polygon(batch, shape);
}

static void add_clipped_triangle(paint_batch *batch, const uint32_t indices[3]) {
    polygon shape;
    shape.count = 3;
    for (int i = 0; i < 3; i++)
        shape.corners[i] = batch->vertices.items[indices[i]];
    bool is_smooth = batch->clip->is_smooth;
    for (const paint_clip *clip = is_smooth ? batch->clip->outer : batch->clip; clip;
         clip = clip->outer) {
        for (int edge = 0; edge < 4; edge++)
            cut_polygon(&shape, clip, edge, 0, 1);
    }
    if (is_smooth)
        add_faded_polygon(batch, &shape, 0);
    else
        add_polygon(batch, &shape);
}

static void clip_shape(paint_batch *batch) {
    bool is_whole = true;
    for (const paint_clip *clip = batch->clip; clip; clip = clip->outer) {
        for (int edge = 0; edge < 4; edge++) {
            float least = INFINITY, most = -INFINITY, fringe = clip->is_smooth ? 0.5f : 0;
            for (int i = batch->shape_vertex; i < batch->vertices.count; i++) {
                float depth = depth_inside(clip, edge, &batch->vertices.items[i]);
                least = reel_min(least, depth);
                most = reel_max(most, depth);
            }
            if (most <= -fringe) {
                batch->vertices.count = batch->shape_vertex;
                batch->indices.count = batch->shape_index;
                return;
            }
            is_whole &= least >= fringe;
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

static uint8_t to_byte(float level) {
    float raised = level + 0.5f;
    return (uint8_t)raised;
}

void paint_pack_color(reel_color color, uint8_t packed[4]) {
    float alpha = reel_clamp(color.a, 0, 1) * 255;
    packed[0] = to_byte(reel_clamp(color.r, 0, 1) * alpha);
    packed[1] = to_byte(reel_clamp(color.g, 0, 1) * alpha);
    packed[2] = to_byte(reel_clamp(color.b, 0, 1) * alpha);
    packed[3] = to_byte(alpha);
}

void paint_mix_colors(const uint8_t from[4], const uint8_t to[4], float amount, uint8_t mixed[4]) {
    for (int i = 0; i < 4; i++)
        mixed[i] = to_byte(reel_lerp(from[i], to[i], amount));
}
