// Where a user's saves go, by the XDG Base Directory Specification.
#include <reel/file.h>

#include <stdio.h>
#include <stdlib.h>

bool reel_save_folder(const char *id, char folder[REEL_PATH_SIZE], reel_error *error) {
    const char *chosen = getenv("REEL_SAVE_DIR");
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    int length = 0;
    if (chosen && chosen[0]) {
        length = snprintf(folder, REEL_PATH_SIZE, "%s", chosen);
    } else if (data_home && data_home[0] == '/') {
        length = snprintf(folder, REEL_PATH_SIZE, "%s/reel/%s", data_home, id);
    } else if (home && home[0]) {
        length = snprintf(folder, REEL_PATH_SIZE, "%s/.local/share/reel/%s", home, id);
    } else {
        return reel_fail(error, "there is no folder to save in: set HOME or REEL_SAVE_DIR");
    }
    return length < REEL_PATH_SIZE || reel_fail(error, "the path of the save folder is too long");
}
