// The facts of an effect.
#include <reel/effect_data.h>

#include "inspect.h"

bool inspect_effect(const tool_options *options, cJSON *facts, reel_error *error) {
    reel_effect_data *effect = reel_effect_data_load((reel_source){0}, options->path, error);
    if (!effect)
        return false;
    cJSON_AddNumberToObject(facts, "emitters", effect->def.emitter_count);
    cJSON_AddNumberToObject(facts, "decals", effect->def.decal_count);
    cJSON_AddNumberToObject(facts, "lights", effect->def.light_count);
    cJSON_AddNumberToObject(facts, "sounds", effect->def.sound_count);
    cJSON_AddBoolToObject(facts, "endless", effect->is_endless);
    if (!effect->is_endless)
        cJSON_AddNumberToObject(facts, "seconds", round(effect->length * 1e3) / 1e3);
    const char *text = reel_effect_builtin_text(options->path);
    if (text)
        cJSON_AddStringToObject(facts, "text", text);
    reel_effect_data_destroy(effect);
    return true;
}
