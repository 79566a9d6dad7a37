// The lives of panes, and their part in a tick.
#include <stdlib.h>
#include <string.h>

#include "panes.h"
#include "reel_fields.h"

static void add_body(reel_world *world, reel_entity entity, const world_pane *pane) {
    int count = pane->shape.corner_count;
    bool is_prism = count <= REEL_MAX_PRISM_CORNERS;
    reel_vec3 points[2 * REEL_MAX_PANE_CORNERS];
    for (int i = 0; i < 2 * count; i++) {
        reel_vec2 corner = pane->shape.corners[i % count];
        points[i] = reel_v3(corner.x, corner.y, pane->def.thickness * (i < count ? 0.5f : -0.5f));
    }
    reel_body_def def = pane->body;
    def.collider.shape = is_prism ? REEL_COLLIDER_SHAPE_PRISM : REEL_COLLIDER_SHAPE_HULL;
    def.collider.size = reel_v3(1, 1, pane->def.thickness);
    def.collider.points = points;
    def.collider.point_count = is_prism ? count : 2 * count;
    reel_entity_add_body(world, entity, &def);
}

void pane_make_whole(reel_world *world, reel_entity entity) {
    world_pane *pane = world_pane_of(world, entity);
    if (pane->is_shattered || reel_entity_body(world, entity) == REEL_BODY_TYPE_NONE)
        add_body(world, entity, pane);
    pane->is_shattered = false;
    pane->damage = 0;
    pane->puncture_count = 0;
    pane_show_whole(world, entity);
}

void pane_drop_shards(reel_world *world, reel_entity entity) {
    world_glass *glass = world_glass_of(world);
    if (!world_pane_of(world, entity)->is_shattered)
        return;
    reel_shards_remove(glass->shards, reel_world_physics(world), entity.id);
    int kept = 0;
    for (int i = 0; i < glass->burst_count; i++)
        if (glass->bursts[i].def.tag != entity.id)
            glass->bursts[kept++] = glass->bursts[i];
    glass->burst_count = kept;
    kept = 0;
    for (int i = 0; i < glass->showing_count; i++)
        if (glass->showing[i].id != entity.id)
            glass->showing[kept++] = glass->showing[i];
    glass->showing_count = kept;
}

// The body that the entity was given, with all but its shape. It is static unless it was asked to
// be otherwise.
static reel_body_def body_recipe(reel_world *world, reel_entity entity,
                                 const reel_entity_def *def) {
    reel_body_def body = def->physics ? *def->physics : (reel_body_def){0};
    reel_body_type type = reel_entity_body(world, entity);
    body.type = type == REEL_BODY_TYPE_NONE ? REEL_BODY_TYPE_STATIC : type;
    body.collider = def->collider ? *def->collider : body.collider;
    body.collider.points = NULL;
    body.collider.geometry = NULL;
    if (body.collider.density == 0)
        body.collider.density = REEL_GLASS_DENSITY;
    body.colliders = NULL;
    body.collider_count = 0;
    body.mass = def->mass > 0 ? def->mass : body.mass;
    body.velocity = reel_vec3_length(def->velocity) > 0 ? def->velocity : body.velocity;
    return body;
}

static bool describe_pane(reel_world *world, const reel_entity_def *def, world_pane *pane) {
    if (def->shape || (def->model && def->model[0]) || def->character || def->rope)
        return reel_world_fail(world, "glass has its own shape: leave out shape, model, character "
                                      "and rope");
    if (!world_resolve(world, &reel_glass_def_fields, def->glass, &pane->def, sizeof pane->def))
        return false;
    reel_error error;
    const reel_vec2 *outline = pane->def.outline;
    pane->def.outline = NULL;
    bool is_sound =
        outline
            ? reel_pane_init(&pane->shape, outline, pane->def.outline_count, &error)
            : reel_pane_init_rectangle(&pane->shape, (reel_vec2){def->size.x, def->size.y}, &error);
    return is_sound || reel_world_fail(world, "glass: %s", error.message);
}

static void spawned(reel_world *world, int index, const reel_entity_def *def) {
    world_pane *pane = def->glass ? world_alloc(world, sizeof *pane) : NULL;
    if (!pane)
        return;
    world->state->entities[index].parts[WORLD_SYSTEM_GLASS] = pane;
    world_glass_of(world)->pane_count++;
    if (!describe_pane(world, def, pane))
        return;
    reel_entity entity = world_entity_handle(world, index);
    pane->body = body_recipe(world, entity, def);
    add_body(world, entity, pane);
    pane_show_whole(world, entity);
}

static void removed(reel_world *world, int index) {
    void **part = &world->state->entities[index].parts[WORLD_SYSTEM_GLASS];
    pane_drop_shards(world, world_entity_handle(world, index));
    reel_arena_free(world->arena, *part, sizeof(world_pane));
    *part = NULL;
    world_glass_of(world)->pane_count--;
}

// An entity that the game gives another model stops being glass.
static void model_changed(reel_world *world, int index, const reel_model *old) {
    (void)old;
    const world_entity *entity = &world->state->entities[index];
    const world_pane *pane = entity->parts[WORLD_SYSTEM_GLASS];
    if (pane && pane->asset != entity->model)
        removed(world, index);
}

static void create(reel_world *world) {
    world_glass *glass = world_alloc(world, sizeof *glass);
    world->state->systems[WORLD_SYSTEM_GLASS] = glass;
    world->scratch[WORLD_SYSTEM_GLASS] = calloc(1, sizeof(reel_fracture));
    if (glass)
        glass->shards = reel_shards_create(world->arena, NULL, NULL);
    if (!glass || !glass->shards || !world->scratch[WORLD_SYSTEM_GLASS])
        reel_world_fail(world, "out of memory");
}

static void destroy(reel_world *world) {
    if (world->scratch[WORLD_SYSTEM_GLASS])
        reel_fracture_free(world->scratch[WORLD_SYSTEM_GLASS]);
    free(world->scratch[WORLD_SYSTEM_GLASS]);
}

// Events wait out a pause, so that the game's tick sees each of them once.
static void begin_tick(reel_world *world, const reel_tick_input *input) {
    (void)input;
    world_glass *glass = world_glass_of(world);
    if (glass->event_count == 0)
        return;
    glass->event_count -= glass->told_count;
    memmove(glass->events, glass->events + glass->told_count,
            glass->event_count * sizeof *glass->events);
    glass->told_count = world->state->paused ? 0 : glass->event_count;
}

static void step(reel_world *world, float dt) {
    if (world_glass_of(world)->pane_count == 0)
        return;
    panes_take_contacts(world);
    panes_wear_shards(world, dt);
}

static uint64_t hash_glass(reel_world *world, uint64_t hash) {
    const world_glass *glass = world_glass_of(world);
    for (int i = 0; glass->pane_count > 0 && i < world->state->entity_slots; i++) {
        const world_pane *pane = world->state->entities[i].parts[WORLD_SYSTEM_GLASS];
        if (!pane)
            continue;
        const float values[] = {pane->def.strength, pane->damage, pane->is_shattered};
        hash = reel_hash_bytes(hash, values, sizeof values);
    }
    return reel_shards_hash(glass->shards, reel_hash_number(hash, glass->event_count));
}

const world_system world_glass_system = {
    .name = "glass",
    .create = create,
    .destroy = destroy,
    .begin_tick = begin_tick,
    .step = step,
    .end_tick = panes_burst,
    .spawned = spawned,
    .model_changed = model_changed,
    .removed = removed,
    .hash = hash_glass,
    .picture = panes_picture_shards,
};

int reel_glass_events(reel_world *world, reel_glass_event *events, int capacity) {
    const world_glass *glass = world_glass_of(world);
    for (int i = 0; i < glass->told_count && i < capacity; i++)
        events[i] = glass->events[i];
    return glass->told_count;
}

void reel_glass_configure(reel_world *world, const reel_shards_def *def) {
    reel_error error;
    if (!reel_shards_configure(world_glass_of(world)->shards, reel_world_physics(world), def,
                               &error))
        reel_world_fail(world, "%s", error.message);
}

int reel_glass_shard_count(reel_world *world) {
    int count;
    reel_shards_list(world_glass_of(world)->shards, &count);
    return count;
}
