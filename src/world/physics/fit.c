// Fits colliders to what an entity shows.
#include <stdlib.h>

#include "world/physics/bodies.h"

// A plane has no thickness of its own, and things must not fall through it.
#define PLANE_THICKNESS 0.2f

typedef struct fitting {
    reel_world *world;
    int index;
    const world_entity *entity;
    bool is_dynamic, is_compound;
    // The entity's scale in the world, and that of its model.
    reel_vec3 scale, model_scale;
    // What it shows, before `scale`.
    reel_vec3 center, size;
    bool uses_model_mesh;
} fitting;

static reel_vec3 magnitudes(reel_vec3 v) {
    return reel_v3(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

static bool are_alike(float a, float b) {
    return fabsf(a - b) <= 0.01f * reel_max(a, b);
}

static fitting measure(reel_world *world, int index, const reel_body_def *def) {
    const world_entity *entity = &world->state->entities[index];
    const reel_model *model = world_entity_model(world, index);
    fitting fit = {
        .world = world,
        .index = index,
        .entity = entity,
        .is_dynamic = def->type == REEL_BODY_TYPE_NONE || def->type == REEL_BODY_TYPE_DYNAMIC,
        .is_compound = def->collider_count > 0,
        .scale = world_entity_transform(world, index).scale,
        .size = entity->size,
    };
    fit.model_scale = reel_vec3_mul(fit.scale, world_entity_model_scale(entity));
    if (entity->shape == REEL_SHAPE_PLANE) {
        fit.size.y = PLANE_THICKNESS;
        fit.center.y = -PLANE_THICKNESS / 2;
    } else if (!entity->shape && model && model->bounds.min.x <= model->bounds.max.x) {
        fit.size = reel_vec3_sub(model->bounds.max, model->bounds.min);
        fit.center = reel_vec3_lerp(model->bounds.min, model->bounds.max, 0.5f);
    }
    return fit;
}

static reel_collider_shape best_shape(const fitting *fit, const reel_collider_def *collider) {
    if (collider->point_count > 0)
        return REEL_COLLIDER_SHAPE_HULL;
    bool has_size = reel_vec3_length(collider->size) > 0;
    reel_vec3 size = magnitudes(reel_vec3_mul(has_size ? collider->size : fit->size, fit->scale));
    bool is_round = has_size || are_alike(size.x, size.z);
    bool is_ball = is_round && (has_size || are_alike(size.x, size.y));
    if (fit->is_compound || !world_entity_model(fit->world, fit->index))
        return REEL_COLLIDER_SHAPE_BOX;
    switch (fit->entity->shape) {
    case REEL_SHAPE_BOX:
    case REEL_SHAPE_PLANE:
        return REEL_COLLIDER_SHAPE_BOX;
    case REEL_SHAPE_SPHERE:
        return is_ball ? REEL_COLLIDER_SHAPE_SPHERE : REEL_COLLIDER_SHAPE_HULL;
    case REEL_SHAPE_CAPSULE:
        return is_ball || (is_round && size.y > size.x) ? REEL_COLLIDER_SHAPE_CAPSULE
                                                        : REEL_COLLIDER_SHAPE_HULL;
    case REEL_SHAPE_CYLINDER:
        return REEL_COLLIDER_SHAPE_CYLINDER;
    case REEL_SHAPE_CONE:
        return REEL_COLLIDER_SHAPE_CONE;
    default:
        if (has_size)
            return REEL_COLLIDER_SHAPE_BOX;
        // A sensor has to have an inside.
        return fit->is_dynamic || collider->sensor || collider->liquid_density > 0
                   ? REEL_COLLIDER_SHAPE_HULL
                   : REEL_COLLIDER_SHAPE_MESH;
    }
}

// An entity's scale, along the axes of a collider that is turned in it.
static reel_vec3 scale_along(reel_quat rotation, reel_vec3 scale) {
    rotation = reel_quat_normalize(rotation);
    const reel_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float lengths[3];
    for (int i = 0; i < 3; i++)
        lengths[i] = reel_vec3_length(reel_vec3_mul(reel_quat_rotate(rotation, axes[i]), scale));
    return reel_v3(lengths[0], lengths[1], lengths[2]);
}

static void fit_size(const fitting *fit, reel_collider_def *collider) {
    bool is_fitted = reel_vec3_length(collider->size) == 0;
    if (is_fitted && reel_vec3_length(collider->position) == 0)
        collider->position = reel_vec3_mul(fit->center, fit->scale);
    reel_vec3 size = reel_vec3_mul(is_fitted ? fit->size : collider->size,
                                   scale_along(collider->rotation, fit->scale));
    if (is_fitted && collider->shape == REEL_COLLIDER_SHAPE_SPHERE)
        size.x = size.y = size.z = reel_max(size.x, reel_max(size.y, size.z));
    if (is_fitted && collider->shape == REEL_COLLIDER_SHAPE_CAPSULE)
        size.x = size.z = reel_min(reel_max(size.x, size.z), size.y);
    // Zero would mean the default size; this way it is refused.
    collider->size = reel_vec3_length(size) > 0 ? size : reel_v3(1, 0, 0);
}

// Leaves a scaled copy of the points in the collider.
static bool fit_points(const fitting *fit, reel_collider_def *collider, const reel_vec3 *points) {
    reel_vec3 scale = scale_along(collider->rotation, fit->scale);
    if (collider->shape == REEL_COLLIDER_SHAPE_PRISM) {
        collider->size = reel_vec3_mul(collider->size, scale);
    } else if (collider->point_count == 0 && world_entity_model(fit->world, fit->index)) {
        points = world_model_outline(fit->world, fit->index, &collider->point_count);
        scale = fit->model_scale;
        if (!points)
            return false;
    }
    if (!points || collider->point_count <= 0)
        return reel_world_fail(fit->world, "a hull or prism collider needs points");
    reel_vec3 *scaled = calloc((size_t)collider->point_count, sizeof *scaled);
    for (int i = 0; scaled && i < collider->point_count; i++)
        scaled[i] = reel_vec3_mul(points[i], scale);
    collider->points = scaled;
    return scaled || reel_world_fail(fit->world, "there is no memory for a collider");
}

static bool fit_collider(fitting *fit, const reel_collider_def *given, reel_collider_def *fitted) {
    *fitted = *given;
    fitted->points = NULL;
    fitted->position = reel_vec3_mul(given->position, fit->scale);
    if (given->geometry)
        return true;
    if (given->shape == REEL_COLLIDER_SHAPE_AUTO)
        fitted->shape = best_shape(fit, given);
    if (fitted->shape == REEL_COLLIDER_SHAPE_HULL || fitted->shape == REEL_COLLIDER_SHAPE_PRISM)
        return fit_points(fit, fitted, given->points);
    fitted->point_count = 0;
    if (fitted->shape != REEL_COLLIDER_SHAPE_MESH) {
        fit_size(fit, fitted);
        return true;
    }
    if (fit->is_compound || !world_entity_model(fit->world, fit->index))
        return reel_world_fail(fit->world, "a mesh collider must be the only collider of an "
                                           "entity that has a model or a shape");
    fit->uses_model_mesh = true;
    fitted->geometry = world_model_mesh(fit->world, fit->index, fit->model_scale);
    return fitted->geometry != NULL;
}

static void make(fitting *fit, const reel_body_def *def, const reel_collider_def *colliders) {
    reel_body_def fitted = *def;
    fitted.mass_offset = reel_vec3_mul(def->mass_offset, fit->scale);
    if (fit->is_compound)
        fitted.colliders = colliders;
    else
        fitted.collider = colliders[0];
    world_body *body = world_body_make(fit->world, fit->index, fitted);
    if (!body || !fit->uses_model_mesh)
        return;
    body->recipe = world_alloc(fit->world, sizeof *body->recipe);
    if (!body->recipe) {
        world_body_remove(fit->world, fit->index);
        return;
    }
    *body->recipe = *def;
    body->recipe->colliders = NULL;
    body->recipe->collider.points = NULL;
    body->recipe->collider.point_count = 0;
}

void world_body_fit(reel_world *world, int index, const reel_body_def *def) {
    if (reel_vec3_length(def->position) > 0 || fabsf(reel_quat_normalize(def->rotation).w) < 1) {
        reel_world_fail(world, "a body is where its entity is: give the entity the position and "
                               "rotation");
        return;
    }
    if (world->state->entities[index].parts[WORLD_SYSTEM_ROPES]) {
        reel_world_fail(world, "a rope cannot have a body; tie it to an entity that has one");
        return;
    }
    fitting fit = measure(world, index, def);
    const reel_collider_def *given = fit.is_compound ? def->colliders : &def->collider;
    int count = fit.is_compound ? def->collider_count : 1;
    reel_collider_def *colliders = given ? calloc((size_t)count, sizeof *colliders) : NULL;
    if (!colliders) {
        reel_world_fail(world, "a body cannot have these %d colliders", count);
        return;
    }
    bool is_fitted = true;
    for (int i = 0; is_fitted && i < count; i++)
        is_fitted = fit_collider(&fit, &given[i], &colliders[i]);
    if (is_fitted)
        make(&fit, def, colliders);
    for (int i = 0; i < count; i++)
        free((void *)colliders[i].points);
    free(colliders);
}
