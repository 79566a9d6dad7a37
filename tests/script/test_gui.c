// GUIs in a game: from Lua, through surfaces and rewinds, to their pixels.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/render.h>

#include "screen.h"

enum {
    WIDTH = 64,
    HEIGHT = 48,
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
    BLACK = 0,
};

// Four buttons of four colours, which send their names.
#define QUARTERS                                                                                   \
    "#define QUARTER(name, x, y, color) windowDef name { rect x, y, 320, 240 \\\n"                 \
    "  backcolor color  onAction { set cmd #name } }\n"                                            \
    "QUARTER(nw, 0, 0, \"1 0 0 1\") QUARTER(ne, 320, 0, \"0 1 0 1\")\n"                            \
    "QUARTER(sw, 0, 240, \"0 0 1 1\") QUARTER(se, 320, 240, \"#804020\")"

// A screen of 2 x 2 m at the origin, which faces +Z and fills the height of the frame.
#define WALL                                                                                       \
    "wall = reel.spawn { shape = 'plane', size = { 2, 1, 2 }, unlit = not is_lit }\n"              \
    "wall:turn(math.pi / 2, { 1, 0, 0 })\n"                                                        \
    "reel.camera.set { position = { 0, 0, 5 }, height = 2 }\n"

#define PRINT_COMMANDS                                                                             \
    "function reel.draw() for _, sent in ipairs(gui:commands()) do print(sent) end end\n"

static const char *desktop(const char *members) {
    static char text[2048];
    snprintf(text, sizeof text, "windowDef Desktop { rect 0, 0, 640, 480\n%s\n}", members);
    return text;
}

// "a.gui" is `members` inside a Desktop. The game has not loaded yet.
static screen *start(void **state, const char *members, const char *script) {
    screen *self = *state;
    if (self->game)
        rig_destroy(self->game);
    self->game =
        rig_create_with(script, (reel_world_def){.design_width = WIDTH, .design_height = HEIGHT});
    test_write(self->game->folder, "a.gui", desktop(members));
    return self;
}

static void render(screen *self, int width, int height) {
    reel_world *world = self->game->world;
    reel_frame frame = {.assets = reel_world_assets(world),
                        .current = reel_world_picture(world),
                        .width = width,
                        .height = height,
                        .quality = REEL_QUALITY_LOW};
    capture(self, &frame);
}

static void send(screen *self, reel_input_event *events, int count) {
    reel_error error;
    if (!reel_world_step(self->game->world, &(reel_tick_input){events, count}, &error))
        fail_msg("%s", error.message);
    rig_run(self->game, 1);
}

static void tap_at(screen *self, const char *name, float x, float y) {
    reel_input_event events[] = {{REEL_INPUT_EVENT_KIND_POINTER, 0, "x", x},
                                 {REEL_INPUT_EVENT_KIND_POINTER, 0, "y", y},
                                 {REEL_INPUT_EVENT_KIND_HELD, .value = 1},
                                 {REEL_INPUT_EVENT_KIND_HELD, .value = 0}};
    for (int i = 2; i < 4; i++)
        snprintf(events[i].name, sizeof events[i].name, "%s", name);
    send(self, events, REEL_COUNT(events));
}

static void lua_sets_and_reads_variables(void **state) {
    screen *self = start(
        state, "float x \"gui::n\" * 2\n onNamedEvent go { set cmd \"load map 2; stop\" }",
        "local gui = reel.open_gui { file = 'a.gui' }\n"
        "gui:set { n = 21.0, on = true, name = 'Ada', rows = { 'a', 'b' },\n"
        "    ['desktop::backcolor'] = reel.color(1, 0, 0.5) }\n"
        "assert(gui:text('n') == '21' and gui:number('desktop::x') == 42 and gui:number('on') == "
        "1)\n"
        "assert(gui:text('rows_item_1') == 'b' and gui:vector('desktop::backcolor').z == 0.5)\n"
        "assert(gui:size().x == 640 and gui:variables()[1] == 'n')\n"
        "gui:event('go')\n"
        "function reel.tick()\n"
        "  if reel.ticks() == 3 then reel.switch_level('next') end\n"
        "  if reel.ticks() < 3 then print(gui:sent('load'), gui:sent('stop'), gui:sent('lo')) end\n"
        "  if reel.ticks() == 4 then gui:set('n', 1) end\n"
        "end");
    assert_false(rig_try(self->game, 5));
    assert_string_equal(rig_printed(self->game), "map 2\t\tnil\nnil\tnil\tnil\n");
    assert_contains(self->game->error.message, "the GUI has been closed");
}

static void a_click_goes_through_a_surface(void **state) {
    screen *self =
        start(state, QUARTERS,
              WALL "gui = reel.open_gui { file = 'a.gui', entity = wall }\n" PRINT_COMMANDS
                   "function reel.tick()\n"
                   "  if reel.input.pressed('use') then\n"
                   "    reel.spawn { shape = 'box', position = { 0.5, 0.5, 2 }, body = 'static' }\n"
                   "  end\n"
                   "end");
    rig_run(self->game, 1);
    render(self, WIDTH, HEIGHT);
    assert_int_equal(pixel(self, 29, 21), RED);
    assert_int_equal(pixel(self, 34, 21), GREEN);
    assert_int_equal(pixel(self, 29, 26), BLUE);
    assert_int_equal(pixel(self, 34, 26), 0x804020);
    tap_at(self, "fire", 31, 23);
    tap_at(self, "fire", 33, 23);
    tap_at(self, "fire", 9, 47);
    tap_at(self, "fire", 7, 47);
    tap_at(self, "use", 44, 12);
    tap_at(self, "fire", 44, 12);
    tap_at(self, "fire", 44, 36);
    assert_string_equal(rig_printed(self->game), "nw\nne\nsw\nse\n");
}

static void a_ray_meets_a_canvas_where_geometry_says(void **state) {
    screen *self = start(
        state, QUARTERS,
        "local arm = reel.spawn { position = { 3, 1, -2 }, scale = { 2, 2, 2 } }\n"
        "arm:turn(1, { 1, 2, 3 })\n"
        "local top = reel.spawn { shape = 'plane', size = { 4, 1, 2 }, parent = arm }\n"
        "reel.draw_canvas('map', { size = { 200, 100 } })\n"
        "top:show_canvas('map')\n"
        "local eye, spot = arm:to_world { 1, 5, 3 }, arm:to_world { -1, 0, 0.5 }\n"
        "local point = top:canvas_point('map', eye, spot - eye)\n"
        "assert(math.abs(point.x - 50) < 0.01 and math.abs(point.y - 75) < 0.01, tostring(point))\n"
        "assert(not top:canvas_point('map', spot * 2 - eye, eye - spot), 'from behind')\n"
        "gui = reel.open_gui { file = 'a.gui', entity = top, manual = true }\n"
        "assert(not top:canvas_point('map', eye, spot - eye), 'replaced')\n"
        "assert(gui:aim(eye, spot - eye) and gui:is_pointed_at() and not gui:aim(eye, eye - "
        "spot))\n"
        "gui:aim(eye, spot - eye)\n"
        "gui:tap('click')\n"
        "print(select(2, pcall(reel.open_gui, { file = 'a.gui', entity = top, material = 'x' })))\n"
        "function reel.tick() print(gui:commands()[1]) arm:remove() print(gui:exists()) end");
    rig_run(self->game, 2);
    assert_contains(rig_printed(self->game), "the model has no material 'x'\nsw\nfalse\n");
}

// Three copies of one triangle with a right angle at its top left: red, red and black.
static void write_panels(const char *folder) {
    static const float corners[] = {0, 1, 0, 0, -1, 0, 2, 1, 0, 0, 0, 0, 1, 1, 0};
    assert_true(
        reel_file_write(test_write(folder, "panels.bin", ""), corners, sizeof corners, NULL));
    char text[] =
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1, 2]}],"
        "'nodes': [{'name': 'Left', 'mesh': 0, 'translation': [-3, 0, 0]},"
        "  {'name': 'Middle', 'mesh': 0, 'translation': [-1, 0, 0]},"
        "  {'name': 'Right', 'mesh': 1, 'translation': [1, 0, 0]}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': "
        "0}]},"
        "  {'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 1}]}],"
        "'materials': [{'name': 'Paint', 'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, "
        "1]}},"
        "  {'name': 'Glass', 'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 1]}}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        "  {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 60}],"
        "'buffers': [{'uri': 'panels.bin', 'byteLength': 60}]}";
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    test_write(folder, "panels.gltf", text);
}

static void a_node_or_a_material_shows_it_alone(void **state) {
    screen *self =
        start(state, "backcolor 0,1,0,1  nocursor 1  onAction { set cmd glass }",
              "local model = reel.spawn { model = 'panels.gltf', unlit = true }\n"
              "reel.camera.set { position = { 0, 0, 5 }, height = 4.8 }\n"
              "gui = reel.open_gui { file = 'a.gui', entity = model, material = 'Glass' }\n"
              "reel.draw_canvas('plain')\n"
              "reel.draw_push { canvas = 'plain' }\n"
              "reel.draw_fill { color = '#0000ff' }\n"
              "reel.draw_pop()\n"
              "model:show_canvas('plain', { node = 'Left' })\n" PRINT_COMMANDS);
    write_panels(self->game->folder);
    rig_run(self->game, 1);
    render(self, WIDTH, HEIGHT);
    const uint32_t expected[] = {BLUE, RED, GREEN};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pixel(self, 7 + 20 * i, 19), expected[i]);
        tap_at(self, "fire", (float)(7 + 20 * i), 19);
        assert_string_equal(rig_printed(self->game), i == 2 ? "glass\n" : "");
    }
}

static uint32_t in_the_dark(void **state, const char *fields) {
    char script[1024];
    snprintf(script, sizeof script,
             "is_lit = true\n" WALL "reel.sun { intensity = 0 }\n"
             "reel.sky { light = 0, top = '#0000ff', horizon = '#0000ff', ground = '#0000ff' }\n"
             "reel.open_gui { file = 'a.gui', entity = wall, %s }",
             fields);
    screen *self =
        start(state, "windowDef half { rect 0,0,320,480 backcolor \"#804020\" }", script);
    rig_run(self->game, 1);
    render(self, WIDTH, HEIGHT);
    return pixel(self, 20, 24);
}

static void a_surface_glows_or_is_lit(void **state) {
    assert_int_equal(in_the_dark(state, "glow = 0"), BLACK);
    assert_int_equal(in_the_dark(state, ""), 0x804020);
    assert_int_equal(pixel(*state, 44, 24), BLACK);
    assert_int_equal(in_the_dark(state, "transparent = true"), 0x804020);
    assert_int_equal(pixel(*state, 44, 24), pixel(*state, 2, 24));
    assert_int_not_equal(pixel(*state, 44, 24), BLACK);
}

static void clipping_is_exact_at_double_density(void **state) {
    screen *self = start(state,
                         "backcolor 0,0,0,1\n"
                         "windowDef frame { rect 100, 100, 200, 150\n"
                         "  windowDef inner { rect 50, -50, 400, 400\n"
                         "    windowDef big { rect -200, 0, 900, 900  backcolor 1,0,0,1 } } }",
                         "reel.open_gui { file = 'a.gui' }");
    rig_run(self->game, 1);
    for (int density = 1; density <= 2; density++) {
        render(self, WIDTH * density, HEIGHT * density);
        for (int y = 0; y < HEIGHT * density; y++) {
            for (int x = 0; x < WIDTH * density; x++) {
                bool is_inside =
                    x >= 15 * density && x < 30 * density && y >= 10 * density && y < 25 * density;
                assert_int_equal(pixel(self, x, y), is_inside ? RED : BLACK);
            }
        }
    }
}

static void a_hud_keeps_to_the_corners_of_a_wide_window(void **state) {
    screen *self =
        start(state,
              "backcolor 0,0,1,1\n"
              "windowDef a { rect 0,0,40,40  anchor top_left  backcolor 1,0,0,1 }\n"
              "windowDef b { rect 600,440,40,40  anchor bottom_right  backcolor 1,0,0,1 }\n"
              "windowDef c { rect 0,0,40,40  backcolor 0,1,0,1 }",
              "reel.open_gui { file = 'a.gui' }");
    rig_run(self->game, 1);
    render(self, 2 * WIDTH, HEIGHT);
    assert_int_equal(pixel(self, 3, 3), RED);
    assert_int_equal(pixel(self, 4, 3), BLUE);
    assert_int_equal(pixel(self, 2 * WIDTH - 4, HEIGHT - 4), RED);
    assert_int_equal(pixel(self, 2 * WIDTH - 5, HEIGHT - 4), BLUE);
    assert_int_equal(pixel(self, WIDTH / 2, 3), GREEN);
}

static void images_and_shaders_are_found_or_warned_of_once(void **state) {
    // Two green pixels as one run, and the same file without its last byte.
    static const uint8_t tga[] = {0, 0, 10, [12] = 2, 0, 1, 0, 24, 0, 0x81, 0, 255, 0};
    screen *self =
        start(state,
              "backcolor 0,0,0,1\n"
              "windowDef a { rect 0,0,160,480  background \"guis/art/Green\" }\n"
              "windowDef b { rect 160,0,160,480  background \"gone\"  font \"x\"  text y }\n"
              "windowDef c { rect 320,0,160,480  background \"art/cut.tga\" }\n"
              "windowDef d { rect 480,0,160,480  backcolor 1,1,1,1  shader \"blue\" }",
              "reel.open_gui { file = 'a.gui' }");
    assert_true(reel_file_write(test_write(self->game->folder, "art/green.tga", ""), tga,
                                sizeof tga, NULL));
    assert_true(reel_file_write(test_write(self->game->folder, "art/cut.tga", ""), tga,
                                sizeof tga - 1, NULL));
    test_write(self->game->folder, "blue.glsl",
               "vec4 effect(vec2 uv, vec4 color) { return vec4(0, 0, 1, 1); }");
    rig_run(self->game, 3);
    assert_string_equal(rig_warned(self->game), "a.gui:4:1: there is no image 'gone'\n"
                                                "a.gui:4:1: there is no font 'x'\n"
                                                "a.gui:5:1: art/cut.tga: the image is cut short\n");
    render(self, WIDTH, HEIGHT);
    assert_int_equal(pixel(self, 8, 24), GREEN);
    assert_int_not_equal(pixel(self, 19, 24), BLACK);
    assert_int_equal(pixel(self, 56, 24), BLUE);
}

static void a_gui_rewinds_with_the_world_and_its_edits(void **state) {
    screen *self = start(state, "backcolor 0,0,0,1\n onTime 100 { set backcolor \"1 0 0 1\" }",
                         WALL "reel.open_gui { file = 'a.gui', entity = wall }");
    reel_world *world = self->game->world;
    rig_run(self->game, 4);
    reel_snapshot *early = reel_world_snapshot(world, NULL);
    rig_run(self->game, 3);
    uint64_t hash = reel_world_hash(world, true);
    render(self, WIDTH, HEIGHT);
    assert_int_equal(pixel(self, 32, 24), RED);
    rig_edit(self->game, "a.gui", desktop("backcolor 0,1"));
    assert_string_equal(rig_warned(self->game), "a.gui:2:1: 'backcolor' takes 4 numbers\n");
    rig_edit(self->game, "a.gui", desktop("backcolor 0,1,0,1"));
    render(self, WIDTH, HEIGHT);
    assert_int_equal(pixel(self, 32, 24), GREEN);

    assert_true(reel_world_restore(world, early, NULL));
    rig_run(self->game, 2);
    render(self, WIDTH, HEIGHT);
    assert_int_equal(pixel(self, 32, 24), BLACK);
    rig_run(self->game, 1);
    assert_int_equal(reel_world_hash(world, true), hash);
    reel_snapshot_destroy(early);
}

static void a_menu_has_the_pad_and_runs_in_a_pause(void **state) {
    screen *self = start(state, "menugui 1  onTime 100 { set cmd timer }\n" QUARTERS,
                         "gui = reel.open_gui { file = 'a.gui' }\n" PRINT_COMMANDS
                         "local under = reel.open_gui { file = 'a.gui', layer = -1 }\n"
                         "assert(reel.in_menu())\n"
                         "reel.set_paused(true)\n"
                         "local draw = reel.draw\n"
                         "function reel.draw() draw() assert(under.focus == '') end");
    rig_run(self->game, 1);
    const char *presses[] = {"pad:down", "pad:left_stick_right", "confirm", "key:down", "confirm"};
    for (int i = 0; i < REEL_COUNT(presses); i++)
        tap_at(self, presses[i], 0, 0);
    tap_at(self, "mouse:left", 10, 40);
    assert_string_equal(rig_printed(self->game), "ne\ntimer\nse\nsw\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lua_sets_and_reads_variables),
        cmocka_unit_test(a_click_goes_through_a_surface),
        cmocka_unit_test(a_ray_meets_a_canvas_where_geometry_says),
        cmocka_unit_test(a_node_or_a_material_shows_it_alone),
        cmocka_unit_test(a_surface_glows_or_is_lit),
        cmocka_unit_test(clipping_is_exact_at_double_density),
        cmocka_unit_test(a_hud_keeps_to_the_corners_of_a_wide_window),
        cmocka_unit_test(images_and_shaders_are_found_or_warned_of_once),
        cmocka_unit_test(a_gui_rewinds_with_the_world_and_its_edits),
        cmocka_unit_test(a_menu_has_the_pad_and_runs_in_a_pause),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
