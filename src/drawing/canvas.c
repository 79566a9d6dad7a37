// Canvases only grow until they are emptied. Marks let a copy, or a texture, catch up with one by
// taking what is new.
#include "drawing.h"

#include <string.h>

#include <reel/hash.h>

static drawing_mark last_mark(const reel_drawing *drawing) {
    int count = drawing->marks.count;
    return count ? drawing->marks.items[count - 1] : (drawing_mark){0};
}

// Drops what came after the last mark. The names of resources stay.
static void cut_back(reel_drawing *drawing) {
    drawing_mark mark = last_mark(drawing);
    drawing->commands.count = mark.commands;
    drawing->points.count = mark.points;
    drawing->texts.count = mark.texts;
    drawing->scopes.count = mark.scopes;
    drawing->effects.count = mark.effects;
    drawing->uniforms.count = mark.uniforms;
}

static uint64_t hash_items(uint64_t hash, const void *items, int first, int count, size_t size) {
    if (first == count)
        return hash;
    return reel_hash_bytes(hash, (const char *)items + first * size, (count - first) * size);
}

// Hashes the items that a list has gained since the mark, and moves the mark past them.
#define ADVANCE(mark, drawing, list)                                                               \
    ((mark).hash = hash_items((mark).hash, (drawing)->list.items, (mark).list,                     \
                              (drawing)->list.count, sizeof *(drawing)->list.items),               \
     (mark).list = (drawing)->list.count)

void drawing_add_mark(reel_drawing *drawing) {
    drawing_mark mark = last_mark(drawing);
    if (drawing->commands.count == mark.commands) {
        cut_back(drawing);
        return;
    }
    if (!DRAWING_ROOM(drawing, marks, 1))
        return;
    ADVANCE(mark, drawing, commands);
    ADVANCE(mark, drawing, points);
    ADVANCE(mark, drawing, chars);
    ADVANCE(mark, drawing, texts);
    ADVANCE(mark, drawing, scopes);
    ADVANCE(mark, drawing, effects);
    ADVANCE(mark, drawing, uniforms);
    drawing->marks.items[drawing->marks.count++] = mark;
}

bool drawing_has_mark(const reel_drawing *drawing, int count, uint64_t hash) {
    return count == 0 ||
           (count <= drawing->marks.count && drawing->marks.items[count - 1].hash == hash);
}

uint64_t drawing_last_hash(const reel_drawing *drawing) {
    return last_mark(drawing).hash;
}

drawing_canvas *drawing_find_canvas(const reel_drawing *drawing, const char *name) {
    for (int i = 0; drawing && i < drawing->canvases.count; i++) {
        if (strcmp(drawing->canvases.items[i].name, name) == 0)
            return &drawing->canvases.items[i];
    }
    return NULL;
}

static bool copy_items(void *to, int *count, const void *from, int total, size_t size) {
    if (total > *count)
        memcpy((char *)to + *count * size, (const char *)from + *count * size,
               (total - *count) * size);
    *count = total;
    return true;
}

#define CATCH_UP(to, from, list)                                                                   \
    (DRAWING_ROOM(to, list, (from)->list.count - (to)->list.count) &&                              \
     copy_items((to)->list.items, &(to)->list.count, (from)->list.items, (from)->list.count,       \
                sizeof *(from)->list.items))

// A tick that failed may have left a push half done, and that is not copied.
static bool copy_content(reel_drawing *to, const reel_drawing *from) {
    if (!drawing_has_mark(from, to->marks.count, drawing_last_hash(to)))
        reel_drawing_clear(to);
    cut_back(to);
    to->chars.count = last_mark(to).chars;
    // A reload changes the ids of old resources.
    to->resources.count = 0;
    reel_drawing_set_design(to, from->width, from->height, from->pixel_art);
    bool is_copied =
        CATCH_UP(to, from, commands) && CATCH_UP(to, from, points) && CATCH_UP(to, from, chars) &&
        CATCH_UP(to, from, texts) && CATCH_UP(to, from, scopes) && CATCH_UP(to, from, resources) &&
        CATCH_UP(to, from, effects) && CATCH_UP(to, from, uniforms) && CATCH_UP(to, from, marks);
    if (!is_copied)
        reel_drawing_clear(to);
    cut_back(to);
    return is_copied;
}

bool drawing_copy_canvases(reel_drawing *drawing, const drawing_canvas *canvases, int count) {
    while (drawing->canvases.count > count)
        reel_drawing_destroy(drawing->canvases.items[--drawing->canvases.count].content);
    if (!DRAWING_ROOM(drawing, canvases, count - drawing->canvases.count))
        return false;
    for (int i = 0; i < count; i++) {
        drawing_canvas *copy = &drawing->canvases.items[i];
        bool is_new = i == drawing->canvases.count;
        reel_drawing *content = is_new ? drawing_create_in(drawing->arena) : copy->content;
        if (!content)
            return false;
        drawing->canvases.count += is_new;
        *copy = canvases[i];
        copy->content = content;
        if (!copy_content(content, canvases[i].content))
            return false;
    }
    return true;
}
