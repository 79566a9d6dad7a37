// `reel cars export` and `reel cars import`: all of a game's cars to one sheet, and back.
#include "cars.h"

#include <stdio.h>
#include <string.h>

#include <reel/hash.h>

#include "../tool.h"
#include "reel_fields.h"

typedef struct cars_options {
    const char *sheet;
    bool decimal_comma;
} cars_options;

static int finish(car_list *cars, bool is_done, const reel_error *error) {
    cars_free(cars);
    return is_done ? TOOL_DONE : tool_fail(error);
}

static bool names_a_sheet(const cars_options *own) {
    if (!own->sheet)
        fputs("reel cars: --sheet names the CSV file\n", stderr);
    return own->sheet != NULL;
}

// A slip such as `--sheet fast.car` must not cost the user that file.
static bool may_write(const char *sheet, reel_error *error) {
    return reel_path_has_extension(sheet, ".csv") || !reel_file_exists(sheet) ||
           reel_fail(error, "%s: is not a .csv file, so it is not overwritten", sheet);
}

static int run_export(const tool_options *options) {
    const cars_options *own = options->own;
    if (!names_a_sheet(own))
        return TOOL_USAGE;
    car_list cars = {0};
    reel_csv_writer writer = {own->decimal_comma ? ';' : ',', own->decimal_comma};
    reel_error error;
    bool is_done = may_write(own->sheet, &error) && cars_open_all(&cars, options->path, &error);
    if (is_done) {
        cars_write_sheet(&cars, &writer);
        is_done = reel_csv_save(&writer, own->sheet, &error);
    }
    if (is_done)
        printf("%d car%s in %s\n", cars.count, cars.count == 1 ? "" : "s", own->sheet);
    reel_bytes_free(&writer.text);
    return finish(&cars, is_done, &error);
}

// Gives each angle that is about to get a line a unit, which writing its value then keeps.
static bool add_units(car *changed, reel_error *error) {
    const reel_fields *fields = &reel_vehicle_def_fields;
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        char values[32];
        snprintf(values, sizeof values, "0 %s", cars_usual_unit(field));
        if (field->unit && strcmp(field->unit, cars_usual_unit(field)) != 0 &&
            !reel_data_find(changed->data, field->name) &&
            memcmp((const char *)&changed->def + field->offset,
                   (const char *)fields->defaults + field->offset, field->size) != 0 &&
            !reel_data_set(changed->data, field->name, values, error))
            return false;
    }
    return true;
}

// Leaves a document only for the cars that differ from their files.
static bool rewrite(car *changed, reel_error *error) {
    uint64_t before = reel_hash_text(0, reel_data_text(changed->data));
    if (!add_units(changed, error) ||
        !reel_data_write(changed->data, "", &reel_vehicle_def_fields, &changed->def, error))
        return false;
    if (reel_hash_text(0, reel_data_text(changed->data)) == before &&
        reel_file_exists(changed->path)) {
        reel_data_destroy(changed->data);
        changed->data = NULL;
    }
    return true;
}

static bool save_changes(car_list *cars, reel_error *error) {
    int changes = 0;
    for (int i = 0; i < cars->count; i++)
        if (!rewrite(&cars->items[i], error))
            return false;
    for (int i = 0; i < cars->count; i++) {
        const car *changed = &cars->items[i];
        if (!changed->data)
            continue;
        const char *verb = reel_file_exists(changed->path) ? "changed" : "made";
        if (!reel_data_save(changed->data, changed->path, error))
            return false;
        printf("%s %s%s\n", verb, changed->name, CAR_EXTENSION);
        changes++;
    }
    printf("%d of %d cars changed\n", changes, cars->count);
    return true;
}

static int run_import(const tool_options *options) {
    const cars_options *own = options->own;
    if (!names_a_sheet(own))
        return TOOL_USAGE;
    car_list cars = {0};
    reel_error error;
    bool has_folder = reel_folder_exists(options->path) ||
                      reel_fail(&error, "%s: is not a folder", options->path);
    reel_csv *sheet = has_folder ? reel_csv_load((reel_source){0}, own->sheet, 0, &error) : NULL;
    bool is_done = sheet && cars_read_sheet(&cars, options->path, sheet, &error) &&
                   save_changes(&cars, &error);
    reel_csv_destroy(sheet);
    return finish(&cars, is_done, &error);
}

const tool_command command_cars_export = {
    .name = "cars export",
    .operand = "DIR",
    .summary = "Writes a game's cars to one CSV sheet",
    .flags = " ",
    .run = run_export,
    .own_flags =
        (const tool_flag[]){
            {"--sheet", "F.csv", FLAG_TEXT, offsetof(cars_options, sheet), "the sheet to write"},
            {"--decimal-comma", "", FLAG_SWITCH, offsetof(cars_options, decimal_comma),
             "writes 0,5 and semicolons"},
            {0}},
    .own_defaults = &(const cars_options){0},
    .own_size = sizeof(cars_options),
};

const tool_command command_cars_import = {
    .name = "cars import",
    .operand = "DIR",
    .summary = "Makes a game's cars what such a sheet says",
    .flags = " ",
    .run = run_import,
    .own_flags = (const tool_flag[]){{"--sheet", "F.csv", FLAG_TEXT, offsetof(cars_options, sheet),
                                      "the sheet to read"},
                                     {0}},
    .own_defaults = &(const cars_options){0},
    .own_size = sizeof(cars_options),
};
