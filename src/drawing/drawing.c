// A drawing's memory, its tables and its place in a window.
#include "drawing.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void release(reel_arena *arena, void *block, size_t size) {
    if (arena)
        reel_arena_free(arena, block, size);
    else
        free(block);
}

#define RELEASE_LIST(drawing, list)                                                                \
    release((drawing)->arena, (drawing)->list.items,                                               \
            (size_t)(drawing)->list.capacity * sizeof *(drawing)->list.items)

reel_drawing *drawing_create_in(reel_arena *arena) {
    reel_drawing *drawing =
        arena ? reel_arena_alloc(arena, sizeof *drawing) : calloc(1, sizeof *drawing);
    if (drawing) {
        drawing->arena = arena;
        drawing->scope = DRAWING_NONE;
    }
    return drawing;
}

reel_drawing *reel_drawing_create(void) {
    return drawing_create_in(NULL);
}

void reel_drawing_destroy(reel_drawing *drawing) {
    if (!drawing)
        return;
    for (int i = 0; i < drawing->canvases.count; i++)
        reel_drawing_destroy(drawing->canvases.items[i].content);
    RELEASE_LIST(drawing, commands);
    RELEASE_LIST(drawing, points);
    RELEASE_LIST(drawing, chars);
    RELEASE_LIST(drawing, texts);
    RELEASE_LIST(drawing, scopes);
    RELEASE_LIST(drawing, resources);
    RELEASE_LIST(drawing, effects);
    RELEASE_LIST(drawing, uniforms);
    RELEASE_LIST(drawing, marks);
    RELEASE_LIST(drawing, canvases);
    release(drawing->arena, drawing, sizeof *drawing);
}

void reel_drawing_clear(reel_drawing *drawing) {
    if (!drawing)
        return;
    drawing->commands.count = drawing->points.count = drawing->chars.count = 0;
    drawing->texts.count = drawing->scopes.count = drawing->resources.count = 0;
    drawing->effects.count = drawing->uniforms.count = drawing->marks.count = 0;
    drawing->scope = DRAWING_NONE;
    drawing->failure[0] = '\0';
    drawing->is_full = false;
}

void reel_drawing_set_design(reel_drawing *drawing, int width, int height, bool pixel_art) {
    bool is_area = width > 0 && height > 0;
    drawing->width = is_area ? width : 0;
    drawing->height = is_area ? height : 0;
    drawing->pixel_art = is_area && pixel_art;
}

reel_drawing_fit reel_drawing_fit_window(const reel_drawing *drawing, int width, int height) {
    if (!drawing || drawing->width == 0 || width < 1 || height < 1)
        return (reel_drawing_fit){.scale = 1};
    float scale = reel_min((float)width / drawing->width, (float)height / drawing->height);
    if (drawing->pixel_art && scale >= 1)
        scale = floorf(scale);
    return (reel_drawing_fit){scale,
                              {floorf(reel_max(width - drawing->width * scale, 0) / 2),
                               floorf(reel_max(height - drawing->height * scale, 0) / 2)}};
}

const char *reel_drawing_failure(const reel_drawing *drawing) {
    return drawing->failure[0] ? drawing->failure : NULL;
}

bool drawing_fail(reel_drawing *drawing, const char *format, ...) {
    if (drawing->failure[0])
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(drawing->failure, sizeof drawing->failure, format, arguments);
    va_end(arguments);
    return false;
}

bool drawing_fail_full(reel_drawing *drawing) {
    drawing->is_full = true;
    return drawing_fail(drawing, "out of memory");
}

bool drawing_resolve(reel_drawing *drawing, const reel_fields *fields, const void *def,
                     void *resolved) {
    if (!def) {
        memcpy(resolved, fields->defaults, fields->size);
        return true;
    }
    reel_error error;
    memcpy(resolved, def, fields->size);
    return reel_fields_resolve(fields, resolved, &error) ||
           drawing_fail(drawing, "%s", error.message);
}

int drawing_keep_text(reel_drawing *drawing, const char *text) {
    size_t size = strlen(text) + 1;
    if (size > DRAWING_MAX_TEXT || drawing->chars.count > DRAWING_MAX_CHARS) {
        drawing_fail(drawing, "too much text: the limits are %d MB at once and %d MB in all",
                     DRAWING_MAX_TEXT >> 20, DRAWING_MAX_CHARS >> 20);
        return DRAWING_NONE;
    }
    if (!DRAWING_ROOM(drawing, chars, (int)size))
        return DRAWING_NONE;
    int offset = drawing->chars.count;
    memcpy(drawing->chars.items + offset, text, size);
    drawing->chars.count += (int)size;
    return offset;
}

int drawing_keep_resource(reel_drawing *drawing, reel_asset_id id, const char *name, int asset) {
    for (int i = drawing->resources.count - 1; i >= 0; i--) {
        const drawing_resource *known = &drawing->resources.items[i];
        if (known->id == id && known->asset == asset &&
            (id || strcmp(drawing_chars(drawing, known->name), name) == 0))
            return i;
    }
    int offset = drawing_keep_text(drawing, name);
    if (offset == DRAWING_NONE || !DRAWING_ROOM(drawing, resources, 1))
        return DRAWING_NONE;
    drawing->resources.items[drawing->resources.count] = (drawing_resource){id, offset, asset};
    return drawing->resources.count++;
}

const drawing_scope *drawing_scope_at(const reel_drawing *drawing, int index) {
    static const drawing_scope outermost = {.parent = DRAWING_NONE,
                                            .scale = 1,
                                            .opacity = 1,
                                            .blend = REEL_BLEND_ALPHA,
                                            .effect = DRAWING_NONE};
    return index == DRAWING_NONE ? &outermost : &drawing->scopes.items[index];
}
