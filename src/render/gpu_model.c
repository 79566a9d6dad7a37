// Copies a model to the GPU, and works out once what every frame needs to know of it.
#include "gpu_assets.h"

#include <stdio.h>
#include <stdlib.h>

static bool out_of_memory(reel_error *error) {
    return reel_fail(error, "out of memory for a model");
}

static bool add_material(gl_device *device, gpu_model *model, gpu_primitive *copy,
                         const reel_material *material, reel_error *error) {
    // Lines and points have no faces to take a normal from.
    if (!material->unlit && (copy->mode == GL_TRIANGLES || copy->features & FEATURE_NORMALS))
        copy->features |= FEATURE_LIT;
    if (material->alpha_mode == REEL_ALPHA_MODE_MASK)
        copy->features |= FEATURE_MASK;
    if (material->alpha_mode == REEL_ALPHA_MODE_BLEND)
        copy->features |= FEATURE_BLEND;
    for (int unit = 0; unit < MAP_COUNT; unit++) {
        int image = material_map(material, unit)->image;
        if (image < 0 || !model->source->images[image])
            continue;
        bool srgb = unit == UNIT_BASE_MAP || unit == UNIT_EMISSIVE_MAP;
        GLuint *texture = &model->textures[2 * image + srgb];
        if (!*texture)
            *texture = gpu_image_upload(device, model->source->images[image], srgb, error);
        if (!*texture)
            return false;
        copy->maps[unit] = *texture;
        copy->features |= FEATURE_BASE_MAP << unit;
    }
    if (!(copy->features & FEATURE_NORMAL_MAP))
        copy->features &= ~FEATURE_TANGENTS;
    return true;
}

static bool copy_mesh(gl_device *device, gpu_model *model, int index, reel_error *error) {
    const reel_mesh *source = &model->source->meshes[index];
    gpu_mesh *mesh = &model->meshes[index];
    if (mesh->primitives)
        return true;
    mesh->primitives = calloc(source->primitive_count + 1, sizeof *mesh->primitives);
    if (!mesh->primitives)
        return out_of_memory(error);
    mesh->primitive_count = source->primitive_count;
    for (int i = 0; i < mesh->primitive_count; i++) {
        const reel_primitive *primitive = &source->primitives[i];
        const reel_material *material = &model->source->materials[primitive->material];
        gpu_primitive *copy = &mesh->primitives[i];
        if (!gpu_primitive_init(device, copy, primitive, source->target_count, error) ||
            !add_material(device, model, copy, material, error))
            return reel_fail_within(error, "mesh '%s'", source->name);
        snprintf(copy->name, sizeof copy->name, "%s", source->name ? source->name : "");
    }
    return true;
}

static bool measure_joints(gpu_model *model, const reel_node *node, reel_error *error) {
    gpu_skin *skin = &model->skins[node->skin];
    if (!skin->joint_bounds) {
        int count = model->source->skins[node->skin].joint_count;
        skin->joint_bounds = calloc(count + 1, sizeof *skin->joint_bounds);
        if (!skin->joint_bounds)
            return out_of_memory(error);
        for (int i = 0; i < count; i++)
            skin->joint_bounds[i] = REEL_BOUNDS_EMPTY;
    }
    const reel_mesh *mesh = &model->source->meshes[node->mesh];
    for (int index = 0; index < mesh->primitive_count; index++) {
        const reel_primitive *primitive = &mesh->primitives[index];
        for (size_t i = 0; i < (size_t)primitive->vertex_count * primitive->influences; i++) {
            reel_bounds *bounds = &skin->joint_bounds[primitive->joints[i]];
            if (primitive->weights[i] > 0)
                *bounds = reel_bounds_add(*bounds, primitive->positions[i / primitive->influences]);
        }
    }
    return true;
}

// Files come in two kinds. Some give real candela and lux, which Blender makes by multiplying its
// watts by 683; the rest give numbers near 1 that look right as they are.
static float choose_light_scale(const reel_model *model) {
    for (int i = 0; i < model->light_count; i++) {
        const reel_model_light *light = &model->lights[i];
        if (light->intensity > (light->kind == REEL_LIGHT_KIND_DIRECTIONAL ? 50 : 500))
            return 1.0f / 683;
    }
    return 1;
}

static bool copy_model(gl_device *device, gpu_model *model, reel_error *error) {
    const reel_model *source = model->source;
    model->meshes = calloc(source->mesh_count + 1, sizeof *model->meshes);
    model->skins = calloc(source->skin_count + 1, sizeof *model->skins);
    model->textures = calloc(2 * source->image_count + 1, sizeof *model->textures);
    model->shown_nodes = calloc(source->node_count + 1, sizeof *model->shown_nodes);
    if (!model->meshes || !model->skins || !model->textures || !model->shown_nodes)
        return out_of_memory(error);
    model->mesh_count = source->mesh_count;
    model->skin_count = source->skin_count;
    model->texture_count = 2 * source->image_count;
    model->light_scale = choose_light_scale(source);
    for (int i = 0; i < source->node_count; i++) {
        const reel_node *node = &source->nodes[i];
        if (node->mesh >= 0 || node->light >= 0)
            model->shown_nodes[model->shown_count++] = i;
        if (node->mesh >= 0 && !copy_mesh(device, model, node->mesh, error))
            return false;
        if (node->mesh >= 0 && node->skin >= 0 && !measure_joints(model, node, error))
            return false;
    }
    return true;
}

gpu_model *gpu_model_create(gl_device *device, const reel_model *source, reel_error *error) {
    gpu_model *model = calloc(1, sizeof *model);
    if (!model) {
        out_of_memory(error);
        return NULL;
    }
    model->source = source;
    if (copy_model(device, model, error))
        return model;
    gpu_model_destroy(device, model);
    return NULL;
}

void gpu_model_destroy(gl_device *device, gpu_model *model) {
    if (!model)
        return;
    for (int i = 0; i < model->mesh_count; i++) {
        gpu_mesh *mesh = &model->meshes[i];
        for (int primitive = 0; primitive < mesh->primitive_count; primitive++)
            gpu_primitive_free(device, &mesh->primitives[primitive]);
        free(mesh->primitives);
    }
    for (int i = 0; i < model->skin_count; i++)
        free(model->skins[i].joint_bounds);
    for (int i = 0; i < model->texture_count; i++)
        gl_destroy(device, GL_KIND_TEXTURE, &model->textures[i]);
    free(model->meshes);
    free(model->skins);
    free(model->textures);
    free(model->shown_nodes);
    free(model);
}
