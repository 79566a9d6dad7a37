// Reads a material's file, all but its stages.
#include "material.h"

#include <stdlib.h>
#include <string.h>

#include "base/file_limits.h"
#include "reel_fields.h"

enum {
    LONGEST_NAME = 63
};

bool material_check_name(const reel_data_entry *entry, reel_error *error) {
    if (entry->value_count == 0)
        return reel_data_fail(entry, NULL, error, "%s: a name should follow", entry->name.text);
    const char *name = entry->values->text;
    int length = expression_name_length(name);
    if (length == 0 || length > LONGEST_NAME || name[length])
        return reel_data_fail(entry, entry->values, error,
                              "%s: a name is up to %d of a to z, digits and _, not '%s'",
                              entry->name.text, LONGEST_NAME, name);
    return strcmp(name, "time") != 0 ||
           reel_data_fail(entry, entry->values, error, "%s: the name 'time' is taken",
                          entry->name.text);
}

static bool read_parameter(reel_staged_material *material, const reel_data_entry *entry,
                           reel_error *error) {
    if (!material_check_name(entry, error))
        return false;
    const reel_data_value *name = entry->values, *value = entry->value_count > 1 ? name + 1 : NULL;
    bool is_taken = expression_reserves(name->text);
    for (int i = 1; material->variables[i]; i++)
        is_taken |= strcmp(material->variables[i], name->text) == 0;
    if (is_taken)
        return reel_data_fail(entry, name, error, "parameter: the name '%s' is taken", name->text);
    if (material->parameter_count == REEL_MAX_MATERIAL_PARAMETERS)
        return reel_data_fail(entry, NULL, error, "a material has up to %d parameters",
                              REEL_MAX_MATERIAL_PARAMETERS);
    bool is_number =
        value && value->token.kind == REEL_TOKEN_KIND_NUMBER && fabs(value->token.number) < 1e30;
    if (entry->value_count > 2 || entry->block_end || (value && !is_number))
        return reel_data_fail(entry, value, error, "parameter: it takes a name and one number");
    material->parameters[material->parameter_count++] = value ? (float)value->token.number : 0;
    material->variables[material->parameter_count] = name->text;
    return true;
}

static bool read_material(const material_reader *reader) {
    static const char *const others[] = {"parameter", "stage", NULL};
    reel_staged_material *material = reader->material;
    const reel_data_entry *root = reel_data_root(material->data);
    reel_data_target target = {&reel_staged_material_def_fields, &material->def, others};
    if (!reel_data_read(root, &target, reader->error))
        return false;
    material->name = root->file;
    material->variables[0] = "time";
    for (const reel_data_entry *entry = root->first; entry; entry = entry->next)
        if (reel_data_is(entry, "parameter") && !read_parameter(material, entry, reader->error))
            return false;
    for (const reel_data_entry *entry = root->first; entry; entry = entry->next)
        if (reel_data_is(entry, "stage") && !material_read_stage(reader, entry))
            return false;
    return material->stage_count > 0 ||
           reel_fail(reader->error,
                     "%s:1:1: a material needs a stage, such as: stage { color #ff8800 }",
                     reader->path);
}

reel_staged_material *reel_staged_material_parse(reel_source source, const char *path,
                                                 const void *text, size_t size, reel_error *error) {
    reel_staged_material *material = calloc(1, sizeof *material);
    if (!material) {
        reel_fail(error, "%s: out of memory", path);
        return NULL;
    }
    material->data = reel_data_parse(path, text, size, error);
    if (material->data && read_material(&(material_reader){material, source, path, error}))
        return material;
    reel_staged_material_destroy(material);
    return NULL;
}

reel_staged_material *reel_staged_material_load(reel_source source, const char *path,
                                                reel_error *error) {
    reel_bytes text = {0};
    if (!reel_source_read_at_most(source, path, LARGEST_DATA_FILE, &text, error))
        return NULL;
    reel_staged_material *material =
        reel_staged_material_parse(source, path, text.data, text.size, error);
    reel_bytes_free(&text);
    return material;
}

void reel_staged_material_destroy(reel_staged_material *material) {
    if (!material)
        return;
    for (int i = 0; i < material->image_count; i++)
        reel_image_destroy(material->images[i].pixels);
    for (int i = 0; i < material->stage_count; i++) {
        free(material->stages[i].surface_shader.path);
        free(material->stages[i].surface_shader.text);
        free(material->stages[i].vertex_shader.path);
        free(material->stages[i].vertex_shader.text);
    }
    free(material->code.steps);
    reel_data_destroy(material->data);
    free(material);
}

int reel_staged_material_stage_count(const reel_staged_material *material) {
    return material->stage_count;
}

const char *reel_staged_material_parameter(const reel_staged_material *material, int index,
                                           float *value) {
    if (index < 0 || index >= material->parameter_count)
        return NULL;
    if (value)
        *value = material->parameters[index];
    return material->variables[index + 1];
}
