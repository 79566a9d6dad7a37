// Images, textures, materials and lights.
#include "writer.h"

static int put_image(gltf_writer *writer, int image) {
    if (writer->images[image] < 0) {
        writer->images[image] = cJSON_GetArraySize(cJSON_GetObjectItem(writer->root, "images"));
        writer->failed |= !reel_image_encode(writer->model->images[image], &writer->scratch, NULL);
        cJSON *json = gltf_put_item(writer, writer->root, "images");
        gltf_put_text(writer, json, "mimeType", "image/png");
        gltf_put_integer(writer, json, "bufferView", gltf_put_view(writer, 0));
    }
    return writer->images[image];
}

// Takes over `item`, and returns the index of it or of an equal one in the root's list.
static int put_once(gltf_writer *writer, const char *list, cJSON *item) {
    cJSON *items = gltf_put_array(writer, writer->root, list);
    int index = 0;
    for (const cJSON *other = items ? items->child : NULL; other; other = other->next, index++) {
        if (cJSON_Compare(other, item, true)) {
            cJSON_Delete(item);
            return index;
        }
    }
    gltf_put(writer, items, NULL, item);
    return index;
}

static int put_texture(gltf_writer *writer, const reel_texture_use *use) {
    enum {
        NEAREST = 9728,
        LINEAR = 9729,
        LINEAR_MIPMAP_LINEAR = 9987
    };
    static const int wraps[] = {
        [REEL_WRAP_REPEAT] = 10497, [REEL_WRAP_CLAMP] = 33071, [REEL_WRAP_MIRROR] = 33648};
    cJSON *sampler = cJSON_CreateObject(), *texture = cJSON_CreateObject();
    gltf_put_integer(writer, sampler, "magFilter", use->nearest ? NEAREST : LINEAR);
    gltf_put_integer(writer, sampler, "minFilter", LINEAR_MIPMAP_LINEAR);
    gltf_put_integer(writer, sampler, "wrapS", wraps[use->wrap_u]);
    gltf_put_integer(writer, sampler, "wrapT", wraps[use->wrap_v]);
    gltf_put_integer(writer, texture, "sampler", put_once(writer, "samplers", sampler));
    gltf_put_integer(writer, texture, "source", put_image(writer, use->image));
    return put_once(writer, "textures", texture);
}

// glTF scales, turns and shifts; it cannot shear.
static void put_transform(gltf_writer *writer, cJSON *map, const float t[6]) {
    if (t[0] == 1 && t[1] == 0 && t[2] == 0 && t[3] == 1 && t[4] == 0 && t[5] == 0)
        return;
    bool is_turned = t[1] != 0 || t[2] != 0;
    double angle = is_turned ? reel_atan2(-t[1], t[0]) : 0;
    float cosine = (float)reel_cos(angle), sine = (float)reel_sin(angle);
    float scale[2] = {t[0] * cosine - t[1] * sine, t[2] * sine + t[3] * cosine};
    cJSON *json = gltf_put_extension(writer, map, "KHR_texture_transform");
    gltf_put_floats(writer, json, "offset", t + 4, 2);
    gltf_put_floats(writer, json, "scale", scale, 2);
    if (is_turned)
        gltf_put_float(writer, json, "rotation", (float)angle);
}

static cJSON *put_map(gltf_writer *writer, cJSON *owner, const char *key,
                      const reel_texture_use *use) {
    if (use->image < 0 || !writer->model->images[use->image])
        return NULL;
    cJSON *map = gltf_put_object(writer, owner, key);
    gltf_put_integer(writer, map, "index", put_texture(writer, use));
    if (use->uv_set)
        gltf_put_integer(writer, map, "texCoord", use->uv_set);
    put_transform(writer, map, use->transform);
    return map;
}

static void put_fractions(gltf_writer *writer, cJSON *owner, const char *key, const void *floats,
                          int count) {
    float kept[4];
    for (int i = 0; i < count; i++)
        kept[i] = reel_clamp(((const float *)floats)[i], 0, 1);
    gltf_put_floats(writer, owner, key, kept, count);
}

static void put_emission(gltf_writer *writer, cJSON *json, const reel_material *material) {
    reel_vec3 light = material->emissive;
    float strength = reel_max(light.x, reel_max(light.y, light.z));
    if (strength > 1) {
        light = reel_v3(light.x / strength, light.y / strength, light.z / strength);
        gltf_put_float(writer, gltf_put_extension(writer, json, "KHR_materials_emissive_strength"),
                       "emissiveStrength", strength);
    }
    if (strength > 0)
        put_fractions(writer, json, "emissiveFactor", &light, 3);
    put_map(writer, json, "emissiveTexture", &material->emissive_map);
}

static void put_material(gltf_writer *writer, const reel_material *material) {
    cJSON *json = gltf_put_item(writer, writer->root, "materials");
    gltf_put_text(writer, json, "name", material->name);
    cJSON *surface = gltf_put_object(writer, json, "pbrMetallicRoughness");
    put_fractions(writer, surface, "baseColorFactor", &material->base_color, 4);
    gltf_put_float(writer, surface, "metallicFactor", reel_clamp(material->metallic, 0, 1));
    gltf_put_float(writer, surface, "roughnessFactor", reel_clamp(material->roughness, 0, 1));
    put_map(writer, surface, "baseColorTexture", &material->base_color_map);
    put_map(writer, surface, "metallicRoughnessTexture", &material->metallic_roughness_map);
    cJSON *normal = put_map(writer, json, "normalTexture", &material->normal_map);
    if (normal)
        gltf_put_float(writer, normal, "scale", material->normal_scale);
    cJSON *occlusion = put_map(writer, json, "occlusionTexture", &material->occlusion_map);
    if (occlusion)
        gltf_put_float(writer, occlusion, "strength", material->occlusion_strength);
    put_emission(writer, json, material);
    if (material->alpha_mode == REEL_ALPHA_MODE_BLEND)
        gltf_put_text(writer, json, "alphaMode", "BLEND");
    if (material->alpha_mode == REEL_ALPHA_MODE_MASK) {
        gltf_put_text(writer, json, "alphaMode", "MASK");
        gltf_put_float(writer, json, "alphaCutoff", reel_max(material->alpha_cutoff, 0));
    }
    if (material->double_sided)
        gltf_put(writer, json, "doubleSided", cJSON_CreateTrue());
    if (material->unlit)
        gltf_put_extension(writer, json, "KHR_materials_unlit");
}

void gltf_write_materials(gltf_writer *writer) {
    for (int i = 0; i < writer->model->material_count; i++)
        put_material(writer, &writer->model->materials[i]);
}

void gltf_write_lights(gltf_writer *writer) {
    static const char *const kinds[] = {"point", "spot", "directional"};
    for (int i = 0; i < writer->model->light_count; i++) {
        const reel_model_light *light = &writer->model->lights[i];
        cJSON *extension = gltf_put_extension(writer, writer->root, "KHR_lights_punctual");
        cJSON *json = gltf_put_item(writer, extension, "lights");
        gltf_put_text(writer, json, "type", kinds[light->kind]);
        put_fractions(writer, json, "color", &light->color, 3);
        gltf_put_float(writer, json, "intensity", light->intensity);
        if (light->range > 0 && light->kind != REEL_LIGHT_KIND_DIRECTIONAL)
            gltf_put_float(writer, json, "range", light->range);
        if (light->kind != REEL_LIGHT_KIND_SPOT)
            continue;
        // The inner angle must be the lesser, and a float's right angle is too wide.
        float outer = reel_clamp(light->outer_angle, 0.001f, 1.570796f);
        cJSON *spot = gltf_put_object(writer, json, "spot");
        gltf_put_float(writer, spot, "innerConeAngle", reel_min(light->inner_angle, outer - 1e-5f));
        gltf_put_float(writer, spot, "outerConeAngle", outer);
    }
}
