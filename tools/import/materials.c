// Materials and their images.
#include "scene.h"

#include <stdlib.h>
#include <string.h>

#include <assimp/material.h>

enum {
    MAPS_A_MATERIAL = 3
};

static const struct aiTexture *find_embedded(const importer *in, const char *name) {
    for (unsigned i = 0; i < in->scene->mNumTextures; i++) {
        const struct aiTexture *texture = in->scene->mTextures[i];
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(texture->mFilename.data, name) == 0)
            return texture;
    }
    return NULL;
}

static int load_image(importer *in, const char *name) {
    reel_model *model = in->model;
    const struct aiTexture *embedded = find_embedded(in, name);
    reel_error error;
    if (!embedded || embedded->mHeight != 0) {
        int image = model_find_image(model, in->source, in->path, name);
        if (image < 0)
            model_warn(model, "%s: the texture %.500s cannot be read", in->path, name);
        return image;
    }
    model->images[model->image_count] =
        reel_image_decode(name, embedded->pcData, embedded->mWidth, &error);
    if (model->images[model->image_count])
        return model->image_count++;
    model_warn(model, "%s: %s", in->path, error.message);
    return -1;
}

static int find_map(importer *in, const struct aiMaterial *material, enum aiTextureType type) {
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name) != aiReturn_SUCCESS)
        return -1;
    for (int i = 0; i < in->model->image_count; i++) {
        if (strcmp(in->image_names[i], name.data) == 0)
            return i;
    }
    int image = load_image(in, name.data);
    if (image >= 0)
        in->image_names[image] = import_name(in, name.data);
    return image;
}

static float share_of(float value) {
    return reel_clamp(value, 0, 1);
}

static reel_material convert(importer *in, const struct aiMaterial *from) {
    reel_material material = model_default_material();
    struct aiString name = {0};
    struct aiColor4D color = {1, 1, 1, 1}, glow = {0};
    float opacity = 1, shininess = 0, metallic = 0;
    aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    material.name = import_name(in, name.data);
    material.base_color_map.image = find_map(in, from, aiTextureType_DIFFUSE);
    material.normal_map.image = find_map(in, from, aiTextureType_NORMALS);
    material.emissive_map.image = find_map(in, from, aiTextureType_EMISSIVE);
    // In these formats an image takes the place of the colour.
    if (material.base_color_map.image < 0)
        aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialColor(from, AI_MATKEY_COLOR_EMISSIVE, &glow);
    aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &opacity, NULL);
    aiGetMaterialFloatArray(from, AI_MATKEY_SHININESS, &shininess, NULL);
    aiGetMaterialFloatArray(from, AI_MATKEY_METALLIC_FACTOR, &metallic, NULL);
    // Exporters disagree on which end is opaque, and nothing is meant to be invisible.
    opacity = opacity > 0 ? share_of(opacity) : 1;
    material.base_color =
        (reel_vec4){share_of(color.r), share_of(color.g), share_of(color.b), opacity};
    material.emissive = material.emissive_map.image >= 0
                            ? reel_v3(1, 1, 1)
                            : reel_v3(share_of(glow.r), share_of(glow.g), share_of(glow.b));
    material.metallic = share_of(metallic);
    material.roughness = sqrtf(sqrtf(2 / (reel_clamp(shininess, 0, 1e4f) + 2)));
    if (opacity < 1)
        material.alpha_mode = REEL_ALPHA_MODE_BLEND;
    else if (aiGetMaterialTextureCount(from, aiTextureType_OPACITY) > 0)
        material.alpha_mode = REEL_ALPHA_MODE_MASK;
    return material;
}

void import_materials(importer *in) {
    reel_model *model = in->model;
    size_t count = in->scene->mNumMaterials, maps = MAPS_A_MATERIAL * count;
    model->materials = import_alloc(in, count, sizeof(reel_material));
    model->images = (reel_image **)import_alloc(in, maps, sizeof(reel_image *));
    in->image_names = (const char **)import_alloc(in, maps, sizeof(const char *));
    for (size_t i = 0; i < count && !in->problem; i++)
        model->materials[model->material_count++] = convert(in, in->scene->mMaterials[i]);
}
