/// Drawings: lists of 2D shapes, sprites and text, as plain values. A picture carries one, and an
/// overlay is one. They need no world; games fill theirs through `reel/draw.h`. X runs to the
/// right and Y down, so angles turn clockwise.
#ifndef REEL_DRAWING_H
#define REEL_DRAWING_H

#include <reel/assets.h>
#include <reel/fields.h>

/// What a position is measured from. Whatever has an anchor ignores the 2D camera. In pixel art,
/// and in a canvas, the design area or the canvas stands for the window.
typedef enum reel_anchor {
    /// The anchor of the enclosing `push`; without one, the 2D world as the camera sees it.
    REEL_ANCHOR_NONE,
    /// The top left corner of the design area.
    REEL_ANCHOR_SCREEN,
    /// The window's top left corner.
    REEL_ANCHOR_TOP_LEFT,
    /// The middle of the window's top edge.
    REEL_ANCHOR_TOP,
    /// The window's top right corner.
    REEL_ANCHOR_TOP_RIGHT,
    /// The middle of the window's left edge.
    REEL_ANCHOR_LEFT,
    /// The middle of the window.
    REEL_ANCHOR_CENTER,
    /// The middle of the window's right edge.
    REEL_ANCHOR_RIGHT,
    /// The window's bottom left corner.
    REEL_ANCHOR_BOTTOM_LEFT,
    /// The middle of the window's bottom edge.
    REEL_ANCHOR_BOTTOM,
    /// The window's bottom right corner.
    REEL_ANCHOR_BOTTOM_RIGHT,
} reel_anchor;

/// How colours meet what is already there.
typedef enum reel_blend {
    /// As in the enclosing `push`; without one, `alpha`.
    REEL_BLEND_INHERIT,
    /// They cover it, as far as they are opaque.
    REEL_BLEND_ALPHA,
    /// They brighten it, like light.
    REEL_BLEND_ADD,
    /// They darken it, like tinted glass.
    REEL_BLEND_MULTIPLY,
    /// They make a canvas transparent again.
    REEL_BLEND_ERASE,
} reel_blend;

/// A built-in typeface.
typedef enum reel_font {
    /// DejaVu Sans.
    REEL_FONT_SANS,
    /// DejaVu Sans Bold.
    REEL_FONT_BOLD,
    /// DejaVu Sans Mono, whose characters are all 0.602 of the size wide.
    REEL_FONT_MONO,
    /// Reel's own pixel font, with capitals of 7 pixels. It is sharpest at sizes 10, 20, 30 and so
    /// on.
    REEL_FONT_PIXEL,
} reel_font;

/// The size at which a pixel of `REEL_FONT_PIXEL` is one unit.
#define REEL_PIXEL_FONT_SIZE 10

/// Which way a paragraph runs. Words in other scripts keep their own direction inside it.
typedef enum reel_direction {
    /// As its first letter does.
    REEL_DIRECTION_AUTO,
    /// From the left.
    REEL_DIRECTION_LEFT_TO_RIGHT,
    /// From the right.
    REEL_DIRECTION_RIGHT_TO_LEFT,
} reel_direction;

/// Which side of each line of text is at its position.
typedef enum reel_align {
    /// The side that its anchor is on; without one, the left. There, a paragraph that runs from
    /// right to left is flush right, within `wrap` if there is one.
    REEL_ALIGN_AUTO,
    /// The left end.
    REEL_ALIGN_LEFT,
    /// The middle.
    REEL_ALIGN_CENTER,
    /// The right end.
    REEL_ALIGN_RIGHT,
} reel_align;

/// Which level of a block of text is at its position.
typedef enum reel_valign {
    /// The side that its anchor is on; without one, the top.
    REEL_VALIGN_AUTO,
    /// The top of the first line.
    REEL_VALIGN_TOP,
    /// Half way down.
    REEL_VALIGN_MIDDLE,
    /// The bottom of the last line.
    REEL_VALIGN_BOTTOM,
} reel_valign;

/// How a 2D shape is drawn.
typedef struct reel_figure_def {
    /// Its colour. @default {1, 1, 1, 1}
    reel_color color;
    /// The colour that it fades to at its bottom; a line fades to it at its end.
    reel_color gradient;
    /// Draws only an outline, this wide. A line without it is 1 wide. @range 0..1000000
    float thickness;
    /// The radius of a rectangle's corners. Above 0, a line has round ends and bends.
    /// @range 0..1000000
    float radius;
    /// The point of a rectangle that is at its position, from {0, 0} at its top left to {1, 1}.
    reel_vec2 origin;
    /// Turns a rectangle about its origin. @unit rad
    float rotation;
    /// Higher layers cover lower ones. Within a layer, later covers earlier.
    float layer;
    /// What its position is measured from.
    reel_anchor anchor;
    /// Any number but 0 makes it glide from where the last tick drew a shape with the same key.
    int64_t key;
} reel_figure_def;

/// How a sprite is drawn.
typedef struct reel_sprite_def {
    /// Which frame of its sheet, counted along the rows. @index
    int frame;
    /// An animation of its sheet, which then chooses the frame.
    const char *animation;
    /// The game time at which the animation began. @unit s
    double since;
    /// The part of the image to draw, in place of a frame: left, top, width and height in pixels.
    reel_vec4 source;
    /// Its size, before `scale`. Without one, a pixel is a unit.
    reel_vec2 size;
    /// Multiplies its size. @default 1
    float scale;
    /// Its point that is at the position, from {0, 0} at its top left to {1, 1}.
    reel_vec2 origin;
    /// Turns it about its origin. @unit rad
    float rotation;
    /// Mirrors it in place, left to right or top to bottom.
    bool flip_x, flip_y;
    /// Whether its pixels have hard edges, as all do in a game with `pixel_art`.
    bool nearest;
    /// Multiplies its colours. @default {1, 1, 1, 1}
    reel_color color;
    /// Higher layers cover lower ones. Within a layer, later covers earlier.
    float layer;
    /// What its position is measured from.
    reel_anchor anchor;
    /// Any number but 0 makes it glide from where the last tick drew a sprite with the same key.
    int64_t key;
} reel_sprite_def;

/// How text is drawn.
typedef struct reel_text_def {
    /// The size of the font, which is about the height of a line. Without one, a bitmap font has
    /// its own. @default 24 @range 0..100000
    float size;
    /// Its colour. @default {1, 1, 1, 1}
    reel_color color;
    /// The colour that the letters fade to at their feet.
    reel_color gradient;
    /// An image file or a canvas that fills the letters. It is as high as a line, and repeats. Only
    /// in a game.
    const char *texture;
    /// Its typeface.
    reel_font font;
    /// A TrueType, OpenType or BMFont file, or the name of a font sheet, to use instead; `font`
    /// supplies what it lacks. Only in a game.
    const char *font_file;
    /// Which side of each line is at the position.
    reel_align align;
    /// Which level of the whole text is at the position.
    reel_valign valign;
    /// Lines that are wider break between words; 0 for no limit. @range 0..1000000
    float wrap;
    /// The distance between lines, as a multiple of the size. Without one, a bitmap font has its
    /// own. @default 1.2 @range 0..100
    float line_height;
    /// Is added to the space between letters. @range -10000..10000
    float spacing;
    /// Which way its paragraphs run.
    reel_direction direction;
    /// The width of a rim around the letters. @range 0..1000
    float outline;
    /// The colour of the rim. @default {0, 0, 0, 1}
    reel_color outline_color;
    /// How far a shadow falls to the right and down.
    reel_vec2 shadow;
    /// The colour of the shadow. @default {0, 0, 0, 0.6}
    reel_color shadow_color;
    /// The colour of a panel behind it, which fits the text.
    reel_color background;
    /// How far the panel reaches beyond the text. @default {8, 4} @range 0..100000
    reel_vec2 padding;
    /// The radius of the panel's corners. @range 0..100000
    float radius;
    /// Whether an action's name in braces, such as `{jump}`, becomes the name of its control, as it
    /// always does in a game. @c_only
    bool controls;
    /// Leaves braces as they are in a game, as text that a player has typed needs.
    bool verbatim;
    /// How many bytes of the text are before a caret, and before the other end of a selection.
    /// @range 0..2000000
    int caret, selection;
    /// The colours of the caret and the selection, which do not show without one.
    reel_color caret_color, selection_color;
    /// A wider text slides so that its caret stays within this width. It is not clipped.
    /// @range 0..1000000
    float visible_width;
    /// Turns it about its position. @unit rad
    float rotation;
    /// Higher layers cover lower ones. Within a layer, later covers earlier.
    float layer;
    /// What its position is measured from.
    reel_anchor anchor;
    /// Any number but 0 makes it glide from where the last tick drew text with the same key.
    int64_t key;
} reel_text_def;

/// What `push` applies to everything up to its `pop`, on top of any enclosing `push`.
typedef struct reel_scope_def {
    /// Where {0, 0} now is.
    reel_vec2 position;
    /// Turns everything about that point. @unit rad
    float rotation;
    /// Enlarges everything about that point. @default 1 @range 0..1000000
    float scale;
    /// Multiplies every alpha. @default 1 @range 0..1
    float opacity;
    /// Is added to every layer.
    float layer;
    /// The anchor of whatever names none.
    reel_anchor anchor;
    /// Hides what is outside this rectangle: left, top, width and height, in the new coordinates.
    reel_vec4 clip;
    /// How colours meet what is already there.
    reel_blend blend;
    /// The file of a fragment shader that colours everything. Only in a game.
    const char *shader;
    /// The name of a canvas to draw into. Nothing carries over from an enclosing `push`. Only in a
    /// game.
    const char *canvas;
    /// Any number but 0 makes it glide from where the last tick had a `push` with the same key.
    int64_t key;
} reel_scope_def;

/// A list of things to draw. Its functions take NULL for a def. One that is misused draws nothing
/// and leaves a message for `reel_drawing_failure`.
typedef struct reel_drawing reel_drawing;

/// Where a drawing lies in a window: `pixel = unit * scale + offset`, from the top left.
typedef struct reel_drawing_fit {
    /// Pixels in a design unit.
    float scale;
    /// The pixel at which the design area starts.
    reel_vec2 offset;
} reel_drawing_fit;

/// Makes an empty drawing whose units are pixels, or returns NULL if memory runs out.
reel_drawing *reel_drawing_create(void);

/// Frees a drawing. Accepts NULL.
void reel_drawing_destroy(reel_drawing *drawing);

/// Empties a drawing, and keeps its memory and its design area. Accepts NULL.
void reel_drawing_clear(reel_drawing *drawing);

/// Gives it a design area, which is fitted into the window; 0 x 0 makes its units pixels again.
void reel_drawing_set_design(reel_drawing *drawing, int width, int height, bool pixel_art);

/// Where the drawing lies in a window of this many pixels. Accepts NULL.
reel_drawing_fit reel_drawing_fit_window(const reel_drawing *drawing, int width, int height);

/// The first thing that went wrong since the drawing was cleared, or NULL.
const char *reel_drawing_failure(const reel_drawing *drawing);

/// Covers the whole window.
void reel_drawing_fill(reel_drawing *drawing, const reel_figure_def *def);

/// Adds a rectangle. Its outline lies inside it.
void reel_drawing_rect(reel_drawing *drawing, reel_vec2 position, reel_vec2 size,
                       const reel_figure_def *def);

/// Adds a circle. Its outline lies inside it.
void reel_drawing_circle(reel_drawing *drawing, reel_vec2 center, float radius,
                         const reel_figure_def *def);

/// Adds a slice of a circle, or with a thickness that part of its outline. Angle 0 points right.
void reel_drawing_arc(reel_drawing *drawing, reel_vec2 center, float radius, float from, float to,
                      const reel_figure_def *def);

/// Adds a straight line.
void reel_drawing_line(reel_drawing *drawing, reel_vec2 from, reel_vec2 to,
                       const reel_figure_def *def);

/// Adds a line through several points.
void reel_drawing_path(reel_drawing *drawing, const reel_vec2 *points, int count,
                       const reel_figure_def *def);

/// Adds a triangle or any other polygon whose edges do not cross.
void reel_drawing_polygon(reel_drawing *drawing, const reel_vec2 *points, int count,
                          const reel_figure_def *def);

/// Adds the `source` part of an image in the frame's asset store. Sheets belong to games, so the
/// def must have a `source`, and its `frame` and `animation` are not used.
void reel_drawing_sprite(reel_drawing *drawing, reel_asset_id image, reel_vec2 position,
                         const reel_sprite_def *def);

/// Adds UTF-8 text, in which `\n` starts a line.
void reel_drawing_text(reel_drawing *drawing, const char *text, reel_vec2 position,
                       const reel_text_def *def);

/// Moves, clips or fades all that is added up to the matching `reel_drawing_pop`.
void reel_drawing_push(reel_drawing *drawing, const reel_scope_def *def);

/// Ends the last `reel_drawing_push`.
void reel_drawing_pop(reel_drawing *drawing);

#endif
