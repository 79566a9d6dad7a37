// The 2D of one frame: canvases, then the picture's drawing, then the overlay.
#include "asset/internal.h"
#include "paint.h"
#include "render/probe/probe.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// Texels in a unit of a canvas on a 3D surface.
#define SHARPEST_SCREEN 4

painter *painter_create(gl_device *device, reel_error *error) {
    painter *self = calloc(1, sizeof *self);
    if (!self) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    self->device = device;
    batch_init(&self->batch, device);
    self->typesetter = reel_typesetter_create(error);
    self->atlas = atlas_create(&self->batch, self->typesetter);
    if (self->typesetter && (self->atlas || reel_fail(error, "out of memory")) &&
        paint_program_create(self, &self->plain, "the 2D shader", NULL, error))
        return self;
    painter_destroy(self);
    return NULL;
}

void painter_destroy(painter *self) {
    if (!self)
        return;
    painter_destroy(self->view);
    self->frame_number++;
    paint_sweep_images(self, NULL);
    paint_sweep_shaders(self, NULL);
    paint_sweep_canvases(self, NULL);
    atlas_destroy(self->atlas);
    reel_typesetter_destroy(self->typesetter);
    batch_free(&self->batch);
    gl_target_free(self->device, &self->small);
    gl_destroy(self->device, GL_KIND_PROGRAM, &self->plain.name);
    gl_destroy(self->device, GL_KIND_PROGRAM, &self->lettering.name);
    void *lists[] = {self->cached_images.items, self->shaders.items,    self->canvases.items,
                     self->images.items,        self->scopes.items,     self->order.items,
                     self->keys.items,          self->key_chains.items, self->partners.items,
                     self->points.items};
    for (int i = 0; i < REEL_COUNT(lists); i++)
        free(lists[i]);
    reel_bytes_free(&self->text);
    reel_bytes_free(&self->translated);
    free(self);
}

void paint_report(painter *self, const char *format, ...) {
    if (self->problem.message[0])
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->problem.message, sizeof self->problem.message, format, arguments);
    va_end(arguments);
}

const char *painter_problem(const painter *self) {
    return self->problem.message[0] ? self->problem.message : NULL;
}

bool painter_hides_scene(const reel_frame *frame) {
    const reel_drawing *drawing = frame->current ? frame->current->drawing : NULL;
    bool is_covered = false;
    for (int i = 0; drawing && !is_covered && i < drawing->commands.count; i++) {
        const drawing_command *command = &drawing->commands.items[i];
        is_covered = command->kind == DRAWING_FILL && command->scope == DRAWING_NONE &&
                     command->color.a >= 1 && command->figure.gradient.a >= 1;
    }
    return is_covered;
}

static void clear(float alpha) {
    glClearColor(0, 0, 0, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void add_box(painter *self, reel_vec2 corner, reel_vec2 size, uint8_t shade,
                    drawing_source source) {
    paint_brush brush = {.batch = &self->batch,
                         .box = {{corner, v2(1, 0)}, size},
                         .colors = {{shade, shade, shade, 255}, {shade, shade, shade, 255}},
                         .source = source,
                         .opacity = 1};
    if (size.x > 0 && size.y > 0)
        shape_quad(&brush);
}

// Copies the small target into the window, between black bars.
static void enlarge(const paint_pass *pass) {
    painter *self = pass->painter;
    const gl_target_def *small = &self->small.def;
    reel_vec2 window = v2(pass->target->def.width, pass->target->def.height);
    reel_vec2 start = pass->fit.offset;
    reel_vec2 size = v2_scale(v2(small->width, small->height), pass->fit.scale);
    reel_vec2 end = v2_add_scaled(start, size, 1);
    paint_begin(pass);
    batch_use_texture(&self->batch, (paint_texture){self->small.texture, pass->fit.scale >= 1});
    add_box(self, start, size, 255, (drawing_source){0, 0, small->width, small->height});
    drawing_source plain = {0};
    add_box(self, v2(0, 0), v2(window.x, start.y), 0, plain);
    add_box(self, v2(0, end.y), v2(window.x, window.y - end.y), 0, plain);
    add_box(self, v2(0, 0), v2(start.x, window.y), 0, plain);
    add_box(self, v2(end.x, 0), v2(window.x - end.x, window.y), 0, plain);
    batch_flush(&self->batch);
}

static bool draw_to_window(paint_pass pass, reel_error *error) {
    painter *self = pass.painter;
    const reel_drawing *drawing = pass.drawing;
    if (!drawing || (drawing->commands.count == 0 && !drawing->pixel_art))
        return true;
    pass.fit = reel_drawing_fit_window(drawing, pass.target->def.width, pass.target->def.height);
    if (!paint_update_canvases(&pass, drawing->pixel_art ? 1 : pass.fit.scale, error))
        return false;
    if (!drawing->pixel_art) {
        paint_run_pass(&pass);
        return true;
    }
    gl_target_def def = {drawing->width, drawing->height, GL_RGBA8};
    if (!gl_target_prepare(self->device, &self->small, def, error))
        return false;
    clear(0);
    paint_pass small = pass;
    small.target = &self->small;
    small.is_texture = small.is_hard = true;
    small.fit = (reel_drawing_fit){.scale = 1};
    paint_run_pass(&small);
    enlarge(&pass);
    return true;
}

static void sweep(painter *self, const reel_frame *frame) {
    paint_sweep_canvases(self, frame->current ? frame->current->drawing : NULL);
    uint64_t freed = frame->assets ? reel_assets_freed(frame->assets) : 0;
    freed += frame->overlay_assets ? reel_assets_freed(frame->overlay_assets) : 0;
    if (frame->assets == self->swept_assets && freed == self->swept_at)
        return;
    self->swept_assets = frame->assets;
    self->swept_at = freed;
    paint_sweep_images(self, frame->assets);
    paint_sweep_shaders(self, frame->assets);
}

static void set_up_gl(void) {
    GLenum unwanted[] = {GL_DEPTH_TEST, GL_CULL_FACE, GL_SCISSOR_TEST, GL_SAMPLE_ALPHA_TO_COVERAGE,
                         GL_DITHER};
    for (int i = 0; i < REEL_COUNT(unwanted); i++)
        glDisable(unwanted[i]);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void leave_gl(void) {
    for (int unit = PAINT_UNITS - 1; unit >= 0; unit--)
        gl_bind_texture(unit, 0, 0);
    glBindVertexArray(0);
    glDisable(GL_BLEND);
}

static paint_pass picture_pass(painter *self, const reel_frame *frame, const gl_target *target) {
    paint_pass pass = {self, frame, frame->current ? frame->current->drawing : NULL,
                       .target = target};
    if (!pass.drawing)
        return pass;
    pass.camera = paint_glide_camera(frame);
    if (frame->previous && frame->blend < 1) {
        pass.previous = frame->previous->drawing;
        pass.lag = (1 - frame->blend) * pass.drawing->delta_time;
    }
    return pass;
}

// A surface can be seen from so close that it fills the window.
static bool paint_screen(const paint_pass *pass, const char *name, scene_screen *screen,
                         reel_error *error) {
    const drawing_canvas *source = drawing_find_canvas(pass->drawing, name);
    *screen = (scene_screen){0};
    if (!source)
        return true;
    float scale =
        reel_drawing_fit_window(source->content, pass->frame->width, pass->frame->height).scale;
    if (!paint_update_canvas(pass, name, reel_clamp(scale, 1, SHARPEST_SCREEN), error))
        return false;
    paint_canvas *canvas = paint_find_canvas(pass->painter, name);
    paint_image image = {canvas->target.texture, .canvas = canvas};
    *screen =
        (scene_screen){paint_image_texture(&image, false, true).name, source->content->pixel_art};
    return true;
}

bool painter_begin(painter *self, const reel_frame *frame, scene_screen *screens,
                   reel_error *error) {
    self->frame_number++;
    self->problem.message[0] = '\0';
    self->batch.stats = (reel_pass_stats){0};
    self->batch.is_out_of_memory = false;
    if (frame->current->screen_count == 0)
        return true;
    set_up_gl();
    paint_pass pass = picture_pass(self, frame, NULL);
    bool is_drawn = true;
    for (int i = 0; i < frame->current->screen_count && is_drawn; i++)
        is_drawn = paint_screen(&pass, frame->current->screens[i].canvas, &screens[i], error);
    leave_gl();
    return is_drawn;
}

static bool draw_view(painter *self, const reel_frame *frame, const gl_target *target,
                      reel_error *error) {
    if (!frame->view)
        return true;
    if (!self->view && !(self->view = painter_create(self->device, error)))
        return false;
    reel_picture flat = {.drawing = frame->view->drawing};
    reel_frame own = *frame;
    own.assets = frame->view_assets;
    own.current = &flat;
    own.previous = own.view = NULL;
    own.overlay = NULL;
    reel_pass_stats stats = {0};
    bool is_drawn = painter_begin(self->view, &own, NULL, error) &&
                    painter_draw(self->view, &own, target, &stats, error);
    self->batch.stats.draw_calls += stats.draw_calls;
    self->batch.stats.triangles += stats.triangles;
    if (painter_problem(self->view))
        paint_report(self, "%s", painter_problem(self->view));
    set_up_gl();
    return is_drawn;
}

static bool draw_layers(painter *self, const reel_frame *frame, const gl_target *target,
                        bool with_picture, reel_pass_stats *stats, reel_error *error) {
    set_up_gl();
    if (with_picture && painter_hides_scene(frame)) {
        gl_target_bind(target);
        clear(1);
    }
    paint_pass overlay = {self, frame, frame->overlay, .target = target};
    bool is_drawn = (!with_picture || draw_to_window(picture_pass(self, frame, target), error)) &&
                    draw_view(self, frame, target, error);
    if (frame->overlay)
        probe_stop_watching(self->device->probe);
    is_drawn = is_drawn && draw_to_window(overlay, error);
    leave_gl();
    gl_target_bind(target);
    sweep(self, frame);
    *stats = self->batch.stats;
    if (is_drawn && self->batch.is_out_of_memory)
        return reel_fail(error, "out of memory while drawing in 2D");
    return is_drawn && gl_check("drawing in 2D", error);
}

bool painter_draw(painter *self, const reel_frame *frame, const gl_target *target,
                  reel_pass_stats *stats, reel_error *error) {
    return draw_layers(self, frame, target, true, stats, error);
}

bool painter_draw_overlay(painter *self, const reel_frame *frame, const gl_target *target,
                          reel_pass_stats *stats, reel_error *error) {
    return draw_layers(self, frame, target, false, stats, error);
}
