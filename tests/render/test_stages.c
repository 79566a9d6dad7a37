// Staged materials, on pixels.
#include "studio.h"

#include <stdio.h>

#define RED reel_v3(1, 0, 0)
#define GREEN reel_v3(0, 1, 0)
// The linear light of the sRGB level 0.5.
#define HALF 0.2140f

// quarters.png is red and green above blue and clear white.
static int set_up(void **state) {
    static const uint32_t quarters[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffffff00};
    studio *set = *state;
    studio_reset(state);
    if (set->folder)
        return 0;
    char path[REEL_PATH_SIZE];
    set->folder = test_folder();
    snprintf(path, sizeof path, "%s/quarters.png", set->folder);
    reel_image *image = studio_image(2, 2, quarters);
    bool is_saved = reel_image_save(image, path, NULL);
    reel_image_destroy(image);
    return !is_saved;
}

static reel_picture_material *show(studio *set, reel_picture_item *item, const char *text) {
    item->material_count = 0;
    reel_picture_material *use = studio_dress(set, item, text);
    studio_draw(set);
    return use;
}

static void each_blend_does_its_arithmetic(void **state) {
    static const struct {
        const char *stage;
        reel_vec3 expected;
    } cases[] = {{"blend opaque; alpha 0.25", {1, 0, HALF}},
                 {"alpha 0.25", {0.25f + 0.75f * HALF, 0.75f * HALF, HALF}},
                 {"blend add; alpha 0.5", {0.5f + HALF, HALF, 1.5f * HALF}},
                 {"blend multiply", {HALF, 0, HALF * HALF}},
                 {"blend multiply; alpha 0.5", {HALF, HALF / 2, HALF * (1 + HALF) / 2}},
                 {"blend cutout; alpha 0.4", {HALF, HALF, HALF}},
                 {"blend cutout; alpha 0.4; cutoff 0.3", {1, 0, HALF}},
                 {"when \"time > 1\"", {HALF, HALF, HALF}}};
    studio *set = *state;
    reel_picture_item *item = studio_square(set, NULL);
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "stage { light none; color 0.5 }\nstage { light none; color 1 0 0.5; %s }",
                 cases[i].stage);
        show(set, item, text);
        assert_color(set, 0, 0, cases[i].expected);
    }
}

// Sorted by its middle, the far glass would be drawn before the floor's upper stage.
static void upper_stages_lie_under_glass_and_only_on_what_is_solid(void **state) {
    studio *set = *state;
    reel_picture_item *floor = studio_square(set, NULL), *glass = studio_square(set, NULL);
    floor->transform.rotation = reel_quat_euler(0.8f, 0, 0);
    floor->transform.scale = reel_v3(1.44f, 1, 1);
    glass->transform = (reel_transform){{0.75f, 0, -0.2f}, REEL_QUAT_IDENTITY, {0.25f, 1, 1}};
    studio_dress(set, glass, "stage { light none; blend alpha; color 0 0 1; alpha 0.5 }");
    show(set, floor,
         "stage { light none; blend cutout; map quarters.png; nearest true }\nstage { light none; "
         "color 1 0 0 }");
    assert_color(set, -0.5f, -0.5f, RED);
    assert_color(set, 0.75f, 0.5f, reel_v3(0.5f, 0, 0.5f));
    assert_color(set, 0.25f, -0.5f, grey(0));
}

static void maps_move_with_time(void **state) {
    static const struct {
        const char *stage;
        reel_vec3 top_left;
    } cases[] = {{"", {1, 0, 0}},
                 {"scroll 0.25 0", {0, 1, 0}},
                 {"scroll 0 0.25", {0, 0, 1}},
                 {"scroll 0.25 0; wrap clamp", {1, 0, 0}},
                 {"offset \"-time / 4\" 0; wrap clamp", {0, 1, 0}},
                 {"spin \"pi / 4\"", {0, 1, 0}},
                 {"rotate -1.5708", {0, 0, 1}},
                 {"scale 3 1", {0, 1, 0}},
                 {"frames 2 2; frame \"time * 3\"", {0, 0, 1}},
                 {"mapping world", {0, 1, 0}},
                 {"mapping screen", {1, 0, 0}}};
    studio *set = *state;
    reel_picture_item *item = studio_square(set, NULL);
    set->picture.time = 1;
    studio_tick(set);
    set->picture.time = 5;
    set->frame.blend = 0.25f;
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "stage { light none; map quarters.png; nearest true; %s }",
                 cases[i].stage);
        show(set, item, text);
        assert_color(set, -0.44f, 0.56f, cases[i].top_left);
    }
}

static void a_stage_chooses_how_light_touches_it(void **state) {
    studio *set = *state;
    reel_picture_item *item = studio_square(set, NULL);
    set->picture.sun.intensity = 0.5f / 1.1f;
    set->picture.sun.direction = reel_v3(0.8f, 0, -0.6f);
    show(set, item, "stage { light matt }");
    assert_color(set, 0, 0, grey(0.3f));
    set->picture.sun.direction.z = 0.6f;
    studio_draw(set);
    assert_color(set, 0, 0, grey(0));
    show(set, item, "stage { light through }");
    assert_color(set, 0, 0, grey(0.35f));
    show(set, item, "stage { light matt; glow 0 0.5 0; glow_strength 2 }");
    assert_color(set, 0, 0, reel_v3(0, 2 * HALF, 0));

    // Only full light has a highlight, and there it is the model's own.
    set->picture.sun.direction = reel_v3(0, 0, -1);
    item->tint = (reel_vec4){0, 0, 0, 1};
    item->roughness = 0.5f;
    item->material_count = 0;
    studio_draw(set);
    reel_vec3 own = studio_color(set, 0, 0);
    assert_true(own.x > 0.05f);
    show(set, item, "stage { }");
    assert_color(set, 0, 0, own);
    show(set, item, "stage { light matt }");
    assert_color(set, 0, 0, grey(0));
}

static void parameters_differ_between_copies_that_share_a_draw_call(void **state) {
    studio *set = *state;
    reel_picture_item *left = studio_square(set, NULL);
    left->transform = (reel_transform){{-0.5f, 0, 0}, REEL_QUAT_IDENTITY, grey(0.4f)};
    reel_picture_material *use =
        studio_dress(set, left, "parameter a\nparameter b\nstage { light none; color a b 0 }");
    use[0].parameters[0] = 1;
    use[1] = (reel_picture_material){use->material, -1, -1, {0, 1}};
    set->picture.material_count++;
    reel_picture_item *right = studio_copy(set, left);
    right->transform.position.x = 0.5f;
    right->first_material++;
    studio_draw(set);
    assert_color(set, -0.5f, 0, RED);
    assert_color(set, 0.5f, 0, GREEN);
    assert_int_equal(reel_renderer_stats(set->renderer).scene.draw_calls, 2); // with the sky
    right->material_count = 2;
    reel_error error;
    assert_false(reel_render(set->renderer, &set->frame, &error));
    assert_contains(error.message, "item 1 reach past the end");
}

static void a_node_goes_before_a_named_material_and_that_before_the_whole(void **state) {
    studio *set = *state;
    reel_model *model;
    reel_picture_item *item = studio_square(set, &model);
    model->materials->base_color = (reel_vec4){0.5f, 0.5f, 0.5f, 1};
    reel_picture_material *node = studio_dress(set, item, "stage { light none; color 1 0 0 }");
    reel_picture_material *named = studio_dress(set, item, "stage { light none; color 0 1 0 }");
    studio_dress(set, item, "stage { light none; color 0 0 1; from_model true }");
    node->node = named->replaces = 0;
    studio_draw(set);
    assert_color(set, 0, 0, RED);
    node->node = 1;
    studio_draw(set);
    assert_color(set, 0, 0, GREEN);
    named->replaces = 1;
    studio_draw(set);
    assert_color(set, 0, 0, reel_v3(0, 0, 0.5f));
}

static void show_shader(studio *set, const char *shader) {
    test_write(set->folder, "paint.glsl", shader);
    show(set, set->items,
         "stage { light none; shader paint.glsl; nearest true\n"
         "uniform level \"time / 4\"; uniform tint #00ff00; image frame quarters.png }");
}

static void a_shader_that_breaks_names_its_line_and_the_old_one_goes_on(void **state) {
    studio *set = *state;
    studio_square(set, NULL);
    set->picture.time = 2;
    show_shader(set, "void surface(inout Surface s) {\n    s.color = nonsense;\n}");
    assert_contains(reel_renderer_problem(set->renderer), "paint.glsl:2:");
    assert_contains(reel_renderer_problem(set->renderer), "nonsense");
    assert_color(set, 0, 0, grey(1));

    // The engine has a `square` and a `frame` too.
    show_shader(set, "float square(float x) { return x * x; }\n"
                     "void surface(inout Surface s) {\n"
                     "    s.color.rgb = texture(frame, s.uv).rgb * level;\n"
                     "    s.glow = s.position.y < 0.0 ? tint / square(time) : vec3(0);\n}");
    assert_null(reel_renderer_problem(set->renderer));
    assert_color(set, -0.5f, 0.5f, reel_v3(0.5f, 0, 0));
    assert_color(set, -0.5f, -0.5f, reel_v3(0, 0.25f, 0.5f));

    show_shader(set, "\n\n\nvoid surface(inout Surface s) { s.colour = vec4(0); }");
    assert_contains(reel_renderer_problem(set->renderer), "paint.glsl:4:");
    assert_color(set, -0.5f, 0.5f, reel_v3(0.5f, 0, 0));
    show_shader(set, "void paint() {}");
    assert_contains(reel_renderer_problem(set->renderer),
                    "paint.glsl:1:1: it must define void surface(inout Surface s)");
    set->items->material_count = 0;
    set->items->flags = REEL_ITEM_FLAG_UNLIT;
    studio_draw(set);
    assert_null(reel_renderer_problem(set->renderer));
}

static void shaders_move_and_cut_the_shadow_too(void **state) {
    studio *set = *state;
    studio_dress(set, studio_square(set, NULL), "stage { light matt }");
    reel_picture_item *blocker = studio_square(set, NULL);
    blocker->transform = (reel_transform){{-30, 0, 1}, REEL_QUAT_IDENTITY, grey(0.5f)};
    blocker->hidden_from = 1;
    set->picture.sun.intensity = 0.5f / 1.1f;
    set->picture.sun.shadow_distance = 10;
    test_write(set->folder, "slide.glsl",
               "void vertex(inout Vertex v) { v.position.x -= 2.0 * v.origin.x; }");
    test_write(set->folder, "cut.glsl",
               "void surface(inout Surface s) { s.color.a = step(0.0, s.local.y); }");
    const char *text =
        "reach 60\nstage { blend cutout; vertex_shader slide.glsl; shader cut.glsl }";
    show(set, blocker, text);
    assert_null(reel_renderer_problem(set->renderer));
    assert_color(set, 0, 0.25f, grey(0));
    assert_color(set, 0, -0.25f, grey(0.5f));
    assert_color(set, 0.75f, 0.25f, grey(0.5f));
    test_write(set->folder, "slide.glsl", "\nvoid vertex(inout Vertex v) { v.position = 1; }");
    show(set, blocker, text);
    assert_contains(reel_renderer_problem(set->renderer), "slide.glsl:2:");
}

static void in_fog_adding_and_multiplying_fade_to_nothing(void **state) {
    studio *set = *state;
    set->picture.fog = (reel_fog_def){.distance = 1, .color = {0.5f, 0.5f, 0.5f, 1}};
    show(set, studio_square(set, NULL), "stage { blend add }\nstage { blend multiply; color 0 }");
    assert_color(set, 0, 0, grey(HALF));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(each_blend_does_its_arithmetic, set_up),
        cmocka_unit_test_setup(upper_stages_lie_under_glass_and_only_on_what_is_solid, set_up),
        cmocka_unit_test_setup(maps_move_with_time, set_up),
        cmocka_unit_test_setup(a_stage_chooses_how_light_touches_it, set_up),
        cmocka_unit_test_setup(parameters_differ_between_copies_that_share_a_draw_call, set_up),
        cmocka_unit_test_setup(a_node_goes_before_a_named_material_and_that_before_the_whole,
                               set_up),
        cmocka_unit_test_setup(a_shader_that_breaks_names_its_line_and_the_old_one_goes_on, set_up),
        cmocka_unit_test_setup(shaders_move_and_cut_the_shadow_too, set_up),
        cmocka_unit_test_setup(in_fog_adding_and_multiplying_fade_to_nothing, set_up),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
