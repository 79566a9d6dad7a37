// Towers. One band of the wall is drawn in each frame, and the screen map repeats it downwards.
#include "machine.h"

int reel_tower_radius(reel_retro *retro) {
    const rom_tower *tower = retro_detail(retro, ROM_TOWER);
    return tower ? tower->radius * REEL_RETRO_ONE : 0;
}

void reel_tower_look(reel_retro *retro, int angle, int height) {
    if (!retro_detail(retro, ROM_TOWER))
        return;
    const rom_stage *stage = retro_at(retro, retro->stage);
    retro->tower_angle = angle & (REEL_RETRO_TURN - 1);
    retro->tower_height = height;
    // What is behind the axis goes the other way from the near wall.
    reel_retro_scroll(retro,
                      (reel_retro_pixel){-(retro->tower_angle * (stage->width / 8) >> 13),
                                         stage->height - REEL_RETRO_HEIGHT - (height >> 10)});
}

RETRO_FAST static void draw_band(const reel_retro *retro, const rom_tower *tower, uint32_t *band) {
    const rom_tower_column *column = retro_at(retro, tower->columns);
    int height = tower->image_height, width = 2 * tower->radius;
    int turned = retro->tower_angle * tower->repeats % REEL_RETRO_TURN * tower->image_width >> 8;
    for (int x = 0; x < width; x += 4) {
        const uint8_t *from[4];
        for (int i = 0; i < 4; i++, column++) {
            int across = (turned + column->offset) >> 8 & (tower->image_width - 1);
            from[i] = retro_at(retro, column->image + (uint32_t)(across * height));
        }
        // A column of characters lies together, so its rows are two words apart.
        uint32_t *to = band + x / 8 * 2 * height + x / 4 % 2;
        for (int y = 0; y < height; y++)
            to[2 * y] =
                from[0][y] | from[1][y] << 8 | from[2][y] << 16 | (uint32_t)from[3][y] << 24;
    }
}

void tower_finish(reel_retro *retro, const rom_tower *tower) {
    uint32_t size = (uint32_t)(2 * tower->radius * tower->image_height);
    draw_band(retro, tower, retro_stage_upload(retro, VIDEO_MEMORY, size));
}

void reel_tower_draw(reel_retro *retro, reel_tower_place place, const reel_retro_sprite_def *def) {
    const rom_tower *tower = retro_detail(retro, ROM_TOWER);
    if (!tower)
        return;
    int angle = (place.angle & (REEL_RETRO_TURN - 1)) - retro->tower_angle;
    int radius = (tower->radius * REEL_RETRO_ONE + retro_clamp(place.out, -0xffff, 0xffff)) >> 4;
    int nearness = radius * reel_retro_cos(angle) >> 12;
    reel_retro_pixel at = {REEL_RETRO_WIDTH / 2 + ((radius * reel_retro_sin(angle) + 0x8000) >> 16),
                           REEL_RETRO_HEIGHT / 2 + (retro->tower_height >> 8) -
                               (place.height >> 8)};
    reel_retro_sprite_def turned = def ? *def : (reel_retro_sprite_def){0};
    turned.facing = (turned.facing & (REEL_RETRO_TURN - 1)) + angle;
    retro_draw *draw = sprites_add(retro, at, &turned, sprites_scale(def), nearness < 0 ? 3 : 2);
    if (draw)
        draw->depth = nearness;
}
