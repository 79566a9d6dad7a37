// Copies the licence notices of all that a pack holds, from the Debian packages that it came from.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "embedded/pack_reel_licence.h"
#include "pack.h"

#define NOTICES "licences"
#define COMMON_LICENCES "/usr/share/common-licenses/"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-"

static const char introduction[] =
    "This game is made with Reel " REEL_VERSION ", and comes with the software below. Each\n"
    "notice in this folder is Debian's, for the whole source package; it also names licences of\n"
    "programs, manuals and build scripts that are not here. The texts of the licences that apply\n"
    "to this software are in common/.\n"
    "\n"
    "The libraries are Debian's, unchanged, and you may replace them. Their source is in the\n"
    "Debian source package that is named: `apt-get source NAME=VERSION` fetches it.\n"
    "\n"
    "Portions of this software are copyright The FreeType Project. All rights reserved.\n"
    "lib/libmp3lame.so.0 is a part of Reel that does nothing; it holds no code of LAME's.\n"
    "\n"
    "Reel: Zlib, see reel.txt\n";

typedef struct part {
    const char *name, *licence, *package;
} part;

static const part built_in[] = {{"Lua", "MIT", "liblua5.4-dev"},
                                {"cglm", "MIT", "libcglm-dev"},
                                {"DejaVu fonts", "Bitstream Vera", "fonts-dejavu-core"}};
static const part instruments = {"FluidR3 instruments", "MIT", "fluidr3mono-gm-soundfont"};

typedef struct listing {
    pack_job *job;
    // What dpkg-query says: "PACKAGE:ARCHITECTURE: PATH" and "PACKAGE SOURCE=VERSION", in lines.
    reel_bytes owners, sources;
    reel_bytes index;
} listing;

// The GNU licences for programs and manuals cover nothing that is in a pack.
static bool add_common_texts(const pack_job *job, const char *notice, reel_error *error) {
    for (const char *at = notice; (at = strstr(at, COMMON_LICENCES));) {
        at += strlen(COMMON_LICENCES);
        int length = (int)strspn(at, NAME_CHARACTERS);
        length -= length > 0 && at[length - 1] == '.';
        char from[REEL_PATH_SIZE], to[REEL_PATH_SIZE];
        snprintf(from, sizeof from, COMMON_LICENCES "%.*s", length, at);
        snprintf(to, sizeof to, NOTICES "/common/%.*s", length, at);
        bool is_wanted = length > 0 && strncmp(at, "GPL", 3) != 0 && strncmp(at, "GFDL", 4) != 0;
        if (is_wanted && reel_file_exists(from) && !pack_add_copy(job, from, to, error))
            return false;
        // Version 3 of the LGPL, which "LGPL" also names, is written as additions to this text.
        if (is_wanted && strncmp(at, "LGPL", 4) == 0 && strncmp(at, "LGPL-2", 6) != 0 &&
            !pack_add_copy(job, COMMON_LICENCES "GPL-3", NOTICES "/common/GPL-3", error))
            return false;
    }
    return true;
}

static bool add_notice(listing *list, const part *added, reel_error *error) {
    char from[REEL_PATH_SIZE], to[REEL_PATH_SIZE], start[REEL_PATH_SIZE];
    snprintf(from, sizeof from, "/usr/share/doc/%s/copyright", added->package);
    snprintf(to, sizeof to, NOTICES "/%s.txt", added->package);
    snprintf(start, sizeof start, "\n%s ", added->package);
    const char *source = list->sources.size ? strstr((char *)list->sources.data, start) : NULL;
    reel_bytes notice = {0};
    if (!source || !reel_file_read(from, &notice, NULL))
        return reel_fail(error, "%s: cannot read the licence notice for %s; install %s", from,
                         added->name, added->package);
    source += strlen(start);
    reel_bytes_print(&list->index, "%s: %s, see %s.txt; source %.*s\n", added->name, added->licence,
                     added->package, (int)strcspn(source, "\n"), source);
    bool is_added = pack_add_copy(list->job, from, to, error) &&
                    add_common_texts(list->job, notice.size ? (char *)notice.data : "", error);
    reel_bytes_free(&notice);
    return is_added;
}

static bool add_library_notice(listing *list, const pack_library *library, reel_error *error) {
    char ending[sizeof library->file + 2], package[256];
    snprintf(ending, sizeof ending, "%s\n", library->file);
    const char *owners = list->owners.size ? (const char *)list->owners.data : "";
    const char *line = strstr(owners, ending);
    if (!line)
        return reel_fail(error, "%s: is in no Debian package, so it has no notice", library->name);
    while (line > owners && line[-1] != '\n')
        line--;
    snprintf(package, sizeof package, "%.*s", (int)strcspn(line, ":,"), line);
    return add_notice(list, &(part){library->name, library->licence, package}, error);
}

// One pattern for every library on the machine is far quicker than a pattern for each.
static bool ask_dpkg(listing *list, reel_error *error) {
    const char *owners[] = {"dpkg-query", "--search", "*.so*", NULL};
    const char *sources[] = {"dpkg-query", "--show",
                             "--showformat=\\n${Package} ${source:Package}=${source:Version}",
                             NULL};
    return (pack_run(list->job, owners, &list->owners, error) &&
            pack_run(list->job, sources, &list->sources, error)) ||
           reel_fail_within(error, "a pack takes its libraries' notices from Debian's packages");
}

bool pack_add_notices(pack_job *job, reel_error *error) {
    listing list = {job};
    reel_bytes_print(&list.index, "%s", introduction);
    bool is_added = ask_dpkg(&list, error);
    for (int i = 0; is_added && i < REEL_COUNT(built_in); i++)
        is_added = add_notice(&list, &built_in[i], error);
    const char *own_instruments = getenv("REEL_SOUNDFONT");
    if (is_added && job->song_count > 0 && !(own_instruments && *own_instruments))
        is_added = add_notice(&list, &instruments, error);
    for (int i = 0; is_added && i < job->library_count; i++)
        is_added = add_library_notice(&list, &job->libraries[i], error);
    is_added = is_added && (!list.index.failed || reel_fail(error, "out of memory")) &&
               pack_add_text(job, pack_reel_licence, NOTICES "/reel.txt", error) &&
               pack_add_text(job, (const char *)list.index.data, NOTICES "/README.txt", error);
    reel_bytes_free(&list.owners);
    reel_bytes_free(&list.sources);
    reel_bytes_free(&list.index);
    return is_added;
}
