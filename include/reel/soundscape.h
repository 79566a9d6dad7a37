/// Soundscapes: all that can be heard in a tick, as plain values in its picture. Each voice says
/// how far it has got, so that sound can be taken up from any picture.
#ifndef REEL_SOUNDSCAPE_H
#define REEL_SOUNDSCAPE_H

#include <reel/assets.h>
#include <reel/input_event.h>

/// The most voices that can be heard at once.
#define REEL_MAX_HEARD_VOICES 128

/// How many buses there are.
#define REEL_BUS_COUNT 5

/// A group of voices. The game and the player each have a volume for it.
typedef enum reel_bus {
    /// What happens in the world.
    REEL_BUS_EFFECTS,
    /// The world's background, such as wind.
    REEL_BUS_AMBIENCE,
    /// What characters say.
    REEL_BUS_SPEECH,
    /// Music, which pauses, the time scale and zones leave alone.
    REEL_BUS_MUSIC,
    /// Menus and the HUD, which pauses, the time scale and zones leave alone.
    REEL_BUS_INTERFACE,
} reel_bus;

/// Whether pauses, the time scale and zones act on a bus.
static inline bool reel_bus_is_in_world(reel_bus bus) {
    return bus != REEL_BUS_MUSIC && bus != REEL_BUS_INTERFACE;
}

/// How a place echoes.
typedef enum reel_reverb {
    /// It echoes as its surroundings do.
    REEL_REVERB_NONE,
    /// A furnished room.
    REEL_REVERB_ROOM,
    /// A stone corridor.
    REEL_REVERB_CORRIDOR,
    /// A concert hall.
    REEL_REVERB_HALL,
    /// A cave.
    REEL_REVERB_CAVE,
    /// A stadium.
    REEL_REVERB_ARENA,
    /// A hangar, which rings for ten seconds.
    REEL_REVERB_HANGAR,
    /// A pipe or tunnel.
    REEL_REVERB_TUNNEL,
    /// A street.
    REEL_REVERB_STREET,
    /// A forest.
    REEL_REVERB_FOREST,
    /// Mountains, with a late echo.
    REEL_REVERB_MOUNTAINS,
    /// Under water.
    REEL_REVERB_UNDERWATER,
} reel_reverb;

/// A box in which sound changes. Where zones overlap, the later one's reverb wins.
typedef struct reel_sound_zone_def {
    /// Its centre. @unit m
    reel_vec3 position;
    /// How it is turned. @default {0, 0, 0, 1}
    reel_quat rotation;
    /// Its size. Along an axis whose size is 0 it has no end. @range 0..1000000 @unit m
    reel_vec3 size;
    /// How far outside the box it fades away. @default 1 @range 0..1000000 @unit m
    float edge;
    /// The echo that a listener inside hears.
    reel_reverb reverb;
    /// How strong that echo is. @default 1 @range 0..1
    float reverb_volume;
    /// Dulls a sound if it or the listener is inside, as water does. @range 0..1
    float muffle;
    /// Dulls a sound if just one of it and the listener is inside, as walls do. @range 0..1
    float walls;
} reel_sound_zone_def;

/// A sound that is playing, or has just ended.
typedef struct reel_picture_voice {
    /// The same from picture to picture. Voices are sorted by it.
    uint64_t key;
    /// What it plays.
    reel_asset_id sound;
    /// The tick in which it began, or was last sent to another time.
    int64_t start_tick;
    /// The tick in which its position last jumped.
    int64_t cut_tick;
    /// The seconds into the sound at `start_tick`, and now. Past the end, it has ended.
    double start, time;
    /// Where a loop goes back to, in seconds.
    double loop_start;
    /// Where it is, if `is_placed`.
    reel_vec3 position;
    /// Its volume, with its fade and its bus's volume.
    float volume;
    /// Its pitch, with the time scale. At 0 it waits.
    float pitch;
    /// From -1 for left to 1 for right, unless `is_placed`.
    float pan;
    /// From 0 for clear to 1 for dull.
    float muffle;
    /// It is at full volume within `radius`, and silent beyond `reach`.
    float radius, reach;
    /// Scales its Doppler shift.
    float doppler;
    /// Voices of higher priority are heard first.
    int priority;
    /// Its bus.
    reel_bus bus;
    /// Whether it has a position, loops, and is held to the game's clock.
    bool is_placed, loop, in_step;
} reel_picture_voice;

/// A pair of ears.
typedef struct reel_picture_listener {
    /// Where they are.
    reel_vec3 position;
    /// They face their -Z, with +Y up.
    reel_quat rotation;
    /// The tick in which they last jumped.
    int64_t cut_tick;
} reel_picture_listener;

/// One tick's sound. Its arrays belong to its picture.
typedef struct reel_soundscape {
    /// Its tick.
    int64_t tick;
    /// The game time, which Doppler shifts are measured in. @unit s
    double time;
    /// The ears. The nearest hear each voice, and the first hear the reverb.
    reel_picture_listener listeners[REEL_MAX_PLAYERS];
    /// The voices.
    reel_picture_voice *voices;
    /// The zones, with their defaults filled in.
    reel_sound_zone_def *zones;
    /// How much of each array is used.
    int listener_count, voice_count, zone_count;
    /// How much room each array has.
    int voice_capacity, zone_capacity;
    /// How many voices may be heard at once; 0 in a game that has loaded no sound.
    int voice_limit;
} reel_soundscape;

#endif
