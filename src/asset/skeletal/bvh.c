// Biovision's .bvh: a tree of joints, then one line of numbers for each frame.
#include "skeletal.h"

#include <string.h>

#include <reel/humanoid.h>

enum {
    MOST_CHANNELS = 9
};

// Three of each kind, for X, Y and Z.
static const char *const channel_names[MOST_CHANNELS] = {"Xposition", "Yposition", "Zposition",
                                                         "Xrotation", "Yrotation", "Zrotation",
                                                         "Xscale",    "Yscale",    "Zscale"};

typedef struct bvh_joint {
    int channel_count;
    int channels[MOST_CHANNELS];
    reel_track *positions, *rotations;
} bvh_joint;

typedef struct bvh_capture {
    // One for each node.
    bvh_joint *joints;
    // The nodes that are not end sites.
    int *bones;
    int bone_count, channel_count, node_capacity;
} bvh_capture;

static void read_channels(scanner *in, bvh_joint *joint) {
    joint->channel_count = scanner_integer(in, "the number of channels", 0, MOST_CHANNELS);
    for (int i = 0; i < joint->channel_count; i++) {
        int channel = 0;
        while (channel < MOST_CHANNELS && !scanner_accept(in, channel_names[channel]))
            channel++;
        if (channel == MOST_CHANNELS)
            scanner_unexpected(in, "a channel such as Xposition or Zrotation");
        joint->channels[i] = channel;
    }
}

// Reads the head of a joint or an end site, and returns its node.
static int open_joint(scanner *in, bvh_capture *capture, int parent, bool is_end) {
    reel_model *model = in->model;
    const char *name = scanner_name(in, true);
    if (is_end)
        name = model_print(model, "%s_end", model->nodes[parent].name);
    if (!name)
        scanner_fail(in, "out of memory");
    if (model->node_count > capture->node_capacity)
        scanner_fail(in, "it has more than %d joints", SKELETAL_MAX_JOINTS);
    if (in->failed)
        return 0;
    scanner_about(in, "joint '%s'", name);
    int index = model->node_count;
    reel_node *node = model_add_node(model, name, parent);
    scanner_expect(in, "{");
    scanner_expect(in, "OFFSET");
    node->rest.position = scanner_vec3(in);
    if (scanner_accept(in, "CHANNELS"))
        read_channels(in, &capture->joints[index]);
    capture->channel_count += capture->joints[index].channel_count;
    if (!is_end)
        capture->bones[capture->bone_count++] = index;
    return index;
}

static void read_hierarchy(scanner *in, bvh_capture *capture) {
    for (int open = 0; !in->failed;) {
        if (scanner_accept(in, open ? "JOINT" : "ROOT")) {
            open = open_joint(in, capture, open, false);
        } else if (open && scanner_accept(in, "End")) {
            open = open_joint(in, capture, open, true);
        } else if (open && scanner_accept(in, "}")) {
            open = in->model->nodes[open].parent;
            scanner_about(in, open ? "joint '%s'" : "%s", in->model->nodes[open].name);
        } else if (open || capture->bone_count == 0) {
            scanner_unexpected(in, open ? "JOINT, End Site or '}'" : "ROOT");
        } else {
            return;
        }
    }
}

static void add_tracks(scanner *in, bvh_joint *joint, int node, int key_count, float *times) {
    for (int i = 0; i < joint->channel_count; i++) {
        int kind = joint->channels[i] / 3;
        if (kind == 0 && !joint->positions)
            joint->positions =
                skeleton_add_track(in, node, REEL_TRACK_TARGET_POSITION, key_count, times);
        if (kind == 1 && !joint->rotations)
            joint->rotations =
                skeleton_add_track(in, node, REEL_TRACK_TARGET_ROTATION, key_count, times);
    }
}

// A position replaces the offset. Each rotation is about the axes that those before it have turned.
static void read_keys(scanner *in, const bvh_joint *joint, const reel_node *node, int frame) {
    float position[3] = {node->rest.position.x, node->rest.position.y, node->rest.position.z};
    reel_quat rotation = REEL_QUAT_IDENTITY;
    for (int i = 0; i < joint->channel_count; i++) {
        int kind = joint->channels[i] / 3, axis = joint->channels[i] % 3;
        double value = scanner_number(in);
        reel_vec3 about = reel_v3(axis == 0, axis == 1, axis == 2);
        float angle = (float)(fmod(value, 360) * REEL_PI / 180);
        if (kind == 0)
            position[axis] = (float)value;
        else if (kind == 1)
            rotation = reel_quat_mul(rotation, reel_quat_axis_angle(about, angle));
    }
    rotation = reel_quat_normalize(rotation);
    if (joint->positions && !in->failed)
        memcpy(joint->positions->values + 3 * (size_t)frame, position, sizeof position);
    if (joint->rotations && !in->failed)
        memcpy(joint->rotations->values + 4 * (size_t)frame, &rotation, sizeof rotation);
}

static bool is_at_line_end(const scanner *in) {
    char next = in->next[strspn(in->next, " \t")];
    return next == '\n' || next == '\0';
}

// Where frames are lines, one with a number too few or too many would shift all that follows.
static void read_frames(scanner *in, const bvh_capture *capture, int frame_count) {
    bool are_lines = false;
    for (int frame = 0; frame < frame_count && !in->failed; frame++) {
        scanner_has_more(in);
        int line = in->line;
        for (int node = 1; node < in->model->node_count && !in->failed; node++) {
            const reel_node *joint = &in->model->nodes[node];
            scanner_about(in, "frame %d of %d, joint '%s'", frame + 1, frame_count, joint->name);
            read_keys(in, &capture->joints[node], joint, frame);
            if (are_lines && in->line != line) {
                in->line = line;
                scanner_fail(in, "the line has fewer than %d numbers", capture->channel_count);
            }
        }
        scanner_about(in, "frame %d of %d", frame + 1, frame_count);
        if (!in->failed && !is_at_line_end(in))
            scanner_fail(in, "it does not have the %d numbers of the joints' channels",
                         capture->channel_count);
        are_lines = frame == 0 ? in->line == line : are_lines;
    }
}

static void read_motion(scanner *in, const bvh_capture *capture) {
    scanner_expect(in, "MOTION");
    scanner_expect(in, "Frames:");
    int frame_count = scanner_integer(in, "Frames", 0, INT32_MAX);
    scanner_expect(in, "Frame");
    scanner_expect(in, "Time:");
    double frame_time = scanner_number(in);
    if (frame_count > 1 && frame_time < 1e-6)
        scanner_fail(in, "Frame Time must be above 0");
    if (in->failed || frame_count == 0 || capture->channel_count == 0)
        return;
    // A file that is too short for its frames fails before the tracks are full.
    ptrdiff_t most = 1 + (in->end - in->next) / (2 * (ptrdiff_t)capture->channel_count);
    int key_count = most < frame_count ? (int)most : frame_count;
    float *times;
    skeleton_add_clip(in, key_count, frame_time, &times);
    for (int node = 1; node < in->model->node_count; node++)
        add_tracks(in, &capture->joints[node], node, key_count, times);
    read_frames(in, capture, frame_count);
}

void bvh_read(scanner *in) {
    if (!scanner_accept(in, "HIERARCHY"))
        scanner_fail(in, "not a BVH file: it does not start with HIERARCHY");
    bvh_capture capture = {.node_capacity = 1};
    for (const char *next = in->next; *next; next++)
        capture.node_capacity += *next == '{' && capture.node_capacity < SKELETAL_MAX_JOINTS;
    size_t room = (size_t)capture.node_capacity + 1;
    capture.joints = scanner_alloc(in, in->scratch, room, sizeof *capture.joints);
    capture.bones = scanner_alloc(in, in->model, room, sizeof *capture.bones);
    if (!skeleton_start(in, capture.node_capacity))
        return;
    read_hierarchy(in, &capture);
    skeleton_bind(in, capture.bones, capture.bone_count);
    read_motion(in, &capture);
    // The format has no axes of its own, but a body shows which way is up.
    reel_humanoid body;
    if (!in->failed && reel_humanoid_find(in->model, &body, NULL))
        in->model->upright = reel_quat_inverse(body.axes);
}
