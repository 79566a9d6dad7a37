// A camera, worked out for one frame. Everything is drawn relative to `origin`, so that things far
// from the middle of the world do not tremble on the GPU.
#ifndef REEL_RENDER_VIEW_H
#define REEL_RENDER_VIEW_H

#include <reel/render.h>

// A box along the axes, as its middle and half its size.
typedef struct extent_box {
    reel_vec3 center, extent;
} extent_box;

typedef struct camera_view {
    reel_vec3 origin, right, up, forward;
    bool orthographic;
    reel_vec2 half_size; // of what is seen; in perspective, at a distance of one metre
    float near_clip, far_clip;
    float framed_depth;  // how far ahead the back of a fitted sphere is; 0 without one
    uint32_t player_bit; // things hidden from this player are not seen
    reel_mat4 to_clip;
    reel_vec4 planes[6]; // their normals point inwards
} camera_view;

bool camera_view_init(camera_view *view, const reel_picture_camera *camera, int width, int height,
                      reel_error *error);

// A part of the screen, from -1 to 1. It is empty unless `min` is below `max`.
typedef struct screen_box {
    reel_vec2 min, max;
} screen_box;

#define WHOLE_SCREEN ((screen_box){{-1, -1}, {1, 1}})

static inline screen_box screen_box_overlap(screen_box a, screen_box b) {
    return (screen_box){{reel_max(a.min.x, b.min.x), reel_max(a.min.y, b.min.y)},
                        {reel_min(a.max.x, b.max.x), reel_min(a.max.y, b.max.y)}};
}

// Shows more, or for a factor below 1 less, around the same middle.
void camera_view_widen(camera_view *view, float factor);

// Planes are in the world here: dot(xyz, point) + w is the distance in front of one.

// The view in a mirror. It is flipped left to right, so that triangles keep their winding.
camera_view camera_view_reflect(const camera_view *view, reel_vec4 plane);

// Cuts away what is behind a plane, which the camera is behind too.
void camera_view_clip(camera_view *view, reel_vec4 plane);

// Culls what is outside a part of the screen.
void camera_view_narrow(camera_view *view, screen_box part);

// The part of the screen that a box may cover.
screen_box camera_view_cover(const camera_view *view, const extent_box *box);

static inline extent_box box_from_bounds(reel_bounds bounds) {
    return (extent_box){reel_vec3_lerp(bounds.min, bounds.max, 0.5f),
                        reel_vec3_scale(reel_vec3_sub(bounds.max, bounds.min), 0.5f)};
}

// How far the box reaches from its middle along a direction.
static inline float box_reach(const extent_box *box, reel_vec3 direction) {
    return box->extent.x * fabsf(direction.x) + box->extent.y * fabsf(direction.y) +
           box->extent.z * fabsf(direction.z);
}

// Whether any of the box may be inside all of the planes.
static inline bool box_is_inside(const extent_box *box, const reel_vec4 *planes, int count) {
    for (int i = 0; i < count; i++) {
        reel_vec3 normal = {planes[i].x, planes[i].y, planes[i].z};
        if (reel_vec3_dot(normal, box->center) + planes[i].w + box_reach(box, normal) < 0)
            return false;
    }
    return true;
}

static inline reel_vec4 vec4_from(reel_vec3 xyz, float w) {
    return (reel_vec4){xyz.x, xyz.y, xyz.z, w};
}

static inline reel_vec3 vec4_xyz(reel_vec4 vector) {
    return (reel_vec3){vector.x, vector.y, vector.z};
}

static inline bool planes_coincide(reel_vec4 a, reel_vec4 b) {
    return reel_vec3_distance(vec4_xyz(a), vec4_xyz(b)) < 1e-3f && fabsf(a.w - b.w) < 2e-3f;
}

static inline float luminance(reel_vec3 color) {
    return reel_vec3_dot(color, reel_v3(0.2126f, 0.7152f, 0.0722f));
}

reel_mat4 matrix_from_rows(const reel_vec4 rows[4]);

#endif
