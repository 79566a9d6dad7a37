// Strict checks of image files. stb_image draws what it can of a damaged file and reports success,
// so only files that pass these reach it.
#ifndef REEL_IMAGE_CHECK_H
#define REEL_IMAGE_CHECK_H

#include <reel/image.h>

// Fails unless both sides are from 1 to REEL_MAX_IMAGE_SIZE.
bool image_check_size(int64_t width, int64_t height, reel_error *error);

// What a file's header says, or 0 if that is no size that an image may have.
int64_t image_count_pixels(const char *name, const uint8_t *data, size_t size);

// Checks the order, length and checksum of each chunk.
bool image_check_png(const uint8_t *data, size_t size, reel_error *error);

// Checks each segment, and that each scan holds exactly the blocks that the frame needs.
bool image_check_jpeg(const uint8_t *data, size_t size, reel_error *error);
bool image_check_tga(const uint8_t *data, size_t size, reel_error *error);

#endif
