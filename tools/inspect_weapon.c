// The facts of a weapon.
#include <reel/data.h>
#include <reel/weapon.h>

#include "inspect.h"
#include "reel_fields.h"
#include "world/weapons/parts.h"

#define READING_ROOM ((size_t)64 << 20)

bool inspect_weapon(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_data *data = reel_data_load((reel_source){0}, options->path, error);
    reel_arena *arena = data ? reel_arena_create(READING_ROOM, error) : NULL;
    reel_weapon_def def = {0};
    reel_data_target target = {.fields = &reel_weapon_def_fields, .def = &def, .arena = arena};
    bool is_good = arena && reel_data_read(reel_data_root(data), &target, error) &&
                   weapon_check_parts(&def, data, error) &&
                   reel_fields_resolve(&reel_weapon_def_fields, &def, error);
    if (is_good) {
        double shot = ((double)def.damage + def.splash.damage) * def.pellets;
        cJSON_AddStringToObject(facts, "title", def.title ? def.title : "");
        cJSON_AddBoolToObject(facts, "projectile", def.projectile.speed > 0);
        cJSON_AddNumberToObject(facts, "clip", def.clip);
        inspect_add_rounded(facts, "damage_a_shot", shot);
        inspect_add_rounded(facts, "damage_a_second", shot * def.rate);
        cJSON_AddNumberToObject(facts, "impacts", def.impact_count);
    }
    reel_arena_destroy(arena);
    reel_data_destroy(data);
    return is_good;
}
