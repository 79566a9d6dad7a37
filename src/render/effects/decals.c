// Poses each decal's triangles with its item, into the table that decals.glsl reads.
#include "render/view_job.h"

#include <stdlib.h>

#include <reel/hash.h>

#include "render/effects/decal_shape.h"

enum {
    ROWS_OF_A_VERTEX = 5,
    MOST_VERTICES = 300000
};

typedef struct decal_builder {
    view_job *job;
    effect_set *set;
    vertex_poser poser;
    item_moment moment;
    // Of the decal that is being added.
    reel_vec4 color, glow;
    reel_vec2 cell_and_roughness;
} decal_builder;

// The index of the first item whose key is not less than this one.
static int find_item(const reel_picture *picture, uint64_t key) {
    int low = 0, high = picture->item_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (picture->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const reel_picture_item *item_of(const reel_frame *frame, const reel_picture_decal *decal) {
    int index = find_item(frame->current, decal->item);
    bool is_found =
        index < frame->current->item_count && frame->current->items[index].key == decal->item;
    return is_found ? &frame->current->items[index] : NULL;
}

// Gives each decal of the picture a shape: the one that it had, or else an empty one.
static bool match_shapes(effect_set *set, const reel_picture_effects *all) {
    if (!REEL_RESERVE(NULL, set->spare_shapes, set->spare_shape_capacity, all->decal_count))
        return false;
    int old = 0;
    for (int i = 0; i < all->decal_count; i++) {
        for (; old < set->shape_count && set->shapes[old].key < all->decals[i].key; old++)
            free(set->shapes[old].triangles);
        bool is_kept = old < set->shape_count && set->shapes[old].key == all->decals[i].key;
        set->spare_shapes[i] = is_kept ? set->shapes[old++] : (decal_shape){all->decals[i].key};
    }
    for (; old < set->shape_count; old++)
        free(set->shapes[old].triangles);
    decal_shape *matched = set->spare_shapes;
    int capacity = set->spare_shape_capacity;
    set->spare_shapes = set->shapes;
    set->spare_shape_capacity = set->shape_capacity;
    set->shapes = matched;
    set->shape_capacity = capacity;
    set->shape_count = all->decal_count;
    return true;
}

// After a seek, a key may be that of another decal.
static bool update_shape(decal_shape *shape, const reel_picture_decal *decal,
                         const item_moment *moment) {
    uint64_t signature =
        reel_hash_bytes(moment->item->model, &decal->from_model, sizeof decal->from_model);
    if (shape->signature == signature)
        return true;
    shape->signature = signature;
    shape->count = 0;
    return decal_shape_cut(shape, moment->model, &decal->from_model);
}

static void add_triangle(decal_builder *build, const decal_triangle *triangle) {
    const reel_model *model = build->moment.model;
    const reel_mesh *mesh = &model->meshes[model->nodes[triangle->node].mesh];
    posed_triangle posed = vertex_poser_triangle(
        &build->poser, &mesh->primitives[triangle->primitive], triangle->first_index);
    for (int i = 0; i < 3; i++) {
        const decal_corner *corner = &triangle->corners[i];
        reel_vec4 *rows = build->set->decal_rows + build->set->decal_row_count;
        rows[0] = vec4_from(mix_corners(posed.positions, corner->shares), corner->fade);
        rows[1] = vec4_from(mix_corners(posed.normals, corner->shares), 0);
        rows[2] = (reel_vec4){corner->uv.x, corner->uv.y, build->cell_and_roughness.x,
                              build->cell_and_roughness.y};
        rows[3] = build->color;
        rows[4] = build->glow;
        build->set->decal_row_count += ROWS_OF_A_VERTEX;
    }
}

static bool add_triangles(decal_builder *build, const decal_shape *shape, GLuint texture) {
    effect_set *set = build->set;
    int first = set->decal_row_count / ROWS_OF_A_VERTEX, node = -1;
    if (first + shape->count * 3 > MOST_VERTICES)
        return true;
    if (!REEL_RESERVE(NULL, set->decal_rows, set->decal_row_capacity,
                      (first + shape->count * 3) * ROWS_OF_A_VERTEX + TABLE_WIDTH) ||
        !REEL_RESERVE(NULL, set->decal_runs, set->decal_run_capacity, set->decal_run_count + 1))
        return false;
    for (int i = 0; i < shape->count; i++) {
        const decal_triangle *triangle = &shape->triangles[i];
        if (triangle->node != node &&
            !vertex_poser_aim(&build->poser, &build->moment, triangle->node))
            return false;
        node = triangle->node;
        if (!build->moment.node_tints || build->moment.node_tints[node].w > 0)
            add_triangle(build, triangle);
    }
    int count = set->decal_row_count / ROWS_OF_A_VERTEX - first, runs = set->decal_run_count;
    if (runs > 0 && set->decal_runs[runs - 1].texture == texture)
        set->decal_runs[runs - 1].count += count;
    else if (count > 0)
        set->decal_runs[set->decal_run_count++] = (decal_run){texture, first, count};
    return true;
}

// False if it is not seen at this age.
static bool describe(decal_builder *build, const reel_picture_decal *decal,
                     const reel_decal_def *def) {
    float age = (float)(frame_time(build->job->frame) - decal->time);
    float heat = reel_max(1 - age / def->glow_time, 0);
    float presence = reel_min((def->life - age) / reel_clamp(def->fade, 1e-6f, def->life), 1);
    reel_vec4 color = reel_color_to_linear(def->color), glow = reel_color_to_linear(def->glow);
    reel_vec2 cells = effects_sprite_cells(def->sprite);
    build->color = vec4_from(reel_vec3_mul(vec4_xyz(color), vec4_xyz(decal->tint)),
                             color.w * decal->tint.w * presence);
    build->glow = vec4_from(reel_vec3_scale(vec4_xyz(glow), heat * heat), 0);
    build->cell_and_roughness =
        (reel_vec2){cells.x + (float)(decal->key % (uint64_t)cells.y), def->roughness};
    return age > -1e-5f && presence > 0;
}

static bool add_decal(decal_builder *build, int index, reel_error *error) {
    const reel_frame *frame = build->job->frame;
    const reel_picture_decal *decal = &frame->current->effects.decals[index];
    const reel_picture_item *item = item_of(frame, decal);
    const reel_effect_data *effect =
        reel_assets_find(frame->assets, decal->effect, REEL_ASSET_KIND_EFFECT);
    const reel_model *model =
        item ? reel_assets_find(frame->assets, item->model, REEL_ASSET_KIND_MODEL) : NULL;
    if (!model || !effect || decal->part < 0 || decal->part >= effect->def.decal_count ||
        !describe(build, decal, &effect->def.decal[decal->part]))
        return true;
    build->color.w *= reel_min(item->tint.w, 1);
    int cursor = frame->previous ? find_item(frame->previous, item->key) : 0;
    if (!moment_init(&build->moment, frame, item, moment_find_before(frame, item, &cursor), model,
                     build->job->view.origin, error))
        return false;
    const reel_effect_image *image = &effect->decal_images[decal->part];
    int texture = image->image ? effects_find_texture(build->job, image, error) : -1;
    if (image->image && texture < 0)
        return false;
    decal_shape *shape = &build->set->shapes[index];
    return (update_shape(shape, decal, &build->moment) &&
            add_triangles(build, shape, texture < 0 ? 0 : build->set->textures[texture].texture)) ||
           reel_fail(error, "out of memory for the decals");
}

bool decals_gather(view_job *job, reel_error *error) {
    effect_set *set = &job->stage->effects;
    const reel_picture_effects *all = &job->frame->current->effects;
    set->decal_row_count = set->decal_run_count = 0;
    bool is_built = match_shapes(set, all) || reel_fail(error, "out of memory for the decals");
    decal_builder build = {job, set};
    for (int i = 0; is_built && job->frame->assets && i < all->decal_count; i++)
        is_built = add_decal(&build, i, error);
    free(build.poser.joints);
    return is_built && (set->decal_run_count == 0 ||
                        table_upload(job->stage->device, UNIT_EFFECT_TABLE, &set->decal_table,
                                     set->decal_rows, set->decal_row_count, error));
}

static bool draw_run(view_job *job, const decal_run *run, reel_error *error) {
    const effect_set *set = &job->stage->effects;
    uint32_t features = job->features | FEATURE_LIT | (run->texture ? FEATURE_BASE_MAP : 0);
    const program *shader = effects_use(job, PROGRAM_DECALS, features, error);
    if (!shader)
        return false;
    reel_vec3 shift = reel_vec3_sub(set->particles.origin, job->view.origin);
    glUniform4f(shader->material, shift.x, shift.y, shift.z, (float)run->first);
    effects_bind(shader, "u_table", UNIT_EFFECT_TABLE, set->decal_table);
    effects_bind(shader, "u_atlas", UNIT_ATLAS, set->atlas);
    gl_bind_texture(UNIT_BASE_MAP, run->texture, 0);
    effects_draw(job, &(gl_call){GL_ROLE_MESH, "decals", GL_TRIANGLES, run->count});
    return true;
}

bool decals_draw(view_job *job, reel_error *error) {
    const effect_set *set = &job->stage->effects;
    bool is_drawn = true;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -4);
    for (int i = 0; is_drawn && i < set->decal_run_count; i++)
        is_drawn = draw_run(job, &set->decal_runs[i], error);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return is_drawn;
}
