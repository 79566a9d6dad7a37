// Pins decals to the models that they touch. The view cuts their shapes from the triangles.
#include "world/effects/effects.h"

enum {
    MOST_MARKED_ENTITIES = 12
};

// A decal in the world. Its axes are as long as half its width.
typedef struct stamp {
    reel_transform place;
    world_decal decal;
} stamp;

// Zero where the matrix flattens space.
static reel_mat4 inverse(const reel_mat4 *matrix) {
    const float *m = matrix->m;
    const reel_vec3 axes[] = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
    float volume = reel_vec3_dot(axes[0], reel_vec3_cross(axes[1], axes[2]));
    reel_mat4 undone = {.m[15] = 1};
    for (int i = 0; i < 3 && volume != 0; i++) {
        reel_vec3 row = reel_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        row = reel_vec3_scale(row, 1 / volume);
        undone.m[i] = row.x;
        undone.m[i + 4] = row.y;
        undone.m[i + 8] = row.z;
        undone.m[i + 12] = -reel_vec3_dot(row, reel_v3(m[12], m[13], m[14]));
    }
    return undone;
}

static float distance_to_bounds(reel_bounds bounds, reel_vec3 point) {
    return reel_vec3_distance(point, reel_vec3_min(reel_vec3_max(point, bounds.min), bounds.max));
}

static float distance_to_bone(reel_vec3 from, reel_vec3 to, reel_vec3 point) {
    reel_vec3 bone = reel_vec3_sub(to, from);
    float along = reel_vec3_dot(reel_vec3_sub(point, from), bone) /
                  reel_max(reel_vec3_dot(bone, bone), 1e-12f);
    return reel_vec3_distance(point, reel_vec3_lerp(from, to, reel_clamp(along, 0, 1)));
}

typedef struct nearest_node {
    int node;
    float distance;
} nearest_node;

static void offer(nearest_node *nearest, int node, float distance) {
    if (distance <= nearest->distance)
        *nearest = (nearest_node){node, distance};
}

static reel_vec3 node_position(reel_world *world, int index, int node) {
    reel_mat4 matrix = world_entity_node_matrix(world, index, node);
    return reel_mat4_point(&matrix, (reel_vec3){0});
}

// The node that a point in model space moves with.
static int find_carrier(reel_world *world, int index, const reel_model *model, reel_vec3 point) {
    nearest_node nearest = {0, INFINITY};
    for (int skin = 0; skin < model->skin_count; skin++) {
        for (int i = 0; i < model->skins[skin].joint_count; i++) {
            int joint = model->skins[skin].joints[i], parent = model->nodes[joint].parent;
            reel_vec3 end = node_position(world, index, joint);
            if (parent != WORLD_NONE)
                offer(&nearest, parent,
                      distance_to_bone(node_position(world, index, parent), end, point));
            offer(&nearest, joint, reel_vec3_distance(end, point) * 0.999f);
        }
    }
    for (int node = 0; node < model->node_count; node++) {
        if (model->nodes[node].mesh < 0 || model->nodes[node].skin >= 0)
            continue;
        const reel_mesh *mesh = &model->meshes[model->nodes[node].mesh];
        reel_mat4 matrix = world_entity_node_matrix(world, index, node);
        for (int i = 0; i < mesh->primitive_count; i++)
            offer(&nearest, node,
                  distance_to_bounds(reel_bounds_transform(mesh->primitives[i].bounds, &matrix),
                                     point));
    }
    return nearest.node;
}

// From the model at rest to its pose, as it is around a point of the world.
static reel_mat4 posing_near(reel_world *world, int index, const reel_mat4 *placement,
                             reel_vec3 point) {
    const reel_model *model = world_entity_model(world, index);
    if (model->node_count == 0 || !world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION])
        return REEL_MAT4_IDENTITY;
    reel_mat4 to_model = inverse(placement);
    int node = find_carrier(world, index, model, reel_mat4_point(&to_model, point));
    reel_mat4 posed = world_entity_node_matrix(world, index, node);
    reel_mat4 from_rest = inverse(&model->nodes[node].rest_matrix);
    return reel_mat4_mul(&posed, &from_rest);
}

static bool mark(reel_world *world, int index, const stamp *made) {
    world_effects *all = world_effects_of(world);
    const world_entity *entity = &world->state->entities[index];
    reel_transform place = world_entity_transform(world, index);
    place.scale = reel_vec3_mul(place.scale, world_entity_model_scale(entity));
    reel_mat4 placement = reel_transform_matrix(&place);
    reel_mat4 posing = posing_near(world, index, &placement, made->place.position);
    reel_mat4 from_decal = reel_transform_matrix(&made->place), to_decal = inverse(&from_decal);
    reel_mat4 to_world = reel_mat4_mul(&placement, &posing);
    world_decal decal = made->decal;
    decal.shown.from_model = reel_mat4_mul(&to_decal, &to_world);
    reel_bounds reach =
        reel_bounds_transform(world_entity_model(world, index)->bounds, &decal.shown.from_model);
    // Each of the two boxes is tested along the other's axes.
    reel_mat4 to_model = inverse(&decal.shown.from_model);
    reel_bounds own = reel_bounds_transform((reel_bounds){{-1, -1, -1}, {1, 1, 1}}, &to_model);
    reel_bounds bounds = world_entity_model(world, index)->bounds;
    reel_vec3 gap =
        reel_vec3_sub(reel_vec3_max(own.min, bounds.min), reel_vec3_min(own.max, bounds.max));
    if (!(distance_to_bounds(reach, (reel_vec3){0}) <= 1) || gap.x > 0 || gap.y > 0 || gap.z > 0 ||
        !WORLD_RESERVE(world, all->decals, all->decal_capacity, all->decal_count + 1))
        return false;
    decal.shown.key = ++all->last_id;
    decal.shown.item = world_entity_handle(world, index).id;
    decal.model = world->state->assets[entity->model].id;
    world_asset_hold(world, decal.asset);
    all->decals[all->decal_count++] = decal;
    return true;
}

// A quick test, which lets most of a large scene be passed over.
static bool may_be_marked(reel_world *world, int index, const stamp *made) {
    const world_entity *entity = &world->state->entities[index];
    if (entity->model == WORLD_NONE || entity->parts[WORLD_SYSTEM_ROPES])
        return false;
    const reel_model *model = world_entity_model(world, index);
    reel_transform place = world_entity_transform(world, index);
    reel_vec3 farthest = reel_vec3_max(reel_vec3_negate(model->bounds.min), model->bounds.max);
    farthest =
        reel_vec3_mul(reel_vec3_mul(farthest, place.scale), world_entity_model_scale(entity));
    return reel_vec3_distance(place.position, made->place.position) <=
               reel_vec3_length(farthest) + made->place.scale.x &&
           model->skin_count == 0 && world_entity_is_shown(world, index);
}

static stamp make_stamp(const world_effect *effect, const reel_decal_def *def, int part) {
    reel_rng rng = {reel_hash_number(effect->shown.seed, (uint64_t)part)};
    float half = def->size / 2 * effect->shown.scale;
    half *= 1 + reel_rng_range(&rng, -def->size_vary, def->size_vary);
    const reel_effect_pose *pose = &effect->poses[0];
    reel_vec3 normal = reel_quat_rotate(pose->rotation, reel_v3(0, 1, 0));
    // The top of its image is up on a wall, and towards -Z on a floor.
    reel_vec3 top = fabsf(normal.y) < 0.99f ? reel_v3(0, 1, 0) : reel_v3(0, 0, -1);
    reel_quat tilt =
        reel_quat_axis_angle(reel_v3(0, 0, 1), reel_rng_range(&rng, -def->tilt, def->tilt));
    return (stamp){
        {pose->position, reel_quat_mul(reel_quat_facing(normal, top), tilt), {half, half, half}},
        {.shown = {.time = effect->shown.start, .tint = effect->shown.tint, .part = part},
         .asset = effect->asset}};
}

void world_decals_leave(reel_world *world, const world_effect *effect, reel_entity only) {
    const reel_effect_def *parts = &world_effect_data(world, effect->asset)->def;
    for (int part = 0; part < parts->decal_count; part++) {
        stamp made = make_stamp(effect, &parts->decal[part], part);
        if (reel_entity_exists(world, only) && world_entity_model(world, world_entity_index(only)))
            mark(world, world_entity_index(only), &made);
        int count = 0;
        for (int i = 0; !only.id && i < world->state->entity_slots; i++)
            if (count < MOST_MARKED_ENTITIES && may_be_marked(world, i, &made))
                count += mark(world, i, &made);
    }
}

static bool has_ended(reel_world *world, const world_decal *decal) {
    const world_state *state = world->state;
    const reel_effect_def *parts = &world_effect_data(world, decal->asset)->def;
    reel_entity entity = {decal->shown.item};
    if (!reel_entity_exists(world, entity) || decal->shown.part >= parts->decal_count)
        return true;
    int model = state->entities[world_entity_index(entity)].model;
    return model == WORLD_NONE || state->assets[model].id != decal->model ||
           state->time - state->dt >= decal->shown.time + parts->decal[decal->shown.part].life;
}

void world_decals_sweep(reel_world *world, int limit) {
    world_effects *all = world_effects_of(world);
    int kept = 0;
    for (int i = 0; i < all->decal_count; i++) {
        if (all->decal_count - i > limit || has_ended(world, &all->decals[i]))
            world_asset_release(world, all->decals[i].asset);
        else
            all->decals[kept++] = all->decals[i];
    }
    all->decal_count = kept;
}
