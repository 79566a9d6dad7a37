// 2D shapes, against their areas and against counting points.
#include <reel/random.h>

#include "easel.h"

#define FIGURE(...) (&(reel_figure_def){__VA_ARGS__})
#define SCOPE(...) (&(reel_scope_def){__VA_ARGS__})
#define AT(x, y) ((reel_vec2){x, y})

static double area_drawn(easel *self) {
    easel_render(self, 128, 128);
    return easel_measure(self).area;
}

static void assert_box(const easel *self, int left, int top, int right, int bottom) {
    easel_ink ink = easel_measure(self);
    assert_int_equal(ink.left, left);
    assert_int_equal(ink.top, top);
    assert_int_equal(ink.right, right);
    assert_int_equal(ink.bottom, bottom);
}

static void rectangles_on_whole_pixels_are_exact(void **state) {
    easel *self = easel_start(state);
    reel_drawing_rect(self->drawing, AT(10, 20), AT(30, 5), NULL);
    assert_near(area_drawn(self), 150, 0);
    assert_box(self, 10, 20, 40, 25);

    easel_start(state);
    reel_drawing_rect(self->drawing, AT(40, 40), AT(-30, -20), FIGURE(.thickness = 2));
    assert_near(area_drawn(self), 30 * 20 - 26 * 16, 0);
    assert_box(self, 10, 20, 40, 40);
    assert_int_equal(reel_renderer_stats(self->renderer).scene.draw_calls, 0);
}

static void shapes_have_the_area_of_their_formula(void **state) {
    easel *self = easel_start(state);
    reel_drawing *drawing = self->drawing;
    reel_drawing_circle(drawing, AT(60.3f, 61.7f), 40, NULL);
    assert_near(area_drawn(self), REEL_PI * 1600, 16);
    reel_drawing_circle(easel_start(state)->drawing, AT(64, 64), 40, FIGURE(.thickness = 3));
    assert_near(area_drawn(self), REEL_PI * (1600 - 37 * 37), 4);
    reel_drawing_arc(easel_start(state)->drawing, AT(64, 64), 40, 0.5f, 4.5f, NULL);
    assert_near(area_drawn(self), 2 * 1600, 12);
    reel_drawing_arc(easel_start(state)->drawing, AT(64, 64), 40, 1, 3, FIGURE(.thickness = 10));
    assert_near(area_drawn(self), 1600 - 900, 4);
    reel_drawing_rect(easel_start(state)->drawing, AT(64, 64), AT(70, 40),
                      FIGURE(.radius = 12, .rotation = 0.4f, .origin = {0.5f, 0.5f}));
    assert_near(area_drawn(self), 2800 - (4 - REEL_PI) * 144, 6);
    reel_drawing_line(easel_start(state)->drawing, AT(10, 10), AT(70, 90), FIGURE(.thickness = 6));
    assert_near(area_drawn(self), 600, 3);
    reel_drawing_line(easel_start(state)->drawing, AT(20, 20), AT(80, 100),
                      FIGURE(.thickness = 12, .radius = 1));
    assert_near(area_drawn(self), 1200 + REEL_PI * 36, 4);
    reel_drawing_line(easel_start(state)->drawing, AT(10, 10), AT(70, 90),
                      FIGURE(.thickness = 0.25f));
    assert_near(area_drawn(self), 25, 1);
}

static bool is_inside(const reel_vec2 *points, int count, double x, double y) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        reel_vec2 a = points[i], b = points[(i + 1) % count];
        if ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

static void concave_polygons_match_supersampling(void **state) {
    for (int seed = 0; seed < test_seeds(100); seed++) {
        reel_rng rng = {seed};
        reel_vec2 points[14];
        for (int i = 0; i < REEL_COUNT(points); i++) {
            double angle = (seed % 2 ? 2 : -2) * REEL_PI * i / REEL_COUNT(points);
            double radius = 25 + 35 * reel_rng_unit(&rng);
            points[i] = AT(64 + radius * cos(angle), 64 + radius * sin(angle));
        }
        easel *self = easel_start(state);
        reel_drawing_polygon(self->drawing, points, REEL_COUNT(points), NULL);
        double area = area_drawn(self), wrong = 0;
        for (int i = 0; i < 128 * 128; i++) {
            int x = i % 128, y = i / 128, hits = 0;
            for (int sample = 0; sample < 64; sample++) {
                int column = sample % 8, row = sample / 8;
                hits += is_inside(points, REEL_COUNT(points), x + (column + 0.5) / 8,
                                  y + (row + 0.5) / 8);
            }
            double difference = fabs(hits / 64.0 - (easel_pixel(self, x, y) & 255) / 255.0);
            assert_true(difference < 0.35);
            wrong += difference;
        }
        assert_true(wrong < area * 0.004);
    }
}

static void a_long_spiral_is_filled_once(void **state) {
    enum {
        SIDE = 1000
    };
    reel_vec2 points[2 * SIDE];
    double area = 0;
    for (int i = 0; i < 2 * SIDE; i++) {
        double angle = (i < SIDE ? i : 2 * SIDE - 1 - i) * 0.025;
        double radius = 8 + 2 * angle + (i < SIDE ? 0 : 5);
        points[i] = AT(64 + radius * cos(angle), 64 + radius * sin(angle));
    }
    for (int i = 0; i < 2 * SIDE; i++) {
        reel_vec2 a = points[i], b = points[(i + 1) % (2 * SIDE)];
        area += ((double)a.x * b.y - (double)a.y * b.x) / 2;
    }
    easel *self = easel_start(state);
    reel_drawing_polygon(self->drawing, points, 2 * SIDE, FIGURE(.color = {1, 1, 1, 0.4f}));
    assert_near(area_drawn(self), 0.4 * fabs(area), 5);
}

static void a_see_through_path_does_not_darken_at_its_bends(void **state) {
    reel_vec2 points[] = {{10, 100}, {40, 20}, {60, 100}, {60, 100}, {110, 90}, {80, 20}};
    for (int is_round = 0; is_round < 2; is_round++) {
        easel *self = easel_start(state);
        reel_drawing_path(self->drawing, points, REEL_COUNT(points),
                          FIGURE(.color = {1, 1, 1, 0.4f}, .thickness = 9, .radius = is_round));
        easel_render(self, 128, 128);
        assert_int_equal(easel_pixel(self, 40, 20), 0x666666);
        for (int i = 0; i < 128 * 128; i++)
            assert_in_range(easel_pixel(self, i % 128, i / 128) & 255, 0, 0x66);
    }
}

static void tiles_leave_no_seams_at_any_scale(void **state) {
    easel *self = easel_start(state);
    reel_drawing_set_design(self->drawing, 70, 70, false);
    for (int y = 0; y < 70; y += 7) {
        for (int x = 0; x < 70; x += 7)
            reel_drawing_rect(self->drawing, AT(x, y), AT(7, 7), NULL);
    }
    for (int size = 90; size < 110; size++) {
        easel_render(self, size, size);
        assert_near(easel_measure(self).area, size * size, 0);
    }
}

static void layers_gradients_and_blends_give_their_colours(void **state) {
    easel *self = easel_start(state);
    reel_drawing *drawing = self->drawing;
    reel_drawing_rect(drawing, AT(0, 0), AT(8, 8), FIGURE(.color = reel_rgb(0xff0000), .layer = 1));
    reel_drawing_rect(drawing, AT(0, 0), AT(64, 8), FIGURE(.color = reel_rgb(0x00ff00)));
    reel_drawing_rect(drawing, AT(0, 0), AT(64, 8), FIGURE(.color = reel_rgb(0x804020)));
    reel_scope_def scopes[] = {
        {.blend = REEL_BLEND_ADD}, {.blend = REEL_BLEND_MULTIPLY}, {.opacity = 0.25f}};
    for (int i = 0; i < REEL_COUNT(scopes); i++) {
        reel_drawing_push(drawing, &scopes[i]);
        reel_drawing_rect(drawing, AT(16 + 8 * i, 0), AT(8, 8),
                          FIGURE(.color = reel_rgb(0x40ff00)));
        reel_drawing_pop(drawing);
    }
    reel_drawing_rect(drawing, AT(0, 8), AT(8, 100), FIGURE(.gradient = {0, 0, 0, 1}));
    easel_render(self, 64, 128);
    assert_int_equal(easel_pixel(self, 4, 4), 0xff0000);
    assert_int_equal(easel_pixel(self, 12, 4), 0x804020);
    assert_int_equal(easel_pixel(self, 20, 4), 0xc0ff20);
    assert_int_equal(easel_pixel(self, 28, 4), 0x204000);
    assert_near(easel_pixel(self, 36, 4) >> 8 & 255, 0x40 * 0.75 + 0xff * 0.25, 1);
    assert_near(easel_pixel(self, 4, 8 + 74) & 255, 255 * 0.255, 1);
}

static void clips_nest_and_turn_within_one_call(void **state) {
    easel *self = easel_start(state);
    reel_drawing_push(self->drawing, SCOPE(.position = {10, 10}, .clip = {0, 0, 50, 50}));
    reel_drawing_push(self->drawing, SCOPE(.scale = 2, .clip = {10, -20, 100, 30}));
    reel_drawing_circle(self->drawing, AT(0, 0), 500, NULL);
    assert_near(area_drawn(self), 30 * 20, 0);
    assert_box(self, 30, 10, 60, 30);
    assert_int_equal(reel_renderer_stats(self->renderer).drawing.draw_calls, 1);

    easel_start(state);
    reel_drawing_push(self->drawing,
                      SCOPE(.position = {64, 64}, .rotation = 0.7f, .clip = {-30, -20, 60, 40}));
    reel_drawing_fill(self->drawing, NULL);
    assert_near(area_drawn(self), 2400, 1);
    for (int x = 70; x < 100; x++) {
        double along = (x + 0.5 - 64) * cos(0.7) + (80.5 - 64) * sin(0.7);
        assert_near(easel_pixel(self, x, 80) & 255, 255 * reel_clamp(30.5 - along, 0, 1), 2);
    }

    easel_start(state);
    reel_drawing_push(self->drawing, SCOPE(.clip = {REEL_ZERO, 0, 0, 0}));
    reel_drawing_fill(self->drawing, NULL);
    assert_near(area_drawn(self), 0, 0);
}

static void anchors_follow_the_window_and_the_design_area_stays_centred(void **state) {
    reel_anchor anchors[] = {REEL_ANCHOR_NONE, REEL_ANCHOR_TOP_LEFT, REEL_ANCHOR_BOTTOM_RIGHT};
    int expected[][2] = {{50 + 20, 20}, {20, 20}, {200 - 30, 100 - 30}};
    for (int i = 0; i < REEL_COUNT(anchors); i++) {
        easel *self = easel_start(state);
        reel_drawing_set_design(self->drawing, 50, 50, false);
        reel_vec2 position = i == 2 ? AT(-15, -15) : AT(10, 10);
        reel_drawing_rect(self->drawing, position, AT(5, 5), FIGURE(.anchor = anchors[i]));
        easel_render(self, 200, 100);
        assert_box(self, expected[i][0], expected[i][1], expected[i][0] + 10, expected[i][1] + 10);
    }
}

static void only_what_has_a_key_glides(void **state) {
    easel *self = easel_start(state);
    reel_picture before = {.drawing = reel_drawing_create()};
    for (int tick = 0; tick < 2; tick++) {
        reel_drawing *drawing = tick ? self->drawing : before.drawing;
        reel_drawing_rect(drawing, AT(40 * tick, 0), AT(4, 4), NULL);
        reel_drawing_rect(drawing, AT(40 * tick, 10), AT(4, 4), FIGURE(.key = 7));
        reel_drawing_rect(drawing, AT(80 * tick, 20), AT(4, 4), FIGURE(.key = 7));
        reel_drawing_line(drawing, AT(20 * tick, 32), AT(20 * tick + 4, 32),
                          FIGURE(.thickness = 4, .key = 7));
        reel_drawing_push(drawing, SCOPE(.position = {60 * tick, 40}, .key = 7));
        reel_drawing_rect(drawing, AT(0, 0), AT(4, 4), NULL);
    }
    self->frame.previous = &before;
    self->frame.blend = 0.25f;
    assert_near(area_drawn(self), 5 * 16, 0);
    int lefts[] = {40, 10, 20, 5, 15};
    for (int row = 0; row < REEL_COUNT(lefts); row++) {
        assert_int_equal(easel_pixel(self, lefts[row], row * 10 + 1), 0xffffff);
        assert_int_equal(easel_pixel(self, lefts[row] - 1, row * 10 + 1), 0);
    }
    reel_picture_free(&before);
}

static void extreme_numbers_are_harmless(void **state) {
    static const float numbers[] = {0, 1e-30f, -1e-3f, 0.5f, 30, -70, 1e6f, 1e20f, -1e38f};
    reel_rng rng = {1};
    for (int round = 0; round < 20 * test_seeds(50); round++) {
        float n[8];
        for (int i = 0; i < REEL_COUNT(n); i++)
            n[i] = numbers[(int)(reel_rng_unit(&rng) * REEL_COUNT(numbers))];
        easel *self = easel_start(state);
        reel_drawing *drawing = self->drawing;
        reel_vec2 points[] = {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}, {n[1], n[6]}, {n[3], n[0]}};
        reel_figure_def def = {.thickness = reel_clamp(n[6], 0, 1e6f),
                               .radius = reel_clamp(n[7], 0, 1e6f),
                               .rotation = n[2]};
        reel_drawing_set_design(drawing, 16, 16, round % 2);
        reel_drawing_push(drawing, SCOPE(.scale = reel_clamp(n[5], 0, 1e6f), .rotation = n[4],
                                         .clip = {n[0], n[1], n[2], n[3]}));
        reel_drawing_rect(drawing, points[0], points[1], &def);
        reel_drawing_arc(drawing, points[1], n[4], n[5], n[6], &def);
        reel_drawing_path(drawing, points, REEL_COUNT(points), &def);
        reel_drawing_polygon(drawing, points, REEL_COUNT(points), &def);
        reel_drawing_text(drawing, "A\tb c", points[2],
                          &(reel_text_def){.size = reel_clamp(n[3], 0, 1e5f),
                                           .outline = reel_clamp(n[2], 0, 1e3f),
                                           .wrap = def.radius});
        reel_drawing_pop(drawing);
        reel_drawing_fill(drawing, FIGURE(.color = reel_rgb(0x123456)));
        easel_render(self, 1 + round % 20, 1 + round % 20);
        assert_int_equal(easel_pixel(self, round % 20 / 2, round % 20 / 2), 0x123456);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_on_whole_pixels_are_exact),
        cmocka_unit_test(shapes_have_the_area_of_their_formula),
        cmocka_unit_test(concave_polygons_match_supersampling),
        cmocka_unit_test(a_long_spiral_is_filled_once),
        cmocka_unit_test(a_see_through_path_does_not_darken_at_its_bends),
        cmocka_unit_test(tiles_leave_no_seams_at_any_scale),
        cmocka_unit_test(layers_gradients_and_blends_give_their_colours),
        cmocka_unit_test(clips_nest_and_turn_within_one_call),
        cmocka_unit_test(anchors_follow_the_window_and_the_design_area_stays_centred),
        cmocka_unit_test(only_what_has_a_key_glides),
        cmocka_unit_test(extreme_numbers_are_harmless),
    };
    return cmocka_run_group_tests_name("desktop", tests, easel_set_up_desktop, easel_tear_down) +
           cmocka_run_group_tests_name("es", tests, easel_set_up_es, easel_tear_down);
}
