// The character of the `pose` and `skin` scenes.
#ifndef REEL_BENCH_FIGURE_H
#define REEL_BENCH_FIGURE_H

#include <reel/anim.h>

enum {
    FIGURE_JOINTS = 64,
    FIGURE_CLIPS = 2,
    FIGURE_KEYS = 60,
    FIGURE_TRACKS = 3 * FIGURE_JOINTS,
    // Each bone wears a tube.
    FIGURE_RINGS = 23,
    FIGURE_RING_VERTICES = 14,
    FIGURE_VERTICES = FIGURE_JOINTS * FIGURE_RINGS * FIGURE_RING_VERTICES,
    FIGURE_INFLUENCES = 4,
};

typedef struct figure_def {
    reel_simd simd;
    // Gives the keys uneven times, and each joint its own choice of them.
    bool uneven_keys;
    bool shuffled_vertices;
} figure_def;

// A model, and the arrays that it points to. Node 0 carries the mesh.
typedef struct figure {
    reel_model model;
    reel_node nodes[FIGURE_JOINTS];
    reel_clip clips[FIGURE_CLIPS];
    reel_track tracks[FIGURE_CLIPS][FIGURE_TRACKS];
    float times[FIGURE_JOINTS][FIGURE_KEYS];
    reel_vec3 offsets[FIGURE_CLIPS][FIGURE_JOINTS][FIGURE_KEYS];
    reel_vec3 scales[FIGURE_CLIPS][FIGURE_JOINTS][FIGURE_KEYS];
    _Alignas(16) reel_quat rotations[FIGURE_CLIPS][FIGURE_JOINTS][FIGURE_KEYS];

    reel_mesh mesh;
    reel_primitive primitive;
    reel_skin skin;
    int skin_joints[FIGURE_JOINTS];
    _Alignas(16) reel_mat4 inverse_binds[FIGURE_JOINTS];
    reel_vec3 positions[FIGURE_VERTICES], normals[FIGURE_VERTICES];
    uint16_t joints[FIGURE_VERTICES][FIGURE_INFLUENCES];
    float weights[FIGURE_VERTICES][FIGURE_INFLUENCES];
} figure;

// A figure that is ready to be posed on one thread. It starts zeroed.
typedef struct figure_stage {
    figure *figure;
    reel_jobs *jobs;
    reel_poser *poser;
    reel_rig *rig;
} figure_stage;

// Close the stage even if opening it fails.
bool figure_stage_open(figure_stage *stage, figure_def def, reel_error *error);
void figure_stage_close(figure_stage *stage);

// Whether the processor has the vector path that was asked for.
bool figure_stage_has_path(const figure_stage *stage, figure_def def);

#endif
