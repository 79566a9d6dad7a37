// Files, and the values in them. XML has only text, so each kind of value may come as text.
#include "tiled.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/data.h>

#include "asset/json_limits.h"
#include "base/file_limits.h"

bool tiled_fail(tiled_reader *reader, const cJSON *json, const char *format, ...) {
    if (reader->failed)
        return false;
    reader->failed = true;
    char cause[sizeof(reel_error) / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *name = tiled_text(json, "name", ""), *place = tiled_text(json, "@place", "");
    return reel_fail(reader->error, "%s%s: %s%.80s%s%s", reader->path, place, *name ? "'" : "",
                     name, *name ? "': " : "", cause);
}

static cJSON *parse_json(tiled_reader *reader, const char *text) {
    if (!json_check_limits(text, strlen(text), reader->error)) {
        reader->failed = !reel_fail_within(reader->error, "%s", reader->path);
        return NULL;
    }
    const char *end = text;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    int line = 1;
    for (const char *at = text; !root && at < end; at++)
        line += *at == '\n';
    if (!root)
        reader->failed = !reel_fail(reader->error, "%s:%d: the JSON is not valid, or is cut off",
                                    reader->path, line);
    return root;
}

cJSON *tiled_open(tiled_reader *reader, const char *path) {
    reel_bytes file = {0};
    reader->path = path;
    if (reader->failed ||
        !reel_source_read_at_most(reader->source, path, LARGEST_TEXT_FILE, &file, reader->error)) {
        reader->failed = true;
        return NULL;
    }
    const char *text = reel_text_normalize(&file) && file.data ? (const char *)file.data : "";
    char first = text[strspn(text, " \t\n")];
    cJSON *root = first == '<'   ? tiled_parse_xml(reader, text)
                  : first == '{' ? parse_json(reader, text)
                                 : NULL;
    if (!root)
        tiled_fail(reader, NULL, "this is neither the XML nor the JSON that Tiled writes");
    reel_bytes_free(&file);
    return root;
}

void *tiled_alloc(tiled_reader *reader, size_t count, size_t item_size) {
    void *block =
        reader->failed ? NULL : reel_arena_alloc(reader->map->memory, count * item_size + 1);
    if (!block)
        tiled_fail(reader, NULL, "the map takes more than %zu MiB of memory",
                   reel_arena_capacity(reader->map->memory) >> 20);
    return block;
}

const char *tiled_keep(tiled_reader *reader, const char *text) {
    char *kept = *text ? tiled_alloc(reader, strlen(text), 1) : NULL;
    return kept ? memcpy(kept, text, strlen(text) + 1) : "";
}

const cJSON *tiled_member(const cJSON *json, const char *key) {
    return cJSON_IsObject(json) ? cJSON_GetObjectItemCaseSensitive(json, key) : NULL;
}

const char *tiled_text(const cJSON *json, const char *key, const char *fallback) {
    const cJSON *member = tiled_member(json, key);
    return cJSON_IsString(member) ? member->valuestring : fallback;
}

// The data syntax reads numbers the same way in every locale.
static bool read_number(const cJSON *value, double *number) {
    reel_lexer lexer = {"", cJSON_IsString(value) ? value->valuestring : ""};
    reel_token token = {0};
    bool is_text = reel_lexer_next(&lexer, &token, NULL) && token.kind == REEL_TOKEN_KIND_NUMBER &&
                   !*lexer.text;
    *number = is_text ? token.number : value->valuedouble;
    return is_text || cJSON_IsNumber(value);
}

double tiled_number(tiled_reader *reader, const cJSON *json, const char *key, double fallback) {
    const cJSON *member = tiled_member(json, key);
    double number = fallback;
    if (member && !(read_number(member, &number) && fabs(number) <= UINT32_MAX))
        tiled_fail(reader, json, "%s is not a number, or is too large", key);
    return reader->failed ? fallback : number;
}

int tiled_integer(tiled_reader *reader, const cJSON *json, const char *key, int fallback, int low,
                  int high) {
    double number = tiled_number(reader, json, key, fallback);
    if (number >= low && number <= high && number == floor(number))
        return (int)number;
    tiled_fail(reader, json, "%s must be a whole number from %d to %d", key, low, high);
    return low;
}

reel_vec2 tiled_pair(tiled_reader *reader, const cJSON *json, const char *x, const char *y,
                     float fallback) {
    float first = (float)tiled_number(reader, json, x, fallback);
    return (reel_vec2){first, (float)tiled_number(reader, json, y, fallback)};
}

bool tiled_flag(const cJSON *json, const char *key, bool fallback) {
    const cJSON *member = tiled_member(json, key);
    if (cJSON_IsString(member))
        reel_data_flag(&(reel_data_value){.text = member->valuestring}, &fallback);
    return cJSON_IsBool(member) ? cJSON_IsTrue(member) : fallback;
}

// Alpha comes first, if it is there.
reel_color tiled_color(tiled_reader *reader, const cJSON *json, const char *key,
                       reel_color fallback) {
    const char *text = tiled_text(json, key, "");
    text += *text == '#';
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (*text && (text[length] || (length != 6 && length != 8)))
        tiled_fail(reader, json, "%s is not a colour", key);
    if (!*text || reader->failed)
        return fallback;
    uint32_t bits = (uint32_t)strtoul(text, NULL, 16);
    reel_color color = reel_rgb(bits);
    color.a = length == 8 ? (float)(bits >> 24) / 255 : 1;
    return color;
}

const char *tiled_path(tiled_reader *reader, const cJSON *json, const char *key) {
    const char *name = tiled_text(json, key, "");
    char path[REEL_PATH_SIZE];
    reel_error cause;
    if (!*name)
        return NULL;
    if (reel_path_beside(reader->path, name, path, &cause))
        return tiled_keep(reader, path);
    tiled_fail(reader, json, "%s", cause.message);
    return NULL;
}

reel_tile_image tiled_image(tiled_reader *reader, const cJSON *json) {
    const char *path = tiled_path(reader, json, "image");
    return (reel_tile_image){path, tiled_color(reader, json, "transparentcolor", (reel_color){0})};
}

static void add_value(tiled_reader *reader, const char *name, const cJSON *value, const char *type,
                      reel_bytes *list);

static void add_properties(tiled_reader *reader, const char *prefix, const cJSON *all,
                           reel_bytes *list) {
    TILED_EACH (item, all) {
        // The members of a class are plain values in JSON, as were all properties before Tiled 1.2.
        bool is_plain = cJSON_IsObject(all);
        const cJSON *value = is_plain ? item : tiled_member(item, "value");
        const cJSON *members = is_plain ? NULL : tiled_member(item, "properties");
        char name[256];
        snprintf(name, sizeof name, "%.120s%s%.120s", prefix, *prefix ? "." : "",
                 is_plain ? item->string : tiled_text(item, "name", ""));
        if (members || cJSON_IsObject(value))
            add_properties(reader, name, members ? members : value, list);
        else
            add_value(reader, name, value ? value : tiled_member(item, "text"),
                      tiled_text(item, "type", ""), list);
    }
}

static void add_value(tiled_reader *reader, const char *name, const cJSON *value, const char *type,
                      reel_bytes *list) {
    reel_tile_property made = {tiled_keep(reader, name), cJSON_IsTrue(value) ? "true" : "false"};
    bool is_numeric = !strcmp(type, "int") || !strcmp(type, "float") || !strcmp(type, "object");
    made.is_number = value && (is_numeric || cJSON_IsNumber(value)) &&
                     read_number(value, &made.number) && isfinite(made.number);
    reel_bytes digits = {0};
    if (made.is_number)
        reel_data_print_number(&digits, made.number, false);
    if (!cJSON_IsBool(value))
        made.text = tiled_keep(reader, digits.data             ? (const char *)digits.data
                                       : cJSON_IsString(value) ? value->valuestring
                                                               : "");
    reel_bytes_append(list, &made, sizeof made);
    reel_bytes_free(&digits);
}

reel_tile_label tiled_label(tiled_reader *reader, const cJSON *json, reel_tile_label base) {
    const char *name = tiled_text(json, "name", "");
    // Tiles and objects have a "type" in most versions. What else has one has "class" besides.
    const char *kind = tiled_text(json, "class", base.kind ? tiled_text(json, "type", "") : "");
    reel_tile_label label = base;
    label.name = *name || !base.name ? tiled_keep(reader, name) : base.name;
    label.kind = *kind || !base.kind ? tiled_keep(reader, kind) : base.kind;
    if (!tiled_member(json, "properties"))
        return label;
    reel_bytes list = {0};
    reel_bytes_append(&list, base.properties, base.property_count * sizeof *base.properties);
    add_properties(reader, "", tiled_member(json, "properties"), &list);
    if (list.failed)
        tiled_fail(reader, NULL, "out of memory");
    void *kept = tiled_alloc(reader, list.size, 1);
    if (kept && list.size) {
        label.properties = memcpy(kept, list.data, list.size);
        label.property_count = (int)(list.size / sizeof *label.properties);
    }
    reel_bytes_free(&list);
    return label;
}
