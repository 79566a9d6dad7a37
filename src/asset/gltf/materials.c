// Materials and lights.
#include "gltf.h"

// glTF scales, then turns, then shifts. V points down, so its turn is anticlockwise on screen.
static void read_transform(gltf_reader *reader, const cJSON *json, float transform[6]) {
    reel_vec2 offset = {0, 0}, scale = {1, 1};
    gltf_numbers(reader, json, "offset", &offset, 2);
    gltf_numbers(reader, json, "scale", &scale, 2);
    double angle = fmod(gltf_number(reader, json, "rotation", 0), 2 * REEL_PI);
    float cosine = (float)reel_cos(angle), sine = (float)reel_sin(angle);
    transform[0] = cosine * scale.x;
    transform[1] = -sine * scale.x;
    transform[2] = sine * scale.y;
    transform[3] = cosine * scale.y;
    transform[4] = offset.x;
    transform[5] = offset.y;
}

// Leaves the file's own set number in `uv_set`. Returns the JSON, which may hold a strength.
static const cJSON *read_map(gltf_reader *reader, const cJSON *owner, const char *key,
                             reel_texture_use *use) {
    const cJSON *json = gltf_object(reader, owner, key);
    int texture = gltf_index(reader, json, "index", "textures", reader->texture_count);
    if (!json || !gltf_require(reader, json, "index"))
        return NULL;
    *use = reader->textures[texture];
    use->uv_set = gltf_integer(reader, json, "texCoord", 0, 0);
    const cJSON *transform = gltf_extension(reader, json, "KHR_texture_transform");
    if (transform) {
        read_transform(reader, transform, use->transform);
        use->uv_set = gltf_integer(reader, transform, "texCoord", 0, use->uv_set);
    }
    return json;
}

// A primitive keeps two sets of coordinates. Sets 0 and 1 stay put; a higher one takes a free
// place.
static gltf_uv_sets assign_uv_sets(gltf_reader *reader, const cJSON *json,
                                   reel_material *material) {
    reel_texture_use *maps[] = {&material->base_color_map, &material->metallic_roughness_map,
                                &material->normal_map, &material->emissive_map,
                                &material->occlusion_map};
    gltf_uv_sets sets = {{0, 1}};
    bool taken[2] = {false, false};
    for (int i = 0; i < REEL_COUNT(maps); i++) {
        if (maps[i]->image >= 0 && maps[i]->uv_set < 2)
            taken[maps[i]->uv_set] = true;
    }
    for (int i = 0; i < REEL_COUNT(maps); i++) {
        int wanted = maps[i]->uv_set;
        if (wanted < 2)
            continue;
        int place = sets.sources[0] == wanted || (taken[1] && sets.sources[1] != wanted) ? 0 : 1;
        maps[i]->uv_set = place;
        if (maps[i]->image < 0 || sets.sources[place] == wanted)
            continue;
        if (taken[place]) {
            gltf_warn(reader, json,
                      "the texture that reads TEXCOORD_%d is left out: a material may "
                      "use two sets of coordinates",
                      wanted);
            maps[i]->image = -1;
        } else {
            taken[place] = true;
            sets.sources[place] = wanted;
        }
    }
    return sets;
}

static float read_fraction(gltf_reader *reader, const cJSON *json, const char *key) {
    return reel_clamp(gltf_number(reader, json, key, 1), 0, 1);
}

static void read_emission(gltf_reader *reader, const cJSON *json, reel_material *material) {
    const cJSON *extension = gltf_extension(reader, json, "KHR_materials_emissive_strength");
    gltf_numbers(reader, json, "emissiveFactor", &material->emissive, 3);
    material->emissive =
        reel_vec3_scale(material->emissive, gltf_number(reader, extension, "emissiveStrength", 1));
    if (!reel_vec3_is_finite(material->emissive))
        gltf_fail(reader, json, "its emitted light is too bright to hold");
    read_map(reader, json, "emissiveTexture", &material->emissive_map);
}

static void read_material(gltf_reader *reader, const cJSON *json, reel_material *material) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    *material = model_default_material();
    material->name = gltf_copy_text(reader, gltf_member(json, "name"));
    const cJSON *surface = gltf_object(reader, json, "pbrMetallicRoughness");
    gltf_numbers(reader, surface, "baseColorFactor", &material->base_color, 4);
    material->metallic = read_fraction(reader, surface, "metallicFactor");
    material->roughness = read_fraction(reader, surface, "roughnessFactor");
    read_map(reader, surface, "baseColorTexture", &material->base_color_map);
    read_map(reader, surface, "metallicRoughnessTexture", &material->metallic_roughness_map);
    const cJSON *normal = read_map(reader, json, "normalTexture", &material->normal_map);
    material->normal_scale = gltf_number(reader, normal, "scale", 1);
    const cJSON *occlusion = read_map(reader, json, "occlusionTexture", &material->occlusion_map);
    material->occlusion_strength = read_fraction(reader, occlusion, "strength");
    read_emission(reader, json, material);
    material->alpha_mode = (reel_alpha_mode)gltf_choice(reader, json, "alphaMode", alpha_modes);
    material->alpha_cutoff = gltf_number(reader, json, "alphaCutoff", material->alpha_cutoff);
    material->double_sided = gltf_flag(reader, json, "doubleSided");
    material->unlit = gltf_extension(reader, json, "KHR_materials_unlit") != NULL;
}

// The default material waits after the file's own, and is counted once a primitive needs it.
void gltf_read_materials(gltf_reader *reader) {
    reel_model *model = reader->model;
    const cJSON *materials = gltf_objects(reader, reader->root, "materials");
    int count = cJSON_GetArraySize(materials), index;
    model->materials = gltf_alloc(reader, materials, count + 1, sizeof(reel_material));
    reader->uv_sets = gltf_alloc_scratch(reader, materials, count + 1, sizeof(gltf_uv_sets));
    if (reader->failed)
        return;
    model->material_count = reader->file_material_count = count;
    model->materials[count] = model_default_material();
    reader->uv_sets[count] = (gltf_uv_sets){{0, 1}};
    GLTF_EACH (reader, json, index, materials) {
        read_material(reader, json, &model->materials[index]);
        reader->uv_sets[index] = assign_uv_sets(reader, json, &model->materials[index]);
    }
}

static void read_light(gltf_reader *reader, const cJSON *json, reel_model_light *light) {
    static const char *const kinds[] = {"point", "spot", "directional", NULL};
    const cJSON *spot = gltf_object(reader, json, "spot");
    gltf_require(reader, json, "type");
    light->kind = (reel_light_kind)gltf_choice(reader, json, "type", kinds);
    light->color = reel_v3(1, 1, 1);
    gltf_numbers(reader, json, "color", &light->color, 3);
    light->intensity = gltf_number(reader, json, "intensity", 1);
    light->range = gltf_number(reader, json, "range", 0);
    if (light->intensity < 0 || light->range < 0)
        gltf_fail(reader, json, "its intensity and range must not be negative");
    float outer = gltf_number(reader, spot, "outerConeAngle", (float)REEL_PI / 4);
    light->outer_angle = reel_clamp(outer, 0, (float)REEL_PI / 2);
    light->inner_angle =
        reel_clamp(gltf_number(reader, spot, "innerConeAngle", 0), 0, light->outer_angle);
}

void gltf_read_lights(gltf_reader *reader) {
    reel_model *model = reader->model;
    const cJSON *extension = gltf_extension(reader, reader->root, "KHR_lights_punctual");
    const cJSON *lights = gltf_objects(reader, extension, "lights");
    model->light_count = cJSON_GetArraySize(lights);
    model->lights = gltf_alloc(reader, lights, model->light_count, sizeof(reel_model_light));
    int index;
    GLTF_EACH (reader, json, index, lights) {
        read_light(reader, json, &model->lights[index]);
    }
}
