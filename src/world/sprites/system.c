// Entities that are sprites. A frame follows from the time, so a tick has no work to do for them.
#include <reel/entity_sprite.h>

#include <string.h>

#include <reel/sprite_set.h>

#include "reel_fields.h"
#include "world/world_private.h"

// Game time is a sum of ticks, which can fall just short of the moment at which a frame is due.
#define FRAME_SLACK 1e-6

typedef struct sprite_part {
    int asset, clip;
    // At the world's time `since`, the clip was at `start`.
    double since, start;
    float speed;
    bool once;
} sprite_part;

typedef struct sprite_state {
    int count;
    // The sum of the parts' hashes.
    uint64_t hash;
} sprite_state;

static sprite_state *state_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_SPRITES];
}

static sprite_part *part_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_SPRITES];
}

static const reel_sprite_set *set_of(const reel_world *world, const sprite_part *part) {
    return reel_assets_find(world->assets, world->state->assets[part->asset].id,
                            REEL_ASSET_KIND_SPRITES);
}

// A file that was saved again may have fewer clips.
static int clip_of(const reel_world *world, const sprite_part *part) {
    return part->clip < set_of(world, part)->clip_count ? part->clip : 0;
}

static double time_of(const reel_world *world, const sprite_part *part) {
    return part->start + (world->state->time - part->since) * part->speed;
}

static double frames_shown(const reel_world *world, const sprite_part *part) {
    const reel_sprite_clip *clip = &set_of(world, part)->clips[clip_of(world, part)];
    return floor(time_of(world, part) * clip->rate + FRAME_SLACK);
}

static int frame_of(const reel_world *world, const sprite_part *part) {
    int count = set_of(world, part)->clips[clip_of(world, part)].frame_count;
    double shown = fmax(frames_shown(world, part), 0);
    return (int)(part->once ? fmin(shown, count - 1) : fmod(shown, count));
}

static uint64_t hash_part(const reel_world *world, int index) {
    const sprite_part *part = part_at(world, index);
    const double values[] = {index, part->clip, part->since, part->start, part->speed, part->once};
    return reel_hash_bytes(world->state->assets[part->asset].name_hash, values, sizeof values);
}

static void removed(reel_world *world, int index) {
    sprite_part *part = part_at(world, index);
    state_of(world)->count--;
    state_of(world)->hash -= hash_part(world, index);
    world_asset_release(world, part->asset);
    reel_arena_free(world->arena, part, sizeof *part);
    world->state->entities[index].parts[WORLD_SYSTEM_SPRITES] = NULL;
}

void reel_entity_set_sprite(reel_world *world, reel_entity entity, const char *sprite) {
    if (!world_entity_get(world, entity))
        return;
    int index = world_entity_index(entity);
    bool wants_one = sprite && *sprite;
    int asset = wants_one ? world_asset_load(world, REEL_ASSET_KIND_SPRITES, sprite) : WORLD_NONE;
    sprite_part *part = asset != WORLD_NONE ? world_alloc(world, sizeof *part) : NULL;
    if (wants_one && !part)
        return;
    world_asset_hold(world, asset);
    if (part_at(world, index))
        removed(world, index);
    if (!part)
        return;
    *part = (sprite_part){asset, .since = world->state->time, .speed = 1};
    world->state->entities[index].parts[WORLD_SYSTEM_SPRITES] = part;
    state_of(world)->count++;
    state_of(world)->hash += hash_part(world, index);
}

const char *reel_entity_sprite(reel_world *world, reel_entity entity) {
    const sprite_part *part =
        world_entity_get(world, entity) ? part_at(world, world_entity_index(entity)) : NULL;
    return part ? world->state->assets[part->asset].name : "";
}

static sprite_part *require_part(reel_world *world, reel_entity entity) {
    sprite_part *part =
        world_entity_get(world, entity) ? part_at(world, world_entity_index(entity)) : NULL;
    if (!part)
        reel_world_fail(world, "the entity has no sprite");
    return part;
}

static int find_clip(reel_world *world, const sprite_part *part, const char *name) {
    const reel_sprite_set *set = set_of(world, part);
    for (int i = 0; name && i < set->clip_count; i++)
        if (strcmp(set->clips[i].name, name) == 0)
            return i;
    reel_suggestion nearest = {.wanted = name ? name : ""};
    for (int i = 0; i < set->clip_count; i++)
        reel_suggestion_offer(&nearest, set->clips[i].name);
    reel_world_fail(world, "%s: it has no clip '%s'%s", world->state->assets[part->asset].name,
                    nearest.wanted, nearest.hint);
    return WORLD_NONE;
}

void reel_entity_play_sprite(reel_world *world, reel_entity entity, const char *clip,
                             const reel_sprite_play_def *def) {
    sprite_part *part = require_part(world, entity);
    reel_sprite_play_def how;
    int found = part ? find_clip(world, part, clip) : WORLD_NONE;
    if (found == WORLD_NONE ||
        !world_resolve(world, &reel_sprite_play_def_fields, def, &how, sizeof how))
        return;
    bool goes_on = found == part->clip && how.once == part->once && !how.restart;
    if (goes_on && how.speed == part->speed)
        return;
    state_of(world)->hash -= hash_part(world, world_entity_index(entity));
    *part = (sprite_part){part->asset,        found,
                          world->state->time, goes_on ? time_of(world, part) : how.time,
                          how.speed,          how.once};
    state_of(world)->hash += hash_part(world, world_entity_index(entity));
}

const char *reel_entity_sprite_clip(reel_world *world, reel_entity entity) {
    const sprite_part *part = require_part(world, entity);
    return part ? set_of(world, part)->clips[clip_of(world, part)].name : "";
}

int reel_entity_sprite_frame_index(reel_world *world, reel_entity entity) {
    const sprite_part *part = require_part(world, entity);
    return part ? frame_of(world, part) : 0;
}

bool reel_entity_sprite_finished(reel_world *world, reel_entity entity) {
    const sprite_part *part = require_part(world, entity);
    return part && part->once &&
           frames_shown(world, part) >=
               set_of(world, part)->clips[clip_of(world, part)].frame_count;
}

int reel_entity_sprite_clips(reel_world *world, reel_entity entity, const char **names,
                             int capacity) {
    const sprite_part *part = require_part(world, entity);
    const reel_sprite_set *set = part ? set_of(world, part) : NULL;
    for (int i = 0; set && i < set->clip_count && i < capacity; i++)
        names[i] = set->clips[i].name;
    return set ? set->clip_count : 0;
}

// False unless the entity shows a sprite.
static bool describe(reel_world *world, int index, reel_picture_sprite *sprite) {
    const world_entity *entity = &world->state->entities[index];
    const sprite_part *part = part_at(world, index);
    if (!part || !world_entity_is_shown(world, index))
        return false;
    reel_transform place = world_entity_transform(world, index);
    reel_vec3 front = reel_quat_rotate(place.rotation, reel_v3(0, 0, 1));
    *sprite = (reel_picture_sprite){
        .key = world_entity_handle(world, index).id,
        .set = world->state->assets[part->asset].id,
        .position = place.position,
        .yaw = (float)reel_atan2(front.x, front.z),
        .scale = fabsf(place.scale.y),
        .tint = entity->linear_color,
        .glow = entity->linear_glow,
        .clip = clip_of(world, part),
        .frame = frame_of(world, part),
        .flags = entity->flags | (world_entity_is_cut(world, index) ? REEL_ITEM_FLAG_CUT : 0)};
    return true;
}

// A ray, with the axes of the pictures that it sees.
typedef struct sight {
    reel_vec3 origin, forward, right, down;
    float yaw;
} sight;

static sight sight_along(reel_vec3 origin, reel_vec3 direction) {
    reel_vec3 forward = reel_vec3_normalize(direction);
    reel_vec3 right = reel_vec3_normalize(reel_v3(-forward.z, 0, forward.x));
    right = reel_vec3_length(right) > 0 ? right : reel_v3(1, 0, 0);
    return (sight){origin, forward, right, reel_vec3_cross(forward, right),
                   (float)reel_atan2(-forward.x, -forward.z)};
}

// Most sprites are far from a ray, and need no frame chosen.
static bool is_near(reel_world *world, int index, const reel_sprite_set *set, const sight *ray) {
    reel_transform place = world_entity_transform(world, index);
    reel_vec3 offset = reel_vec3_sub(ray->origin, place.position);
    float reach = (float)(set->reach + 1) * fabsf(place.scale.y) / set->density;
    return fabsf(reel_vec3_dot(offset, ray->right)) <= reach &&
           fabsf(reel_vec3_dot(offset, ray->down)) <= reach;
}

// How far along the ray it meets a pixel that is more than half opaque; or infinity.
static float meet(const reel_sprite_set *set, const reel_picture_sprite *sprite, const sight *ray) {
    bool is_mirrored;
    float yaw = sprite->yaw - ray->yaw;
    const reel_sprite_frame *frame =
        &set->frames[reel_sprite_set_choose(set, sprite->clip, sprite->frame, yaw, &is_mirrored)];
    reel_vec3 offset = reel_vec3_sub(ray->origin, sprite->position);
    float density = set->density / sprite->scale;
    float x =
        reel_vec3_dot(offset, ray->right) * (is_mirrored ? -density : density) - (float)frame->left;
    float y = reel_vec3_dot(offset, ray->down) * density - (float)frame->top;
    if (!(x >= 0 && y >= 0 && x < (float)frame->image.width && y < (float)frame->image.height))
        return INFINITY;
    int at = (int)y * frame->image.width + (int)x;
    float distance = -reel_vec3_dot(offset, ray->forward) -
                     frame->depths[at] / (REEL_SPRITE_DEPTH_STEPS * density);
    return frame->image.pixels[4 * at + 3] >= 128 && distance >= 0 ? distance : INFINITY;
}

reel_entity reel_pick_sprite(reel_world *world, reel_vec3 origin, reel_vec3 direction) {
    reel_entity nearest = {0};
    float least = INFINITY;
    sight ray = sight_along(origin, direction);
    for (int i = 0; i < world->state->entity_slots; i++) {
        if (!part_at(world, i) || !world_entity_is_shown(world, i))
            continue;
        const reel_sprite_set *set = set_of(world, part_at(world, i));
        reel_picture_sprite sprite;
        if (!is_near(world, i, set, &ray) || !describe(world, i, &sprite))
            continue;
        float distance = meet(set, &sprite, &ray);
        nearest = distance < least ? (reel_entity){sprite.key} : nearest;
        least = reel_min(distance, least);
    }
    return nearest;
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_SPRITES] = world_alloc(world, sizeof(sprite_state));
}

static void spawned(reel_world *world, int index, const reel_entity_def *def) {
    if (def->sprite)
        reel_entity_set_sprite(world, world_entity_handle(world, index), def->sprite);
}

static uint64_t hash(reel_world *world, uint64_t running) {
    return state_of(world)->count ? reel_hash_number(running, state_of(world)->hash) : running;
}

static void add_to_picture(reel_world *world, reel_picture *picture) {
    int count = state_of(world)->count;
    if (count == 0 || !REEL_RESERVE(NULL, picture->sprites, picture->sprite_capacity, count))
        return;
    for (int i = 0; i < world->state->entity_slots && picture->sprite_count < count; i++)
        picture->sprite_count += describe(world, i, &picture->sprites[picture->sprite_count]);
}

const world_system world_sprite_system = {.create = create,
                                          .spawned = spawned,
                                          .removed = removed,
                                          .hash = hash,
                                          .picture = add_to_picture};
