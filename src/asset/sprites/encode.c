// Writes a sprite set.
#include "format.h"

#include <stdlib.h>
#include <string.h>

#include <zstd.h>

enum {
    PACKING_LEVEL = 15,
    // To end a run for fewer pixels that stay would cost more than to give them.
    SHORTEST_GAP = 3
};

static void put(reel_bytes *out, int64_t number) {
    uint32_t word = (uint32_t)number;
    reel_bytes_append(out, (uint8_t[]){word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24},
                      4);
}

static void put_float(reel_bytes *out, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    put(out, bits);
}

static bool stays(const reel_sprite_frame *frame, const reel_sprite_frame *start, int at) {
    return frame->depths[at] == start->depths[at] &&
           memcmp(frame->image.pixels + 4 * at, start->image.pixels + 4 * at, 4) == 0;
}

// The parts of a frame, which pack better apart.
typedef struct streams {
    reel_bytes runs, colors, depths;
    uint16_t last_depth;
} streams;

static bool give_pixel(const reel_palette *palette, const reel_sprite_frame *frame, int at,
                       streams *out) {
    const uint8_t *pixel = frame->image.pixels + 4 * at;
    uint8_t index = palette->count ? (uint8_t)reel_palette_nearest(palette, pixel) : 0;
    uint16_t step = (uint16_t)((uint16_t)frame->depths[at] - out->last_depth);
    out->last_depth = (uint16_t)frame->depths[at];
    reel_bytes_append(&out->colors, palette->count ? &index : pixel, palette->count ? 1 : 4);
    reel_bytes_append(&out->depths, (uint8_t[]){step & 255, step >> 8}, 2);
    return !palette->count || memcmp(palette->colors + 4 * index, pixel, 4) == 0;
}

// `before` is NULL for a key frame. False if the palette lacks a colour.
static bool put_frame(const reel_palette *palette, const reel_sprite_frame *frame,
                      const reel_sprite_frame *before, reel_bytes *out) {
    reel_sprite_frame start = {{frame->image.width, frame->image.height}, frame->left, frame->top};
    streams parts = {0};
    bool is_exact = true;
    out->failed |= !sprite_frame_allocate(&start);
    if (before && !out->failed)
        sprite_frame_inherit(&start, before);
    for (int at = 0, count = start.image.width * start.image.height; at < count && !out->failed;) {
        int first = at;
        while (first < count && stays(frame, &start, first))
            first++;
        int end = first;
        for (int i = first; i < count && i < end + SHORTEST_GAP; i++)
            end = stays(frame, &start, i) ? end : i + 1;
        put(&parts.runs, first - at);
        put(&parts.runs, end - first);
        for (at = first; at < end; at++)
            is_exact &= give_pixel(palette, frame, at, &parts);
    }
    const int64_t head[] = {before != NULL,    start.left,         start.top,
                            start.image.width, start.image.height, (int64_t)parts.runs.size / 8};
    for (int i = 0; i < REEL_COUNT(head); i++)
        put(out, head[i]);
    reel_bytes *all[] = {&parts.runs, &parts.colors, &parts.depths};
    for (int i = 0; i < REEL_COUNT(all); i++) {
        reel_bytes_append(out, all[i]->data, all[i]->size);
        out->failed |= all[i]->failed;
        reel_bytes_free(all[i]);
    }
    free(start.image.pixels);
    free(start.depths);
    return is_exact;
}

static bool put_frames(const reel_sprite_set *set, const reel_sprite_clip *clip, int key_interval,
                       reel_bytes *out) {
    bool is_exact = true;
    for (int i = 0, deltas = 0; i < clip->frame_count * reel_sprite_set_stored(set); i++) {
        const reel_sprite_frame *frame = &set->frames[clip->first_frame + i];
        reel_bytes key = {0}, delta = {0};
        is_exact &= put_frame(&set->palette, frame, NULL, &key);
        if (i % clip->frame_count > 0 && deltas + 1 < key_interval)
            put_frame(&set->palette, frame, frame - 1, &delta);
        const reel_bytes *chosen = delta.size > 0 && delta.size < key.size ? &delta : &key;
        deltas = chosen == &delta ? deltas + 1 : 0;
        reel_bytes_append(out, chosen->data, chosen->size);
        out->failed |= chosen->failed;
        reel_bytes_free(&key);
        reel_bytes_free(&delta);
    }
    return is_exact;
}

static bool check_limits(const reel_sprite_set *set, reel_error *error) {
    int64_t pixels = 0;
    for (const reel_sprite_frame *it = set->frames; it < set->frames + set->frame_count; it++) {
        if (it->image.width > REEL_MAX_SPRITE_SIZE || it->image.height > REEL_MAX_SPRITE_SIZE ||
            abs(it->left) > SPRITE_FARTHEST || abs(it->top) > SPRITE_FARTHEST)
            return reel_fail(error, "a frame has %d pixels a side at most, within %d of its origin",
                             REEL_MAX_SPRITE_SIZE, SPRITE_FARTHEST);
        pixels += (int64_t)it->image.width * it->image.height;
    }
    return (pixels <= REEL_MAX_SPRITE_PIXELS && set->frame_count <= SPRITE_MOST_FRAMES) ||
           reel_fail(error, "a set has at most %d frames, of %d pixels in all", SPRITE_MOST_FRAMES,
                     REEL_MAX_SPRITE_PIXELS);
}

static void put_head(const reel_sprite_set *set, reel_bytes *out) {
    put_float(out, set->density);
    put_float(out, set->pitch);
    put_float(out, set->turn);
    put(out, set->directions);
    put(out, set->mirrored);
    put(out, set->palette.count);
    reel_bytes_append(out, set->palette.colors, 4 * (size_t)set->palette.count);
    put(out, set->clip_count);
    for (const reel_sprite_clip *clip = set->clips; clip < set->clips + set->clip_count; clip++) {
        put(out, (int64_t)strlen(clip->name));
        reel_bytes_print(out, "%s", clip->name);
        put_float(out, clip->rate);
        put(out, clip->frame_count);
    }
}

static bool pack(const reel_bytes *plain, reel_bytes *file) {
    reel_bytes_print(file, SPRITE_SIGNATURE);
    put(file, SPRITE_VERSION);
    put(file, (int64_t)plain->size);
    size_t room = ZSTD_compressBound(plain->size);
    void *packed = malloc(room);
    ZSTD_CCtx *packer = packed ? ZSTD_createCCtx() : NULL;
    size_t size = 0;
    if (packer) {
        ZSTD_CCtx_setParameter(packer, ZSTD_c_compressionLevel, PACKING_LEVEL);
        ZSTD_CCtx_setParameter(packer, ZSTD_c_checksumFlag, 1);
        size = ZSTD_compress2(packer, packed, room, plain->data, plain->size);
    }
    bool is_packed = packer && !ZSTD_isError(size);
    if (is_packed)
        reel_bytes_append(file, packed, size);
    ZSTD_freeCCtx(packer);
    free(packed);
    return is_packed && !file->failed;
}

bool reel_sprite_set_encode(const reel_sprite_set *set, int key_interval, reel_bytes *file,
                            reel_error *error) {
    reel_bytes plain = {0};
    bool is_good = check_limits(set, error);
    put_head(set, &plain);
    for (int i = 0; is_good && i < set->clip_count; i++)
        is_good = put_frames(set, &set->clips[i], key_interval, &plain) ||
                  reel_fail(error, "the clip '%s' has a colour that the palette lacks",
                            set->clips[i].name);
    is_good =
        is_good && ((!plain.failed && pack(&plain, file)) || reel_fail(error, "out of memory"));
    reel_bytes_free(&plain);
    return is_good;
}
