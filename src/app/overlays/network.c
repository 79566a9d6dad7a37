// The dashboard's page for network play: what the link costs, and the simulator.
#include "overlays.h"

#include <inttypes.h>
#include <stdio.h>

static void show_figure(reel_widgets *widgets, const char *name, double value, const char *unit) {
    char line[96];
    snprintf(line, sizeof line, "%s: %.*f %s", name, *unit ? 1 : 0, value, unit);
    reel_widgets_label(widgets, line, NULL);
}

static void measure(overlay_dashboard *dashboard, const reel_uplink_status *status) {
    double now = reel_clock_now(), elapsed = now - dashboard->traffic_time;
    if (elapsed < 1)
        return;
    uint64_t totals[] = {status->bytes_sent, status->bytes_received};
    for (int i = 0; i < REEL_COUNT(totals); i++) {
        dashboard->traffic[i] = (double)(totals[i] - dashboard->traffic_totals[i]) / elapsed / 1000;
        dashboard->traffic_totals[i] = totals[i];
    }
    dashboard->traffic_time = now;
}

void dashboard_show_network(reel_app *app) {
    reel_uplink *link = app_online_link(app);
    if (!link)
        return;
    reel_widgets *widgets = app->overlays->widgets;
    overlay_dashboard *dashboard = &app->overlays->dashboard;
    reel_uplink_status status = reel_uplink_get_status(link);
    int64_t rollbacks, ticks;
    app_online_count_rollbacks(app, &rollbacks, &ticks);
    measure(dashboard, &status);
    reel_widgets_heading(widgets, "Network");
    reel_widgets_row(widgets, (float[]){0, 0}, 2);
    show_figure(widgets, "connections", status.connections, "");
    show_figure(widgets, "round trip", status.round_trip * 1000, "ms");
    show_figure(widgets, "out", dashboard->traffic[0], "kB/s");
    show_figure(widgets, "in", dashboard->traffic[1], "kB/s");
    show_figure(widgets, "resent", (double)status.resent, "");
    show_figure(widgets, "refused", (double)status.refused, "");
    if (app_is_on_rollback(app)) {
        show_figure(widgets, "rollbacks", (double)rollbacks, "");
        show_figure(widgets, "ticks again", (double)ticks, "");
    }
    reel_widgets_pop(widgets);
    reel_uplink_conditions *bad = reel_uplink_simulated(link);
    bad->delay = reel_widgets_slider(widgets, "delay, ms", bad->delay, 0, fmax(bad->delay, 500), 1);
    bad->jitter =
        reel_widgets_slider(widgets, "jitter, ms", bad->jitter, 0, fmax(bad->jitter, 200), 1);
    bad->loss = reel_widgets_slider(widgets, "loss, %", bad->loss, 0, 100, 1);
    bad->reorder = reel_widgets_slider(widgets, "reorder, %", bad->reorder, 0, 100, 1);
}
