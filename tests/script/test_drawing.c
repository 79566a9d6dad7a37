// 2D from a game's script to its pixels: sheets, cameras, canvases, shaders and fonts.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>
#include <reel/render.h>

#include "screen.h"

enum {
    SIDE = 32,
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
    WHITE = 0xffffff,
};

// Four frames of 4 x 4, in two rows, with a margin of 1 and a spacing of 2.
static void write_sheet(const char *folder, const char *name, uint32_t first_color) {
    uint32_t colors[] = {first_color, GREEN, BLUE, WHITE};
    reel_image *image = reel_image_create(12, 12, NULL);
    for (int i = 0; i < 12 * 12; i++) {
        int x = i % 12, y = i / 12;
        bool is_gap = x % 6 == 0 || x % 6 == 5 || y % 6 == 0 || y % 6 == 5;
        uint32_t color = (is_gap ? 0xff00ff : colors[y / 6 * 2 + x / 6]) << 8 | 255;
        for (int channel = 0; channel < 4; channel++)
            image->pixels[i * 4 + channel] = color >> (24 - 8 * channel);
    }
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%.4000s/%s", folder, name);
    assert_true(reel_image_save(image, path, NULL));
    reel_image_destroy(image);
}

// The script may define `paint`, which draws on black.
static screen *start(void **state, const char *script) {
    screen *self = *state;
    char text[4096];
    snprintf(text, sizeof text, "%s\nfunction reel.draw() reel.draw_fill { color = '#000000' } %s",
             script, "if paint then paint() end end");
    if (self->game)
        rig_destroy(self->game);
    self->game =
        rig_create_with(text, (reel_world_def){.design_width = SIDE, .design_height = SIDE});
    self->player = 0;
    write_sheet(self->game->folder, "sheet.png", RED);
    return self;
}

static void render(screen *self, int scale, float blend) {
    reel_world *world = self->game->world;
    reel_frame frame = {reel_world_assets(world),
                        reel_world_previous_picture(world),
                        reel_world_picture(world),
                        blend,
                        SIDE * scale,
                        SIDE * scale,
                        self->player};
    capture(self, &frame);
}

static void show(screen *self, int ticks) {
    rig_run(self->game, ticks);
    render(self, 1, 1);
}

static uint64_t frame_hash(const screen *self) {
    return reel_hash_bytes(0, self->image->pixels,
                           (size_t)self->image->width * self->image->height * 4);
}

static void reload_from(screen *self, const char *name, const char *from_path) {
    reel_bytes bytes = {0};
    assert_true(reel_file_read(from_path, &bytes, NULL));
    reel_file_change change = {name, bytes.data, bytes.size};
    assert_true(reel_world_step(self->game->world,
                                &(reel_tick_input){.changes = &change, .change_count = 1}, NULL));
    reel_bytes_free(&bytes);
}

static void animations_step_through_their_frames_on_time(void **state) {
    screen *self = start(state, "reel.draw_sheet('./sheet.png', { frame_size = { 4, 4 },"
                                "    margin = 1, spacing = 2 })\n"
                                "reel.draw_animation('sheet.png', 'a', { frames = { 4, 2, 1 } })\n"
                                "reel.draw_animation('sheet.png', 'b',"
                                "    { frames = { 1, 3 }, rate = 20, once = true })\n"
                                "assert(reel.draw_animation_length('sheet.png', 'a') == 0.3)\n"
                                "assert(reel.draw_image_size('sheet.png').x == 12)\n"
                                "function paint()\n"
                                "  reel.draw_sprite('sheet.png', { 0, 0 }, { animation = 'a' })\n"
                                "  reel.draw_sprite('sheet.png', { 4, 0 },"
                                "      { animation = 'b', since = 0.1 })\n"
                                "  reel.draw_sprite('sheet.png', { 8, 0 }, { frame = 3 })\n"
                                "end");
    static const uint32_t loop[] = {WHITE, GREEN, RED};
    for (int tick = 0; tick < 40; tick++) {
        show(self, 1);
        for (int corner = 0; corner < 4; corner++)
            assert_int_equal(pixel(self, corner % 2 * 3, corner / 2 * 3), loop[tick / 6 % 3]);
        assert_int_equal(pixel(self, 4, 0), tick < 9 ? RED : BLUE);
        assert_int_equal(pixel(self, 11, 3), BLUE);
        assert_int_equal(pixel(self, 12, 3), 0);
    }
}

static void the_camera_shows_points_where_it_says_they_are(void **state) {
    screen *self = start(state, "reel.draw_camera { center = { 100, 50 }, zoom = 2,"
                                "    rotation = math.pi / 2 }\n"
                                "local at = reel.draw_to_screen { 105, 52 }\n"
                                "assert(at:distance { 20, 6 } < 1e-4)\n"
                                "assert(reel.draw_to_world(at):distance { 105, 52 } < 1e-4)\n"
                                "reel.draw_camera { player = 2, limits = { 0, 0, 99, 20 } }\n"
                                "assert(reel.draw_to_world({ 16, 16 }, 2) == reel.vec2(16, 10))\n"
                                "function paint()\n"
                                "  reel.draw_circle({ 105, 52 }, 1)\n"
                                "  reel.draw_push_player(2)\n"
                                "  reel.draw_rect({ 0, 0 }, { 2, 2 }, { anchor = 'screen' })\n"
                                "  reel.draw_pop()\n"
                                "end");
    show(self, 1);
    assert_int_equal(pixel(self, 20, 6), WHITE);
    assert_int_equal(pixel(self, 23, 6) | pixel(self, 0, 0), 0);
    self->player = 1;
    render(self, 1, 1);
    assert_int_equal(pixel(self, 20, 6), 0);
    assert_int_equal(pixel(self, 0, 0), WHITE);
}

static void the_camera_glides_unless_it_cuts_in_canvases_too(void **state) {
    screen *self = start(state, "function paint()\n"
                                "  local tick = reel.ticks()\n"
                                "  reel.draw_camera { center = { 16 - 8 * tick, 16 },"
                                "      cut = tick == 2 }\n"
                                "  reel.draw_rect({ 0, 0 }, { 1, 1 })\n"
                                "  reel.draw_canvas('view', { camera = true })\n"
                                "  reel.draw_push { canvas = 'view' }\n"
                                "  reel.draw_rect({ 0, 4 + 4 * tick }, { 1, 1 }, { key = 1 })\n"
                                "  reel.draw_pop()\n"
                                "  reel.draw_sprite('view', { 0, 0 }, { anchor = 'screen' })\n"
                                "end");
    show(self, 1);
    show(self, 1);
    render(self, 1, 0.25f);
    assert_int_equal(pixel(self, 2, 0) & pixel(self, 2, 5), WHITE);
    show(self, 1);
    render(self, 1, 0.25f);
    assert_int_equal(pixel(self, 16, 0) & pixel(self, 16, 9), WHITE);
}

static const char trail[] = "require 'knobs'\n"
                            "reel.draw_canvas('trail')\n"
                            "function reel.tick()\n"
                            "  local tick = reel.ticks()\n"
                            "  reel.draw_push { canvas = 'trail' }\n"
                            "  reel.draw_rect({ tick, ROW or 0 }, { 1, 1 })\n"
                            "  assert(tick ~= FAIL)\n"
                            "  reel.draw_pop()\n"
                            "end\n"
                            "function paint() reel.draw_sprite('trail', { 0, 0 }) end";

static void a_canvas_keeps_its_strokes_and_draws_only_new_ones(void **state) {
    screen *self = start(state, trail);
    test_write(self->game->folder, "knobs.lua", "");
    show(self, 10);
    int64_t triangles = reel_renderer_stats(self->renderer).drawing.triangles;
    show(self, 1);
    assert_true(reel_renderer_stats(self->renderer).drawing.triangles < triangles / 4);
    for (int x = 0; x < SIDE; x++)
        assert_int_equal(pixel(self, x, 0), x >= 1 && x <= 10 ? WHITE : 0);
    render(self, 3, 1);
    assert_int_equal(pixel(self, 32, 2), WHITE);
    assert_int_equal(pixel(self, 33, 2) | pixel(self, 32, 3), 0);
}

static void a_rewind_takes_strokes_back_even_after_a_failure(void **state) {
    screen *self = start(state, trail);
    test_write(self->game->folder, "knobs.lua", "");
    show(self, 5);
    reel_snapshot *snapshot = reel_world_snapshot(self->game->world, NULL);
    show(self, 6);
    uint64_t straight = frame_hash(self);

    const char *edited = "ROW, FAIL = 9, 11";
    assert_true(reel_world_restore(self->game->world, snapshot, NULL));
    rig_edit(self->game, "knobs.lua", edited);
    show(self, 5);
    assert_int_equal(pixel(self, 4, 0) & pixel(self, 7, 9), WHITE);
    assert_int_equal(pixel(self, 7, 0), 0);

    assert_true(reel_world_restore(self->game->world, snapshot, NULL));
    rig_edit(self->game, "knobs.lua", edited);
    assert_false(rig_try(self->game, 9));
    render(self, 1, 1);
    assert_true(reel_world_restore(self->game->world, snapshot, NULL));
    show(self, 6);
    assert_true(frame_hash(self) == straight);
    reel_snapshot_destroy(snapshot);
}

static void canvases_nest_erase_and_follow_reloaded_images(void **state) {
    screen *self = start(state, "reel.draw_canvas('inner', { size = 12, pixel_art = true })\n"
                                "reel.draw_canvas('outer')\n"
                                "reel.draw_push { canvas = 'outer' }\n"
                                "reel.draw_sprite('inner', { 0, 0 }, { scale = 2 })\n"
                                "reel.draw_push { canvas = 'inner' }\n"
                                "reel.draw_sprite('sheet.png', { 0, 0 })\n"
                                "reel.draw_push { blend = 'erase' }\n"
                                "reel.draw_rect({ 7, 1 }, { 1, 1 })\n"
                                "for _ = 1, 3 do reel.draw_pop() end\n"
                                "reel.switch_level('next')\n"
                                "function paint() reel.draw_sprite('outer', { 0, 0 }) end");
    show(self, 70);
    assert_int_equal(pixel(self, 2, 2), RED);
    assert_int_equal(pixel(self, 15, 3), 0);
    assert_int_equal(pixel(self, 16, 3), GREEN);
    write_sheet(self->game->folder, "new.png", 0x336699);
    char path[REEL_PATH_SIZE];
    assert_true(reel_folder_find(self->game->folder, "new.png", path, NULL));
    reload_from(self, "sheet.png", path);
    show(self, 70);
    assert_int_equal(pixel(self, 2, 2), 0x336699);
}

static void removed_canvases_leave_nothing_behind(void **state) {
    screen *self = start(state, "function paint()\n"
                                "  local name = 'canvas' .. reel.ticks()\n"
                                "  if last then reel.draw_remove_canvas(last) end\n"
                                "  last = name\n"
                                "  reel.draw_canvas(name)\n"
                                "  reel.draw_push { canvas = name }\n"
                                "  reel.draw_fill()\n"
                                "  reel.draw_pop()\n"
                                "  reel.draw_sprite(name, { 0, 0 }, { scale = 0.25 })\n"
                                "end");
    show(self, 2);
    int objects = reel_renderer_stats(self->renderer).gl_objects;
    for (int i = 0; i < 300; i++)
        show(self, 1);
    assert_int_equal(pixel(self, 7, 7), WHITE);
    assert_int_equal(reel_renderer_stats(self->renderer).gl_objects, objects);
}

static void shaders_get_their_inputs(void **state) {
    screen *self = start(state, "function paint()\n"
                                "  for mode = 0, 3 do\n"
                                "    reel.draw_push { shader = 'a.glsl' }\n"
                                "    if mode > 0 then reel.draw_uniform('mode', mode) end\n"
                                "    reel.draw_uniform('tint', 0.2, 0.4, 0.6)\n"
                                "    reel.draw_uniform_image('other', 'sheet.png')\n"
                                "    reel.draw_sprite('sheet.png', { mode * 4, 8 },"
                                "        { source = { 7, 1, 4, 4 }, color = '#800000' })\n"
                                "    reel.draw_pop()\n"
                                "  end\n"
                                "end");
    test_write(self->game->folder, "a.glsl",
               "\xef\xbb\xbf// Grüße\r\nuniform int mode; uniform vec3 tint;\r\n"
               "uniform sampler2D other;\r\nvec4 effect(vec2 uv, vec4 color) {\r\n"
               "  if (mode == 1) return vec4(tint, 1);\r\n"
               "  if (mode == 2) return vec4((position - 0.5) / 255.0, time, 1);\r\n"
               "  if (mode == 3) return image(other, vec2(0.25, 0.75)) + image_size.x / 255.0;\r\n"
               "  return image(uv + 5.0) + vec4(color.r, 0, uv.x, 0);\r\n}");
    show(self, 13);
    assert_null(reel_renderer_problem(self->renderer));
    assert_int_equal(pixel(self, 0, 8), 0x80ff20);
    assert_int_equal(pixel(self, 4, 8), 0x336699);
    assert_int_equal(pixel(self, 9, 10), 0x090a33);
    assert_int_equal(pixel(self, 12, 8), 0x0404ff);
}

static const char *problem_after_edit(screen *self, const char *text) {
    rig_edit(self->game, "a.glsl", text);
    show(self, 40);
    const char *problem = reel_renderer_problem(self->renderer);
    return problem ? problem : "none";
}

static void a_broken_shader_names_its_line_and_the_old_one_goes_on(void **state) {
    screen *self = start(state, "function paint()\n"
                                "  reel.draw_push { shader = 'a.glsl' }\n"
                                "  reel.draw_uniform('glow', 1)\n"
                                "  reel.draw_fill()\n"
                                "  reel.draw_pop()\n"
                                "end");
#define EFFECT(body) "uniform float glow;\nvec4 effect(vec2 uv, vec4 color) {\n" body "\n}\n"
    test_write(self->game->folder, "a.glsl", EFFECT("return vec4(glow, 0, 0, 1);"));
    show(self, 1);
    int objects = reel_renderer_stats(self->renderer).gl_objects;
    assert_contains(problem_after_edit(self, EFFECT("return colour;")), "a.glsl:3:");
    assert_contains(reel_renderer_problem(self->renderer), "colour");
    assert_contains(problem_after_edit(self, EFFECT("\n\nreturn color +;")), "a.glsl:5:");
    assert_contains(problem_after_edit(self, "#version 330\n" EFFECT("")), "a.glsl:1:");
    assert_contains(problem_after_edit(self, ""), "a.glsl:1:1: it must define vec4 effect");
    assert_int_equal(pixel(self, 5, 5), RED);
    assert_string_equal(problem_after_edit(self, EFFECT("return vec4(0, glow, 0, 1);")), "none");
    assert_int_equal(pixel(self, 5, 5), GREEN);
    assert_contains(problem_after_edit(self, "uniform float glows;\n"
                                             "vec4 effect(vec2 a, vec4 b) { return b * glows; }"),
                    "no uniform 'glow' (did you mean 'glows'?)");
    assert_int_equal(reel_renderer_stats(self->renderer).gl_objects, objects);
}

static void a_font_file_is_used_and_a_damaged_one_is_reported(void **state) {
    screen *self = start(state, "function paint() reel.draw_text('Ag', { 0, 0 }) end");
    show(self, 1);
    uint64_t built_in = frame_hash(self);
    start(state, "function paint() reel.draw_text('Ag', { 0, 0 }, { font_file = 'a.ttf' }) end");
    test_write(self->game->folder, "a.ttf", "true, but no font");
    show(self, 1);
    assert_contains(reel_renderer_problem(self->renderer), "a.ttf: the font is damaged");
    assert_true(frame_hash(self) == built_in);
    reload_from(self, "a.ttf", FONT_FOLDER "/DejaVuSerif.ttf");
    show(self, 40);
    assert_null(reel_renderer_problem(self->renderer));
    assert_true(frame_hash(self) != built_in);
}

static void missing_images_and_fonts_warn_once_and_show_placeholders(void **state) {
    screen *self = start(state, "function paint() reel.draw_text('Ag', { 0, 0 }) end");
    show(self, 1);
    uint64_t built_in = frame_hash(self);
    start(state, "function paint() reel.draw_text('Ag', { 0, 0 }, { font_file = 'a.fnt' }) end");
    show(self, 1);
    assert_contains(rig_warned(self->game), "a.fnt");
    show(self, 3);
    assert_string_equal(rig_warned(self->game), "");
    assert_true(frame_hash(self) == built_in);

    start(state, "reel.draw_sheet('gone.png', { frame_size = 4, margin = 1, spacing = 2 })"
                 "function paint() reel.draw_sprite('gone.png', { 0, 0 }, { frame = 3 }) end");
    show(self, 1);
    assert_contains(rig_warned(self->game), "gone.png");
    show(self, 3);
    assert_string_equal(rig_warned(self->game), "");
    assert_true(pixel(self, 3, 3) != 0 && pixel(self, 4, 4) == 0);
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%.4000s/sheet.png", self->game->folder);
    reload_from(self, "gone.png", path);
    show(self, 1);
    assert_int_equal(pixel(self, 3, 3), BLUE);
}

static void a_sheet_is_a_font_and_a_fallback(void **state) {
    screen *self = start(
        state, "reel.draw_font_sheet('tiles', 'sheet.png', { cell_size = 4, margin = 1,"
               "  spacing = 2, characters = 'a\\n\\u{378}b' }) reel.draw_fallback_font('tiles')"
               "function paint() reel.draw_text('ba\\n a', { 0, 0 }, { font_file = 'tiles' })"
               "  reel.draw_text('\\u{378}', { 0, 16 }, { size = 8 }) end");
    show(self, 1);
    assert_int_equal(pixel(self, 3, 3), WHITE);
    assert_int_equal(pixel(self, 4, 0), RED);
    assert_int_equal(pixel(self, 3, 4), 0);
    assert_int_equal(pixel(self, 7, 7), RED);
    assert_int_equal(pixel(self, 4, 20), BLUE);
}

static void letters_take_a_texture(void **state) {
    screen *self = start(state, "function paint() reel.draw_text('\\u{2588}', { 0, 0 },"
                                "  { size = 48, line_height = 1, texture = 'sheet.png' }) end");
    show(self, 1);
    assert_int_equal(pixel(self, 12, 12), RED);
    assert_int_equal(pixel(self, 31, 12), GREEN);
    assert_int_equal(pixel(self, 12, 31), BLUE);
}

static void misuse_names_the_line_and_the_cause(void **state) {
#define SHEET "reel.draw_sheet('sheet.png', { frame_size = 6 }) "
#define CANVAS(name) "reel.draw_canvas('" name "') reel.draw_push { canvas = '" name "' } "
    static const char *const cases[][2] = {
        {"reel.draw_pop()", "main.lua:1: reel.draw_pop: a pop has no push"},
        {"reel.draw_push()", "1 more draw_push than draw_pop"},
        {"while true do reel.draw_push() end", "more than 64 pushes"},
        {"reel.draw_sprite('sheet.png', { 0, 0 }, { frame = 2 })", "cut it with draw_sheet"},
        {"reel.draw_sprite('sheet.png', { 0, 0 }, { source = { 9, 0, 4, 4 } })", "inside 12 x 12"},
        {SHEET "reel.draw_sprite('sheet.png', { 0, 0 }, { frame = 5 })", "hold 4 of 6 x 6"},
        {SHEET "reel.draw_animation('sheet.png', 'run', { frames = { 1 } })"
               "reel.draw_sprite('sheet.png', { 0, 0 }, { animation = 'rum' })",
         "did you mean 'run'"},
        {SHEET "reel.draw_animation('sheet.png', 'run', { frames = {} })", "a name and frames"},
        {"reel.draw_sheet('sheet.png', { frame_size = 13 })", "hold 0 of 13 x 13"},
        {"reel.draw_sheet('sheet.png', { frame_size = 2.5 })", "must be whole pixels"},
        {"reel.draw_push { canvas = 'map' }", "there is no canvas 'map'"},
        {CANVAS("a") "reel.draw_remove_canvas('a')", "still being drawn into"},
        {CANVAS("a") CANVAS("b") "reel.draw_sprite('a', { 0, 0 }) reel.draw_pop()"
                                 "reel.draw_sprite('b', { 0, 0 })",
         "would show itself"},
        {"for i = 1, 999 do reel.draw_canvas('c' .. i) end", "up to 256 canvases"},
        {"reel.draw_push { shader = 'sheet.png' }", "sheet.png: it holds a zero byte"},
        {"reel.draw_uniform('glow', 1)", "outside any push with a shader"},
        {"reel.draw_font_sheet('f', 'sheet.png', { cell_size = 6, characters = 'abcde' })",
         "sheet.png: its 12 x 12 pixels hold only 4 cells of 6 x 6"},
        {"reel.draw_text('a', { 0, 0 }, { font = 'a.ttf' })", "give 'a.ttf' as font_file"},
        {"reel.draw_circle({ 0, 0 }, 1, { thickness = -1 })", "thickness: must be from 0"},
        {"reel.draw_push_player(5)", "only 4 players"},
    };
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        screen *self = start(state, cases[i][0]);
        assert_false(rig_try(self->game, 1));
        assert_contains(self->game->error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(animations_step_through_their_frames_on_time),
        cmocka_unit_test(the_camera_shows_points_where_it_says_they_are),
        cmocka_unit_test(the_camera_glides_unless_it_cuts_in_canvases_too),
        cmocka_unit_test(a_canvas_keeps_its_strokes_and_draws_only_new_ones),
        cmocka_unit_test(a_rewind_takes_strokes_back_even_after_a_failure),
        cmocka_unit_test(canvases_nest_erase_and_follow_reloaded_images),
        cmocka_unit_test(removed_canvases_leave_nothing_behind),
        cmocka_unit_test(shaders_get_their_inputs),
        cmocka_unit_test(a_broken_shader_names_its_line_and_the_old_one_goes_on),
        cmocka_unit_test(a_font_file_is_used_and_a_damaged_one_is_reported),
        cmocka_unit_test(missing_images_and_fonts_warn_once_and_show_placeholders),
        cmocka_unit_test(a_sheet_is_a_font_and_a_fallback),
        cmocka_unit_test(letters_take_a_texture),
        cmocka_unit_test(misuse_names_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
