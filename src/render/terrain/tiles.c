// The tiles of a node, as a small texture that says where in the sheet each one is and how it is
// turned. A node that is so large that its tiles would be specks has its baked colours instead.
#include "terrain.h"

#include <stdlib.h>

#include <reel/hash.h>

#include "render/view_job.h"
#include "terrain/internal.h"

enum {
    MOST_TILES_A_SIDE = 65
};

void node_free_tiles(terrain_node *node, gl_device *device) {
    gl_destroy(device, GL_KIND_TEXTURE, &node->tiles.texture);
    free(node->tiles.cells);
    node->tiles = (node_tiles){0};
}

static reel_terrain_rect tiles_under(const terrain_job *job, const terrain_node *node) {
    double span = job->def->tile_span, side = job->copy->cells << node->level;
    int x = (int)floor(node->x * side / span), z = (int)floor(node->z * side / span);
    return (reel_terrain_rect){x, z, (int)ceil((node->x + 1) * side / span) - x,
                               (int)ceil((node->z + 1) * side / span) - z};
}

static bool lay(const terrain_job *job, node_tiles *tiles, reel_terrain_rect rect) {
    if (tiles->cells && tiles->edit_hash == job->terrain.edit_hash)
        return true;
    uint64_t stamp = reel_terrain_tile_stamp(&job->terrain, rect);
    tiles->edit_hash = job->terrain.edit_hash;
    if (tiles->cells && tiles->stamp == stamp)
        return true;
    tiles->stamp = stamp;
    tiles->is_stale = true;
    if (!tiles->cells)
        tiles->cells = calloc((size_t)rect.columns * rect.rows, sizeof *tiles->cells);
    return tiles->cells ? reel_terrain_lay_tiles(&job->terrain, rect, tiles->cells, job->error)
                        : reel_fail(job->error, "out of memory for the terrain");
}

// Each texel has the low bytes of a tile's X and Y, their high bytes, and in the top bits of those
// its flips.
static bool upload(const terrain_job *job, node_tiles *tiles, reel_terrain_rect rect) {
    const reel_tile_set *set = reel_landscape_tile_set(job->terrain.landscape);
    if (!tiles->is_stale && (!tiles->is_animated || tiles->moment == job->tile_moment))
        return true;
    uint8_t texels[4 * MOST_TILES_A_SIDE * MOST_TILES_A_SIDE];
    tiles->is_stale = tiles->is_animated = false;
    tiles->moment = job->tile_moment;
    for (int i = 0; i < rect.columns * rect.rows; i++) {
        uint32_t cell = tiles->cells[i];
        int tile = (int)(cell & REEL_TILE_ID) - set->first_id;
        tiles->is_animated |= set->tiles[tile].frame_count > 0;
        reel_vec4 part =
            set->tiles[reel_tile_set_frame(set, tile, job->view->frame->current->time)].source;
        int x = (int)part.x, y = (int)part.y;
        texels[4 * i] = (uint8_t)x;
        texels[4 * i + 1] = (uint8_t)y;
        texels[4 * i + 2] = (uint8_t)(x >> 8 | (cell & REEL_TILE_FLIP_X ? 64 : 0) |
                                      (cell & REEL_TILE_SWAP ? 128 : 0));
        texels[4 * i + 3] = (uint8_t)(y >> 8 | (cell & REEL_TILE_FLIP_Y ? 64 : 0));
    }
    gl_destroy(job->device, GL_KIND_TEXTURE, &tiles->texture);
    gl_texture_def def = {rect.columns, rect.rows, GL_RGBA8, texels, .nearest = true};
    tiles->texture = gl_texture_create(job->device, &def, job->error);
    return tiles->texture != 0;
}

bool terrain_dress_tiles(terrain_job *job) {
    const reel_tile_set *set = reel_landscape_tile_set(job->terrain.landscape);
    if (!set)
        return true;
    for (int i = 0; i < set->tile_count; i++)
        job->tile_moment = reel_hash_number(
            job->tile_moment,
            (uint64_t)reel_tile_set_frame(set, i, job->view->frame->current->time));
    const reel_image *sheet = reel_landscape_tile_sheet(job->terrain.landscape);
    if (!job->copy->tile_sheet)
        job->copy->tile_sheet = gpu_image_upload(job->device, sheet, false, job->error);
    job->look.textures[0] = job->copy->tile_sheet;
    job->look.uniforms[5] = (reel_vec4){1 / (float)sheet->width, 1 / (float)sheet->height};
    return job->copy->tile_sheet != 0;
}

bool node_dress_tiles(const terrain_job *job, terrain_node *node, uint32_t *features) {
    const reel_tile_set *set = reel_landscape_tile_set(job->terrain.landscape);
    reel_terrain_rect rect = tiles_under(job, node);
    if (!set || rect.columns > MOST_TILES_A_SIDE || rect.rows > MOST_TILES_A_SIDE)
        return true;
    if (!lay(job, &node->tiles, rect) || !upload(job, &node->tiles, rect))
        return false;
    int span = job->def->tile_span;
    node->look.shares = node->tiles.texture;
    node->look.uniforms[4] =
        (reel_vec4){1 / ((float)span * job->grid->spacing),
                    (float)(job->anchor_x - rect.x * span) / (float)span,
                    (float)(job->anchor_z - rect.z * span) / (float)span, set->tiles->source.z};
    *features = (*features & ~TERRAIN_DETAIL) | TERRAIN_TILES;
    return true;
}
