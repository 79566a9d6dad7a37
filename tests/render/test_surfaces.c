// Colours, textures, alpha and faces, without light.
#include "studio.h"

#define RED reel_v3(1, 0, 0)
#define GREEN reel_v3(0, 1, 0)
#define BLUE reel_v3(0, 0, 1)

static const uint32_t quarters[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff, 0x80808000};

static reel_picture_item *unlit_square(studio *set, reel_model **model) {
    reel_picture_item *item = studio_square(set, model);
    item->flags = REEL_ITEM_FLAG_UNLIT;
    return item;
}

// Returns the material, whose base colour map is `quarters`. `slot` must outlive the model.
static reel_material *textured_square(studio *set, reel_image **slot, reel_model **model) {
    unlit_square(set, model);
    *slot = studio_image(2, 2, quarters);
    (*model)->images = slot;
    (*model)->image_count = 1;
    reel_material *material = (*model)->materials;
    material->base_color_map.image = 0;
    material->base_color_map.nearest = true;
    return material;
}

static void unlit_colours_arrive_unchanged(void **state) {
    studio *set = *state;
    reel_model *model;
    studio_square(set, &model)->tint = reel_color_to_linear(reel_rgb(0xf08010));
    model->materials->unlit = true;
    set->picture.sky.exposure = 3;
    for (int quality = REEL_QUALITY_LOW; quality <= REEL_QUALITY_MEDIUM; quality++) {
        set->frame.quality = quality;
        studio_draw(set);
        assert_near(set->image->pixels[0], 0xf0, 1);
        assert_near(set->image->pixels[1], 0x80, 1);
        assert_near(set->image->pixels[2], 0x10, 1);
        assert_int_equal(set->image->pixels[3], 255);
    }
}

static void factors_vertex_colours_and_tints_multiply(void **state) {
    studio *set = *state;
    reel_model *model;
    reel_vec4 colors[] = {{0, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}, {0, 1, 1, 1}};
    reel_vec4 node_tint = {1, 1, 0.5f, 1};
    reel_picture_item *item = unlit_square(set, &model);
    model->meshes->primitives->colors = colors;
    model->materials->base_color = (reel_vec4){1, 0.5f, 1, 0.1f};
    item->tint = (reel_vec4){1, 0.5f, 0.8f, 1};
    item->first_node_tint = 0;
    set->picture.node_tints = &node_tint;
    set->picture.node_tint_count = 1;
    studio_draw(set);
    assert_color(set, 0.5f, 0, reel_v3((studio_pixel_center(set, 0.5f, 0).x + 1) / 2, 0.25f, 0.4f));

    node_tint.w = 0;
    studio_draw(set);
    assert_color(set, 0.5f, 0, grey(0));
    assert_int_equal(reel_renderer_stats(set->renderer).visible_items, 0);
}

static void textures_are_upright_srgb_and_opaque(void **state) {
    static reel_image *slot;
    studio *set = *state;
    reel_model *model;
    textured_square(set, &slot, &model);
    studio_draw(set);
    assert_color(set, -0.1f, 0.1f, RED);
    assert_color(set, 0.1f, 0.1f, GREEN);
    assert_color(set, -0.1f, -0.1f, BLUE);
    assert_color(set, 0.1f, -0.1f, grey(0.2159f));

    set->items[0].tint.w = 0.5f;
    studio_draw(set);
    assert_color(set, 0.1f, -0.1f, grey(0.2159f / 2));
}

static void textures_follow_their_set_transform_and_wrapping(void **state) {
    static reel_image *slot;
    studio *set = *state;
    reel_model *model;
    reel_texture_use *map = &textured_square(set, &slot, &model)->base_color_map;
    reel_vec2 second[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    model->meshes->primitives->uvs[1] = second;
    // u' = 1 + v runs from 1 at the bottom to 2 at the top, and v' = u.
    *map = (reel_texture_use){0, 1, .nearest = true, .transform = {0, 1, 1, 0, 1, 0}};
    const reel_vec3 bottom[] = {RED, GREEN, GREEN}, top[] = {GREEN, GREEN, RED};
    for (int wrap = REEL_WRAP_REPEAT; wrap <= REEL_WRAP_MIRROR; wrap++) {
        map->wrap_u = wrap;
        studio_draw(set);
        assert_color(set, -0.5f, -0.5f, bottom[wrap]);
        assert_color(set, -0.5f, 0.5f, top[wrap]);
    }
}

static void a_mask_cuts_at_its_cutoff(void **state) {
    static reel_image *slot;
    studio *set = *state;
    reel_model *model;
    reel_material *material = textured_square(set, &slot, &model);
    material->alpha_mode = REEL_ALPHA_MODE_MASK;
    material->base_color.w = 0.6f;
    studio_draw(set);
    assert_color(set, -0.5f, 0.5f, RED);
    assert_color(set, 0.5f, -0.5f, grey(0));
    material->alpha_cutoff = 0.7f;
    studio_draw(set);
    assert_color(set, -0.5f, 0.5f, grey(0));
}

static void a_masks_edge_is_smoothed(void **state) {
    studio *set = *state;
    reel_model *model;
    reel_vec4 colors[] = {{1, 1, 1, 0}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 0}};
    unlit_square(set, &model);
    model->meshes->primitives->colors = colors;
    model->materials->alpha_mode = REEL_ALPHA_MODE_MASK;
    model->materials->alpha_cutoff = 0.5f + 0.4f / STUDIO_SIZE;
    set->frame.quality = REEL_QUALITY_MEDIUM;
    studio_draw(set);
    assert_color(set, -0.025f, 0, grey(0));
    assert_near(studio_color(set, 0.025f, 0).x, 0.6, 0.2);
    assert_color(set, 0.075f, 0, grey(1));
}

static void an_items_texture_repeats_and_cuts_out(void **state) {
    studio *set = *state;
    reel_picture_item *item = unlit_square(set, NULL);
    item->texture = ++set->last_id;
    reel_assets_add_image(set->assets, item->texture, studio_image(2, 2, quarters));
    item->texture_repeat = (reel_vec2){2, 1};
    item->flags |= REEL_ITEM_FLAG_NEAREST;
    studio_draw(set);
    assert_color(set, -0.1f, 0.1f, GREEN);
    assert_color(set, 0.1f, 0.1f, RED);
    assert_color(set, 0.9f, -0.1f, grey(0));
}

static void blending_is_linear_and_from_back_to_front(void **state) {
    studio *set = *state;
    reel_picture_item *front = unlit_square(set, NULL);
    reel_picture_item *solid = studio_copy(set, front), *back = studio_copy(set, front);
    reel_picture_item *middle = unlit_square(set, NULL);
    front->tint = (reel_vec4){1, 0, 0, 0.5f};
    middle->tint = (reel_vec4){0, 1, 0, 0.5f};
    back->tint = (reel_vec4){0, 0, 1, 0.5f};
    front->transform.position.z = 2;
    middle->transform.position.z = 1;
    solid->transform.position = reel_v3(1, 0, 1.5f);
    studio_draw(set);
    assert_color(set, -0.5f, 0, reel_v3(0.5f, 0.25f, 0.125f));
    assert_color(set, 0.5f, 0, reel_v3(1, 0.5f, 0.5f));
}

static void backs_are_drawn_only_if_double_sided(void **state) {
    studio *set = *state;
    reel_model *model;
    reel_picture_item *item = unlit_square(set, &model);
    item->transform.scale.x = -1;
    studio_draw(set);
    assert_color(set, 0, 0, grey(1)); // a mirror image still faces the camera
    item->transform.rotation = reel_quat_euler((float)REEL_PI, 0, 0);
    studio_draw(set);
    assert_color(set, 0, 0, grey(0));
    model->materials->double_sided = true;
    studio_draw(set);
    assert_color(set, 0, 0, grey(1));
}

static void points_and_lines_are_drawn(void **state) {
    studio *set = *state;
    for (int topology = REEL_TOPOLOGY_LINES; topology <= REEL_TOPOLOGY_POINTS; topology++) {
        reel_model *model;
        set->picture.item_count = 0;
        studio_square(set, &model)->transform.scale = grey(0.525f);
        reel_primitive *primitive = model->meshes->primitives;
        primitive->topology = topology;
        primitive->index_count = 2;
        primitive->normals = NULL;
        studio_draw(set);
        assert_color(set, 0, -0.525f, grey(topology == REEL_TOPOLOGY_LINES));
        assert_near(studio_covered(set).max.x, 0.55, 0.051);
        assert_near(studio_covered(set).max.y, -0.5, 0.051);
    }
}

static void debug_lines_are_faint_where_they_are_hidden(void **state) {
    studio *set = *state;
    reel_picture_item *wall = unlit_square(set, NULL);
    wall->tint = (reel_vec4){0, 0, 0, 1};
    wall->transform.position = reel_v3(1, 0, 1);
    reel_picture_line line = {{-0.5f, 0.525f, 0}, {0.5f, 0.525f, 0}, {0, 1, 0, 1}};
    set->picture.lines = &line;
    set->picture.line_count = 1;
    studio_draw(set);
    assert_covers(set, -0.5f, 0.5f, 0.5f, 0.55f);
    assert_color(set, -0.25f, 0.525f, GREEN);
    assert_color(set, 0.25f, 0.525f, reel_v3(0, 0.15f, 0));
}

static void edges_are_smoothed_in_linear_light(void **state) {
    studio *set = *state;
    unlit_square(set, NULL)->transform.position.x = -1 + 1.0f / STUDIO_SIZE;
    set->frame.quality = REEL_QUALITY_MEDIUM;
    studio_draw(set);
    assert_color(set, 0.01f, 0, grey(0.5f));
}

static void fog_thickens_from_its_start_to_its_distance(void **state) {
    studio *set = *state;
    reel_picture_item *item = unlit_square(set, NULL);
    item->tint = (reel_vec4){1, 0, 0, 1};
    set->picture.fog = (reel_fog_def){.distance = 30, .start = 10, .color = {0, 0, 1, 1}};
    const float distances[] = {9, 20, 31}, shares[] = {0, 0.5f, 1};
    for (int i = 0; i < 3; i++) {
        item->transform.position.z = 5 - distances[i];
        studio_draw(set);
        assert_color(set, 0.5f, 0.5f, reel_v3(1 - shares[i], 0, shares[i]));
    }
}

static void fog_without_a_colour_hides_things_in_the_sky(void **state) {
    studio *set = *state;
    set->picture.sky = (reel_sky_def){{0, 0, 1, 1}, {1, 1, 1, 1}, {1, 0, 0, 1}, 1, 1};
    set->picture.fog.distance = 4;
    studio_draw(set);
    reel_vec3 above = studio_color(set, 0.3f, 0.8f), below = studio_color(set, 0.3f, -0.8f);
    assert_true(above.x < 0.5f && above.z > 0.98f && below.x > 0.98f && below.z < 0.6f);
    unlit_square(set, NULL);
    studio_draw(set);
    assert_color(set, 0.3f, 0.8f, above);
    assert_color(set, 0.3f, -0.8f, below);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(unlit_colours_arrive_unchanged),
        STUDIO_TEST(factors_vertex_colours_and_tints_multiply),
        STUDIO_TEST(textures_are_upright_srgb_and_opaque),
        STUDIO_TEST(textures_follow_their_set_transform_and_wrapping),
        STUDIO_TEST(a_mask_cuts_at_its_cutoff),
        STUDIO_TEST(a_masks_edge_is_smoothed),
        STUDIO_TEST(an_items_texture_repeats_and_cuts_out),
        STUDIO_TEST(blending_is_linear_and_from_back_to_front),
        STUDIO_TEST(backs_are_drawn_only_if_double_sided),
        STUDIO_TEST(points_and_lines_are_drawn),
        STUDIO_TEST(debug_lines_are_faint_where_they_are_hidden),
        STUDIO_TEST(edges_are_smoothed_in_linear_light),
        STUDIO_TEST(fog_thickens_from_its_start_to_its_distance),
        STUDIO_TEST(fog_without_a_colour_hides_things_in_the_sky),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
