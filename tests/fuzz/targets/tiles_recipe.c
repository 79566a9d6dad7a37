// The `.tiles` files of `reel tiles`.
#include "fuzz.h"

#include "tiles/tiles.h"

// The command's own would bring the whole program with it.
void batch_stem(const char *path, char stem[REEL_PATH_SIZE]) {
    (void)path;
    memcpy(stem, "a", 2);
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    const reel_bytes *image = fuzz_stand_in("a.png");
    fuzz_write("a.png", image->data, image->size);
    tiles_recipe *recipe = calloc(1, sizeof *recipe);
    bool is_read = tiles_read(recipe, fuzz_write("a.tiles", data, size), error);
    tiles_free(recipe);
    free(recipe);
    return is_read;
}

const fuzz_target fuzz_tiles_recipe = {read_input};
