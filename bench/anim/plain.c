#include "plain.h"

#include <cglm/cglm.h>

typedef struct plain_joint {
    versor rotation;
    vec3 position, scale;
} plain_joint;

// The key at or before a time, and how far it is from there to the next.
static inline int find_key(const reel_track *track, float time, float *amount) {
    int low = 0;
    int high = track->key_count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (track->times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    *amount = glm_clamp_zo((time - track->times[low]) / (track->times[high] - track->times[low]));
    return low;
}

static inline void sample_vector(const reel_track *track, float time, vec3 result) {
    float amount;
    float *key = track->values + 3 * find_key(track, time, &amount);
    glm_vec3_lerp(key, key + 3, amount, result);
}

static inline void sample_joint(const reel_track *tracks, float time, plain_joint *joint) {
    const reel_track *rotation = &tracks[REEL_TRACK_TARGET_ROTATION];
    float amount;
    float *key = rotation->values + 4 * find_key(rotation, time, &amount);
    glm_quat_slerp(key, key + 4, amount, joint->rotation);
    sample_vector(&tracks[REEL_TRACK_TARGET_POSITION], time, joint->position);
    sample_vector(&tracks[REEL_TRACK_TARGET_SCALE], time, joint->scale);
}

void plain_pose(const figure *posed, const float times[FIGURE_CLIPS], float weight,
                reel_mat4 *matrices) {
    mat4 *results = (mat4 *)matrices;
    for (int i = 0; i < posed->model.node_count; i++) {
        plain_joint joint;
        plain_joint other;
        sample_joint(&posed->tracks[0][3 * i], times[0], &joint);
        sample_joint(&posed->tracks[1][3 * i], times[1], &other);
        glm_vec3_lerp(joint.position, other.position, weight, joint.position);
        glm_vec3_lerp(joint.scale, other.scale, weight, joint.scale);
        glm_quat_slerp(joint.rotation, other.rotation, weight, joint.rotation);

        mat4 local;
        glm_quat_mat4(joint.rotation, local);
        glm_scale(local, joint.scale);
        glm_vec3_copy(joint.position, local[3]);
        int parent = posed->nodes[i].parent;
        if (parent < 0)
            glm_mat4_copy(local, results[i]);
        else
            glm_mat4_mul(results[parent], local, results[i]);
    }
}

// glm_mat4_mulv3 builds a vec4 in memory piece by piece, and the stall would slow the peer down.
static inline void turn(mat4 matrix, reel_vec3 vector, vec4 result) {
    glm_vec4_scale(matrix[0], vector.x, result);
    glm_vec4_muladds(matrix[1], vector.y, result);
    glm_vec4_muladds(matrix[2], vector.z, result);
}

void plain_skin(const figure *skinned, const reel_mat4 *matrices, reel_vec3 *positions,
                reel_vec3 *normals) {
    mat4 palette[FIGURE_JOINTS];
    for (int joint = 0; joint < FIGURE_JOINTS; joint++)
        glm_mat4_mul((vec4 *)&matrices[skinned->skin_joints[joint]],
                     (vec4 *)&skinned->inverse_binds[joint], palette[joint]);

    for (int vertex = 0; vertex < skinned->primitive.vertex_count; vertex++) {
        mat4 blended = GLM_MAT4_ZERO_INIT;
        for (int i = 0; i < FIGURE_INFLUENCES; i++) {
            vec4 *joint = palette[skinned->joints[vertex][i]];
            float weight = skinned->weights[vertex][i];
            glm_vec4_muladds(joint[0], weight, blended[0]);
            glm_vec4_muladds(joint[1], weight, blended[1]);
            glm_vec4_muladds(joint[2], weight, blended[2]);
            glm_vec4_muladds(joint[3], weight, blended[3]);
        }
        vec4 moved;
        turn(blended, skinned->positions[vertex], moved);
        glm_vec4_add(moved, blended[3], moved);
        glm_vec3(moved, (float *)&positions[vertex]);
        turn(blended, skinned->normals[vertex], moved);
        glm_vec4_normalize(moved);
        glm_vec3(moved, (float *)&normals[vertex]);
    }
}
