// A set as one plain picture, for `draw_sheet` and for other programs.
#include "sprites.h"

#include <stdio.h>
#include <string.h>

static void paste(reel_image *sheet, const reel_sprite_frame *frame, int x, int y) {
    for (int row = 0; row < frame->image.height; row++)
        memcpy(texel_at(sheet, x + frame->left, y + frame->top + row),
               texel_at(&frame->image, 0, row), 4 * (size_t)frame->image.width);
}

bool sprites_write_sheet(const reel_sprite_set *set, const char *path, reel_error *error) {
    reel_bounds box = {{0, 0, 0}, {1, 0, 0}};
    for (const reel_sprite_frame *it = set->frames; it < set->frames + set->frame_count; it++) {
        if (it->image.width == 0)
            continue;
        box = reel_bounds_add(box, reel_v3(it->left, it->top, 0));
        box = reel_bounds_add(box,
                              reel_v3(it->left + it->image.width, it->top + it->image.height, 0));
    }
    int width = (int)(box.max.x - box.min.x), height = (int)fmaxf(box.max.y - box.min.y, 1);
    int columns = 1, stored = reel_sprite_set_stored(set);
    for (int i = 0; i < set->clip_count; i++)
        columns = (int)fmax(columns, set->clips[i].frame_count);
    reel_image *sheet =
        reel_image_create((int)fmin((double)columns * width, INT32_MAX),
                          (int)fmin((double)set->clip_count * stored * height, INT32_MAX), error);
    if (!sheet)
        return reel_fail_within(error, "%s", path);
    for (int row = 0; row < set->clip_count * stored; row++) {
        const reel_sprite_clip *clip = &set->clips[row / stored];
        const reel_sprite_frame *frames =
            set->frames + clip->first_frame + row % stored * clip->frame_count;
        for (int i = 0; i < clip->frame_count; i++)
            paste(sheet, &frames[i], i * width - (int)box.min.x, row * height - (int)box.min.y);
    }
    bool is_saved = reel_image_save(sheet, path, error);
    reel_image_destroy(sheet);
    if (is_saved)
        printf("%s: frames of %d x %d, with the origin at %d, %d\n", path, width, height,
               -(int)box.min.x, -(int)box.min.y);
    return is_saved;
}
