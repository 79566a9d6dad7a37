// Draws one drawing into one target: places its scopes, sorts it by layer, and changes OpenGL's
// state only where it must.
#include "paint.h"

#include <stdlib.h>

enum {
    ANCHOR_COUNT = REEL_ANCHOR_BOTTOM_RIGHT + 1
};

typedef struct pass_state {
    const paint_pass *pass;
    // From the coordinates of each anchor to pixels.
    placement anchors[ANCHOR_COUNT];
    bool glides;
    reel_blend blend;
    int effect;
} pass_state;

reel_vec2 paint_anchor_side(reel_anchor anchor) {
    int cell = anchor >= REEL_ANCHOR_TOP_LEFT ? (int)anchor - REEL_ANCHOR_TOP_LEFT : 0;
    int column = cell % 3, row = cell / 3;
    return v2(column * 0.5f, row * 0.5f);
}

static placement camera_placement(const paint_pass *pass, placement screen) {
    if (!pass->camera.is_set)
        return screen;
    reel_vec2 middle = v2(pass->drawing->width * 0.5f, pass->drawing->height * 0.5f);
    placement view = placement_make(middle, -pass->camera.rotation, pass->camera.zoom);
    view.origin = placement_point(view, v2_scale(pass->camera.center, -1));
    return placement_combine(screen, view);
}

static void place_anchors(pass_state *state) {
    const paint_pass *pass = state->pass;
    placement screen = {pass->fit.offset, v2(pass->fit.scale, 0)};
    for (int anchor = REEL_ANCHOR_TOP_LEFT; anchor < ANCHOR_COUNT; anchor++) {
        reel_vec2 side = paint_anchor_side(anchor);
        reel_vec2 origin =
            v2(floorf(side.x * pass->target->def.width), floorf(side.y * pass->target->def.height));
        state->anchors[anchor] = (placement){origin, screen.axis};
    }
    state->anchors[REEL_ANCHOR_SCREEN] = screen;
    placement *camera = &state->anchors[REEL_ANCHOR_NONE];
    *camera = camera_placement(pass, screen);
    // Otherwise things would step from pixel to pixel at different moments.
    if (pass->is_hard)
        camera->origin = v2_snap(camera->origin);
}

static paint_clip make_clip(placement place, reel_vec4 area, const paint_clip *outer) {
    reel_vec2 first = placement_point(place, v2(area.x, area.y));
    reel_vec2 last =
        placement_point(place, v2(area.x + reel_max(area.z, 0), area.y + reel_max(area.w, 0)));
    if (placement_is_upright(place)) {
        first = v2_snap(first);
        last = v2_snap(last);
    }
    reel_vec2 right = v2_scale(place.axis, 1 / v2_length(place.axis));
    reel_vec2 down = v2(-right.y, right.x);
    paint_clip clip = {{right, down, v2_scale(right, -1), v2_scale(down, -1)}, .outer = outer};
    for (int edge = 0; edge < 4; edge++)
        clip.distances[edge] = v2_dot(clip.normals[edge], edge < 2 ? first : last);
    return clip;
}

static const paint_scope *scope_at(const painter *self, int index) {
    static const paint_scope outermost = {.place.axis = {1, 0}};
    return index == DRAWING_NONE ? &outermost : &self->scopes.items[index];
}

static void place_scopes(const pass_state *state, int first) {
    const paint_pass *pass = state->pass;
    painter *self = pass->painter;
    for (int i = first; i < pass->drawing->scopes.count; i++) {
        const drawing_scope *scope = &pass->drawing->scopes.items[i];
        int partner =
            state->glides ? self->partners.items[pass->drawing->commands.count + i] : DRAWING_NONE;
        const drawing_scope *before =
            partner == DRAWING_NONE ? NULL : &pass->previous->scopes.items[partner];
        const paint_scope *outer = scope_at(self, scope->parent);
        paint_scope *placed = &self->scopes.items[i];
        placed->place = placement_combine(outer->place, paint_glide_scope(pass, scope, before));
        placed->clip = outer->clip;
        if (scope->is_clipped) {
            placement to_pixels = placement_combine(state->anchors[scope->anchor], placed->place);
            placed->own_clip = make_clip(to_pixels, scope->clip, outer->clip);
            placed->own_clip.is_smooth = !pass->is_hard && !placement_is_upright(to_pixels);
            placed->clip = &placed->own_clip;
        }
    }
}

static void set_blend(reel_blend blend) {
    if (blend == REEL_BLEND_ADD)
        glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    else if (blend == REEL_BLEND_MULTIPLY)
        glBlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    else
        glBlendFunc(blend == REEL_BLEND_ERASE ? GL_ZERO : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void paint_begin(const paint_pass *pass) {
    gl_target_bind(pass->target);
    set_blend(REEL_BLEND_ALPHA);
    paint_use_effect(pass, DRAWING_NONE);
    pass->painter->batch.clip = NULL;
}

static void enter_scope(pass_state *state, const drawing_scope *scope) {
    if (scope->blend == state->blend && scope->effect == state->effect)
        return;
    batch_flush(&state->pass->painter->batch);
    set_blend(scope->blend);
    if (scope->effect != state->effect)
        paint_use_effect(state->pass, scope->effect);
    state->blend = scope->blend;
    state->effect = scope->effect;
}

static void draw_command(pass_state *state, int index) {
    const paint_pass *pass = state->pass;
    painter *self = pass->painter;
    const drawing_command *command = &pass->drawing->commands.items[index];
    const drawing_scope *scope = drawing_scope_at(pass->drawing, command->scope);
    const paint_scope *placed = scope_at(self, command->scope);
    paint_item item = {*command, .opacity = scope->opacity};
    item.place = placement_combine(state->anchors[command->anchor], placed->place);
    item.scale = v2_length(item.place.axis);
    bool is_hidden = scope->hidden_from >> (pass->frame->player & (REEL_MAX_PLAYERS - 1)) & 1;
    if (is_hidden || item.opacity == 0 || !isnormal(item.scale))
        return;
    if (state->glides && self->partners.items[index] != DRAWING_NONE)
        paint_glide_command(pass, &item,
                            &pass->previous->commands.items[self->partners.items[index]]);
    enter_scope(state, scope);
    self->batch.clip = placed->clip;
    if (command->kind == DRAWING_SPRITE)
        paint_sprite(pass, &item);
    else if (command->kind == DRAWING_TEXT)
        paint_text(pass, &item);
    else
        paint_figure(pass, &item);
}

static int compare_order(const void *left, const void *right) {
    const paint_order *a = left, *b = right;
    if (a->layer != b->layer)
        return a->layer < b->layer ? -1 : 1;
    return a->command - b->command;
}

static void draw_range(pass_state *state, int first, int end) {
    painter *self = state->pass->painter;
    int count = end - first;
    if (!PAINT_ROOM(&self->batch, self->order, count))
        return;
    paint_order *order = self->order.items;
    bool is_sorted = true;
    for (int i = 0; i < count; i++) {
        order[i] = (paint_order){state->pass->drawing->commands.items[first + i].layer, first + i};
        is_sorted &= i == 0 || order[i - 1].layer <= order[i].layer;
    }
    if (!is_sorted)
        qsort(order, count, sizeof *order, compare_order);
    for (int i = 0; i < count; i++)
        draw_command(state, order[i].command);
}

void paint_run_pass(const paint_pass *pass) {
    painter *self = pass->painter;
    const reel_drawing *drawing = pass->drawing;
    if (!paint_find_images(pass) || !PAINT_ROOM(&self->batch, self->scopes, drawing->scopes.count))
        return;
    pass_state state = {pass, .glides = paint_find_partners(pass), .blend = REEL_BLEND_ALPHA,
                        .effect = DRAWING_NONE};
    drawing_mark done =
        pass->first_mark ? drawing->marks.items[pass->first_mark - 1] : (drawing_mark){0};
    place_anchors(&state);
    place_scopes(&state, done.scopes);
    paint_begin(pass);
    // Layers order one push into a canvas; each push covers those before it.
    for (int mark = pass->first_mark; mark < drawing->marks.count; mark++) {
        draw_range(&state, done.commands, drawing->marks.items[mark].commands);
        done = drawing->marks.items[mark];
    }
    draw_range(&state, done.commands, drawing->commands.count);
    batch_flush(&self->batch);
}
