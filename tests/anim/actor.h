// A model from a file, with a mix and a pose, for tests that describe a mixer in its data syntax.
#ifndef REEL_TESTS_ACTOR_H
#define REEL_TESTS_ACTOR_H

#include <reel/mixer.h>

#include "testing.h"

#define RANGER "examples/mixer/ranger.glb"
#define TICK (1.0f / 60)

typedef struct actor {
    reel_model *model;
    reel_rig *rig;
    reel_arena *arena;
    reel_poser *poser;
    reel_mix *mix;
    // The mix's pose, and one for the test's own use.
    reel_pose *pose, *other;
} actor;

actor *actor_create(const char *path);
void actor_destroy(actor *made);
// A group's set-up and tear-down, which give each test the ranger.
int actor_set_up(void **state);
int actor_tear_down(void **state);

// Gives it a new mix of the mixer in `text`. If that has a mistake, returns false.
bool actor_try_mixer(actor *made, const char *text, reel_error *error);
void actor_mix(actor *made, const char *text);
void actor_set(actor *made, const char *parameter, float value);
// Advances the mix, and poses it.
void actor_run(actor *made, int ticks);
const char *actor_motion(const actor *made);

int actor_node(const actor *made, const char *name);
reel_vec3 actor_place(const actor *made, const char *node);
// Sets `other` to a clip.
void actor_sample(actor *made, const char *clip, double time);
// The greatest angle, in degrees, between a node in `pose` and in `other`.
double actor_difference(const actor *made);

#endif
