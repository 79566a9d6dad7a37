// The frame debugger. The frozen frame is drawn again for each call that is chosen.
#include "overlays.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

enum {
    // The first may have shaders to compile.
    CAPTURES = 2,
    PICTURE_SIZE = 128,
};

typedef struct call_row {
    int number;
    double seconds;
} call_row;

static uint64_t subject_of(const reel_app *app) {
    reel_window_status window = reel_window_get_status(app->input.window);
    uint64_t hash = reel_hash_number((uint64_t)reel_ticks(app->world),
                                     (uint64_t)window.width << 32 | (uint32_t)window.height);
    hash = reel_hash_bytes(hash, &app->overlays->probe.experiments, sizeof(reel_experiments));
    if (!app->camera.is_on)
        return hash;
    hash = reel_hash_bytes(hash, &app->camera.view.position, sizeof(reel_vec3));
    return reel_hash_bytes(hash, &app->camera.view.rotation, sizeof(reel_quat));
}

static int compare_costs(const void *first, const void *second) {
    const call_row *a = first, *b = second;
    return a->seconds != b->seconds ? (a->seconds < b->seconds ? 1 : -1) : a->number - b->number;
}

static const char *title_of(const reel_app *app, const reel_draw_call *call) {
    const char *model = reel_world_asset_name(app->world, call->model);
    if (model)
        return strrchr(model, '/') ? strrchr(model, '/') + 1 : model;
    return call->mesh[0] && strcmp(call->mesh, call->kind) != 0 ? call->mesh : call->shader;
}

static void show_rows(reel_app *app, const reel_draw_call *calls, const call_row *rows, int count) {
    reel_widgets *widgets = app->overlays->widgets;
    overlay_debugger *debugger = &app->overlays->debugger;
    int chosen_row = -1;
    for (int row = 0; row < count; row++)
        chosen_row = rows[row].number == debugger->chosen ? row : chosen_row;
    int next = chosen_row;
    if (!reel_widgets_want_keys(widgets))
        next += reel_widgets_key(widgets, "key:down") - reel_widgets_key(widgets, "key:up");
    if (next >= 0 && next < count)
        debugger->chosen = rows[chosen_row = next].number;
    reel_widgets_scroll(widgets, "calls", NULL);
    reel_row_range range = reel_widgets_rows(widgets, count, chosen_row);
    for (int row = range.first; row <= range.last; row++) {
        const reel_draw_call *call = &calls[rows[row].number - 1];
        char label[128], cost[32];
        snprintf(label, sizeof label, "%d  %s: %s", rows[row].number, call->kind,
                 title_of(app, call));
        snprintf(cost, sizeof cost, "%.2f ms", call->seconds * 1000);
        if (reel_widgets_item(widgets, label, row == chosen_row, cost))
            debugger->chosen = rows[row].number;
    }
    reel_widgets_pop(widgets);
    reel_widgets_pop(widgets);
}

static void show_calls(reel_app *app, const reel_draw_call *calls, int count) {
    reel_widgets *widgets = app->overlays->widgets;
    overlay_debugger *debugger = &app->overlays->debugger;
    call_row *rows = malloc((size_t)count * sizeof *rows);
    if (!rows)
        return;
    double seconds = 0;
    int64_t triangles = 0;
    for (int i = 0; i < count; i++) {
        rows[i] = (call_row){i + 1, calls[i].seconds};
        seconds += calls[i].seconds;
        triangles += calls[i].triangles;
    }
    reel_widgets_value(widgets, "", "%d calls, %" PRId64 " triangles, %.1f ms", count, triangles,
                       seconds * 1000);
    debugger->chosen = (int)reel_widgets_slider(widgets, "", debugger->chosen, 0, count, 1);
    reel_widgets_tip(widgets, "Drag to scrub; \u2191 and \u2193 step. 0 is the whole frame.");
    reel_widgets_row(widgets, (float[]){0, 0, 0}, 3);
    debugger->by_cost ^= reel_widgets_item(widgets, "Sort by cost", debugger->by_cost, NULL);
    debugger->keeps_later ^= reel_widgets_item(widgets, "Stop here", !debugger->keeps_later, NULL);
    debugger->is_unmarked ^= reel_widgets_item(widgets, "Tint", !debugger->is_unmarked, NULL);
    reel_widgets_pop(widgets);
    if (debugger->by_cost)
        qsort(rows, (size_t)count, sizeof *rows, compare_costs);
    show_rows(app, calls, rows, count);
    free(rows);
}

static bool keep_none(void *context, reel_asset_id id) {
    (void)context;
    (void)id;
    return false;
}

static void take_pictures(reel_app *app, const reel_call_details *details) {
    overlay_debugger *debugger = &app->overlays->debugger;
    reel_assets_sweep(app->overlays->images, keep_none, NULL);
    for (int i = 0; details && i < details->texture_count; i++) {
        reel_image *image =
            reel_renderer_read_texture(app->renderer, details->textures[i].id, PICTURE_SIZE, NULL);
        debugger->pictures[i] = reel_hash_number(1, ++debugger->last_picture);
        if (!image || !reel_assets_add_image(app->overlays->images, debugger->pictures[i], image))
            debugger->pictures[i] = 0;
    }
    debugger->pictured = debugger->drawn;
}

static void show_textures(reel_app *app, const reel_call_details *details) {
    reel_widgets *widgets = app->overlays->widgets;
    const float side = 96;
    reel_widgets_row(widgets, (float[]){side + 6, 0}, 2);
    for (int i = 0; i < details->texture_count; i++) {
        const reel_call_texture *texture = &details->textures[i];
        reel_asset_id picture = app->overlays->debugger.pictures[i];
        reel_widgets_area(widgets, "picture", side);
        if (picture)
            reel_drawing_sprite(app->overlay, picture, (reel_vec2){0, 0},
                                &(reel_sprite_def){.source = {0, 0, PICTURE_SIZE, PICTURE_SIZE},
                                                   .size = {side, side}});
        reel_widgets_pop(widgets);
        char text[160];
        snprintf(text, sizeof text, "%s\n%d x %d\n%.1f KB", texture->name, texture->width,
                 texture->height, (double)texture->bytes / 1024);
        reel_widgets_label(widgets, text, NULL);
    }
    reel_widgets_pop(widgets);
    if (details->texture_count == 0)
        overlay_note(widgets, "It uses no texture.");
}

static void show_uniforms(reel_widgets *widgets, const char *lines) {
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        char name[128];
        int length = (int)strcspn(lines, "\t");
        snprintf(name, sizeof name, "%.*s", length, lines);
        reel_widgets_value(widgets, name, "%.*s", (int)(end - lines) - length - 1,
                           lines + length + 1);
    }
}

static void show_joints(reel_widgets *widgets, const reel_call_details *details) {
    if (details->joint_count == 0)
        overlay_note(widgets, "It has no skin.");
    reel_row_range range = reel_widgets_rows(widgets, 3 * details->joint_count, -1);
    reel_widgets_row(widgets, (float[]){64, 0, 0, 0, 0}, 5);
    for (int row = range.first; row <= range.last; row++) {
        const reel_vec4 *numbers = &details->joints[row];
        const float cells[] = {numbers->x, numbers->y, numbers->z, numbers->w};
        char text[64] = "";
        if (row % 3 == 0)
            snprintf(text, sizeof text, "joint %d", row / 3);
        reel_widgets_label(widgets, text, &(reel_label_def){.faint = true});
        for (int i = 0; i < REEL_COUNT(cells); i++) {
            snprintf(text, sizeof text, "%.3f", cells[i]);
            reel_widgets_label(widgets, text, &(reel_label_def){.align = REEL_ALIGN_RIGHT});
        }
    }
    reel_widgets_pop(widgets);
    reel_widgets_pop(widgets);
}

static void show_details(reel_app *app, const reel_draw_call *call,
                         const reel_call_details *details) {
    reel_widgets *widgets = app->overlays->widgets;
    int *tab = &app->overlays->debugger.tab;
    reel_widgets_value(widgets, "Mesh", "%s%s%s", title_of(app, call),
                       call->model && call->mesh[0] ? ": " : "", call->model ? call->mesh : "");
    if (call->material[0])
        reel_widgets_value(widgets, "Material", "%s", call->material);
    reel_widgets_value(widgets, "Triangles", "%" PRId64 " x %d", call->triangles / call->instances,
                       call->instances);
    if (call->pixels >= 0)
        reel_widgets_value(widgets, "Pixels", "%" PRId64, call->pixels);
    reel_widgets_value(widgets, "GPU time", "%.3f ms", call->seconds * 1000);
    reel_widgets_value(widgets, "Shader", "%s", call->shader);
    overlay_note(widgets, details->features);
    *tab = reel_widgets_tabs(widgets, *tab, (const char *[]){"Textures", "Uniforms", "Bones"}, 3);
    reel_widgets_scroll(widgets, (const char *[]){"textures", "uniforms", "bones"}[*tab], NULL);
    if (*tab == 0)
        show_textures(app, details);
    else if (*tab == 1)
        show_uniforms(widgets, details->uniforms);
    else
        show_joints(widgets, details);
    reel_widgets_pop(widgets);
}

static void ask_for_frame(reel_app *app) {
    overlay_debugger *debugger = &app->overlays->debugger;
    reel_render_probe *probe = &app->overlays->probe;
    if (debugger->subject != subject_of(app))
        debugger->captures_due = CAPTURES;
    debugger->subject = subject_of(app);
    probe->captures = debugger->captures_due > 0;
    debugger->captures_due -= probe->captures;
    debugger->pictured = probe->captures ? -1 : debugger->pictured;
    probe->chosen = debugger->drawn = debugger->chosen;
    probe->stops = !debugger->keeps_later && !probe->captures;
    probe->marks = !debugger->is_unmarked;
}

void debugger_show(reel_app *app) {
    app_overlays *overlays = app->overlays;
    overlay_debugger *debugger = &overlays->debugger;
    bool is_frozen = app->mode == APP_FROZEN;
    int count;
    const reel_draw_call *calls = reel_renderer_calls(app->renderer, &count);
    const reel_call_details *details = reel_renderer_call_details(app->renderer);
    debugger->chosen = debugger->chosen < count ? debugger->chosen : count;
    if (debugger->pictured != debugger->drawn)
        take_pictures(app, details);
    if (overlay_window(overlays, OVERLAY_DEBUGGER, "Frame",
                       (reel_panel_def){{OVERLAY_MARGIN, OVERLAY_TOP}, 330, 560})) {
        if (is_frozen && count > 0)
            show_calls(app, calls, count);
        else if (!is_frozen)
            overlay_note(overlays->widgets, "F5 freezes a frame to look into.");
        reel_widgets_pop(overlays->widgets);
    }
    if (!is_frozen)
        return;
    if (details && debugger->drawn > 0 && debugger->drawn <= count &&
        reel_widgets_window(overlays->widgets, "Draw call",
                            &(reel_panel_def){{-OVERLAY_MARGIN, OVERLAY_TOP}, 380, 560})) {
        show_details(app, &calls[debugger->drawn - 1], details);
        reel_widgets_pop(overlays->widgets);
    }
    ask_for_frame(app);
}
