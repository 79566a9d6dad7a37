/// 2D drawing in a game, over its 3D scene. What a tick draws is shown until the next tick, so draw
/// everything in each `draw` callback. Positions are in design units, from the top left of the
/// design area, whatever the size of the window.
#ifndef REEL_DRAW_H
#define REEL_DRAW_H

#include <reel/drawing.h>
#include <reel/game.h>
#include <reel/typeface.h>

/// How an image is cut into frames.
typedef struct reel_sheet_def {
    /// The size of one frame, in pixels. @range 1..16384
    reel_vec2 frame_size;
    /// The pixels around all the frames. @range 0..16384
    int margin;
    /// The pixels between two frames. @range 0..16384
    int spacing;
} reel_sheet_def;

/// An animation of a sheet.
typedef struct reel_sheet_animation_def {
    /// Its frames, in order. @count frame_count @index
    const int *frames;
    /// How many frames it has.
    int frame_count;
    /// Frames a second. @default 10 @range 0.001..1000 @unit Hz
    float rate;
    /// Whether it stays on its last frame, instead of starting again.
    bool once;
} reel_sheet_animation_def;

/// The 2D camera.
typedef struct reel_draw_camera_def {
    /// The point of the 2D world that is in the middle of the screen.
    reel_vec2 center;
    /// How much it enlarges. @default 1 @range 0.0001..10000
    float zoom;
    /// How far it is turned. @unit rad
    float rotation;
    /// A part of the world that it does not look beyond: left, top, width and height.
    reel_vec4 limits;
    /// Jumps there: no frame shows it on its way.
    bool cut;
    /// Whose camera it is. Those who have none share the first player's. @range 0..3 @index
    int player;
} reel_draw_camera_def;

/// A canvas: an image that the game draws.
typedef struct reel_canvas_def {
    /// Its size in whole design units; without one, that of the design area. @range 0..16384
    reel_vec2 size;
    /// Whether a unit is one hard-edged pixel. Otherwise it is as sharp as the screen.
    bool pixel_art;
    /// Whether what has no anchor is drawn into it through the 2D camera.
    bool camera;
} reel_canvas_def;

/// The size of the design area.
reel_vec2 reel_draw_size(reel_world *world);

/// Covers the whole window, or canvas. An opaque fill hides the 3D scene, which then costs nothing.
/// @optional def
void reel_draw_fill(reel_world *world, const reel_figure_def *def);

/// Draws a rectangle. Its outline lies inside it. @optional def
void reel_draw_rect(reel_world *world, reel_vec2 position, reel_vec2 size,
                    const reel_figure_def *def);

/// Draws a circle. Its outline lies inside it. @optional def
void reel_draw_circle(reel_world *world, reel_vec2 center, float radius,
                      const reel_figure_def *def);

/// Draws a slice of a circle, or with a thickness that part of its outline. Angle 0 points right.
/// @optional def
void reel_draw_arc(reel_world *world, reel_vec2 center, float radius, float from, float to,
                   const reel_figure_def *def);

/// Draws a straight line. @optional def
void reel_draw_line(reel_world *world, reel_vec2 from, reel_vec2 to, const reel_figure_def *def);

/// Draws a line through several points. @optional def
void reel_draw_path(reel_world *world, const reel_vec2 *points, int count,
                    const reel_figure_def *def);

/// Draws a triangle or any other polygon whose edges do not cross. @optional def
void reel_draw_polygon(reel_world *world, const reel_vec2 *points, int count,
                       const reel_figure_def *def);

/// Draws text, in which `\n` starts a line. An action's name in braces, such as `{jump}`, shows the
/// player's control for it, and `{{` shows a brace. @optional def
void reel_draw_text(reel_world *world, const char *text, reel_vec2 position,
                    const reel_text_def *def);

/// Cuts an image into characters. From then on, `name` can be given as a `font_file`.
void reel_draw_font_sheet(reel_world *world, const char *name, const char *image,
                          const reel_font_sheet_def *def);

/// Adds a font that supplies the characters which the font of any text lacks, ahead of those that
/// are installed on the player's machine.
void reel_draw_fallback_font(reel_world *world, const char *font_file);

/// Draws an image file, a frame of a sheet, or a canvas. @optional def
void reel_draw_sprite(reel_world *world, const char *image, reel_vec2 position,
                      const reel_sprite_def *def);

/// The size of an image file in pixels, or of a canvas.
reel_vec2 reel_draw_image_size(reel_world *world, const char *image);

/// Cuts an image into frames. From then on a sprite of it is one frame.
void reel_draw_sheet(reel_world *world, const char *image, const reel_sheet_def *def);

/// Names an animation of a sheet, or changes it.
void reel_draw_animation(reel_world *world, const char *image, const char *name,
                         const reel_sheet_animation_def *def);

/// The seconds that an animation takes to show each of its frames once.
double reel_draw_animation_length(reel_world *world, const char *image, const char *name);

/// Moves, clips, fades or redirects all that is drawn up to the matching `pop`. @optional def
void reel_draw_push(reel_world *world, const reel_scope_def *def);

/// Ends the last `push`.
void reel_draw_pop(reel_world *world);

/// A `push` whose content only one player sees. @index player
void reel_draw_push_player(reel_world *world, int player);

/// Sets a `float`, `int`, `bool` or vector uniform of the shader, for the whole of its `push`.
/// @optional y z w
void reel_draw_uniform(reel_world *world, const char *name, float x, float y, float z, float w);

/// Sets a `sampler2D` uniform of the shader to an image file or a canvas.
void reel_draw_uniform_image(reel_world *world, const char *name, const char *image);

/// Makes a transparent canvas, or empties the one with this name. It keeps what is drawn into it
/// from tick to tick. @optional def
void reel_draw_canvas(reel_world *world, const char *name, const reel_canvas_def *def);

/// Frees a canvas.
void reel_draw_remove_canvas(reel_world *world, const char *name);

/// Sets the 2D camera, through which all that has no anchor is seen. Call it once, or in every
/// tick. Until then, and after a switch of level, the 2D world is the design area.
void reel_draw_camera(reel_world *world, const reel_draw_camera_def *def);

/// The point of the 2D world that is at a point of the design area, such as the pointer.
/// @optional player @index player
reel_vec2 reel_draw_to_world(reel_world *world, reel_vec2 point, int player);

/// Where a point of the 2D world is in the design area. @optional player @index player
reel_vec2 reel_draw_to_screen(reel_world *world, reel_vec2 point, int player);

#endif
