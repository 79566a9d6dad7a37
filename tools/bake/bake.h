// `reel bake ao`: what its parts share.
#ifndef REEL_BAKE_H
#define REEL_BAKE_H

#include "../batch.h"
#include "layout.h"
#include "tracer.h"

typedef enum bake_target {
    BAKE_INTO_LIGHT_MAP,
    BAKE_INTO_COLOR,
    BAKE_INTO_VERTICES,
} bake_target;

// The command's flags. A zero size or distance is chosen to suit the input.
typedef struct bake_settings {
    int into, samples, size, padding, dome;
    double length, spread, dome_angle, softness, dirt, dirt_size, reach;
    reel_color color, dirt_color;
    const char *mask, *high;
    bool ground, unwrap, overwrite;
} bake_settings;

// The baking of one file.
typedef struct bake_job {
    bake_settings settings;
    reel_jobs *jobs;
    batch_progress progress;
    uint64_t seed;
    bool is_scene;
    // A copy of the input in which no two nodes share a mesh. It becomes the result.
    reel_model *model;
    // The images that were made for it.
    reel_image **images;
    int image_count;
    posed_model surface;
    // The input, whose pieces and triangles are numbered as those of `surface`.
    const posed_model *original;
    // All that casts; and the detailed model alone, or NULL.
    tracer *casters, *detail;
    tracer_fan fan;
    const reel_image *mask;
    reel_vec4 dark, dirty;
} bake_job;

// What is baked at one place.
typedef struct bake_sample {
    // Multiplies the linear colour.
    reel_vec3 light;
    // That of the detailed model, in the model's space.
    reel_vec3 normal;
} bake_sample;

// sample.c

// False where the place is buried, or has none of the detailed model near it.
bool bake_sample_at(const bake_job *job, const posed_place *place, uint64_t number,
                    bake_sample *sample);
// Says why no place at all could be baked.
bool bake_fail_unseen(const bake_job *job, reel_error *error);
// Runs `work` on all threads, and reports the progress from `from` to `to`.
void bake_run(bake_job *job, int count, reel_job work, void *context, double from, double to);

bool bake_into_vertices(bake_job *job, reel_error *error);

// One texture that is baked.
typedef struct bake_sheet {
    layout place;
    // The UV set that it is to be read with.
    int set;
    // The image that it multiplies in place, or -1 for a new one.
    int image;
} bake_sheet;

// sheets.c

// Decides on the textures, and lays out each. The caller frees their triangles, even if it fails.
// There is room for one more than the model has images.
bool bake_plan_sheets(bake_job *job, bake_sheet *sheets, int *count, reel_error *error);

// maps.c

bool bake_into_maps(bake_job *job, reel_error *error);

// rebuild.c

// Makes `job->model`, with room for new images.
bool bake_copy_model(bake_job *job, const reel_model *source);
// Adds an image to the model, and returns its index; or -1.
int bake_add_image(bake_job *job, int width, int height, reel_error *error);
// Writes a layout into a UV set, and splits the vertices on its seams. Pose the model again
// afterwards.
bool bake_store_uvs(bake_job *job, const layout *sheet, int set);

// tangents.c

// Gives a primitive flat normals if it has none, and tangents along a UV set.
bool bake_add_tangents(bake_job *job, reel_primitive *primitive, int set);
reel_vec3 bake_into_tangent_space(const posed_place *place, reel_vec3 direction);

// scene.c

// Joins what stands still in a scene file: what is baked, and what only casts.
bool bake_read_scene(const char *path, const char *folder, reel_model **baked, reel_model **casting,
                     reel_error *error);

// Leaves only the light map: the entities of a scene keep their own textures and lights.
void bake_strip_scene(reel_model *model);

#endif
