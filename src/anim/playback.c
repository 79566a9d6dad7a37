// Which clips play, where they are and how they fade. A fade takes weight from all other clips in
// proportion, and clips keep their order, so the pose is continuous however fades are interrupted.
#include <string.h>

#include <reel/fields.h>
#include <reel/hash.h>

#include "reel_fields.h"
#include "rig.h"

// Steps that sum to a duration miss it by their rounding; within this many seconds they are there.
#define TIME_SLACK 1e-5

static double duration_of(const reel_playing_clip *playing, const reel_rig *rig) {
    return playing->clip == REEL_REST_POSE ? 0 : rig->model->clips[playing->clip].duration;
}

static void move_to(reel_playing_clip *playing, const reel_rig *rig, double time) {
    double duration = duration_of(playing, rig);
    if (!(duration > 0) || !isfinite(time))
        playing->time = 0;
    else if (time >= 0 && time < duration)
        playing->time = time;
    else if (playing->once)
        playing->time = time < 0 ? 0 : duration;
    else
        playing->time = fmod(time, duration) + (time < 0 ? duration : 0);
}

static void end_fade(reel_playback *playback) {
    reel_playing_clip current = playback->clips[playback->current];
    current.weight = 1;
    *playback = (reel_playback){.count = 1, .clips = {current}};
}

void reel_playback_rest(reel_playback *playback) {
    *playback = (reel_playback){.count = 1, .clips = {{.clip = REEL_REST_POSE, .weight = 1}}};
}

static void drop_faintest(reel_playback *playback) {
    reel_playing_clip *clips = playback->clips;
    int faintest = 0;
    for (int i = 1; i < playback->count; i++)
        if (clips[i].weight <= clips[faintest].weight)
            faintest = i;
    float left = 1 - clips[faintest].weight;
    playback->count--;
    memmove(&clips[faintest], &clips[faintest + 1], (playback->count - faintest) * sizeof *clips);
    for (int i = 0; i < playback->count; i++)
        clips[i].weight /= left;
}

static void start_clip(reel_playback *playback, const reel_rig *rig, int clip,
                       const reel_play_def *def) {
    if (playback->count == REEL_MAX_FADES)
        drop_faintest(playback);
    playback->current = playback->count++;
    reel_playing_clip *playing = &playback->clips[playback->current];
    *playing = (reel_playing_clip){.clip = clip, .speed = def->speed, .once = def->once};
    move_to(playing, rig, def->speed < 0 ? duration_of(playing, rig) - def->start : def->start);
}

// The latest copy of a clip that can be faded back in where it is, or -1.
static int find_resumable(const reel_playback *playback, int clip, const reel_play_def *def) {
    if (def->restart || def->once || def->start > 0)
        return -1;
    for (int i = playback->count - 1; i >= 0; i--)
        if (playback->clips[i].clip == clip && !playback->clips[i].once)
            return i;
    return -1;
}

bool reel_playback_play(reel_playback *playback, const reel_rig *rig, int clip,
                        const reel_play_def *def, reel_error *error) {
    reel_play_def options = def ? *def : (reel_play_def){0};
    if (!reel_fields_resolve(&reel_play_def_fields, &options, error))
        return false;
    if (clip < REEL_REST_POSE || clip >= rig->model->clip_count)
        return reel_fail(error, "there is no clip %d: the model has %d", clip,
                         rig->model->clip_count);

    if (clip == reel_playback_clip(playback) && (!options.restart || clip == REEL_REST_POSE)) {
        playback->clips[playback->current].speed = options.speed;
        playback->clips[playback->current].once = options.once;
        return true;
    }
    int resumed = find_resumable(playback, clip, &options);
    if (resumed >= 0) {
        playback->current = resumed;
        playback->clips[resumed].speed = options.speed;
    } else {
        start_clip(playback, rig, clip, &options);
    }
    playback->swept = 0;
    playback->fade_left = options.fade;
    if (playback->count == 1 || options.fade == 0)
        end_fade(playback);
    return true;
}

static void advance_fade(reel_playback *playback, float seconds) {
    float left = playback->fade_left - seconds;
    if (left < TIME_SLACK) {
        end_fade(playback);
        return;
    }
    float kept = left / playback->fade_left;
    for (int i = 0; i < playback->count; i++)
        playback->clips[i].weight *= kept;
    playback->clips[playback->current].weight += 1 - kept;
    playback->fade_left = left;
}

void reel_playback_advance(reel_playback *playback, const reel_rig *rig, float seconds) {
    if (!(seconds > 0))
        return;
    if (playback->count > 1)
        advance_fade(playback, seconds);
    const reel_playing_clip *current = &playback->clips[playback->current];
    playback->swept_from = current->time;
    playback->swept = (double)seconds * current->speed;
    for (int i = 0; i < playback->count; i++) {
        reel_playing_clip *playing = &playback->clips[i];
        move_to(playing, rig, playing->time + (double)seconds * playing->speed);
    }
    if (current->once)
        playback->swept = current->time - playback->swept_from;
}

bool reel_playback_passed(const reel_playback *playback, const reel_rig *rig, double time) {
    if (playback->count == 0 || playback->swept == 0)
        return false;
    const reel_playing_clip *playing = &playback->clips[playback->current];
    double duration = duration_of(playing, rig);
    if (!(duration > 0 && time >= 0 && time <= duration + TIME_SLACK))
        return false;
    time = playing->once ? fmin(time, duration) : fmod(time, duration);
    if (!playing->once && fabs(playback->swept) >= duration)
        return true;
    // Comparing with the times that were stored leaves no gap between one sweep and the next.
    double sign = playback->swept < 0 ? -1 : 1;
    double from = sign * playback->swept_from;
    double to = sign * playing->time;
    bool at_end = playing->once && playing->time == (sign < 0 ? 0 : duration);
    bool after_start = sign * time >= from;
    bool before_end = sign * time < to || at_end;
    return to < from ? after_start || before_end : after_start && before_end;
}

void reel_playback_transfer(reel_playback *playback, const reel_rig *from, const reel_rig *to) {
    playback->swept = 0;
    for (int i = 0; i < playback->count; i++) {
        reel_playing_clip *playing = &playback->clips[i];
        if (playing->clip != REEL_REST_POSE)
            playing->clip = reel_rig_find_clip(to, reel_rig_clip_name(from, playing->clip));
        move_to(playing, to, playing->time);
    }
}

void reel_playback_seek(reel_playback *playback, const reel_rig *rig, double time) {
    playback->swept = 0;
    if (playback->count > 0)
        move_to(&playback->clips[playback->current], rig, time);
}

int reel_playback_clip(const reel_playback *playback) {
    return playback->count > 0 ? playback->clips[playback->current].clip : REEL_REST_POSE;
}

bool reel_playback_finished(const reel_playback *playback, const reel_rig *rig) {
    const reel_playing_clip *playing = &playback->clips[playback->current];
    if (reel_playback_clip(playback) == REEL_REST_POSE || !playing->once)
        return false;
    double left = playing->speed < 0 ? playing->time : duration_of(playing, rig) - playing->time;
    return left < TIME_SLACK;
}

uint64_t reel_playback_hash(uint64_t hash, const reel_playback *playback) {
    hash = reel_hash_number(hash, (uint64_t)playback->count * REEL_MAX_FADES + playback->current);
    hash = reel_hash_bytes(hash, &playback->fade_left, sizeof playback->fade_left);
    hash = reel_hash_bytes(hash, &playback->swept, sizeof playback->swept);
    // The padding of a playing clip is all after its last field.
    size_t size = offsetof(reel_playing_clip, once) + sizeof(bool);
    for (int i = 0; i < playback->count; i++)
        hash = reel_hash_bytes(hash, &playback->clips[i], size);
    return hash;
}
