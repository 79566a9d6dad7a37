// The reader of Tiled's files. XML is first turned into the tree that the same map has as JSON, so
// one reader serves both. After a failure every function here does nothing, and returns a default.
#ifndef REEL_TILED_H
#define REEL_TILED_H

#include <cJSON.h>

#include <reel/tile_map.h>

enum {
    TILED_MOST_TILES = 1 << 20,
    TILED_MOST_CELLS = 1 << 24,
    TILED_MOST_DEPTH = 64,
    // Of a column or a row, each way.
    TILED_FARTHEST = 1 << 20
};

// A template that has been read.
typedef struct tiled_template {
    const char *path;
    cJSON *root;
} tiled_template;

typedef struct tiled_reader {
    reel_source source;
    // The file that is being read.
    const char *path;
    reel_tile_map *map;
    reel_tile_set *sets;
    // The file of each set, or NULL.
    const char **set_paths;
    reel_tile_layer *layers;
    tiled_template *templates;
    int set_capacity, set_path_capacity, layer_capacity, template_count, template_capacity;
    reel_error *error;
    bool failed;
} tiled_reader;

// It stops at a failure. `list` may be NULL.
#define TILED_EACH(item, list)                                                                     \
    for (const cJSON *(item) = (list) ? (list)->child : NULL; (item) && !reader->failed;           \
         (item) = (item)->next)

// values.c

// Names the line of `json` if it is known, or else its name. Returns false.
bool tiled_fail(tiled_reader *reader, const cJSON *json, const char *format, ...) REEL_PRINTF(3);
// The caller frees the tree.
cJSON *tiled_open(tiled_reader *reader, const char *path);
void *tiled_alloc(tiled_reader *reader, size_t count, size_t item_size);
const char *tiled_keep(tiled_reader *reader, const char *text);
const cJSON *tiled_member(const cJSON *json, const char *key);
// The text is the tree's own.
const char *tiled_text(const cJSON *json, const char *key, const char *fallback);
double tiled_number(tiled_reader *reader, const cJSON *json, const char *key, double fallback);
int tiled_integer(tiled_reader *reader, const cJSON *json, const char *key, int fallback, int low,
                  int high);
reel_vec2 tiled_pair(tiled_reader *reader, const cJSON *json, const char *x, const char *y,
                     float fallback);
bool tiled_flag(const cJSON *json, const char *key, bool fallback);
reel_color tiled_color(tiled_reader *reader, const cJSON *json, const char *key,
                       reel_color fallback);
// The file that a member names, beside the one that is being read; NULL if it names none.
const char *tiled_path(tiled_reader *reader, const cJSON *json, const char *key);
reel_tile_image tiled_image(tiled_reader *reader, const cJSON *json);
// `base` supplies what `json` lacks.
reel_tile_label tiled_label(tiled_reader *reader, const cJSON *json, reel_tile_label base);

// xml.c

cJSON *tiled_parse_xml(tiled_reader *reader, const char *text);

// sets.c

// Adds a set that is in `json`, or in the file that it names.
void tiled_read_set(tiled_reader *reader, const cJSON *json);
// Fails unless a cell is empty or has a tile.
bool tiled_check_cell(tiled_reader *reader, const cJSON *json, uint32_t cell);

// cells.c

void tiled_read_cells(tiled_reader *reader, const cJSON *json, reel_tile_layer *layer);

// objects.c

// Those of a tile are never isometric.
const reel_tile_object *tiled_read_objects(tiled_reader *reader, const cJSON *layer,
                                           bool is_isometric, int *count);

#endif
