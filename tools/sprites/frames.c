// What happens to a frame, wherever it comes from.
#include "sprites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "asset/sprites/format.h"

reel_sprite_clip *sprites_add_clip(sprite_job *job, const char *name, int frame_count, double rate,
                                   reel_error *error) {
    reel_sprite_set *set = job->set;
    int64_t total = set->frame_count + (int64_t)frame_count * reel_sprite_set_stored(set);
    if (total > SPRITE_MOST_FRAMES) {
        reel_fail(error, "it would have over %d frames: lower --rate, or choose --clips",
                  SPRITE_MOST_FRAMES);
        return NULL;
    }
    char *kept = strdup(name);
    if (!kept || !REEL_RESERVE(NULL, set->clips, job->clip_capacity, set->clip_count + 1) ||
        !REEL_RESERVE(NULL, set->frames, job->frame_capacity, (int)total)) {
        free(kept);
        reel_fail(error, "out of memory");
        return NULL;
    }
    set->clips[set->clip_count] =
        (reel_sprite_clip){kept, (float)rate, set->frame_count, frame_count};
    set->frame_count = (int)total;
    return &set->clips[set->clip_count++];
}

bool sprites_start_frame(reel_sprite_frame *frame, int left, int top, int width, int height,
                         reel_error *error) {
    if (width > REEL_MAX_SPRITE_SIZE || height > REEL_MAX_SPRITE_SIZE)
        return reel_fail(error, "a frame would be %d x %d pixels, and may be %d: lower --scale",
                         width, height, REEL_MAX_SPRITE_SIZE);
    *frame = (reel_sprite_frame){{width, height}, left, top};
    return sprite_frame_allocate(frame) || reel_fail(error, "out of memory");
}

int16_t sprites_depth_steps(double pixels) {
    return (int16_t)fmin(fmax(round(pixels * REEL_SPRITE_DEPTH_STEPS), INT16_MIN), INT16_MAX);
}

static void recolor(const sprite_settings *settings, uint8_t *pixel) {
    const float tint[3] = {settings->tint.r, settings->tint.g, settings->tint.b};
    float lighten = (float)settings->lighten;
    if (settings->hard)
        pixel[3] = pixel[3] < 128 ? 0 : 255;
    // A shadow stays black.
    bool is_shadow = pixel[3] < 255 && pixel[0] + pixel[1] + pixel[2] == 0;
    for (int i = 0; i < 3; i++) {
        float value = reel_lerp(pixel[i] / 255.0f * tint[i], lighten > 0, fabsf(lighten));
        pixel[i] = pixel[3] && !is_shadow ? texel_byte(value) : 0;
    }
}

bool sprites_finish_frame(sprite_job *job, reel_sprite_frame *frame, reel_error *error) {
    reel_bounds box = REEL_BOUNDS_EMPTY;
    for (int y = 0; y < frame->image.height; y++) {
        for (int x = 0; x < frame->image.width; x++) {
            uint8_t *pixel = texel_at(&frame->image, x, y);
            recolor(job->settings, pixel);
            if (pixel[3])
                box = reel_bounds_add(box, reel_v3((float)x, (float)y, 0));
            else
                frame->depths[y * frame->image.width + x] = 0;
        }
    }
    box = box.min.x > box.max.x ? (reel_bounds){{0, 0}, {-1, -1}} : box;
    reel_sprite_frame whole = *frame;
    bool is_cut = sprites_start_frame(frame, whole.left + (int)box.min.x,
                                      whole.top + (int)box.min.y, (int)(box.max.x - box.min.x) + 1,
                                      (int)(box.max.y - box.min.y) + 1, error);
    if (is_cut)
        sprite_frame_inherit(frame, &whole);
    free(whole.image.pixels);
    free(whole.depths);
    job->pixel_count += (int64_t)frame->image.width * frame->image.height;
    return is_cut && (job->pixel_count <= REEL_MAX_SPRITE_PIXELS ||
                      reel_fail(error, "its frames have over %d pixels: lower --scale or --rate",
                                REEL_MAX_SPRITE_PIXELS));
}

bool sprites_wants_clip(const sprite_settings *settings, const char *name) {
    size_t length = strlen(name);
    for (const char *at = settings->clips; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        if (strncmp(at, name, length) == 0 && (at[length] == ',' || !at[length]))
            return true;
    }
    return !settings->clips;
}

bool sprites_read_numbers(const char *text, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || *end != (i + 1 < count ? ',' : '\0') || !(fabs(numbers[i]) <= 16384))
            return false;
        text = end + 1;
    }
    return true;
}

static bool check_clip(const char *wanted, const reel_bytes *names, reel_error *error) {
    const char *first = (const char *)names->data, *end = first + names->size;
    reel_suggestion nearest = {.wanted = wanted};
    for (const char *name = first; name < end; name += strlen(name) + 1) {
        if (strcmp(name, wanted) == 0)
            return true;
        reel_suggestion_offer(&nearest, name);
    }
    reel_fail(error, "it has no clip '%s'%s", wanted, nearest.hint);
    for (const char *name = first; !nearest.hint[0] && name < end; name += strlen(name) + 1)
        reel_fail(error, "%s%s%s", error->message, name == first ? "; it has " : ", ", name);
    return false;
}

bool sprites_check_clips(const sprite_job *job, const reel_bytes *names, reel_error *error) {
    for (const char *at = job->settings->clips; at && *at; at += *at == ',') {
        char wanted[REEL_PATH_SIZE];
        snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(at, ","), at);
        if (names->failed ? !reel_fail(error, "out of memory") : !check_clip(wanted, names, error))
            return false;
        at += strcspn(at, ",");
    }
    return true;
}
