/// The view: a game's `view.lua`, for its menus and all else that belongs to one machine. It is a
/// second world that runs once a frame and draws over the game. It is neither hashed nor rewound,
/// and it changes the game only by what it sends, which takes record.
/// @namespace view
#ifndef REEL_VIEW_H
#define REEL_VIEW_H

#include <reel/game.h>

/// The most bytes of text that go with one message.
#define REEL_MAX_MESSAGE_SIZE 4096

/// In the game: gives the view some text to read. It rewinds with the game.
void reel_view_publish_text(reel_world *world, const char *name, const char *text);

/// In the game: gives the view a number to read.
void reel_view_publish_number(reel_world *world, const char *name, double number);

/// In the game: gives the view a flag to read.
void reel_view_publish_flag(reel_world *world, const char *name, bool flag);

/// In the view: text that the game has published, or else `fallback`. It is valid until the game's
/// next tick. @optional fallback
const char *reel_view_text(reel_world *world, const char *name, const char *fallback);

/// In the view: a number that the game has published, or else `fallback`. @optional fallback
double reel_view_number(reel_world *world, const char *name, double fallback);

/// In the view: a flag that the game has published, or else `fallback`. @optional fallback
bool reel_view_flag(reel_world *world, const char *name, bool fallback);

/// In the view: sends a message to the game's `receive` callback, in its next tick, paused or not.
/// The name has up to 31 bytes. @optional text
void reel_view_send(reel_world *world, const char *name, const char *text);

/// In the view: holds one of the game's actions at a value, as a button on the screen does. 0 lets
/// it go. @default value=1 @optional player @index player
void reel_view_hold(reel_world *world, const char *action, float value, int player);

/// In the view: pauses the game, or lets it go on. @default paused=true
void reel_view_pause_game(reel_world *world, bool paused);

/// In the view: keeps the players' input from the game and frees the mouse, as a GUI with `menugui`
/// does by itself; or stops that. @default keep=true
void reel_view_keep_input(reel_world *world, bool keep);

/// In the view: whether the game is being played, and is neither frozen nor replayed. Otherwise
/// what the view sends is dropped.
bool reel_view_is_live(reel_world *world);

/// In the view: the number of the game's last tick.
int64_t reel_view_game_ticks(reel_world *world);

/// In the view: all of the window, in design units, as left, top, width and height.
reel_vec4 reel_view_area(reel_world *world);

#endif
