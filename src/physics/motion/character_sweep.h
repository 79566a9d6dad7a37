// Moves a character's capsule through the world.
#ifndef REEL_CHARACTER_SWEEP_H
#define REEL_CHARACTER_SWEEP_H

#include <reel/character.h>
#include <reel/physics_query.h>

// Queries use a capsule that is this much thinner and keep it this far from everything, so they
// never start in touch.
#define CHARACTER_SKIN 0.01f

// One attempt at a move. It is copied to try another way.
typedef struct character_sweep {
    const reel_physics *physics;
    reel_character character;
    // The least Y in the normal of ground.
    float min_ground_y;
    // Whether steep slopes count as upright walls, so that walking into one does not climb it.
    bool is_walking;
    // Whether it is trying a step, which has to end on the ground itself and not beside it.
    bool is_stepping;
    bool ignores_dynamic;
} character_sweep;

static inline reel_vec3 character_level(reel_vec3 v) {
    return reel_v3(v.x, 0, v.z);
}

// The same way as seen from above, at the same speed, but along a slope.
reel_vec3 character_along_slope(reel_vec3 motion, reel_vec3 normal);

character_sweep character_sweep_begin(const reel_character *character, const reel_physics *physics);

// Whether the capsule is clear of everything above its waist.
bool character_has_headroom(const character_sweep *sweep);

// Moves it out of what it is inside.
void character_escape(character_sweep *sweep);

// Moves until something is in the way, and returns whether something is.
bool character_advance(character_sweep *sweep, reel_vec3 motion, reel_physics_hit *hit);

// Moves along whatever is in the way, takes that out of the velocity, and notes the bumps. Returns
// whether a wall was in the way.
bool character_slide(character_sweep *sweep, reel_vec3 motion);

// Sets it down on ground that is at most `reach` below. Without any, it stays and returns false.
bool character_settle(character_sweep *sweep, float reach);

#endif
