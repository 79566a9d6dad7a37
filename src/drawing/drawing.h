// The inside of a drawing, which the world fills and the renderer reads.
#ifndef REEL_DRAWING_PRIVATE_H
#define REEL_DRAWING_PRIVATE_H

#include <reel/drawing.h>
#include <reel/input_event.h>
#include <reel/typeface.h>

enum {
    DRAWING_NONE = -1,
    DRAWING_MAX_COMMANDS = 2000000,
    DRAWING_MAX_DEPTH = 64,
    DRAWING_MAX_POLYGON = 4096,
    DRAWING_MAX_POINTS = 8000000,
    DRAWING_MAX_FALLBACKS = 8,
    DRAWING_MAX_TEXT = 1 << 20,
    DRAWING_MAX_CHARS = 64 << 20,
};

typedef enum drawing_kind {
    DRAWING_FILL,
    DRAWING_RECT,
    DRAWING_CIRCLE,
    DRAWING_ARC,
    DRAWING_PATH,
    DRAWING_POLYGON,
    DRAWING_SPRITE,
    DRAWING_TEXT,
} drawing_kind;

// Whole pixels of an image.
typedef struct drawing_source {
    uint16_t left, top, right, bottom;
} drawing_source;

typedef struct drawing_figure {
    reel_color gradient;
    float thickness, radius;
    float from, to;
    int first_point, point_count;
} drawing_figure;

typedef struct drawing_sprite {
    int resource;
    drawing_source source;
    bool flip_x, flip_y, nearest;
} drawing_sprite;

// A box of `size` has its `origin` at `position`. Points are in the coordinates of the scope.
typedef struct drawing_command {
    int64_t key;
    uint16_t kind, anchor;
    int scope;
    float layer, rotation;
    reel_vec2 position, size, origin;
    reel_color color;
    union {
        drawing_figure figure;
        drawing_sprite sprite;
        int text;
    };
} drawing_command;

// Here and below, text is an offset into `chars`.
typedef struct drawing_text {
    int text, font_resource, texture_resource;
    reel_font font;
    reel_align align;
    reel_valign valign;
    reel_direction direction;
    float size, wrap, line_height, spacing, outline, radius, visible_width;
    reel_vec2 shadow, padding;
    reel_color gradient, outline_color, shadow_color, background, caret_color, selection_color;
    int shows_controls, caret, selection;
} drawing_text;

// What the files of a text def have become. Resources may be DRAWING_NONE, and `typeface` NULL.
typedef struct drawing_text_files {
    const reel_typeface *typeface;
    int font, texture;
} drawing_text_files;

// One push. Its placement and clip are its own; the rest includes what it inherits. A parent comes
// before its children.
typedef struct drawing_scope {
    int64_t key;
    int parent, depth;
    reel_vec2 position;
    float rotation, scale;
    reel_vec4 clip;
    float opacity, layer;
    reel_anchor anchor;
    reel_blend blend;
    int effect;
    uint16_t is_clipped;
    // A bit for each player who does not see it.
    uint16_t hidden_from;
} drawing_scope;

// An image, shader or font in the asset store; or for an id of 0, the canvas with this name.
typedef struct drawing_resource {
    reel_asset_id id;
    int name;
    // The world's index of the asset.
    int asset;
} drawing_resource;

// One use of a shader.
typedef struct drawing_effect {
    int resource, last_uniform;
    float time;
} drawing_effect;

typedef struct drawing_uniform {
    int name, previous;
    // An image or canvas, in place of numbers.
    int resource;
    reel_vec4 value;
} drawing_uniform;

// The end of one push into a canvas, with the hash of everything up to it.
typedef struct drawing_mark {
    uint64_t hash;
    int commands, points, chars, texts, scopes, effects, uniforms;
} drawing_mark;

// `center` is shown in the middle of the design area.
typedef struct drawing_camera {
    reel_vec2 center;
    float zoom, rotation;
    bool is_set, is_cut;
} drawing_camera;

#define DRAWING_LIST(type)                                                                         \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

// A canvas is the list of all that was drawn into it, so it is rewound like any other state.
typedef struct drawing_canvas {
    char name[64];
    bool follows_camera;
    // Whether it was emptied in this tick, so that what is in it can glide.
    bool is_fresh;
    reel_drawing *content;
} drawing_canvas;

struct reel_drawing {
    // NULL for the C heap.
    reel_arena *arena;
    int width, height;
    bool pixel_art;
    // The game time that this tick covered.
    float delta_time;
    drawing_camera cameras[REEL_MAX_PLAYERS];
    // Fonts for the text of the whole frame; 0 where there is none.
    reel_asset_id fallbacks[DRAWING_MAX_FALLBACKS];
    DRAWING_LIST(drawing_command) commands;
    DRAWING_LIST(reel_vec2) points;
    DRAWING_LIST(char) chars;
    DRAWING_LIST(drawing_text) texts;
    DRAWING_LIST(drawing_scope) scopes;
    DRAWING_LIST(drawing_resource) resources;
    DRAWING_LIST(drawing_effect) effects;
    DRAWING_LIST(drawing_uniform) uniforms;
    DRAWING_LIST(drawing_mark) marks;
    // Clearing keeps these, so that copying a canvas adds only what is new.
    DRAWING_LIST(drawing_canvas) canvases;
    // The innermost open push.
    int scope;
    char failure[256];
    // Whether the failure is a lack of memory.
    bool is_full;
};

// drawing.c

reel_drawing *drawing_create_in(reel_arena *arena);
// Keeps the first message, and returns false.
bool drawing_fail(reel_drawing *drawing, const char *format, ...) REEL_PRINTF(2);
bool drawing_fail_full(reel_drawing *drawing);
// Makes room for `more` items in one of the lists, or fails the drawing.
#define DRAWING_ROOM(drawing, list, more)                                                          \
    (REEL_RESERVE((drawing)->arena, (drawing)->list.items, (drawing)->list.capacity,               \
                  (drawing)->list.count + (more)) ||                                               \
     drawing_fail_full(drawing))
// Copies a def, or makes an empty one for NULL, and fills in its defaults; or fails the drawing.
bool drawing_resolve(reel_drawing *drawing, const reel_fields *fields, const void *def,
                     void *resolved);
// The index of a text or a resource, or DRAWING_NONE if the drawing fails.
int drawing_keep_text(reel_drawing *drawing, const char *text);
int drawing_keep_resource(reel_drawing *drawing, reel_asset_id id, const char *name, int asset);
// Accepts DRAWING_NONE, which is outside every push.
const drawing_scope *drawing_scope_at(const reel_drawing *drawing, int index);

static inline const char *drawing_chars(const reel_drawing *drawing, int offset) {
    return drawing->chars.items + offset;
}

// commands.c

// Takes a resolved def, and not its `source`, `frame` or `animation`.
void drawing_add_sprite(reel_drawing *drawing, int resource, drawing_source source,
                        reel_vec2 position, const reel_sprite_def *def);
// Checks a def's `source` against an image, and rounds it to whole pixels.
bool drawing_check_source(reel_drawing *drawing, reel_vec4 wanted, int width, int height,
                          drawing_source *source);
// Fills in the defaults, of which some are those of a bitmap font. `def` and `typeface` may be
// NULL.
bool drawing_resolve_text(const reel_text_def *def, const reel_typeface *typeface,
                          reel_text_def *resolved, reel_error *error);
// These two do not read the def's file and canvas names. A resource may be DRAWING_NONE.
void drawing_add_text(reel_drawing *drawing, const char *text, drawing_text_files files,
                      reel_vec2 position, const reel_text_def *def);
bool drawing_open_scope(reel_drawing *drawing, const reel_scope_def *def, int shader_resource,
                        float time);
void drawing_add_uniform(reel_drawing *drawing, const char *name, reel_vec4 value, int resource);

// canvas.c

// Ends one push into a canvas. One that drew nothing leaves nothing behind.
void drawing_add_mark(reel_drawing *drawing);
// Whether the drawing had this hash after `count` marks. Every drawing starts with none.
bool drawing_has_mark(const reel_drawing *drawing, int count, uint64_t hash);
uint64_t drawing_last_hash(const reel_drawing *drawing);
// Accepts a NULL drawing.
drawing_canvas *drawing_find_canvas(const reel_drawing *drawing, const char *name);
// Makes the drawing's canvases copies of these. False if memory runs out.
bool drawing_copy_canvases(reel_drawing *drawing, const drawing_canvas *canvases, int count);

#endif
