#include "looks.h"

#include <string.h>

#include <reel/hash.h>
#include <reel/memory.h>

#include "feeds.h"

enum {
    MESH_FEATURES =
        FEATURE_NORMALS | FEATURE_SKIN | FEATURE_WIDE_SKIN | FEATURE_MORPH | FEATURE_POINTS,
    LIT_MAPS =
        FEATURE_METAL_MAP | FEATURE_NORMAL_MAP | FEATURE_OCCLUSION_MAP | FEATURE_EMISSIVE_MAP,
};

#define USUAL_ROUGHNESS 0.6f

// One stage on its way to being a part.
typedef struct stage_part {
    const plain_part *plain;
    const material_stage *stage;
    stage_values values;
    scene_look look;
    scene_batch batch;
    instance copy;
} stage_part;

const reel_picture_material *looks_choose(const reel_picture *picture,
                                          const reel_picture_item *item, const reel_model *model,
                                          int node, int material) {
    const reel_picture_material *first = picture->materials + item->first_material;
    const reel_picture_material *end = first + item->material_count, *found = NULL;
    for (; node >= 0; node = model->nodes[node].parent)
        for (const reel_picture_material *use = first; use < end; use++)
            if (use->node == node)
                return use;
    for (const reel_picture_material *use = first; use < end; use++) {
        if (use->node < 0 && use->replaces == material)
            return use;
        found = use->node < 0 && use->replaces < 0 ? use : found;
    }
    return found;
}

static void start_from_model(stage_part *made) {
    const plain_part *plain = made->plain;
    made->look.material = *plain->batch.material;
    memcpy(made->look.maps, batch_maps(&plain->batch), sizeof made->look.maps);
    made->batch.features |= plain->primitive->features & FEATURE_NORMALS;
}

static void start_blank(stage_part *made, const gpu_material *material) {
    const plain_part *plain = made->plain;
    const reel_picture_item *item = plain->item;
    bool has_map = made->stage->maps[UNIT_METAL_MAP] >= 0;
    made->look.material = (reel_material){.name = material->source->name,
                                          .base_color = {1, 1, 1, 1},
                                          .normal_scale = 1,
                                          .occlusion_strength = 1};
    made->batch = (scene_batch){.primitive = plain->primitive,
                                .mirrored = plain->batch.mirrored,
                                .light_map = plain->batch.light_map};
    made->batch.features =
        (plain->batch.features | (plain->primitive->features & FEATURE_NORMALS)) & MESH_FEATURES;
    if (plain->primitive->mode == GL_TRIANGLES || made->batch.features & FEATURE_NORMALS)
        made->batch.features |= FEATURE_LIT;
    made->copy.color = vec4_from(vec4_xyz(plain->tint), plain->copy.color.w);
    made->copy.metallic = item->metallic >= 0 ? item->metallic : has_map ? 1 : 0;
    made->copy.roughness = item->roughness >= 0 ? item->roughness : has_map ? 1 : USUAL_ROUGHNESS;
    made->copy.repeat = item->texture_repeat;
}

// The stage's transform follows the map's own.
static void combine_transforms(float own[6], const float after[6]) {
    for (int column = 0; column < 6; column += 2) {
        float u = own[column], v = own[column + 1], shift = column == 4;
        own[column] = after[0] * u + after[2] * v + after[4] * shift;
        own[column + 1] = after[1] * u + after[3] * v + after[5] * shift;
    }
}

static void choose_maps(stage_part *made, const gpu_material *material, const feed_set *feeds) {
    const reel_stage_def *def = &made->stage->def;
    for (int unit = 0; unit < MAP_COUNT; unit++) {
        int image = made->stage->maps[unit];
        bool is_live = unit == UNIT_BASE_MAP && (def->mirror || def->camera);
        reel_texture_use *use = (reel_texture_use *)material_map(&made->look.material, unit);
        if (image >= 0 || is_live || !def->from_model)
            *use = (reel_texture_use){
                image, 0, def->wrap, def->wrap, def->nearest, {1, 0, 0, 1, 0, 0}};
        combine_transforms(use->transform, made->values.transform);
        if (image < 0 && !is_live)
            continue;
        made->look.maps[unit] = is_live ? 0 : material->textures[image];
        made->batch.features |= FEATURE_BASE_MAP << unit;
        if (unit == UNIT_BASE_MAP)
            made->batch.texture = made->batch.feed = 0;
    }
    if (def->camera) {
        made->batch.feed = feeds_find(feeds, 0, reel_hash_text(0, def->camera));
        made->look.maps[UNIT_BASE_MAP] = feeds_texture(feeds, made->batch.feed);
    }
    for (int i = 0; i < made->stage->image_count; i++)
        made->look.images[i] = material->textures[made->stage->images[i]];
}

static void choose_light(stage_part *made) {
    const material_stage *stage = made->stage;
    uint32_t *features = &made->batch.features;
    *features |= FEATURE_STAGE | FEATURE_GLOW | (stage->def.mirror ? FEATURE_MIRROR : 0) |
                 (stage->surface_shader.text ? FEATURE_SURFACE_SHADER : 0) |
                 (stage->vertex_shader.text ? FEATURE_VERTEX_SHADER : 0);
    if (stage->def.light == REEL_STAGE_LIGHT_NONE ||
        made->plain->item->flags & REEL_ITEM_FLAG_UNLIT || !(*features & FEATURE_LIT))
        *features &= ~(FEATURE_LIT | FEATURE_TANGENTS | LIT_MAPS);
    else if (stage->def.light != REEL_STAGE_LIGHT_FULL)
        *features |= FEATURE_SIMPLE_LIGHT;
}

// Only the lowest stage can be solid, or it would be drawn before those below it.
static void choose_blend(stage_part *made, bool is_lowest) {
    scene_batch *batch = &made->batch;
    reel_material *material = &made->look.material;
    reel_stage_blend blend = made->stage->def.blend;
    if (blend == REEL_STAGE_BLEND_AUTO) {
        bool blends = batch->features & FEATURE_BLEND && !batch->faded;
        blend = batch->features & FEATURE_MASK ? REEL_STAGE_BLEND_CUTOUT
                : blends                       ? REEL_STAGE_BLEND_ALPHA
                                               : REEL_STAGE_BLEND_OPAQUE;
    } else {
        material->alpha_cutoff = made->values.cutoff;
    }
    batch->features &= ~(FEATURE_MASK | FEATURE_BLEND);
    batch->faded = blend < REEL_STAGE_BLEND_ALPHA && (made->copy.color.w < 1 || !is_lowest);
    if (blend == REEL_STAGE_BLEND_CUTOUT) {
        batch->features |= FEATURE_MASK;
        material->base_color.w *= made->values.color.w;
    }
    if (blend >= REEL_STAGE_BLEND_ALPHA)
        made->copy.color.w *= made->values.color.w;
    if (blend >= REEL_STAGE_BLEND_ALPHA || batch->faded)
        batch->features |= FEATURE_BLEND;
}

// What can go with each copy does, so that copies that differ in it still share a draw call.
static void apply_values(stage_part *made, bool is_lowest) {
    const stage_values *values = &made->values;
    const reel_picture_item *item = made->plain->item;
    instance *copy = &made->copy;
    copy->color =
        vec4_from(reel_vec3_mul(vec4_xyz(copy->color), vec4_xyz(values->color)), copy->color.w);
    copy->glow = is_lowest ? copy->glow : reel_v3(0, 0, 0);
    if (made->stage->maps[UNIT_EMISSIVE_MAP] >= 0)
        made->look.material.emissive = values->glow;
    else
        copy->glow = reel_vec3_add(copy->glow, values->glow);
    copy->metallic =
        item->metallic < 0 && values->metallic >= 0 ? values->metallic : copy->metallic;
    copy->roughness =
        item->roughness < 0 && values->roughness >= 0 ? values->roughness : copy->roughness;
    made->look.material.normal_scale *= values->bumpiness;
    made->look.fresnel = values->fresnel;
    memcpy(made->look.uniforms, values->uniforms, sizeof values->uniforms);
}

// A mirror lies across the axis along which it is thinnest.
static void find_mirror(scene_look *look, const plain_part *plain, reel_vec3 origin) {
    const reel_vec4 *rows = plain->copy.rows;
    const reel_vec3 axes[3] = {{rows[0].x, rows[1].x, rows[2].x},
                               {rows[0].y, rows[1].y, rows[2].y},
                               {rows[0].z, rows[1].z, rows[2].z}};
    reel_vec3 extent = plain->primitive->box.extent;
    const float extents[3] = {extent.x, extent.y, extent.z};
    look->half_thickness = INFINITY;
    for (int i = 0; i < 3; i++) {
        reel_vec3 normal =
            reel_vec3_normalize(reel_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]));
        float half = extents[i] * fabsf(reel_vec3_dot(axes[i], normal));
        if (half < look->half_thickness && reel_vec3_length(normal) > 0) {
            reel_vec3 center = reel_vec3_add(plain->part.box.center, origin);
            look->middle_plane = vec4_from(normal, -reel_vec3_dot(normal, center));
            look->half_thickness = half;
        }
    }
}

reel_vec4 look_mirror_plane(const scene_look *look, const camera_view *view) {
    reel_vec3 normal = vec4_xyz(look->middle_plane);
    float ahead = view->orthographic ? -reel_vec3_dot(normal, view->forward)
                                     : reel_vec3_dot(normal, view->origin) + look->middle_plane.w;
    float side = ahead < 0 ? -1 : 1;
    return vec4_from(reel_vec3_scale(normal, side),
                     look->middle_plane.w * side - look->half_thickness);
}

// Within one primitive, looks differ by their stage and by these.
static uint64_t hash_look(const stage_part *made, reel_asset_id material, int index) {
    const scene_look *look = &made->look;
    const float numbers[] = {look->material.base_color.w, look->material.alpha_cutoff,
                             look->material.normal_scale, look->fresnel,
                             look->half_thickness,        (float)made->batch.coat};
    uint64_t hash = reel_hash_bytes(material + (uint64_t)index, numbers, sizeof numbers);
    hash = reel_hash_bytes(hash, made->values.transform, sizeof made->values.transform);
    hash = reel_hash_bytes(hash, &look->material.emissive, sizeof(reel_vec3));
    hash = reel_hash_bytes(hash, &look->middle_plane, sizeof(reel_vec4));
    return reel_hash_bytes(hash, look->uniforms, made->stage->uniform_count * sizeof(reel_vec4));
}

static scene_part place_part(const stage_part *made, const reel_staged_material *source,
                             bool is_lowest, double time) {
    scene_part part = made->plain->part;
    const reel_vec4 *rows = made->copy.rows;
    reel_vec3 stretch = {reel_vec3_length(vec4_xyz(rows[0])), reel_vec3_length(vec4_xyz(rows[1])),
                         reel_vec3_length(vec4_xyz(rows[2]))};
    part.box.extent = reel_vec3_add_scaled(part.box.extent, stretch, source->def.reach);
    part.casts_shadow &=
        is_lowest && !source->def.no_shadow && made->stage->def.blend < REEL_STAGE_BLEND_ADD;
    if (part.stamp &&
        made->batch.features & (FEATURE_MASK | FEATURE_BLEND | FEATURE_VERTEX_SHADER)) {
        const double changes[] = {made->copy.color.w, made->stage->shader_name ? time : 0};
        part.stamp = reel_hash_bytes(part.stamp ^ made->batch.look_key, changes, sizeof changes);
    }
    return part;
}

static bool add_stage(render_scene *scene, stage_part *made, scene_part part) {
    int known_batches = scene->batch_count;
    made->batch.look = scene->look_count + 1;
    if (!REEL_RESERVE(NULL, scene->looks, scene->look_capacity, scene->look_count + 1) ||
        !render_scene_add_part(scene, made->plain->primitive, &made->batch, &made->copy, part))
        return false;
    if (scene->batch_count > known_batches)
        scene->looks[scene->look_count++] = made->look;
    return true;
}

bool looks_add_parts(render_scene *scene, const plain_part *plain, const reel_picture_material *use,
                     const gpu_material *material, double time) {
    const reel_staged_material *source = material->source;
    bool is_lowest = true, can_coat = false;
    for (int index = 0; index < source->stage_count; index++) {
        const material_stage *stage = &source->stages[index];
        stage_part made = {plain, stage, .look = {stage}, .batch = plain->batch,
                           .copy = plain->copy};
        if (!material_stage_evaluate(source, index, time, use->parameters, &made.values))
            continue;
        if (stage->def.from_model)
            start_from_model(&made);
        else
            start_blank(&made, material);
        made.look.material.double_sided |= source->def.double_sided;
        choose_maps(&made, material, scene->feeds);
        choose_light(&made);
        choose_blend(&made, is_lowest);
        apply_values(&made, is_lowest);
        if (stage->def.mirror)
            find_mirror(&made.look, plain, scene->origin);
        made.batch.coat = can_coat && !stage->vertex_shader.text ? index : 0;
        made.batch.look_key = hash_look(&made, use->material, index);
        if (!(made.copy.color.w > 0))
            continue;
        if (!add_stage(scene, &made, place_part(&made, source, is_lowest, time)))
            return false;
        can_coat |= !(made.batch.features & (FEATURE_BLEND | FEATURE_VERTEX_SHADER));
        is_lowest = false;
    }
    return true;
}
