/// Images: PNG, JPEG and TGA in, PNG out.
#ifndef REEL_IMAGE_H
#define REEL_IMAGE_H

#include <reel/file.h>

/// The longest side of an image, in pixels.
#define REEL_MAX_IMAGE_SIZE 16384

/// Pixels.
typedef struct reel_image {
    /// The size in pixels.
    int width, height;
    /// Rows from the top, four bytes a pixel: red, green, blue and straight alpha.
    uint8_t *pixels;
} reel_image;

/// Makes an image of transparent black.
reel_image *reel_image_create(int width, int height, reel_error *error);

/// Decodes a PNG or JPEG file that is in memory. Errors call it `name`; if that ends in
/// ".tga", it may be a TGA file.
reel_image *reel_image_decode(const char *name, const void *data, size_t size, reel_error *error);

/// Reads and decodes a PNG, JPEG or TGA file.
reel_image *reel_image_load(reel_source source, const char *path, reel_error *error);

/// Appends the bytes of a PNG file.
bool reel_image_encode(const reel_image *image, reel_bytes *png, reel_error *error);

/// Writes a PNG file atomically.
bool reel_image_save(const reel_image *image, const char *path, reel_error *error);

/// Frees an image. Accepts NULL.
void reel_image_destroy(reel_image *image);

#endif
