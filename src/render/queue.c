#include "queue.h"

#include <stdlib.h>
#include <string.h>

void draw_queue_free(draw_queue *queue) {
    free(queue->entries);
    free(queue->spare);
    free(queue->instances);
    free(queue->runs);
    free(queue->batch_runs);
    *queue = (draw_queue){0};
}

// There are never more batches or runs than parts.
static bool reset(draw_queue *queue, const render_scene *scene, reel_error *error) {
    if (scene->part_count >= queue->capacity) {
        draw_queue_free(queue);
        size_t room = (size_t)scene->part_capacity + 1;
        queue->entries = calloc(room, sizeof *queue->entries);
        queue->spare = calloc(room, sizeof *queue->spare);
        queue->instances = calloc(room, sizeof *queue->instances);
        queue->runs = calloc(room, sizeof *queue->runs);
        queue->batch_runs = calloc(room, sizeof *queue->batch_runs);
        if (!queue->entries || !queue->spare || !queue->instances || !queue->runs ||
            !queue->batch_runs)
            return reel_fail(error, "out of memory for the draw calls");
        queue->capacity = (int)room;
    }
    queue->entry_count = queue->run_count = queue->item_count = 0;
    return true;
}

// A radix sort, which keeps equal entries in the order of the picture.
static void sort_entries(draw_queue *queue) {
    for (int shift = 0; shift < 32; shift += 8) {
        int starts[257] = {0};
        for (int i = 0; i < queue->entry_count; i++)
            starts[(queue->entries[i].order >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (int i = 0; i < queue->entry_count; i++)
            queue->spare[starts[queue->entries[i].order >> shift & 255]++] = queue->entries[i];
        queue_entry *sorted = queue->spare;
        queue->spare = queue->entries;
        queue->entries = sorted;
    }
}

// Makes one run of each batch among the first `count` entries, in order of first appearance.
static void gather_solid(draw_queue *queue, const render_scene *scene, int count) {
    for (int i = 0; i < scene->batch_count; i++)
        queue->batch_runs[i] = -1;
    for (int i = 0; i < count; i++) {
        int batch = scene->parts[queue->entries[i].part].batch;
        if (queue->batch_runs[batch] < 0) {
            queue->batch_runs[batch] = queue->run_count;
            queue->runs[queue->run_count++] = (queue_run){batch};
        }
        queue->runs[queue->batch_runs[batch]].count++;
    }
    for (int i = 0, first = 0; i < queue->run_count; i++) {
        queue->runs[i].first = first;
        first += queue->runs[i].count;
        queue->runs[i].count = 0;
    }
    for (int i = 0; i < count; i++) {
        int part = queue->entries[i].part;
        queue_run *run = &queue->runs[queue->batch_runs[scene->parts[part].batch]];
        queue->instances[run->first + run->count++] = scene->instances[part];
    }
    queue->solid_run_count = queue->run_count;
}

bool batch_has_two_layers(const scene_batch *batch) {
    // A quad cannot cover itself.
    return batch->features & FEATURE_BLEND && !batch->coat && batch->material->double_sided &&
           batch->primitive->mode == GL_TRIANGLES && batch->primitive->index_count > 6;
}

static void gather_blended(draw_queue *queue, const render_scene *scene, int first) {
    int open_batch = -1;
    for (int i = first; i < queue->entry_count; i++) {
        int part = queue->entries[i].part, batch = scene->parts[part].batch;
        if (batch != open_batch || batch_has_two_layers(&scene->batches[batch]))
            queue->runs[queue->run_count++] = (queue_run){batch, i};
        open_batch = batch;
        queue->runs[queue->run_count - 1].count++;
        queue->instances[i] = scene->instances[part];
    }
}

// Above the bits of any depth, and below their opposites.
#define FIRST_COAT 0x7f900000U

// The bits of floats that are not negative sort as the floats do.
static uint32_t order_by_depth(float depth, bool blended) {
    uint32_t bits = 0;
    if (depth > 0)
        memcpy(&bits, &depth, sizeof bits);
    return blended ? ~bits : bits;
}

bool draw_queue_from_camera(draw_queue *queue, const render_scene *scene, const camera_view *view,
                            reel_error *error) {
    if (!reset(queue, scene, error))
        return false;
    int solid_count = 0, last_item = -1;
    for (int i = 0; i < scene->part_count; i++) {
        const scene_part *part = &scene->parts[i];
        if (!part_is_seen(part, view))
            continue;
        const scene_batch *batch = &scene->batches[part->batch];
        bool blended = batch->features & FEATURE_BLEND && !batch->coat;
        // Going by their backs puts floors and walls after the things that stand before them.
        float depth = reel_vec3_dot(part->box.center, view->forward) +
                      (blended ? 0 : box_reach(&part->box, view->forward));
        uint32_t order = batch->coat ? FIRST_COAT + batch->coat : order_by_depth(depth, blended);
        queue->entries[queue->entry_count++] = (queue_entry){order, i};
        solid_count += !blended;
        queue->item_count += part->item != last_item;
        last_item = part->item;
    }
    sort_entries(queue);
    gather_solid(queue, scene, solid_count);
    gather_blended(queue, scene, solid_count);
    return true;
}

bool draw_queue_casters(draw_queue *queue, const render_scene *scene, const reel_vec4 *planes,
                        int plane_count, reel_error *error) {
    if (!reset(queue, scene, error))
        return false;
    for (int i = 0; i < scene->part_count; i++) {
        const scene_part *part = &scene->parts[i];
        if (part->casts_shadow && box_is_inside(&part->box, planes, plane_count))
            queue->entries[queue->entry_count++] = (queue_entry){.part = i};
    }
    gather_solid(queue, scene, queue->entry_count);
    return true;
}
