// `reel inspect`: prints what the engine's own loaders read from a file.
#include <stdio.h>
#include <string.h>

#include <reel/save.h>
#include <reel/staged_material.h>

#include "base/file_limits.h"
#include "inspect.h"
#include "inspect_map.h"
#include "inspect_sprites.h"
#include "words/inspect_words.h"

void inspect_add_rounded(cJSON *facts, const char *name, double number) {
    cJSON_AddNumberToObject(facts, name, round(number * 1e3) / 1e3);
}

static bool inspect_image(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_image *image = reel_image_load((reel_source){0}, options->path, error);
    if (!image)
        return false;
    bool opaque = true;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        opaque &= image->pixels[4 * i + 3] == 255;
    cJSON_AddNumberToObject(facts, "width", image->width);
    cJSON_AddNumberToObject(facts, "height", image->height);
    cJSON_AddBoolToObject(facts, "opaque", opaque);
    reel_image_destroy(image);
    return true;
}

static bool inspect_material(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_staged_material *material =
        reel_staged_material_load((reel_source){0}, options->path, error);
    if (!material)
        return false;
    cJSON_AddNumberToObject(facts, "stages", reel_staged_material_stage_count(material));
    cJSON *parameters = cJSON_AddObjectToObject(facts, "parameters");
    const char *name;
    float value;
    for (int i = 0; (name = reel_staged_material_parameter(material, i, &value)); i++)
        cJSON_AddNumberToObject(parameters, name, value);
    reel_staged_material_destroy(material);
    return true;
}

static bool inspect_save(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_bytes file;
    reel_save_summary summary;
    if (!reel_source_read_at_most((reel_source){0}, options->path, LARGEST_SAVE_FILE, &file, error))
        return false;
    bool is_good = reel_save_check(file.data, file.size, &summary, error) > 0;
    if (is_good) {
        cJSON_AddStringToObject(facts, "label", summary.label);
        cJSON_AddStringToObject(facts, "level", summary.level);
        cJSON_AddNumberToObject(facts, "time", summary.time);
        cJSON_AddNumberToObject(facts, "version", summary.version);
    }
    reel_bytes_free(&file);
    return is_good || reel_fail_within(error, "%s", options->path);
}

static const struct inspector {
    const char *extension, *kind;
    bool (*inspect)(const tool_options *options, cJSON *facts, reel_error *error);
} inspectors[] = {
    {".save", "saved game", inspect_save},
    {".terrain", "terrain", inspect_terrain},
    {".mega", "megatexture", inspect_megatexture},
    {".glb", "model", inspect_model},
    {".gltf", "model", inspect_model},
    {".md5mesh", "model", inspect_model},
    {".md5anim", "model", inspect_model},
    {".bvh", "model", inspect_model},
    {".fbx", "model", inspect_model},
    {".obj", "model", inspect_model},
    {".dae", "model", inspect_model},
    {".png", "image", inspect_image},
    {".jpg", "image", inspect_image},
    {".jpeg", "image", inspect_image},
    {".take", "take", inspect_take},
    {".tga", "image", inspect_image},
    {".material", "material", inspect_material},
    {".effect", "effect", inspect_effect},
    {".gui", "GUI", inspect_gui},
    {".mixer", "mixer", inspect_mixer},
    {".wav", "sound", inspect_sound},
    {".ogg", "sound", inspect_sound},
    {".opus", "sound", inspect_sound},
    {".flac", "sound", inspect_sound},
    {".mp3", "sound", inspect_sound},
    {".mid", "sound", inspect_sound},
    {".midi", "sound", inspect_sound},
    {".ttf", "font", inspect_font},
    {".otf", "font", inspect_font},
    {".ttc", "font", inspect_font},
    {".woff", "font", inspect_font},
    {".fnt", "font", inspect_font},
    {".bin", "font", inspect_font},
    {".xml", "font", inspect_font},
    {".sprites", "sprites", inspect_sprites},
    {".tmx", "map", inspect_map},
    {".tmj", "map", inspect_map},
    {".tsx", "map", inspect_map},
    {".tsj", "map", inspect_map},
    {".json", "map", inspect_map},
    {".weapon", "weapon", inspect_weapon},
    {".car", "car", inspect_car},
    {".track", "track", inspect_track},
    {".scene", "scene", inspect_scene},
    {".tiles", "tile recipe", inspect_tile_recipe},
    {".map", "isometric map", inspect_iso_map},
    {".reel", "data file", inspect_data},
    {".data", "data file", inspect_data},
    {".po", "translation", inspect_catalog},
    {".pot", "translation", inspect_catalog},
    {".csv", "sheet", inspect_workbook},
    {".tsv", "sheet", inspect_workbook},
    {".xlsx", "sheet", inspect_workbook},
};

static const struct inspector *find_inspector(const char *path, reel_error *error) {
    if (strncmp(path, "builtin:", strlen("builtin:")) == 0)
        path = "builtin.effect";
    reel_bytes known = {0};
    for (int i = 0; i < REEL_COUNT(inspectors); i++) {
        if (reel_path_has_extension(path, inspectors[i].extension)) {
            reel_bytes_free(&known);
            return &inspectors[i];
        }
        reel_bytes_print(&known, " %s", inspectors[i].extension);
    }
    reel_fail(error, "%s: not a kind of file that Reel reads; those end in%s", path,
              known.failed ? "" : (const char *)known.data);
    reel_bytes_free(&known);
    return NULL;
}

const char *inspect_kind(const char *path, reel_error *error) {
    const struct inspector *inspector = find_inspector(path, error);
    return inspector ? inspector->kind : NULL;
}

bool inspect_file(const tool_options *options, cJSON *facts, reel_error *error) {
    const struct inspector *inspector = find_inspector(options->path, error);
    return inspector && inspector->inspect(options, facts, error);
}

bool inspect_expect(const char *path, const char *kinds, const char *wanted, reel_error *error) {
    bool is_code = reel_path_has_extension(path, ".lua") || reel_path_has_extension(path, ".c");
    const char *kind = reel_folder_exists(path) ? "folder"
                       : is_code                ? "program"
                                                : inspect_kind(path, NULL);
    char listed[64];
    snprintf(listed, sizeof listed, "|%s|", kind ? kind : "");
    if (!kind || strstr(kinds, listed))
        return true;
    return reel_fail(error, "%s: is %s %s%s, and %s", path, strchr("aeiou", kind[0]) ? "an" : "a",
                     kind, strcmp(kind, "sprites") == 0 ? " file" : "", wanted);
}

static bool print_json(const cJSON *value) {
    char *text = cJSON_PrintUnformatted(value);
    if (text)
        fputs(text, stdout);
    cJSON_free(text);
    return text != NULL;
}

static bool print_value(const cJSON *value) {
    if (!cJSON_IsObject(value))
        return cJSON_IsString(value) ? fputs(value->valuestring, stdout) >= 0 : print_json(value);
    bool printed = true;
    for (const cJSON *member = value->child; member; member = member->next) {
        printf("%s%s ", member == value->child ? "" : ", ", member->string);
        printed &= print_json(member);
    }
    return printed;
}

// A fact a line, and a line for each item of a list of names or records.
static bool print_plainly(const cJSON *facts) {
    bool printed = true;
    for (const cJSON *fact = facts->child; fact; fact = fact->next) {
        printf("%s: ", fact->string);
        const cJSON *first = fact->child;
        if (cJSON_IsArray(fact) && (!first || cJSON_IsObject(first) || cJSON_IsString(first))) {
            printf("%d", cJSON_GetArraySize(fact));
            int index = 0;
            for (const cJSON *item = first; item; item = item->next) {
                printf("\n%4d  ", index++);
                printed &= print_value(item);
            }
        } else {
            printed &= print_value(fact);
        }
        putchar('\n');
    }
    return printed;
}

static bool print_facts(const cJSON *facts, bool as_json, reel_error *error) {
    bool printed = facts && (as_json ? print_json(facts) && puts("") >= 0 : print_plainly(facts));
    return (printed && fflush(stdout) == 0) || reel_fail(error, "the facts could not be written");
}

static int run_inspect(const tool_options *options) {
    reel_error error;
    const struct inspector *inspector = find_inspector(options->path, &error);
    if (!inspector)
        return tool_fail(&error);
    if (options->clip && strcmp(inspector->kind, "model") != 0) {
        fprintf(stderr, "reel inspect: only a model has clips for --clip\n");
        return TOOL_USAGE;
    }
    if (options->time >= 0 && !options->clip) {
        fprintf(stderr, "reel inspect: --time needs --clip\n");
        return TOOL_USAGE;
    }
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddStringToObject(facts, "kind", inspector->kind);
    bool done =
        inspector->inspect(options, facts, &error) && print_facts(facts, options->json, &error);
    cJSON_Delete(facts);
    return done ? TOOL_DONE : tool_fail(&error);
}

const tool_command command_inspect = {
    .name = "inspect",
    .operand = "FILE",
    .summary = "Prints the facts of a file that Reel reads",
    .flags = " --json --clip --time ",
    .run = run_inspect,
};
