// One weapon: its trigger, clip, reload, holster and recoil.
#include "world/weapons/weapons.h"

#include <reel/effect.h>
#include <reel/senses.h>
#include <reel/sound.h>

#include "reel_fields.h"

#define FRONT reel_v3(0, 0, 1)
#define UP reel_v3(0, 1, 0)
// A tick's length is a float, so a whole number of them may fall just short of a time.
#define SLACK 1e-5
#define USUAL_FLASH_TIME 0.07f
#define SHOT_RADIUS 7.0f
#define HANDLING_RADIUS 2.0f

enum {
    MOST_VOICES_OF_A_SOUND = 12
};

// For an entity that is no weapon, fails the world and returns NULL.
static world_weapon *weapon_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_WEAPONS])
        reel_world_fail(world, "the entity is not a weapon: set its `weapon` first");
    return found ? found->parts[WORLD_SYSTEM_WEAPONS] : NULL;
}

static void sound(reel_world *world, const world_weapon *weapon, const char *name, float radius) {
    reel_voice_def def = {.vary = 0.06f, .radius = radius, .limit = MOST_VOICES_OF_A_SOUND};
    if (name)
        reel_entity_play_sound(world, world_entity_handle(world, weapon->owner), name, &def);
}

static bool is_in_hand(const world_weapon *weapon) {
    return !weapon->is_holstered && !weapon->is_reloading && weapon->draw_left <= SLACK;
}

static bool is_empty(const world_weapon *weapon, const reel_weapon_def *def) {
    return def->clip > 0 && weapon->rounds == 0;
}

static bool is_ready(const world_weapon *weapon, const reel_weapon_def *def) {
    return is_in_hand(weapon) && !is_empty(weapon, def) && weapon->wait <= SLACK &&
           !(def->single && weapon->is_spent);
}

static bool start_reload(reel_world *world, world_weapon *weapon) {
    const reel_weapon_def *def = weapon_def(world, weapon->kind);
    if (weapon->is_holstered || weapon->is_reloading || weapon->rounds >= def->clip ||
        weapon->ammo == 0)
        return false;
    weapon->is_reloading = true;
    weapon->reload_left = def->reload;
    sound(world, weapon, def->reload_sound, HANDLING_RADIUS);
    return true;
}

static void finish_reload(world_weapon *weapon, const reel_weapon_def *def) {
    int loaded = def->clip - weapon->rounds;
    if (weapon->ammo >= 0) {
        loaded = loaded < weapon->ammo ? loaded : weapon->ammo;
        weapon->ammo -= loaded;
    }
    weapon->rounds += loaded;
    weapon->is_reloading = false;
}

void weapon_step(reel_world *world, world_weapon *weapon, float dt) {
    const reel_weapon_def *def = weapon_def(world, weapon->kind);
    weapon->wait = weapon->wait > SLACK ? weapon->wait - dt : 0;
    weapon->draw_left = fmax(weapon->draw_left - dt, 0);
    weapon->is_spent &= weapon->is_pulled;
    weapon->is_pulled = false;
    if (weapon->kick.x != 0 || weapon->kick.y != 0) {
        float kept = (float)reel_exp(-3 * dt / def->recovery);
        kept = fabsf(weapon->kick.x) + fabsf(weapon->kick.y) < 1e-6f ? 0 : kept;
        weapon->kick = (reel_vec2){weapon->kick.x * kept, weapon->kick.y * kept};
    }
    if (is_empty(weapon, def))
        start_reload(world, weapon);
    weapon->reload_left = fmax(weapon->reload_left - dt, 0);
    if (weapon->is_reloading && weapon->reload_left <= SLACK)
        finish_reload(weapon, def);
}

// A direction in a cone around +Z, each part of which is as likely as any other.
static reel_vec3 scatter(reel_rng *rng, float spread) {
    double along = 1 - reel_rng_unit(rng) * (1 - reel_cos(spread));
    double across = sqrt(1 - along * along), around = reel_rng_unit(rng) * 2 * REEL_PI;
    return reel_v3((float)(across * reel_cos(around)), (float)(across * reel_sin(around)),
                   (float)along);
}

static void cast_ray(reel_world *world, weapon_pellet pellet, reel_vec3 muzzle) {
    const reel_weapon_def *def = weapon_def(world, pellet.kind);
    reel_vec3 origin = pellet.position;
    reel_physics_hit hit;
    if (weapon_trace(world, &pellet, def->range, &hit)) {
        float distance = reel_vec3_distance(origin, hit.point), share = 1;
        if (def->falloff > 0 && distance > def->falloff && def->range > def->falloff)
            share = reel_max(def->range - distance, 0) / (def->range - def->falloff);
        weapon_strike(world, &pellet, &hit, def->damage * share);
        weapon_blast(world, &pellet, hit.normal);
    }
    const char *tracer = weapon_effect_name(def->tracer, NULL);
    reel_vec3 way = reel_vec3_sub(pellet.position, muzzle);
    if (tracer && reel_vec3_dot(way, pellet.direction) > 0)
        reel_effect_play(world, tracer, muzzle, &(reel_effect_play_def){.direction = way});
}

static void show_shot(reel_world *world, const world_weapon *weapon, reel_vec3 muzzle) {
    const reel_weapon_def *def = weapon_def(world, weapon->kind);
    const char *flash = weapon_effect_name(def->flash, "builtin:muzzle_flash");
    reel_effect_play_def how = {.direction = FRONT, .offset = def->muzzle, .silent = def->sound};
    if (flash)
        reel_entity_play_effect(world, world_entity_handle(world, weapon->owner), flash, &how);
    reel_light_def light = def->light;
    light.duration = light.duration > 0 ? light.duration : USUAL_FLASH_TIME;
    if (light.intensity > 0)
        reel_flash(world, muzzle, &light);
    sound(world, weapon, def->sound, SHOT_RADIUS);
}

static void shoot(reel_world *world, world_weapon *weapon, const reel_shot_def *shot,
                  reel_vec3 muzzle) {
    const reel_weapon_def *def = weapon_def(world, weapon->kind);
    // Whatever faces +Z has its right at -X, and tilts up by a turn about -X.
    reel_quat aim = reel_quat_facing(shot->direction, UP);
    if (!shot->kicked)
        aim = reel_quat_mul(aim, reel_quat_euler(-weapon->kick.x, -weapon->kick.y, 0));
    for (int i = 0; i < def->pellets && !world->has_failed; i++) {
        weapon_pellet pellet = {weapon->kind, shot->shooter, shot->origin,
                                reel_quat_rotate(aim, scatter(&weapon->rng, def->spread))};
        if (def->projectile.speed > 0)
            weapon_launch(world, &pellet, muzzle);
        else
            cast_ray(world, pellet, muzzle);
    }
    weapon->kick.x += reel_rng_range(&weapon->rng, -def->recoil_side, def->recoil_side);
    weapon->kick.y += def->recoil;
    weapon->rounds -= def->clip > 0;
    weapon->wait += 1.0 / def->rate;
    weapon->is_spent = true;
}

static reel_entity topmost(const reel_world *world, int index) {
    while (world->state->entities[index].parent != WORLD_NONE)
        index = world->state->entities[index].parent;
    return world_entity_handle(world, index);
}

static bool is_zero(reel_vec3 vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

bool reel_entity_fire(reel_world *world, reel_entity entity, const reel_shot_def *def) {
    world_weapon *weapon = weapon_get(world, entity);
    reel_shot_def shot;
    if (!weapon || !world_resolve(world, &reel_shot_def_fields, def, &shot, sizeof shot))
        return false;
    const reel_weapon_def *kind = weapon_def(world, weapon->kind);
    weapon->is_pulled = true;
    if (is_in_hand(weapon) && is_empty(weapon, kind) && weapon->ammo == 0 && !weapon->is_spent) {
        sound(world, weapon, kind->empty_sound, HANDLING_RADIUS);
        weapon->is_spent = true;
    }
    if (!is_ready(weapon, kind))
        return false;
    reel_vec3 muzzle = reel_entity_to_world(world, entity, kind->muzzle);
    if (is_zero(shot.origin))
        shot.origin = muzzle;
    if (is_zero(shot.direction))
        shot.direction = reel_entity_forward(world, entity);
    if (!shot.shooter.id)
        shot.shooter = topmost(world, weapon->owner);
    if (shot.seed > 0)
        weapon->rng = (reel_rng){reel_hash_number(0, (uint64_t)shot.seed)};
    show_shot(world, weapon, muzzle);
    if (kind->noise > 0 && reel_entity_exists(world, shot.shooter))
        reel_senses_noise(world, reel_entity_world_position(world, shot.shooter),
                          &(reel_noise_def){.radius = kind->noise, .source = shot.shooter});
    while (is_ready(weapon, kind) && !world->has_failed)
        shoot(world, weapon, &shot, muzzle);
    return true;
}

bool reel_entity_reload(reel_world *world, reel_entity entity) {
    world_weapon *weapon = weapon_get(world, entity);
    return weapon && start_reload(world, weapon);
}

static int within(int value, int low, int high) {
    value = value < low ? low : value;
    return value > high ? high : value;
}

int reel_entity_rounds(reel_world *world, reel_entity entity) {
    const world_weapon *weapon = weapon_get(world, entity);
    return weapon ? weapon->rounds : 0;
}

void reel_entity_set_rounds(reel_world *world, reel_entity entity, int rounds) {
    world_weapon *weapon = weapon_get(world, entity);
    if (weapon)
        weapon->rounds = within(rounds, 0, weapon_def(world, weapon->kind)->clip);
}

int reel_entity_ammo(reel_world *world, reel_entity entity) {
    const world_weapon *weapon = weapon_get(world, entity);
    return weapon ? weapon->ammo : 0;
}

void reel_entity_set_ammo(reel_world *world, reel_entity entity, int ammo) {
    world_weapon *weapon = weapon_get(world, entity);
    if (weapon)
        weapon->ammo = within(ammo, -1, weapon_def(world, weapon->kind)->max_ammo);
}

bool reel_entity_holstered(reel_world *world, reel_entity entity) {
    const world_weapon *weapon = weapon_get(world, entity);
    return weapon && weapon->is_holstered;
}

void reel_entity_set_holstered(reel_world *world, reel_entity entity, bool holstered) {
    world_weapon *weapon = weapon_get(world, entity);
    if (!weapon || weapon->is_holstered == holstered)
        return;
    weapon->is_holstered = holstered;
    weapon->is_reloading = false;
    weapon->draw_left = holstered ? 0 : weapon_def(world, weapon->kind)->draw;
    reel_entity_set_visible(world, entity, !holstered);
}

static float share_done(double left, float whole) {
    return whole > 0 ? reel_clamp(1 - (float)left / whole, 0, 1) : 1;
}

reel_weapon_status reel_entity_weapon_status(reel_world *world, reel_entity entity) {
    const world_weapon *weapon = weapon_get(world, entity);
    if (!weapon)
        return (reel_weapon_status){.title = ""};
    const reel_weapon_def *def = weapon_def(world, weapon->kind);
    return (reel_weapon_status){
        .title = def->title ? def->title : "",
        .clip = def->clip,
        .max_ammo = def->max_ammo,
        .spread = def->spread,
        .speed = def->projectile.speed,
        .ready = is_ready(weapon, def),
        .reloading = weapon->is_reloading,
        .reloaded = weapon->is_reloading ? share_done(weapon->reload_left, def->reload) : 0,
        .drawn = weapon->is_holstered ? 0 : share_done(weapon->draw_left, def->draw),
        .kick = weapon->kick};
}
