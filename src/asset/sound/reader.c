// Unpacks a sound piece by piece, with the channels that the caller wants.
#include "asset/internal.h"
#include "asset/sound/sound.h"

#include <stdlib.h>
#include <string.h>

#include <reel/math.h>

enum {
    PIECE_SAMPLES = 2048,
    // libsndfile is wrong just after a seek in Ogg or MP3, and after one into Ogg's last page.
    RUN_UP_FRAMES = 16384,
    LAST_PAGE_FRAMES = 131072
};

// Float files may hold anything; this much headroom is kept.
#define LOUDEST_SAMPLE 8.0f

struct reel_sound_reader {
    reel_sound *sound;
    int channels;
    int64_t frame;
    memory_file memory;
    SNDFILE *file;
    // After a seek that failed, the file is silent until the next.
    bool is_lost;
    midi_player player;
    midi_recording recording;
};

static bool open_file(reel_sound_reader *reader, reel_error *error) {
    if (reader->file)
        sf_close(reader->file);
    reader->memory.bytes = reader->sound->file;
    reader->file = memory_file_open(&reader->memory, SFM_READ, &(SF_INFO){0});
    return reader->file || reel_fail(error, "%s: %s", reader->sound->facts.name, sf_strerror(NULL));
}

static bool open_song(reel_sound_reader *reader, const reel_midi_synth *midi, reel_error *error) {
    return midi && midi->recordings
               ? midi_recording_open(&reader->recording, reader->sound, midi->recordings, error)
               : midi_player_open(&reader->player, reader->sound, midi, error);
}

reel_sound_reader *reel_sound_reader_open(const reel_sound *sound, int channels,
                                          const reel_midi_synth *midi, reel_error *error) {
    bool has_channels = channels == 1 || channels == 2;
    reel_sound_reader *reader = has_channels ? calloc(1, sizeof *reader) : NULL;
    if (!reader) {
        reel_fail(error, "%s: %s", sound->facts.name,
                  has_channels ? "out of memory" : "is read with 1 or 2 channels");
        return NULL;
    }
    reader->sound = (reel_sound *)sound;
    reader->channels = channels;
    atomic_fetch_add(&reader->sound->users, 1);
    if (sound->samples ||
        (sound->facts.is_midi ? open_song(reader, midi, error) : open_file(reader, error)))
        return reader;
    reel_sound_reader_close(reader);
    return NULL;
}

bool reel_sound_reader_is_ready(const reel_sound_reader *reader) {
    const midi_player *player = &reader->player;
    return !player->instruments.is_ready || player->instruments.is_ready(player->synth);
}

static void read_own_channels(reel_sound_reader *reader, float *samples, int frames) {
    const reel_sound *sound = reader->sound;
    int channels = sound->facts.channels;
    int64_t left = sound->facts.frames - reader->frame;
    int64_t count = left < frames ? left : frames;
    if (reader->recording.playing) {
        midi_recording_read(&reader->recording, samples, frames);
        count = frames;
    } else if (sound->facts.is_midi) {
        midi_player_read(&reader->player, reader->frame, samples, frames);
        count = frames;
    } else if (count <= 0 || reader->is_lost) {
        count = 0;
    } else if (sound->samples) {
        memcpy(samples, sound->samples + reader->frame * channels,
               (size_t)count * channels * sizeof(float));
    } else {
        count = sf_readf_float(reader->file, samples, count);
    }
    memset(samples + count * channels, 0, (size_t)(frames - count) * channels * sizeof(float));
    reader->frame += frames;
}

// Formats disagree on the order of more than two channels, so those are mixed to one.
static void convert(const float *from, int from_channels, float *to, int to_channels, int frames) {
    if (from_channels == to_channels) {
        memcpy(to, from, (size_t)frames * to_channels * sizeof(float));
        return;
    }
    for (int frame = 0; frame < frames; frame++) {
        float sum = 0;
        for (int channel = 0; channel < from_channels; channel++)
            sum += *from++;
        for (int channel = 0; channel < to_channels; channel++)
            *to++ = sum / (float)from_channels;
    }
}

void reel_sound_reader_read(reel_sound_reader *reader, float *samples, int frames) {
    int channels = reader->sound->facts.channels, most = PIECE_SAMPLES / channels;
    for (int done = 0; done < frames; done += most) {
        float piece[PIECE_SAMPLES];
        int count = frames - done < most ? frames - done : most;
        read_own_channels(reader, piece, count);
        for (int i = 0; i < count * channels; i++)
            piece[i] = isnan(piece[i]) ? 0 : reel_clamp(piece[i], -LOUDEST_SAMPLE, LOUDEST_SAMPLE);
        convert(piece, channels, samples + (size_t)done * reader->channels, reader->channels,
                count);
    }
}

static int64_t landing_frame(const reel_sound *sound, int64_t frame) {
    if (!sound->is_lossy)
        return frame;
    int64_t latest = sound->facts.frames - LAST_PAGE_FRAMES;
    frame = frame - RUN_UP_FRAMES < latest ? frame - RUN_UP_FRAMES : latest;
    return frame > 0 ? frame : 0;
}

static bool seek_file(reel_sound_reader *reader, int64_t frame) {
    int64_t at = landing_frame(reader->sound, frame);
    // Some encodings cannot seek, and damage can stop a decoder for good.
    if (!reader->file || sf_seek(reader->file, at, SEEK_SET) != at) {
        if (!open_file(reader, NULL))
            return false;
        at = 0;
    }
    int most = PIECE_SAMPLES / reader->sound->facts.channels;
    for (sf_count_t count; at < frame; at += count) {
        float piece[PIECE_SAMPLES];
        count = sf_readf_float(reader->file, piece, frame - at < most ? frame - at : most);
        if (count <= 0)
            return false;
    }
    return true;
}

void reel_sound_reader_seek(reel_sound_reader *reader, int64_t frame) {
    const reel_sound *sound = reader->sound;
    if (frame == reader->frame)
        return;
    frame = frame < 0 ? 0 : frame > sound->facts.frames ? sound->facts.frames : frame;
    if (reader->recording.playing)
        midi_recording_seek(&reader->recording, reader->frame, frame);
    else if (sound->facts.is_midi)
        midi_player_seek(&reader->player, frame);
    else if (!sound->samples)
        reader->is_lost = !seek_file(reader, frame);
    reader->frame = frame;
}

void reel_sound_reader_close(reel_sound_reader *reader) {
    if (!reader)
        return;
    if (reader->file)
        sf_close(reader->file);
    midi_player_close(&reader->player);
    midi_recording_close(&reader->recording);
    reel_sound_destroy(reader->sound);
    free(reader);
}
