// Gives OpenAL's reverbs the two kinds of place that the listener is most inside.
#include "audio/audio.h"

#include <efx-presets.h>

static const EFXEAXREVERBPROPERTIES presets[] = {
    [REEL_REVERB_ROOM] = EFX_REVERB_PRESET_ROOM,
    [REEL_REVERB_CORRIDOR] = EFX_REVERB_PRESET_STONECORRIDOR,
    [REEL_REVERB_HALL] = EFX_REVERB_PRESET_CONCERTHALL,
    [REEL_REVERB_CAVE] = EFX_REVERB_PRESET_CAVE,
    [REEL_REVERB_ARENA] = EFX_REVERB_PRESET_ARENA,
    [REEL_REVERB_HANGAR] = EFX_REVERB_PRESET_HANGAR,
    [REEL_REVERB_TUNNEL] = EFX_REVERB_PRESET_DRIVING_TUNNEL,
    [REEL_REVERB_STREET] = EFX_REVERB_PRESET_CITY_STREETS,
    [REEL_REVERB_FOREST] = EFX_REVERB_PRESET_FOREST,
    [REEL_REVERB_MOUNTAINS] = EFX_REVERB_PRESET_OUTDOORS_VALLEY,
    [REEL_REVERB_UNDERWATER] = EFX_REVERB_PRESET_UNDERWATER,
};

enum {
    KINDS = REEL_COUNT(presets)
};

static void load_preset(const audio_output *output, audio_reverb *reverb, reel_reverb kind) {
    const EFXEAXREVERBPROPERTIES *preset = &presets[kind];
    const struct {
        ALenum name;
        float value;
    } settings[] = {{AL_EAXREVERB_DENSITY, preset->flDensity},
                    {AL_EAXREVERB_DIFFUSION, preset->flDiffusion},
                    {AL_EAXREVERB_GAIN, preset->flGain},
                    {AL_EAXREVERB_GAINHF, preset->flGainHF},
                    {AL_EAXREVERB_GAINLF, preset->flGainLF},
                    {AL_EAXREVERB_DECAY_TIME, preset->flDecayTime},
                    {AL_EAXREVERB_DECAY_HFRATIO, preset->flDecayHFRatio},
                    {AL_EAXREVERB_DECAY_LFRATIO, preset->flDecayLFRatio},
                    {AL_EAXREVERB_REFLECTIONS_GAIN, preset->flReflectionsGain},
                    {AL_EAXREVERB_REFLECTIONS_DELAY, preset->flReflectionsDelay},
                    {AL_EAXREVERB_LATE_REVERB_GAIN, preset->flLateReverbGain},
                    {AL_EAXREVERB_LATE_REVERB_DELAY, preset->flLateReverbDelay},
                    {AL_EAXREVERB_ECHO_TIME, preset->flEchoTime},
                    {AL_EAXREVERB_ECHO_DEPTH, preset->flEchoDepth},
                    {AL_EAXREVERB_MODULATION_TIME, preset->flModulationTime},
                    {AL_EAXREVERB_MODULATION_DEPTH, preset->flModulationDepth},
                    {AL_EAXREVERB_HFREFERENCE, preset->flHFReference},
                    {AL_EAXREVERB_LFREFERENCE, preset->flLFReference}};
    for (int i = 0; i < REEL_COUNT(settings); i++)
        alEffectf(output->effect, settings[i].name, settings[i].value);
    alEffecti(output->effect, AL_EAXREVERB_DECAY_HFLIMIT, preset->iDecayHFLimit);
    alAuxiliaryEffectSloti(reverb->slot, AL_EFFECTSLOT_EFFECT, (ALint)output->effect);
    reverb->kind = kind;
}

static void weigh_kinds(const reel_soundscape *scape, reel_vec3 listener, float *gains) {
    float uncovered = 1;
    for (int i = scape->zone_count - 1; i >= 0; i--) {
        const reel_sound_zone_def *zone = &scape->zones[i];
        if (zone->reverb == REEL_REVERB_NONE)
            continue;
        float weight = space_zone_weight(zone, listener);
        gains[zone->reverb] += weight * uncovered * zone->reverb_volume;
        uncovered *= 1 - weight;
    }
}

static bool is_loaded(const audio_output *output, int kind) {
    for (int i = 0; i < AUDIO_REVERBS; i++)
        if ((int)output->reverbs[i].kind == kind)
            return true;
    return false;
}

// The loudest kind that is missing takes the place of the quietest, if it is louder.
static void load_loudest(audio_output *output, const float *gains) {
    int loudest = REEL_REVERB_NONE;
    for (int kind = 0; kind < KINDS; kind++)
        if (gains[kind] > gains[loudest] && !is_loaded(output, kind))
            loudest = kind;
    audio_reverb *quietest = output->reverbs;
    for (int i = 1; i < AUDIO_REVERBS; i++)
        if (gains[output->reverbs[i].kind] < gains[quietest->kind])
            quietest = &output->reverbs[i];
    if (gains[loudest] > gains[quietest->kind])
        load_preset(output, quietest, loudest);
}

void reverb_update(audio_output *output, const reel_soundscape *scape, reel_vec3 listener) {
    float gains[KINDS] = {0};
    weigh_kinds(scape, listener, gains);
    load_loudest(output, gains);
    for (int i = 0; i < AUDIO_REVERBS; i++) {
        audio_reverb *reverb = &output->reverbs[i];
        if (reverb->kind == REEL_REVERB_NONE)
            continue;
        float gain = reel_min(gains[reverb->kind], 1);
        alAuxiliaryEffectSlotf(reverb->slot, AL_EFFECTSLOT_GAIN, gain);
        // A reverb costs as much when it is silent.
        if (gain == 0 && reverb->gain == 0) {
            alAuxiliaryEffectSloti(reverb->slot, AL_EFFECTSLOT_EFFECT, AL_EFFECT_NULL);
            reverb->kind = REEL_REVERB_NONE;
        }
        reverb->gain = gain;
    }
}
