#include "format.h"

#include <reel/hash.h>

int reel_megatexture_pages(int pixels, int level) {
    return (int)(((int64_t)pixels - 1) / ((int64_t)MEGA_PAGE << level)) + 1;
}

bool mega_plan(mega_layout *layout, int64_t width, int64_t height, reel_error *error) {
    const int most = REEL_MAX_MEGATEXTURE_SIZE;
    if (width < 1 || height < 1 || width > most || height > most)
        return reel_fail(error, "it is %lld x %lld pixels; each side must be from 1 to %d",
                         (long long)width, (long long)height, most);
    *layout = (mega_layout){0};
    for (int pages = 0; pages != 1; layout->level_count++) {
        int level = layout->level_count;
        layout->first_pages[level] = layout->page_count;
        layout->columns[level] = reel_megatexture_pages((int)width, level);
        layout->rows[level] = reel_megatexture_pages((int)height, level);
        pages = layout->columns[level] * layout->rows[level];
        layout->page_count += pages;
    }
    return true;
}

uint64_t mega_hash(const mega_header *header, const mega_entry *index, int count) {
    uint64_t hash = reel_hash_bytes(0, header, offsetof(mega_header, hash));
    return reel_hash_bytes(hash, index, sizeof *index * count);
}

// The mean of the values to the left and above.
static inline uint8_t prediction(const uint8_t *at, int x, int y) {
    if (x > 0 && y > 0)
        return (uint8_t)((at[-1] + at[-MEGA_PAGE]) / 2);
    return x > 0 ? at[-1] : y > 0 ? at[-MEGA_PAGE] : 0;
}

void mega_predict(const uint8_t *pixels, size_t stride, uint8_t planes[MEGA_PLANES_SIZE]) {
    for (int i = 0; i < MEGA_PAGE_PIXELS; i++) {
        const uint8_t *pixel = pixels + i / MEGA_PAGE * stride + i % MEGA_PAGE * 4;
        planes[i] = pixel[1];
        planes[i + MEGA_PAGE_PIXELS] = (uint8_t)(pixel[0] - pixel[1] + 128);
        planes[i + 2 * MEGA_PAGE_PIXELS] = (uint8_t)(pixel[2] - pixel[1] + 128);
    }
    for (int row = 3 * MEGA_PAGE - 1; row >= 0; row--) {
        uint8_t *values = planes + row * MEGA_PAGE;
        for (int x = MEGA_PAGE - 1; x >= 0; x--)
            values[x] -= prediction(values + x, x, row % MEGA_PAGE);
    }
}

void mega_restore(uint8_t planes[MEGA_PLANES_SIZE], uint8_t *pixels) {
    for (int row = 0; row < 3 * MEGA_PAGE; row++) {
        uint8_t *values = planes + row * MEGA_PAGE;
        for (int x = 0; x < MEGA_PAGE; x++)
            values[x] += prediction(values + x, x, row % MEGA_PAGE);
    }
    for (int i = 0; i < MEGA_PAGE_PIXELS; i++, pixels += 4) {
        pixels[0] = (uint8_t)(planes[i + MEGA_PAGE_PIXELS] + planes[i] - 128);
        pixels[1] = planes[i];
        pixels[2] = (uint8_t)(planes[i + 2 * MEGA_PAGE_PIXELS] + planes[i] - 128);
        pixels[3] = 255;
    }
}
