// The experiments, and the capture of a frame's draw calls.
#include <string.h>

#include <epoxy/gl.h>
#include <reel/probe.h>

#include "studio.h"

static void draw_with(studio *set, reel_render_probe probe) {
    set->frame.probe = &probe;
    studio_draw(set);
    set->frame.probe = NULL;
}

static reel_picture_item *add_square(studio *set, float x, float z, float scale) {
    reel_model *model;
    reel_picture_item *item = studio_square(set, &model);
    model->materials[0].unlit = true;
    model->meshes[0].name = scale < 1 ? "small" : "large";
    item->transform.position = reel_v3(x, 0, z);
    item->transform.scale = reel_v3(scale, scale, 1);
    return item;
}

// It has four upright stripes, red first and then blue, and `side` texels across.
static void add_texture(studio *set, reel_picture_item *item, int side) {
    static uint32_t texels[160 * 160];
    for (int i = 0; i < side * side; i++)
        texels[i] = i % side / (side / 4) % 2 ? 0x0000ffff : 0xff0000ff;
    item->texture = ++set->last_id;
    reel_assets_add_image(set->assets, item->texture, studio_image(side, side, texels));
}

static void experiments_leave_things_out_and_end_cleanly(void **state) {
    studio *set = *state;
    add_texture(set, add_square(set, 0, 0, 1), 16);
    studio_draw(set);
    assert_true(reel_renderer_costs(set->renderer).made_count > 0);
    draw_with(set, (reel_render_probe){{.tiny_textures = true}});
    assert_color(set, -0.75f, 0, reel_v3(0.5f, 0, 0.5f));
    draw_with(set, (reel_render_probe){{.no_draws = true}});
    assert_color(set, 0, 0, grey(0));
    draw_with(set, (reel_render_probe){{.one_pixel = true}});
    assert_covers(set, -1, -1, -0.95f, -0.95f);
    draw_with(set, (reel_render_probe){{.wireframe = true}});
    assert_color(set, 0.5f, 0, grey(0));
    assert_true(studio_covered(set).max.x > 0.9f);
    studio_draw(set);
    assert_color(set, -0.75f, 0, reel_v3(1, 0, 0));
    assert_int_equal(reel_renderer_costs(set->renderer).made_count, 0);
}

static void overdraw_counts_layers(void **state) {
    studio *set = *state;
    add_square(set, -0.25f, 0, 0.5f)->tint.w = 0.5f;
    add_square(set, 0.25f, 1, 0.5f)->tint.w = 0.5f;
    draw_with(set, (reel_render_probe){{.overdraw = true}});
    reel_vec3 once = studio_color(set, -0.5f, 0);
    assert_color(set, 0, 0.9f, grey(1));
    assert_true(once.z < 0.5f);
    assert_color(set, 0, 0, reel_vec3_mul(once, once));
}

static void texel_density_goes_from_blue_to_yellow(void **state) {
    studio *set = *state;
    reel_picture_item *item = add_square(set, 0, 0, 1);
    const int sides[] = {STUDIO_SIZE / 2, STUDIO_SIZE * 2, STUDIO_SIZE * 4};
    for (int i = 0; i < REEL_COUNT(sides); i++) {
        add_texture(set, item, sides[i]);
        draw_with(set, (reel_render_probe){{.texel_density = true}});
        reel_vec3 seen = studio_color(set, 0.1f, 0.1f);
        assert_int_equal(seen.z > seen.y ? 0 : seen.y > seen.x ? 1 : 2, i);
    }
}

static int find_call(const studio *set, const char *mesh, reel_draw_call *found) {
    int count;
    const reel_draw_call *calls = reel_renderer_calls(set->renderer, &count);
    for (int i = 0; i < count; i++) {
        *found = calls[i];
        if (strcmp(calls[i].mesh, mesh) == 0 && strcmp(calls[i].kind, "mesh") == 0)
            return i + 1;
    }
    fail_msg("no call draws '%s'", mesh);
    return 0;
}

static void calls_are_listed_described_and_scrubbed(void **state) {
    studio *set = *state;
    studio_draw(set);
    int64_t bytes = reel_renderer_costs(set->renderer).texture_bytes;
    add_texture(set, add_square(set, 0, 0, 1), 16);
    add_square(set, 0, 1, 0.5f)->tint = (reel_vec4){0, 1, 0, 0.99f};
    draw_with(set, (reel_render_probe){.captures = true});
    assert_true(reel_renderer_costs(set->renderer).texture_bytes >= bytes + 16 * 16 * 4);
    reel_draw_call call;
    int small = find_call(set, "small", &call);
    assert_int_equal(call.pixels, epoxy_is_desktop_gl() ? STUDIO_SIZE * STUDIO_SIZE / 4 : -1);
    assert_true(call.triangles == 2 && call.seconds > 0);
    assert_string_equal(call.shader, "surface");
    int large = find_call(set, "large", &call);
    assert_true(large < small);

    draw_with(set, (reel_render_probe){.chosen = large, .stops = true});
    assert_color(set, -0.25f, 0, reel_v3(0, 0, 1));
    const reel_call_details *details = reel_renderer_call_details(set->renderer);
    assert_contains(details->features, "BASE_MAP");
    assert_contains(details->uniforms, "u_to_clip\t1  0  0  0\n");
    assert_string_equal(details->textures[0].name, "u_base_map");
    reel_image *copy = reel_renderer_read_texture(set->renderer, details->textures[0].id, 16, NULL);
    assert_memory_equal(copy->pixels, ((uint8_t[]){255, 0, 0, 255}), 4);
    reel_image_destroy(copy);
    draw_with(set, (reel_render_probe){.chosen = small, .marks = true});
    assert_true(studio_color(set, 0, 0).y < 0.2f);
    assert_color(set, 0.75f, 0, reel_v3(0, 0, 1));
}

static void the_drivers_errors_are_passed_on(void **state) {
    studio *set = *state;
    reel_error message;
    if (!epoxy_has_gl_extension("GL_KHR_debug"))
        skip();
    while (reel_renderer_next_message(set->renderer, &message))
        continue;
    glEnable(GL_TRIANGLES);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    assert_true(reel_renderer_next_message(set->renderer, &message));
    assert_contains(message.message, "OpenGL error: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(experiments_leave_things_out_and_end_cleanly),
        STUDIO_TEST(overdraw_counts_layers),
        STUDIO_TEST(texel_density_goes_from_blue_to_yellow),
        STUDIO_TEST(calls_are_listed_described_and_scrubbed),
        STUDIO_TEST(the_drivers_errors_are_passed_on),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
