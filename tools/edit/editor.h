// The editor. Its documents, commands and panels are in lua/; this side gives them a window, files
// and what only C can read.
#ifndef REEL_TOOL_EDITOR_H
#define REEL_TOOL_EDITOR_H

#include <sys/types.h>

#include <reel/file.h>
#include <reel/window.h>
#include <reel/world.h>

#include "script/tool.h"

typedef struct editor_source {
    const char *module, *text;
} editor_source;

typedef struct editor_session {
    // The game's folder. Lua reaches no file outside it, but for its own in the save folder.
    char folder[REEL_PATH_SIZE];
    // The documents that were named: paths in that folder, each with a zero after it.
    reel_bytes paths;
    // The script of a run without a window, and what errors call it; or NULL.
    const char *script, *script_name;
    bool saves_each, takes_picture;
    // It shows the document, and holds the Lua state.
    reel_world *world;
    // NULL without one.
    reel_window *window;
    // What Lua has yet to hear of, a line each.
    reel_bytes events;
    // The game that is being played, or 0; and the pipe of what it prints.
    pid_t child;
    int child_output;
    // Whether time passes in the world, and whether the next frame would differ without input.
    bool is_simulating, wants_frame;
    bool is_over;
    int status;
} editor_session;

// A function that Lua calls as `host.NAME(...)`.
typedef bool editor_call(editor_session *session, const script_text *arguments, reel_bytes *result,
                         reel_error *error);

// session.c

typedef struct editor_display {
    const char *screenshot;
    int width, height, quality;
    bool has_window;
} editor_display;

bool editor_run(editor_session *session, const editor_display *display, reel_error *error);

// calls.c

script_tool editor_tool(editor_session *session);

// files.c

editor_call editor_read, editor_write, editor_stamp, editor_list, editor_keep, editor_kept;

// describe.c

editor_call editor_normalize, editor_parse, editor_fields, editor_check;

// export.c

editor_call editor_export;

// iso_map.c

editor_call editor_iso_map;

// child.c

editor_call editor_play, editor_stop, editor_game_output;

#endif
