/// Weapons. Any entity can be one: it keeps a clip, fires rays or projectiles, and tells the game
/// what it hit. Health and death are the game's. A weapon's name is the path of a `.weapon` file,
/// or a name that the game has defined.
/// @namespace weapon
#ifndef REEL_WEAPON_H
#define REEL_WEAPON_H

#include <reel/light.h>

/// What a weapon throws. It is an entity with the tag "projectile" and no body.
typedef struct reel_projectile_def {
    /// How fast it leaves. Without one, the weapon's shots arrive at once.
    /// @range 0..10000 @unit m/s
    float speed;
    /// How hard it is pulled down. @range -1000..1000 @unit m/s^2
    float gravity;
    /// The part of its speed that it keeps when it meets anything but a character. Without one it
    /// ends there. @range 0..1
    float bounce;
    /// How long it flies at most. Then its `splash` goes off. @default 8 @range 0.001..1000 @unit s
    float life;
    /// Its model, which flies along its +Z.
    const char *model;
    /// An effect that it carries, pointing backwards.
    const char *trail;
} reel_projectile_def;

/// A blast where a shot ends.
typedef struct reel_splash_def {
    /// The distance at which it has faded to nothing; 0 for no blast. @range 0..1000 @unit m
    float radius;
    /// Its damage at the centre. Static and kinematic bodies give cover. @range 0..1e9
    float damage;
    /// Its push on each square metre at the centre. @default 1500 @range 0..1e9 @unit N s/m2
    float impulse;
    /// The most speed that it gives to anything. @default 12 @range 0..400 @unit m/s
    float max_speed;
    /// The effect of the blast. Without one it is "builtin:explosion".
    const char *effect;
} reel_splash_def;

/// The effect of a shot on one kind of thing. With neither `surface` nor `tag` it is for all.
typedef struct reel_impact_def {
    /// The number of the surface that it is for. @range 0..255
    int surface;
    /// The tag of the entities that it is for.
    const char *tag;
    /// The effect, which is played along the normal of the hit; or "none".
    const char *effect;
} reel_impact_def;

/// A kind of weapon. Its effects may be "none".
typedef struct reel_weapon_def {
    /// What players call it.
    const char *title;
    /// A model for the entity, whose barrel lies along +Z.
    const char *model;
    /// The end of the barrel, in the entity's space. @range -1000..1000 @unit m
    reel_vec3 muzzle;

    /// The damage of each pellet. @default 10 @range 0..1e9
    float damage;
    /// How many rays or projectiles make one shot. @default 1 @range 1..256
    int pellets;
    /// Shots a second. @default 5 @range 0.001..1000 @unit 1/s
    float rate;
    /// Whether the trigger must be let go between shots.
    bool single;
    /// How far a ray goes. @default 200 @range 0.01..100000 @unit m
    float range;
    /// Past this distance a ray's damage falls evenly, to nothing at `range`; 0 for no fall.
    /// @range 0..100000 @unit m
    float falloff;
    /// How hard each pellet strikes a body. @default 4 @range 0..1e9 @unit N s
    float impulse;
    /// The layers that it hits; at first, all but that of glass shards. @default 0x7fffffff
    uint64_t mask;

    /// The widest angle between a pellet and the aim. @range 0..1.5 @unit rad
    float spread;
    /// How far each shot throws the aim of the next ones up. @range 0..1 @unit rad
    float recoil;
    /// The most that it throws it to a side. @range 0..1 @unit rad
    float recoil_side;
    /// The time in which the aim comes 95% of the way back. @default 0.4 @range 0.001..100 @unit s
    float recovery;

    /// How many shots it holds; 0 for a weapon that never runs out. @range 0..1000000
    int clip;
    /// How many more it starts with; below 0 they never run out. @default -1 @range -1..1000000
    int ammo;
    /// The most spare shots that it can have. @default 1000000 @range 0..1000000
    int max_ammo;
    /// How long a reload takes. @default 1.5 @range 0..1000 @unit s
    float reload;
    /// How long it takes to come out of its holster. @default 0.3 @range 0..1000 @unit s
    float draw;

    /// What it throws, if it has a `speed`.
    reel_projectile_def projectile;
    /// Its blast, if that has a `radius`.
    reel_splash_def splash;

    /// The effect at the muzzle. Without one it is "builtin:muzzle_flash".
    const char *flash;
    /// A light at the muzzle for each shot, if it has an `intensity`.
    reel_light_def light;
    /// An effect that is played at the muzzle for each ray, pointing at its end.
    const char *tracer;
    /// The sound of a shot, in place of those of `flash`.
    const char *sound;
    /// How far those with senses hear a shot. @default 30 @range 0..100000 @unit m
    float noise;
    /// The sound of a reload.
    const char *reload_sound;
    /// The sound of the trigger when nothing is left.
    const char *empty_sound;
    /// The effects of its hits, of which the first that suits is played. Without one that does, a
    /// weapon with no blast plays "builtin:impact". @count impact_count
    const reel_impact_def *impact;
    /// How many there are.
    int impact_count;
} reel_weapon_def;

/// Who fires, and where.
typedef struct reel_shot_def {
    /// Where the shot starts, such as the shooter's eyes. Without one, the muzzle. @unit m
    reel_vec3 origin;
    /// The aim. Without one, the weapon's front.
    reel_vec3 direction;
    /// The entity that the shot passes through, and that its hits name. Without one, the topmost
    /// entity above the weapon.
    reel_entity shooter;
    /// Above 0, the pellets' spread depends on this alone, and so is the same on every machine.
    /// @range 0..1000000000
    int seed;
    /// Whether `direction` has the weapon's `kick` in it already.
    bool kicked;
} reel_shot_def;

/// How a weapon is doing.
typedef struct reel_weapon_status {
    /// What players call it.
    const char *title;
    /// As in its def.
    int clip, max_ammo;
    /// The `spread` of its def, and the `speed` of its projectiles or 0.
    float spread, speed;
    /// Whether it would fire now.
    bool ready;
    /// Whether it is being reloaded.
    bool reloading;
    /// How much of the reload is done, from 0 to 1.
    float reloaded;
    /// How far it is out of its holster, from 0 to 1.
    float drawn;
    /// How far recoil has thrown its aim to the right and up. @unit rad
    reel_vec2 kick;
} reel_weapon_status;

/// What a pellet or a blast did to an entity. Any of the entities may since have been removed.
typedef struct reel_weapon_hit {
    /// What was hit; none for a body of no entity.
    reel_entity entity;
    /// Who fired.
    reel_entity shooter;
    /// The name of the weapon.
    const char *weapon;
    /// Where it was hit, and the direction out of it there.
    reel_vec3 point, normal;
    /// The way that the pellet or the blast was going.
    reel_vec3 direction;
    /// The damage, after the fall with distance.
    float damage;
    /// The number of the surface, or 0.
    int surface;
    /// Whether it was a blast.
    bool splash;
} reel_weapon_hit;

/// Makes a kind of weapon and gives it a name. Defining a name again changes the weapons of it.
void reel_weapon_define(reel_world *world, const char *name, const reel_weapon_def *def);

/// The hits of the last tick, in order. @list
int reel_weapon_hits(reel_world *world, reel_weapon_hit *hits, int capacity);

/// The name of the weapon that it is; empty if it is none.
const char *reel_entity_weapon(reel_world *world, reel_entity entity);
/// Makes it a new weapon of this kind, loaded and in hand. An empty name makes it none.
void reel_entity_set_weapon(reel_world *world, reel_entity entity, const char *weapon);

/// Holds a weapon's trigger in this tick, and tells whether it fired. @optional def
bool reel_entity_fire(reel_world *world, reel_entity entity, const reel_shot_def *def);

/// Starts to reload a weapon, as it does by itself when its clip is empty. False if it is full,
/// has nothing to load, is holstered or is at it already.
bool reel_entity_reload(reel_world *world, reel_entity entity);

/// The shots in a weapon's clip.
int reel_entity_rounds(reel_world *world, reel_entity entity);
/// Sets them, up to its `clip`.
void reel_entity_set_rounds(reel_world *world, reel_entity entity, int rounds);
/// A weapon's spare shots; -1 if they never run out.
int reel_entity_ammo(reel_world *world, reel_entity entity);
/// Sets them, up to its `max_ammo`.
void reel_entity_set_ammo(reel_world *world, reel_entity entity, int ammo);

/// Whether a weapon is put away.
bool reel_entity_holstered(reel_world *world, reel_entity entity);
/// Puts a weapon away, which hides it and drops its reload; or draws it.
void reel_entity_set_holstered(reel_world *world, reel_entity entity, bool holstered);

/// How a weapon is doing.
reel_weapon_status reel_entity_weapon_status(reel_world *world, reel_entity entity);

#endif
