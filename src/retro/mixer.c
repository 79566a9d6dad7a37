// Songs, effects, and mixing them into a frame of signed bytes.
#include "machine.h"

enum {
    // Two voices at full volume fill the output's range.
    OUTPUT_SHIFT = 6,
    SILENT_VOLUME = 256,
};

static void strike(reel_retro *retro, retro_voice *voice, uint32_t sound, uint32_t step) {
    const rom_sound *found = retro_at(retro, sound);
    *voice = (retro_voice){
        .sound = sound, .step = step, .volume = found->volume, .serial = voice->serial + 1};
}

// It takes the voice that plays the same sound, or a silent one, or the one that has played longer.
void reel_retro_play(reel_retro *retro, reel_retro_asset sound) {
    const rom_sound *found = retro_asset(retro, sound, ROM_SOUND);
    if (!found)
        return;
    uint32_t offset = (uint32_t)((const uint8_t *)found - retro->rom);
    retro_voice *first = &retro->mixer.voices[MUSIC_VOICES], *second = first + 1;
    bool takes_first = first->sound == offset ||
                       (second->sound != offset &&
                        (!first->sound || (second->sound && first->position >= second->position)));
    strike(retro, takes_first ? first : second, offset, 1 << ROM_STEP_SHIFT);
}

void reel_retro_music(reel_retro *retro, reel_retro_asset song) {
    retro_mixer *mixer = &retro->mixer;
    if (song == mixer->song || (song && !retro_asset(retro, song, ROM_SONG)))
        return;
    mixer->song = song;
    mixer->frame = mixer->next_note = 0;
    for (int i = 0; i < MUSIC_VOICES; i++)
        mixer->voices[i].is_released = true;
}

static void play_song(reel_retro *retro, const rom_song *song) {
    retro_mixer *mixer = &retro->mixer;
    const rom_note *notes = retro_at(retro, song->notes.first);
    for (; mixer->next_note < song->notes.count; mixer->next_note++) {
        const rom_note *note = &notes[mixer->next_note];
        if (note->frame > mixer->frame)
            break;
        if (note->sound)
            strike(retro, &mixer->voices[note->voice], note->sound, note->step);
        else
            mixer->voices[note->voice].is_released = true;
    }
    if (mixer->frame < song->frames)
        mixer->frame++;
    if (mixer->frame == song->frames && !song->is_once)
        mixer->frame = mixer->next_note = 0;
}

// Two samples share a word and a multiplication: eight voices of 255 x 32 fit in 16 bits.
RETRO_FAST static void add_voice(uint32_t *sums, const uint8_t *samples, uint32_t position,
                                 uint32_t step, uint32_t volume) {
    for (const uint32_t *end = sums + PICTURE_SAMPLES / 2; sums < end; sums += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            uint32_t pair = samples[position >> ROM_STEP_SHIFT];
            position += step;
            pair |= (uint32_t)samples[position >> ROM_STEP_SHIFT] << 16;
            position += step;
            sums[i] += pair * volume;
        }
    }
}

RETRO_FAST static void write_output(int8_t *output, const uint32_t *sums, int middle) {
    for (const uint32_t *end = sums + PICTURE_SAMPLES / 2; sums < end; sums++) {
        int first = ((int)(*sums & 0xffff) - middle) >> OUTPUT_SHIFT;
        int second = ((int)(*sums >> 16) - middle) >> OUTPUT_SHIFT;
        if ((unsigned)((first + 128) | (second + 128)) > 255) {
            first = retro_clamp(first, INT8_MIN, INT8_MAX);
            second = retro_clamp(second, INT8_MIN, INT8_MAX);
        }
        *output++ = (int8_t)first;
        *output++ = (int8_t)second;
    }
}

static void advance(retro_voice *voice, const rom_sound *sound) {
    uint32_t end = sound->samples.count << ROM_STEP_SHIFT;
    voice->position += voice->step * PICTURE_SAMPLES;
    voice->volume = voice->volume * (voice->is_released ? sound->release : sound->sustain) >> 8;
    if (voice->position >= end && sound->is_loop)
        voice->position %= end;
    if (voice->position >= end || voice->volume < SILENT_VOLUME)
        voice->sound = 0;
}

void mixer_finish(reel_retro *retro) {
    if (retro->mixer.song)
        play_song(retro, retro_asset(retro, retro->mixer.song, ROM_SONG));
    uint32_t sums[PICTURE_SAMPLES / 2] = {0}, loudness = 0;
    for (retro_voice *voice = retro->mixer.voices; voice < retro->mixer.voices + VOICES; voice++) {
        voice->heard_sound = voice->sound;
        voice->heard_volume = voice->volume;
        if (!voice->sound)
            continue;
        const rom_sound *sound = retro_at(retro, voice->sound);
        uint32_t volume = voice->volume >> 8;
        add_voice(sums, retro_at(retro, sound->samples.first), voice->position, voice->step,
                  volume);
        loudness += volume;
        advance(voice, sound);
    }
    write_output(retro->picture.samples, sums, (int)loudness * 128);
}
