/// Turns a game's `cartridge.reel`, and the files that it names, into the retro machine's data.
/// Each def here is a block of that file.
#ifndef REEL_RETRO_ART_H
#define REEL_RETRO_ART_H

#include <reel/iso_map.h>
#include <reel/synth.h>

/// The top of `cartridge.reel`.
typedef struct reel_retro_art_def {
    /// Up to 12 ASCII characters for the cartridge's header. @default "REEL"
    const char *title;
    /// Four capitals or digits for the cartridge's header. @default "REEL"
    const char *code;
    /// An image of 128 x 48 pixels, with the ASCII characters from the space on, 8 x 8 each.
    const char *font;
    /// The most different characters that the overlay shows at once. @default 96 @range 0..600
    int overlay_characters;
} reel_retro_art_def;

/// What a `screen`, `level`, `track` and `tower` all have.
typedef struct reel_retro_stage_def {
    /// Stages of one style have one palette. Without it, the stage has a style of its own.
    const char *style;
    /// The colour behind the layers. @default {0, 0, 0, 1}
    reel_color sky;
    /// The colour that the sky turns into at the screen's foot, or at a track's horizon.
    reel_color haze;
} reel_retro_stage_def;

/// A `screen`: layers that scroll. They have one size, of at least 240 x 160, in steps of 8.
typedef struct reel_retro_screen_def {
    /// The images of its layers.
    const char *back, *middle, *front;
} reel_retro_screen_def;

/// A `level`: an isometric map.
typedef struct reel_retro_level_def {
    /// Its map file, which names its layers. Without a back layer it shows its template.
    const char *map;
} reel_retro_level_def;

/// A `track`. Its block also has at least three entries `point X Z HEIGHT`, in pixels.
typedef struct reel_retro_track_def {
    /// An image of 1024 x 1024 with at most 256 different characters; flipped ones count apart.
    const char *ground;
    /// The skyline: an image 256, 512 or 1024 wide, whose middle row is the horizon.
    const char *back;
} reel_retro_track_def;

/// A `tower`.
typedef struct reel_retro_tower_def {
    /// The image that repeats over the wall: 8 to 256 wide and 8 to 32 high, in powers of two.
    const char *wall;
    /// What is behind it: an image 256, 512 or 1024 wide, which goes by once in a turn.
    const char *back;
    /// The wall's radius, in steps of 8. @default 56 @range 16..120
    int radius;
    /// How often the image goes into one turn. Without it, its pixels stay about square.
    /// @range 0..64
    int repeats;
} reel_retro_tower_def;

/// A `sprite`: a sheet with a column for each pose and a row for each direction.
typedef struct reel_retro_sheet_def {
    /// Its image.
    const char *image;
    /// The size of one frame; without it, that of the image. @range 0..128
    reel_vec2 size;
    /// The pixel of a frame that is drawn at its position. @range 0..128
    reel_vec2 origin;
    /// 1, 2, 4, 8 or 16. The rows go from facing the viewer, by the right, to facing away: 5 rows
    /// for 8, and 9 for 16. For 2, one row faces right. The rest are mirrored. @default 1
    /// @range 1..16
    int directions;
    /// Keeps each frame in one hardware sprite, of at most 64 x 64, so that it scales without
    /// seams.
    bool whole;
} reel_retro_sheet_def;

/// An `animation` in the block of a sprite.
typedef struct reel_retro_animation_def {
    /// The columns that it shows. @count frame_count @index
    const int *frames;
    /// How many there are.
    int frame_count;
    /// Columns a second. @default 10 @range 0.25..60 @unit Hz
    float rate;
    /// Whether it stays on its last column.
    bool once;
} reel_retro_animation_def;

/// A `picture` for the overlay.
typedef struct reel_retro_picture_def {
    /// Its image, of at most 240 x 160, in steps of 8.
    const char *image;
} reel_retro_picture_def;

/// A `sound`: an effect, or an instrument for songs. It is a file, some tones, or else a wave.
typedef struct reel_retro_sound_def {
    /// A WAV, Ogg, FLAC or MP3 file, or a built-in effect such as `synth:coin`.
    const char *file;
    /// Tones that play together. @count tone_count
    const reel_tone_def *tone;
    /// How many there are.
    int tone_count;
    /// A wave that repeats.
    reel_wave wave;
    /// The part of a square wave that is high. @default 0.5 @range 0.05..0.95
    float duty;
    /// The note that the file or tones have. @default 261.63 @range 1..20000 @unit Hz
    float frequency;
    /// Its volume. @default 1 @range 0..1
    float volume;
    /// How long a held note takes to fall to half its volume; 0 for never. @range 0..60 @unit s
    float decay;
    /// The same, once the note has ended. @default 0.03 @range 0.001..60 @unit s
    float release;
    /// Whether the file or tones repeat.
    bool loop;
} reel_retro_sound_def;

/// A `song`. Its block also has up to six blocks `part SOUND`, each with entries of `notes`.
typedef struct reel_retro_song_def {
    /// Beats a minute. @default 120 @range 10..1000
    float tempo;
    /// The steps in a beat. A note lasts one, unless it says. @default 2 @range 1..16
    int steps;
    /// Whether it ends, and does not repeat.
    bool once;
} reel_retro_song_def;

/// What a stage's layers come to. @c_only
typedef struct reel_retro_stage_facts {
    /// Its name.
    char name[64];
    /// The cells of its layers that are not empty.
    int cells;
    /// The different characters in them, with repeated and flipped ones merged.
    int characters;
    /// The most that the screen touches at once, and how many the cache has room for.
    int busiest, room;
    /// The pixel at the screen's top left corner when it touches that many.
    int busiest_x, busiest_y;
    /// The colours of its style, with those that styles share.
    int colors;
} reel_retro_stage_facts;

/// A game's art, built. @c_only
typedef struct reel_retro_art {
    /// What the machine reads.
    reel_bytes data;
    /// Lines about what is allowed but unwise.
    reel_bytes warnings;
    /// For the cartridge's header.
    char title[13], code[5];
    /// The stages.
    reel_retro_stage_facts *stages;
    /// How many stages there are.
    int stage_count;
    /// The characters in the whole set, and those of them that several styles show.
    int characters, shared_characters;
    /// The colours at the start of every style's palette.
    int shared_colors;
    /// The bytes of the layers' maps, and what they would take at two bytes a cell.
    size_t map_bytes, plain_map_bytes;
    /// The bytes of the characters with the stages' lists of them, of the sprites, and of the
    /// sound.
    size_t character_bytes, sprite_bytes, sound_bytes;
} reel_retro_art;

/// Builds the art of the game whose files `source` reads.
reel_retro_art *reel_retro_art_build(reel_source source, reel_error *error);

/// Takes the painted layers of a map, which is or will be at `path`, as a build would: checks their
/// sizes and colours, merges their characters, and tries the cache at each camera position.
bool reel_retro_art_check_map(reel_source source, const char *path, const reel_iso_map *map,
                              reel_retro_stage_facts *facts, reel_error *error);

/// Frees built art. Accepts NULL.
void reel_retro_art_destroy(reel_retro_art *art);

#endif
