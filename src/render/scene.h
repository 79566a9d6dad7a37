// The scene: a moment between two pictures, flattened into parts that are ready to cull and draw.
#ifndef REEL_RENDER_SCENE_H
#define REEL_RENDER_SCENE_H

#include "draw/painter.h"
#include "gpu_assets.h"

// What vertex.glsl reads for each copy of a primitive.
typedef struct instance {
    reel_vec4 rows[3];
    reel_vec4 color;
    reel_vec3 glow;
    float pose; // where its entry in the table of poses starts
    float metallic, roughness;
    reel_vec2 repeat;
} instance;

// What parts must have in common to share a draw call.
typedef struct scene_batch {
    const gpu_primitive *primitive;
    const reel_material *material;
    GLuint texture; // replaces the base colour map, unless 0
    uint32_t features;
    bool nearest, mirrored;
    bool faded; // blended only because of its tint
    int look;   // the number, from 1, of a material's stage among the scene's looks; or 0
    uint64_t look_key;
    int coat; // above 0, it is blended onto a solid stage of the same part, in this order
    int feed; // the number of a camera's texture that it shows, or 0
    int next; // of the same primitive, or -1
    const reel_picture_screen *screen;  // whose canvas `texture` is, or NULL
    const struct terrain_look *terrain; // that shades it in place of its material, or NULL
    // If `primitive` is a baked copy: its light map, and the maps of the primitive that it copies.
    GLuint light_map;
    const GLuint *maps;
} scene_batch;

static inline const GLuint *batch_maps(const scene_batch *batch) {
    return batch->maps ? batch->maps : batch->primitive->maps;
}

// One primitive of one node of one item.
typedef struct scene_part {
    extent_box box;
    int batch, item;
    bool casts_shadow;
    uint8_t hidden_from; // a bit for each player
    uint8_t only_for;    // unless 0, the players who alone see it
    uint64_t stamp;      // changes when its shadow does; 0 unless a light casts shadows
} scene_part;

// Starts zeroed, and keeps its memory from frame to frame.
typedef struct render_scene {
    uint64_t serial;
    reel_vec3 origin; // parts count from here
    scene_part *parts;
    instance *instances; // one for each part
    scene_batch *batches;
    reel_picture_light *lights; // in the world; a distant one has an infinite range
    // Joints are three rows each. A part's entry is (first joint row, morph count, joint count),
    // followed by (target, weight) for each morph.
    reel_vec4 *poses;
    int part_count, batch_count, light_count, pose_count;
    int part_capacity, instance_capacity, batch_capacity, light_capacity, pose_capacity;
    // One for each of the picture's screens. They are set before the scene is built.
    scene_screen *screens;
    int screen_capacity;
    struct scene_look *looks;
    int look_count, look_capacity;
    const struct feed_set *feeds; // set before it is built
    bool has_inner_views;         // some part shows a mirror or a camera's texture
} render_scene;

static inline bool part_is_seen(const scene_part *part, const camera_view *view) {
    if (part->only_for && !(part->only_for & view->player_bit))
        return false;
    return !(part->hidden_from & view->player_bit) && box_is_inside(&part->box, view->planes, 6);
}

// Positions in the scene are relative to `origin`.
bool render_scene_build(render_scene *scene, gpu_assets *assets, gl_device *device,
                        const reel_frame *frame, reel_vec3 origin, reel_error *error);

// Adds a part, to the batch that is like `batch`. False if memory runs out.
bool render_scene_add_part(render_scene *scene, gpu_primitive *primitive, const scene_batch *batch,
                           const instance *copy, scene_part part);

// Makes the parts count from another origin.
void render_scene_move_origin(render_scene *scene, reel_vec3 origin);

// Adds the picture's lights as they are at the frame's moment.
bool render_scene_add_picture_lights(render_scene *scene, const reel_frame *frame);

// Adds a glTF light. `matrix` leads to the scene's space, and `tint` multiplies its light.
bool render_scene_add_model_light(render_scene *scene, const reel_model_light *source,
                                  const reel_mat4 *matrix, reel_vec3 tint);

void render_scene_free(render_scene *scene);

#endif
