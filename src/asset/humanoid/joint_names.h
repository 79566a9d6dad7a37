// What the name of a joint says about it.
#ifndef REEL_JOINT_NAMES_H
#define REEL_JOINT_NAMES_H

typedef enum joint_role {
    JOINT_OTHER,
    // A control, target, twist bone or end marker.
    JOINT_HELPER,
    JOINT_HEAD,
    JOINT_LOWER_ARM,
    JOINT_HAND,
    JOINT_LOWER_LEG,
    JOINT_FOOT,
    JOINT_TOES,
} joint_role;

typedef enum joint_side {
    JOINT_MIDDLE = -1,
    JOINT_LEFT,
    JOINT_RIGHT,
} joint_side;

typedef struct joint_meaning {
    joint_role role;
    joint_side side;
} joint_meaning;

joint_meaning joint_name_meaning(const char *name);

#endif
