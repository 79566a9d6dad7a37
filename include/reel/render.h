/// The renderer: draws a moment between two pictures with OpenGL 3.3 core or OpenGL ES 3.0. It
/// culls, sorts and instances by itself, and copies assets to the GPU when it first needs them.
#ifndef REEL_RENDER_H
#define REEL_RENDER_H

#include <reel/picture.h>
#include <reel/quality.h>

/// A kind of OpenGL.
typedef enum reel_gl_api {
    /// Desktop OpenGL if the machine has it, or else OpenGL ES.
    REEL_GL_API_ANY,
    /// OpenGL 3.3 core or later.
    REEL_GL_API_DESKTOP,
    /// OpenGL ES 3.0 or later.
    REEL_GL_API_ES,
} reel_gl_api;

/// An OpenGL context that needs no window and no display.
typedef struct reel_offscreen reel_offscreen;

/// Makes a context and makes it current on the calling thread.
reel_offscreen *reel_offscreen_create(reel_gl_api api, reel_error *error);

/// Frees a context; destroy its renderers first. Accepts NULL.
void reel_offscreen_destroy(reel_offscreen *offscreen);

/// What to draw.
typedef struct reel_frame {
    /// The store that holds what the pictures name. Items whose model it lacks are left out.
    const reel_assets *assets;
    /// The picture of the tick before, or NULL to draw `current` as it is.
    const reel_picture *previous;
    /// The newest picture.
    const reel_picture *current;
    /// The moment to draw, from 0 at `previous` to 1 at `current`.
    float blend;
    /// The size in pixels, from 1 x 1.
    int width, height;
    /// Whose camera and 2D to show, from 0, unless the picture splits the screen.
    int player;
    /// Unless NULL, a camera that is no player's: it has the whole frame, and nothing hides from
    /// it.
    const reel_picture_camera *camera;
    /// Replace the cameras of all `REEL_MAX_PLAYERS` players, unless NULL.
    const reel_picture_camera *player_cameras;
    /// The picture of the game's view, whose 2D goes over the game's; NULL for none.
    const reel_picture *view;
    /// The store that holds what the view's picture names.
    const reel_assets *view_assets;
    /// More 2D, over everything else; NULL for nothing.
    const struct reel_drawing *overlay;
    /// More images for the overlay, or NULL.
    const reel_assets *overlay_assets;
    /// What to find out about the frame, or NULL: see `reel/probe.h`.
    const struct reel_render_probe *probe;
    /// Name the controls of actions, such as `{jump}`, in text. With NULL the braces stay.
    const struct reel_controls *controls;
    /// The language that text is shown in, or NULL for the game's own: see `reel/translation.h`.
    const struct reel_translation *translation;
    /// How much work goes into it.
    reel_quality quality;
    /// Whether the frame also goes to the window of the context, which must be of this size.
    bool to_window;
    /// Whether it is one of a run of frames that someone watches. What is slow to load or bake then
    /// shows coarsely until it is ready; otherwise the frame waits for it.
    bool is_live;
} reel_frame;

/// A part of a frame, in pixels from its top left.
typedef struct reel_viewport {
    /// Its corner.
    int x, y;
    /// Its size.
    int width, height;
} reel_viewport;

/// What one pass over the scene drew.
typedef struct reel_pass_stats {
    /// Calls to OpenGL that draw.
    int draw_calls;
    /// Triangles that those calls held.
    int64_t triangles;
} reel_pass_stats;

/// What the last frame took.
typedef struct reel_render_stats {
    /// The scene from each camera and mirror, with the sky, the beams and the debug lines.
    reel_pass_stats scene;
    /// The scene from the sun, summed over `shadow_passes`.
    reel_pass_stats shadows;
    /// The scene from point and spot lights, summed over `light_shadow_passes`.
    reel_pass_stats light_shadows;
    /// The picture's 2D and the overlay.
    reel_pass_stats drawing;
    /// How many shadow cascades were drawn.
    int shadow_passes;
    /// How many shadow maps of lights were drawn: up to one for a spot and six for a point light.
    int light_shadow_passes;
    /// How many lights kept an older shadow because the frame's budget was spent.
    int stale_shadows;
    /// How often the scene was drawn: for players, mirrors and cameras' textures.
    int views;
    /// How many lights reached into the players' views.
    int visible_lights;
    /// How many items the camera saw some part of.
    int visible_items;
    /// The buffers, textures, programs and other OpenGL objects that are alive.
    int gl_objects;
    /// The quality that was used; never `REEL_QUALITY_AUTO` after a frame.
    reel_quality quality;
} reel_render_stats;

/// Shaders, frame buffers and the GPU's copies of assets. Its context must be current in each call.
typedef struct reel_renderer reel_renderer;

/// Makes a renderer on the current context.
reel_renderer *reel_renderer_create(reel_error *error);

/// Frees a renderer and all its OpenGL objects. Accepts NULL.
void reel_renderer_destroy(reel_renderer *renderer);

/// Draws a frame. An OpenGL error is a failure, after which the renderer can still be used.
bool reel_render(reel_renderer *renderer, const reel_frame *frame, reel_error *error);

/// Copies the last frame into a new, opaque image.
reel_image *reel_renderer_read(reel_renderer *renderer, reel_error *error);

/// What the last frame took.
reel_render_stats reel_renderer_stats(const reel_renderer *renderer);

/// What was wrong with one of the game's shaders or fonts in the last frame, as `file:line:column:
/// cause`; or NULL. The frame was drawn with the last version that worked, or without it.
const char *reel_renderer_problem(const reel_renderer *renderer);

/// The name and version of the OpenGL driver, for people to read.
const char *reel_renderer_device(const reel_renderer *renderer);

#endif
