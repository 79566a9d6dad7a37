// Reads one stage of a material.
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "base/color_text.h"
#include "base/file_limits.h"
#include "material.h"
#include "reel_fields.h"

typedef struct number_key {
    const char *name;
    stage_number first;
    int size; // 4 is a colour
    double absent;
} number_key;

static const number_key number_keys[] = {
    {"when", STAGE_WHEN, 1, 1},           {"color", STAGE_COLOR, 4, 1},
    {"alpha", STAGE_ALPHA, 1, 1},         {"brightness", STAGE_BRIGHTNESS, 1, 1},
    {"glow", STAGE_GLOW, 4, 0},           {"glow_strength", STAGE_GLOW_STRENGTH, 1, 1},
    {"metallic", STAGE_METALLIC, 1, -1},  {"roughness", STAGE_ROUGHNESS, 1, -1},
    {"bumpiness", STAGE_BUMPINESS, 1, 1}, {"cutoff", STAGE_CUTOFF, 1, 0.5},
    {"fresnel", STAGE_FRESNEL, 1, 0},     {"scale", STAGE_SCALE, 2, 1},
    {"offset", STAGE_OFFSET, 2, 0},       {"scroll", STAGE_SCROLL, 2, 0},
    {"rotate", STAGE_ROTATE, 1, 0},       {"spin", STAGE_SPIN, 1, 0},
    {"frames", STAGE_FRAMES, 2, 1},       {"frame", STAGE_FRAME, 1, 0},
};

// The maps come first, in their order.
static const char *const other_keys[] = {"map",           "metal_rough_map", "normal_map",
                                         "occlusion_map", "glow_map",        "shader",
                                         "vertex_shader", "uniform",         "image"};

enum {
    COLOR_MAP = 0,
    GLOW_MAP = 4
};

static bool read_expression(const material_reader *reader, const reel_data_entry *entry,
                            const reel_data_value *value, expression *result) {
    if (value->token.kind == REEL_TOKEN_KIND_NUMBER) {
        *result = (expression){.constant = value->token.number};
        return true;
    }
    reel_staged_material *material = reader->material;
    reel_error cause;
    int place;
    if (expression_compile(&material->code, value->text, material->variables, result, &place,
                           &cause))
        return true;
    reel_data_value pointed = *value;
    pointed.token.column += place + (value->token.kind == REEL_TOKEN_KIND_STRING);
    return reel_data_fail(entry, &pointed, reader->error, "%s: %s", entry->name.text,
                          cause.message);
}

// A parameter comes before a colour of the same name.
static bool is_color_text(const material_reader *reader, const reel_data_value *value) {
    const char *name;
    float unused;
    for (int i = 0; (name = reel_staged_material_parameter(reader->material, i, &unused)); i++)
        if (strcmp(name, value->text) == 0)
            return false;
    return value->text[0] == '#' || color_text_read(value->text, (double[4]){0}, NULL);
}

static bool read_color(const material_reader *reader, const reel_data_entry *entry,
                       const reel_data_value *value, expression channels[4]) {
    double read[4];
    if (!color_text_read(value->text, read, NULL))
        return reel_data_fail(entry, value, reader->error,
                              "%s: '%s' is not a colour such as #ff8800", entry->name.text,
                              value->text);
    for (int i = 0; i < 4; i++)
        channels[i] = (expression){.constant = read[i]};
    return true;
}

// One value stands for both of a pair, and for a grey.
static bool read_numbers(const material_reader *reader, const reel_data_entry *entry,
                         const number_key *key, expression *numbers) {
    static const char *const wanted[] = {[1] = "one number",
                                         [2] = "one or two numbers",
                                         [4] = "a colour such as #ff8800 or 1 0.5 0"};
    int count = entry->value_count;
    if (count == 0 || count > key->size || (key->size == 4 && count == 2) || entry->block_end)
        return reel_data_fail(entry, NULL, reader->error, "%s: it takes %s%s", key->name,
                              wanted[key->size],
                              count > 1 ? "; an expression goes in double quotes" : "");
    if (key->size == 4 && count == 1 && is_color_text(reader, entry->values))
        return read_color(reader, entry, entry->values, numbers);
    for (int i = 0; i < count; i++)
        if (!read_expression(reader, entry, &entry->values[i], &numbers[i]))
            return false;
    for (int i = count; i < key->size; i++)
        numbers[i] = i == 3 ? (expression){.constant = 1} : numbers[0];
    return true;
}

static bool fail_file(const material_reader *reader, const reel_data_entry *entry,
                      const reel_data_value *value, const reel_error *cause) {
    return reel_data_fail(entry, value, reader->error, "%s: %s", entry->name.text, cause->message);
}

static bool read_image(const material_reader *reader, const reel_data_entry *entry,
                       const reel_data_value *value, bool is_color, int *index) {
    reel_staged_material *material = reader->material;
    char path[REEL_PATH_SIZE];
    reel_error cause;
    if (!reel_path_beside(reader->path, value->text, path, &cause))
        return fail_file(reader, entry, value, &cause);
    material_image image = {.path_hash = reel_hash_text(is_color, path), .is_color = is_color};
    for (*index = 0; *index < material->image_count; ++*index)
        if (material->images[*index].path_hash == image.path_hash)
            return true;
    image.pixels = reel_image_load(reader->source, path, &cause);
    if (!image.pixels)
        return fail_file(reader, entry, value, &cause);
    material->images[material->image_count++] = image;
    return true;
}

static bool check_file_entry(const material_reader *reader, const reel_data_entry *entry,
                             bool is_known) {
    if (is_known)
        return reel_data_fail(entry, NULL, reader->error,
                              "%s: the stage has one already; add another stage", entry->name.text);
    return (entry->value_count == 1 && !entry->block_end) ||
           reel_data_fail(entry, NULL, reader->error,
                          "%s: it takes one file name, in double quotes if that has spaces",
                          entry->name.text);
}

static bool read_shader(const material_reader *reader, const reel_data_entry *entry,
                        stage_shader *shader) {
    char path[REEL_PATH_SIZE];
    reel_bytes text = {0};
    reel_error cause;
    if (!check_file_entry(reader, entry, shader->path))
        return false;
    if (!reel_path_beside(reader->path, entry->values->text, path, &cause) ||
        !reel_source_read_at_most(reader->source, path, LARGEST_DATA_FILE, &text, &cause))
        return fail_file(reader, entry, entry->values, &cause);
    if (reel_text_normalize(&text))
        *shader = (stage_shader){strdup(path), strdup(text.data ? (const char *)text.data : "")};
    reel_bytes_free(&text);
    return (shader->path && shader->text) || reel_fail(reader->error, "%s: out of memory", path);
}

static bool check_input(const material_reader *reader, const material_stage *stage,
                        const reel_data_entry *entry, int count, int most) {
    if (!material_check_name(entry, reader->error))
        return false;
    const char *name = entry->values->text;
    bool is_taken = false;
    for (int i = 0; i < stage->uniform_count; i++)
        is_taken |= strcmp(stage->uniforms[i].name, name) == 0;
    for (int i = 0; i < stage->image_count; i++)
        is_taken |= strcmp(stage->image_names[i], name) == 0;
    if (is_taken)
        return reel_data_fail(entry, entry->values, reader->error, "%s: the name '%s' is taken",
                              entry->name.text, name);
    return count < most || reel_data_fail(entry, NULL, reader->error, "%s: a stage has up to %d",
                                          entry->name.text, most);
}

static bool read_uniform(const material_reader *reader, const reel_data_entry *entry,
                         material_stage *stage) {
    if (!check_input(reader, stage, entry, stage->uniform_count, MAX_STAGE_UNIFORMS))
        return false;
    const reel_data_value *values = entry->values + 1;
    int count = entry->value_count - 1;
    if (count < 1 || count > 4 || entry->block_end)
        return reel_data_fail(entry, NULL, reader->error,
                              "uniform: it takes a name, then a colour or one to four numbers");
    bool is_color = count == 1 && is_color_text(reader, values);
    stage_uniform *uniform = &stage->uniforms[stage->uniform_count++];
    *uniform = (stage_uniform){entry->values->text, count, is_color};
    if (is_color) {
        bool has_alpha = values->text[0] == '#' && (strlen(values->text) - 1) % 4 == 0;
        uniform->size = has_alpha ? 4 : 3;
        return read_color(reader, entry, values, uniform->values);
    }
    for (int i = 0; i < count; i++)
        if (!read_expression(reader, entry, &values[i], &uniform->values[i]))
            return false;
    return true;
}

static bool read_named_image(const material_reader *reader, const reel_data_entry *entry,
                             material_stage *stage) {
    if (!check_input(reader, stage, entry, stage->image_count, MAX_STAGE_IMAGES))
        return false;
    bool is_raw = entry->value_count == 3 && strcmp(entry->values[2].text, "raw") == 0;
    if ((entry->value_count != 2 && !is_raw) || entry->block_end)
        return reel_data_fail(entry, NULL, reader->error,
                              "image: it takes a name, a file name, and perhaps 'raw'");
    stage->image_names[stage->image_count] = entry->values->text;
    return read_image(reader, entry, &entry->values[1], !is_raw,
                      &stage->images[stage->image_count++]);
}

static bool read_entry(const material_reader *reader, const reel_data_entry *entry,
                       material_stage *stage) {
    for (const number_key *key = number_keys; key < number_keys + REEL_COUNT(number_keys); key++)
        if (reel_data_is(entry, key->name))
            return read_numbers(reader, entry, key, stage->numbers + key->first);
    for (int map = 0; map < STAGE_MAPS; map++)
        if (reel_data_is(entry, other_keys[map]))
            return check_file_entry(reader, entry, stage->maps[map] >= 0) &&
                   read_image(reader, entry, entry->values, map == COLOR_MAP || map == GLOW_MAP,
                              &stage->maps[map]);
    if (reel_data_is(entry, "shader"))
        return read_shader(reader, entry, &stage->surface_shader);
    if (reel_data_is(entry, "vertex_shader"))
        return read_shader(reader, entry, &stage->vertex_shader);
    if (reel_data_is(entry, "uniform"))
        return read_uniform(reader, entry, stage);
    return !reel_data_is(entry, "image") || read_named_image(reader, entry, stage);
}

static bool read_choices(const material_reader *reader, const reel_data_entry *block,
                         reel_stage_def *def) {
    const char *others[REEL_COUNT(number_keys) + REEL_COUNT(other_keys) + 1] = {0};
    memcpy(others, other_keys, sizeof other_keys);
    for (int i = 0; i < REEL_COUNT(number_keys); i++)
        others[REEL_COUNT(other_keys) + i] = number_keys[i].name;
    return reel_data_read(block, &(reel_data_target){&reel_stage_def_fields, def, others},
                          reader->error);
}

static void choose_defaults(material_stage *stage, bool is_first) {
    reel_stage_def *def = &stage->def;
    if (def->blend == REEL_STAGE_BLEND_AUTO && !(is_first && def->from_model))
        def->blend = is_first ? REEL_STAGE_BLEND_OPAQUE : REEL_STAGE_BLEND_ALPHA;
    bool shines = def->blend >= REEL_STAGE_BLEND_ADD || def->mirror || def->camera;
    if (def->light == REEL_STAGE_LIGHT_AUTO)
        def->light = shines ? REEL_STAGE_LIGHT_NONE : REEL_STAGE_LIGHT_FULL;
}

// A glow map shines as it is unless `glow` tints it.
static void fill_numbers(material_stage *stage, const reel_data_entry *block) {
    bool has_glow_map = false;
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next)
        has_glow_map |= reel_data_is(entry, other_keys[GLOW_MAP]);
    for (const number_key *key = number_keys; key < number_keys + REEL_COUNT(number_keys); key++)
        for (int i = 0; i < key->size; i++)
            stage->numbers[key->first + i].constant =
                key->first == STAGE_GLOW ? has_glow_map : key->absent;
}

static void name_shaders(material_stage *stage, const char *path, int index) {
    uint64_t version =
        reel_hash_text(reel_hash_text(0, stage->surface_shader.text), stage->vertex_shader.text);
    for (int i = 0; i < stage->uniform_count; i++)
        version = reel_hash_text(version + stage->uniforms[i].size, stage->uniforms[i].name);
    for (int i = 0; i < stage->image_count; i++)
        version = reel_hash_text(version, stage->image_names[i]);
    stage->shader_version = version;
    if (stage->surface_shader.text || stage->vertex_shader.text)
        stage->shader_name = reel_hash_text((uint64_t)index, path) | 1;
}

bool material_read_stage(const material_reader *reader, const reel_data_entry *block) {
    reel_staged_material *material = reader->material;
    if (!block->block_end || block->value_count > 1)
        return reel_data_fail(block, NULL, reader->error, "stage: a block in braces should follow");
    if (material->stage_count == MAX_STAGES)
        return reel_data_fail(block, NULL, reader->error, "a material has up to %d stages",
                              MAX_STAGES);
    int index = material->stage_count++;
    material_stage *stage = &material->stages[index];
    for (int map = 0; map < STAGE_MAPS; map++)
        stage->maps[map] = -1;
    fill_numbers(stage, block);
    if (!read_choices(reader, block, &stage->def))
        return false;
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next)
        if (!read_entry(reader, entry, stage))
            return false;
    if ((stage->maps[COLOR_MAP] >= 0) + stage->def.mirror + (stage->def.camera != NULL) > 1)
        return reel_data_fail(
            block, NULL, reader->error,
            "a stage shows one of a map, a mirror and a camera; add another stage");
    choose_defaults(stage, index == 0);
    name_shaders(stage, reader->path, index);
    return true;
}
