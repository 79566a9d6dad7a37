// Writes a panel's changes into its file.
#include "tuning.h"

#include <string.h>

// With no document it only counts the fields that differ.
typedef struct comparison {
    reel_data *data;
    reel_error *error;
    int differences;
} comparison;

static bool compare_struct(comparison *self, const char *path, const reel_fields *fields,
                           const char *values, const char *saved);

static bool compare_values(comparison *self, const char *path, const reel_field *field,
                           const char *values, const char *saved) {
    reel_bytes now = {0}, before = {0};
    reel_data_print_field(&now, field, values);
    reel_data_print_field(&before, field, saved);
    bool is_done = (!now.failed && !before.failed) || reel_fail(self->error, "out of memory");
    if (is_done && strcmp((const char *)now.data, (const char *)before.data) != 0) {
        self->differences++;
        is_done = !self->data || reel_data_set_field(self->data, path, field, values, self->error);
    }
    reel_bytes_free(&now);
    reel_bytes_free(&before);
    return is_done;
}

static bool compare_item(comparison *self, const char *path, const reel_field *field, int index,
                         const char *values, const char *saved) {
    reel_bytes inner = {0};
    reel_bytes_print(&inner, "%s%s%s", path, path[0] ? " > " : "", field->name);
    if (field->type == REEL_FIELD_TYPE_STRUCT && field->form == REEL_FIELD_FORM_ARRAY)
        reel_bytes_print(&inner, " %d", index + 1);
    size_t offset = field->offset + field->size * index;
    const char *name = (const char *)inner.data;
    bool is_done = inner.failed ? reel_fail(self->error, "out of memory")
                   : field->type == REEL_FIELD_TYPE_STRUCT
                       ? compare_struct(self, name, field->fields, values + offset, saved + offset)
                       : compare_values(self, name, field, values, saved);
    reel_bytes_free(&inner);
    return is_done;
}

static bool compare_struct(comparison *self, const char *path, const reel_fields *fields,
                           const char *values, const char *saved) {
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        bool is_array = field->form == REEL_FIELD_FORM_ARRAY;
        if (field->hidden || field->type == REEL_FIELD_TYPE_OPAQUE ||
            field->type == REEL_FIELD_TYPE_HANDLE ||
            (!is_array && field->form != REEL_FIELD_FORM_SINGLE))
            continue;
        int count = is_array && field->type == REEL_FIELD_TYPE_STRUCT ? field->length : 1;
        for (int i = 0; i < count; i++)
            if (!compare_item(self, path, field, i, values, saved))
                return false;
    }
    return true;
}

static bool compare(comparison *self, const reel_tuning *panel) {
    return compare_struct(self, panel->block ? panel->block : "", &panel->fields, panel->def.values,
                          panel->saved);
}

bool reel_tuning_is_changed(const reel_tuning *panel) {
    comparison self = {0};
    return compare(&self, panel) && self.differences > 0;
}

static bool save_data(const reel_tuning *panel, const reel_bytes *text, const char *path,
                      reel_error *error) {
    comparison self = {
        reel_data_parse(panel->file, text->data ? (const void *)text->data : "", text->size, error),
        error};
    bool is_saved = self.data && compare(&self, panel) && reel_data_save(self.data, path, error);
    reel_data_destroy(self.data);
    return is_saved;
}

bool reel_tuning_save(reel_world *world, const reel_tuning *panel, reel_error *error) {
    char path[REEL_PATH_SIZE];
    reel_bytes text = {0};
    if (!panel->file)
        return reel_fail(error, "%s has no file", panel->name);
    if (!reel_folder_find(world->def.folder, panel->file, path, error) ||
        ((panel->hooks.rewrite || reel_file_exists(path)) && !reel_file_read(path, &text, error)))
        return false;
    bool is_saved = panel->hooks.rewrite ? panel->hooks.rewrite(panel, &text, error) &&
                                               reel_file_write(path, text.data, text.size, error)
                                         : save_data(panel, &text, path, error);
    reel_bytes_free(&text);
    return is_saved;
}
