// Cuts layers into characters, merges those that repeat, and tries the cache on them.
#include "art.h"

#include <stdio.h>
#include <string.h>

// Of a character's four flips, the set keeps the least. Returns the flips that give it back.
static int straighten(uint8_t *character) {
    uint64_t rows[8], least[8];
    memcpy(rows, character, sizeof rows);
    memcpy(least, character, sizeof least);
    int best = 0;
    for (int flips = 1; flips < 4; flips++) {
        uint64_t flipped[8];
        for (int y = 0; y < 8; y++) {
            uint64_t row = rows[flips & 2 ? 7 - y : y];
            flipped[y] = flips & 1 ? __builtin_bswap64(row) : row;
        }
        if (memcmp(flipped, least, sizeof least) < 0) {
            memcpy(least, flipped, sizeof least);
            best = flips;
        }
    }
    memcpy(character, least, sizeof least);
    return (best & 1 ? ROM_CELL_FLIP_X : 0) | (best & 2 ? ROM_CELL_FLIP_Y : 0);
}

// Its index in the whole set, or -1.
static int keep_character(art_build *build, const uint8_t *character, const art_palette *style) {
    int known = build->characters.count, index = art_set_add(&build->characters, character);
    if (index < 0 ||
        !REEL_RESERVE(build->arena, build->character_notes, build->character_capacity, index + 1))
        return -1;
    struct art_character *notes = &build->character_notes[index];
    if (index == known) {
        *notes = (struct art_character){art_store(build, character, ROM_CHARACTER_SIZE), style};
        build->art->characters++;
        build->art->character_bytes += ROM_CHARACTER_SIZE;
    }
    if (!notes->is_shared && (notes->style != style || style == &build->shared)) {
        notes->is_shared = true;
        build->art->shared_characters++;
    }
    return index;
}

bool art_cut_cells(art_build *build, const art_bitmap *bitmap, const art_palette *palette,
                   art_characters *characters, uint16_t *cells, int stride) {
    static const uint8_t blank[ROM_CHARACTER_SIZE];
    for (int row = 0; row < bitmap->height / 8; row++) {
        for (int column = 0; column < bitmap->width / 8; column++) {
            uint8_t character[ROM_CHARACTER_SIZE];
            art_cut_character(bitmap, palette, 8 * column, 8 * row, character);
            if (memcmp(character, blank, sizeof blank) == 0)
                continue;
            int flips = straighten(character), index = keep_character(build, character, palette);
            int number = index < 0 ? -1 : art_set_add(&characters->numbers, &index);
            if (number < 0)
                return art_fail_memory(build);
            number += characters->first + 1;
            if (number > ROM_CELL_CHARACTER)
                return reel_fail(build->error,
                                 "%s: its stage and the overlay have more than %d different "
                                 "characters of 8 x 8. Repeat more of them, or make two stages",
                                 bitmap->path, ROM_CELL_CHARACTER);
            cells[row * stride + column] = (uint16_t)(number | flips);
        }
    }
    return true;
}

// The cells of a stage's layers, with room for those that a screen at its edge touches.
typedef struct cell_grid {
    uint16_t *layers[ROM_LAYERS];
    int columns, rows, column_mask;
} cell_grid;

// Adds a column of the window to the counts, or takes it away. Returns the change in how many
// characters are in use.
static int count_column(const cell_grid *grid, int column, int top, int change, int *counts) {
    int in_use = 0;
    for (int layer = 0; layer < ROM_LAYERS; layer++) {
        for (int row = top; grid->layers[layer] && row < top + WINDOW_ROWS; row++) {
            int cell = grid->layers[layer][row * grid->columns + (column & grid->column_mask)];
            int *count = &counts[cell & ROM_CELL_CHARACTER];
            in_use += cell ? (*count + change > 0) - (*count > 0) : 0;
            *count += change;
        }
    }
    return in_use;
}

static void find_busiest(const cell_grid *grid, const art_stage *stage, int *counts) {
    reel_retro_stage_facts *facts = stage->facts;
    int last = stage->record.width / 8 - (grid->column_mask == -1 ? OVERLAY_COLUMNS : 1);
    for (int top = 0; top <= stage->record.height / 8 - OVERLAY_ROWS; top++) {
        int in_use = 0;
        for (int left = 1 - WINDOW_COLUMNS; left < last + WINDOW_COLUMNS; left++) {
            if (left <= last)
                in_use += count_column(grid, left + WINDOW_COLUMNS - 1, top, 1, counts);
            if (left >= 0 && left <= last && in_use > facts->busiest) {
                facts->busiest = in_use;
                facts->busiest_x = 8 * left;
                facts->busiest_y = 8 * top;
            }
            if (left >= 0)
                in_use += count_column(grid, left, top, -1, counts);
        }
    }
}

static bool check_cache(art_build *build, const cell_grid *grid, const art_stage *stage) {
    reel_retro_stage_facts *facts = stage->facts;
    int *counts = art_alloc(build, (ROM_CELL_CHARACTER + 1) * sizeof *counts);
    if (!counts)
        return false;
    find_busiest(grid, stage, counts);
    facts->room = VIDEO_BLANK_SLOT - (int)stage->record.first_slot - build->def.overlay_characters;
    if (facts->busiest <= facts->room)
        return true;
    reel_vec2 middle = {facts->busiest_x + REEL_RETRO_WIDTH / 2.0f,
                        facts->busiest_y + REEL_RETRO_HEIGHT / 2.0f};
    reel_iso_pick pick;
    char tile[48] = "";
    if (stage->map && reel_iso_map_pick(stage->map, middle, &pick))
        snprintf(tile, sizeof tile, ", around tile %d, %d", pick.x, pick.z);
    return reel_fail(
        build->error,
        "'%s' overflows the character cache where the screen shows the pixels from %d, "
        "%d to %d, %d%s: its layers have %d different characters of 8 x 8 there, and "
        "there is room for %d. Repeat or flip more of them, or lower "
        "overlay_characters",
        facts->name, facts->busiest_x, facts->busiest_y, facts->busiest_x + REEL_RETRO_WIDTH,
        facts->busiest_y + REEL_RETRO_HEIGHT, tile, facts->busiest, facts->room);
}

static uint32_t store_sources(art_build *build, const art_characters *own) {
    uint32_t start = art_store(build, &(uint32_t){0}, sizeof(uint32_t));
    const art_characters *lists[] = {&build->overlay, own};
    for (int i = 0; i < REEL_COUNT(lists); i++) {
        const int *indices = (const int *)lists[i]->numbers.records.data;
        for (int j = 0; j < lists[i]->numbers.count; j++)
            art_store(build, &build->character_notes[indices[j]].offset, sizeof(uint32_t));
    }
    build->art->character_bytes += build->art->data.size - start;
    return start;
}

static bool cut_layers(art_build *build, art_stage *stage, cell_grid *grid, art_characters *own) {
    for (int i = 0; i < ROM_LAYERS; i++) {
        const art_bitmap *bitmap = &stage->layers[i];
        if (!bitmap->pixels)
            continue;
        uint16_t *cells = art_alloc(build, (size_t)grid->columns * grid->rows * sizeof *cells);
        if (!cells || !art_cut_cells(build, bitmap, stage->palette, own, cells, grid->columns))
            return false;
        for (int j = 0; j < grid->columns * grid->rows; j++)
            stage->facts->cells += cells[j] != 0;
        grid->layers[i] = cells;
        build->art->plain_map_bytes += (size_t)(bitmap->width / 8) * (bitmap->height / 8) * 2;
    }
    stage->facts->characters = own->numbers.count;
    stage->record.characters = store_sources(build, own);
    return true;
}

bool art_store_layers(art_build *build, art_stage *stage) {
    rom_stage *record = &stage->record;
    int spare_column = record->column_mask == -1;
    cell_grid grid = {.columns = (record->width / 8 + spare_column + ROM_BLOCK - 1) & -ROM_BLOCK,
                      .rows = (record->height / 8 + ROM_BLOCK) & -ROM_BLOCK,
                      .column_mask = record->column_mask};
    art_characters own = {{sizeof(int)}, build->overlay.numbers.count};
    bool is_good = cut_layers(build, stage, &grid, &own) && check_cache(build, &grid, stage);
    art_set_free(&own.numbers);
    size_t start = build->art->data.size;
    for (int i = 0; is_good && i < ROM_LAYERS; i++)
        if (grid.layers[i])
            is_good = art_pack_layer(build, grid.layers[i], grid.columns, grid.rows,
                                     &record->layers[i]) ||
                      reel_fail_within(build->error, "%s", stage->layers[i].path);
    build->art->map_bytes += build->art->data.size - start;
    return is_good;
}
