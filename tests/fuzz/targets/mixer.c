// Mixers, run on a model with the clips Nod and Wave.
#include "fuzz.h"

#include <reel/anim.h>
#include <reel/mixer.h>

static const reel_rig *stand_in_rig(void) {
    static reel_model *model;
    static reel_rig *rig;
    if (!rig) {
        model = reel_model_load(fuzz_source("", (const uint8_t *)"", 0), "a.glb", NULL);
        rig = reel_rig_create(model, NULL);
    }
    return rig;
}

static void run(reel_mix *mix, const reel_mixer_def *def) {
    for (int step = 0; step < 6; step++) {
        for (int i = 0; i < def->parameter_count; i++) {
            int parameter = reel_mix_find_parameter(mix, def->parameters[i].name, NULL);
            reel_mix_set_parameter(mix, parameter, (float)((step + i) % 3) * 0.7f);
        }
        reel_mix_advance(mix, 0.4f);
        reel_mix_travel(mix);
    }
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    const reel_rig *rig = stand_in_rig();
    reel_data *document = reel_data_parse("a.mixer", data, size, error);
    if (!document)
        return false;
    reel_arena *arena = reel_arena_create(64 << 20, NULL);
    reel_mixer_def def = {0};
    reel_mixer *mixer = reel_mixer_read(document, arena, &def, error)
                            ? reel_mixer_create(rig, &def, arena, error)
                            : NULL;
    reel_mix *mix = mixer ? reel_mix_create(rig, mixer, arena, error) : NULL;
    if (mix)
        run(mix, &def);
    reel_arena_destroy(arena);
    reel_data_destroy(document);
    return mix != NULL;
}

const fuzz_target fuzz_mixer = {
    read_input, .fields = {&reel_mixer_def_fields, &reel_motion_def_fields, &reel_motion_def_fields,
                           &reel_transition_def_fields, &reel_layer_def_fields,
                           &reel_parameter_def_fields, &reel_blend_point_def_fields}};
