// The GPU's copies of the images that drawings name.
#include "paint.h"

#include <stdlib.h>

// With alpha multiplied in, filtering does not pull in the colour of transparent pixels.
static GLuint upload(painter *self, const reel_image *image, const char *name) {
    size_t size = (size_t)image->width * image->height * 4;
    uint8_t *pixels = malloc(size);
    if (!pixels)
        return batch_fail_memory(&self->batch);
    for (size_t i = 0; i < size; i += 4) {
        unsigned alpha = image->pixels[i + 3];
        for (size_t channel = i; channel < i + 3; channel++)
            pixels[channel] = (image->pixels[channel] * alpha + 127) / 255;
        pixels[i + 3] = alpha;
    }
    reel_error error;
    gl_texture_def def = {image->width, image->height, GL_RGBA8, pixels, .mipmaps = true};
    GLuint texture = gl_texture_create(self->device, &def, &error);
    free(pixels);
    if (!texture)
        paint_report(self, "%s: %s", name, error.message);
    return texture;
}

void painter_replace_image(painter *self, int place, reel_asset_id image, GLuint texture) {
    self->live_images[place] = (paint_cached_image){texture ? image : 0, texture};
}

static GLuint cached_texture(painter *self, reel_asset_id id, const reel_image *image,
                             const char *name) {
    for (int i = 0; i < REEL_MAX_FEEDS; i++) {
        if (self->live_images[i].id == id)
            return self->live_images[i].texture;
    }
    int count = self->cached_images.count;
    for (int i = 0; i < count; i++) {
        if (self->cached_images.items[i].id == id)
            return self->cached_images.items[i].texture;
    }
    if (!PAINT_ROOM(&self->batch, self->cached_images, count + 1))
        return 0;
    GLuint texture = upload(self, image, name);
    if (texture)
        self->cached_images.items[self->cached_images.count++] = (paint_cached_image){id, texture};
    return texture;
}

static paint_image canvas_image(const paint_pass *pass, const char *name) {
    paint_canvas *canvas = paint_find_canvas(pass->painter, name);
    const drawing_canvas *source = drawing_find_canvas(pass->frame->current->drawing, name);
    if (!canvas || !source || &canvas->target == pass->target)
        return (paint_image){0};
    const gl_target_def *size = &canvas->target.def;
    reel_vec2 density = v2((float)size->width / source->content->width,
                           (float)size->height / source->content->height);
    return (paint_image){canvas->target.texture,     size->width,     size->height, density,
                         source->content->pixel_art, .canvas = canvas};
}

static paint_image find_image(const paint_pass *pass, const drawing_resource *resource) {
    const char *name = drawing_chars(pass->drawing, resource->name);
    if (!resource->id)
        return canvas_image(pass, name);
    const reel_assets *assets = pass->frame->assets;
    const reel_image *image =
        assets ? reel_assets_find(assets, resource->id, REEL_ASSET_KIND_IMAGE) : NULL;
    if (!image && pass->frame->overlay_assets)
        image = reel_assets_find(pass->frame->overlay_assets, resource->id, REEL_ASSET_KIND_IMAGE);
    if (!image)
        return (paint_image){0};
    GLuint texture = cached_texture(pass->painter, resource->id, image, name);
    return (paint_image){texture, image->width, image->height, v2(1, 1), .pixels = image};
}

bool paint_find_images(const paint_pass *pass) {
    painter *self = pass->painter;
    if (!PAINT_ROOM(&self->batch, self->images, pass->drawing->resources.count))
        return false;
    for (int i = 0; i < pass->drawing->resources.count; i++)
        self->images.items[i] = find_image(pass, &pass->drawing->resources.items[i]);
    return true;
}

paint_texture paint_image_texture(const paint_image *image, bool is_hard, bool is_shrunk) {
    if (image->canvas && !is_hard && is_shrunk && !image->canvas->has_mipmaps) {
        gl_bind_texture(0, image->texture, 0);
        glGenerateMipmap(GL_TEXTURE_2D);
        image->canvas->has_mipmaps = true;
    }
    return (paint_texture){image->texture, is_hard, is_shrunk};
}

void paint_sweep_images(painter *self, const reel_assets *assets) {
    for (int i = self->cached_images.count - 1; i >= 0; i--) {
        paint_cached_image *cached = &self->cached_images.items[i];
        if (assets && reel_assets_find(assets, cached->id, REEL_ASSET_KIND_IMAGE))
            continue;
        gl_destroy(self->device, GL_KIND_TEXTURE, &cached->texture);
        *cached = self->cached_images.items[--self->cached_images.count];
    }
}
