// Loads sounds, and checks that they can be played.
#include "asset/sound/sound.h"

#include <stdlib.h>
#include <string.h>

#include "base/file_limits.h"

enum {
    MOST_CHANNELS = 16,
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 768000,
    COUNTING_FRAMES = 256
};

static reel_sound *sound_create(const char *name, reel_error *error) {
    size_t size = strlen(name) + 1;
    reel_sound *sound = calloc(1, sizeof *sound + size);
    if (!sound) {
        reel_fail(error, "%s: out of memory", name);
        return NULL;
    }
    atomic_init(&sound->users, 1);
    sound->facts.name = memcpy(sound + 1, name, size);
    return sound;
}

void reel_sound_destroy(reel_sound *sound) {
    if (!sound || atomic_fetch_sub(&sound->users, 1) > 1)
        return;
    reel_bytes_free(&sound->file);
    free(sound->samples);
    free(sound->events);
    free(sound);
}

reel_sound_facts reel_sound_describe(const reel_sound *sound) {
    reel_sound_facts facts = sound->facts;
    facts.seconds = (double)facts.frames / facts.sample_rate;
    return facts;
}

static bool check_shape(const char *name, int channels, int sample_rate, reel_error *error) {
    if (channels < 1 || channels > MOST_CHANNELS)
        return reel_fail(error, "%s: has %d channels; a sound has 1 to %d", name, channels,
                         MOST_CHANNELS);
    return (sample_rate >= LOWEST_RATE && sample_rate <= HIGHEST_RATE) ||
           reel_fail(error, "%s: has %d samples a second; a sound has %d to %d", name, sample_rate,
                     LOWEST_RATE, HIGHEST_RATE);
}

static const char *format_name(int format) {
    switch (format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_WAV:
    case SF_FORMAT_WAVEX:
    case SF_FORMAT_RF64:
        return "wav";
    case SF_FORMAT_OGG:
        return "ogg";
    case SF_FORMAT_FLAC:
        return "flac";
    case SF_FORMAT_MPEG:
        return "mp3";
    default:
        return "other";
    }
}

// A file that was cut short, or written to a pipe, has a wrong length in its header or none.
// Looking at the end of a lossy file is too slow and inexact to be worth it.
static bool ends_where_it_says(SNDFILE *file, const SF_INFO *info, bool is_lossy) {
    float frame[MOST_CHANNELS];
    if (info->frames <= 0 || info->frames > (sf_count_t)LONGEST_HOURS * 3600 * info->samplerate)
        return false;
    return is_lossy ||
           (sf_seek(file, info->frames - 1, SEEK_SET) >= 0 && sf_readf_float(file, frame, 1) == 1);
}

static int64_t count_frames(const reel_bytes *bytes) {
    memory_file memory = {*bytes};
    SNDFILE *file = memory_file_open(&memory, SFM_READ, &(SF_INFO){0});
    if (!file)
        return 0;
    float samples[COUNTING_FRAMES * MOST_CHANNELS];
    int64_t frames = 0;
    for (sf_count_t count; (count = sf_readf_float(file, samples, COUNTING_FRAMES)) > 0;)
        frames += count;
    sf_close(file);
    return frames;
}

static bool read_facts(reel_sound *sound, reel_error *error) {
    reel_sound_facts *facts = &sound->facts;
    memory_file memory = {sound->file};
    SF_INFO info = {0};
    SNDFILE *file = memory_file_open(&memory, SFM_READ, &info);
    if (!file && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT)
        return reel_fail(error, "%s: not a WAV, Ogg, FLAC, MP3 or MIDI file", facts->name);
    if (!file)
        return reel_fail(error, "%s: is damaged: %s", facts->name, sf_strerror(NULL));
    int type = info.format & SF_FORMAT_TYPEMASK;
    sound->is_lossy = type == SF_FORMAT_OGG || type == SF_FORMAT_MPEG;
    bool is_playable = check_shape(facts->name, info.channels, info.samplerate, error);
    if (is_playable)
        facts->frames = ends_where_it_says(file, &info, sound->is_lossy)
                            ? info.frames
                            : count_frames(&sound->file);
    sf_close(file);
    facts->format = format_name(info.format);
    facts->channels = info.channels;
    facts->sample_rate = info.samplerate;
    facts->bytes = sound->file.size;
    return is_playable &&
           (facts->frames > 0 || reel_fail(error, "%s: holds no samples", facts->name));
}

reel_sound *reel_sound_load(reel_source source, const char *path, reel_error *error) {
    reel_bytes file = {0};
    bool is_song = reel_path_has_extension(path, ".mid") || reel_path_has_extension(path, ".midi");
    if (!reel_source_read_at_most(source, path, is_song ? LARGEST_DATA_FILE : REEL_MAX_FILE_SIZE,
                                  &file, error))
        return NULL;
    reel_sound *sound = sound_create(path, error);
    bool is_read = false;
    if (sound && midi_is_file(&file)) {
        is_read = midi_read(sound, &file, error);
    } else if (sound) {
        sound->file = file;
        file = (reel_bytes){0};
        is_read = read_facts(sound, error);
    }
    reel_bytes_free(&file);
    if (is_read)
        return sound;
    reel_sound_destroy(sound);
    return NULL;
}

reel_sound *reel_sound_from_samples(const char *name, const float *samples, int64_t frames,
                                    int channels, int sample_rate, reel_error *error) {
    if (!check_shape(name, channels, sample_rate, error))
        return NULL;
    if (frames < 1 || frames > (int64_t)(REEL_MAX_FILE_SIZE / sizeof(float)) / channels) {
        reel_fail(error, "%s: %s", name, frames < 1 ? "holds no samples" : "is too long");
        return NULL;
    }
    size_t bytes = (size_t)frames * (size_t)channels * sizeof(float);
    reel_sound *sound = sound_create(name, error);
    float *copy = sound ? malloc(bytes) : NULL;
    if (!copy) {
        reel_sound_destroy(sound);
        reel_fail(error, "%s: out of memory", name);
        return NULL;
    }
    sound->samples = memcpy(copy, samples, bytes);
    sound->facts = (reel_sound_facts){.name = sound->facts.name,
                                      .format = "samples",
                                      .frames = frames,
                                      .sample_rate = sample_rate,
                                      .channels = channels,
                                      .bytes = bytes};
    return sound;
}
