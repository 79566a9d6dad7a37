// Keeps each canvas's texture equal to its list. As a rule only what is new is drawn; after a
// rewind, a resize or a reload, all of it is.
#include "paint.h"

#include <reel/hash.h>

// A canvas follows the screen's sharpness until a side has this many pixels.
#define LONGEST_SHARP_SIDE 4096.0f

paint_canvas *paint_find_canvas(painter *self, const char *name) {
    uint64_t name_hash = reel_hash_text(0, name);
    for (int i = 0; i < self->canvases.count; i++) {
        if (self->canvases.items[i].name_hash == name_hash)
            return &self->canvases.items[i];
    }
    return NULL;
}

void paint_sweep_canvases(painter *self, const reel_drawing *drawing) {
    for (int i = self->canvases.count - 1; i >= 0; i--) {
        paint_canvas *canvas = &self->canvases.items[i];
        bool is_named = false;
        for (int other = 0; drawing && other < drawing->canvases.count; other++)
            is_named |= reel_hash_text(0, drawing->canvases.items[other].name) == canvas->name_hash;
        if (is_named)
            continue;
        gl_target_free(self->device, &canvas->target);
        *canvas = self->canvases.items[--self->canvases.count];
    }
}

static uint64_t hash_setting(const paint_pass *pass) {
    const reel_drawing *content = pass->drawing;
    float numbers[] = {pass->fit.scale,
                       pass->is_hard,
                       pass->lag,
                       pass->frame->player,
                       pass->camera.zoom,
                       pass->camera.rotation,
                       pass->camera.center.x,
                       pass->camera.center.y,
                       content->width,
                       content->height,
                       pass->previous ? pass->frame->blend : 1};
    uint64_t hash = reel_hash_bytes(0, numbers, sizeof numbers);
    hash = reel_hash_number(hash, pass->previous ? drawing_last_hash(pass->previous) : 0);
    for (int i = 0; i < content->resources.count; i++) {
        const drawing_resource *resource = &content->resources.items[i];
        const paint_canvas *shown =
            resource->id ? NULL
                         : paint_find_canvas(pass->painter, drawing_chars(content, resource->name));
        bool is_drawn = shown && shown->target.texture;
        hash = reel_hash_number(hash, is_drawn ? shown->hash ^ shown->setting : resource->id);
    }
    return hash;
}

static paint_pass canvas_pass(const paint_pass *screen, const drawing_canvas *source, float scale) {
    const reel_drawing *content = source->content;
    float longest = reel_max(content->width, content->height);
    scale = content->pixel_art ? 1 : reel_min(scale, reel_max(LONGEST_SHARP_SIDE / longest, 1));
    paint_pass pass = {screen->painter,
                       screen->frame,
                       content,
                       .is_texture = true,
                       .is_hard = content->pixel_art,
                       .fit.scale = scale};
    if (source->follows_camera)
        pass.camera = screen->camera;
    const drawing_canvas *before = drawing_find_canvas(screen->previous, source->name);
    if (source->is_fresh && before) {
        pass.previous = before->content;
        pass.lag = screen->lag;
    }
    return pass;
}

static bool draw_canvas(paint_pass pass, paint_canvas *canvas, reel_error *error) {
    const reel_drawing *content = pass.drawing;
    uint64_t setting = hash_setting(&pass);
    gl_target_def def = {(int)reel_max(roundf(content->width * pass.fit.scale), 1),
                         (int)reel_max(roundf(content->height * pass.fit.scale), 1), GL_RGBA8};
    bool goes_on = canvas->target.texture && setting == canvas->setting &&
                   drawing_has_mark(content, canvas->marks, canvas->hash);
    if (goes_on && canvas->marks == content->marks.count)
        return true;
    if (!gl_target_prepare(pass.painter->device, &canvas->target, def, error))
        return false;
    if (!goes_on) {
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    pass.target = &canvas->target;
    pass.first_mark = goes_on ? canvas->marks : 0;
    paint_run_pass(&pass);
    canvas->has_mipmaps = false;
    canvas->marks = content->marks.count;
    canvas->hash = drawing_last_hash(content);
    canvas->setting = setting;
    return true;
}

static bool update_shown(const paint_pass *screen, const reel_drawing *user, float scale,
                         reel_error *error);

// Updates a canvas, after those that it shows in turn.
static bool update(const paint_pass *screen, const char *name, float scale, reel_error *error) {
    painter *self = screen->painter;
    const drawing_canvas *source = drawing_find_canvas(screen->drawing, name);
    if (!source)
        return true;
    paint_canvas *canvas = paint_find_canvas(self, name);
    if (!canvas) {
        canvas = &self->canvases.items[self->canvases.count++];
        *canvas = (paint_canvas){.name_hash = reel_hash_text(0, name)};
    }
    bool is_anothers = source->follows_camera && canvas->player != screen->frame->player;
    if (canvas->last_frame == self->frame_number && !is_anothers)
        return true;
    canvas->last_frame = self->frame_number;
    canvas->player = screen->frame->player;
    return update_shown(screen, source->content, scale, error) &&
           (draw_canvas(canvas_pass(screen, source, scale), canvas, error) ||
            reel_fail_within(error, "the canvas '%s'", name));
}

static bool update_shown(const paint_pass *screen, const reel_drawing *user, float scale,
                         reel_error *error) {
    for (int i = 0; i < user->resources.count; i++) {
        const drawing_resource *resource = &user->resources.items[i];
        if (!resource->id && !update(screen, drawing_chars(user, resource->name), scale, error))
            return false;
    }
    return true;
}

// Room for all of them at once, so that none moves while another is drawn.
static bool make_room(const paint_pass *screen, reel_error *error) {
    painter *self = screen->painter;
    int most = self->canvases.count + screen->drawing->canvases.count;
    return PAINT_ROOM(&self->batch, self->canvases, most) || reel_fail(error, "out of memory");
}

bool paint_update_canvas(const paint_pass *screen, const char *name, float scale,
                         reel_error *error) {
    return make_room(screen, error) && update(screen, name, scale, error);
}

bool paint_update_canvases(const paint_pass *screen, float scale, reel_error *error) {
    return make_room(screen, error) && update_shown(screen, screen->drawing, scale, error);
}
