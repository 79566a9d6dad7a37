// The inside of a course: routes, each a row of cross-sections a few metres apart.
#ifndef REEL_COURSE_PRIVATE_H
#define REEL_COURSE_PRIVATE_H

#include <reel/course.h>

#define COURSE_SPACING 2.5f

typedef struct course_section {
    reel_vec3 center, forward, right;
    float distance, half_width, line, curvature;
    // These hold from here to the next section.
    int surface;
    bool has_fence[2], is_ramp, is_gap;
} course_section;

// The lap's last section is a copy of its first.
typedef struct course_route {
    course_section *sections;
    int count, capacity;
    float verge, stretch;
} course_route;

struct reel_course {
    reel_arena *arena;
    course_route routes[1 + REEL_MAX_SHORTCUTS];
    int route_count, verge_surface;
    float length, skirt, fence_height;
    reel_color paint, stripes;
};

// The place of a point on one route, wherever on it that is.
reel_course_place course_nearest(const reel_course *course, int route, reel_vec3 point);

// Sets each section's `line` and `curvature`.
void course_find_line(course_route *route, bool is_closed);

#endif
