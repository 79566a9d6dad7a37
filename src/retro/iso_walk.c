// The ground of an isometric level, and moving on it.
#include "iso_ground.h"

enum {
    // One over the root of two, in 256ths.
    DIAGONAL = 181,
    FASTEST = 8 * REEL_RETRO_ONE,
};

RETRO_FAST void iso_find_ground(const reel_retro *retro, const rom_level *level, int x, int z,
                                reel_iso_ground *ground) {
    const rom_tile *tile = level ? iso_tile(retro, level, x, z) : NULL;
    if (!tile || !tile->is_present) {
        *ground = (reel_iso_ground){REEL_ISO_PIT, 0, 0, REEL_RETRO_ONE, 0, !tile};
        return;
    }
    const rom_surface *surfaces = retro_at(retro, level->surfaces);
    ground->grip = surfaces[tile->surface].grip;
    ground->tag = surfaces[tile->surface].tag;
    ground->is_solid = surfaces[tile->surface].is_solid;
    iso_shape(tile->corners, x & (REEL_ISO_TILE - 1), z & (REEL_ISO_TILE - 1), ground);
}

reel_iso_ground reel_iso_ground_at(reel_retro *retro, reel_retro_vec3 position) {
    reel_iso_ground ground;
    iso_find_ground(retro, retro_detail(retro, ROM_LEVEL), position.x, position.z, &ground);
    return ground;
}

reel_retro_vec3 reel_iso_steer(const reel_retro *retro, reel_iso_controls controls) {
    unsigned held = retro->buttons;
    int right = !!(held & REEL_BUTTON_RIGHT) - !!(held & REEL_BUTTON_LEFT);
    int down = !!(held & REEL_BUTTON_DOWN) - !!(held & REEL_BUTTON_UP);
    bool is_turned = controls == REEL_ISO_CONTROLS_TURNED;
    int x = is_turned ? right : retro_clamp(down + right, -1, 1);
    int z = is_turned ? down : retro_clamp(down - right, -1, 1);
    int length = x && z ? DIAGONAL : REEL_RETRO_ONE;
    return (reel_retro_vec3){x * length, 0, z * length};
}

int reel_iso_facing(reel_retro_vec3 way) {
    return (reel_retro_atan2(way.x, way.z) - REEL_RETRO_TURN / 8) & (REEL_RETRO_TURN - 1);
}

reel_retro_vec3 reel_iso_orbit(reel_retro_vec3 center, int angle, int distance) {
    angle = (angle & (REEL_RETRO_TURN - 1)) + REEL_RETRO_TURN / 8;
    center.x += (int)((int64_t)reel_retro_sin(angle) * distance / REEL_RETRO_UNIT);
    center.z += (int)((int64_t)reel_retro_cos(angle) * distance / REEL_RETRO_UNIT);
    return center;
}

static int or_default(int value, int usual, int most) {
    return value == 0 ? usual : retro_clamp(value, 0, most);
}

static reel_iso_walk_def resolve(const reel_iso_walk_def *def) {
    static const reel_iso_walk_def empty;
    def = def ? def : &empty;
    return (reel_iso_walk_def){or_default(def->speed, 320, FASTEST),
                               or_default(def->acceleration, 32, FASTEST),
                               or_default(def->gravity, 48, FASTEST),
                               or_default(def->radius, 4 * REEL_RETRO_ONE, FASTEST - 1),
                               or_default(def->step, 4 * REEL_RETRO_ONE, -REEL_ISO_PIT / 2),
                               or_default(def->turn, REEL_RETRO_TURN / 16, REEL_RETRO_TURN)};
}

// Feet hold on slopes up to three quarters of their grip: on ordinary ground, those of one unit a
// tile and not those of two.
static bool accelerate(int *speed, int wanted, int slope, int grip, int acceleration) {
    int hold = acceleration * grip / REEL_RETRO_ONE, pull = -slope * acceleration / 192;
    hold = hold > 0 ? hold : 1;
    *speed = retro_clamp(reel_retro_approach(*speed + pull, wanted, hold), -FASTEST, FASTEST);
    return retro_abs(pull) > hold;
}

// Only the edge between two tiles can be a wall, so this compares the heights on its two sides.
// False if it is one.
static bool move_along(const reel_retro *retro, const rom_level *level, reel_iso_walker *walker,
                       bool is_x, const reel_iso_walk_def *def) {
    reel_retro_vec3 *position = &walker->position;
    int *place = is_x ? &position->x : &position->z;
    int *speed = is_x ? &walker->velocity.x : &walker->velocity.z;
    int sign = *speed > 0 ? 1 : -1, target = *place + *speed;
    int inside = sign > 0 ? *place | (REEL_ISO_TILE - 1) : *place & -REEL_ISO_TILE;
    int limit = inside - sign * def->radius;
    if (*speed != 0 && (target - limit) * sign > 0) {
        reel_iso_ground here, there;
        iso_find_ground(retro, level, is_x ? inside : position->x, is_x ? position->z : inside,
                        &here);
        iso_find_ground(retro, level, is_x ? inside + sign : position->x,
                        is_x ? position->z : inside + sign, &there);
        int feet = here.height > position->y ? here.height : position->y;
        if ((there.is_solid && !here.is_solid) || there.height > feet + def->step ||
            (there.is_solid && there.height == REEL_ISO_PIT)) {
            *place = (*place - limit) * sign > 0 ? *place : limit;
            *speed = 0;
            return false;
        }
    }
    *place = target;
    return true;
}

void reel_iso_walk(reel_retro *retro, reel_iso_walker *walker, reel_retro_vec3 way,
                   const reel_iso_walk_def *def) {
    const rom_level *level = retro_detail(retro, ROM_LEVEL);
    if (!level)
        return;
    reel_iso_walk_def gait = resolve(def);
    reel_retro_vec3 *position = &walker->position, *velocity = &walker->velocity;
    bool was_grounded = walker->is_grounded && velocity->y <= 0;
    reel_iso_ground ground = {.grip = REEL_RETRO_ONE / 2};
    if (was_grounded)
        iso_find_ground(retro, level, position->x, position->z, &ground);
    way.x = retro_clamp(way.x, -REEL_RETRO_ONE, REEL_RETRO_ONE);
    way.z = retro_clamp(way.z, -REEL_RETRO_ONE, REEL_RETRO_ONE);
    walker->is_sliding = accelerate(&velocity->x, way.x * gait.speed / REEL_RETRO_ONE,
                                    ground.slope_x, ground.grip, gait.acceleration);
    walker->is_sliding |= accelerate(&velocity->z, way.z * gait.speed / REEL_RETRO_ONE,
                                     ground.slope_z, ground.grip, gait.acceleration);
    if (way.x || way.z)
        walker->facing = reel_retro_turn(walker->facing, reel_iso_facing(way), gait.turn);
    walker->is_blocked = !move_along(retro, level, walker, true, &gait);
    walker->is_blocked |= !move_along(retro, level, walker, false, &gait);

    iso_find_ground(retro, level, position->x, position->z, &ground);
    velocity->y = retro_clamp(velocity->y - gait.gravity, -FASTEST, 2 * FASTEST);
    position->y += velocity->y;
    int reach = was_grounded ? gait.step + retro_abs(velocity->x) + retro_abs(velocity->z) : 0;
    bool is_down = position->y <= ground.height + reach;
    walker->is_grounded = is_down && velocity->y <= 0 && ground.height != REEL_ISO_PIT;
    if (walker->is_grounded || position->y < ground.height)
        position->y = ground.height;
    if (walker->is_grounded)
        velocity->y = 0;
    walker->tag = ground.tag;
}
