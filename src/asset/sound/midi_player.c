// Plays a song's messages on a synthesiser, each at its frame.
#include "asset/sound/sound.h"

enum {
    CONTROL = 0xb0,
    CONTROL_RESET_ALL = 121,
    DRUM_CHANNEL = 9,
    PROGRAMS = 128
};

bool midi_player_open(midi_player *player, const reel_sound *song, const reel_midi_synth *midi,
                      reel_error *error) {
    if (!midi || !midi->open)
        return reel_fail(error,
                         "%s: this program has no MIDI instruments; `reel sound` makes an "
                         "Ogg file of it",
                         song->facts.name);
    bool is_used[2 * PROGRAMS] = {0};
    uint8_t programs[MIDI_CHANNELS] = {0};
    for (int i = 0; i < song->event_count; i++) {
        const uint8_t *message = song->events[i].message;
        int channel = message[0] & 0xf;
        if ((message[0] & 0xf0) == MIDI_PROGRAM)
            programs[channel] = message[1];
        else if (midi_starts_note(message))
            is_used[programs[channel] + (channel == DRUM_CHANNEL ? PROGRAMS : 0)] = true;
    }
    *player = (midi_player){song, *midi, midi->open(midi->context, is_used, error)};
    return player->synth || reel_fail_within(error, "%s", song->facts.name);
}

static void send(const midi_player *player, int status, int first, int second) {
    player->instruments.send(player->synth, (uint8_t[]){status, first, second});
}

// False if the message is not about a key going down or up.
static bool track_key(midi_player *player, const uint8_t *message) {
    int kind = message[0] & 0xf0;
    if (kind != MIDI_NOTE_ON && kind != MIDI_NOTE_OFF)
        return false;
    player->held[message[0] & 0xf][message[1]] = kind == MIDI_NOTE_ON ? message[2] : 0;
    return true;
}

static void release_all(midi_player *player) {
    for (int channel = 0; channel < MIDI_CHANNELS; channel++) {
        for (int key = 0; key < MIDI_KEYS; key++) {
            if (player->held[channel][key])
                send(player, MIDI_NOTE_OFF | channel, key, 0);
            player->held[channel][key] = 0;
        }
        send(player, CONTROL | channel, CONTROL_RESET_ALL, 0);
    }
}

void midi_player_read(midi_player *player, int64_t frame, float *samples, int frames) {
    const reel_sound *song = player->song;
    for (int64_t end = frame + frames; frame < end;) {
        for (; player->next_event < song->event_count &&
               song->events[player->next_event].frame <= frame;
             player->next_event++) {
            const uint8_t *message = song->events[player->next_event].message;
            track_key(player, message);
            player->instruments.send(player->synth, message);
        }
        if (frame == song->facts.frames)
            release_all(player);
        int64_t next = player->next_event < song->event_count
                           ? song->events[player->next_event].frame
                           : song->facts.frames;
        int count = (int)((next > frame && next < end ? next : end) - frame);
        player->instruments.render(player->synth, samples, count);
        samples += 2 * count;
        frame += count;
    }
}

void midi_player_seek(midi_player *player, int64_t frame) {
    const reel_sound *song = player->song;
    release_all(player);
    int next = 0;
    for (; next < song->event_count && song->events[next].frame < frame; next++)
        if (!track_key(player, song->events[next].message))
            player->instruments.send(player->synth, song->events[next].message);
    player->next_event = next;
    for (int channel = 0; channel < MIDI_CHANNELS; channel++)
        for (int key = 0; key < MIDI_KEYS && channel != DRUM_CHANNEL; key++)
            if (player->held[channel][key])
                send(player, MIDI_NOTE_ON | channel, key, player->held[channel][key]);
}

void midi_player_close(midi_player *player) {
    if (player->synth)
        player->instruments.close(player->instruments.context, player->synth);
    player->synth = NULL;
}
