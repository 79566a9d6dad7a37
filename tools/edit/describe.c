// Gives Lua the engine's one reader of the data syntax, and the descriptions of its defs.
#include <stdlib.h>
#include <string.h>

#include <reel/data.h>
#include <reel/entity.h>

#include "base/data_private.h"
#include "editor.h"
#include "reel_fields.h"

#define SCRATCH_SIZE ((size_t)256 << 20)

static const struct {
    const char *name;
    const reel_fields *fields;
} blocks[] = {
    {"entity", &reel_entity_def_fields}, {"sun", &reel_sun_def_fields},
    {"sky", &reel_sky_def_fields},       {"fog", &reel_fog_def_fields},
    {"bloom", &reel_bloom_def_fields},   {"camera", &reel_camera_def_fields},
};

bool editor_normalize(editor_session *session, const script_text *arguments, reel_bytes *result,
                      reel_error *error) {
    (void)session;
    reel_bytes_append(result, arguments[0].data, arguments[0].size);
    return reel_text_normalize(result) || reel_fail(error, "out of memory");
}

static void pack_number(reel_bytes *out, size_t number) {
    reel_bytes_append(out, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

static void pack_text(reel_bytes *out, const char *text) {
    reel_bytes_append(out, text, strlen(text) + 1);
}

static const char *after_opening_brace(const char *text) {
    reel_lexer lexer = {.file = "", .text = text};
    reel_token token;
    while (reel_lexer_next(&lexer, &token, NULL) && token.kind != REEL_TOKEN_KIND_END &&
           token.start[0] != '{')
        continue;
    return lexer.text;
}

// The count of a block's entries, and each as lua/syntax.lua unpacks it.
static void pack_entries(reel_bytes *out, const char *text, const reel_data_entry *block) {
    size_t count = 0;
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next)
        count++;
    pack_number(out, count);
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        const reel_token *last =
            entry->value_count ? &entry->values[entry->value_count - 1].token : &entry->name.token;
        const char *head_end = last->start + last->length;
        pack_number(out, (size_t)(entry->name.token.start - text));
        pack_number(out, (size_t)(head_end - text));
        pack_number(out, entry->block_end ? (size_t)(after_opening_brace(head_end) - text) : 0);
        pack_number(out, entry->block_end ? (size_t)(entry->block_end - text) : 0);
        pack_number(out, (size_t)entry->value_count);
        pack_text(out, entry->name.text);
        for (int i = 0; i < entry->value_count; i++) {
            reel_token_kind kind = entry->values[i].token.kind;
            pack_text(out, kind == REEL_TOKEN_KIND_NUMBER   ? "number"
                           : kind == REEL_TOKEN_KIND_STRING ? "text"
                                                            : "word");
            pack_text(out, entry->values[i].text);
        }
        if (entry->block_end)
            pack_entries(out, text, entry);
    }
}

bool editor_parse(editor_session *session, const script_text *arguments, reel_bytes *result,
                  reel_error *error) {
    (void)session;
    reel_data *data =
        reel_data_parse(arguments[0].data, arguments[1].data, arguments[1].size, error);
    if (!data)
        return false;
    pack_text(result, reel_data_text(data));
    pack_entries(result, reel_data_text(data), reel_data_root(data));
    reel_data_destroy(data);
    return true;
}

static const char *type_of(const reel_field *field) {
    static const char *const names[] = {
        [REEL_FIELD_TYPE_BOOL] = "flag",    [REEL_FIELD_TYPE_DOUBLE] = "number",
        [REEL_FIELD_TYPE_FLOAT] = "number", [REEL_FIELD_TYPE_VEC2] = "vec2",
        [REEL_FIELD_TYPE_VEC3] = "vec3",    [REEL_FIELD_TYPE_VEC4] = "vec4",
        [REEL_FIELD_TYPE_QUAT] = "vec4",    [REEL_FIELD_TYPE_COLOR] = "color",
        [REEL_FIELD_TYPE_TEXT] = "text",    [REEL_FIELD_TYPE_CHARS] = "text",
        [REEL_FIELD_TYPE_ENUM] = "choice",  [REEL_FIELD_TYPE_STRUCT] = "block",
    };
    return names[field->type] ? names[field->type] : "whole";
}

static void print_entry(reel_bytes *out, const char *name, const char *text) {
    reel_bytes_print(out, "%s ", name);
    reel_data_print_text(out, text);
    reel_bytes_print(out, "\n");
}

static void print_fields(reel_bytes *out, const reel_fields *fields);

static void print_field(reel_bytes *out, const reel_field *field, const void *defaults) {
    bool is_list = field->form == REEL_FIELD_FORM_ARRAY || field->form == REEL_FIELD_FORM_LIST;
    reel_bytes_print(out, "%s {\ntype %s\n%s", field->name, type_of(field),
                     is_list ? "is_list true\n" : "");
    print_entry(out, "doc", field->doc ? field->doc : "");
    if (field->unit)
        print_entry(out, "unit", field->unit);
    if (field->has_range)
        reel_bytes_print(out, "range %.10g %.10g\n", field->low + field->is_index,
                         field->high + field->is_index);
    if (field->type == REEL_FIELD_TYPE_STRUCT) {
        reel_bytes_print(out, "fields ");
        print_fields(out, field->fields);
    } else if (!is_list) {
        reel_bytes_print(out, "default ");
        reel_data_print_field(out, field, defaults);
    }
    reel_bytes_print(out, "\nchoices");
    for (const reel_choice *choice = field->choices; choice && choice->name; choice++)
        reel_bytes_print(out, " \"%s\"", choice->name);
    reel_bytes_print(out, "\n}\n");
}

static void print_fields(reel_bytes *out, const reel_fields *fields) {
    void *zeros = fields->defaults ? NULL : calloc(1, fields->size);
    out->failed |= !fields->defaults && !zeros;
    reel_bytes_print(out, "{\n");
    for (int i = 0; i < fields->count && !out->failed; i++)
        if (data_can_hold(&fields->items[i]))
            print_field(out, &fields->items[i], zeros ? zeros : fields->defaults);
    reel_bytes_print(out, "}\n");
    free(zeros);
}

bool editor_fields(editor_session *session, const script_text *arguments, reel_bytes *result,
                   reel_error *error) {
    (void)session;
    (void)arguments;
    (void)error;
    for (int i = 0; i < REEL_COUNT(blocks); i++) {
        reel_bytes_print(result, "%s ", blocks[i].name);
        print_fields(result, blocks[i].fields);
    }
    return true;
}

bool editor_check(editor_session *session, const script_text *arguments, reel_bytes *result,
                  reel_error *error) {
    (void)session;
    (void)result;
    const reel_fields *fields = NULL;
    for (int i = 0; i < REEL_COUNT(blocks); i++)
        fields = strcmp(blocks[i].name, arguments[0].data) == 0 ? blocks[i].fields : fields;
    if (!fields)
        return reel_fail(error, "a scene has no '%s'", arguments[0].data);
    reel_data *data = reel_data_parse("", arguments[1].data, arguments[1].size, error);
    reel_arena *scratch = data ? reel_arena_create(SCRATCH_SIZE, error) : NULL;
    reel_data_target target = {fields, scratch ? reel_arena_alloc(scratch, fields->size) : NULL,
                               .arena = scratch};
    bool is_good = target.def && reel_data_read(reel_data_root(data), &target, error);
    reel_arena_destroy(scratch);
    reel_data_destroy(data);
    return is_good;
}
