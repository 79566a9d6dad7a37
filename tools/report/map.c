// The picture of a level from above.
#include <reel/render.h>

#include "report.h"

// In metres: the least room around what happened, and how far above a typical spot roofs are cut.
#define MARGIN 4.0f
#define HEADROOM 2.4f

typedef struct sitting {
    const report_map *map;
    reel_image *image;
    reel_error *error;
} sitting;

report_map report_map_of(const report *all, int level) {
    report_map map = {0};
    reel_bounds bounds = REEL_BOUNDS_EMPTY;
    double heights = 0, count = 0;
    for (int i = 0; i < all->spot_count; i++) {
        const report_spot *spot = &all->spots[i];
        if (spot->level != level)
            continue;
        bounds = reel_bounds_add(bounds, spot->position);
        heights += spot->position.y;
        count++;
        if (!map.first || (map.first->name >= 0 && spot->name < 0))
            map.first = spot;
    }
    reel_vec3 size = reel_vec3_sub(bounds.max, bounds.min);
    float longest = reel_max(size.x, size.z), margin = reel_max(MARGIN, longest / 10);
    map.width = reel_max(size.x, longest / 2) + 2 * margin;
    map.depth = reel_max(size.z, longest / 2) + 2 * margin;
    map.left = (bounds.min.x + bounds.max.x - map.width) / 2;
    map.top = (bounds.min.z + bounds.max.z - map.depth) / 2;
    map.ceiling = (float)(heights / fmax(count, 1)) + HEADROOM;
    return map;
}

static reel_image *draw_from_above(reel_world *world, const report_map *map, reel_error *error) {
    reel_picture picture = *reel_world_picture(world);
    picture.drawing = NULL;
    picture.line_count = 0;
    picture.fog.distance = 0;
    float longest = reel_max(map->width, map->depth);
    picture.sun.shadow_distance = longest;
    reel_picture_camera camera = {
        .position = {map->left + map->width / 2, map->ceiling, map->top + map->depth / 2},
        .rotation = reel_quat_euler(0, (float)-REEL_PI / 2, 0),
        .fov = 1,
        .height = map->depth,
        .near_clip = 0.01f,
        .far_clip = longest + 100};
    reel_frame frame = {.assets = reel_world_assets(world),
                        .current = &picture,
                        .width = (int)(REPORT_MAP_PIXELS * map->width / longest),
                        .height = (int)(REPORT_MAP_PIXELS * map->depth / longest),
                        .camera = &camera,
                        .quality = REEL_QUALITY_MEDIUM};
    reel_offscreen *offscreen = reel_offscreen_create(REEL_GL_API_ANY, error);
    reel_renderer *renderer = offscreen ? reel_renderer_create(error) : NULL;
    reel_image *image = renderer && reel_render(renderer, &frame, error)
                            ? reel_renderer_read(renderer, error)
                            : NULL;
    reel_renderer_destroy(renderer);
    reel_offscreen_destroy(offscreen);
    return image;
}

static bool draw_when_there(void *context, reel_world *world) {
    sitting *portrait = context;
    if (reel_ticks(world) < portrait->map->first->tick)
        return true;
    portrait->image = draw_from_above(world, portrait->map, portrait->error);
    return false;
}

bool report_draw_map(const report *all, const report_map *map, reel_bytes *png, reel_error *error) {
    sitting portrait = {.map = map, .error = error};
    reel_fail(error, "its take does not play");
    report_replay(all, all->takes[map->first->take].path, (reel_host){.context = &portrait},
                  draw_when_there, NULL);
    bool is_drawn = portrait.image && reel_image_encode(portrait.image, png, error);
    reel_image_destroy(portrait.image);
    return is_drawn;
}
