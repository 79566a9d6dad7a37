// Text in a game: font files, fonts cut from images, and fallbacks.
#include "draw.h"

#include <reel/hash.h>

#include "reel_fields.h"

static const reel_typeface *typeface_of(const reel_world *world, int asset) {
    return asset == WORLD_NONE ? NULL
                               : reel_assets_find(world->assets, world->state->assets[asset].id,
                                                  REEL_ASSET_KIND_FONT);
}

void reel_draw_text(reel_world *world, const char *text, reel_vec2 position,
                    const reel_text_def *def) {
    reel_drawing *target = draw_target(world);
    reel_text_def style = def ? *def : (reel_text_def){0};
    style.controls = !style.verbatim;
    drawing_text_files files = {NULL, DRAWING_NONE, DRAWING_NONE};
    if (style.font_file && style.font_file[0]) {
        int font = world_asset_load_or_stand_in(world, REEL_ASSET_KIND_FONT, style.font_file);
        files.typeface = typeface_of(world, font);
        files.font = draw_use_asset(world, target, font);
    }
    if (style.texture && style.texture[0])
        files.texture = draw_use_image(world, target, style.texture);
    drawing_add_text(target, text, files, position, &style);
    draw_check(world, target);
}

void reel_draw_font_sheet(reel_world *world, const char *name, const char *image,
                          const reel_font_sheet_def *def) {
    if (!name || !name[0] || !image || !image[0]) {
        reel_world_fail(world, "a font needs a name and an image");
        return;
    }
    int index = world_asset_load_or_stand_in(world, REEL_ASSET_KIND_IMAGE, image);
    if (index == WORLD_NONE)
        return;
    const world_asset *sheet = &world->state->assets[index];
    reel_error error = {"out of memory"};
    reel_typeface *font =
        sheet->is_stand_in
            ? world_stand_in(REEL_ASSET_KIND_FONT)
            : reel_typeface_from_sheet(
                  reel_assets_find(world->assets, sheet->id, REEL_ASSET_KIND_IMAGE), def, &error);
    if (font)
        world_asset_define(world, REEL_ASSET_KIND_FONT, name, reel_hash_text(font->hash, name),
                           font);
    else
        reel_world_fail(world, "%s: %s", image, error.message);
}

void reel_draw_fallback_font(reel_world *world, const char *font_file) {
    draw_state *state = draw_state_of(world);
    int font =
        world_asset_load_or_stand_in(world, REEL_ASSET_KIND_FONT, font_file ? font_file : "");
    for (int i = 0; i < state->fallback_count; i++) {
        if (state->fallbacks[i] == font)
            return;
    }
    if (state->fallback_count == DRAWING_MAX_FALLBACKS) {
        reel_world_fail(world, "a game has up to %d fallback fonts", DRAWING_MAX_FALLBACKS);
    } else if (font != WORLD_NONE) {
        world_asset_hold(world, font);
        state->fallbacks[state->fallback_count++] = font;
    }
}
