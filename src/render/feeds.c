#include "feeds.h"

#include "drawing/drawing.h"
#include "moment.h"
#include "render/internal.h"
#include "view_job.h"

static void free_feed(feed *slot, gl_device *device) {
    gl_target_free(device, &slot->texture);
    gl_target_free(device, &slot->sprite);
    *slot = (feed){0};
}

void feeds_free(feed_set *set, gl_device *device) {
    for (int i = 0; i < REEL_MAX_FEEDS; i++)
        free_feed(&set->feeds[i], device);
}

int feeds_find(const feed_set *set, reel_asset_id image, uint64_t name_hash) {
    for (int i = 0; i < REEL_MAX_FEEDS; i++) {
        const reel_picture_feed *source = set->feeds[i].source;
        if (source && (image ? source->image == image : source->name_hash == name_hash))
            return i + 1;
    }
    return 0;
}

GLuint feeds_texture(const feed_set *set, int number) {
    return number > 0 ? set->feeds[number - 1].texture.texture : 0;
}

static const reel_picture_feed *find_source(const reel_picture *picture, reel_asset_id image) {
    for (int i = picture->feed_count - 1; i >= 0; i--)
        if (picture->feeds[i].image == image)
            return &picture->feeds[i];
    return NULL;
}

static bool is_a_sprite(const reel_drawing *drawing, reel_asset_id image) {
    for (int i = 0; drawing && i < drawing->resources.count; i++)
        if (drawing->resources.items[i].id == image)
            return true;
    return false;
}

static void make_mipmaps(const gl_target *target) {
    gl_bind_texture(0, target->texture, 0);
    glGenerateMipmap(GL_TEXTURE_2D);
}

static bool keep_target(feed *slot, gl_target *target, gl_device *device, gl_target_def def,
                        reel_error *error) {
    if (target->framebuffer)
        return true;
    if (!gl_target_prepare(device, target, def, error))
        return reel_fail_within(error, "a camera's texture");
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    make_mipmaps(target);
    slot->period = NAN;
    return true;
}

static bool keep_feed(feed *slot, gl_device *device, const reel_frame *frame, reel_error *error) {
    const reel_image *image = reel_assets_find(frame->assets, slot->image, REEL_ASSET_KIND_IMAGE);
    gl_target_def def = {image->width, image->height, GL_SRGB8_ALPHA8};
    if (!keep_target(slot, &slot->texture, device, def, error))
        return false;
    def.color_format = GL_RGBA8;
    if (is_a_sprite(frame->current->drawing, slot->image))
        return keep_target(slot, &slot->sprite, device, def, error);
    gl_target_free(device, &slot->sprite);
    return true;
}

static bool is_stored(const reel_frame *frame, reel_asset_id image) {
    return image && frame->assets && reel_assets_find(frame->assets, image, REEL_ASSET_KIND_IMAGE);
}

bool feeds_follow(feed_set *set, gl_device *device, const reel_frame *frame, reel_error *error) {
    const reel_picture *picture = frame->current;
    for (feed *slot = set->feeds; slot < set->feeds + REEL_MAX_FEEDS; slot++) {
        slot->source = is_stored(frame, slot->image) ? find_source(picture, slot->image) : NULL;
        slot->is_visited = false;
        if (!slot->source)
            free_feed(slot, device);
    }
    feed *spare = set->feeds;
    for (int i = picture->feed_count - 1; i >= 0; i--) {
        reel_asset_id image = picture->feeds[i].image;
        if (!is_stored(frame, image) || feeds_find(set, image, 0))
            continue;
        while (spare->source)
            spare++;
        *spare = (feed){image, &picture->feeds[i]};
    }
    for (feed *slot = set->feeds; slot < set->feeds + REEL_MAX_FEEDS; slot++)
        if (slot->source && !keep_feed(slot, device, frame, error))
            return false;
    return true;
}

static reel_picture_camera camera_now(const reel_frame *frame, const reel_picture_feed *source) {
    const reel_picture_feed *before =
        frame->previous ? find_source(frame->previous, source->image) : NULL;
    if (!before || before->key != source->key)
        return source->camera;
    return reel_camera_between(&before->camera, &source->camera, frame->blend);
}

static bool finish_into(const view_job *job, const gl_target *target, finish_kind kind,
                        reel_error *error) {
    if (!target->framebuffer)
        return true;
    if (!view_finish(job, target, kind, error))
        return false;
    make_mipmaps(target);
    return true;
}

// A camera that sees its own texture sees what that held before.
bool feeds_draw(const view_job *outer, int number, reel_error *error) {
    feed *slot = &outer->stage->feeds.feeds[number - 1];
    double period =
        slot->source->rate > 0 ? floor(frame_time(outer->frame) * slot->source->rate) : NAN;
    if (slot->is_visited || period == slot->period)
        return true;
    slot->is_visited = true;
    slot->period = period;
    int width = slot->texture.def.width, height = slot->texture.def.height;
    reel_picture_camera camera = camera_now(outer->frame, slot->source);
    camera_view view;
    if (!camera_view_init(&view, &camera, width, height, error))
        return false;
    view_job job = view_job_nested(outer, &view, width, height);
    job.nesting = 0; // it sees all that a player would
    bool is_drawn = view_draw(&job, error) &&
                    finish_into(&job, &slot->texture, FINISH_TEXTURE, error) &&
                    finish_into(&job, &slot->sprite, FINISH_SPRITE, error);
    target_pool_give(&job.stage->targets, job.result);
    return is_drawn;
}
