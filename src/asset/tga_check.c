// A TGA file has no signature, and stb reads on past the end of one that is cut short.
#include "image_check.h"

enum {
    HEADER_SIZE = 18,
    RUN_LENGTH_BIT = 8,
};

static size_t read_short(const uint8_t *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8;
}

static size_t end_of_runs(const uint8_t *data, size_t size, size_t at, size_t pixels,
                          size_t pixel_size) {
    for (size_t done = 0; done < pixels;) {
        if (at >= size)
            return SIZE_MAX;
        size_t count = (data[at] & 0x7fU) + 1;
        at += 1 + pixel_size * (data[at] & 0x80 ? 1 : count);
        done += count;
    }
    return at;
}

bool image_check_tga(const uint8_t *data, size_t size, reel_error *error) {
    int kind = size < HEADER_SIZE ? 0 : data[2] & ~RUN_LENGTH_BIT;
    if (kind < 1 || kind > 3 || data[1] > 1 || data[16] < 8 || data[16] > 32)
        return reel_fail(error, "this is not a TGA image");
    size_t width = read_short(data + 12), height = read_short(data + 14);
    if (!image_check_size((int64_t)width, (int64_t)height, error))
        return false;
    size_t pixel_size = (data[16] + 7U) / 8;
    size_t palette_size = data[1] ? read_short(data + 5) * ((data[7] + 7U) / 8) : 0;
    size_t start = HEADER_SIZE + data[0] + palette_size;
    size_t end = data[2] & RUN_LENGTH_BIT
                     ? end_of_runs(data, size, start, width * height, pixel_size)
                     : start + width * height * pixel_size;
    return end <= size || reel_fail(error, "the image is cut short");
}
