#include "map_export.h"

#include <stdio.h>
#include <string.h>

#include <reel/retro_art.h>

static void map_file_name(const char *path, const char *ending, char name[256]) {
    const char *start = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *dot = strrchr(start, '.');
    int length = (int)(dot ? (size_t)(dot - start) : strlen(start));
    snprintf(name, 256, "%.*s-%s", length < 200 ? length : 200, start, ending);
}

static bool place_file(const char *map_path, const char *folder, const char *ending,
                       char path[REEL_PATH_SIZE], reel_error *error) {
    char name[256];
    map_file_name(map_path, ending, name);
    if (!folder)
        return reel_path_beside(map_path, name, path, error);
    return snprintf(path, REEL_PATH_SIZE, "%s/%s", folder, name) < REEL_PATH_SIZE ||
           reel_fail(error, "%s: the path is too long", folder);
}

bool map_export(const reel_iso_map *map, const char *path, const char *folder, reel_bytes *report,
                reel_error *error) {
    char image_path[REEL_PATH_SIZE], json_path[REEL_PATH_SIZE];
    reel_bytes json = {0};
    reel_iso_map_collision(map, &json);
    reel_image *image = reel_iso_map_template(map, error);
    bool is_done = image && (!json.failed || reel_fail(error, "out of memory")) &&
                   place_file(path, folder, "template.png", image_path, error) &&
                   place_file(path, folder, "collision.json", json_path, error) &&
                   reel_image_save(image, image_path, error) &&
                   reel_file_write(json_path, json.data, json.size, error);
    if (is_done)
        reel_bytes_print(report, "Wrote %s (%d x %d) and %s\n", image_path, image->width,
                         image->height, json_path);
    reel_image_destroy(image);
    reel_bytes_free(&json);
    return is_done;
}

bool map_check_layers(reel_source source, const reel_iso_map *map, const char *path,
                      reel_bytes *report, reel_error *error) {
    reel_retro_stage_facts facts;
    if (!reel_retro_art_check_map(source, path, map, &facts, error))
        return false;
    reel_bytes_print(
        report,
        "%d cells merge into %d characters of %d colours. The busiest screen has %d of "
        "%d, at %d, %d\n",
        facts.cells, facts.characters, facts.colors, facts.busiest, facts.room, facts.busiest_x,
        facts.busiest_y);
    return true;
}
