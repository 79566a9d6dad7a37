// Many models as one.
#include <stdlib.h>
#include <string.h>

#include <reel/model_write.h>

#include "model_private.h"

typedef struct joiner {
    reel_model *model;
    // What each of the model's images is a copy of.
    const reel_image **originals;
    bool failed;
} joiner;

reel_model_part reel_model_part_of(const reel_model *model) {
    return (reel_model_part){.model = model,
                             .name = "",
                             .place = REEL_TRANSFORM_IDENTITY,
                             .tint = {1, 1, 1, 1},
                             .metallic = -1,
                             .roughness = -1,
                             .texture_repeat = {1, 1}};
}

// NULL stays NULL.
static void *copy(joiner *join, const void *items, size_t count, size_t item_size) {
    void *copied = items ? model_copy(join->model, items, count, count, item_size) : NULL;
    join->failed |= items && !copied;
    return copied;
}
#define COPY(join, items, count) ((items) = copy(join, items, count, sizeof *(items)))

static const char *copy_text(joiner *join, const char *text) {
    const char *copied = text && *text ? copy(join, text, strlen(text) + 1, 1) : NULL;
    return copied ? copied : "";
}

static int add_image(joiner *join, const reel_image *image) {
    reel_model *model = join->model;
    for (int i = 0; i < model->image_count; i++) {
        if (join->originals[i] == image)
            return i;
    }
    reel_image *copied = image ? reel_image_create(image->width, image->height, NULL) : NULL;
    join->failed |= image && !copied;
    if (!copied)
        return -1;
    memcpy(copied->pixels, image->pixels, (size_t)image->width * image->height * 4);
    join->originals[model->image_count] = image;
    model->images[model->image_count] = copied;
    return model->image_count++;
}

static bool same_floats(const void *a, const void *b, int count) {
    for (int i = 0; i < count; i++) {
        if (((const float *)a)[i] != ((const float *)b)[i])
            return false;
    }
    return true;
}

static bool same_map(const reel_texture_use *a, const reel_texture_use *b) {
    return a->image == b->image &&
           (a->image < 0 ||
            (a->uv_set == b->uv_set && a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v &&
             a->nearest == b->nearest && same_floats(a->transform, b->transform, 6)));
}

static bool same_material(const reel_material *a, const reel_material *b) {
    return same_floats(&a->base_color, &b->base_color, 4) &&
           same_floats(&a->emissive, &b->emissive, 3) && a->metallic == b->metallic &&
           a->roughness == b->roughness && a->normal_scale == b->normal_scale &&
           a->occlusion_strength == b->occlusion_strength && a->alpha_cutoff == b->alpha_cutoff &&
           a->alpha_mode == b->alpha_mode && a->double_sided == b->double_sided &&
           a->unlit == b->unlit && same_map(&a->base_color_map, &b->base_color_map) &&
           same_map(&a->metallic_roughness_map, &b->metallic_roughness_map) &&
           same_map(&a->normal_map, &b->normal_map) &&
           same_map(&a->occlusion_map, &b->occlusion_map) &&
           same_map(&a->emissive_map, &b->emissive_map) && strcmp(a->name, b->name) == 0;
}

static void take_maps(joiner *join, const reel_model_part *part, reel_material *material) {
    reel_texture_use *maps[] = {&material->base_color_map, &material->metallic_roughness_map,
                                &material->normal_map, &material->occlusion_map,
                                &material->emissive_map};
    for (int i = part->texture ? 1 : 0; i < REEL_COUNT(maps); i++) {
        if (maps[i]->image >= 0)
            maps[i]->image = add_image(join, part->model->images[maps[i]->image]);
    }
    if (part->texture) {
        *maps[0] = model_default_material().base_color_map;
        maps[0]->image = add_image(join, part->texture);
        maps[0]->nearest = part->nearest;
    }
    for (int i = 0; i < REEL_COUNT(maps); i++) {
        for (int term = 0; term < 4; term++)
            maps[i]->transform[term] *= term < 2 ? part->texture_repeat.x : part->texture_repeat.y;
    }
}

static int add_material(joiner *join, const reel_model_part *part, int index) {
    reel_material material = part->model->materials[index];
    reel_vec4 color = material.base_color, tint = part->tint;
    material.base_color =
        (reel_vec4){color.x * tint.x, color.y * tint.y, color.z * tint.z, color.w * tint.w};
    material.alpha_mode = tint.w < 1 ? REEL_ALPHA_MODE_BLEND : material.alpha_mode;
    material.emissive = reel_vec3_add(material.emissive, part->glow);
    material.metallic = part->metallic < 0 ? material.metallic : part->metallic;
    material.roughness = part->roughness < 0 ? material.roughness : part->roughness;
    material.unlit |= part->unlit;
    take_maps(join, part, &material);
    reel_model *model = join->model;
    for (int i = 0; i < model->material_count; i++) {
        if (same_material(&model->materials[i], &material))
            return i;
    }
    material.name = copy_text(join, material.name);
    model->materials[model->material_count] = material;
    return model->material_count++;
}

static void copy_vertices(joiner *join, reel_primitive *primitive, int target_count) {
    size_t count = primitive->vertex_count;
    COPY(join, primitive->indices, primitive->index_count);
    COPY(join, primitive->positions, count);
    COPY(join, primitive->normals, count);
    COPY(join, primitive->tangents, count);
    COPY(join, primitive->uvs[0], count);
    COPY(join, primitive->uvs[1], count);
    COPY(join, primitive->colors, count);
    COPY(join, primitive->joints, count * primitive->influences);
    COPY(join, primitive->weights, count * primitive->influences);
    COPY(join, primitive->targets, target_count);
    for (int i = 0; primitive->targets && i < target_count; i++) {
        COPY(join, primitive->targets[i].positions, count);
        COPY(join, primitive->targets[i].normals, count);
    }
}

static void add_mesh(joiner *join, const reel_model_part *part, reel_mesh mesh) {
    mesh.name = copy_text(join, mesh.name);
    mesh.target_names = (const char **)copy(join, (const void *)mesh.target_names,
                                            mesh.target_count, sizeof(char *));
    for (int i = 0; mesh.target_names && i < mesh.target_count; i++)
        mesh.target_names[i] = copy_text(join, mesh.target_names[i]);
    COPY(join, mesh.primitives, mesh.primitive_count);
    for (int i = 0; mesh.primitives && i < mesh.primitive_count; i++) {
        mesh.primitives[i].material = add_material(join, part, mesh.primitives[i].material);
        copy_vertices(join, &mesh.primitives[i], mesh.target_count);
    }
    join->model->meshes[join->model->mesh_count++] = mesh;
}

static bool looks_same(const reel_model_part *a, const reel_model_part *b) {
    return a->model == b->model && a->texture == b->texture && same_floats(&a->tint, &b->tint, 4) &&
           same_floats(&a->glow, &b->glow, 3) && a->metallic == b->metallic &&
           a->roughness == b->roughness && same_floats(&a->texture_repeat, &b->texture_repeat, 2) &&
           a->nearest == b->nearest && a->unlit == b->unlit;
}

static int shifted(int index, int first) {
    return index < 0 ? -1 : first + index;
}

static void add_nodes(joiner *join, const reel_model *source, int holder, int first_mesh) {
    reel_model *model = join->model;
    int first_node = model->node_count;
    for (int i = 0; i < source->node_count; i++) {
        const reel_node *old = &source->nodes[i];
        reel_node *node = model_add_node(model, copy_text(join, old->name),
                                         old->parent < 0 ? holder : first_node + old->parent);
        node->rest = old->rest;
        node->mesh = shifted(old->mesh, first_mesh);
        node->skin = shifted(old->skin, model->skin_count);
        node->light = shifted(old->light, model->light_count);
        node->first_weight = shifted(old->first_weight, model->weight_count);
    }
    for (int i = 0; i < source->skin_count; i++) {
        reel_skin skin = source->skins[i];
        COPY(join, skin.joints, skin.joint_count);
        COPY(join, skin.inverse_binds, skin.joint_count);
        for (int joint = 0; skin.joints && joint < skin.joint_count; joint++)
            skin.joints[joint] += first_node;
        model->skins[model->skin_count++] = skin;
    }
    for (int i = 0; i < source->light_count; i++)
        model->lights[model->light_count++] = source->lights[i];
    for (int i = 0; i < source->weight_count; i++)
        model->weights[model->weight_count++] = source->weights[i];
}

static bool make_room(joiner *join, const reel_model_part *parts, int count) {
    size_t nodes = 0, meshes = 0, materials = 0, images = 0, skins = 0, lights = 0, weights = 0;
    for (int i = 0; i < count; i++) {
        const reel_model *source = parts[i].model;
        nodes += source->node_count + 1;
        meshes += source->mesh_count;
        materials += source->material_count;
        images += source->image_count + 1;
        skins += source->skin_count;
        lights += source->light_count;
        weights += source->weight_count;
    }
    reel_model *model = join->model;
    model->nodes = model_alloc(model, nodes, sizeof(reel_node));
    model->meshes = model_alloc(model, meshes, sizeof(reel_mesh));
    model->materials = model_alloc(model, materials, sizeof(reel_material));
    model->images = (reel_image **)model_alloc(model, images, sizeof(reel_image *));
    model->skins = model_alloc(model, skins, sizeof(reel_skin));
    model->lights = model_alloc(model, lights, sizeof(reel_model_light));
    model->weights = model_alloc(model, weights, sizeof(float));
    join->originals = (const reel_image **)model_alloc(model, images, sizeof(reel_image *));
    return model->nodes && model->meshes && model->materials && model->images && model->skins &&
           model->lights && model->weights && join->originals;
}

reel_model *reel_model_from_parts(const reel_model_part *parts, int count, reel_error *error) {
    joiner join = {.model = model_create()};
    int *first_meshes = calloc((size_t)count + 1, sizeof(int));
    join.failed = !join.model || !first_meshes || !make_room(&join, parts, count);
    for (int i = 0; i < count && !join.failed; i++)
        model_add_node(join.model, copy_text(&join, parts[i].name), -1)->rest = parts[i].place;
    for (int i = 0; i < count && !join.failed; i++) {
        int twin = 0;
        while (twin < i && !looks_same(&parts[twin], &parts[i]))
            twin++;
        first_meshes[i] = twin < i ? first_meshes[twin] : join.model->mesh_count;
        for (int mesh = 0; twin == i && mesh < parts[i].model->mesh_count; mesh++)
            add_mesh(&join, &parts[i], parts[i].model->meshes[mesh]);
        add_nodes(&join, parts[i].model, i, first_meshes[i]);
    }
    free(first_meshes);
    return model_keep_if(join.model, join.failed ? reel_fail(error, "out of memory")
                                                 : model_finish(join.model, error));
}
