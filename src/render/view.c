#include "view.h"

reel_picture_camera reel_camera_between(const reel_picture_camera *previous,
                                        const reel_picture_camera *current, float blend) {
    reel_picture_camera camera = *current;
    if (current->cut || (previous->height > 0) != (current->height > 0) || !(blend < 1))
        return camera;
    camera.position = reel_vec3_lerp(previous->position, current->position, blend);
    camera.rotation = reel_quat_slerp(previous->rotation, current->rotation, blend);
    camera.fov = reel_lerp(previous->fov, current->fov, blend);
    camera.height = reel_lerp(previous->height, current->height, blend);
    camera.fit_radius = reel_lerp(previous->fit_radius, current->fit_radius, blend);
    camera.distance = reel_lerp(previous->distance, current->distance, blend);
    return camera;
}

reel_mat4 matrix_from_rows(const reel_vec4 rows[4]) {
    reel_mat4 matrix;
    for (int row = 0; row < 4; row++) {
        matrix.m[row] = rows[row].x;
        matrix.m[row + 4] = rows[row].y;
        matrix.m[row + 8] = rows[row].z;
        matrix.m[row + 12] = rows[row].w;
    }
    return matrix;
}

static bool check_camera(const reel_picture_camera *camera, reel_error *error) {
    if (!reel_vec3_is_finite(camera->position) ||
        !isfinite(reel_quat_dot(camera->rotation, camera->rotation)))
        return reel_fail(error, "camera: its position or rotation is not a number");
    if (!(camera->height > 0) && !(camera->fov > 0 && camera->fov < REEL_PI))
        return reel_fail(error, "camera: fov must be between 0 and pi, not %g", camera->fov);
    if (!(camera->near_clip > 0 && camera->far_clip > camera->near_clip))
        return reel_fail(error,
                         "camera: near_clip (%g) must be above 0, and far_clip (%g) above that",
                         camera->near_clip, camera->far_clip);
    return true;
}

static void fit_sphere(camera_view *view, const reel_picture_camera *camera) {
    float radius = camera->fit_radius, retreat = 0;
    if (view->orthographic) {
        float growth = reel_max(radius / view->half_size.x, 1);
        view->half_size = (reel_vec2){view->half_size.x * growth, view->half_size.y * growth};
    } else {
        float tangent = view->half_size.x;
        retreat = reel_max(radius * sqrtf(1 + tangent * tangent) / tangent - camera->distance, 0);
    }
    view->origin = reel_vec3_add_scaled(view->origin, view->forward, -retreat);
    view->far_clip += retreat;
    view->framed_depth = camera->distance + retreat + radius;
}

static void project(camera_view *view) {
    float near = view->near_clip, far = view->far_clip, span = far - near;
    reel_vec4 rows[4] = {vec4_from(reel_vec3_scale(view->right, 1 / view->half_size.x), 0),
                         vec4_from(reel_vec3_scale(view->up, 1 / view->half_size.y), 0)};
    if (view->orthographic) {
        rows[2] = vec4_from(reel_vec3_scale(view->forward, 2 / span), -(far + near) / span);
        rows[3] = (reel_vec4){0, 0, 0, 1};
    } else {
        rows[2] =
            vec4_from(reel_vec3_scale(view->forward, (far + near) / span), -2 * far * near / span);
        rows[3] = vec4_from(view->forward, 0);
    }
    view->to_clip = matrix_from_rows(rows);
    for (int i = 0; i < 4; i++) {
        reel_vec3 normal =
            reel_vec3_add_scaled(vec4_xyz(rows[3]), vec4_xyz(rows[i / 2]), i % 2 ? -1 : 1);
        view->planes[i] = vec4_from(normal, rows[3].w);
    }
    view->planes[4] = vec4_from(view->forward, -near);
    view->planes[5] = vec4_from(reel_vec3_negate(view->forward), far);
}

bool camera_view_init(camera_view *view, const reel_picture_camera *camera, int width, int height,
                      reel_error *error) {
    if (!check_camera(camera, error))
        return false;
    reel_quat rotation = reel_quat_normalize(camera->rotation);
    float half_height = camera->height > 0 ? camera->height / 2 : tanf(camera->fov / 2);
    *view = (camera_view){.origin = camera->position,
                          .right = reel_quat_rotate(rotation, reel_v3(1, 0, 0)),
                          .up = reel_quat_rotate(rotation, reel_v3(0, 1, 0)),
                          .forward = reel_quat_rotate(rotation, reel_v3(0, 0, -1)),
                          .orthographic = camera->height > 0,
                          .half_size = {half_height * width / height, half_height},
                          .near_clip = camera->near_clip,
                          .far_clip = camera->far_clip};
    if (camera->fit_radius > 0)
        fit_sphere(view, camera);
    project(view);
    return true;
}
