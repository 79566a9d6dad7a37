/// Looking into the renderer: experiments that find a bottleneck, the GPU's time and memory, and a
/// frame's draw calls one by one. The dashboard and the frame debugger are made of this.
#ifndef REEL_PROBE_H
#define REEL_PROBE_H

#include <reel/profiler.h>
#include <reel/render.h>

/// The most textures that are listed for a draw call.
#define REEL_MAX_CALL_TEXTURES 16

/// Ways to draw the 3D scene wrongly, on purpose. They combine.
typedef struct reel_experiments {
    /// Images are 2 x 2. If that is faster, the frame waits for texture memory.
    bool tiny_textures;
    /// Each draw call covers one pixel. If that is faster, the frame waits for pixels.
    bool one_pixel;
    /// No draw call is made. What time is left is the processor's.
    bool no_draws;
    /// Only the edges of triangles are drawn.
    bool wireframe;
    /// Each surface darkens a white frame: from cream for one, through red, to black for about ten.
    bool overdraw;
    /// Base colours show how many texels a pixel has: blue checks for one or fewer, green for two
    /// across, yellow for four and red for more.
    bool texel_density;
} reel_experiments;

/// What to find out in a frame. The overlay is no part of it. @c_only
typedef struct reel_render_probe {
    /// How to draw the scene.
    reel_experiments experiments;
    /// Lists and times each draw call, for `reel_renderer_calls`. Such a frame is slow.
    bool captures;
    /// The number of a call, from 1, to describe for `reel_renderer_call_details`; or 0.
    int chosen;
    /// Whether that call's pixels are tinted, and whether the later calls are left out.
    bool marks, stops;
    /// Gets a zone for each run of calls of one kind, unless NULL. @c_only
    reel_profiler *profiler;
} reel_render_probe;

/// One draw call.
typedef struct reel_draw_call {
    /// "mesh", "shadow", "sky", "filter" or "2D".
    const char *kind;
    /// The model that its mesh belongs to, or 0.
    uint64_t model;
    /// The names of its mesh, material and shader.
    char mesh[48], material[48], shader[48];
    /// How many copies of the mesh it drew, and how many indices or vertices the mesh has.
    int instances, count;
    /// The triangles of all the copies.
    int64_t triangles;
    /// The pixels that passed the depth test; -1 if the driver cannot count them.
    int64_t pixels;
    /// How long the GPU took. @unit s
    double seconds;
} reel_draw_call;

/// A texture that a draw call used.
typedef struct reel_call_texture {
    /// The name of its sampler, or "target" for the one that was drawn into.
    char name[48];
    /// For `reel_renderer_read_texture`.
    uint32_t id;
    /// Its size in texels.
    int width, height;
    /// The memory that it takes.
    int64_t bytes;
} reel_call_texture;

/// The state that a draw call was made with. @c_only
typedef struct reel_call_details {
    /// The switches that its shader was compiled with.
    const char *features;
    /// A line for each uniform: its name, a tab and its value.
    const char *uniforms;
    /// Its textures. @count texture_count
    reel_call_texture textures[REEL_MAX_CALL_TEXTURES];
    /// The bone palette of its first copy: three rows for each joint. @c_only
    const reel_vec4 *joints;
    /// How many it has of each.
    int texture_count, joint_count;
} reel_call_details;

/// What the renderer holds, and what the last frame did.
typedef struct reel_render_costs {
    /// The draw calls and their triangles, without the overlay's.
    reel_pass_stats drawn;
    /// The GPU's time for a recent frame with a probe; below 0 if it is not known. @unit s
    double gpu_seconds;
    /// The memory of all textures and frame buffers.
    int64_t texture_bytes;
    /// How many textures, buffers and shaders were made.
    int made_count;
    /// What the costliest of them was, such as "texture 512 x 512"; or empty.
    char made[64];
} reel_render_costs;

/// What the renderer holds, and what the last frame did.
reel_render_costs reel_renderer_costs(const reel_renderer *renderer);

/// The calls of the last frame that captured them.
const reel_draw_call *reel_renderer_calls(const reel_renderer *renderer, int *count);

/// The chosen call of the last frame, valid until the next; NULL if there was none.
const reel_call_details *reel_renderer_call_details(const reel_renderer *renderer);

/// Copies a texture as it is now into a new square image. NULL for an array of textures.
reel_image *reel_renderer_read_texture(reel_renderer *renderer, uint32_t id, int size,
                                       reel_error *error);

/// Takes the driver's next error or warning, if it has one. It keeps them from the first call on.
bool reel_renderer_next_message(reel_renderer *renderer, reel_error *message);

#endif
