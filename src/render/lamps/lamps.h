// Point and spot lights in one view: which reach it, their shadows and images, and the table that
// tells each pixel of those near it.
#ifndef REEL_RENDER_LAMPS_H
#define REEL_RENDER_LAMPS_H

#include "render/lighting.h"

struct view_job;

enum {
    LAMP_COLUMNS = 40,
    LAMP_ROWS = 24,
    LAMP_SLICES = 16,
    LAMP_CELLS = LAMP_COLUMNS * LAMP_ROWS * LAMP_SLICES,
    SHADOW_LEVELS = 3,
    MAX_LAMP_IMAGES = 16,
    LAMP_IMAGE_SIZE = 512,
};

// Where a lamp's shadow and image are seen from.
typedef struct lamp_pose {
    reel_vec3 position; // in the world
    reel_quat rotation;
    float range;
    float tangent; // of half a shadow map's field of view, which has a margin for the blur
    float blur;    // its radius in texels
    int level;     // the first mipmap that is drawn: a wide blur has no use for the finer ones
} lamp_pose;

// A light that reaches the view.
typedef struct view_lamp {
    const reel_picture_light *light;
    reel_vec3 position, axis;
    reel_vec3 center; // of a ball around all that it lights
    float radius;
    float importance;
    int shadow_layer, image_layer; // or -1
    lamp_pose pose;
    int index; // in the table
} view_lamp;

// One layer of the array of shadow maps. A point light has six in a row.
typedef struct shadow_layer {
    uint64_t key; // of its light, or 0
    int face, face_count;
    uint64_t stamp;       // of what it shows, or 0
    uint64_t used_view;   // the last to need it
    uint64_t drawn_frame; // in which it was last brought up to date
    lamp_pose pose;
} shadow_layer;

typedef struct shadow_cache {
    GLuint maps, framebuffers[2];
    int size, levels, layer_count;
    gl_target depth, moments[SHADOW_LEVELS][2];
    shadow_layer layers[MAX_SHADOW_LAYERS];
} shadow_cache;

typedef struct image_cache {
    GLuint maps;
    int layer_count;
    reel_asset_id ids[MAX_LAMP_IMAGES];
    uint64_t used_views[MAX_LAMP_IMAGES];
} image_cache;

// Starts zeroed, and keeps its memory from view to view.
typedef struct lamp_set {
    view_lamp *lamps; // the most important first
    int count, capacity;
    uint64_t view_serial, frame_serial;
    int updates; // shadow maps that were redrawn in this frame
    shadow_cache shadows;
    image_cache images;
    uint16_t *cell_lamps; // `lights_in_cell` places for each cell
    uint8_t cell_counts[LAMP_CELLS];
    reel_vec4 *table;
    int cell_capacity, table_capacity;
    GLuint table_texture;
} lamp_set;

// lamps.c

// Makes all of it ready for a view, and adds to the job's features. It draws into other targets.
bool lamps_prepare(struct view_job *job, frame_uniforms *uniforms, reel_error *error);
void lamps_bind(const lamp_set *set, const quality_preset *preset);
void lamps_free(lamp_set *set, gl_device *device);

static inline bool lamp_is_spot(const view_lamp *lamp) {
    return lamp->light->outer_angle > 0;
}

// cells.c

// Fills `cell_lamps` and `cell_counts`, and describes the grid in `uniforms`.
bool lamps_fill_cells(lamp_set *set, const camera_view *view, int most_in_cell,
                      frame_uniforms *uniforms);

// shadows.c

// Gives layers to the lamps that cast shadows, and redraws those that are out of date.
bool lamps_update_shadows(struct view_job *job, frame_uniforms *uniforms, reel_error *error);
void shadow_cache_free(shadow_cache *cache, gl_device *device);

// images.c

// Gives layers to the lamps that project images.
bool lamps_update_images(lamp_set *set, gl_device *device, const reel_assets *assets,
                         reel_error *error);

// beams.c

// Adds the light that shows in the air to the job's target.
bool lamps_draw_beams(struct view_job *job, reel_error *error);

#endif
