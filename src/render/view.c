#include "view.h"
#include "render/internal.h"

reel_picture_camera reel_camera_between(const reel_picture_camera *previous,
                                        const reel_picture_camera *current, float blend) {
    reel_picture_camera camera = *current;
    if (current->cut || (previous->height > 0) != (current->height > 0) || !(blend < 1))
        return camera;
    camera.position = reel_vec3_lerp(previous->position, current->position, blend);
    camera.rotation = reel_quat_slerp(previous->rotation, current->rotation, blend);
    camera.shake = reel_vec3_lerp(previous->shake, current->shake, blend);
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

static reel_vec4 clip_row(const camera_view *view, int row) {
    const float *m = view->to_clip.m + row;
    return (reel_vec4){m[0], m[4], m[8], m[12]};
}

static reel_vec4 weigh(reel_vec4 a, float a_share, reel_vec4 b, float b_share) {
    return (reel_vec4){a.x * a_share + b.x * b_share, a.y * a_share + b.y * b_share,
                       a.z * a_share + b.z * b_share, a.w * a_share + b.w * b_share};
}

void camera_view_narrow(camera_view *view, screen_box part) {
    reel_vec4 x = clip_row(view, 0), y = clip_row(view, 1), w = clip_row(view, 3);
    view->planes[0] = weigh(x, 1, w, -part.min.x);
    view->planes[1] = weigh(x, -1, w, part.max.x);
    view->planes[2] = weigh(y, 1, w, -part.min.y);
    view->planes[3] = weigh(y, -1, w, part.max.y);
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
    camera_view_narrow(view, WHOLE_SCREEN);
    view->planes[4] = vec4_from(view->forward, -near);
    view->planes[5] = vec4_from(reel_vec3_negate(view->forward), far);
}

bool camera_view_init(camera_view *view, const reel_picture_camera *camera, int width, int height,
                      reel_error *error) {
    if (!check_camera(camera, error))
        return false;
    reel_quat shake = reel_quat_euler(camera->shake.x, camera->shake.y, camera->shake.z);
    reel_quat rotation = reel_quat_mul(reel_quat_normalize(camera->rotation), shake);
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

void camera_view_widen(camera_view *view, float factor) {
    view->half_size = (reel_vec2){view->half_size.x * factor, view->half_size.y * factor};
    project(view);
}

static reel_vec3 reflect(reel_vec3 direction, reel_vec3 normal) {
    return reel_vec3_add_scaled(direction, normal, -2 * reel_vec3_dot(direction, normal));
}

camera_view camera_view_reflect(const camera_view *view, reel_vec4 plane) {
    reel_vec3 normal = vec4_xyz(plane);
    camera_view mirrored = *view;
    mirrored.origin = reel_vec3_add_scaled(reflect(view->origin, normal), normal, -2 * plane.w);
    mirrored.right = reel_vec3_negate(reflect(view->right, normal));
    mirrored.up = reflect(view->up, normal);
    mirrored.forward = reflect(view->forward, normal);
    mirrored.player_bit = 0;
    project(&mirrored);
    return mirrored;
}

// The plane becomes the near plane, and the far plane tilts to pass through the farthest corner.
void camera_view_clip(camera_view *view, reel_vec4 plane) {
    reel_vec3 normal = vec4_xyz(plane);
    plane.w += reel_vec3_dot(normal, view->origin);
    if (!view->orthographic) // depth would lose all precision in a plane through the eye
        plane.w = reel_min(plane.w, -view->near_clip / 10);
    float w = view->orthographic ? 1 : view->far_clip;
    float across = fabsf(reel_vec3_dot(normal, view->right)) * view->half_size.x +
                   fabsf(reel_vec3_dot(normal, view->up)) * view->half_size.y;
    float farthest = across * w + reel_vec3_dot(normal, view->forward) * view->far_clip + plane.w;
    reel_vec4 rows[4] = {clip_row(view, 0), clip_row(view, 1), {0}, clip_row(view, 3)};
    rows[2] = weigh(plane, 2 * w / reel_max(farthest, 1e-6f), rows[3], -1);
    view->to_clip = matrix_from_rows(rows);
    view->planes[4] = plane;
}

static void include_point(screen_box *cover, const camera_view *view, reel_vec3 point) {
    float depth = view->orthographic ? 1 : reel_vec3_dot(point, view->forward);
    float x = reel_vec3_dot(point, view->right) / (view->half_size.x * depth);
    float y = reel_vec3_dot(point, view->up) / (view->half_size.y * depth);
    cover->min = (reel_vec2){reel_min(cover->min.x, x), reel_min(cover->min.y, y)};
    cover->max = (reel_vec2){reel_max(cover->max.x, x), reel_max(cover->max.y, y)};
}

static reel_vec3 box_corner(const extent_box *box, int corner) {
    reel_vec3 side = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
    return reel_vec3_add(box->center, reel_vec3_mul(box->extent, side));
}

// It is spanned by the corners ahead of the eye, and by where edges pass behind it.
screen_box camera_view_cover(const camera_view *view, const extent_box *box) {
    screen_box cover = {{1, 1}, {-1, -1}};
    float near = view->orthographic ? -INFINITY : view->near_clip / 10;
    for (int corner = 0; corner < 8; corner++) {
        reel_vec3 point = box_corner(box, corner);
        float depth = reel_vec3_dot(point, view->forward);
        if (depth < near)
            continue;
        include_point(&cover, view, point);
        for (int axis = 1; axis < 8; axis *= 2) {
            reel_vec3 other = box_corner(box, corner ^ axis);
            float other_depth = reel_vec3_dot(other, view->forward);
            if (other_depth >= near)
                continue;
            reel_vec3 crossing =
                reel_vec3_lerp(point, other, (depth - near) / (depth - other_depth));
            float slip = near - reel_vec3_dot(crossing, view->forward);
            include_point(&cover, view, reel_vec3_add_scaled(crossing, view->forward, slip));
        }
    }
    return screen_box_overlap(cover, WHOLE_SCREEN);
}
