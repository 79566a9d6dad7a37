// What a game asks of a terrain, and does to it.
#include "terrains.h"

// Scatter is listed from a square of at most this many candidates each way.
#define MOST_SCATTER_SIDE 2000

// A terrain and where it is.
typedef struct placed_terrain {
    reel_terrain *terrain;
    reel_vec3 origin;
    int index;
} placed_terrain;

// Fails the world unless the entity is terrain.
static bool find(reel_world *world, reel_entity entity, placed_terrain *found) {
    const world_entity *owner = world_entity_get(world, entity);
    world_terrain *part = owner ? owner->parts[WORLD_SYSTEM_TERRAIN] : NULL;
    if (!part) {
        reel_world_fail(world, "the entity is not terrain: spawn it with `terrain`");
        return false;
    }
    int index = world_entity_index(entity);
    *found = (placed_terrain){&part->terrain, world_entity_transform(world, index).position, index};
    return true;
}

static bool check_place(reel_world *world, float x, float z) {
    return world_check_finite(world, "a place", &(reel_vec2){x, z}, sizeof(reel_vec2));
}

const reel_terrain *reel_entity_terrain(reel_world *world, reel_entity entity) {
    const world_entity *owner = world_entity_get(world, entity);
    const world_terrain *part = owner ? owner->parts[WORLD_SYSTEM_TERRAIN] : NULL;
    return part ? &part->terrain : NULL;
}

float reel_entity_height_at(reel_world *world, reel_entity entity, float x, float z) {
    placed_terrain at;
    if (!find(world, entity, &at) || !check_place(world, x, z))
        return 0;
    return at.origin.y + reel_terrain_height(at.terrain, x - at.origin.x, z - at.origin.z);
}

reel_ground reel_entity_ground_at(reel_world *world, reel_entity entity, float x, float z) {
    placed_terrain at;
    if (!find(world, entity, &at) || !check_place(world, x, z))
        return (reel_ground){.layer = ""};
    reel_ground ground = reel_terrain_ground(at.terrain, x - at.origin.x, z - at.origin.z);
    ground.height += at.origin.y;
    return ground;
}

static bool find_island(reel_world *world, reel_entity entity, placed_terrain *at,
                        reel_island_facts *facts) {
    return find(world, entity, at) && (reel_terrain_island(at->terrain, facts) ||
                                       reel_world_fail(world, "the terrain is not an island"));
}

reel_climate reel_entity_climate_at(reel_world *world, reel_entity entity, float x, float z) {
    placed_terrain at = {0};
    if (!find_island(world, entity, &at, &(reel_island_facts){0}) || !check_place(world, x, z))
        return (reel_climate){0};
    return reel_terrain_climate(at.terrain, x - at.origin.x, z - at.origin.z);
}

reel_island_facts reel_entity_island_facts(reel_world *world, reel_entity entity) {
    placed_terrain at = {0};
    reel_island_facts facts = {0};
    if (find_island(world, entity, &at, &facts))
        facts.start = reel_vec3_add(facts.start, at.origin);
    return facts;
}

float reel_entity_valley_at(reel_world *world, reel_entity entity, float z) {
    placed_terrain at;
    if (!find(world, entity, &at) || !check_place(world, 0, z))
        return 0;
    return at.origin.x + reel_terrain_valley(at.terrain, z - at.origin.z);
}

// Goes strip by strip, so that a short list holds each.
static int list_kind(const placed_terrain *at, int kind, reel_vec3 point, float radius,
                     reel_scattered *items, int capacity, int count) {
    reel_scattered strip[256];
    float spacing = reel_landscape_settings(at->terrain->landscape)->scatter[kind].spacing;
    float side = reel_min(14 * spacing, 2 * radius);
    int steps = (int)ceilf(2 * radius / side);
    reel_vec2 corner = {point.x - at->origin.x - radius, point.z - at->origin.z - radius};
    for (int i = 0; i < steps * steps; i++) {
        int column = i % steps, row = i / steps;
        reel_vec2 low = {corner.x + (float)column * side, corner.y + (float)row * side};
        reel_vec2 high = {corner.x + (float)(column + 1) * side,
                          corner.y + (float)(row + 1) * side};
        int found = reel_terrain_scatter(at->terrain, kind, low, high, strip, REEL_COUNT(strip));
        for (int item = 0; item < found && item < REEL_COUNT(strip); item++) {
            strip[item].position = reel_vec3_add(strip[item].position, at->origin);
            point.y = strip[item].position.y;
            if (reel_vec3_distance(strip[item].position, point) > radius)
                continue;
            if (count < capacity)
                items[count] = strip[item];
            count++;
        }
    }
    return count;
}

int reel_entity_scatter_near(reel_world *world, reel_entity entity, reel_vec3 point, float radius,
                             reel_scattered *items, int capacity) {
    placed_terrain at;
    if (!find(world, entity, &at) || !check_place(world, point.x, point.z))
        return 0;
    const reel_terrain_def *def = reel_landscape_settings(at.terrain->landscape);
    int count = 0;
    for (int kind = 0; kind < def->scatter_count; kind++) {
        float most = def->scatter[kind].spacing * MOST_SCATTER_SIDE / 2;
        if (!(radius >= 0 && radius <= most)) {
            reel_world_fail(world, "radius: must be from 0 to %g m here, not %g", most, radius);
            return 0;
        }
        if (radius > 0)
            count = list_kind(&at, kind, point, radius, items, capacity, count);
    }
    return count;
}

static bool finish_change(reel_world *world, const placed_terrain *at, bool is_done,
                          const reel_error *error) {
    world_terrain_changed(world, at->index);
    return is_done || reel_world_fail(world, "%s", error->message);
}

void reel_entity_brush(reel_world *world, reel_entity entity, const reel_brush_def *def) {
    placed_terrain at;
    reel_error error;
    if (!find(world, entity, &at))
        return;
    reel_brush_def local = def ? *def : (reel_brush_def){0};
    local.position = reel_vec3_sub(local.position, at.origin);
    finish_change(world, &at, reel_terrain_brush(at.terrain, &local, &error), &error);
}

void reel_entity_write_terrain(reel_world *world, reel_entity entity,
                               const reel_terrain_area_def *def) {
    placed_terrain at;
    reel_error error;
    if (find(world, entity, &at))
        finish_change(world, &at, reel_terrain_write(at.terrain, def, &error), &error);
}

void reel_entity_configure_terrain(reel_world *world, reel_entity entity,
                                   const reel_terrain_def *def) {
    placed_terrain at;
    if (find(world, entity, &at) && world_terrain_configure(world, at.index, def))
        world_terrain_changed(world, at.index);
}

void reel_entity_reset_terrain(reel_world *world, reel_entity entity) {
    placed_terrain at;
    if (!find(world, entity, &at))
        return;
    reel_terrain_reset(at.terrain);
    world_terrain_changed(world, at.index);
}

void reel_entity_save_terrain(reel_world *world, reel_entity entity, const char *name) {
    placed_terrain at;
    char clean[REEL_PATH_SIZE];
    if (!find(world, entity, &at) || !world_clean_save_name(world, name, clean))
        return;
    reel_bytes file = {0};
    reel_error error;
    if (reel_terrain_encode(at.terrain, &file, &error))
        reel_world_send(world, &(reel_message){"save", clean, file.data, file.size});
    else
        reel_world_fail(world, "%s: %s", clean, error.message);
    reel_bytes_free(&file);
}

bool reel_entity_load_terrain(reel_world *world, reel_entity entity, const char *name) {
    placed_terrain at;
    char clean[REEL_PATH_SIZE];
    if (!find(world, entity, &at) || !world_clean_save_name(world, name, clean))
        return false;
    reel_bytes file = {0};
    reel_error error;
    bool is_loaded = reel_world_ask(world, "save", clean, &file) &&
                     finish_change(world, &at,
                                   reel_terrain_decode(at.terrain, file.data, file.size, &error) ||
                                       reel_fail_within(&error, "%s", clean),
                                   &error);
    reel_bytes_free(&file);
    return is_loaded;
}
