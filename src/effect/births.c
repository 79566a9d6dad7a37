#include "effect/births.h"

#include <reel/hash.h>

// Times that should be equal, such as a delay and a tick's, differ by rounding.
#define TIME_SLACK 1e-6
#define MOST_BIRTHS 0x1p60

static const reel_effect_pose *poses_of(const reel_emission *emission) {
    return emission->poses + emission->playing->first_pose;
}

// The last pose that is not after a time, or else the first.
static int pose_before(const reel_effect_pose *poses, int count, double time) {
    int low = 0, high = count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (poses[middle].time <= time)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static reel_effect_pose blend_poses(const reel_effect_pose *from, const reel_effect_pose *to,
                                    double amount) {
    float part = (float)amount;
    float side = reel_quat_dot(from->rotation, to->rotation) < 0 ? -1 : 1;
    reel_quat a = from->rotation, b = to->rotation;
    reel_quat turn = {reel_lerp(a.x, b.x * side, part), reel_lerp(a.y, b.y * side, part),
                      reel_lerp(a.z, b.z * side, part), reel_lerp(a.w, b.w * side, part)};
    return (reel_effect_pose){from->time + (to->time - from->time) * amount,
                              from->distance + (to->distance - from->distance) * amount,
                              reel_vec3_lerp(from->position, to->position, part),
                              reel_quat_normalize(turn)};
}

reel_effect_pose reel_effect_pose_at(const reel_effect_pose *poses, int count, double time) {
    int before = pose_before(poses, count, time);
    const reel_effect_pose *from = &poses[before];
    if (before == count - 1 || time <= from->time)
        return *from;
    return blend_poses(from, from + 1, (time - from->time) / (from[1].time - from->time));
}

static double beginning(const reel_emission *emission) {
    return emission->playing->start + emitter_of(emission)->delay;
}

static double trail_spacing(const reel_emission *emission) {
    return (double)emission->playing->scale / emitter_of(emission)->trail;
}

int64_t reel_emission_count(const reel_emission *emission, double time) {
    const reel_emitter_def *emitter = emitter_of(emission);
    const reel_picture_effect *playing = emission->playing;
    double begin = beginning(emission), until = fmin(time, playing->stop);
    if (emitter->duration > 0)
        until = fmin(until, begin + emitter->duration - 2 * TIME_SLACK);
    double elapsed = until - begin + TIME_SLACK, count = 0;
    if (emitter->trail > 0) {
        reel_effect_pose pose =
            reel_effect_pose_at(poses_of(emission), playing->pose_count, fmax(until, begin));
        count = ceil(pose.distance / trail_spacing(emission));
    } else if (elapsed >= 0 && emitter->rate > 0) {
        count = floor(elapsed * emitter->rate) + 1;
    } else if (elapsed >= 0) {
        double bursts = emitter->interval > 0 ? floor(elapsed / emitter->interval) + 1 : 1;
        count = bursts * emitter->burst;
    }
    return (int64_t)fmin(count, MOST_BIRTHS);
}

void births_describe(particle_batch *batch, const reel_emission *emission) {
    const reel_emitter_def *emitter = emitter_of(emission);
    reel_quat aim = reel_quat_between(reel_v3(0, 1, 0), emitter->direction);
    batch->emitter = emitter;
    batch->seed = (uint32_t)reel_hash_number(emission->playing->seed, (uint64_t)emission->emitter);
    batch->scale = emission->playing->scale;
    batch->nearest = (float)reel_cos(emitter->hollow);
    batch->widest = (float)reel_cos(emitter->spread);
    batch->across[0] = reel_quat_rotate(aim, reel_v3(1, 0, 0));
    batch->across[1] = reel_quat_rotate(aim, reel_v3(0, 0, 1));
}

static void time_trail(const reel_emission *emission, int64_t first, int count, double *births) {
    const reel_effect_pose *pose = poses_of(emission);
    const reel_effect_pose *last = pose + emission->playing->pose_count - 1;
    double spacing = trail_spacing(emission);
    for (int i = 0; i < count; i++) {
        double distance = (double)(first + i) * spacing;
        while (pose < last && pose[1].distance <= distance)
            pose++;
        births[i] = pose->time;
        if (pose < last && distance > pose->distance)
            births[i] += (pose[1].time - pose->time) * (distance - pose->distance) /
                         (pose[1].distance - pose->distance);
    }
}

static void time_births(const reel_emission *emission, int64_t first, int count, double *births) {
    const reel_emitter_def *emitter = emitter_of(emission);
    double begin = beginning(emission);
    if (emitter->trail > 0) {
        time_trail(emission, first, count, births);
    } else if (emitter->rate > 0) {
        double gap = 1.0 / emitter->rate;
        for (int i = 0; i < count; i++)
            births[i] = begin + (double)(first + i) * gap;
    } else {
        int64_t burst = first / emitter->burst, place = first % emitter->burst;
        for (int i = 0; i < count; i++) {
            births[i] = begin + (double)burst * emitter->interval;
            if (++place == emitter->burst) {
                place = 0;
                burst++;
            }
        }
    }
}

static inline void set_lane(particle_batch *batch, int lane, const reel_effect_pose *pose,
                            reel_vec3 origin, reel_vec3 motion) {
    batch->origin[0][lane] = pose->position.x - origin.x;
    batch->origin[1][lane] = pose->position.y - origin.y;
    batch->origin[2][lane] = pose->position.z - origin.z;
    batch->rotation[0][lane] = pose->rotation.x;
    batch->rotation[1][lane] = pose->rotation.y;
    batch->rotation[2][lane] = pose->rotation.z;
    batch->rotation[3][lane] = pose->rotation.w;
    batch->motion[0][lane] = motion.x;
    batch->motion[1][lane] = motion.y;
    batch->motion[2][lane] = motion.z;
}

static void follow_poses(particle_batch *batch, const reel_emission *emission, reel_vec3 origin,
                         const double *births) {
    const reel_effect_pose *poses = poses_of(emission);
    int count = emission->playing->pose_count, before = pose_before(poses, count, births[0]);
    for (int i = 0; i < batch->count; i++) {
        // A birth at the time of a pose belongs to the stretch that ends there, which is known.
        while (before > 0 && poses[before].time >= births[i] - TIME_SLACK)
            before--;
        while (before + 1 < count && poses[before + 1].time < births[i] - TIME_SLACK)
            before++;
        const reel_effect_pose *from = &poses[before];
        double span = before + 1 < count ? from[1].time - from->time : 0;
        if (!(span > 0) || births[i] < from->time + TIME_SLACK) {
            set_lane(batch, i, from, origin, (reel_vec3){0});
            continue;
        }
        reel_effect_pose pose = blend_poses(from, from + 1, (births[i] - from->time) / span);
        reel_vec3 way = reel_vec3_sub(from[1].position, from->position);
        set_lane(batch, i, &pose, origin,
                 reel_vec3_scale(way, (float)(batch->emitter->inherit / span)));
    }
}

void births_fill(particle_batch *batch, const reel_emission *emission, int64_t first, double time,
                 reel_vec3 origin, double births[BATCH_SIZE]) {
    const reel_picture_effect *playing = emission->playing;
    int lanes = (batch->count + WIDEST_LANES - 1) / WIDEST_LANES * WIDEST_LANES;
    time_births(emission, first, lanes, births);
    for (int i = 0; i < lanes; i++) {
        batch->number[i] = (uint32_t)(first + i);
        batch->age[i] = reel_max((float)(time - births[i]), 0);
    }
    bool has_moved = playing->pose_count > 1 && !batch->emitter->carried;
    if (has_moved)
        follow_poses(batch, emission, origin, births);
    reel_effect_pose now = reel_effect_pose_at(poses_of(emission), playing->pose_count, time);
    for (int i = has_moved ? batch->count : 0; i < lanes; i++)
        set_lane(batch, i, &now, origin, (reel_vec3){0});
}
