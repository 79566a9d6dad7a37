// A frame: the 3D stage, then the 2D over it, then the window.
#include <reel/render.h>

#include <stdlib.h>
#include <string.h>

#include "draw/painter.h"
#include "probe/probe.h"
#include "render/internal.h"
#include "stage.h"

struct reel_renderer {
    gl_device device;
    gl_probe probe;
    render_stage stage;
    painter *painter;
    gl_target frame;
    bool has_frame;
    reel_render_stats stats;
};

reel_renderer *reel_renderer_create(reel_error *error) {
    reel_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        reel_fail(error, "out of memory for a renderer");
        return NULL;
    }
    if (gl_device_init(&renderer->device, error)) {
        probe_init(&renderer->probe, &renderer->device);
        renderer->painter = painter_create(&renderer->device, error);
    }
    if (!renderer->painter) {
        if (renderer->device.probe)
            probe_free(&renderer->probe);
        free(renderer);
        return NULL;
    }
    render_stage_init(&renderer->stage, &renderer->device);
    return renderer;
}

void reel_renderer_destroy(reel_renderer *renderer) {
    if (!renderer)
        return;
    render_stage_free(&renderer->stage);
    painter_destroy(renderer->painter);
    gl_target_free(&renderer->device, &renderer->frame);
    probe_free(&renderer->probe);
    free(renderer);
}

static void show_in_window(const gl_target *frame) {
    int width = frame->def.width, height = frame->def.height;
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static bool draw_player(reel_renderer *renderer, const reel_frame *frame, const gl_target *target,
                        reel_error *error) {
    if (!painter_hides_scene(frame) &&
        !render_stage_draw(&renderer->stage, frame, target, &renderer->stats, error))
        return false;
    return painter_draw(renderer->painter, frame, target, &renderer->stats.drawing, error);
}

static bool draw_viewport(reel_renderer *renderer, const reel_frame *frame, int player,
                          reel_error *error) {
    reel_viewport part = reel_frame_viewport(frame, player);
    gl_target_def def = render_stage_output(&renderer->device, part.width, part.height);
    const gl_target *target = target_pool_take(&renderer->stage.targets, def, error);
    reel_frame own = *frame;
    own.player = player;
    own.overlay = NULL;
    own.view = NULL;
    if (!target || !draw_player(renderer, &own, target, error))
        return false;
    int bottom = frame->height - part.y - part.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->frame.framebuffer);
    glBlitFramebuffer(0, 0, part.width, part.height, part.x, bottom, part.x + part.width,
                      bottom + part.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    target_pool_give(&renderer->stage.targets, target);
    return true;
}

static bool draw_split(reel_renderer *renderer, const reel_frame *frame, reel_error *error) {
    gl_target_bind(&renderer->frame);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    for (int player = 0; player < reel_frame_viewport_count(frame); player++)
        if (!draw_viewport(renderer, frame, player, error))
            return false;
    return painter_draw_overlay(renderer->painter, frame, &renderer->frame,
                                &renderer->stats.drawing, error);
}

static bool render_frame(reel_renderer *renderer, const reel_frame *frame, reel_error *error) {
    gl_device *device = &renderer->device;
    gl_target_def def = render_stage_output(device, frame->width, frame->height);
    if (!gl_target_prepare(device, &renderer->frame, def, error))
        return false;
    render_scene *scene = &renderer->stage.scene;
    if (!REEL_RESERVE(NULL, scene->screens, scene->screen_capacity, frame->current->screen_count))
        return reel_fail(error, "out of memory for the scene");
    if (!painter_begin(renderer->painter, frame, scene->screens, error) ||
        !render_stage_start_frame(&renderer->stage, frame, &renderer->stats, error))
        return false;
    for (int i = 0; i < REEL_MAX_FEEDS; i++) {
        const feed *shown = &renderer->stage.feeds.feeds[i];
        painter_replace_image(renderer->painter, i, shown->image, shown->sprite.texture);
    }
    bool is_split = reel_frame_viewport_count(frame) > 1;
    if (!(is_split ? draw_split(renderer, frame, error)
                   : draw_player(renderer, frame, &renderer->frame, error)))
        return false;
    if (frame->to_window)
        show_in_window(&renderer->frame);
    return gl_check("finishing a frame", error);
}

static bool check_frame(const reel_frame *frame, reel_error *error) {
    if (!frame->current)
        return reel_fail(error, "frame: it has no current picture");
    if (frame->player < 0 || frame->player >= REEL_MAX_PLAYERS)
        return reel_fail(error, "frame: player must be from 0 to %d, not %d", REEL_MAX_PLAYERS - 1,
                         frame->player);
    if (frame->current->feed_count > REEL_MAX_FEEDS ||
        (frame->previous && frame->previous->feed_count > REEL_MAX_FEEDS))
        return reel_fail(error, "frame: a picture has up to %d feeds", REEL_MAX_FEEDS);
    if ((unsigned)frame->quality > REEL_QUALITY_HIGH)
        return reel_fail(error, "frame: %d is not a quality", (int)frame->quality);
    return true;
}

static reel_quality quality_for(const gl_device *device) {
    if (device->software)
        return REEL_QUALITY_LOW;
    return device->modest ? REEL_QUALITY_MEDIUM : REEL_QUALITY_HIGH;
}

bool reel_render(reel_renderer *renderer, const reel_frame *frame, reel_error *error) {
    if (!check_frame(frame, error))
        return false;
    reel_frame settled = *frame;
    settled.blend = frame->blend < 1 ? reel_max(frame->blend, 0) : 1;
    if (frame->quality == REEL_QUALITY_AUTO)
        settled.quality = frame->to_window ? quality_for(&renderer->device) : REEL_QUALITY_HIGH;
    renderer->stats = (reel_render_stats){.quality = settled.quality};
    if (probe_start_frame(&renderer->probe, frame->probe))
        shadow_cache_free(&renderer->stage.lamps.shadows, &renderer->device);
    renderer->has_frame = render_frame(renderer, &settled, error);
    probe_stop_watching(&renderer->probe);
    render_stage_end_frame(&renderer->stage);
    return renderer->has_frame;
}

// OpenGL gives the bottom row first.
static void turn_upright(reel_image *image) {
    size_t stride = (size_t)image->width * 4;
    for (int y = 0; y < (image->height + 1) / 2; y++) {
        uint8_t *upper = image->pixels + y * stride;
        uint8_t *lower = image->pixels + (image->height - 1 - y) * stride;
        for (size_t i = 0; i < stride; i += 4) {
            uint8_t pixel[3];
            memcpy(pixel, upper + i, 3);
            memmove(upper + i, lower + i, 3);
            memcpy(lower + i, pixel, 3);
            upper[i + 3] = lower[i + 3] = 255;
        }
    }
}

reel_image *reel_renderer_read(reel_renderer *renderer, reel_error *error) {
    if (!renderer->has_frame) {
        reel_fail(error, "there is no frame to read: none has been drawn");
        return NULL;
    }
    const gl_target_def *def = &renderer->frame.def;
    reel_image *image = reel_image_create(def->width, def->height, error);
    if (!image)
        return NULL;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->frame.framebuffer);
    glReadPixels(0, 0, def->width, def->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    if (!gl_check("reading a frame", error)) {
        reel_image_destroy(image);
        return NULL;
    }
    turn_upright(image);
    return image;
}

reel_render_stats reel_renderer_stats(const reel_renderer *renderer) {
    reel_render_stats stats = renderer->stats;
    stats.gl_objects = renderer->device.live_objects;
    return stats;
}

const char *reel_renderer_problem(const reel_renderer *renderer) {
    const char *problem = renderer->stage.runner.programs.problem.message;
    return problem[0] ? problem : painter_problem(renderer->painter);
}

const char *reel_renderer_device(const reel_renderer *renderer) {
    return renderer->device.name;
}

reel_render_costs reel_renderer_costs(const reel_renderer *renderer) {
    return renderer->probe.costs;
}

const reel_draw_call *reel_renderer_calls(const reel_renderer *renderer, int *count) {
    *count = renderer->probe.call_count;
    return renderer->probe.calls;
}

const reel_call_details *reel_renderer_call_details(const reel_renderer *renderer) {
    return renderer->probe.has_details ? &renderer->probe.details : NULL;
}

reel_image *reel_renderer_read_texture(reel_renderer *renderer, uint32_t id, int size,
                                       reel_error *error) {
    return probe_read_texture(&renderer->probe, id, size, error);
}

bool reel_renderer_next_message(reel_renderer *renderer, reel_error *message) {
    return probe_next_message(&renderer->probe, message);
}
