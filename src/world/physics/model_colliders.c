// Collision geometry from models. It is kept in the asset store under the model's id, so it stays
// out of snapshots and goes when the model does.
#include <stdlib.h>

#include "world/physics/bodies.h"

enum {
    OUTLINE_DIRECTIONS = 256
};

typedef struct scaled_mesh {
    // A hash of the scale and of the surfaces.
    uint64_t key;
    reel_geometry *geometry;
} scaled_mesh;

typedef struct model_colliders {
    scaled_mesh *meshes;
    int mesh_count, mesh_capacity;
    reel_vec3 outline[OUTLINE_DIRECTIONS];
    int outline_count;
} model_colliders;

// Three corners and a surface for each triangle.
typedef struct triangle_soup {
    reel_vec3 *corners;
    uint8_t *surfaces;
    int count, corner_capacity, surface_capacity;
} triangle_soup;

static void destroy_colliders(void *asset) {
    model_colliders *colliders = asset;
    for (int i = 0; i < colliders->mesh_count; i++)
        reel_geometry_destroy(colliders->meshes[i].geometry);
    free(colliders->meshes);
    free(colliders);
}

static const world_asset *model_asset(const reel_world *world, int index) {
    return &world->state->assets[world->state->entities[index].model];
}

static model_colliders *colliders_of(reel_world *world, int index) {
    reel_asset_id id = model_asset(world, index)->id;
    const void *found = reel_assets_find(world->assets, id, REEL_ASSET_KIND_COLLIDERS);
    model_colliders *made = found ? NULL : calloc(1, sizeof *made);
    if (made)
        found =
            reel_assets_add(world->assets, id, REEL_ASSET_KIND_COLLIDERS, made, destroy_colliders);
    if (!found)
        reel_world_fail(world, "there is no memory for a collider");
    // It is a cache: what it answers does not depend on what it holds.
    return (model_colliders *)found;
}

static uint8_t surface_of(const reel_world *world, const reel_material *material) {
    uint64_t name = reel_hash_text(0, material->name);
    for (int surface = 1; surface < WORLD_SURFACES; surface++)
        if (world_bodies_of(world)->surface_materials[surface] == name && material->name[0])
            return (uint8_t)surface;
    return 0;
}

static reel_vec3 vertex_at_rest(const reel_model *model, const reel_node *node,
                                const reel_primitive *primitive, size_t vertex) {
    reel_vec3 position = primitive->positions[vertex], sum = {0, 0, 0};
    if (node->skin < 0 || primitive->influences == 0)
        return reel_mat4_point(&node->rest_matrix, position);
    const reel_skin *skin = &model->skins[node->skin];
    for (size_t i = vertex * primitive->influences; i < (vertex + 1) * primitive->influences; i++) {
        int joint = primitive->joints[i];
        reel_vec3 bound = reel_mat4_point(&skin->inverse_binds[joint], position);
        reel_vec3 posed = reel_mat4_point(&model->nodes[skin->joints[joint]].rest_matrix, bound);
        sum = reel_vec3_add_scaled(sum, posed, primitive->weights[i]);
    }
    return sum;
}

static bool add_primitive(triangle_soup *soup, const reel_model *model, const reel_node *node,
                          const reel_primitive *primitive, uint8_t surface) {
    int64_t total = (int64_t)soup->count + primitive->index_count / 3;
    if (total > INT_MAX / 8 ||
        !REEL_RESERVE(NULL, soup->corners, soup->corner_capacity, 3 * (int)total) ||
        !REEL_RESERVE(NULL, soup->surfaces, soup->surface_capacity, (int)total))
        return false;
    for (const uint32_t *index = primitive->indices; soup->count < total; soup->count++) {
        soup->surfaces[soup->count] = surface;
        for (int i = 0; i < 3; i++)
            soup->corners[3 * soup->count + i] = vertex_at_rest(model, node, primitive, *index++);
    }
    return true;
}

static bool gather(reel_world *world, int index, triangle_soup *soup) {
    const reel_model *model = world_entity_model(world, index);
    for (const reel_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        for (int i = 0; node->mesh >= 0 && i < model->meshes[node->mesh].primitive_count; i++) {
            const reel_primitive *primitive = &model->meshes[node->mesh].primitives[i];
            uint8_t surface = surface_of(world, &model->materials[primitive->material]);
            if (primitive->topology == REEL_TOPOLOGY_TRIANGLES &&
                !add_primitive(soup, model, node, primitive, surface))
                return reel_world_fail(world, "there is no memory for a collider");
        }
    }
    if (soup->count == 0)
        reel_world_fail(world, "%s: has no triangles to make a collider from",
                        model_asset(world, index)->name);
    return soup->count > 0;
}

static void free_soup(triangle_soup *soup) {
    free(soup->corners);
    free(soup->surfaces);
}

static reel_geometry *build_mesh(reel_world *world, int index, reel_vec3 scale) {
    const char *name = model_asset(world, index)->name;
    triangle_soup soup = {0};
    reel_geometry *geometry = NULL;
    if (gather(world, index, &soup)) {
        for (int i = 0; i < 3 * soup.count; i++)
            soup.corners[i] = reel_vec3_mul(soup.corners[i], scale);
        reel_triangles triangles = {soup.corners, NULL, soup.surfaces, 3 * soup.count, soup.count};
        reel_error error;
        geometry = reel_geometry_mesh(NULL, &triangles, &error);
        if (!geometry)
            reel_world_fail(world, "%s: %s", name, error.message);
        else if (reel_geometry_skipped(geometry) && !world->state->entities[index].shape)
            world_warn(world, "%s: its collider leaves out %d triangles that have no area", name,
                       reel_geometry_skipped(geometry));
    }
    free_soup(&soup);
    return geometry;
}

const reel_geometry *world_model_mesh(reel_world *world, int index, reel_vec3 scale) {
    const reel_model *model = world_entity_model(world, index);
    model_colliders *colliders = colliders_of(world, index);
    if (!colliders)
        return NULL;
    uint64_t key = reel_hash_bytes(0, &scale, sizeof scale);
    for (int i = 0; i < model->material_count; i++)
        key = reel_hash_number(key, surface_of(world, &model->materials[i]));
    for (int i = 0; i < colliders->mesh_count; i++)
        if (colliders->meshes[i].key == key)
            return colliders->meshes[i].geometry;
    if (!REEL_RESERVE(NULL, colliders->meshes, colliders->mesh_capacity,
                      colliders->mesh_count + 1)) {
        reel_world_fail(world, "there is no memory for a collider");
        return NULL;
    }
    reel_geometry *geometry = build_mesh(world, index, scale);
    if (geometry)
        colliders->meshes[colliders->mesh_count++] = (scaled_mesh){key, geometry};
    return geometry;
}

// The six ways along the axes, which keep the model's bounds, and then a spiral over the sphere.
static reel_vec3 outline_direction(int number) {
    const reel_vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    if (number < REEL_COUNT(axes))
        return axes[number];
    double golden_angle = REEL_PI * (3 - sqrt(5));
    double y = 1 - 2 * (number - 5.5) / (OUTLINE_DIRECTIONS - 6), radius = sqrt(1 - y * y);
    return reel_v3((float)(radius * reel_cos(number * golden_angle)), (float)y,
                   (float)(radius * reel_sin(number * golden_angle)));
}

static void trace_outline(model_colliders *colliders, const triangle_soup *soup, reel_vec3 size) {
    // Directions count in a space where the model fills a cube, so a long thin one keeps its shape.
    size = reel_vec3_max(size, reel_v3(1e-6f, 1e-6f, 1e-6f));
    reel_vec3 squeeze = {1 / size.x, 1 / size.y, 1 / size.z};
    for (int number = 0; number < OUTLINE_DIRECTIONS; number++) {
        reel_vec3 direction = reel_vec3_mul(outline_direction(number), squeeze);
        reel_vec3 best = soup->corners[0];
        float farthest = -INFINITY;
        for (int i = 0; i < 3 * soup->count; i++) {
            float reach = reel_vec3_dot(soup->corners[i], direction);
            if (reach > farthest) {
                farthest = reach;
                best = soup->corners[i];
            }
        }
        bool is_new = true;
        for (int i = 0; i < colliders->outline_count; i++)
            is_new &= reel_vec3_distance(colliders->outline[i], best) > 0;
        if (is_new)
            colliders->outline[colliders->outline_count++] = best;
    }
}

const reel_vec3 *world_model_outline(reel_world *world, int index, int *count) {
    model_colliders *colliders = colliders_of(world, index);
    if (!colliders)
        return NULL;
    reel_bounds bounds = world_entity_model(world, index)->bounds;
    triangle_soup soup = {0};
    if (colliders->outline_count == 0 && gather(world, index, &soup))
        trace_outline(colliders, &soup, reel_vec3_sub(bounds.max, bounds.min));
    free_soup(&soup);
    *count = colliders->outline_count;
    return *count > 0 ? colliders->outline : NULL;
}
