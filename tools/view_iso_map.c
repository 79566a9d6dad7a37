#include "view_iso_map.h"

#include <reel/world.h>

#include "view_parts.h"

// Where each corner of a tile is, in the order of `reel_iso_corner`.
static const reel_vec2 corner_places[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static iso_map_subject *subject_of(reel_world *world) {
    return (iso_map_subject *)reel_world_settings(world)->game.context;
}

static void read_map(reel_world *world, void *state, const char *path) {
    (void)state, (void)path;
    iso_map_subject *subject = subject_of(world);
    reel_error error;
    reel_iso_map *map = reel_iso_map_load(reel_world_source(world), subject->name, &error);
    if (!map) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    reel_iso_map_destroy(subject->map);
    subject->map = map;
}

static void load(reel_world *world, void *state) {
    view_pan *pan = state;
    read_map(world, state, NULL);
    if (!subject_of(world)->map)
        return;
    reel_vec2 size = reel_iso_map_image_size(subject_of(world)->map);
    *pan = view_pan_fit(world, (reel_vec4){0, 0, size.x, size.y});
}

static void draw_face(reel_world *world, const reel_vec2 corners[4], reel_color color,
                      float light) {
    reel_color shaded = {color.r * light, color.g * light, color.b * light, 1};
    reel_draw_polygon(world, corners, 4, &(reel_figure_def){.color = shaded});
}

static void draw_tile(reel_world *world, const reel_iso_map *map, int x, int z) {
    const reel_iso_tile *tile = reel_iso_map_tile(map, x, z);
    reel_color color = map->surfaces[tile->surface].def.color;
    reel_vec2 top[4], foot[4];
    for (int i = 0; i < 4; i++) {
        reel_vec2 place = {(float)x + corner_places[i].x, (float)z + corner_places[i].y};
        top[i] = reel_iso_map_project(map, place.x, place.y, tile->corners[i]);
        foot[i] = reel_iso_map_project(map, place.x, place.y, -1);
    }
    draw_face(world, (reel_vec2[]){top[1], foot[1], foot[2], top[2]}, color, 0.55f);
    draw_face(world, (reel_vec2[]){top[2], foot[2], foot[3], top[3]}, color, 0.7f);
    draw_face(world, top, color, (x + z) % 2 ? 1 : 0.92f);
}

static void draw(reel_world *world, void *state) {
    const reel_iso_map *map = subject_of(world)->map;
    view_pan *pan = state;
    view_pan_draw(world, pan);
    for (int z = 0; z < map->depth; z++)
        for (int x = 0; x < map->width; x++)
            if (reel_iso_map_tile(map, x, z)->is_present)
                draw_tile(world, map, x, z);
    for (const reel_iso_map_object *it = map->objects; it < map->objects + map->object_count;
         it++) {
        reel_vec2 point =
            reel_iso_map_project(map, it->x, it->z, reel_iso_map_height(map, it->x, it->z));
        reel_draw_circle(world, point, 5 / pan->zoom, &(reel_figure_def){reel_rgb(0xf4c04d)});
        reel_draw_text(world, it->kind, point,
                       &(reel_text_def){16 / pan->zoom, .align = REEL_ALIGN_CENTER,
                                        .outline = 2 / pan->zoom, .verbatim = true});
    }
    view_label(world, subject_of(world)->name, REEL_ANCHOR_TOP_LEFT);
}

reel_game view_iso_map_game(iso_map_subject *subject) {
    return (reel_game){sizeof(view_pan), load, .draw = draw, .reload = read_map,
                       .context = subject};
}
