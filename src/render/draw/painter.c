// The 2D of one frame: canvases, then the picture's drawing, then the overlay.
#include "paint.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

painter *painter_create(gl_device *device, reel_error *error) {
    painter *self = calloc(1, sizeof *self);
    if (!self) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    self->device = device;
    batch_init(&self->batch, device);
    self->fonts = fonts_create(&self->batch, error);
    if (self->fonts && paint_program_create(self, &self->plain, "the 2D shader", NULL, error))
        return self;
    painter_destroy(self);
    return NULL;
}

void painter_destroy(painter *self) {
    if (!self)
        return;
    self->frame_number++;
    paint_sweep_images(self, NULL);
    paint_sweep_shaders(self, NULL);
    paint_sweep_canvases(self, NULL);
    fonts_destroy(self->fonts);
    batch_free(&self->batch);
    gl_target_free(self->device, &self->small);
    gl_destroy(self->device, GL_KIND_PROGRAM, &self->plain.name);
    void *lists[] = {self->cached_images.items, self->shaders.items,    self->canvases.items,
                     self->images.items,        self->scopes.items,     self->order.items,
                     self->keys.items,          self->key_chains.items, self->partners.items,
                     self->points.items};
    for (int i = 0; i < REEL_COUNT(lists); i++)
        free(lists[i]);
    text_layout_free(&self->layout);
    reel_bytes_free(&self->text);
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
    if (frame->assets == self->swept_assets && freed == self->swept_at)
        return;
    self->swept_assets = frame->assets;
    self->swept_at = freed;
    paint_sweep_images(self, frame->assets);
    paint_sweep_shaders(self, frame->assets);
    fonts_sweep(self->fonts, frame->assets);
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

bool painter_draw(painter *self, const reel_frame *frame, const gl_target *target,
                  reel_pass_stats *stats, reel_error *error) {
    self->frame_number++;
    self->problem.message[0] = '\0';
    self->batch.stats = (reel_pass_stats){0};
    self->batch.is_out_of_memory = false;
    set_up_gl();
    if (painter_hides_scene(frame)) {
        gl_target_bind(target);
        clear(1);
    }

    paint_pass overlay = {self, frame, frame->overlay, .target = target};
    paint_pass picture = overlay;
    picture.drawing = frame->current ? frame->current->drawing : NULL;
    if (picture.drawing) {
        picture.camera = paint_glide_camera(frame);
        if (frame->previous && frame->blend < 1) {
            picture.previous = frame->previous->drawing;
            picture.lag = (1 - frame->blend) * picture.drawing->delta_time;
        }
    }
    bool is_drawn = draw_to_window(picture, error) && draw_to_window(overlay, error);

    for (int unit = PAINT_UNITS - 1; unit >= 0; unit--)
        gl_bind_texture(unit, 0, 0);
    glBindVertexArray(0);
    glDisable(GL_BLEND);
    gl_target_bind(target);
    sweep(self, frame);
    *stats = self->batch.stats;
    if (is_drawn && self->batch.is_out_of_memory)
        return reel_fail(error, "out of memory while drawing in 2D");
    return is_drawn && gl_check("drawing in 2D", error);
}
