// Questions about a posed entity: where its nodes and vertices are, and where a ray meets it.
#include <string.h>

#include "animator.h"

// How far outside a triangle a ray still meets it, so that none slips between two.
#define EDGE_SLACK 1e-5f

typedef struct posed_entity {
    animated_entity entity;
    reel_mat4 placement;
    reel_posed_model posed;
    // The nodes that are asked about.
    int first_node, end_node;
} posed_entity;

static bool begin_query(reel_world *world, reel_entity entity, const char *node,
                        posed_entity *query) {
    if (!animation_read(world, entity, &query->entity) ||
        !animation_pose(world, &query->entity, &query->posed))
        return false;
    int index = query->entity.index;
    reel_transform place = animation_placement(world, index);
    query->placement = reel_transform_matrix(&place);
    query->posed.placement = &query->placement;
    query->first_node = node ? world_entity_node(world, index, node) : 0;
    query->end_node = node ? query->first_node + 1 : query->entity.model->node_count;
    return query->first_node >= 0;
}

static bool begin_mesh_query(reel_world *world, reel_entity entity, const char *node,
                             posed_entity *query) {
    return animation_has_model(world, entity) &&
           begin_query(world, entity, node && node[0] ? node : NULL, query);
}

static reel_transform node_transform(reel_world *world, reel_entity entity, const char *name) {
    posed_entity query;
    int node = begin_query(world, entity, NULL, &query) ? animation_node(world, &query.entity, name)
                                                        : WORLD_NONE;
    if (node < 0)
        return REEL_TRANSFORM_IDENTITY;
    const reel_mat4 *matrix = query.posed.matrices ? &query.posed.matrices[node]
                                                   : &query.entity.model->nodes[node].rest_matrix;
    reel_mat4 placed = reel_mat4_mul(&query.placement, matrix);
    return reel_mat4_decompose(&placed);
}

reel_vec3 reel_entity_node_position(reel_world *world, reel_entity entity, const char *node) {
    return node_transform(world, entity, node).position;
}

reel_quat reel_entity_node_rotation(reel_world *world, reel_entity entity, const char *node) {
    return node_transform(world, entity, node).rotation;
}

// How many primitives a node shows on this entity.
static int shown_primitives(const reel_world *world, const posed_entity *query, int node) {
    const reel_model *model = query->entity.model;
    const world_entity *owner = &world->state->entities[query->entity.index];
    if (model->nodes[node].mesh < 0)
        return 0;
    for (int i = 0; i < owner->node_look_count; i++)
        for (int above = node; owner->node_looks[i].hidden && above >= 0;
             above = model->nodes[above].parent)
            if (owner->node_looks[i].node == above)
                return 0;
    return model->meshes[model->nodes[node].mesh].primitive_count;
}

static const reel_primitive *primitive_of(const posed_entity *query, int node, int part) {
    const reel_model *model = query->entity.model;
    return &model->meshes[model->nodes[node].mesh].primitives[part];
}

// The vertices of a primitive in the world, until the next call. NULL if that fails the world.
static const reel_vec3 *skin_primitive(reel_world *world, const posed_entity *query, int node,
                                       int part) {
    animation_scratch *scratch = animation_scratch_of(world);
    int count = primitive_of(query, node, part)->vertex_count;
    if (REEL_RESERVE(NULL, scratch->vertices, scratch->vertex_capacity, count) &&
        reel_poser_skin(scratch->poser, &query->posed, node, part, scratch->vertices, NULL, NULL))
        return scratch->vertices;
    reel_world_fail(world, "out of memory");
    return NULL;
}

bool reel_entity_mesh_bounds(reel_world *world, reel_entity entity, const char *node,
                             reel_bounds *bounds) {
    if (!node && reel_entity_exists(world, entity) && !animation_has_model(world, entity))
        return false;
    *bounds = REEL_BOUNDS_EMPTY;
    posed_entity query;
    if (!begin_mesh_query(world, entity, node, &query))
        return false;
    for (int each = query.first_node; each < query.end_node; each++) {
        reel_bounds box;
        if (shown_primitives(world, &query, each) == 0)
            continue;
        if (!reel_poser_bounds(animation_scratch_of(world)->poser, &query.posed, each, &box, NULL))
            return reel_world_fail(world, "out of memory");
        *bounds = reel_bounds_union(*bounds, box);
    }
    return bounds->min.x <= bounds->max.x;
}

int reel_entity_mesh_vertices(reel_world *world, reel_entity entity, const char *node,
                              reel_vec3 *vertices, int capacity) {
    posed_entity query;
    if (!begin_mesh_query(world, entity, node, &query))
        return 0;
    int total = 0;
    for (int each = query.first_node; each < query.end_node; each++) {
        for (int part = 0; part < shown_primitives(world, &query, each); part++) {
            int count = primitive_of(&query, each, part)->vertex_count;
            int wanted = count < capacity - total ? count : capacity - total;
            const reel_vec3 *skinned =
                wanted > 0 ? skin_primitive(world, &query, each, part) : NULL;
            if (skinned)
                memcpy(vertices + total, skinned, wanted * sizeof *vertices);
            total += count;
        }
    }
    return total;
}

typedef struct ray_search {
    reel_vec3 origin, direction;
    reel_mesh_hit *hit;
    // Each corner's share of the point that was hit last.
    float shares[3];
} ray_search;

// Möller and Trumbore's test, from either side. True if the triangle is the nearest so far.
static bool meet_triangle(ray_search *ray, const reel_vec3 *vertices, const uint32_t *corners) {
    reel_vec3 first = reel_vec3_sub(vertices[corners[1]], vertices[corners[0]]);
    reel_vec3 second = reel_vec3_sub(vertices[corners[2]], vertices[corners[0]]);
    reel_vec3 normal = reel_vec3_cross(first, second);
    float facing = -reel_vec3_dot(ray->direction, normal);
    if (facing == 0)
        return false;
    reel_vec3 offset = reel_vec3_sub(ray->origin, vertices[corners[0]]);
    reel_vec3 across = reel_vec3_cross(offset, ray->direction);
    float u = reel_vec3_dot(second, across) / facing;
    float v = -reel_vec3_dot(first, across) / facing;
    float distance = reel_vec3_dot(offset, normal) / facing;
    bool is_inside = u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK;
    if (!is_inside || !(distance >= 0 && distance < ray->hit->distance))
        return false;
    ray->hit->distance = distance;
    ray->hit->point = reel_vec3_add_scaled(ray->origin, ray->direction, distance);
    ray->hit->normal = reel_vec3_normalize(facing > 0 ? normal : reel_vec3_negate(normal));
    memcpy(ray->shares, (const float[]){1 - u - v, u, v}, sizeof ray->shares);
    return true;
}

static int strongest_joint(const reel_primitive *primitive, const uint32_t *corners,
                           const float *shares) {
    int count = primitive->influences;
    int strongest = 0;
    float most = -INFINITY;
    for (int candidate = 0; candidate < 3 * count; candidate++) {
        int joint =
            primitive->joints[(size_t)corners[candidate / count] * count + candidate % count];
        float pull = 0;
        for (int i = 0; i < 3 * count; i++) {
            size_t at = (size_t)corners[i / count] * count + i % count;
            pull += primitive->joints[at] == joint ? primitive->weights[at] * shares[i / count] : 0;
        }
        if (pull > most) {
            most = pull;
            strongest = joint;
        }
    }
    return strongest;
}

static void meet_primitive(reel_world *world, const posed_entity *query, int node, int part,
                           ray_search *ray) {
    const reel_primitive *primitive = primitive_of(query, node, part);
    if (primitive->topology != REEL_TOPOLOGY_TRIANGLES)
        return;
    const reel_vec3 *vertices = skin_primitive(world, query, node, part);
    const uint32_t *nearest = NULL;
    for (int first = 0; vertices && first + 2 < primitive->index_count; first += 3)
        if (meet_triangle(ray, vertices, primitive->indices + first))
            nearest = primitive->indices + first;
    if (!nearest)
        return;
    const reel_model *model = query->entity.model;
    int skin = model->nodes[node].skin;
    if (skin >= 0 && primitive->influences > 0)
        node = model->skins[skin].joints[strongest_joint(primitive, nearest, ray->shares)];
    ray->hit->node = model->nodes[node].name;
}

bool reel_entity_mesh_ray(reel_world *world, reel_entity entity, reel_vec3 origin,
                          reel_vec3 direction, reel_mesh_hit *hit) {
    *hit = (reel_mesh_hit){.distance = INFINITY, .node = ""};
    posed_entity query;
    if (!world_check_finite(world, "the origin", &origin, sizeof origin) ||
        !world_check_finite(world, "the direction", &direction, sizeof direction) ||
        !begin_mesh_query(world, entity, NULL, &query))
        return false;
    ray_search ray = {origin, reel_vec3_normalize(direction), hit};
    for (int node = query.first_node; node < query.end_node; node++)
        for (int part = 0; part < shown_primitives(world, &query, node); part++)
            meet_primitive(world, &query, node, part, &ray);
    return hit->distance < INFINITY;
}
