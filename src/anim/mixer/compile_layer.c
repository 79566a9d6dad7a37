// Makes a layer ready: the weights of its bones, and its state machine.
#include <string.h>

#include "anim/internal.h"
#include "mixer.h"
#include "reel_fields.h"

static bool weigh_bones(const reel_rig *rig, reel_bone_weight_def def, float *mask,
                        reel_error *error) {
    if (!reel_fields_resolve(&reel_bone_weight_def_fields, &def, error))
        return false;
    int top = reel_rig_require_node(rig, def.bone, error);
    int end = def.alone ? top + 1 : rig->model->node_count;
    for (int node = top; top >= 0 && node < end; node++)
        if (reel_rig_is_within(rig, node, top))
            mask[node] = def.weight;
    return top >= 0;
}

static bool compile_mask(reel_mixer *mixer, const reel_layer_def *def, anim_layer *layer,
                         reel_error *error) {
    if (!is_named(def->part) && def->bone_count == 0)
        return true;
    layer->mask = mixer_alloc(mixer, mixer->rig->model->node_count, sizeof(float), error);
    return layer->mask &&
           (!is_named(def->part) ||
            weigh_bones(mixer->rig, (reel_bone_weight_def){def->part}, layer->mask, error));
}

static bool find_state(const reel_mixer *mixer, const char *name, int *motion, reel_error *error) {
    *motion = mixer_find_motion(mixer, name, error);
    return *motion >= 0 || (name && strcmp(name, "rest") == 0);
}

static bool compile_transition(reel_mixer *mixer, reel_transition_def def,
                               anim_transition *transition, reel_error *error) {
    if (!reel_fields_resolve(&reel_transition_def_fields, &def, error))
        return false;
    if (!is_named(def.to))
        return reel_fail(error, "a transition needs a motion to go to");
    transition->from = ANY_MOTION;
    transition->play = (reel_play_def){def.fade, 1, def.start, def.once, def.restart, def.in_step};
    return (!is_named(def.from) || find_state(mixer, def.from, &transition->from, error)) &&
           find_state(mixer, def.to, &transition->to, error) &&
           mixer_compile_condition(mixer, def.when, transition, error);
}

static bool compile_settings(reel_mixer *mixer, reel_layer_def def, anim_layer *layer,
                             reel_error *error) {
    if (!reel_fields_resolve(&reel_layer_def_fields, &def, error))
        return false;
    *layer = (anim_layer){.name = def.name ? def.name : "",
                          .link = {REEL_REST_POSE},
                          .weight = def.weight,
                          .reference = NO_INDEX,
                          .moving_bones = def.moving_bones,
                          .additive = def.additive,
                          .steady = def.steady,
                          .transition_count = def.transition_count};
    if (is_named(def.reference)) {
        int reference = mixer_find_motion(mixer, def.reference, error);
        if (reference < 0)
            return false;
        layer->reference = anim_motion_at(mixer, reference)->first_clip;
    }
    layer->transitions =
        mixer_alloc(mixer, def.transition_count, sizeof *layer->transitions, error);
    return layer->transitions &&
           (!is_named(def.motion) || find_state(mixer, def.motion, &layer->link.motion, error)) &&
           mixer_optional_parameter(mixer, def.weight_by, &layer->weight_by, error) &&
           compile_mask(mixer, &def, layer, error);
}

bool mixer_compile_layer(reel_mixer *mixer, const reel_layer_def *def, anim_layer *layer,
                         reel_error *error) {
    if (!compile_settings(mixer, *def, layer, error))
        return mixer_blame(error, def->place, "layer", def->name);
    for (int i = 0; i < def->bone_count; i++)
        if (!weigh_bones(mixer->rig, def->bones[i], layer->mask, error))
            return mixer_blame(error, def->bones[i].place, "layer", def->name);
    for (int i = 0; i < def->transition_count; i++) {
        const reel_transition_def *transition = &def->transitions[i];
        if (!compile_transition(mixer, *transition, &layer->transitions[i], error))
            return mixer_blame(error, transition->place, "transition to", transition->to);
    }
    return true;
}
