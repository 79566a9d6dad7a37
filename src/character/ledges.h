// What the files of a mover share.
#ifndef REEL_CHARACTER_LEDGES_H
#define REEL_CHARACTER_LEDGES_H

#include <reel/third_person.h>

static inline reel_vec3 level(reel_vec3 v) {
    return reel_v3(v.x, 0, v.z);
}

static inline void mover_enter(reel_mover *mover, reel_move_mode mode) {
    if (mode != mover->mode)
        mover->time = 0;
    mover->mode = mode;
}

// Takes hold of a ledge that it is pushing towards, if there is one at its hands. `fallen` is how
// far it has just dropped.
void mover_grab_ledge(reel_mover *mover, reel_character *character, const reel_physics *physics,
                      reel_vec3 push, float fallen);

// Hangs or climbs. Returns the direction that it faces.
reel_vec3 mover_step_on_ledge(reel_mover *mover, reel_character *character,
                              const reel_physics *physics, const reel_steer_def *steer,
                              float seconds);

#endif
