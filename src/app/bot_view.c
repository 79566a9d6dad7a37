// Adds the debug view of bots to a frame: lines to its picture, and labels to its overlay.
#include <string.h>

#include <reel/navigation.h>

#include "app/app_private.h"
#include "render/internal.h"
#include "world/internal.h"

// Under everything else of the overlay.
#define LAYER (-20000.0f)

typedef struct sketch {
    reel_app *app;
    reel_picture_camera camera;
    reel_viewport area;
    float scale;
} sketch;

static void add_line(void *context, reel_vec3 from, reel_vec3 to, reel_color color) {
    reel_app *app = ((const sketch *)context)->app;
    reel_bytes_append(&app->bots.lines, &(reel_picture_line){from, to, color},
                      sizeof(reel_picture_line));
}

static void add_label(void *context, reel_vec3 position, const char *text) {
    const sketch *page = context;
    const reel_picture_camera *camera = &page->camera;
    reel_vec3 seen = reel_quat_rotate(reel_quat_inverse(camera->rotation),
                                      reel_vec3_sub(position, camera->position));
    if (!(-seen.z > camera->near_clip))
        return;
    float span =
        camera->height > 0 ? camera->height : -2 * seen.z * (float)reel_tan(camera->fov / 2);
    float pixels = (float)page->area.height / span, size = 12 * page->scale;
    int lines = 1;
    for (const char *at = strchr(text, '\n'); at; at = strchr(at + 1, '\n'))
        lines++;
    reel_vec2 top = {(float)page->area.x + (float)page->area.width / 2 + seen.x * pixels,
                     (float)page->area.y + (float)page->area.height / 2 - seen.y * pixels -
                         1.2f * size * (float)lines};
    reel_drawing_text(page->app->overlay, text, top,
                      &(reel_text_def){.size = size,
                                       .font = REEL_FONT_BOLD,
                                       .align = REEL_ALIGN_CENTER,
                                       .line_height = 1.2f,
                                       .outline = 1.5f * page->scale,
                                       .layer = LAYER});
}

void app_show_bots(reel_app *app, reel_frame *frame) {
    if (reel_nav_is_shown(app->world) == app->bots.is_toggled || !app->overlay)
        return;
    const reel_picture_camera *cameras =
        frame->player_cameras ? frame->player_cameras : frame->current->cameras;
    sketch page = {app, frame->camera ? *frame->camera : cameras[0], reel_frame_viewport(frame, 0),
                   reel_max(1, (float)frame->height / 720)};
    reel_picture *picture = &app->bots.picture;
    reel_bytes *lines = &app->bots.lines;
    *picture = *frame->current;
    lines->size = 0;
    if (picture->line_count > 0)
        reel_bytes_append(lines, picture->lines, picture->line_count * sizeof *picture->lines);
    reel_nav_draw(app->world, add_line, add_label, &page);
    picture->lines = (reel_picture_line *)lines->data;
    picture->line_count = (int)(lines->size / sizeof *picture->lines);
    frame->current = picture;
    frame->overlay = app->overlay;
}
