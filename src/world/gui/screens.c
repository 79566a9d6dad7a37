// Canvases on the surfaces of entities, and where rays meet them.
#include "guis.h"

#include <stdio.h>
#include <string.h>

#include "reel_fields.h"

// A screen's node and material in the entity's present model; WORLD_NONE for all.
typedef struct screen_parts {
    int node, material;
} screen_parts;

static bool is_same(const char *first, const char *second) {
    return strcmp(first ? first : "", second ? second : "") == 0;
}

static int find_material(const reel_model *model, const char *name) {
    for (int i = 0; i < model->material_count; i++)
        if (is_same(model->materials[i].name, name))
            return i;
    return WORLD_NONE;
}

// False if the model, which may have changed since, lacks either.
static bool find_parts(const reel_model *model, const world_screen *screen, screen_parts *parts) {
    parts->node = screen->node ? reel_model_find_node(model, screen->node) : WORLD_NONE;
    parts->material = screen->material ? find_material(model, screen->material) : WORLD_NONE;
    return (!screen->node || parts->node != WORLD_NONE) &&
           (!screen->material || parts->material != WORLD_NONE);
}

static bool covers(screen_parts parts, int node, const reel_primitive *primitive) {
    return (parts.node == WORLD_NONE || parts.node == node) &&
           (parts.material == WORLD_NONE || parts.material == primitive->material);
}

static bool check_parts(reel_world *world, int entity, const reel_screen_def *def) {
    const reel_model *model = world_entity_model(world, entity);
    if (!model)
        return reel_world_fail(world, "the entity has no model or shape to show a canvas on");
    screen_parts parts = {WORLD_NONE, WORLD_NONE};
    if (def->node && *def->node && (parts.node = world_entity_node(world, entity, def->node)) < 0)
        return false;
    if (def->material && *def->material &&
        (parts.material = find_material(model, def->material)) < 0) {
        reel_suggestion nearest = {.wanted = def->material};
        for (int i = 0; i < model->material_count; i++)
            reel_suggestion_offer(&nearest,
                                  model->materials[i].name ? model->materials[i].name : "");
        return reel_world_fail(world, "the model has no material '%s'%s", def->material,
                               nearest.hint);
    }
    for (int node = 0; node < model->node_count; node++) {
        const reel_mesh *mesh =
            model->nodes[node].mesh < 0 ? NULL : &model->meshes[model->nodes[node].mesh];
        for (int i = 0; mesh && i < mesh->primitive_count; i++)
            if (covers(parts, node, &mesh->primitives[i]) && mesh->primitives[i].uvs[0])
                return true;
    }
    return reel_world_fail(world, "the surface has no texture coordinates to show a canvas with");
}

static void remove_screen(reel_world *world, int index) {
    world_guis *guis = guis_of(world);
    world_screen *screen = &guis->screens.items[index];
    world_set_text(world, &screen->canvas, NULL);
    world_set_text(world, &screen->node, NULL);
    world_set_text(world, &screen->material, NULL);
    memmove(screen, screen + 1, (size_t)(--guis->screens.count - index) * sizeof *screen);
}

void reel_entity_show_canvas(reel_world *world, reel_entity entity, const char *canvas,
                             const reel_screen_def *def) {
    world_guis *guis = guis_of(world);
    reel_screen_def wanted;
    if (!world_entity_get(world, entity) ||
        !world_resolve(world, &reel_screen_def_fields, def, &wanted, sizeof wanted) ||
        (!draw_find_canvas(world, canvas) && !draw_idle_canvas(world, canvas)) ||
        !check_parts(world, world_entity_index(entity), &wanted))
        return;
    for (int i = guis->screens.count - 1; i >= 0; i--) {
        const world_screen *old = &guis->screens.items[i];
        if (old->entity.id == entity.id && is_same(old->node, wanted.node) &&
            is_same(old->material, wanted.material))
            remove_screen(world, i);
    }
    world_screen screen = {entity, .glow = wanted.glow, .is_transparent = wanted.transparent};
    if (WORLD_RESERVE(world, guis->screens.items, guis->screens.capacity,
                      guis->screens.count + 1) &&
        world_set_text(world, &screen.canvas, canvas) &&
        world_set_text(world, &screen.node, wanted.node) &&
        world_set_text(world, &screen.material, wanted.material))
        guis->screens.items[guis->screens.count++] = screen;
}

void reel_entity_hide_canvas(reel_world *world, reel_entity entity, const char *canvas) {
    const world_guis *guis = guis_of(world);
    for (int i = world_entity_get(world, entity) ? guis->screens.count - 1 : -1; i >= 0; i--)
        if (guis->screens.items[i].entity.id == entity.id &&
            is_same(guis->screens.items[i].canvas, canvas))
            remove_screen(world, i);
}

void screens_sweep(reel_world *world) {
    const world_guis *guis = guis_of(world);
    for (int i = guis->screens.count - 1; i >= 0; i--)
        if (!reel_entity_exists(world, guis->screens.items[i].entity))
            remove_screen(world, i);
}

// The nearest triangle of an entity that faces a ray.
typedef struct trace {
    reel_ray ray;
    float distance;
    int node;
    const reel_primitive *primitive;
    reel_vec2 uv;
} trace;

static bool ray_meets_box(reel_ray ray, reel_bounds box) {
    const float origin[] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const float direction[] = {ray.direction.x, ray.direction.y, ray.direction.z};
    const float low[] = {box.min.x, box.min.y, box.min.z},
                high[] = {box.max.x, box.max.y, box.max.z};
    const float margin = 1e-3f;
    float enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float near = low[axis] - margin - origin[axis], far = high[axis] + margin - origin[axis];
        if (direction[axis] == 0 && (near > 0 || far < 0))
            return false;
        if (direction[axis] == 0)
            continue;
        enter = reel_max(enter, reel_min(near / direction[axis], far / direction[axis]));
        leave = reel_min(leave, reel_max(near / direction[axis], far / direction[axis]));
    }
    return enter <= leave;
}

// Möller and Trumbore's test. `facing` is the sign of a front face's determinant, or 0 for both.
static bool meet_triangle(reel_ray ray, const reel_vec3 corners[3], float facing, float *distance,
                          reel_vec2 *weights) {
    const float seam = 1e-5f;
    reel_vec3 first = reel_vec3_sub(corners[1], corners[0]);
    reel_vec3 second = reel_vec3_sub(corners[2], corners[0]);
    reel_vec3 across = reel_vec3_cross(ray.direction, second);
    float determinant = reel_vec3_dot(first, across);
    if (determinant == 0 || determinant * facing < 0)
        return false;
    reel_vec3 offset = reel_vec3_sub(ray.origin, corners[0]), up = reel_vec3_cross(offset, first);
    *weights = (reel_vec2){reel_vec3_dot(offset, across) / determinant,
                           reel_vec3_dot(ray.direction, up) / determinant};
    *distance = reel_vec3_dot(second, up) / determinant;
    return weights->x >= -seam && weights->y >= -seam && weights->x + weights->y <= 1 + seam &&
           *distance >= 0;
}

static reel_vec2 uv_within(const reel_vec2 *uvs, const uint32_t *indices, reel_vec2 weights) {
    reel_vec2 a = uvs[indices[0]], b = uvs[indices[1]], c = uvs[indices[2]];
    return (reel_vec2){a.x + (b.x - a.x) * weights.x + (c.x - a.x) * weights.y,
                       a.y + (b.y - a.y) * weights.x + (c.y - a.y) * weights.y};
}

static void trace_primitive(trace *nearest, const reel_primitive *primitive, int node,
                            const reel_mat4 *matrix, float facing) {
    if (primitive->topology != REEL_TOPOLOGY_TRIANGLES ||
        !ray_meets_box(nearest->ray, reel_bounds_transform(primitive->bounds, matrix)))
        return;
    for (int first = 0; first + 2 < primitive->index_count; first += 3) {
        const uint32_t *indices = primitive->indices + first;
        reel_vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = reel_mat4_point(matrix, primitive->positions[indices[i]]);
        float distance;
        reel_vec2 weights;
        if (!meet_triangle(nearest->ray, corners, facing, &distance, &weights) ||
            distance >= nearest->distance)
            continue;
        reel_vec2 uv =
            primitive->uvs[0] ? uv_within(primitive->uvs[0], indices, weights) : (reel_vec2){0};
        *nearest = (trace){nearest->ray, distance, node, primitive, uv};
    }
}

static float handedness(const reel_mat4 *matrix) {
    reel_vec3 x = reel_mat4_direction(matrix, reel_v3(1, 0, 0));
    reel_vec3 y = reel_mat4_direction(matrix, reel_v3(0, 1, 0));
    reel_vec3 z = reel_mat4_direction(matrix, reel_v3(0, 0, 1));
    return reel_vec3_dot(reel_vec3_cross(x, y), z) < 0 ? -1.0f : 1.0f;
}

static trace trace_entity(reel_world *world, int entity, const reel_model *model, reel_ray ray) {
    reel_transform place = world_entity_transform(world, entity);
    place.scale =
        reel_vec3_mul(place.scale, world_entity_model_scale(&world->state->entities[entity]));
    reel_mat4 to_world = reel_transform_matrix(&place);
    trace nearest = {ray, INFINITY};
    for (int node = 0; node < model->node_count; node++) {
        if (model->nodes[node].mesh < 0)
            continue;
        // A skinned mesh is met where it rests.
        reel_mat4 own = model->nodes[node].skin < 0 ? world_entity_node_matrix(world, entity, node)
                                                    : REEL_MAT4_IDENTITY;
        reel_mat4 matrix = reel_mat4_mul(&to_world, &own);
        const reel_mesh *mesh = &model->meshes[model->nodes[node].mesh];
        for (int i = 0; i < mesh->primitive_count; i++) {
            bool has_back = model->materials[mesh->primitives[i].material].double_sided;
            trace_primitive(&nearest, &mesh->primitives[i], node, &matrix,
                            has_back ? 0 : handedness(&matrix));
        }
    }
    return nearest;
}

bool screens_trace(reel_world *world, reel_entity entity, const char *canvas, reel_ray ray,
                   screen_hit *hit) {
    const world_guis *guis = guis_of(world);
    const reel_model *model = world_entity_model(world, world_entity_index(entity));
    const drawing_canvas *shown = draw_find_canvas(world, canvas);
    if (!model || !shown)
        return false;
    trace nearest = trace_entity(world, world_entity_index(entity), model, ray);
    // The newest screen on a surface is the one that it shows.
    for (int i = guis->screens.count - 1; i >= 0 && nearest.primitive; i--) {
        const world_screen *screen = &guis->screens.items[i];
        screen_parts parts;
        if (screen->entity.id != entity.id || !find_parts(model, screen, &parts) ||
            !covers(parts, nearest.node, nearest.primitive))
            continue;
        *hit = (screen_hit){{nearest.uv.x * (float)shown->content->width,
                             nearest.uv.y * (float)shown->content->height},
                            nearest.distance};
        return is_same(screen->canvas, canvas);
    }
    return false;
}

bool reel_entity_canvas_point(reel_world *world, reel_entity entity, const char *canvas,
                              reel_vec3 origin, reel_vec3 direction, reel_vec2 *result) {
    reel_ray ray = {origin, reel_vec3_normalize(direction)};
    screen_hit hit;
    if (!world_entity_get(world, entity) || !world_check_finite(world, "a ray", &ray, sizeof ray) ||
        !screens_trace(world, entity, canvas, ray, &hit))
        return false;
    *result = hit.point;
    return true;
}

uint64_t screens_hash(const reel_world *world, uint64_t hash) {
    const world_guis *guis = guis_of(world);
    for (int i = 0; i < guis->screens.count; i++) {
        const world_screen *screen = &guis->screens.items[i];
        hash = reel_hash_text(reel_hash_number(hash, screen->entity.id), screen->canvas);
        hash = reel_hash_text(reel_hash_text(hash, screen->node), screen->material);
    }
    return hash;
}

void screens_add_to_picture(reel_world *world, reel_picture *picture) {
    const world_guis *guis = guis_of(world);
    if (!REEL_RESERVE(NULL, picture->screens, picture->screen_capacity, guis->screens.count))
        return;
    for (int i = 0; i < guis->screens.count; i++) {
        const world_screen *screen = &guis->screens.items[i];
        reel_picture_item *item = world_picture_item(picture, screen->entity);
        screen_parts parts;
        if (!item || !find_parts(world_entity_model(world, world_entity_index(screen->entity)),
                                 screen, &parts))
            continue;
        reel_picture_screen *added = &picture->screens[picture->screen_count++];
        *added = (reel_picture_screen){.item = item->key,
                                       .node = parts.node,
                                       .material = parts.material,
                                       .glow = screen->glow,
                                       .transparent = screen->is_transparent};
        snprintf(added->canvas, sizeof added->canvas, "%s", screen->canvas);
        item->flags |= REEL_ITEM_FLAG_SCREEN;
    }
}
