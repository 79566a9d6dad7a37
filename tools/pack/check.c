// Plays the start of the game from its folder and from its pack, and compares the two.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../home.h"
#include "pack.h"

static const char *last_line(reel_bytes *printed) {
    if (printed->size == 0)
        return "";
    printed->data[printed->size - 1] = 0;
    const char *end = strrchr((const char *)printed->data, '\n');
    return end ? end + 1 : (const char *)printed->data;
}

bool pack_check(pack_job *job, reel_error *error) {
    if (job->settings.checked_ticks == 0)
        return true;
    char reel[REEL_PATH_SIZE], launcher[REEL_PATH_SIZE], ticks[32];
    snprintf(ticks, sizeof ticks, "--ticks=%d", job->settings.checked_ticks);
    if (!home_find_program(reel, error) || !pack_join(job->draft, PACK_LAUNCHER, launcher, error))
        return false;
    // Without it, both start with no saves and leave none.
    unsetenv("REEL_SAVE_DIR");
    const char *unsafe = job->manifest.unsafe ? "--unsafe" : NULL;
    const char *from_folder[] = {reel,     "run", job->source, "--headless", "--demo",
                                 "--hash", ticks, unsafe,      NULL};
    const char *from_pack[] = {launcher, "--headless", "--demo", "--hash", ticks, NULL};
    reel_bytes expected = {0}, found = {0};
    bool is_same = false;
    if (!pack_run(job, from_folder, &expected, NULL))
        reel_fail(error, "%s: the game fails, so it is not packed", job->source);
    else if (!pack_run(job, from_pack, &found, NULL))
        reel_fail(error, "%s: the game fails in its pack; does it need a file that was left out?",
                  job->source);
    else
        is_same = strcmp(last_line(&expected), last_line(&found)) == 0 ||
                  reel_fail(error,
                            "%s: the game plays differently in its pack. Does it read a file that "
                            "was left out, or the clock? --check 0 packs it all the same",
                            job->source);
    reel_bytes_free(&expected);
    reel_bytes_free(&found);
    return is_same;
}
