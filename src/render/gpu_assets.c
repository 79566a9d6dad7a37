#include "gpu_assets.h"

#include <stdlib.h>
#include <string.h>

#include <reel/memory.h>

static reel_image *halve(const reel_image *image, reel_error *error) {
    reel_image *half = reel_image_create((image->width + 1) / 2, (image->height + 1) / 2, error);
    size_t stride = (size_t)image->width * 4;
    for (int y = 0; half && y < half->height; y++) {
        const uint8_t *upper = image->pixels + 2 * y * stride;
        const uint8_t *lower = 2 * y + 1 < image->height ? upper + stride : upper;
        uint8_t *row = half->pixels + (size_t)y * half->width * 4;
        for (int i = 0; i < half->width * 4; i++) {
            size_t left = i / 4 * 8 + i % 4, right = left + 4 < stride ? left + 4 : left;
            row[i] = (upper[left] + upper[right] + lower[left] + lower[right] + 2) / 4;
        }
    }
    return half;
}

GLuint gpu_image_upload(gl_device *device, const reel_image *image, bool srgb, reel_error *error) {
    if (image->width <= device->max_size && image->height <= device->max_size) {
        gl_texture_def def = {image->width, image->height, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                              image->pixels, .mipmaps = true};
        return gl_texture_create(device, &def, error);
    }
    reel_image *half = halve(image, error);
    GLuint texture = half ? gpu_image_upload(device, half, srgb, error) : 0;
    reel_image_destroy(half);
    return texture;
}

// A cut-out has partly clear texels only along its edges.
static reel_alpha_mode judge_alpha(const reel_image *image) {
    size_t count = (size_t)image->width * image->height, clear = 0, partial = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t alpha = image->pixels[i * 4 + 3];
        clear += alpha < 8;
        partial += alpha >= 8 && alpha < 248;
    }
    if (partial * 4 > count - clear)
        return REEL_ALPHA_MODE_BLEND;
    return clear + partial > 0 ? REEL_ALPHA_MODE_MASK : REEL_ALPHA_MODE_OPAQUE;
}

static void destroy_material(gl_device *device, gpu_material *material) {
    for (int i = 0; material && i < MAX_MATERIAL_IMAGES; i++)
        gl_destroy(device, GL_KIND_TEXTURE, &material->textures[i]);
    free(material);
}

static gpu_material *copy_material(gl_device *device, const reel_staged_material *source,
                                   reel_error *error) {
    gpu_material *material = calloc(1, sizeof *material);
    if (!material) {
        reel_fail(error, "out of memory for a material");
        return NULL;
    }
    material->source = source;
    for (int i = 0; i < source->image_count; i++) {
        material->textures[i] =
            gpu_image_upload(device, source->images[i].pixels, source->images[i].is_color, error);
        if (!material->textures[i]) {
            destroy_material(device, material);
            return NULL;
        }
    }
    return material;
}

void gpu_assets_follow(gpu_assets *assets, gl_device *device, const reel_assets *store) {
    int kept = 0;
    for (int i = 0; i < assets->count; i++) {
        gpu_asset *entry = &assets->entries[i];
        const void *source = store ? reel_assets_find(store, entry->id, entry->kind) : NULL;
        if (!source) {
            gpu_model_destroy(device, entry->model);
            destroy_material(device, entry->material);
            gl_destroy(device, GL_KIND_TEXTURE, &entry->image.texture);
            continue;
        }
        if (entry->model)
            entry->model->source = source;
        if (entry->material)
            entry->material->source = source;
        assets->entries[kept++] = *entry;
    }
    assets->count = kept;
    assets->store = store;
}

static int find_place(const gpu_assets *assets, reel_asset_id id, reel_asset_kind kind) {
    int low = 0, high = assets->count;
    while (low < high) {
        int middle = (low + high) / 2;
        const gpu_asset *entry = &assets->entries[middle];
        if (entry->id < id || (entry->id == id && entry->kind < kind))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool copy_asset(gl_device *device, gpu_asset *entry, const void *source, reel_error *error) {
    if (entry->kind == REEL_ASSET_KIND_MODEL) {
        entry->model = gpu_model_create(device, source, error);
        for (int mesh = 0; entry->model && mesh < entry->model->mesh_count; mesh++)
            for (int i = 0; i < entry->model->meshes[mesh].primitive_count; i++)
                entry->model->meshes[mesh].primitives[i].model = entry->id;
        return entry->model != NULL;
    }
    if (entry->kind == REEL_ASSET_KIND_MATERIAL) {
        entry->material = copy_material(device, source, error);
        return entry->material != NULL;
    }
    entry->image = (gpu_image){gpu_image_upload(device, source, true, error), judge_alpha(source)};
    return entry->image.texture != 0;
}

bool gpu_assets_find(gpu_assets *assets, gl_device *device, reel_asset_id id, reel_asset_kind kind,
                     gpu_asset *found, reel_error *error) {
    int place = find_place(assets, id, kind);
    if (place < assets->count && assets->entries[place].id == id &&
        assets->entries[place].kind == kind) {
        *found = assets->entries[place];
        return true;
    }
    *found = (gpu_asset){0};
    const void *source = assets->store ? reel_assets_find(assets->store, id, kind) : NULL;
    if (!source)
        return true;
    if (!REEL_RESERVE(NULL, assets->entries, assets->capacity, assets->count + 1))
        return reel_fail(error, "out of memory for an asset");
    *found = (gpu_asset){id, kind};
    if (!copy_asset(device, found, source, error))
        return false;
    gpu_asset *entry = &assets->entries[place];
    memmove(entry + 1, entry, (assets->count++ - place) * sizeof *entry);
    *entry = *found;
    return true;
}

void gpu_assets_free(gpu_assets *assets, gl_device *device) {
    gpu_assets_follow(assets, device, NULL);
    free(assets->entries);
    *assets = (gpu_assets){0};
}
