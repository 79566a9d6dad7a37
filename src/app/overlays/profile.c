// The profiler's window: one frame as a flame chart, and each zone's share of the recent ones.
#include "overlays.h"
#include "widgets/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#define FLAME_ROW 20.0f
#define FLAME_TEXT 12.0f

enum {
    FLAME_ROWS = 5,
    MOST_TOTALS = 256,
    MOST_DEPTH = 64,
};

// Over the frames on show.
typedef struct zone_total {
    const char *name;
    double own, whole, worst;
    int calls;
} zone_total;

typedef struct zone_totals {
    zone_total items[MOST_TOTALS];
    int count;
} zone_totals;

static zone_total *find_total(zone_totals *totals, const char *name) {
    for (int i = 0; i < totals->count; i++)
        if (totals->items[i].name == name)
            return &totals->items[i];
    if (totals->count == MOST_TOTALS)
        return NULL;
    totals->items[totals->count] = (zone_total){name};
    return &totals->items[totals->count++];
}

static void add_frame(zone_totals *totals, reel_profile_frame frame) {
    zone_total *open[MOST_DEPTH] = {0};
    for (const reel_zone *zone = frame.zones; zone < frame.zones + frame.zone_count; zone++) {
        zone_total *total = zone->depth < MOST_DEPTH ? find_total(totals, zone->name) : NULL;
        if (!total)
            continue;
        open[zone->depth] = total;
        total->own += zone->seconds;
        total->whole += zone->seconds;
        total->worst = fmax(total->worst, zone->seconds);
        total->calls++;
        if (zone->depth > 0 && open[zone->depth - 1])
            open[zone->depth - 1]->own -= zone->seconds;
    }
}

static int compare_totals(const void *first, const void *second) {
    const zone_total *a = first, *b = second;
    return (a->own < b->own) - (a->own > b->own);
}

static void show_totals(reel_app *app, int first, int end) {
    reel_widgets *widgets = app->overlays->widgets;
    zone_totals totals = {0};
    for (int i = first; i < end; i++)
        add_frame(&totals, overlay_frame(app, i));
    qsort(totals.items, (size_t)totals.count, sizeof *totals.items, compare_totals);
    static const char *const headings[] = {"own ms", "whole ms", "calls", "longest ms"};
    reel_widgets_scroll(widgets, "totals", NULL);
    reel_widgets_row(widgets, (float[]){0, 80, 80, 70, 86}, 5);
    reel_widgets_label(widgets, end - first > 1 ? "Mean of a frame" : "This frame",
                       &(reel_label_def){.faint = true});
    for (int i = 0; i < REEL_COUNT(headings); i++)
        reel_widgets_label(widgets, headings[i],
                           &(reel_label_def){.align = REEL_ALIGN_RIGHT, .faint = true});
    for (const zone_total *total = totals.items; total < totals.items + totals.count; total++) {
        double frames = end - first;
        double numbers[] = {total->own * 1000 / frames, total->whole * 1000 / frames,
                            total->calls / frames, total->worst * 1000};
        reel_widgets_label(widgets, total->name, NULL);
        for (int i = 0; i < REEL_COUNT(numbers); i++) {
            char text[32];
            snprintf(text, sizeof text, "%.*f", i == 2 ? 1 : 3, numbers[i]);
            reel_widgets_label(widgets, text, &(reel_label_def){.align = REEL_ALIGN_RIGHT});
        }
    }
    reel_widgets_pop(widgets);
    reel_widgets_pop(widgets);
}

static void draw_zone(reel_drawing *drawing, const reel_zone *zone, float left, float width) {
    float top = (float)zone->depth * FLAME_ROW;
    reel_color color = reel_widgets_series_color((int)(reel_hash_text(0, zone->name) % 10));
    reel_drawing_rect(drawing, (reel_vec2){left, top},
                      (reel_vec2){reel_max(width - 1, 1), FLAME_ROW - 1},
                      &(reel_figure_def){.color = color, .radius = 2});
    char name[64];
    int room = (int)((width - 6) / (FLAME_TEXT * 0.602f));
    snprintf(name, sizeof name, "%.*s", room, zone->name);
    if (room >= 3)
        reel_drawing_text(drawing, name, (reel_vec2){left + 3, top + FLAME_ROW / 2},
                          &(reel_text_def){.size = FLAME_TEXT,
                                           .color = {0.07f, 0.08f, 0.11f, 1},
                                           .font = REEL_FONT_MONO,
                                           .align = REEL_ALIGN_LEFT,
                                           .valign = REEL_VALIGN_MIDDLE});
}

// The span of a frame's zones, or of the first one with this name.
static reel_zone span_of(reel_profile_frame frame, const char *name) {
    reel_zone span = {.start = frame.start, .seconds = 1e-9};
    for (const reel_zone *zone = frame.zones; zone < frame.zones + frame.zone_count; zone++) {
        if (zone->name == name)
            return (reel_zone){name, zone->start, fmax(zone->seconds, 1e-9)};
        span.seconds = fmax(span.seconds, zone->start + zone->seconds - frame.start);
    }
    return span;
}

static void show_flames(reel_app *app, reel_profile_frame frame) {
    reel_widgets *widgets = app->overlays->widgets;
    overlay_profile *profile = &app->overlays->profile;
    reel_widget_state area = reel_widgets_area(widgets, "flames", FLAME_ROWS * FLAME_ROW);
    reel_zone span = span_of(frame, profile->zoomed);
    const reel_zone *pointed = NULL;
    float filled[FLAME_ROWS] = {0};
    for (const reel_zone *zone = frame.zones; zone < frame.zones + frame.zone_count; zone++) {
        double from = fmax((zone->start - span.start) / span.seconds, 0);
        double to = fmin((zone->start + zone->seconds - span.start) / span.seconds, 1);
        if (zone->depth >= FLAME_ROWS || to <= from ||
            (float)to * area.rect.z < filled[zone->depth])
            continue;
        float left = (float)from * area.rect.z, width = (float)(to - from) * area.rect.z;
        filled[zone->depth] = reel_min(left + width + 1, area.rect.z - 1);
        draw_zone(app->overlay, zone, left, width);
        if (floorf(area.pointer.y / FLAME_ROW) == (float)zone->depth &&
            area.pointer.x >= left - 2 && area.pointer.x <= left + width + 2)
            pointed = zone;
    }
    reel_widgets_pop(widgets);
    char tip[160] = "";
    if (pointed)
        snprintf(tip, sizeof tip, "%.100s: %.3f ms", pointed->name, pointed->seconds * 1000);
    reel_widgets_tip(widgets, tip);
    if (area.clicked)
        profile->zoomed = pointed && pointed->name != profile->zoomed ? pointed->name : NULL;
}

static void show_frames(reel_app *app, overlay_profile *profile) {
    reel_widgets *widgets = app->overlays->widgets;
    float times[OVERLAY_FRAMES] = {0};
    int count = overlay_frame_count(app);
    for (int i = 0; i < count; i++)
        times[i] = (float)(span_of(overlay_frame(app, i), NULL).seconds * 1000);
    int mark = count - 1 - profile->chosen;
    int pointed = reel_widgets_graph(
        widgets, "Click a frame to hold it, and a zone to zoom", times, count,
        &(reel_graph_def){70, .unit = "ms", .marks = &mark, .mark_count = profile->is_held});
    if (pointed >= 0 && reel_widgets_last(widgets).held) {
        profile->is_held = true;
        profile->chosen = count - 1 - pointed;
    }
}

static void save_trace(reel_app *app) {
    char path[REEL_PATH_SIZE];
    reel_error error;
    if (app_new_file(app, "traces", ".json", path, &error) &&
        reel_profiler_save(app->profiler, path, &error))
        app_tell(app, "Saved %s", path);
    else
        app_warn(app, error.message);
}

void profile_show(reel_app *app) {
    reel_widgets *widgets = app->overlays->widgets;
    overlay_profile *profile = &app->overlays->profile;
    if (!overlay_window(app->overlays, OVERLAY_PROFILER, "Profiler",
                        (reel_panel_def){{OVERLAY_MARGIN, OVERLAY_TOP}, 640, 520}))
        return;
    reel_widgets_row(widgets, (float[]){110, 190}, 2);
    profile->is_held = reel_widgets_toggle(widgets, "Hold", profile->is_held);
    if (reel_widgets_button(widgets, "Save a trace for Perfetto"))
        save_trace(app);
    reel_widgets_pop(widgets);
    profile->chosen = profile->is_held ? profile->chosen : 0;
    show_frames(app, profile);
    int count = overlay_frame_count(app), chosen = count - 1 - profile->chosen;
    show_flames(app, overlay_frame(app, chosen));
    show_totals(app, profile->is_held ? chosen : 0, profile->is_held ? chosen + 1 : count);
    reel_widgets_pop(widgets);
}
