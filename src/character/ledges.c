// Finding ledges, hanging from them and climbing them. No ledge needs marking.
#include "character/ledges.h"

// Parts of the character's height: how far above and below its hands it looks, how far past its
// capsule, and what it keeps from the wall.
#define LOOK_UP 0.1f
#define LOOK_DOWN 0.12f
#define LOOK_AHEAD 0.2f
#define GAP 0.01f
// The push that led to a grab does not climb until this many seconds later.
#define CLIMB_DELAY 0.3f
#define SNAP_RATE 25.0f

typedef struct ledge {
    reel_body body;
    reel_vec3 edge, wall;
} ledge;

static reel_query_filter filter_of(const reel_character *character, bool ignore_dynamic) {
    return (reel_query_filter){.mask = character->def.mask,
                               .layers = character->def.layers,
                               .ignore = character->self,
                               .ignore_group = character->group,
                               .ignore_dynamic = ignore_dynamic};
}

static bool has_room(const reel_character *character, const reel_physics *physics, reel_vec3 feet,
                     bool ignore_dynamic) {
    const reel_character_def *def = &character->def;
    reel_probe capsule = {REEL_COLLIDER_SHAPE_CAPSULE,
                          reel_v3(2 * def->radius, def->height, 2 * def->radius),
                          .position = reel_vec3_add(feet, reel_v3(0, def->height / 2, 0))};
    reel_query_filter filter = filter_of(character, ignore_dynamic);
    reel_physics_hit hit;
    return reel_physics_overlap(physics, &capsule, 0, &filter, &hit, 1) == 0;
}

static reel_vec3 hanging_place(const reel_mover *mover, const reel_character *character,
                               const ledge *held) {
    const reel_character_def *def = &character->def;
    reel_vec3 feet = reel_vec3_add_scaled(held->edge, held->wall, def->radius + GAP * def->height);
    feet.y -= mover->def.reach * def->height;
    return feet;
}

// High enough for a top that slopes.
static reel_vec3 standing_place(const reel_character *character, const reel_physics *physics,
                                const ledge *held) {
    const reel_character_def *def = &character->def;
    reel_vec3 feet = reel_vec3_add_scaled(held->edge, held->wall, -0.6f * def->radius);
    reel_query_filter filter = filter_of(character, true);
    reel_physics_hit top;
    if (reel_physics_ray(physics, reel_vec3_add(feet, reel_v3(0, def->radius, 0)),
                         reel_v3(0, -2 * def->radius, 0), &filter, &top) &&
        top.normal.y > 0.5f)
        feet.y = reel_max(feet.y, top.point.y + def->radius * (1 / top.normal.y - 1));
    feet.y += GAP * def->height;
    return feet;
}

// Looks for the top of a wall ahead of `hands`, from above, and then for the wall just below it.
// The nearest try comes first, so that it finds a thin wall too.
static bool find_ledge(const reel_mover *mover, const reel_character *character,
                       const reel_physics *physics, reel_vec3 hands, reel_vec3 way, float fallen,
                       ledge *found) {
    const reel_character_def *def = &character->def;
    reel_query_filter filter = filter_of(character, true);
    reel_vec3 above = reel_vec3_add(hands, reel_v3(0, LOOK_UP * def->height + fallen, 0));
    reel_vec3 down = {0, -(LOOK_UP + LOOK_DOWN) * def->height - fallen, 0};
    for (int try = 1; try <= 4; try++) {
        reel_vec3 ahead =
            reel_vec3_scale(way, def->radius + LOOK_AHEAD * def->height * (float)try / 4);
        reel_physics_hit top, wall;
        if (!reel_physics_ray(physics, reel_vec3_add(above, ahead), down, &filter, &top) ||
            top.normal.y < 0.75f)
            continue;
        reel_vec3 over = {hands.x, top.point.y + 0.05f * def->height, hands.z};
        reel_vec3 under = {hands.x, top.point.y - 0.03f * def->height, hands.z};
        if (reel_physics_ray(physics, over, ahead, &filter, &wall) ||
            !reel_physics_ray(physics, under, ahead, &filter, &wall) || fabsf(wall.normal.y) > 0.5f)
            continue;
        *found = (ledge){top.body, wall.point, reel_vec3_normalize(level(wall.normal))};
        // Straight ahead of it, rather than where the slanting ray met the wall.
        reel_vec3 along = {found->wall.z, 0, -found->wall.x};
        reel_vec3 aside =
            reel_vec3_scale(along, reel_vec3_dot(along, reel_vec3_sub(hands, wall.point)));
        if (reel_physics_ray(physics, under, reel_vec3_scale(found->wall, -reel_vec3_length(ahead)),
                             &filter, &wall))
            found->edge = reel_vec3_add(found->edge, aside);
        found->edge.y = top.point.y;
        return reel_vec3_dot(found->wall, way) < -0.5f &&
               has_room(character, physics, hanging_place(mover, character, found), true);
    }
    return false;
}

static void hold(reel_mover *mover, const reel_physics *physics, const ledge *held) {
    reel_body_state body = reel_body_get_state(physics, held->body);
    reel_quat undo = reel_quat_inverse(body.rotation);
    mover->ledge = held->body;
    mover->edge = reel_quat_rotate(undo, reel_vec3_sub(held->edge, body.position));
    mover->wall = reel_quat_rotate(undo, held->wall);
}

void mover_grab_ledge(reel_mover *mover, reel_character *character, const reel_physics *physics,
                      reel_vec3 push, float fallen) {
    ledge found;
    if (reel_vec3_length(push) < 0.2f ||
        !find_ledge(mover, character, physics, reel_mover_hands(mover, character),
                    reel_vec3_normalize(push), fallen, &found))
        return;
    hold(mover, physics, &found);
    mover_enter(mover, REEL_MOVE_MODE_HANG);
    reel_character_teleport(character, character->position);
    character->velocity = reel_v3(0, 0, 0);
    character->buffer_left = 0;
}

static bool can_climb(const reel_mover *mover, const reel_character *character,
                      const reel_physics *physics, const ledge *held) {
    reel_vec3 standing = standing_place(character, physics, held);
    reel_vec3 raised = hanging_place(mover, character, held);
    raised.y = standing.y;
    return has_room(character, physics, standing, false) &&
           has_room(character, physics, raised, true);
}

static void hang(reel_mover *mover, reel_character *character, const reel_physics *physics,
                 const reel_steer_def *steer, ledge *held, float seconds) {
    float away = reel_vec3_dot(steer->move, held->wall);
    bool may_push = mover->time > CLIMB_DELAY;
    if (steer->drop || (may_push && away > 0.7f) ||
        !has_room(character, physics, hanging_place(mover, character, held), true)) {
        reel_mover_let_go(mover);
        return;
    }
    if ((steer->jump || (may_push && away < -0.7f)) && can_climb(mover, character, physics, held))
        mover_enter(mover, REEL_MOVE_MODE_CLIMB);
    reel_vec3 sideways = reel_vec3_add_scaled(steer->move, held->wall, -away);
    if (mover->mode == REEL_MOVE_MODE_HANG && reel_vec3_length(sideways) > 0.3f) {
        reel_vec3 hands = hanging_place(mover, character, held);
        hands = reel_vec3_add_scaled(hands, sideways, mover->def.shimmy_speed * seconds);
        hands.y = held->edge.y;
        ledge next;
        if (find_ledge(mover, character, physics, hands, reel_vec3_negate(held->wall), 0, &next)) {
            *held = next;
            hold(mover, physics, held);
        }
    }
    character->position = reel_vec3_lerp(character->position, hanging_place(mover, character, held),
                                         may_push ? 1 : reel_min(SNAP_RATE * seconds, 1));
}

static float ease(float amount) {
    amount = reel_clamp(amount, 0, 1);
    return amount * amount * (3 - 2 * amount);
}

// Up, and over the edge only once its feet are nearly there.
static void climb(reel_mover *mover, reel_character *character, const reel_physics *physics,
                  const ledge *held) {
    float share = mover->time / mover->def.climb_time;
    reel_vec3 from = hanging_place(mover, character, held);
    reel_vec3 to = standing_place(character, physics, held);
    character->position = reel_vec3_lerp(from, to, ease((share - 0.6f) / 0.4f));
    character->position.y = reel_lerp(from.y, to.y, ease(share / 0.85f));
    if (share >= 1)
        mover_enter(mover, REEL_MOVE_MODE_GROUND);
}

reel_vec3 mover_step_on_ledge(reel_mover *mover, reel_character *character,
                              const reel_physics *physics, const reel_steer_def *steer,
                              float seconds) {
    reel_body_state body = reel_body_get_state(physics, mover->ledge);
    reel_vec3 wall = reel_quat_rotate(body.rotation, mover->wall);
    if (body.type == REEL_BODY_TYPE_NONE || fabsf(wall.y) > 0.5f) {
        reel_mover_let_go(mover);
        return reel_v3(0, 0, 0);
    }
    ledge held = {mover->ledge,
                  reel_vec3_add(body.position, reel_quat_rotate(body.rotation, mover->edge)),
                  reel_vec3_normalize(level(wall))};
    character->velocity = reel_v3(0, 0, 0);
    character->carried = reel_body_velocity_at(physics, held.body, held.edge);
    character->landing_speed = 0;
    character->bump_count = 0;
    if (mover->mode == REEL_MOVE_MODE_HANG)
        hang(mover, character, physics, steer, &held, seconds);
    else
        climb(mover, character, physics, &held);
    return reel_vec3_negate(held.wall);
}
