// A tower's data: its wall in each shade, and what each column of pixels shows of it.
#include "art.h"

static bool is_power_of_two(int number, int low, int high) {
    return number >= low && number <= high && (number & (number - 1)) == 0;
}

// Shadows keep more of their blue.
static uint16_t shaded(uint16_t pixel, int shade) {
    int result = pixel & ART_OPAQUE;
    for (int channel = 0; channel < 3; channel++) {
        int light = 32 - shade * (channel == 2 ? 5 : 6) / 2;
        result |= ((pixel >> 5 * channel & 31) * light + 16) / 32 << 5 * channel;
    }
    return (uint16_t)result;
}

bool art_load_tower(art_build *build, art_stage *stage) {
    const reel_retro_tower_def *def = &stage->tower;
    art_bitmap wall = {0}, *shades = &stage->surface;
    if (def->radius % 8 != 0)
        return reel_fail(build->error, "radius must be a multiple of 8, not %d", def->radius);
    if (!art_bitmap_load(build, def->wall, &wall))
        return false;
    if (!wall.pixels)
        return reel_fail(build->error, "a tower needs an image, as: wall bricks.png");
    if (!is_power_of_two(wall.width, 8, 256) || !is_power_of_two(wall.height, 8, 32))
        return reel_fail(
            build->error,
            "%s: it is %d x %d pixels. Make a wall 8, 16, 32, 64, 128 or 256 wide, and "
            "8, 16 or 32 high",
            wall.path, wall.width, wall.height);
    int count = wall.width * wall.height;
    *shades = (art_bitmap){wall.path, wall.width, wall.height * ART_TOWER_SHADES,
                           art_alloc(build, ART_TOWER_SHADES * count * sizeof *wall.pixels)};
    for (int i = 0; shades->pixels && i < ART_TOWER_SHADES * count; i++)
        shades->pixels[i] = shaded(wall.pixels[i % count], i / count);
    stage->record.first_slot = (uint32_t)(2 * def->radius * wall.height / ROM_CHARACTER_SIZE);
    return shades->pixels && art_load_skyline(build, stage, def->back);
}

static uint32_t store_shades(art_build *build, const art_stage *stage, int height) {
    const art_bitmap *shades = &stage->surface;
    uint32_t start = (uint32_t)build->art->data.size;
    for (int shade = 0; shade < ART_TOWER_SHADES; shade++) {
        for (int x = 0; x < shades->width; x++) {
            uint8_t column[32];
            for (int y = 0; y < height; y++) {
                uint16_t pixel = shades->pixels[(shade * height + y) * shades->width + x];
                column[y] = pixel ? stage->palette->indices[pixel - ART_OPAQUE] : 0;
            }
            art_store(build, column, (size_t)height);
        }
    }
    return start;
}

static void store_screen_map(art_build *build, art_stage *stage, const rom_tower *tower) {
    uint16_t entries[MAP_SIDE * MAP_SIDE];
    int rows = tower->image_height / 8, left = (OVERLAY_COLUMNS - tower->radius / 4) / 2;
    for (int i = 0; i < REEL_COUNT(entries); i++) {
        int column = i % MAP_SIDE - left;
        bool is_wall = column >= 0 && column < tower->radius / 4;
        entries[i] = (uint16_t)(is_wall ? column * rows + i / MAP_SIDE % rows : VIDEO_BLANK_SLOT);
    }
    rom_upload upload = {art_store(build, entries, sizeof entries),
                         VIDEO_MEMORY + VIDEO_MAPS + VIDEO_MAP_SIZE, sizeof entries};
    stage->record.uploads = (rom_list){art_store(build, &upload, sizeof upload), 1};
}

bool art_store_tower(art_build *build, art_stage *stage) {
    // The light comes from this far round to the left.
    const double light = -0.45;
    rom_tower tower = {stage->tower.radius, stage->surface.width,
                       stage->surface.height / ART_TOWER_SHADES, stage->tower.repeats};
    if (tower.repeats == 0)
        tower.repeats = (int)fmax(round(2 * REEL_PI * tower.radius / tower.image_width), 1);
    uint32_t shades = store_shades(build, stage, tower.image_height);
    tower.columns = (uint32_t)build->art->data.size;
    for (int x = 0; x < 2 * tower.radius; x++) {
        double angle = reel_asin((x + 0.5) / tower.radius - 1);
        // Neighbouring columns round opposite ways, which softens the step between two shades.
        double darkness = (1 - reel_cos(angle - light)) * 6.5 + (x % 2 ? 0.65 : 0.35);
        int shade = retro_clamp((int)darkness, 0, ART_TOWER_SHADES - 1);
        rom_tower_column column = {
            (int)lround(angle / (2 * REEL_PI) * tower.repeats * tower.image_width * 256),
            shades + (uint32_t)(shade * tower.image_width * tower.image_height)};
        art_store(build, &column, sizeof column);
    }
    store_screen_map(build, stage, &tower);
    stage->record.detail = art_store(build, &tower, sizeof tower);
    return true;
}
