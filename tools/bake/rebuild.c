// The copy of a model that is baked into, and new vertices for it.
#include "bake.h"

#include <stdlib.h>
#include <string.h>

#include "asset/model_private.h"

// Each copy of a mesh stands in other surroundings, so each gets its own.
bool bake_copy_model(bake_job *job, const reel_model *source) {
    reel_model *model = job->model = model_derive(source, NULL);
    if (!model)
        return false;
    // A colour map and a normal map for each image, and for all that has none.
    size_t new_images = 2 * ((size_t)source->image_count + 1);
    job->images = (reel_image **)model_alloc(model, new_images, sizeof(reel_image *));
    model->images =
        (reel_image **)model_copy(model, (const void *)source->images, source->image_count,
                                  source->image_count + new_images, sizeof(reel_image *));
    model->nodes = MODEL_COPY(model, source->nodes, source->node_count, 0);
    model->materials = MODEL_COPY(model, source->materials, source->material_count, 0);
    model->meshes = model_alloc(model, source->node_count, sizeof(reel_mesh));
    model->mesh_count = 0;
    if (!job->images || !model->images || !model->nodes || !model->materials || !model->meshes)
        return false;
    for (reel_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        if (node->mesh < 0)
            continue;
        reel_mesh mesh = source->meshes[node->mesh];
        mesh.primitives = MODEL_COPY(model, mesh.primitives, mesh.primitive_count, 0);
        if (!mesh.primitives)
            return false;
        node->mesh = model->mesh_count++;
        model->meshes[node->mesh] = mesh;
    }
    return true;
}

int bake_add_image(bake_job *job, int width, int height, reel_error *error) {
    reel_image *image = reel_image_create(width, height, error);
    if (!image)
        return -1;
    job->images[job->image_count++] = image;
    job->model->images[job->model->image_count] = image;
    return job->model->image_count++;
}

// New vertices, each a copy of an old one.
typedef struct splitter {
    reel_model *model;
    int *sources, count;
    bool failed;
} splitter;

static void *pick(splitter *split, const void *items, size_t item_size) {
    char *picked = items ? model_alloc(split->model, split->count, item_size) : NULL;
    split->failed |= items && !picked;
    for (int i = 0; picked && i < split->count; i++)
        memcpy(picked + i * item_size, (const char *)items + split->sources[i] * item_size,
               item_size);
    return picked;
}
#define PICK(split, items, each) ((items) = pick(split, items, (each) * sizeof *(items)))

static void pick_vertices(splitter *split, reel_primitive *primitive, int target_count) {
    primitive->vertex_count = split->count;
    PICK(split, primitive->positions, 1);
    PICK(split, primitive->normals, 1);
    PICK(split, primitive->tangents, 1);
    PICK(split, primitive->uvs[0], 1);
    PICK(split, primitive->uvs[1], 1);
    PICK(split, primitive->colors, 1);
    if (primitive->influences > 0) {
        PICK(split, primitive->joints, primitive->influences);
        PICK(split, primitive->weights, primitive->influences);
    }
    primitive->targets = MODEL_COPY(split->model, primitive->targets, target_count, 0);
    split->failed |= !primitive->targets;
    for (int i = 0; primitive->targets && i < target_count; i++) {
        PICK(split, primitive->targets[i].positions, 1);
        PICK(split, primitive->targets[i].normals, 1);
    }
}

// `triangles` are all those of one piece. With `is_flat` no two of them share a vertex.
static bool store_piece(bake_job *job, const layout_triangle *triangles, int set, bool is_flat) {
    reel_primitive *primitive = (reel_primitive *)triangles->piece->primitive;
    size_t corners = (size_t)primitive->index_count;
    splitter split = {job->model, calloc(corners, sizeof(int))};
    // The copies of each old vertex, as lists that count from 1.
    int *newest = calloc((size_t)primitive->vertex_count, sizeof(int));
    int *older = calloc(corners, sizeof(int));
    uint32_t *indices = model_alloc(job->model, corners, sizeof *indices);
    reel_vec2 *uvs = model_alloc(job->model, corners, sizeof *uvs);
    split.failed = !split.sources || !newest || !older || !indices || !uvs;
    for (size_t corner = 0; corner < corners && !split.failed; corner++) {
        reel_vec2 uv = triangles[corner / 3].uvs[corner % 3];
        int old = (int)primitive->indices[corner], copy = is_flat ? 0 : newest[old];
        while (copy && (uvs[copy - 1].x != uv.x || uvs[copy - 1].y != uv.y))
            copy = older[copy - 1];
        if (!copy) {
            uvs[split.count] = uv;
            split.sources[split.count] = old;
            older[split.count] = newest[old];
            copy = newest[old] = ++split.count;
        }
        indices[corner] = (uint32_t)copy - 1;
    }
    if (!split.failed) {
        pick_vertices(&split, primitive, triangles->piece->target_count);
        primitive->indices = indices;
        primitive->uvs[set] = uvs;
    }
    free(split.sources);
    free(newest);
    free(older);
    return !split.failed;
}

bool bake_store_uvs(bake_job *job, const layout *sheet, int set) {
    for (int i = 0; i < sheet->count; i += posed_triangle_count(sheet->triangles[i].piece)) {
        reel_primitive *primitive = (reel_primitive *)sheet->triangles[i].piece->primitive;
        if (!store_piece(job, &sheet->triangles[i], set, job->detail && !primitive->normals) ||
            (job->detail && !bake_add_tangents(job, primitive, set)))
            return false;
    }
    return true;
}
