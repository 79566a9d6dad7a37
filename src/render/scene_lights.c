// The lights of a scene: the picture's own, and those in its models.
#include <reel/memory.h>

#include "scene.h"

// A glTF light without a range ends where it leaves a white surface this bright.
#define FAINTEST_LIGHT 0.001f
// A directional light is a point this far away.
#define FAR_AWAY 1e7f

// Leaves out a light that is dark or not a number. False if memory runs out.
static bool render_scene_add_light(render_scene *scene, const reel_picture_light *light) {
    float rest = reel_quat_dot(light->rotation, light->rotation) + light->inner_angle +
                 light->outer_angle + light->softness + light->bleed_reduction + light->beam;
    if (!reel_vec3_is_finite(light->position) || !reel_vec3_is_finite(light->light) ||
        !isfinite(rest) || !(luminance(light->light) > 0) || !(light->range > 0))
        return true;
    if (!REEL_RESERVE(NULL, scene->lights, scene->light_capacity, scene->light_count + 1))
        return false;
    reel_picture_light *added = &scene->lights[scene->light_count++];
    *added = *light;
    added->rotation = reel_quat_normalize(light->rotation);
    added->outer_angle = reel_clamp(light->outer_angle, 0, (float)REEL_PI / 2);
    added->softness = reel_clamp(light->softness, 0, 1);
    added->bleed_reduction = reel_clamp(light->bleed_reduction, 0, 0.99f);
    added->shadows &= light->key != 0 && isfinite(light->range);
    return true;
}

// Lights mostly keep their order, so the search goes on from the last one found.
static const reel_picture_light *find_before(const reel_frame *frame,
                                             const reel_picture_light *light, int *cursor) {
    const reel_picture *previous = frame->previous;
    if (!previous || frame->blend >= 1 || light->cut || !light->key)
        return NULL;
    for (int i = 0; i < previous->light_count; i++) {
        int index = (*cursor + i) % previous->light_count;
        if (previous->lights[index].key == light->key) {
            *cursor = index + 1;
            return &previous->lights[index];
        }
    }
    return NULL;
}

static void move_back(reel_picture_light *light, const reel_picture_light *before, float blend) {
    reel_quat from = before->rotation, to = light->rotation;
    light->position = reel_vec3_lerp(before->position, light->position, blend);
    light->light = reel_vec3_lerp(before->light, light->light, blend);
    // A light at rest keeps its very bits, and so its shadow.
    if (from.x != to.x || from.y != to.y || from.z != to.z || from.w != to.w)
        light->rotation = reel_quat_slerp(from, to, blend);
}

bool render_scene_add_picture_lights(render_scene *scene, const reel_frame *frame) {
    int cursor = 0;
    for (int i = 0; i < frame->current->light_count; i++) {
        reel_picture_light light = frame->current->lights[i];
        const reel_picture_light *before = find_before(frame, &light, &cursor);
        if (before)
            move_back(&light, before, frame->blend);
        if (!render_scene_add_light(scene, &light))
            return false;
    }
    return true;
}

bool render_scene_add_model_light(render_scene *scene, const reel_model_light *source,
                                  const reel_mat4 *matrix, reel_vec3 tint) {
    reel_vec3 direction = reel_vec3_normalize(reel_mat4_direction(matrix, reel_v3(0, 0, -1)));
    reel_vec3 color =
        reel_vec3_scale(reel_vec3_mul(source->color, tint), source->intensity / (float)REEL_PI);
    float peak = reel_max(color.x, reel_max(color.y, color.z));
    reel_picture_light light = {
        .position = reel_vec3_add(reel_mat4_point(matrix, reel_v3(0, 0, 0)), scene->origin),
        .rotation = reel_quat_facing(direction, reel_v3(0, 1, 0)),
        .light = color,
        .range = source->range > 0 ? source->range : sqrtf(peak / FAINTEST_LIGHT)};
    if (source->kind == REEL_LIGHT_KIND_SPOT) {
        light.inner_angle = source->inner_angle;
        light.outer_angle = source->outer_angle;
    } else if (source->kind == REEL_LIGHT_KIND_DIRECTIONAL) {
        light.position = reel_vec3_add_scaled(scene->origin, direction, -FAR_AWAY);
        light.light = reel_vec3_scale(color, FAR_AWAY * FAR_AWAY);
        light.range = INFINITY;
    }
    return render_scene_add_light(scene, &light);
}
