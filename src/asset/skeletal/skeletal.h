// The readers of MD5 and BVH files. In their models, node 0 is a root that only places the rest,
// and joint N is node N + 1.
#ifndef REEL_SKELETAL_H
#define REEL_SKELETAL_H

#include "asset/skeletal/scanner.h"

enum {
    SKELETAL_MAX_JOINTS = 16384,
    // Frames times joints.
    SKELETAL_MOST_POSES = 1 << 24
};

void md5_read_mesh(scanner *in);
void md5_read_animation(scanner *in);
void bvh_read(scanner *in);

// skeleton.c

// Makes room for nodes, and adds the root.
bool skeleton_start(scanner *in, int node_capacity);
// Adds a skin of the given nodes, or if that is NULL of all but the root, bound as they rest.
void skeleton_bind(scanner *in, int *joints, int joint_count);
// Adds the clip, named after the file, with room for two tracks a node.
reel_clip *skeleton_add_clip(scanner *in, int frame_count, double frame_time, float **times);
reel_track *skeleton_add_track(scanner *in, int node, reel_track_target target, int key_count,
                               float *times);

// md5_mesh.c

// Reads the lines that both kinds of file start with.
void md5_read_header(scanner *in);
// Three numbers in brackets.
reel_vec3 md5_read_vector(scanner *in);
reel_quat md5_rotation(reel_vec3 stored);

#endif
