// `reel tiles`: what its parts share.
#ifndef REEL_TOOL_TILES_H
#define REEL_TOOL_TILES_H

#include <reel/data.h>

#include "../batch.h"
#include "../texels.h"

enum {
    TILES_USUAL_SIZE = 64,
    TILES_USUAL_VARIANTS = 3,
    TILES_MOST_GROUNDS = 32,
    TILES_MOST_FRAMES = 32,
    TILES_MOST_RARE = 16,
    TILES_MOST_TOUCHES = 128
};

// A square picture in each frame of the set's animation; or in one, if it is still.
typedef struct film {
    int side, frames;
    // sRGB from 0 to 1, frame after frame.
    reel_vec3 *pixels;
} film;

typedef struct tiles_rare {
    reel_image *picture;
    double chance;
} tiles_rare;

typedef struct tiles_ground {
    const char *name;
    reel_image *pictures[TILES_MOST_FRAMES];
    tiles_rare rare[TILES_MOST_RARE];
    int picture_count, rare_count;
    double covers, flatten, ripple, pulse;
    // Its picture at the scale of the tiles, made to wrap; and the rim that all its tiles have.
    film cloth, rim;
} tiles_ground;

typedef struct tiles_touch {
    int under, over;
    double blend, rough, edge_width;
    reel_color edge;
} tiles_touch;

// What a `.tiles` file asks for.
typedef struct tiles_recipe {
    reel_data *data;
    int size, variants, frames;
    double rate;
    uint64_t seed;
    tiles_ground grounds[TILES_MOST_GROUNDS];
    tiles_touch touches[TILES_MOST_TOUCHES];
    int ground_count, touch_count;
    // The path of each picture, with a zero after it.
    reel_bytes inputs;
    char stem[REEL_PATH_SIZE];
} tiles_recipe;

typedef struct made_tile {
    film picture;
    // Its class in Tiled.
    const char *kind;
    // As in `reel_tile`.
    uint8_t corners[4];
    double weight;
    // The place of its first frame in the sheet.
    int first;
} made_tile;

typedef struct made_set {
    made_tile *tiles;
    int count, capacity;
    // How many places of the sheet are taken, and how many make a row.
    int places, columns;
} made_set;

// command.c

// Makes the set of the recipe at `options->path` in a temporary folder, and has `show` show its
// sample map. Returns the exit status.
int tiles_show_preview(const tool_options *options, int (*show)(const tool_options *options));

// recipe.c

// Reads a `.tiles` file and its pictures, or takes one picture as the only ground. The recipe
// starts zeroed but for its size, variants and seed. Free it even if this fails.
bool tiles_read(tiles_recipe *recipe, const char *path, reel_error *error);
void tiles_free(tiles_recipe *recipe);
// NULL if two grounds do not touch.
const tiles_touch *tiles_find_touch(const tiles_recipe *recipe, int first, int second);

// films.c. What makes a film returns one without pixels if memory runs out.

film film_create(int side, int frames);

// It wraps, in space and in time.
static inline reel_vec3 *film_at(const film *it, int frame, int x, int y) {
    x = (x % it->side + it->side) % it->side;
    y = (y % it->side + it->side) % it->side;
    return it->pixels + ((size_t)(frame % it->frames) * it->side + y) * it->side + x;
}

static inline float film_brightness(reel_vec3 color) {
    return 0.3f * color.x + 0.59f * color.y + 0.11f * color.z;
}

// Of the first frame.
reel_vec3 film_mean(const film *it);
film film_window(const film *source, int side, int left, int top);
// Replaces a band along some sides of `inner` by `outer`, up to the path on which the two differ
// least. `sides` has a bit each for the left, right, top and bottom.
bool film_sew(film *inner, const film *outer, int sides, int depth);
bool film_make_wrap(film *it);

// grounds.c

// Makes a ground's cloth and its rim.
bool tiles_prepare_ground(const tiles_recipe *recipe, tiles_ground *ground, reel_error *error);
// A tile whose four edges match in any turn. Each `variant` has another inside.
film tiles_make_fill(const tiles_recipe *recipe, int ground, int variant);
film tiles_make_wrapping(const tiles_recipe *recipe, int ground);
bool tiles_add_rare(film *tile, const reel_image *picture, reel_error *error);

// blends.c

// `corners` has a bit for each corner that is of the ground on top, in the order of `reel_tile`.
film tiles_make_blend(const tiles_recipe *recipe, const tiles_touch *touch, int corners,
                      int variant);

// Three or four grounds that all touch each other; `corners` are as in `reel_tile`.
film tiles_make_junction(const tiles_recipe *recipe, const uint8_t corners[4]);

// write.c

// Writes the tile set at `output`, and its sheet, previews and wrapping tiles beside it.
bool tiles_write(const tiles_recipe *recipe, const made_set *set, const char *output,
                 bool may_overwrite, reel_error *error);

// preview.c

// Makes a sample map of a tile set that has been read back, and a picture of it.
struct reel_tile_set;
bool tiles_make_preview(const struct reel_tile_set *set, const reel_image *sheet, uint64_t seed,
                        reel_bytes *cells, int *columns, int *rows, reel_image **picture,
                        reel_error *error);

#endif
