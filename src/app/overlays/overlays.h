// The developer's overlays: the console, tuning, the dashboard, the profiler and the frame
// debugger.
#ifndef REEL_APP_OVERLAYS_H
#define REEL_APP_OVERLAYS_H

#include <reel/probe.h>
#include <reel/widgets.h>

#include "app/app_private.h"

#define OVERLAY_MARGIN 14.0f
// Below the bar of overlays.
#define OVERLAY_TOP 64.0f
#define OVERLAY_ACCENT ((reel_color){1, 0.76f, 0.26f, 1})
#define OVERLAY_ALARM ((reel_color){1, 0.42f, 0.38f, 1})

enum {
    // How many frames the graphs show.
    OVERLAY_FRAMES = 160,
    CONSOLE_LINES = 500,
    DASHBOARD_MADE = 4,
};

typedef enum overlay_kind {
    OVERLAY_CONSOLE,
    OVERLAY_TUNING,
    OVERLAY_DASHBOARD,
    OVERLAY_PROFILER,
    OVERLAY_DEBUGGER,
    OVERLAY_COUNT,
} overlay_kind;

typedef struct console_line {
    char *text;
    app_log_kind kind;
    int repeats;
} console_line;

typedef struct overlay_console {
    // A ring.
    console_line lines[CONSOLE_LINES];
    int oldest, count;
    // Earlier commands, each followed by a line break; and how far from its end the one on show is.
    reel_bytes history;
    size_t recalled;
    // What is being typed, and what it was before the history took its place.
    reel_bytes line, draft;
    bool has_history;
} overlay_console;

typedef struct overlay_dashboard {
    reel_experiments experiments;
    // The newest first.
    char made[DASHBOARD_MADE][112];
    // What the link has sent and received: the totals when last looked at, and kB a second.
    uint64_t traffic_totals[2];
    double traffic[2], traffic_time;
} overlay_dashboard;

typedef struct overlay_profile {
    // Frames back from the newest.
    int chosen;
    // The zone that fills the flame chart, or NULL.
    const char *zoomed;
    bool is_held;
} overlay_profile;

typedef struct overlay_debugger {
    // What the capture is of.
    uint64_t subject;
    int captures_due;
    // Calls are numbered from 1.
    int chosen, drawn, pictured, tab;
    bool by_cost, keeps_later, is_unmarked;
    reel_asset_id pictures[REEL_MAX_CALL_TEXTURES], last_picture;
} overlay_debugger;

struct app_overlays {
    reel_widgets *widgets;
    // The frame debugger's pictures of textures.
    reel_assets *images;
    reel_render_probe probe;
    bool is_shown[OVERLAY_COUNT];
    bool is_shift_down, drops_text;
    // Whether this frame has been drawn, and whether an earlier one has.
    bool has_drawn, has_loaded;
    overlay_console console;
    overlay_dashboard dashboard;
    overlay_profile profile;
    overlay_debugger debugger;
};

// overlays.c

// A window whose cross hides the overlay.
bool overlay_window(app_overlays *overlays, overlay_kind kind, const char *title,
                    reel_panel_def def);
void overlay_note(reel_widgets *widgets, const char *text);
// The frames that the graphs show: how many there are, and one of them from 0 for the oldest.
int overlay_frame_count(const reel_app *app);
reel_profile_frame overlay_frame(const reel_app *app, int index);

// Each of these adds an overlay's windows.
void console_show(reel_app *app);
void tuning_show(reel_app *app);
void dashboard_show(reel_app *app);
void dashboard_show_network(reel_app *app);
void profile_show(reel_app *app);
void debugger_show(reel_app *app);

void console_free(overlay_console *console);
// After a frame has been drawn.
void dashboard_measure(reel_app *app);
// A recent frame that has every counter, and the graph of one of them.
reel_profile_frame dashboard_newest_counters(const reel_app *app);
void dashboard_show_gauge(reel_app *app, const char *name, const char *label, const char *unit);

#endif
