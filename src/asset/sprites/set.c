// Sprite sets in memory.
#include "format.h"

#include <stdlib.h>
#include <string.h>

bool sprite_frame_allocate(reel_sprite_frame *frame) {
    size_t count = (size_t)frame->image.width * frame->image.height + 1;
    frame->image.pixels = calloc(count, 4);
    frame->depths = calloc(count, sizeof *frame->depths);
    return frame->image.pixels && frame->depths;
}

void sprite_frame_inherit(reel_sprite_frame *frame, const reel_sprite_frame *before) {
    for (int y = 0; y < frame->image.height; y++) {
        for (int x = 0; x < frame->image.width; x++) {
            int column = x + frame->left - before->left, row = y + frame->top - before->top;
            if (column < 0 || row < 0 || column >= before->image.width ||
                row >= before->image.height)
                continue;
            int from = row * before->image.width + column, to = y * frame->image.width + x;
            memcpy(frame->image.pixels + 4 * to, before->image.pixels + 4 * from, 4);
            frame->depths[to] = before->depths[from];
        }
    }
}

void reel_sprite_set_destroy(reel_sprite_set *set) {
    if (!set)
        return;
    for (int i = 0; i < set->frame_count; i++) {
        free(set->frames[i].image.pixels);
        free(set->frames[i].depths);
    }
    for (int i = 0; i < set->clip_count; i++)
        free((char *)set->clips[i].name);
    free(set->frames);
    free(set->clips);
    free(set);
}

int reel_sprite_set_stored(const reel_sprite_set *set) {
    return set->mirrored ? set->directions / 2 + 1 : set->directions;
}

int reel_sprite_set_choose(const reel_sprite_set *set, int clip, int frame, float yaw,
                           bool *is_mirrored) {
    double turns = isfinite(yaw) ? ((double)yaw - set->turn) / (2 * REEL_PI) : 0;
    int direction = (int)((turns - floor(turns)) * set->directions + 0.5) % set->directions;
    *is_mirrored = direction >= reel_sprite_set_stored(set);
    direction = *is_mirrored ? set->directions - direction : direction;
    return set->clips[clip].first_frame + direction * set->clips[clip].frame_count + frame;
}
