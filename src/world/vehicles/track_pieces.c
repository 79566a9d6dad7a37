// Shows a course as entities: one for each surface, one for its trim and one for its walls.
#include "world/vehicles/vehicles.h"

#include <stdio.h>

// Cars glance off walls.
#define WALL_FRICTION 0.02f

enum {
    TRIM_PIECE = REEL_MAX_GROUNDS,
    WALL_PIECE,
    PIECES,
};

typedef struct piece {
    reel_bytes positions, colors, indices;
    uint32_t count;
} piece;

static void add_quad(void *context, const reel_course_quad *quad) {
    int number = quad->part == REEL_COURSE_PART_GROUND ? quad->surface - REEL_FIRST_GROUND
                 : quad->part == REEL_COURSE_PART_TRIM ? TRIM_PIECE
                                                       : WALL_PIECE;
    piece *mesh = (piece *)context + number;
    uint32_t first = mesh->count;
    const uint32_t indices[] = {first, first + 1, first + 2, first, first + 2, first + 3};
    reel_bytes_append(&mesh->indices, indices, sizeof indices);
    reel_bytes_append(&mesh->positions, quad->corners, sizeof quad->corners);
    for (int i = 0; i < 4; i++, mesh->count++)
        reel_bytes_append(&mesh->colors, &quad->color, sizeof quad->color);
}

static void spawn_piece(reel_world *world, const piece *mesh, int number) {
    world_track *track = world_track_of(world);
    if (mesh->positions.failed || mesh->colors.failed || mesh->indices.failed) {
        reel_world_fail(world, "there is no memory for the track");
        return;
    }
    char name[64];
    snprintf(name, sizeof name, "track:%s",
             number == WALL_PIECE   ? "walls"
             : number == TRIM_PIECE ? "trim"
                                    : world_grounds(world)->names[number]);
    reel_define_mesh(world, name,
                     &(reel_mesh_def){(const reel_vec3 *)mesh->positions.data, (int)mesh->count,
                                      (const uint32_t *)mesh->indices.data,
                                      (int)mesh->count / 4 * 6,
                                      .colors = (const reel_color *)mesh->colors.data,
                                      .color_count = (int)mesh->count});
    reel_collider_def collider = {.surface = REEL_FIRST_GROUND + number};
    if (number == WALL_PIECE)
        collider = (reel_collider_def){.friction = WALL_FRICTION, .layers = REEL_FENCE_LAYER};
    reel_entity_def def = {.model = name,
                           .roughness = 1,
                           .no_shadow = number != TRIM_PIECE,
                           .hidden = number == WALL_PIECE,
                           .name = name,
                           .tags = "track",
                           .collider = number == TRIM_PIECE ? NULL : &collider};
    if (!reel_world_failure(world) &&
        WORLD_RESERVE(world, track->pieces, track->piece_capacity, track->piece_count + 1))
        track->pieces[track->piece_count++] = reel_spawn(world, &def);
}

void world_track_dress(reel_world *world) {
    world_track *track = world_track_of(world);
    for (int i = 0; i < track->piece_count; i++)
        if (reel_entity_exists(world, track->pieces[i]))
            reel_entity_remove(world, track->pieces[i]);
    track->piece_count = 0;
    piece pieces[PIECES] = {0};
    reel_course_draw(track->course, world_grounds(world), add_quad, pieces);
    for (int i = 0; i < PIECES; i++) {
        if (pieces[i].count > 0)
            spawn_piece(world, &pieces[i], i);
        reel_bytes_free(&pieces[i].positions);
        reel_bytes_free(&pieces[i].colors);
        reel_bytes_free(&pieces[i].indices);
    }
}
