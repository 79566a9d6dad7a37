#include "display.h"

enum {
    // The time that the hardware has for the sprites of one line.
    SPRITE_CYCLES = 1210,
    SPRITE_COLORS = 256,
    // A dot is an index into the palette, with its layer's blend bit above that, and these.
    DOT_COLOR = 0x1ff,
    DOT_LAYER_SHIFT = 9,
    DOT_BLENDS = 1 << 15,
    DOT_PRIORITY_SHIFT = 16,
};

// The two front dots of each pixel of a line.
typedef struct line_dots {
    uint32_t top[REEL_RETRO_WIDTH], below[REEL_RETRO_WIDTH];
} line_dots;

static void copy(retro_display *display, uint32_t address, const uint8_t *from, uint32_t size) {
    uint8_t *to = address >= VIDEO_MEMORY ? (uint8_t *)display->memory + (address - VIDEO_MEMORY)
                                          : (uint8_t *)display->palette + (address - VIDEO_PALETTE);
    __builtin_memcpy(to, from, size);
}

void display_upload(retro_display *display, const reel_retro *retro) {
    const retro_picture *picture = &retro->picture;
    for (int i = 0; i < picture->upload_count; i++)
        copy(display, picture->uploads[i].address, retro_source(retro, picture->uploads[i].source),
             picture->uploads[i].size);
    for (int i = 0; i < picture->character_count; i++)
        copy(display, VIDEO_MEMORY + picture->characters[i].slot * ROM_CHARACTER_SIZE,
             retro->rom + picture->characters[i].source, ROM_CHARACTER_SIZE);
    for (int i = 0; i < picture->cell_count; i++)
        display->memory[VIDEO_MAPS / 2 + (picture->cells[i] >> 17)] = (uint16_t)picture->cells[i];
}

RETRO_INLINE void cover(line_dots *dots, int x, uint32_t dot) {
    dots->below[x] = dots->top[x];
    dots->top[x] = dot;
}

static void draw_text_background(const retro_display *display, const retro_picture *picture,
                                 int background, int line, line_dots *dots) {
    const uint8_t *bytes = (const uint8_t *)display->memory;
    int block = picture->backgrounds[background] >> BACKGROUND_MAP_SHIFT & 31;
    int y = (line + picture->scroll[background][1]) & 255, left = picture->scroll[background][0];
    const uint16_t *entries = display->memory + block * VIDEO_MAP_SIZE / 2 + y / 8 * MAP_SIDE;
    uint32_t layer = 1U << (DOT_LAYER_SHIFT + background);
    for (int start = -(left & 7); start < REEL_RETRO_WIDTH; start += 8) {
        unsigned entry = entries[(start + left) / 8 % MAP_SIDE];
        int flip_x = entry & 0x400 ? 7 : 0, flip_y = entry & 0x800 ? 7 : 0;
        const uint8_t *row = bytes + (entry & 0x3ff) * ROM_CHARACTER_SIZE + ((y & 7) ^ flip_y) * 8;
        uint64_t all;
        __builtin_memcpy(&all, row, sizeof all);
        for (int i = 0; all && i < 8; i++)
            if (row[i ^ flip_x] && (unsigned)(start + i) < REEL_RETRO_WIDTH)
                cover(dots, start + i, layer | row[i ^ flip_x]);
    }
}

static void draw_ground(const retro_display *display, const picture_line *line, line_dots *dots) {
    const uint8_t *bytes = (const uint8_t *)display->memory;
    for (int i = 0; i < REEL_RETRO_WIDTH; i++) {
        int x = (line->x + i * line->step_x) >> 8 & 1023;
        int y = (line->y + i * line->step_y) >> 8 & 1023;
        int character = bytes[VIDEO_GROUND_MAP + y / 8 * 128 + x / 8];
        unsigned color = bytes[character * ROM_CHARACTER_SIZE + y % 8 * 8 + x % 8];
        if (color)
            cover(dots, i, 1U << (DOT_LAYER_SHIFT + 2) | color);
    }
}

// Returns the cycles that it takes on this line.
static int draw_object(const retro_display *display, const picture_object *objects, int index,
                       int line, uint32_t *dots) {
    static const uint8_t sizes[3][4][2] = {{{8, 8}, {16, 16}, {32, 32}, {64, 64}},
                                           {{16, 8}, {32, 8}, {32, 16}, {64, 32}},
                                           {{8, 16}, {8, 32}, {16, 32}, {32, 64}}};
    const uint16_t *attributes = objects[index].attributes;
    bool is_affine = attributes[0] & OBJECT_AFFINE, is_double = attributes[0] & OBJECT_DOUBLE;
    const uint8_t *size = sizes[attributes[0] >> 14][attributes[1] >> 14];
    int width = size[0], height = size[1], span = width << is_double;
    int down = (line - attributes[0]) & 255, left = ((attributes[1] & 511) ^ 256) - 256;
    if ((is_double && !is_affine) || down >= height << is_double)
        return 0;
    const picture_object *matrix = objects + 4 * (attributes[1] >> 9 & 31);
    bool is_flipped = !is_affine && attributes[1] & OBJECT_FLIP_X;
    int step_x = is_affine ? matrix[0].matrix_part : 256;
    int step_y = is_affine ? matrix[3].matrix_part : 256;
    int y = (step_y * (down - (height << is_double) / 2) >> 8) + height / 2;
    const uint8_t *row = (const uint8_t *)display->memory + VIDEO_SPRITES +
                         (attributes[2] & 0x3ff) * 32 + (y >> 3) * width * 8 + (y & 7) * 8;
    uint32_t dot = SPRITE_COLORS | BLEND_SPRITES << DOT_LAYER_SHIFT |
                   (attributes[0] & OBJECT_BLENDS ? DOT_BLENDS : 0) |
                   (attributes[2] >> 10 & 3) << DOT_PRIORITY_SHIFT;
    for (int i = 0; y >= 0 && y < height && i < span; i++) {
        int x = is_flipped ? width - 1 - i : (step_x * (i - span / 2) >> 8) + width / 2;
        if (x < 0 || x >= width || (unsigned)(left + i) >= REEL_RETRO_WIDTH || dots[left + i])
            continue;
        unsigned color = row[x / 8 * ROM_CHARACTER_SIZE + x % 8];
        dots[left + i] = color ? dot | color : 0;
    }
    return is_affine ? 10 + 2 * span : span;
}

// The machine lists its sprites in the order of their priorities, so the first at a pixel wins.
static void find_dots(const retro_display *display, const retro_picture *picture, int line,
                      line_dots *dots) {
    uint32_t sprites[REEL_RETRO_WIDTH] = {0};
    int cycles = picture->display & DISPLAY_SPRITES ? SPRITE_CYCLES : 0;
    for (int i = 0; i < PICTURE_OBJECTS && cycles > 0; i++)
        cycles -= draw_object(display, picture->objects, i, line, sprites);
    for (int x = 0; x < REEL_RETRO_WIDTH; x++) {
        dots->top[x] = BLEND_BACKDROP << DOT_LAYER_SHIFT;
        dots->below[x] = 0;
    }
    for (unsigned priority = 4; priority-- > 0;) {
        for (int background = 3; background >= 0; background--) {
            if (!(picture->display & (unsigned)DISPLAY_FIRST_BACKGROUND << background) ||
                (picture->backgrounds[background] & 3U) != priority)
                continue;
            if (background == 2 && picture->display & DISPLAY_AFFINE_MODE)
                draw_ground(display, &picture->lines[line], dots);
            else
                draw_text_background(display, picture, background, line, dots);
        }
        for (int x = 0; cycles < SPRITE_CYCLES && x < REEL_RETRO_WIDTH; x++)
            if (sprites[x] && sprites[x] >> DOT_PRIORITY_SHIFT == priority)
                cover(dots, x, sprites[x]);
    }
}

// From five bits a channel to eight, with red in the low byte.
static uint32_t widen(unsigned color) {
    uint32_t wide = (color & 0x1f) << 3 | (color & 0x3e0) << 6 | (color & 0x7c00) << 9;
    return wide | (wide >> 5 & 0x070707);
}

static uint32_t mix(uint32_t top, uint32_t below, unsigned weight) {
    uint32_t outer = (top & 0xff00ff) * weight + (below & 0xff00ff) * (16 - weight);
    uint32_t green = (top & 0xff00) * weight + (below & 0xff00) * (16 - weight);
    return (outer >> 4 & 0xff00ff) | (green >> 4 & 0xff00);
}

void display_draw(const retro_display *display, const retro_picture *picture, uint8_t *pixels) {
    uint32_t colors[512];
    for (int i = 0; i < 512; i++)
        colors[i] = widen(display->palette[i]);
    for (int line = 0; line < REEL_RETRO_HEIGHT; line++) {
        line_dots dots;
        find_dots(display, picture, line, &dots);
        colors[0] = widen(picture->backdrops[line]);
        uint32_t blend = picture->has_lines ? picture->line_blends[line] : picture->blend;
        uint32_t above = (blend & 0x3f) << DOT_LAYER_SHIFT | DOT_BLENDS;
        uint32_t below = (blend >> BLEND_BELOW_SHIFT & 0x3f) << DOT_LAYER_SHIFT;
        for (int x = 0; x < REEL_RETRO_WIDTH; x++, pixels += 4) {
            uint32_t color = colors[dots.top[x] & DOT_COLOR];
            if (dots.top[x] & above && dots.below[x] & below)
                color = mix(color, colors[dots.below[x] & DOT_COLOR], blend >> 16 & 31);
            color |= 0xff000000U;
            __builtin_memcpy(pixels, &color, sizeof color);
        }
    }
}
