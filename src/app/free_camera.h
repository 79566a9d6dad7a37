// A camera that the developer flies, outside the world.
#ifndef REEL_APP_FREE_CAMERA_H
#define REEL_APP_FREE_CAMERA_H

#include <reel/device_event.h>
#include <reel/input_state.h>
#include <reel/picture.h>

typedef struct free_camera {
    bool is_on, is_dragging;
    reel_picture_camera view;
    reel_look look;
    reel_vec2 pointer;
    float speed;
    // A bit for each key that is held.
    unsigned keys;
} free_camera;

void free_camera_start(free_camera *camera, const reel_picture_camera *from);
// Returns whether the event was meant for the camera.
bool free_camera_feed(free_camera *camera, const reel_device_event *event);
void free_camera_fly(free_camera *camera, float seconds);

#endif
