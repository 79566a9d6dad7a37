// Steers a character through a jump or a drop. Agents and the search for links both use it, so a
// link that is found can be taken.
#include "ai/navmesh/mesh.h"

#define LONGEST_RUN_UP 0.25f
#define LONGEST_WAIT 1.5f
// It aims to be over its landing when this share of the flight has passed.
#define EARLY 0.85f

static float flight_time(float rising, float above, float gravity) {
    return (rising + sqrtf(reel_max(rising * rising + 2 * gravity * above, 0))) / gravity;
}

// A controller may follow the ground down a low drop. One that finds no edge goes little further.
static bool has_walked_down(const nav_leap *leap, const reel_character *character) {
    float left = reel_vec3_dot(nav_towards(character->position, leap->to), leap->way);
    float radius = character->def.radius;
    bool is_down = character->position.y < leap->to.y + radius / 2;
    return leap->move == REEL_PATH_MOVE_DROP && leap->time > 0 &&
           left < (is_down ? radius : -2 * radius);
}

bool nav_leap_step(nav_leap *leap, const reel_character *character, float gravity, float speed,
                   float seconds, reel_character_input *input) {
    reel_vec3 ahead = nav_towards(character->position, leap->to);
    leap->has_left |=
        !character->grounded && (leap->has_jumped || leap->move != REEL_PATH_MOVE_JUMP);
    bool has_landed = character->grounded && (leap->has_left || has_walked_down(leap, character));
    if (has_landed || (!leap->has_left && leap->time > LONGEST_WAIT))
        return false;
    if (leap->time == 0)
        leap->way = reel_vec3_normalize(ahead);
    leap->time += seconds;
    gravity = reel_max(gravity * character->def.gravity_scale, 0.01f);

    bool must_jump = leap->move == REEL_PATH_MOVE_JUMP && !leap->has_left;
    float rising =
        must_jump ? sqrtf(2 * gravity * character->def.jump_height) : character->velocity.y;
    float time = EARLY * flight_time(rising, character->position.y - leap->to.y, gravity);
    input->walk = nav_limit(reel_vec3_scale(ahead, 1 / reel_max(time, 0.1f)), speed);
    if (must_jump) {
        float lag = nav_apart(character->velocity, input->walk);
        input->jump = !leap->has_jumped &&
                      (lag < 0.1f * speed || !character->grounded || leap->time > LONGEST_RUN_UP);
    } else if (character->grounded) {
        // It goes on until it falls, as something may have been put on its landing.
        input->walk =
            reel_vec3_scale(leap->way, reel_max(reel_vec3_length(input->walk), speed / 2));
    }
    leap->has_jumped |= input->jump;
    return true;
}
