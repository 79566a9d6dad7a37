// Reading and writing the pixels of images as numbers, for the artist's tools.
#ifndef REEL_TOOL_TEXELS_H
#define REEL_TOOL_TEXELS_H

#include <reel/model.h>

static inline uint8_t *texel_at(const reel_image *image, int x, int y) {
    return image->pixels + 4 * ((size_t)y * image->width + x);
}

// From 0 to 1, as a byte.
static inline uint8_t texel_byte(float share) {
    return (uint8_t)(reel_clamp(share, 0, 1) * 255 + 0.5f);
}

// Between sRGB bytes and linear light.
float texel_to_linear(uint8_t byte);
uint8_t texel_from_linear(float light);

// Between a pixel and linear light that is multiplied by its alpha.
reel_vec4 texel_premultiply(const uint8_t texel[4]);
void texel_store(uint8_t texel[4], reel_vec4 light);

// A filtered copy of another size. Clear pixels lend no colour to their neighbours.
reel_image *texel_resize(const reel_image *image, int width, int height, reel_error *error);

// Filters an image as a material reads it. With `is_color` its sRGB becomes linear.
reel_vec4 texel_sample(const reel_image *image, const reel_texture_use *use, reel_vec2 uv,
                       bool is_color);

// A material's linear colour and alpha, before vertex colours, at a point of both UV sets.
reel_vec4 texel_base_color(const reel_model *model, const reel_material *material,
                           const reel_vec2 uvs[2]);

// Smooth fractal noise from 0 to 1, whose largest features are one unit apart.
float texel_noise(reel_vec3 point, uint64_t seed);

#endif
