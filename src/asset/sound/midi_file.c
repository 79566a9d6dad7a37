// Reads a Standard MIDI File into one list of channel messages, each with its frame.
#include "asset/sound/sound.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_limits.h"
#include "base/file_private.h"

enum {
    CHANNEL_PRESSURE = 0xd0,
    SYSTEM_EXCLUSIVE = 0xf0,
    ESCAPE = 0xf7,
    META = 0xff,
    META_END_OF_TRACK = 0x2f,
    META_TEMPO = 0x51,
    // Each of its tracks is a song, and they play one after another.
    FORMAT_OF_SONGS = 2,
    DEFAULT_TEMPO = 500000,
    RIFF_HEADER_SIZE = 20
};

// A channel message, or else a tempo in microseconds a beat.
typedef struct timed_event {
    int64_t tick;
    int order, tempo;
    uint8_t message[3];
} timed_event;

typedef struct midi_parser {
    const uint8_t *data;
    // `end` is that of the file, or of the track that is being read.
    size_t at, end;
    // The first thing that went wrong, and where.
    const char *problem;
    size_t problem_at;
    timed_event *events;
    int count, capacity;
    int64_t last_tick;
} midi_parser;

static bool is_riff(const reel_bytes *file) {
    return file->size > RIFF_HEADER_SIZE && memcmp(file->data, "RIFF", 4) == 0 &&
           memcmp(file->data + 8, "RMIDdata", 8) == 0;
}

bool midi_is_file(const reel_bytes *file) {
    return is_riff(file) || (file->size >= 4 && memcmp(file->data, "MThd", 4) == 0);
}

static void complain(midi_parser *parser, const char *problem) {
    if (parser->problem)
        return;
    parser->problem = problem;
    parser->problem_at = parser->at;
}

// Returns where the skipped bytes start, or NULL if there are too few.
static const uint8_t *skip(midi_parser *parser, size_t size) {
    if (size > parser->end - parser->at) {
        complain(parser, "it is cut short");
        return NULL;
    }
    parser->at += size;
    return parser->data + parser->at - size;
}

static uint32_t read_fixed(midi_parser *parser, int size) {
    const uint8_t *bytes = skip(parser, (size_t)size);
    uint32_t number = 0;
    for (int i = 0; bytes && i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static uint32_t read_varying(midi_parser *parser) {
    uint32_t number = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t byte = read_fixed(parser, 1);
        number = number << 7 | (byte & 0x7f);
        if (byte < 0x80)
            return number;
    }
    complain(parser, "a number has more than four bytes");
    return 0;
}

static void add(midi_parser *parser, timed_event event) {
    event.order = parser->count;
    if (REEL_RESERVE(NULL, parser->events, parser->capacity, parser->count + 1))
        parser->events[parser->count++] = event;
    else
        complain(parser, "out of memory");
}

static void read_message(midi_parser *parser, int64_t tick, uint8_t status) {
    timed_event event = {.tick = tick, .message = {status}};
    int kind = status & 0xf0, size = kind == MIDI_PROGRAM || kind == CHANNEL_PRESSURE ? 1 : 2;
    for (int i = 1; i <= size; i++) {
        uint32_t byte = read_fixed(parser, 1);
        event.message[i] = byte < 0x80 ? (uint8_t)byte : 0x7f;
    }
    add(parser, event);
}

// False at the end of the track.
static bool read_meta(midi_parser *parser, int64_t tick) {
    uint32_t kind = read_fixed(parser, 1), size = read_varying(parser);
    if (kind == META_TEMPO && size == 3)
        add(parser, (timed_event){.tick = tick, .tempo = (int)read_fixed(parser, 3)});
    else
        skip(parser, size);
    return kind != META_END_OF_TRACK;
}

static void read_track(midi_parser *parser, int64_t tick) {
    // A message that has no status byte shares the one before.
    uint8_t running = 0;
    for (bool goes_on = true; goes_on && parser->at < parser->end && !parser->problem;) {
        tick += read_varying(parser);
        uint8_t status = (uint8_t)read_fixed(parser, 1);
        if (status == META) {
            goes_on = read_meta(parser, tick);
        } else if (status == SYSTEM_EXCLUSIVE || status == ESCAPE) {
            skip(parser, read_varying(parser));
        } else if (status > SYSTEM_EXCLUSIVE || (status < 0x80 && !running)) {
            complain(parser, "expected a MIDI event");
        } else {
            running = status < 0x80 ? running : status;
            parser->at -= status < 0x80;
            read_message(parser, tick, running);
        }
    }
    parser->last_tick = tick > parser->last_tick ? tick : parser->last_tick;
}

// Returns the header's division of time.
static uint32_t read_chunks(midi_parser *parser) {
    skip(parser, 4);
    uint32_t header_size = read_fixed(parser, 4), format = read_fixed(parser, 2);
    uint32_t tracks = read_fixed(parser, 2), division = read_fixed(parser, 2);
    if (header_size < 6 || (division & (division & 0x8000 ? 0xff : 0x7fff)) == 0)
        complain(parser, "the header is damaged");
    skip(parser, header_size - 6);
    size_t file_end = parser->end;
    while (tracks > 0 && !parser->problem) {
        const uint8_t *name = skip(parser, 4);
        size_t size = read_fixed(parser, 4), start = parser->at;
        if (!name || !skip(parser, size) || memcmp(name, "MTrk", 4) != 0)
            continue;
        parser->end = parser->at;
        parser->at = start;
        read_track(parser, format == FORMAT_OF_SONGS ? parser->last_tick : 0);
        parser->at = parser->end;
        parser->end = file_end;
        tracks--;
    }
    return division;
}

static int compare_events(const void *first, const void *second) {
    const timed_event *a = first, *b = second;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick) : a->order - b->order;
}

// A division counts ticks a beat, or with its top bit set, film frames a second and ticks a frame.
static double tick_seconds(uint32_t division, int tempo) {
    if (!(division & 0x8000))
        return tempo * 1e-6 / division;
    uint32_t film_rate = 0x100 - (division >> 8);
    return 1 / ((film_rate == 29 ? 29.97 : film_rate) * (division & 0xff));
}

static bool place_events(reel_sound *sound, const midi_parser *parser, uint32_t division) {
    double seconds = 0;
    int64_t tick = 0;
    int tempo = DEFAULT_TEMPO;
    for (int i = 0; i < parser->count; i++) {
        const timed_event *event = &parser->events[i];
        seconds += (double)(event->tick - tick) * tick_seconds(division, tempo);
        if (seconds > LONGEST_HOURS * 3600)
            return false;
        tick = event->tick;
        tempo = event->tempo ? event->tempo : tempo;
        sound->facts.frames = llround(seconds * REEL_SAMPLE_RATE);
        if (!event->message[0])
            continue;
        midi_event *placed = &sound->events[sound->event_count++];
        placed->frame = sound->facts.frames;
        memcpy(placed->message, event->message, sizeof placed->message);
        sound->facts.notes += midi_starts_note(event->message);
    }
    return true;
}

bool midi_read(reel_sound *sound, const reel_bytes *file, reel_error *error) {
    reel_sound_facts *facts = &sound->facts;
    if (!file_check_size(facts->name, file->size, LARGEST_DATA_FILE, error))
        return false;
    midi_parser parser = {file->data, is_riff(file) ? RIFF_HEADER_SIZE : 0, file->size};
    uint32_t division = read_chunks(&parser);
    // An empty event marks the end.
    add(&parser, (timed_event){.tick = parser.last_tick});
    facts->bytes = (size_t)parser.count * sizeof(midi_event);
    sound->events = parser.problem ? NULL : malloc(facts->bytes);
    bool is_placed = false;
    if (sound->events) {
        qsort(parser.events, (size_t)parser.count, sizeof(timed_event), compare_events);
        is_placed = place_events(sound, &parser, division);
    }
    free(parser.events);
    facts->format = "midi";
    facts->is_midi = true;
    facts->channels = 2;
    facts->sample_rate = REEL_SAMPLE_RATE;
    if (!sound->events)
        return reel_fail(error, "%s: at byte %zu: %s", facts->name, parser.problem_at,
                         parser.problem ? parser.problem : "out of memory");
    if (!is_placed)
        return reel_fail(error, "%s: lasts over %d hours", facts->name, LONGEST_HOURS);
    return facts->frames > 0 || reel_fail(error, "%s: holds no music", facts->name);
}
