// Cameras, interpolation, skins, morphs, batching, the life of GPU objects, and misuse.
#include "studio.h"

// A white square from -0.2 to 0.2.
static reel_picture_item *marker(studio *set, reel_model **model) {
    reel_picture_item *item = studio_square(set, model);
    item->flags = REEL_ITEM_FLAG_UNLIT;
    item->transform.scale = grey(0.2f);
    return item;
}

static reel_mat4 moved_by(float x, float y) {
    return reel_transform_matrix(&(reel_transform){{x, y, 0}, {0, 0, 0, 1}, {1, 1, 1}});
}

static void perspective_divides_by_distance(void **state) {
    studio *set = *state;
    marker(set, NULL)->transform.position = reel_v3(0.2f, 0.4f, 3);
    reel_picture_camera *camera = &set->picture.cameras[2];
    *camera = set->picture.cameras[0];
    camera->height = 0;
    camera->fov = 2 * atanf(0.5f);
    set->frame.player = 2;
    set->frame.width = 2 * STUDIO_SIZE;
    studio_draw(set);
    assert_covers(set, 0, 0.2f, 0.2f, 0.6f);
    camera->far_clip = 1.9f;
    studio_draw(set);
    assert_color(set, 0.1f, 0.4f, grey(0));
}

static void a_fitted_sphere_stays_in_a_narrow_frame(void **state) {
    studio *set = *state;
    studio_shape(set, REEL_SHAPE_SPHERE, grey(0), grey(2))->flags = REEL_ITEM_FLAG_UNLIT;
    reel_picture_camera camera = set->picture.cameras[0];
    camera.fov = 2 * asinf(0.2f);
    camera.fit_radius = 1;
    camera.distance = 5;
    set->frame.camera = &camera;
    set->frame.height = 2 * STUDIO_SIZE;
    for (int height = 0; height <= 2; height += 2) {
        camera.height = (float)height;
        studio_draw(set);
        assert_covers(set, -1, -0.5f, 1, 0.5f);
    }
}

static void items_glide_unless_cut_or_new(void **state) {
    studio *set = *state;
    reel_picture_item *item = marker(set, NULL);
    item->transform.position.x = -0.8f;
    studio_tick(set);
    item->transform.position.x = 0.8f;
    item->transform.scale.y = 0.6f;
    set->frame.blend = 0.25f;
    studio_draw(set);
    assert_covers(set, -0.6f, -0.3f, -0.2f, 0.3f);
    item->flags |= REEL_ITEM_FLAG_CUT;
    studio_draw(set);
    assert_covers(set, 0.6f, -0.6f, 1, 0.6f);
    item->flags = REEL_ITEM_FLAG_UNLIT;
    item->key++;
    studio_draw(set);
    assert_covers(set, 0.6f, -0.6f, 1, 0.6f);
}

static void items_and_nodes_turn_without_shrinking(void **state) {
    studio *set = *state;
    reel_picture_item *item = marker(set, NULL);
    item->transform.scale = grey(0.6f);
    item->transform.rotation = reel_quat_euler(0, 0, -0.75f);
    studio_tick(set);
    reel_quat end = reel_quat_euler(0, 0, 0.75f);
    item->transform.rotation = (reel_quat){-end.x, -end.y, -end.z, -end.w};
    set->frame.blend = 0.5f;
    studio_draw(set);
    assert_covers(set, -0.6f, -0.6f, 0.6f, 0.6f);

    reel_mat4 before = reel_transform_matrix(&set->previous_items[0].transform);
    reel_mat4 after = reel_transform_matrix(&item->transform);
    item->transform = REEL_TRANSFORM_IDENTITY;
    item->first_matrix = 0;
    set->picture.matrices = &before;
    set->picture.matrix_count = 1;
    studio_tick(set);
    set->picture.matrices = &after;
    studio_draw(set);
    assert_covers(set, -0.6f, -0.6f, 0.6f, 0.6f);
}

static void the_camera_glides_unless_cut_even_far_from_the_origin(void **state) {
    studio *set = *state;
    reel_picture_camera *camera = &set->picture.cameras[0];
    camera->position.x = marker(set, NULL)->transform.position.x = 100000;
    studio_tick(set);
    camera->position.x += 0.5f;
    set->frame.blend = 0.5f;
    studio_draw(set);
    assert_covers(set, -0.45f, -0.2f, -0.05f, 0.2f);
    camera->cut = true;
    studio_draw(set);
    assert_covers(set, -0.7f, -0.2f, -0.3f, 0.2f);
}

static void eight_joints_pull_on_each_instance(void **state) {
    enum {
        JOINTS = 8,
        NODES = JOINTS + 1
    };
    studio *set = *state;
    reel_model *model;
    reel_picture_item *item = marker(set, &model);
    reel_node nodes[NODES] = {model->nodes[0]};
    reel_mat4 binds[JOINTS], matrices[2 * NODES] = {moved_by(50, 50)};
    int joint_nodes[JOINTS];
    uint16_t joints[4 * JOINTS];
    float weights[4 * JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        nodes[1 + i] = (reel_node){.parent = -1, .mesh = -1, .skin = -1, .light = -1};
        joint_nodes[i] = 1 + i;
        binds[i] = moved_by(20, 0);
        matrices[1 + i] = moved_by(i == 0 ? 8 : 0, i == 7 ? 16 : 0);
        matrices[NODES + 1 + i] = moved_by(i == 4 ? -16 : 0, 0);
    }
    for (int i = 0; i < 4 * JOINTS; i++) {
        joints[i] = i % JOINTS;
        weights[i] = 1.0f / JOINTS;
    }
    reel_primitive *primitive = model->meshes->primitives;
    primitive->influences = JOINTS;
    primitive->joints = joints;
    primitive->weights = weights;
    nodes[0].skin = 0;
    model->nodes = nodes;
    model->node_count = NODES;
    model->skins = &(reel_skin){JOINTS, joint_nodes, binds};
    model->skin_count = 1;
    set->picture.matrices = matrices;
    set->picture.matrix_count = 2 * NODES;
    item->first_matrix = 0;
    item->transform.position.x = -4; // unskinned, it would be culled
    studio_draw(set);
    assert_covers(set, 0, 0.2f, 0.4f, 0.6f);

    studio_copy(set, item)->first_matrix = NODES;
    studio_draw(set);
    assert_covers(set, -0.6f, -0.2f, 0.4f, 0.6f);
    assert_int_equal(reel_renderer_stats(set->renderer).scene.draw_calls, 2);
}

static void morphs_add_up_and_glide(void **state) {
    studio *set = *state;
    reel_model *model;
    reel_picture_item *item = marker(set, &model);
    reel_vec3 slide[] = {{20, 0, 0}, {20, 0, 0}, {20, 0, 0}, {20, 0, 0}};
    reel_vec3 grow[] = {{0}, {0}, {0, 4, 0}, {0, 4, 0}};
    reel_morph_target targets[] = {{slide}, {NULL}, {grow}};
    float rest[] = {1, 1, 0.5f}, weights[] = {1.2f, 0, 0};
    model->meshes->target_count = model->weight_count = 3;
    model->meshes->primitives->targets = targets;
    model->weights = rest;
    model->nodes->first_weight = 0;
    item->transform.position.x = -4;
    studio_draw(set);
    assert_covers(set, -0.2f, -0.2f, 0.2f, 0.6f);

    studio_tick(set);
    item->first_weight = 0;
    set->picture.weights = weights;
    set->picture.weight_count = 3;
    set->frame.blend = 0.5f;
    studio_draw(set);
    assert_covers(set, 0.2f, -0.2f, 0.6f, 0.4f);
}

static void copies_share_a_call_and_the_unseen_cost_none(void **state) {
    studio *set = *state;
    const reel_picture_item *kinds[] = {marker(set, NULL), marker(set, NULL)};
    for (int i = 0; i < 200; i++) {
        reel_picture_item *item = studio_copy(set, kinds[i % 2]);
        item->tint.x = (float)i / 200;
        item->transform.position = reel_v3(i < 100 ? 1.19f : 1.21f, 0, (float)-i / 10);
    }
    marker(set, NULL)->transform.position.z = 6;
    marker(set, NULL)->transform.position.y = NAN;
    marker(set, NULL)->model = 0;
    studio_draw(set);
    reel_render_stats stats = reel_renderer_stats(set->renderer);
    assert_int_equal(stats.visible_items, 102);
    assert_int_equal(stats.scene.draw_calls, 2 + 1);
    assert_int_equal(stats.scene.triangles, 2 * 102 + 1);
    assert_int_equal(stats.shadow_passes, 0);
}

static bool keep_none(void *context, reel_asset_id id) {
    (void)context;
    (void)id;
    return false;
}

static void gpu_objects_go_with_their_assets(void **state) {
    studio *set = *state;
    int at_rest = 0;
    for (int level = 0; level < 3; level++) {
        reel_picture_item *item = marker(set, NULL);
        item->texture = ++set->last_id;
        reel_assets_add_image(set->assets, item->texture, studio_image(1, 1, &(uint32_t){~0U}));
        studio_draw(set);
        int loaded = reel_renderer_stats(set->renderer).gl_objects;
        reel_assets_sweep(set->assets, keep_none, NULL);
        studio_draw(set);
        assert_color(set, 0, 0, grey(0));
        at_rest = level == 0 ? loaded - 4 : at_rest;
        assert_int_equal(reel_renderer_stats(set->renderer).gl_objects, at_rest);
    }
}

static void any_size_is_drawn(void **state) {
    studio *set = *state;
    marker(set, NULL);
    const int sizes[][2] = {{1, 1}, {1, 33}, {33, 1}, {1, 1}};
    for (int quality = REEL_QUALITY_AUTO; quality <= REEL_QUALITY_HIGH; quality++) {
        for (int i = 0; i < REEL_COUNT(sizes); i++) {
            set->frame.quality = quality;
            set->frame.width = sizes[i][0];
            set->frame.height = sizes[i][1];
            set->items[0].transform.scale = grey(40);
            studio_draw(set);
            assert_color(set, 0, 0, grey(1));
        }
    }
    // Without a GPU, this is drawn smaller and enlarged.
    set->frame =
        (reel_frame){set->assets, NULL, &set->picture, 1, 701, 701, .quality = REEL_QUALITY_LOW};
    set->items[0].transform.scale = grey(0.5f);
    set->items[0].tint = (reel_vec4){0.2f, 0.4f, 0.6f, 1};
    studio_draw(set);
    assert_covers(set, -0.5f, -0.5f, 0.5f, 0.5f);
    assert_color(set, 0, 0, reel_v3(0.2f, 0.4f, 0.6f));
}

static void expect_failure(studio *set, reel_frame frame, const char *message) {
    reel_error error;
    assert_false(reel_render(set->renderer, &frame, &error));
    assert_contains(error.message, message);
}

static void misuse_is_an_error_and_does_no_harm(void **state) {
    studio *set = *state;
    reel_picture_item *item = marker(set, NULL);
    reel_frame frame = set->frame;
    expect_failure(set, (reel_frame){0}, "no current picture");
    frame.width = 0;
    expect_failure(set, frame, "cannot be 0 x 40");
    frame.width = 1 << 20;
    expect_failure(set, frame, "cannot be 1048576 x 40");
    frame = set->frame;
    frame.player = REEL_MAX_PLAYERS;
    expect_failure(set, frame, "player must be");
    frame.player = 1;
    expect_failure(set, frame, "camera: fov");
    item->first_matrix = 0;
    expect_failure(set, set->frame, "of item 0 reach past");
    assert_null(reel_renderer_read(set->renderer, NULL));
    item->first_matrix = -1;
    studio_draw(set);
    assert_covers(set, -0.2f, -0.2f, 0.2f, 0.2f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(perspective_divides_by_distance),
        STUDIO_TEST(a_fitted_sphere_stays_in_a_narrow_frame),
        STUDIO_TEST(items_glide_unless_cut_or_new),
        STUDIO_TEST(items_and_nodes_turn_without_shrinking),
        STUDIO_TEST(the_camera_glides_unless_cut_even_far_from_the_origin),
        STUDIO_TEST(eight_joints_pull_on_each_instance),
        STUDIO_TEST(morphs_add_up_and_glide),
        STUDIO_TEST(copies_share_a_call_and_the_unseen_cost_none),
        STUDIO_TEST(gpu_objects_go_with_their_assets),
        STUDIO_TEST(any_size_is_drawn),
        STUDIO_TEST(misuse_is_an_error_and_does_no_harm),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
