// What the editor's Lua can ask of the program. Arguments and results are strings.
#include <stdlib.h>
#include <string.h>

#include <reel/unit.h>

#include "editor.h"

#include "embedded/edit_sources.h"

// A call that needs few of its parameters.
#define CALL(name)                                                                                 \
    static bool name(__attribute__((unused)) editor_session *session,                              \
                     __attribute__((unused)) const script_text *arguments,                         \
                     __attribute__((unused)) reel_bytes *result,                                   \
                     __attribute__((unused)) reel_error *error)

static const char *find_source(const char *module) {
    for (int i = 0; i < REEL_COUNT(sources); i++)
        if (strcmp(sources[i].module, module) == 0)
            return sources[i].text;
    return NULL;
}

CALL(give_source) {
    const char *text = find_source(arguments[0].data);
    if (!text)
        return reel_fail(error, "the editor has no module '%s'", arguments[0].data);
    reel_bytes_append(result, text, strlen(text));
    return true;
}

CALL(list_modules) {
    for (int i = 0; i < REEL_COUNT(sources); i++)
        reel_bytes_print(result, "%s\n", sources[i].module);
    return true;
}

CALL(give_option) {
    const char *name = arguments[0].data, *value = NULL;
    if (strcmp(name, "paths") == 0) {
        reel_bytes_append(result, session->paths.data, session->paths.size);
        return true;
    }
    if (strcmp(name, "script") == 0)
        value = session->script;
    else if (strcmp(name, "script_name") == 0)
        value = session->script_name;
    else if (strcmp(name, "folder") == 0)
        value = session->folder;
    else if ((strcmp(name, "save") == 0 && session->saves_each) ||
             (strcmp(name, "window") == 0 && session->window) ||
             (strcmp(name, "picture") == 0 && session->takes_picture))
        value = "true";
    if (!value)
        return reel_fail(error, "it was not given");
    reel_bytes_print(result, "%s", value);
    return true;
}

CALL(take_events) {
    reel_bytes_append(result, session->events.data, session->events.size);
    session->events.size = 0;
    return true;
}

CALL(read_clock) {
    reel_bytes_print(result, "%.4f", reel_clock_now());
    return true;
}

CALL(give_factor) {
    double factor = 1;
    bool is_known = reel_unit_factor(arguments[0].data, arguments[1].data, &factor, error);
    reel_bytes_print(result, "%.17g", factor);
    return is_known;
}

CALL(set_title) {
    if (session->window)
        reel_window_set_title(session->window, arguments[0].data);
    return true;
}

CALL(copy_text) {
    if (session->window)
        reel_window_set_clipboard(session->window, arguments[0].data);
    return true;
}

CALL(paste_text) {
    if (session->window)
        reel_window_get_clipboard(session->window, result);
    return true;
}

CALL(want_frame) {
    session->wants_frame = true;
    return true;
}

CALL(set_simulating) {
    session->is_simulating = arguments[0].size > 0;
    return true;
}

CALL(quit) {
    session->is_over = true;
    session->status = arguments[0].size > 0;
    return true;
}

static const struct {
    const char *name;
    editor_call *run;
} calls[] = {
    {"check", editor_check},
    {"clock", read_clock},
    {"copy", copy_text},
    {"events", take_events},
    {"export", editor_export},
    {"factor", give_factor},
    {"fields", editor_fields},
    {"game_output", editor_game_output},
    {"iso_map", editor_iso_map},
    {"keep", editor_keep},
    {"kept", editor_kept},
    {"list", editor_list},
    {"modules", list_modules},
    {"normalize", editor_normalize},
    {"option", give_option},
    {"parse", editor_parse},
    {"paste", paste_text},
    {"play", editor_play},
    {"quit", quit},
    {"read", editor_read},
    {"redraw", want_frame},
    {"simulate", set_simulating},
    {"source", give_source},
    {"stamp", editor_stamp},
    {"stop", editor_stop},
    {"title", set_title},
    {"write", editor_write},
};

static bool dispatch(void *context, const char *name, const script_text *arguments,
                     reel_bytes *result, reel_error *error) {
    for (int i = 0; i < REEL_COUNT(calls); i++)
        if (strcmp(calls[i].name, name) == 0)
            return calls[i].run(context, arguments, result, error);
    return reel_fail(error, "the program has no call '%s'", name);
}

script_tool editor_tool(editor_session *session) {
    return (script_tool){find_source("start"), dispatch, session};
}
