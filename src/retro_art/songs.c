// Songs: parts written as lines of notes, such as "C4 E4:2 - F#4".
#include "art.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/sort.h"
#include "reel_fields.h"

enum {
    LONGEST_NOTE = 1024,
    MOST_STEPS = 1 << 20,
};

typedef struct song_reading {
    art_build *build;
    double frames_a_step;
    rom_note *notes;
    int count, capacity;
    // Of the part that is being read.
    const art_name *sound;
    int voice, steps;
} song_reading;

static uint32_t frame_of(const song_reading *song, int steps) {
    return (uint32_t)lround(steps * song->frames_a_step);
}

// Reads a name such as "F#4" as semitones from A4, and moves past it.
static bool read_pitch(const char **text, int *semitones) {
    static const char letters[] = "C D EF G A B";
    const char *at = *text, *letter = strchr(letters, toupper((unsigned char)*at++));
    if (!letter)
        return false;
    *semitones = (int)(letter - letters) - 9 + (*at == '#') - (*at == 'b');
    at += *at == '#' || *at == 'b';
    if (!isdigit((unsigned char)*at))
        return false;
    *semitones += 12 * (*at - '4');
    *text = at + 1;
    return true;
}

static bool read_note(song_reading *song, const char *word, int length) {
    reel_error *error = song->build->error;
    const char *rest = word + (*word == '-');
    int semitones = 0;
    bool is_good = *word == '-' || read_pitch(&rest, &semitones);
    char *end = (char *)rest;
    long steps = *rest == ':' && isdigit((unsigned char)rest[1]) ? strtol(rest + 1, &end, 10) : 1;
    if (!is_good || end != word + length || steps < 1 || steps > LONGEST_NOTE)
        return reel_fail(error,
                         "'%.*s' is not a note such as C4, F#3:2 or Bb5, or a rest such as -:4",
                         length, word);
    double hertz = 440 * reel_pow(2, semitones / 12.0);
    double step = round(hertz / song->sound->frequency * (1 << ROM_STEP_SHIFT));
    if (*word != '-' && (step > UINT16_MAX || step < 64))
        return reel_fail(error,
                         "%.*s is too far from the note of '%s'; a sound plays from 6 octaves "
                         "down to 4 up",
                         length, word, song->sound->text);
    if (song->steps > MOST_STEPS)
        return reel_fail(error, "a song has at most %d steps", MOST_STEPS);
    if (!REEL_RESERVE(song->build->arena, song->notes, song->capacity, song->count + 1))
        return art_fail_memory(song->build);
    song->notes[song->count++] =
        (rom_note){*word == '-' ? 0 : song->sound->item, frame_of(song, song->steps),
                   *word == '-' ? 0 : (uint16_t)step, (uint16_t)song->voice};
    song->steps += (int)steps;
    return true;
}

static bool read_notes(song_reading *song, const reel_data_entry *entry) {
    static const char gaps[] = " \t,|";
    if (!reel_data_is(entry, "notes") || entry->value_count != 1)
        return reel_data_fail(entry, NULL, song->build->error, "expected: notes \"C4 E4 G4:2\"");
    for (const char *text = entry->values[0].text; *(text += strspn(text, gaps));) {
        int length = (int)strcspn(text, gaps);
        if (!read_note(song, text, length))
            return art_fail_at(song->build, entry);
        text += length;
    }
    return true;
}

static bool find_sound(song_reading *song, const reel_data_entry *part) {
    art_build *build = song->build;
    reel_suggestion nearest = {.wanted = part->value_count == 1 ? part->values[0].text : ""};
    for (int i = 0; i < build->name_count; i++) {
        if (build->names[i].kind != ROM_SOUND)
            continue;
        song->sound = &build->names[i];
        if (strcmp(song->sound->text, nearest.wanted) == 0)
            return true;
        reel_suggestion_offer(&nearest, song->sound->text);
    }
    return reel_data_fail(part, NULL, build->error,
                          "a part needs the name of a sound, and there is "
                          "no '%s'%s",
                          nearest.wanted, nearest.hint);
}

// A part that is shorter than `steps` is read again, and must go into it a whole number of times.
static bool read_part(song_reading *song, const reel_data_entry *part, int steps) {
    song->steps = 0;
    do {
        for (const reel_data_entry *entry = part->first; entry; entry = entry->next)
            if (!read_notes(song, entry))
                return false;
        if (song->steps == 0)
            return reel_data_fail(part, NULL, song->build->error, "this part has no notes");
        if (song->steps > steps && steps > 0)
            return reel_data_fail(part, NULL, song->build->error,
                                  "this part does not go evenly into the %d steps of the first. A "
                                  "shorter part repeats",
                                  steps);
    } while (song->steps < steps);
    return read_note(song, "-", 1);
}

static int compare_notes(const void *first, const void *second) {
    const rom_note *a = first, *b = second;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return a->voice - b->voice;
}

bool art_store_song(art_build *build, const reel_data_entry *entry) {
    static const char *const others[] = {"part", NULL};
    reel_retro_song_def def = {0};
    if (!art_read(build, entry, (reel_data_target){&reel_retro_song_def_fields, &def, others}))
        return false;
    song_reading song = {build, ART_FRAME_RATE * 60 / ((double)def.tempo * def.steps)};
    if (song.frames_a_step < 1)
        return reel_data_fail(entry, NULL, build->error,
                              "its steps are shorter than a frame; lower its tempo or steps");
    int steps = 0;
    for (const reel_data_entry *part = entry->first; part; part = part->next) {
        if (!reel_data_is(part, "part"))
            continue;
        if (song.voice == MUSIC_VOICES)
            return reel_data_fail(part, NULL, build->error, "a song has at most %d parts",
                                  MUSIC_VOICES);
        if (!find_sound(&song, part) || !read_part(&song, part, steps))
            return false;
        steps = song.steps - 1;
        song.voice++;
    }
    if (steps == 0)
        return reel_data_fail(entry, NULL, build->error,
                              "a song needs a part, as: part lead { notes \"C4 E4 G4:2\" }");
    sort_stably(song.notes, (size_t)song.count, sizeof *song.notes, compare_notes);
    rom_song record = {{art_store(build, song.notes, song.count * sizeof *song.notes), song.count},
                       frame_of(&song, steps),
                       def.once};
    return art_add_name(build, entry, entry->values[0].text, ROM_SONG,
                        art_store(build, &record, sizeof record));
}
