// A thin layer over the common part of OpenGL 3.3 core and ES 3.0, which counts live objects and
// turns failures into errors.
#ifndef REEL_RENDER_GL_H
#define REEL_RENDER_GL_H

#include <epoxy/gl.h>

#include <reel/error.h>

// What the current context can do.
typedef struct gl_device {
    bool es;
    bool modest;   // a mobile or integrated GPU
    bool software; // it draws on the CPU
    int max_size;  // of a texture or a target
    int max_samples;
    int max_float_samples; // of a GL_RGBA16F target
    bool float_targets;    // whether floats can be drawn into
    bool float_filter;     // whether 32-bit floats can be filtered
    float max_anisotropy;
    int live_objects;
    struct gl_probe *probe; // or NULL
    char name[256];
} gl_device;

bool gl_device_init(gl_device *device, reel_error *error);

// Sets `software` and `modest` from what the driver calls itself.
void gl_device_judge(gl_device *device, const char *renderer);

// Fails if OpenGL has recorded an error, and clears it. `doing` is like "drawing the sky".
bool gl_check(const char *doing, reel_error *error);

typedef enum gl_kind {
    GL_KIND_BUFFER,
    GL_KIND_VERTEX_ARRAY,
    GL_KIND_TEXTURE,
    GL_KIND_SAMPLER,
    GL_KIND_RENDERBUFFER,
    GL_KIND_FRAMEBUFFER,
    GL_KIND_PROGRAM,
} gl_kind;

GLuint gl_create(gl_device *device, gl_kind kind);

// Deletes an object and zeroes its name. Accepts a name of zero.
void gl_destroy(gl_device *device, gl_kind kind, GLuint *name);

// Both stages are compiled from the same pieces of text, with VERTEX or FRAGMENT defined, after
// the right #version and precisions. A compiler's message gives the index of the piece and the
// line within it.
typedef struct gl_program_def {
    const char *name;       // for errors
    const char *defines;    // lines of #define, or NULL
    const char *pieces[12]; // up to the first NULL
} gl_program_def;

// Returns 0 on failure.
GLuint gl_program_create(gl_device *device, const gl_program_def *def, reel_error *error);

// Rewrites the first error in what `gl_program_create` said as `name:line:column: cause`. False if
// it names no line.
bool gl_program_explain(const char *name, const char *log, reel_error *error);

typedef struct gl_texture_def {
    int width, height;
    GLenum format; // GL_R8, GL_RGBA8, GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24, or RG or RGBA floats
    const void *pixels; // packed rows, the first at v = 0; or NULL
    bool mipmaps;
    bool nearest;
} gl_texture_def;

// Makes an empty array texture of squares that clamps and has `levels` mipmaps, and leaves it
// bound. Returns 0 on failure.
GLuint gl_array_create(gl_device *device, GLenum format, int size, int layers, int levels,
                       reel_error *error);

// Makes a texture that clamps to its edge and leaves it bound. Returns 0 on failure.
GLuint gl_texture_create(gl_device *device, const gl_texture_def *def, reel_error *error);

typedef struct gl_target_def {
    int width, height;
    GLenum color_format; // 0 for only depth, which is then a texture
    GLenum depth_format; // 0 for only colour
    int samples;         // 0 for no multisampling; the colour is then a texture
    int depth_is_read;   // 1 makes the depth of a target with colour a texture too
} gl_target_def;

// Something to draw into. Starts zeroed.
typedef struct gl_target {
    gl_target_def def;
    GLuint framebuffer, texture, depth_texture, color_buffer, depth_buffer;
} gl_target;

// Remakes the target unless it matches `def` already, and binds it.
bool gl_target_prepare(gl_device *device, gl_target *target, gl_target_def def, reel_error *error);

// Binds the target and sets the viewport to all of it.
void gl_target_bind(const gl_target *target);

// Copies GL_COLOR_BUFFER_BIT or GL_DEPTH_BUFFER_BIT or both, stretching colour to fit.
void gl_target_copy(const gl_target *from, const gl_target *to, GLbitfield buffers);

void gl_target_free(gl_device *device, gl_target *target);

// Binds a texture to a unit, with a sampler object or, for 0, the texture's own settings.
void gl_bind_texture(int unit, GLuint texture, GLuint sampler);

void gl_bind_array(int unit, GLuint texture);

void gl_set(GLenum capability, bool enabled);

// What a draw call is for, which says how the developer's experiments treat it.
typedef enum gl_role {
    GL_ROLE_MESH,     // surfaces or particles, from a camera
    GL_ROLE_SHADOW,   // depth, from a light
    GL_ROLE_BACKDROP, // the sky
    GL_ROLE_FILTER,   // turns one picture into another; never skipped
    GL_ROLE_FLAT,     // 2D and debug lines
} gl_role;

typedef struct gl_call {
    gl_role role;
    const char *name; // of the mesh, or of what it does
    GLenum mode;
    int count;         // of indices, or without them of vertices
    GLenum index_type; // 0 for no indices
    int instances;     // 0 stands for 1
    // What only the frame debugger reads. Joints are three rows of four, for the first instance.
    uint64_t model;
    const char *material;
    const float *joints;
    int joint_count;
} gl_call;

// Every draw call goes through here, so that the dashboard and the frame debugger see it.
void gl_draw(gl_device *device, const gl_call *call);

// The same, unseen by them.
void gl_draw_plainly(const gl_call *call);

#endif
