// The quads of a course.
#include "vehicle/course.h"

#include <reel/hash.h>

// Where two routes overlap, the lap's road lies on top, then a shortcut's, then their verges.
#define SHORTCUT_SINK 0.025f
#define VERGE_SINK 0.05f
#define PAINT_LIFT 0.015f
#define KERB_WIDTH 1.1f
// A bend that is tighter than this radius has kerbs.
#define KERB_RADIUS 110.0f
#define LINE_WIDTH 0.22f
#define SKIRT_SLOPE 0.55f
#define FENCE_THICKNESS 0.35f
#define WALL_HEADROOM 4.0f
#define CHEQUER_SIZE 1.0f

enum {
    LANES = 5,
    // In sections.
    FENCE_STRIPE = 3,
    DASH_PERIOD = 4,
};

typedef struct painter {
    const reel_course *course;
    const reel_grounds *grounds;
    reel_quad_sink sink;
    void *context;
    // The stretch that is being drawn.
    int route, index;
    const course_section *from, *to;
} painter;

// A line along a stretch: a share of the half width, and then metres, to the right and up.
typedef struct rail {
    float share, offset, lift;
} rail;

static reel_vec3 rail_point(const painter *self, const course_section *section, rail along) {
    reel_vec3 point = reel_vec3_add_scaled(section->center, section->right,
                                           along.share * section->half_width + along.offset);
    point.y += along.lift - (self->route > 0 ? SHORTCUT_SINK : 0);
    return point;
}

// `start` and `end` are shares of the stretch.
static void add_part(const painter *self, rail left, rail right, float start, float end,
                     reel_course_quad quad) {
    if (left.share == right.share && left.offset == right.offset && left.lift == right.lift)
        return;
    const rail rails[4] = {left, right, right, left};
    for (int i = 0; i < 4; i++)
        quad.corners[i] = reel_vec3_lerp(rail_point(self, self->from, rails[i]),
                                         rail_point(self, self->to, rails[i]), i < 2 ? start : end);
    self->sink(self->context, &quad);
}

static rail mirrored(rail along) {
    return (rail){-along.share, -along.offset, along.lift};
}

// `inner` and `outer` are given for the right side, which is side 1.
static void add_on_side(const painter *self, int side, rail inner, rail outer, reel_vec2 span,
                        reel_course_quad quad) {
    add_part(self, side ? inner : mirrored(outer), side ? outer : mirrored(inner), span.x, span.y,
             quad);
}

static reel_color shaded(reel_color color, float shade) {
    return (reel_color){reel_min(color.r * shade, 1), reel_min(color.g * shade, 1),
                        reel_min(color.b * shade, 1), 1};
}

// Each patch has a shade of its own, which is what shows the speed.
static reel_course_quad ground_quad(const painter *self, int surface, int lane, float shade) {
    const reel_ground_def *ground = reel_grounds_at(self->grounds, surface);
    int patch = (self->index + lane) / 2;
    float chance =
        (float)(reel_hash_number((uint64_t)patch << 8, (uint64_t)lane) % 256) / 255 - 0.5f;
    return (reel_course_quad){
        .color = shaded(ground->color, shade + chance * (0.04f + ground->roughness * 2.5f)),
        .surface = surface};
}

static reel_color stripe_color(const painter *self, int period) {
    return self->index / period % 2 ? self->course->stripes : self->course->paint;
}

static bool is_paved(const painter *self) {
    const reel_ground_def *ground = reel_grounds_at(self->grounds, self->from->surface);
    return ground->loose <= 0.5f && ground->grip > 0.7f && ground->roughness < 0.005f;
}

static void draw_road(const painter *self) {
    for (int lane = 0; lane < LANES; lane++) {
        // Wheels wear two ruts.
        reel_course_quad quad = ground_quad(self, self->from->surface, lane, lane % 2 ? 0.95f : 1);
        if (self->from->is_ramp)
            quad.color = (self->index + (lane > 2 ? lane : 4 - lane)) % 2 ? self->course->stripes
                                                                          : self->course->paint;
        add_part(self, (rail){2.0f * (float)lane / LANES - 1},
                 (rail){2.0f * (float)(lane + 1) / LANES - 1}, 0, 1, quad);
    }
    if (!is_paved(self) || self->from->is_ramp || self->route > 0)
        return;
    reel_course_quad paint = {.color = {0.9f, 0.9f, 0.86f, 1}, .part = REEL_COURSE_PART_TRIM};
    for (int side = 0; side < 2; side++)
        add_on_side(self, side, (rail){1, -2 * LINE_WIDTH, PAINT_LIFT},
                    (rail){1, -LINE_WIDTH, PAINT_LIFT}, (reel_vec2){0, 1}, paint);
    if (self->index % DASH_PERIOD == 2)
        add_part(self, (rail){0, -LINE_WIDTH / 2, PAINT_LIFT},
                 (rail){0, LINE_WIDTH / 2, PAINT_LIFT}, 0, 1, paint);
}

static void draw_start_line(const painter *self) {
    int squares = (int)ceilf(2 * self->from->half_width / CHEQUER_SIZE);
    for (int i = 0; i < 3 * squares; i++) {
        int row = i / squares, column = i % squares;
        float grey = (row + column) % 2 ? 0.95f : 0.12f, across = 2 / (float)squares;
        add_part(self, (rail){across * (float)column - 1, 0, 2 * PAINT_LIFT},
                 (rail){across * (float)(column + 1) - 1, 0, 2 * PAINT_LIFT}, (float)row / 3,
                 (float)(row + 1) / 3,
                 (reel_course_quad){.color = {grey, grey, grey, 1}, .part = REEL_COURSE_PART_TRIM});
    }
}

static bool is_on_another_route(const painter *self, rail along, float share) {
    reel_vec3 point = reel_vec3_lerp(rail_point(self, self->from, along),
                                     rail_point(self, self->to, along), share);
    for (int route = 0; route < self->course->route_count; route++) {
        if (route == self->route)
            continue;
        reel_course_place place = course_nearest(self->course, route, point);
        if (place.outside < 0 && fabsf(place.height) < WALL_HEADROOM)
            return true;
    }
    return false;
}

// The part of a stretch along which a rail is not in another route's way.
static reel_vec2 clear_span(const painter *self, rail along) {
    bool starts_inside = is_on_another_route(self, along, 0);
    if (starts_inside == is_on_another_route(self, along, 1))
        return (reel_vec2){0, !starts_inside};
    float low = 0, high = 1;
    for (int i = 0; i < 6; i++) {
        float middle = (low + high) / 2;
        *(is_on_another_route(self, along, middle) == starts_inside ? &low : &high) = middle;
    }
    return starts_inside ? (reel_vec2){low, 1} : (reel_vec2){0, high};
}

static void draw_fence(const painter *self, int side, rail foot) {
    reel_vec2 span = clear_span(self, side ? foot : mirrored(foot));
    if (span.x >= span.y)
        return;
    float height = self->course->fence_height;
    const rail profile[] = {foot,
                            {1, foot.offset + FENCE_THICKNESS / 4, height},
                            {1, foot.offset + FENCE_THICKNESS, height},
                            {1, foot.offset + FENCE_THICKNESS * 1.25f, -0.5f}};
    reel_course_quad look = {.color = stripe_color(self, FENCE_STRIPE),
                             .part = REEL_COURSE_PART_TRIM};
    for (int i = 0; i < 3 && height > 0; i++)
        add_on_side(self, side, profile[i], profile[i + 1], span, look);
    add_on_side(self, side, (rail){1, foot.offset, -1},
                (rail){1, foot.offset, height + WALL_HEADROOM}, span,
                (reel_course_quad){.color = {1, 1, 1, 1}, .part = REEL_COURSE_PART_WALL});
}

static void draw_side(const painter *self, int side) {
    const reel_course *course = self->course;
    const reel_vec2 whole = {0, 1};
    float verge = course->routes[self->route].verge;
    rail edge = {1}, kerb = {1, reel_min(KERB_WIDTH, verge), verge > 0 ? -VERGE_SINK : 0};
    rail foot = {1, verge, kerb.lift},
         bottom = {1, verge + course->skirt, kerb.lift - course->skirt * SKIRT_SLOPE};
    reel_course_quad border = ground_quad(self, course->verge_surface, LANES + side, 0.93f);
    float bend = reel_vec3_dot(self->to->forward, self->from->right) / COURSE_SPACING;
    if (is_paved(self) && fabsf(bend) > 1 / KERB_RADIUS &&
        !is_on_another_route(self, side ? kerb : mirrored(kerb), 0.5f))
        border = (reel_course_quad){.color = stripe_color(self, 1),
                                    .surface = reel_grounds_find(self->grounds, "kerb", NULL)};
    add_on_side(self, side, edge, kerb, whole, border);
    add_on_side(self, side, kerb, foot, whole,
                ground_quad(self, course->verge_surface, LANES + 2 + side, 1));
    add_on_side(self, side, foot, bottom, whole,
                ground_quad(self, course->verge_surface, LANES + 4 + side, 0.97f));
    if (self->from->has_fence[side])
        draw_fence(self, side, foot);
}

// Closes the end of a road at a gap.
static void draw_cliff(const painter *self, const course_section *section, bool faces_forward) {
    const reel_course *course = self->course;
    float verge = course->routes[self->route].verge, way = faces_forward ? 1 : -1;
    rail top = {way, way * verge},
         bottom = {way, way * (verge + course->skirt), -reel_max(course->skirt * SKIRT_SLOPE, 1)};
    reel_course_quad quad = ground_quad(self, course->verge_surface, 0, 0.75f);
    const rail rails[4] = {mirrored(top), top, bottom, mirrored(bottom)};
    for (int i = 0; i < 4; i++)
        quad.corners[i] = rail_point(self, section, rails[i]);
    self->sink(self->context, &quad);
}

void reel_course_draw(const reel_course *course, const reel_grounds *grounds, reel_quad_sink sink,
                      void *context) {
    painter self = {course, grounds, sink, context};
    for (; self.route < course->route_count; self.route++) {
        const course_route *road = &course->routes[self.route];
        for (self.index = 0; self.index + 1 < road->count; self.index++) {
            self.from = &road->sections[self.index];
            self.to = self.from + 1;
            if (self.from->is_gap != self.to->is_gap)
                draw_cliff(&self, self.to, self.to->is_gap);
            if (self.from->is_gap)
                continue;
            draw_road(&self);
            draw_side(&self, 0);
            draw_side(&self, 1);
            if (self.route == 0 && self.index == 0)
                draw_start_line(&self);
        }
    }
}
