// Shading against the formulae of the glTF specification, and shadows against geometry.
#include "studio.h"

#define SUN 1.1 // a white surface under a sun of intensity 1
#define FACING reel_v3(0, 0, 1)

// Appendix B of the specification, times pi and the cosine, for a grey surface seen along Z.
static float reflected(reel_vec3 normal, reel_vec3 to_light, double color, double metallic,
                       double roughness) {
    normal = reel_vec3_normalize(normal);
    to_light = reel_vec3_normalize(to_light);
    reel_vec3 halfway = reel_vec3_normalize(reel_vec3_add(to_light, FACING));
    double nl = reel_vec3_dot(normal, to_light), nv = normal.z, nh = reel_vec3_dot(normal, halfway);
    double a2 = pow(roughness, 4), f0 = 0.04 + (color - 0.04) * metallic;
    double distribution = a2 / pow(nh * nh * (a2 - 1) + 1, 2);
    double visibility =
        0.5 / (nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2));
    double fresnel = f0 + (1 - f0) * pow(1 - halfway.z, 5);
    double diffuse = (1 - fresnel) * color * (1 - metallic);
    return (float)(nl * (diffuse + fresnel * distribution * visibility));
}

static void shine(studio *set, reel_vec3 to_sun, float light) {
    set->picture.sun.direction = reel_vec3_negate(to_sun);
    set->picture.sun.intensity = light / (float)SUN;
}

static void sunlight_follows_the_gltf_model(void **state) {
    studio *set = *state;
    reel_picture_item *item = studio_square(set, NULL);
    item->tint = (reel_vec4){0.5f, 0.5f, 0.5f, 1};
    for (int i = 0; i < 18; i++) {
        reel_vec3 to_sun = {0.5f * (float)(i % 3), 0.2f, 1};
        item->roughness = 0.5f + 0.25f * (float)(i / 3 % 3);
        item->metallic = i < 9 ? 0 : 1;
        shine(set, to_sun, 0.4f);
        studio_draw(set);
        assert_color(set, 0, 0,
                     grey(0.4f * reflected(FACING, to_sun, 0.5, item->metallic, item->roughness)));
    }
}

static void normals_survive_stretching_mirrors_and_backs(void **state) {
    studio *set = *state;
    reel_model *model;
    reel_picture_item *item = studio_square(set, &model);
    model->materials->double_sided = true;
    for (int i = 0; i < 4; i++)
        model->meshes->primitives->normals[i] = reel_v3(0.6f, 0, 0.8f);
    reel_vec3 to_sun = {1, 0, 2};
    shine(set, to_sun, 0.6f);
    const reel_vec3 scales[] = {{3, 1, 1}, {-3, 1, 1}, {1, 1, -1}};
    const reel_vec3 normals[] = {{0.2f, 0, 0.8f}, {-0.2f, 0, 0.8f}, {-0.6f, 0, 0.8f}};
    for (int i = 0; i < 3; i++) {
        item->transform.scale = scales[i];
        studio_draw(set);
        assert_color(set, 0, 0, grey(0.6f * reflected(normals[i], to_sun, 1, 0, 1)));
    }
}

static void a_mesh_without_normals_is_flat(void **state) {
    studio *set = *state;
    reel_model *model;
    studio_square(set, &model)->transform.rotation = reel_quat_euler(0.6f, 0, 0);
    model->meshes->primitives->normals = NULL;
    reel_vec3 to_sun = {1, 1, 1};
    shine(set, to_sun, 0.6f);
    studio_draw(set);
    assert_color(set, 0, 0,
                 grey(0.6f * reflected(reel_v3(sinf(0.6f), 0, cosf(0.6f)), to_sun, 1, 0, 1)));
}

// A surface that absorbs nothing cannot be told from an even sky.
static void white_things_vanish_in_an_even_sky(void **state) {
    studio *set = *state;
    const reel_color even = {0.7354f, 0.7354f, 0.7354f, 1};
    set->picture.sky = (reel_sky_def){even, even, even, 1, 1};
    reel_picture_item *ball = studio_shape(set, REEL_SHAPE_SPHERE, grey(0), grey(1.9f));
    for (int i = 0; i < 6; i++) {
        ball->metallic = (float)(i % 2);
        ball->roughness = (float)(i - i % 2) / 4;
        studio_draw(set);
        for (int step = 0; step < 5; step++)
            assert_color(set, 0, 0.22f * (float)step, grey(0.5f));
    }
    set->picture.sky.light = 0.5f;
    set->picture.sky.exposure = 0.5f;
    studio_draw(set);
    assert_color(set, 0, 0, grey(0.125f));
    assert_color(set, 0.95f, 0.95f, grey(0.25f));
}

static void the_sky_lights_from_above_and_shows_in_mirrors(void **state) {
    studio *set = *state;
    const reel_color bright = {0.7354f, 0.7354f, 0.7354f, 1};
    set->picture.sky.top = set->picture.sky.horizon = bright;
    reel_picture_item *ball = studio_shape(set, REEL_SHAPE_SPHERE, grey(0), grey(2));
    studio_draw(set);
    for (int step = -1; step <= 1; step++) {
        float height = studio_pixel_center(set, 0, 0.6f * (float)step).y;
        assert_color(set, 0, height, grey(0.5f * (1 + height) / 2));
    }
    ball->metallic = 1;
    ball->roughness = 0;
    studio_draw(set);
    assert_color(set, 0, 0.2f, grey(0.5f));
    assert_color(set, 0, -0.2f, grey(0));
}

static void tone_mapping_keeps_hue_and_never_clips(void **state) {
    studio *set = *state;
    reel_picture_item *item = studio_square(set, NULL);
    item->glow = reel_v3(0.7f, 0.35f, 0.1f);
    studio_draw(set);
    assert_color(set, 0, 0, item->glow);
    reel_vec3 last = item->glow;
    for (int i = 0; i < 3; i++) {
        item->glow = reel_vec3_scale(item->glow, 2);
        studio_draw(set);
        reel_vec3 color = studio_color(set, 0, 0);
        assert_true(color.x > last.x && color.x < 1 && color.z > last.z);
        assert_near((color.y - color.z) / (color.x - color.z), 0.25 / 0.6, 0.02);
        last = color;
    }
}

static void every_map_does_its_part(void **state) {
    static reel_image *images[2][4];
    studio *set = *state;
    const uint32_t texels[] = {0xbfbfda00, 0x00bf4000, 0x40000000, 0x800000ff};
    reel_vec4 tangents[] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    const reel_color even = {0.7354f, 0.7354f, 0.7354f, 1};
    for (int given = 0; given < 2; given++) {
        reel_model *model;
        set->picture.item_count = 0;
        reel_picture_item *item = studio_square(set, &model);
        model->meshes->primitives->tangents = given ? tangents : NULL;
        model->images = images[given];
        model->image_count = 4;
        for (int i = 0; i < 4; i++)
            model->images[i] = studio_image(1, 1, &texels[i]);
        reel_material *material = model->materials;
        material->normal_map.image = 0;
        material->metallic_roughness_map.image = 1;
        material->occlusion_map.image = 2;
        material->emissive_map.image = 3;
        material->metallic = 1;
        material->emissive = grey(0.5f);
        reel_vec3 emitted = {0.2159f / 2, 0, 0}, to_sun = {0.2f, 0.7f, 1};

        set->picture.sky = (reel_sky_def){even, even, even, 0, 1};
        shine(set, to_sun, 0.4f);
        item->tint = (reel_vec4){1, 1, 1, 1};
        studio_draw(set);
        float lit = 0.4f * reflected(reel_v3(0.498f, 0.498f, 0.71f), to_sun, 1, 0.251, 0.749);
        assert_color(set, 0, 0, reel_vec3_add(emitted, grey(lit)));

        set->picture.sky.light = 1;
        shine(set, to_sun, 0);
        item->metallic = 0;
        studio_draw(set);
        assert_color(set, 0, 0, reel_vec3_add(emitted, grey(0.5f * 0.251f)));
    }
}

static reel_picture_item *add_lamp(studio *set, reel_model_light *light) {
    reel_model *model;
    reel_picture_item *item = studio_square(set, &model);
    model->nodes->mesh = -1;
    model->nodes->light = 0;
    model->lights = light;
    model->light_count = 1;
    item->transform.position.z = 1;
    return item;
}

static void lamps_fall_off_as_gltf_says(void **state) {
    studio *set = *state;
    reel_model_light light = {REEL_LIGHT_KIND_POINT, {1, 1, 1}, 2, 0, 0.2f, 0.6f};
    studio_square(set, NULL);
    add_lamp(set, &light);
    reel_vec2 at = studio_pixel_center(set, 0.5f, 0);
    reel_vec3 to_light = {-at.x, -at.y, 1};
    float distance = reel_vec3_length(to_light);
    float open = 2 / (float)REEL_PI * reflected(FACING, to_light, 1, 0, 1) / (distance * distance);
    studio_draw(set);
    assert_color(set, at.x, at.y, grey(open));

    light.range = 1.5f;
    studio_draw(set);
    assert_color(set, at.x, at.y, grey(open * (1 - powf(distance / 1.5f, 4))));

    light.range = 0;
    light.kind = REEL_LIGHT_KIND_SPOT;
    studio_draw(set);
    float cone = (1 / distance - cosf(0.6f)) / (cosf(0.2f) - cosf(0.6f));
    assert_color(set, at.x, at.y, grey(open * cone * cone));
    assert_color(set, 0.8f, 0, grey(0));

    light.kind = REEL_LIGHT_KIND_DIRECTIONAL;
    studio_draw(set);
    assert_color(set, 0.8f, 0, grey(2 / (float)REEL_PI * reflected(FACING, FACING, 1, 0, 1)));
}

static void the_brightest_lamps_are_kept_and_real_units_are_scaled(void **state) {
    studio *set = *state;
    reel_model_light dim = {REEL_LIGHT_KIND_POINT, {1, 0, 0}, 0.1f};
    reel_model_light strong = {REEL_LIGHT_KIND_POINT, {0, 0, 1}, 683};
    studio_square(set, NULL);
    reel_picture_item *lamp = add_lamp(set, &dim);
    for (int i = 0; i < 50; i++)
        studio_copy(set, lamp);
    add_lamp(set, &strong);
    studio_draw(set);
    float unit = reflected(FACING, FACING, 1, 0, 1) / (float)REEL_PI;
    assert_color(set, 0, 0, reel_v3(15 * 0.1f * unit, 0, unit));
}

// A square out of view, which shades x and y from -0.4 to 0.4 of a wall at z = 0.
static reel_picture_item *stage_shadow(studio *set, float *lit) {
    reel_vec3 to_sun = {1, 0.5f, 1};
    studio_shape(set, REEL_SHAPE_BOX, reel_v3(0, 0, -0.5f), reel_v3(8, 8, 1));
    reel_picture_item *caster = studio_square(set, NULL);
    caster->transform.position = reel_vec3_scale(to_sun, 20);
    caster->transform.scale = grey(0.4f);
    shine(set, to_sun, 0.8f);
    set->picture.sun.shadow_distance = 10;
    *lit = 0.8f * reflected(FACING, to_sun, 1, 0, 1);
    return caster;
}

static void shadows_fall_where_geometry_says(void **state) {
    studio *set = *state;
    float lit;
    stage_shadow(set, &lit);
    for (int quality = REEL_QUALITY_LOW; quality <= REEL_QUALITY_HIGH; quality++) {
        set->frame.quality = quality;
        studio_draw(set);
        assert_int_equal(reel_renderer_stats(set->renderer).shadow_passes, quality + 1);
        for (int row = 0; row < STUDIO_SIZE; row++) {
            for (int column = 0; column < STUDIO_SIZE; column++) {
                float x = (column + 0.5f) * 2 / STUDIO_SIZE - 1,
                      y = (row + 0.5f) * 2 / STUDIO_SIZE - 1;
                float outside = reel_max(fabsf(x), fabsf(y)) - 0.4f;
                if (fabsf(outside) > 0.04f)
                    assert_color(set, x, y, grey(outside > 0 ? lit : 0));
            }
        }
    }
}

// A near speck stretches the cascades over all the depths, so the wall passes through each.
static void every_cascade_shades_in_perspective(void **state) {
    studio *set = *state;
    float lit;
    reel_picture_item *caster = stage_shadow(set, &lit), *wall = &set->items[0];
    studio_shape(set, REEL_SHAPE_BOX, reel_v3(0.1f, 0.1f, 4.7f), grey(0.001f));
    studio_shape(set, REEL_SHAPE_BOX, reel_v3(0, 0, -90), grey(1));
    set->picture.cameras[0].height = 0;
    set->picture.cameras[0].fov = 2 * atanf(0.5f);
    set->picture.sun.shadow_distance = 60;
    set->frame.quality = REEL_QUALITY_HIGH;
    const float depths[] = {1, 5, 6, 12, 20, 26, 45, 70};
    for (int i = 0; i < REEL_COUNT(depths); i++) {
        float depth = depths[i];
        wall->transform.position.z = 4.5f - depth;
        wall->transform.scale = reel_v3(2 * depth, 2 * depth, 1);
        caster->transform.position = reel_v3(2 * depth, depth, 5 + depth);
        caster->transform.scale = grey(0.2f * depth);
        studio_draw(set);
        assert_near(studio_color(set, 0.32f, -0.32f).x, depth < 60 ? 0 : lit, 0.02);
        assert_near(studio_color(set, 0.48f, -0.32f).x, lit, 0.02);
        assert_near(studio_color(set, -0.32f, -0.48f).x, lit, 0.02);
    }
}

static void what_light_passes_casts_less_shadow(void **state) {
    studio *set = *state;
    float lit;
    reel_picture_item *caster = stage_shadow(set, &lit);
    set->frame.quality = REEL_QUALITY_MEDIUM;
    caster->transform.rotation = reel_quat_euler((float)REEL_PI, 0, 0);
    studio_draw(set);
    assert_color(set, 0, 0, grey(0));
    caster->tint.w = 0.25f;
    studio_draw(set);
    assert_color(set, 0, 0, grey(lit * 0.75f));
    caster->tint.w = 1;
    caster->flags = REEL_ITEM_FLAG_NO_SHADOW;
    studio_draw(set);
    assert_color(set, 0, 0, grey(lit));
}

// Moving the camera by whole pixels must move the picture and change nothing else, although the
// shadow's texels are larger than pixels.
static void shadows_stand_still_as_the_camera_moves(void **state) {
    studio *set = *state;
    float lit;
    stage_shadow(set, &lit)->transform.rotation = reel_quat_euler(0, 0, 0.4f);
    studio_shape(set, REEL_SHAPE_BOX, reel_v3(0, 0, -90), reel_v3(8, 8, 1));
    set->picture.sun.shadow_distance = 90;
    reel_vec3 before[STUDIO_SIZE / 2];
    for (int moved = 0; moved < 5; moved++) {
        float shift = (float)moved * 2 / STUDIO_SIZE;
        set->picture.cameras[0].position.x = shift;
        studio_draw(set);
        for (int i = 0; i < REEL_COUNT(before); i++) {
            float x = (i + 0.5f) * 2 / STUDIO_SIZE - shift;
            if (moved == 0)
                before[i] = studio_color(set, x, 0.1f);
            assert_color(set, x, 0.1f, before[i]);
        }
    }
    assert_true(before[0].x < 0.01f && before[REEL_COUNT(before) - 1].x > lit - 0.02f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(sunlight_follows_the_gltf_model),
        STUDIO_TEST(normals_survive_stretching_mirrors_and_backs),
        STUDIO_TEST(a_mesh_without_normals_is_flat),
        STUDIO_TEST(white_things_vanish_in_an_even_sky),
        STUDIO_TEST(the_sky_lights_from_above_and_shows_in_mirrors),
        STUDIO_TEST(tone_mapping_keeps_hue_and_never_clips),
        STUDIO_TEST(every_map_does_its_part),
        STUDIO_TEST(lamps_fall_off_as_gltf_says),
        STUDIO_TEST(the_brightest_lamps_are_kept_and_real_units_are_scaled),
        STUDIO_TEST(shadows_fall_where_geometry_says),
        STUDIO_TEST(every_cascade_shades_in_perspective),
        STUDIO_TEST(what_light_passes_casts_less_shadow),
        STUDIO_TEST(shadows_stand_still_as_the_camera_moves),
    };
    return studio_run(tests, REEL_COUNT(tests));
}
