// From the points of a def to the cross-sections of a course.
#include "base/internal.h"
#include "vehicle/course.h"

#include <stdlib.h>

#include "reel_fields.h"

// A ramp is this many times as long as it is high.
#define RAMP_RUN 10.0f
#define SHORTCUT_VERGE 1.5f
// Over this distance from the lap, a shortcut takes on its own height and banking.
#define JOIN_LENGTH 20.0f

enum {
    MOST_POINTS = 4096
};

// A point with its defaults filled in.
typedef struct knot {
    reel_course_point_def def;
    reel_vec3 tangent;
    int surface, first_section;
} knot;

typedef struct builder {
    reel_course *course;
    const reel_course_def *def;
    const reel_grounds *grounds;
    reel_error *error;
} builder;

static bool make_knot(const builder *self, const reel_course_point_def *given, float width,
                      const char *surface, knot *made) {
    reel_course_point_def *def = &made->def;
    *def = *given;
    if (!reel_fields_resolve(&reel_course_point_def_fields, def, self->error))
        return false;
    def->width = def->width > 0 ? reel_max(def->width, 1) : width;
    def->fence = def->fence ? def->fence : self->def->fence;
    made->surface =
        reel_grounds_find(self->grounds, def->surface ? def->surface : surface, self->error);
    return made->surface != 0;
}

// The slope of the parabola through three points, so that uneven spacing makes no loops.
static reel_vec3 tangent_between(reel_vec3 before, reel_vec3 at, reel_vec3 after) {
    reel_vec3 in = reel_vec3_sub(at, before), out = reel_vec3_sub(after, at);
    return reel_vec3_normalize(
        reel_vec3_add(reel_vec3_scale(reel_vec3_normalize(in), reel_vec3_length(out)),
                      reel_vec3_scale(reel_vec3_normalize(out), reel_vec3_length(in))));
}

static course_section section_between(const knot *from, const knot *to, float t) {
    reel_vec3 chord = reel_vec3_sub(to->def.position, from->def.position);
    // The longer the handles are for a sharper turn, the nearer that comes to a circle's arc.
    float turn = sqrtf(reel_max((1 + reel_vec3_dot(from->tangent, to->tangent)) / 2, 0));
    float handle = reel_vec3_length(chord) * 2 / (1 + turn), eased = t * t * (3 - 2 * t);
    reel_vec3 leaving = reel_vec3_scale(from->tangent, handle),
              arriving = reel_vec3_scale(to->tangent, handle);
    course_section made = {.half_width = reel_lerp(from->def.width, to->def.width, eased) / 2,
                           .surface = from->surface};
    made.center = reel_vec3_add_scaled(from->def.position, chord, eased);
    made.center = reel_vec3_add_scaled(made.center, leaving, t * (1 - t) * (1 - t));
    made.center = reel_vec3_add_scaled(made.center, arriving, t * t * (t - 1));
    reel_vec3 slope = reel_vec3_scale(chord, 6 * t * (1 - t));
    slope = reel_vec3_add_scaled(slope, leaving, (1 - t) * (1 - 3 * t));
    made.forward = reel_vec3_normalize(reel_vec3_add_scaled(slope, arriving, t * (3 * t - 2)));
    reel_quat lean =
        reel_quat_axis_angle(made.forward, reel_lerp(from->def.bank, to->def.bank, eased));
    made.right =
        reel_quat_rotate(lean, reel_vec3_normalize(reel_v3(-made.forward.z, 0, made.forward.x)));
    made.has_fence[0] = from->def.fence != REEL_FENCE_NONE && from->def.fence != REEL_FENCE_RIGHT;
    made.has_fence[1] = from->def.fence != REEL_FENCE_NONE && from->def.fence != REEL_FENCE_LEFT;
    return made;
}

// The inner fence must go forwards, or the road folds over itself.
static bool is_drivable(const course_route *route, const course_section *from,
                        const course_section *to) {
    reel_vec3 step = reel_vec3_sub(to->center, from->center);
    float swing = fabsf(reel_vec3_dot(to->right, from->forward)) * (to->half_width + route->verge);
    return reel_vec3_dot(step, from->forward) > swing && fabsf(to->forward.y) < 0.95f;
}

static bool lay_stretch(const builder *self, course_route *route, knot *from, const knot *to) {
    float chord = reel_vec3_distance(from->def.position, to->def.position);
    if (chord < 1)
        return reel_fail(self->error, "the next point must be at least 1 m away");
    if (chord + (float)route->count * COURSE_SPACING > REEL_MAX_LAP_LENGTH)
        return reel_fail(self->error, "a road may be at most %d m long", REEL_MAX_LAP_LENGTH);
    int steps = (int)ceilf(chord / COURSE_SPACING);
    from->first_section = route->count ? --route->count : 0;
    if (!REEL_RESERVE(self->course->arena, route->sections, route->capacity,
                      route->count + steps + 1))
        return reel_arena_fail(self->course->arena, self->error);
    float distance = route->sections[route->count].distance;
    for (int step = 0; step <= steps; step++) {
        course_section *made = &route->sections[route->count++];
        *made = section_between(from, to, (float)step / (float)steps);
        if (step > 0 && !is_drivable(route, made - 1, made))
            return reel_fail(self->error,
                             "the road after it bends too tightly for its width, or is too steep");
        distance += step > 0 ? reel_vec3_distance(made[-1].center, made->center) : 0;
        made->distance = distance;
    }
    return true;
}

static void raise_jump(course_route *route, const knot *at) {
    course_section *sections = route->sections;
    float lip = sections[at->first_section].distance, run = at->def.jump * RAMP_RUN;
    for (int i = at->first_section; i >= 0 && lip - sections[i].distance < run; i--) {
        float share = 1 - (lip - sections[i].distance) / run;
        sections[i].center.y += at->def.jump * share * (0.6f + 0.4f * share);
        sections[i].is_ramp = true;
    }
    for (int i = at->first_section; i < route->count && sections[i].distance - lip < at->def.gap;
         i++)
        sections[i].is_gap = true;
}

// The first of `knots` has the number `first_number` in errors.
static bool lay_route(const builder *self, course_route *route, knot *knots, int count,
                      int first_number) {
    for (int i = 0; i + 1 < count; i++)
        if (!lay_stretch(self, route, &knots[i], &knots[i + 1]))
            return i + first_number > 0
                       ? reel_fail_within(self->error, "point %d", i + first_number)
                       : reel_fail_within(self->error, "from");
    for (int i = 0; i + 1 < count; i++)
        raise_jump(route, &knots[i]);
    return true;
}

static bool lay_lap(const builder *self, knot *knots) {
    const reel_course_def *def = self->def;
    int count = def->point_count;
    for (int i = 0; i < count; i++)
        if (!make_knot(self, &def->point[i], def->width, def->surface, &knots[i]))
            return reel_fail_within(self->error, "point %d", i + 1);
    if (knots[0].def.jump > 0)
        return reel_fail(self->error, "point 1: the start line cannot be a jump");
    for (int i = 0; i < count; i++)
        knots[i].tangent =
            tangent_between(knots[(i + count - 1) % count].def.position, knots[i].def.position,
                            knots[(i + 1) % count].def.position);
    knots[count] = knots[0];
    course_route *lap = &self->course->routes[self->course->route_count++];
    *lap = (course_route){.verge = def->verge, .stretch = 1};
    if (!lay_route(self, lap, knots, count + 1, 1))
        return false;
    self->course->length = lap->sections[lap->count - 1].distance;
    course_find_line(lap, true);
    return true;
}

// Where a shortcut overlaps the lap, it lies in the lap's plane.
static void join_lap(const reel_course *course, course_section *section, float lap_distance) {
    reel_course_place lap = reel_course_project(course, 0, section->center, lap_distance);
    float apart = reel_clamp((lap.outside - section->half_width) / JOIN_LENGTH, 0, 1);
    float share = 1 - apart * apart * (3 - 2 * apart);
    reel_vec3 up = reel_vec3_cross(lap.right, lap.forward);
    section->center.y -= share * lap.height / up.y;
    section->right.y -= share * reel_vec3_dot(section->right, up) / up.y;
    section->right = reel_vec3_normalize(section->right);
}

static void map_onto_lap(const reel_course *course, course_route *route, float from, float to) {
    route->stretch = (to - from) / route->sections[route->count - 1].distance;
    for (int i = 0; i < route->count; i++) {
        route->sections[i].distance = from + route->sections[i].distance * route->stretch;
        join_lap(course, &route->sections[i], route->sections[i].distance);
    }
    for (int i = 1; i + 1 < route->count; i++)
        if (!route->sections[i].is_ramp && !route->sections[i - 1].is_ramp)
            route->sections[i].forward = reel_vec3_normalize(
                reel_vec3_sub(route->sections[i + 1].center, route->sections[i - 1].center));
}

static bool lay_shortcut(const builder *self, reel_shortcut_def def, const knot *lap_knots,
                         knot *knots) {
    if (!reel_fields_resolve(&reel_shortcut_def_fields, &def, self->error))
        return false;
    if (def.from < 0 || def.to <= def.from || def.to >= self->def->point_count)
        return reel_fail(self->error, "it must go from one of the lap's %d points to a later one",
                         self->def->point_count);
    if (def.point_count > (def.point ? MOST_POINTS : 0))
        return reel_fail(self->error, "it cannot have these %d points", def.point_count);
    int last = def.point_count + 1;
    for (int i = 0; i <= last; i++) {
        const knot *end = &lap_knots[i == 0 ? def.from : def.to];
        reel_course_point_def on_lap = {end->def.position};
        if (!make_knot(self, i == 0 || i == last ? &on_lap : &def.point[i - 1], def.width,
                       def.surface, &knots[i]))
            return i == 0 ? false : reel_fail_within(self->error, "point %d", i);
        knots[i].tangent = end->tangent;
    }
    for (int i = 1; i < last; i++)
        knots[i].tangent = tangent_between(knots[i - 1].def.position, knots[i].def.position,
                                           knots[i + 1].def.position);
    reel_course *course = self->course;
    course_route *route = &course->routes[course->route_count++];
    route->verge = reel_min(self->def->verge, SHORTCUT_VERGE);
    if (!lay_route(self, route, knots, last + 1, 0))
        return false;
    const course_section *lap = course->routes[0].sections;
    map_onto_lap(course, route, lap[lap_knots[def.from].first_section].distance,
                 lap[lap_knots[def.to].first_section].distance);
    course_find_line(route, false);
    return true;
}

static bool lay_course(const builder *self) {
    const reel_course_def *def = self->def;
    self->course->verge_surface = reel_grounds_find(self->grounds, def->verge_surface, self->error);
    if (!self->course->verge_surface ||
        !reel_grounds_find(self->grounds, def->surface, self->error))
        return false;
    knot *knots = calloc(2 * MOST_POINTS + 3, sizeof *knots);
    if (!knots)
        return reel_fail(self->error, "out of memory");
    bool is_laid = lay_lap(self, knots);
    for (int i = 0; is_laid && def->shortcut && i < def->shortcut_count; i++)
        is_laid = lay_shortcut(self, def->shortcut[i], knots, knots + def->point_count + 1) ||
                  reel_fail_within(self->error, "shortcut %d", i + 1);
    free(knots);
    return is_laid;
}

reel_course *reel_course_create(reel_arena *arena, const reel_course_def *def,
                                const reel_grounds *grounds, reel_error *error) {
    reel_course_def resolved = def ? *def : (reel_course_def){0};
    if (!reel_fields_resolve(&reel_course_def_fields, &resolved, error))
        return NULL;
    if (!resolved.point || resolved.point_count < 3 || resolved.point_count > MOST_POINTS ||
        resolved.shortcut_count > REEL_MAX_SHORTCUTS) {
        reel_fail(error, "a track has from 3 to %d points and up to %d shortcuts, not %d and %d",
                  MOST_POINTS, REEL_MAX_SHORTCUTS, resolved.point_count, resolved.shortcut_count);
        return NULL;
    }
    reel_course *course = reel_arena_alloc(arena, sizeof *course);
    if (!course) {
        reel_arena_fail(arena, error);
        return NULL;
    }
    *course = (reel_course){.arena = arena,
                            .skirt = resolved.skirt,
                            .fence_height = resolved.fence_height,
                            .paint = resolved.paint,
                            .stripes = resolved.stripes};
    if (lay_course(&(builder){course, &resolved, grounds, error}))
        return course;
    reel_course_destroy(course);
    return NULL;
}

void reel_course_destroy(reel_course *course) {
    if (!course)
        return;
    for (const course_route *route = course->routes; route < course->routes + course->route_count;
         route++)
        reel_arena_free(course->arena, route->sections,
                        sizeof *route->sections * (size_t)route->capacity);
    reel_arena_free(course->arena, course, sizeof *course);
}
