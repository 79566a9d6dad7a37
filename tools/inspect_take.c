// The facts of a take.
#include <inttypes.h>
#include <stdio.h>

#include <reel/take.h>

#include "inspect.h"

bool inspect_take(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_take *take = reel_take_load(options->path, error);
    if (!take)
        return false;
    reel_take_facts about = reel_take_describe(take);
    char digits[24];
    cJSON_AddNumberToObject(facts, "format", about.format);
    cJSON_AddNumberToObject(facts, "simulation_version", about.simulation_version);
    cJSON_AddStringToObject(facts, "game", about.world.folder);
    snprintf(digits, sizeof digits, "%" PRIu64, about.world.seed);
    cJSON_AddRawToObject(facts, "seed", digits);
    cJSON_AddNumberToObject(facts, "tick_rate", about.world.tick_rate);
    cJSON_AddNumberToObject(facts, "ticks", (double)about.last_tick);
    cJSON_AddBoolToObject(facts, "demo", about.world.demo);
    cJSON_AddBoolToObject(facts, "unsafe", about.world.unsafe);
    cJSON_AddBoolToObject(facts, "finished", about.ending == REEL_TAKE_ENDING_WHOLE);
    cJSON_AddBoolToObject(facts, "failed", about.ends_in_failure);
    cJSON *files = cJSON_AddArrayToObject(facts, "files");
    for (int i = 0; i < about.file_count; i++) {
        cJSON *file = cJSON_CreateObject();
        uint64_t hash;
        cJSON_AddStringToObject(file, "path", reel_take_file(take, i, &hash));
        snprintf(digits, sizeof digits, "%016" PRIx64, hash);
        cJSON_AddStringToObject(file, "hash", digits);
        cJSON_AddItemToArray(files, file);
    }
    bool is_sound =
        about.ending != REEL_TAKE_ENDING_DAMAGED || reel_fail(error, "%s", about.damage);
    reel_take_destroy(take);
    return is_sound;
}
