#include <reel/math.h>

reel_color reel_rgb(uint32_t hex) {
    return (reel_color){(float)(hex >> 16 & 0xff) / 255, (float)(hex >> 8 & 0xff) / 255,
                        (float)(hex & 0xff) / 255, 1};
}

static float srgb_to_linear(float value) {
    if (value == 1)
        return 1;
    return value <= 0.04045f ? value / 12.92f : (float)reel_pow((value + 0.055) / 1.055, 2.4);
}

reel_vec4 reel_color_to_linear(reel_color color) {
    return (reel_vec4){srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b),
                       color.a};
}
