// What watches the GL helpers: a ledger of what they make, and each call that they draw.
#ifndef REEL_RENDER_PROBE_H
#define REEL_RENDER_PROBE_H

#include <reel/probe.h>

#include "render/gl.h"

enum {
    // The GPU answers a few frames late.
    PROBE_TIMERS = 4
};

// A texture, a render buffer or a program.
typedef struct probe_entry {
    gl_kind kind;
    GLuint name;
    gl_texture_def texture;
    int64_t bytes;
    bool is_array, is_uploaded, is_shrunk;
    // A stand-in of the same size, for the texel density.
    GLuint tinted;
    // Of a program.
    char label[48];
    char *features;
} probe_entry;

typedef struct gl_probe {
    gl_device *device;
    probe_entry *entries;
    int entry_count, entry_capacity;
    reel_render_costs costs;
    int made_rank;

    // In force from the start of a frame up to its overlay.
    reel_render_probe wanted;
    bool is_watching, is_timing;
    const char *zone;
    int outer_zones;
    reel_draw_call *calls;
    int call_count, call_capacity;
    reel_call_details details;
    bool has_details;
    reel_bytes features, uniforms, joints;
    GLuint timers[PROBE_TIMERS][2], queries[2];
    int64_t timed_frames;
    GLuint viewer, no_vertices;
    bool hears_messages;
} gl_probe;

// probe.c

void probe_init(gl_probe *probe, gl_device *device);
void probe_free(gl_probe *probe);
// `wanted` may be NULL. Returns whether pictures that were kept from earlier frames are now wrong.
bool probe_start_frame(gl_probe *probe, const reel_render_probe *wanted);
// The next three accept NULL.
void probe_stop_watching(gl_probe *probe);
// The grey that the scene is cleared to.
float probe_ground(const gl_probe *probe);
// False if the caller must draw it, as it is.
bool probe_draw(gl_probe *probe, const gl_call *call);
bool probe_next_message(gl_probe *probe, reel_error *message);

// ledger.c. Those that note something accept NULL.

void probe_note_image(gl_probe *probe, gl_kind kind, GLuint name, const gl_texture_def *def,
                      int copies);
void probe_note_program(gl_probe *probe, GLuint name, const gl_program_def *def);
void probe_note_buffer(gl_probe *probe);
void probe_note_end(gl_probe *probe, gl_kind kind, GLuint name);
// NULL if it is not known. Valid until something is made or destroyed.
probe_entry *probe_find(const gl_probe *probe, gl_kind kind, GLuint name);

// experiments.c

void probe_shrink_textures(gl_probe *probe, bool is_shrunk);
void probe_experiment(gl_probe *probe, const gl_call *call);
// Draws a call again, so that it tints what it covered.
void probe_mark(const gl_call *call);

// details.c

void probe_describe(gl_probe *probe, const gl_call *call);
reel_image *probe_read_texture(gl_probe *probe, GLuint texture, int size, reel_error *error);

#endif
