// Adds what stands on a terrain to the scene, whose batches draw all of a kind in one call.
#include "terrain.h"

#include <stdlib.h>

#include <reel/hash.h>

#include "render/view_job.h"
#include "terrain/internal.h"

enum {
    // How many blocks lie between an eye and the farthest that a kind is drawn.
    BLOCKS_IN_REACH = 5
};

// The share of its distance over which a thing grows out of the ground.
#define GROWTH 0.12f

// One primitive of a kind's model.
typedef struct scatter_piece {
    const reel_scatter_def *def;
    gpu_primitive *primitive;
    scene_batch batch;
    const reel_mat4 *placement;
    reel_vec3 color;
    // Of a ball around the model's origin that holds it.
    float radius;
} scatter_piece;

void scatter_free(terrain_copy *copy) {
    for (int i = 0; i < copy->block_count; i++)
        free(copy->blocks[i].items);
    copy->block_count = 0;
}

static ground_box block_box(float side, int x, int z) {
    return (ground_box){{(float)x * side, (float)z * side},
                        {(float)(x + 1) * side, (float)(z + 1) * side}};
}

static uint64_t stamp_box(const terrain_job *job, ground_box box) {
    const reel_terrain_grid *grid = job->grid;
    int cells = (int)((box.high.x - box.low.x) / grid->spacing) + 4;
    reel_terrain_rect rect = {(int)floorf((box.low.x - grid->corner.x) / grid->spacing) - 1,
                              (int)floorf((box.low.y - grid->corner.y) / grid->spacing) - 1, cells,
                              cells};
    return reel_terrain_stamp(&job->terrain, rect);
}

static bool fill_block(const terrain_job *job, scatter_block *block, ground_box box) {
    float across = (box.high.x - box.low.x) / job->def->scatter[block->kind].spacing + 2;
    if (!REEL_RESERVE(NULL, block->items, block->capacity, (int)(across * across) + 1))
        return false;
    block->count = reel_terrain_scatter(&job->terrain, block->kind, box.low, box.high, block->items,
                                        block->capacity);
    return true;
}

static bool use_block(const terrain_job *job, int kind, float side, int x, int z) {
    terrain_copy *copy = job->copy;
    int index = 0;
    for (const scatter_block *known = copy->blocks; index < copy->block_count; index++, known++)
        if (known->x == x && known->z == z && known->kind == kind)
            break;
    bool is_new = index == copy->block_count;
    if (!REEL_RESERVE(NULL, copy->blocks, copy->block_capacity, index + 1))
        return false;
    if (is_new)
        copy->blocks[copy->block_count++] = (scatter_block){kind, x, z};
    scatter_block *block = &copy->blocks[index];
    block->last_used = job->set->serial;
    if (!is_new && block->edit_hash == job->terrain.edit_hash)
        return true;
    uint64_t stamp = stamp_box(job, block_box(side, x, z));
    bool is_current = !is_new && stamp == block->stamp;
    block->edit_hash = job->terrain.edit_hash;
    block->stamp = stamp;
    return is_current || fill_block(job, block, block_box(side, x, z));
}

// An orthographic eye stands for a distance that only sets how fine the ground is, so there things
// are drawn around what it looks at.
static float lift_of(const terrain_eye *eye) {
    return eye->view.orthographic ? 0 : eye->lift;
}

static bool use_blocks(const terrain_job *job, int kind) {
    float reach = reel_min(job->def->scatter[kind].distance, job->range);
    float side = job->def->scatter[kind].distance / BLOCKS_IN_REACH;
    for (const terrain_eye *eye = job->eyes; eye < job->eyes + job->eye_count; eye++) {
        int middle_x = (int)floorf(eye->place.x / side),
            middle_z = (int)floorf(eye->place.y / side);
        for (int z = middle_z - BLOCKS_IN_REACH; z <= middle_z + BLOCKS_IN_REACH; z++) {
            for (int x = middle_x - BLOCKS_IN_REACH; x <= middle_x + BLOCKS_IN_REACH; x++) {
                float gap = ground_gap_squared(block_box(side, x, z), eye->place);
                if (gap + lift_of(eye) * lift_of(eye) < reach * reach &&
                    !use_block(job, kind, side, x, z))
                    return false;
            }
        }
    }
    return true;
}

static float growth_of(const terrain_job *job, const reel_scatter_def *def, reel_vec3 place) {
    float least = INFINITY;
    for (const terrain_eye *eye = job->eyes; eye < job->eyes + job->eye_count; eye++) {
        float x = place.x - eye->place.x, z = place.z - eye->place.y;
        least = reel_min(least, x * x + z * z + lift_of(eye) * lift_of(eye));
    }
    return reel_min((1 - sqrtf(least) / reel_min(def->distance, job->range)) / GROWTH, 1);
}

static bool add_item(const terrain_job *job, const scatter_piece *piece,
                     const reel_scattered *item) {
    render_scene *scene = &job->view->stage->scene;
    float scale = item->scale * growth_of(job, piece->def, item->position);
    if (!(scale > 0))
        return true;
    reel_vec3 place =
        reel_vec3_add(reel_vec3_sub(job->shown->position, scene->origin), item->position);
    reel_mat4 matrix =
        reel_transform_matrix(&(reel_transform){place, item->rotation, {scale, scale, scale}});
    matrix = reel_mat4_mul(&matrix, piece->placement);
    const reel_material *material = piece->batch.material;
    float shade = piece->def->variety * item->shade, reach = piece->radius * scale;
    // Lighter ones are warmer too.
    reel_vec3 tint = {1 + shade, 1 + 0.7f * shade, 1 + 0.2f * shade};
    instance copy = {.color = vec4_from(reel_vec3_mul(piece->color, tint), 1),
                     .metallic = material->metallic,
                     .roughness = material->roughness,
                     .repeat = {1, 1}};
    for (int i = 0; i < 3; i++)
        copy.rows[i] = (reel_vec4){matrix.m[i], matrix.m[i + 4], matrix.m[i + 8], matrix.m[i + 12]};
    scene_part part = {{place, {reach, reach, reach}},
                       .item = job->item,
                       .casts_shadow =
                           !piece->def->no_shadow && piece->primitive->mode == GL_TRIANGLES,
                       .stamp = reel_hash_bytes(0, &item->position, sizeof item->position)};
    return render_scene_add_part(scene, piece->primitive, &piece->batch, &copy, part);
}

static bool add_piece(const terrain_job *job, int kind, const scatter_piece *piece) {
    const terrain_copy *copy = job->copy;
    for (const scatter_block *block = copy->blocks; block < copy->blocks + copy->block_count;
         block++)
        for (int i = 0; block->kind == kind && i < block->count; i++)
            if (!add_item(job, piece, &block->items[i]))
                return false;
    return true;
}

static bool is_mirrored(const reel_mat4 *matrix) {
    const float *m = matrix->m;
    reel_vec3 normal = reel_vec3_cross(reel_v3(m[0], m[1], m[2]), reel_v3(m[4], m[5], m[6]));
    return reel_vec3_dot(normal, reel_v3(m[8], m[9], m[10])) < 0;
}

// Models stand in their rest pose.
static bool add_model(const terrain_job *job, int kind, const gpu_model *model) {
    const reel_model *source = model->source;
    const reel_scatter_def *def = &job->def->scatter[kind];
    reel_vec3 tint = vec4_xyz(reel_color_to_linear(def->color));
    // A shape's origin is at its middle.
    float lift = def->shape ? -source->bounds.min.y : 0;
    float radius =
        reel_vec3_length(reel_vec3_max(source->bounds.max, reel_vec3_negate(source->bounds.min))) +
        lift;
    for (int shown = 0; shown < model->shown_count; shown++) {
        const reel_node *node = &source->nodes[model->shown_nodes[shown]];
        for (int i = 0; node->mesh >= 0 && i < model->meshes[node->mesh].primitive_count; i++) {
            gpu_primitive *primitive = &model->meshes[node->mesh].primitives[i];
            const reel_material *material =
                &source->materials[source->meshes[node->mesh].primitives[i].material];
            uint32_t features =
                primitive->features & ~(FEATURE_SKIN | FEATURE_WIDE_SKIN | FEATURE_MORPH);
            features =
                features & FEATURE_LIT
                    ? features | FEATURE_GLOW
                    : features & (FEATURE_BASE_MAP | FEATURE_COLORS | FEATURE_MASK | FEATURE_BLEND);
            reel_mat4 placement = node->rest_matrix;
            placement.m[13] += lift;
            scatter_piece piece = {
                def,
                primitive,
                {primitive, material, 0, features, .mirrored = is_mirrored(&node->rest_matrix)},
                &placement,
                reel_vec3_mul(tint, vec4_xyz(material->base_color)),
                radius};
            if (primitive->index_count > 0 && !add_piece(job, kind, &piece))
                return false;
        }
    }
    return true;
}

bool scatter_add(terrain_job *job) {
    terrain_copy *copy = job->copy;
    for (int kind = 0; kind < job->def->scatter_count; kind++)
        if (!use_blocks(job, kind))
            return reel_fail(job->error, "out of memory for what stands on the terrain");
    int kept = 0;
    for (int i = 0; i < copy->block_count; i++) {
        if (copy->blocks[i].last_used == job->set->serial)
            copy->blocks[kept++] = copy->blocks[i];
        else
            free(copy->blocks[i].items);
    }
    copy->block_count = kept;
    for (int kind = 0; kept > 0 && kind < job->def->scatter_count; kind++) {
        gpu_asset found;
        if (!gpu_assets_find(&job->view->stage->assets, job->device, job->shown->models[kind],
                             REEL_ASSET_KIND_MODEL, &found, job->error))
            return false;
        if (found.model && !add_model(job, kind, found.model))
            return reel_fail(job->error, "out of memory for what stands on the terrain");
    }
    return true;
}
