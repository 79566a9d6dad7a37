// Sprites and pixel art.
#include "easel.h"

#define SPRITE(...) (&(reel_sprite_def){__VA_ARGS__})
#define AT(x, y) ((reel_vec2){x, y})

static void ten_thousand_sprites_from_one_sheet_are_one_call(void **state) {
    easel *self = easel_start(state);
    reel_asset_id sheet = easel_add_pattern(self, 64, 64);
    for (int i = 0; i < 10000; i++) {
        int column = i % 100, row = i / 100;
        reel_drawing_sprite(
            self->drawing, sheet, AT(column * 2, row * 2),
            SPRITE(.source = {column % 32 * 2, row % 32 * 2, 2, 2}, .layer = i % 7));
    }
    easel_render(self, 200, 200);
    reel_pass_stats stats = reel_renderer_stats(self->renderer).drawing;
    assert_int_equal(stats.draw_calls, 1);
    assert_int_equal(stats.triangles, 2 * 10000 + 2);
    for (int i = 0; i < 200 * 200; i++)
        assert_int_equal(easel_pixel(self, i % 200, i / 200),
                         easel_pattern_at(i % 200 % 64, i / 200 % 64));
}

static void draw_scene(easel *self, reel_asset_id image) {
    reel_drawing *drawing = self->drawing;
    reel_drawing_set_design(drawing, 40, 30, true);
    reel_drawing_sprite(drawing, image, AT(2.4f, 2.5f), SPRITE(.source = {1, 2, 7, 5}));
    reel_drawing_sprite(drawing, image, AT(30, 4), SPRITE(.source = {0, 0, 8, 8}, .rotation = 1));
    reel_drawing_circle(drawing, AT(8, 22), 5, NULL);
    reel_drawing_text(drawing, "Hi", AT(20, 16), &(reel_text_def){.size = 10});
}

static void pixel_art_is_exact_at_every_whole_scale(void **state) {
    easel *self = easel_start(state);
    draw_scene(self, easel_add_pattern(self, 16, 16));
    easel_render(self, 40, 30);
    uint32_t small[30][40];
    for (int i = 0; i < 40 * 30; i++)
        small[i / 40][i % 40] = easel_pixel(self, i % 40, i / 40);
    for (int i = 0; i < 7 * 5; i++)
        assert_int_equal(small[3 + i / 7][2 + i % 7], easel_pattern_at(1 + i % 7, 2 + i / 7));
    for (int i = 16 * 40; i < 30 * 40; i++)
        assert_true(small[i / 40][i % 40] == 0 || small[i / 40][i % 40] == 0xffffff);

    for (int scale = 1; scale <= 12; scale++) {
        int width = 40 * scale + 7 * scale % 39, height = 30 * scale + 11 * scale % 29;
        int left = (width - 40 * scale) / 2, top = (height - 30 * scale) / 2;
        easel_render(self, width, height);
        for (int i = 0; i < width * height; i++) {
            int x = i % width - left, y = i / width - top;
            bool is_bar = x < 0 || y < 0 || x >= 40 * scale || y >= 30 * scale;
            assert_int_equal(easel_pixel(self, i % width, i / width),
                             is_bar ? 0 : small[y / scale][x / scale]);
        }
    }
}

static void a_pixel_line_has_one_pixel_a_step(void **state) {
    static const reel_vec2 ends[] = {{25, 15}, {28, 20}, {3, 8}, {15, 1}, {20, 29}, {4, 26}};
    for (int i = 0; i < REEL_COUNT(ends); i++) {
        easel *self = easel_start(state);
        reel_drawing_set_design(self->drawing, 32, 32, true);
        reel_drawing_line(self->drawing, AT(15, 15), ends[i], NULL);
        easel_render(self, 32, 32);
        assert_near(easel_measure(self).area,
                    fmaxf(fabsf(ends[i].x - 15), fabsf(ends[i].y - 15)) + 1, 0);
        assert_int_equal(easel_pixel(self, 15, 15), 0xffffff);
        assert_int_equal(easel_pixel(self, ends[i].x, ends[i].y), 0xffffff);
    }
}

static void sprites_flip_turn_and_scale(void **state) {
    easel *self = easel_start(state);
    reel_asset_id image = easel_add_pattern(self, 16, 16);
    reel_vec4 all = {0, 0, 16, 16};
    reel_drawing_sprite(self->drawing, image, AT(0, 0), SPRITE(.source = all, .flip_x = true));
    reel_drawing_sprite(self->drawing, image, AT(16, 0), SPRITE(.source = all, .flip_y = true));
    reel_drawing_sprite(
        self->drawing, image, AT(48, 8),
        SPRITE(.source = all, .origin = {0.5f, 0.5f}, .rotation = REEL_PI / 2, .nearest = true));
    reel_drawing_sprite(self->drawing, image, AT(0.3f, 16),
                        SPRITE(.source = all, .scale = 3, .nearest = true));
    easel_render(self, 64, 64);
    for (int i = 0; i < 256; i++) {
        int x = i % 16, y = i / 16;
        assert_int_equal(easel_pixel(self, 15 - x, y), easel_pattern_at(x, y));
        assert_int_equal(easel_pixel(self, 16 + x, 15 - y), easel_pattern_at(x, y));
        assert_int_equal(easel_pixel(self, 55 - y, x), easel_pattern_at(x, y));
        assert_int_equal(easel_pixel(self, 3 * x, 16 + 3 * y + 2), easel_pattern_at(x, y));
    }
}

static void neither_neighbours_nor_hidden_colours_bleed_in(void **state) {
    easel *self = easel_start(state);
    reel_image *image = reel_image_create(4, 1, NULL);
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 0, 255, 0, 0, 255};
    for (int i = 0; i < 16; i++)
        image->pixels[i] = pixels[i];
    reel_assets_add_image(self->assets, 1, image);
    reel_drawing_sprite(self->drawing, 1, AT(0, 0), SPRITE(.source = {1, 0, 2, 1}, .scale = 16));
    easel_render(self, 32, 16);
    for (int x = 0; x < 32; x++)
        assert_int_equal(easel_pixel(self, x, 8) & 0xff00ff, 0);
    assert_near(easel_measure(self).area, 16 * 16, 2);
}

static bool keep_none(void *context, reel_asset_id id) {
    (void)context;
    (void)id;
    return false;
}

static void textures_go_with_their_images(void **state) {
    easel *self = easel_start(state);
    reel_assets_sweep(self->assets, keep_none, NULL);
    easel_render(self, 8, 8);
    int objects = reel_renderer_stats(self->renderer).gl_objects;
    reel_drawing_sprite(self->drawing, easel_add_pattern(self, 8, 8), AT(0, 0),
                        SPRITE(.source = {0, 0, 8, 8}));
    easel_render(self, 8, 8);
    assert_int_equal(reel_renderer_stats(self->renderer).gl_objects, objects + 1);
    reel_assets_sweep(self->assets, keep_none, NULL);
    easel_render(self, 8, 8);
    assert_int_equal(reel_renderer_stats(self->renderer).gl_objects, objects);
    assert_near(easel_measure(self).area, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_sprites_from_one_sheet_are_one_call),
        cmocka_unit_test(pixel_art_is_exact_at_every_whole_scale),
        cmocka_unit_test(a_pixel_line_has_one_pixel_a_step),
        cmocka_unit_test(sprites_flip_turn_and_scale),
        cmocka_unit_test(neither_neighbours_nor_hidden_colours_bleed_in),
        cmocka_unit_test(textures_go_with_their_images),
    };
    return cmocka_run_group_tests_name("desktop", tests, easel_set_up_desktop, easel_tear_down) +
           cmocka_run_group_tests_name("es", tests, easel_set_up_es, easel_tear_down);
}
