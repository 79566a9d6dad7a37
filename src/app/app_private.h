// The inside of an app.
#ifndef REEL_APP_PRIVATE_H
#define REEL_APP_PRIVATE_H

#include <reel/app.h>
#include <reel/audio.h>
#include <reel/drawing.h>
#include <reel/render.h>
#include <reel/timeline.h>
#include <reel/translation.h>

#include "app/app_input.h"
#include "app/free_camera.h"
#include "app/watchdog.h"

typedef enum app_mode {
    // New ticks, from the player's input.
    APP_LIVE,
    APP_FROZEN,
    // Recorded ticks, as they were.
    APP_WATCHING,
    // New ticks, from input that was recorded before a rewind.
    APP_REDOING,
} app_mode;

// The input that a redo has still to play: for each tick, a count and that many events, and the
// size of its commands and their texts.
typedef struct app_redo {
    reel_bytes events, counts, commands;
    size_t next_event, next_count, next_command;
} app_redo;

typedef struct app_commands {
    // The panel and the text of each that waits for a tick, and of those in the last tick.
    reel_bytes texts, taken;
    reel_bytes list;
} app_commands;

typedef enum app_log_kind {
    APP_LOG_PRINT,
    APP_LOG_NOTE,
    APP_LOG_WARNING,
    APP_LOG_COMMAND,
} app_log_kind;

typedef struct app_overlays app_overlays;
typedef struct app_dubbing app_dubbing;
typedef struct app_online app_online;

// A line at the top of the window that fades after a while.
typedef struct app_notice {
    char text[512];
    double until;
    bool is_warning;
} app_notice;

typedef struct app_pace {
    double last_frame, last_elapsed, last_watch;
    // The part of a tick that has passed since the last one.
    double progress;
    // Game seconds in a real one.
    double speed;
} app_pace;

// Without a window there is a mixer only if there is a file.
typedef struct app_sound {
    // The view's goes on while the game's is frozen or rewound.
    reel_audio *mixer, *view_mixer;
    // NULL until a recording in the player's language is heard.
    reel_audio *dub_mixer;
    app_dubbing *dubbing;
    reel_sound_writer *file;
    double last_frame, frames_due;
} app_sound;

typedef struct app_language {
    char name[32];
    // NULL if it could not be read.
    reel_translation *translation;
    uint64_t stamp;
} app_language;

typedef struct app_save {
    reel_bytes name, content;
} app_save;

typedef struct app_view {
    // NULL until the game has loaded.
    reel_world *world;
    uint64_t bindings_hash;
    // Room for the input of a step.
    reel_bytes events, changes;
} app_view;

struct reel_app {
    reel_app_def def;
    char folder[REEL_PATH_SIZE], save_folder[REEL_PATH_SIZE];
    reel_settings *settings;
    // Of `game.reel`, as it was last seen.
    uint64_t settings_stamp;
    // With `forget_saves`.
    app_save *saves;
    int save_count, save_capacity;
    // Why the last saved game could not be written or read, or empty.
    reel_error saved_game_problem;
    reel_jobs *jobs;
    watchdog *dog;
    app_input input;
    app_sound sound;
    app_language language;
    reel_timeline *timeline;
    reel_world *world;
    reel_offscreen *offscreen;
    app_view view;
    reel_renderer *renderer;
    reel_drawing *overlay;
    // NULL without a window, and in a shipped game.
    app_overlays *overlays;
    // NULL unless there are overlays or a trace.
    reel_profiler *profiler;
    app_commands commands;
    // NULL offline.
    app_online *online;
    // The debug view of bots. The key turns over what the game asks for.
    struct {
        bool is_toggled;
        reel_picture picture;
        reel_bytes lines;
    } bots;

    app_mode mode;
    // The tick to stop after, or -1.
    int64_t last_tick;
    // Until the player takes over, a replay ends with its take.
    bool is_replay;
    bool is_over, is_muted, has_reported_difference;
    // Why the run failed, or the error on show; empty if there is none.
    reel_error failure;
    // What is wrong with the end of the take that is being replayed.
    reel_take_ending ending;
    reel_error damage;
    // If the take being replayed is also the one to record, its last tick; or else -1.
    int64_t overwritten_tick;
    char error_take[REEL_PATH_SIZE];
    app_redo redo;
    app_pace pace;

    free_camera camera;
    app_notice notice;
    int warning_count;
    reel_error shader_problem, drawing_failure;
    reel_vec2 pointer;
    // The tick that the timeline's handle is dragged to, or -1.
    int64_t dragged_to;
    bool shows_help, is_dragging, is_shift_down, needs_drawing;
};

// app.c

// Replaces the timeline by a new one, on which `take` lies ahead unless it is NULL.
bool app_start_timeline(reel_app *app, const reel_take *take, reel_error *error);
// Says so if `game.reel` has been edited, which a running game does not follow.
void app_watch_settings(reel_app *app);
// Ends the run with this failure.
void app_fail(reel_app *app, const reel_error *error);

// host.c

reel_host app_host(reel_app *app);
// Both show a notice in the window and print a line to stderr.
void app_tell(reel_app *app, const char *format, ...) REEL_PRINTF(2);
void app_warn(reel_app *app, const char *message);
// A path in the save folder, such as FOLDER/2030-01-31_12-00-00.EXTENSION, that is not in use.
bool app_new_file(const reel_app *app, const char *folder, const char *extension,
                  char path[REEL_PATH_SIZE], reel_error *error);

// saves.c

bool app_find_save(const reel_app *app, const char *name, char path[REEL_PATH_SIZE],
                   reel_error *error);
bool app_store_save(reel_app *app, const reel_message *message, reel_error *error);
bool app_remove_save(reel_app *app, const char *name, reel_error *error);
// `app_store_save` that warns of a failure.
void app_write_save(reel_app *app, const reel_message *message);
bool app_read_save(reel_app *app, const char *name, reel_bytes *content);
void app_free_saves(reel_app *app);

// saved_games.c

void app_store_saved_game(reel_app *app, const reel_message *message);
// Answers the three questions of reel/save.h.
bool app_answer_saved_game(reel_app *app, const char *topic, const char *name, reel_bytes *answer);

// playback.c

// Runs one tick of the kind that the mode asks for; when frozen, the next one there is.
void app_tick(reel_app *app);
void app_set_mode(reel_app *app, app_mode mode);
// Freezes at the nearest tick that can be reached.
void app_seek(reel_app *app, int64_t tick);
void app_restart(reel_app *app);
void app_redo_last_seconds(reel_app *app);
bool app_ends_on_failure(const reel_app *app);
// Whether a new tick would replace nothing that is recorded.
bool app_is_in_present(const reel_app *app);
// Picks up edited files.
void app_watch_files(reel_app *app);

// app_sound.c

bool app_sound_start(reel_app *app, reel_error *error);
// After the frame's ticks.
void app_sound_frame(reel_app *app);
// After the world has gone to another tick in silence.
void app_sound_jump(reel_app *app);
void app_sound_stop(reel_app *app);

// language.c

// Follows the player's setting.
const app_language *app_current_language(reel_app *app);
void app_watch_language(reel_app *app);

// dubbing.c

// Plays the speech that has recordings in the player's language, and silences it in `frame`.
void app_dub(reel_app *app, reel_audio_frame *frame);
void app_dubbing_jump(reel_app *app);
void app_dubbing_stop(reel_app *app);

// view.c

// Steps the view, if the game has one, after the frame's ticks.
void app_view_frame(reel_app *app, float seconds, int width, int height);
// Adds what the view has sent to the input of a new tick.
void app_view_add_events(reel_app *app, reel_tick_input *input);
void app_view_watch(reel_app *app);
void app_view_show(reel_app *app, reel_frame *frame);
void app_view_stop(reel_app *app);

// online.c. All of these also work offline, and then do nothing.

// Opens the link, and waits until the match can begin.
bool app_online_start(reel_app *app, reel_error *error);
// The host for the game's world.
reel_host app_online_host(reel_app *app);
void app_online_begin(reel_app *app);
// Exchanges what is due, and returns whether a new tick may run.
bool app_online_update(reel_app *app);
// Whether the match runs the ticks, through `app_online_step`.
bool app_is_on_rollback(const reel_app *app);
void app_online_step(reel_app *app, const reel_tick_input *input);
// Game seconds in a real one.
double app_online_pace(const reel_app *app);
// Without a window, waits for the next tick's time.
void app_online_rest(reel_app *app, bool has_ticked);
// True, after saying so, if the app is online and so cannot stop or go back.
bool app_online_forbids(reel_app *app);
// The world's player who is at this machine.
int app_own_player(const reel_app *app);
// Gives the whole frame to that player.
void app_online_show(reel_app *app, reel_frame *frame);
reel_uplink *app_online_link(const reel_app *app);
// The two counts of a match on rollback.
void app_online_count_rollbacks(const reel_app *app, int64_t *rollbacks, int64_t *ticks);
void app_online_finish(reel_app *app);
void app_online_stop(reel_app *app);

// fingerprint.c

// A hash of the code and the settings in a game's folder.
uint64_t app_fingerprint(const char *folder);

// keys.c

// True if the event is the developer's alone.
bool app_keys_feed(reel_app *app, const reel_device_event *event);
// A drag sends many events a frame, and only the last needs a seek.
void app_follow_drag(reel_app *app);

// frame.c

void app_window_frame(reel_app *app);
bool app_save_screenshot(reel_app *app, const char *path, reel_error *error);

// bot_view.c

void app_show_bots(reel_app *app, reel_frame *frame);

// overlay.c

void app_draw_overlay(reel_app *app, int width, int height);
// The tick at the pointer's place along the timeline, and whether the pointer is on it.
bool app_tick_at_pointer(const reel_app *app, int64_t *tick);
// Writes the pixels that are left for windows, and returns how many of them make a unit.
float app_overlay_room(const reel_app *app, int width, int height, reel_vec2 *size);

// overlays/. All but `start` and `feed` also work in an app that has none.

bool app_overlays_start(reel_app *app);
void app_overlays_stop(reel_app *app);
// True if the event is theirs alone.
bool app_overlays_feed(reel_app *app, const reel_device_event *event);
bool app_overlays_are_shown(const reel_app *app);
bool app_overlays_need_mouse(const reel_app *app);
// Before and after a frame is drawn.
void app_overlays_show(reel_app *app, reel_frame *frame);
void app_overlays_drawn(reel_app *app);
// Shows the console in place of a frame that could not be drawn, if there is a developer to see it.
bool app_overlays_survive(reel_app *app, const reel_frame *frame, const reel_error *error);
// Whether the profiler should keep the frame that is ending.
bool app_overlays_keep_frame(reel_app *app);
void app_log(reel_app *app, app_log_kind kind, const char *text);
void app_take_commands(reel_app *app, reel_tick_input *input);
void app_free_commands(reel_app *app);

#endif
