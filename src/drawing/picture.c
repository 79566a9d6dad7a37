// The memory of a picture.
#include <reel/picture.h>

#include <stdlib.h>

#include <reel/drawing.h>

void reel_picture_clear(reel_picture *picture) {
    picture->item_count = picture->matrix_count = picture->weight_count = 0;
    picture->node_tint_count = picture->line_count = 0;
    picture->sound.listener_count = picture->sound.voice_count = picture->sound.zone_count = 0;
    reel_drawing_clear(picture->drawing);
}

void reel_picture_free(reel_picture *picture) {
    free(picture->items);
    free(picture->matrices);
    free(picture->weights);
    free(picture->node_tints);
    free(picture->lines);
    free(picture->sound.voices);
    free(picture->sound.zones);
    reel_drawing_destroy(picture->drawing);
    *picture = (reel_picture){0};
}
