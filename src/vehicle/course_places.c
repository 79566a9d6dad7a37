// From distances to places, and from points to places.
#include "vehicle/course.h"

// Beyond this height, a point is on another level of the course than the road under it.
#define OTHER_LEVEL 4.0f

float reel_course_length(const reel_course *course) {
    return course->length;
}

int reel_course_route_count(const reel_course *course) {
    return course->route_count;
}

static int known_route(const reel_course *course, int route) {
    return route > 0 && route < course->route_count ? route : 0;
}

reel_vec2 reel_course_span(const reel_course *course, int route) {
    const course_route *road = &course->routes[known_route(course, route)];
    return (reel_vec2){road->sections[0].distance, road->sections[road->count - 1].distance};
}

static float wrapped(const reel_course *course, float distance) {
    if (distance >= 0 && distance < course->length)
        return distance;
    float rest = isfinite(distance) ? fmodf(distance, course->length) : 0;
    rest += rest < 0 ? course->length : 0;
    return rest < course->length ? rest : 0;
}

float reel_course_gap(const reel_course *course, float from, float to) {
    return wrapped(course, to - from + course->length / 2) - course->length / 2;
}

static int section_before(const course_route *road, float distance) {
    int low = 0, high = road->count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(road->sections[middle].distance <= distance ? &low : &high) = middle;
    }
    return low;
}

static reel_course_place place_within(const reel_course *course, int route, int index,
                                      float share) {
    const course_route *road = &course->routes[route];
    const course_section *from = &road->sections[index], *to = from + 1;
    float half_width = reel_lerp(from->half_width, to->half_width, share);
    return (reel_course_place){
        .distance = wrapped(course, reel_lerp(from->distance, to->distance, share)),
        .outside = -half_width - road->verge,
        .route = route,
        .center = reel_vec3_lerp(from->center, to->center, share),
        .forward = reel_vec3_normalize(reel_vec3_lerp(from->forward, to->forward, share)),
        .right = reel_vec3_normalize(reel_vec3_lerp(from->right, to->right, share)),
        .width = 2 * half_width,
        .line = reel_lerp(from->line, to->line, share),
        .curvature = reel_lerp(from->curvature, to->curvature, share),
        .stretch = road->stretch,
        .surface = from->surface,
        .jump = from->is_ramp || from->is_gap};
}

reel_course_place reel_course_at(const reel_course *course, int route, float distance) {
    reel_vec2 span = reel_course_span(course, route);
    distance = wrapped(course, distance);
    route = distance >= span.x && distance <= span.y ? known_route(course, route) : 0;
    int index = section_before(&course->routes[route], distance);
    const course_section *from = &course->routes[route].sections[index];
    float length = reel_max(from[1].distance - from->distance, 1e-6f);
    return place_within(course, route, index, (distance - from->distance) / length);
}

// How far a point is past a section, seen from above.
static float past(const course_section *section, reel_vec3 point) {
    return (point.x - section->center.x) * section->forward.x +
           (point.z - section->center.z) * section->forward.z;
}

static reel_course_place walk(const reel_course *course, int route, reel_vec3 point, int index) {
    const course_route *road = &course->routes[route];
    int stretches = road->count - 1, step = past(&road->sections[index], point) < 0 ? -1 : 1;
    for (int walked = 0; walked < stretches; walked++) {
        bool is_there = (past(&road->sections[index + (step > 0)], point) < 0) == (step > 0);
        if (is_there || (route > 0 && (index + step < 0 || index + step == stretches)))
            break;
        index = (index + step + stretches) % stretches;
    }
    float after = past(&road->sections[index], point),
          before = -past(&road->sections[index + 1], point);
    reel_course_place place = place_within(
        course, route, index, reel_clamp(after / reel_max(after + before, 1e-6f), 0, 1));
    reel_vec3 arm = reel_vec3_sub(point, place.center);
    place.offset = reel_vec3_dot(arm, place.right);
    place.height = reel_vec3_dot(arm, reel_vec3_cross(place.right, place.forward));
    place.outside += fabsf(place.offset);
    // Off the end of a shortcut.
    if (after < 0 || before < 0)
        place.outside = reel_max(place.outside, -reel_min(after, before));
    return place;
}

reel_course_place reel_course_project(const reel_course *course, int route, reel_vec3 point,
                                      float distance) {
    route = known_route(course, route);
    return walk(course, route, point,
                section_before(&course->routes[route], wrapped(course, distance)));
}

reel_course_place course_nearest(const reel_course *course, int route, reel_vec3 point) {
    const course_route *road = &course->routes[route];
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < road->count - 1;) {
        float apart = reel_vec3_distance(road->sections[i].center, point);
        if (apart < least) {
            least = apart;
            nearest = i;
        }
        // The road cannot come nearer faster than it goes.
        i += 1 + (int)reel_clamp((apart - least) / (2 * COURSE_SPACING), 0, 1000);
    }
    return walk(course, route, point, nearest);
}

static float remoteness(const reel_course_place *place) {
    return place->outside + reel_max(fabsf(place->height) - OTHER_LEVEL, 0);
}

reel_course_place reel_course_locate(const reel_course *course, reel_vec3 point,
                                     const reel_course_place *before) {
    int own = before ? known_route(course, before->route) : 0;
    reel_course_place best = before ? reel_course_project(course, own, point, before->distance)
                                    : course_nearest(course, own, point);
    if (before && own == 0 && fabsf(best.offset) < best.width / 2)
        return best;
    for (int route = 0; route < course->route_count; route++) {
        reel_vec2 span = reel_course_span(course, route);
        if (route == own || (before && (best.distance < span.x || best.distance > span.y)))
            continue;
        reel_course_place other = before ? reel_course_project(course, route, point, best.distance)
                                         : course_nearest(course, route, point);
        if (remoteness(&other) < remoteness(&best))
            best = other;
    }
    return best;
}
