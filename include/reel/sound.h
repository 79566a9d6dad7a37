/// Sound and music. A sound's name is the path of a WAV, Ogg, FLAC, MP3 or MIDI file, a name that
/// the game has defined, or a built-in one such as "synth:coin". Voices are part of the world: they
/// last the same on every machine, with a sound device or without, and rewind with it.
/// @namespace sound
#ifndef REEL_SOUND_H
#define REEL_SOUND_H

#include <reel/game.h>
#include <reel/soundscape.h>
#include <reel/synth.h>

/// The most voices in a world, heard or not. Past it, the oldest of the lowest priority ends.
#define REEL_MAX_VOICES 1024

/// One playing of a sound. It ends by itself, so using one that has ended is no error: it does
/// nothing, and reads as zero.
typedef struct reel_voice {
    /// 0 is no voice.
    uint64_t id;
} reel_voice;

/// A box in which sound changes.
typedef struct reel_sound_zone {
    /// 0 is no zone.
    uint64_t id;
} reel_sound_zone;

/// How a sound plays.
typedef struct reel_voice_def {
    /// Multiplies its samples. @default 1 @range 0..16
    float volume;
    /// How fast it plays: 2 is an octave up. @default 1 @range 0.01..16
    float pitch;
    /// Changes `pitch` by chance, by up to this part of it, so that repeats differ. @range 0..0.9
    float vary;
    /// From -1 for left to 1 for right, for a sound that has no position. @range -1..1
    float pan;
    /// From 0 for clear to 1 for dull. @range 0..1
    float muffle;
    /// How long it waits before it begins. @range 0..1000000 @unit s
    float delay;
    /// How long it fades in. @range 0..1000000 @unit s
    float fade;
    /// How far into the sound it begins. @range 0..1000000 @unit s
    double start;
    /// Where a loop goes back to: what comes before plays once. @range 0..1000000 @unit s
    double loop_start;
    /// Within this distance it is at full volume; at twice that, half. @default 5
    /// @range 0.01..1000000 @unit m
    float radius;
    /// The distance at which it has faded to nothing. Without one it is 30 times `radius`.
    /// @range 0..100000000 @unit m
    float reach;
    /// Scales its Doppler shift. @default 1 @range 0..10
    float doppler;
    /// When too many voices play, those of higher priority are heard, and then the louder.
    /// @range -1000..1000
    int priority;
    /// The most voices of this sound at once: the oldest gives way. 0 for no limit. @range 0..1024
    int limit;
    /// Its bus.
    reel_bus bus;
    /// Whether it repeats until it is stopped, its entity is removed or the level ends.
    bool loop;
    /// Whether a loop outlasts its level.
    bool persistent;
    /// Whether it jumps to stay with the game's clock after slow frames, for rhythm and lip sync.
    bool in_step;
} reel_voice_def;

/// Plays a sound that has no position. A missing or broken file warns once, and a blip stands in
/// for it. @optional def
reel_voice reel_sound_play(reel_world *world, const char *sound, const reel_voice_def *def);
/// Plays a sound at a place in the world. @optional def
reel_voice reel_sound_play_at(reel_world *world, const char *sound, reel_vec3 position,
                              const reel_voice_def *def);
/// Plays a sound that moves with the entity. @optional def
reel_voice reel_entity_play_sound(reel_world *world, reel_entity entity, const char *sound,
                                  const reel_voice_def *def);
/// How many seconds a sound lasts at pitch 1. Asking loads it, ahead of its first use.
double reel_sound_length(reel_world *world, const char *sound);
/// Fades out every voice of a bus. @default bus=REEL_BUS_EFFECTS @optional fade
void reel_sound_stop_bus(reel_world *world, reel_bus bus, float fade);

/// How music plays.
typedef struct reel_music_def {
    /// Multiplies its samples. @default 1 @range 0..16
    float volume;
    /// How long it takes to replace the music before it. @default 1 @range 0..1000000 @unit s
    float fade;
    /// How far into the sound it begins. @range 0..1000000 @unit s
    double start;
    /// Where it loops back to: what comes before plays once. @range 0..1000000 @unit s
    double loop_start;
    /// Whether it plays once, and does not loop.
    bool once;
    /// Whether it jumps to stay with the game's clock after slow frames.
    bool in_step;
} reel_music_def;

/// Cross-fades to this music, or with none to silence. Asking for the music that is playing only
/// fades its volume, so this may be called in every tick. It outlasts levels. @optional sound def
reel_voice reel_sound_music(reel_world *world, const char *sound, const reel_music_def *def);

/// Makes a sound from a tone and gives it a name.
void reel_sound_define(reel_world *world, const char *name, const reel_tone_def *tone);
/// Makes a sound from tones that play together.
void reel_sound_define_layers(reel_world *world, const char *name, const reel_tone_def *tones,
                              int count);
/// Makes a mono sound from samples between -1 and 1. @default sample_rate=44100
void reel_sound_define_samples(reel_world *world, const char *name, const float *samples, int count,
                               int sample_rate);

/// Whether it has not ended yet. One that is paused or waits for its delay is playing.
bool reel_voice_is_playing(reel_world *world, reel_voice voice);
/// Ends it, at once or after fading out for some seconds. @optional fade
void reel_voice_stop(reel_world *world, reel_voice voice, float fade);
/// Changes its volume evenly over some seconds.
void reel_voice_fade(reel_world *world, reel_voice voice, float volume, float seconds);
/// Its volume.
float reel_voice_volume(reel_world *world, reel_voice voice);
/// Changes its volume, from 0 to 16.
void reel_voice_set_volume(reel_world *world, reel_voice voice, float volume);
/// Its pitch.
float reel_voice_pitch(reel_world *world, reel_voice voice);
/// Changes its pitch, from 0.01 to 16, as an engine's revs do.
void reel_voice_set_pitch(reel_world *world, reel_voice voice, float pitch);
/// Its pan.
float reel_voice_pan(reel_world *world, reel_voice voice);
/// Changes its pan, from -1 to 1.
void reel_voice_set_pan(reel_world *world, reel_voice voice, float pan);
/// How dull it is.
float reel_voice_muffle(reel_world *world, reel_voice voice);
/// Changes how dull it is, from 0 to 1.
void reel_voice_set_muffle(reel_world *world, reel_voice voice, float muffle);
/// Where it is in the world.
reel_vec3 reel_voice_position(reel_world *world, reel_voice voice);
/// Moves it to a place in the world, and away from its entity if it has one.
void reel_voice_set_position(reel_world *world, reel_voice voice, reel_vec3 position);
/// How many seconds into its sound it is.
double reel_voice_time(reel_world *world, reel_voice voice);
/// Jumps to a time in its sound.
void reel_voice_set_time(reel_world *world, reel_voice voice, double time);
/// Whether it is paused.
bool reel_voice_paused(reel_world *world, reel_voice voice);
/// Pauses it, or lets it go on.
void reel_voice_set_paused(reel_world *world, reel_voice voice, bool paused);

/// What the game does to all the voices of a bus.
typedef struct reel_bus_def {
    /// Multiplies their volumes. @default 1 @range 0..16
    float volume;
    /// From 0 for clear to 1 for dull. @range 0..1
    float muffle;
    /// How long the change takes. @range 0..1000000 @unit s
    float fade;
} reel_bus_def;

/// Changes a bus, as when music ducks under speech. With no def it is put back. @optional def
void reel_sound_set_bus(reel_world *world, reel_bus bus, const reel_bus_def *def);
/// Sets how many voices are heard at once, from 1 to 128; at first, 48. The others keep their time
/// in silence.
void reel_sound_set_voice_limit(reel_world *world, int voices);
/// Puts a player's ears at an entity, facing as the camera does; with none, at the camera. The
/// first player always has ears, and the others from this call to the end of the level.
/// @optional entity player @index player
void reel_sound_listen(reel_world *world, reel_entity entity, int player);

/// Adds a zone, until the level ends.
reel_sound_zone reel_sound_add_zone(reel_world *world, const reel_sound_zone_def *def);
/// Moves or changes a zone, by giving it a whole new def.
void reel_sound_zone_configure(reel_world *world, reel_sound_zone zone,
                               const reel_sound_zone_def *def);
/// Removes a zone.
void reel_sound_zone_remove(reel_world *world, reel_sound_zone zone);

#endif
