// `reel edit`: finds the game's folder and the documents, and starts the editor.
#include <stdio.h>
#include <string.h>

#include "../tool.h"
#include "editor.h"

typedef struct edit_options {
    const char *script, *code;
    bool save;
} edit_options;

static bool holds_game(const char *folder) {
    static const char *const signs[] = {"main.lua", "main.c", "game.reel"};
    char path[REEL_PATH_SIZE];
    for (int i = 0; i < REEL_COUNT(signs); i++)
        if (reel_folder_find(folder, signs[i], path, NULL) && reel_file_exists(path))
            return true;
    return false;
}

// The nearest folder above a file that holds a game, or else the file's own.
static bool find_folder(const char *file, char folder[REEL_PATH_SIZE], reel_error *error) {
    char above[REEL_PATH_SIZE];
    if (!reel_path_beside(file, ".", above, error) || !reel_path_absolute(above, folder, error))
        return false;
    memcpy(above, folder, sizeof above);
    for (char *slash; !holds_game(above); *slash = 0) {
        slash = strrchr(above, '/');
        if (!slash || slash == above)
            return true;
    }
    memcpy(folder, above, sizeof above);
    return true;
}

// A path counts from the current folder if that leads into the game's, and else from the game's.
static bool add_path(editor_session *session, const char *path, reel_error *error) {
    char beside[REEL_PATH_SIZE], whole[REEL_PATH_SIZE];
    const char *slash = strrchr(path, '/');
    size_t length = strlen(session->folder);
    bool is_inside = reel_path_beside(path, ".", beside, NULL) &&
                     reel_path_absolute(beside, whole, NULL) &&
                     strncmp(whole, session->folder, length) == 0 &&
                     (whole[length] == '/' || whole[length] == 0);
    if (is_inside && whole[length])
        reel_bytes_print(&session->paths, "%s/", whole + length + 1);
    else if (!is_inside && !reel_folder_find(session->folder, path, whole, NULL))
        return reel_fail(error, "%s: is outside the game's folder, %s", path, session->folder);
    const char *rest = is_inside && slash ? slash + 1 : path;
    reel_bytes_append(&session->paths, rest, strlen(rest) + 1);
    return true;
}

static bool find_paths(editor_session *session, const tool_options *options, reel_error *error) {
    bool names_folder = reel_folder_exists(options->path);
    if (!names_folder && !reel_file_exists(options->path) &&
        !reel_path_has_extension(options->path, ".scene"))
        return reel_fail(error, "%s: no such folder; `reel new` makes a game", options->path);
    bool is_found = names_folder ? reel_path_absolute(options->path, session->folder, error)
                                 : find_folder(options->path, session->folder, error);
    for (int i = names_folder; is_found && i < options->path_count; i++)
        is_found = add_path(session, options->paths[i], error);
    return is_found;
}

static bool read_script(const char *path, reel_bytes *text, reel_error *error) {
    if (!reel_file_read(path, text, error))
        return false;
    reel_bytes_extend(text, 0);
    return reel_text_normalize(text) || reel_fail(error, "%s: out of memory", path);
}

static int run_edit(const tool_options *options) {
    const edit_options *own = options->own;
    if ((own->script && own->code) || (own->save && !own->script && !own->code)) {
        fputs("reel edit: give one of --script and --run; --save goes with either\n", stderr);
        return TOOL_USAGE;
    }
    editor_session session = {.script = own->code, .script_name = "--run", .saves_each = own->save};
    reel_bytes script = {0};
    reel_error error;
    bool is_done = find_paths(&session, options, &error) &&
                   (!own->script || read_script(own->script, &script, &error));
    if (is_done && own->script) {
        session.script = (const char *)script.data;
        session.script_name = own->script;
    }
    editor_display display = {.screenshot = options->screenshot,
                              .width = options->width,
                              .height = options->height,
                              .quality = options->quality,
                              .has_window = !session.script && !options->screenshot};
    is_done = is_done && editor_run(&session, &display, &error);
    reel_bytes_free(&script);
    reel_bytes_free(&session.paths);
    return is_done ? session.status : tool_fail(&error);
}

static const tool_flag edit_flags[] = {
    {"--script", "F.lua", FLAG_TEXT, offsetof(edit_options, script),
     "runs a macro or script on each file, or on every scene, without a window"},
    {"--run", "LUA", FLAG_TEXT, offsetof(edit_options, code), "the same for a line of commands"},
    {"--save", "", FLAG_SWITCH, offsetof(edit_options, save),
     "saves each file that the script has changed"},
    {0},
};

const tool_command command_edit = {
    .name = "edit",
    .operand = "DIR [FILE...]",
    .summary = "Edits the scenes of a game, in a window or with a script",
    .flags = " --size --quality --screenshot ",
    .run = run_edit,
    .own_flags = edit_flags,
    .own_size = sizeof(edit_options),
};
