// Images, samplers and textures.
#include "gltf.h"

#include <string.h>

#include "asset/image_check.h"

enum {
    NEAREST = 9728,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

// 4 GB, or 64 images of 4096 x 4096.
#define MOST_PIXELS ((int64_t)1 << 30)

// An image that is yet to be decoded. Without a name, it is missing.
typedef struct packed_image {
    const char *name;
    gltf_view bytes;
    reel_bytes file;
} packed_image;

static void find_image(gltf_reader *reader, const cJSON *json, packed_image *found) {
    const cJSON *uri = gltf_member(json, "uri");
    int view = gltf_index(reader, json, "bufferView", "bufferViews", reader->view_count);
    if (!uri && view < 0)
        gltf_fail(reader, json, "it has neither 'uri' nor 'bufferView'");
    reel_error problem;
    if (reader->failed)
        return;
    if (view < 0 && !gltf_read_uri(reader, uri, &found->file, &problem)) {
        gltf_warn(reader, json, "the texture is missing: %s", problem.message);
        return;
    }
    found->bytes = view < 0 ? (gltf_view){found->file.data, found->file.size} : reader->views[view];
    bool embedded = view >= 0 || strncmp(uri->valuestring, "data:", 5) == 0;
    if (gltf_spend(reader, json, found->bytes.size))
        found->name = embedded ? "the embedded image" : uri->valuestring;
}

// Extensions such as EXT_texture_webp offer an image in another format beside the usual one.
static bool *find_alternatives(gltf_reader *reader, const cJSON *textures, int image_count) {
    bool *alternatives = gltf_alloc_scratch(reader, textures, image_count, sizeof(bool));
    int index, unused;
    GLTF_EACH (reader, texture, index, textures) {
        const cJSON *extensions = gltf_object(reader, texture, "extensions");
        GLTF_EACH (reader, extension, unused, extensions) {
            const cJSON *source = gltf_member(extension, "source");
            if (cJSON_IsNumber(source) && source->valueint >= 0 && source->valueint < image_count)
                alternatives[source->valueint] = true;
        }
    }
    GLTF_EACH (reader, texture, index, textures) {
        int source = gltf_index(reader, texture, "source", "images", image_count);
        if (source >= 0)
            alternatives[source] = false;
    }
    return alternatives;
}

static void read_images(gltf_reader *reader, const cJSON *textures) {
    reel_model *model = reader->model;
    const cJSON *images = gltf_objects(reader, reader->root, "images");
    int count = cJSON_GetArraySize(images), index;
    const bool *alternatives = find_alternatives(reader, textures, count);
    model->images = gltf_alloc(reader, images, count, sizeof(reel_image *));
    model->image_count = model->images ? count : 0;
    packed_image *packed = gltf_alloc_scratch(reader, images, count, sizeof *packed);
    // All are measured before any is decoded, so that a refusal is cheap.
    int64_t pixels = 0;
    GLTF_EACH (reader, json, index, images) {
        if (!alternatives[index])
            find_image(reader, json, &packed[index]);
        if (packed[index].name)
            pixels += image_count_pixels(packed[index].name, packed[index].bytes.data,
                                         packed[index].bytes.size);
        if (pixels > MOST_PIXELS)
            gltf_fail(reader, json, "the images so far take more than 4 GB");
    }
    GLTF_EACH (reader, json, index, images) {
        packed_image *own = &packed[index];
        reel_error problem;
        if (!own->name)
            continue;
        model->images[index] =
            reel_image_decode(own->name, own->bytes.data, own->bytes.size, &problem);
        reel_bytes_free(&own->file);
        if (!model->images[index])
            gltf_fail(reader, json, "%s", problem.message);
    }
    for (int i = 0; packed && i < count; i++)
        reel_bytes_free(&packed[i].file);
}

static reel_wrap read_wrap(gltf_reader *reader, const cJSON *sampler, const char *key) {
    int wrap = gltf_integer(reader, sampler, key, 0, REPEAT);
    if (wrap != REPEAT && wrap != CLAMP_TO_EDGE && wrap != MIRRORED_REPEAT)
        gltf_fail(reader, gltf_member(sampler, key), "%d is not a wrapping mode", wrap);
    if (wrap == REPEAT)
        return REEL_WRAP_REPEAT;
    return wrap == CLAMP_TO_EDGE ? REEL_WRAP_CLAMP : REEL_WRAP_MIRROR;
}

void gltf_read_textures(gltf_reader *reader) {
    const cJSON *textures = gltf_objects(reader, reader->root, "textures");
    const cJSON *samplers = gltf_objects(reader, reader->root, "samplers");
    read_images(reader, textures);
    const reel_texture_use plain = model_default_material().base_color_map;
    int sampler_count = cJSON_GetArraySize(samplers), index;
    reel_texture_use *sampled = gltf_alloc_scratch(reader, samplers, sampler_count, sizeof plain);
    GLTF_EACH (reader, json, index, samplers) {
        sampled[index] = plain;
        sampled[index].wrap_u = read_wrap(reader, json, "wrapS");
        sampled[index].wrap_v = read_wrap(reader, json, "wrapT");
        sampled[index].nearest = gltf_integer(reader, json, "magFilter", 0, 0) == NEAREST;
    }
    reader->texture_count = cJSON_GetArraySize(textures);
    reader->textures = gltf_alloc_scratch(reader, textures, reader->texture_count, sizeof plain);
    GLTF_EACH (reader, json, index, textures) {
        int sampler = gltf_index(reader, json, "sampler", "samplers", sampler_count);
        int image = gltf_index(reader, json, "source", "images", reader->model->image_count);
        reader->textures[index] = sampler >= 0 ? sampled[sampler] : plain;
        if (image >= 0 && reader->model->images[image])
            reader->textures[index].image = image;
    }
}
