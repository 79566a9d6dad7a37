// Data documents: from the fields of a def back to entries.
#include "base/data_private.h"

#include <inttypes.h>
#include <string.h>

#include <reel/unit.h>

#define SCRATCH_SIZE ((size_t)256 << 20)

static void print_item(reel_bytes *text, const reel_field *field, const void *item) {
    switch (field->type) {
    case REEL_FIELD_TYPE_BOOL:
        reel_bytes_print(text, "%s", *(const bool *)item ? "true" : "false");
        break;
    case REEL_FIELD_TYPE_INT:
        reel_bytes_print(text, "%" PRId64, (int64_t)(*(const int *)item) + field->is_index);
        break;
    case REEL_FIELD_TYPE_UINT8:
        reel_bytes_print(text, "%d", *(const uint8_t *)item + field->is_index);
        break;
    case REEL_FIELD_TYPE_UINT16:
        reel_bytes_print(text, "%d", *(const uint16_t *)item + field->is_index);
        break;
    case REEL_FIELD_TYPE_UINT32:
        reel_bytes_print(text, "%" PRIu32, *(const uint32_t *)item + field->is_index);
        break;
    case REEL_FIELD_TYPE_INT64:
        reel_bytes_print(text, "%" PRId64, (int64_t)(*(const uint64_t *)item + field->is_index));
        break;
    case REEL_FIELD_TYPE_UINT64:
        reel_bytes_print(text, "%" PRIu64, *(const uint64_t *)item + field->is_index);
        break;
    case REEL_FIELD_TYPE_DOUBLE:
        reel_data_print_number(text, *(const double *)item, false);
        break;
    case REEL_FIELD_TYPE_TEXT:
        if (*(const char *const *)item) {
            reel_data_print_text(text, *(const char *const *)item);
        }
        break;
    case REEL_FIELD_TYPE_CHARS:
        reel_data_print_text(text, item);
        break;
    case REEL_FIELD_TYPE_ENUM: {
        const char *name = reel_choice_name(field->choices, *(const int *)item);
        reel_bytes_print(text, "%s", name ? name : "");
        break;
    }
    default:
        for (int index = 0; index < reel_field_float_count(field); index++) {
            reel_bytes_print(text, "%s", index ? " " : "");
            reel_data_print_number(text, ((const float *)item)[index], true);
        }
    }
}

void reel_data_print_field(reel_bytes *bytes, const reel_field *field, const void *def) {
    const char *items = (const char *)def + field->offset;
    if (field->form == REEL_FIELD_FORM_POINTER || field->form == REEL_FIELD_FORM_LIST) {
        memcpy(&items, (const char *)def + field->offset, sizeof items);
    }
    int count = field->form == REEL_FIELD_FORM_ARRAY ? field->length : 1;
    if (field->has_count) {
        memcpy(&count, (const char *)def + field->count_offset, sizeof count);
    }
    reel_bytes_extend(bytes, 0);
    for (int index = 0; items && index < count; index++) {
        reel_bytes_print(bytes, "%s", index ? " " : "");
        print_item(bytes, field, items + field->size * index);
    }
}

bool reel_data_set_field(reel_data *data, const char *path, const reel_field *field,
                         const void *def, reel_error *error) {
    const reel_data_entry *entry = reel_data_find(data, path);
    const char *unit = entry && field->unit ? reel_data_unit(entry) : "";
    int count = field->form == REEL_FIELD_FORM_SINGLE ? reel_field_float_count(field) : 0;
    double factor = 1;
    reel_bytes values = {0};
    if (count > 0 && unit[0] && reel_unit_factor(unit, field->unit, &factor, NULL)) {
        const float *numbers = (const float *)((const char *)def + field->offset);
        for (int index = 0; index < count; index++) {
            reel_data_print_number(&values, reel_unit_express(numbers[index], factor), false);
            reel_bytes_print(&values, " %s", index == count - 1 ? unit : "");
        }
    } else {
        reel_data_print_field(&values, field, def);
    }
    bool is_set =
        values.failed
            ? reel_fail(error, "out of memory")
            : reel_data_set(data, path, values.size ? (const char *)values.data : NULL, error);
    reel_bytes_free(&values);
    return is_set;
}

typedef struct writer {
    reel_data *data;
    reel_arena *scratch;
    reel_error *error;
} writer;

// Prints the field as reading the document would set it; nothing if its entry is broken.
static void print_stored(const writer *out, const char *path, const reel_fields *fields,
                         const reel_field *field, reel_bytes *text) {
    reel_data_target target = {fields, reel_arena_alloc(out->scratch, fields->size),
                               .arena = out->scratch};
    const reel_data_entry *entry = reel_data_find(out->data, path);
    reel_bytes_extend(text, 0);
    text->failed |= !target.def;
    if (target.def && (!entry || reel_data_read_entry(entry, &target, NULL))) {
        reel_fields_resolve(fields, target.def, NULL); // Other fields may be out of range at zero.
        reel_data_print_field(text, field, target.def);
    }
}

static bool write_values(const writer *out, const char *path, const reel_fields *fields,
                         const reel_field *field, const void *def) {
    reel_bytes wanted = {0}, stored = {0};
    reel_data_print_field(&wanted, field, def);
    print_stored(out, path, fields, field, &stored);
    bool written = (!wanted.failed && !stored.failed) || reel_fail(out->error, "out of memory");
    if (written && strcmp((const char *)wanted.data, (const char *)stored.data) != 0) {
        written = reel_data_set_field(out->data, path, field, def, out->error);
    }
    reel_bytes_free(&wanted);
    reel_bytes_free(&stored);
    return written;
}

static bool write_struct(const writer *out, const char *path, const reel_fields *fields,
                         const char *def) {
    bool written = true;
    for (int index = 0; written && index < fields->count; index++) {
        const reel_field *field = &fields->items[index];
        reel_bytes inner = {0};
        reel_bytes_print(&inner, "%s%s%s", path, path[0] ? " > " : "", field->name);
        const char *inner_path = (const char *)inner.data;
        if (inner.failed) {
            written = reel_fail(out->error, "out of memory");
        } else if (field->type != REEL_FIELD_TYPE_STRUCT) {
            written = !data_can_hold(field) || write_values(out, inner_path, fields, field, def);
        } else if (data_can_hold(field) && field->form == REEL_FIELD_FORM_SINGLE) {
            written = write_struct(out, inner_path, field->fields, def + field->offset);
        }
        reel_bytes_free(&inner);
    }
    return written;
}

bool reel_data_write(reel_data *data, const char *path, const reel_fields *fields, const void *def,
                     reel_error *error) {
    // A copy is changed, because the def's text may point into the document.
    writer out = {reel_data_parse(data->file, data->text.data, data->text.size, error),
                  reel_arena_create(SCRATCH_SIZE, error), error};
    bool written = out.data && out.scratch && write_struct(&out, path, fields, def);
    reel_arena_destroy(out.scratch);
    if (written) {
        data_adopt(data, out.data);
    } else {
        reel_data_destroy(out.data);
    }
    return written;
}
