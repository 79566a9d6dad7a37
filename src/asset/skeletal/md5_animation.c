// id Software's .md5anim: a base pose, and for each frame the components that differ from it.
#include "skeletal.h"

#include <string.h>

enum {
    // A position, then the stored part of a rotation.
    COMPONENTS = 6,
    POSITION_BITS = 7,
    ROTATION_BITS = 7 << 3,
};

typedef struct md5_joint {
    int flags, first;
    float base[COMPONENTS];
    reel_track *positions, *rotations;
} md5_joint;

typedef struct md5_animation {
    int frame_count, joint_count, component_count;
    double frame_rate;
    md5_joint *joints;
} md5_animation;

static void read_sizes(scanner *in, md5_animation *animation) {
    scanner_expect(in, "numFrames");
    animation->frame_count = scanner_count(in, "numFrames");
    if (animation->frame_count == 0)
        scanner_fail(in, "it has no frames");
    scanner_expect(in, "numJoints");
    animation->joint_count = scanner_integer(in, "numJoints", 1, SKELETAL_MAX_JOINTS);
    scanner_expect(in, "frameRate");
    animation->frame_rate = scanner_number(in);
    if (animation->frame_rate < 0.001)
        scanner_fail(in, "frameRate must be above 0");
    scanner_expect(in, "numAnimatedComponents");
    animation->component_count =
        scanner_integer(in, "numAnimatedComponents", 0, COMPONENTS * animation->joint_count);
}

static void read_hierarchy(scanner *in, const md5_animation *animation) {
    scanner_expect(in, "hierarchy");
    scanner_expect(in, "{");
    int total = 0;
    for (int i = 0; i < animation->joint_count && !in->failed; i++) {
        md5_joint *joint = &animation->joints[i];
        scanner_about(in, "joint %d of %d", i + 1, animation->joint_count);
        const char *name = scanner_name(in, false);
        if (!in->failed)
            scanner_about(in, "joint '%s'", name);
        model_add_node(in->model, name, 1 + scanner_integer(in, "its parent", -1, i - 1));
        joint->flags = scanner_integer(in, "its flags", 0, POSITION_BITS | ROTATION_BITS);
        joint->first = scanner_integer(in, "its first component", 0, INT32_MAX);
        int used = __builtin_popcount((unsigned)joint->flags);
        total += used;
        if (used > 0 && (joint->first > animation->component_count - used ||
                         total > animation->component_count))
            scanner_fail(in, "it needs more components than the %d of a frame",
                         animation->component_count);
    }
    scanner_about(in, "after %d joints", animation->joint_count);
    scanner_expect(in, "}");
}

static void read_base(scanner *in, const md5_animation *animation) {
    scanner_about(in, "bounds");
    if (scanner_accept(in, "bounds") && scanner_expect(in, "{")) {
        while (!in->failed && !scanner_accept(in, "}"))
            md5_read_vector(in);
    }
    scanner_expect(in, "baseframe");
    scanner_expect(in, "{");
    for (int i = 0; i < animation->joint_count && !in->failed; i++) {
        reel_node *node = &in->model->nodes[i + 1];
        scanner_about(in, "baseframe, joint '%s'", node->name);
        reel_vec3 stored[2];
        stored[0] = node->rest.position = md5_read_vector(in);
        stored[1] = md5_read_vector(in);
        node->rest.rotation = md5_rotation(stored[1]);
        memcpy(animation->joints[i].base, stored, sizeof stored);
    }
    scanner_expect(in, "}");
}

static void set_keys(const md5_joint *joint, int frame, const float *components) {
    float values[COMPONENTS];
    for (int i = 0, used = 0; i < COMPONENTS; i++)
        values[i] = joint->flags >> i & 1 ? components[joint->first + used++] : joint->base[i];
    reel_quat rotation = md5_rotation(reel_v3(values[3], values[4], values[5]));
    if (frame < joint->positions->key_count)
        memcpy(joint->positions->values + 3 * (size_t)frame, values, sizeof(reel_vec3));
    if (frame < joint->rotations->key_count)
        memcpy(joint->rotations->values + 4 * (size_t)frame, &rotation, sizeof rotation);
}

// What never moves has a track too, since the base pose is not the mesh's.
static void add_tracks(scanner *in, const md5_animation *animation, int key_count) {
    float *times;
    skeleton_add_clip(in, animation->frame_count, 1 / animation->frame_rate, &times);
    for (int i = 0; i < animation->joint_count && !in->failed; i++) {
        md5_joint *joint = &animation->joints[i];
        joint->positions = skeleton_add_track(in, i + 1, REEL_TRACK_TARGET_POSITION,
                                              joint->flags & POSITION_BITS ? key_count : 1, times);
        joint->rotations = skeleton_add_track(in, i + 1, REEL_TRACK_TARGET_ROTATION,
                                              joint->flags & ROTATION_BITS ? key_count : 1, times);
    }
}

static void read_frames(scanner *in, const md5_animation *animation) {
    float *components =
        scanner_alloc(in, in->scratch, (size_t)animation->component_count, sizeof *components);
    // A file that is too short for its frames fails before the tracks are full.
    ptrdiff_t most = 1 + (in->end - in->next) / (2 * (ptrdiff_t)animation->component_count + 1);
    add_tracks(in, animation, most < animation->frame_count ? (int)most : animation->frame_count);
    for (int frame = 0; frame < animation->frame_count && !in->failed; frame++) {
        scanner_about(in, "frame %d of 0 to %d", frame, animation->frame_count - 1);
        scanner_expect(in, "frame");
        scanner_number(in);
        scanner_expect(in, "{");
        for (int i = 0; i < animation->component_count && !in->failed; i++)
            components[i] = (float)scanner_number(in);
        scanner_expect(in, "}");
        for (int i = 0; i < animation->joint_count && !in->failed; i++)
            set_keys(&animation->joints[i], frame, components);
    }
}

void md5_read_animation(scanner *in) {
    md5_animation animation = {0};
    md5_read_header(in);
    read_sizes(in, &animation);
    animation.joints =
        scanner_alloc(in, in->scratch, (size_t)animation.joint_count, sizeof *animation.joints);
    if (!skeleton_start(in, animation.joint_count))
        return;
    read_hierarchy(in, &animation);
    read_base(in, &animation);
    skeleton_bind(in, NULL, animation.joint_count);
    read_frames(in, &animation);
}
