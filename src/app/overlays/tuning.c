// The tuning panels. They edit a copy, and send each change to the world as a command.
#include "overlays.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <reel/data.h>
#include <reel/tuning.h>

enum {
    // Of more panels than this, only those with graphs start open.
    MOST_OPEN_PANELS = 10
};

// "wheels.2.grip" becomes "wheels 2 { grip VALUE }".
static void send_change(reel_app *app, const char *panel, const reel_inspection *change) {
    reel_bytes text = {0};
    int blocks = 0;
    for (const char *letter = change->path; *letter; letter++) {
        bool opens = *letter == '.' && !isdigit((unsigned char)letter[1]);
        reel_bytes_print(&text, opens ? " { " : "%c", *letter == '.' ? ' ' : *letter);
        blocks += opens;
    }
    reel_bytes_print(&text, " ");
    reel_data_print_field(&text, change->field, change->owner);
    while (blocks-- > 0)
        reel_bytes_print(&text, " }");
    if (!text.failed)
        reel_app_command(app, &(reel_command){panel, (const char *)text.data});
    reel_bytes_free(&text);
}

// As a call in Lua, which is how the sun, the sky and the fog are set.
static void copy_panel(reel_app *app, const reel_tuning_def *panel) {
    reel_bytes text = {0};
    reel_bytes_print(&text, "%s {\n", panel->name);
    for (int i = 0; i < panel->fields->count; i++) {
        const reel_field *field = &panel->fields->items[i];
        if (field->hidden || field->form != REEL_FIELD_FORM_SINGLE ||
            field->type == REEL_FIELD_TYPE_OPAQUE || field->type >= REEL_FIELD_TYPE_HANDLE)
            continue;
        int count = reel_field_float_count(field);
        const char *quote = field->type == REEL_FIELD_TYPE_ENUM ? "\"" : "";
        reel_bytes_print(&text, "    %s = %s", field->name, count > 1 ? "{ " : quote);
        size_t start = text.size;
        for (int item = 0; item < count; item++)
            reel_bytes_print(&text, "%s%.4g", item ? ", " : "",
                             ((const float *)((const char *)panel->values + field->offset))[item]);
        if (count == 0)
            reel_data_print_field(&text, field, panel->values);
        reel_bytes_print(&text, "%s,\n", count > 1 ? " }" : text.size == start ? "nil" : quote);
    }
    reel_bytes_print(&text, "}\n");
    if (!text.failed)
        reel_widgets_copy(app->overlays->widgets, (const char *)text.data);
    reel_bytes_free(&text);
    app_tell(app, "Copied %s", panel->name);
}

// A plot that is named "PANEL: LABEL" is a graph of that panel. NULL for any other.
static const char *graph_label(const reel_tuning_def *panel, const char *plot) {
    size_t length = strlen(panel->name);
    return strncmp(plot, panel->name, length) == 0 && strncmp(plot + length, ": ", 2) == 0
               ? plot + length + 2
               : NULL;
}

static bool has_graphs(const reel_tuning_def *panel, reel_profile_frame plots) {
    for (int i = 0; i < plots.counter_count; i++)
        if (graph_label(panel, plots.counters[i].name))
            return true;
    return false;
}

static void show_graphs(reel_app *app, const reel_tuning_def *panel, reel_profile_frame plots) {
    reel_widgets_row(app->overlays->widgets, (float[]){0, 0}, 2);
    for (int i = 0; i < plots.counter_count; i++) {
        const char *name = plots.counters[i].name, *label = graph_label(panel, name);
        if (label)
            dashboard_show_gauge(app, name, label, NULL);
    }
    reel_widgets_pop(app->overlays->widgets);
}

static void show_panel(reel_app *app, const reel_tuning_def *panel, reel_profile_frame plots,
                       bool is_locked) {
    reel_widgets *widgets = app->overlays->widgets;
    bool is_graphed = has_graphs(panel, plots);
    bool is_open = is_graphed || (strncmp(panel->name, "reel.", 5) != 0 &&
                                  !reel_world_tuning(app->world, MOST_OPEN_PANELS));
    if (!reel_widgets_tree(widgets, panel->name, &(reel_tree_def){.open = is_open}))
        return;
    if (is_graphed)
        show_graphs(app, panel, plots);
    void *values = malloc(panel->fields->size);
    reel_widgets_group(widgets, "values", is_locked);
    if (values) {
        memcpy(values, panel->values, panel->fields->size);
        reel_inspection change = reel_widgets_inspect(widgets, panel->fields, values);
        if (change.field)
            send_change(app, panel->name, &change);
    }
    free(values);
    reel_widgets_pop(widgets);
    if (!panel->file && reel_widgets_button(widgets, "Copy as Lua"))
        copy_panel(app, panel);
    reel_widgets_pop(widgets);
}

static bool is_unsaved(const reel_tuning *panel) {
    return reel_tuning_describe(panel)->file && reel_tuning_is_changed(panel);
}

static void save_all(reel_app *app) {
    const reel_tuning *panel;
    for (int i = 0; (panel = reel_world_tuning(app->world, i)); i++) {
        reel_error error;
        if (!is_unsaved(panel))
            continue;
        if (reel_tuning_save(app->world, panel, &error))
            app_tell(app, "Saved %s", reel_tuning_describe(panel)->file);
        else
            app_warn(app, error.message);
    }
}

void tuning_show(reel_app *app) {
    reel_widgets *widgets = app->overlays->widgets;
    if (!overlay_window(app->overlays, OVERLAY_TUNING, "Tuning",
                        (reel_panel_def){{OVERLAY_MARGIN, OVERLAY_TOP}, 372}))
        return;
    const reel_tuning *panel;
    bool has_changes = false, has_files = false, is_locked = !app_is_in_present(app);
    for (int i = 0; (panel = reel_world_tuning(app->world, i)); i++) {
        has_changes |= is_unsaved(panel);
        has_files |= reel_tuning_describe(panel)->file != NULL;
    }
    reel_widgets_group(widgets, "save", !has_changes);
    if (has_files &&
        reel_widgets_button(widgets, has_changes ? "Save changes" : "No changes to save"))
        save_all(app);
    reel_widgets_pop(widgets);
    reel_profile_frame plots = dashboard_newest_counters(app);
    for (int i = 0; (panel = reel_world_tuning(app->world, i)); i++)
        show_panel(app, reel_tuning_describe(panel), plots, is_locked);
    if (is_locked)
        overlay_note(widgets, "The past cannot be tuned. Enter takes over from here.");
    if (!has_files)
        overlay_note(widgets, "For a slider of your own, write\nlocal speed = 5 -- @tune 0..20");
    reel_widgets_pop(widgets);
}
