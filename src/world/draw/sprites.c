// Sprites, and the sheets and animations that choose their part of an image.
#include "draw.h"

#include <string.h>

#include "reel_fields.h"

// Game time is a sum of ticks, which can fall just short of the moment at which a frame is due.
#define FRAME_SLACK 1e-6

static bool find_image(reel_world *world, const char *name, draw_image *found) {
    if (!name || !name[0])
        return reel_world_fail(world, "an image needs a name");
    const drawing_canvas *canvas = draw_find_canvas(world, name);
    if (canvas) {
        *found = (draw_image){name, canvas->content->width, canvas->content->height, WORLD_NONE};
        return true;
    }
    int index = world_asset_load_or_stand_in(world, REEL_ASSET_KIND_IMAGE, name);
    if (index == WORLD_NONE)
        return false;
    const world_asset *asset = &world->state->assets[index];
    const reel_image *image = reel_assets_find(world->assets, asset->id, REEL_ASSET_KIND_IMAGE);
    *found = (draw_image){asset->name, image->width, image->height, index, asset->is_stand_in};
    return true;
}

static int use_image(reel_world *world, reel_drawing *drawing, const draw_image *image) {
    return image->asset == WORLD_NONE ? draw_use_canvas(world, drawing, image->name)
                                      : draw_use_asset(world, drawing, image->asset);
}

int draw_use_image(reel_world *world, reel_drawing *drawing, const char *name) {
    draw_image found = {0};
    return find_image(world, name, &found) ? use_image(world, drawing, &found) : DRAWING_NONE;
}

static draw_sheet *find_sheet(const reel_world *world, const draw_image *image) {
    draw_state *state = draw_state_of(world);
    for (int i = 0; i < state->sheets.count; i++) {
        if (strcmp(state->sheets.items[i].image, image->name) == 0)
            return &state->sheets.items[i];
    }
    return NULL;
}

static draw_sheet *require_sheet(reel_world *world, const draw_image *image) {
    draw_sheet *sheet = find_sheet(world, image);
    if (!sheet)
        reel_world_fail(world, "%s: it has no frames; cut it with draw_sheet first", image->name);
    return sheet;
}

static draw_animation *find_animation(const draw_sheet *sheet, const char *name) {
    for (int i = 0; i < sheet->animations.count; i++) {
        if (strcmp(sheet->animations.items[i].name, name) == 0)
            return &sheet->animations.items[i];
    }
    return NULL;
}

static const draw_animation *require_animation(reel_world *world, const draw_image *image,
                                               const char *name) {
    const draw_sheet *sheet = require_sheet(world, image);
    const draw_animation *animation = sheet ? find_animation(sheet, name) : NULL;
    if (sheet && !animation) {
        reel_suggestion nearest = {.wanted = name};
        for (int i = 0; i < sheet->animations.count; i++)
            reel_suggestion_offer(&nearest, sheet->animations.items[i].name);
        reel_world_fail(world, "%s: it has no animation '%s'%s", image->name, name, nearest.hint);
    }
    return animation;
}

static int frames_along(const draw_sheet *sheet, int length, int frame_length) {
    int count = (length - sheet->margin + sheet->spacing) / (frame_length + sheet->spacing);
    return count > 0 ? count : 0;
}

static bool cut_frame(reel_world *world, const draw_sheet *sheet, const draw_image *image,
                      int frame, drawing_source *source) {
    if (image->is_stand_in)
        return true;
    int columns = frames_along(sheet, image->width, sheet->frame_width);
    int count = columns * frames_along(sheet, image->height, sheet->frame_height);
    if (frame < 0 || frame >= count)
        return reel_world_fail(world, "%s: no such frame: its %d x %d pixels hold %d of %d x %d",
                               image->name, image->width, image->height, count, sheet->frame_width,
                               sheet->frame_height);
    int left = sheet->margin + frame % columns * (sheet->frame_width + sheet->spacing);
    int top = sheet->margin + frame / columns * (sheet->frame_height + sheet->spacing);
    *source = (drawing_source){left, top, left + sheet->frame_width, top + sheet->frame_height};
    return true;
}

static int frame_at(const draw_animation *animation, double seconds) {
    double step = floor(fmin(fmax(seconds, 0) * animation->rate + FRAME_SLACK, 1e15));
    int count = animation->frames.count;
    return animation->frames
        .items[animation->once && step >= count ? count - 1 : (int64_t)step % count];
}

// A placeholder is as large as what it stands for, if that is known.
static bool choose_placeholder(reel_world *world, const draw_image *image, reel_sprite_def *def,
                               drawing_source *source) {
    const draw_sheet *sheet = find_sheet(world, image);
    if (def->size.x == 0 && def->size.y == 0)
        def->size = def->source.z != 0 || !sheet
                        ? (reel_vec2){def->source.z, def->source.w}
                        : (reel_vec2){(float)sheet->frame_width, (float)sheet->frame_height};
    *source = (drawing_source){0, 0, image->width, image->height};
    return true;
}

static bool choose_source(reel_world *world, const draw_image *image, reel_sprite_def *def,
                          drawing_source *source) {
    reel_drawing *target = draw_target(world);
    if (image->is_stand_in)
        return choose_placeholder(world, image, def, source);
    if (def->source.x != 0 || def->source.y != 0 || def->source.z != 0 || def->source.w != 0)
        return drawing_check_source(target, def->source, image->width, image->height, source);
    int frame = def->frame;
    if (def->animation && def->animation[0]) {
        const draw_animation *animation = require_animation(world, image, def->animation);
        if (!animation)
            return false;
        frame = frame_at(animation, world->state->time - def->since);
    }
    const draw_sheet *sheet = frame ? require_sheet(world, image) : find_sheet(world, image);
    *source = (drawing_source){0, 0, image->width, image->height};
    return sheet ? cut_frame(world, sheet, image, frame, source) : frame == 0;
}

void reel_draw_sprite(reel_world *world, const char *image, reel_vec2 position,
                      const reel_sprite_def *def) {
    reel_drawing *target = draw_target(world);
    reel_sprite_def resolved;
    draw_image found = {0};
    drawing_source source = {0};
    if (drawing_resolve(target, &reel_sprite_def_fields, def, &resolved) &&
        find_image(world, image, &found) && choose_source(world, &found, &resolved, &source))
        drawing_add_sprite(target, use_image(world, target, &found), source, position, &resolved);
    draw_check(world, target);
}

void reel_draw_uniform_image(reel_world *world, const char *name, const char *image) {
    reel_drawing *target = draw_target(world);
    int resource = draw_use_image(world, target, image);
    if (resource != DRAWING_NONE)
        drawing_add_uniform(target, name ? name : "", (reel_vec4){0}, resource);
    draw_check(world, target);
}

reel_vec2 reel_draw_image_size(reel_world *world, const char *image) {
    draw_image found = {0};
    find_image(world, image, &found);
    return (reel_vec2){found.width, found.height};
}

void reel_draw_sheet(reel_world *world, const char *image, const reel_sheet_def *def) {
    draw_state *state = draw_state_of(world);
    reel_sheet_def cuts;
    draw_image found = {0};
    if (!world_resolve(world, &reel_sheet_def_fields, def, &cuts, sizeof cuts) ||
        !find_image(world, image, &found))
        return;
    draw_sheet *known = find_sheet(world, &found);
    draw_sheet sheet = known ? *known : (draw_sheet){0};
    sheet.frame_width = (int)cuts.frame_size.x;
    sheet.frame_height = (int)cuts.frame_size.y;
    sheet.margin = cuts.margin;
    sheet.spacing = cuts.spacing;
    if (sheet.frame_width != cuts.frame_size.x || sheet.frame_height != cuts.frame_size.y) {
        reel_world_fail(world, "frame_size: must be whole pixels, not %g x %g", cuts.frame_size.x,
                        cuts.frame_size.y);
        return;
    }
    if (!cut_frame(world, &sheet, &found, 0, &(drawing_source){0}))
        return;
    if (known)
        *known = sheet;
    else if (WORLD_RESERVE(world, state->sheets.items, state->sheets.capacity,
                           state->sheets.count + 1) &&
             world_set_text(world, &sheet.image, found.name))
        state->sheets.items[state->sheets.count++] = sheet;
}

static bool check_animation(reel_world *world, const draw_sheet *sheet, const draw_image *image,
                            const char *name, const reel_sheet_animation_def *def) {
    if (!name || !name[0] || !def->frames || def->frame_count == 0)
        return reel_world_fail(world, "%s: an animation needs a name and frames", image->name);
    for (int i = 0; i < def->frame_count; i++) {
        if (!cut_frame(world, sheet, image, def->frames[i], &(drawing_source){0}))
            return false;
    }
    return true;
}

void reel_draw_animation(reel_world *world, const char *image, const char *name,
                         const reel_sheet_animation_def *def) {
    reel_sheet_animation_def given;
    draw_image found = {0};
    if (!world_resolve(world, &reel_sheet_animation_def_fields, def, &given, sizeof given) ||
        !find_image(world, image, &found))
        return;
    draw_sheet *sheet = require_sheet(world, &found);
    if (!sheet || !check_animation(world, sheet, &found, name, &given) ||
        !WORLD_RESERVE(world, sheet->animations.items, sheet->animations.capacity,
                       sheet->animations.count + 1))
        return;
    draw_animation *known = find_animation(sheet, name);
    draw_animation *animation = known ? known : &sheet->animations.items[sheet->animations.count];
    if (!WORLD_RESERVE(world, animation->frames.items, animation->frames.capacity,
                       given.frame_count) ||
        (!known && !world_set_text(world, &animation->name, name)))
        return;
    memcpy(animation->frames.items, given.frames, given.frame_count * sizeof(int));
    animation->frames.count = given.frame_count;
    animation->rate = given.rate;
    animation->once = given.once;
    sheet->animations.count += !known;
}

double reel_draw_animation_length(reel_world *world, const char *image, const char *name) {
    draw_image found = {0};
    const draw_animation *animation = find_image(world, image, &found)
                                          ? require_animation(world, &found, name ? name : "")
                                          : NULL;
    return animation ? animation->frames.count / (double)animation->rate : 0;
}
