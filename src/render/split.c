// Where each player's part of a split screen is.
#include "render/internal.h"

#include <reel/render.h>

int reel_frame_viewport_count(const reel_frame *frame) {
    int players = frame->current && !frame->camera ? frame->current->split_players : 1;
    bool has_room = frame->width >= 8 && frame->height >= 8;
    return has_room && players > 1 && players <= REEL_MAX_PLAYERS ? players : 1;
}

// A gap of about 2 pixels in 720 is left between the halves.
static void halve(int *start, int *size, int gap, bool second) {
    int first_size = (*size - gap) / 2;
    *start += second ? first_size + gap : 0;
    *size = second ? *size - first_size - gap : first_size;
}

reel_viewport reel_frame_viewport(const reel_frame *frame, int player) {
    reel_viewport part = {0, 0, frame->width, frame->height};
    int count = reel_frame_viewport_count(frame);
    if (count == 1 || player < 0 || player >= count)
        return part;
    int gap = (frame->width < frame->height ? frame->width : frame->height) / 720 * 2;
    gap = gap > 2 ? gap : 2;
    bool is_stacked = count == 4 || frame->current->split != REEL_SPLIT_SIDE_BY_SIDE;
    // Three players are laid out as four, of whom the first two are one.
    int place = count == 2 ? 2 * player : count == 3 && player > 0 ? player + 1 : player;
    if (is_stacked)
        halve(&part.y, &part.height, gap, place >= 2);
    else
        halve(&part.x, &part.width, gap, place >= 2);
    if (count == 2 || (count == 3 && player == 0))
        return part;
    if (is_stacked)
        halve(&part.x, &part.width, gap, place % 2);
    else
        halve(&part.y, &part.height, gap, place % 2);
    return part;
}
