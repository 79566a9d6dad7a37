// The images that lamps project. They are stretched to one size, as the layers of one texture, so
// that a shader can reach any of them from its loop.
#include <stdlib.h>

#include "lamps.h"

enum {
    LEVELS = 8,
    FIRST_LAYERS = 2
};

static float decode(uint8_t byte) {
    return (float)byte * (float)byte; // near enough to linear light for an average
}

// A tent as wide as a texel of the larger image, or of the smaller. Clear texels are dark.
static void sample(const reel_image *image, int column, int row, uint8_t result[4]) {
    reel_vec2 step = {(float)image->width / LAMP_IMAGE_SIZE,
                      (float)image->height / LAMP_IMAGE_SIZE};
    reel_vec2 center = {(column + 0.5f) * step.x - 0.5f, (row + 0.5f) * step.y - 0.5f};
    reel_vec2 reach = {reel_max(step.x, 1), reel_max(step.y, 1)};
    float sums[3] = {0}, total = 0;
    int left = (int)reel_max(floorf(center.x - reach.x) + 1, 0);
    int top = (int)reel_max(floorf(center.y - reach.y) + 1, 0);
    for (int y = top; y < center.y + reach.y && y < image->height; y++) {
        for (int x = left; x < center.x + reach.x && x < image->width; x++) {
            const uint8_t *texel = image->pixels + ((size_t)y * image->width + x) * 4;
            float weight = (reach.x - fabsf(x - center.x)) * (reach.y - fabsf(y - center.y));
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += decode(texel[channel]) * weight * texel[3];
            total += weight * 255;
        }
    }
    for (int channel = 0; channel < 3; channel++)
        result[channel] = (uint8_t)(sqrtf(sums[channel] / total) + 0.5f);
    result[3] = 255;
}

static bool upload(const reel_image *image, int layer, reel_error *error) {
    reel_image *square = reel_image_create(LAMP_IMAGE_SIZE, LAMP_IMAGE_SIZE, error);
    if (!square)
        return false;
    for (int i = 0; i < LAMP_IMAGE_SIZE * LAMP_IMAGE_SIZE; i++)
        sample(image, i % LAMP_IMAGE_SIZE, i / LAMP_IMAGE_SIZE, square->pixels + (size_t)i * 4);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BASE_LEVEL, 0);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, LAMP_IMAGE_SIZE, LAMP_IMAGE_SIZE, 1,
                    GL_RGBA, GL_UNSIGNED_BYTE, square->pixels);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    reel_image_destroy(square);
    return true;
}

// The layer that has the image, or else the one that has been idle longest; -1 if all are in use.
static int find_layer(const lamp_set *set, reel_asset_id id) {
    const image_cache *cache = &set->images;
    int idlest = -1;
    for (int i = 0; i < cache->layer_count; i++) {
        if (cache->ids[i] == id)
            return i;
        if (cache->used_views[i] < (idlest < 0 ? set->view_serial : cache->used_views[idlest]))
            idlest = i;
    }
    // Growing is cheaper than swapping two images for each other in every frame.
    return idlest >= 0 && cache->ids[idlest] && cache->layer_count < MAX_LAMP_IMAGES ? -1 : idlest;
}

// What it held is lost.
static bool grow(image_cache *cache, gl_device *device, reel_error *error) {
    int count = cache->layer_count > 0 ? cache->layer_count * 2 : FIRST_LAYERS;
    gl_destroy(device, GL_KIND_TEXTURE, &cache->maps);
    *cache = (image_cache){
        gl_array_create(device, GL_SRGB8_ALPHA8, LAMP_IMAGE_SIZE, count, LEVELS, error)};
    cache->layer_count = cache->maps ? count : 0;
    return cache->maps != 0;
}

bool lamps_update_images(lamp_set *set, gl_device *device, const reel_assets *assets,
                         reel_error *error) {
    image_cache *cache = &set->images;
    gl_bind_array(UNIT_LAMP_IMAGES, cache->maps);
    for (view_lamp *lamp = set->lamps; assets && lamp < set->lamps + set->count; lamp++) {
        reel_asset_id id = lamp->light->image;
        const reel_image *image = id ? reel_assets_find(assets, id, REEL_ASSET_KIND_IMAGE) : NULL;
        lamp->image_layer = image ? find_layer(set, id) : -1;
        if (image && lamp->image_layer < 0 && cache->layer_count < MAX_LAMP_IMAGES)
            return grow(cache, device, error) && lamps_update_images(set, device, assets, error);
        if (lamp->image_layer < 0)
            continue;
        if (cache->ids[lamp->image_layer] != id && !upload(image, lamp->image_layer, error))
            return false;
        cache->ids[lamp->image_layer] = id;
        cache->used_views[lamp->image_layer] = set->view_serial;
    }
    return true;
}
