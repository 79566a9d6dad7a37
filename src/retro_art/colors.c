// Images in the hardware's 15-bit colours, and the palettes that they come to.
#include "art.h"

#include <string.h>

static uint16_t narrow(const uint8_t *pixel) {
    return (uint16_t)(pixel[0] >> 3 | pixel[1] >> 3 << 5 | pixel[2] >> 3 << 10);
}

uint16_t art_color(reel_color color) {
    return narrow((const uint8_t[]){(uint8_t)lroundf(reel_clamp(color.r, 0, 1) * 255),
                                    (uint8_t)lroundf(reel_clamp(color.g, 0, 1) * 255),
                                    (uint8_t)lroundf(reel_clamp(color.b, 0, 1) * 255)});
}

bool art_bitmap_from(art_build *build, const char *path, const reel_image *image,
                     art_bitmap *bitmap) {
    size_t count = (size_t)image->width * image->height;
    *bitmap = (art_bitmap){art_keep_text(build, path), image->width, image->height,
                           art_alloc(build, count * sizeof *bitmap->pixels)};
    if (!bitmap->path || !bitmap->pixels)
        return false;
    for (size_t i = 0; i < count; i++)
        if (image->pixels[4 * i + 3] >= 128)
            bitmap->pixels[i] = ART_OPAQUE | narrow(image->pixels + 4 * i);
    return true;
}

bool art_bitmap_load(art_build *build, const char *path, art_bitmap *bitmap) {
    if (!path || !*path)
        return true;
    reel_image *image = reel_image_load(build->source, path, build->error);
    bool is_loaded = image && art_bitmap_from(build, path, image, bitmap);
    reel_image_destroy(image);
    return is_loaded;
}

static int count_used(const art_palette *palette, const art_palette *also) {
    int count = 0;
    for (int color = 0; color < ART_COLORS; color++)
        count += palette->is_used[color] || also->is_used[color];
    return count;
}

bool art_palette_use(art_build *build, art_palette *palette, const art_bitmap *bitmap) {
    const art_palette *also = palette == &build->sprite_palette ? palette : &build->shared;
    if (!bitmap->pixels)
        return true;
    int before = count_used(palette, also);
    for (size_t i = 0; i < (size_t)bitmap->width * bitmap->height; i++)
        if (bitmap->pixels[i])
            palette->is_used[bitmap->pixels[i] - ART_OPAQUE] = true;
    int count = count_used(palette, also);
    if (count <= ART_PALETTE_COLORS)
        return true;
    if (also == palette)
        return reel_fail(build->error,
                         "%s: too many colours: it adds %d to the %d of %s, and there is room for "
                         "%d. Save it with fewer, as indexed colour without dithering",
                         bitmap->path, count - before, before, palette->name, ART_PALETTE_COLORS);
    return reel_fail(
        build->error,
        "%s: too many colours: it adds %d to the %d of the style '%s' and the overlay, "
        "and there is room for %d. Save it with fewer, as indexed colour without "
        "dithering, or give its stage another style",
        bitmap->path, count - before, before, palette->name, ART_PALETTE_COLORS);
}

void art_palette_number(art_palette *palette) {
    for (int color = 0; color < ART_COLORS; color++) {
        if (palette->is_used[color] && !palette->indices[color]) {
            palette->indices[color] = (uint8_t)++palette->count;
            palette->colors[palette->count] = (uint16_t)color;
        }
    }
}

static bool is_first_of_style(const art_build *build, int stage) {
    for (int i = 0; i < stage; i++)
        if (build->stages[i].palette == build->stages[stage].palette)
            return false;
    return true;
}

static bool has_room_to_share(const art_build *build, const int *totals, int color) {
    for (int i = 0; i < build->art->stage_count; i++)
        if (totals[i] == ART_PALETTE_COLORS && !build->stages[i].palette->is_used[color])
            return false;
    return true;
}

// A colour of several styles gets one index in all of them, so that a character which they have in
// common is stored once. The most widely used go first, for as long as every style has room.
bool art_palettes_settle(art_build *build) {
    int stages = build->art->stage_count;
    int *users = art_alloc(build, ART_COLORS * sizeof *users);
    int *totals = art_alloc(build, (size_t)stages * sizeof *totals);
    if (!users || !totals)
        return false;
    for (int i = 0; i < stages; i++) {
        const art_palette *style = build->stages[i].palette;
        totals[i] = count_used(style, &build->shared);
        for (int color = 0, is_new = is_first_of_style(build, i); color < ART_COLORS; color++)
            users[color] += is_new && style->is_used[color] && !build->shared.is_used[color];
    }
    for (int wanted = stages; wanted >= 2; wanted--) {
        for (int color = 0; color < ART_COLORS; color++) {
            if (users[color] != wanted || !has_room_to_share(build, totals, color))
                continue;
            build->shared.is_used[color] = true;
            for (int i = 0; i < stages; i++)
                totals[i] += !build->stages[i].palette->is_used[color];
        }
    }
    art_palette_number(&build->shared);
    build->art->shared_colors = build->shared.count;
    for (int i = 0; i < stages; i++) {
        art_palette *style = build->stages[i].palette;
        memcpy(style->indices, build->shared.indices, sizeof style->indices);
        memcpy(style->colors, build->shared.colors, sizeof style->colors);
        style->count = build->shared.count;
        art_palette_number(style);
    }
    return true;
}

void art_cut_character(const art_bitmap *bitmap, const art_palette *palette, int left, int top,
                       uint8_t *character) {
    for (int y = top; y < top + 8; y++) {
        for (int x = left; x < left + 8; x++) {
            bool is_inside = x < bitmap->width && y < bitmap->height;
            uint16_t pixel = is_inside ? bitmap->pixels[(size_t)y * bitmap->width + x] : 0;
            *character++ = pixel ? palette->indices[pixel - ART_OPAQUE] : 0;
        }
    }
}
