// Tools that are written in Lua, such as the editor. A tool runs in a world as a game does, but its
// code comes from the program, and it can call back into the program.
#ifndef REEL_SCRIPT_TOOL_H
#define REEL_SCRIPT_TOOL_H

#include <reel/game.h>
#include <reel/memory.h>

#define SCRIPT_TOOL_ARGUMENTS 4

// Bytes with a zero after them. One that was not given is empty.
typedef struct script_text {
    const char *data;
    size_t size;
} script_text;

typedef struct script_tool {
    // A chunk whose arguments are `call` and the engine's private table. It sets the callbacks.
    const char *source;
    // In Lua, `call(name, ...)` takes strings and gives the result, or nil and the error.
    bool (*call)(void *context, const char *name, const script_text *arguments, reel_bytes *result,
                 reel_error *error);
    void *context;
} script_tool;

// The tool must outlive the callbacks.
reel_game script_tool_game(const script_tool *tool);

// Compiles a script without running it. `text` is normalised first.
bool script_check_syntax(const char *path, reel_bytes *text, reel_error *error);

#endif
