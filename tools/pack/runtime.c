// Adds what runs a pack: its launcher, the runtime and the code of a game in C.
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "../c_game.h"
#include "../home.h"
#include "../launch.h"
#include "embedded/pack_launcher.h"
#include "pack.h"

static bool make_runnable(const pack_job *job, const char *name, reel_error *error) {
    char path[REEL_PATH_SIZE];
    return pack_join(job->draft, name, path, error) &&
           (chmod(path, 0755) == 0 || reel_fail(error, "%s: %s", path, strerror(errno)));
}

static bool add_compiled_code(const pack_job *job, reel_error *error) {
    char library[REEL_PATH_SIZE];
    return launch_folder_holds(job->source, "main.lua") ||
           (pack_join(job->draft, PACK_GAME_LIBRARY, library, error) &&
            c_game_compile(job->source, library, job->scratch, error));
}

bool pack_add_runtime(pack_job *job, reel_error *error) {
    char runtime[REEL_PATH_SIZE];
    return home_find_runtime("reel-runtime", runtime, error) &&
           pack_add_copy(job, runtime, PACK_RUNTIME, error) &&
           make_runnable(job, PACK_RUNTIME, error) &&
           pack_add_text(job, pack_launcher, PACK_LAUNCHER, error) &&
           make_runnable(job, PACK_LAUNCHER, error) && add_compiled_code(job, error) &&
           manifest_write(&job->manifest, job->draft, error);
}
