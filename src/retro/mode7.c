// Tracks. The hardware draws each line of the ground from its own start and step, so a line is one
// distance from the eye, and a hill is a crest across the whole screen.
#include "machine.h"

enum {
    // Distances and lines are in sixteenths of a pixel here.
    FINE = 16,
    FOG_START = 388 * FINE,
    FOG_SHIFT = 9,
    NEAREST = 4 * FINE,
    POINT_SHIFT = ROM_TRACK_SHIFT + 8,
    MIDDLE_X = REEL_RETRO_WIDTH / 2,
    MIDDLE_Y = REEL_RETRO_HEIGHT / 2,
    // The ground's image repeats, so what is drawn is at most half of it away.
    GROUND_SIZE = 1024 * REEL_RETRO_ONE,
    GROUND_LAYER = 1 << 2,
    SKYLINE_LAYER = 1 << 1,
};

// Each is 9% more than the last, so that a straight line between two is within 0.2% of the truth.
static const int16_t distances[GROUND_SAMPLES] = {
    64,   70,   76,   83,   90,   98,   107,  117,   127,   139,   151,   165,  180,
    196,  213,  232,  253,  276,  301,  328,  357,   389,   424,   462,   504,  549,
    598,  652,  711,  774,  844,  920,  1002, 1092,  1190,  1297,  1413,  1540, 1679,
    1829, 1994, 2173, 2368, 2580, 2812, 3064, 3339,  3639,  3966,  4322,  4710, 5132,
    5593, 6095, 6643, 7239, 7889, 8597, 9369, 10210, 11126, 12125, 13214, 14400};

static int lap_length(const rom_track *track) {
    return (int)track->points.count << POINT_SHIFT;
}

static int within_lap(const rom_track *track, int distance) {
    int length = lap_length(track);
    distance = (unsigned)distance < (unsigned)length ? distance : distance % length;
    return distance < 0 ? distance + length : distance;
}

RETRO_INLINE int between(int from, int to, int distance) {
    return from + ((to - from) * (distance & ((1 << POINT_SHIFT) - 1)) >> POINT_SHIFT);
}

static rom_track_point point_at(reel_retro *retro, int distance) {
    const rom_track *track = retro_detail(retro, ROM_TRACK);
    if (!track)
        return (rom_track_point){0};
    distance = within_lap(track, distance);
    const rom_track_point *from = retro_at(retro, track->points.first);
    from += distance >> POINT_SHIFT;
    int heading = from->heading + (int16_t)(from[1].heading - from->heading);
    return (rom_track_point){between(from->x, from[1].x, distance),
                             between(from->y, from[1].y, distance),
                             between(from->z, from[1].z, distance),
                             between(from->heading, heading, distance) & (REEL_RETRO_TURN - 1)};
}

int reel_mode7_length(reel_retro *retro) {
    const rom_track *track = retro_detail(retro, ROM_TRACK);
    return track ? lap_length(track) : 0;
}

reel_retro_vec3 reel_mode7_place(reel_retro *retro, int distance, int side) {
    rom_track_point point = point_at(retro, distance);
    side = retro_clamp(side, -GROUND_SIZE, GROUND_SIZE);
    return (reel_retro_vec3){point.x + side * reel_retro_cos(point.heading) / REEL_RETRO_UNIT, 0,
                             point.z + side * reel_retro_sin(point.heading) / REEL_RETRO_UNIT};
}

int reel_mode7_heading(reel_retro *retro, int distance) {
    return point_at(retro, distance).heading;
}

int reel_mode7_height(reel_retro *retro, int distance) {
    return point_at(retro, distance).y;
}

// A point that is some way ahead of the eye and below it, as the eye sees it.
typedef struct sighting {
    int ahead, depth, line;
} sighting;

RETRO_INLINE sighting sight(const retro_ground *ground, int ahead, int drop) {
    int depth = (ahead * ground->pitch_cos + drop * ground->pitch_sin) >> 12;
    int below = (drop * ground->pitch_cos - ahead * ground->pitch_sin) >> 12;
    depth = depth < FINE ? FINE : depth;
    int line = MIDDLE_Y * FINE + below * (REEL_MODE7_FOCUS * FINE) / depth;
    return (sighting){ahead, depth, retro_clamp(line, -INT16_MAX, INT16_MAX)};
}

// The far ground fades into what is behind it, and above the horizon nothing is left of it.
RETRO_INLINE uint32_t fog(int weight) {
    return weight >= 16 ? picture_blend(0, GROUND_LAYER, SHADOW_WEIGHT)
                        : picture_blend(GROUND_LAYER, SKYLINE_LAYER | BLEND_BACKDROP,
                                        weight < 0 ? 0 : (unsigned)weight);
}

// Fills the lines from `line` up to where `far` is, and returns the next.
RETRO_INLINE int fill_lines(reel_retro *retro, int line, sighting near, sighting far) {
    const retro_ground *ground = &retro->ground;
    int per_line = (1 << 20) / (near.line > far.line ? near.line - far.line : 1);
    for (; line >= 0 && line * FINE + FINE / 2 >= far.line; line--) {
        int part = retro_clamp(near.line - line * FINE - FINE / 2, 0, INT16_MAX) * per_line >> 8;
        int ahead = near.ahead * 16 + ((far.ahead - near.ahead) * part >> 8);
        int depth = near.depth * 16 + ((far.depth - near.depth) * part >> 8);
        // In 4096ths of a pixel of the ground, for each pixel of the screen.
        int step = depth * (16 * 4096 / REEL_MODE7_FOCUS) >> 12;
        int step_x = (step * ground->yaw_cos + 0x8000) >> 16;
        int step_y = (step * ground->yaw_sin + 0x8000) >> 16;
        retro->picture.lines[line] = (picture_line){
            .step_x = (int16_t)step_x,
            .step_y = (int16_t)step_y,
            .x = ground->view.position.x + (ahead * ground->yaw_sin >> 12) - MIDDLE_X * step_x,
            .y = ground->view.position.z - (ahead * ground->yaw_cos >> 12) - MIDDLE_X * step_y};
        retro->picture.line_blends[line] = fog(16 - ((ahead / 16 - FOG_START) >> FOG_SHIFT));
    }
    return line;
}

RETRO_FAST static void draw_ground(reel_retro *retro, const rom_track *track, int eye) {
    retro_ground *ground = &retro->ground;
    const rom_track_point *points = retro_at(retro, track->points.first);
    int length = (int)track->points.count << POINT_SHIFT, start = ground->view.distance;
    int line = REEL_RETRO_HEIGHT - 1, crest = INT16_MAX;
    sighting near = {0, 0, 0};
    for (int i = 0; i < GROUND_SAMPLES; i++) {
        int along = start + distances[i] * (REEL_RETRO_ONE / FINE);
        while (along >= length)
            along -= length;
        const rom_track_point *point = points + (along >> POINT_SHIFT);
        int drop = (eye - between(point->y, point[1].y, along)) >> 4;
        sighting far = sight(ground, distances[i], drop);
        if (i > 0 && line * FINE + FINE / 2 >= far.line)
            line = fill_lines(retro, line, near, far);
        crest = far.line < crest ? far.line : crest;
        ground->drops[i] = (int16_t)drop;
        ground->crests[i] = (int16_t)crest;
        near = far;
    }
    for (; line >= 0; line--)
        retro->picture.line_blends[line] = fog(0);
}

void reel_mode7_look(reel_retro *retro, const reel_mode7_view *view) {
    const rom_track *track = retro_detail(retro, ROM_TRACK);
    if (!track)
        return;
    retro_ground *ground = &retro->ground;
    ground->view = (reel_mode7_view){
        .position = {view->position.x & (GROUND_SIZE - 1),
                     retro_clamp(view->position.y, REEL_RETRO_ONE, 255 * REEL_RETRO_ONE),
                     view->position.z & (GROUND_SIZE - 1)},
        .yaw = view->yaw & (REEL_RETRO_TURN - 1),
        .pitch = retro_clamp((int16_t)view->pitch, -REEL_RETRO_TURN / 8, REEL_RETRO_TURN / 8),
        .distance = within_lap(track, view->distance)};
    ground->yaw_sin = reel_retro_sin(view->yaw);
    ground->yaw_cos = reel_retro_cos(view->yaw);
    ground->pitch_sin = reel_retro_sin(ground->view.pitch);
    ground->pitch_cos = reel_retro_cos(ground->view.pitch);
    draw_ground(retro, track, ground->view.position.y + reel_mode7_height(retro, view->distance));
    const rom_stage *stage = retro_at(retro, retro->stage);
    int horizon = MIDDLE_Y - REEL_MODE7_FOCUS * ground->pitch_sin / ground->pitch_cos;
    // A turn is 1,005 pixels at the focus, which 1,024 is near enough to.
    reel_retro_scroll(retro,
                      (reel_retro_pixel){ground->view.yaw >> 6, stage->height / 2 - horizon});
}

static int find_sample(int ahead) {
    int index = 0;
    for (int step = GROUND_SAMPLES / 2; step > 0; step /= 2)
        index += distances[index + step] <= ahead ? step : 0;
    return index;
}

static int nearest_copy(int place, int eye) {
    unsigned offset = ((unsigned)place - (unsigned)eye + GROUND_SIZE / 2) & (GROUND_SIZE - 1);
    return ((int)offset - GROUND_SIZE / 2) >> 4;
}

static retro_draw *add_sighting(reel_retro *retro, sighting seen, int right, int size,
                                const reel_retro_sprite_def *def) {
    int nearness = (REEL_MODE7_FOCUS * FINE << 12) / seen.depth;
    reel_retro_pixel at = {MIDDLE_X + (int)((int64_t)right * nearness >> 16), seen.line >> 4};
    return sprites_add(retro, at, def, (nearness >> 4) * size >> 8, 2);
}

void reel_mode7_draw(reel_retro *retro, reel_retro_vec3 position,
                     const reel_retro_sprite_def *def) {
    const retro_ground *ground = &retro->ground;
    int x = nearest_copy(position.x, ground->view.position.x);
    int z = nearest_copy(position.z, ground->view.position.z);
    int ahead = (x * ground->yaw_sin - z * ground->yaw_cos) >> 12;
    int right = (x * ground->yaw_cos + z * ground->yaw_sin) >> 12;
    if (!retro_detail(retro, ROM_TRACK) || ahead < NEAREST || retro_abs(right) > ahead + 64 * FINE)
        return;
    int sample = find_sample(ahead), size = retro_clamp(sprites_scale(def), 0, 16 * REEL_RETRO_ONE);
    int drop = ground->drops[sample] + (ground->drops[sample + 1] - ground->drops[sample]) *
                                           (ahead - distances[sample]) /
                                           (distances[sample + 1] - distances[sample]);
    int lift = retro_clamp(position.y, -GROUND_SIZE, GROUND_SIZE) >> 4;
    sighting foot = sight(ground, ahead, drop);
    bool is_past_crest = foot.line > ground->crests[sample] + FINE;
    retro_draw *draw =
        add_sighting(retro, lift ? sight(ground, ahead, drop - lift) : foot, right, size, def);
    if (draw)
        draw->depth = -ahead;
    if (draw && is_past_crest) {
        draw->flags |= DRAW_CUT;
        draw->cut_y = (int16_t)(ground->crests[sample] >> 4);
    }
    if (!def || !def->shadow || is_past_crest || ahead >= FOG_START)
        return;
    draw = add_sighting(retro, foot, right, size, &(reel_retro_sprite_def){.art = def->shadow});
    if (draw) {
        draw->depth = INT32_MIN;
        draw->flags |= DRAW_SHADOW;
    }
}
