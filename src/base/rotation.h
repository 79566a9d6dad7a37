#ifndef REEL_BASE_ROTATION_H
#define REEL_BASE_ROTATION_H

#include <reel/math.h>

// The rotation that takes the axes to these right-handed unit vectors.
reel_quat reel_quat_from_axes(reel_vec3 x, reel_vec3 y, reel_vec3 z);

#endif
