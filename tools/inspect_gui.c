// The facts of a GUI script.
#include <reel/gui_state.h>

#include "inspect.h"

#define ARENA_SIZE ((size_t)1 << 30)

static void note_warning(void *warnings, const char *message) {
    cJSON_AddItemToArray(warnings, cJSON_CreateString(message));
}

bool inspect_gui(const tool_options *options, cJSON *facts, reel_error *error) {
    cJSON *warnings = cJSON_CreateArray();
    reel_gui_host host = {.warn = note_warning, .context = warnings};
    reel_arena *arena = reel_arena_create(ARENA_SIZE, error);
    const reel_gui_state *gui =
        arena ? reel_gui_state_load(arena, options->path, &host, error) : NULL;
    if (gui) {
        reel_gui_facts about = reel_gui_state_describe(gui);
        cJSON_AddNumberToObject(facts, "windows", about.window_count);
        cJSON_AddNumberToObject(facts, "width", about.size.x);
        cJSON_AddNumberToObject(facts, "height", about.size.y);
        cJSON_AddBoolToObject(facts, "interactive", about.is_interactive);
        cJSON *variables = cJSON_AddArrayToObject(facts, "variables");
        for (int i = 0; i < about.variable_count; i++)
            cJSON_AddItemToArray(variables,
                                 cJSON_CreateString(reel_gui_state_variable_name(gui, i)));
    }
    if (!cJSON_AddItemToObject(facts, "warnings", warnings))
        cJSON_Delete(warnings);
    reel_arena_destroy(arena);
    return gui != NULL;
}
