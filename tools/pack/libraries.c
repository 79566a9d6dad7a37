// Copies the libraries that the runtime loads. One whose licence nobody has read stops the pack.
#include <stdio.h>
#include <string.h>

#include "../home.h"
#include "pack.h"

typedef enum library_role {
    // Always the pack's copy, so that the game simulates and sounds as it did when it was packed.
    OWN,
    // Drivers load these too, and may need newer ones. The pack's copy is for a machine with none.
    FALLBACK,
    // Every machine has it.
    SYSTEM,
    // See runtime/no_mp3_encoder.c.
    REPLACED,
} library_role;

typedef struct known_library {
    // The start of its name.
    const char *stem;
    library_role role;
    // Of the library alone; where its makers offer a choice, the one that is taken.
    const char *licence;
} known_library;

// clang-format off
static const known_library known[] = {
    {"libc.", SYSTEM}, {"libm.", SYSTEM}, {"libdl.", SYSTEM}, {"libpthread.", SYSTEM},
    {"librt.", SYSTEM}, {"libstdc++.", SYSTEM}, {"libgcc_s.", SYSTEM},
    {"libmp3lame.", REPLACED},

    {"libFLAC.", OWN, "BSD-3-Clause"},
    {"libRecast.", OWN, "Zlib"},
    {"libSDL2-", OWN, "Zlib"},
    {"libcjson.", OWN, "MIT"},
    {"libenet.", OWN, "MIT"},
    {"libepoxy.", OWN, "MIT"},
    {"libfribidi.", OWN, "LGPL-2.1-or-later"},
    {"libmpg123.", OWN, "LGPL-2.1"},
    {"libogg.", OWN, "BSD-3-Clause"},
    {"libopenal.", OWN, "LGPL-2.0-or-later"},
    {"libopus.", OWN, "BSD-3-Clause"},
    {"libsndfile.", OWN, "LGPL-2.1-or-later"},
    {"libsndio.", OWN, "ISC"},
    {"libsodium.", OWN, "ISC"},
    {"libstb.", OWN, "MIT"},
    {"libunibreak.", OWN, "Zlib"},
    {"libvorbis.", OWN, "BSD-3-Clause"},
    {"libvorbisenc.", OWN, "BSD-3-Clause"},
    {"libxxhash.", OWN, "BSD-2-Clause"},

    {"libX11.", FALLBACK, "MIT"},
    {"libX11-xcb.", FALLBACK, "MIT"},
    {"libXau.", FALLBACK, "MIT"},
    {"libXcursor.", FALLBACK, "MIT-like"},
    {"libXdmcp.", FALLBACK, "MIT"},
    {"libXext.", FALLBACK, "MIT"},
    {"libXfixes.", FALLBACK, "MIT"},
    {"libXi.", FALLBACK, "MIT"},
    {"libXrandr.", FALLBACK, "MIT-like"},
    {"libXrender.", FALLBACK, "MIT-like"},
    {"libXss.", FALLBACK, "MIT"},
    {"libasound.", FALLBACK, "LGPL-2.1-or-later"},
    {"libasyncns.", FALLBACK, "LGPL-2.1-or-later"},
    {"libbrotlicommon.", FALLBACK, "MIT"},
    {"libbrotlidec.", FALLBACK, "MIT"},
    {"libbsd.", FALLBACK, "BSD-3-Clause"},
    {"libcap.", FALLBACK, "BSD-3-Clause"},
    {"libdbus-1.", FALLBACK, "AFL-2.1"},
    {"libdecor-0.", FALLBACK, "MIT"},
    {"libdrm.", FALLBACK, "MIT"},
    {"libexpat.", FALLBACK, "MIT"},
    {"libffi.", FALLBACK, "MIT"},
    {"libfontconfig.", FALLBACK, "MIT-like"},
    {"libfreetype.", FALLBACK, "FTL"},
    {"libgbm.", FALLBACK, "MIT"},
    {"libgcrypt.", FALLBACK, "LGPL-2.1-or-later"},
    {"libglib-2.0.", FALLBACK, "LGPL-2.1-or-later"},
    {"libgpg-error.", FALLBACK, "LGPL-2.1-or-later"},
    {"libgraphite2.", FALLBACK, "LGPL-2.1-or-later"},
    {"libharfbuzz.", FALLBACK, "MIT"},
    {"liblz4.", FALLBACK, "BSD-2-Clause"},
    {"liblzma.", FALLBACK, "public domain"},
    {"libmd.", FALLBACK, "BSD-3-Clause"},
    {"libpcre2-8.", FALLBACK, "BSD-3-Clause"},
    {"libpng16.", FALLBACK, "libpng"},
    {"libpulse.", FALLBACK, "LGPL-2.1-or-later"},
    {"libpulsecommon-", FALLBACK, "LGPL-2.1-or-later"},
    {"libsamplerate.", FALLBACK, "BSD-2-Clause"},
    {"libsystemd.", FALLBACK, "LGPL-2.1-or-later"},
    {"libwayland-", FALLBACK, "MIT"},
    {"libxcb.", FALLBACK, "MIT"},
    {"libxkbcommon.", FALLBACK, "MIT"},
    {"libz.", FALLBACK, "Zlib"},
    {"libzstd.", FALLBACK, "BSD-3-Clause"},
};
// clang-format on

static const known_library *look_up(const pack_job *job, const char *name) {
    static const known_library allowed = {"", FALLBACK, "see its notice"};
    for (int i = 0; i < REEL_COUNT(known); i++)
        if (strncmp(name, known[i].stem, strlen(known[i].stem)) == 0)
            return &known[i];
    for (const char *word = job->settings.allowed; word && *word; word += *word == ',') {
        size_t length = strcspn(word, ",");
        if (length == strlen(name) && strncmp(word, name, length) == 0)
            return &allowed;
        word += length;
    }
    return NULL;
}

static bool remember(pack_job *job, const char *name, const char *file, const char *licence,
                     reel_error *error) {
    if (!REEL_RESERVE(NULL, job->libraries, job->library_capacity, job->library_count + 1))
        return reel_fail(error, "out of memory");
    pack_library *library = &job->libraries[job->library_count++];
    snprintf(library->name, sizeof library->name, "%s", name);
    snprintf(library->file, sizeof library->file, "%.511s",
             strncmp(file, "/usr/", 5) == 0 ? file + 4 : file);
    library->licence = licence;
    return true;
}

static bool add_library(pack_job *job, const char *name, const char *path, reel_error *error) {
    const known_library *library = look_up(job, name);
    if (!library)
        return reel_fail(error,
                         "%s: the game needs this library, and Reel does not know its licence. If "
                         "you may ship it, give --allow %s",
                         path, name);
    char file[REEL_PATH_SIZE], inside[REEL_PATH_SIZE], to[REEL_PATH_SIZE];
    if (!pack_join(library->role == FALLBACK ? "lib/fallback" : "lib", name, inside, error) ||
        !pack_join(job->draft, inside, to, error))
        return false;
    if (library->role == SYSTEM || reel_file_exists(to))
        return true;
    if (library->role == REPLACED)
        return home_find_runtime("no-mp3-encoder.so", file, error) && pack_copy(file, to, error);
    return reel_path_absolute(path, file, error) && pack_copy(file, to, error) &&
           remember(job, name, file, library->licence, error);
}

// A line is "\tNAME => PATH (ADDRESS)", or has no arrow for a part of the system.
static bool add_listed(pack_job *job, char *line, reel_error *error) {
    char *arrow = strstr(line, " => ");
    if (!arrow)
        return true;
    *arrow = 0;
    char *name = line + strspn(line, " \t"), *path = arrow + strlen(" => ");
    char *address = strrchr(path, '(');
    if (!address)
        return reel_fail(error, "%s: the game needs this library, which is not installed", name);
    address[-1] = 0;
    return add_library(job, name, path, error);
}

static bool add_needs(pack_job *job, const char *name, reel_error *error) {
    char program[REEL_PATH_SIZE];
    if (!pack_join(job->draft, name, program, error))
        return false;
    if (!reel_file_exists(program))
        return true;
    reel_bytes list = {0};
    bool is_added = pack_run(job, (const char *[]){"ldd", program, NULL}, &list, error);
    char *rest, *line = list.size > 0 ? strtok_r((char *)list.data, "\n", &rest) : NULL;
    for (; is_added && line; line = strtok_r(NULL, "\n", &rest))
        is_added = add_listed(job, line, error);
    reel_bytes_free(&list);
    return is_added;
}

bool pack_add_libraries(pack_job *job, reel_error *error) {
    return add_needs(job, PACK_RUNTIME, error) && add_needs(job, PACK_GAME_LIBRARY, error);
}
