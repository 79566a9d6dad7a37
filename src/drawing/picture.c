// The memory of a picture.
#include <reel/picture.h>

#include <stdlib.h>

#include <reel/drawing.h>

void reel_picture_clear(reel_picture *picture) {
    picture->screen_count = 0;
    picture->item_count = picture->matrix_count = picture->weight_count = 0;
    picture->sound.listener_count = picture->sound.voice_count = picture->sound.zone_count = 0;
    picture->node_tint_count = picture->line_count = picture->light_count = 0;
    picture->feed_count = picture->material_count = 0;
    reel_picture_effects *effects = &picture->effects;
    effects->effect_count = effects->pose_count = effects->colliding_count = 0;
    effects->decal_count = effects->water_count = effects->ripple_count = 0;
    reel_drawing_clear(picture->drawing);
}

bool reel_picture_add_light(reel_picture *picture, const reel_picture_light *light) {
    if (!REEL_RESERVE(NULL, picture->lights, picture->light_capacity, picture->light_count + 1))
        return false;
    picture->lights[picture->light_count++] = *light;
    return true;
}

void reel_picture_free(reel_picture *picture) {
    free(picture->items);
    free(picture->matrices);
    free(picture->weights);
    free(picture->node_tints);
    free(picture->screens);
    free(picture->lines);
    free(picture->sound.voices);
    free(picture->sound.zones);
    free(picture->lights);
    free(picture->materials);
    free(picture->effects.effects);
    free(picture->effects.poses);
    free(picture->effects.colliding);
    free(picture->effects.decals);
    free(picture->effects.waters);
    free(picture->effects.ripples);
    reel_drawing_destroy(picture->drawing);
    *picture = (reel_picture){0};
}
