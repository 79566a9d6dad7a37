// `reel sprites`: what its parts share.
#ifndef REEL_TOOL_SPRITES_H
#define REEL_TOOL_SPRITES_H

#include <reel/sprite_set.h>

#include "../batch.h"
#include "../texels.h"

// The command's flags.
typedef struct sprite_settings {
    int directions, colors, keys, frame_size[2];
    double density, pitch, turn, rate, scale, lighten, shadow, shadow_slope, depth_range;
    reel_color tint;
    const char *clips, *crop, *origin, *palette;
    bool mirror, hard, dither, sheet, overwrite;
    // Where the sets wait until they are all made.
    struct sprite_batch *batch;
} sprite_settings;

// The making of one set.
typedef struct sprite_job {
    const sprite_settings *settings;
    const char *path;
    reel_jobs *jobs;
    batch_progress progress;
    reel_sprite_set *set;
    int clip_capacity, frame_capacity;
    int64_t pixel_count;
    // Left, top, width and height; a width of 0 for none.
    double crop[4];
    // The path of each file that it has read, with a zero after it.
    reel_bytes inputs;
} sprite_job;

// frames.c

// Adds a clip, with empty frames in every direction. NULL on failure.
reel_sprite_clip *sprites_add_clip(sprite_job *job, const char *name, int frame_count, double rate,
                                   reel_error *error);
// Gives a frame clear pixels.
bool sprites_start_frame(reel_sprite_frame *frame, int left, int top, int width, int height,
                         reel_error *error);
// Tints and lightens a frame, and cuts away its clear margins.
bool sprites_finish_frame(sprite_job *job, reel_sprite_frame *frame, reel_error *error);
int16_t sprites_depth_steps(double pixels);
// Whether `--clips` lets a clip through.
bool sprites_wants_clip(const sprite_settings *settings, const char *name);
// Fails for a name in `--clips` that is not among `names`, each of which has a zero after it.
bool sprites_check_clips(const sprite_job *job, const reel_bytes *names, reel_error *error);
// Reads numbers with commas between them.
bool sprites_read_numbers(const char *text, double *numbers, int count);

bool sprites_from_model(sprite_job *job, reel_error *error);
bool sprites_is_picture(const char *path);
bool sprites_from_pictures(sprite_job *job, reel_error *error);

// sheet.c

// Writes all frames in equal cells: a row for each direction of each clip.
bool sprites_write_sheet(const reel_sprite_set *set, const char *path, reel_error *error);

#endif
