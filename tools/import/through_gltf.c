// Sends each imported model through the glTF writer and reader, which round a few numbers again. A
// game then gets the very model that its pack will hold, and so has the same hashes.
#include "import.h"

#include <stdio.h>
#include <string.h>

#include <reel/model_write.h>

#include "asset/gltf/gltf.h"
#include "child.h"
#include "scene.h"

// What the child sends. Each image is two parts: its `reel_image` and its pixels.
enum {
    PART_GLB,
    PART_WARNINGS,
    PART_IMAGES
};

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

static bool send_glb(int parent, reel_model *model, bool has_images, const char *path,
                     reel_error *error) {
    reel_bytes glb = {0}, warnings = {0};
    if (!(has_images ? reel_model_encode(model, &glb, error)
                     : encode_without_images(model, &glb, error)))
        return reel_fail_within(error, "%s", path);
    for (int i = 0; i < model->warning_count; i++)
        reel_bytes_append(&warnings, model->warnings[i], strlen(model->warnings[i]) + 1);
    import_send(parent, glb.data, glb.size);
    import_send(parent, warnings.data, warnings.size);
    reel_bytes_free(&glb);
    reel_bytes_free(&warnings);
    return true;
}

static bool send_whole(int parent, reel_source source, const char *path, reel_error *error) {
    reel_model *model = import_with_assimp(source, path, error);
    bool is_sent = model && send_glb(parent, model, true, path, error);
    reel_model_destroy(model);
    return is_sent;
}

static bool send_images_apart(int parent, reel_source source, const char *path, reel_error *error) {
    reel_model *model = import_with_assimp(source, path, error);
    bool is_sent = model && send_glb(parent, model, false, path, error);
    for (int i = 0; is_sent && i < model->image_count; i++) {
        const reel_image *image = model->images[i];
        import_send(parent, image, sizeof *image);
        import_send(parent, image->pixels, (size_t)image->width * (size_t)image->height * 4);
    }
    reel_model_destroy(model);
    return is_sent;
}

// Takes the next warning off the front of `rest`, or returns NULL.
static const char *next_warning(reel_bytes *rest) {
    if (rest->size == 0)
        return NULL;
    const char *warning = (const char *)rest->data;
    rest->data += strlen(warning) + 1;
    rest->size -= strlen(warning) + 1;
    return warning;
}

static bool replace_tokens(reel_model *model, import_parts *parts, reel_error *error) {
    for (int i = 0; i < model->image_count; i++) {
        if (!model->images[i])
            continue;
        int32_t index;
        memcpy(&index, model->images[i]->pixels, sizeof index);
        reel_bytes *shape = &parts->items[PART_IMAGES + 2 * index], *pixels = shape + 1;
        const reel_image *sent = (const reel_image *)shape->data;
        reel_image_destroy(model->images[i]);
        model->images[i] = reel_image_create(sent->width, sent->height, error);
        if (!model->images[i])
            return false;
        memcpy(model->images[i]->pixels, pixels->data, pixels->size);
        reel_bytes_free(pixels);
    }
    return true;
}

reel_model *import_model(reel_source source, const char *path, reel_error *error) {
    reel_bytes file = {0};
    // The library says why a file is missing, and finds one that a pack has converted.
    if (!reel_model_needs_importer(path) || !reel_source_read(source, path, &file, NULL))
        return reel_model_load(source, path, error);
    reel_bytes_free(&file);
    import_parts parts = {0};
    reel_model *model = NULL;
    if (import_in_child(send_images_apart, source, path, &parts, error))
        model = gltf_load((reel_source){read_bytes, &parts.items[PART_GLB]}, path, error);
    if (model) {
        reel_bytes rest = parts.items[PART_WARNINGS];
        for (const char *warning; (warning = next_warning(&rest));)
            model_warn(model, "%s", warning);
        bool is_whole = replace_tokens(model, &parts, error) || reel_fail_within(error, "%s", path);
        model = model_keep_if(model, is_whole);
    }
    import_parts_free(&parts);
    return model;
}

bool import_as_glb(reel_source source, const char *path, reel_bytes *glb, reel_error *error) {
    import_parts parts = {0};
    bool is_made = import_in_child(send_whole, source, path, &parts, error);
    if (is_made) {
        read_bytes(&parts.items[PART_GLB], path, 0, glb, error);
        reel_bytes rest = parts.items[PART_WARNINGS];
        for (const char *warning; (warning = next_warning(&rest));)
            fprintf(stderr, "warning: %s\n", warning);
    }
    import_parts_free(&parts);
    return is_made;
}
