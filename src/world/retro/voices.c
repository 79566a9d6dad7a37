// The mixer's notes as voices of the world, so that they rewind, and obey the player's volumes.
#include "world/retro/retro.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SAMPLE_RATE = 18157,
};

static void define_sound(reel_world *world, const char *name, const reel_retro *machine,
                         const rom_sound *sound) {
    const uint8_t *bytes = retro_at(machine, sound->samples.first);
    float *samples = malloc(sound->samples.count * sizeof *samples);
    for (uint32_t i = 0; samples && i < sound->samples.count; i++)
        samples[i] = (float)(bytes[i] - 128) / 128;
    if (samples)
        reel_sound_define_samples(world, name, samples, (int)sound->samples.count, SAMPLE_RATE);
    else
        reel_world_fail(world, "out of memory");
    free(samples);
}

static reel_voice start_note(reel_world *world, const world_retro *retro, int index) {
    const retro_voice *voice = &retro->machine.mixer.voices[index];
    const rom_sound *sound = retro_at(&retro->machine, voice->heard_sound);
    char name[48];
    snprintf(name, sizeof name, "retro:%016" PRIx64 "-%" PRIu32, retro->art_hash,
             voice->heard_sound);
    if (world_asset_find(world, name) == WORLD_NONE)
        define_sound(world, name, &retro->machine, sound);
    reel_voice_def def = {.pitch = (float)voice->step / (1 << ROM_STEP_SHIFT),
                          .bus = index < MUSIC_VOICES ? REEL_BUS_MUSIC : REEL_BUS_EFFECTS,
                          .loop = sound->is_loop,
                          .persistent = true};
    return reel_sound_play(world, name, &def);
}

void world_retro_sound(reel_world *world, world_retro *retro) {
    for (int i = 0; i < VOICES; i++) {
        const retro_voice *voice = &retro->machine.mixer.voices[i];
        bool is_new = voice->serial != retro->serials[i];
        retro->serials[i] = voice->serial;
        if (is_new || !voice->heard_sound)
            reel_voice_stop(world, retro->voices[i], 0);
        if (is_new && voice->heard_sound)
            retro->voices[i] = start_note(world, retro, i);
        // A voice at full volume fills half of the mixer's range.
        reel_voice_set_volume(world, retro->voices[i],
                              (float)voice->heard_volume / (2 * ROM_FULL_VOLUME));
    }
}
