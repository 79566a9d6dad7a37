// Sprite sheets: their frames, and their animations.
#include "art.h"

#include <stdio.h>

#include "reel_fields.h"

enum {
    LARGEST_FRAME = 128,
    LARGEST_WHOLE = 64,
    CELLS = LARGEST_FRAME / 8,
};

static retro_box find_bounds(const art_bitmap *sheet, retro_box frame) {
    retro_box used = {frame.right, frame.bottom, frame.left, frame.top};
    for (int y = frame.top; y < frame.bottom; y++)
        for (int x = frame.left; x < frame.right; x++)
            if (sheet->pixels[y * sheet->width + x])
                used = (retro_box){x < used.left ? x : used.left, y < used.top ? y : used.top,
                                   x >= used.right ? x + 1 : used.right, y + 1};
    return used.left < used.right ? used
                                  : (retro_box){frame.left, frame.top, frame.left, frame.top};
}

// A pixel goes only to the first piece that covers it, since a shadow would be darker where two
// lie.
static void store_piece(art_build *build, const art_bitmap *sheet, retro_box bounds,
                        rom_piece piece, bool *is_used) {
    for (int y = piece.y; y < piece.y + piece.height; y += 8) {
        for (int x = piece.x; x < piece.x + piece.width; x += 8) {
            uint8_t character[ROM_CHARACTER_SIZE] = {0};
            if (x < LARGEST_FRAME && y < LARGEST_FRAME && is_used[y / 8 * CELLS + x / 8]) {
                art_cut_character(sheet, &build->sprite_palette, bounds.left + x, bounds.top + y,
                                  character);
                is_used[y / 8 * CELLS + x / 8] = false;
            }
            for (int i = 0; i < ROM_CHARACTER_SIZE; i++)
                if (bounds.left + x + i % 8 >= bounds.right ||
                    bounds.top + y + i / 8 >= bounds.bottom)
                    character[i] = 0;
            art_store(build, character, sizeof character);
        }
    }
}

static bool store_frame(art_build *build, const art_bitmap *sheet, retro_box frame,
                        const reel_retro_sheet_def *def) {
    retro_box bounds = find_bounds(sheet, frame);
    bool is_used[CELLS * CELLS] = {0};
    for (int y = 0; y < bounds.bottom - bounds.top; y++)
        for (int x = 0; x < bounds.right - bounds.left; x++)
            if (sheet->pixels[(bounds.top + y) * sheet->width + bounds.left + x])
                is_used[y / 8 * CELLS + x / 8] = true;
    rom_piece pieces[CELLS * CELLS];
    int count = art_cut_pieces(is_used, CELLS, CELLS, def->whole, pieces);
    if (build->frame_count == ROM_MAX_FRAMES)
        return reel_fail(build->error, "a game's sprites have at most %d frames", ROM_MAX_FRAMES);
    if (count < 0 ||
        !REEL_RESERVE(build->arena, build->frames, build->frame_capacity, build->frame_count + 1))
        return art_fail_memory(build);
    int left = bounds.left - frame.left - (int)def->origin.x;
    int top = bounds.top - frame.top - (int)def->origin.y;
    uint32_t pixels = (uint32_t)build->art->data.size;
    for (int i = 0; i < count; i++) {
        store_piece(build, sheet, bounds, pieces[i], is_used);
        pieces[i].x = (int16_t)(pieces[i].x + left);
        pieces[i].y = (int16_t)(pieces[i].y + top);
    }
    uint32_t list = art_store(build, pieces, count * sizeof *pieces);
    build->frames[build->frame_count++] = (rom_frame){pixels,
                                                      list - pixels,
                                                      {list, (uint32_t)count},
                                                      (int16_t)left,
                                                      (int16_t)top,
                                                      (int16_t)(left + bounds.right - bounds.left),
                                                      (int16_t)(top + bounds.bottom - bounds.top)};
    return true;
}

// Fills in the size of a frame, if the def has none.
static bool check_sheet(art_build *build, const art_bitmap *sheet, reel_retro_sheet_def *def) {
    if (!sheet->pixels)
        return reel_fail(build->error, "a sprite needs an image, as: image hero.png");
    if (def->directions & (def->directions - 1))
        return reel_fail(build->error, "directions must be 1, 2, 4, 8 or 16, not %d",
                         def->directions);
    int rows = def->directions == 2 ? 1 : def->directions / 2 + 1;
    int most = def->whole ? LARGEST_WHOLE : LARGEST_FRAME;
    int width = def->size.x >= 1 ? (int)def->size.x : sheet->width;
    int height = def->size.y >= 1 ? (int)def->size.y : (sheet->height + rows - 1) / rows;
    def->size = (reel_vec2){width, height};
    if (width > most || height > most)
        return reel_fail(build->error,
                         "%s: its frames would be %d x %d pixels. Give the sprite a "
                         "size of at most %d %d",
                         sheet->path, width, height, most, most);
    if (sheet->width % width != 0 || sheet->height != rows * height)
        return reel_fail(
            build->error,
            "%s: it is %d x %d pixels. For frames of %d x %d in %d directions, make it "
            "a multiple of %d wide, and %d high: a row for each that is not mirrored",
            sheet->path, sheet->width, sheet->height, width, height, def->directions, width,
            rows * height);
    return art_palette_use(build, &build->sprite_palette, sheet);
}

static bool store_animation(art_build *build, const reel_data_entry *entry, const char *sprite,
                            rom_animation animation) {
    reel_retro_animation_def def = {0};
    if (entry->value_count != 1)
        return reel_data_fail(entry, NULL, build->error,
                              "give it one name, as: animation run { frames 2 3 4 }");
    if (!art_read(build, entry, (reel_data_target){&reel_retro_animation_def_fields, &def}))
        return false;
    uint16_t *columns = art_alloc(build, def.frame_count * sizeof *columns);
    bool is_good = def.frame_count > 0;
    for (int i = 0; columns && i < def.frame_count; i++) {
        is_good &= (uint32_t)def.frames[i] < animation.sheet_columns;
        columns[i] = (uint16_t)def.frames[i];
    }
    if (!is_good)
        return reel_data_fail(entry, NULL, build->error, "it needs frames from 1 to %u",
                              animation.sheet_columns);
    reel_bytes name = {0};
    reel_bytes_print(&name, "%s.%s", sprite, entry->values[0].text);
    is_good = (columns && !name.failed) || art_fail_memory(build);
    if (is_good) {
        animation.columns = (rom_list){art_store(build, columns, def.frame_count * sizeof *columns),
                                       def.frame_count};
        animation.rate = (uint32_t)lroundf(def.rate * 256 / 60);
        animation.is_once = def.once;
        is_good = art_add_name(build, entry, (const char *)name.data, ROM_ANIMATION,
                               art_store(build, &animation, sizeof animation));
    }
    reel_bytes_free(&name);
    return is_good;
}

bool art_store_sheet(art_build *build, const reel_data_entry *entry) {
    static const char *const others[] = {"animation", NULL};
    reel_retro_sheet_def def = {0};
    art_bitmap sheet = {0};
    if (!art_read(build, entry, (reel_data_target){&reel_retro_sheet_def_fields, &def, others}))
        return false;
    if (!art_bitmap_load(build, def.image, &sheet) || !check_sheet(build, &sheet, &def))
        return art_fail_at(build, entry);
    art_palette_number(&build->sprite_palette);
    int width = (int)def.size.x, height = (int)def.size.y, columns = sheet.width / width;
    rom_animation whole = {.first_frame = (uint32_t)build->frame_count,
                           .sheet_columns = (uint32_t)columns,
                           .direction_shift = (uint32_t)__builtin_ctz((unsigned)def.directions),
                           .rate = 256};
    for (int top = 0; top < sheet.height; top += height)
        for (int left = 0; left < sheet.width; left += width)
            if (!store_frame(build, &sheet, (retro_box){left, top, left + width, top + height},
                             &def))
                return art_fail_at(build, entry);
    uint16_t *in_order = art_alloc(build, columns * sizeof *in_order);
    if (!in_order)
        return false;
    for (int i = 0; i < columns; i++)
        in_order[i] = (uint16_t)i;
    whole.columns = (rom_list){art_store(build, in_order, columns * sizeof *in_order), columns};
    const char *name = entry->values[0].text;
    for (const reel_data_entry *each = entry->first; each; each = each->next)
        if (reel_data_is(each, "animation") && !store_animation(build, each, name, whole))
            return false;
    return art_add_name(build, entry, name, ROM_ANIMATION, art_store(build, &whole, sizeof whole));
}
