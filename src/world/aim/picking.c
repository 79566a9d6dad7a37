// What is under a point of the screen.
#include <reel/animation.h>
#include <reel/physics_query.h>

#include "reel_fields.h"
#include "world/aim/aim.h"
#include "world/physics/bodies.h"

enum {
    // How many ignored or hidden bodies a ray may pass through.
    MOST_PASSED = 16
};

typedef struct picker {
    reel_world *world;
    const reel_pick_def *def;
    reel_entity gun;
    reel_vec2 point;
    reel_ray ray;
} picker;

static reel_bounds own_box(const reel_world *world, int index) {
    const reel_model *model = world_entity_model(world, index);
    if (!model || model->bounds.min.x > model->bounds.max.x)
        return REEL_BOUNDS_EMPTY;
    reel_vec3 scale = world_entity_model_scale(&world->state->entities[index]);
    return (reel_bounds){reel_vec3_mul(model->bounds.min, scale),
                         reel_vec3_mul(model->bounds.max, scale)};
}

// The next entity of a tree, parents first; the children of a hidden one are left out.
static int next_in_tree(const world_entity *entities, int index, int root) {
    if (entities[index].first_child != WORLD_NONE && !entities[index].hidden)
        return entities[index].first_child;
    while (index != root && entities[index].next_sibling == WORLD_NONE)
        index = entities[index].parent;
    return index == root ? WORLD_NONE : entities[index].next_sibling;
}

reel_bounds world_entity_box(reel_world *world, int index) {
    const world_entity *entities = world->state->entities;
    reel_transform place = world_entity_transform(world, index);
    reel_bounds box = own_box(world, index);
    for (int below = next_in_tree(entities, index, index); below != WORLD_NONE;
         below = next_in_tree(entities, below, index)) {
        reel_bounds part = own_box(world, below);
        if (part.min.x > part.max.x || entities[below].hidden)
            continue;
        reel_transform placed = world_entity_transform(world, below);
        reel_transform relative = reel_transform_relative(&place, &placed);
        reel_mat4 matrix = reel_transform_matrix(&relative);
        box = reel_bounds_union(box, reel_bounds_transform(part, &matrix));
    }
    return box.min.x <= box.max.x ? box : (reel_bounds){0};
}

static bool is_ignored(const picker *pick, int index) {
    const reel_camera_def *camera = &pick->world->state->cameras[pick->def->player].def;
    for (; index != WORLD_NONE; index = pick->world->state->entities[index].parent) {
        uint64_t id = world_entity_handle(pick->world, index).id;
        if (id == pick->def->ignore.id || id == pick->gun.id || id == camera->hide.id ||
            id == camera->hide_head.id)
            return true;
    }
    return false;
}

// The target that an entity is or is part of, if any.
static reel_entity target_of(const picker *pick, reel_entity entity) {
    if (!pick->def->targets || !reel_entity_exists(pick->world, entity))
        return (reel_entity){0};
    while (entity.id && !reel_entity_has_tag(pick->world, entity, pick->def->targets))
        entity = reel_entity_parent(pick->world, entity);
    return entity;
}

static reel_pick meet_bodies(const picker *pick, reel_vec3 from, reel_vec3 to) {
    reel_world *world = pick->world;
    reel_query_filter filter = {.mask = pick->def->mask};
    reel_vec3 start = from, way = reel_vec3_normalize(reel_vec3_sub(to, from));
    reel_physics_hit hit;
    for (int passed = 0; passed < MOST_PASSED; passed++) {
        if (!reel_physics_ray(reel_world_physics(world), from, reel_vec3_sub(to, from), &filter,
                              &hit))
            break;
        reel_entity met = {reel_entity_exists(world, (reel_entity){hit.user}) ? hit.user : 0};
        if (!met.id || !is_ignored(pick, world_entity_index(met)))
            return (reel_pick){true, met, hit.point, hit.normal,
                               reel_vec3_distance(start, hit.point)};
        from = reel_vec3_add_scaled(hit.point, way, 1e-3f);
        filter.ignore = hit.body;
    }
    return (reel_pick){.distance = reel_vec3_distance(start, to)};
}

static void meet_water(const picker *pick, reel_pick *best) {
    reel_vec3 origin = pick->ray.origin;
    reel_water_hit hit;
    if (reel_water_raycast(pick->world, origin,
                           reel_vec3_add_scaled(origin, pick->ray.direction, best->distance),
                           &hit) &&
        !(hit.entity.id && is_ignored(pick, world_entity_index(hit.entity))))
        *best = (reel_pick){
            true, hit.entity, hit.point, {0, 1, 0}, reel_vec3_distance(origin, hit.point)};
}

// The ball around a box of an entity's space: its centre, and its radius as `w`.
static reel_vec4 ball_around(reel_world *world, int index, reel_bounds box) {
    reel_transform place = world_entity_transform(world, index);
    reel_vec3 center = reel_transform_point(&place, reel_vec3_lerp(box.min, box.max, 0.5f));
    reel_vec3 size = reel_vec3_mul(reel_vec3_sub(box.max, box.min), place.scale);
    return (reel_vec4){center.x, center.y, center.z, reel_vec3_length(size) / 2};
}

static void meet_mesh(const picker *pick, int index, reel_pick *best) {
    reel_world *world = pick->world;
    const world_entity *entity = &world->state->entities[index];
    reel_bounds box = own_box(world, index);
    if (box.min.x > box.max.x || world_body_at(world, index) || entity->parts[WORLD_SYSTEM_WATER])
        return;
    reel_vec4 ball = ball_around(world, index, box);
    // A pose may reach out of the box of the model at rest.
    float radius = entity->parts[WORLD_SYSTEM_ANIMATION] ? 2 * ball.w : ball.w;
    reel_vec3 offset = reel_vec3_sub(reel_v3(ball.x, ball.y, ball.z), pick->ray.origin);
    float along = reel_clamp(reel_vec3_dot(offset, pick->ray.direction), 0, best->distance);
    reel_entity handle = world_entity_handle(world, index);
    reel_mesh_hit hit;
    if (reel_vec3_distance(offset, reel_vec3_scale(pick->ray.direction, along)) > radius ||
        (pick->def->bodies_only && !target_of(pick, handle).id) || is_ignored(pick, index) ||
        !world_entity_is_shown(world, index) ||
        !reel_entity_mesh_ray(world, handle, pick->ray.origin, pick->ray.direction, &hit) ||
        hit.distance >= best->distance)
        return;
    *best = (reel_pick){true, handle, hit.point, hit.normal, hit.distance};
}

// How far the cursor is outside a target's outline, in design units; infinite if it is out of
// sight.
static float gap_to(const picker *pick, int index, reel_vec3 *center) {
    reel_world *world = pick->world;
    reel_vec4 ball = ball_around(world, index, world_entity_box(world, index));
    *center = reel_v3(ball.x, ball.y, ball.z);
    reel_vec2 middle, rim;
    reel_quat facing = world_camera_picture(world, pick->def->player).rotation;
    // The ball around a box is wider than what is in it.
    reel_vec3 side = reel_quat_rotate(facing, reel_v3(0.58f * ball.w, 0, 0));
    if (reel_vec3_distance(*center, pick->ray.origin) > pick->def->range ||
        !reel_camera_project(world, *center, pick->def->player, &middle) ||
        !reel_camera_project(world, reel_vec3_add(*center, side), pick->def->player, &rim))
        return INFINITY;
    reel_vec3 offset = {middle.x - pick->point.x, middle.y - pick->point.y, 0};
    return reel_vec3_length(offset) - fabsf(rim.x - middle.x);
}

static void assist(const picker *pick, reel_pick *best) {
    reel_world *world = pick->world;
    float least = pick->def->assist;
    for (int index = 0; index < world->state->entity_slots; index++) {
        const world_entity *entity = &world->state->entities[index];
        reel_entity handle = world_entity_handle(world, index);
        if (!entity->alive || !entity->tags ||
            !reel_entity_has_tag(world, handle, pick->def->targets) ||
            !world_entity_is_shown(world, index) || is_ignored(pick, index))
            continue;
        reel_vec3 center;
        float gap = gap_to(pick, index, &center);
        if (!(gap < least))
            continue;
        reel_pick cover = meet_bodies(pick, pick->ray.origin, center);
        if (cover.found && target_of(pick, cover.entity).id != handle.id)
            continue;
        least = gap;
        float depth = reel_vec3_dot(reel_vec3_sub(center, pick->ray.origin), pick->ray.direction);
        reel_vec3 under = reel_vec3_add_scaled(pick->ray.origin, pick->ray.direction, depth);
        reel_vec3 point = reel_vec3_lerp(under, center, pick->def->pull);
        *best = (reel_pick){.found = true,
                            .entity = handle,
                            .point = point,
                            .normal = reel_vec3_negate(pick->ray.direction),
                            .distance = reel_vec3_distance(point, pick->ray.origin),
                            .is_target = true,
                            .assisted = true};
    }
}

reel_pick world_pick(reel_world *world, reel_vec2 point, const reel_pick_def *def,
                     reel_entity gun) {
    picker pick = {world, def, gun, point, reel_camera_ray(world, point, def->player)};
    reel_ray ray = pick.ray;
    reel_pick best =
        meet_bodies(&pick, ray.origin, reel_vec3_add_scaled(ray.origin, ray.direction, def->range));
    meet_water(&pick, &best);
    for (int index = 0; index < world->state->entity_slots; index++)
        if (world->state->entities[index].alive)
            meet_mesh(&pick, index, &best);
    reel_entity target = target_of(&pick, best.entity);
    if (target.id) {
        best.entity = target;
        best.is_target = true;
    } else if (def->targets && def->assist > 0) {
        assist(&pick, &best);
    }
    if (best.found)
        return best;
    reel_vec3 forward = reel_camera_forward(world, def->player);
    float distance = def->depth / reel_max(reel_vec3_dot(forward, ray.direction), 1e-3f);
    return (reel_pick){.point = reel_vec3_add_scaled(ray.origin, ray.direction, distance),
                       .normal = reel_vec3_negate(forward),
                       .distance = distance};
}

reel_pick reel_aim_pick(reel_world *world, reel_vec2 point, const reel_pick_def *def) {
    reel_pick_def resolved;
    if (!world_check_finite(world, "point", &point, sizeof point) ||
        !world_resolve(world, &reel_pick_def_fields, def, &resolved, sizeof resolved))
        return (reel_pick){0};
    point = (reel_vec2){reel_clamp(point.x, -1e7f, 1e7f), reel_clamp(point.y, -1e7f, 1e7f)};
    return world_pick(world, point, &resolved, (reel_entity){0});
}
