#include "app/free_camera.h"

#include <string.h>

#define RADIANS_A_PIXEL 0.004f
#define SPEED_A_NOTCH 1.25

static const struct {
    const char *control;
    // In the camera's space, except that up is the world's.
    reel_vec3 push;
} flying_keys[] = {{"key:w", {0, 0, -1}}, {"key:s", {0, 0, 1}}, {"key:a", {-1, 0, 0}},
                   {"key:d", {1, 0, 0}},  {"key:e", {0, 1, 0}}, {"key:q", {0, -1, 0}}};

void free_camera_start(free_camera *camera, const reel_picture_camera *from) {
    reel_vec3 forward = reel_quat_rotate(from->rotation, reel_v3(0, 0, -1));
    reel_look look = {(float)reel_atan2(-forward.x, -forward.z),
                      (float)reel_asin(reel_clamp(forward.y, -1, 1))};
    *camera = (free_camera){.is_on = true,
                            .view = *from,
                            .look = reel_look_turn(look, (reel_vec2){0, 0}),
                            .speed = reel_max(from->distance * 0.7f, 3 * !from->distance)};
    camera->view.height = camera->view.fit_radius = 0;
}

static bool feed_control(free_camera *camera, const char *control, float value) {
    for (int i = 0; i < REEL_COUNT(flying_keys); i++) {
        if (strcmp(control, flying_keys[i].control) == 0) {
            camera->keys = value != 0 ? camera->keys | 1U << i : camera->keys & ~(1U << i);
            return true;
        }
    }
    if (strcmp(control, "mouse:left") == 0 || strcmp(control, "mouse:right") == 0)
        camera->is_dragging = value != 0;
    else if (strcmp(control, "mouse:wheel") == 0)
        camera->speed =
            reel_clamp(camera->speed * (float)reel_pow(SPEED_A_NOTCH, value), 1e-3f, 1e5f);
    return strncmp(control, "mouse:", strlen("mouse:")) == 0;
}

bool free_camera_feed(free_camera *camera, const reel_device_event *event) {
    switch (event->kind) {
    case REEL_DEVICE_EVENT_KIND_CONTROL:
        return feed_control(camera, event->control, event->value);
    case REEL_DEVICE_EVENT_KIND_POINTER:
        if (camera->is_dragging)
            camera->look = reel_look_turn(
                camera->look,
                (reel_vec2){(event->position.x - camera->pointer.x) * RADIANS_A_PIXEL,
                            (camera->pointer.y - event->position.y) * RADIANS_A_PIXEL});
        camera->pointer = event->position;
        return true;
    case REEL_DEVICE_EVENT_KIND_FOCUS:
        camera->keys = 0;
        camera->is_dragging = false;
        return false;
    default:
        return event->kind == REEL_DEVICE_EVENT_KIND_TEXT;
    }
}

void free_camera_fly(free_camera *camera, float seconds) {
    reel_vec3 push = {0, 0, 0};
    for (int i = 0; i < REEL_COUNT(flying_keys); i++)
        if (camera->keys & 1U << i)
            push = reel_vec3_add(push, flying_keys[i].push);
    camera->view.rotation = reel_quat_euler(camera->look.yaw, camera->look.pitch, 0);
    reel_vec3 way = reel_quat_rotate(camera->view.rotation, reel_v3(push.x, 0, push.z));
    way.y += push.y;
    camera->view.position =
        reel_vec3_add_scaled(camera->view.position, way, camera->speed * seconds);
}
