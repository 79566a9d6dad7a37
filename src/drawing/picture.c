// The memory of a picture.
#include "drawing/internal.h"

#include <reel/picture.h>

#include <stdlib.h>
#include <string.h>

#include <reel/drawing.h>

void reel_picture_clear(reel_picture *picture) {
    picture->screen_count = picture->sprite_count = 0;
    picture->item_count = picture->matrix_count = picture->weight_count = 0;
    picture->sound.listener_count = picture->sound.voice_count = picture->sound.zone_count = 0;
    picture->node_tint_count = picture->line_count = picture->light_count = 0;
    picture->feed_count = picture->material_count = 0;
    reel_picture_effects *effects = &picture->effects;
    effects->effect_count = effects->pose_count = effects->colliding_count = 0;
    effects->decal_count = effects->water_count = effects->ripple_count = 0;
    effects->wave_height_count = effects->wave_normal_count = 0;
    effects->stain_count = effects->spout_count = effects->droplet_count = 0;
    picture->terrains.count = picture->terrains.patch_count = 0;
    reel_drawing_clear(picture->drawing);
}

bool reel_picture_add_light(reel_picture *picture, const reel_picture_light *light) {
    if (!REEL_RESERVE(NULL, picture->lights, picture->light_capacity, picture->light_count + 1))
        return false;
    picture->lights[picture->light_count++] = *light;
    return true;
}

// `items` is the address of the array's pointer.
static bool copy_array(void *items, int *capacity, const void *from, int count, size_t item_size) {
    if (count == 0)
        return true;
    void *copy = malloc((size_t)count * item_size);
    if (!copy)
        return false;
    memcpy(copy, from, (size_t)count * item_size);
    memcpy(items, (const void *)&copy, sizeof copy);
    *capacity = count;
    return true;
}

#define COPY(items, name)                                                                          \
    (copy->name##_count = picture->name##_count,                                                   \
     copy_array((void *)&copy->items, &copy->name##_capacity, picture->items,                      \
                picture->name##_count, sizeof *picture->items))

static bool copy_effects(reel_picture_effects *copy, const reel_picture_effects *picture) {
    return COPY(effects, effect) && COPY(poses, pose) && COPY(colliding, colliding) &&
           COPY(decals, decal) && COPY(waters, water) && COPY(ripples, ripple) &&
           COPY(wave_heights, wave_height) && COPY(wave_normals, wave_normal) &&
           COPY(stains, stain) && COPY(spouts, spout) && COPY(droplets, droplet);
}

static bool copy_terrains(reel_picture_terrains *copy, const reel_picture_terrains *picture) {
    if (!REEL_RESERVE(NULL, copy->items, copy->capacity, picture->count) ||
        !REEL_RESERVE(NULL, copy->patches, copy->patch_capacity, picture->patch_count) ||
        !REEL_RESERVE(NULL, copy->order, copy->order_capacity, picture->patch_count))
        return false;
    copy->count = picture->count;
    copy->patch_count = picture->patch_count;
    for (int i = 0; i < picture->count; i++)
        copy->items[i] = picture->items[i];
    for (int i = 0; i < picture->patch_count; i++) {
        if (copy->patches[i].hash != picture->patches[i].hash)
            copy->patches[i] = picture->patches[i];
        copy->order[i] = picture->order[i];
    }
    return true;
}

bool reel_picture_copy_scene(reel_picture *copy, const reel_picture *picture) {
    copy->time = picture->time;
    copy->sun = picture->sun;
    copy->sky = picture->sky;
    copy->fog = picture->fog;
    copy->bloom = picture->bloom;
    copy->split_players = picture->split_players;
    copy->split = picture->split;
    copy->feed_count = picture->feed_count;
    memcpy(copy->cameras, picture->cameras, sizeof copy->cameras);
    memcpy(copy->feeds, picture->feeds, sizeof copy->feeds);
    return COPY(materials, material) && COPY(items, item) && COPY(matrices, matrix) &&
           COPY(weights, weight) && COPY(node_tints, node_tint) && COPY(lights, light) &&
           COPY(screens, screen) && COPY(sprites, sprite) &&
           copy_effects(&copy->effects, &picture->effects) &&
           copy_terrains(&copy->terrains, &picture->terrains);
}

void reel_picture_free(reel_picture *picture) {
    free(picture->items);
    free(picture->matrices);
    free(picture->weights);
    free(picture->node_tints);
    free(picture->screens);
    free(picture->sprites);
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
    free(picture->effects.wave_heights);
    free(picture->effects.wave_normals);
    free(picture->effects.stains);
    free(picture->effects.spouts);
    free(picture->effects.droplets);
    free(picture->terrains.items);
    free(picture->terrains.patches);
    free(picture->terrains.order);
    reel_drawing_destroy(picture->drawing);
    *picture = (reel_picture){0};
}
