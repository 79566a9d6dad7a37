/// GUIs: `.gui` scripts on the screen or on a 3D surface. They run, take input and draw by
/// themselves, and rewind with the world. A variable's name is that of a `gui::` variable, such as
/// "health", or of a window's, such as "bar::rect".
#ifndef REEL_GUI_H
#define REEL_GUI_H

#include <reel/game.h>
#include <reel/gui_state.h>

/// An open GUI. Once it is closed, its handle is stale for good, and using it is an error.
typedef struct reel_gui {
    /// 0 is no GUI.
    uint64_t id;
} reel_gui;

/// How a canvas is shown on an entity. It covers texture coordinates 0 to 1.
typedef struct reel_screen_def {
    /// The node of the model whose mesh shows it. Without one, all do.
    const char *node;
    /// The material of the model that shows it. Without one, all do.
    const char *material;
    /// How much it shines by itself: at 0 it is lit like paint, and at 1 it needs no light.
    /// @default 1 @range 0..100
    float glow;
    /// Whether the surface is see-through where the canvas is. Otherwise it is black there.
    bool transparent;
} reel_screen_def;

/// A GUI.
typedef struct reel_gui_def {
    /// Its script, in the game's folder.
    const char *file;
    /// The entity that it is on, and closes with. Without one it is on the screen.
    reel_entity entity;
    /// The node of the entity's model whose mesh shows it. Without one, all do.
    const char *node;
    /// The material of the entity's model that shows it. Without one, all do.
    const char *material;
    /// How much it shines by itself on an entity: at 0 it is lit like paint. @default 1
    /// @range 0..100
    float glow;
    /// Whether the entity's surface is see-through where the GUI is.
    bool transparent;
    /// The name of a canvas to make and draw into, in place of the screen.
    const char *canvas;
    /// Who works it. @range 0..3 @index
    int player;
    /// Whether only that player sees it on the screen.
    bool personal;
    /// How far from that player's camera it can be used on an entity; 0 for any distance.
    /// @range 0..1000000 @unit m
    float reach;
    /// The action or control that clicks on an entity. @default "fire"
    const char *click;
    /// Whether its only input is what the game gives it, with `aim`, `point`, `hold` and `type`.
    bool manual;
    /// Higher layers cover lower ones, and have the first claim to input.
    float layer;
    /// Whether it starts hidden.
    bool hidden;
    /// Whether it stays open when the level changes. One on an entity stays if that does.
    bool persistent;
} reel_gui_def;

/// Reads a script and opens it. Its `onActivate` runs at the end of the tick.
reel_gui reel_open_gui(reel_world *world, const reel_gui_def *def);

/// Whether a GUI with `menugui` is on the screen. It has the keys, and the mouse is free.
bool reel_in_menu(reel_world *world);

/// Closes it.
void reel_gui_close(reel_world *world, reel_gui gui);

/// Whether it has not been closed. Only this may be asked of a stale handle.
bool reel_gui_exists(reel_world *world, reel_gui gui);

/// Whether it is shown. While it is hidden its time stands still.
bool reel_gui_visible(reel_world *world, reel_gui gui);
/// Shows or hides it, which runs its `onActivate` or `onDeactivate`.
void reel_gui_set_visible(reel_world *world, reel_gui gui, bool visible);

/// The size of its design.
reel_vec2 reel_gui_size(reel_world *world, reel_gui gui);

/// Sets a variable to text, which for a vector is like "1 0.5 0 1" or "#ff8800".
void reel_gui_set_text(reel_world *world, reel_gui gui, const char *name, const char *text);
/// Sets a variable to a number.
void reel_gui_set_number(reel_world *world, reel_gui gui, const char *name, double number);
/// Sets a variable to four numbers, such as a rectangle or a colour.
void reel_gui_set_vector(reel_world *world, reel_gui gui, const char *name, reel_vec4 vector);
/// Replaces the rows of the `listDef` with this `listName`. Tabs divide a row's columns.
void reel_gui_set_list(reel_world *world, reel_gui gui, const char *name, const char *const *rows,
                       int count);

/// A variable as text, valid until the GUI next changes. An unset `gui::` variable is empty.
const char *reel_gui_text(reel_world *world, reel_gui gui, const char *name);
/// A variable as a number.
double reel_gui_number(reel_world *world, reel_gui gui, const char *name);
/// A variable as four numbers.
reel_vec4 reel_gui_vector(reel_world *world, reel_gui gui, const char *name);

/// The names of its `gui::` variables, in the order of their first use. @list
int reel_gui_variables(reel_world *world, reel_gui gui, const char **names, int capacity);

/// Runs its `onNamedEvent` blocks of this name. "trigger" also runs `onTrigger`.
void reel_gui_event(reel_world *world, reel_gui gui, const char *name);

/// If it has sent this command, the rest of it after that first word, which may be empty; otherwise
/// nothing. A command is there for one tick: that of the input that caused it, or else the next.
const char *reel_gui_sent(reel_world *world, reel_gui gui, const char *command);
/// All the commands that `sent` can find in this tick, whole and in order. @list
int reel_gui_commands(reel_world *world, reel_gui gui, const char **commands, int capacity);

/// The name of the window that has the focus; empty if none has.
const char *reel_gui_focus(reel_world *world, reel_gui gui);
/// Gives a window the focus, or none for an empty name.
void reel_gui_set_focus(reel_world *world, reel_gui gui, const char *window);

/// Whether the player aims at its surface, or on the screen points at a window that reacts. A click
/// is then meant for it, and not for a weapon.
bool reel_gui_is_pointed_at(reel_world *world, reel_gui gui);
/// Whether the player is typing into it, so that letters are not controls.
bool reel_gui_is_typing(reel_world *world, reel_gui gui);

/// For a `manual` GUI on an entity: puts the pointer where a ray meets its surface, and returns
/// whether it does.
bool reel_gui_aim(reel_world *world, reel_gui gui, reel_vec3 origin, reel_vec3 direction);
/// For a `manual` GUI: puts the pointer at a point of the design area, or on an entity or a canvas
/// at a point of its own design.
void reel_gui_point(reel_world *world, reel_gui gui, reel_vec2 point);
/// For a `manual` GUI: holds a key, or lets it go. @default down=true
void reel_gui_hold(reel_world *world, reel_gui gui, reel_gui_key key, bool down);
/// Holds a key and lets it go at once.
void reel_gui_tap(reel_world *world, reel_gui gui, reel_gui_key key);
/// Types into the `editDef` that has the focus.
void reel_gui_type(reel_world *world, reel_gui gui, const char *text);

/// Shows a canvas on it, in place of its materials' colour, and of any canvas that was shown with
/// the same node and material. @optional def
void reel_entity_show_canvas(reel_world *world, reel_entity entity, const char *canvas,
                             const reel_screen_def *def);
/// Stops showing a canvas on it.
void reel_entity_hide_canvas(reel_world *world, reel_entity entity, const char *canvas);
/// The point of a canvas on it that a ray meets, unless it misses or another part of the entity is
/// in the way. @maybe
bool reel_entity_canvas_point(reel_world *world, reel_entity entity, const char *canvas,
                              reel_vec3 origin, reel_vec3 direction, reel_vec2 *result);

#endif
