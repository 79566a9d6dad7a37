// The drawing system's place in a tick, and the calls that go straight into a drawing.
#include "draw.h"

#include <stdlib.h>

reel_drawing *draw_target(const reel_world *world) {
    const draw_stack *stack = draw_stack_of(world);
    return stack->depth > 0 ? stack->targets[stack->depth - 1] : world->pictures[0]->drawing;
}

bool draw_check(reel_world *world, reel_drawing *drawing) {
    if (!drawing->failure[0])
        return true;
    if (drawing->is_full && drawing->arena)
        reel_world_fail_full(world);
    reel_world_fail(world, "%s", drawing->failure);
    drawing->failure[0] = '\0';
    drawing->is_full = false;
    return false;
}

int draw_use_asset(reel_world *world, reel_drawing *drawing, int asset) {
    if (asset == WORLD_NONE)
        return DRAWING_NONE;
    const world_asset *used = &world->state->assets[asset];
    int known = drawing->resources.count;
    int resource = drawing_keep_resource(drawing, used->id, used->name, asset);
    if (resource == known && drawing->arena)
        world_asset_hold(world, asset);
    draw_check(world, drawing);
    return resource;
}

reel_vec2 reel_draw_size(reel_world *world) {
    return (reel_vec2){world->def.design_width, world->def.design_height};
}

void reel_draw_fill(reel_world *world, const reel_figure_def *def) {
    reel_drawing_fill(draw_target(world), def);
    draw_check(world, draw_target(world));
}

void reel_draw_rect(reel_world *world, reel_vec2 position, reel_vec2 size,
                    const reel_figure_def *def) {
    reel_drawing_rect(draw_target(world), position, size, def);
    draw_check(world, draw_target(world));
}

void reel_draw_circle(reel_world *world, reel_vec2 center, float radius,
                      const reel_figure_def *def) {
    reel_drawing_circle(draw_target(world), center, radius, def);
    draw_check(world, draw_target(world));
}

void reel_draw_arc(reel_world *world, reel_vec2 center, float radius, float from, float to,
                   const reel_figure_def *def) {
    reel_drawing_arc(draw_target(world), center, radius, from, to, def);
    draw_check(world, draw_target(world));
}

void reel_draw_line(reel_world *world, reel_vec2 from, reel_vec2 to, const reel_figure_def *def) {
    reel_drawing_line(draw_target(world), from, to, def);
    draw_check(world, draw_target(world));
}

void reel_draw_path(reel_world *world, const reel_vec2 *points, int count,
                    const reel_figure_def *def) {
    reel_drawing_path(draw_target(world), points, count, def);
    draw_check(world, draw_target(world));
}

void reel_draw_polygon(reel_world *world, const reel_vec2 *points, int count,
                       const reel_figure_def *def) {
    reel_drawing_polygon(draw_target(world), points, count, def);
    draw_check(world, draw_target(world));
}

// An empty or absent name is no file, and no failure.
static bool use_file(reel_world *world, reel_drawing *drawing, reel_asset_kind kind,
                     const char *name, int *resource) {
    bool is_named = name && name[0];
    *resource =
        draw_use_asset(world, drawing, is_named ? world_asset_load(world, kind, name) : WORLD_NONE);
    return !is_named || *resource != DRAWING_NONE;
}

static bool push(reel_world *world, const reel_scope_def *def) {
    draw_stack *stack = draw_stack_of(world);
    if (stack->depth == DRAWING_MAX_DEPTH)
        return reel_world_fail(world, "more than %d pushes are open; is a pop missing?",
                               DRAWING_MAX_DEPTH);
    bool has_canvas = def && def->canvas && def->canvas[0];
    reel_drawing *target = has_canvas ? draw_idle_canvas(world, def->canvas) : draw_target(world);
    int shader;
    if (!target ||
        !use_file(world, target, REEL_ASSET_KIND_TEXT, def ? def->shader : NULL, &shader))
        return false;
    if (!drawing_open_scope(target, def, shader, (float)world->state->time))
        return draw_check(world, target);
    stack->targets[stack->depth++] = target;
    return true;
}

void reel_draw_push(reel_world *world, const reel_scope_def *def) {
    push(world, def);
}

void reel_draw_push_player(reel_world *world, int player) {
    if (!draw_check_player(world, player) || !push(world, NULL))
        return;
    reel_drawing *target = draw_target(world);
    target->scopes.items[target->scope].hidden_from |= ~(1U << player);
}

void reel_draw_pop(reel_world *world) {
    draw_stack *stack = draw_stack_of(world);
    reel_drawing *target = draw_target(world);
    reel_drawing_pop(target);
    stack->depth -= stack->depth > 0;
    if (target != draw_target(world))
        drawing_add_mark(target);
    draw_check(world, target);
}

void reel_draw_uniform(reel_world *world, const char *name, float x, float y, float z, float w) {
    drawing_add_uniform(draw_target(world), name ? name : "", (reel_vec4){x, y, z, w},
                        DRAWING_NONE);
    draw_check(world, draw_target(world));
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_DRAWING] = world_alloc(world, sizeof(draw_state));
    world->scratch[WORLD_SYSTEM_DRAWING] = calloc(1, sizeof(draw_stack));
    bool is_made = draw_stack_of(world) != NULL;
    for (int i = 0; is_made && i < REEL_COUNT(world->pictures); i++) {
        reel_drawing *drawing = world->pictures[i]->drawing = reel_drawing_create();
        is_made = drawing != NULL;
        if (is_made)
            reel_drawing_set_design(drawing, world->def.design_width, world->def.design_height,
                                    world->def.pixel_art);
    }
    if (!is_made)
        reel_world_fail(world, "out of memory");
}

static void destroy(reel_world *world) {
    free(draw_stack_of(world));
}

// Only a reload, or a demo, can have left a push open this early. A broken reload must not stop the
// game.
static void begin_tick(reel_world *world, const reel_tick_input *input) {
    (void)input;
    draw_state *state = draw_state_of(world);
    while (draw_stack_of(world)->depth > 0)
        reel_draw_pop(world);
    for (int player = 0; player < REEL_MAX_PLAYERS; player++)
        state->cameras[player].is_cut = false;
    for (int i = 0; i < state->canvases.count; i++)
        state->canvases.items[i].is_fresh = false;
}

static void end_tick(reel_world *world) {
    int depth = draw_stack_of(world)->depth;
    if (depth > 0)
        reel_world_fail(world, "the tick ended with %d more draw_push than draw_pop", depth);
}

static void level_ended(reel_world *world) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++)
        draw_state_of(world)->cameras[player] = (drawing_camera){.is_cut = true};
}

static void restored(reel_world *world) {
    draw_stack_of(world)->depth = 0;
}

static uint64_t hash_sheet(uint64_t hash, const draw_sheet *sheet) {
    int cuts[] = {sheet->frame_width, sheet->frame_height, sheet->margin, sheet->spacing};
    hash = reel_hash_bytes(reel_hash_text(hash, sheet->image), cuts, sizeof cuts);
    for (int i = 0; i < sheet->animations.count; i++) {
        const draw_animation *animation = &sheet->animations.items[i];
        hash = reel_hash_number(reel_hash_text(hash, animation->name), animation->frames.count);
        hash = reel_hash_bytes(hash, &animation->rate, sizeof animation->rate);
    }
    return hash;
}

// Only what a game can read back. It cannot read what it has drawn.
static uint64_t hash_state(reel_world *world, uint64_t hash) {
    const draw_state *state = draw_state_of(world);
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        const drawing_camera *camera = &state->cameras[player];
        float numbers[] = {camera->center.x, camera->center.y, camera->zoom, camera->rotation};
        hash = camera->is_set ? reel_hash_bytes(hash + player, numbers, sizeof numbers) : hash;
    }
    for (int i = 0; i < state->sheets.count; i++)
        hash = hash_sheet(hash, &state->sheets.items[i]);
    for (int i = 0; i < state->canvases.count; i++) {
        const drawing_canvas *canvas = &state->canvases.items[i];
        int size[] = {canvas->content->width, canvas->content->height};
        hash = reel_hash_bytes(reel_hash_text(hash, canvas->name), size, sizeof size);
    }
    return hash;
}

static void finish_picture(reel_world *world, reel_picture *picture) {
    const draw_state *state = draw_state_of(world);
    reel_drawing *drawing = picture->drawing;
    drawing->delta_time = world->state->dt;
    for (int i = 0; i < DRAWING_MAX_FALLBACKS; i++)
        drawing->fallbacks[i] =
            i < state->fallback_count ? world->state->assets[state->fallbacks[i]].id : 0;
    for (int player = 0; player < REEL_MAX_PLAYERS; player++)
        drawing->cameras[player] = draw_camera_of(world, player);
    if (!drawing_copy_canvases(drawing, state->canvases.items, state->canvases.count))
        drawing_copy_canvases(drawing, NULL, 0);
    // A canvas shows the newest version of the files that were drawn into it.
    for (int i = 0; i < drawing->canvases.count; i++) {
        reel_drawing *content = drawing->canvases.items[i].content;
        for (int j = 0; j < content->resources.count; j++) {
            drawing_resource *resource = &content->resources.items[j];
            if (resource->asset != WORLD_NONE)
                resource->id = world->state->assets[resource->asset].id;
        }
    }
}

const world_system world_drawing_system = {
    .create = create,
    .destroy = destroy,
    .begin_tick = begin_tick,
    .end_tick = end_tick,
    .level_ended = level_ended,
    .restored = restored,
    .hash = hash_state,
    .picture = finish_picture,
};
