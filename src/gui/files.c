// Finds the files that a script names. Existing scripts leave extensions out, and name files from a
// folder that may have been renamed since.
#include "gui/gui.h"

#include <stdio.h>
#include <string.h>

// Beside the script, then from the top, then beside the script without the name's first folder.
bool gui_file_candidate(const char *script, const char *name, int index,
                        char path[REEL_PATH_SIZE]) {
    const char *slash = strpbrk(name, "/\\");
    if (index == 1)
        return reel_path_clean(name, path, NULL);
    if (index == 0 || (index == 2 && slash))
        return reel_path_beside(script, index == 0 ? name : slash + 1, path, NULL);
    return false;
}

// Writes the path with one of the extensions that it may have. False after the last.
static bool with_extension(reel_gui_file_kind kind, const char *path, int index,
                           char extended[REEL_PATH_SIZE]) {
    static const char *const extensions[][4] = {
        [REEL_GUI_FILE_KIND_IMAGE] = {".png", ".tga", ".jpg"},
        [REEL_GUI_FILE_KIND_FONT] = {".ttf", ".otf", ".fnt"},
        [REEL_GUI_FILE_KIND_SHADER] = {".glsl"}};
    const char *slash = strrchr(path, '/');
    bool has_extension = strchr(slash ? slash : path, '.');
    if (index > 0 && (has_extension || !extensions[kind][index - 1]))
        return false;
    const char *extension = index > 0 ? extensions[kind][index - 1] : "";
    return snprintf(extended, REEL_PATH_SIZE, "%s%s", path, extension) < REEL_PATH_SIZE;
}

static void seek(reel_gui_state *gui, gui_file *file, gui_place place) {
    static const char *const kinds[] = {"image", "font", "shader"};
    char stem[REEL_PATH_SIZE], path[REEL_PATH_SIZE];
    reel_error damage = {""};
    file->is_sought = true;
    for (int i = 0; gui->host.load && gui_file_candidate(place.file, file->name, i, stem); i++) {
        for (int j = 0; with_extension(file->kind, stem, j, path); j++) {
            reel_error problem = {""};
            if (gui->host.load(gui->host.context, file->kind, path, &problem)) {
                file->path = gui_keep(gui, path);
                return;
            }
            damage = problem.message[0] ? problem : damage;
        }
    }
    if (!file->has_warned && damage.message[0])
        gui_warn(gui, place, "%s", damage.message);
    else if (!file->has_warned)
        gui_warn(gui, place, "there is no %s '%s'", kinds[file->kind], file->name);
    file->has_warned = true;
}

const char *gui_find_file(reel_gui_state *gui, int window, reel_gui_file_kind kind,
                          const char *name) {
    int index = 0;
    while (index < gui->files.count && (gui->files.items[index].kind != kind ||
                                        strcmp(gui->files.items[index].name, name) != 0))
        index++;
    if (index == gui->files.count) {
        if (GUI_ADD(gui, files) == GUI_NONE)
            return NULL;
        gui->files.items[index] = (gui_file){gui_keep(gui, name), kind};
    }
    if (!gui->files.items[index].is_sought)
        seek(gui, &gui->files.items[index], gui->windows.items[window].place);
    return gui->files.items[index].path;
}
