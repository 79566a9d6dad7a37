// `reel tiles`: a tile set from pictures of the ground.
#include "tiles.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../inspect.h"

typedef struct tiles_settings {
    int size, variants;
    bool overwrite;
} tiles_settings;

// A bit for each corner that is of the ground on top. Turns give all the other cases.
static const struct {
    const char *kind;
    int corners;
} blends[] = {{"quarter", 1}, {"half", 3}, {"three_quarters", 14}, {"diagonal", 9}};

// Takes over the tile's picture.
static bool add_tile(const tiles_recipe *recipe, made_set *set, made_tile tile, reel_error *error) {
    int most = REEL_MAX_IMAGE_SIZE / 2 / recipe->size;
    bool fits = set->places + tile.picture.frames <= most * most;
    if (!fits || !tile.picture.pixels ||
        !REEL_RESERVE(NULL, set->tiles, set->capacity, set->count + 1)) {
        free(tile.picture.pixels);
        return reel_fail(error, fits ? "out of memory"
                                     : "the sheet would be over 8192 pixels wide: ask for a "
                                       "smaller size, or fewer variants or frames");
    }
    tile.first = set->places;
    set->places += tile.picture.frames;
    set->tiles[set->count++] = tile;
    return true;
}

static bool add_ground(tiles_recipe *recipe, int index, made_set *set, reel_error *error) {
    tiles_ground *ground = &recipe->grounds[index];
    uint8_t id = (uint8_t)(index + 1);
    double common = 1;
    for (int i = 0; i < ground->rare_count; i++)
        common -= ground->rare[i].chance;
    if (common < 0.1)
        return reel_fail(error, "the rare tiles of '%s' have a chance of over 0.9", ground->name);
    bool is_made = tiles_prepare_ground(recipe, ground, error);
    for (int i = 0; is_made && i < recipe->variants + ground->rare_count; i++) {
        const tiles_rare *rare = i < recipe->variants ? NULL : &ground->rare[i - recipe->variants];
        made_tile tile = {tiles_make_fill(recipe, index, i),
                          rare ? "rare" : "fill",
                          {id, id, id, id},
                          rare ? rare->chance * recipe->variants / common : 1};
        is_made = add_tile(recipe, set, tile, error) &&
                  (!rare || tiles_add_rare(&tile.picture, rare->picture, error));
    }
    return is_made &&
           add_tile(recipe, set,
                    (made_tile){tiles_make_wrapping(recipe, index), "wraps", .weight = 1}, error);
}

static bool add_touch(const tiles_recipe *recipe, const tiles_touch *touch, made_set *set,
                      reel_error *error) {
    for (int i = 0; i < REEL_COUNT(blends) * recipe->variants; i++) {
        int corners = blends[i / recipe->variants].corners;
        made_tile tile = {tiles_make_blend(recipe, touch, corners, i % recipe->variants),
                          blends[i / recipe->variants].kind, .weight = 1};
        for (int corner = 0; corner < 4; corner++)
            tile.corners[corner] =
                (uint8_t)(1 + (corners >> corner & 1 ? touch->over : touch->under));
        if (!add_tile(recipe, set, tile, error))
            return false;
    }
    return true;
}

// Of the turns and mirror images of a junction, only one is made: its least ground comes first.
static bool is_junction(const tiles_recipe *recipe, const uint8_t corners[4]) {
    int unlike = 0;
    if (corners[0] > corners[1] || corners[1] > corners[2] || corners[0] > corners[3] ||
        (corners[0] == corners[1] && corners[2] > corners[3]))
        return false;
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < i; j++) {
            if (corners[i] != corners[j] &&
                !tiles_find_touch(recipe, corners[i] - 1, corners[j] - 1))
                return false;
            unlike += corners[i] != corners[j];
        }
    }
    return unlike >= 5;
}

static bool add_junctions(const tiles_recipe *recipe, made_set *set, reel_error *error) {
    int count = recipe->ground_count;
    for (int number = 0; number < count * count * count * count; number++) {
        made_tile tile = {.kind = "junction", .weight = 1};
        for (int i = 0, rest = number; i < 4; i++, rest /= count)
            tile.corners[i] = (uint8_t)(1 + rest % count);
        if (!is_junction(recipe, tile.corners))
            continue;
        tile.picture = tiles_make_junction(recipe, tile.corners);
        if (!add_tile(recipe, set, tile, error))
            return false;
    }
    return true;
}

static bool make_set(tiles_recipe *recipe, made_set *set, batch_progress *progress,
                     reel_error *error) {
    int steps = recipe->ground_count + recipe->touch_count;
    for (int i = 0; i < steps; i++) {
        if (i < recipe->ground_count
                ? !add_ground(recipe, i, set, error)
                : !add_touch(recipe, &recipe->touches[i - recipe->ground_count], set, error))
            return reel_fail_within(error, "%s", progress->name);
        batch_report(progress, (i + 1.0) / (steps + 1));
    }
    if (!add_junctions(recipe, set, error))
        return reel_fail_within(error, "%s", progress->name);
    set->columns = (int)ceil(sqrt(set->places));
    return true;
}

static bool make_file(const tool_options *options, const char *input, const char *output,
                      reel_jobs *jobs, reel_error *error) {
    const tiles_settings *settings = options->own;
    (void)jobs;
    if (!inspect_expect(input, "|tile recipe|image|",
                        "`reel tiles` takes a .tiles file or an image", error))
        return false;
    if (!reel_path_has_extension(output, ".tsx"))
        return reel_fail(error, "%s: the output's name must end in .tsx", output);
    tiles_recipe recipe = {.size = settings->size,
                           .variants = settings->variants,
                           .seed = options->seed < 0 ? 0 : (uint64_t)options->seed};
    made_set set = {0};
    batch_progress progress = {input};
    bool is_done = tiles_read(&recipe, input, error) && make_set(&recipe, &set, &progress, error) &&
                   tiles_write(&recipe, &set, output, settings->overwrite, error);
    if (is_done) {
        batch_report(&progress, 1);
        printf("%s: %d tiles of %d pixels\n", output, set.count, recipe.size);
    }
    for (int i = 0; i < set.count; i++)
        free(set.tiles[i].picture.pixels);
    free(set.tiles);
    tiles_free(&recipe);
    return is_done;
}

static int run_tiles(const tool_options *options) {
    const tiles_settings *settings = options->own;
    return batch_run(options, ".tsx", settings->overwrite, make_file);
}

#define AT(field) offsetof(tiles_settings, field)

static const tool_flag flags[] = {
    {"--size", "N", FLAG_INTEGER, AT(size), "the side of a tile, unless the file says (default 64)",
     8, 1024},
    {"--variants", "N", FLAG_INTEGER, AT(variants), "how many of each tile, likewise (default 3)",
     1, 16},
    {"--overwrite", "", FLAG_SWITCH, AT(overwrite), "let an output replace an input"},
    {NULL},
};

static const tiles_settings defaults = {TILES_USUAL_SIZE, TILES_USUAL_VARIANTS};

static void remove_folder(const char *folder) {
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        unlinkat(dirfd(listing), entry->d_name, 0);
    if (listing)
        closedir(listing);
    rmdir(folder);
}

int tiles_show_preview(const tool_options *options, int (*show)(const tool_options *options)) {
    char folder[REEL_PATH_SIZE / 2], set[REEL_PATH_SIZE], map[REEL_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/reel-tiles-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    reel_error error;
    if (!mkdtemp(folder)) {
        reel_fail(&error, "%s: this temporary folder cannot be made", folder);
        return tool_fail(&error);
    }
    snprintf(set, sizeof set, "%s/set.tsx", folder);
    snprintf(map, sizeof map, "%s/set.preview.tmx", folder);
    tool_options making = {.own = &defaults}, showing = *options;
    showing.path = map;
    int status =
        make_file(&making, options->path, set, NULL, &error) ? show(&showing) : tool_fail(&error);
    remove_folder(folder);
    return status;
}

const tool_command command_tiles = {
    .name = "tiles",
    .operand = "FILE...",
    .summary = "Makes a tile set from a .tiles file or a picture",
    .flags = " --output --seed ",
    .run = run_tiles,
    .own_flags = flags,
    .own_defaults = &defaults,
    .own_size = sizeof defaults,
};
