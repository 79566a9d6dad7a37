// How a map looks from the isometric view: its template, picking, and the ground that it hides.
#include "map.h"

#include <stdlib.h>
#include <string.h>

reel_vec2 reel_iso_map_image_size(const reel_iso_map *map) {
    int tiles = map->width + map->depth;
    return (reel_vec2){reel_max(16.0f * tiles, REEL_RETRO_WIDTH),
                       reel_max(8.0f * tiles + map->headroom + MAP_SKIRT, REEL_RETRO_HEIGHT)};
}

reel_vec2 reel_iso_map_project(const reel_iso_map *map, float x, float z, float height) {
    return (reel_vec2){(map->depth + x - z) * 16,
                       map->headroom + (x + z) * 8 - height * ISO_HALF_UNIT};
}

// `x` and `z` are in pixels within the tile.
static reel_iso_ground shape_at(const reel_iso_tile *tile, float x, float z) {
    reel_iso_ground ground;
    iso_shape(tile->corners, (int)(x * REEL_RETRO_ONE), (int)(z * REEL_RETRO_ONE), &ground);
    return ground;
}

float reel_iso_map_height(const reel_iso_map *map, float x, float z) {
    bool is_inside = x >= 0 && z >= 0 && x < (float)map->width && z < (float)map->depth;
    const reel_iso_tile *tile = is_inside ? reel_iso_map_tile(map, (int)x, (int)z) : NULL;
    if (!tile || !tile->is_present)
        return 0;
    reel_iso_ground ground = shape_at(tile, (x - floorf(x)) * 16, (z - floorf(z)) * 16);
    return (float)ground.height / (REEL_RETRO_ONE * ISO_HALF_UNIT);
}

// `right` and `down` are from the north corner, as they would be at height 0.
static reel_iso_ground shape_on_screen(const reel_iso_tile *tile, float right, float down) {
    return shape_at(tile, down + right / 2, down - right / 2);
}

static float row_of(const reel_iso_tile *tile, float right, float down) {
    return down - (float)shape_on_screen(tile, right, down).height / REEL_RETRO_ONE;
}

static float column_offset(int column) {
    return (float)column + 0.5f - MAP_DIAMOND_WIDTH / 2.0f;
}

map_column map_tile_column(const reel_iso_tile *tile, int column) {
    float right = column_offset(column), back = fabsf(right) / 2;
    return (map_column){row_of(tile, right, back), row_of(tile, right, 8),
                        row_of(tile, right, 16 - back), 16 - back + MAP_SKIRT};
}

// The first row whose middle is at or below a line.
static int first_row(float line) {
    return (int)ceilf(line - 0.5f);
}

static void paint_tile(const reel_iso_map *map, int x, int z, int *faces) {
    const reel_iso_tile *tile = reel_iso_map_tile(map, x, z);
    reel_vec2 size = reel_iso_map_image_size(map), north = reel_iso_map_project(map, x, z, 0);
    for (int column = 0; tile && tile->is_present && column < MAP_DIAMOND_WIDTH; column++) {
        map_column rows = map_tile_column(tile, column);
        const float lines[] = {rows.back, rows.fold, rows.front, rows.foot};
        int *pixels = faces + (int)north.x - MAP_DIAMOND_WIDTH / 2 + column;
        for (int face = MAP_FACE_BACK; face <= MAP_FACE_WALL; face++) {
            int end = first_row(north.y + lines[face + 1]);
            for (int y = first_row(reel_max(north.y + lines[face], 0)); y < end; y++)
                pixels[y * (int)size.x] = (z * map->width + x) * MAP_FACE_COUNT + face;
        }
    }
}

int *map_faces(const reel_iso_map *map) {
    reel_vec2 size = reel_iso_map_image_size(map);
    size_t bytes = (size_t)size.x * (size_t)size.y * sizeof(int);
    int *faces = malloc(bytes);
    if (!faces)
        return NULL;
    memset(faces, -1, bytes);
    for (int diagonal = 0; diagonal < map->width + map->depth; diagonal++)
        for (int x = 0; x <= diagonal; x++)
            paint_tile(map, x, diagonal - x, faces);
    return faces;
}

static reel_iso_corner nearest_corner(const reel_iso_map *map, int x, int z, reel_vec2 pixel) {
    const reel_iso_tile *tile = reel_iso_map_tile(map, x, z);
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < 4; i++) {
        reel_vec2 at = reel_iso_map_project(map, x + (i == ISO_EAST || i == ISO_SOUTH),
                                            z + (i >= ISO_SOUTH), tile->corners[i]);
        float distance = fabsf(at.x - pixel.x) + 2 * fabsf(at.y - pixel.y);
        nearest = distance < least ? i : nearest;
        least = reel_min(distance, least);
    }
    return (reel_iso_corner)nearest;
}

bool reel_iso_map_pick(const reel_iso_map *map, reel_vec2 pixel, reel_iso_pick *pick) {
    float right = floorf(pixel.x) + 0.5f, down = floorf(pixel.y) + 0.5f;
    int found = -1;
    // A later tile in the same column of pixels is a nearer one.
    for (int i = 0; i < map->width * map->depth; i++) {
        reel_vec2 north = reel_iso_map_project(map, i % map->width, (int)(i / map->width), 0);
        if (!(fabsf(right - north.x) < MAP_DIAMOND_WIDTH / 2.0f))
            continue;
        const reel_iso_tile *tile = &map->tiles[i];
        map_column rows = map_tile_column(tile, (int)(right - north.x + MAP_DIAMOND_WIDTH / 2.0f));
        float row = down - north.y, top = reel_min(reel_min(rows.back, rows.fold), rows.front);
        if (row >= top && (tile->is_present ? row < rows.foot : row < rows.front && found < 0))
            found = i;
    }
    if (found >= 0) {
        int x = found % map->width, z = found / map->width;
        *pick = (reel_iso_pick){x, z, nearest_corner(map, x, z, pixel)};
    }
    return found >= 0;
}

// The light comes from the upper left. Alternate tiles differ a little, to show the grid.
static float shade_of(const reel_iso_map *map, int code, int x) {
    int index = code / MAP_FACE_COUNT, face = code % MAP_FACE_COUNT;
    int tile_x = index % map->width, tile_z = index / map->width;
    float right = (float)x + 0.5f - reel_iso_map_project(map, tile_x, tile_z, 0).x;
    float checker = (tile_x + tile_z) % 2 ? 0.94f : 1;
    if (face == MAP_FACE_WALL)
        return checker * (right < 0 ? 0.6f : 0.42f);
    reel_iso_ground ground =
        shape_on_screen(&map->tiles[index], right, face == MAP_FACE_BACK ? 7.9f : 8.1f);
    int steps = (2 * ground.slope_x - ground.slope_z) / (REEL_RETRO_ONE / 4);
    return checker * (1 + 0.06f * (float)retro_clamp(steps, -5, 4));
}

reel_image *reel_iso_map_template(const reel_iso_map *map, reel_error *error) {
    reel_vec2 size = reel_iso_map_image_size(map);
    reel_image *image = reel_image_create((int)size.x, (int)size.y, error);
    int *faces = image ? map_faces(map) : NULL;
    if (image && !faces) {
        reel_image_destroy(image);
        reel_fail(error, "out of memory");
        return NULL;
    }
    for (int i = 0; faces && i < image->width * image->height; i++) {
        if (faces[i] < 0)
            continue;
        reel_color color = map->surfaces[map->tiles[faces[i] / MAP_FACE_COUNT].surface].def.color;
        const float channels[] = {color.r, color.g, color.b};
        float shade = shade_of(map, faces[i], i % image->width);
        uint8_t *pixel = image->pixels + 4 * (size_t)i;
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)(reel_clamp(channels[channel] * shade, 0, 1) * 255);
        pixel[3] = 255;
    }
    free(faces);
    return image;
}

int map_find_hidden(const reel_iso_map *map, const int *faces, int *tiles, int capacity) {
    reel_vec2 size = reel_iso_map_image_size(map);
    int *shown = calloc((size_t)map->width * map->depth, sizeof *shown), count = 0;
    if (!shown)
        return -1;
    for (int i = 0; i < (int)size.x * (int)size.y; i++)
        if (faces[i] >= 0 && faces[i] % MAP_FACE_COUNT != MAP_FACE_WALL)
            shown[faces[i] / MAP_FACE_COUNT]++;
    for (int i = 0; i < map->width * map->depth; i++) {
        const reel_iso_tile *tile = &map->tiles[i];
        if (!tile->is_present || map->surfaces[tile->surface].def.solid ||
            shown[i] >= MAP_DIAMOND_AREA / 4)
            continue;
        if (count < capacity)
            tiles[count] = i;
        count++;
    }
    free(shown);
    return count;
}

int reel_iso_map_hidden_tiles(const reel_iso_map *map, int *tiles, int capacity) {
    int *faces = map_faces(map);
    int count = faces ? map_find_hidden(map, faces, tiles, capacity) : -1;
    free(faces);
    return count;
}
