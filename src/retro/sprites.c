// A frame's sprites: choosing their frames, ordering them, and writing the hardware's table.
#include "machine.h"

enum {
    SMALLEST_SCALE = 8,
    // Nearer than all that the engines draw.
    SCREEN_DEPTH = 1 << 22,
    MATRIX_SHIFT = 9,
};

RETRO_INLINE int choose_column(const reel_retro *retro, const rom_animation *animation, int time) {
    uint32_t count = animation->columns.count;
    uint32_t step = count == 1 || time < 0 ? 0 : (uint32_t)((uint64_t)time * animation->rate >> 8);
    if (step >= count)
        step = animation->is_once ? count - 1 : step % count;
    return ((const uint16_t *)retro_at(retro, animation->columns.first))[step];
}

RETRO_FAST retro_draw *sprites_add(reel_retro *retro, reel_retro_pixel position,
                                   const reel_retro_sprite_def *def, int scale, int priority) {
    const rom_animation *animation = retro_asset(retro, def ? def->art : 0, ROM_ANIMATION);
    if (!animation || scale < SMALLEST_SCALE || !sprites_may_show(position))
        return NULL;
    int directions = 1 << animation->direction_shift;
    int row =
        (((def->facing & 0xffff) * directions + REEL_RETRO_TURN / 2) >> 16) & (directions - 1);
    bool is_mirrored = directions == 2 ? def->facing & REEL_RETRO_TURN / 2 : row > directions / 2;
    row = directions == 2 ? 0 : is_mirrored ? directions - row : row;
    uint32_t number = animation->first_frame + row * animation->sheet_columns +
                      choose_column(retro, animation, def->time);
    if (def->plane > REEL_RETRO_PLANE_AUTO && def->plane <= REEL_RETRO_PLANE_TOP)
        priority = REEL_RETRO_PLANE_TOP - (int)def->plane;
    retro_draw draw = {.x = (int16_t)position.x,
                       .y = (int16_t)position.y,
                       .frame = (uint16_t)number,
                       .scale = (uint16_t)retro_clamp(scale, 0, 2 * REEL_RETRO_ONE),
                       .priority = (uint8_t)priority,
                       .flags = is_mirrored ? DRAW_MIRRORED : 0};
    retro_box box = sprites_box(retro, &draw);
    if (box.right <= 0 || box.bottom <= 0 || box.left >= REEL_RETRO_WIDTH ||
        box.top >= REEL_RETRO_HEIGHT || box.left == box.right)
        return NULL;
    retro_sprites *sprites = &retro->sprites;
    if (sprites->count == MAX_DRAWS) {
        sprites->dropped++;
        return NULL;
    }
    sprites->draws[sprites->count] = draw;
    return &sprites->draws[sprites->count++];
}

RETRO_FAST retro_box sprites_box(const reel_retro *retro, const retro_draw *draw) {
    const rom_frame *frame = retro_frame(retro, draw->frame);
    bool is_mirrored = draw->flags & DRAW_MIRRORED;
    int left = is_mirrored ? -frame->right : frame->left, scale = draw->scale;
    int right = is_mirrored ? -frame->left : frame->right;
    return (retro_box){draw->x + (left * scale >> 8), draw->y + (frame->top * scale >> 8),
                       draw->x + (right * scale >> 8), draw->y + (frame->bottom * scale >> 8)};
}

void reel_retro_draw(reel_retro *retro, reel_retro_pixel position,
                     const reel_retro_sprite_def *def) {
    retro_draw *draw = sprites_add(retro, position, def, sprites_scale(def), 1);
    if (draw)
        draw->depth = SCREEN_DEPTH;
}

// The hardware orders sprites by priority before their place in the table, so one that is behind
// the middle layer takes with it those that it covers.
RETRO_INLINE void share_priorities(reel_retro *retro, const uint8_t *order) {
    retro_sprites *sprites = &retro->sprites;
    for (int i = 0; i < sprites->count; i++) {
        const retro_draw *near = &sprites->draws[order[i]];
        if (near->priority != 3 || !(near->flags & DRAW_IN_SCENERY))
            continue;
        retro_box box = sprites_box(retro, near);
        for (int j = i + 1; j < sprites->count; j++) {
            retro_draw *far = &sprites->draws[order[j]];
            if (far->priority == 2 && far->flags & DRAW_IN_SCENERY &&
                retro_abs(far->x - near->x) < 64 && retro_overlap(box, sprites_box(retro, far)) > 0)
                far->priority = 3;
        }
    }
}

// Nearest first, and of two equals the later.
RETRO_FAST static void sort_by_depth(reel_retro *retro, uint8_t *order) {
    const retro_draw *draws = retro->sprites.draws;
    for (int i = 0; i < retro->sprites.count; i++) {
        int at = i;
        for (; at > 0 && draws[order[at - 1]].depth <= draws[i].depth; at--)
            order[at] = order[at - 1];
        order[at] = (uint8_t)i;
    }
    share_priorities(retro, order);
}

typedef struct object_table {
    picture_object *objects;
    int count, matrix_count;
} object_table;

// When the matrices run out, a sprite takes the one that is nearest to its own.
static int find_matrix(object_table *table, const retro_draw *draw) {
    int step = REEL_RETRO_ONE * REEL_RETRO_ONE / draw->scale;
    int across = draw->flags & DRAW_MIRRORED ? -step : step, best = 0, least = INT32_MAX;
    for (int i = 0; i < table->matrix_count && least > 0; i++) {
        int difference = retro_abs(table->objects[4 * i].matrix_part - across);
        best = difference < least ? i : best;
        least = difference < least ? difference : least;
    }
    if (least == 0 || table->matrix_count == PICTURE_MATRICES)
        return best;
    picture_object *holders = table->objects + 4 * table->matrix_count;
    holders[0].matrix_part = (int16_t)across;
    holders[3].matrix_part = (int16_t)step;
    return table->matrix_count++;
}

RETRO_FAST static void add_objects(reel_retro *retro, object_table *table, const retro_draw *draw) {
    const rom_frame *frame = retro_frame(retro, draw->frame);
    const rom_piece *piece = retro_at(retro, frame->pieces.first);
    int scale = draw->scale, sign = draw->flags & DRAW_MIRRORED ? -1 : 1;
    unsigned first = OBJECT_256_COLORS | (draw->flags & DRAW_SHADOW ? OBJECT_BLENDS : 0);
    unsigned second = sign < 0 ? OBJECT_FLIP_X : 0;
    if (scale != REEL_RETRO_ONE) {
        first |= OBJECT_AFFINE | (scale > REEL_RETRO_ONE ? OBJECT_DOUBLE : 0);
        second = (unsigned)find_matrix(table, draw) << MATRIX_SHIFT;
    }
    int source = draw->unit * SPRITE_UNIT_SIZE, halving = first & OBJECT_DOUBLE ? 0 : 1;
    for (const rom_piece *end = piece + frame->pieces.count; piece < end; piece++) {
        int reach_x = piece->width >> halving, reach_y = piece->height >> halving;
        int x = draw->x + sign * ((piece->x + piece->width / 2) * scale >> 8) - reach_x;
        int y = draw->y + ((piece->y + piece->height / 2) * scale >> 8) - reach_y;
        // A tall one that starts this far above the screen would wrap round to its foot.
        if (x < REEL_RETRO_WIDTH && x + 2 * reach_x > 0 && y < REEL_RETRO_HEIGHT &&
            y + 2 * reach_y > 0 && y >= REEL_RETRO_HEIGHT - 256 &&
            (y < 0 || y + 2 * reach_y <= 256)) {
            uint16_t *attributes = table->objects[table->count++].attributes;
            attributes[0] = (uint16_t)(first | (y & 255) | piece->shape << 14);
            attributes[1] = (uint16_t)(second | (x & 511) | piece->size << 14);
            attributes[2] = (uint16_t)(source / 32 | draw->priority << 10);
        }
        source += piece->width * piece->height;
    }
}

RETRO_FAST void sprites_finish(reel_retro *retro) {
    retro_sprites *sprites = &retro->sprites;
    uint8_t order[MAX_DRAWS];
    if (retro->loading > 0)
        sprites->count = 0;
    sort_by_depth(retro, order);
    sprites_stream(retro);
    object_table table = {retro->picture.objects, 0, 0};
    for (int priority = 0; priority < 4; priority++) {
        for (int i = 0; i < sprites->count; i++) {
            const retro_draw *draw = &sprites->draws[order[i]];
            if (draw->priority != priority || draw->unit < 0)
                continue;
            if (table.count + retro_frame(retro, draw->frame)->pieces.count <= PICTURE_OBJECTS)
                add_objects(retro, &table, draw);
            else
                sprites->dropped++;
        }
    }
    for (int i = table.count; i < sprites->objects_used; i++)
        table.objects[i].attributes[0] = OBJECT_DOUBLE;
    sprites->objects_used = table.count;
}
