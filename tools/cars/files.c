// Finds and reads a game's cars.
#include "cars.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reel_fields.h"

enum {
    // Deep enough for any game, and the end of a loop of links.
    DEEPEST_FOLDER = 16
};

static bool read_car(car *opened, reel_error *error) {
    opened->data = reel_file_exists(opened->path)
                       ? reel_data_load((reel_source){0}, opened->path, error)
                       : reel_data_parse(opened->path, "", 0, error);
    return opened->data &&
           reel_data_read(reel_data_root(opened->data),
                          &(reel_data_target){&reel_vehicle_def_fields, &opened->def}, error) &&
           reel_fields_resolve(&reel_vehicle_def_fields, &opened->def, error);
}

car *cars_open(car_list *cars, const char *folder, const char *name, reel_error *error) {
    char file[REEL_PATH_SIZE], path[REEL_PATH_SIZE];
    int length = (int)strlen(name) -
                 (reel_path_has_extension(name, CAR_EXTENSION) ? (int)strlen(CAR_EXTENSION) : 0);
    if (snprintf(file, sizeof file, "%.*s%s", length, name, CAR_EXTENSION) >= (int)sizeof file) {
        reel_fail(error, "the name is too long");
        return NULL;
    }
    if (!reel_folder_find(folder, file, path, error))
        return NULL;
    if (!REEL_RESERVE(NULL, cars->items, cars->capacity, cars->count + 1)) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    car *opened = &cars->items[cars->count++];
    *opened = (car){strndup(name, (size_t)length), strdup(path)};
    bool is_read =
        opened->name && opened->path ? read_car(opened, error) : reel_fail(error, "out of memory");
    return is_read ? opened : NULL;
}

static bool open_below(car_list *cars, const char *folder, const char *inner, int depth,
                       reel_error *error) {
    char path[2 * REEL_PATH_SIZE], name[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, inner);
    DIR *listing = opendir(path);
    if (!listing)
        return depth > 0 || reel_fail(error, "%s: is not a folder that can be read", folder);
    bool is_good = true;
    for (const struct dirent *entry; is_good && (entry = readdir(listing));) {
        if (entry->d_name[0] == '.' ||
            snprintf(name, sizeof name, "%s%s%s", inner, depth ? "/" : "", entry->d_name) >=
                (int)sizeof name)
            continue;
        if (reel_path_has_extension(name, CAR_EXTENSION))
            is_good = cars_open(cars, folder, name, error) != NULL;
        else if (depth < DEEPEST_FOLDER)
            is_good = open_below(cars, folder, name, depth + 1, error);
    }
    closedir(listing);
    return is_good;
}

static int compare_names(const void *one, const void *other) {
    return strcmp(((const car *)one)->name, ((const car *)other)->name);
}

bool cars_open_all(car_list *cars, const char *folder, reel_error *error) {
    if (!open_below(cars, folder, "", 0, error))
        return false;
    if (cars->count == 0)
        return reel_fail(error, "%s: has no %s files", folder, CAR_EXTENSION);
    qsort(cars->items, (size_t)cars->count, sizeof *cars->items, compare_names);
    return true;
}

void cars_free(car_list *cars) {
    for (int i = 0; i < cars->count; i++) {
        free(cars->items[i].name);
        free(cars->items[i].path);
        reel_data_destroy(cars->items[i].data);
    }
    free(cars->items);
}
