#include "clipmap.h"

#include <stdlib.h>
#include <string.h>

#include "terrain/mega/stream.h"

enum {
    PAGE = REEL_MEGATEXTURE_PAGE,
    // The most pages along a side of a window and of the base map, and in all windows together.
    WINDOW_PAGES = 7,
    BASE_PAGES = 4,
    MOST_PAGES = 256,
    MOST_WINDOWS = 8,
    UPLOADS_A_FRAME = 16,
    // What a level counts for in the map of arrivals.
    LEVEL_STEP = 16
};

typedef enum page_state {
    PAGE_WANTED,
    PAGE_ASKED,
    PAGE_ARRIVED,
    PAGE_BROKEN
} page_state;

typedef struct page_slot {
    int column, row;
    page_state state;
} page_slot;

typedef struct clip_window {
    // Its first page, and how many the level has.
    int column, row, columns, rows;
    page_slot slots[WINDOW_PAGES * WINDOW_PAGES];
} clip_window;

struct clipmap {
    reel_megatexture_info info;
    page_stream *stream;
    int window_count, side;
    clip_window windows[MOST_WINDOWS];
    GLuint base, pages, arrivals;
    reel_vec2 base_size;
    // The finest level at each page of level 0, and then at each of their corners.
    int columns, rows;
    uint8_t *finest, *corners;
    bool has_changed;
    reel_error problem;
};

static int most_pages(reel_megatexture_info info, int level) {
    return reel_megatexture_pages(info.width > info.height ? info.width : info.height, level);
}

static bool create_base(clipmap *map, gl_device *device, const reel_megatexture *texture,
                        reel_error *error) {
    int level = map->window_count, columns = reel_megatexture_pages(map->info.width, level);
    int rows = reel_megatexture_pages(map->info.height, level);
    const size_t page_row = (size_t)PAGE * 4, page_size = page_row * PAGE;
    uint8_t *page = malloc(page_size * (columns * rows + 1));
    if (!page)
        return reel_fail(error, "out of memory for a megatexture");
    uint8_t *pixels = page + page_size;
    for (int i = 0; i < columns * rows; i++) {
        if (!reel_megatexture_read(texture, level, i % columns, i / columns, page, &map->problem))
            memset(page, 128, page_size);
        for (int y = 0; y < PAGE; y++)
            memcpy(pixels + page_row * ((i / columns * PAGE + y) * columns + i % columns),
                   page + page_row * y, page_row);
    }
    gl_texture_def def = {columns * PAGE, rows * PAGE, GL_SRGB8_ALPHA8, pixels, .mipmaps = true};
    map->base = gl_texture_create(device, &def, error);
    map->base_size = (reel_vec2){(float)(def.width << level), (float)(def.height << level)};
    free(page);
    return map->base != 0;
}

static bool create_windows(clipmap *map, gl_device *device, reel_error *error) {
    for (int level = 0; level < map->window_count; level++) {
        clip_window *window = &map->windows[level];
        window->columns = reel_megatexture_pages(map->info.width, level);
        window->rows = reel_megatexture_pages(map->info.height, level);
        for (int i = 0; i < REEL_COUNT(window->slots); i++)
            window->slots[i].column = -1;
    }
    map->pages = gl_array_create(device, GL_SRGB8_ALPHA8, map->window_count ? map->side * PAGE : 1,
                                 map->window_count ? map->window_count : 1, 1, error);
    if (!map->pages)
        return false;
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_REPEAT);
    map->arrivals =
        gl_texture_create(device, &(gl_texture_def){map->columns + 1, map->rows + 1, GL_R8}, error);
    return map->arrivals != 0;
}

clipmap *clipmap_create(gl_device *device, const reel_megatexture *texture, reel_error *error) {
    reel_megatexture_info info = reel_megatexture_describe(texture);
    int columns = reel_megatexture_pages(info.width, 0),
        rows = reel_megatexture_pages(info.height, 0);
    size_t corner_count = (size_t)(columns + 1) * (rows + 1);
    clipmap *map = calloc(1, sizeof *map + 2 * corner_count);
    if (!map) {
        reel_fail(error, "out of memory for a megatexture");
        return NULL;
    }
    *map = (clipmap){info, .side = WINDOW_PAGES, .columns = columns, .rows = rows,
                     .has_changed = true};
    map->finest = (uint8_t *)(map + 1);
    map->corners = map->finest + corner_count;
    while (most_pages(info, map->window_count) > BASE_PAGES)
        map->window_count++;
    while (map->side * map->side * map->window_count > MOST_PAGES)
        map->side--;
    map->stream = page_stream_create(texture, error);
    if (map->stream && create_base(map, device, texture, error) &&
        create_windows(map, device, error))
        return map;
    clipmap_destroy(map, device);
    return NULL;
}

void clipmap_destroy(clipmap *map, gl_device *device) {
    if (!map)
        return;
    page_stream_destroy(map->stream);
    gl_destroy(device, GL_KIND_TEXTURE, &map->base);
    gl_destroy(device, GL_KIND_TEXTURE, &map->pages);
    gl_destroy(device, GL_KIND_TEXTURE, &map->arrivals);
    free(map);
}

reel_megatexture_info clipmap_describe(const clipmap *map) {
    return map->info;
}

const char *clipmap_problem(const clipmap *map) {
    return map->problem.message[0] ? map->problem.message : NULL;
}

static page_slot *slot_of(clipmap *map, int level, int column, int row) {
    return &map->windows[level].slots[row % map->side * map->side + column % map->side];
}

static int first_page(const clipmap *map, int level, float place, float ahead, int pages) {
    float side = (float)map->side;
    float first = place / (float)(PAGE << level) + ahead * (side / 2 - 1.5f) - side / 2 + 0.5f;
    return (int)reel_clamp(first, 0, reel_max((float)pages - side, 0));
}

static void move_window(clipmap *map, int level, clipmap_focus focus) {
    clip_window *window = &map->windows[level];
    window->column = first_page(map, level, focus.place.x, focus.ahead.x, window->columns);
    window->row = first_page(map, level, focus.place.y, focus.ahead.y, window->rows);
    for (int i = 0; i < map->side * map->side; i++) {
        int column = window->column + i % map->side, row = window->row + i / map->side;
        page_slot *slot = slot_of(map, level, column, row);
        if (slot->column == column && slot->row == row)
            continue;
        bool exists = column < window->columns && row < window->rows;
        *slot = (page_slot){column, row, exists ? PAGE_WANTED : PAGE_BROKEN};
        map->has_changed = true;
    }
}

static page_slot *nearest_wanted(clipmap *map, int level, reel_vec2 place) {
    page_slot *slots = map->windows[level].slots, *nearest = NULL;
    float least = INFINITY, side = (float)(PAGE << level);
    for (page_slot *slot = slots; slot < slots + map->side * map->side; slot++) {
        float x = (float)slot->column + 0.5f - place.x / side;
        float y = (float)slot->row + 0.5f - place.y / side;
        if (slot->state == PAGE_WANTED && x * x + y * y < least) {
            least = x * x + y * y;
            nearest = slot;
        }
    }
    return nearest;
}

// Coarse pages go first, since a page shows only once those above it have come.
static void ask_for_pages(clipmap *map, clipmap_focus focus) {
    for (int level = map->window_count - 1; level >= focus.finest_level; level--) {
        for (page_slot *slot; (slot = nearest_wanted(map, level, focus.place));) {
            if (!page_stream_ask(map->stream, level, slot->column, slot->row))
                return;
            slot->state = PAGE_ASKED;
        }
    }
}

static void take_page(clipmap *map, const streamed_page *page) {
    page_slot *slot = slot_of(map, page->level, page->column, page->row);
    if (!page->is_read && !clipmap_problem(map))
        map->problem = page->problem;
    // The window may have moved on while it was read.
    if (slot->column != page->column || slot->row != page->row)
        return;
    slot->state = page->is_read ? PAGE_ARRIVED : PAGE_BROKEN;
    map->has_changed = true;
    if (page->is_read)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, page->column % map->side * PAGE,
                        page->row % map->side * PAGE, page->level, PAGE, PAGE, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, page->pixels);
}

static void mark_page(clipmap *map, int level, const page_slot *slot) {
    for (int y = slot->row << level; y < (slot->row + 1) << level && y < map->rows; y++) {
        uint8_t *row = map->finest + (size_t)y * map->columns;
        for (int x = slot->column << level; x < (slot->column + 1) << level && x < map->columns;
             x++)
            row[x] -= row[x] == level + 1;
    }
}

// A corner has the coarsest of the pages around it, so filtering never leads into one that is late.
static void update_arrivals(clipmap *map) {
    memset(map->finest, map->window_count, (size_t)map->columns * map->rows);
    for (int level = map->window_count - 1; level >= 0; level--)
        for (int i = 0; i < map->side * map->side; i++)
            if (map->windows[level].slots[i].state == PAGE_ARRIVED)
                mark_page(map, level, &map->windows[level].slots[i]);
    uint8_t *corner = map->corners;
    for (int y = 0; y <= map->rows; y++) {
        const uint8_t *above = map->finest + (size_t)(y - (y > 0)) * map->columns;
        const uint8_t *below = map->finest + (size_t)(y - (y == map->rows)) * map->columns;
        for (int x = 0; x <= map->columns; x++) {
            int left = x - (x > 0), right = x - (x == map->columns);
            int upper = above[left] > above[right] ? above[left] : above[right];
            int lower = below[left] > below[right] ? below[left] : below[right];
            *corner++ = (uint8_t)(LEVEL_STEP * (upper > lower ? upper : lower));
        }
    }
    gl_bind_texture(UNIT_METAL_MAP, map->arrivals, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, map->columns + 1, map->rows + 1, GL_RED,
                    GL_UNSIGNED_BYTE, map->corners);
    map->has_changed = false;
}

void clipmap_follow(clipmap *map, clipmap_focus focus, bool waits) {
    for (int level = 0; level < map->window_count; level++)
        move_window(map, level, focus);
    gl_bind_array(UNIT_STAGE_IMAGES, map->pages);
    ask_for_pages(map, focus);
    for (int uploads = 0; waits || uploads < UPLOADS_A_FRAME; uploads++) {
        const streamed_page *page = page_stream_take(map->stream, waits);
        if (!page)
            break;
        take_page(map, page);
        ask_for_pages(map, focus);
    }
    if (map->has_changed)
        update_arrivals(map);
}

void clipmap_dress(const clipmap *map, terrain_look *look) {
    float columns = (float)map->columns + 1, rows = (float)map->rows + 1;
    look->colors = map->base;
    look->shares = map->arrivals;
    look->windows = map->pages;
    look->uniforms[5] = (reel_vec4){1 / (float)(map->side * PAGE), (float)map->window_count,
                                    1 / map->base_size.x, 1 / map->base_size.y};
    look->uniforms[6] =
        (reel_vec4){1 / (columns * PAGE), 1 / (rows * PAGE), 0.5f / columns, 0.5f / rows};
}
