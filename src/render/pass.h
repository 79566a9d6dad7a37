// Turns queues into OpenGL calls.
#ifndef REEL_RENDER_PASS_H
#define REEL_RENDER_PASS_H

#include "preset.h"
#include "queue.h"

// Starts zeroed but for `device`.
typedef struct pass_runner {
    gl_device *device;
    program_cache programs;
    GLuint instance_buffer, pose_table;
    GLuint samplers[3][3][2]; // by wrapping along each axis, and by hard edges
    float anisotropy;
    const instance *instances; // those that were loaded last
} pass_runner;

// What the mirrors of one view show.
typedef struct view_mirrors {
    int count;
    reel_vec4 planes[MAX_MIRRORS];
    const gl_target *images[MAX_MIRRORS];
} view_mirrors;

typedef struct scene_pass {
    program_kind kind;
    uint32_t features; // what the frame adds to those of each batch
    const reel_mat4 *to_clip;
    reel_pass_stats *stats;
    const camera_view *view; // these two may be NULL
    const view_mirrors *mirrors;
} scene_pass;

// Fills a texture that `look_up` reads, making it if it is 0, and binds it. There must be room for
// `entries` up to a multiple of TABLE_WIDTH.
bool table_upload(gl_device *device, int unit, GLuint *texture, const reel_vec4 *entries, int count,
                  reel_error *error);

// Sends the scene's poses to the GPU.
bool pass_runner_start_frame(pass_runner *runner, render_scene *scene, float anisotropy,
                             reel_error *error);

// Sends a queue's instances to the GPU.
void pass_runner_load(pass_runner *runner, const draw_queue *queue);

// Draws runs of the queue that was loaded last.
bool pass_runner_draw(pass_runner *runner, const render_scene *scene, const queue_run *runs,
                      int count, const scene_pass *pass, reel_error *error);

void pass_runner_free(pass_runner *runner);

#endif
