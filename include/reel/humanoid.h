/// Which joint is which in a two-legged skeleton, whatever its names, units and axes.
#ifndef REEL_HUMANOID_H
#define REEL_HUMANOID_H

#include <reel/model.h>

/// A part of a body. Each comes after its parent, and the right side follows the left in the same
/// order.
typedef enum reel_body_part {
    /// Where the legs and the spine meet.
    REEL_BODY_PART_HIPS,
    /// The waist. It may be missing.
    REEL_BODY_PART_SPINE,
    /// Where the arms meet.
    REEL_BODY_PART_CHEST,
    /// It may be missing.
    REEL_BODY_PART_NECK,
    /// The base of the skull.
    REEL_BODY_PART_HEAD,
    /// The collarbone. It may be missing.
    REEL_BODY_PART_LEFT_SHOULDER,
    /// From the shoulder to the elbow.
    REEL_BODY_PART_LEFT_UPPER_ARM,
    /// From the elbow to the wrist.
    REEL_BODY_PART_LEFT_LOWER_ARM,
    /// It may be missing.
    REEL_BODY_PART_LEFT_HAND,
    /// From the hip to the knee.
    REEL_BODY_PART_LEFT_UPPER_LEG,
    /// From the knee to the ankle.
    REEL_BODY_PART_LEFT_LOWER_LEG,
    /// It may be missing, or loose.
    REEL_BODY_PART_LEFT_FOOT,
    /// It may be missing.
    REEL_BODY_PART_LEFT_TOES,
    /// As on the left.
    REEL_BODY_PART_RIGHT_SHOULDER,
    /// As on the left.
    REEL_BODY_PART_RIGHT_UPPER_ARM,
    /// As on the left.
    REEL_BODY_PART_RIGHT_LOWER_ARM,
    /// As on the left.
    REEL_BODY_PART_RIGHT_HAND,
    /// As on the left.
    REEL_BODY_PART_RIGHT_UPPER_LEG,
    /// As on the left.
    REEL_BODY_PART_RIGHT_LOWER_LEG,
    /// As on the left.
    REEL_BODY_PART_RIGHT_FOOT,
    /// As on the left.
    REEL_BODY_PART_RIGHT_TOES,
} reel_body_part;

/// How many parts there are.
#define REEL_BODY_PARTS 21

/// What to add to a part on the left to get the one on the right.
#define REEL_BODY_SIDE 8

/// A recognised skeleton. Other nodes, such as twist bones, may lie between its parts.
typedef struct reel_humanoid {
    /// The node of each part, or -1.
    int nodes[REEL_BODY_PARTS];
    /// Where each part starts at rest, in model space. For a missing part it is an estimate.
    reel_vec3 places[REEL_BODY_PARTS];
    /// Whether the feet are not below the legs in the hierarchy, as in rigs that were made for IK.
    /// Whatever moves a lower leg must then carry its foot along.
    bool loose_feet;
    /// Whether its spine runs on from its legs. An animal on four legs may have all these parts.
    bool is_upright;
    /// Turns +Y to the body's up, +Z to its front and +X to its left, in model space.
    reel_quat axes;
    /// From the hip over the knee to the ankle, in the model's units.
    float leg_length;
} reel_humanoid;

/// Recognises a skeleton by the names of its joints, or else by its shape. The error names the part
/// that was not found.
bool reel_humanoid_find(const reel_model *model, reel_humanoid *humanoid, reel_error *error);

/// A part's name, such as "left_upper_arm".
const char *reel_body_part_name(reel_body_part part);

/// The part that a part hangs from; the hips give themselves.
reel_body_part reel_body_part_parent(reel_body_part part);

#endif
