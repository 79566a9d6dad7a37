// Plays Totem under --demo, with nothing but the buttons.
#include "totem.h"

// The values of a map's waypoints: how to get to one, or what to do there.
enum {
    WAYPOINT_WALK,
    WAYPOINT_JUMP,
    WAYPOINT_STRIKE,
    WAYPOINT_GLIDE,
};

static unsigned tap(const reel_retro *retro, unsigned button) {
    return reel_retro_down(retro, button) ? 0 : button;
}

static unsigned take_form(const reel_retro *retro, const totem *game, bool wants_owl) {
    return game->hero.is_owl == wants_owl ? 0 : tap(retro, REEL_BUTTON_R);
}

static unsigned buttons_for(const totem *game, int facing) {
    static const unsigned arrows[] = {REEL_BUTTON_DOWN,  REEL_BUTTON_DOWN | REEL_BUTTON_RIGHT,
                                      REEL_BUTTON_RIGHT, REEL_BUTTON_RIGHT | REEL_BUTTON_UP,
                                      REEL_BUTTON_UP,    REEL_BUTTON_UP | REEL_BUTTON_LEFT,
                                      REEL_BUTTON_LEFT,  REEL_BUTTON_LEFT | REEL_BUTTON_DOWN};
    return arrows[((facing + TURN / 16) / (TURN / 8) + game->saved.has_turned_controls) % 8];
}

// Along either axis, whichever is more.
static int distance_to(const reel_iso_walker *walker, reel_retro_vec3 to, int *facing) {
    reel_retro_vec3 way = {to.x - walker->position.x, 0, to.z - walker->position.z};
    *facing = reel_iso_facing(way);
    return magnitude(way.x) > magnitude(way.z) ? magnitude(way.x) : magnitude(way.z);
}

static unsigned aim_and_throw(const reel_retro *retro, const totem *game, int facing) {
    if (game->hero.stone != STONE_ORBITS)
        return 0;
    bool is_aimed = magnitude(angle_between(game->level.walker.facing, facing)) <= TURN / 16;
    return is_aimed ? tap(retro, REEL_BUTTON_B) : buttons_for(game, facing);
}

// It jumps at the last moment before a wall, a pit or water, and holds on until it lands.
static unsigned leap(reel_retro *retro, const reel_iso_walker *walker, int facing) {
    if (!walker->is_grounded)
        return REEL_BUTTON_A;
    reel_iso_ground ahead =
        reel_iso_ground_at(retro, reel_iso_orbit(walker->position, facing, 5 * ONE));
    bool is_due = ahead.height == REEL_ISO_PIT || ahead.tag != 0 || walker->is_blocked;
    return is_due ? tap(retro, REEL_BUTTON_A) : 0;
}

static unsigned pilot_level(reel_retro *retro, totem *game) {
    const level_state *level = &game->level;
    const reel_iso_walker *walker = &level->walker;
    const marker *goal = &level->waypoints[game->pilot.waypoint];
    int facing;
    for (const beetle *bug = level->beetles; bug < level->beetles + level->beetle_count; bug++)
        if (bug->is_alive && walker->is_grounded &&
            magnitude(bug->walker.position.y - walker->position.y) < 10 * ONE &&
            distance_to(walker, bug->walker.position, &facing) < 30 * ONE)
            return take_form(retro, game, false) | aim_and_throw(retro, game, facing);
    int distance = distance_to(walker, goal->position, &facing);
    bool is_strike = goal->value == WAYPOINT_STRIKE;
    bool is_done = is_strike ? level->awake > game->pilot.awake : distance < 4 * ONE;
    if (is_done && game->pilot.waypoint + 1 < level->waypoint_count) {
        game->pilot.waypoint++;
        game->pilot.awake = level->awake;
    }
    bool is_gliding = goal->value == WAYPOINT_GLIDE;
    unsigned form = walker->is_grounded ? take_form(retro, game, is_gliding) : 0;
    if (is_strike && distance < 56 * ONE)
        return form | aim_and_throw(retro, game, facing);
    bool may_leap = is_gliding || goal->value == WAYPOINT_JUMP || walker->is_blocked;
    return form | buttons_for(game, facing) | (may_leap ? leap(retro, walker, facing) : 0);
}

static unsigned pilot_chase(const reel_retro *retro, const totem *game) {
    const chase_state *chase = &game->chase;
    int next = (chase->distance >> ROAD_SPACING_SHIFT) + 1;
    const struct road_place *place = &chase->places[next % ROAD_THINGS];
    int ahead = next * (1 << ROAD_SPACING_SHIFT) - chase->distance;
    int wanted = place->thing == ROAD_SEED ? place->side : 0;
    unsigned held = chase->side < wanted - 3 * ONE   ? REEL_BUTTON_RIGHT
                    : chase->side > wanted + 3 * ONE ? REEL_BUTTON_LEFT
                                                     : 0;
    if (place->thing < ROAD_BOULDER || magnitude(place->side - chase->side) > 12 * ONE)
        return held;
    if (place->thing == ROAD_BEETLE && ahead > 30 * ONE)
        return held | tap(retro, REEL_BUTTON_B);
    return ahead < 30 * ONE ? held | REEL_BUTTON_A : held;
}

static unsigned pilot_spire(const reel_retro *retro, const totem *game) {
    const spire_state *spire = &game->spire;
    reel_tower_place here = spire_ledge(game, spire->ledge);
    reel_tower_place next = spire_ledge(game, spire->ledge + (spire->ledge + 1 < LEDGES));
    int gap = angle_between(here.angle, next.angle),
        left = angle_between(spire->place.angle, next.angle);
    bool is_wide = magnitude(gap) > TURN / 6, needs_jump = magnitude(gap) > TURN / 14;
    unsigned held = left > 600 ? REEL_BUTTON_RIGHT : left < -600 ? REEL_BUTTON_LEFT : 0;
    for (int i = 0; i < LEDGES; i++) {
        if (!spire->has_bat[i])
            continue;
        reel_tower_place bat = spire_bat(game, i);
        int round = angle_between(spire->place.angle, bat.angle);
        if (magnitude(bat.height - spire->place.height - 6 * ONE) > 10 * ONE ||
            magnitude(round) > TURN / 7)
            continue;
        bool is_facing = (round < 0) == (angle_between(0, spire->facing) < 0);
        if (is_facing)
            held |= tap(retro, REEL_BUTTON_B);
        else if (spire->is_grounded)
            return round < 0 ? REEL_BUTTON_LEFT : REEL_BUTTON_RIGHT;
    }
    if (!spire->is_grounded)
        return held | REEL_BUTTON_A;
    bool is_at_edge = magnitude(left) < magnitude(gap) - 1200;
    return held | take_form(retro, game, is_wide) |
           (needs_jump && is_at_edge ? tap(retro, REEL_BUTTON_A) : 0);
}

unsigned autopilot(reel_retro *retro, void *state) {
    totem *game = state;
    if (game->chapter == CHAPTER_TITLE || game->chapter == CHAPTER_ENDING)
        return game->frames > (game->chapter == CHAPTER_TITLE ? 40 : 240)
                   ? tap(retro, REEL_BUTTON_START)
                   : 0;
    if (game->outcome != OUTCOME_PLAYING)
        return game->outcome_frames > 60 ? tap(retro, REEL_BUTTON_A) : 0;
    if (reel_retro_is_loading(retro))
        return 0;
    return game->chapter == CHAPTER_CHASE   ? pilot_chase(retro, game)
           : game->chapter == CHAPTER_SPIRE ? pilot_spire(retro, game)
                                            : pilot_level(retro, game);
}
