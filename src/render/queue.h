// The draw calls of one pass: the parts that it sees, sorted and gathered into runs of instances.
#ifndef REEL_RENDER_QUEUE_H
#define REEL_RENDER_QUEUE_H

#include "scene.h"

typedef struct queue_entry {
    uint32_t order;
    int part;
} queue_entry;

typedef struct queue_run {
    int batch, first, count;
} queue_run;

// Starts zeroed, and keeps its memory from pass to pass.
typedef struct draw_queue {
    queue_entry *entries, *spare;
    instance *instances;
    queue_run *runs;
    int *batch_runs;
    int entry_count, run_count;
    int solid_run_count; // with their coats; the rest are blended, and come from back to front
    int item_count;      // how many items the entries belong to
    int capacity;
} draw_queue;

// Queues what the camera sees. Solid parts come from front to back, as far as batches allow.
bool draw_queue_from_camera(draw_queue *queue, const render_scene *scene, const camera_view *view,
                            reel_error *error);

// Queues the parts that cast shadows and are inside the planes, all as solid.
bool draw_queue_casters(draw_queue *queue, const render_scene *scene, const reel_vec4 *planes,
                        int plane_count, reel_error *error);

// Whether the back faces of a blended batch are drawn first, which takes a run for each part.
bool batch_has_two_layers(const scene_batch *batch);

void draw_queue_free(draw_queue *queue);

#endif
