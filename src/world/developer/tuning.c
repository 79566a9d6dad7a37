// Panels of values: declaring them, and setting them from commands and files.
#include "tuning.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file_limits.h"
#include "reel_fields.h"
#include "world/internal.h"

typedef struct setter {
    reel_world *world;
    reel_tuning *panel;
    reel_error error;
} setter;

static bool set_block(setter *self, const reel_data_entry *block, const reel_fields *fields,
                      char *values);

// The place where the panel with this name is, or would be.
static reel_tuning **find_link(const reel_world *world, const char *name) {
    reel_tuning **link = &world->state->tunings;
    while (*link && strcmp((*link)->name, name) < 0)
        link = &(*link)->next;
    return link;
}

static reel_tuning *find_panel(const reel_world *world, const char *name) {
    reel_tuning *panel = *find_link(world, name);
    return panel && strcmp(panel->name, name) == 0 ? panel : NULL;
}

// Reading marks the zeros that were meant, and text points into the document.
static bool settle_item(reel_world *world, const reel_field *field, void *item) {
    for (int i = 0; i < reel_field_float_count(field); i++)
        ((float *)item)[i] += 0.0f;
    if (field->type == REEL_FIELD_TYPE_DOUBLE)
        *(double *)item += 0.0;
    if ((field->type == REEL_FIELD_TYPE_INT || field->type == REEL_FIELD_TYPE_ENUM) &&
        *(int *)item == REEL_ZERO_INT)
        *(int *)item = 0;
    if (field->type != REEL_FIELD_TYPE_TEXT)
        return true;
    const char *text = *(const char **)item;
    *(char **)item = NULL;
    return world_set_text(world, item, text);
}

static bool set_values(setter *self, const reel_data_entry *entry, const reel_fields *fields,
                       const reel_field *field, char *values) {
    char *scratch = calloc(1, fields->size);
    bool is_read =
        scratch ? reel_data_read_entry(entry, &(reel_data_target){fields, scratch}, &self->error)
                : reel_fail(&self->error, "out of memory");
    int count = field->form == REEL_FIELD_FORM_ARRAY ? field->length : 1;
    for (int i = 0; is_read && i < count; i++)
        is_read = settle_item(self->world, field, scratch + field->offset + field->size * i);
    if (is_read) {
        memcpy(values + field->offset, scratch + field->offset, field->size * count);
        if (field->has_count)
            memcpy(values + field->count_offset, scratch + field->count_offset, sizeof(int));
        if (self->panel->hooks.changed)
            self->panel->hooks.changed(self->world, self->panel, field);
    }
    free(scratch);
    return is_read;
}

static bool set_entry(setter *self, const reel_data_entry *entry, const reel_fields *fields,
                      char *values) {
    const reel_field *field = reel_fields_find(fields, entry->name.text, NULL);
    for (int i = 0; !field && i < fields->count; i++)
        if (!fields->items[i].hidden && reel_data_is(entry, fields->items[i].name))
            field = &fields->items[i];
    if (!field)
        return reel_fields_find(fields, entry->name.text, &self->error) ||
               reel_fail_within(&self->error, "%s:%d:%d", entry->file, entry->name.token.line,
                                entry->name.token.column);
    if (field->type != REEL_FIELD_TYPE_STRUCT)
        return set_values(self, entry, fields, field, values);
    // An item of an array is named by its number.
    double number = entry->value_count > 0 ? entry->values[0].token.number : 0;
    bool is_item = field->form == REEL_FIELD_FORM_ARRAY && number >= 1 && number <= field->length;
    if (!is_item && field->form != REEL_FIELD_FORM_SINGLE)
        return reel_data_fail(entry, NULL, &self->error, "%s has no such item to tune",
                              field->name);
    size_t offset = field->offset + (is_item ? field->size * (size_t)(number - 1) : 0);
    return set_block(self, entry, field->fields, values + offset);
}

static bool set_block(setter *self, const reel_data_entry *block, const reel_fields *fields,
                      char *values) {
    bool has_version = !block->name.text[0] && !reel_fields_find(fields, "version", NULL);
    if (has_version && !reel_data_check_version(block, 1, &self->error))
        return false;
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next)
        if (!(has_version && reel_data_is(entry, "version")) &&
            !set_entry(self, entry, fields, values))
            return false;
    return true;
}

static void set_from(reel_world *world, reel_tuning *panel, const char *file, const char *block,
                     const void *text, size_t size) {
    setter self = {world, panel};
    reel_data *data = reel_data_parse(file, text ? text : "", size, &self.error);
    const reel_data_entry *entries = !data   ? NULL
                                     : block ? reel_data_find(data, block)
                                             : reel_data_root(data);
    if (!data || (entries && !set_block(&self, entries, &panel->fields, panel->def.values)))
        reel_world_fail(world, "%s", self.error.message);
    reel_data_destroy(data);
}

void tuning_apply(reel_world *world, const char *name, const char *text) {
    reel_tuning *panel = find_panel(world, name);
    if (panel)
        set_from(world, panel, name, NULL, text, strlen(text));
    else
        reel_world_fail(world, "there is no panel '%s' to tune", name);
}

static void read_file(reel_world *world, reel_tuning *panel) {
    reel_bytes text = {0};
    if (panel->file && !panel->hooks.rewrite &&
        reel_source_read_at_most(reel_world_source(world), panel->file, LARGEST_DATA_FILE, &text,
                                 NULL)) {
        // What the file does not mention keeps any unsaved change, and stays unsaved.
        reel_tuning baseline = {.def.values = panel->saved, .fields = panel->fields};
        set_from(world, &baseline, panel->file, panel->block, text.data, text.size);
        set_from(world, panel, panel->file, panel->block, text.data, text.size);
        reel_bytes_free(&text);
    }
}

void tuning_reload(reel_world *world, const char *path) {
    char clean[REEL_PATH_SIZE];
    for (reel_tuning *panel = world->state->tunings; panel; panel = panel->next)
        if (panel->file && reel_path_clean(panel->file, clean, NULL) &&
            strcasecmp(clean, path) == 0)
            read_file(world, panel);
}

void reel_untune(reel_world *world, const char *name) {
    reel_tuning *panel = name ? find_panel(world, name) : NULL;
    if (!panel)
        return;
    *find_link(world, name) = panel->next;
    if (panel->hooks.forget)
        panel->hooks.forget(world, panel);
    char **texts[] = {&panel->name, &panel->file, &panel->block};
    for (int i = 0; i < REEL_COUNT(texts); i++)
        world_set_text(world, texts[i], NULL);
    reel_arena_free(world->arena, panel->saved, panel->fields.size);
    reel_arena_free(world->arena, panel, sizeof *panel);
}

static bool is_in_arena(const reel_world *world, const void *address) {
    return (uintptr_t)address - (uintptr_t)world->arena < reel_arena_capacity(world->arena);
}

void reel_tune(reel_world *world, const reel_tuning_def *def) {
    if (!def || !def->name || !def->name[0] || !def->fields || !is_in_arena(world, def->values)) {
        reel_world_fail(world, "a tuning panel needs a name, fields, and values that are in the "
                               "game's state or the arena");
        return;
    }
    reel_untune(world, def->name);
    reel_tuning *panel = world_alloc(world, sizeof *panel);
    if (!panel || !world_set_text(world, &panel->name, def->name) ||
        !world_set_text(world, &panel->file, def->file) ||
        !world_set_text(world, &panel->block, def->block) ||
        !(panel->saved = world_alloc(world, def->fields->size)))
        return;
    memcpy(panel->saved, def->values, def->fields->size);
    panel->fields = *def->fields;
    panel->fields.defaults = panel->saved;
    panel->hooks = def->hooks ? *def->hooks : (reel_tuning_hooks){0};
    panel->def = (reel_tuning_def){panel->name, &panel->fields, def->values,
                                   panel->file, panel->block,   &panel->hooks};
    reel_tuning **link = find_link(world, def->name);
    panel->next = *link;
    *link = panel;
    read_file(world, panel);
}

const reel_tuning *reel_world_tuning(reel_world *world, int index) {
    const reel_tuning *panel = world->state->tunings;
    for (; panel && index > 0; index--)
        panel = panel->next;
    if (panel && panel->hooks.refresh)
        panel->hooks.refresh(world, panel);
    return panel;
}

const reel_tuning_def *reel_tuning_describe(const reel_tuning *panel) {
    return &panel->def;
}

static void sun_changed(reel_world *world, const reel_tuning *panel, const reel_field *field) {
    (void)panel;
    world->state->has_shadow_distance |= field->offset == offsetof(reel_sun_def, shadow_distance);
}

void tuning_add_scene(reel_world *world) {
    world_state *state = world->state;
    reel_tune(world, &(reel_tuning_def){"reel.sun", &reel_sun_def_fields, &state->sun,
                                        .hooks = &(reel_tuning_hooks){sun_changed}});
    reel_tune(world, &(reel_tuning_def){"reel.sky", &reel_sky_def_fields, &state->sky});
    reel_tune(world, &(reel_tuning_def){"reel.fog", &reel_fog_def_fields, &state->fog});
}
