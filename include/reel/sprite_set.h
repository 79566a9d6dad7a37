/// Sprite sets: clips of pictures, seen from several directions, with a depth for each pixel.
/// `reel sprites` writes them as `.sprites` files, in key frames and deltas.
#ifndef REEL_SPRITE_SET_H
#define REEL_SPRITE_SET_H

#include <reel/math.h>
#include <reel/palette.h>

/// How many steps of depth are as long as a pixel is wide.
#define REEL_SPRITE_DEPTH_STEPS 4

/// The longest side of a frame, in pixels.
#define REEL_MAX_SPRITE_SIZE 2048

/// The most pixels that all the frames of a set have together.
#define REEL_MAX_SPRITE_PIXELS 33554432

/// One picture. @c_only
typedef struct reel_sprite_frame {
    /// Its pixels; one that is clear is all zeros. It may have no size.
    reel_image image;
    /// Where its top left corner is from the sprite's origin, with Y down.
    int left, top;
    /// For each pixel, how many steps nearer to the eye than the origin it is; 0 where it is clear.
    /// @c_only
    int16_t *depths;
    /// Whether it was read from a delta.
    bool is_delta;
} reel_sprite_frame;

/// One animation. @c_only
typedef struct reel_sprite_clip {
    /// Its name.
    const char *name;
    /// Frames a second.
    float rate;
    /// Where its frames start in the set, and how many each direction has. One direction follows
    /// another.
    int first_frame, frame_count;
} reel_sprite_clip;

/// A whole set. It owns its arrays, names and pixels, which are on the C heap. @c_only
typedef struct reel_sprite_set {
    /// How many pixels cover a metre.
    float density;
    /// How far the eye looks down, and how far the model is turned from it in direction 0. Each
    /// further direction turns it anticlockwise, as seen from above. In radians.
    float pitch, turn;
    /// How many directions make the circle.
    int directions;
    /// Whether those past half way are not stored, but are mirror images of the others.
    bool mirrored;
    /// The only colours of its pixels; or no colours, if they may be any.
    reel_palette palette;
    /// The clips.
    reel_sprite_clip *clips;
    /// The frames.
    reel_sprite_frame *frames;
    /// How many clips and frames it has.
    int clip_count, frame_count;
    /// No pixel is further than this from the origin, across or down. Loading works it out.
    int reach;
} reel_sprite_set;

/// Reads a `.sprites` file.
reel_sprite_set *reel_sprite_set_load(reel_source source, const char *path, reel_error *error);

/// Appends the bytes of such a file. At least one frame in `key_interval` is a key frame; the
/// others are deltas where that is smaller.
bool reel_sprite_set_encode(const reel_sprite_set *set, int key_interval, reel_bytes *file,
                            reel_error *error);

/// Frees a set. Accepts NULL.
void reel_sprite_set_destroy(reel_sprite_set *set);

/// How many directions a set stores.
int reel_sprite_set_stored(const reel_sprite_set *set);

/// The index of the frame that shows a clip's frame when the model's front is turned by `yaw` from
/// the eye; and whether it must be mirrored.
int reel_sprite_set_choose(const reel_sprite_set *set, int clip, int frame, float yaw,
                           bool *is_mirrored);

#endif
