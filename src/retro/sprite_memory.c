// Streams sprites' frames through video memory, and cuts away what scenery hides of them.
#include "machine.h"

enum {
    // Marks a draw that still needs a place.
    UNPLACED = -2,
};

RETRO_INLINE int units_of(const rom_frame *frame) {
    return (int)(frame->size + SPRITE_UNIT_SIZE - 1) / SPRITE_UNIT_SIZE;
}

// The unit at which a frame still lies whole, or UNPLACED.
RETRO_FAST static int find_resident(reel_retro *retro, int number) {
    retro_sprites *sprites = &retro->sprites;
    int first = retro->bulk->frame_units[number];
    int end = first + units_of(retro_frame(retro, number));
    for (int unit = first; unit < end; unit++)
        if (unit == SPRITE_UNITS || sprites->owners[unit] != number + 1)
            return UNPLACED;
    for (int unit = first; unit < end; unit++)
        sprites->is_shown[unit] = true;
    return first;
}

// Goes round the memory like a clock's hand, so the frame that it replaces is among the oldest.
static int take_units(retro_sprites *sprites, int count, int owner) {
    int unit = sprites->next_unit, run = 0;
    for (int tried = 0; run < count; tried++, unit++) {
        if (tried == SPRITE_UNITS + count)
            return -1;
        if (unit == SPRITE_UNITS)
            unit = run = 0;
        run = sprites->is_shown[unit] ? 0 : run + 1;
    }
    sprites->next_unit = unit;
    for (int i = unit - count; i < unit; i++) {
        sprites->owners[i] = (uint16_t)owner;
        sprites->is_shown[i] = true;
    }
    return unit - count;
}

static uint32_t unit_address(int unit) {
    return VIDEO_MEMORY + VIDEO_SPRITES + (uint32_t)unit * SPRITE_UNIT_SIZE;
}

// The first hidden row, from the origin, of a column of the frame.
RETRO_INLINE int cut_row(const reel_retro *retro, const retro_draw *draw, int column) {
    int row = draw->cut_y - draw->y;
    if (!draw->horizon)
        return row;
    column = draw->flags & DRAW_MIRRORED ? -1 - column : column;
    unsigned place = (unsigned)(draw->x + (column * draw->scale >> 8) - draw->cut_x);
    int below = place < ROM_HORIZON_WIDTH ? ((const int8_t *)retro_at(retro, draw->horizon))[place]
                                          : ROM_HORIZON_OPEN;
    return below == ROM_HORIZON_OPEN ? INT16_MAX : row + below;
}

typedef enum cover {
    COVER_NONE,
    COVER_PART,
    COVER_ALL
} cover;

RETRO_FAST static cover find_cover(const reel_retro *retro, const retro_draw *draw) {
    const rom_frame *frame = retro_frame(retro, draw->frame);
    int highest = INT16_MAX, lowest = INT16_MIN;
    for (int x = frame->left, end = draw->horizon ? frame->right : x + 1; x < end; x++) {
        int row = cut_row(retro, draw, x);
        highest = row < highest ? row : highest;
        lowest = row > lowest ? row : lowest;
    }
    if (highest >= frame->bottom * draw->scale >> 8)
        return COVER_NONE;
    return lowest <= frame->top * draw->scale >> 8 ? COVER_ALL : COVER_PART;
}

// Four columns at a time: whole words above their highest cut, and masked ones below it.
RETRO_FAST static void copy_cut(const reel_retro *retro, const retro_draw *draw, uint32_t *to) {
    const rom_frame *frame = retro_frame(retro, draw->frame);
    const rom_piece *piece = retro_at(retro, frame->pieces.first);
    const uint32_t *from = retro_at(retro, frame->pixels);
    int shrink = REEL_RETRO_ONE * REEL_RETRO_ONE / draw->scale;
    for (const rom_piece *end = piece + frame->pieces.count; piece < end; piece++) {
        int height = piece->height, next_band = 2 * piece->width - 16;
        for (int x = 0; x < piece->width; x += 4) {
            int cuts[4], next_cut = height, at = x / 8 * 16 + x / 4 % 2;
            for (int i = 0; i < 4; i++) {
                cuts[i] = (cut_row(retro, draw, piece->x + x + i) * shrink >> 8) - piece->y;
                next_cut = cuts[i] < next_cut ? cuts[i] : next_cut;
            }
            uint32_t mask = UINT32_MAX;
            for (int y = 0; y < height; y++) {
                for (int i = 0; y >= next_cut && mask && i < 4; i++)
                    mask &= y >= cuts[i] ? ~(0xffU << 8 * i) : mask;
                to[at] = mask ? from[at] & mask : 0;
                at += y % 8 == 7 ? 2 + next_band : 2;
            }
        }
        from += piece->width * height / 4;
        to += piece->width * height / 4;
    }
}

static int place(reel_retro *retro, const retro_draw *draw) {
    const rom_frame *frame = retro_frame(retro, draw->frame);
    bool is_cut = draw->flags & DRAW_CUT;
    int unit = is_cut ? UNPLACED : find_resident(retro, draw->frame);
    if (unit != UNPLACED)
        return unit;
    if (retro->picture.upload_count == PICTURE_UPLOADS)
        return -1;
    unit = take_units(&retro->sprites, units_of(frame), is_cut ? 0 : draw->frame + 1);
    if (unit >= 0 && is_cut) {
        copy_cut(retro, draw, retro_stage_upload(retro, unit_address(unit), frame->size));
    } else if (unit >= 0) {
        retro->bulk->frame_units[draw->frame] = (uint8_t)unit;
        retro_upload(retro, (rom_upload){frame->pixels, unit_address(unit), frame->size});
    }
    return unit;
}

// Frames that are there already are marked first, so that a new one never replaces them.
void sprites_stream(reel_retro *retro) {
    retro_sprites *sprites = &retro->sprites;
    retro_draw *end = sprites->draws + sprites->count;
    __builtin_memset(sprites->is_shown, 0, sizeof sprites->is_shown);
    uint32_t cut_size = 0;
    for (retro_draw *draw = sprites->draws; draw < end; draw++) {
        cover covered = draw->flags & DRAW_CUT ? find_cover(retro, draw) : COVER_NONE;
        uint32_t size = covered == COVER_PART ? retro_frame(retro, draw->frame)->size : 0;
        if (size > 0 && cut_size + size <= MOST_CUT_SIZE)
            cut_size += size;
        else
            draw->flags &= (uint8_t)~DRAW_CUT;
        if (covered == COVER_ALL)
            draw->unit = -1;
        else
            draw->unit =
                (int16_t)(draw->flags & DRAW_CUT ? UNPLACED : find_resident(retro, draw->frame));
    }
    for (retro_draw *draw = sprites->draws; draw < end; draw++) {
        if (draw->unit == UNPLACED) {
            draw->unit = (int16_t)place(retro, draw);
            sprites->dropped += draw->unit < 0;
        }
    }
}
