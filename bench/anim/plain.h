// The peer: animation as it is usually written with cglm, straight from the model's arrays.
#ifndef REEL_BENCH_PLAIN_H
#define REEL_BENCH_PLAIN_H

#include "figure.h"

// Samples both clips, blends them and writes model-space matrices, which are aligned to 16 bytes.
void plain_pose(const figure *posed, const float times[FIGURE_CLIPS], float weight,
                reel_mat4 *matrices);

void plain_skin(const figure *skinned, const reel_mat4 *matrices, reel_vec3 *positions,
                reel_vec3 *normals);

#endif
