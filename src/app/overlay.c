// What the developer sees over the game: the timeline, errors, notices and the list of keys.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "app/app_private.h"

// In overlay units, of which a window is at least this wide and high.
#define LEAST_WIDTH 760.0f
#define LEAST_HEIGHT 420.0f
#define MARGIN 14.0f
#define PADDING 16.0f
#define BAR_HEIGHT 62.0f
#define OVERLAY_BAR_ROOM 410.0f
#define CORNER 9.0f
#define MONO_WIDTH 0.602f

#define PANEL ((reel_color){0.07f, 0.08f, 0.11f, 0.9f})
#define INK ((reel_color){0.93f, 0.94f, 0.96f, 1})
#define FAINT_INK ((reel_color){0.64f, 0.68f, 0.75f, 1})
#define GROOVE ((reel_color){1, 1, 1, 0.2f})
#define ACCENT ((reel_color){1, 0.76f, 0.26f, 1})
#define ALARM ((reel_color){1, 0.42f, 0.38f, 1})

typedef struct layout {
    // Pixels in a unit, and the window in units.
    float scale, width, height;
} layout;

static const char *const help_rows[][2] = {
    {"F5", "Freeze, or play on from here"},
    {"F6", "Slow motion"},
    {"F7  F8", "One tick back or on; with Shift, a second"},
    {"F9", "Redo five seconds with the new code"},
    {"F4", "Start again"},
    {"F2", "Free camera: WASD, Q, E, drag, wheel"},
    {"Shift+F2", "Bots: their paths, targets and states"},
    {"F10  F12", "Save a take or a screenshot"},
    {"`", "Console"},
    {"F11", "Tuning; with Shift, the frame debugger"},
    {"F3", "Dashboard; with Shift, the profiler"},
    {"Space", "When frozen: watch what was recorded"},
    {"Enter", "When frozen: take over"},
    {"F1", "Hide this list"},
};

static layout layout_of(int width, int height) {
    float fitting = reel_min((float)width / LEAST_WIDTH, (float)height / LEAST_HEIGHT);
    float scale = reel_min(fitting, reel_max(1, (float)height / 720));
    return (layout){scale, (float)width / scale, (float)height / scale};
}

static bool shows_timeline(const reel_app *app) {
    return app->mode != APP_LIVE || app->pace.speed != 1 || app->camera.is_on;
}

bool app_tick_at_pointer(const reel_app *app, int64_t *tick) {
    reel_window_status window = reel_window_get_status(app->input.window);
    layout page = layout_of(window.width, window.height);
    float left = MARGIN + PADDING;
    float along = (app->pointer.x / page.scale - left) / (page.width - 2 * left);
    int64_t last = reel_timeline_get_status(app->timeline).last_tick;
    *tick = llround(reel_clamp(along, 0, 1) * (double)(last > 0 ? last : 0));
    return shows_timeline(app) && app->pointer.y / page.scale > page.height - MARGIN - BAR_HEIGHT;
}

float app_overlay_room(const reel_app *app, int width, int height, reel_vec2 *size) {
    float scale = layout_of(width, height).scale;
    float bar = shows_timeline(app) ? (MARGIN + BAR_HEIGHT) * scale : 0;
    *size = (reel_vec2){(float)width, (float)height - bar};
    return scale;
}

static void draw_box(reel_drawing *overlay, float x, float y, float width, float height,
                     float radius, reel_color color) {
    reel_drawing_rect(overlay, (reel_vec2){x, y}, (reel_vec2){width, height},
                      &(reel_figure_def){.color = color, .radius = radius});
}

static void describe_mode(const reel_app *app, char *text, size_t size) {
    static const char *const names[] = {[APP_LIVE] = "Playing",
                                        [APP_FROZEN] = "Frozen",
                                        [APP_WATCHING] = "Replaying",
                                        [APP_REDOING] = "Redoing"};
    char speed[32] = "";
    if (app->pace.speed != 1)
        snprintf(speed, sizeof speed, " at 1/%g", 1 / app->pace.speed);
    snprintf(text, size, "%s%s%s", names[app->mode], speed, app->camera.is_on ? ", flying" : "");
}

static const char *mode_hint(const reel_app *app) {
    if (app->mode != APP_FROZEN)
        return "F5 freeze    F1 all keys";
    return app->is_replay ? "Space watch    Enter take over    F1 all keys"
                          : "F5 play on    \u2190 \u2192 step    F1 all keys";
}

static void draw_timeline(reel_app *app, layout page) {
    reel_drawing *overlay = app->overlay;
    reel_timeline_status status = reel_timeline_get_status(app->timeline);
    float top = page.height - MARGIN - BAR_HEIGHT, left = MARGIN + PADDING;
    float length = page.width - 2 * left, groove = top + 43;
    float along =
        status.last_tick > 0 ? reel_max((float)status.tick, 0) / (float)status.last_tick : 1;
    draw_box(overlay, MARGIN, top, page.width - 2 * MARGIN, BAR_HEIGHT, CORNER, PANEL);
    draw_box(overlay, left, groove, length, 4, 2, GROOVE);
    draw_box(overlay, left, groove, length * along, 4, 2, ACCENT);
    if (status.ends_in_failure)
        draw_box(overlay, left + length - 1, groove - 8, 4, 20, 2, ALARM);
    reel_drawing_circle(overlay, (reel_vec2){left + length * along, groove + 2}, 7,
                        &(reel_figure_def){.color = INK});
    char text[96];
    describe_mode(app, text, sizeof text);
    reel_drawing_text(overlay, text, (reel_vec2){left, top + 10},
                      &(reel_text_def){.size = 15, .color = ACCENT, .font = REEL_FONT_BOLD});
    double seconds = fmax((double)status.tick, 0) / reel_world_settings(app->world)->tick_rate;
    snprintf(text, sizeof text, "%d:%05.2f  tick %" PRId64, (int)(seconds / 60), fmod(seconds, 60),
             status.tick < 0 ? 0 : status.tick);
    reel_drawing_text(overlay, text, (reel_vec2){page.width * 0.35f, top + 11},
                      &(reel_text_def){.size = 14, .color = INK, .font = REEL_FONT_MONO});
    reel_drawing_text(overlay, mode_hint(app), (reel_vec2){left + length, top + 12},
                      &(reel_text_def){.size = 13, .color = FAINT_INK, .align = REEL_ALIGN_RIGHT});
}

// Copies text as lines of at most `columns` characters, and returns how many it has.
static int fold(const char *text, int columns, int most_lines, reel_bytes *folded) {
    int lines = 1;
    for (int column = 0; *text;) {
        uint32_t character = reel_utf8_next(&text);
        if (character == '\n' || column >= columns) {
            if (lines == most_lines)
                break;
            reel_bytes_append(folded, "\n", 1);
            lines++;
            column = 0;
        }
        int count = character == '\t' ? 2 : character != '\n';
        for (int i = 0; i < count; i++, column++)
            reel_utf8_append(folded, character == '\t' ? ' ' : character);
    }
    return lines;
}

static void draw_error(reel_app *app, layout page) {
    const float size = 14, line = size * 1.35f, frame = 92;
    reel_drawing *overlay = app->overlay;
    float width = reel_min(page.width - 2 * MARGIN, 920), left = (page.width - width) / 2;
    float top = 4 * MARGIN, room = page.height - top - 2 * MARGIN - BAR_HEIGHT - frame;
    reel_bytes text = {0};
    int lines = fold(app->failure.message, (int)((width - 2 * PADDING) / (size * MONO_WIDTH)),
                     (int)(room / line), &text);
    float height = frame + (float)lines * line;
    draw_box(overlay, left, top, width, height, CORNER, PANEL);
    reel_drawing_text(overlay, "The game stopped on an error",
                      (reel_vec2){left + PADDING, top + 14},
                      &(reel_text_def){.size = 18, .color = ALARM, .font = REEL_FONT_BOLD});
    reel_drawing_text(
        overlay, text.data ? (const char *)text.data : "", (reel_vec2){left + PADDING, top + 48},
        &(reel_text_def){.size = size, .color = INK, .font = REEL_FONT_MONO, .line_height = 1.35f});
    reel_drawing_text(overlay,
                      reel_ticks(app->world) < 0 ? "Save a fix, and the game starts."
                                                 : "Save a fix. Then F5 plays on, F9 redoes five "
                                                   "seconds and F4 starts again. \u2190 goes back.",
                      (reel_vec2){left + PADDING, top + height - 31},
                      &(reel_text_def){.size = 13, .color = FAINT_INK});
    reel_bytes_free(&text);
}

static void draw_help(reel_drawing *overlay, layout page) {
    const float width = 440, line = 25;
    float left = page.width - MARGIN - width, top = 4 * MARGIN;
    draw_box(overlay, left, top, width, (float)REEL_COUNT(help_rows) * line + 22, CORNER, PANEL);
    for (int i = 0; i < REEL_COUNT(help_rows); i++) {
        float y = top + 15 + (float)i * line;
        reel_drawing_text(overlay, help_rows[i][0], (reel_vec2){left + PADDING, y},
                          &(reel_text_def){.size = 14, .color = ACCENT, .font = REEL_FONT_BOLD});
        reel_drawing_text(overlay, help_rows[i][1], (reel_vec2){left + 108, y},
                          &(reel_text_def){.size = 14, .color = INK});
    }
}

static void draw_notice(reel_app *app, layout page) {
    float left = (float)(app->notice.until - reel_clock_now());
    if (left <= 0)
        return;
    // It keeps clear of the bar of overlays, and of the dashboard.
    float wrap = page.width - (app_overlays_are_shown(app) ? 2 * OVERLAY_BAR_ROOM : 6 * MARGIN);
    reel_drawing_push(app->overlay, &(reel_scope_def){.opacity = reel_min(1, left * 2)});
    reel_drawing_text(app->overlay, app->notice.text, (reel_vec2){page.width / 2, MARGIN + 6},
                      &(reel_text_def){.size = 14,
                                       .color = app->notice.is_warning ? ALARM : INK,
                                       .align = REEL_ALIGN_CENTER,
                                       .wrap = reel_max(wrap, OVERLAY_BAR_ROOM),
                                       .background = PANEL,
                                       .padding = {14, 7},
                                       .radius = CORNER});
    reel_drawing_pop(app->overlay);
}

void app_draw_overlay(reel_app *app, int width, int height) {
    layout page = layout_of(width, height);
    reel_drawing_push(app->overlay, &(reel_scope_def){.scale = page.scale});
    if (shows_timeline(app))
        draw_timeline(app, page);
    // In the past, the error would hide what led to it.
    reel_timeline_status status = reel_timeline_get_status(app->timeline);
    if (app->failure.message[0] && status.tick >= status.last_tick - status.ends_in_failure)
        draw_error(app, page);
    if (app->shows_help)
        draw_help(app->overlay, page);
    draw_notice(app, page);
    reel_drawing_pop(app->overlay);
}
