// Where plants and rocks stand. Each square of a lattice has one candidate, at a hashed place in
// it, so nothing is stored and any region can be listed alone.
#include "landscape.h"

// How many neighbours a texel of the grain covers, when it gathers them into clumps.
#define CLUMP_SCALE 2.5f

// From 0 to 1, and different for each `choice`.
static float chance(uint32_t hash, uint32_t choice) {
    return 0.5f + 0.5f * lattice_noise(hash, choice, 0);
}

static bool is_in_clump(const reel_landscape *land, int kind, int x, int z, uint32_t hash) {
    float cover = land->def.scatter[kind].cover, shift = 71.0f * (float)kind;
    if (cover >= 1)
        return true;
    float grain = grain_at(land, (float)x * CLUMP_SCALE + shift, (float)z * CLUMP_SCALE - shift);
    return cover > 0 && 0.5f + 0.55f * grain + 0.25f * (chance(hash, 2) - 0.5f) < cover;
}

static bool stand(const reel_terrain *terrain, uint32_t hash, reel_scattered *item) {
    const reel_scatter_def *def = &terrain->landscape->def.scatter[item->kind];
    int layer = terrain->landscape->scatter_layers[item->kind];
    float shares[LAYERS];
    reel_ground ground = terrain_survey(terrain, item->position.x, item->position.z, shares);
    if (ground.height < def->min_height || ground.height > def->max_height ||
        ground.slope > def->max_slope || (layer >= 0 && shares[layer] <= 0.5f))
        return false;
    reel_vec3 up = {0, 1, 0};
    reel_vec3 axis = reel_vec3_normalize(reel_vec3_lerp(up, ground.normal, def->lean));
    item->position.y = ground.height;
    item->rotation = reel_quat_mul(reel_quat_between(up, axis),
                                   reel_quat_axis_angle(up, chance(hash, 3) * 2 * (float)REEL_PI));
    item->scale = reel_lerp(def->scale.x, def->scale.y, chance(hash, 4));
    item->shade = 2 * chance(hash, 5) - 1;
    return true;
}

int reel_terrain_scatter(const reel_terrain *terrain, int kind, reel_vec2 low, reel_vec2 high,
                         reel_scattered *items, int capacity) {
    const reel_landscape *land = terrain->landscape;
    const reel_terrain_grid *grid = &land->grid;
    if (kind < 0 || kind >= land->def.scatter_count || !(low.x < high.x && low.y < high.y))
        return 0;
    reel_vec2 first = {grid->corner.x + (float)grid->first_column * grid->spacing,
                       grid->corner.y + (float)grid->first_row * grid->spacing};
    low = (reel_vec2){reel_clamp(low.x, first.x, -first.x), reel_clamp(low.y, first.y, -first.y)};
    high =
        (reel_vec2){reel_clamp(high.x, first.x, -first.x), reel_clamp(high.y, first.y, -first.y)};
    float spacing = land->def.scatter[kind].spacing;
    uint32_t seed = lattice_hash((uint32_t)land->def.seed, (uint32_t)kind, 2);
    int count = 0;
    for (int z = (int)floorf(low.y / spacing); (float)z * spacing < high.y; z++) {
        for (int x = (int)floorf(low.x / spacing); (float)x * spacing < high.x; x++) {
            uint32_t hash = lattice_hash(seed, (uint32_t)x, (uint32_t)z);
            reel_vec3 place = {((float)x + 0.1f + 0.8f * chance(hash, 0)) * spacing, 0,
                               ((float)z + 0.1f + 0.8f * chance(hash, 1)) * spacing};
            reel_scattered item = {kind, place};
            if (place.x < low.x || place.x >= high.x || place.z < low.y || place.z >= high.y ||
                !is_in_clump(land, kind, x, z, hash) || !stand(terrain, hash, &item))
                continue;
            if (count < capacity)
                items[count] = item;
            count++;
        }
    }
    return count;
}
