// The inside of the 2D renderer.
#ifndef REEL_RENDER_PAINT_H
#define REEL_RENDER_PAINT_H

#include "render/draw/atlas.h"
#include "render/draw/painter.h"
#include "render/draw/shapes.h"

enum {
    PAINT_MAX_UNIFORMS = 64,
    // Texture units after the first are for a shader's own images.
    PAINT_UNITS = 8,
};

// What a resource is on the GPU.
typedef struct paint_image {
    GLuint texture;
    int width, height;
    // Texels in a unit of a sprite's `source`.
    reel_vec2 density;
    bool is_hard;
    // One of these is NULL.
    const reel_image *pixels;
    struct paint_canvas *canvas;
} paint_image;

typedef struct paint_cached_image {
    reel_asset_id id;
    GLuint texture;
} paint_cached_image;

typedef struct paint_uniform {
    char name[64];
    GLint location;
    GLenum type;
} paint_uniform;

typedef struct paint_program {
    GLuint name;
    GLint to_clip, to_units, time;
    paint_uniform uniforms[PAINT_MAX_UNIFORMS];
    int uniform_count;
} paint_program;

// A game's shader file. `program` is the last version that compiled.
typedef struct paint_shader {
    uint64_t name_hash, last_frame;
    reel_asset_id id;
    paint_program program;
    reel_error problem;
} paint_shader;

// The texture of a canvas, which holds its first `marks` marks.
typedef struct paint_canvas {
    uint64_t name_hash, last_frame;
    gl_target target;
    int marks;
    // Whose 2D camera it was last drawn with.
    int player;
    // They are made only if it is shown shrunk.
    bool has_mipmaps;
    // `setting` hashes all else that its pixels depend on.
    uint64_t hash, setting;
} paint_canvas;

// A scope at this moment. `place` leads to the coordinates of an anchor or the camera.
typedef struct paint_scope {
    placement place;
    paint_clip own_clip;
    const paint_clip *clip;
} paint_scope;

typedef struct paint_order {
    float layer;
    int command;
} paint_order;

// The things of the last tick that had one key and kind, of which `next` is the first unclaimed.
typedef struct paint_key {
    int64_t key;
    int kind, next;
} paint_key;

struct painter {
    gl_device *device;
    // The view has assets and canvases of its own. NULL until there is one.
    painter *view;
    paint_batch batch;
    reel_typesetter *typesetter;
    glyph_atlas *atlas;
    // The second is made when letters first have a texture.
    paint_program plain, lettering;
    // Pixel art is drawn here, and then enlarged.
    gl_target small;
    DRAWING_LIST(paint_cached_image) cached_images;
    paint_cached_image live_images[REEL_MAX_FEEDS];
    DRAWING_LIST(paint_shader) shaders;
    DRAWING_LIST(paint_canvas) canvases;
    const reel_assets *swept_assets;
    uint64_t swept_at, frame_number;
    reel_error problem;
    // Room for the pass that is being drawn.
    DRAWING_LIST(paint_image) images;
    DRAWING_LIST(paint_scope) scopes;
    DRAWING_LIST(paint_order) order;
    DRAWING_LIST(paint_key) keys;
    DRAWING_LIST(int) key_chains, partners;
    DRAWING_LIST(reel_vec2) points;
    reel_bytes text, translated;
};

// One drawing on its way into one target.
typedef struct paint_pass {
    painter *painter;
    const reel_frame *frame;
    const reel_drawing *drawing;
    // What things glide from, or NULL.
    const reel_drawing *previous;
    const gl_target *target;
    // Whether the top row comes first, as in an image.
    bool is_texture;
    // Whether edges are hard.
    bool is_hard;
    reel_drawing_fit fit;
    drawing_camera camera;
    // The seconds by which this moment is before the end of the tick.
    float lag;
    // What is in the target already.
    int first_mark;
} paint_pass;

// One command at this moment. `place` leads from its scope to pixels.
typedef struct paint_item {
    drawing_command command;
    // What it glides from, or NULL.
    const drawing_command *before;
    placement place;
    float scale, opacity;
} paint_item;

// painter.c

// Keeps the frame's first problem.
void paint_report(painter *self, const char *format, ...) REEL_PRINTF(2);

// pass.c

void paint_run_pass(const paint_pass *pass);
// Makes a target ready for the batch, with the plain program.
void paint_begin(const paint_pass *pass);
// From 0 at the left or top to 1 at the right or bottom.
reel_vec2 paint_anchor_side(reel_anchor anchor);

// glide.c

// Fills `partners` with the index in the previous drawing of each command, then of each scope, or
// DRAWING_NONE. False if nothing glides.
bool paint_find_partners(const paint_pass *pass);
void paint_glide_command(const paint_pass *pass, paint_item *item, const drawing_command *before);
placement paint_glide_scope(const paint_pass *pass, const drawing_scope *scope,
                            const drawing_scope *before);
drawing_camera paint_glide_camera(const reel_frame *frame);

// figures.c

paint_brush paint_brush_for(const paint_pass *pass, const paint_item *item, reel_color color);
void paint_figure(const paint_pass *pass, const paint_item *item);
void paint_sprite(const paint_pass *pass, const paint_item *item);

// text.c

void paint_text(const paint_pass *pass, const paint_item *item);

// images.c

// Fills `images`, one for each resource. Those that are not images have no texture.
bool paint_find_images(const paint_pass *pass);
paint_texture paint_image_texture(const paint_image *image, bool is_hard, bool is_shrunk);
// Frees the textures of images that the store, which may be NULL, does not hold.
void paint_sweep_images(painter *self, const reel_assets *assets);

// canvases.c

// Brings the canvases that the picture shows up to date. `scale` is the pixels in a design unit.
bool paint_update_canvases(const paint_pass *screen, float scale, reel_error *error);
// The same for one canvas of the picture, by name.
bool paint_update_canvas(const paint_pass *screen, const char *name, float scale,
                         reel_error *error);
paint_canvas *paint_find_canvas(painter *self, const char *name);
// Frees the canvases that the drawing, which may be NULL, does not have.
void paint_sweep_canvases(painter *self, const reel_drawing *drawing);

// programs.c

// `effect` is the text of a game's shader, or NULL for the plain program.
bool paint_program_create(painter *self, paint_program *program, const char *name,
                          const char *effect, reel_error *error);
// Uses the program of an effect, or the plain one for DRAWING_NONE.
void paint_use_effect(const paint_pass *pass, int effect);
// Uses the program that fills letters with an image, of which one copy lies in `tile`.
void paint_use_lettering(const paint_pass *pass, const paint_image *image, paint_box tile);
// Frees the shaders that were not just used, and that the store, which may be NULL, does not hold.
void paint_sweep_shaders(painter *self, const reel_assets *assets);

#endif
