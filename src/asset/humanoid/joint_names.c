#include "joint_names.h"

#include <stdbool.h>
#include <string.h>

#include <reel/memory.h>

enum {
    NAME_SIZE = 96
};

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

// Copies the next word in lower case: "mixamorig:LForeArm_01" has mixamorig, l, fore and arm.
static const char *next_word(const char *name, char word[NAME_SIZE]) {
    while (*name && !is_upper(*name) && !is_lower(*name))
        name++;
    int length = 0;
    for (; (is_upper(*name) || is_lower(*name)) && length < NAME_SIZE - 1; name++) {
        if (length > 0 && is_upper(*name) && (is_lower(name[-1]) || is_lower(name[1])))
            break;
        word[length++] = (char)(is_upper(*name) ? *name - 'A' + 'a' : *name);
    }
    word[length] = '\0';
    return name;
}

static bool is_helper_word(const char *word) {
    static const char *const words[] = {"ik",    "pole", "target", "control", "ctrl",
                                        "twist", "roll", "end",    "nub",     "site",
                                        "top",   "mch",  "tweak",  "helper"};
    for (int i = 0; i < REEL_COUNT(words); i++) {
        if (strcmp(word, words[i]) == 0)
            return true;
    }
    return false;
}

static joint_role role_of(const char *letters) {
    static const struct {
        const char *ending;
        joint_role role;
    } roles[] = {
        {"forehead", JOINT_OTHER},     {"head", JOINT_HEAD},          {"forearm", JOINT_LOWER_ARM},
        {"lowerarm", JOINT_LOWER_ARM}, {"armlower", JOINT_LOWER_ARM}, {"loarm", JOINT_LOWER_ARM},
        {"lowarm", JOINT_LOWER_ARM},   {"elbow", JOINT_LOWER_ARM},    {"radius", JOINT_LOWER_ARM},
        {"hand", JOINT_HAND},          {"wrist", JOINT_HAND},         {"upleg", JOINT_OTHER},
        {"upperleg", JOINT_OTHER},     {"leg", JOINT_LOWER_LEG},      {"leglower", JOINT_LOWER_LEG},
        {"calf", JOINT_LOWER_LEG},     {"shin", JOINT_LOWER_LEG},     {"knee", JOINT_LOWER_LEG},
        {"tibia", JOINT_LOWER_LEG},    {"foot", JOINT_FOOT},          {"ankle", JOINT_FOOT},
        {"toe", JOINT_TOES},           {"toes", JOINT_TOES},          {"toebase", JOINT_TOES},
        {"ball", JOINT_TOES},
    };
    size_t length = strlen(letters);
    for (int i = 0; i < REEL_COUNT(roles); i++) {
        size_t ending = strlen(roles[i].ending);
        if (length >= ending && strcmp(letters + length - ending, roles[i].ending) == 0)
            return roles[i].role;
    }
    return JOINT_OTHER;
}

joint_meaning joint_name_meaning(const char *name) {
    joint_meaning meaning = {JOINT_OTHER, JOINT_MIDDLE};
    char letters[NAME_SIZE] = "", word[NAME_SIZE];
    size_t length = 0;
    for (name = next_word(name, word); word[0]; name = next_word(name, word)) {
        size_t size = strlen(word);
        if (is_helper_word(word))
            return (joint_meaning){JOINT_HELPER, JOINT_MIDDLE};
        if (strcmp(word, "l") == 0 || strncmp(word, "left", 4) == 0)
            meaning.side = JOINT_LEFT;
        if (strcmp(word, "r") == 0 || strncmp(word, "right", 5) == 0)
            meaning.side = JOINT_RIGHT;
        bool is_filler = size == 1 || strcmp(word, "left") == 0 || strcmp(word, "right") == 0 ||
                         strcmp(word, "joint") == 0 || strcmp(word, "jnt") == 0 ||
                         strcmp(word, "bone") == 0;
        if (!is_filler && length + size < sizeof letters) {
            memcpy(letters + length, word, size + 1);
            length += size;
        }
    }
    meaning.role = role_of(letters);
    // As in "lhand" and "rfemur".
    if (meaning.side == JOINT_MIDDLE && meaning.role != JOINT_HEAD && length > 1 &&
        role_of(letters + 1) == meaning.role && (letters[0] == 'l' || letters[0] == 'r'))
        meaning.side = letters[0] == 'l' ? JOINT_LEFT : JOINT_RIGHT;
    return meaning;
}
