// Writes sound files. They are packed in memory, so that the file appears whole or not at all.
#include "asset/sound/sound.h"

#include <stdlib.h>
#include <string.h>

enum {
    // libvorbis puts what one call gives it on the stack.
    MOST_FRAMES_A_CALL = 4096
};

struct reel_sound_writer {
    memory_file memory;
    SNDFILE *file;
    int channels;
    bool has_failed;
    char path[];
};

static int format_of(const char *path) {
    if (reel_path_has_extension(path, ".wav"))
        return SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    if (reel_path_has_extension(path, ".flac"))
        return SF_FORMAT_FLAC | SF_FORMAT_PCM_16;
    return reel_path_has_extension(path, ".ogg") ? SF_FORMAT_OGG | SF_FORMAT_VORBIS : 0;
}

reel_sound_writer *reel_sound_writer_open(const char *path, int channels, int sample_rate,
                                          reel_error *error) {
    SF_INFO info = {.samplerate = sample_rate, .channels = channels, .format = format_of(path)};
    size_t size = strlen(path) + 1;
    reel_sound_writer *writer = info.format ? calloc(1, sizeof *writer + size) : NULL;
    if (!writer) {
        reel_fail(error, "%s: %s", path,
                  info.format ? "out of memory"
                              : "expected a name that ends in .wav, .flac or .ogg");
        return NULL;
    }
    memcpy(writer->path, path, size);
    writer->channels = channels;
    writer->file = memory_file_open(&writer->memory, SFM_WRITE, &info);
    if (!writer->file) {
        reel_fail(error, "%s: %s", path, sf_strerror(NULL));
        reel_sound_writer_destroy(writer);
        return NULL;
    }
    sf_command(writer->file, SFC_SET_CLIPPING, NULL, SF_TRUE);
    return writer;
}

void reel_sound_writer_add(reel_sound_writer *writer, const float *samples, int frames) {
    for (int done = 0; done < frames && !writer->has_failed; done += MOST_FRAMES_A_CALL) {
        int count = frames - done < MOST_FRAMES_A_CALL ? frames - done : MOST_FRAMES_A_CALL;
        writer->has_failed =
            !writer->file || writer->memory.bytes.size > REEL_MAX_FILE_SIZE ||
            sf_writef_float(writer->file, samples + (size_t)done * writer->channels, count) !=
                count;
    }
}

bool reel_sound_writer_finish(reel_sound_writer *writer, reel_error *error) {
    if (writer->file)
        writer->has_failed |= sf_close(writer->file) != 0;
    writer->file = NULL;
    const reel_bytes *bytes = &writer->memory.bytes;
    if (writer->has_failed || bytes->failed)
        return reel_fail(error, "%s: the sound is too long to write", writer->path);
    return reel_file_write(writer->path, bytes->data, bytes->size, error);
}

void reel_sound_writer_destroy(reel_sound_writer *writer) {
    if (!writer)
        return;
    if (writer->file)
        sf_close(writer->file);
    reel_bytes_free(&writer->memory.bytes);
    free(writer);
}
