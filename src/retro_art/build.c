// Reads cartridge.reel, and takes what it lists through the steps of a build.
#include "art.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reel_fields.h"

#define WORKING_MEMORY ((size_t)8 << 30)

enum {
    FONT_COLUMNS = 16,
    // Where a track's sky meets the horizon of a level view.
    HORIZON_LINE = REEL_RETRO_HEIGHT / 2,
    LARGEST_CARTRIDGE = 32 << 20,
};

static const char *const block_names[] = {[ROM_SCREEN] = "screen",
                                          [ROM_LEVEL] = "level",
                                          [ROM_TRACK] = "track",
                                          [ROM_TOWER] = "tower",
                                          "sprite",
                                          "picture",
                                          "sound",
                                          "song",
                                          NULL};

// -1 for any other entry.
static int stage_kind(const reel_data_entry *entry) {
    for (int kind = ROM_SCREEN; kind <= ROM_TOWER; kind++)
        if (reel_data_is(entry, block_names[kind]))
            return kind;
    return -1;
}

static bool load_screen(art_build *build, art_stage *stage, const reel_retro_screen_def *def) {
    const char *paths[] = {def->back, def->middle, def->front};
    const art_bitmap *first = NULL;
    for (int i = 0; i < ROM_LAYERS; i++) {
        const art_bitmap *layer = &stage->layers[i];
        if (!art_bitmap_load(build, paths[i], &stage->layers[i]))
            return false;
        if (!layer->pixels)
            continue;
        first = first ? first : layer;
        if (layer->width < REEL_RETRO_WIDTH || layer->height < REEL_RETRO_HEIGHT ||
            layer->width % 8 != 0 || layer->height % 8 != 0)
            return reel_fail(build->error,
                             "%s: it is %d x %d pixels. Make it at least 240 x 160, in "
                             "steps of 8",
                             layer->path, layer->width, layer->height);
        if (layer->width != first->width || layer->height != first->height)
            return reel_fail(build->error, "%s: it is %d x %d pixels. Make it %d x %d, as %s is",
                             layer->path, layer->width, layer->height, first->width, first->height,
                             first->path);
    }
    stage->record.width = first ? first->width : REEL_RETRO_WIDTH;
    stage->record.height = first ? first->height : REEL_RETRO_HEIGHT;
    return true;
}

// Gives the stage the palette of its style, and notes its colours there.
static bool join_style(art_build *build, art_stage *stage) {
    const char *style =
        stage->def.style && *stage->def.style ? stage->def.style : stage->facts->name;
    for (const art_stage *other = build->stages; other < stage; other++)
        if (strcmp(other->palette->name, style) == 0)
            stage->palette = other->palette;
    if (!stage->palette)
        stage->palette = art_alloc(build, sizeof *stage->palette);
    if (!stage->palette)
        return false;
    stage->palette->name = style;
    for (int i = 0; i < ROM_LAYERS; i++)
        if (!art_palette_use(build, stage->palette, &stage->layers[i]))
            return false;
    return art_palette_use(build, stage->palette, &stage->surface);
}

static bool load_stage(art_build *build, art_stage *stage) {
    static const char *const points[] = {"point", NULL};
    const reel_data_entry *entry = stage->entry;
    reel_retro_screen_def screen = {0};
    reel_retro_level_def level = {0};
    reel_retro_track_def track = {0};
    const reel_data_target common = {&reel_retro_stage_def_fields, &stage->def};
    const reel_data_target targets[] = {
        [ROM_SCREEN] = {&reel_retro_screen_def_fields, &screen, NULL, &common},
        [ROM_LEVEL] = {&reel_retro_level_def_fields, &level, NULL, &common},
        [ROM_TRACK] = {&reel_retro_track_def_fields, &track, points, &common},
        [ROM_TOWER] = {&reel_retro_tower_def_fields, &stage->tower, NULL, &common}};
    rom_stage_kind kind = stage->record.kind;
    if (!art_read(build, entry, targets[kind]))
        return false;
    if (kind == ROM_LEVEL && !level.map)
        return reel_data_fail(entry, NULL, build->error, "a level needs a map, as: map hills.map");
    stage->map_path = level.map;
    if (kind == ROM_LEVEL)
        stage->map = reel_iso_map_load(build->source, level.map, build->error);
    if (kind == ROM_LEVEL && !stage->map)
        return false;
    bool is_loaded = kind == ROM_SCREEN  ? load_screen(build, stage, &screen)
                     : kind == ROM_LEVEL ? art_load_level(build, stage)
                     : kind == ROM_TRACK ? art_load_track(build, stage, &track)
                                         : art_load_tower(build, stage);
    return (is_loaded && join_style(build, stage)) || art_fail_at(build, entry);
}

static uint32_t store_sky(art_build *build, const art_stage *stage) {
    reel_color top = stage->def.sky, haze = stage->def.haze.a > 0 ? stage->def.haze : top;
    float last = stage->record.kind == ROM_TRACK ? HORIZON_LINE - 16 : REEL_RETRO_HEIGHT - 1;
    uint16_t colors[REEL_RETRO_HEIGHT];
    for (int line = 0; line < REEL_RETRO_HEIGHT; line++) {
        float part = reel_min((float)line / last, 1);
        colors[line] =
            art_color((reel_color){reel_lerp(top.r, haze.r, part), reel_lerp(top.g, haze.g, part),
                                   reel_lerp(top.b, haze.b, part), 1});
    }
    return art_store(build, colors, sizeof colors);
}

static bool store_stage(art_build *build, art_stage *stage) {
    rom_stage *record = &stage->record;
    stage->facts->colors = stage->palette->count;
    record->palette = art_store(build, stage->palette->colors, sizeof stage->palette->colors);
    record->sky = store_sky(build, stage);
    if (!art_store_layers(build, stage) ||
        (record->kind == ROM_LEVEL && !art_store_level(build, stage)) ||
        (record->kind == ROM_TRACK && !art_store_track(build, stage)) ||
        (record->kind == ROM_TOWER && !art_store_tower(build, stage)))
        return art_fail_at(build, stage->entry);
    return art_add_name(build, stage->entry, stage->entry->values[0].text, ROM_STAGE,
                        art_store(build, record, sizeof *record));
}

// The font, or a picture.
typedef struct overlay_image {
    const reel_data_entry *entry;
    art_bitmap bitmap;
} overlay_image;

static bool load_overlay_image(art_build *build, overlay_image *image) {
    reel_retro_picture_def def = {build->def.font};
    const art_bitmap *bitmap = &image->bitmap;
    bool is_font = reel_data_is(image->entry, "font");
    def.image = is_font ? def.image : NULL;
    if (!is_font &&
        !art_read(build, image->entry, (reel_data_target){&reel_retro_picture_def_fields, &def}))
        return false;
    if (!art_bitmap_load(build, def.image, &image->bitmap))
        return art_fail_at(build, image->entry);
    if (!bitmap->pixels)
        return reel_data_fail(image->entry, NULL, build->error, "it needs an image");
    bool fits =
        is_font
            ? bitmap->width == 8 * FONT_COLUMNS && bitmap->height == 8 * ROM_LETTERS / FONT_COLUMNS
            : bitmap->width <= REEL_RETRO_WIDTH && bitmap->height <= REEL_RETRO_HEIGHT &&
                  bitmap->width % 8 == 0 && bitmap->height % 8 == 0;
    if (!fits)
        return reel_data_fail(image->entry, NULL, build->error,
                              "%s: it is %d x %d pixels. Make it %s", bitmap->path, bitmap->width,
                              bitmap->height,
                              is_font ? "128 x 48: six rows of 16 characters, from the space on"
                                      : "at most 240 x 160, in steps of 8");
    return art_palette_use(build, &build->shared, bitmap) || art_fail_at(build, image->entry);
}

static bool store_overlay_image(art_build *build, const overlay_image *image) {
    uint16_t cells[OVERLAY_COLUMNS * OVERLAY_ROWS] = {0};
    rom_picture picture = {0, image->bitmap.width / 8, image->bitmap.height / 8};
    if (!art_cut_cells(build, &image->bitmap, &build->shared, &build->overlay, cells,
                       picture.columns))
        return art_fail_at(build, image->entry);
    picture.cells = art_store(build, cells, picture.columns * picture.rows * sizeof *cells);
    if (!reel_data_is(image->entry, "font"))
        return art_add_name(build, image->entry, image->entry->values[0].text, ROM_PICTURE,
                            art_store(build, &picture, sizeof picture));
    build->header.font = picture.cells;
    return true;
}

// All the images are loaded first, since the palettes depend on every one.
static bool build_backgrounds(art_build *build, const reel_data_entry *root, int entries) {
    overlay_image *images = art_alloc(build, entries * sizeof *images);
    int image_count = 0;
    reel_retro_art *art = build->art;
    for (const reel_data_entry *entry = root->first; images && entry; entry = entry->next) {
        if (!reel_data_is(entry, "picture") && !reel_data_is(entry, "font"))
            continue;
        images[image_count].entry = entry;
        if (!load_overlay_image(build, &images[image_count++]))
            return false;
    }
    for (const reel_data_entry *entry = root->first; images && entry; entry = entry->next) {
        if (stage_kind(entry) < 0)
            continue;
        art_stage *stage = &build->stages[art->stage_count];
        *stage = (art_stage){entry,
                             {stage_kind(entry), .first_slot = 1, .column_mask = -1},
                             .facts = &art->stages[art->stage_count++]};
        snprintf(stage->facts->name, sizeof stage->facts->name, "%s", entry->values[0].text);
        if (!load_stage(build, stage))
            return false;
    }
    bool is_good = images && art_palettes_settle(build);
    for (int i = 0; is_good && i < image_count; i++)
        is_good = store_overlay_image(build, &images[i]);
    for (int i = 0; is_good && i < art->stage_count; i++)
        is_good = store_stage(build, &build->stages[i]);
    return is_good;
}

// Stores each block of one kind, and adds their bytes to a total.
static bool store_each(art_build *build, const reel_data_entry *root, const char *kind,
                       bool (*store)(art_build *, const reel_data_entry *), size_t *bytes) {
    size_t start = build->art->data.size;
    for (const reel_data_entry *entry = root->first; entry; entry = entry->next)
        if (reel_data_is(entry, kind) && !store(build, entry))
            return false;
    *bytes += build->art->data.size - start;
    return true;
}

static bool is_ascii_from(const char *text, const char *allowed, size_t least, size_t most) {
    size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        if (allowed ? !strchr(allowed, text[i]) : text[i] < ' ' || text[i] > '~')
            return false;
    return length >= least && length <= most;
}

static bool read_top(art_build *build, const reel_data *data) {
    reel_retro_art_def *def = &build->def;
    if (!art_read(build, reel_data_root(data),
                  (reel_data_target){&reel_retro_art_def_fields, def, block_names}))
        return false;
    if (!is_ascii_from(def->title, NULL, 0, 12))
        return reel_data_fail(reel_data_find(data, "title"), NULL, build->error,
                              "a cartridge's title has at most 12 characters, all ASCII");
    if (!is_ascii_from(def->code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", 4, 4))
        return reel_data_fail(reel_data_find(data, "code"), NULL, build->error,
                              "a cartridge's code is four capitals or digits");
    snprintf(build->art->title, sizeof build->art->title, "%s", def->title);
    snprintf(build->art->code, sizeof build->art->code, "%s", def->code);
    for (const reel_data_entry *entry = reel_data_root(data)->first; entry; entry = entry->next)
        for (const char *const *kind = block_names; *kind; kind++)
            if (reel_data_is(entry, *kind) && entry->value_count != 1)
                return reel_data_fail(entry, NULL, build->error,
                                      "give it one name, as: %s first { }", *kind);
    return true;
}

static bool build_all(art_build *build, const reel_data *data) {
    const reel_data_entry *root = reel_data_root(data);
    reel_retro_art *art = build->art;
    int entries = 1;
    for (const reel_data_entry *entry = root->first; entry; entry = entry->next)
        entries++;
    build->stages = art_alloc(build, entries * sizeof *build->stages);
    art->stages = calloc((size_t)entries, sizeof *art->stages);
    if (!build->stages || !art->stages)
        return art_fail_memory(build);
    if (!read_top(build, data) || !build_backgrounds(build, root, entries))
        return false;
    if (art->stage_count == 0)
        return reel_fail(build->error, "cartridge.reel: it needs a stage, as: screen title { }");
    if (!store_each(build, root, "sprite", art_store_sheet, &art->sprite_bytes) ||
        !store_each(build, root, "sound", art_store_sound, &art->sound_bytes) ||
        !store_each(build, root, "song", art_store_song, &art->sound_bytes) ||
        !art_store_names(build))
        return false;
    build->header.overlay_characters = (uint32_t)build->overlay.numbers.count;
    build->header.frames = art_store(build, build->frames, build->frame_count * sizeof(rom_frame));
    build->header.sprite_palette =
        art_store(build, build->sprite_palette.colors, sizeof build->sprite_palette.colors);
    if (art->data.failed || art->warnings.failed)
        return art_fail_memory(build);
    memcpy(art->data.data, &build->header, sizeof build->header);
    return art->data.size <= LARGEST_CARTRIDGE ||
           reel_fail(build->error, "cartridge.reel: its art takes %zu MB, and a cartridge holds 32",
                     art->data.size >> 20);
}

static void end_build(art_build *build) {
    if (!build)
        return;
    art_set_free(&build->characters);
    art_set_free(&build->overlay.numbers);
    reel_retro_art_destroy(build->art);
    reel_arena_destroy(build->arena);
    free(build);
}

static art_build *begin_build(reel_source source, reel_error *error) {
    art_build *build = calloc(1, sizeof *build);
    if (build) {
        build->source = source;
        build->error = error;
        build->art = calloc(1, sizeof *build->art);
        build->arena = reel_arena_create(WORKING_MEMORY, error);
        build->header.version = ROM_VERSION;
        build->shared.name = "the font and pictures";
        build->sprite_palette.name = "the sprites before it";
        build->characters.size = ROM_CHARACTER_SIZE;
        build->overlay.numbers.size = sizeof(int);
    }
    if (!build || !build->art || !build->arena) {
        end_build(build);
        reel_fail(error, "out of memory for the game's art");
        return NULL;
    }
    art_store(build, &build->header, sizeof build->header);
    return build;
}

reel_retro_art *reel_retro_art_build(reel_source source, reel_error *error) {
    reel_error unread;
    error = error ? error : &unread;
    reel_data *data = reel_data_load(source, "cartridge.reel", error);
    art_build *build = data ? begin_build(source, error) : NULL;
    reel_retro_art *art = build && build_all(build, data) ? build->art : NULL;
    for (int i = 0; build && i < build->art->stage_count; i++)
        reel_iso_map_destroy((reel_iso_map *)build->stages[i].map);
    if (art)
        build->art = NULL;
    end_build(build);
    reel_data_destroy(data);
    return art;
}

bool reel_retro_art_check_map(reel_source source, const char *path, const reel_iso_map *map,
                              reel_retro_stage_facts *facts, reel_error *error) {
    reel_error unread;
    art_build *build = begin_build(source, error ? error : &unread);
    if (!build)
        return false;
    const char *slash = strrchr(path, '/');
    *facts = (reel_retro_stage_facts){0};
    snprintf(facts->name, sizeof facts->name, "%s", slash ? slash + 1 : path);
    art_stage stage = {.record = {ROM_LEVEL, .first_slot = 1, .column_mask = -1},
                       .map = map,
                       .map_path = path,
                       .facts = facts};
    build->stages = &stage;
    build->art->stage_count = 1;
    bool is_good = reel_fields_resolve(&reel_retro_art_def_fields, &build->def, error) &&
                   art_load_level(build, &stage) && join_style(build, &stage) &&
                   art_palettes_settle(build) && art_store_layers(build, &stage);
    facts->colors = stage.palette ? stage.palette->count : 0;
    end_build(build);
    return is_good;
}

void reel_retro_art_destroy(reel_retro_art *art) {
    if (!art)
        return;
    reel_bytes_free(&art->data);
    reel_bytes_free(&art->warnings);
    free(art->stages);
    free(art);
}
