// The inspector: a widget for each field of a def.
#include "widgets.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_CHOICES = 256,
    MAX_NESTING = 8,
    // In a def, a wider range only says what is sane, and would make a useless slider.
    WIDEST_SLIDER = 20,
};

typedef struct inspector {
    reel_widgets *widgets;
    reel_inspection result;
    char path[sizeof(reel_inspection){0}.path];
    bool is_def, is_finished;
    // How many structs it is inside, and how many pointers it has followed.
    int depth, pointers;
} inspector;

static void inspect_struct(inspector *self, const reel_fields *fields, char *def);

static double read_number(const reel_field *field, const void *item) {
    switch (field->type) {
    case REEL_FIELD_TYPE_INT:
        return *(const int *)item;
    case REEL_FIELD_TYPE_UINT8:
        return *(const uint8_t *)item;
    case REEL_FIELD_TYPE_UINT16:
        return *(const uint16_t *)item;
    case REEL_FIELD_TYPE_UINT32:
        return *(const uint32_t *)item;
    case REEL_FIELD_TYPE_INT64:
        return (double)*(const int64_t *)item;
    case REEL_FIELD_TYPE_UINT64:
        return (double)*(const uint64_t *)item;
    case REEL_FIELD_TYPE_FLOAT:
        return *(const float *)item;
    default:
        return *(const double *)item;
    }
}

static void write_number(const reel_field *field, void *item, double value) {
    const double most_exact = 9007199254740992.0;
    switch (field->type) {
    case REEL_FIELD_TYPE_INT:
        *(int *)item = (int)fmin(fmax(value, -INT_MAX), INT_MAX);
        break;
    case REEL_FIELD_TYPE_UINT8:
        *(uint8_t *)item = (uint8_t)fmin(fmax(value, 0), UINT8_MAX);
        break;
    case REEL_FIELD_TYPE_UINT16:
        *(uint16_t *)item = (uint16_t)fmin(fmax(value, 0), UINT16_MAX);
        break;
    case REEL_FIELD_TYPE_UINT32:
        *(uint32_t *)item = (uint32_t)fmin(fmax(value, 0), UINT32_MAX);
        break;
    case REEL_FIELD_TYPE_INT64:
        *(int64_t *)item = (int64_t)fmin(fmax(value, -most_exact), most_exact);
        break;
    case REEL_FIELD_TYPE_UINT64:
        *(uint64_t *)item = (uint64_t)fmin(fmax(value, 0), most_exact);
        break;
    case REEL_FIELD_TYPE_FLOAT:
        *(float *)item = (float)value;
        break;
    default:
        *(double *)item = value;
    }
}

static reel_number_def number_def_of(const reel_field *field) {
    reel_number_def def = {.step = field->type < REEL_FIELD_TYPE_DOUBLE, .unit = field->unit};
    if (field->has_range) {
        def.low = field->low + field->is_index;
        def.high = field->high + field->is_index;
    }
    return def;
}

static void inspect_number(reel_widgets *widgets, const char *label, const reel_field *field,
                           void *item, bool is_def) {
    reel_number_def def = number_def_of(field);
    double value = read_number(field, item) + field->is_index;
    double next = def.low < def.high && (!is_def || def.high - def.low <= WIDEST_SLIDER)
                      ? widgets_slider(widgets, label, value, &def)
                      : reel_widgets_number(widgets, label, value, &def);
    if (widgets->last.changed)
        write_number(field, item, next - field->is_index);
    widgets->last.changed &= read_number(field, item) + field->is_index != value;
}

static void inspect_choice(reel_widgets *widgets, const char *label, const reel_choice *choices,
                           int *value) {
    const char *names[MAX_CHOICES];
    int count = 0, chosen = -1;
    for (; count < MAX_CHOICES && choices[count].name; count++) {
        names[count] = choices[count].name;
        chosen = choices[count].value == *value ? count : chosen;
    }
    chosen = reel_widgets_choice(widgets, label, chosen, names, count);
    if (widgets->last.changed)
        *value = choices[chosen].value;
}

static const char *keep_text(reel_widgets *widgets, const char *text) {
    int count = widgets->kept_texts.count;
    for (int i = 0; i < count; i++)
        if (strcmp(widgets->kept_texts.items[i].chars, text) == 0)
            return widgets->kept_texts.items[i].chars;
    if (!WIDGETS_ROOM(widgets, widgets->kept_texts.items, widgets->kept_texts.capacity,
                      count + 1) ||
        !widgets_splice(widgets, &widgets->kept_texts.items[count], 0, 0, text))
        return "";
    return widgets->kept_texts.items[widgets->kept_texts.count++].chars;
}

// Half a name would be a wrong one, so text changes only when the typing ends.
static void inspect_text(reel_widgets *widgets, const char *label, const reel_field *field,
                         void *item) {
    bool is_pointer = field->type == REEL_FIELD_TYPE_TEXT;
    const char *old = is_pointer ? *(const char **)item : item;
    const char *text = reel_widgets_text(widgets, label, old, NULL);
    widgets->last.changed = widgets->last.finished && strcmp(text, old ? old : "") != 0 &&
                            (is_pointer || strlen(text) < field->size);
    if (widgets->last.changed && is_pointer)
        *(const char **)item = keep_text(widgets, text);
    else if (widgets->last.changed)
        strncpy(item, text, field->size);
}

static void inspect_value(reel_widgets *widgets, const char *label, const reel_field *field,
                          void *item, bool is_def) {
    reel_number_def limits = {field->has_range ? field->low : 0,
                              field->has_range ? field->high : 0};
    switch (field->type) {
    case REEL_FIELD_TYPE_BOOL:
        if (reel_widgets_toggle(widgets, label, *(bool *)item) != *(bool *)item)
            *(bool *)item ^= true;
        break;
    case REEL_FIELD_TYPE_VEC2:
    case REEL_FIELD_TYPE_VEC3:
    case REEL_FIELD_TYPE_VEC4: {
        float values[4];
        memcpy(values, item, field->size);
        if (reel_widgets_vector(widgets, label, values, reel_field_float_count(field), &limits))
            memcpy(item, values, field->size);
        break;
    }
    case REEL_FIELD_TYPE_QUAT: {
        reel_quat rotation = reel_widgets_rotation(widgets, label, *(reel_quat *)item);
        if (widgets->last.changed)
            *(reel_quat *)item = rotation;
        break;
    }
    case REEL_FIELD_TYPE_COLOR: {
        reel_color color = reel_widgets_color(widgets, label, *(reel_color *)item);
        if (widgets->last.changed)
            *(reel_color *)item = color;
        break;
    }
    case REEL_FIELD_TYPE_TEXT:
    case REEL_FIELD_TYPE_CHARS:
        inspect_text(widgets, label, field, item);
        break;
    case REEL_FIELD_TYPE_ENUM:
        inspect_choice(widgets, label, field->choices, item);
        break;
    case REEL_FIELD_TYPE_HANDLE:
        reel_widgets_value(widgets, label, "%" PRIx64, *(uint64_t *)item);
        break;
    default:
        inspect_number(widgets, label, field, item, is_def);
    }
}

// Adds a name to the path, and returns where to cut it off again.
static size_t descend(inspector *self, const char *name) {
    size_t length = strlen(self->path);
    snprintf(self->path + length, sizeof self->path - length, "%s%s", length ? "." : "", name);
    return length;
}

// `initial` is its default, or NULL.
static void inspect_item(inspector *self, const char *label, const reel_field *field, char *owner,
                         char *item, const char *initial) {
    reel_widgets *widgets = self->widgets;
    if (field->type == REEL_FIELD_TYPE_STRUCT) {
        bool is_open = reel_widgets_tree(widgets, label, NULL);
        reel_widgets_tip(widgets, field->doc);
        if (!is_open)
            return;
        size_t length =
            field->form == REEL_FIELD_FORM_ARRAY ? descend(self, label) : strlen(self->path);
        inspect_struct(self, field->fields, item);
        self->path[length] = 0;
        reel_widgets_pop(widgets);
        return;
    }
    reel_widgets_group(widgets, label, self->pointers > 0);
    inspect_value(widgets, label, field, item, self->is_def);
    reel_widgets_pop(widgets);
    reel_widgets_tip(widgets, field->doc);
    if (widgets->last.right_clicked && initial && memcmp(item, initial, field->size) != 0) {
        memcpy(item, initial, field->size);
        widgets->last.changed = widgets->last.finished = true;
    }
    self->is_finished |= widgets->last.finished;
    if (widgets->last.changed) {
        self->result = (reel_inspection){field, owner};
        memcpy(self->result.path, self->path, sizeof self->path);
    }
}

static void inspect_items(inspector *self, const char *label, const reel_field *field, char *def) {
    reel_widgets *widgets = self->widgets;
    char *items = def + field->offset;
    int count = field->form == REEL_FIELD_FORM_ARRAY ? field->length : 1;
    if (field->has_count)
        memcpy(&count, def + field->count_offset, sizeof count);
    if (field->form != REEL_FIELD_FORM_ARRAY)
        memcpy(&items, def + field->offset, sizeof items);
    bool is_open = false;
    if (!items || count <= 0)
        reel_widgets_value(widgets, label, "none");
    else
        is_open = reel_widgets_tree(widgets, label, NULL);
    reel_widgets_tip(widgets, field->doc);
    if (!is_open)
        return;
    for (int i = 0; i < count; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);
        self->pointers += field->form != REEL_FIELD_FORM_ARRAY;
        if (field->form == REEL_FIELD_FORM_POINTER && field->type == REEL_FIELD_TYPE_STRUCT)
            inspect_struct(self, field->fields, items);
        else
            inspect_item(self, number, field, def, items + field->size * i, NULL);
        self->pointers -= field->form != REEL_FIELD_FORM_ARRAY;
    }
    reel_widgets_pop(widgets);
}

static void inspect_struct(inspector *self, const reel_fields *fields, char *def) {
    if (self->depth == MAX_NESTING)
        return;
    self->depth++;
    for (int i = 0; i < fields->count; i++) {
        const reel_field *field = &fields->items[i];
        if (field->hidden || field->type == REEL_FIELD_TYPE_OPAQUE)
            continue;
        char label[64];
        snprintf(label, sizeof label, "%s", field->name);
        for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_'))
            *gap = ' ';
        size_t length = descend(self, field->name);
        const char *defaults = fields->defaults;
        if (field->form == REEL_FIELD_FORM_SINGLE)
            inspect_item(self, label, field, def, def + field->offset,
                         defaults ? defaults + field->offset : NULL);
        else
            inspect_items(self, label, field, def);
        self->path[length] = 0;
    }
    self->depth--;
}

reel_inspection reel_widgets_inspect(reel_widgets *widgets, const reel_fields *fields, void *def) {
    inspector self = {widgets, .is_def = fields->is_def};
    widget_rect whole = widgets_cell(widgets, 0);
    reel_widgets_group(widgets, fields->name, false);
    inspect_struct(&self, fields, def);
    whole.height = widgets_box(widgets)->bottom - whole.y;
    reel_widgets_pop(widgets);
    widgets_report(widgets,
                   (reel_widget_state){.changed = self.result.field, .finished = self.is_finished},
                   whole);
    return self.result;
}
