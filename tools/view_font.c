#include "view_font.h"

#include <stdio.h>
#include <string.h>

#include <reel/reel.h>

enum {
    COLUMNS = 30,
    ROWS = 9,
    PAGE_SIZE = COLUMNS * ROWS,
    CELL_SIZE = 40,
    MARGIN = 40,
    GRID_TOP = 310,
};

reel_typeface *font_describe(const char *path, reel_typeface_facts *facts, uint32_t *characters,
                             int capacity, reel_error *error) {
    reel_typeface *font = reel_typeface_load((reel_source){0}, path, error);
    reel_typesetter *typesetter = font ? reel_typesetter_create(error) : NULL;
    bool is_good = typesetter && (reel_typesetter_describe(typesetter, font, facts, characters,
                                                           capacity, error) ||
                                  reel_fail_within(error, "%s", path));
    reel_typesetter_destroy(typesetter);
    if (is_good)
        return font;
    reel_typeface_destroy(font);
    return NULL;
}

static const font_specimen *specimen_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
}

static int count_characters(const font_specimen *specimen) {
    int count = specimen->facts.character_count;
    return count < SPECIMEN_CHARACTERS ? count : SPECIMEN_CHARACTERS;
}

static int count_pages(const font_specimen *specimen) {
    return 1 + (count_characters(specimen) - 1) / PAGE_SIZE;
}

static void turn_pages(reel_world *world, void *state, float dt) {
    (void)dt;
    int *page = state, pages = count_pages(specimen_of(world));
    int step = reel_input_pressed(world, "key:down", 0) - reel_input_pressed(world, "key:up", 0);
    *page = (*page + step + pages) % pages;
}

static void draw_grid(reel_world *world, const font_specimen *specimen, int first) {
    reel_text_def letter = {.size = 26,
                            .font_file = specimen->file,
                            .align = REEL_ALIGN_CENTER,
                            .valign = REEL_VALIGN_MIDDLE,
                            .verbatim = true};
    reel_figure_def tile = {.color = reel_rgb(0x3c414b), .origin = {0.5f, 0.5f}, .radius = 4};
    for (int cell = 0; cell < PAGE_SIZE && first + cell < count_characters(specimen); cell++) {
        int row = cell / COLUMNS, column = cell % COLUMNS;
        reel_vec2 middle = {MARGIN + (column + 0.5f) * CELL_SIZE,
                            GRID_TOP + (row + 0.5f) * CELL_SIZE};
        reel_bytes text = {0};
        reel_utf8_append(&text, specimen->characters[first + cell]);
        reel_draw_rect(world, middle, (reel_vec2){CELL_SIZE - 2, CELL_SIZE - 2}, &tile);
        reel_draw_text(world, (const char *)text.data, middle, &letter);
        reel_bytes_free(&text);
    }
}

static void draw_specimen(reel_world *world, void *state) {
    static const float sizes[] = {16, 24, 36, 54};
    const font_specimen *specimen = specimen_of(world);
    int page = *(int *)state;
    reel_draw_fill(world, &(reel_figure_def){.color = reel_rgb(0x30343c)});
    char text[1024];
    reel_text_def label = {.size = 18, .color = reel_rgb(0xf4c04d), .verbatim = true};
    snprintf(text, sizeof text, "%.500s: %s, %d characters", specimen->file, specimen->facts.name,
             specimen->facts.character_count);
    reel_draw_text(world, text, (reel_vec2){MARGIN, 24}, &label);
    snprintf(text, sizeof text, "Page %d of %d; \u2191 \u2193 to turn", page + 1,
             count_pages(specimen));
    reel_draw_text(world, text, (reel_vec2){MARGIN, GRID_TOP + ROWS * CELL_SIZE + 10}, &label);
    float top = 70;
    for (int i = 0; i < REEL_COUNT(sizes); top += 1.2f * sizes[i++] + 14)
        reel_draw_text(world, "Five quirky wizards jump, box and sigh: 0123",
                       (reel_vec2){MARGIN, top},
                       &(reel_text_def){.size = sizes[i], .font_file = specimen->file});
    draw_grid(world, specimen, page * PAGE_SIZE);
}

bool view_font(const char *path, font_specimen *specimen, reel_game *game, reel_error *error) {
    const char *slash = strrchr(path, '/');
    specimen->file = slash ? slash + 1 : path;
    reel_typeface *font =
        font_describe(path, &specimen->facts, specimen->characters, SPECIMEN_CHARACTERS, error);
    reel_typeface_destroy(font);
    *game =
        (reel_game){sizeof(int), .tick = turn_pages, .draw = draw_specimen, .context = specimen};
    return font != NULL;
}
