// The dashboard: graphs of what frames cost, and the experiments.
#include "overlays.h"
#include "widgets/internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MEGABYTE 1048576.0
#define RECENT_SECONDS 0.5
#define MADE "resources made"

typedef struct gauge {
    const char *name, *unit;
} gauge;

enum {
    GAUGE_GPU,
    GAUGE_CALLS,
    GAUGE_TRIANGLES,
    GAUGE_TEXTURES,
    GAUGE_ARENA,
    GAUGE_HISTORY,
};

static const gauge gauges[] = {
    [GAUGE_GPU] = {"GPU time", "ms"},  [GAUGE_CALLS] = {"draw calls"},
    [GAUGE_TRIANGLES] = {"triangles"}, [GAUGE_TEXTURES] = {"textures", "MB"},
    [GAUGE_ARENA] = {"arena", "MB"},   [GAUGE_HISTORY] = {"history", "MB"}};

// Each module, and the other zones that count as it. The first takes whatever is not named.
static const char *const modules[][4] = {{"world"},
                                         {"game", "game draw", "timers", "view"},
                                         {"physics", "ropes", "glass", "vehicles"},
                                         {"animation"},
                                         {"recording", "tick"},
                                         {"sound"},
                                         {"input"},
                                         {"overlays"},
                                         {"render"},
                                         {"present"}};

enum {
    MODULE_COUNT = REEL_COUNT(modules)
};

void dashboard_measure(reel_app *app) {
    overlay_dashboard *dashboard = &app->overlays->dashboard;
    reel_render_costs costs = reel_renderer_costs(app->renderer);
    double values[] = {
        [GAUGE_GPU] = costs.gpu_seconds < 0 ? NAN : costs.gpu_seconds * 1000,
        [GAUGE_CALLS] = costs.drawn.draw_calls,
        [GAUGE_TRIANGLES] = (double)costs.drawn.triangles,
        [GAUGE_TEXTURES] = (double)costs.texture_bytes / MEGABYTE,
        [GAUGE_ARENA] = (double)reel_arena_used(reel_world_arena(app->world)) / MEGABYTE,
        [GAUGE_HISTORY] = (double)reel_timeline_get_status(app->timeline).history_bytes / MEGABYTE};
    for (int i = 0; i < REEL_COUNT(gauges); i++)
        reel_profiler_count(app->profiler, gauges[i].name, values[i]);
    // The first frame is loading, and a capture makes its shadow maps again.
    const reel_render_probe *probe = &app->overlays->probe;
    int made =
        app->overlays->has_loaded && !probe->captures && !probe->chosen ? costs.made_count : 0;
    reel_profiler_count(app->profiler, MADE, made);
    if (made == 0)
        return;
    char others[24] = "";
    if (made > 1)
        snprintf(others, sizeof others, " +%d", made - 1);
    memmove(dashboard->made[1], dashboard->made[0],
            sizeof dashboard->made - sizeof *dashboard->made);
    snprintf(dashboard->made[0], sizeof *dashboard->made, "Tick %" PRId64 ": %.56s%s",
             reel_ticks(app->world), costs.made, others);
}

static float counter_in(reel_profile_frame frame, const char *name, float otherwise) {
    for (int i = 0; i < frame.counter_count; i++)
        if (strcmp(frame.counters[i].name, name) == 0)
            return (float)fmax(fmin(frame.counters[i].value, 1e30), -1e30);
    return otherwise;
}

static int module_of(const char *zone) {
    for (int module = 0; module < MODULE_COUNT; module++)
        for (int i = 0; i < REEL_COUNT(modules[0]) && modules[module][i]; i++)
            if (strcmp(modules[module][i], zone) == 0)
                return module;
    return 0;
}

// What a tick takes beyond its parts is its hash, its take and its snapshot.
static void split_frame(reel_profile_frame frame, float *milliseconds) {
    bool is_in_tick = false;
    for (const reel_zone *zone = frame.zones; zone < frame.zones + frame.zone_count; zone++) {
        float time = (float)(zone->seconds * 1000);
        if (zone->depth == 0)
            is_in_tick = strcmp(zone->name, "tick") == 0;
        if (zone->depth == 0 || (zone->depth == 1 && is_in_tick))
            milliseconds[module_of(zone->name)] += time;
        if (zone->depth == 1 && is_in_tick)
            milliseconds[module_of("tick")] -= time;
    }
}

// Each module's mean over some places of the graph.
static void show_legend(reel_app *app, const float *times, int first, int end) {
    const float line = 18;
    const int rows = (MODULE_COUNT + 1) / 2;
    float column =
        reel_widgets_area(app->overlays->widgets, "legend", line * (float)rows).rect.z / 2;
    for (int module = 0; module < MODULE_COUNT; module++) {
        float sum = 0;
        for (int place = first; place < end; place++)
            sum += times[place * MODULE_COUNT + module];
        char mean[32];
        snprintf(mean, sizeof mean, "%.2f", reel_max(sum, 0) / (float)(end - first));
        float x = module < rows ? 4 : column + 6, y = ((float)(module % rows) + 0.5f) * line;
        reel_drawing_circle(app->overlay, (reel_vec2){x + 4, y}, 4,
                            &(reel_figure_def){.color = reel_widgets_series_color(module)});
        reel_text_def style = {.size = 12, .valign = REEL_VALIGN_MIDDLE, .align = REEL_ALIGN_LEFT};
        reel_drawing_text(app->overlay, modules[module][0], (reel_vec2){x + 14, y}, &style);
        style.align = REEL_ALIGN_RIGHT;
        reel_drawing_text(app->overlay, mean, (reel_vec2){x + column - 12, y}, &style);
    }
    reel_widgets_pop(app->overlays->widgets);
}

static void show_frame_times(reel_app *app) {
    float times[OVERLAY_FRAMES * MODULE_COUNT] = {0};
    int marks[OVERLAY_FRAMES], mark_count = 0, count = overlay_frame_count(app), recent = 0;
    for (int i = 0; i < count; i++) {
        split_frame(overlay_frame(app, i), &times[i * MODULE_COUNT]);
        if (counter_in(overlay_frame(app, i), MADE, 0) > 0)
            marks[mark_count++] = i;
    }
    double seconds = 0;
    while (recent < count && seconds < RECENT_SECONDS)
        seconds += overlay_frame(app, count - ++recent).seconds;
    char label[48];
    snprintf(label, sizeof label, "Frames a second: %.0f", seconds > 0 ? recent / seconds : 0);
    float budget = 1000.0f / (float)reel_window_get_status(app->input.window).refresh_rate;
    int pointed = reel_widgets_graph(
        app->overlays->widgets, label, times, count * MODULE_COUNT,
        &(reel_graph_def){110, .goal = budget, "ms", MODULE_COUNT, marks, mark_count});
    if (pointed >= 0)
        show_legend(app, times, pointed, pointed + 1);
    else if (count > 0)
        show_legend(app, times, count - recent, count);
}

void dashboard_show_gauge(reel_app *app, const char *name, const char *label, const char *unit) {
    float values[OVERLAY_FRAMES];
    int count = overlay_frame_count(app);
    for (int i = 0; i < count; i++)
        values[i] = counter_in(overlay_frame(app, i), name, i > 0 ? values[i - 1] : 0);
    reel_widgets_graph(app->overlays->widgets, label, values, count,
                       &(reel_graph_def){44, .unit = unit});
}

reel_profile_frame dashboard_newest_counters(const reel_app *app) {
    reel_profile_frame newest = overlay_frame(app, overlay_frame_count(app) - 1);
    // The game's own numbers are noted only in frames that have a tick.
    for (int back = 2; back <= overlay_frame_count(app); back++) {
        reel_profile_frame frame = overlay_frame(app, overlay_frame_count(app) - back);
        newest = frame.counter_count > newest.counter_count ? frame : newest;
    }
    return newest;
}

static void show_gauges(reel_app *app) {
    reel_widgets_row(app->overlays->widgets, (float[]){0, 0}, 2);
    reel_profile_frame newest = dashboard_newest_counters(app);
    for (int i = 0; i < newest.counter_count; i++) {
        const char *name = newest.counters[i].name, *unit = NULL;
        for (int known = 0; known < REEL_COUNT(gauges); known++)
            unit = strcmp(gauges[known].name, name) == 0 ? gauges[known].unit : unit;
        if (strcmp(name, MADE) != 0)
            dashboard_show_gauge(app, name, name, unit);
    }
    reel_widgets_pop(app->overlays->widgets);
}

static void show_experiments(reel_widgets *widgets, reel_experiments *experiments) {
    const struct {
        const char *name;
        bool *is_on;
        const char *tip;
    } switches[] = {{"2x2 textures", &experiments->tiny_textures,
                     "Faster? Then textures are too large or too many."},
                    {"Wireframe", &experiments->wireframe,
                     "Where it is solid, triangles are smaller than pixels."},
                    {"One pixel", &experiments->one_pixel,
                     "Faster? Then the cost is in pixels: shading, overdraw or size."},
                    {"Overdraw", &experiments->overdraw,
                     "Each layer darkens white: cream is one, red is five."},
                    {"No draws", &experiments->no_draws,
                     "Faster than one pixel? Then it is vertices or draw calls. What is left is "
                     "the processor's."},
                    {"Texel density", &experiments->texel_density,
                     "Blue checks: a texel covers a pixel or more. Green: two texels across a "
                     "pixel. Yellow: four. Red: more."}};
    reel_widgets_heading(widgets, "Experiments");
    reel_widgets_row(widgets, (float[]){0, 0}, 2);
    for (int i = 0; i < REEL_COUNT(switches); i++) {
        *switches[i].is_on ^= reel_widgets_item(widgets, switches[i].name, *switches[i].is_on,
                                                *switches[i].is_on ? "on" : "off");
        reel_widgets_tip(widgets, switches[i].tip);
    }
    reel_widgets_pop(widgets);
}

void dashboard_show(reel_app *app) {
    reel_widgets *widgets = app->overlays->widgets;
    overlay_dashboard *dashboard = &app->overlays->dashboard;
    app->overlays->probe.experiments = dashboard->experiments;
    if (!overlay_window(app->overlays, OVERLAY_DASHBOARD, "Dashboard",
                        (reel_panel_def){{-OVERLAY_MARGIN, OVERLAY_MARGIN}, 350}))
        return;
    show_frame_times(app);
    dashboard_show_network(app);
    show_experiments(widgets, &dashboard->experiments);
    show_gauges(app);
    if (dashboard->made[0][0])
        reel_widgets_heading(widgets, "Made in mid-game");
    for (int i = 0; i < DASHBOARD_MADE && dashboard->made[i][0]; i++)
        reel_widgets_label(widgets, dashboard->made[i], &(reel_label_def){OVERLAY_ALARM});
    reel_widgets_pop(widgets);
}
