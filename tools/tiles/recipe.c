// Reads a `.tiles` file.
#include "tiles.h"

#include <stdlib.h>
#include <string.h>

enum {
    RECIPE_VERSION = 1
};

// An entry with one number.
typedef struct setting {
    const char *name;
    double *value, low, high;
    bool is_whole;
} setting;

static bool is_number(const reel_data_entry *entry, int index, double low, double high) {
    return entry->value_count == index + 1 && !entry->block_end &&
           entry->values[index].token.kind == REEL_TOKEN_KIND_NUMBER &&
           entry->values[index].token.number >= low && entry->values[index].token.number <= high;
}

// Reads the settings of a block, and checks that all else in it is among `others`.
static bool read_settings(const reel_data_entry *block, const setting *settings, int count,
                          const char *const *others, reel_error *error) {
    const char *names[16] = {0};
    for (int i = 0; i < count; i++)
        names[i] = settings[i].name;
    for (int i = 0; others[i]; i++)
        names[count + i] = others[i];
    if (!reel_data_read(block, &(reel_data_target){.others = names}, error))
        return false;
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        for (const setting *it = settings; it < settings + count; it++) {
            if (!reel_data_is(entry, it->name))
                continue;
            if (!is_number(entry, 0, it->low, it->high) ||
                (it->is_whole && fmod(entry->values[0].token.number, 1) != 0))
                return reel_data_fail(entry, NULL, error, "%s needs one %snumber from %g to %g",
                                      it->name, it->is_whole ? "whole " : "", it->low, it->high);
            *it->value = entry->values[0].token.number;
        }
    }
    return true;
}

static reel_image *load_picture(tiles_recipe *recipe, const char *path, reel_error *error) {
    reel_bytes_append(&recipe->inputs, path, strlen(path) + 1);
    return reel_image_load((reel_source){0}, path, error);
}

static reel_image *load_named(tiles_recipe *recipe, const reel_data_entry *entry, int index,
                              reel_error *error) {
    char path[REEL_PATH_SIZE];
    reel_error cause;
    reel_image *image = reel_path_beside(entry->file, entry->values[index].text, path, &cause)
                            ? load_picture(recipe, path, &cause)
                            : NULL;
    if (!image)
        reel_data_fail(entry, &entry->values[index], error, "%s", cause.message);
    return image;
}

static bool read_pictures(tiles_recipe *recipe, const reel_data_entry *entry, tiles_ground *ground,
                          reel_error *error) {
    for (int i = 0; reel_data_is(entry, "image") && i < entry->value_count; i++) {
        if (ground->picture_count == TILES_MOST_FRAMES)
            return reel_data_fail(entry, NULL, error, "a ground has at most %d images",
                                  TILES_MOST_FRAMES);
        ground->pictures[ground->picture_count] = load_named(recipe, entry, i, error);
        if (!ground->pictures[ground->picture_count++])
            return false;
    }
    if (!reel_data_is(entry, "rare"))
        return true;
    if (!is_number(entry, 1, 0, 0.2) || ground->rare_count == TILES_MOST_RARE)
        return reel_data_fail(
            entry, NULL, error,
            "rare needs a picture and its chance, up to 0.2; a ground may have %d",
            TILES_MOST_RARE);
    tiles_rare *rare = &ground->rare[ground->rare_count++];
    *rare = (tiles_rare){load_named(recipe, entry, 0, error), entry->values[1].token.number};
    return rare->picture != NULL;
}

static int find_ground(const tiles_recipe *recipe, const char *name, reel_suggestion *nearest) {
    for (int i = 0; i < recipe->ground_count; i++) {
        if (strcmp(recipe->grounds[i].name, name) == 0)
            return i;
        reel_suggestion_offer(nearest, recipe->grounds[i].name);
    }
    return -1;
}

static bool read_ground(tiles_recipe *recipe, const reel_data_entry *block, reel_error *error) {
    const char *name = block->value_count == 1 ? block->values[0].text : "";
    if (!*name || strpbrk(name, "/\\\t\n\r"))
        return reel_data_fail(block, NULL, error, "a ground needs one name, without slashes");
    if (find_ground(recipe, name, &(reel_suggestion){name}) >= 0)
        return reel_data_fail(block, NULL, error, "there is a ground '%s' already", name);
    if (recipe->ground_count == TILES_MOST_GROUNDS)
        return reel_data_fail(block, NULL, error, "a set has at most %d grounds",
                              TILES_MOST_GROUNDS);
    tiles_ground *ground = &recipe->grounds[recipe->ground_count++];
    *ground = (tiles_ground){name, .flatten = 1};
    const setting settings[] = {{"covers", &ground->covers, 1, 16},
                                {"flatten", &ground->flatten, 0, 1},
                                {"ripple", &ground->ripple, 0, 0.5},
                                {"pulse", &ground->pulse, 0, 1}};
    if (!read_settings(block, settings, REEL_COUNT(settings),
                       (const char *const[]){"image", "rare", NULL}, error))
        return false;
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        if (!read_pictures(recipe, entry, ground, error))
            return false;
    }
    return ground->picture_count > 0 ||
           reel_data_fail(block, NULL, error, "the ground '%s' needs an image", name);
}

static bool read_edge(const reel_data_entry *block, tiles_touch *touch, reel_error *error) {
    static const reel_field field = {"edge", "", .type = REEL_FIELD_TYPE_COLOR,
                                     .size = sizeof(reel_color)};
    static const reel_fields fields = {"touch", "", sizeof(reel_color), NULL, &field, 1};
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        if (reel_data_is(entry, "edge") &&
            !reel_data_read_entry(entry, &(reel_data_target){&fields, &touch->edge}, error))
            return false;
    }
    return true;
}

const tiles_touch *tiles_find_touch(const tiles_recipe *recipe, int first, int second) {
    for (const tiles_touch *it = recipe->touches; it < recipe->touches + recipe->touch_count;
         it++) {
        if ((it->under == first && it->over == second) ||
            (it->under == second && it->over == first))
            return it;
    }
    return NULL;
}

static bool read_touch(tiles_recipe *recipe, const reel_data_entry *block, reel_error *error) {
    int pair[2];
    if (block->value_count != 2)
        return reel_data_fail(block, NULL, error, "touch needs the names of two grounds");
    for (int i = 0; i < 2; i++) {
        reel_suggestion nearest = {block->values[i].text};
        pair[i] = find_ground(recipe, nearest.wanted, &nearest);
        if (pair[i] < 0)
            return reel_data_fail(block, &block->values[i], error, "there is no ground '%s'%s",
                                  nearest.wanted, nearest.hint);
    }
    if (pair[0] == pair[1] || tiles_find_touch(recipe, pair[0], pair[1]))
        return reel_data_fail(block, NULL, error, "these two touch already");
    if (recipe->touch_count == TILES_MOST_TOUCHES)
        return reel_data_fail(block, NULL, error, "at most %d pairs may touch", TILES_MOST_TOUCHES);
    tiles_touch *touch = &recipe->touches[recipe->touch_count++];
    *touch = (tiles_touch){pair[0], pair[1], 0.06, 0.5, 0.1, {0, 0, 0, 0.2f}};
    const setting settings[] = {{"blend", &touch->blend, 0, 0.5},
                                {"rough", &touch->rough, 0, 1},
                                {"edge_width", &touch->edge_width, 0.01, 0.5}};
    return read_settings(block, settings, REEL_COUNT(settings), (const char *const[]){"edge", NULL},
                         error) &&
           read_edge(block, touch, error);
}

static bool read_document(tiles_recipe *recipe, const reel_data_entry *root, reel_error *error) {
    double version = 1, size = recipe->size, variants = recipe->variants, frames = 0;
    double seed = (double)recipe->seed;
    const setting settings[] = {{"version", &version, 1, RECIPE_VERSION, true},
                                {"size", &size, 8, 1024, true},
                                {"variants", &variants, 1, 16, true},
                                {"frames", &frames, 1, TILES_MOST_FRAMES, true},
                                {"rate", &recipe->rate, 0.01, 1000},
                                {"seed", &seed, 0, 1e15, true}};
    if (!reel_data_check_version(root, RECIPE_VERSION, error) ||
        !read_settings(root, settings, REEL_COUNT(settings),
                       (const char *const[]){"ground", "touch", NULL}, error))
        return false;
    for (int round = 0; round < 2; round++) {
        for (const reel_data_entry *entry = root->first; entry; entry = entry->next) {
            if (reel_data_is(entry, round ? "touch" : "ground") &&
                !(round ? read_touch : read_ground)(recipe, entry, error))
                return false;
        }
    }
    int most_pictures = 1;
    for (int i = 0; i < recipe->ground_count; i++)
        most_pictures = (int)fmax(most_pictures, recipe->grounds[i].picture_count);
    recipe->frames = frames > 0 ? (int)frames : most_pictures > 1 ? most_pictures : 8;
    recipe->size = (int)size;
    recipe->variants = (int)variants;
    recipe->seed = (uint64_t)seed;
    return recipe->ground_count > 0 || reel_fail(error, "%s: it names no ground", root->file);
}

bool tiles_read(tiles_recipe *recipe, const char *path, reel_error *error) {
    recipe->rate = 6;
    batch_stem(path, recipe->stem);
    if (reel_path_has_extension(path, ".tiles")) {
        recipe->data = reel_data_load((reel_source){0}, path, error);
        return recipe->data && read_document(recipe, reel_data_root(recipe->data), error);
    }
    recipe->ground_count = recipe->frames = 1;
    recipe->grounds[0] = (tiles_ground){
        recipe->stem, {load_picture(recipe, path, error)}, .picture_count = 1, .flatten = 1};
    return recipe->grounds[0].pictures[0] != NULL;
}

void tiles_free(tiles_recipe *recipe) {
    for (tiles_ground *it = recipe->grounds; it < recipe->grounds + recipe->ground_count; it++) {
        for (int i = 0; i < it->picture_count; i++)
            reel_image_destroy(it->pictures[i]);
        for (int i = 0; i < it->rare_count; i++)
            reel_image_destroy(it->rare[i].picture);
        free(it->cloth.pixels);
        free(it->rim.pixels);
    }
    reel_bytes_free(&recipe->inputs);
    reel_data_destroy(recipe->data);
}
