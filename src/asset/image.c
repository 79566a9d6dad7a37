#include "image_check.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image.h>
#include <stb_image_write.h>

bool image_check_size(int64_t width, int64_t height, reel_error *error) {
    if (width < 1 || height < 1 || width > REEL_MAX_IMAGE_SIZE || height > REEL_MAX_IMAGE_SIZE)
        return reel_fail(error, "the image is %lld x %lld pixels; each side must be from 1 to %d",
                         (long long)width, (long long)height, REEL_MAX_IMAGE_SIZE);
    return true;
}

// Takes over `pixels`, which come from the C heap, as stb's do.
static reel_image *wrap_pixels(int width, int height, uint8_t *pixels, reel_error *error) {
    reel_image *image = pixels ? malloc(sizeof *image) : NULL;
    if (!image) {
        free(pixels);
        reel_fail(error, "out of memory for an image of %d x %d pixels", width, height);
        return NULL;
    }
    *image = (reel_image){width, height, pixels};
    return image;
}

reel_image *reel_image_create(int width, int height, reel_error *error) {
    if (!image_check_size(width, height, error))
        return NULL;
    return wrap_pixels(width, height, calloc((size_t)width * height, 4), error);
}

void reel_image_destroy(reel_image *image) {
    if (image)
        free(image->pixels);
    free(image);
}

static bool has_text_at(const uint8_t *data, size_t size, size_t offset, const char *text) {
    size_t length = strlen(text);
    return size >= offset + length && memcmp(data + offset, text, length) == 0;
}

static bool check_file(const char *name, const uint8_t *data, size_t size, reel_error *error) {
    static const struct {
        size_t offset;
        const char *signature, *name;
    } others[] = {
        {0, "GIF8", "a GIF image"},       {0, "BM", "a BMP image"},
        {8, "WEBP", "a WebP image"},      {1, "KTX ", "a KTX texture"},
        {0, "DDS ", "a DDS texture"},     {0, "8BPS", "a Photoshop document"},
        {4, "ftypavif", "an AVIF image"}, {0, "version https://git-lfs", "a Git LFS pointer"}};
    if (size == 0)
        return reel_fail(error, "the file is empty");
    if (size > INT_MAX)
        return reel_fail(error, "the file is larger than 2 GB");
    if (has_text_at(data, size, 0, "\x89PNG"))
        return image_check_png(data, size, error);
    if (has_text_at(data, size, 0, "\xff\xd8"))
        return image_check_jpeg(data, size, error);
    for (int i = 0; i < REEL_COUNT(others); i++) {
        if (has_text_at(data, size, others[i].offset, others[i].signature))
            return reel_fail(error, "this is %s, not a PNG or JPEG image", others[i].name);
    }
    if (reel_path_has_extension(name, ".tga"))
        return image_check_tga(data, size, error);
    return reel_fail(error, "this is not a PNG or JPEG image");
}

int64_t image_count_pixels(const char *name, const uint8_t *data, size_t size) {
    enum {
        TGA_WIDTH_AT = 12,
        TGA_HEIGHT_AT = 14
    };
    int width = 0, height = 0, channels;
    if (has_text_at(data, size, 0, "\x89PNG") || has_text_at(data, size, 0, "\xff\xd8")) {
        if (size > INT32_MAX || !stbi_info_from_memory(data, (int)size, &width, &height, &channels))
            return 0;
    } else if (reel_path_has_extension(name, ".tga") && size >= TGA_HEIGHT_AT + 2) {
        width = data[TGA_WIDTH_AT] | data[TGA_WIDTH_AT + 1] << 8;
        height = data[TGA_HEIGHT_AT] | data[TGA_HEIGHT_AT + 1] << 8;
    }
    return image_check_size(width, height, NULL) ? (int64_t)width * height : 0;
}

static reel_image *decode(const char *name, const uint8_t *data, size_t size, reel_error *error) {
    if (!check_file(name, data, size, error))
        return NULL;
    int width, height, channels;
    uint8_t *pixels = stbi_load_from_memory(data, (int)size, &width, &height, &channels, 4);
    if (!pixels) {
        const char *reason = stbi_failure_reason();
        reel_fail(error, "the image cannot be decoded (%s)", reason ? reason : "it is damaged");
        return NULL;
    }
    return wrap_pixels(width, height, pixels, error);
}

reel_image *reel_image_decode(const char *name, const void *data, size_t size, reel_error *error) {
    reel_image *image = decode(name, data, size, error);
    if (!image)
        reel_fail_within(error, "%s", name);
    return image;
}

reel_image *reel_image_load(reel_source source, const char *path, reel_error *error) {
    reel_bytes file = {0};
    if (!reel_source_read(source, path, &file, error))
        return NULL;
    reel_image *image = reel_image_decode(path, file.data, file.size, error);
    reel_bytes_free(&file);
    return image;
}

static void append_bytes(void *file, void *data, int size) {
    reel_bytes_append(file, data, (size_t)size);
}

// The pixels without their alpha if all are opaque, which makes a smaller file; otherwise NULL.
static uint8_t *opaque_pixels(const reel_image *image) {
    size_t count = (size_t)image->width * image->height;
    uint8_t *packed = malloc(count * 3);
    for (size_t i = 0; packed && i < count; i++) {
        if (image->pixels[i * 4 + 3] != 255) {
            free(packed);
            return NULL;
        }
        memcpy(packed + i * 3, image->pixels + i * 4, 3);
    }
    return packed;
}

bool reel_image_encode(const reel_image *image, reel_bytes *png, reel_error *error) {
    if (!image_check_size(image->width, image->height, error))
        return false;
    uint8_t *opaque = opaque_pixels(image);
    bool encoded = stbi_write_png_to_func(append_bytes, png, image->width, image->height,
                                          opaque ? 3 : 4, opaque ? opaque : image->pixels, 0);
    free(opaque);
    return (encoded && !png->failed) || reel_fail(error, "out of memory");
}

bool reel_image_save(const reel_image *image, const char *path, reel_error *error) {
    reel_bytes file = {0};
    bool saved = reel_image_encode(image, &file, error)
                     ? reel_file_write(path, file.data, file.size, error)
                     : reel_fail_within(error, "%s", path);
    reel_bytes_free(&file);
    return saved;
}
