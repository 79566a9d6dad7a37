#include "lighting.h"

#include <string.h>

// A white surface that faces a sun of intensity 1 has this brightness.
#define SUN_BRIGHTNESS 1.1f
// Light that has bounced is less blue than the sky that it came from.
#define AMBIENT_SATURATION 0.35f
// A light without a range ends where it leaves a white surface this bright.
#define FAINTEST_LIGHT 0.001f

static reel_vec3 linear(reel_color color) {
    return vec4_xyz(reel_color_to_linear(color));
}

static float luminance(reel_vec3 color) {
    return reel_vec3_dot(color, reel_v3(0.2126f, 0.7152f, 0.0722f));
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

static float light_range(const reel_model_light *light) {
    float peak = reel_max(light->color.x, reel_max(light->color.y, light->color.z));
    float natural = sqrtf(light->intensity * peak / (float)REEL_PI / FAINTEST_LIGHT);
    return light->range > 0 ? light->range : natural;
}

// How much a light matters to the picture; 0 if it cannot reach anything in view.
static float light_importance(const scene_light *light, const camera_view *view) {
    float power = light->source.intensity * luminance(light->source.color);
    if (light->source.kind == REEL_LIGHT_KIND_DIRECTIONAL)
        return power > 0 ? INFINITY : 0;
    float range = light_range(&light->source);
    extent_box box = {light->position, {range, range, range}};
    if (!(power > 0) || !box_is_inside(&box, view->planes, 6))
        return 0;
    return power / (1 + reel_vec3_dot(light->position, light->position));
}

static void describe_light(reel_vec4 rows[3], const scene_light *light) {
    const reel_model_light *source = &light->source;
    bool distant = source->kind == REEL_LIGHT_KIND_DIRECTIONAL;
    float range = light_range(source), cone_scale = 0, cone_offset = 1;
    if (source->kind == REEL_LIGHT_KIND_SPOT) {
        float outer = cosf(source->outer_angle);
        cone_scale = 1 / reel_max(cosf(source->inner_angle) - outer, 1e-3f);
        cone_offset = -outer * cone_scale;
    }
    rows[0] =
        distant ? vec4_from(reel_vec3_negate(light->direction), 0) : vec4_from(light->position, 1);
    rows[1] = vec4_from(reel_vec3_scale(source->color, source->intensity / (float)REEL_PI),
                        distant ? 0 : 1 / (range * range));
    rows[2] = vec4_from(reel_vec3_scale(light->direction, -cone_scale), cone_offset);
}

// Keeps the most important lights, by insertion. Returns how many.
static int describe_lights(frame_uniforms *uniforms, const render_scene *scene,
                           const camera_view *view, int most) {
    struct {
        const scene_light *light;
        float importance;
    } kept[MAX_LIGHTS + 1];
    int count = 0;
    for (int i = 0; i < scene->light_count; i++) {
        float importance = light_importance(&scene->lights[i], view);
        if (!(importance > 0))
            continue;
        int place = count;
        for (; place > 0 && kept[place - 1].importance < importance; place--)
            kept[place] = kept[place - 1];
        kept[place].light = &scene->lights[i];
        kept[place].importance = importance;
        count += count < most;
    }
    for (int i = 0; i < count; i++)
        describe_light(uniforms->lights[i], kept[i].light);
    uniforms->screen.w = (float)count;
    return count;
}

uint32_t lighting_describe(frame_uniforms *uniforms, const reel_frame *frame,
                           const camera_view *view, const render_scene *scene, int max_lights) {
    uint32_t features = 0;
    memset(uniforms, 0, sizeof *uniforms);
    describe_camera(uniforms, view);
    describe_sky(uniforms, frame->current);
    if (frame->current->fog.distance > 0) {
        describe_fog(uniforms, &frame->current->fog);
        features |= FEATURE_FOG;
    }
    if (describe_lights(uniforms, scene, view, max_lights) > 0)
        features |= FEATURE_LIGHTS;
    return features;
}
