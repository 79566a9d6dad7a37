// Water, on pixels. Its surface is at y = 0.
#include <stdlib.h>

#include "lab.h"

#define UP reel_v3(0, 1, 0)
#define WHITE ((reel_color){1, 1, 1, 1})

// Still, and so clear that only its surface shows.
static reel_water_def clear_water(void) {
    return (reel_water_def){
        .tint = WHITE, .visibility = 1e5f, .waves = REEL_ZERO, .foam = REEL_ZERO, .splash = "none"};
}

static reel_entity pour(reel_world *world, float width, reel_water_def water) {
    return reel_spawn(
        world,
        &(reel_entity_def){.size = {width, 4, width}, .position = {0, -2, 0}, .water = &water});
}

static void look(reel_world *world, reel_vec3 from, reel_vec3 at) {
    reel_camera_set(world,
                    &(reel_camera_def){.position = from, .target = at, .fov = 0.8f, .cut = true});
}

static void depth_gives_colour(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    reel_water_def water = clear_water();
    water.tint = (reel_color){0.73536f, 1, 1, 1}; // half of the red is left after a metre
    pour(world, 9, water);
    lab_box(world, reel_v3(-1, -1, 0), reel_v3(2, 1, 4), 0xffffff);
    lab_box(world, reel_v3(1, -2, 0), reel_v3(2, 1, 4), 0xffffff);
    lab_look_down(world, 2);
    lab_draw(set, world, 1);
    // Light goes down and up again, and 2% of it is reflected.
    assert_color(set, -0.5f, 0, reel_v3(0.49f, 0.98f, 0.98f));
    assert_color(set, 0.5f, 0, reel_v3(0.1225f, 0.98f, 0.98f));
    reel_world_destroy(world);
}

static void the_reflection_follows_fresnel(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    pour(world, 40, clear_water());
    for (int i = 0; i < 3; i++) {
        float facing = 0.1f + 0.2f * (float)i, along = sqrtf(1 - facing * facing);
        reel_entity lamp = lab_box(world, reel_v3(0, 10 * facing, -10 * along), grey(1), 0xff0000);
        reel_camera_set(
            world,
            &(reel_camera_def){.position = {0, 10 * facing, 10 * along}, .fov = 0.1f, .cut = true});
        lab_draw(set, world, 1);
        assert_near(studio_color(set, 0, 0).x, 0.02 + 0.98 * pow(1 - facing, 5), 0.012);
        assert_near(studio_color(set, 0.8f, 0).x, 0, 0.002);
        reel_entity_remove(world, lamp);
    }
    reel_world_destroy(world);
}

static void a_post_in_front_leaves_no_ghost(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    reel_water_def water = clear_water();
    water.waves = 0.3f;
    water.refraction = 3;
    water.sky_only = true;
    reel_entity pool = pour(world, 40, water);
    for (int stripe = -8; stripe <= 8; stripe++)
        lab_box(world, reel_v3((float)stripe, -2, 0), reel_v3(0.5f, 0.1f, 30), 0x00ff00);
    lab_box(world, reel_v3(0, 2, 2), reel_v3(0.3f, 3.5f, 0.3f), 0xff0000);
    look(world, reel_v3(0, 4, 5), reel_v3(0, 0, 0));
    set->frame.width = set->frame.height = 96;
    for (set->frame.quality = REEL_QUALITY_LOW; set->frame.quality <= REEL_QUALITY_MEDIUM;
         set->frame.quality++) {
        reel_entity_set_visible(world, pool, false);
        lab_draw(set, world, 1);
        reel_image *dry = lab_keep(set);
        reel_entity_set_visible(world, pool, true);
        lab_draw(set, world, 1);
        int bent = 0, ghosts = 0;
        for (int i = 0; i < 96 * 96 * 4; i += 4) {
            ghosts += dry->pixels[i] < 8 && set->image->pixels[i] >= 8;
            bent += abs(dry->pixels[i + 1] - set->image->pixels[i + 1]) > 128;
        }
        assert_true(bent > 500);
        assert_int_equal(ghosts, 0);
        reel_image_destroy(dry);
    }
    reel_world_destroy(world);
}

// Under a low sun, the slope of a ripple shows as light and shade on a grey floor.
static void light_ripples(reel_world *world, float speed, float width) {
    reel_water_def water = clear_water();
    water.ripple_speed = speed;
    water.caustics = REEL_ZERO;
    water.sky_only = true;
    pour(world, width, water);
    reel_sun(world, &(reel_sun_def){{1, -0.3f, 0}, WHITE, .shadow_distance = REEL_ZERO});
    lab_box(world, reel_v3(0, -1, 0), reel_v3(9, 0.1f, 9), 0xa0a0a0);
    lab_look_down(world, width);
}

// The mean distance from the middle of what differs from still water.
static float ring_radius(const studio *set) {
    float still = studio_color(set, 0.99f, 0.99f).x, sum = 0, weights = 0;
    for (int i = 0; i < set->frame.width / 2; i++) {
        float x = ((float)i + 0.5f) * 2 / (float)set->frame.width;
        float change = studio_color(set, x, 0).x - still;
        sum += 2 * x * change * change;
        weights += change * change;
    }
    return sum / weights;
}

static void a_ripple_travels_at_the_set_speed(void **state) {
    studio *set = *state;
    set->frame.width = set->frame.height = 96;
    for (int speed = 1; speed <= 4; speed += 3) {
        reel_world *world = lab_open();
        light_ripples(world, (float)speed, 4);
        // Deep enough that a pixel which is rounded the other way does not move the mean.
        reel_water_ripple(world, reel_v3(0, 0, 0), &(reel_ripple_def){0.15f, 0.25f});
        lab_draw(set, world, 36 / speed);
        float first = ring_radius(set);
        lab_draw(set, world, 36 / speed);
        assert_near(first, 0.6, 0.06);
        assert_near(ring_radius(set) - first, 0.6, 0.03);
        reel_world_destroy(world);
    }
}

static void check_from(studio *set, reel_world *world, float side) {
    look(world, reel_v3(0, side * 2.5f, 0.01f), reel_v3(0, 0, 0));
    lab_draw(set, world, 1);
    // Only through a metre of water is red halved.
    float path_above = side > 0 ? 0 : 2.5f, path_below = side > 0 ? 1 : 1.5f;
    for (int which = -1; which <= 1; which += 2) {
        float distance = 2.5f - side * (float)which;
        float x = 0.3f * (float)which / (distance * tanf(0.4f));
        reel_vec3 color = studio_color(set, x, 0);
        assert_near(color.y, 0.5, 0.025);
        assert_near(color.x / color.y, exp2f(which > 0 ? -path_above : -path_below), 0.025);
    }
}

static void particles_are_right_on_both_sides_from_both_sides(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    reel_water_def water = clear_water();
    water.tint = (reel_color){0.73536f, 1, 1, 1};
    pour(world, 40, water);
    lab_play(world,
             "emitter { burst 1; offset 0.3 1 0; sprite square; size 0.4; color #bcbcbc }\n"
             "emitter { burst 1; offset -0.3 -1 0; sprite square; size 0.4; color #bcbcbc }\n"
             "emitter { burst 1; offset 0 1 0; size 9; color #0000ff; medium water }\n"
             "emitter { burst 1; offset 0 -1 0; size 9; color #ff0000; medium air }",
             reel_v3(0, 0, 0), UP);
    check_from(set, world, 1);
    check_from(set, world, -1);
    reel_world_destroy(world);
}

static void there_is_fog_under_water_and_decals_are_in_it(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    reel_sky(world, &(reel_sky_def){WHITE, WHITE, WHITE, .light = 0.5f});
    reel_water_def water = clear_water();
    water.color = reel_rgb(0x0000ff);
    water.visibility = 8;
    pour(world, 60, water);
    lab_box(world, reel_v3(0, -2, -0.5f), reel_v3(3, 3, 1), 0);
    lab_play(world, "decal { sprite square; size 2; color #ff0000 }", reel_v3(0, -2, 0),
             reel_v3(0, 0, 1));
    reel_vec3 seen[3];
    for (int i = 0; i < 3; i++) {
        look(world, reel_v3(0, -2, 1 + 4 * (float)i), reel_v3(0, -2, 0));
        lab_draw(set, world, 1);
        seen[i] = studio_color(set, 0, 0);
    }
    assert_true(seen[0].x > 0.25f && seen[2].z > seen[0].z && seen[2].z > 10 * seen[2].x);
    assert_near(seen[1].x / seen[0].x, sqrt(0.03), 0.015);
    reel_world_destroy(world);
}

// Plays on to tick 420, with a shot every second. If `set` is given, it sees every twentieth tick.
static void play_on(studio *set, reel_world *world) {
    while (reel_ticks(world) < 420) {
        reel_vec3 spot = {(float)(reel_ticks(world) % 7) / 3 - 1, 0,
                          (float)(reel_ticks(world) % 9) / 9};
        if (reel_ticks(world) % 60 == 0) {
            reel_water_ripple(world, spot, &(reel_ripple_def){0.04f, 0.25f});
            lab_play(world,
                     "emitter { burst 5; life 3; speed 0.5; spread 2; sprite puff; size 0.4 }\n"
                     "decal { size 0.9; tilt 3 }",
                     reel_v3(spot.x, -0.9f, spot.z), UP);
        }
        if (set)
            lab_draw(set, world, 20);
        else
            lab_run(world, 20);
    }
}

static void after_a_seek_smoke_decals_and_ripples_are_where_they_were(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    light_ripples(world, 1.2f, 2.5f);
    reel_snapshot *start = reel_world_snapshot(world, NULL);
    play_on(set, world);
    reel_image *played = lab_keep(set);
    assert_true(reel_world_restore(world, start, NULL));
    lab_draw(set, world, 0);
    assert_true(lab_difference(set, played) > 50);
    play_on(NULL, world);
    lab_draw(set, world, 0);
    assert_in_range(lab_difference(set, played), 0, 1);
    reel_image_destroy(played);
    reel_snapshot_destroy(start);
    reel_world_destroy(world);
}

// Seen from the side, against black.
static void a_geyser_is_drawn_as_high_as_it_is_felt(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    reel_water_def water = clear_water();
    water.grid = &(reel_water_grid_def){.cell = 0.04f, .glow = 1};
    pour(world, 2, water);
    reel_water_stain(world, reel_v3(0, 0, 0), (reel_color){1, 0, 0, 1}, 9);
    reel_water_geyser(world, reel_v3(0.4f, 0, 0),
                      &(reel_geyser_def){0.7f, 0.3f, .rise = 1, .effect = "none"});
    for (int i = 0; i < 2; i++) {
        lab_draw(set, world, 30);
        float top = reel_water_depth(world, reel_v3(0.4f, 0, 0));
        assert_near(top, 0.35 * (i + 1), 0.06);
        assert_true(studio_color(set, 0.4f, top - 0.07f).x > 0.02f);
        assert_near(studio_color(set, 0.4f, top + 0.07f).x, 0, 0.002);
        assert_near(studio_color(set, -0.4f, 0.15f).x, 0, 0.002);
    }
    reel_world_destroy(world);
}

static void stains_and_droplets_show_in_their_colours_and_places(void **state) {
    studio *set = *state;
    reel_world *world = lab_open();
    reel_entity hose = reel_spawn(world, &(reel_entity_def){.position = {-0.5f, 1, 0}});
    reel_water_def water = clear_water();
    water.grid =
        &(reel_water_grid_def){.cell = 0.05f, .size = {4, 4}, .follow = hose, .glow = 0.5f};
    pour(world, 40, water);
    reel_water_stain(world, reel_v3(0.5f, 0, -0.5f), (reel_color){0, 1, 0, 1}, 0.4f);
    reel_effect_define(
        world, "plain",
        &(reel_effect_def){&(reel_emitter_def){.burst = 1, .sprite = REEL_EFFECT_SPRITE_SQUARE},
                           .emitter_count = 1});
    reel_entity_add_stream(
        world, hose,
        &(reel_stream_def){
            .speed = 3, .color = {0, 0, 0.73536f, 1}, .size = 0.2f, .look = "plain"});
    reel_entity_set_spraying(world, hose, true);
    lab_look_down(world, 2);
    lab_draw(set, world, 12);
    assert_vec3_near(studio_color(set, 0.5f, 0.5f), reel_v3(0, 0.49f, 0), 0.03);
    assert_vec3_near(studio_color(set, -0.5f, -0.4f), reel_v3(0, 0, 0.5f), 0.03);
    assert_color(set, -0.5f, -0.9f, reel_v3(0, 0, 0));
    assert_color(set, 0.5f, -0.5f, reel_v3(0, 0, 0));
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(depth_gives_colour),
        STUDIO_TEST(the_reflection_follows_fresnel),
        STUDIO_TEST(a_post_in_front_leaves_no_ghost),
        STUDIO_TEST(a_ripple_travels_at_the_set_speed),
        STUDIO_TEST(particles_are_right_on_both_sides_from_both_sides),
        STUDIO_TEST(there_is_fog_under_water_and_decals_are_in_it),
        STUDIO_TEST(after_a_seek_smoke_decals_and_ripples_are_where_they_were),
        STUDIO_TEST(a_geyser_is_drawn_as_high_as_it_is_felt),
        STUDIO_TEST(stains_and_droplets_show_in_their_colours_and_places),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
