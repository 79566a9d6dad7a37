// Reads a sprite set.
#include "format.h"

#include <stdlib.h>
#include <string.h>

#include <zstd.h>

#include "base/file_limits.h"

// Once it has failed, it gives the least value that is allowed.
typedef struct cursor {
    const uint8_t *at, *end;
    bool failed;
} cursor;

static const uint8_t *take(cursor *from, size_t size) {
    from->failed |= size > (size_t)(from->end - from->at);
    if (from->failed)
        return NULL;
    from->at += size;
    return from->at - size;
}

static uint32_t take_word(cursor *from) {
    const uint8_t *bytes = take(from, 4);
    return bytes ? bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24 : 0;
}

static int take_integer(cursor *from, int low, int high) {
    int32_t number = (int32_t)take_word(from);
    from->failed |= number < low || number > high;
    return from->failed ? low : number;
}

static float take_float(cursor *from, float low, float high) {
    uint32_t bits = take_word(from);
    float number;
    memcpy(&number, &bits, sizeof number);
    from->failed |= !(number >= low && number <= high);
    return from->failed ? low : number;
}

static void read_pixels(cursor *from, const reel_palette *palette, reel_sprite_frame *frame) {
    int count = frame->image.width * frame->image.height, given = 0;
    int run_count = take_integer(from, 0, count);
    cursor runs = *from;
    for (int run = 0, at = 0; run < run_count && !from->failed; run++) {
        at += take_integer(from, 0, count - at);
        int length = take_integer(from, 0, count - at);
        at += length;
        given += length;
    }
    const uint8_t *colors = take(from, (size_t)given * (palette->count ? 1 : 4));
    const uint8_t *steps = take(from, (size_t)given * 2);
    uint16_t depth = 0;
    for (int run = 0, at = 0; run < run_count && !from->failed; run++) {
        at += (int)take_word(&runs);
        for (int end = at + (int)take_word(&runs); at < end; at++, steps += 2) {
            from->failed |= palette->count && *colors >= palette->count;
            memcpy(frame->image.pixels + 4 * at,
                   palette->count ? palette->colors + 4 * *colors : colors, 4);
            colors += palette->count ? 1 : 4;
            depth = (uint16_t)(depth + (steps[0] | steps[1] << 8));
            frame->depths[at] = (int16_t)depth;
        }
    }
}

static void read_frames(cursor *from, reel_sprite_set *set, int count) {
    int64_t pixels = 0;
    set->frames = calloc((size_t)count + 1, sizeof *set->frames);
    from->failed |= !set->frames;
    while (set->frame_count < count && !from->failed) {
        reel_sprite_frame *frame = &set->frames[set->frame_count++];
        frame->is_delta = take_integer(from, 0, frame > set->frames);
        frame->left = take_integer(from, -SPRITE_FARTHEST, SPRITE_FARTHEST);
        frame->top = take_integer(from, -SPRITE_FARTHEST, SPRITE_FARTHEST);
        frame->image.width = take_integer(from, 0, REEL_MAX_SPRITE_SIZE);
        frame->image.height = take_integer(from, 0, REEL_MAX_SPRITE_SIZE);
        int across = abs(frame->left) + frame->image.width;
        int down = abs(frame->top) + frame->image.height;
        set->reach = (int)fmax(set->reach, fmax(across, down));
        pixels += (int64_t)frame->image.width * frame->image.height;
        from->failed |= pixels > REEL_MAX_SPRITE_PIXELS || !sprite_frame_allocate(frame);
        if (frame->is_delta && !from->failed)
            sprite_frame_inherit(frame, frame - 1);
        read_pixels(from, &set->palette, frame);
    }
}

static void read_set(cursor *from, reel_sprite_set *set) {
    set->density = take_float(from, 1e-6f, 1e9f);
    set->pitch = take_float(from, -2, 2);
    set->turn = take_float(from, -7, 7);
    set->directions = take_integer(from, 1, SPRITE_MOST_DIRECTIONS);
    set->mirrored = take_integer(from, 0, 1);
    set->palette.count = take_integer(from, 0, REEL_MAX_PALETTE);
    const uint8_t *colors = take(from, 4 * (size_t)set->palette.count);
    if (colors)
        memcpy(set->palette.colors, colors, 4 * (size_t)set->palette.count);
    int clip_count = take_integer(from, 1, SPRITE_MOST_FRAMES), frame_count = 0;
    set->clips = calloc((size_t)clip_count, sizeof *set->clips);
    from->failed |= !set->clips;
    while (set->clip_count < clip_count && !from->failed) {
        reel_sprite_clip *clip = &set->clips[set->clip_count++];
        size_t length = (size_t)take_integer(from, 0, INT32_MAX);
        const uint8_t *name = take(from, length);
        char *copy = name ? calloc(length + 1, 1) : NULL;
        clip->name = copy ? memcpy(copy, name, length) : NULL;
        clip->rate = take_float(from, 1e-6f, 1e9f);
        clip->first_frame = frame_count;
        clip->frame_count = take_integer(from, 1, SPRITE_MOST_FRAMES);
        frame_count += clip->frame_count * reel_sprite_set_stored(set);
        from->failed |= !clip->name || frame_count > SPRITE_MOST_FRAMES;
    }
    if (!from->failed)
        read_frames(from, set, frame_count);
}

static bool decode(const reel_bytes *file, reel_sprite_set *set, reel_error *error) {
    if (file->size < SPRITE_HEADER_SIZE ||
        memcmp(file->data, SPRITE_SIGNATURE, strlen(SPRITE_SIGNATURE)) != 0)
        return reel_fail(error, "this is not a sprite set; `reel sprites` makes one");
    cursor from = {file->data + strlen(SPRITE_SIGNATURE), file->data + file->size};
    uint32_t version = take_word(&from);
    if (version != SPRITE_VERSION)
        return reel_fail(error, "it has version %u, and this Reel reads %d: update Reel", version,
                         SPRITE_VERSION);
    size_t size = (size_t)take_integer(&from, 1, 1 << 29), packed = (size_t)(from.end - from.at);
    uint8_t *plain = ZSTD_getFrameContentSize(from.at, packed) == size ? malloc(size) : NULL;
    bool is_whole = plain && ZSTD_decompress(plain, size, from.at, packed) == size;
    if (is_whole) {
        from = (cursor){plain, plain + size};
        read_set(&from, set);
    }
    free(plain);
    return (is_whole && !from.failed) || reel_fail(error, "the file is damaged or cut off");
}

reel_sprite_set *reel_sprite_set_load(reel_source source, const char *path, reel_error *error) {
    reel_bytes file = {0};
    if (!reel_source_read_at_most(source, path, LARGEST_ASSET_FILE, &file, error))
        return NULL;
    reel_sprite_set *set = calloc(1, sizeof *set);
    bool is_read = set ? decode(&file, set, error) : reel_fail(error, "out of memory");
    reel_bytes_free(&file);
    if (is_read)
        return set;
    reel_fail_within(error, "%s", path);
    reel_sprite_set_destroy(set);
    return NULL;
}
