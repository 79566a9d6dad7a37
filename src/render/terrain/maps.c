// The maps of a node: its colours, its normals and the shadows of far hills, and where its textures
// lie. Each node has small ones from the start, and larger ones as frames find the time.
#include "terrain.h"

#include <stdlib.h>

#include <reel/hash.h>

#include "render/view_job.h"

enum {
    // Baked in a frame that is shown live, beyond what new nodes cannot do without.
    TEXELS_A_FRAME = 24000
};

// How far the sun may move before the shadows are baked again: the cosine of 2 degrees.
#define SAME_SUN 0.9994f

void node_free_maps(terrain_node *node, gl_device *device) {
    gl_destroy(device, GL_KIND_TEXTURE, &node->colors);
    gl_destroy(device, GL_KIND_TEXTURE, &node->normals);
    gl_destroy(device, GL_KIND_TEXTURE, &node->shares);
    node->texels = 0;
}

// About a texel for each pixel or two, in the eye that sees it best.
static int texels_for(const terrain_job *job, const terrain_node *node) {
    ground_box box = node_box(job, node->level, node->x, node->z);
    float side = box.high.x - box.low.x, pixels = 0;
    for (const terrain_eye *eye = job->eyes; eye < job->eyes + job->eye_count; eye++) {
        float distance = sqrtf(ground_gap_squared(box, eye->place) + eye->lift * eye->lift);
        extent_box around = box_from_bounds(
            (reel_bounds){{box.low.x, node->low, box.low.y}, {box.high.x, node->high, box.high.y}});
        around.center = reel_vec3_sub(around.center, eye->view.origin);
        // What a turn of the head would show is made ready too.
        float margin = eye->view.orthographic ? side / 2 : distance / 4;
        around.extent = reel_vec3_add(around.extent, reel_v3(margin, margin, margin));
        float own = eye->sharpness * side / reel_max(distance, side / 8);
        pixels = reel_max(pixels, box_is_inside(&around, eye->view.planes, 5) ? own : own / 8);
    }
    int most = job->view->preset.terrain_texels * (node->distance < side / 2 ? 2 : 1);
    int texels = job->copy->cells;
    while (texels < most && (float)texels * 2.5f < pixels && !job->copy->clipmap)
        texels *= 2;
    return texels;
}

static bool upload(const terrain_job *job, GLuint *texture, int side, const uint8_t *pixels) {
    if (!pixels)
        return true;
    // Without a GPU, reading two levels costs more than the shimmer that it saves.
    gl_texture_def def = {side, side, GL_RGBA8, pixels, .mipmaps = !job->device->software};
    *texture = gl_texture_create(job->device, &def, job->error);
    return *texture != 0;
}

static bool bake_maps(const terrain_job *job, terrain_node *node, int texels, uint64_t key) {
    int side = texels + 1, level = node->level;
    for (int finer = job->copy->cells; finer < texels; finer *= 2)
        level--;
    size_t size = (size_t)side * side * 4;
    uint8_t *pixels = malloc(3 * size);
    if (!pixels)
        return reel_fail(job->error, "out of memory for the terrain");
    reel_terrain_bake_job maps = {.texture_colors = job->copy->texture_colors,
                                  .sun = reel_vec3_negate(job->copy->to_sun),
                                  .has_shadows = !(job->shown->flags & REEL_ITEM_FLAG_NO_SHADOW),
                                  .shadow_level = node->level,
                                  .colors = job->copy->clipmap ? NULL : pixels,
                                  .normals = job->features & TERRAIN_NORMALS ? pixels + size : NULL,
                                  .shares =
                                      job->features & TERRAIN_SHARES ? pixels + 2 * size : NULL};
    reel_terrain_rect rect = {node->x * texels, node->z * texels, side, side, level};
    bool is_baked = reel_terrain_bake(&job->terrain, rect, &maps, job->error);
    node_free_maps(node, job->device);
    is_baked = is_baked && upload(job, &node->colors, side, maps.colors) &&
               upload(job, &node->normals, side, maps.normals) &&
               upload(job, &node->shares, side, maps.shares);
    free(pixels);
    node->texels = is_baked ? texels : 0;
    node->maps_key = key;
    return is_baked;
}

static int compare_distances(const void *first, const void *second) {
    const terrain_node *a = *(terrain_node *const *)first, *b = *(terrain_node *const *)second;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static uint64_t follow_sun(const terrain_job *job) {
    reel_vec3 *known = &job->copy->to_sun;
    reel_vec3 to_sun =
        reel_vec3_negate(reel_vec3_normalize(job->view->frame->current->sun.direction));
    if (reel_vec3_is_finite(to_sun) && (job->waits || reel_vec3_dot(to_sun, *known) < SAME_SUN))
        *known = to_sun;
    return reel_hash_bytes(
        reel_hash_number(job->copy->images_key + job->shown->flags, job->features), known,
        sizeof *known);
}

bool leaves_update_maps(terrain_job *job) {
    terrain_set *set = job->set;
    if (set->leaf_count == 0 ||
        (job->copy->clipmap && (job->features & TERRAIN_PRELIT || !(job->features & FEATURE_LIT))))
        return true;
    uint64_t shared_key = follow_sun(job);
    qsort((void *)set->leaves, set->leaf_count, sizeof(terrain_node *), compare_distances);
    int budget = TEXELS_A_FRAME;
    for (int i = 0; i < set->leaf_count; i++) {
        terrain_node *node = set->leaves[i];
        uint64_t key = reel_hash_number(shared_key, node->stamp);
        int texels = texels_for(job, node);
        bool fits = job->waits ? node->texels == texels
                               : node->texels >= texels && node->texels <= 4 * texels;
        bool has_time = job->waits || budget > 0;
        if (node->texels > 0 && ((fits && node->maps_key == key) || !has_time))
            continue;
        texels = has_time ? texels : job->copy->cells;
        // Shadows cost about as much as this many texels.
        budget -= texels * texels + 4 * MOST_NODE_HEIGHTS;
        if (!bake_maps(job, node, texels, key))
            return false;
    }
    return true;
}
