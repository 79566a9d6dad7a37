// Turns queues into OpenGL calls.
#ifndef REEL_RENDER_PAINTER_H
#define REEL_RENDER_PAINTER_H

#include "queue.h"

// Starts zeroed but for `device`.
typedef struct scene_painter {
    gl_device *device;
    program_cache programs;
    GLuint instance_buffer, pose_table;
    GLuint samplers[3][3][2]; // by wrapping along each axis, and by hard edges
    float anisotropy;
} scene_painter;

typedef struct paint_pass {
    program_kind kind;
    uint32_t features; // what the frame adds to those of each batch
    const reel_mat4 *to_clip;
    reel_pass_stats *stats;
} paint_pass;

// Sends the scene's poses to the GPU.
bool painter_start_frame(scene_painter *painter, render_scene *scene, float anisotropy,
                         reel_error *error);

// Sends a queue's instances to the GPU.
void painter_load(scene_painter *painter, const draw_queue *queue);

// Draws runs of the queue that was loaded last.
bool painter_draw(scene_painter *painter, const render_scene *scene, const queue_run *runs,
                  int count, const paint_pass *pass, reel_error *error);

void painter_free(scene_painter *painter);

#endif
