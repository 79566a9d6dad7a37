// Canvases. Each is a drawing in the arena, so a rewind takes back what was drawn into it.
#include "draw.h"

#include <string.h>

#include "reel_fields.h"

drawing_canvas *draw_find_canvas(const reel_world *world, const char *name) {
    draw_state *state = draw_state_of(world);
    for (int i = 0; name && i < state->canvases.count; i++) {
        if (strcmp(state->canvases.items[i].name, name) == 0)
            return &state->canvases.items[i];
    }
    return NULL;
}

reel_drawing *draw_idle_canvas(reel_world *world, const char *name) {
    const drawing_canvas *canvas = draw_find_canvas(world, name);
    if (canvas && canvas->content->scope == DRAWING_NONE)
        return canvas->content;
    if (canvas) {
        reel_world_fail(world, "the canvas '%s' is still being drawn into; pop first", name);
        return NULL;
    }
    const draw_state *state = draw_state_of(world);
    reel_suggestion nearest = {.wanted = name ? name : ""};
    for (int i = 0; i < state->canvases.count; i++)
        reel_suggestion_offer(&nearest, state->canvases.items[i].name);
    reel_world_fail(world, "there is no canvas '%s'%s", nearest.wanted,
                    nearest.hint[0] ? nearest.hint : "; make it with draw_canvas");
    return NULL;
}

static bool shows(const reel_world *world, const char *name, const reel_drawing *wanted,
                  bool seen[DRAW_MAX_CANVASES]) {
    const drawing_canvas *canvas = draw_find_canvas(world, name);
    if (!canvas || seen[canvas - draw_state_of(world)->canvases.items])
        return false;
    seen[canvas - draw_state_of(world)->canvases.items] = true;
    const reel_drawing *content = canvas->content;
    bool is_found = content == wanted;
    for (int i = 0; !is_found && i < content->resources.count; i++) {
        const drawing_resource *resource = &content->resources.items[i];
        is_found =
            !resource->id && shows(world, drawing_chars(content, resource->name), wanted, seen);
    }
    return is_found;
}

int draw_use_canvas(reel_world *world, reel_drawing *drawing, const char *name) {
    if (drawing->arena && shows(world, name, drawing, (bool[DRAW_MAX_CANVASES]){0})) {
        reel_world_fail(world, "the canvas '%s' would show itself", name);
        return DRAWING_NONE;
    }
    int resource = drawing_keep_resource(drawing, 0, name, WORLD_NONE);
    draw_check(world, drawing);
    return resource;
}

static void empty(reel_world *world, reel_drawing *content) {
    for (int i = 0; i < content->resources.count; i++)
        world_asset_release(world, content->resources.items[i].asset);
    reel_drawing_clear(content);
}

static drawing_canvas *add_canvas(reel_world *world, const char *name) {
    draw_state *state = draw_state_of(world);
    drawing_canvas canvas = {0};
    if (!name || !name[0] || strlen(name) >= sizeof canvas.name)
        reel_world_fail(world, "a canvas needs a name of 1 to %zu bytes", sizeof canvas.name - 1);
    else if (state->canvases.count == DRAW_MAX_CANVASES)
        reel_world_fail(world, "a game has up to %d canvases; free some with draw_remove_canvas",
                        DRAW_MAX_CANVASES);
    else if (WORLD_RESERVE(world, state->canvases.items, state->canvases.capacity,
                           state->canvases.count + 1)) {
        memcpy(canvas.name, name, strlen(name) + 1);
        canvas.content = drawing_create_in(world->arena);
        if (!canvas.content)
            reel_world_fail_full(world);
    }
    if (!canvas.content)
        return NULL;
    state->canvases.items[state->canvases.count] = canvas;
    return &state->canvases.items[state->canvases.count++];
}

void reel_draw_canvas(reel_world *world, const char *name, const reel_canvas_def *def) {
    reel_canvas_def wanted;
    if (!world_resolve(world, &reel_canvas_def_fields, def, &wanted, sizeof wanted))
        return;
    reel_vec2 size = wanted.size.x == 0 && wanted.size.y == 0 ? reel_draw_size(world) : wanted.size;
    if (size.x < 1 || size.y < 1) {
        reel_world_fail(world, "size: a canvas is at least 1 x 1, not %g x %g", size.x, size.y);
        return;
    }
    drawing_canvas *canvas = draw_find_canvas(world, name);
    canvas = canvas ? canvas : add_canvas(world, name);
    if (!canvas || !draw_idle_canvas(world, name))
        return;
    empty(world, canvas->content);
    reel_drawing_set_design(canvas->content, (int)ceilf(size.x), (int)ceilf(size.y),
                            wanted.pixel_art || world->def.pixel_art);
    canvas->follows_camera = wanted.camera;
    canvas->is_fresh = true;
}

void reel_draw_remove_canvas(reel_world *world, const char *name) {
    reel_drawing *content = draw_idle_canvas(world, name);
    if (!content)
        return;
    draw_state *state = draw_state_of(world);
    drawing_canvas *canvas = draw_find_canvas(world, name);
    *canvas = state->canvases.items[--state->canvases.count];
    empty(world, content);
    reel_drawing_destroy(content);
}
