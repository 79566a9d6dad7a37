// The widgets' life, their frames and their memory.
#include "widgets.h"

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

#define RELEASE(widgets, items, capacity)                                                          \
    release((widgets)->def.arena, items, (size_t)(capacity) * sizeof *(items))

reel_widgets *reel_widgets_create(const reel_widgets_def *def) {
    reel_widgets_def given = def ? *def : (reel_widgets_def){0};
    reel_widgets *widgets =
        given.arena ? reel_arena_alloc(given.arena, sizeof *widgets) : calloc(1, sizeof *widgets);
    if (widgets) {
        widgets->def = given;
        widgets->frame.scale = 1;
        widgets->input.pointer = widgets->input.newest_pointer = (reel_vec2){-1, -1};
        widgets->input.press_point = (reel_vec2){-100, -100};
    }
    return widgets;
}

void reel_widgets_destroy(reel_widgets *widgets) {
    if (!widgets)
        return;
    for (int i = 0; i < widgets->kept_texts.count; i++)
        RELEASE(widgets, widgets->kept_texts.items[i].chars, widgets->kept_texts.items[i].capacity);
    widget_text *texts[] = {&widgets->editor.text, &widgets->editor.original, &widgets->clipboard};
    for (int i = 0; i < REEL_COUNT(texts); i++)
        RELEASE(widgets, texts[i]->chars, texts[i]->capacity);
    RELEASE(widgets, widgets->kept_texts.items, widgets->kept_texts.capacity);
    RELEASE(widgets, widgets->input.queue.items, widgets->input.queue.capacity);
    RELEASE(widgets, widgets->windows.items, widgets->windows.capacity);
    RELEASE(widgets, widgets->memories.slots, widgets->memories.capacity);
    RELEASE(widgets, widgets->labels.slots, widgets->labels.capacity);
    RELEASE(widgets, widgets, 1);
}

bool widgets_fail(reel_widgets *widgets, const char *format, ...) {
    if (widgets->failure[0])
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(widgets->failure, sizeof widgets->failure, format, arguments);
    va_end(arguments);
    return false;
}

bool reel_widgets_check(reel_widgets *widgets, reel_error *error) {
    if (!widgets->failure[0])
        return true;
    reel_fail(error, "%s", widgets->failure);
    widgets->failure[0] = 0;
    return false;
}

bool widgets_resolve(reel_widgets *widgets, const reel_fields *fields, const void *def,
                     void *resolved) {
    reel_error error;
    memcpy(resolved, def ? def : fields->defaults, fields->size);
    if (!def || reel_fields_resolve(fields, resolved, &error))
        return true;
    memcpy(resolved, fields->defaults, fields->size);
    return widgets_fail(widgets, "%.150s", error.message);
}

bool widgets_splice(reel_widgets *widgets, widget_text *text, int start, int end,
                    const char *chars) {
    size_t added = strlen(chars);
    if (added + (size_t)text->length >= DRAWING_MAX_TEXT)
        return false;
    int length = text->length - (end - start) + (int)added;
    if (!WIDGETS_ROOM(widgets, text->chars, text->capacity, length + 1))
        return false;
    memmove(text->chars + start + added, text->chars + end, (size_t)(text->length - end));
    memcpy(text->chars + start, chars, added);
    text->chars[length] = 0;
    text->length = length;
    return true;
}

static widget_memory *find_slot(const widget_table *table, widget_id id) {
    int index = (int)((id >> 1) % (unsigned)table->capacity);
    while (table->slots[index].id && table->slots[index].id != id)
        index = (index + 1) % table->capacity;
    return &table->slots[index];
}

static bool grow(reel_widgets *widgets, widget_table *table) {
    widget_table larger = {.count = table->count};
    if (!WIDGETS_ROOM(widgets, larger.slots, larger.capacity, 2 * table->capacity + 64))
        return false;
    for (int i = 0; i < table->capacity; i++)
        if (table->slots[i].id)
            *find_slot(&larger, table->slots[i].id) = table->slots[i];
    RELEASE(widgets, table->slots, table->capacity);
    *table = larger;
    return true;
}

static widget_memory *find(reel_widgets *widgets, widget_table *table, widget_id id) {
    if (2 * table->count >= table->capacity && !grow(widgets, table))
        return &widgets->spare_memory;
    widget_memory *slot = find_slot(table, id);
    table->count += !slot->id;
    slot->id = id;
    return slot;
}

widget_memory *widgets_recall(reel_widgets *widgets, widget_id id) {
    return find(widgets, &widgets->memories, id);
}

widget_id widgets_id(reel_widgets *widgets, const char *label) {
    widget_id id = widget_part(widgets_box(widgets)->id, label);
    return reel_hash_number(id, (uint64_t)find(widgets, &widgets->labels, id)->number++) | 1;
}

void reel_widgets_begin(reel_widgets *widgets, const reel_widgets_frame *frame) {
    widgets->frame = *frame;
    float scale = widgets->frame.scale = frame->scale > 0 ? frame->scale : 1;
    widgets->screen = (reel_vec2){frame->size.x / scale, frame->size.y / scale};
    widgets->box_count = widgets->lost_boxes = 0;
    widgets->last = (reel_widget_state){0};
    widgets->next_window_left = 0;
    widgets->is_busy = false;
    if (widgets->labels.count > 0)
        memset(widgets->labels.slots, 0, widgets->labels.capacity * sizeof(widget_memory));
    widgets->labels.count = 0;
    widgets->editor.is_shown = false;
    widgets->editor.previous_field = 0;
    if (widgets->editor.id)
        widgets->editor.wants_next = false;
    // Shift and Tab name a field for one more frame only.
    if (!widgets->editor.is_handing_back)
        widgets->editor.wanted_field = 0;
    widgets->editor.is_handing_back = false;
    widgets_read_input(widgets);
    widgets_arrange_surfaces(widgets);
    widgets->frame_number++;
}

bool reel_widgets_end(reel_widgets *widgets, reel_error *error) {
    int open = widgets->box_count + widgets->lost_boxes;
    open -= open > 0 && widgets->boxes[0].is_implied;
    if (open > 0)
        widgets_fail(widgets, "the widgets lack %d pop%s", open, open == 1 ? "" : "s");
    widgets->boxes[0].is_implied = false;
    while (widgets->box_count > 0)
        reel_widgets_pop(widgets);
    if (!widgets->editor.is_shown)
        widgets->editor.id = 0;
    if (!widgets->input.is_down)
        widgets->held = 0;
    widgets->frame.drawing = NULL;
    return reel_widgets_check(widgets, error);
}

bool reel_widgets_are_busy(const reel_widgets *widgets) {
    return widgets->is_busy || widgets->input.queue.count > 0;
}

reel_widget_state reel_widgets_last(const reel_widgets *widgets) {
    return widgets->last;
}

uint64_t reel_widgets_hash(const reel_widgets *widgets, uint64_t hash) {
    for (int i = 0; i < widgets->windows.count; i++) {
        const widget_surface *window = &widgets->windows.items[i];
        hash = reel_hash_bytes(hash + window->is_collapsed, &window->rect, sizeof window->rect);
    }
    for (int i = 0; i < widgets->memories.capacity; i++) {
        const widget_memory *memory = &widgets->memories.slots[i];
        if (memory->id)
            hash = reel_hash_bytes(hash + memory->is_flipped, &memory->scroll, sizeof(float));
    }
    hash = reel_hash_number(hash + (unsigned)widgets->popup_count, widgets->held);
    return reel_hash_text(hash + widgets->editor.id, widgets->editor.text.chars);
}
