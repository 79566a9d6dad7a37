// Reads, copies and checks the def of a landscape.
#include "landscape.h"

#include <string.h>

#include <reel/data.h>
#include <reel/hash.h>

#include "base/internal.h"
#include "reel_fields.h"
#include "terrain/internal.h"

static void *keep(reel_landscape *land, const void *data, size_t size, reel_error *error) {
    void *copy = reel_arena_alloc(land->storage, size + 1);
    if (!copy)
        reel_fail(error, "out of memory");
    else if (size > 0)
        memcpy(copy, data, size);
    return copy;
}

// Makes the landscape own a text; an empty one becomes NULL.
static bool keep_text(reel_landscape *land, const char **text, reel_error *error) {
    bool is_empty = !*text || !**text;
    *text = is_empty ? NULL : keep(land, *text, strlen(*text), error);
    return is_empty || *text;
}

// The same for the name of a file. In a `.terrain` file, that counts from the file's folder.
static bool keep_path(reel_landscape *land, const char **name, reel_error *error) {
    char path[REEL_PATH_SIZE];
    if (!land->def.file || !*name || !strchr(*name, '.'))
        return keep_text(land, name, error);
    if (!reel_path_beside(land->def.file, *name, path, error))
        return false;
    const char *kept = path;
    bool is_kept = keep_text(land, &kept, error);
    *name = is_kept ? kept : NULL;
    return is_kept;
}

// Hashes all the fields of a resolved def but its lists.
static uint64_t hash_def(uint64_t hash, const reel_fields *fields, const void *def) {
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        const char *item = (const char *)def + field->offset;
        if (field->type == REEL_FIELD_TYPE_TEXT)
            hash = reel_hash_text(hash, *(const char *const *)item);
        else if (field->form == REEL_FIELD_FORM_SINGLE)
            hash = reel_hash_bytes(hash, item, field->size);
    }
    return hash;
}

// Resolves a def in such a way that doing so again changes nothing.
static bool resolve(const reel_fields *fields, void *def, reel_error *error) {
    if (!reel_fields_resolve(fields, def, error))
        return false;
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++)
        if (field->has_default)
            reel_field_keep_zero(field, (char *)def + field->offset);
    return true;
}

static reel_vec3 linear(reel_color color) {
    reel_vec4 light = reel_color_to_linear(color);
    return reel_v3(light.x, light.y, light.z);
}

static bool take_layer(reel_landscape *land, reel_terrain_layer_def *layer, int index,
                       reel_error *error) {
    if (!resolve(&reel_terrain_layer_def_fields, layer, error) ||
        !keep_text(land, &layer->name, error) || !keep_path(land, &layer->texture, error))
        return false;
    if (layer->min_height > layer->max_height || layer->min_slope > layer->max_slope)
        return reel_fail(error, "its least height or slope is above its greatest");
    layer->name = layer->name ? layer->name : "";
    land->colors[index] = linear(layer->color);
    land->mottles[index] = layer->mottle.a > 0 ? linear(layer->mottle) : land->colors[index];
    land->hash = hash_def(land->hash, &reel_terrain_layer_def_fields, layer);
    return true;
}

static bool take_layers(reel_landscape *land, reel_error *error) {
    reel_terrain_def *def = &land->def;
    if (def->layer_count > LAYERS)
        return reel_fail(error, "layers: there may be %d, not %d", LAYERS, def->layer_count);
    reel_terrain_layer_def *layers =
        keep(land, def->layers, sizeof *layers * def->layer_count, error);
    def->layers = layers;
    int textures = 0;
    for (int i = 0; layers && i < def->layer_count; i++) {
        if (!take_layer(land, &layers[i], i, error))
            return reel_fail_within(error, "layer %d", i + 1);
        textures += layers[i].texture != NULL;
    }
    if (textures > REEL_MAX_TERRAIN_TEXTURES)
        return reel_fail(error, "layers: %d may have a texture, not %d", REEL_MAX_TERRAIN_TEXTURES,
                         textures);
    return layers != NULL;
}

bool landscape_find_layer(const reel_landscape *land, const char *name, int *index,
                          reel_error *error) {
    for (*index = 0; *index < land->def.layer_count; ++*index)
        if (strcmp(land->def.layers[*index].name, name) == 0)
            return true;
    reel_suggestion nearest = {.wanted = name};
    for (int i = 0; i < land->def.layer_count; i++)
        reel_suggestion_offer(&nearest, land->def.layers[i].name);
    return reel_fail(error, "the terrain has no layer '%s'%s", name, nearest.hint);
}

static bool take_kind(reel_landscape *land, reel_scatter_def *kind, reel_error *error) {
    if (!resolve(&reel_scatter_def_fields, kind, error) || !keep_path(land, &kind->model, error) ||
        !keep_text(land, &kind->layer, error))
        return false;
    kind->distance = reel_min(kind->distance, 100 * kind->spacing);
    land->hash = hash_def(land->hash, &reel_scatter_def_fields, kind);
    return !kind->model != !kind->shape ||
           reel_fail(error, "it needs a model or a shape%s", kind->model ? ", not both" : "");
}

static bool take_scatter(reel_landscape *land, reel_error *error) {
    reel_terrain_def *def = &land->def;
    if (def->scatter_count > REEL_MAX_SCATTER)
        return reel_fail(error, "scatter: there may be %d kinds, not %d", REEL_MAX_SCATTER,
                         def->scatter_count);
    reel_scatter_def *kinds = keep(land, def->scatter, sizeof *kinds * def->scatter_count, error);
    def->scatter = kinds;
    for (int i = 0; kinds && i < def->scatter_count; i++)
        if (!take_kind(land, &kinds[i], error))
            return reel_fail_within(error, "scatter %d", i + 1);
    return kinds != NULL;
}

bool landscape_choose_layers(reel_landscape *land, reel_error *error) {
    float high = land->grid.high, span = high - land->grid.low;
    const reel_terrain_layer_def usual[] = {
        {"grass", reel_rgb(0x5c8a3a), reel_rgb(0x8ea345), .bumps = 0.5f},
        {"sand", reel_rgb(0xd9c794), reel_rgb(0xc4b07e), .max_height = 1.2f, .blend = 1,
         .bumps = 0.3f, .only_painted = land->grid.low >= 0},
        {"rock", reel_rgb(0x69686a), reel_rgb(0x8c857a), .min_slope = 0.68f, .bumps = 2},
        {"snow", reel_rgb(0xf2f5fa), reel_rgb(0xe2eaf5), .min_height = high - 0.2f * span,
         .max_slope = 0.85f, .blend = reel_max(0.08f * span, 1), .bumps = 0.5f,
         .only_painted = span < 50}};
    // Of the grounds of a tile set, the first lies everywhere and the others where they are
    // painted.
    const reel_tile_set *set = reel_landscape_tile_set(land);
    reel_terrain_layer_def grounds[LAYERS] = {0};
    int ground_count = set ? clamp_int(set->ground_count, 0, LAYERS) : 0;
    for (int i = 0; i < ground_count; i++)
        grounds[i] = (reel_terrain_layer_def){set->grounds[i], .only_painted = i > 0};
    const reel_terrain_layer_def tropical[] = {
        {"grass", reel_rgb(0x5f9238), reel_rgb(0x7fa442), .bumps = 0.5f},
        {"forest", reel_rgb(0x2f6a30), reel_rgb(0x447d33), .only_painted = true},
        {"scrub", reel_rgb(0x869848), reel_rgb(0xa59e5a), .only_painted = true},
        {"sand", reel_rgb(0xead9a8), reel_rgb(0xdcc896), .bumps = 0.3f, .only_painted = true},
        {"deep", reel_rgb(0x8a9478), reel_rgb(0x6f8470), .only_painted = true},
        {"rock", reel_rgb(0x6f6a64), reel_rgb(0x8f8474), .min_slope = 0.76f, .bumps = 2},
        {"river", reel_rgb(0x3f8fb0), reel_rgb(0x5aa8c0), .bumps = 0.3f, .only_painted = true}};
    if (land->def.layer_count == 0) {
        land->def.layers = set ? grounds : land->island ? tropical : usual;
        land->def.layer_count = set            ? ground_count
                                : land->island ? REEL_COUNT(tropical)
                                               : REEL_COUNT(usual);
        if (!take_layers(land, error))
            return false;
    }
    for (int i = 0; i < land->def.scatter_count; i++) {
        const char *name = land->def.scatter[i].layer;
        land->scatter_layers[i] = -1;
        if (name && !landscape_find_layer(land, name, &land->scatter_layers[i], error))
            return reel_fail_within(error, "scatter %d", i + 1);
    }
    return !set || landscape_match_tiles(land, error);
}

static bool take_strokes(reel_landscape *land, reel_error *error) {
    reel_terrain_def *def = &land->def;
    reel_brush_def *dabs = keep(land, def->strokes, sizeof *dabs * def->stroke_count, error);
    def->strokes = dabs;
    for (int i = 0; dabs && i < def->stroke_count; i++) {
        if (!resolve(&reel_brush_def_fields, &dabs[i], error) ||
            !keep_text(land, &dabs[i].layer, error))
            return reel_fail_within(error, "stroke %d", i + 1);
        land->hash = hash_def(land->hash, &reel_brush_def_fields, &dabs[i]);
    }
    return dabs != NULL;
}

static bool take_island(reel_landscape *land, reel_error *error) {
    if (!land->def.island)
        return true;
    reel_island_def *island = keep(land, land->def.island, sizeof *island, error);
    land->def.island = island;
    if (!island || !resolve(&reel_island_def_fields, island, error))
        return reel_fail_within(error, "island");
    land->hash = hash_def(land->hash, &reel_island_def_fields, island);
    return true;
}

static bool take_tile_order(reel_landscape *land, reel_error *error) {
    reel_terrain_def *def = &land->def;
    size_t size = sizeof(int) * def->tile_order_count;
    for (int i = 0; i < def->tile_order_count; i++)
        if (def->tile_order[i] < 0 || def->tile_order[i] >= def->tiles)
            return reel_fail(error, "tile_order: its item %d is not one of the %d tiles", i + 1,
                             def->tiles);
    def->tile_order = keep(land, def->tile_order, size, error);
    if (def->tile_order)
        land->hash = reel_hash_bytes(land->hash, def->tile_order, size);
    return def->tile_order != NULL;
}

// What a def that names a file may add to it.
static bool take_additions(reel_landscape *land, const reel_terrain_def *given, reel_error *error) {
    reel_terrain_def *def = &land->def;
    def->megatexture = given->megatexture ? given->megatexture : def->megatexture;
    def->edits = given->edits ? given->edits : def->edits;
    if (given->stroke_count > 0 && given->strokes) {
        def->strokes = given->strokes;
        def->stroke_count = given->stroke_count;
    }
    land->additions =
        (reel_terrain_def){def->file, .megatexture = given->megatexture, .edits = given->edits,
                           .stroke_count = given->stroke_count};
    return keep_text(land, &def->megatexture, error) && keep_text(land, &def->edits, error);
}

static bool take_fields(reel_landscape *land, const reel_terrain_def *given, reel_error *error) {
    reel_terrain_def *def = &land->def;
    if (!resolve(&reel_terrain_def_fields, def, error) ||
        !keep_path(land, &def->height_map, error) || !keep_path(land, &def->edits, error) ||
        !keep_path(land, &def->megatexture, error) || !keep_path(land, &def->detail_map, error) ||
        !keep_path(land, &def->tile_set, error) ||
        (def->file && !take_additions(land, given, error)))
        return false;
    land->hash = hash_def(land->hash, &reel_terrain_def_fields, def);
    return take_layers(land, error) && take_scatter(land, error) && take_strokes(land, error) &&
           take_island(land, error) && take_tile_order(land, error);
}

bool landscape_take_def(reel_landscape *land, const reel_terrain_def *def, reel_source source,
                        reel_error *error) {
    const char *file = def ? def->file : NULL;
    if (!keep_text(land, &file, error))
        return false;
    if (!file) {
        land->def = def ? *def : (reel_terrain_def){0};
        land->def.file = NULL;
        return take_fields(land, def, error);
    }
    reel_data *data = reel_data_load(source, file, error);
    reel_data_target target = {&reel_terrain_def_fields, &land->def, .arena = land->storage};
    bool is_read = data && reel_data_read(reel_data_root(data), &target, error);
    if (is_read && land->def.file)
        is_read = reel_data_fail(reel_data_find(data, "file"), NULL, error,
                                 "a terrain file cannot name another");
    land->def.file = file;
    is_read = is_read && (take_fields(land, def, error) || reel_fail_within(error, "%s", file));
    reel_data_destroy(data);
    return is_read;
}
