#include "lighting.h"

#include <string.h>

#include "moment.h"

// A white surface that faces a sun of intensity 1 has this brightness.
#define SUN_BRIGHTNESS 1.1f
// Light that has bounced is less blue than the sky that it came from.
#define AMBIENT_SATURATION 0.35f

static reel_vec3 linear(reel_color color) {
    return vec4_xyz(reel_color_to_linear(color));
}

static void describe_camera(frame_uniforms *uniforms, const camera_view *view) {
    // Parallel rays would all meet the same spot of sky, so the backdrop keeps a perspective.
    const float backdrop_tangent = 0.4f;
    float spread = view->orthographic ? backdrop_tangent / view->half_size.y : 1;
    uniforms->eye = view->orthographic ? vec4_from(reel_vec3_negate(view->forward), 0)
                                       : (reel_vec4){0, 0, 0, 1};
    uniforms->forward = vec4_from(view->forward, view->near_clip);
    uniforms->right = vec4_from(view->right, view->half_size.x * spread);
    uniforms->up = vec4_from(view->up, view->half_size.y * spread);
    uniforms->lens = (reel_vec4){view->half_size.x, view->half_size.y, view->far_clip};
    const float *m = view->to_clip.m;
    uniforms->depth_row = (reel_vec4){m[2], m[6], m[10], m[14]};
    uniforms->origin = vec4_from(view->origin, 0);
}

void lighting_set_size(frame_uniforms *uniforms, int width, int height) {
    uniforms->screen.x = (float)width;
    uniforms->screen.y = (float)height;
    uniforms->screen.z = reel_max(1, (float)height / 480);
}

// As `reflected_sky` in light.glsl shows it to a perfect mirror.
static reel_vec3 sky_gradient(const frame_uniforms *uniforms, float height) {
    if (height < 0)
        return vec4_xyz(uniforms->sky_ground);
    return reel_vec3_lerp(vec4_xyz(uniforms->sky_top), vec4_xyz(uniforms->sky_horizon),
                          powf(1 - height, 4));
}

// The sky depends on height alone, so three Legendre terms give the light that it sheds on a matt
// surface. They are stored as a quadratic in the height of the surface's normal.
static void describe_ambient(frame_uniforms *uniforms, float strength) {
    enum {
        BANDS = 64
    };
    reel_vec3 terms[3] = {0};
    for (int band = 0; band < BANDS; band++) {
        float height = (band + 0.5f) * 2 / BANDS - 1;
        reel_vec3 color = sky_gradient(uniforms, height);
        float grey = luminance(color);
        color = reel_vec3_lerp(reel_v3(grey, grey, grey), color, AMBIENT_SATURATION);
        float second = 1.25f * (1.5f * height * height - 0.5f);
        const float shares[3] = {1 - 0.5f * second, 2 * height, 1.5f * second};
        for (int i = 0; i < 3; i++)
            terms[i] = reel_vec3_add_scaled(terms[i], color, shares[i] * strength / BANDS);
    }
    for (int i = 0; i < 3; i++)
        uniforms->ambient[i] = vec4_from(terms[i], 0);
}

static void describe_sky(frame_uniforms *uniforms, const reel_picture *picture) {
    const reel_sun_def *sun = &picture->sun;
    const reel_sky_def *sky = &picture->sky;
    reel_vec3 to_sun = reel_vec3_negate(reel_vec3_normalize(sun->direction));
    if (!(reel_vec3_length(to_sun) > 0))
        to_sun = reel_v3(0, 1, 0);
    uniforms->to_sun = vec4_from(to_sun, 0);
    uniforms->sun_light =
        vec4_from(reel_vec3_scale(linear(sun->color), sun->intensity * SUN_BRIGHTNESS), 0);
    uniforms->sky_top = vec4_from(linear(sky->top), sky->light);
    uniforms->sky_horizon = vec4_from(linear(sky->horizon), sky->exposure);
    uniforms->sky_ground = vec4_from(linear(sky->ground), 0);
    describe_ambient(uniforms, sky->light);
}

static void describe_fog(frame_uniforms *uniforms, const reel_fog_def *fog) {
    float span = reel_max(fog->distance - fog->start, fog->distance * 1e-3f);
    uniforms->fog = (reel_vec4){fog->distance - span, 1 / span};
    uniforms->fog_color = reel_color_to_linear(fog->color);
}

uint32_t lighting_describe(frame_uniforms *uniforms, const reel_frame *frame,
                           const camera_view *view) {
    uint32_t features = 0;
    memset(uniforms, 0, sizeof *uniforms);
    describe_camera(uniforms, view);
    uniforms->origin.w = (float)frame_time(frame);
    describe_sky(uniforms, frame->current);
    if (frame->current->fog.distance > 0) {
        describe_fog(uniforms, &frame->current->fog);
        features |= FEATURE_FOG;
    }
    return features;
}
