// Finds a model's wheels by their names, and poses them.
#include "world/vehicles/vehicles.h"

#include <string.h>
#include <strings.h>

static bool mentions(const char *name, const char *word) {
    for (; *name; name++)
        if (strncasecmp(name, word, strlen(word)) == 0)
            return true;
    return false;
}

static bool names_a_wheel(const char *name) {
    const char *const others[] = {"wheels", "tyres", "tires", "steering", "spare", "arch", "well"};
    for (int i = 0; i < REEL_COUNT(others); i++)
        if (mentions(name, others[i]))
            return false;
    return mentions(name, "wheel") || mentions(name, "tyre") || mentions(name, "tire");
}

static bool is_within(const reel_model *model, int node, int root) {
    while (node > root)
        node = model->nodes[node].parent;
    return node == root && root != WORLD_NONE;
}

// The wheel that a node is, or is a part of; or WORLD_NONE.
static int wheel_of(const reel_model *model, const wheel_layout *layout, int node) {
    for (int i = 0; i < layout->count; i++)
        if (is_within(model, node, layout->nodes[i]))
            return i;
    return WORLD_NONE;
}

static reel_bounds bounds_below(const reel_model *model, int root) {
    reel_bounds bounds = REEL_BOUNDS_EMPTY;
    for (int at = root; at < model->node_count; at++) {
        const reel_node *node = &model->nodes[at];
        if (node->mesh < 0 || node->skin >= 0 || !is_within(model, at, root))
            continue;
        const reel_mesh *mesh = &model->meshes[node->mesh];
        for (const reel_primitive *part = mesh->primitives;
             part < mesh->primitives + mesh->primitive_count; part++)
            for (int i = 0; i < part->vertex_count; i++)
                bounds = reel_bounds_add(bounds,
                                         reel_mat4_point(&node->rest_matrix, part->positions[i]));
    }
    return bounds;
}

static reel_wheel_def measure_wheel(const reel_model *model, int node, reel_vec3 scale) {
    reel_bounds bounds = bounds_below(model, node);
    reel_vec3 hub = reel_vec3_lerp(bounds.min, bounds.max, 0.5f);
    // A joint has no mesh of its own, and its wheel stands on the model's floor.
    if (bounds.min.x > bounds.max.x) {
        hub = reel_mat4_point(&model->nodes[node].rest_matrix, reel_v3(0, 0, 0));
        bounds = model->bounds;
    }
    return (reel_wheel_def){reel_vec3_mul(hub, scale), (hub.y - bounds.min.y) * fabsf(scale.y)};
}

static reel_vec3 scale_of(reel_world *world, int index) {
    return reel_vec3_mul(world_entity_transform(world, index).scale,
                         world_entity_model_scale(&world->state->entities[index]));
}

// For a vehicle that is built from shapes.
static reel_bounds measure_children(reel_world *world, int index) {
    reel_bounds bounds = REEL_BOUNDS_EMPTY;
    const world_entity *entities = world->state->entities;
    for (int at = entities[index].first_child; at != WORLD_NONE; at = entities[at].next_sibling) {
        const reel_model *model = world_entity_model(world, at);
        reel_transform placed = entities[at].local;
        placed.scale = reel_vec3_mul(placed.scale, world_entity_model_scale(&entities[at]));
        placed = reel_transform_combine(
            &(reel_transform){.rotation = REEL_QUAT_IDENTITY, .scale = scale_of(world, index)},
            &placed);
        reel_mat4 matrix = reel_transform_matrix(&placed);
        if (model && model->bounds.min.x <= model->bounds.max.x)
            bounds = reel_bounds_union(bounds, reel_bounds_transform(model->bounds, &matrix));
    }
    return bounds;
}

reel_bounds world_vehicle_measure(reel_world *world, int index) {
    const reel_model *model = world_entity_model(world, index);
    reel_bounds bounds = REEL_BOUNDS_EMPTY;
    if (!model || model->bounds.min.x > model->bounds.max.x)
        return measure_children(world, index);
    bounds = reel_bounds_add(bounds, reel_vec3_mul(model->bounds.min, scale_of(world, index)));
    return reel_bounds_add(bounds, reel_vec3_mul(model->bounds.max, scale_of(world, index)));
}

static bool choose_steering(reel_world *world, const char *file, const reel_model *model,
                            wheel_layout *layout) {
    float front = -INFINITY, back = INFINITY;
    for (int i = 0; i < layout->count; i++) {
        front = reel_max(front, layout->wheels[i].position.z);
        back = reel_min(back, layout->wheels[i].position.z);
    }
    for (int i = 0; i < layout->count; i++) {
        const char *name = model->nodes[layout->nodes[i]].name;
        layout->wheels[i].steers = layout->wheels[i].position.z > reel_lerp(back, front, 0.6f);
        if (mentions(name, "front") && !layout->wheels[i].steers)
            return reel_world_fail(
                world, "%s: '%s' is not at the front; turn the model so that it faces +Z", file,
                name);
    }
    return true;
}

bool world_vehicle_find_wheels(reel_world *world, int index, wheel_layout *layout) {
    const reel_model *model = world_entity_model(world, index);
    if (!model || world->state->entities[index].shape)
        return reel_world_fail(
            world, "a vehicle needs a model with wheels, or a list of wheels for add_vehicle");
    const char *file = world->state->assets[world->state->entities[index].model].name;
    *layout = (wheel_layout){.bounds = world_vehicle_measure(world, index)};
    for (int node = 0; node < model->node_count; node++) {
        if (!names_a_wheel(model->nodes[node].name) || wheel_of(model, layout, node) != WORLD_NONE)
            continue;
        if (layout->count == REEL_MAX_WHEELS)
            return reel_world_fail(world, "%s: has more than %d wheels", file, REEL_MAX_WHEELS);
        layout->wheels[layout->count] = measure_wheel(model, node, scale_of(world, index));
        layout->nodes[layout->count++] = node;
    }
    if (layout->count < 3)
        return reel_world_fail(world,
                               "%s: has %d wheels, and a vehicle needs 3 or more; make each a node "
                               "of its own, with \"wheel\" in its name",
                               file, layout->count);
    return choose_steering(world, file, model, layout);
}

// What takes a wheel from where it was modelled to where it is, in the model's space.
static reel_mat4 wheel_motion(const world_vehicle *vehicle, int wheel, reel_vec3 scale) {
    reel_wheel_status status = reel_vehicle_wheel(vehicle->car, wheel);
    reel_vec3 shrink = {scale.x != 0 ? 1 / scale.x : 0, scale.y != 0 ? 1 / scale.y : 0,
                        scale.z != 0 ? 1 / scale.z : 0};
    reel_vec3 hub = reel_vec3_mul(vehicle->layout.wheels[wheel].position, shrink);
    reel_transform motion = {
        reel_vec3_sub(hub, reel_quat_rotate(status.rotation, hub)), status.rotation, {1, 1, 1}};
    motion.position.y += status.lift * shrink.y;
    return reel_transform_matrix(&motion);
}

bool world_vehicle_node_matrix(reel_world *world, int index, int node, reel_mat4 *matrix) {
    const world_vehicle *vehicle = world_vehicle_at(world, index);
    const reel_model *model = world_entity_model(world, index);
    int wheel = vehicle ? wheel_of(model, &vehicle->layout, node) : WORLD_NONE;
    if (wheel == WORLD_NONE)
        return false;
    reel_mat4 motion = wheel_motion(vehicle, wheel, scale_of(world, index));
    *matrix = reel_mat4_mul(&motion, &model->nodes[node].rest_matrix);
    return true;
}

void world_vehicles_picture(reel_world *world, reel_picture *picture) {
    const world_vehicles *all = world_vehicles_of(world);
    for (const int *owner = all->owners; all->count > 0 && owner < all->owners + all->count;
         owner++) {
        reel_picture_item *item = world_picture_item(picture, world_entity_handle(world, *owner));
        const reel_model *model = world_entity_model(world, *owner);
        if (!item || !world_vehicle_at(world, *owner)->has_model_wheels ||
            !REEL_RESERVE(NULL, picture->matrices, picture->matrix_capacity,
                          picture->matrix_count + model->node_count))
            continue;
        item->first_matrix = picture->matrix_count;
        for (int node = 0; node < model->node_count; node++) {
            reel_mat4 *matrix = &picture->matrices[picture->matrix_count++];
            if (!world_vehicle_node_matrix(world, *owner, node, matrix))
                *matrix = model->nodes[node].rest_matrix;
        }
    }
}
