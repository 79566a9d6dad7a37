/// The retro machine: a 240 x 160 screen, ten buttons and eight voices, in integer C that runs both
/// on the desktop and on a Game Boy Advance. Its art is listed in the game's `cartridge.reel`. A
/// function that is misused stops the game with a message.
#ifndef REEL_RETRO_H
#define REEL_RETRO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The width of the screen, in pixels.
#define REEL_RETRO_WIDTH 240

/// The height of the screen, in pixels.
#define REEL_RETRO_HEIGHT 160

/// One, in the fixed point of places, speeds and scales: a pixel, or a pixel a frame.
#define REEL_RETRO_ONE 256

/// A whole turn. Angles may be any `int`, and wrap.
#define REEL_RETRO_TURN 65536

/// What `reel_retro_sin` and `reel_retro_cos` give for 1.
#define REEL_RETRO_UNIT 4096

/// The most bytes in a save.
#define REEL_RETRO_SAVE_SIZE 1008

/// The value of `reel_retro_fade` at which the screen is black.
#define REEL_RETRO_BLACK 16

/// A running machine.
typedef struct reel_retro reel_retro;

/// Something that `cartridge.reel` names, from `reel_retro_find`. 0 is nothing.
typedef int reel_retro_asset;

/// A place or a speed, in units of `REEL_RETRO_ONE`. Y is up. @c_only
typedef struct reel_retro_vec3 {
    /// Its parts.
    int x, y, z;
} reel_retro_vec3;

/// A pixel of the screen, or of a stage's layers. Y is down. @c_only
typedef struct reel_retro_pixel {
    /// Its parts.
    int x, y;
} reel_retro_pixel;

/// The buttons, as bits.
typedef enum reel_button {
    /// The action "a": Space, X or the pad's A.
    REEL_BUTTON_A = 1,
    /// The action "b": Z, J or the pad's X.
    REEL_BUTTON_B = 2,
    /// The action "select": Right Shift or the pad's Back.
    REEL_BUTTON_SELECT = 4,
    /// The action "start": Enter or the pad's Start.
    REEL_BUTTON_START = 8,
    /// The action "move_x", to the right.
    REEL_BUTTON_RIGHT = 16,
    /// The action "move_x", to the left.
    REEL_BUTTON_LEFT = 32,
    /// The action "move_y", forward.
    REEL_BUTTON_UP = 64,
    /// The action "move_y", back.
    REEL_BUTTON_DOWN = 128,
    /// The action "r": E, C or the pad's right bumper.
    REEL_BUTTON_R = 256,
    /// The action "l": Q or the pad's left bumper.
    REEL_BUTTON_L = 512,
} reel_button;

/// Which of these buttons are held.
unsigned reel_retro_down(const reel_retro *retro, unsigned buttons);

/// Which of these buttons went down in this frame.
unsigned reel_retro_pressed(const reel_retro *retro, unsigned buttons);

/// How many frames have passed, at about 60 a second.
int reel_retro_frames(const reel_retro *retro);

/// A random whole number from `low` to `high`, both included and at most 65,535 apart.
int reel_retro_random(reel_retro *retro, int low, int high);

/// Finds a stage, sprite, picture, sound or song by its name, or an animation as "hero.run". It
/// takes a search, so keep what a frame needs often.
reel_retro_asset reel_retro_find(reel_retro *retro, const char *name);

/// Stops the game with a message.
void reel_retro_fail(reel_retro *retro, const char *message);

/// Changes to a screen, level, track or tower, and clears the overlay. It loads over the next 22
/// frames, which are black.
void reel_retro_enter(reel_retro *retro, reel_retro_asset stage);

/// Whether the stage is still loading.
bool reel_retro_is_loading(const reel_retro *retro);

/// Moves the screen's top left corner towards a pixel of the layers, by at most 8 pixels a frame
/// on each axis. In the frame of `reel_retro_enter` it goes all the way.
void reel_retro_scroll(reel_retro *retro, reel_retro_pixel corner);

/// The pixel of the layers that is at the screen's top left corner.
reel_retro_pixel reel_retro_corner(const reel_retro *retro);

/// Darkens everything, from 0 to `REEL_RETRO_BLACK`, until it is called again.
void reel_retro_fade(reel_retro *retro, int darkness);

/// Where a sprite is among the layers.
typedef enum reel_retro_plane {
    /// The engine that draws it decides. On its own it is over the front layer.
    REEL_RETRO_PLANE_AUTO,
    /// Over the back layer.
    REEL_RETRO_PLANE_BACK,
    /// Over the middle layer.
    REEL_RETRO_PLANE_MIDDLE,
    /// Over the front layer.
    REEL_RETRO_PLANE_FRONT,
    /// Over the overlay.
    REEL_RETRO_PLANE_TOP,
} reel_retro_plane;

/// How a sprite is drawn. @c_only
typedef struct reel_retro_sprite_def {
    /// A sprite, or one of its animations.
    reel_retro_asset art;
    /// The frames since the animation began. For a sprite itself, the column of its sheet.
    int time;
    /// The angle that it faces: 0 is towards the viewer, and a quarter turn is to the right.
    int facing;
    /// Multiplies its size, up to twice; 0 is as `REEL_RETRO_ONE`.
    int scale;
    /// A sprite to lay on the ground beneath it, half see-through.
    reel_retro_asset shadow;
    /// Where it is among the layers.
    reel_retro_plane plane;
} reel_retro_sprite_def;

/// Draws a sprite in this frame, with its origin at a pixel of the screen. Within a plane, later
/// covers earlier, and both cover what the engines draw.
void reel_retro_draw(reel_retro *retro, reel_retro_pixel position,
                     const reel_retro_sprite_def *def);

/// Writes ASCII text on the overlay, which has 30 x 20 cells and keeps what is put on it.
void reel_retro_print(reel_retro *retro, int column, int row, const char *text);

/// Writes a number on the overlay, padded with zeros to `digits`.
void reel_retro_print_number(reel_retro *retro, int column, int row, int number, int digits);

/// Puts a picture on the overlay, with its top left at a cell.
void reel_retro_stamp(reel_retro *retro, int column, int row, reel_retro_asset picture);

/// Clears whole rows of the overlay.
void reel_retro_clear(reel_retro *retro, int row, int rows);

/// Plays a sound on one of the two voices that songs leave free.
void reel_retro_play(reel_retro *retro, reel_retro_asset sound);

/// Starts a song, unless it is playing; 0 is silence.
void reel_retro_music(reel_retro *retro, reel_retro_asset song);

/// Keeps some bytes in the cartridge's RAM, or in `cartridge.sav` in the player's save folder. The
/// save before it survives a loss of power during the write.
void reel_retro_save(reel_retro *retro, const void *data, size_t size);

/// Reads the last save. False, with `data` untouched, unless there is one of this size.
bool reel_retro_load(const reel_retro *retro, void *data, size_t size);

/// The sine of an angle, in units of `REEL_RETRO_UNIT`.
int reel_retro_sin(int angle);

/// The cosine of an angle, in units of `REEL_RETRO_UNIT`.
int reel_retro_cos(int angle);

/// The angle whose sine and cosine are in this proportion; 0 if both are 0.
int reel_retro_atan2(int sine, int cosine);

/// Turns `angle` towards `target` the short way, by at most `step`. A sprite that faces the result
/// shows each direction in between.
int reel_retro_turn(int angle, int target, int step);

/// Moves `value` towards `target` by at most `step`.
int reel_retro_approach(int value, int target, int step);

#endif
