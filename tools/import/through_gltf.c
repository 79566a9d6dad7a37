// Sends each imported model through the glTF writer and reader, which round a few numbers again. A
// game then gets the very model that its pack will hold, and so has the same hashes.
#include "import.h"

#include <string.h>

#include <reel/model_write.h>

#include "asset/gltf/gltf.h"

static bool read_bytes(void *glb, const char *path, size_t most, reel_bytes *bytes,
                       reel_error *error) {
    (void)most;
    (void)path;
    (void)error;
    *bytes = *(reel_bytes *)glb;
    *(reel_bytes *)glb = (reel_bytes){0};
    return true;
}

// Packing images as PNG is slow and changes nothing, so a pixel that holds its index stands for
// each.
static bool encode_without_images(reel_model *model, reel_bytes *glb, reel_error *error) {
    reel_model light = *model;
    size_t count = (size_t)model->image_count;
    int32_t *pixels = model_alloc(model, count, sizeof *pixels);
    reel_image *tokens = model_alloc(model, count, sizeof *tokens);
    light.images = (reel_image **)model_alloc(model, count, sizeof(reel_image *));
    if (!pixels || !tokens || !light.images)
        return reel_fail(error, "out of memory");
    for (int i = 0; i < model->image_count; i++) {
        pixels[i] = i;
        tokens[i] = (reel_image){1, 1, (uint8_t *)&pixels[i]};
        light.images[i] = &tokens[i];
    }
    return reel_model_encode(&light, glb, error);
}

static void move_images_and_warnings(reel_model *from, reel_model *to) {
    for (int i = 0; i < to->image_count; i++) {
        reel_image *token = to->images[i];
        if (!token)
            continue;
        int32_t index;
        memcpy(&index, token->pixels, sizeof index);
        to->images[i] = from->images[index];
        from->images[index] = token;
    }
    for (int i = 0; i < from->warning_count; i++)
        model_warn(to, "%s", from->warnings[i]);
}

reel_model *import_model(reel_source source, const char *path, reel_error *error) {
    reel_bytes file = {0}, glb = {0};
    // The library says why a file is missing, and finds one that a pack has converted.
    if (!reel_model_needs_importer(path) || !reel_source_read(source, path, &file, NULL))
        return reel_model_load(source, path, error);
    reel_bytes_free(&file);
    reel_model *imported = import_with_assimp(source, path, error), *model = NULL;
    if (imported &&
        (encode_without_images(imported, &glb, error) || reel_fail_within(error, "%s", path)))
        model = gltf_load((reel_source){read_bytes, &glb}, path, error);
    if (model)
        move_images_and_warnings(imported, model);
    reel_bytes_free(&glb);
    reel_model_destroy(imported);
    return model;
}
