// The editor's frames. It steps its world once for each press, so that fast input keeps its order
// however slowly frames are drawn, and it sleeps while nothing happens.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include <reel/render.h>

#include "../import/import.h"
#include "editor.h"
#include "world/ui/ui.h"

#define IDLE_SECONDS 0.25
#define FRAME_SECONDS (1.0 / 60)
#define MOST_CATCH_UP 0.1

enum {
    WORLD_MEGABYTES = 8192,
    LEAST_WIDTH = 640,
    LEAST_HEIGHT = 400,
    LETTERS = 26,
    // Panels that fit their content need this many frames to settle.
    SETTLING_STEPS = 3
};

typedef struct frames {
    editor_session *session;
    const editor_display *display;
    reel_widgets *widgets;
    reel_renderer *renderer;
    int width, height;
    // Pixels to one of the panels' units.
    float scale;
    // What is printed on the keys from A to Z, so that Ctrl+Z is where the user's layout has it.
    char labels[LETTERS];
    double simulated_until, last_watch, last_change;
    // Whether the frame on show did not wait for its terrain.
    bool is_coarse;
    reel_bytes changes;
    reel_error *error;
} frames;

static void copy(void *context, const char *text) {
    reel_window_set_clipboard(context, text);
}

static void paste(void *context, reel_bytes *text) {
    reel_window_get_clipboard(context, text);
}

static void resize(frames *run, int width, int height, float pixel_ratio) {
    run->width = width;
    run->height = height;
    run->scale =
        fminf(pixel_ratio, fminf((float)width / LEAST_WIDTH, (float)height / LEAST_HEIGHT));
    reel_world_def *def = &run->session->world->def;
    def->design_width = (int)lroundf(fminf((float)width / run->scale, 16384));
    def->design_height = (int)lroundf(fminf((float)height / run->scale, 16384));
    for (int i = 0; i < REEL_COUNT(run->session->world->pictures); i++)
        reel_drawing_set_design(run->session->world->pictures[i]->drawing, def->design_width,
                                def->design_height, false);
}

static bool step(frames *run, bool passes_time, const reel_tick_input *input) {
    reel_world *world = run->session->world;
    reel_set_paused(world, !passes_time);
    ui_borrow(world, run->widgets, reel_clock_now());
    return reel_world_step(world, input, run->error);
}

static bool draw(frames *run, bool is_live) {
    reel_frame frame = {.assets = reel_world_assets(run->session->world),
                        .current = reel_world_picture(run->session->world),
                        .blend = 1,
                        .width = run->width,
                        .height = run->height,
                        .quality = run->display->quality,
                        .is_live = is_live,
                        .to_window = run->session->window != NULL};
    return reel_render(run->renderer, &frame, run->error);
}

static int letter_of(const char *control) {
    bool is_letter = strncmp(control, "key:", 4) == 0 && control[4] >= 'a' && control[4] <= 'z' &&
                     control[5] == 0;
    return is_letter ? control[4] - 'a' : -1;
}

// Returns whether Lua must hear of it before the next event is read.
static bool pass_on(frames *run, reel_device_event event) {
    int letter = letter_of(event.control);
    if (event.kind == REEL_DEVICE_EVENT_KIND_LABEL && letter >= 0) {
        int label = event.text[1] ? 0 : tolower((unsigned char)event.text[0]);
        run->labels[letter] = (char)(label >= 'a' && label <= 'z' ? label : 0);
        return false;
    }
    if (letter >= 0 && run->labels[letter])
        event.control[4] = run->labels[letter];
    event.position = (reel_vec2){event.position.x / run->scale, event.position.y / run->scale};
    bool is_taken = reel_widgets_feed(run->widgets, &event);
    reel_bytes *events = &run->session->events;
    if (event.kind == REEL_DEVICE_EVENT_KIND_POINTER) {
        reel_bytes_print(events, "pointer %.2f %.2f 0\n", event.position.x, event.position.y);
        return false;
    }
    if (event.kind == REEL_DEVICE_EVENT_KIND_FOCUS) {
        reel_bytes_print(events, "focus - %g 0\n", event.value);
        return true;
    }
    bool is_repeat = event.kind == REEL_DEVICE_EVENT_KIND_REPEAT;
    bool is_motion = strcmp(event.control, "mouse:x") == 0 || strcmp(event.control, "mouse:y") == 0;
    if ((event.kind != REEL_DEVICE_EVENT_KIND_CONTROL && !is_repeat) || is_motion ||
        strncmp(event.control, "pad:", 4) == 0)
        return false;
    reel_bytes_print(events, "%s %s %g %d\n", is_repeat ? "repeat" : "control", event.control,
                     is_repeat ? 1 : event.value, is_taken);
    return true;
}

static bool read_events(frames *run, bool *has_any) {
    reel_device_event event;
    while (!run->session->is_over && reel_window_poll(run->session->window, &event)) {
        *has_any = true;
        if (!pass_on(run, event))
            continue;
        // The second step lets a field take the keyboard before the next key comes.
        for (int i = 0; i < 2; i++)
            if (!step(run, false, NULL))
                return false;
    }
    return true;
}

static bool watch_files(frames *run, reel_tick_input *input) {
    if (reel_clock_now() - run->last_watch < IDLE_SECONDS)
        return false;
    run->last_watch = reel_clock_now();
    if (!world_files_poll(run->session->world))
        return false;
    world_files_changes(run->session->world, &run->changes, input);
    reel_bytes_print(&run->session->events, "files - 0 0\n");
    return true;
}

static bool simulate(frames *run) {
    double now = reel_clock_now();
    run->simulated_until =
        run->session->is_simulating ? fmax(run->simulated_until, now - MOST_CATCH_UP) : now;
    for (; run->simulated_until < now; run->simulated_until += FRAME_SECONDS)
        if (!step(run, true, NULL))
            return false;
    return true;
}

static bool run_frame(frames *run) {
    editor_session *session = run->session;
    double start = reel_clock_now();
    bool is_new =
        session->wants_frame || session->is_simulating || reel_widgets_are_busy(run->widgets);
    if (!read_events(run, &is_new))
        return false;
    reel_window_status window = reel_window_get_status(session->window);
    is_new |= window.width != run->width || window.height != run->height;
    resize(run, window.width, window.height, window.pixel_ratio);
    if (window.closing)
        reel_bytes_print(&session->events, "close - 0 0\n");
    reel_tick_input input = {0};
    is_new |= watch_files(run, &input);
    session->wants_frame = false;
    if (!step(run, false, &input) || !simulate(run))
        return false;
    if (session->is_over)
        return true;
    is_new |= session->wants_frame;
    if (is_new)
        run->last_change = start;
    bool is_finishing = !is_new && run->is_coarse && start - run->last_change >= IDLE_SECONDS;
    if ((!is_new && !is_finishing) || window.minimized) {
        reel_window_wait(session->window, IDLE_SECONDS);
        return true;
    }
    if (!draw(run, is_new))
        return false;
    run->is_coarse = is_new && reel_world_picture(session->world)->terrains.count > 0;
    reel_window_present(session->window);
    reel_clock_sleep(fmax(0, start + FRAME_SECONDS - reel_clock_now()));
    return true;
}

static bool run_in_window(frames *run) {
    run->renderer = reel_renderer_create(run->error);
    bool is_well = run->renderer && step(run, false, NULL);
    run->session->wants_frame = true;
    while (is_well && !run->session->is_over)
        is_well = run_frame(run);
    reel_renderer_destroy(run->renderer);
    return is_well;
}

static bool save_screenshot(frames *run) {
    for (int i = 0; i < SETTLING_STEPS; i++)
        if (!step(run, false, NULL))
            return false;
    reel_offscreen *offscreen = reel_offscreen_create(REEL_GL_API_ANY, run->error);
    run->renderer = offscreen ? reel_renderer_create(run->error) : NULL;
    reel_image *image =
        run->renderer && draw(run, false) ? reel_renderer_read(run->renderer, run->error) : NULL;
    bool is_saved = image && reel_image_save(image, run->display->screenshot, run->error);
    reel_image_destroy(image);
    reel_renderer_destroy(run->renderer);
    reel_offscreen_destroy(offscreen);
    return is_saved;
}

static void receive(void *context, const reel_message *message) {
    (void)context;
    bool is_print = strcmp(message->topic, "print") == 0;
    if (!is_print && strcmp(message->topic, "warning") != 0)
        return;
    FILE *out = is_print ? stdout : stderr;
    fwrite(message->data, 1, message->size, out);
    fputc('\n', out);
    fflush(out);
}

static bool open_window(editor_session *session, int width, int height, reel_error *error) {
    if (!reel_display_available(error))
        return reel_fail_within(error, "reel edit needs a window, or else --script or --run");
    session->window = reel_window_open(
        &(reel_window_def){.title = "Reel", .width = width, .height = height}, error);
    return session->window != NULL;
}

bool editor_run(editor_session *session, const editor_display *display, reel_error *error) {
    int width = display->width > 0 ? display->width : 1280;
    int height = display->height > 0 ? display->height : 720;
    if (display->has_window && !open_window(session, width, height, error))
        return false;
    session->takes_picture = display->screenshot != NULL;
    script_tool tool = editor_tool(session);
    reel_widgets_def with_clipboard = {.copy = copy, .paste = paste, .context = session->window};
    frames run = {.session = session,
                  .display = display,
                  .widgets = reel_widgets_create(session->window ? &with_clipboard : NULL),
                  .error = error};
    session->world = reel_world_create(&(reel_world_def){.game = script_tool_game(&tool),
                                                         .folder = session->folder,
                                                         .memory = WORLD_MEGABYTES,
                                                         .importer.load = import_model,
                                                         .host.send = receive},
                                       error);
    bool is_well = session->world && (run.widgets || reel_fail(error, "out of memory"));
    if (is_well)
        resize(&run, width, height, 1);
    if (is_well && session->window)
        is_well = run_in_window(&run);
    else if (is_well)
        is_well = step(&run, false, NULL) && (!display->screenshot || save_screenshot(&run));
    editor_stop(session, NULL, NULL, NULL);
    reel_world_destroy(session->world);
    reel_widgets_destroy(run.widgets);
    reel_window_close(session->window);
    reel_bytes_free(&run.changes);
    reel_bytes_free(&session->events);
    return is_well;
}
