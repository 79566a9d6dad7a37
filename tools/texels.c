#include "texels.h"

#include <pthread.h>
#include <stdlib.h>

#include <reel/hash.h>

static float linear_values[256];
static pthread_once_t linear_values_once = PTHREAD_ONCE_INIT;

static void fill_linear_values(void) {
    for (int i = 0; i < 256; i++)
        linear_values[i] = reel_color_to_linear((reel_color){(float)i / 255}).x;
}

float texel_to_linear(uint8_t byte) {
    pthread_once(&linear_values_once, fill_linear_values);
    return linear_values[byte];
}

uint8_t texel_from_linear(float light) {
    pthread_once(&linear_values_once, fill_linear_values);
    int byte = 0;
    for (int step = 128; step > 0; step /= 2) {
        if (2 * light >= linear_values[byte + step - 1] + linear_values[byte + step])
            byte += step;
    }
    return (uint8_t)byte;
}

static int wrap(int64_t place, int size, reel_wrap mode) {
    if (mode == REEL_WRAP_CLAMP)
        return place < 0 ? 0 : place < size ? (int)place : size - 1;
    int period = mode == REEL_WRAP_MIRROR ? 2 * size : size;
    int inside = (int)((place % period + period) % period);
    return inside < size ? inside : period - 1 - inside;
}

reel_vec4 texel_sample(const reel_image *image, const reel_texture_use *use, reel_vec2 uv,
                       bool is_color) {
    const float *t = use->transform;
    float x = (t[0] * uv.x + t[2] * uv.y + t[4]) * (float)image->width;
    float y = (t[1] * uv.x + t[3] * uv.y + t[5]) * (float)image->height;
    if (!(fabsf(x) < 1e9f && fabsf(y) < 1e9f))
        x = y = 0;
    x = use->nearest ? floorf(x) : x - 0.5f;
    y = use->nearest ? floorf(y) : y - 0.5f;
    float left = floorf(x), top = floorf(y), sum[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, down = corner / 2;
        float weight = (right ? x - left : 1 - (x - left)) * (down ? y - top : 1 - (y - top));
        const uint8_t *texel =
            texel_at(image, wrap((int64_t)left + right, image->width, use->wrap_u),
                     wrap((int64_t)top + down, image->height, use->wrap_v));
        for (int i = 0; i < 4; i++)
            sum[i] += weight * (is_color && i < 3 ? texel_to_linear(texel[i]) : texel[i] / 255.0f);
    }
    return (reel_vec4){sum[0], sum[1], sum[2], sum[3]};
}

reel_vec4 texel_base_color(const reel_model *model, const reel_material *material,
                           const reel_vec2 uvs[2]) {
    const reel_texture_use *use = &material->base_color_map;
    reel_vec4 own = material->base_color;
    if (use->image < 0 || !model->images[use->image])
        return own;
    reel_vec4 map = texel_sample(model->images[use->image], use, uvs[use->uv_set], true);
    return (reel_vec4){own.x * map.x, own.y * map.y, own.z * map.z, own.w * map.w};
}

static float value_noise(reel_vec3 point, uint64_t seed) {
    const float places[3] = {point.x, point.y, point.z};
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        uint64_t hash = seed;
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            float place = reel_clamp(places[axis], -1e9f, 1e9f), cell = floorf(place);
            float along = place - cell, eased = along * along * (3 - 2 * along);
            int side = corner >> axis & 1;
            weight *= side ? eased : 1 - eased;
            hash = reel_hash_number(hash, (uint64_t)((int64_t)cell + side));
        }
        sum += weight * (float)(hash >> 40) / (float)(1 << 24);
    }
    return sum;
}

float texel_noise(reel_vec3 point, uint64_t seed) {
    float sum = 0, strength = 8.0f / 15;
    for (int octave = 0; octave < 4; octave++) {
        sum += strength * value_noise(point, seed + (uint64_t)octave);
        point = reel_vec3_scale(point, 2.03f);
        strength /= 2;
    }
    return sum;
}

// One pass of a tent filter along X, which also swaps the axes. Pixels are premultiplied.
static void stretch_rows(const reel_vec4 *in, int width, int height, reel_vec4 *out, int length) {
    float step = (float)width / (float)length, radius = reel_max(step, 1);
    for (int x = 0; x < length; x++) {
        float middle = ((float)x + 0.5f) * step - 0.5f;
        int first = (int)reel_max(ceilf(middle - radius), 0);
        int last = (int)reel_min(floorf(middle + radius), (float)width - 1);
        for (int y = 0; y < height; y++) {
            reel_vec4 sum = {0};
            float total = 0;
            for (int i = first; i <= last; i++) {
                float weight = reel_max(1 - fabsf((float)i - middle) / radius, 0);
                reel_vec4 it = in[(size_t)y * width + i];
                sum = (reel_vec4){sum.x + it.x * weight, sum.y + it.y * weight,
                                  sum.z + it.z * weight, sum.w + it.w * weight};
                total += weight;
            }
            out[(size_t)x * height + y] =
                (reel_vec4){sum.x / total, sum.y / total, sum.z / total, sum.w / total};
        }
    }
}

reel_image *texel_resize(const reel_image *image, int width, int height, reel_error *error) {
    reel_image *resized = reel_image_create(width, height, error);
    if (!resized)
        return NULL;
    size_t count = (size_t)image->width * image->height, new_count = (size_t)width * height;
    reel_vec4 *whole = calloc(count > new_count ? count : new_count, sizeof *whole);
    reel_vec4 *half = calloc((size_t)width * image->height, sizeof *half);
    if (whole && half) {
        for (size_t i = 0; i < count; i++)
            whole[i] = texel_premultiply(image->pixels + 4 * i);
        stretch_rows(whole, image->width, image->height, half, width);
        stretch_rows(half, image->height, width, whole, height);
        for (size_t i = 0; i < new_count; i++)
            texel_store(resized->pixels + 4 * i, whole[i]);
    } else {
        reel_image_destroy(resized);
        resized = NULL;
        reel_fail(error, "out of memory");
    }
    free(whole);
    free(half);
    return resized;
}

reel_vec4 texel_premultiply(const uint8_t texel[4]) {
    float alpha = texel[3] / 255.0f;
    return (reel_vec4){texel_to_linear(texel[0]) * alpha, texel_to_linear(texel[1]) * alpha,
                       texel_to_linear(texel[2]) * alpha, alpha};
}

void texel_store(uint8_t texel[4], reel_vec4 light) {
    texel[3] = texel_byte(light.w);
    float scale = texel[3] ? 1 / light.w : 0;
    texel[0] = texel_from_linear(light.x * scale);
    texel[1] = texel_from_linear(light.y * scale);
    texel[2] = texel_from_linear(light.z * scale);
}
