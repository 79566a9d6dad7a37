// Exact values of one track at any time, from which clips are prepared.
#ifndef REEL_ANIM_CURVE_H
#define REEL_ANIM_CURVE_H

#include <reel/model.h>

// The part of a track that fills one lane: a vector, a rotation or one morph weight.
typedef struct anim_curve {
    const reel_track *track;
    int first_component, width;
} anim_curve;

// A value and how fast it changes. Only splines have a slope, and their rotations have any length.
typedef struct anim_curve_point {
    float value[4], slope[4];
} anim_curve_point;

// The curve as it arrives at a time, and as it leaves it.
anim_curve_point anim_curve_arriving(const anim_curve *curve, float time);
anim_curve_point anim_curve_leaving(const anim_curve *curve, float time);

bool anim_curve_is_constant(const anim_curve *curve);

#endif
