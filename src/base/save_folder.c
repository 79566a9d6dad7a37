// Where a user's saves go.
#include "base/system_file.h"

#include <stdio.h>

bool reel_save_folder(const char *id, char folder[REEL_PATH_SIZE], reel_error *error) {
    char data[REEL_PATH_SIZE];
    if (system_variable("REEL_SAVE_DIR", folder))
        return true;
    if (!system_data_folder(data))
        return reel_fail(error, "there is no folder to save in: set HOME or REEL_SAVE_DIR");
    return snprintf(folder, REEL_PATH_SIZE, "%s/reel/%s", data, id) < REEL_PATH_SIZE ||
           reel_fail(error, "the path of the save folder is too long");
}
