#include "height_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image.h>

#include "image_check.h"

static bool decode_raw(const reel_bytes *file, int columns, height_map *map, reel_error *error) {
    size_t count = file->size / 2;
    size_t width = columns ? (size_t)columns : (size_t)sqrt((double)count);
    if (count == 0)
        return reel_fail(error, "the file is empty");
    if (file->size % 2 || count % width || (!columns && width * width != count))
        return reel_fail(error, "%zu bytes are not %s of 16-bit heights%s", file->size,
                         columns ? "whole rows" : "a square", columns ? "" : "; give columns");
    *map = (height_map){(int)width, (int)(count / width), malloc(count * sizeof(uint16_t))};
    for (size_t i = 0; map->levels && i < count; i++)
        map->levels[i] = (uint16_t)(file->data[2 * i] | file->data[2 * i + 1] << 8);
    return map->levels || reel_fail(error, "out of memory");
}

static bool decode_png(const reel_bytes *file, height_map *map, reel_error *error) {
    if (!image_check_png(file->data, file->size, error))
        return false;
    int channels;
    map->levels = stbi_load_16_from_memory(file->data, (int)file->size, &map->columns, &map->rows,
                                           &channels, 1);
    return map->levels || reel_fail(error, "the image cannot be decoded");
}

static bool decode_other(const char *path, const reel_bytes *file, height_map *map,
                         reel_error *error) {
    reel_image *image = reel_image_decode(path, file->data, file->size, error);
    if (!image)
        return false;
    size_t count = (size_t)image->width * image->height;
    *map = (height_map){image->width, image->height, malloc(count * sizeof(uint16_t))};
    for (size_t i = 0; map->levels && i < count; i++)
        map->levels[i] = (uint16_t)(image->pixels[4 * i + 1] * 257);
    reel_image_destroy(image);
    return map->levels || reel_fail(error, "%s: out of memory", path);
}

bool height_map_load(reel_source source, const char *path, int raw_columns, height_map *map,
                     reel_error *error) {
    reel_bytes file = {0};
    if (!reel_source_read(source, path, &file, error))
        return false;
    bool is_read;
    if (file.size >= 4 && memcmp(file.data, "\x89PNG", 4) == 0)
        is_read = decode_png(&file, map, error) || reel_fail_within(error, "%s", path);
    else if (reel_path_has_extension(path, ".r16") || reel_path_has_extension(path, ".raw"))
        is_read = decode_raw(&file, raw_columns, map, error) || reel_fail_within(error, "%s", path);
    else
        is_read = decode_other(path, &file, map, error);
    reel_bytes_free(&file);
    return is_read;
}
