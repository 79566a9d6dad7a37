// Point and spot lights, their shadows, images and beams, and bloom. The wall at z = 0 only
// scatters, so what it shows has a closed form.
#include "studio.h"

#include <reel/random.h>

#define FORWARD reel_v3(0, 0, 1)
#define UP reel_v3(0, 1, 0)

enum {
    FINE = 100
};

static reel_picture_item *add_wall(studio *set) {
    reel_picture_item *wall = studio_square(set, NULL);
    wall->transform.scale = grey(4);
    studio_dress(set, wall, "stage { light matt }");
    return wall;
}

// It casts a shadow, but the camera does not see it.
static reel_picture_item *add_blocker(studio *set, reel_vec3 position, float half_width,
                                      float half_height) {
    reel_picture_item *blocker = studio_square(set, NULL);
    blocker->transform.position = position;
    blocker->transform.scale = reel_v3(half_width, half_height, 1);
    blocker->hidden_from = 1;
    return blocker;
}

// With an angle, it is a spot that points at the wall.
static reel_picture_light *add_light(studio *set, reel_vec3 position, float strength, float angle) {
    reel_picture_light *light = &set->lights[set->picture.light_count++];
    *light = (reel_picture_light){.key = ++set->last_id,
                                  .position = position,
                                  .rotation = reel_quat_facing(reel_v3(0, 0, -1), UP),
                                  .light = grey(strength),
                                  .range = 12,
                                  .inner_angle = angle * 0.95f,
                                  .outer_angle = angle};
    return light;
}

static reel_vec3 light_at(const reel_picture_light *light, reel_vec3 point) {
    reel_vec3 away = reel_vec3_sub(point, light->position);
    float distance = reel_vec3_length(away), cone = 1;
    if (light->outer_angle > 0) {
        float cosine = reel_vec3_dot(away, reel_quat_rotate(light->rotation, FORWARD)) / distance;
        cone = reel_clamp((cosine - cosf(light->outer_angle)) /
                              (cosf(light->inner_angle) - cosf(light->outer_angle)),
                          0, 1);
    }
    float window = reel_max(1 - powf(distance / light->range, 4), 0);
    return reel_vec3_scale(light->light, window * cone * cone / (distance * distance));
}

static reel_vec3 on_wall(const reel_picture_light *light, reel_vec2 at) {
    reel_vec3 point = {at.x, at.y, 0};
    return reel_vec3_scale(light_at(light, point),
                           light->position.z / reel_vec3_distance(light->position, point));
}

// The share of the first light that reaches a point of the wall.
static float lit_share(const studio *set, float x, float y) {
    return studio_color(set, x, y).x / on_wall(set->lights, studio_pixel_center(set, x, y)).x;
}

static void check_sum_of_lights(const studio *set, bool in_perspective) {
    const reel_picture_camera *camera = set->picture.cameras;
    for (int i = 0; i < STUDIO_SIZE * STUDIO_SIZE; i++) {
        int column = i % STUDIO_SIZE, row = i / STUDIO_SIZE;
        reel_vec2 spot = {(column + 0.5f) * 2 / STUDIO_SIZE - 1,
                          (row + 0.5f) * 2 / STUDIO_SIZE - 1},
                  at = spot;
        if (in_perspective) {
            float tangent = tanf(camera->fov / 2);
            reel_vec3 ray =
                reel_quat_rotate(camera->rotation, reel_v3(spot.x * tangent, spot.y * tangent, -1));
            reel_vec3 hit =
                reel_vec3_add_scaled(camera->position, ray, -camera->position.z / ray.z);
            at = (reel_vec2){hit.x, hit.y};
        }
        reel_vec3 sum = {0};
        for (int light = 0; light < set->picture.light_count; light++)
            sum = reel_vec3_add(sum, on_wall(&set->lights[light], at));
        if (reel_max(sum.x, reel_max(sum.y, sum.z)) < 0.76f)
            assert_color(set, spot.x, spot.y, sum);
    }
}

static void each_pixel_gets_all_of_two_hundred_lights_that_reach_it(void **state) {
    studio *set = *state;
    add_wall(set);
    reel_picture_camera level = set->picture.cameras[0];
    set->frame.quality = REEL_QUALITY_MEDIUM; // more than 16 of them can meet in a cell
    for (int seed = 1; seed <= test_seeds(40); seed++) {
        reel_rng rng = {(uint64_t)seed};
        set->picture.light_count = 0;
        for (int i = 0; i < 200; i++) {
            reel_picture_light *light =
                add_light(set, grey(0), 0, i % 2 ? reel_rng_range(&rng, 0.3f, 1.3f) : 0);
            light->position.x = reel_rng_range(&rng, -2, 2);
            light->position.y = reel_rng_range(&rng, -2, 2);
            light->position.z = reel_rng_range(&rng, 0.1f, 0.2f);
            light->range = reel_rng_range(&rng, 0.2f, 0.4f);
            light->inner_angle = 0;
            light->light = reel_v3(0.002f * (i % 3), 0.003f, 0.001f * (i % 5));
            light->rotation = reel_quat_facing(reel_v3(reel_rng_range(&rng, -1, 1), 0.3f, -1), UP);
        }
        set->picture.cameras[0] = level;
        studio_draw(set);
        check_sum_of_lights(set, false);
        assert_in_range(reel_renderer_stats(set->renderer).visible_lights, 30, 120);

        // From among the lights, at a slant.
        set->picture.cameras[0] = (reel_picture_camera){{0, -1.5f, 0.6f},
                                                        reel_quat_euler(0, 0.85f, 0),
                                                        .fov = 0.9f,
                                                        .near_clip = 0.1f,
                                                        .far_clip = 100};
        studio_draw(set);
        check_sum_of_lights(set, true);
    }
}

static void a_light_moves_between_ticks_unless_it_jumps(void **state) {
    studio *set = *state;
    add_wall(set);
    reel_picture_light *light = add_light(set, reel_v3(-1, 0, 1), 0.2f, 0), between = *light;
    studio_tick(set);
    light->position.x = 1;
    light->light = grey(0.6f);
    set->frame.blend = 0.25f;
    studio_draw(set);
    between.position.x = -0.5f;
    between.light = grey(0.3f);
    assert_color(set, -0.5f, 0, on_wall(&between, studio_pixel_center(set, -0.5f, 0)));
    light->cut = true;
    studio_draw(set);
    assert_color(set, -0.5f, 0, on_wall(light, studio_pixel_center(set, -0.5f, 0)));
}

// A blocker half way to the light shades all x below 0.
static reel_picture_light *stage_edge(studio *set, float angle) {
    add_wall(set);
    add_blocker(set, reel_v3(-1, 0, 2), 1, 2);
    reel_picture_light *light = add_light(set, reel_v3(0, 0, 4), 10, angle);
    light->shadows = true;
    set->frame.width = set->frame.height = FINE;
    return light;
}

// From a tenth to nine tenths of the light.
static float penumbra_width(const studio *set) {
    int count = 0;
    for (int i = 0; i < FINE; i++) {
        float share = lit_share(set, (i + 0.5f) * 2 / FINE - 1, 0);
        count += share > 0.1f && share < 0.9f;
    }
    return (float)count * 2 / FINE;
}

static void a_penumbra_widens_with_softness(void **state) {
    studio *set = *state;
    reel_picture_light *light = stage_edge(set, 0);
    for (int run = 0; run < 3; run++) {
        light->outer_angle = light->inner_angle = run > 0 ? 0.78f : 0;
        light->inner_angle *= 0.9f;
        set->frame.quality = run == 2 ? REEL_QUALITY_MEDIUM : REEL_QUALITY_LOW;
        float widths[3];
        for (int i = 0; i < 3; i++) {
            light->softness = 0.25f * (float)(1 << i);
            studio_draw(set);
            widths[i] = penumbra_width(set);
            assert_near(lit_share(set, -0.8f, 0), 0, 0.01);
            assert_near(lit_share(set, 0.8f, 0), 1, 0.03);
            assert_near(lit_share(set, 0, 0), 0.5, 0.2);
        }
        assert_true(widths[1] > widths[0] * 1.4f);
        assert_near(widths[2] / widths[1], 2, 0.5);
    }
}

static float brightest_share(const studio *set) {
    float brightest = 0;
    for (int i = 0; i < FINE; i++)
        brightest = reel_max(brightest, lit_share(set, (i + 0.5f) * 2 / FINE - 1, 0));
    return brightest;
}

// The whole wall is behind a second blocker, so any light on it has bled through.
static void bleeding_between_two_blockers_falls_with_the_threshold(void **state) {
    studio *set = *state;
    reel_picture_light *light = stage_edge(set, 0.78f);
    add_blocker(set, reel_v3(0, 0, 0.6f), 2, 2);
    light->softness = 0.5f;
    float bled[3];
    for (int i = 0; i < 3; i++) {
        light->bleed_reduction = 0.15f * (float)i;
        studio_draw(set);
        bled[i] = brightest_share(set);
    }
    assert_true(bled[0] > 0.15f);
    assert_near(bled[1], (bled[0] - 0.15f) / 0.85f, 0.02);
    assert_near(bled[2], 0, 0.005);
}

// Turns the whole stage under a point light, so that the view falls on each face of its cube, on
// edges and on a corner. The soft edge crosses the seams.
static void a_cube_has_no_seams(void **state) {
    static const reel_vec3 ways[] = {{0, 0, 1},  {0, 0, -1}, {1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                     {0, -1, 0}, {1, 0, 1},  {0, 1, -1}, {1, 1, 1},  {-1, -1, 1}};
    studio *set = *state;
    reel_picture_light *light = stage_edge(set, 0), upright = *light;
    light->softness = 0.6f;
    set->frame.quality = REEL_QUALITY_MEDIUM;
    for (int way = 0; way < REEL_COUNT(ways); way++) {
        reel_quat turn = reel_quat_facing(ways[way], UP);
        set->items[0].transform.rotation = set->items[1].transform.rotation = turn;
        set->items[1].transform.position = reel_quat_rotate(turn, reel_v3(-1, 0, 2));
        set->picture.cameras[0].rotation = turn;
        set->picture.cameras[0].position = reel_quat_rotate(turn, reel_v3(0, 0, 5));
        light->position = reel_quat_rotate(turn, upright.position);
        studio_draw(set);
        for (int row = 0; row < FINE; row += 2) {
            float y = (row + 0.5f) * 2 / FINE - 1, last = 0;
            for (int column = 0; column < FINE; column++) {
                reel_vec2 at = {(column + 0.5f) * 2 / FINE - 1, y};
                float share = studio_color(set, at.x, y).x / on_wall(&upright, at).x;
                assert_near(share - last, 0.07, 0.09);
                if (fabsf(at.x) > 0.5f)
                    assert_near(share, at.x > 0, 0.03);
                last = share;
            }
        }
    }
}

static int count_maps_drawn(studio *set) {
    studio_draw(set);
    return reel_renderer_stats(set->renderer).light_shadow_passes;
}

static void a_shadow_is_redrawn_only_where_something_changed(void **state) {
    studio *set = *state;
    add_wall(set);
    reel_picture_item *blocker = add_blocker(set, reel_v3(-0.25f, 0, 2), 0.15f, 0.15f);
    reel_picture_item *far_away = add_blocker(set, reel_v3(50, 0, 0), 1, 1);
    reel_picture_light *light = add_light(set, reel_v3(0, 0, 4), 10, 0);
    light->shadows = true;
    assert_int_equal(count_maps_drawn(set), 6);
    assert_near(lit_share(set, -0.5f, 0), 0, 0.01);

    studio_tick(set);
    set->frame.blend = 0.3f;
    set->picture.cameras[0].position.z = 7.3f;
    far_away->transform.position.y = 1;
    light->light = set->previous_lights->light = grey(8);
    assert_int_equal(count_maps_drawn(set), 0);
    assert_near(lit_share(set, -0.5f, 0), 0, 0.01);

    blocker->transform.position.x = 0.25f;
    assert_int_equal(count_maps_drawn(set), 1);
    set->frame.blend = 1;
    assert_int_equal(count_maps_drawn(set), 1);
    assert_near(lit_share(set, -0.5f, 0), 1, 0.03);
    assert_near(lit_share(set, 0.5f, 0), 0, 0.01);
    blocker->flags = REEL_ITEM_FLAG_NO_SHADOW;
    assert_int_equal(count_maps_drawn(set), 1);
    assert_near(lit_share(set, 0.5f, 0), 1, 0.03);
    light->position.x = 0.1f;
    assert_int_equal(count_maps_drawn(set), 6);
}

// Low quality has 24 maps, and redraws 8 in a frame.
static void shadows_take_turns_within_the_budget(void **state) {
    studio *set = *state;
    add_wall(set);
    reel_picture_item *blocker = add_blocker(set, reel_v3(-0.25f, 0, 2), 0.15f, 0.15f);
    for (int i = 0; i < 26; i++)
        add_light(set, reel_v3(0, 0, 4), i < 24 ? 0.4f : 0.39f, 0.5f)->shadows = true;
    for (int i = 16; i < 26; i++) // only 16 reach one spot
        set->lights[i].position.z = 4.01f;
    assert_int_equal(count_maps_drawn(set), 24);
    blocker->transform.position.x = 0.25f;
    for (int left = 16; left >= 0; left -= 8) {
        assert_int_equal(count_maps_drawn(set), 8);
        assert_int_equal(reel_renderer_stats(set->renderer).stale_shadows, left);
    }
    assert_int_equal(count_maps_drawn(set), 0);
    assert_color(set, 0.5f, 0, grey(0));
    assert_near(lit_share(set, -0.5f, 0), 16, 0.5);
}

static void a_spot_projects_its_image_upright(void **state) {
    static const uint32_t quarters[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffffff00};
    static const reel_vec3 colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    studio *set = *state;
    add_wall(set);
    reel_picture_light *light = add_light(set, reel_v3(0, 0, 4), 10, 0.25f);
    light->image = ++set->last_id;
    reel_assets_add_image(set->assets, light->image, studio_image(2, 2, quarters));
    studio_draw(set);
    for (int i = 0; i < 4; i++) {
        reel_vec2 at = studio_pixel_center(set, i % 2 ? 0.56f : -0.56f, i < 2 ? 0.56f : -0.56f);
        assert_color(set, at.x, at.y, reel_vec3_mul(on_wall(light, at), colors[i]));
    }
}

// What the air sends along the ray through a point, from z = 2 down to `end`.
static float scattered(const reel_picture_light *light, reel_vec2 at, float end) {
    const int steps = 2000;
    float sum = 0, step = (2 - end) / (float)steps;
    for (int i = 0; i < steps; i++) {
        reel_vec3 point = {at.x, at.y, end + ((float)i + 0.5f) * step};
        float distance = reel_vec3_distance(point, light->position);
        sum += light_at(light, point).x * distance * distance / sqrtf(distance * distance + 0.25f) *
               step;
    }
    return sum * light->beam * 0.012f;
}

static void a_beam_shows_in_the_air_until_something_stops_it(void **state) {
    studio *set = *state;
    reel_picture_light *light = add_light(set, reel_v3(-1.5f, 0, 0), 10, 0.3f);
    light->rotation = reel_quat_facing(reel_v3(1, 0, 0), UP);
    light->beam = 5;
    light->shadows = true;
    set->frame.width = set->frame.height = FINE;
    studio_draw(set);
    float whole = scattered(light, studio_pixel_center(set, 0.6f, 0.3f), -2);
    assert_true(whole > 0.2f);
    assert_near(studio_color(set, 0.6f, 0.3f).x, whole, whole * 0.1);
    assert_color(set, -0.8f, 0.5f, grey(0));

    // A black sheet through its axis hides the far half, and a plate across it shades the top.
    reel_picture_item *sheet = studio_square(set, NULL);
    sheet->tint = (reel_vec4){0, 0, 0, 1};
    sheet->flags = REEL_ITEM_FLAG_UNLIT | REEL_ITEM_FLAG_NO_SHADOW;
    add_blocker(set, reel_v3(0, 1, 0), 1, 1)->transform.rotation =
        reel_quat_euler((float)REEL_PI / 2, 0, 0);
    studio_draw(set);
    assert_near(studio_color(set, 0.6f, -0.3f).x, whole / 2, whole * 0.05);
    assert_color(set, 0.6f, 0.3f, grey(0));
    assert_true(studio_color(set, -0.3f, 0.15f).x > 0.05f);
}

static void only_what_is_brighter_than_white_blooms(void **state) {
    studio *set = *state;
    reel_picture_item *spot = studio_square(set, NULL);
    spot->transform.scale = grey(0.1f);
    spot->flags = REEL_ITEM_FLAG_UNLIT;
    spot->tint = (reel_vec4){1, 0.5f, 0.2f, 1};
    set->picture.bloom = (reel_bloom_def){1, 0.6f};
    studio_draw(set);
    assert_color(set, 0, 0, reel_v3(1, 0.5f, 0.2f));
    assert_covers(set, -0.1f, -0.1f, 0.1f, 0.1f);

    spot->tint = (reel_vec4){2, 0, 0, 1};
    studio_draw(set);
    float near = studio_color(set, 0.17f, 0).x, spilt = 0;
    assert_true(near > studio_color(set, 0.32f, 0).x && studio_color(set, 0.32f, 0).x > 0.005f);
    assert_color(set, -0.17f, 0, reel_v3(near, 0, 0));
    assert_color(set, 0, 0.17f, reel_v3(near, 0, 0));
    for (int i = 0; i < STUDIO_SIZE * STUDIO_SIZE; i++) {
        int column = i % STUDIO_SIZE, row = i / STUDIO_SIZE;
        float red = studio_color(set, (column + 0.5f) / 20 - 1, (row + 0.5f) / 20 - 1).x;
        spilt += red < 0.99f ? red : 0;
    }
    // 16 pixels are 1 too bright, and some of that falls back on them.
    assert_near(spilt, 13, 3);
    set->picture.bloom.strength = 2;
    studio_draw(set);
    assert_color(set, 0.17f, 0, reel_v3(2 * near, 0, 0));
}

static void a_light_that_is_not_a_number_is_left_out(void **state) {
    studio *set = *state;
    add_wall(set);
    add_light(set, reel_v3(0, 0, 1), 0.5f, 0);
    add_light(set, reel_v3(NAN, 0, 1), 1, 0);
    add_light(set, reel_v3(0, 0, 1), INFINITY, 0);
    add_light(set, reel_v3(0, 0, 1), 1, NAN);
    add_light(set, reel_v3(0, 0, 1), 1, 0)->range = -1;
    add_light(set, reel_v3(3e38f, 3e38f, 3e38f), 1, 0);
    studio_draw(set);
    assert_near(lit_share(set, 0, 0), 1, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(each_pixel_gets_all_of_two_hundred_lights_that_reach_it),
        STUDIO_TEST(a_light_moves_between_ticks_unless_it_jumps),
        STUDIO_TEST(a_penumbra_widens_with_softness),
        STUDIO_TEST(bleeding_between_two_blockers_falls_with_the_threshold),
        STUDIO_TEST(a_cube_has_no_seams),
        STUDIO_TEST(a_shadow_is_redrawn_only_where_something_changed),
        STUDIO_TEST(shadows_take_turns_within_the_budget),
        STUDIO_TEST(a_spot_projects_its_image_upright),
        STUDIO_TEST(a_beam_shows_in_the_air_until_something_stops_it),
        STUDIO_TEST(only_what_is_brighter_than_white_blooms),
        STUDIO_TEST(a_light_that_is_not_a_number_is_left_out),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
