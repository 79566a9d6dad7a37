#include "home.h"

#include <stdio.h>

// In a build folder, this file is beside the program and holds the path of the checkout.
#define CHECKOUT_NOTE "reel-checkout.txt"

bool home_find_program(char path[REEL_PATH_SIZE], reel_error *error) {
    return reel_path_absolute("/proc/self/exe", path, error);
}

static bool find_beside_program(const char *name, char path[REEL_PATH_SIZE], reel_error *error) {
    char program[REEL_PATH_SIZE];
    return home_find_program(program, error) && reel_path_beside(program, name, path, error);
}

static bool read_checkout(reel_bytes *checkout) {
    char note[REEL_PATH_SIZE];
    return find_beside_program(CHECKOUT_NOTE, note, NULL) && reel_file_read(note, checkout, NULL);
}

static bool find_inside(const char *folder, const char *name, char path[REEL_PATH_SIZE],
                        reel_error *error) {
    char joined[2 * REEL_PATH_SIZE];
    snprintf(joined, sizeof joined, "%s/%s", folder, name);
    return reel_path_absolute(joined, path, error) ||
           reel_fail_within(error, "a part of Reel is missing; build or install it again");
}

bool home_find_data(const char *name, char path[REEL_PATH_SIZE], reel_error *error) {
    reel_bytes checkout = {0};
    char folder[REEL_PATH_SIZE];
    bool is_found = read_checkout(&checkout) && checkout.size > 0
                        ? find_inside((const char *)checkout.data, name, path, error)
                        : find_beside_program(INSTALLED_DATA, folder, error) &&
                              find_inside(folder, name, path, error);
    reel_bytes_free(&checkout);
    return is_found;
}

bool home_find_runtime(const char *name, char path[REEL_PATH_SIZE], reel_error *error) {
    reel_bytes checkout = {0};
    char folder[REEL_PATH_SIZE];
    bool is_built_here = read_checkout(&checkout);
    reel_bytes_free(&checkout);
    return find_beside_program(is_built_here ? "." : INSTALLED_RUNTIME, folder, error) &&
           find_inside(folder, name, path, error);
}
