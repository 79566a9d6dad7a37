// A track's data: its ground, its skyline, and its spline in even steps.
#include "art.h"

enum {
    GROUND_PIXELS = 1024,
    GROUND_CELLS = GROUND_PIXELS / 8,
    GROUND_CHARACTERS = 256,
    UPLOAD_SIZE = 4096,
    MOST_POINTS = 256,
    HIGHEST_HILL = 512,
    STEPS_A_SPAN = 256,
    SHORTEST_LAP = 64,
};

bool art_load_skyline(art_build *build, art_stage *stage, const char *path) {
    art_bitmap *back = &stage->layers[0];
    if (!art_bitmap_load(build, path, back))
        return false;
    int width = back->pixels ? back->width : 256;
    int height = back->pixels ? back->height : REEL_RETRO_HEIGHT;
    stage->record.width = width;
    stage->record.height = height;
    stage->record.column_mask = width / 8 - 1;
    return ((width == 256 || width == 512 || width == 1024) && height >= REEL_RETRO_HEIGHT &&
            height % 8 == 0) ||
           reel_fail(build->error,
                     "%s: it is %d x %d pixels. Make it 256, 512 or 1024 wide, and at least 160 "
                     "high in steps of 8",
                     path, width, height);
}

bool art_load_track(art_build *build, art_stage *stage, const reel_retro_track_def *def) {
    const art_bitmap *ground = &stage->surface;
    stage->record.first_slot = VIDEO_GROUND_END / ROM_CHARACTER_SIZE;
    if (!art_bitmap_load(build, def->ground, &stage->surface))
        return false;
    if (!ground->pixels)
        return reel_fail(build->error, "a track needs an image, as: ground road.png");
    if (ground->width != GROUND_PIXELS || ground->height != GROUND_PIXELS)
        return reel_fail(build->error,
                         "%s: it is %d x %d pixels. Make a track's ground 1024 x 1024",
                         ground->path, ground->width, ground->height);
    return art_load_skyline(build, stage, def->back);
}

// Video memory from its start: the characters, and then a byte for each cell.
static bool store_ground(art_build *build, art_stage *stage) {
    uint8_t *memory = art_alloc(build, VIDEO_GROUND_END);
    art_set characters = {ROM_CHARACTER_SIZE};
    int first_too_many = -1;
    for (int cell = 0; memory && cell < GROUND_CELLS * GROUND_CELLS; cell++) {
        uint8_t character[ROM_CHARACTER_SIZE];
        art_cut_character(&stage->surface, stage->palette, cell % GROUND_CELLS * 8,
                          cell / GROUND_CELLS * 8, character);
        int number = art_set_add(&characters, character);
        for (int i = 0; number >= 0 && number < GROUND_CHARACTERS && i < ROM_CHARACTER_SIZE; i++)
            memory[number * ROM_CHARACTER_SIZE + i] = character[i];
        memory[VIDEO_GROUND_MAP + cell] = (uint8_t)number;
        first_too_many = number == GROUND_CHARACTERS && first_too_many < 0 ? cell : first_too_many;
        memory = number < 0 ? NULL : memory;
    }
    int count = characters.count;
    art_set_free(&characters);
    if (!memory)
        return art_fail_memory(build);
    if (count > GROUND_CHARACTERS)
        return reel_fail(build->error,
                         "%s: it has %d different characters of 8 x 8, and a track's ground has "
                         "room for 256, unflipped. Repeat more of them; the first too many is at "
                         "pixel %d, %d",
                         stage->surface.path, count, first_too_many % GROUND_CELLS * 8,
                         first_too_many / GROUND_CELLS * 8);
    rom_upload uploads[VIDEO_GROUND_END / UPLOAD_SIZE];
    uint32_t source = art_store(build, memory, VIDEO_GROUND_END);
    for (uint32_t i = 0; i < REEL_COUNT(uploads); i++)
        uploads[i] =
            (rom_upload){source + i * UPLOAD_SIZE, VIDEO_MEMORY + i * UPLOAD_SIZE, UPLOAD_SIZE};
    stage->record.uploads =
        (rom_list){art_store(build, uploads, sizeof uploads), REEL_COUNT(uploads)};
    build->art->character_bytes += VIDEO_GROUND_END;
    return true;
}

typedef struct spline {
    // X, Z and the height of each point.
    double points[MOST_POINTS][3];
    int count;
} spline;

static bool read_spline(art_build *build, const reel_data_entry *block, spline *curve) {
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        if (!reel_data_is(entry, "point"))
            continue;
        bool is_good =
            curve->count < MOST_POINTS && entry->value_count >= 2 && entry->value_count <= 3;
        for (int i = 0; is_good && i < entry->value_count; i++) {
            reel_token token = entry->values[i].token;
            is_good = token.kind == REEL_TOKEN_KIND_NUMBER && token.number >= 0 &&
                      token.number <= (i < 2 ? GROUND_PIXELS : HIGHEST_HILL);
            curve->points[curve->count][i] = token.number;
        }
        if (!is_good)
            return reel_fail(build->error,
                             "on line %d, expected one of at most %d points: X and Z from 0 to %d, "
                             "and perhaps a height from 0 to %d",
                             entry->name.token.line, MOST_POINTS, GROUND_PIXELS, HIGHEST_HILL);
        curve->count++;
    }
    return curve->count >= 3 ||
           reel_fail(build->error, "a track needs at least three points, as: point 200 512 0");
}

// Catmull-Rom, with a point at each whole `along`.
static double spline_at(const spline *curve, double along, int axis) {
    int span = (int)floor(along);
    double t = along - span, p[4];
    for (int i = 0; i < 4; i++)
        p[i] = curve->points[(span + i - 1 + 2 * curve->count) % curve->count][axis];
    return p[1] + t / 2 *
                      (p[2] - p[0] +
                       t * (2 * p[0] - 5 * p[1] + 4 * p[2] - p[3] +
                            t * (3 * (p[1] - p[2]) + p[3] - p[0])));
}

static double step_length(const spline *curve, int step) {
    double from = (double)step / STEPS_A_SPAN, to = (step + 1.0) / STEPS_A_SPAN;
    double x = spline_at(curve, to, 0) - spline_at(curve, from, 0);
    double z = spline_at(curve, to, 1) - spline_at(curve, from, 1);
    return sqrt(x * x + z * z);
}

static rom_track_point point_at(const spline *curve, double along) {
    double x = spline_at(curve, along + 1e-3, 0) - spline_at(curve, along - 1e-3, 0);
    double z = spline_at(curve, along + 1e-3, 1) - spline_at(curve, along - 1e-3, 1);
    return (rom_track_point){(int)lround(spline_at(curve, along, 0) * REEL_RETRO_ONE),
                             (int)lround(spline_at(curve, along, 2) * REEL_RETRO_ONE),
                             (int)lround(spline_at(curve, along, 1) * REEL_RETRO_ONE),
                             reel_retro_atan2((int)(x * 1e5), (int)(-z * 1e5))};
}

bool art_store_track(art_build *build, art_stage *stage) {
    spline curve = {0};
    if (!read_spline(build, stage->entry, &curve) || !store_ground(build, stage))
        return false;
    double lap = 0, passed = 0;
    for (int step = 0; step < curve.count * STEPS_A_SPAN; step++)
        lap += step_length(&curve, step);
    if (lap < SHORTEST_LAP)
        return reel_fail(build->error, "a lap must be at least %d pixels long", SHORTEST_LAP);
    rom_track track = {{(uint32_t)build->art->data.size, lround(lap / (1 << ROM_TRACK_SHIFT))}};
    for (uint32_t i = 0, step = 0; i <= track.points.count; i++) {
        double wanted = lap * i / track.points.count, along = 0;
        if (i < track.points.count) {
            while (passed + step_length(&curve, (int)step) <= wanted)
                passed += step_length(&curve, (int)step++);
            along = (step + (wanted - passed) / step_length(&curve, (int)step)) / STEPS_A_SPAN;
        }
        rom_track_point point = point_at(&curve, along);
        art_store(build, &point, sizeof point);
    }
    stage->record.detail = art_store(build, &track, sizeof track);
    return true;
}
