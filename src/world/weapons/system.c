// Which entities are weapons, and the part that they play in a tick.
#include "world/weapons/weapons.h"

#include <string.h>

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_WEAPONS] = world_alloc(world, sizeof(world_weapons));
}

static void removed(reel_world *world, int index) {
    world_weapons *all = world_weapons_of(world);
    void **part = &world->state->entities[index].parts[WORLD_SYSTEM_WEAPONS];
    for (int i = 0; i < all->weapon_count; i++)
        if (all->weapons[i] == *part)
            all->weapons[i] = all->weapons[--all->weapon_count];
    reel_arena_free(world->arena, *part, sizeof(world_weapon));
    *part = NULL;
}

const char *reel_entity_weapon(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    const world_weapon *weapon = found ? found->parts[WORLD_SYSTEM_WEAPONS] : NULL;
    return weapon ? world_weapons_of(world)->kinds[weapon->kind].name : "";
}

static world_weapon *add_weapon(reel_world *world, world_entity *entity) {
    world_weapons *all = world_weapons_of(world);
    if (!WORLD_RESERVE(world, all->weapons, all->weapon_capacity, all->weapon_count + 1))
        return NULL;
    world_weapon *weapon = world_alloc(world, sizeof *weapon);
    if (weapon)
        all->weapons[all->weapon_count++] = weapon;
    entity->parts[WORLD_SYSTEM_WEAPONS] = weapon;
    return weapon;
}

void reel_entity_set_weapon(reel_world *world, reel_entity entity, const char *weapon) {
    world_entity *found = world_entity_get(world, entity);
    bool has_name = weapon && weapon[0];
    int kind = found && has_name ? weapon_kind_find(world, weapon) : WORLD_NONE;
    if (!found || (has_name && kind == WORLD_NONE))
        return;
    if (found->parts[WORLD_SYSTEM_WEAPONS]) {
        reel_entity_set_holstered(world, entity, false);
        removed(world, world_entity_index(entity));
    }
    world_weapon *made = has_name ? add_weapon(world, found) : NULL;
    if (!made)
        return;
    const reel_weapon_def *def = weapon_def(world, kind);
    uint64_t seed = reel_hash_number(world->def.seed, entity.id);
    *made = (world_weapon){.owner = world_entity_index(entity),
                           .kind = kind,
                           .rounds = def->clip,
                           .rng = {reel_hash_number(seed, (uint64_t)world->state->tick)}};
    reel_entity_set_ammo(world, entity, def->ammo);
    if (def->model && strcmp(def->model, reel_entity_model(world, entity)) != 0)
        reel_entity_set_model(world, entity, def->model);
}

int reel_weapon_hits(reel_world *world, reel_weapon_hit *hits, int capacity) {
    const weapon_hits *last = &world_weapons_of(world)->hits;
    for (int i = 0; i < last->count && i < capacity; i++)
        hits[i] = last->items[i];
    return last->count;
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    world_weapons_of(world)->is_paused = world->state->paused;
    if (input->change_count > 0)
        weapon_kinds_reload(world);
}

static void step(reel_world *world, float dt) {
    const world_weapons *all = world_weapons_of(world);
    for (int i = 0; i < all->weapon_count; i++)
        weapon_step(world, all->weapons[i], dt);
    weapon_projectiles_step(world, dt);
}

// Hits wait through a pause, so that the game's tick sees each of them once.
static void end_tick(reel_world *world) {
    world_weapons *all = world_weapons_of(world);
    if (all->is_paused)
        return;
    weapon_hits read = all->hits;
    all->hits = all->new_hits;
    all->new_hits = read;
    all->new_hits.count = 0;
}

static void level_ended(reel_world *world) {
    world_weapons *all = world_weapons_of(world);
    all->new_hits.count = all->hits.count = 0;
}

static uint64_t hash_weapon(const world_weapon *weapon, uint64_t hash) {
    const double values[] = {weapon->owner,        weapon->kind,         weapon->rounds,
                             weapon->ammo,         weapon->wait,         weapon->reload_left,
                             weapon->draw_left,    weapon->kick.x,       weapon->kick.y,
                             weapon->is_reloading, weapon->is_holstered, weapon->is_spent};
    return reel_hash_bytes(reel_hash_number(hash, weapon->rng.state), values, sizeof values);
}

static uint64_t hash_weapons(reel_world *world, uint64_t hash) {
    const world_weapons *all = world_weapons_of(world);
    for (int i = 0; i < all->weapon_count; i++)
        hash = hash_weapon(all->weapons[i], hash);
    for (int i = 0; i < all->projectile_count; i++) {
        const world_projectile *flying = &all->projectiles[i];
        const reel_vec3 values[] = {
            flying->pellet.position, flying->pellet.direction, {flying->speed, flying->age}};
        hash = reel_hash_bytes(reel_hash_number(hash, flying->pellet.shooter.id), values,
                               sizeof values);
    }
    for (int i = 0; i < all->hits.count; i++) {
        const reel_weapon_hit *hit = &all->hits.items[i];
        const reel_vec3 values[] = {hit->point, hit->direction, {hit->damage, hit->splash}};
        hash = reel_hash_bytes(reel_hash_number(hash, hit->entity.id), values, sizeof values);
    }
    return hash;
}

const world_system world_weapon_system = {.name = "weapons",
                                          .create = create,
                                          .begin_tick = begin_tick,
                                          .step = step,
                                          .end_tick = end_tick,
                                          .removed = removed,
                                          .level_ended = level_ended,
                                          .hash = hash_weapons};
