// Makes the picture of a tick, when one is asked for.
#include "world/world_private.h"

#include <stdlib.h>

#include <reel/animation.h>

// The default reach of shadows grows for a scene that is seen from far away.
#define SHADOW_REACH_PER_DISTANCE 2.5f

static reel_vec4 multiply(reel_vec4 a, reel_vec4 b) {
    return (reel_vec4){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}

static int add_node_tints(reel_picture *picture, const world_entity *entity,
                          const reel_model *model) {
    int first = picture->node_tint_count;
    if (!REEL_RESERVE(NULL, picture->node_tints, picture->node_tint_capacity,
                      first + model->node_count))
        return WORLD_NONE;
    picture->node_tint_count += model->node_count;
    reel_vec4 *tints = picture->node_tints + first;
    for (int i = 0; i < model->node_count; i++)
        tints[i] = (reel_vec4){1, 1, 1, 1};
    for (int i = 0; i < entity->node_look_count; i++) {
        const world_node_look *look = &entity->node_looks[i];
        if (look->node != WORLD_NONE)
            tints[look->node] = look->hidden ? (reel_vec4){0} : look->tint;
    }
    for (int i = 0; i < model->node_count; i++)
        if (model->nodes[i].parent != WORLD_NONE)
            tints[i] = multiply(tints[i], tints[model->nodes[i].parent]);
    return first;
}

// A model that is worn has the head's joint under the same name; anything else hangs from it.
static void hide_head(reel_world *world, reel_entity owner, int index, uint32_t player_bit,
                      reel_picture_item *item) {
    const world_entity *entities = world->state->entities;
    int body = world_entity_index(owner), top = index;
    while (top != WORLD_NONE && top != body && entities[top].parent != body)
        top = entities[top].parent;
    if (top == WORLD_NONE || !world_entity_model(world, body))
        return;
    const char *name = reel_entity_bone(world, owner, REEL_BODY_PART_HEAD);
    if (!name[0])
        return;
    if (top == body || entities[top].parent_node == WORLD_NONE) {
        item->head_node = reel_model_find_node(world_entity_model(world, index), name);
        item->head_hidden_from |= item->head_node == WORLD_NONE ? 0 : player_bit;
        return;
    }
    const reel_model *model = world_entity_model(world, body);
    if (reel_model_is_within(model, entities[top].parent_node, reel_model_find_node(model, name)))
        item->hidden_from |= player_bit;
}

static void hide_from_cameras(reel_world *world, int index, reel_picture_item *item) {
    const world_state *state = world->state;
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        const reel_camera_def *camera = &state->cameras[player].def;
        for (int at = index; camera->hide.id && at != WORLD_NONE; at = state->entities[at].parent)
            if (world_entity_handle(world, at).id == camera->hide.id)
                item->hidden_from |= 1U << player;
        if (camera->hide_head.id && reel_entity_exists(world, camera->hide_head))
            hide_head(world, camera->hide_head, index, 1U << player, item);
    }
}

static void add_item(reel_world *world, reel_picture *picture, int index) {
    const world_state *state = world->state;
    const world_entity *entity = &state->entities[index];
    reel_picture_item item = {
        .key = world_entity_handle(world, index).id,
        .model = state->assets[entity->model].id,
        .texture = entity->texture == WORLD_NONE ? 0 : state->assets[entity->texture].id,
        .transform = world_entity_transform(world, index),
        .tint = entity->linear_color,
        .glow = entity->linear_glow,
        .texture_repeat = entity->texture_repeat,
        .metallic = entity->metallic,
        .roughness = entity->roughness,
        .flags = entity->flags | (world_entity_is_cut(world, index) ? REEL_ITEM_FLAG_CUT : 0),
        .first_matrix = WORLD_NONE,
        .first_weight = WORLD_NONE,
        .first_node_tint = WORLD_NONE};
    item.transform.scale = reel_vec3_mul(item.transform.scale, world_entity_model_scale(entity));
    if (entity->node_look_count > 0)
        item.first_node_tint = add_node_tints(picture, entity, world_entity_model(world, index));
    hide_from_cameras(world, index, &item);
    picture->items[picture->item_count++] = item;
}

static int compare_keys(const void *key, const void *item) {
    uint64_t wanted = *(const uint64_t *)key;
    uint64_t found = ((const reel_picture_item *)item)->key;
    return (wanted > found) - (wanted < found);
}

reel_picture_item *world_picture_item(const reel_picture *picture, reel_entity entity) {
    if (picture->item_count == 0)
        return NULL;
    return bsearch(&entity.id, picture->items, picture->item_count, sizeof *picture->items,
                   compare_keys);
}

static void finish(reel_world *world, reel_picture *picture) {
    const world_state *state = world->state;
    for (int player = 0; player < REEL_MAX_PLAYERS; player++)
        picture->cameras[player] = world_camera_picture(world, player);
    picture->time = state->time;
    picture->sun = state->sun;
    picture->sky = state->sky;
    picture->fog = state->fog;
    picture->bloom = state->bloom;
    picture->split_players = state->split_players;
    picture->split = state->split;
    if (!state->has_shadow_distance)
        picture->sun.shadow_distance = reel_max(
            state->sun.shadow_distance, picture->cameras[0].distance * SHADOW_REACH_PER_DISTANCE);
    if (!REEL_RESERVE(NULL, picture->items, picture->item_capacity, state->entity_count))
        return;
    for (int i = 0; i < state->entity_slots; i++)
        if (state->entities[i].model != WORLD_NONE && world_entity_is_shown(world, i))
            add_item(world, picture, i);
    WORLD_NOTIFY(picture, world, picture);
}

const reel_picture *reel_world_picture(reel_world *world) {
    if (!world->is_picture_finished[0])
        finish(world, world->pictures[0]);
    world->is_picture_finished[0] = true;
    return world->pictures[0];
}

const reel_picture *reel_world_previous_picture(reel_world *world) {
    return world->is_picture_finished[1] ? world->pictures[1] : NULL;
}
