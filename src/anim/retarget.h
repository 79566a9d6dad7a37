// Carries a clip from one model over to another.
#ifndef REEL_RETARGET_H
#define REEL_RETARGET_H

#include <reel/anim.h>
#include <reel/humanoid.h>
#include <reel/model_edit.h>

#include "asset/model_private.h"

typedef struct retarget_job {
    const reel_model *source;
    // It owns the new clip.
    reel_model *target;
    // Memory that is freed with the job.
    reel_model *scratch;
    // Valid if both are humanoids.
    reel_humanoid source_body, target_body;
    // A pose of the source.
    reel_pose *pose;
    int clip;
    // The keys of a resampled clip. They are at `from` more in the source's.
    float from;
    int key_count;
    float *times;
} retarget_job;

// Fills in a clip of the target. False if memory runs out.
bool retarget_humanoid(const retarget_job *job, reel_clip *clip);

// Adds a linear track with room for the job's keys, or returns NULL if memory runs out.
reel_track *retarget_add_track(const retarget_job *job, reel_clip *clip, int node,
                               reel_track_target target, int width);

#endif
