// The textures of cameras. Each is drawn at most once a frame, and only when something shows it.
#ifndef REEL_RENDER_FEEDS_H
#define REEL_RENDER_FEEDS_H

#include <reel/render.h>

#include "gl.h"

struct view_job;

typedef struct feed {
    reel_asset_id image;             // 0 in a free slot
    const reel_picture_feed *source; // valid in the current frame
    gl_target texture;               // sRGB, for surfaces
    gl_target sprite;                // plain bytes, for 2D; empty unless that shows it
    bool is_visited;                 // in this frame
    double period;                   // of its rate, in which it was last drawn; NaN for none
} feed;

// Starts zeroed.
typedef struct feed_set {
    feed feeds[REEL_MAX_FEEDS];
} feed_set;

// Starts a frame: makes black textures for new feeds, and frees those that are gone.
bool feeds_follow(feed_set *set, gl_device *device, const reel_frame *frame, reel_error *error);

// The number, from 1, of the feed with this image or this name; or 0.
int feeds_find(const feed_set *set, reel_asset_id image, uint64_t name_hash);

// 0 for the number 0.
GLuint feeds_texture(const feed_set *set, int number);

// Brings a feed up to date, for a view that has not begun its own drawing.
bool feeds_draw(const struct view_job *outer, int number, reel_error *error);

void feeds_free(feed_set *set, gl_device *device);

#endif
