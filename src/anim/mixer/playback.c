// Which motions a layer plays, where they are and how they fade. A fade takes weight from all other
// motions in proportion, and they keep their order, so the pose is continuous however fades are
// interrupted.
#include <string.h>

#include <reel/hash.h>

#include "mixer.h"

// Steps that sum to a length miss it by their rounding; within this many seconds they are there.
#define TIME_SLACK 1e-5

static double length_of(const anim_playing *playing, const reel_mixer *mixer) {
    return playing->motion == REEL_REST_POSE ? 0 : anim_motion_at(mixer, playing->motion)->length;
}

static void move_to(anim_playing *playing, const reel_mixer *mixer, double time) {
    playing->time = anim_wrap_time(time, length_of(playing, mixer), playing->once);
}

static void end_fade(anim_playback *playback) {
    playback->entries[0] = playback->entries[playback->current];
    playback->entries[0].weight = 1;
    playback->count = 1;
    playback->current = 0;
    playback->fade_left = 0;
    playback->in_step = false;
}

void playback_rest(anim_playback *playback) {
    *playback = (anim_playback){.count = 1, .entries = {{.motion = REEL_REST_POSE, .weight = 1}}};
}

static void drop_faintest(anim_playback *playback) {
    anim_playing *entries = playback->entries;
    int faintest = 0;
    for (int i = 1; i < playback->count; i++)
        if (entries[i].weight <= entries[faintest].weight)
            faintest = i;
    float left = 1 - entries[faintest].weight;
    playback->count--;
    memmove(&entries[faintest], &entries[faintest + 1],
            (playback->count - faintest) * sizeof *entries);
    for (int i = 0; i < playback->count; i++)
        entries[i].weight /= left;
}

// The time of `playing` at which its feet are as those of `other` are now. Without steps to go by,
// it is the same share of its length.
static double time_in_step(const anim_playing *playing, const anim_playing *other,
                           const reel_mixer *mixer) {
    float step = anim_motion_at(mixer, playing->motion)->step;
    float other_step = anim_motion_at(mixer, other->motion)->step;
    double share = other->time / length_of(other, mixer);
    if (step >= 0 && other_step >= 0)
        share += step - other_step;
    return anim_wrap_time(share, 1, false) * length_of(playing, mixer);
}

static void start_motion(anim_playback *playback, const reel_mixer *mixer, anim_playing playing,
                         const reel_play_def *def) {
    const anim_playing *last = &playback->entries[playback->current];
    double length = length_of(&playing, mixer);
    if (def->in_step && length > 0 && playback->count > 0 && length_of(last, mixer) > 0)
        move_to(&playing, mixer, time_in_step(&playing, last, mixer));
    else
        move_to(&playing, mixer, def->speed < 0 ? length - def->start : def->start);
    if (playback->count == MOST_FADES)
        drop_faintest(playback);
    playback->current = playback->count++;
    playback->entries[playback->current] = playing;
}

// The latest copy of a motion that can be faded back in where it is, or -1.
static int find_resumable(const anim_playback *playback, const anim_playing *wanted,
                          const reel_play_def *def) {
    if (def->restart || wanted->once || def->start > 0)
        return -1;
    for (int i = playback->count - 1; i >= 0; i--)
        if (playback->entries[i].motion == wanted->motion && !playback->entries[i].once)
            return i;
    return -1;
}

void playback_play(anim_playback *playback, const reel_mixer *mixer, int motion,
                   const reel_play_def *def) {
    anim_playing wanted = {.motion = motion, .speed = def->speed, .root = def->root};
    wanted.once = def->once || (motion >= 0 && anim_motion_at(mixer, motion)->once);
    bool goes_on = motion == playback_motion(playback) && (!def->restart || motion < 0);
    int kept = goes_on ? playback->current : find_resumable(playback, &wanted, def);
    if (kept >= 0) {
        playback->current = kept;
        playback->entries[kept].speed = wanted.speed;
        playback->entries[kept].once = wanted.once;
        playback->entries[kept].root = wanted.root;
    } else {
        start_motion(playback, mixer, wanted, def);
    }
    if (goes_on)
        return;
    playback->swept = playback->age = playback->covered = 0;
    playback->fade_left = def->fade;
    playback->in_step = def->in_step;
    if (playback->count == 1 || def->fade == 0)
        end_fade(playback);
}

static void advance_fade(anim_playback *playback, float seconds) {
    float left = playback->fade_left - seconds;
    if (left < TIME_SLACK) {
        end_fade(playback);
        return;
    }
    float kept = left / playback->fade_left;
    for (int i = 0; i < playback->count; i++)
        playback->entries[i].weight *= kept;
    playback->entries[playback->current].weight += 1 - kept;
    playback->fade_left = left;
}

static bool is_cycle(const anim_playing *playing, const reel_mixer *mixer) {
    return !playing->once && length_of(playing, mixer) > 0;
}

// Cycles a second: the weighted mean of the entries that loop.
static double shared_pace(const reel_mix *mix, const anim_playback *playback) {
    double pace = 0, total = 0;
    for (int i = 0; i < playback->count; i++) {
        const anim_playing *playing = &playback->entries[i];
        if (!is_cycle(playing, mix->mixer))
            continue;
        pace += playing->weight * fabs(playing->speed * mix_motion_rate(mix, playing->motion)) /
                length_of(playing, mix->mixer);
        total += playing->weight;
    }
    return total > 0 ? pace / total : 0;
}

void playback_advance(reel_mix *mix, mix_layer *layer, float seconds) {
    anim_playback *playback = &layer->playback;
    if (playback->count > 1)
        advance_fade(playback, seconds);
    playback->age += seconds;
    double pace = playback->in_step ? shared_pace(mix, playback) : 0;
    bool shows = anim_layer_weight(mix, layer->def) > 0;
    for (int i = 0; i < playback->count; i++) {
        anim_playing *playing = &playback->entries[i];
        if (playing->motion == REEL_REST_POSE)
            continue;
        double from = playing->time, own_seconds = (double)seconds * playing->speed;
        double change = own_seconds * mix_motion_rate(mix, playing->motion);
        if (pace > 0 && is_cycle(playing, mix->mixer))
            change = copysign(pace * seconds * length_of(playing, mix->mixer), change);
        mix_sweep(mix, playing, change, own_seconds, shows && i == playback->current,
                  layer == mix->layers ? playing->weight : 0);
        if (i != playback->current)
            continue;
        playback->swept_from = from;
        playback->swept = playing->once ? playing->time - from : change;
        playback->covered += (float)fabs(change);
    }
}

bool playback_passed(const anim_playback *playback, const reel_mixer *mixer, double time) {
    if (playback->count == 0 || playback->swept == 0)
        return false;
    const anim_playing *playing = &playback->entries[playback->current];
    double length = length_of(playing, mixer);
    if (!(length > 0 && time >= 0 && time <= length + TIME_SLACK))
        return false;
    time = playing->once ? fmin(time, length) : fmod(time, length);
    if (!playing->once && fabs(playback->swept) >= length)
        return true;
    // Comparing with the times that were stored leaves no gap between one sweep and the next.
    double sign = playback->swept < 0 ? -1 : 1;
    double from = sign * playback->swept_from;
    double to = sign * playing->time;
    bool at_end = playing->once && playing->time == (sign < 0 ? 0 : length);
    bool after_start = sign * time >= from;
    bool before_end = sign * time < to || at_end;
    return to < from ? after_start || before_end : after_start && before_end;
}

void playback_transfer(anim_playback *playback, const reel_mixer *from, const reel_mixer *to) {
    playback->swept = 0;
    for (int i = 0; i < playback->count; i++) {
        anim_playing *playing = &playback->entries[i];
        if (playing->motion != REEL_REST_POSE)
            playing->motion =
                mixer_find_motion(to, anim_motion_at(from, playing->motion)->name, NULL);
        move_to(playing, to, playing->time);
    }
}

void playback_seek(anim_playback *playback, const reel_mixer *mixer, double time) {
    playback->swept = 0;
    if (playback->count > 0)
        move_to(&playback->entries[playback->current], mixer, time);
}

int playback_motion(const anim_playback *playback) {
    return playback->count > 0 ? playback->entries[playback->current].motion : REEL_REST_POSE;
}

bool playback_finished(const anim_playback *playback, const reel_mixer *mixer) {
    const anim_playing *playing = &playback->entries[playback->current];
    if (playback_motion(playback) == REEL_REST_POSE || !playing->once)
        return false;
    double left = playing->speed < 0 ? playing->time : length_of(playing, mixer) - playing->time;
    return left < TIME_SLACK;
}

uint64_t playback_hash(uint64_t hash, const anim_playback *playback) {
    // In both structs the padding is all after the last field that is hashed.
    hash = reel_hash_bytes(hash, playback, offsetof(anim_playback, in_step) + sizeof(bool));
    for (int i = 0; i < playback->count; i++)
        hash = reel_hash_bytes(hash, &playback->entries[i],
                               offsetof(anim_playing, once) + sizeof(bool));
    return hash;
}
