// The files of a tile set.
#include "tiles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/tile_map.h>

// The files that are written: these, and then each ground's wrapping tile.
enum {
    FILE_SET,
    FILE_SHEET,
    FILE_MAP,
    FILE_PREVIEW,
    FILE_WRAPPING
};

typedef struct tiles_output {
    const tiles_recipe *recipe;
    const made_set *set;
    char paths[FILE_WRAPPING + TILES_MOST_GROUNDS][REEL_PATH_SIZE];
    reel_bytes contents[FILE_WRAPPING + TILES_MOST_GROUNDS];
    reel_image *sheet;
} tiles_output;

static void print_attribute(reel_bytes *xml, const char *name, const char *text) {
    reel_bytes_print(xml, " %s=\"", name);
    while (*text) {
        uint32_t letter = reel_utf8_next(&text);
        if (letter < 128 && strchr("&<>\"\t\n", (int)letter))
            reel_bytes_print(xml, "&#%u;", letter);
        else
            reel_utf8_append(xml, letter < ' ' ? 0xfffd : letter);
    }
    reel_bytes_print(xml, "\"");
}

static const char *file_name(const tiles_output *out, int file) {
    const char *slash = strrchr(out->paths[file], '/');
    return slash ? slash + 1 : out->paths[file];
}

static void print_tile(reel_bytes *xml, const tiles_recipe *recipe, const made_tile *tile) {
    reel_bytes_print(xml, " <tile id=\"%d\" type=\"%s\" probability=\"%.6g\">\n", tile->first,
                     tile->kind, tile->weight);
    if (tile->picture.frames > 1) {
        reel_bytes_print(xml, "  <animation>\n");
        for (int i = 0; i < tile->picture.frames; i++)
            reel_bytes_print(xml, "   <frame tileid=\"%d\" duration=\"%.0f\"/>\n", tile->first + i,
                             1000 / recipe->rate);
        reel_bytes_print(xml, "  </animation>\n");
    }
    reel_bytes_print(xml, " </tile>\n");
}

static void print_terrains(reel_bytes *xml, const tiles_recipe *recipe, const made_set *set) {
    reel_bytes_print(xml, " <wangsets>\n  <wangset name=\"Ground\" type=\"corner\" tile=\"-1\">\n");
    for (int ground = 0; ground < recipe->ground_count; ground++) {
        const made_tile *fill = set->tiles;
        while (fill->corners[0] != ground + 1)
            fill++;
        reel_vec3 mean = film_mean(&fill->picture);
        reel_bytes_print(xml, "   <wangcolor");
        print_attribute(xml, "name", recipe->grounds[ground].name);
        reel_bytes_print(xml, " color=\"#%02x%02x%02x\" tile=\"%d\" probability=\"1\"/>\n",
                         texel_byte(mean.x), texel_byte(mean.y), texel_byte(mean.z), fill->first);
    }
    for (const made_tile *tile = set->tiles; tile < set->tiles + set->count; tile++) {
        const uint8_t *corners = tile->corners;
        if (corners[0])
            reel_bytes_print(xml, "   <wangtile tileid=\"%d\" wangid=\"0,%d,0,%d,0,%d,0,%d\"/>\n",
                             tile->first, corners[1], corners[3], corners[2], corners[0]);
    }
    reel_bytes_print(xml, "  </wangset>\n </wangsets>\n");
}

#define XML_START "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static void print_set(tiles_output *out) {
    const tiles_recipe *recipe = out->recipe;
    reel_bytes *xml = &out->contents[FILE_SET];
    reel_bytes_print(xml, XML_START "<tileset version=\"1.8\"");
    print_attribute(xml, "name", recipe->stem);
    reel_bytes_print(xml,
                     " tilewidth=\"%d\" tileheight=\"%d\" tilecount=\"%d\" columns=\"%d\">\n"
                     " <transformations hflip=\"1\" vflip=\"1\" rotate=\"1\" "
                     "preferuntransformed=\"0\"/>\n <image",
                     recipe->size, recipe->size,
                     out->set->columns * (out->sheet->height / recipe->size), out->set->columns);
    print_attribute(xml, "source", file_name(out, FILE_SHEET));
    reel_bytes_print(xml, " width=\"%d\" height=\"%d\"/>\n", out->sheet->width, out->sheet->height);
    for (int i = 0; i < out->set->count; i++)
        print_tile(xml, recipe, &out->set->tiles[i]);
    print_terrains(xml, recipe, out->set);
    reel_bytes_print(xml, "</tileset>\n");
}

static void paste(reel_image *image, const film *tile, int frame, int column, int row) {
    for (int i = 0; i < tile->side * tile->side; i++) {
        int x = i % tile->side, y = i / tile->side;
        reel_vec3 color = *film_at(tile, frame, x, y);
        memcpy(texel_at(image, column * tile->side + x, row * tile->side + y),
               (uint8_t[]){texel_byte(color.x), texel_byte(color.y), texel_byte(color.z), 255}, 4);
    }
}

static bool draw_images(tiles_output *out, reel_error *error) {
    const made_set *set = out->set;
    int size = out->recipe->size, rows = (set->places + set->columns - 1) / set->columns;
    out->sheet = reel_image_create(set->columns * size, rows * size, error);
    reel_image *single = out->sheet ? reel_image_create(size, size, error) : NULL;
    bool is_drawn = single != NULL;
    for (int index = 0, file = FILE_WRAPPING; is_drawn && index < set->count; index++) {
        const made_tile *tile = &set->tiles[index];
        for (int i = 0; i < tile->picture.frames; i++)
            paste(out->sheet, &tile->picture, i, (tile->first + i) % set->columns,
                  (tile->first + i) / set->columns);
        if (!tile->corners[0]) {
            paste(single, &tile->picture, 0, 0, 0);
            is_drawn = reel_image_encode(single, &out->contents[file++], error);
        }
    }
    reel_image_destroy(single);
    return is_drawn && reel_image_encode(out->sheet, &out->contents[FILE_SHEET], error);
}

static bool read_own_set(void *context, const char *path, size_t most, reel_bytes *bytes,
                         reel_error *error) {
    (void)most;
    const reel_bytes *xml = context;
    *bytes = (reel_bytes){0};
    reel_bytes_append(bytes, xml->data, xml->size);
    return !bytes->failed || reel_fail(error, "%s: out of memory", path);
}

static bool draw_preview(tiles_output *out, reel_error *error) {
    reel_source source = {read_own_set, &out->contents[FILE_SET]};
    reel_tile_map *read = reel_tile_map_load(source, file_name(out, FILE_SET), error);
    reel_bytes cells = {0}, *xml = &out->contents[FILE_MAP];
    reel_image *picture = NULL;
    int columns, rows, size = out->recipe->size;
    bool is_drawn = read &&
                    tiles_make_preview(read->sets, out->sheet, out->recipe->seed, &cells, &columns,
                                       &rows, &picture, error) &&
                    reel_image_encode(picture, &out->contents[FILE_PREVIEW], error);
    if (is_drawn) {
        reel_bytes_print(xml,
                         XML_START
                         "<map version=\"1.8\" orientation=\"orthogonal\" width=\"%d\" "
                         "height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" "
                         "nextlayerid=\"2\" nextobjectid=\"1\">\n <tileset firstgid=\"1\"",
                         columns, rows, size, size);
        print_attribute(xml, "source", file_name(out, FILE_SET));
        reel_bytes_print(xml,
                         "/>\n <layer id=\"1\" name=\"Ground\" width=\"%d\" height=\"%d\">\n"
                         "  <data encoding=\"csv\">",
                         columns, rows);
        reel_bytes_append(xml, cells.data, cells.size);
        reel_bytes_print(xml, "\n</data>\n </layer>\n</map>\n");
        xml->failed |= cells.failed;
    }
    reel_image_destroy(picture);
    reel_bytes_free(&cells);
    reel_tile_map_destroy(read);
    return is_drawn;
}

static bool name_files(tiles_output *out, const char *output, bool may_overwrite,
                       reel_error *error) {
    static const char *const endings[] = {"tsx", "sheet.png", "preview.tmx", "preview.png"};
    const reel_bytes *inputs = &out->recipe->inputs;
    int stem = (int)(strlen(output) - strlen(".tsx"));
    for (int i = 0; i < FILE_WRAPPING + out->recipe->ground_count; i++) {
        int length =
            i < FILE_WRAPPING
                ? snprintf(out->paths[i], REEL_PATH_SIZE, "%.*s.%s", stem, output, endings[i])
                : snprintf(out->paths[i], REEL_PATH_SIZE, "%.*s.%s.wrap.png", stem, output,
                           out->recipe->grounds[i - FILE_WRAPPING].name);
        if (length >= REEL_PATH_SIZE)
            return reel_fail(error, "%s: the name is too long", output);
        for (size_t at = 0; !may_overwrite && at < inputs->size;
             at += strlen((const char *)inputs->data + at) + 1) {
            if (!batch_spare_input((const char *)inputs->data + at, out->paths[i], error))
                return false;
        }
    }
    return true;
}

bool tiles_write(const tiles_recipe *recipe, const made_set *set, const char *output,
                 bool may_overwrite, reel_error *error) {
    tiles_output *out = calloc(1, sizeof *out);
    if (!out)
        return reel_fail(error, "out of memory");
    out->recipe = recipe;
    out->set = set;
    bool is_written = name_files(out, output, may_overwrite, error) && draw_images(out, error);
    if (is_written)
        print_set(out);
    is_written = is_written && draw_preview(out, error);
    // The set comes last, so that whoever reloads it finds its sheet.
    for (int i = FILE_WRAPPING + recipe->ground_count - 1; i >= 0; i--) {
        reel_bytes *content = &out->contents[i];
        is_written = is_written && (!content->failed || reel_fail(error, "out of memory")) &&
                     reel_file_write(out->paths[i], content->data, content->size, error);
        reel_bytes_free(content);
    }
    reel_image_destroy(out->sheet);
    free(out);
    return is_written;
}
