// Particles and decals. They are worked out once a frame from the picture's events, and then drawn
// by each view.
#ifndef REEL_RENDER_EFFECTS_H
#define REEL_RENDER_EFFECTS_H

#include <reel/particles.h>
#include <reel/render.h>

#include "render/programs.h"

// These programs draw no meshes, so some features of meshes have another meaning in them.
enum {
    FEATURE_GRID = FEATURE_MORPH,
    FEATURE_SOFT = FEATURE_MASK,
    FEATURE_WATER = FEATURE_SKIN
};

enum {
    // The images of games that one draw call of particles can use, besides the atlas.
    IMAGE_SLOTS = 3,
    UNIT_ATLAS = IMAGE_SLOTS,
    UNIT_EFFECT_TABLE = UNIT_MORPHS,
    FORMS_OF_A_SPRITE = 4
};

typedef struct effect_texture {
    uint64_t hash;
    GLuint texture;
    int idle_frames;
} effect_texture;

// What the particles of one emitter need of a draw call.
typedef struct particle_style {
    int texture; // among the effect textures, or -1 for the atlas
    uint32_t features;
    bool is_soft, is_haze;
} particle_style;

// A corner of a triangle that was cut from a model.
typedef struct decal_corner {
    reel_vec3 shares; // of the corners of the model's triangle
    reel_vec2 uv;
    float fade;
} decal_corner;

typedef struct decal_triangle {
    int node, primitive, first_index;
    decal_corner corners[3];
} decal_triangle;

// The triangles of one decal, which are kept for as long as pictures have it.
typedef struct decal_shape {
    uint64_t key, signature;
    decal_triangle *triangles;
    int count, capacity;
} decal_shape;

typedef struct decal_run {
    GLuint texture;
    int first, count; // of vertices
} decal_run;

// Starts zeroed.
typedef struct effect_set {
    GLuint atlas;
    effect_texture *textures;
    int texture_count, texture_capacity;

    reel_particles particles;
    // A particle's label is where its style starts in `rows`, and its index in `styles`.
    reel_vec4 *rows;
    particle_style *styles;
    int row_count, row_capacity, style_capacity;
    bool has_soft, has_haze;
    uint32_t *indices;
    int index_capacity;
    GLuint particle_table, vertex_array, index_buffer;

    decal_shape *shapes, *spare_shapes;
    int shape_count, shape_capacity, spare_shape_capacity;
    reel_vec4 *decal_rows;
    decal_run *decal_runs;
    int decal_row_count, decal_row_capacity, decal_run_count, decal_run_capacity;
    GLuint decal_table;
} effect_set;

struct view_job;

// effects.c

// Once a frame. Positions count from the origin of this first view.
bool effects_prepare(struct view_job *job, reel_error *error);
void effects_free(effect_set *set, gl_device *device);

// The index of an image's texture, which is premultiplied; -1 on failure.
int effects_find_texture(struct view_job *job, const reel_effect_image *image, reel_error *error);

// The first cell of a sprite in the atlas, and how many forms it has.
reel_vec2 effects_sprite_cells(reel_effect_sprite sprite);

// Makes a program current and gives it the view's projection. NULL on failure.
const program *effects_use(struct view_job *job, program_kind kind, uint32_t features,
                           reel_error *error);
void effects_bind(const program *shader, const char *sampler, int unit, GLuint texture);
void effects_send(const program *shader, const char *uniform, const reel_vec4 *values, int count);
void effects_draw(struct view_job *job, const gl_call *call);

// particle_table.c

bool particles_gather(struct view_job *job, reel_error *error);

// particle_pass.c

// The pass of all that is blended: haze, then see-through meshes and particles from back to front.
bool effects_draw_blended(struct view_job *job, reel_error *error);

// Draws the blended things that are across the surface of `job->water` into the bound target.
bool effects_draw_across_water(struct view_job *job, reel_error *error);

// decals.c

bool decals_gather(struct view_job *job, reel_error *error);
bool decals_draw(struct view_job *job, reel_error *error);

#endif
