// Mirrors, cameras with a texture, and split screens.
#include "studio.h"

#include <reel/drawing.h>
#include <reel/hash.h>

#define RED reel_v3(1, 0, 0)
#define GREEN reel_v3(0, 1, 0)
#define BLUE reel_v3(0, 0, 1)
#define MIRROR "stage { mirror true }"

static reel_picture_item *add_block(studio *set, reel_vec3 position, float size, reel_vec3 color) {
    reel_picture_item *block = studio_shape(set, REEL_SHAPE_BOX, position, grey(size));
    block->tint = (reel_vec4){color.x, color.y, color.z, 1};
    block->flags = REEL_ITEM_FLAG_UNLIT;
    return block;
}

static int count_views(studio *set) {
    studio_draw(set);
    return reel_renderer_stats(set->renderer).views;
}

// The camera is 5 m from the mirror, so it sees what is beside it at half of the mirror's scale.
static void the_mirror_shows_the_player_and_nothing_behind_itself(void **state) {
    studio *set = *state;
    set->picture.cameras[0].height = 0;
    set->picture.cameras[0].fov = 2 * atanf(0.2f);
    reel_picture_item *mirror =
        studio_shape(set, REEL_SHAPE_BOX, reel_v3(0, 0, -0.05f), reel_v3(1.8f, 1.8f, 0.1f));
    studio_dress(set, mirror, MIRROR);
    add_block(set, reel_v3(0, 0, 4.7f), 0.5f, RED)->hidden_from = 1;
    add_block(set, reel_v3(1.2f, 1, 5), 0.6f, GREEN);
    add_block(set, reel_v3(0, 0, -2), 1, BLUE);
    for (int quality = REEL_QUALITY_LOW; quality <= REEL_QUALITY_MEDIUM; quality++) {
        set->frame.quality = quality;
        assert_int_equal(count_views(set), 2);
        assert_color(set, 0, 0, RED);
        assert_color(set, 0.62f, 0.52f, GREEN);
        assert_color(set, -0.62f, 0.52f, grey(0));
    }
    assert_covers(set, -0.13f, -0.13f, 0.77f, 0.67f);
    mirror->tint = (reel_vec4){0.5f, 0.5f, 0.5f, 1};
    studio_draw(set);
    assert_color(set, 0, 0, reel_v3(0.5f, 0, 0));

    // A camera that is no player's sees the body in front of it.
    set->frame.camera = set->picture.cameras;
    set->picture.cameras[0].near_clip = 0.01f;
    studio_draw(set);
    assert_color(set, 0.62f, 0.52f, RED);
    mirror->transform.position.x = 50;
    assert_int_equal(count_views(set), 1);
}

// A wall crosses the slanted mirror at z = 0, and only its part in front is reflected.
static void a_slanted_mirror_turns_the_view_and_clips_at_its_face(void **state) {
    studio *set = *state;
    reel_picture_item *mirror = studio_square(set, NULL);
    mirror->transform.rotation = reel_quat_euler((float)REEL_PI / 4, 0, 0);
    mirror->transform.scale.x = 1.4f;
    studio_dress(set, mirror, MIRROR);
    add_block(set, reel_v3(6, 0.5f, -0.5f), 0.4f, GREEN);
    reel_picture_item *wall = add_block(set, reel_v3(0, -0.5f, 0), 0.8f, BLUE);
    wall->transform.scale.x = 0.01f;
    wall->hidden_from = 1;
    studio_draw(set);
    assert_color(set, 0.5f, 0.5f, GREEN);
    assert_color(set, -0.5f, 0.5f, grey(0));
    assert_color(set, -0.22f, -0.5f, BLUE);
    assert_color(set, 0.22f, -0.5f, grey(0));
}

static void mirrors_in_one_plane_share_a_view_and_facing_ones_end(void **state) {
    studio *set = *state;
    reel_picture_item *left = studio_square(set, NULL);
    left->transform = (reel_transform){{-0.5f, 0, 0}, REEL_QUAT_IDENTITY, grey(0.5f)};
    studio_dress(set, left, MIRROR);
    reel_picture_item *right = studio_copy(set, left);
    right->transform.position.x = 0.5f;
    add_block(set, reel_v3(0, 0, 7), 1.6f, GREEN);
    assert_int_equal(count_views(set), 2);
    assert_color(set, -0.5f, 0, GREEN);
    assert_color(set, 0.5f, 0, GREEN);
    right->transform.position.z = 1;
    assert_int_equal(count_views(set), 3);
    assert_color(set, 0.5f, 0, GREEN);

    right->transform =
        (reel_transform){{-0.5f, 0, 6}, reel_quat_euler((float)REEL_PI, 0, 0), grey(0.5f)};
    assert_int_equal(count_views(set), 2);
    set->frame.quality = REEL_QUALITY_HIGH;
    assert_int_equal(count_views(set), 3);
}

// It looks at a green block in the top left of its view and a half-red one in the bottom right.
static reel_picture_feed *add_feed(studio *set) {
    reel_picture_feed *feed = &set->picture.feeds[set->picture.feed_count++];
    *feed = (reel_picture_feed){1, ++set->last_id, reel_hash_text(0, "watcher"),
                                set->picture.cameras[0]};
    feed->camera.position.x = 100;
    reel_assets_add_image(set->assets, feed->image, reel_image_create(32, 32, NULL));
    add_block(set, reel_v3(99.5f, 0.5f, 0), 0.8f, GREEN);
    add_block(set, reel_v3(100.5f, -0.5f, 0), 0.8f, reel_v3(0.5f, 0, 0));
    return feed;
}

static void check_feed(const studio *set) {
    assert_color(set, -0.5f, 0.5f, GREEN);
    assert_color(set, 0.5f, -0.5f, reel_v3(0.5f, 0, 0));
    assert_color(set, 0.5f, 0.5f, grey(0));
}

static void a_camera_shows_on_surfaces_and_sprites_and_only_costs_then(void **state) {
    studio *set = *state;
    reel_picture_feed *feed = add_feed(set);
    assert_int_equal(count_views(set), 1);
    reel_picture_item *screen = studio_square(set, NULL);
    screen->flags = REEL_ITEM_FLAG_UNLIT;
    screen->texture = feed->image;
    assert_int_equal(count_views(set), 2);
    check_feed(set);
    screen->texture = 0;
    studio_dress(set, screen, "stage { camera watcher }");
    studio_draw(set);
    check_feed(set);
    screen->transform.position.y = 50;
    assert_int_equal(count_views(set), 1);

    reel_drawing *drawing = set->picture.drawing = reel_drawing_create();
    reel_drawing_fill(drawing, &(reel_figure_def){.color = {0, 0, 1, 1}});
    reel_drawing_sprite(
        drawing, feed->image, (reel_vec2){0, 0},
        &(reel_sprite_def){.source = {0, 0, 32, 32}, .size = {STUDIO_SIZE, STUDIO_SIZE}});
    assert_int_equal(count_views(set), 1);
    check_feed(set);
    reel_drawing_destroy(drawing);
}

static void a_camera_keeps_its_rate_may_see_itself_and_frees_its_texture(void **state) {
    studio *set = *state;
    reel_picture_item *screen = studio_square(set, NULL);
    screen->flags = REEL_ITEM_FLAG_UNLIT;
    reel_picture_feed *feed = add_feed(set);
    screen->texture = feed->image;
    feed->rate = 10;
    assert_int_equal(count_views(set), 2);
    set->picture.time = 0.09;
    assert_int_equal(count_views(set), 1);
    check_feed(set);

    // It now sees its own screen, which it turns upside down.
    set->picture.time = 0.11;
    feed->camera.position.x = 0;
    feed->camera.rotation = (reel_quat){0, 0, 1, 0};
    assert_int_equal(count_views(set), 2);
    assert_color(set, 0.5f, -0.5f, GREEN);
    int objects = reel_renderer_stats(set->renderer).gl_objects;
    set->picture.feed_count = 0;
    screen->texture = 0;
    studio_draw(set);
    assert_true(reel_renderer_stats(set->renderer).gl_objects < objects);
}

static void each_player_has_a_part_of_the_screen(void **state) {
    static const reel_vec3 colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}};
    static const struct {
        int players;
        reel_split split;
        int quarters[4];
    } cases[] = {
        {1, REEL_SPLIT_STACKED, {0, 0, 0, 0}},      {2, REEL_SPLIT_STACKED, {0, 0, 1, 1}},
        {2, REEL_SPLIT_SIDE_BY_SIDE, {0, 1, 0, 1}}, {3, REEL_SPLIT_STACKED, {0, 0, 1, 2}},
        {3, REEL_SPLIT_SIDE_BY_SIDE, {0, 1, 0, 2}}, {4, REEL_SPLIT_SIDE_BY_SIDE, {0, 1, 2, 3}}};
    studio *set = *state;
    for (int player = 0; player < 4; player++) {
        set->picture.cameras[player] = set->picture.cameras[0];
        set->picture.cameras[player].position.x = 100.0f * (float)player;
        add_block(set, reel_v3(100.0f * (float)player, 0, -9), 9, colors[player]);
    }
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        set->picture.split_players = cases[i].players;
        set->picture.split = cases[i].split;
        assert_int_equal(count_views(set), cases[i].players);
        for (int quarter = 0; quarter < 4; quarter++)
            assert_color(set, quarter % 2 - 0.5f, quarter < 2 ? 0.5f : -0.5f,
                         colors[cases[i].quarters[quarter]]);
    }
    assert_color(set, 0, 0.5f, grey(0));

    // An overlay spans the frame, and a free camera has all of it.
    reel_drawing *overlay = reel_drawing_create();
    reel_drawing_rect(overlay, (reel_vec2){15, 15}, (reel_vec2){10, 10}, NULL);
    set->frame.overlay = overlay;
    studio_draw(set);
    assert_color(set, 0, 0, grey(1));
    assert_color(set, -0.5f, 0.5f, colors[0]);
    set->frame.camera = &set->picture.cameras[2];
    assert_int_equal(count_views(set), 1);
    assert_color(set, -0.5f, 0.5f, colors[2]);
    reel_drawing_destroy(overlay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_mirror_shows_the_player_and_nothing_behind_itself),
        STUDIO_TEST(a_slanted_mirror_turns_the_view_and_clips_at_its_face),
        STUDIO_TEST(mirrors_in_one_plane_share_a_view_and_facing_ones_end),
        STUDIO_TEST(a_camera_shows_on_surfaces_and_sprites_and_only_costs_then),
        STUDIO_TEST(a_camera_keeps_its_rate_may_see_itself_and_frees_its_texture),
        STUDIO_TEST(each_player_has_a_part_of_the_screen),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
