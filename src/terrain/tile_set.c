// The tile set of a landscape, and the tiles that follow from its layers.
#include "landscape.h"
#include "terrain/internal.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

typedef struct landscape_tiles {
    reel_tile_map *file;
    reel_image *sheet;
    reel_tiler *tiler;
    // For each layer, its ground in the set, from 1.
    uint8_t grounds[LAYERS];
} landscape_tiles;

// Notes what is read in the landscape's hash.
typedef struct hashing_source {
    reel_source source;
    uint64_t *hash;
} hashing_source;

static bool read_and_hash(void *context, const char *path, size_t most, reel_bytes *bytes,
                          reel_error *error) {
    const hashing_source *it = context;
    bool is_read = reel_source_read_at_most(it->source, path, most, bytes, error);
    if (is_read)
        *it->hash = reel_hash_bytes(*it->hash, bytes->data, bytes->size);
    return is_read;
}

static bool check_sheet(const reel_tile_set *set, const reel_image *sheet, reel_error *error) {
    for (const reel_tile *tile = set->tiles; tile < set->tiles + set->tile_count; tile++) {
        reel_vec4 part = tile->source;
        if (tile->image.path != set->tiles->image.path || part.z != part.w)
            return reel_fail(error, "a terrain's tiles must be squares, cut from one image");
        if (part.x + part.z > (float)sheet->width || part.y + part.w > (float)sheet->height)
            return reel_fail(error, "its image is too small for its %d tiles", set->tile_count);
    }
    return true;
}

bool landscape_load_tiles(reel_landscape *land, reel_source source, reel_error *error) {
    const char *path = land->def.tile_set;
    reel_source noted = {read_and_hash, &(hashing_source){source, &land->hash}};
    landscape_tiles *tiles = land->tiles = calloc(1, sizeof *tiles);
    if (!tiles)
        return reel_fail(error, "out of memory");
    if (land->def.megatexture)
        return reel_fail(error, "give a tile_set or a megatexture, not both");
    if (reel_path_has_extension(path, ".tiles") || reel_path_has_extension(path, ".png") ||
        reel_path_has_extension(path, ".jpg") || reel_path_has_extension(path, ".jpeg"))
        return reel_fail(error, "tile_set takes the .tsx file that `reel tiles %s` writes", path);
    tiles->file = reel_tile_map_load(noted, path, error);
    if (!tiles->file)
        return false;
    const reel_tile_set *set = tiles->file->sets;
    if (tiles->file->set_count == 0 || set->tile_count == 0 || !set->tiles->image.path)
        return reel_fail(error, "%s: it has no tiles", path);
    tiles->sheet = reel_image_load(noted, set->tiles->image.path, error);
    if (tiles->sheet && check_sheet(set, tiles->sheet, error))
        tiles->tiler = reel_tiler_create(set, error);
    return tiles->tiler || reel_fail_within(error, "%s", path);
}

void landscape_free_tiles(reel_landscape *land) {
    if (!land->tiles)
        return;
    reel_tiler_destroy(land->tiles->tiler);
    reel_image_destroy(land->tiles->sheet);
    reel_tile_map_destroy(land->tiles->file);
    free(land->tiles);
}

static reel_vec3 mean_of_ground(const landscape_tiles *tiles, uint8_t ground) {
    const reel_tile_set *set = tiles->file->sets;
    uint32_t cell = reel_tiler_choose(tiles->tiler, (uint8_t[]){ground, ground, ground, ground}, 0);
    reel_vec4 part = set->tiles[(cell & REEL_TILE_ID) - set->first_id].source;
    reel_vec3 sum = {0};
    for (int y = 0; y < (int)part.w; y++) {
        size_t first = (size_t)((int)part.y + y) * tiles->sheet->width + (int)part.x;
        reel_image row = {(int)part.z, 1, tiles->sheet->pixels + 4 * first};
        sum = reel_vec3_add_scaled(sum, reel_terrain_mean_color(&row), 1 / part.w);
    }
    return sum;
}

// Ground that is too far away for tiles has their mean colours.
bool landscape_match_tiles(reel_landscape *land, reel_error *error) {
    const reel_tile_set *set = land->tiles->file->sets;
    for (int i = 0; i < land->def.layer_count; i++) {
        reel_suggestion nearest = {.wanted = land->def.layers[i].name};
        int ground = 0;
        for (; ground < set->ground_count && strcmp(set->grounds[ground], nearest.wanted) != 0;
             ground++)
            reel_suggestion_offer(&nearest, set->grounds[ground]);
        if (ground == set->ground_count)
            return reel_fail(error, "%s: it has no ground for the layer '%s'%s", land->def.tile_set,
                             nearest.wanted, nearest.hint);
        if (land->def.layers[i].texture)
            return reel_fail(error, "the layer '%s' has tiles, so it needs no texture",
                             nearest.wanted);
        land->tiles->grounds[i] = (uint8_t)(ground + 1);
        land->colors[i] = land->mottles[i] = mean_of_ground(land->tiles, land->tiles->grounds[i]);
    }
    return true;
}

const reel_tile_set *reel_landscape_tile_set(const reel_landscape *landscape) {
    return landscape->tiles ? landscape->tiles->file->sets : NULL;
}

const reel_image *reel_landscape_tile_sheet(const reel_landscape *landscape) {
    return landscape->tiles ? landscape->tiles->sheet : NULL;
}

static uint8_t ground_at(const reel_terrain *terrain, int column, int row) {
    const reel_landscape *land = terrain->landscape;
    double side = (double)land->def.tile_span * land->grid.spacing;
    float shares[LAYERS];
    terrain_survey(terrain, (float)(land->grid.corner.x + column * side),
                   (float)(land->grid.corner.y + row * side), shares);
    int most = 0;
    for (int i = 1; i < land->def.layer_count; i++)
        most = shares[i] > shares[most] ? i : most;
    return land->tiles->grounds[most];
}

bool reel_terrain_lay_tiles(const reel_terrain *terrain, reel_terrain_rect rect, uint32_t *cells,
                            reel_error *error) {
    const reel_landscape *land = terrain->landscape;
    if (!land->tiles)
        return reel_fail(error, "the terrain has no tile set");
    const reel_tiler *tiler = land->tiles->tiler;
    int reach = reel_tiler_reach(tiler);
    int columns = rect.columns + 1 + 2 * reach, rows = rect.rows + 1 + 2 * reach;
    uint8_t *corners = calloc((size_t)columns * rows, 1);
    for (int i = 0; corners && i < columns * rows; i++)
        corners[i] = ground_at(terrain, rect.x - reach + i % columns, rect.z - reach + i / columns);
    bool is_laid = corners && reel_tiler_settle(tiler, corners, columns, rows);
    for (int i = 0; is_laid && i < rect.columns * rect.rows; i++) {
        int x = i % rect.columns, z = i / rect.columns;
        const uint8_t *at = corners + (z + reach) * columns + x + reach;
        uint64_t dice = reel_hash_number((uint64_t)land->def.seed, (uint32_t)(rect.x + x));
        cells[i] = reel_tiler_choose(tiler, (uint8_t[]){at[0], at[1], at[columns], at[columns + 1]},
                                     reel_hash_number(dice, (uint32_t)(rect.z + z)));
    }
    free(corners);
    return is_laid || reel_fail(error, "out of memory for a terrain's tiles");
}

uint64_t reel_terrain_tile_stamp(const reel_terrain *terrain, reel_terrain_rect rect) {
    const reel_landscape *land = terrain->landscape;
    int span = land->def.tile_span,
        rim = land->tiles ? reel_tiler_reach(land->tiles->tiler) + 1 : 0;
    return reel_terrain_stamp(terrain,
                              (reel_terrain_rect){(rect.x - rim) * span, (rect.z - rim) * span,
                                                  (rect.columns + 2 * rim) * span + 1,
                                                  (rect.rows + 2 * rim) * span + 1});
}
