// Makes a world's navigation mesh from its static bodies, or finds it in a cache.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/file.h>
#include <reel/physics_query.h>

#include "reel_fields.h"
#include "world/ai/navigation.h"
#include "world/terrain/terrains.h"

enum {
    // A mesh's key picks its file, so the folder never holds more than these.
    CACHE_FILES = 61
};

typedef struct survey {
    reel_world *world;
    const reel_nav_def *def;
    // reel_vec3, int, reel_transform and world_zone.
    reel_bytes corners, solids, cubes, zones;
    uint64_t last_user;
    bool is_last_a_door;
} survey;

static reel_transform box_of(reel_world *world, int index) {
    const reel_model *model = world_entity_model(world, index);
    const world_entity *entity = &world->state->entities[index];
    reel_transform place = world_entity_transform(world, index);
    reel_bounds box = {reel_vec3_scale(entity->size, -0.5f), reel_vec3_scale(entity->size, 0.5f)};
    if (model && model->bounds.min.x <= model->bounds.max.x) {
        box = model->bounds;
        place.scale = reel_vec3_mul(place.scale, world_entity_model_scale(entity));
    } else if (world_body_at(world, index)) {
        box = reel_body_bounds(reel_world_physics(world), world_body_at(world, index)->handle);
        place = REEL_TRANSFORM_IDENTITY;
    }
    place.position = reel_transform_point(&place, reel_vec3_lerp(box.min, box.max, 0.5f));
    place.scale = reel_vec3_mul(place.scale, reel_vec3_sub(box.max, box.min));
    return place;
}

static bool is_door(const survey *found, reel_entity entity) {
    reel_world *world = found->world;
    int index = world_entity_index(entity);
    if (!reel_entity_exists(world, entity) || !world_body_at(world, index))
        return false;
    if (!reel_entity_is_glass(world, entity))
        return reel_entity_has_tag(world, entity, found->def->doors);
    // A pane that lies flat is a floor.
    reel_bounds box =
        reel_body_bounds(reel_world_physics(world), world_body_at(world, index)->handle);
    return box.max.y - box.min.y > found->def->character.step_height;
}

static void add_triangle(void *context, const reel_physics_triangle *triangle) {
    survey *found = context;
    if (triangle->user != found->last_user)
        found->is_last_a_door = is_door(found, (reel_entity){triangle->user});
    found->last_user = triangle->user;
    if (found->is_last_a_door)
        return;
    reel_bytes_append(&found->corners, triangle->corners, sizeof triangle->corners);
    reel_bytes_append(&found->solids, &triangle->solid, sizeof triangle->solid);
}

static void add_zones(survey *found, bool wants_doors) {
    reel_world *world = found->world;
    for (int index = 0; index < world->state->entity_slots; index++) {
        reel_entity entity = world_entity_handle(world, index);
        if (!world->state->entities[index].alive ||
            !(wants_doors ? is_door(found, entity)
                          : reel_entity_has_tag(world, entity, found->def->avoid)))
            continue;
        reel_transform cube = box_of(world, index);
        world_zone zone = {wants_doors ? entity : (reel_entity){0}, cube.position};
        reel_bytes_append(&found->cubes, &cube, sizeof cube);
        reel_bytes_append(&found->zones, &zone, sizeof zone);
    }
}

static reel_navmesh *read_or_build(reel_world *world, const reel_navmesh_level *level,
                                   const reel_navmesh_def *def, uint64_t key, reel_error *error) {
    const char *folder = world_navigation_scratch_of(world)->cache_folder;
    if (!folder)
        return reel_navmesh_build(level, def, error);
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%d.navmesh", folder, (int)(key % CACHE_FILES));
    reel_bytes stored = {0};
    reel_navmesh *mesh = NULL;
    if (reel_file_read(path, &stored, NULL))
        mesh = reel_navmesh_read(stored.data, stored.size, key, NULL);
    reel_bytes_free(&stored);
    if (mesh)
        return mesh;
    mesh = reel_navmesh_build(level, def, error);
    reel_error problem;
    if (mesh && !reel_file_write(path, mesh, reel_navmesh_size(mesh), &problem))
        world_warn(world, "%s; the navigation mesh will be built again next time", problem.message);
    return mesh;
}

static const reel_navmesh *fetch(reel_world *world, const reel_navmesh_level *level,
                                 const reel_navmesh_def *def, reel_error *error) {
    world_navigation_scratch *scratch = world_navigation_scratch_of(world);
    reel_navmesh **cached = scratch->cached;
    uint64_t key = reel_navmesh_key(level, def);
    int at = 0;
    while (at < WORLD_CACHED_MESHES - 1 && cached[at] && cached[at]->key != key)
        at++;
    reel_navmesh *mesh = cached[at];
    if (!mesh || mesh->key != key) {
        mesh = read_or_build(world, level, def, key, error);
        if (!mesh)
            return NULL;
        reel_navmesh_destroy(cached[at]);
    }
    for (; at > 0; at--)
        cached[at] = cached[at - 1];
    return cached[0] = mesh;
}

static void install(const survey *found, const reel_navmesh *mesh) {
    reel_world *world = found->world;
    size_t zone_count = (size_t)mesh->zone_count;
    reel_navmesh *copy = world_alloc(world, reel_navmesh_size(mesh));
    world_zone *zones = world_alloc(world, (zone_count + 1) * sizeof *zones);
    float *costs = world_alloc(world, (zone_count + 1) * sizeof *costs);
    if (!copy || !zones || !costs)
        return;
    world_nav_drop_mesh(world);
    memcpy(copy, mesh, reel_navmesh_size(mesh));
    for (size_t i = 0; i < zone_count; i++) {
        memcpy(&zones[i], found->zones.data + i * sizeof *zones, sizeof *zones);
        costs[i] = found->def->avoid_cost;
    }
    world_navigation *navigation = world_navigation_of(world);
    navigation->mesh = copy;
    navigation->zones = zones;
    navigation->zone_costs = costs;
    navigation->mask = found->def->character.mask;
    world_nav_setting(world, &(nav_setting){0});
}

void reel_nav_build(reel_world *world, const reel_nav_def *def) {
    reel_nav_def resolved, given = def ? *def : (reel_nav_def){0};
    if (!world_resolve(world, &reel_nav_def_fields, def, &resolved, sizeof resolved))
        return;
    bool has_limits = reel_vec3_length(resolved.size) > 0;
    if (!has_limits && world_has_endless_terrain(world)) {
        reel_world_fail(world, "on an endless terrain, a navigation mesh needs a size");
        return;
    }
    reel_vec3 half = has_limits ? reel_vec3_scale(resolved.size, 0.5f) : reel_v3(1e7f, 1e7f, 1e7f);
    reel_bounds limits = {reel_vec3_sub(resolved.center, half),
                          reel_vec3_add(resolved.center, half)};
    survey found = {world, &resolved};
    reel_physics_static_triangles(reel_world_physics(world), limits, resolved.character.mask,
                                  add_triangle, &found);
    add_zones(&found, false);
    add_zones(&found, true);
    reel_navmesh_level level = {.corners = (const reel_vec3 *)found.corners.data,
                                .solids = (const int *)found.solids.data,
                                .triangle_count = (int)(found.solids.size / sizeof(int)),
                                .zones = (const reel_transform *)found.cubes.data,
                                .zone_count = (int)(found.zones.size / sizeof(world_zone)),
                                .limits = has_limits ? &limits : NULL,
                                .gravity = reel_max(-reel_gravity(world).y, 0)};
    reel_navmesh_def settings = {given.character, given.cell_size, given.jump_speed, given.max_drop,
                                 given.no_jumps,  given.links,     given.link_count};
    reel_error error = {"out of memory"};
    const reel_navmesh *mesh = NULL;
    if (level.triangle_count == 0)
        reel_fail(&error, "there is no static body to walk on; spawn the level first, with "
                          "body = \"static\"");
    else if (!(found.corners.failed | found.solids.failed | found.cubes.failed |
               found.zones.failed))
        mesh = fetch(world, &level, &settings, &error);
    if (mesh)
        install(&found, mesh);
    else
        reel_world_fail(world, "%s", error.message);
    reel_bytes_free(&found.corners);
    reel_bytes_free(&found.solids);
    reel_bytes_free(&found.cubes);
    reel_bytes_free(&found.zones);
}

void reel_nav_set_cache(reel_world *world, const char *folder) {
    world_navigation_scratch *scratch = world_navigation_scratch_of(world);
    free(scratch->cache_folder);
    scratch->cache_folder = folder ? strdup(folder) : NULL;
}
