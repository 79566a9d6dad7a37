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

#ifdef REEL_GBA
// Eight samples a turn. The compiler's own version of the loop below is a quarter slower.
#define MIX_PAIR(sum, shift)                                                                       \
    "ldrb r8, [%[samples], %[position], lsr #" shift "]\n add %[position], %[step]\n"              \
    "ldrb r9, [%[samples], %[position], lsr #" shift "]\n add %[position], %[step]\n"              \
    "orr r8, r8, r9, lsl #16\n mla " sum ", r8, %[volume], " sum "\n"
#define MIX(shift)                                                                                 \
    __asm__ volatile(                                                                              \
        "1: ldmia %[sums], {r4-r7}\n" MIX_PAIR("r4", #shift) MIX_PAIR("r5", #shift)                \
            MIX_PAIR("r6", #shift)                                                                 \
                MIX_PAIR("r7", #shift) "stmia %[sums]!, {r4-r7}\n cmp %[sums], %[end]\n blo 1b"    \
        : [sums] "+r"(sums), [position] "+r"(position)                                             \
        : [samples] "r"(samples), [step] "r"(step), [volume] "r"(volume), [end] "r"(end)           \
        : "r4", "r5", "r6", "r7", "r8", "r9", "cc", "memory")
#else
#define MIX(shift)                                                                                 \
    do {                                                                                           \
        *sums++ +=                                                                                 \
            volume * (samples[position >> (shift)] | samples[(position + step) >> (shift)] << 16); \
        position += 2 * step;                                                                      \
    } while (sums < end)
#endif

typedef struct __attribute__((may_alias)) wave_cycle {
    uint32_t words[ROM_CYCLE / 4];
} wave_cycle;

// Two samples share a word and a multiplication: eight voices of 255 x 32 fit in 16 bits.
RETRO_INLINE void add_voice(uint32_t *sums, const retro_voice *voice, const uint8_t *samples,
                            bool is_cycle) {
    const uint32_t *end = sums + PICTURE_SAMPLES / 2;
    uint32_t position = voice->position, step = voice->step, volume = voice->volume >> 8;
    if (!is_cycle) {
        MIX(12);
        return;
    }
    // A wave of one cycle is read faster from the stack, with a place that wraps by overflowing.
    wave_cycle cycle = *(const wave_cycle *)samples;
    samples = (const uint8_t *)cycle.words;
    position <<= 26 - ROM_STEP_SHIFT;
    step <<= 26 - ROM_STEP_SHIFT;
    MIX(26);
}
_Static_assert(ROM_STEP_SHIFT == 12 && ROM_CYCLE == 1 << (32 - 26),
               "the shifts above follow these");

RETRO_INLINE uint32_t clip(int sum) {
    return (uint32_t)retro_clamp((sum >> OUTPUT_SHIFT) + 128, 0, 255);
}

// Unless a sample clips, both halves of a word are centred and narrowed at once.
RETRO_INLINE uint32_t narrow_pair(uint32_t sum, int middle) {
    uint32_t pair = sum + ((128U << OUTPUT_SHIFT) - (uint32_t)middle) * 0x10001;
    if (__builtin_expect(pair & 0xc000c000, false))
        return clip((int)(sum & 0xffff) - middle) | clip((int)(sum >> 16) - middle) << 8;
    return (pair >> OUTPUT_SHIFT & 0xff) | (pair >> (OUTPUT_SHIFT + 8) & 0xff00);
}

RETRO_INLINE void advance(retro_voice *voice, const rom_sound *sound) {
    uint32_t end = sound->samples.count << ROM_STEP_SHIFT;
    voice->position += voice->step * PICTURE_SAMPLES;
    voice->volume = voice->volume * (voice->is_released ? sound->release : sound->sustain) >> 8;
    if (voice->position >= end && sound->is_loop)
        voice->position = end & (end - 1) ? voice->position % end : voice->position & (end - 1);
    if (voice->position >= end || voice->volume < SILENT_VOLUME)
        voice->sound = 0;
}

RETRO_FAST static void mix(reel_retro *retro) {
    uint32_t sums[PICTURE_SAMPLES / 2], loudness = 0;
#pragma GCC unroll 8
    for (int i = 0; i < PICTURE_SAMPLES / 2; i++)
        sums[i] = 0;
    for (retro_voice *voice = retro->mixer.voices; voice < retro->mixer.voices + VOICES; voice++) {
        voice->heard_sound = voice->sound;
        voice->heard_volume = voice->volume;
        if (!voice->sound)
            continue;
        const rom_sound *sound = retro_at(retro, voice->sound);
        add_voice(sums, voice, retro_at(retro, sound->samples.first),
                  sound->samples.count == ROM_CYCLE && sound->is_loop);
        loudness += voice->volume >> 8;
        advance(voice, sound);
    }
    int middle = (int)loudness * 128;
    for (int i = 0; i < PICTURE_SAMPLES / 4; i++)
        retro->picture.sample_words[i] =
            (narrow_pair(sums[2 * i], middle) | narrow_pair(sums[2 * i + 1], middle) << 16) ^
            0x80808080;
}

void mixer_finish(reel_retro *retro) {
    if (retro->mixer.song)
        play_song(retro, retro_asset(retro, retro->mixer.song, ROM_SONG));
    mix(retro);
}
