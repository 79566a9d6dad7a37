// Checks what is drawn, and adds it to the list.
#include "drawing.h"

#include <string.h>

#include <reel/image.h>

#include "reel_fields.h"

static bool check_finite(reel_drawing *drawing, const char *what, float x, float y) {
    return (isfinite(x) && isfinite(y)) || drawing_fail(drawing, "%s must be finite", what);
}

// REEL_ZERO asks for zero, so look at the bits of a field.
static bool is_given(const void *field, size_t size) {
    static const uint8_t unset[sizeof(reel_vec4)];
    return memcmp(field, unset, size) != 0;
}

static bool has_room(reel_drawing *drawing, int count) {
    return count < DRAWING_MAX_COMMANDS ||
           drawing_fail(drawing, "more than %d things are drawn in one tick or one canvas",
                        DRAWING_MAX_COMMANDS);
}

static drawing_command *add_command(reel_drawing *drawing, drawing_kind kind, reel_vec2 position,
                                    float layer, reel_anchor anchor) {
    if (!check_finite(drawing, "the position", position.x, position.y) ||
        !has_room(drawing, drawing->commands.count) || !DRAWING_ROOM(drawing, commands, 1))
        return NULL;
    const drawing_scope *scope = drawing_scope_at(drawing, drawing->scope);
    drawing_command *command = &drawing->commands.items[drawing->commands.count++];
    memset(command, 0, sizeof *command);
    command->kind = kind;
    command->anchor = anchor ? anchor : scope->anchor;
    command->scope = drawing->scope;
    command->layer = layer + scope->layer;
    command->position = position;
    return command;
}

static drawing_command *add_figure(reel_drawing *drawing, drawing_kind kind, reel_vec2 position,
                                   const reel_figure_def *given) {
    reel_figure_def def;
    if (!drawing_resolve(drawing, &reel_figure_def_fields, given, &def))
        return NULL;
    drawing_command *command = add_command(drawing, kind, position, def.layer, def.anchor);
    if (!command)
        return NULL;
    bool has_gradient = given && is_given(&given->gradient, sizeof given->gradient);
    command->key = def.key;
    command->color = def.color;
    command->figure.gradient = has_gradient ? def.gradient : def.color;
    command->figure.thickness = def.thickness;
    command->figure.radius = def.radius;
    if (kind == DRAWING_RECT) {
        command->origin = def.origin;
        command->rotation = def.rotation;
    }
    return command;
}

void reel_drawing_fill(reel_drawing *drawing, const reel_figure_def *def) {
    add_figure(drawing, DRAWING_FILL, (reel_vec2){0, 0}, def);
}

void reel_drawing_rect(reel_drawing *drawing, reel_vec2 position, reel_vec2 size,
                       const reel_figure_def *def) {
    if (!check_finite(drawing, "the size", size.x, size.y))
        return;
    drawing_command *command = add_figure(drawing, DRAWING_RECT, position, def);
    if (!command)
        return;
    // A negative size reaches the other way, as when a selection is dragged.
    command->size = (reel_vec2){fabsf(size.x), fabsf(size.y)};
    command->origin.x = size.x < 0 ? 1 - command->origin.x : command->origin.x;
    command->origin.y = size.y < 0 ? 1 - command->origin.y : command->origin.y;
}

static drawing_command *add_round(reel_drawing *drawing, drawing_kind kind, reel_vec2 center,
                                  float radius, const reel_figure_def *def) {
    if (!check_finite(drawing, "the radius", radius * 2, 0))
        return NULL;
    drawing_command *command = add_figure(drawing, kind, center, def);
    if (command) {
        command->size.x = command->size.y = reel_max(radius * 2, 0);
        command->origin = (reel_vec2){0.5f, 0.5f};
    }
    return command;
}

void reel_drawing_circle(reel_drawing *drawing, reel_vec2 center, float radius,
                         const reel_figure_def *def) {
    add_round(drawing, DRAWING_CIRCLE, center, radius, def);
}

void reel_drawing_arc(reel_drawing *drawing, reel_vec2 center, float radius, float from, float to,
                      const reel_figure_def *def) {
    if (!check_finite(drawing, "the angles", from, to))
        return;
    drawing_command *command = add_round(drawing, DRAWING_ARC, center, radius, def);
    if (command) {
        command->figure.from = reel_min(from, to);
        command->figure.to = reel_max(from, to);
    }
}

static void add_points(reel_drawing *drawing, drawing_kind kind, const reel_vec2 *points, int count,
                       const reel_figure_def *def) {
    if (count < 0 || count > DRAWING_MAX_POINTS - drawing->points.count) {
        drawing_fail(drawing, "cannot add %d points: one tick or canvas holds up to %d", count,
                     DRAWING_MAX_POINTS);
        return;
    }
    if (!points || count < 2 || !DRAWING_ROOM(drawing, points, count))
        return;
    for (int i = 0; i < count; i++) {
        if (!check_finite(drawing, "each point", points[i].x, points[i].y))
            return;
    }
    drawing_command *command = add_figure(drawing, kind, points[0], def);
    if (!command)
        return;
    command->figure.first_point = drawing->points.count;
    command->figure.point_count = count;
    memcpy(drawing->points.items + drawing->points.count, points, count * sizeof *points);
    drawing->points.count += count;
}

void reel_drawing_line(reel_drawing *drawing, reel_vec2 from, reel_vec2 to,
                       const reel_figure_def *def) {
    add_points(drawing, DRAWING_PATH, (reel_vec2[]){from, to}, 2, def);
}

void reel_drawing_path(reel_drawing *drawing, const reel_vec2 *points, int count,
                       const reel_figure_def *def) {
    add_points(drawing, DRAWING_PATH, points, count, def);
}

void reel_drawing_polygon(reel_drawing *drawing, const reel_vec2 *points, int count,
                          const reel_figure_def *def) {
    if (count > DRAWING_MAX_POLYGON)
        drawing_fail(drawing, "a polygon has up to %d points, not %d", DRAWING_MAX_POLYGON, count);
    else
        add_points(drawing, DRAWING_POLYGON, points, count, def);
}

bool drawing_check_source(reel_drawing *drawing, reel_vec4 wanted, int width, int height,
                          drawing_source *source) {
    float left = roundf(wanted.x), right = left + roundf(wanted.z);
    float top = roundf(wanted.y), bottom = top + roundf(wanted.w);
    if (left < 0 || top < 0 || right < left || bottom < top || right > width || bottom > height)
        return drawing_fail(drawing, "source: {%g, %g, %g, %g} is not inside %d x %d pixels",
                            wanted.x, wanted.y, wanted.z, wanted.w, width, height);
    *source = (drawing_source){left, top, right, bottom};
    return true;
}

void drawing_add_sprite(reel_drawing *drawing, int resource, drawing_source source,
                        reel_vec2 position, const reel_sprite_def *def) {
    if (resource == DRAWING_NONE || source.left == source.right || source.top == source.bottom)
        return;
    drawing_command *command =
        add_command(drawing, DRAWING_SPRITE, position, def->layer, def->anchor);
    if (!command)
        return;
    reel_vec2 size = def->size;
    if (size.x == 0 && size.y == 0)
        size = (reel_vec2){source.right - source.left, source.bottom - source.top};
    command->key = def->key;
    command->size = (reel_vec2){size.x * def->scale, size.y * def->scale};
    command->origin = def->origin;
    command->rotation = def->rotation;
    command->color = def->color;
    command->sprite.resource = resource;
    command->sprite.source = source;
    command->sprite.flip_x = def->flip_x;
    command->sprite.flip_y = def->flip_y;
    command->sprite.nearest = def->nearest;
}

void reel_drawing_sprite(reel_drawing *drawing, reel_asset_id image, reel_vec2 position,
                         const reel_sprite_def *def) {
    reel_sprite_def resolved;
    drawing_source source = {0};
    if (!drawing_resolve(drawing, &reel_sprite_def_fields, def, &resolved))
        return;
    if (!image || (resolved.source.z == 0 && resolved.source.w == 0))
        drawing_fail(drawing, "outside a game, a sprite needs an image and a source");
    else if (drawing_check_source(drawing, resolved.source, REEL_MAX_IMAGE_SIZE,
                                  REEL_MAX_IMAGE_SIZE, &source))
        drawing_add_sprite(drawing, drawing_keep_resource(drawing, image, "an image", DRAWING_NONE),
                           source, position, &resolved);
}

bool drawing_resolve_text(const reel_text_def *def, const reel_typeface *typeface,
                          reel_text_def *resolved, reel_error *error) {
    reel_text_def given = def ? *def : (reel_text_def){0};
    bool is_bitmap = typeface && typeface->glyph_count > 0;
    if (!is_given(&given.size, sizeof given.size) && (is_bitmap || given.font == REEL_FONT_PIXEL))
        given.size = is_bitmap ? (float)typeface->size : REEL_PIXEL_FONT_SIZE;
    if (!is_given(&given.line_height, sizeof given.line_height) && is_bitmap)
        given.line_height = (float)typeface->line_height / (float)typeface->size;
    *resolved = given;
    if (!reel_fields_resolve(&reel_text_def_fields, resolved, error))
        return false;
    if (!is_given(&given.gradient, sizeof given.gradient))
        resolved->gradient = resolved->color;
    return true;
}

void drawing_add_text(reel_drawing *drawing, const char *text, drawing_text_files files,
                      reel_vec2 position, const reel_text_def *def) {
    reel_text_def style;
    reel_error error;
    if (!drawing_resolve_text(def, files.typeface, &style, &error)) {
        drawing_fail(drawing, "%s", error.message);
        return;
    }
    if (!text || (!text[0] && style.caret_color.a <= 0))
        return;
    int offset = drawing_keep_text(drawing, text);
    if (offset == DRAWING_NONE || !DRAWING_ROOM(drawing, texts, 1))
        return;
    drawing_command *command =
        add_command(drawing, DRAWING_TEXT, position, style.layer, style.anchor);
    if (!command)
        return;
    command->key = style.key;
    command->rotation = style.rotation;
    command->color = style.color;
    command->text = drawing->texts.count;
    drawing->texts.items[drawing->texts.count++] = (drawing_text){
        .text = offset,
        .font_resource = files.font,
        .texture_resource = files.texture,
        .font = style.font,
        .align = style.align,
        .valign = style.valign,
        .size = style.size,
        .wrap = style.wrap,
        .line_height = style.line_height,
        .spacing = style.spacing,
        .direction = style.direction,
        .gradient = style.gradient,
        .caret = style.caret,
        .selection = style.selection,
        .caret_color = style.caret_color,
        .selection_color = style.selection_color,
        .visible_width = style.visible_width,
        .outline = style.outline,
        .radius = style.radius,
        .shadow = style.shadow,
        .padding = style.padding,
        .outline_color = style.outline_color,
        .shadow_color = style.shadow_color,
        .background = style.background,
        .shows_controls = style.controls,
    };
}

void reel_drawing_text(reel_drawing *drawing, const char *text, reel_vec2 position,
                       const reel_text_def *def) {
    if (def && (def->font_file || def->texture))
        drawing_fail(drawing, "%s: only a game has files",
                     def->font_file ? "font_file" : "texture");
    else
        drawing_add_text(drawing, text, (drawing_text_files){NULL, DRAWING_NONE, DRAWING_NONE},
                         position, def);
}

bool drawing_open_scope(reel_drawing *drawing, const reel_scope_def *def, int shader_resource,
                        float time) {
    reel_scope_def given;
    drawing_scope outer = *drawing_scope_at(drawing, drawing->scope);
    if (outer.depth == DRAWING_MAX_DEPTH)
        return drawing_fail(drawing, "more than %d pushes are open; is a pop missing?",
                            DRAWING_MAX_DEPTH);
    if (!drawing_resolve(drawing, &reel_scope_def_fields, def, &given) ||
        !has_room(drawing, drawing->scopes.count) || !DRAWING_ROOM(drawing, scopes, 1))
        return false;
    int effect = outer.effect;
    if (shader_resource != DRAWING_NONE) {
        if (!DRAWING_ROOM(drawing, effects, 1))
            return false;
        effect = drawing->effects.count++;
        drawing->effects.items[effect] = (drawing_effect){shader_resource, DRAWING_NONE, time};
    }
    drawing->scopes.items[drawing->scopes.count] = (drawing_scope){
        .key = given.key,
        .parent = drawing->scope,
        .depth = outer.depth + 1,
        .position = given.position,
        .rotation = given.rotation,
        .scale = given.scale,
        .clip = given.clip,
        .opacity = outer.opacity * given.opacity,
        .layer = outer.layer + given.layer,
        .anchor = given.anchor ? given.anchor : outer.anchor,
        .blend = given.blend ? given.blend : outer.blend,
        .effect = effect,
        .is_clipped = def && is_given(&def->clip, sizeof def->clip),
        .hidden_from = outer.hidden_from,
    };
    drawing->scope = drawing->scopes.count++;
    return true;
}

void reel_drawing_push(reel_drawing *drawing, const reel_scope_def *def) {
    if (def && (def->shader || def->canvas))
        drawing_fail(drawing, "only a game has shaders and canvases");
    else
        drawing_open_scope(drawing, def, DRAWING_NONE, 0);
}

void reel_drawing_pop(reel_drawing *drawing) {
    if (drawing->scope == DRAWING_NONE)
        drawing_fail(drawing, "a pop has no push");
    else
        drawing->scope = drawing->scopes.items[drawing->scope].parent;
}

void drawing_add_uniform(reel_drawing *drawing, const char *name, reel_vec4 value, int resource) {
    int effect = drawing_scope_at(drawing, drawing->scope)->effect;
    if (effect == DRAWING_NONE) {
        drawing_fail(drawing, "the uniform '%s' is set outside any push with a shader", name);
        return;
    }
    if (!check_finite(drawing, "a uniform", value.x, value.y) ||
        !check_finite(drawing, "a uniform", value.z, value.w))
        return;
    int offset = drawing_keep_text(drawing, name);
    if (offset == DRAWING_NONE || !DRAWING_ROOM(drawing, uniforms, 1))
        return;
    int *last = &drawing->effects.items[effect].last_uniform;
    drawing->uniforms.items[drawing->uniforms.count] =
        (drawing_uniform){offset, *last, resource, value};
    *last = drawing->uniforms.count++;
}
