// Draws laid-out text: its panel, shadow, rim and letters.
#include "paint.h"

#include <string.h>

#include <reel/controls.h>

// A hard rim is made of moved copies, so it is kept thin.
#define WIDEST_HARD_RIM 4

// Text in pixels about its position.
typedef struct text_block {
    const paint_pass *pass;
    const paint_item *item;
    // It only moves and turns.
    placement place;
    float size, line_height, baseline, top;
    // From 0 for the left to 1 for the right.
    float align;
} text_block;

static bool append_label(reel_bytes *shown, const reel_frame *frame, const char *name,
                         size_t length) {
    char action[REEL_INPUT_NAME_SIZE + 1], label[128];
    if (!frame->controls || length >= sizeof action)
        return false;
    memcpy(action, name, length);
    action[length] = '\0';
    if (!reel_controls_label(frame->controls, action, frame->player, label, sizeof label))
        return false;
    reel_bytes_append(shown, label, strlen(label));
    return true;
}

// Braces around anything but an action stay as they are.
static const char *with_controls(const paint_pass *pass, const char *text) {
    if (!strchr(text, '{'))
        return text;
    reel_bytes *shown = &pass->painter->text;
    shown->size = 0;
    for (const char *next = text; *next;) {
        size_t length = next[0] == '{' ? strcspn(next + 1, "{}") : 0;
        if (length > 0 && next[length + 1] == '}' &&
            append_label(shown, pass->frame, next + 1, length)) {
            next += length + 2;
        } else {
            reel_bytes_append(shown, next, 1);
            next += next[0] == '{' && next[1] == '{' ? 2 : 1;
        }
    }
    reel_bytes_append(shown, "", 1);
    return shown->failed ? text : (const char *)shown->data;
}

static int choose_face(const paint_pass *pass, const drawing_text *text) {
    if (text->font_resource == DRAWING_NONE || !pass->frame->assets)
        return text->font;
    const drawing_resource *resource = &pass->drawing->resources.items[text->font_resource];
    const reel_bytes *file =
        reel_assets_find(pass->frame->assets, resource->id, REEL_ASSET_KIND_FONT);
    int face = file ? fonts_open(pass->painter->fonts, resource->id, file) : (int)text->font;
    if (face != DRAWING_NONE)
        return face;
    paint_report(pass->painter, "%s: the font is damaged, or has no outlines",
                 drawing_chars(pass->drawing, resource->name));
    return text->font;
}

static bool is_near_view(const text_block *block, reel_vec2 pen, float margin) {
    const gl_target_def *view = &block->pass->target->def;
    return pen.x > -margin && pen.y > -margin && pen.x < view->width + margin &&
           pen.y < view->height + margin;
}

static void draw_glyph(const text_block *block, paint_brush *brush, font_glyph glyph, reel_vec2 pen,
                       float outline) {
    painter *self = block->pass->painter;
    float enlargement = reel_max(block->size / FONT_LARGEST_SIZE, 1);
    font_style style = {.size = block->size / enlargement,
                        .outline = outline / enlargement,
                        .is_hinted = placement_is_upright(block->place) && enlargement == 1,
                        .is_hard = block->pass->is_hard};
    if (style.is_hinted && !style.is_hard) {
        // Half a step of the phase, so that it is rounded to the nearest.
        float x = pen.x + 0.125f;
        style.phase = x - floorf(x);
        pen = v2(floorf(x), plane_snap(pen.y));
    } else if (style.is_hinted) {
        pen = v2_snap(pen);
    }
    const glyph_image *image = fonts_image(self->fonts, glyph, style);
    drawing_source source = image->source;
    if (source.right == 0)
        return;
    placement place = {pen, block->place.axis};
    place.origin = placement_point(place, v2_scale(image->offset, enlargement));
    reel_vec2 size = v2(source.right - source.left, source.bottom - source.top);
    brush->box = (paint_box){place, v2_scale(size, enlargement)};
    brush->source = source;
    batch_use_texture(&self->batch, (paint_texture){fonts_texture(self->fonts), style.is_hard});
    shape_quad(brush);
}

static float line_start(const text_block *block, float width) {
    float start = -width * block->align;
    return block->pass->is_hard ? plane_snap(start) : start;
}

static void draw_letters(const text_block *block, reel_color color, reel_vec2 offset,
                         float outline) {
    const text_layout *layout = &block->pass->painter->layout;
    paint_brush brush = paint_brush_for(block->pass, block->item, color);
    for (int row = 0; row < layout->lines.count; row++) {
        const layout_line *line = &layout->lines.items[row];
        reel_vec2 start = v2(offset.x + line_start(block, line->width),
                             offset.y + block->top + block->baseline + row * block->line_height);
        for (const layout_glyph *glyph = &layout->glyphs.items[line->first];
             glyph < &layout->glyphs.items[line->end]; glyph++) {
            reel_vec2 pen = placement_point(block->place, v2(start.x + glyph->x, start.y));
            if (!text_is_space(glyph->character) &&
                is_near_view(block, pen, 2 * block->size + outline))
                draw_glyph(block, &brush, glyph->glyph, pen, outline);
        }
    }
}

static void draw_rim(const text_block *block, reel_color color, reel_vec2 offset, float outline) {
    if (!block->pass->is_hard) {
        draw_letters(block, color, offset, outline);
        return;
    }
    int reach = (int)reel_min(ceilf(outline), WIDEST_HARD_RIM);
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++)
            draw_letters(block, color, v2(offset.x + x, offset.y + y), 0);
    }
}

static void draw_panel(const text_block *block, const drawing_text *text) {
    const text_layout *layout = &block->pass->painter->layout;
    reel_vec2 padding = v2_scale(text->padding, block->item->scale);
    reel_vec2 corner = v2(line_start(block, layout->width) - padding.x, block->top - padding.y);
    reel_vec2 size = v2(layout->width, layout->lines.count * block->line_height);
    paint_brush brush = paint_brush_for(block->pass, block->item, text->background);
    brush.box = (paint_box){{placement_point(block->place, corner), block->place.axis},
                            v2_add_scaled(size, padding, 2)};
    if (placement_is_upright(block->place)) {
        brush.box.place.origin = v2_snap(brush.box.place.origin);
        brush.box.size = v2_snap(brush.box.size);
    }
    shape_rounded_box(&brush, text->radius * block->item->scale, 0);
}

static text_block place_block(const paint_pass *pass, const paint_item *item,
                              const drawing_text *text, int face) {
    const drawing_command *command = &item->command;
    reel_vec2 side = paint_anchor_side(command->anchor);
    text_block block = {pass, item, .size = text->size * item->scale};
    block.place = placement_combine(
        item->place, placement_make(command->position, command->rotation, 1 / item->scale));
    block.line_height = block.size * text->line_height;
    if (pass->is_hard) {
        block.place.origin = v2_snap(block.place.origin);
        block.line_height = plane_snap(block.line_height);
    }
    if (placement_is_upright(block.place))
        block.place.axis = v2(1, 0);
    block.baseline =
        block.line_height / 2 + fonts_baseline(pass->painter->fonts, face) * block.size;
    block.align = text->align ? (text->align - REEL_ALIGN_LEFT) * 0.5f : side.x;
    float valign = text->valign ? (text->valign - REEL_VALIGN_TOP) * 0.5f : side.y;
    block.top = -valign * block.line_height * pass->painter->layout.lines.count;
    return block;
}

void paint_text(const paint_pass *pass, const paint_item *item) {
    painter *self = pass->painter;
    const drawing_text *text = &pass->drawing->texts.items[item->command.text];
    const char *shown = drawing_chars(pass->drawing, text->text);
    layout_style style = {choose_face(pass, text), text->font, text->size * item->scale,
                          text->wrap * item->scale, pass->is_hard};
    if (!isnormal(style.size * style.size))
        return;
    if (!text_layout_fill(&self->layout, self->fonts,
                          text->shows_controls ? with_controls(pass, shown) : shown, style)) {
        batch_fail_memory(&self->batch);
        return;
    }
    text_block block = place_block(pass, item, text, style.face);
    float outline = text->outline * item->scale;
    if (text->background.a > 0)
        draw_panel(&block, text);
    if (text->shadow.x != 0 || text->shadow.y != 0) {
        reel_color shade = text->shadow_color;
        shade.a *= item->command.color.a;
        draw_rim(&block, shade, v2_scale(text->shadow, item->scale), outline);
    }
    if (outline > 0) {
        reel_color rim = text->outline_color;
        rim.a *= item->command.color.a;
        draw_rim(&block, rim, v2(0, 0), outline);
    }
    draw_letters(&block, item->command.color, v2(0, 0), 0);
}
