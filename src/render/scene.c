#include "scene.h"

#include <stdlib.h>

#include <reel/hash.h>
#include <reel/memory.h>

#include "feeds.h"
#include "looks.h"
#include "moment.h"

enum {
    UNLIT_LACKS = FEATURE_LIT | FEATURE_NORMALS | FEATURE_TANGENTS | FEATURE_METAL_MAP |
                  FEATURE_NORMAL_MAP | FEATURE_OCCLUSION_MAP | FEATURE_EMISSIVE_MAP
};

// A skin in its pose, in model space.
typedef struct posed_skin {
    int skin, first_row;
    extent_box box;
    float stretch; // no joint makes an offset longer by more than this
    bool mirrored;
    uint64_t stamp;
} posed_skin;

// The item that is being added.
typedef struct builder {
    render_scene *scene;
    gpu_assets *assets;
    gl_device *device;
    const reel_frame *frame;
    reel_error *error; // set if more than memory is lacking
    item_moment moment;
    int item;
    const gpu_model *model;
    // The model that has the item's baked copy, or NULL; and its mesh for this node.
    const gpu_model *baked;
    int baked_mesh;
    gpu_image texture;
    int feed;
    bool is_headless; // this is the item's second copy, for those who look out of its head
    bool stamps;      // whether parts need them
    uint64_t item_stamp, node_stamp;
    posed_skin posed; // the skin of the last node that had one
} builder;

static void write_rows(reel_vec4 rows[3], const reel_mat4 *matrix) {
    const float *m = matrix->m;
    for (int i = 0; i < 3; i++)
        rows[i] = (reel_vec4){m[i], m[i + 4], m[i + 8], m[i + 12]};
}

static inline extent_box transform_box(const extent_box *box, const reel_vec4 rows[3]) {
    reel_vec3 x = vec4_xyz(rows[0]), y = vec4_xyz(rows[1]), z = vec4_xyz(rows[2]);
    return (extent_box){{reel_vec3_dot(x, box->center) + rows[0].w,
                         reel_vec3_dot(y, box->center) + rows[1].w,
                         reel_vec3_dot(z, box->center) + rows[2].w},
                        {box_reach(box, x), box_reach(box, y), box_reach(box, z)}};
}

static bool is_mirror(const reel_vec4 rows[3]) {
    reel_vec3 normal = reel_vec3_cross(vec4_xyz(rows[0]), vec4_xyz(rows[1]));
    return reel_vec3_dot(normal, vec4_xyz(rows[2])) < 0;
}

static bool is_left_out(const builder *build, int node) {
    return build->is_headless &&
           reel_model_is_within(build->moment.model, node, build->moment.item->head_node);
}

// A joint that is left out draws its vertices into the head's joint, which closes the neck.
static reel_mat4 joint_matrix(const builder *build, const reel_skin *skin, int joint) {
    if (is_left_out(build, skin->joints[joint])) {
        reel_mat4 head = moment_node(&build->moment, build->moment.item->head_node);
        return (reel_mat4){{[12] = head.m[12], head.m[13], head.m[14], 1}};
    }
    reel_mat4 node = moment_node(&build->moment, skin->joints[joint]);
    return reel_mat4_mul(&node, &skin->inverse_binds[joint]);
}

// A skinned vertex is an average of where its joints take it, so it stays inside their boxes.
static bool pose_skin(builder *build, int index) {
    render_scene *scene = build->scene;
    const reel_skin *skin = &build->moment.model->skins[index];
    if (!REEL_RESERVE(NULL, scene->poses, scene->pose_capacity,
                      scene->pose_count + 3 * skin->joint_count))
        return false;
    posed_skin posed = {.skin = index, .first_row = scene->pose_count};
    reel_bounds all = REEL_BOUNDS_EMPTY;
    int mirror_votes = 0;
    for (int joint = 0; joint < skin->joint_count; joint++) {
        reel_mat4 matrix = joint_matrix(build, skin, joint);
        reel_vec4 *rows = scene->poses + posed.first_row + 3 * joint;
        write_rows(rows, &matrix);
        reel_bounds pulled = build->model->skins[index].joint_bounds[joint];
        if (pulled.min.x > pulled.max.x)
            continue;
        extent_box box = box_from_bounds(pulled);
        box = transform_box(&box, rows);
        all = reel_bounds_add(all, reel_vec3_sub(box.center, box.extent));
        all = reel_bounds_add(all, reel_vec3_add(box.center, box.extent));
        for (int i = 0; i < 3; i++)
            posed.stretch = reel_max(posed.stretch, reel_vec3_length(vec4_xyz(rows[i])));
        mirror_votes += is_mirror(rows) ? 1 : -1;
    }
    if (build->stamps)
        posed.stamp = reel_hash_bytes(0, scene->poses + posed.first_row,
                                      3 * sizeof(reel_vec4) * skin->joint_count);
    scene->pose_count += 3 * skin->joint_count;
    posed.box = box_from_bounds(all);
    posed.mirrored = mirror_votes > 0;
    build->posed = posed;
    return true;
}

// Adds a part's entry to the table of poses, and finds how far its morphs can move a vertex.
static bool add_pose(builder *build, const reel_node *node, const gpu_primitive *primitive,
                     float *reach) {
    render_scene *scene = build->scene;
    int targets = build->moment.model->meshes[node->mesh].target_count, active = 0;
    if (!REEL_RESERVE(NULL, scene->poses, scene->pose_capacity, scene->pose_count + 1 + targets))
        return false;
    reel_vec4 *entry = scene->poses + scene->pose_count;
    for (int target = 0; target < targets; target++) {
        float weight = moment_weight(&build->moment, node->first_weight + target);
        if (weight != 0)
            entry[++active] = (reel_vec4){(float)target, weight};
        *reach += fabsf(weight) * primitive->morph_reach[target];
    }
    int joints = node->skin < 0 ? 0 : build->moment.model->skins[node->skin].joint_count;
    entry[0] = (reel_vec4){(float)build->posed.first_row, (float)active, (float)joints};
    if (build->stamps)
        build->node_stamp = reel_hash_bytes(build->node_stamp ^ build->posed.stamp, entry + 1,
                                            active * sizeof *entry);
    scene->pose_count += 1 + active;
    return true;
}

// Returns -1 if memory runs out.
static int find_batch(render_scene *scene, gpu_primitive *primitive, scene_batch wanted) {
    if (primitive->scene_serial != scene->serial) {
        primitive->scene_serial = scene->serial;
        primitive->first_batch = -1;
    }
    for (int i = primitive->first_batch; i >= 0; i = scene->batches[i].next) {
        const scene_batch *batch = &scene->batches[i];
        if (batch->features == wanted.features && batch->texture == wanted.texture &&
            batch->nearest == wanted.nearest && batch->mirrored == wanted.mirrored &&
            batch->faded == wanted.faded && batch->screen == wanted.screen &&
            batch->look_key == wanted.look_key)
            return i;
    }
    if (!REEL_RESERVE(NULL, scene->batches, scene->batch_capacity, scene->batch_count + 1))
        return -1;
    scene->has_inner_views |= wanted.feed || wanted.features & FEATURE_MIRROR;
    wanted.next = primitive->first_batch;
    primitive->first_batch = scene->batch_count++;
    scene->batches[primitive->first_batch] = wanted;
    return primitive->first_batch;
}

static const reel_picture_screen *find_screen(const builder *build, const reel_node *node,
                                              const reel_material *material) {
    const reel_model *model = build->moment.model;
    int count =
        build->moment.item->flags & REEL_ITEM_FLAG_SCREEN ? build->frame->current->screen_count : 0;
    for (int i = count - 1; i >= 0; i--) {
        const reel_picture_screen *screen = &build->frame->current->screens[i];
        if (screen->item == build->moment.item->key && build->scene->screens[i].texture &&
            (screen->node < 0 || screen->node == node - model->nodes) &&
            (screen->material < 0 || screen->material == material - model->materials))
            return screen;
    }
    return NULL;
}

static void show_screen(const builder *build, scene_batch *batch, float tint_alpha) {
    const scene_screen *shown =
        &build->scene->screens[batch->screen - build->frame->current->screens];
    batch->texture = shown->texture;
    batch->nearest = shown->nearest;
    batch->faded = tint_alpha < 1 && !batch->screen->transparent;
    batch->features &= ~(FEATURE_EMISSIVE_MAP | FEATURE_COLORS | FEATURE_MASK | FEATURE_BLEND);
    batch->features |= FEATURE_BASE_MAP | FEATURE_CANVAS;
    batch->features |= batch->faded || batch->screen->transparent ? FEATURE_BLEND : 0;
}

bool render_scene_add_part(render_scene *scene, gpu_primitive *primitive, const scene_batch *batch,
                           const instance *copy, scene_part part) {
    part.batch = find_batch(scene, primitive, *batch);
    if (part.batch < 0 ||
        !REEL_RESERVE(NULL, scene->parts, scene->part_capacity, scene->part_count + 1) ||
        !REEL_RESERVE(NULL, scene->instances, scene->instance_capacity, scene->part_count + 1))
        return false;
    scene->instances[scene->part_count] = *copy;
    scene->parts[scene->part_count++] = part;
    return true;
}

static scene_batch describe_batch(const builder *build, const gpu_primitive *primitive,
                                  const reel_material *material, float tint_alpha) {
    const reel_picture_item *item = build->moment.item;
    scene_batch batch = {primitive, material, build->texture.texture, primitive->features};
    if (batch.texture) {
        batch.feed = build->feed;
        batch.nearest = item->flags & REEL_ITEM_FLAG_NEAREST;
        batch.features |= FEATURE_BASE_MAP;
        if (material->alpha_mode == REEL_ALPHA_MODE_OPAQUE) {
            reel_alpha_mode mode = build->texture.alpha_mode;
            batch.features |= mode == REEL_ALPHA_MODE_MASK ? FEATURE_MASK : 0;
            batch.features |= mode == REEL_ALPHA_MODE_BLEND ? FEATURE_BLEND : 0;
        }
    }
    if (item->flags & REEL_ITEM_FLAG_UNLIT || !(batch.features & FEATURE_LIT))
        batch.features &= ~UNLIT_LACKS;
    if (batch.features & FEATURE_LIT || reel_vec3_dot(item->glow, item->glow) > 0)
        batch.features |= FEATURE_GLOW;
    batch.faded = tint_alpha < 1 && !(batch.features & FEATURE_BLEND);
    batch.features |= batch.faded ? FEATURE_BLEND : 0;
    return batch;
}

static void describe_surface(instance *copy, const reel_picture_item *item,
                             const reel_material *material, reel_vec4 tint) {
    copy->color = vec4_from(reel_vec3_mul(vec4_xyz(tint), vec4_xyz(material->base_color)),
                            reel_min(tint.w, 1));
    copy->glow = item->glow;
    copy->metallic = item->metallic < 0 ? material->metallic : item->metallic;
    copy->roughness = item->roughness < 0 ? material->roughness : item->roughness;
    copy->repeat = item->texture ? item->texture_repeat : (reel_vec2){1, 1};
}

// With the material that the picture gives it, if any.
static bool add_dressed(builder *build, const plain_part *plain, const reel_node *node, int index) {
    const reel_model *model = build->moment.model;
    const reel_picture_material *use = NULL;
    if (plain->item->material_count > 0 && !plain->batch.screen)
        use = looks_choose(build->frame->current, plain->item, model, (int)(node - model->nodes),
                           model->meshes[node->mesh].primitives[index].material);
    gpu_asset found = {0};
    if (use && !gpu_assets_find(build->assets, build->device, use->material,
                                REEL_ASSET_KIND_MATERIAL, &found, build->error))
        return false;
    if (found.material)
        return looks_add_parts(build->scene, plain, use, found.material, frame_time(build->frame));
    return render_scene_add_part(build->scene, plain->primitive, &plain->batch, &plain->copy,
                                 plain->part);
}

static gpu_primitive *choose_baked(const builder *build, gpu_primitive *own, int index,
                                   scene_batch *batch) {
    const gpu_model *baked = build->baked;
    if (!baked || build->baked_mesh >= baked->mesh_count ||
        index >= baked->meshes[build->baked_mesh].primitive_count)
        return own;
    gpu_primitive *copy = &baked->meshes[build->baked_mesh].primitives[index];
    if (copy->index_count != own->index_count || !copy->maps[UNIT_OCCLUSION_MAP])
        return own;
    batch->primitive = copy;
    batch->maps = own->maps;
    batch->light_map = copy->maps[UNIT_OCCLUSION_MAP];
    return copy;
}

static bool add_part(builder *build, const reel_node *node, int index, const reel_mat4 *matrix,
                     reel_vec4 tint) {
    render_scene *scene = build->scene;
    const reel_model *model = build->moment.model;
    const reel_picture_item *item = build->moment.item;
    gpu_primitive *primitive = &build->model->meshes[node->mesh].primitives[index];
    const reel_material *material =
        &model->materials[model->meshes[node->mesh].primitives[index].material];
    scene_batch batch = describe_batch(build, primitive, material, tint.w);
    primitive = choose_baked(build, primitive, index, &batch);
    batch.screen = find_screen(build, node, material);
    if (batch.screen)
        show_screen(build, &batch, tint.w);
    if (node->skin < 0)
        batch.features &= ~(FEATURE_SKIN | FEATURE_WIDE_SKIN);
    bool skinned = batch.features & FEATURE_SKIN;

    instance placed, *copy = &placed;
    write_rows(copy->rows, skinned ? &build->moment.placement : matrix);
    describe_surface(copy, item, material, tint);
    if (batch.screen) {
        copy->color = vec4_from(vec4_xyz(tint), copy->color.w);
        copy->repeat = (reel_vec2){1, 1};
    }
    copy->pose = (float)scene->pose_count;
    extent_box box = skinned ? build->posed.box : primitive->box;
    if (batch.features & (FEATURE_SKIN | FEATURE_MORPH)) {
        float reach = 0;
        if (!add_pose(build, node, primitive, &reach))
            return false;
        reach *= skinned ? build->posed.stretch : 1;
        box.extent = reel_vec3_add(box.extent, reel_v3(reach, reach, reach));
    }
    box = transform_box(&box, copy->rows);
    if (!reel_vec3_is_finite(reel_vec3_add(box.center, box.extent)) || primitive->index_count == 0)
        return true;
    batch.mirrored = is_mirror(copy->rows) != (skinned && build->posed.mirrored);
    bool casts = primitive->mode == GL_TRIANGLES && !(item->flags & REEL_ITEM_FLAG_NO_SHADOW);
    scene_part part = {box, .item = build->item, .hidden_from = (uint8_t)item->hidden_from};
    if (build->is_headless) {
        part.only_for = (uint8_t)item->head_hidden_from;
    } else {
        part.casts_shadow = casts;
        part.hidden_from |= (uint8_t)item->head_hidden_from;
    }
    if (build->stamps)
        part.stamp = reel_hash_number(build->node_stamp, (uint64_t)index);
    return add_dressed(build, &(plain_part){item, primitive, batch, placed, part, tint}, node,
                       index);
}

static bool add_mesh(builder *build, const reel_node *node, const reel_mat4 *matrix,
                     reel_vec4 tint) {
    int count = build->model->meshes[node->mesh].primitive_count;
    if (node->skin >= 0 && node->skin != build->posed.skin && !pose_skin(build, node->skin))
        return false;
    for (int i = 0; i < count; i++)
        if (!add_part(build, node, i, matrix, tint))
            return false;
    return true;
}

static bool add_light(builder *build, const reel_node *node, const reel_mat4 *matrix,
                      reel_vec4 tint) {
    reel_vec3 scale = reel_vec3_scale(vec4_xyz(tint), build->model->light_scale * tint.w);
    return render_scene_add_model_light(build->scene, &build->moment.model->lights[node->light],
                                        matrix, scale);
}

// Made of what does not depend on the camera, so that it stays the same as that moves.
static uint64_t stamp_item(const reel_picture_item *item, const reel_picture_item *before,
                           float blend) {
    uint64_t stamp = reel_hash_number(item->model, item->texture);
    uint64_t place = reel_hash_bytes(0, &item->transform, sizeof item->transform);
    uint64_t old_place =
        before ? reel_hash_bytes(0, &before->transform, sizeof item->transform) : place;
    if (old_place != place)
        stamp = reel_hash_bytes(reel_hash_number(stamp, old_place), &blend, sizeof blend);
    return reel_hash_number(stamp, place);
}

static bool has_light_shadows(const render_scene *scene) {
    for (int i = 0; i < scene->light_count; i++)
        if (scene->lights[i].shadows)
            return true;
    return false;
}

static bool add_node(builder *build, int index) {
    const item_moment *moment = &build->moment;
    const reel_node *node = &moment->model->nodes[index];
    reel_vec4 tint = moment->item->tint;
    if (moment->node_tints) {
        reel_vec4 own = moment->node_tints[index];
        tint = vec4_from(reel_vec3_mul(vec4_xyz(tint), vec4_xyz(own)), tint.w * own.w);
    }
    if (!(tint.w > 0) || (node->skin < 0 && is_left_out(build, index)))
        return true;
    reel_mat4 local = moment_node(moment, index);
    reel_mat4 matrix = reel_mat4_mul(&moment->placement, &local);
    if (build->stamps) {
        build->node_stamp = reel_hash_bytes(build->item_stamp + index, &local, sizeof local);
        build->node_stamp = reel_hash_bytes(build->node_stamp, &tint.w, sizeof tint.w);
    }
    return (node->mesh < 0 || add_mesh(build, node, &matrix, tint)) &&
           (node->light < 0 || build->is_headless || add_light(build, node, &matrix, tint));
}

static bool add_nodes(builder *build, bool is_headless) {
    build->is_headless = is_headless;
    build->posed = (posed_skin){.skin = -1};
    build->baked_mesh = build->moment.item->first_baked_mesh;
    for (int i = 0; i < build->model->shown_count; i++) {
        int node = build->model->shown_nodes[i];
        if (!add_node(build, node))
            return false;
        build->baked_mesh += build->moment.model->nodes[node].mesh >= 0;
    }
    return true;
}

bool render_scene_build(render_scene *scene, gpu_assets *assets, gl_device *device,
                        const reel_frame *frame, reel_vec3 origin, reel_error *error) {
    scene->serial++;
    scene->part_count = scene->batch_count = scene->light_count = scene->pose_count = 0;
    scene->look_count = 0;
    scene->has_inner_views = false;
    scene->origin = origin;
    if (!render_scene_add_picture_lights(scene, frame))
        return reel_fail(error, "out of memory for the lights");
    reel_error cause = {"out of memory for the scene"};
    builder build = {.scene = scene,
                     .assets = assets,
                     .device = device,
                     .frame = frame,
                     .error = &cause,
                     .stamps = has_light_shadows(scene)};
    int cursor = 0;
    for (; build.item < frame->current->item_count; build.item++) {
        const reel_picture_item *item = &frame->current->items[build.item];
        gpu_asset model, texture = {0}, baked = {0};
        if (!gpu_assets_find(assets, device, item->model, REEL_ASSET_KIND_MODEL, &model, error))
            return false;
        build.feed = item->texture && frame->current->feed_count
                         ? feeds_find(scene->feeds, item->texture, 0)
                         : 0;
        texture.image.texture = feeds_texture(scene->feeds, build.feed);
        if (item->texture && !build.feed &&
            !gpu_assets_find(assets, device, item->texture, REEL_ASSET_KIND_IMAGE, &texture, error))
            return false;
        if (!model.model)
            continue;
        if (item->baked &&
            !gpu_assets_find(assets, device, item->baked, REEL_ASSET_KIND_MODEL, &baked, error))
            return false;
        const reel_picture_item *before = moment_find_before(frame, item, &cursor);
        if (!moment_init(&build.moment, frame, item, before, model.model->source, origin, error))
            return false;
        build.model = model.model;
        build.baked = baked.model;
        build.texture = texture.image;
        build.item_stamp = build.stamps ? stamp_item(item, before, frame->blend) : 0;
        if (!add_nodes(&build, false) || (item->head_hidden_from && !add_nodes(&build, true)))
            return reel_fail(error, "%s", cause.message);
    }
    // Only now have the looks stopped moving.
    for (int i = 0; i < scene->batch_count; i++) {
        scene_batch *batch = &scene->batches[i];
        batch->material = batch->look ? &scene->looks[batch->look - 1].material : batch->material;
    }
    return true;
}

void render_scene_move_origin(render_scene *scene, reel_vec3 origin) {
    reel_vec3 shift = reel_vec3_sub(scene->origin, origin);
    scene->origin = origin;
    if (reel_vec3_dot(shift, shift) == 0)
        return;
    for (int i = 0; i < scene->part_count; i++) {
        reel_vec4 *rows = scene->instances[i].rows;
        rows[0].w += shift.x;
        rows[1].w += shift.y;
        rows[2].w += shift.z;
        scene->parts[i].box.center = reel_vec3_add(scene->parts[i].box.center, shift);
    }
}

void render_scene_free(render_scene *scene) {
    free(scene->parts);
    free(scene->instances);
    free(scene->batches);
    free(scene->lights);
    free(scene->poses);
    free(scene->looks);
    free(scene->screens);
    *scene = (render_scene){0};
}
