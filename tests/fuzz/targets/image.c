// The checks of PNG, JPEG and TGA files, and stb behind them. Seeds: *.png tests/*.jpg
#include "fuzz.h"

#include "asset/height_map.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_image *image = reel_image_decode("a.tga", data, size, error);
    if (image)
        fuzz_touch(image->pixels, (size_t)4 * image->width * image->height);
    reel_image_destroy(image);
    const char *name = image ? "a.png" : "a.raw";
    height_map map;
    if (height_map_load(fuzz_source(name, data, size), name, 0, &map, NULL)) {
        fuzz_touch(map.levels, sizeof *map.levels * map.columns * map.rows);
        free(map.levels);
    }
    return image != NULL;
}

const fuzz_target fuzz_image = {read_input};
