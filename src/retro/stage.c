// Stages: loading one, scrolling its layers, and its palette and registers.
#include "machine.h"

enum {
    // Around a strip, for layer_unpack.
    STRIP_MARGIN = 4,
    PALETTE_SIZE = 512,
};

void reel_retro_enter(reel_retro *retro, reel_retro_asset stage) {
    const rom_stage *found = retro_asset(retro, stage, ROM_STAGE);
    if (!found)
        return;
    retro->stage_asset = stage;
    retro->stage = (uint32_t)((const uint8_t *)found - retro->rom);
    retro->characters = found->characters;
    retro->layers = 0;
    for (int map = 0; map < ROM_LAYERS; map++)
        retro->layers |= found->layers[map].blocks ? 1U << map : 0;
    retro->loading = LOADING_FRAMES;
    retro->corner = (reel_retro_pixel){0, 0};
    retro->shown_fade = -1;
    reel_retro_clear(retro, 0, OVERLAY_ROWS);
}

bool reel_retro_is_loading(const reel_retro *retro) {
    return retro->loading > 0;
}

void reel_retro_scroll(reel_retro *retro, reel_retro_pixel corner) {
    if (!retro->stage)
        return;
    const rom_stage *stage = retro_at(retro, retro->stage);
    reel_retro_pixel from = retro->loaded_corner;
    corner.y = retro_clamp(corner.y, 0, stage->height - REEL_RETRO_HEIGHT);
    if (stage->column_mask == -1) {
        corner.x = retro_clamp(corner.x, 0, stage->width - REEL_RETRO_WIDTH);
    } else {
        unsigned half = (unsigned)stage->width / 2;
        unsigned ahead = ((unsigned)corner.x - (unsigned)from.x + half) & (2 * half - 1);
        corner.x = from.x + (int)ahead - (int)half;
    }
    if (retro->loading < LOADING_FRAMES) {
        int step = retro->loading > 0 ? 0 : MOST_SCROLL;
        corner.x = reel_retro_approach(from.x, corner.x, step);
        corner.y = reel_retro_approach(from.y, corner.y, step);
    }
    retro->corner = corner;
}

reel_retro_pixel reel_retro_corner(const reel_retro *retro) {
    return retro->corner;
}

void reel_retro_fade(reel_retro *retro, int darkness) {
    retro->fade = retro_clamp(darkness, 0, REEL_RETRO_BLACK);
}

RETRO_FAST static void load_strip(reel_retro *retro, const rom_stage *stage,
                                  const cell_strip *strip) {
    uint16_t room[MAP_SIDE + ROM_BLOCK + STRIP_MARGIN], *cells = room + STRIP_MARGIN;
    for (int map = 0; retro->layers >> map; map++) {
        if (retro->layers >> map & 1) {
            layer_unpack(retro->rom, &stage->layers[map], stage->column_mask, strip, cells);
            cache_acquire(retro, map, strip, cells);
        }
    }
}

RETRO_INLINE void release_strip(reel_retro *retro, const cell_strip *strip) {
    for (int map = 0; retro->layers >> map; map++)
        if (retro->layers >> map & 1)
            cache_release(retro, map, strip);
}

// All that leaves is released before anything enters, so the cache never holds more than the
// window before or the window after, both of which the build has checked.
RETRO_INLINE void scroll_layers(reel_retro *retro, const rom_stage *stage) {
    int old_column = retro->loaded_corner.x >> 3, old_row = retro->loaded_corner.y >> 3;
    int column = retro->corner.x >> 3, row = retro->corner.y >> 3;
    int across = column - old_column, down = row - old_row;
    if (across)
        release_strip(retro, &(cell_strip){across > 0 ? old_column : column + WINDOW_COLUMNS,
                                           old_row, WINDOW_ROWS, true});
    if (down)
        release_strip(retro, &(cell_strip){across > 0 ? column : old_column,
                                           down > 0 ? old_row : row + WINDOW_ROWS,
                                           WINDOW_COLUMNS - (across != 0), false});
    if (across)
        load_strip(retro, stage,
                   &(cell_strip){across > 0 ? old_column + WINDOW_COLUMNS : column,
                                 down > 0 ? row : old_row, WINDOW_ROWS - (down != 0), true});
    if (down)
        load_strip(
            retro, stage,
            &(cell_strip){column, down > 0 ? old_row + WINDOW_ROWS : row, WINDOW_COLUMNS, false});
}

// A whole screen would overrun the vertical blank, so it comes a row at a time.
RETRO_SLOW static void load_some(reel_retro *retro, const rom_stage *stage) {
    int step = LOADING_FRAMES - retro->loading--;
    if ((uint32_t)step < stage->uploads.count)
        retro_upload(retro, ((const rom_upload *)retro_at(retro, stage->uploads.first))[step]);
    if (step > 0) {
        load_strip(retro, stage,
                   &(cell_strip){retro->corner.x >> 3, (retro->corner.y >> 3) + step - 1,
                                 WINDOW_COLUMNS, false});
        return;
    }
    cache_reset(retro, (int)stage->first_slot);
    retro->overlay_rows_in_use = 0;
    retro->changed_overlay_rows = (1U << OVERLAY_ROWS) - 1;
}

// Two colours at a time, in two groups of channels that are far enough apart to multiply.
RETRO_FAST static void darken(uint32_t *to, const uint32_t *from, int words, unsigned light) {
    const uint32_t even = 0x03e07c1f, odd = 0x03e0f81f;
    for (int i = 0; i < words; i++) {
        uint32_t pair = from[i];
        to[i] = ((pair & even) * light >> 4 & even) | ((pair >> 5 & odd) * light >> 4 & odd) << 5;
    }
}

static void send_palette(reel_retro *retro, const rom_stage *stage) {
    int fade = retro->loading > 0 ? REEL_RETRO_BLACK : retro->fade;
    uint32_t *colors = fade == retro->shown_fade
                           ? NULL
                           : retro_stage_upload(retro, VIDEO_PALETTE, 2 * PALETTE_SIZE);
    if (!colors)
        return;
    unsigned light = (unsigned)(REEL_RETRO_BLACK - fade);
    darken(colors, retro_at(retro, stage->palette), PALETTE_SIZE / 4, light);
    darken(colors + PALETTE_SIZE / 4, retro_at(retro, retro_header(retro)->sprite_palette),
           PALETTE_SIZE / 4, light);
    darken(retro->picture.backdrop_pairs, retro_at(retro, stage->sky), REEL_RETRO_HEIGHT / 2,
           light);
    retro->shown_fade = fade;
}

static void show_map(retro_picture *picture, int background, int map, reel_retro_pixel corner) {
    int priority = MAP_OVERLAY - map, block = VIDEO_MAPS / VIDEO_MAP_SIZE + map;
    picture->display |= (unsigned)DISPLAY_FIRST_BACKGROUND << background;
    picture->backgrounds[background] =
        (uint16_t)(priority | BACKGROUND_256_COLORS | block << BACKGROUND_MAP_SHIFT);
    picture->scroll[background][0] = corner.x & 255;
    picture->scroll[background][1] = corner.y & 255;
}

static void set_registers(reel_retro *retro, const rom_stage *stage) {
    retro_picture *picture = &retro->picture;
    picture->display = DISPLAY_LINEAR_SPRITES;
    picture->blend = picture_blend(0, SHADOW_FALLS_ON, SHADOW_WEIGHT);
    picture->has_lines = stage->kind == ROM_TRACK && retro->loading == 0;
    if (retro->loading > 0)
        return;
    picture->display |= DISPLAY_SPRITES;
    show_map(picture, 0, MAP_OVERLAY, (reel_retro_pixel){0, 0});
    // The affine mode has no fourth background, so a track's skyline takes the second.
    for (int map = 0; map < ROM_LAYERS; map++)
        if (stage->layers[map].blocks)
            show_map(picture, picture->has_lines ? 1 : MAP_OVERLAY - map, map, retro->corner);
    if (stage->kind == ROM_TOWER)
        show_map(picture, 2, 1, (reel_retro_pixel){0, -(retro->tower_height >> 8)});
    if (stage->kind == ROM_TRACK) {
        picture->display |= DISPLAY_AFFINE_MODE | DISPLAY_FIRST_BACKGROUND << 2;
        picture->backgrounds[2] = 2 | BACKGROUND_REPEATS | BACKGROUND_1024_PIXELS |
                                  VIDEO_GROUND_MAP / VIDEO_MAP_SIZE << BACKGROUND_MAP_SHIFT;
    }
}

RETRO_FAST static void update_cache(reel_retro *retro, const rom_stage *stage) {
    retro_clock(RETRO_ZONE_COUNT);
    if (retro->loading > 0)
        load_some(retro, stage);
    else
        scroll_layers(retro, stage);
    retro->loaded_corner = retro->corner;
    if (retro->changed_overlay_rows && retro->loading < LOADING_FRAMES - 1)
        overlay_finish(retro);
    retro_clock(RETRO_ZONE_CACHE);
}

void stage_finish(reel_retro *retro) {
    const rom_stage *stage = retro_at(retro, retro->stage);
    if (stage->kind == ROM_TOWER)
        tower_finish(retro, retro_at(retro, stage->detail));
    update_cache(retro, stage);
    send_palette(retro, stage);
    set_registers(retro, stage);
}
