// The facts of files of settings: cars, a game's settings, and any other file in the data syntax.
#include <string.h>
#include <strings.h>

#include <reel/data.h>
#include <reel/settings.h>
#include <reel/vehicle.h>

#include "inspect.h"
#include "reel_fields.h"

static void add_choice(cJSON *facts, const char *name, int value) {
    const reel_field *field = reel_fields_find(&reel_vehicle_def_fields, name, NULL);
    cJSON_AddStringToObject(facts, name, reel_choice_name(field->choices, value));
}

bool inspect_car(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_data *data = reel_data_load((reel_source){0}, options->path, error);
    reel_vehicle_def def = {0};
    reel_data_target target = {&reel_vehicle_def_fields, &def};
    bool is_good = data && reel_data_read(reel_data_root(data), &target, error) &&
                   (reel_fields_resolve(&reel_vehicle_def_fields, &def, error) ||
                    reel_fail_within(error, "%s", options->path));
    if (is_good) {
        cJSON_AddStringToObject(facts, "category", def.category);
        inspect_add_rounded(facts, "mass", def.mass);
        inspect_add_rounded(facts, "top_speed", def.top_speed);
        inspect_add_rounded(facts, "torque", def.torque);
        inspect_add_rounded(facts, "grip", def.grip);
        add_choice(facts, "drive", def.drive);
        add_choice(facts, "gearbox", def.gearbox);
        cJSON_AddNumberToObject(facts, "gears", def.gear_count);
    }
    reel_data_destroy(data);
    return is_good;
}

static bool describe_game(const char *path, cJSON *facts, reel_error *error) {
    char beside[REEL_PATH_SIZE], folder[REEL_PATH_SIZE];
    bool has_folder =
        reel_path_beside(path, ".", beside, error) && reel_path_absolute(beside, folder, error);
    reel_settings *settings = has_folder ? reel_settings_load(folder, error) : NULL;
    if (!settings)
        return false;
    const reel_settings_def *game = reel_settings_game(settings);
    cJSON_AddStringToObject(facts, "title", game->title);
    cJSON_AddStringToObject(facts, "id", game->id);
    cJSON_AddNumberToObject(facts, "tick_rate", game->tick_rate);
    reel_settings_destroy(settings);
    return true;
}

bool inspect_data(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_data *data = reel_data_load((reel_source){0}, options->path, error);
    if (!data)
        return false;
    cJSON *entries = cJSON_AddArrayToObject(facts, "entries");
    for (const reel_data_entry *entry = reel_data_root(data)->first; entry; entry = entry->next)
        cJSON_AddItemToArray(entries, cJSON_CreateString(entry->name.text));
    reel_data_destroy(data);
    const char *slash = strrchr(options->path, '/');
    return strcasecmp(slash ? slash + 1 : options->path, "game.reel") != 0 ||
           describe_game(options->path, facts, error);
}
