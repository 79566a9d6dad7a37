// The rows of a folder of images that make up one. The last two numbers in each name give its
// place, and one row of them is open at a time.
#include "rows.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <reel/megatexture.h>

typedef struct image_tile {
    char name[256];
    long column, row;
    int width, height;
    row_source *open;
} image_tile;

typedef struct tile_rows {
    row_source source;
    const char *folder;
    // Row after row.
    image_tile *tiles;
    int count, capacity, columns;
    // The first tile of the next row of tiles, and what is left of those that are open.
    int next_tile, rows_left;
} tile_rows;

static bool is_image(const char *name) {
    return name[0] != '.' &&
           (reel_path_has_extension(name, ".png") || reel_path_has_extension(name, ".jpg") ||
            reel_path_has_extension(name, ".jpeg") || reel_path_has_extension(name, ".tga"));
}

// Whether the word before a number is one of these, which have a space on each side.
static bool is_labelled(const char *name, const char *number, const char *words) {
    const char *end = number > name && strchr("_- ", number[-1]) ? number - 1 : number,
               *start = end;
    while (start > name && isalpha((unsigned char)start[-1]))
        start--;
    char word[16] = " ";
    for (int i = 0; i < end - start && i < 12; i++)
        word[i + 1] = (char)tolower((unsigned char)start[i]);
    word[strlen(word)] = ' ';
    return strstr(words, word) != NULL;
}

static bool find_place(image_tile *tile, bool row_first) {
    const char *name = tile->name, *numbers[2] = {NULL, NULL};
    for (const char *at = name; at < strrchr(name, '.'); at++) {
        if (isdigit((unsigned char)*at) && (at == name || !isdigit((unsigned char)at[-1]))) {
            numbers[0] = numbers[1];
            numbers[1] = at;
        }
    }
    if (!numbers[0])
        return false;
    row_first |= is_labelled(name, numbers[0], " y z r row ") &&
                 is_labelled(name, numbers[1], " x c col column ");
    tile->column = strtol(numbers[row_first], NULL, 10);
    tile->row = strtol(numbers[!row_first], NULL, 10);
    return true;
}

static int compare_places(const void *first, const void *second) {
    const image_tile *a = first, *b = second;
    if (a->row != b->row)
        return a->row > b->row ? 1 : -1;
    return a->column != b->column ? (a->column > b->column ? 1 : -1) : strcmp(a->name, b->name);
}

static bool list_tiles(tile_rows *rows, bool row_first, reel_error *error) {
    DIR *folder = opendir(rows->folder);
    if (!folder)
        return reel_fail(error, "%s: %s", rows->folder, strerror(errno));
    bool is_good = true;
    for (const struct dirent *entry; is_good && (entry = readdir(folder));) {
        image_tile tile = {0};
        snprintf(tile.name, sizeof tile.name, "%s", entry->d_name);
        if (!is_image(tile.name))
            continue;
        if (!find_place(&tile, row_first))
            is_good =
                reel_fail(error, "%s/%s: a tile's name needs its column and row, as in x3_y0.png",
                          rows->folder, tile.name);
        else if (!REEL_RESERVE(NULL, rows->tiles, rows->capacity, rows->count + 1))
            is_good = reel_fail(error, "out of memory");
        else
            rows->tiles[rows->count++] = tile;
    }
    closedir(folder);
    if (is_good && rows->count == 0)
        return reel_fail(error, "%s: holds no PNG, JPEG or TGA tiles", rows->folder);
    if (is_good)
        qsort(rows->tiles, rows->count, sizeof *rows->tiles, compare_places);
    return is_good;
}

static bool check_places(tile_rows *rows, reel_error *error) {
    const image_tile *tiles = rows->tiles;
    long first = tiles[0].column, last = first;
    for (int i = 1; i < rows->count; i++) {
        first = tiles[i].column < first ? tiles[i].column : first;
        last = tiles[i].column > last ? tiles[i].column : last;
        if (tiles[i].column == tiles[i - 1].column && tiles[i].row == tiles[i - 1].row)
            return reel_fail(error, "%s: %s and %s are for the same place", rows->folder,
                             tiles[i - 1].name, tiles[i].name);
    }
    rows->columns = last - first < rows->count ? (int)(last - first) + 1 : rows->count + 1;
    for (int i = 0; i < rows->count || i % rows->columns; i++) {
        long across = i % rows->columns, down = i / rows->columns;
        if (i >= rows->count || tiles[i].column - first != across ||
            tiles[i].row - tiles[0].row != down)
            return reel_fail(error, "%s: the tile for column %lu, row %lu is missing", rows->folder,
                             (unsigned long)first + across, (unsigned long)tiles[0].row + down);
    }
    return true;
}

static bool open_tile(const tile_rows *rows, image_tile *tile, reel_error *error) {
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", rows->folder, tile->name);
    tile->open = image_rows_open(path, error);
    if (tile->open && tile->width > 0 &&
        (tile->open->width != tile->width || tile->open->height != tile->height))
        return reel_fail(error, "%s: has changed since the bake began", path);
    return tile->open != NULL;
}

static void close_tile(image_tile *tile) {
    rows_close(tile->open);
    tile->open = NULL;
}

static bool measure_tiles(tile_rows *rows, reel_error *error) {
    for (int i = 0; i < rows->count; i++) {
        image_tile *tile = &rows->tiles[i];
        if (!open_tile(rows, tile, error))
            return false;
        tile->width = tile->open->width;
        tile->height = tile->open->height;
        close_tile(tile);
        int width = rows->tiles[i % rows->columns].width;
        int height = rows->tiles[i - i % rows->columns].height;
        if (tile->width != width || tile->height != height)
            return reel_fail(error, "%s/%s: is %d x %d pixels, but its column and row need %d x %d",
                             rows->folder, tile->name, tile->width, tile->height, width, height);
        rows->source.width += i < rows->columns ? width : 0;
        rows->source.height += i % rows->columns == 0 ? height : 0;
        if (rows->source.width > REEL_MAX_MEGATEXTURE_SIZE ||
            rows->source.height > REEL_MAX_MEGATEXTURE_SIZE)
            return reel_fail(error, "%s: its tiles make a side of more than %d pixels",
                             rows->folder, REEL_MAX_MEGATEXTURE_SIZE);
    }
    return true;
}

static bool read_row(row_source *source, uint8_t *pixels, reel_error *error) {
    tile_rows *rows = (tile_rows *)source;
    if (rows->rows_left == 0) {
        rows->rows_left = rows->tiles[rows->next_tile].height;
        rows->next_tile += rows->columns;
    }
    rows->rows_left--;
    for (int i = rows->next_tile - rows->columns; i < rows->next_tile; i++) {
        image_tile *tile = &rows->tiles[i];
        if ((!tile->open && !open_tile(rows, tile, error)) ||
            !tile->open->read(tile->open, pixels, error))
            return false;
        pixels += (size_t)tile->width * 4;
        if (rows->rows_left == 0)
            close_tile(tile);
    }
    return true;
}

static void close_rows(row_source *source) {
    tile_rows *rows = (tile_rows *)source;
    for (int i = 0; i < rows->count; i++)
        close_tile(&rows->tiles[i]);
    free(rows->tiles);
    free(rows);
}

row_source *tile_rows_open(const char *folder, bool row_first, reel_error *error) {
    tile_rows *rows = calloc(1, sizeof *rows);
    if (!rows) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    *rows = (tile_rows){{.read = read_row, .close = close_rows}, folder};
    if (list_tiles(rows, row_first, error) && check_places(rows, error) &&
        measure_tiles(rows, error))
        return &rows->source;
    close_rows(&rows->source);
    return NULL;
}
