#include "studio.h"

#include <stdlib.h>
#include <string.h>

static int open_studio(void **state, reel_gl_api api) {
    reel_error error;
    studio *set = *state = calloc(1, sizeof *set);
    assert_non_null(set);
    set->offscreen = reel_offscreen_create(api, &error);
    set->renderer = set->offscreen ? reel_renderer_create(&error) : NULL;
    if (!set->renderer)
        fail_msg("%s", error.message);
    return 0;
}

static int open_desktop(void **state) {
    return open_studio(state, REEL_GL_API_DESKTOP);
}

static int open_es(void **state) {
    return open_studio(state, REEL_GL_API_ES);
}

static int close_studio(void **state) {
    studio *set = *state;
    reel_image_destroy(set->image);
    reel_assets_destroy(set->assets);
    reel_renderer_destroy(set->renderer);
    reel_offscreen_destroy(set->offscreen);
    free(set);
    return 0;
}

int studio_run(const struct CMUnitTest *tests, size_t count) {
    // Mesa would otherwise give its newest versions, and hide the use of later features.
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 0);
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 0);
    // The frames are tiny, so optimising their shaders takes longer than it saves.
    setenv("GALLIVM_PERF", "nopt", 0);
    int failed = _cmocka_run_group_tests("OpenGL 3.3", tests, count, open_desktop, close_studio);
    return failed + _cmocka_run_group_tests("OpenGL ES 3.0", tests, count, open_es, close_studio);
}

int studio_reset(void **state) {
    studio *set = *state;
    const reel_color black = {0, 0, 0, 1};
    reel_assets_destroy(set->assets);
    set->assets = reel_assets_create();
    set->picture = (reel_picture){
        .sun = {.direction = {0, 0, -1}, .color = {1, 1, 1, 1}},
        .sky = {black, black, black, .light = 1, .exposure = 1},
        .cameras = {{{0, 0, 5}, {0, 0, 0, 1}, .height = 2, .near_clip = 0.1f, .far_clip = 100}},
        .items = set->items,
        .materials = set->materials,
        .lights = set->lights};
    set->frame = (reel_frame){
        set->assets, NULL, &set->picture, 1, STUDIO_SIZE, STUDIO_SIZE, .quality = REEL_QUALITY_LOW};
    return 0;
}

reel_picture_item *studio_copy(studio *set, const reel_picture_item *item) {
    assert_true(set->picture.item_count < STUDIO_ITEMS);
    reel_picture_item *copy = &set->items[set->picture.item_count++];
    *copy = *item;
    copy->key = set->picture.item_count;
    return copy;
}

static reel_picture_item *add_model(studio *set, reel_model *model) {
    assert_non_null(model);
    model->materials[0].roughness = 1;
    assert_non_null(reel_assets_add_model(set->assets, ++set->last_id, model));
    return studio_copy(set, &(reel_picture_item){.model = set->last_id,
                                                 .transform = REEL_TRANSFORM_IDENTITY,
                                                 .tint = {1, 1, 1, 1},
                                                 .texture_repeat = {1, 1},
                                                 .metallic = -1,
                                                 .roughness = -1,
                                                 .first_matrix = -1,
                                                 .first_weight = -1,
                                                 .first_node_tint = -1});
}

reel_picture_item *studio_square(studio *set, reel_model **model) {
    static const reel_vec3 positions[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    static const reel_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const reel_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    reel_model *made =
        reel_model_from_mesh(&(reel_mesh_def){positions, 4, indices, 6, normals, 4, uvs, 4}, NULL);
    if (model)
        *model = made;
    return add_model(set, made);
}

reel_picture_item *studio_shape(studio *set, reel_shape shape, reel_vec3 position, reel_vec3 size) {
    reel_picture_item *item = add_model(set, reel_model_from_shape(shape, grey(1), NULL));
    item->transform.position = position;
    item->transform.scale = size;
    return item;
}

static void destroy_material(void *material) {
    reel_staged_material_destroy(material);
}

reel_picture_material *studio_dress(studio *set, reel_picture_item *item, const char *text) {
    reel_error error;
    reel_source source = set->folder ? reel_source_folder(set->folder) : (reel_source){0};
    reel_staged_material *material =
        reel_staged_material_parse(source, "test.material", text, strlen(text), &error);
    if (!material)
        fail_msg("%s", error.message);
    reel_assets_add(set->assets, ++set->last_id, REEL_ASSET_KIND_MATERIAL, material,
                    destroy_material);
    if (item->material_count++ == 0)
        item->first_material = set->picture.material_count;
    reel_picture_material *use = &set->materials[set->picture.material_count++];
    *use = (reel_picture_material){set->last_id, -1, -1};
    return use;
}

reel_image *studio_image(int width, int height, const uint32_t *texels) {
    reel_image *image = reel_image_create(width, height, NULL);
    assert_non_null(image);
    for (int i = 0; i < width * height * 4; i++)
        image->pixels[i] = texels[i / 4] >> (24 - i % 4 * 8) & 0xff;
    return image;
}

void studio_tick(studio *set) {
    memcpy(set->previous_items, set->items, sizeof set->items);
    set->previous = set->picture;
    set->previous.items = set->previous_items;
    memcpy(set->previous_lights, set->lights, sizeof set->lights);
    set->previous.lights = set->previous_lights;
    set->frame.previous = &set->previous;
}

void studio_draw(studio *set) {
    reel_error error;
    reel_image_destroy(set->image);
    set->image = NULL;
    if (reel_render(set->renderer, &set->frame, &error))
        set->image = reel_renderer_read(set->renderer, &error);
    if (!set->image)
        fail_msg("%s", error.message);
}

static int pixel_at(float coordinate, int size) {
    return (int)reel_clamp((coordinate + 1) / 2 * (float)size, 0, (float)size - 1);
}

reel_vec2 studio_pixel_center(const studio *set, float x, float y) {
    int width = set->frame.width, height = set->frame.height;
    return (reel_vec2){(pixel_at(x, width) + 0.5f) * 2 / width - 1,
                       (pixel_at(y, height) + 0.5f) * 2 / height - 1};
}

reel_vec3 studio_color(const studio *set, float x, float y) {
    const reel_image *image = set->image;
    int row = image->height - 1 - pixel_at(y, image->height);
    const uint8_t *pixel = image->pixels + (row * image->width + pixel_at(x, image->width)) * 4;
    reel_vec4 color = reel_color_to_linear(reel_rgb(pixel[0] << 16 | pixel[1] << 8 | pixel[2]));
    return reel_v3(color.x, color.y, color.z);
}

reel_bounds studio_covered(const studio *set) {
    const reel_image *image = set->image;
    reel_bounds covered = REEL_BOUNDS_EMPTY;
    reel_vec3 size = {2.0f / image->width, 2.0f / image->height, 0};
    for (int row = 0; row < image->height; row++) {
        for (int column = 0; column < image->width; column++) {
            const uint8_t *pixel = image->pixels + (row * image->width + column) * 4;
            reel_vec3 corner = {column * size.x - 1, 1 - (row + 1) * size.y, 0};
            if (pixel[0] + pixel[1] + pixel[2] > 0)
                covered =
                    reel_bounds_union(covered, (reel_bounds){corner, reel_vec3_add(corner, size)});
        }
    }
    return covered;
}

static float encode(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

reel_vec3 studio_encode(reel_vec3 linear) {
    return reel_v3(encode(linear.x), encode(linear.y), encode(linear.z));
}
