// Plays the start of the game from its folder and from its pack, and compares the two.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../home.h"
#include "../program.h"
#include "pack.h"

static const char *last_line(reel_bytes *printed) {
    if (printed->size == 0)
        return "";
    printed->data[printed->size - 1] = 0;
    const char *end = strrchr((const char *)printed->data, '\n');
    return end ? end + 1 : (const char *)printed->data;
}

typedef struct trial {
    reel_bytes printed, messages;
} trial;

static bool try_game(const pack_job *job, const char *const *words, trial *run) {
    char log[REEL_PATH_SIZE];
    return pack_run(job, words, &run->printed, NULL) &&
           pack_join(job->scratch, PROGRAM_LOG, log, NULL) &&
           reel_file_read(log, &run->messages, NULL);
}

// A missing sprite or sound is only a warning, and changes no hash.
static bool misses_more_files(const trial *packed, const trial *whole) {
    const char *known = whole->messages.size ? (const char *)whole->messages.data : "";
    char *rest = NULL, *lines = (char *)packed->messages.data;
    for (char *line = lines ? strtok_r(lines, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest))
        if (strstr(line, "no such file") && !strstr(known, line))
            return true;
    return false;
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
    // Nothing can be written there, so a failure does not replace the user's `error.take`.
    setenv("XDG_DATA_HOME", "/dev/null", true);
    const char *unsafe = job->manifest.unsafe ? "--unsafe" : NULL;
    const char *from_folder[] = {reel,     "run", job->source, "--headless", "--demo",
                                 "--hash", ticks, unsafe,      NULL};
    const char *from_pack[] = {launcher, "--headless", "--demo", "--hash", ticks, NULL};
    trial expected = {0}, found = {0};
    bool is_same = false;
    if (!try_game(job, from_folder, &expected))
        reel_fail(error, "%s: the game fails, so it is not packed", job->source);
    else if (!try_game(job, from_pack, &found) || misses_more_files(&found, &expected))
        reel_fail(error, "%s: the game fails in its pack; does it need a file that was left out?",
                  job->source);
    else
        is_same = strcmp(last_line(&expected.printed), last_line(&found.printed)) == 0 ||
                  reel_fail(error,
                            "%s: the game plays differently in its pack. Does it read a file that "
                            "was left out, or the clock? --check 0 packs it all the same",
                            job->source);
    reel_bytes *texts[] = {&expected.printed, &expected.messages, &found.printed, &found.messages};
    for (int i = 0; i < REEL_COUNT(texts); i++)
        reel_bytes_free(texts[i]);
    return is_same;
}
