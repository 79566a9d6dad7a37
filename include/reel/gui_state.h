/// GUI state: one running `.gui` script, in the language of Doom 3 and Quake 4. It lives in an
/// arena, is fed time and input, and draws into a drawing. It needs no world; games use
/// `reel/gui.h`.
#ifndef REEL_GUI_STATE_H
#define REEL_GUI_STATE_H

#include <reel/drawing.h>
#include <reel/file.h>

/// How deep windows can nest.
#define REEL_GUI_MAX_DEPTH 24

/// How deep `#include` can nest.
#define REEL_GUI_MAX_INCLUDE_DEPTH 16

/// A script with its variables, clocks and focus. Names ignore letter case.
typedef struct reel_gui_state reel_gui_state;

/// What a player can do to a GUI, apart from pointing and typing.
typedef enum reel_gui_key {
    /// Presses what the pointer is on.
    REEL_GUI_KEY_CLICK,
    /// Presses what has the focus.
    REEL_GUI_KEY_CONFIRM,
    /// Runs `onESC`.
    REEL_GUI_KEY_CANCEL,
    /// Moves the focus up, or changes what has it.
    REEL_GUI_KEY_UP,
    /// Moves the focus down, or changes what has it.
    REEL_GUI_KEY_DOWN,
    /// Moves the focus left, or changes what has it.
    REEL_GUI_KEY_LEFT,
    /// Moves the focus right, or changes what has it.
    REEL_GUI_KEY_RIGHT,
    /// Moves the focus to the next window of the script.
    REEL_GUI_KEY_NEXT,
    /// Moves the focus to the window before.
    REEL_GUI_KEY_PREVIOUS,
    /// Goes to the start of a text or list.
    REEL_GUI_KEY_HOME,
    /// Goes to the end of a text or list.
    REEL_GUI_KEY_END,
    /// Removes the character before the caret.
    REEL_GUI_KEY_BACKSPACE,
    /// Removes the character after the caret.
    REEL_GUI_KEY_DELETE,
    /// Scrolls the list under the pointer towards its start.
    REEL_GUI_KEY_SCROLL_UP,
    /// Scrolls the list under the pointer towards its end.
    REEL_GUI_KEY_SCROLL_DOWN,
} reel_gui_key;

/// A kind of file that a script names.
typedef enum reel_gui_file_kind {
    /// A `background` or a `thumbShader`.
    REEL_GUI_FILE_KIND_IMAGE,
    /// A `font`.
    REEL_GUI_FILE_KIND_FONT,
    /// A `shader`.
    REEL_GUI_FILE_KIND_SHADER,
} reel_gui_file_kind;

/// A GUI's link to the outside. Any function may be NULL, but for each kind of file that `load`
/// accepts, the function that draws it must be there. @c_only
typedef struct reel_gui_host {
    /// Where scripts are read from.
    reel_source source;
    /// Told of something that the GUI passes over, as `file:line:column: cause`.
    void (*warn)(void *context, const char *message);
    /// Whether a file can be drawn. The GUI tries several paths for one name, so fill in `error`
    /// only for a file that is there.
    bool (*load)(void *context, reel_gui_file_kind kind, const char *path, reel_error *error);
    /// Adds a whole image to the drawing.
    void (*draw_image)(void *context, const char *path, reel_vec2 position,
                       const reel_sprite_def *def);
    /// Adds text that has a `font_file` to the drawing.
    void (*draw_text)(void *context, const char *text, reel_vec2 position,
                      const reel_text_def *def);
    /// Opens a push with a shader in the drawing, and returns whether it did.
    bool (*push_shader)(void *context, const char *path);
    /// The value of a `cvar`, or NULL if it has none.
    const char *(*setting)(void *context, const char *name);
    /// Changes a `cvar`.
    bool (*set_setting)(void *context, const char *name, const char *value, reel_error *error);
    /// Starts waiting for the control of a `bindDef`; `reel_gui_state_end_rebinding` ends that.
    bool (*rebind)(void *context, const char *action, reel_error *error);
    /// Passed to all of them.
    void *context;
} reel_gui_host;

/// Where a GUI is in its drawing. @c_only
typedef struct reel_gui_layout {
    /// The left, top, width and height of the area that its design is fitted into, and whose edges
    /// its anchors keep to. Without one, it is drawn as it was designed.
    reel_vec4 area;
    /// Whether it is on a screen, all of which the colour of its top window then covers.
    bool is_screen;
    /// Whether its anchors keep to the edges of the window, wherever those are. The pointer then
    /// misses anchored windows, unless `area` is the whole window.
    bool follows_window;
    /// Whether it draws the pointer.
    bool shows_pointer;
} reel_gui_layout;

/// What a script holds. @c_only
typedef struct reel_gui_facts {
    /// The size of its design.
    reel_vec2 size;
    /// How many windows it has, of every kind.
    int window_count;
    /// How many `gui::` variables it has.
    int variable_count;
    /// Whether any window reacts to a player.
    bool is_interactive;
    /// Whether its top window has `menugui`.
    bool is_menu;
    /// Whether an `editDef` has the focus, so that letters are text.
    bool is_typing;
    /// Whether a `bindDef` waits for a control.
    bool is_rebinding;
    /// Whether the arena has run out, so that some change was lost.
    bool is_full;
} reel_gui_facts;

/// Reads a script and runs its `onInit`. `host`, which may be NULL, is copied. Errors are
/// `file:line:column: cause`.
reel_gui_state *reel_gui_state_load(reel_arena *arena, const char *path, const reel_gui_host *host,
                                    reel_error *error);

/// Frees it. Accepts NULL.
void reel_gui_state_destroy(reel_gui_state *gui);

/// Tells it that a file was edited. If that is one of its scripts, it starts again from the new
/// text, and keeps its `gui::` variables. If the new text is broken, it fails and stays as it was.
bool reel_gui_state_reload(reel_gui_state *gui, const char *path, reel_error *error);

/// What it holds.
reel_gui_facts reel_gui_state_describe(const reel_gui_state *gui);

/// The name of a `gui::` variable, in the order of their first use.
const char *reel_gui_state_variable_name(const reel_gui_state *gui, int index);

/// Says where it is in its drawing.
void reel_gui_state_set_layout(reel_gui_state *gui, reel_gui_layout layout);

/// Runs `onActivate` or `onDeactivate`, if it is not in that state already. It starts inactive.
void reel_gui_state_activate(reel_gui_state *gui, bool is_active);

/// Lets time pass: runs the timelines, the transitions and `onEvent`, and repeats held keys.
void reel_gui_state_update(reel_gui_state *gui, double seconds);

/// Runs each `onNamedEvent` of this name. "trigger" also runs `onTrigger`. Fails if there is none.
bool reel_gui_state_event(reel_gui_state *gui, const char *name, reel_error *error);

/// Sets a `gui::` variable, such as "health", or a window's, such as "bar::rect". Fails if there is
/// no such window, or it has no such variable.
bool reel_gui_state_set_text(reel_gui_state *gui, const char *name, const char *text,
                             reel_error *error);

/// `reel_gui_state_set_text` for one to four finite numbers.
bool reel_gui_state_set_numbers(reel_gui_state *gui, const char *name, const double *numbers,
                                int count, reel_error *error);

/// Replaces the rows of the `listDef` windows with this `listName`. Tabs divide a row's columns.
void reel_gui_state_set_list(reel_gui_state *gui, const char *name, const char *const *rows,
                             int count);

/// A variable as text, valid until the next call; NULL if it fails. An unset `gui::` one is empty.
const char *reel_gui_state_text(reel_gui_state *gui, const char *name, reel_error *error);

/// Writes a variable's numbers, with zeros for those that it lacks.
bool reel_gui_state_numbers(reel_gui_state *gui, const char *name, double numbers[4],
                            reel_error *error);

/// Takes the oldest command that the script has sent with `set "cmd"`, valid until the next call;
/// NULL if there is none.
const char *reel_gui_state_take_command(reel_gui_state *gui);

/// Moves the pointer to a point of the drawing, or takes it away for NULL.
void reel_gui_state_point(reel_gui_state *gui, const reel_vec2 *point);

/// Whether the pointer is on a window that reacts to it.
bool reel_gui_state_is_pointed_at(const reel_gui_state *gui);

/// Holds a key or lets it go.
void reel_gui_state_key(reel_gui_state *gui, reel_gui_key key, bool is_down);

/// Types into the `editDef` that has the focus.
void reel_gui_state_type(reel_gui_state *gui, const char *text);

/// The name of the window that has the focus; empty if none has.
const char *reel_gui_state_focus(const reel_gui_state *gui);

/// Gives a window the focus, or none for an empty name.
bool reel_gui_state_set_focus(reel_gui_state *gui, const char *name, reel_error *error);

/// Says that the player has chosen a control for a `bindDef`, or has cancelled.
void reel_gui_state_end_rebinding(reel_gui_state *gui);

/// Adds it to a drawing.
void reel_gui_state_draw(reel_gui_state *gui, reel_drawing *drawing);

/// Folds its values into a running hash.
uint64_t reel_gui_state_hash(const reel_gui_state *gui, uint64_t hash);

#endif
