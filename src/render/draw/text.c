// Draws laid-out text: its panel, selection, shadow, rim, letters and caret.
#include "paint.h"

#include <string.h>

#include <reel/controls.h>
#include <reel/translation.h>

// A hard rim is made of moved copies, so it is kept thin.
#define WIDEST_HARD_RIM 4

// A gradient starts at about the top of a capital, as a share of the size.
#define CAPITAL_HEIGHT 0.73f

// Text in pixels about its position.
typedef struct text_block {
    const paint_pass *pass;
    const paint_item *item;
    const drawing_text *text;
    const text_layout *layout;
    // It only moves and turns.
    placement place;
    float size, line_height;
    // The top left of the widest line.
    reel_vec2 corner;
    // From 0 for the left to 1 for the right.
    float align;
} text_block;

// One coat of the letters.
typedef struct text_coat {
    reel_color top, bottom;
    reel_vec2 offset;
    float outline;
} text_coat;

static bool append_label(reel_bytes *shown, const reel_frame *frame, const char *name,
                         size_t length) {
    char action[REEL_INPUT_NAME_SIZE + 1], label[128];
    int player = frame->player;
    // As in {jump 2}.
    if (length > 2 && name[length - 2] == ' ' && name[length - 1] >= '1' &&
        name[length - 1] < '1' + REEL_MAX_PLAYERS) {
        player = name[length - 1] - '1';
        length -= 2;
    }
    if (!frame->controls || length >= sizeof action)
        return false;
    memcpy(action, name, length);
    action[length] = '\0';
    if (!reel_controls_label(frame->controls, action, player, label, sizeof label))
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

static const char *translated(const paint_pass *pass, const drawing_text *text) {
    const char *given = drawing_chars(pass->drawing, text->text);
    reel_bytes *shown = &pass->painter->translated;
    shown->size = 0;
    reel_translation_apply(pass->frame->translation, given, !text->shows_controls, shown);
    reel_bytes_append(shown, "", 1);
    return shown->failed ? given : (const char *)shown->data;
}

static void add_file_face(const paint_pass *pass, text_style *style, reel_asset_id id,
                          const char *name) {
    const reel_assets *assets = pass->frame->assets;
    const reel_typeface *font =
        id && assets ? reel_assets_find(assets, id, REEL_ASSET_KIND_FONT) : NULL;
    text_face *face = font ? text_open(pass->painter->typesetter, font) : NULL;
    if (face)
        style->faces[style->face_count++] = face;
    else if (font && font->outlines.size > 0)
        paint_report(pass->painter, "%s: the font is damaged, or has no outlines", name);
}

// A game's fallbacks come before a built-in face, unless that is what the text asked for.
static void gather_faces(const paint_pass *pass, const drawing_text *text, text_style *style) {
    text_start(pass->painter->typesetter);
    if (text->font_resource != DRAWING_NONE) {
        const drawing_resource *file = &pass->drawing->resources.items[text->font_resource];
        add_file_face(pass, style, file->id, drawing_chars(pass->drawing, file->name));
    }
    text_face *built_in = text_built_in(pass->painter->typesetter, text->font);
    if (style->face_count == 0)
        style->faces[style->face_count++] = built_in;
    const reel_drawing *game = pass->frame->current ? pass->frame->current->drawing : NULL;
    for (int i = 0; game && i < DRAWING_MAX_FALLBACKS; i++)
        add_file_face(pass, style, game->fallbacks[i], "a fallback font");
    style->faces[style->face_count++] = built_in;
}

static bool is_near_view(const text_block *block, reel_vec2 pen, float margin) {
    const gl_target_def *view = &block->pass->target->def;
    return pen.x > -margin && pen.y > -margin && pen.x < view->width + margin &&
           pen.y < view->height + margin;
}

static void shade(const text_block *block, const text_coat *coat, paint_brush *brush, float top) {
    for (int end = 0; end < 2; end++) {
        float below_baseline = top + (float)end * brush->box.size.y;
        float amount = reel_clamp(1 + below_baseline / (CAPITAL_HEIGHT * block->size), 0, 1);
        uint8_t from[4], to[4];
        paint_pack_color(coat->top, from);
        paint_pack_color(coat->bottom, to);
        paint_mix_colors(from, to, amount, brush->colors[end]);
    }
}

static void draw_glyph(const text_block *block, const text_coat *coat, paint_brush *brush,
                       const text_glyph *glyph, reel_vec2 pen) {
    painter *self = block->pass->painter;
    float enlargement = reel_max(block->size / TEXT_LARGEST_SIZE, 1);
    glyph_style style = {.size = block->size / enlargement,
                         .outline = coat->outline / enlargement,
                         .is_hinted = placement_is_upright(block->place) && enlargement == 1,
                         .is_hard = block->pass->is_hard};
    if (style.is_hinted && !style.is_hard && !text_face_is_crisp(glyph->face)) {
        // Half a step of the phase, so that it is rounded to the nearest.
        float x = pen.x + 0.125f;
        style.phase = x - floorf(x);
        pen = v2(floorf(x), plane_snap(pen.y));
    } else if (style.is_hinted) {
        pen = v2_snap(pen);
    }
    const glyph_image *image = atlas_image(self->atlas, glyph, style);
    drawing_source source = image->source;
    if (source.right == 0)
        return;
    placement place = {pen, block->place.axis};
    place.origin = placement_point(place, v2_scale(image->offset, enlargement));
    reel_vec2 size = v2(source.right - source.left, source.bottom - source.top);
    brush->box = (paint_box){place, v2_scale(size, enlargement)};
    brush->source = source;
    const reel_color *top = &coat->top, *bottom = &coat->bottom;
    if (top->r != bottom->r || top->g != bottom->g || top->b != bottom->b || top->a != bottom->a)
        shade(block, coat, brush, image->offset.y * enlargement + glyph->position.y);
    batch_use_texture(&self->batch, (paint_texture){atlas_texture(self->atlas), style.is_hard});
    shape_quad(brush);
}

static reel_vec2 line_corner(const text_block *block, int row) {
    float left =
        block->corner.x + text_line_indent(block->layout, row, block->align, !block->text->align);
    return v2(block->pass->is_hard ? plane_snap(left) : left,
              block->corner.y + (float)row * block->line_height);
}

static void draw_letters(const text_block *block, text_coat coat) {
    const text_layout *layout = block->layout;
    paint_brush brush = paint_brush_for(block->pass, block->item, coat.top);
    for (int row = 0; row < layout->lines.count; row++) {
        const text_line *line = &layout->lines.items[row];
        reel_vec2 start = v2_add_scaled(line_corner(block, row), coat.offset, 1);
        start.y += block->line_height / 2 + layout->baseline;
        for (int i = line->first_glyph; i < line->end_glyph; i++) {
            const text_glyph *glyph = &layout->glyphs.items[i];
            reel_vec2 pen = placement_point(block->place, v2_add_scaled(start, glyph->position, 1));
            if (is_near_view(block, pen, 2 * block->size + coat.outline))
                draw_glyph(block, &coat, &brush, glyph, pen);
        }
    }
}

static void draw_rim(const text_block *block, reel_color color, reel_vec2 offset, float outline) {
    color.a *= block->item->command.color.a;
    if (!block->pass->is_hard) {
        draw_letters(block, (text_coat){color, color, offset, outline});
        return;
    }
    int reach = (int)reel_min(ceilf(outline), WIDEST_HARD_RIM);
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++)
            draw_letters(block, (text_coat){color, color, v2(offset.x + x, offset.y + y)});
    }
}

// A game's shader has the letters to itself.
static void draw_faces(const text_block *block) {
    const paint_pass *pass = block->pass;
    painter *self = pass->painter;
    const drawing_command *command = &block->item->command;
    int resource = block->text->texture_resource;
    const paint_image *image = resource == DRAWING_NONE ? NULL : &self->images.items[resource];
    bool is_textured = image && image->texture && block->line_height > 0 &&
                       drawing_scope_at(pass->drawing, command->scope)->effect == DRAWING_NONE;
    if (is_textured) {
        batch_flush(&self->batch);
        reel_vec2 size = v2(block->line_height * image->width / image->height, block->line_height);
        placement place = {placement_point(block->place, block->corner), block->place.axis};
        paint_use_lettering(pass, image, (paint_box){place, size});
    }
    draw_letters(block, (text_coat){command->color, block->text->gradient});
    if (is_textured) {
        batch_flush(&self->batch);
        paint_use_effect(pass, DRAWING_NONE);
    }
}

static void draw_box(const text_block *block, reel_color color, reel_vec2 corner, reel_vec2 size,
                     float radius) {
    paint_brush brush = paint_brush_for(block->pass, block->item, color);
    brush.box = (paint_box){{placement_point(block->place, corner), block->place.axis}, size};
    if (placement_is_upright(block->place)) {
        brush.box.place.origin = v2_snap(brush.box.place.origin);
        brush.box.size = v2_snap(size);
    }
    shape_rounded_box(&brush, radius, 0);
}

static void draw_panel(const text_block *block) {
    reel_vec2 padding = v2_scale(block->text->padding, block->item->scale);
    reel_vec2 size = v2(block->layout->width, block->layout->row_count * block->line_height);
    draw_box(block, block->text->background, v2_sub(block->corner, padding),
             v2_add_scaled(size, padding, 2), block->text->radius * block->item->scale);
}

// Neighbours in the text share a box as long as they are neighbours on the screen.
static void draw_selection(const text_block *block) {
    const text_character *caret = text_character_at(block->layout, block->text->caret);
    const text_character *other = text_character_at(block->layout, block->text->selection);
    const text_character *end = caret < other ? other : caret;
    for (const text_character *first = caret < other ? caret : other, *last; first < end;
         first = last + 1) {
        last = first;
        while (last + 1 < end && last[1].line == last->line &&
               fabsf(last[1].before - last->after) < 0.01f)
            last++;
        reel_vec2 corner = line_corner(block, first->line);
        corner.x += reel_min(first->before, last->after);
        draw_box(block, block->text->selection_color, corner,
                 v2(fabsf(last->after - first->before), block->line_height), 0);
    }
}

static reel_vec2 caret_top(const text_block *block) {
    const text_character *next = text_character_at(block->layout, block->text->caret);
    return v2_add_scaled(line_corner(block, next->line), v2(next->before, 0), 1);
}

static void draw_caret(const text_block *block) {
    reel_vec2 size = v2(reel_max(roundf(block->size / 14), 1), block->size);
    reel_vec2 inset = v2(-size.x / 2 - 0.01f, (block->line_height - block->size) / 2);
    draw_box(block, block->text->caret_color, v2_add_scaled(caret_top(block), inset, 1), size, 0);
}

// The caret stays a little inside the right end, until the end of the text comes into view.
static void slide_to_caret(text_block *block) {
    float visible = block->text->visible_width * block->item->scale;
    float excess = block->layout->width - visible;
    if (visible <= 0 || excess <= 0)
        return;
    float wanted = caret_top(block).x - block->corner.x - 0.8f * visible;
    block->corner.x = -visible * block->align - reel_clamp(wanted, 0, excess);
}

static void place_block(text_block *block) {
    const paint_item *item = block->item;
    const drawing_text *text = block->text;
    const drawing_command *command = &item->command;
    reel_vec2 side = paint_anchor_side(command->anchor);
    block->place = placement_combine(
        item->place, placement_make(command->position, command->rotation, 1 / item->scale));
    block->line_height = block->size * text->line_height;
    if (block->pass->is_hard) {
        block->place.origin = v2_snap(block->place.origin);
        block->line_height = plane_snap(block->line_height);
    }
    if (placement_is_upright(block->place))
        block->place.axis = v2(1, 0);
    block->align = text->align ? (text->align - REEL_ALIGN_LEFT) * 0.5f : side.x;
    float valign = text->valign ? (text->valign - REEL_VALIGN_TOP) * 0.5f : side.y;
    block->corner = v2(-block->align * block->layout->width,
                       -valign * block->line_height * block->layout->row_count);
    if (!text->align && block->align == 0 && block->layout->lines.items[0].is_reversed)
        block->corner.x = reel_max(text->wrap * item->scale - block->layout->width, 0);
    slide_to_caret(block);
}

void paint_text(const paint_pass *pass, const paint_item *item) {
    painter *self = pass->painter;
    const drawing_text *text = &pass->drawing->texts.items[item->command.text];
    const char *shown = translated(pass, text);
    text_style style = {.size = text->size * item->scale,
                        .wrap = text->wrap * item->scale,
                        .spacing = text->spacing * item->scale,
                        .direction = text->direction,
                        .is_hard = pass->is_hard};
    if (!isnormal(style.size * style.size))
        return;
    gather_faces(pass, text, &style);
    text_block block = {pass, item, text, .size = style.size};
    block.layout = text_lay_out(self->typesetter,
                                text->shows_controls ? with_controls(pass, shown) : shown, &style);
    if (!block.layout) {
        batch_fail_memory(&self->batch);
        return;
    }
    place_block(&block);
    float outline = text->outline * item->scale;
    if (text->background.a > 0)
        draw_panel(&block);
    if (text->selection_color.a > 0)
        draw_selection(&block);
    if (text->shadow.x != 0 || text->shadow.y != 0)
        draw_rim(&block, text->shadow_color, v2_scale(text->shadow, item->scale), outline);
    if (outline > 0)
        draw_rim(&block, text->outline_color, v2(0, 0), outline);
    draw_faces(&block);
    if (text->caret_color.a > 0)
        draw_caret(&block);
}
