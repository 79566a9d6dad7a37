// Chooses the lamps of a view, and writes their table. That holds, in this order:
// - for each cell, where its list starts and ends;
// - for each lamp, its position and 1 / range^2; its light, and 1 if it has maps;
//   and its cone;
// - after a lamp with maps, their position and 1 / range; their X and the shadow's layer; their Y
//   and the image's layer; 1 / the tangent of each, the bleed reduction, and 1 + the shadow's
//   first mipmap, negated for a spot;
// - the lists, which say where lamps start.
#include <stdlib.h>
#include <string.h>

#include <reel/memory.h>

#include "render/view_job.h"

enum {
    MOST_ROWS_A_LAMP = 7
};

// No flat map can hold a half of all directions.
#define WIDEST_MAP_ANGLE 1.4f

// The tangent of half the angle that a lamp's image spans.
static float lamp_tangent(const view_lamp *lamp) {
    return lamp_is_spot(lamp) ? tanf(reel_min(lamp->light->outer_angle, WIDEST_MAP_ANGLE)) : 1;
}

// The least ball around a cone with a round end.
static void bound_spot(view_lamp *lamp) {
    float range = lamp->light->range, angle = lamp->light->outer_angle;
    bool is_narrow = angle < (float)REEL_PI / 4;
    lamp->radius = is_narrow ? range / (2 * cosf(angle)) : range * sinf(angle);
    lamp->center = reel_vec3_add_scaled(lamp->position, lamp->axis,
                                        is_narrow ? lamp->radius : range * cosf(angle));
}

static view_lamp place_lamp(const reel_picture_light *light, const camera_view *view) {
    view_lamp lamp = {.light = light,
                      .position = reel_vec3_sub(light->position, view->origin),
                      .axis = reel_quat_rotate(light->rotation, reel_v3(0, 0, 1)),
                      .radius = light->range,
                      .shadow_layer = -1,
                      .image_layer = -1};
    lamp.center = lamp.position;
    if (lamp_is_spot(&lamp) && isfinite(light->range))
        bound_spot(&lamp);
    lamp.importance = luminance(light->light) / (1 + reel_vec3_dot(lamp.position, lamp.position));
    // A bare point light looks the same however it turns, so it keeps its shadow as it does.
    bool can_turn = lamp_is_spot(&lamp) || light->image;
    lamp.pose = (lamp_pose){light->position, can_turn ? light->rotation : REEL_QUAT_IDENTITY,
                            light->range, lamp_tangent(&lamp)};
    return lamp;
}

static bool reaches_view(const view_lamp *lamp, const camera_view *view) {
    for (int i = 0; i < REEL_COUNT(view->planes); i++) {
        reel_vec3 normal = vec4_xyz(view->planes[i]);
        if (reel_vec3_dot(normal, lamp->center) + view->planes[i].w <
            -lamp->radius * reel_vec3_length(normal))
            return false;
    }
    return true;
}

static int compare_importance(const void *first, const void *second) {
    const view_lamp *a = first, *b = second;
    if (a->importance != b->importance)
        return a->importance > b->importance ? -1 : 1;
    return (a->light > b->light) - (a->light < b->light);
}

static bool choose_lamps(lamp_set *set, const render_scene *scene, const camera_view *view,
                         int most) {
    if (!REEL_RESERVE(NULL, set->lamps, set->capacity, scene->light_count))
        return false;
    for (int i = 0; i < scene->light_count; i++) {
        set->lamps[set->count] = place_lamp(&scene->lights[i], view);
        set->count += reaches_view(&set->lamps[set->count], view);
    }
    qsort(set->lamps, (size_t)set->count, sizeof *set->lamps, compare_importance);
    set->count = set->count < most ? set->count : most;
    return true;
}

static bool has_maps(const view_lamp *lamp) {
    return lamp->shadow_layer >= 0 || lamp->image_layer >= 0;
}

static void describe_maps(reel_vec4 rows[4], const view_lamp *lamp, reel_vec3 origin) {
    const lamp_pose *pose = &lamp->pose;
    reel_vec3 x = reel_quat_rotate(pose->rotation, reel_v3(1, 0, 0));
    reel_vec3 y = reel_quat_rotate(pose->rotation, reel_v3(0, 1, 0));
    rows[0] = vec4_from(reel_vec3_sub(pose->position, origin), 1 / pose->range);
    rows[1] = vec4_from(x, (float)lamp->shadow_layer);
    rows[2] = vec4_from(y, (float)lamp->image_layer);
    rows[3] = (reel_vec4){1 / pose->tangent, 1 / lamp_tangent(lamp), lamp->light->bleed_reduction,
                          (float)(pose->level + 1) * (lamp_is_spot(lamp) ? -1.0f : 1.0f)};
}

// Returns where the next one starts.
static int describe_lamp(reel_vec4 *table, const view_lamp *lamp, reel_vec3 origin) {
    const reel_picture_light *light = lamp->light;
    reel_vec4 *rows = table + lamp->index;
    float cone_scale = 0, cone_offset = 1;
    if (lamp_is_spot(lamp)) {
        float outer = cosf(light->outer_angle);
        cone_scale = 1 / reel_max(cosf(light->inner_angle) - outer, (1 - outer) * 0.01f + 1e-6f);
        cone_offset = -outer * cone_scale;
    }
    rows[0] = vec4_from(lamp->position, 1 / reel_max(light->range * light->range, 1e-12f));
    rows[1] = vec4_from(light->light, has_maps(lamp));
    rows[2] = vec4_from(reel_vec3_scale(lamp->axis, -cone_scale), cone_offset);
    if (has_maps(lamp))
        describe_maps(rows + 3, lamp, origin);
    return lamp->index + (has_maps(lamp) ? MOST_ROWS_A_LAMP : 3);
}

// A cell shares the list of the one before it if it can. Returns the size of the table, or -1.
static int write_lists(lamp_set *set, int most_in_cell, int size) {
    for (int cell = 0; cell < LAMP_CELLS; cell++) {
        const uint16_t *list = set->cell_lamps + (size_t)cell * most_in_cell;
        int count = set->cell_counts[cell];
        bool is_same = cell > 0 && count == set->cell_counts[cell - 1] &&
                       (count == 0 || memcmp(list, list - most_in_cell, count * sizeof *list) == 0);
        if (is_same) {
            set->table[cell] = set->table[cell - 1];
            continue;
        }
        if (!REEL_RESERVE(NULL, set->table, set->table_capacity, size + count + TABLE_WIDTH))
            return -1;
        set->table[cell] = (reel_vec4){(float)size, (float)(size + count)};
        for (int i = 0; i < count; i++)
            set->table[size++].x = (float)set->lamps[list[i]].index;
    }
    return size;
}

static bool upload_table(view_job *job, reel_error *error) {
    lamp_set *set = &job->stage->lamps;
    int size = LAMP_CELLS;
    if (!REEL_RESERVE(NULL, set->table, set->table_capacity, size + set->count * MOST_ROWS_A_LAMP))
        return reel_fail(error, "out of memory for the lights");
    for (int i = 0; i < set->count; i++) {
        set->lamps[i].index = size;
        size = describe_lamp(set->table, &set->lamps[i], job->view.origin);
    }
    size = write_lists(set, job->preset.lights_in_cell, size);
    if (size < 0)
        return reel_fail(error, "out of memory for the lights");
    return table_upload(job->stage->device, UNIT_LAMPS, &set->table_texture, set->table, size,
                        error);
}

// They follow the scene and not the view, so that turning round compiles nothing.
static uint32_t choose_features(const render_scene *scene) {
    uint32_t features = FEATURE_LIGHTS;
    for (int i = 0; i < scene->light_count; i++) {
        features |= scene->lights[i].shadows ? FEATURE_LAMP_MAPS : 0;
        features |= scene->lights[i].image ? FEATURE_LAMP_MAPS | FEATURE_LAMP_IMAGES : 0;
    }
    return features;
}

bool lamps_prepare(view_job *job, frame_uniforms *uniforms, reel_error *error) {
    render_stage *stage = job->stage;
    lamp_set *set = &stage->lamps;
    set->count = 0;
    set->view_serial++;
    if (stage->scene.light_count == 0)
        return true;
    if (!choose_lamps(set, &stage->scene, &job->view, job->preset.lights) ||
        !lamps_fill_cells(set, &job->view, job->preset.lights_in_cell, uniforms))
        return reel_fail(error, "out of memory for the lights");
    job->features |= choose_features(&stage->scene);
    uniforms->lamp_maps.y = (float)job->preset.shadow_layer_size;
    uniforms->lamp_maps.w = log2f(LAMP_IMAGE_SIZE / uniforms->lamp_maps.y);
    return lamps_update_images(set, stage->device, job->frame->assets, error) &&
           lamps_update_shadows(job, uniforms, error) && upload_table(job, error);
}

static void bind_array(int unit, GLuint texture, bool has_mipmaps, int first_level) {
    gl_bind_array(unit, texture);
    if (!texture)
        return;
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BASE_LEVEL, first_level);
}

void lamps_bind(const lamp_set *set, const quality_preset *preset) {
    gl_bind_texture(UNIT_LAMPS, set->table_texture, 0);
    bind_array(UNIT_LAMP_SHADOWS, set->shadows.maps, preset->lamp_mipmaps, 0);
    bind_array(UNIT_LAMP_IMAGES, set->images.maps, preset->lamp_mipmaps,
               preset->lamp_mipmaps ? 0 : 1);
}

void lamps_free(lamp_set *set, gl_device *device) {
    shadow_cache_free(&set->shadows, device);
    gl_destroy(device, GL_KIND_TEXTURE, &set->images.maps);
    gl_destroy(device, GL_KIND_TEXTURE, &set->table_texture);
    free(set->lamps);
    free(set->cell_lamps);
    free(set->table);
}
