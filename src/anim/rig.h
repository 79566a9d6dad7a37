// How rigs and poses are laid out. Everything is stored in rows of sixteen floats, one lane for
// each node, morph weight or vertex, whatever the width of the vector path.
#ifndef REEL_ANIM_RIG_H
#define REEL_ANIM_RIG_H

#include <stddef.h>

#include <reel/anim.h>

enum {
    ROW_LANES = 16
};

typedef struct anim_row {
    _Alignas(64) float lanes[ROW_LANES];
} anim_row;

// A pose is one block of these rows for each sixteen nodes, and then the rows of morph weights.
enum {
    ROW_POSITION = 0,
    ROW_ROTATION = 3,
    ROW_SCALE = 7,
    BLOCK_ROWS = 10
};

// The rows of one key of a spline, each as many as the strip is wide.
enum {
    SPLINE_IN,
    SPLINE_VALUE,
    SPLINE_OUT,
    SPLINE_PARTS
};

// Tracks of a clip that fill the same rows of a pose in the same way, cut at each other's keys so
// that one search serves them all. Cutting a line, an arc or a cubic leaves its curve as it was.
typedef struct anim_strip {
    // The rows that it fills; only rotations are four wide.
    int first_row, width;
    reel_interpolation interpolation;
    int key_count;
    // Where a time falls if the keys are evenly spaced.
    float keys_per_second;
    // Whether every lane has a track.
    bool fills_rows;
    // Strips with equal times share this pointer. A time appears twice where a track jumps.
    const float *times;
    const anim_row *keys;
    // All ones in each lane that has a track.
    const anim_row *tracked;
} anim_strip;

typedef struct anim_clip {
    int strip_count;
    anim_strip *strips;
} anim_clip;

// One joint's pull on a packet of vertices.
typedef struct anim_influence {
    int joint;
    float weights[ROW_LANES];
} anim_influence;

// What one morph target adds to a packet that it moves.
typedef struct anim_morph {
    int target;
    float positions[3][ROW_LANES], normals[3][ROW_LANES];
} anim_morph;

// Where a packet's influences and morphs start; they end where the next packet's start.
typedef struct anim_packet {
    int first_influence, first_morph;
} anim_packet;

// A primitive in packets of sixteen vertices. Neighbours mostly follow the same few joints, so a
// packet lists every joint that any of its vertices follows, and needs no gathers.
typedef struct anim_primitive {
    int vertex_count, packet_count;
    // The vertex in each lane, or NULL if they are in the model's order.
    const int *order;
    // Three rows a packet; `normals` may be NULL. The last vertex fills the lanes that are left.
    const anim_row *positions, *normals;
    const anim_packet *packets;
    // NULL if the primitive has no joints.
    const anim_influence *influences;
    const anim_morph *morphs;
} anim_primitive;

struct reel_rig {
    const reel_model *model;
    int block_count, row_count;
    int *parents;
    anim_row *rest;
    anim_clip *clips;
    const char **clip_names, **weight_names;
    // One for each clip, and the mixer that has no others.
    struct anim_motion *motions;
    struct reel_mixer *plain_mixer;
    reel_humanoid humanoid;
    bool is_humanoid;
    // For each mesh, its primitives.
    anim_primitive **meshes;

    void **allocations;
    int allocation_count, allocation_capacity;
    size_t size;
};

struct reel_pose {
    const reel_rig *rig;
    reel_simd simd;
    anim_row *rows;
};

// How many rows `count` lanes take.
static inline int anim_rows_for(int count) {
    return (count + ROW_LANES - 1) / ROW_LANES;
}

// Zeroed memory that is aligned like a row and freed with the rig.
void *anim_rig_alloc(reel_rig *rig, size_t count, size_t item_size, reel_error *error);

bool anim_prepare_names(reel_rig *rig, reel_error *error);
bool anim_prepare_clip(reel_rig *rig, const reel_clip *source, anim_clip *clip, reel_error *error);
bool anim_prepare_primitive(reel_rig *rig, const reel_primitive *source, int target_count,
                            anim_primitive *primitive, reel_error *error);

#endif
