// Takes each terrain of a picture through a frame.
#include "terrain.h"

#include <stdlib.h>

#include "render/internal.h"
#include "render/terrain/clipmap.h"
#include "render/view_job.h"

enum {
    // Vertices count from a multiple of this many cells.
    ANCHOR_CELLS = 512,
    HIGHEST_LEVEL = 18,
    FEED_WIDTH = 512,
    FEED_HEIGHT = 288
};

// A node's reach, as a multiple of its side, below which its neighbours could crack.
#define LEAST_REACH 3.4f
// An orthographic camera sees as finely as one with this tangent of half its angle.
#define USUAL_TANGENT 0.42f

static void free_copy(terrain_copy *copy, gl_device *device) {
    nodes_free(copy, device);
    scatter_free(copy);
    clipmap_destroy(copy->clipmap, device);
    gl_destroy(device, GL_KIND_TEXTURE, &copy->tile_sheet);
    free((void *)copy->roots);
    free(copy->blocks);
}

void terrains_free(terrain_set *set, gl_device *device) {
    for (int i = 0; i < set->count; i++)
        free_copy(&set->copies[i], device);
    gl_destroy(device, GL_KIND_TEXTURE, &set->grain);
    free(set->copies);
    free((void *)set->leaves);
    *set = (terrain_set){0};
}

static void add_eye(terrain_job *job, const reel_picture_camera *camera, int width, int height) {
    terrain_eye *eye = &job->eyes[job->eye_count];
    camera_view *view = &eye->view;
    if (!camera_view_init(view, camera, width, height, NULL))
        return;
    job->eye_count++;
    view->origin = reel_vec3_sub(view->origin, job->shown->position);
    reel_vec3 at = view->origin;
    float above = at.y - reel_terrain_height(&job->terrain, at.x, at.z);
    float range = view->far_clip * sqrtf(1 + view->half_size.x * view->half_size.x);
    eye->lift = reel_max(above, 0);
    eye->sharpness = (float)height / (2 * view->half_size.y);
    if (view->orthographic) {
        float steepness = reel_max(-view->forward.y, 0.2f), rise = reel_max(above, 0);
        at = reel_vec3_add_scaled(at, view->forward, rise / steepness);
        eye->lift = view->half_size.y / USUAL_TANGENT;
        eye->sharpness = (float)height / (2 * USUAL_TANGENT);
        range =
            view->half_size.x + (view->half_size.y + job->grid->high - job->grid->low) / steepness;
    }
    eye->place = (reel_vec2){reel_clamp(at.x, -1e6f, 1e6f), reel_clamp(at.z, -1e6f, 1e6f)};
    job->range = reel_max(job->range, range);
}

static void find_eyes(terrain_job *job) {
    reel_frame frame = *job->view->frame;
    const reel_picture *picture = frame.current;
    int players = reel_frame_viewport_count(&frame), shrink = 1;
    if (job->device->software && job->view->preset.software_pixels > 0)
        shrink =
            (int)ceil(sqrt((double)frame.width * frame.height / job->view->preset.software_pixels));
    for (int i = 0; i < players; i++) {
        frame.player = players > 1 ? i : frame.player;
        reel_viewport part = reel_frame_viewport(&frame, frame.player);
        reel_picture_camera camera = stage_choose_camera(&frame);
        add_eye(job, &camera, part.width / shrink + 1, part.height / shrink + 1);
    }
    for (int i = 0; i < picture->feed_count; i++)
        add_eye(job, &picture->feeds[i].camera, FEED_WIDTH, FEED_HEIGHT);
    job->range = reel_min(job->range, job->def->distance);
    // Fog with no colour of its own is the sky, so nothing shows behind it.
    if (picture->fog.distance > 0 && picture->fog.color.a == 0 && !job->eyes[0].view.orthographic)
        job->range = reel_min(job->range, picture->fog.distance);
}

static terrain_copy *find_copy(terrain_set *set, const reel_picture_terrain *shown) {
    for (int i = 0; i < set->count; i++)
        if (set->copies[i].key == shown->key && set->copies[i].landscape == shown->landscape)
            return &set->copies[i];
    if (!REEL_RESERVE(NULL, set->copies, set->capacity, set->count + 1))
        return NULL;
    set->copies[set->count] = (terrain_copy){shown->key, .landscape = shown->landscape};
    return &set->copies[set->count++];
}

static int anchor_near(float place, float corner, float spacing, int first, int last) {
    float cell = reel_clamp((place - corner) / spacing, (float)first, (float)last);
    return (int)floorf(cell / ANCHOR_CELLS + 0.5f) * ANCHOR_CELLS;
}

static void plan_levels(terrain_job *job) {
    terrain_copy *copy = job->copy;
    const reel_terrain_grid *grid = job->grid;
    int cells = MOST_NODE_CELLS, top_level = 0;
    job->reach = reel_max(job->view->preset.terrain_reach * job->def->fineness, 4 * LEAST_REACH);
    while (job->reach < LEAST_REACH * (float)cells)
        cells /= 2;
    int widest = grid->last_column > grid->last_row ? grid->last_column : grid->last_row;
    while (top_level < HIGHEST_LEVEL && cells << top_level < widest &&
           level_end(job, top_level) < 2 * job->def->distance)
        top_level++;
    if (cells != copy->cells || top_level != copy->top_level)
        nodes_free(copy, job->device);
    job->waits = !job->view->frame->is_live || copy->root_count == 0;
    copy->cells = cells;
    copy->top_level = top_level;
    reel_vec2 place = job->eyes[0].place;
    job->anchor_x =
        anchor_near(place.x, grid->corner.x, grid->spacing, grid->first_column, grid->last_column);
    job->anchor_z =
        anchor_near(place.y, grid->corner.y, grid->spacing, grid->first_row, grid->last_row);
}

// All nodes have the same matrix, so that the vertices that they share land on the same spot.
static bool add_leaves(terrain_job *job) {
    static const reel_material material = {.name = "terrain"};
    render_scene *scene = &job->view->stage->scene;
    reel_vec3 place = reel_vec3_sub(job->shown->position, scene->origin);
    place.x += terrain_x(job, job->anchor_x);
    place.z += terrain_z(job, job->anchor_z);
    instance copy = {.rows = {{1, 0, 0, place.x}, {0, 1, 0, place.y}, {0, 0, 1, place.z}}};
    for (int i = 0; i < job->set->leaf_count; i++) {
        terrain_node *node = job->set->leaves[i];
        if (!node_update_mesh(job, node))
            return false;
        scene_batch batch = {&node->mesh, &material, 0, node_dress(job, node),
                             .terrain = &node->look};
        if (!node_dress_tiles(job, node, &batch.features))
            return false;
        scene_part part = {node->mesh.box, .item = job->item,
                           .casts_shadow = !(job->shown->flags & REEL_ITEM_FLAG_NO_SHADOW) &&
                                           !job->view->preset.terrain_bakes_sun,
                           .stamp = node->stamp + (uint64_t)node->level};
        part.box.center = reel_vec3_add(part.box.center, place);
        if (!render_scene_add_part(scene, &node->mesh, &batch, &copy, part))
            return reel_fail(job->error, "out of memory for the terrain");
    }
    return true;
}

static bool add_terrain(view_job *view, int index, reel_error *error) {
    const reel_picture *picture = view->frame->current;
    const reel_picture_terrains *all = &picture->terrains;
    const reel_picture_terrain *shown = &all->items[index];
    terrain_set *set = &view->stage->terrains;
    const reel_landscape *landscape =
        reel_assets_find(view->frame->assets, shown->landscape, REEL_ASSET_KIND_LANDSCAPE);
    if (!landscape || !reel_vec3_is_finite(shown->position))
        return true;
    if (shown->first_patch < 0 || shown->patch_count > all->patch_count - shown->first_patch)
        return reel_fail(error, "terrain %d points outside its picture's patches", index);
    terrain_job job = {
        view,
        view->stage->device,
        set,
        find_copy(set, shown),
        shown,
        {landscape, .patch_count = shown->patch_count, .edit_hash = shown->edit_hash},
        reel_landscape_settings(landscape),
        reel_landscape_grid(landscape),
        .item = picture->item_count + index,
        .error = error};
    if (!job.copy)
        return reel_fail(error, "out of memory for the terrain");
    if (shown->patch_count > 0) {
        job.terrain.patches = all->patches + shown->first_patch;
        job.terrain.order = all->order + shown->first_patch;
    }
    job.copy->last_used = set->serial;
    find_eyes(&job);
    if (job.eye_count == 0)
        return true;
    plan_levels(&job);
    return terrain_dress(&job) && terrain_dress_tiles(&job) && nodes_choose(&job) &&
           leaves_update_maps(&job) && add_leaves(&job) && scatter_add(&job);
}

bool terrains_add(view_job *view, reel_error *error) {
    terrain_set *set = &view->stage->terrains;
    set->serial++;
    for (int i = 0; view->frame->assets && i < view->frame->current->terrains.count; i++)
        if (!add_terrain(view, i, error))
            return false;
    int kept = 0;
    for (int i = 0; i < set->count; i++) {
        if (set->copies[i].last_used == set->serial)
            set->copies[kept++] = set->copies[i];
        else
            free_copy(&set->copies[i], view->stage->device);
    }
    set->count = kept;
    if (kept == 0)
        gl_destroy(view->stage->device, GL_KIND_TEXTURE, &set->grain);
    return true;
}
