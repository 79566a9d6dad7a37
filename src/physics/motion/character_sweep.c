#include "physics/motion/character_sweep.h"

// A body with less than this share of a character's mass is kicked aside.
#define LIGHT_SHARE 0.25f

enum {
    MAX_NEAR = 16,
    MAX_PLANES = 5
};

character_sweep character_sweep_begin(const reel_character *character,
                                      const reel_physics *physics) {
    return (character_sweep){physics, *character, (float)reel_cos(character->def.max_slope) - 1e-4f,
                             character->grounded};
}

static reel_probe probe_of(const reel_character *character) {
    float width = 2 * (character->def.radius - CHARACTER_SKIN), height = character->def.height;
    return (reel_probe){.shape = REEL_COLLIDER_SHAPE_CAPSULE,
                        .size = {width, height - 2 * CHARACTER_SKIN, width},
                        .position = reel_vec3_add(character->position, reel_v3(0, height / 2, 0))};
}

static reel_query_filter filter_of(const character_sweep *sweep) {
    return (reel_query_filter){.mask = sweep->character.def.mask,
                               .ignore = sweep->character.self,
                               .ignore_group = sweep->character.group,
                               .ignore_dynamic = sweep->ignores_dynamic,
                               .respect_one_way = true,
                               .layers = sweep->character.def.layers};
}

// Leaves out one-way colliders, which hold only what lands on them.
static int find_near(const character_sweep *sweep, float margin, reel_physics_hit *hits) {
    reel_probe probe = probe_of(&sweep->character);
    reel_query_filter filter = filter_of(sweep);
    int found = reel_physics_overlap(sweep->physics, &probe, margin, &filter, hits, MAX_NEAR);
    int count = 0;
    for (int i = 0; i < found && i < MAX_NEAR; i++)
        if (!hits[i].one_way)
            hits[count++] = hits[i];
    return count;
}

static reel_vec3 without_locked_axes(const reel_character *character, reel_vec3 v) {
    unsigned locks = character->def.lock_position;
    return reel_v3(locks & REEL_AXES_X ? 0 : v.x, locks & REEL_AXES_Y ? 0 : v.y,
                   locks & REEL_AXES_Z ? 0 : v.z);
}

static bool is_ground(const character_sweep *sweep, reel_vec3 normal) {
    return normal.y >= sweep->min_ground_y;
}

// The direction in which a surface turns the character away.
static reel_vec3 barrier_normal(const character_sweep *sweep, reel_vec3 normal) {
    bool is_wall = sweep->is_walking && !is_ground(sweep, normal) && normal.y > -0.99f;
    normal = is_wall ? character_level(normal) : normal;
    return reel_vec3_normalize(without_locked_axes(&sweep->character, normal));
}

bool character_has_headroom(const character_sweep *sweep) {
    reel_physics_hit hits[MAX_NEAR];
    int count = find_near(sweep, 0, hits);
    for (int i = 0; i < count; i++)
        if (hits[i].normal.y < 0.5f)
            return false;
    return true;
}

void character_escape(character_sweep *sweep) {
    for (int round = 0; round < 4; round++) {
        reel_physics_hit hits[MAX_NEAR];
        int count = find_near(sweep, CHARACTER_SKIN / 2, hits);
        if (count == 0)
            return;
        reel_vec3 shift = {0, 0, 0};
        for (int i = 0; i < count; i++) {
            reel_vec3 way = barrier_normal(sweep, hits[i].normal);
            float depth = CHARACTER_SKIN - hits[i].distance - reel_vec3_dot(shift, hits[i].normal);
            float gain = reel_max(reel_vec3_dot(way, hits[i].normal), 0.5f);
            shift = reel_vec3_add_scaled(shift, way, reel_max(depth, 0) / gain);
        }
        // Swept, so that what squeezes it cannot push it through a wall.
        reel_probe probe = probe_of(&sweep->character);
        reel_query_filter filter = filter_of(sweep);
        reel_physics_hit wall;
        filter.ignore_dynamic = true;
        if (reel_physics_cast(sweep->physics, &probe, shift, &filter, &wall))
            shift = reel_vec3_scale(reel_vec3_normalize(shift), wall.distance);
        sweep->character.position = reel_vec3_add(sweep->character.position, shift);
    }
}

// Finds how far it can go in a direction and keep its skin; that is negative if it is too near.
static bool find_room(const character_sweep *sweep, reel_vec3 direction, float length,
                      reel_physics_hit *hit, float *room) {
    reel_probe probe = probe_of(&sweep->character);
    reel_query_filter filter = filter_of(sweep);
    reel_vec3 motion = reel_vec3_scale(direction, length + 4 * CHARACTER_SKIN);
    if (!reel_physics_cast(sweep->physics, &probe, motion, &filter, hit))
        return false;
    *room =
        hit->distance - CHARACTER_SKIN / reel_max(-reel_vec3_dot(direction, hit->normal), 0.25f);
    return *room < length;
}

bool character_advance(character_sweep *sweep, reel_vec3 motion, reel_physics_hit *hit) {
    motion = without_locked_axes(&sweep->character, motion);
    float length = reel_vec3_length(motion), room = 0;
    if (length < 1e-6f)
        return false;
    reel_vec3 direction = reel_vec3_scale(motion, 1 / length);
    bool is_blocked = find_room(sweep, direction, length, hit, &room);
    if (is_blocked) {
        hit->distance = reel_max(room, 0);
        motion = reel_vec3_scale(direction, hit->distance);
    }
    sweep->character.position = reel_vec3_add(sweep->character.position, motion);
    return is_blocked;
}

static reel_character_touch touch_of(const reel_physics_hit *hit) {
    return (reel_character_touch){hit->body, hit->point, hit->normal, hit->surface};
}

static void note_bump(reel_character *character, const reel_physics_hit *hit) {
    for (int i = 0; i < character->bump_count; i++)
        if (character->bumps[i].body.id == hit->body.id)
            return;
    if (character->bump_count < REEL_MAX_CHARACTER_BUMPS)
        character->bumps[character->bump_count++] = touch_of(hit);
}

// Keeps what goes into none of the planes: along the newest, or along its crease with another.
static reel_vec3 clip(reel_vec3 v, const reel_vec3 *planes, int count) {
    reel_vec3 newest = planes[count - 1];
    v = reel_vec3_add_scaled(v, newest, -reel_min(reel_vec3_dot(v, newest), 0));
    bool is_in_crease = false;
    for (int i = 0; i < count - 1; i++) {
        if (reel_vec3_dot(v, planes[i]) > -1e-3f * reel_vec3_length(v))
            continue;
        if (is_in_crease)
            return reel_v3(0, 0, 0);
        reel_vec3 crease = reel_vec3_normalize(reel_vec3_cross(newest, planes[i]));
        v = reel_vec3_scale(crease, reel_vec3_dot(v, crease));
        is_in_crease = true;
    }
    return v;
}

reel_vec3 character_along_slope(reel_vec3 motion, reel_vec3 normal) {
    float length = reel_vec3_length(motion);
    motion.y = -(motion.x * normal.x + motion.z * normal.z) / reel_max(normal.y, 0.05f);
    return reel_vec3_scale(reel_vec3_normalize(motion), length);
}

// A wall that gives way slows the character only to its own speed, and a light one hardly at all.
static void slow_against(character_sweep *sweep, const reel_physics_hit *hit,
                         const reel_vec3 *planes, int count) {
    reel_character *character = &sweep->character;
    reel_vec3 normal = planes[count - 1];
    reel_vec3 wall = reel_vec3_sub(reel_body_velocity_at(sweep->physics, hit->body, hit->point),
                                   character->carried);
    float approach = reel_vec3_dot(character->velocity, normal);
    float kept = reel_min(reel_max(reel_vec3_dot(wall, normal), approach), 0);
    reel_body_state body = reel_body_get_state(sweep->physics, hit->body);
    if (body.type == REEL_BODY_TYPE_DYNAMIC && body.mass < LIGHT_SHARE * character->def.mass)
        kept =
            reel_lerp(reel_min(approach, 0), kept, body.mass / (LIGHT_SHARE * character->def.mass));
    reel_vec3 velocity = clip(character->velocity, planes, count);
    character->velocity = reel_vec3_add_scaled(velocity, normal, kept);
    float into = reel_min(reel_vec3_dot(character->carried, normal), 0);
    if (!sweep->is_walking)
        character->carried =
            character_level(reel_vec3_add_scaled(character->carried, normal, -into));
}

bool character_slide(character_sweep *sweep, reel_vec3 motion) {
    reel_character *character = &sweep->character;
    reel_vec3 planes[MAX_PLANES];
    int count = 0;
    reel_physics_hit hit;
    for (int round = 0; round < MAX_PLANES && character_advance(sweep, motion, &hit); round++) {
        motion = reel_vec3_scale(motion, 1 - hit.distance / reel_vec3_length(motion));
        if (is_ground(sweep, hit.normal)) {
            motion = character_along_slope(sweep->is_walking ? motion : character_level(motion),
                                           hit.normal);
            continue;
        }
        note_bump(character, &hit);
        reel_vec3 normal = barrier_normal(sweep, hit.normal);
        // In the air it slides down a steep slope, but running at one gains it no height.
        if (normal.y > 0 && clip(motion, &normal, 1).y > reel_max(motion.y, 0))
            normal = reel_vec3_normalize(character_level(normal));
        planes[count++] = normal;
        // On foot, what rose along the ground would rise along the wall too.
        motion = clip(sweep->is_walking ? character_level(motion) : motion, planes, count);
        slow_against(sweep, &hit, planes, count);
    }
    return count > 0;
}

// The round foot meets the edge of a step at a steep angle; what counts is the top behind the edge.
static bool is_edge_of_ground(const character_sweep *sweep, reel_physics_hit *hit) {
    const float inset = 0.02f, height = 0.05f;
    if (hit->normal.y < 0.02f)
        return false;
    reel_vec3 outward = reel_vec3_normalize(character_level(hit->normal));
    reel_vec3 origin = reel_vec3_add_scaled(hit->point, outward, -inset);
    origin.y += height;
    reel_query_filter filter = filter_of(sweep);
    reel_physics_hit top;
    if (!reel_physics_ray(sweep->physics, origin, reel_v3(0, -2 * height, 0), &filter, &top) ||
        top.body.id != hit->body.id || !is_ground(sweep, top.normal))
        return false;
    hit->normal = top.normal;
    hit->surface = top.surface;
    return true;
}

// A steep slope is in the way, but ground may be just as near, or slopes may hold it between them.
static bool is_held_beside(const character_sweep *sweep, reel_physics_hit *hit) {
    reel_physics_hit near[MAX_NEAR];
    int count = find_near(sweep, 1.5f * CHARACTER_SKIN, near);
    reel_vec3 sum = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        reel_vec3 normal = near[i].normal;
        if (is_ground(sweep, normal) || is_edge_of_ground(sweep, &near[i])) {
            *hit = near[i];
            return true;
        }
        if (normal.y > -0.02f)
            sum = reel_vec3_add(
                sum, reel_vec3_scale(normal, 1 / reel_vec3_length(character_level(normal))));
    }
    hit->normal = reel_vec3_normalize(sum);
    return is_ground(sweep, hit->normal);
}

bool character_settle(character_sweep *sweep, float reach) {
    reel_character *character = &sweep->character;
    reel_vec3 start = character->position;
    reel_physics_hit hit;
    float drop = 0;
    if (find_room(sweep, reel_v3(0, -1, 0), reach, &hit, &drop)) {
        bool stands = is_ground(sweep, hit.normal);
        // Only true ground lifts it: a slope that it leans on would do so tick after tick.
        if (drop > 1e-4f || (stands && drop < -1e-4f))
            character->position.y -= drop;
        if (stands || is_edge_of_ground(sweep, &hit) ||
            (!sweep->is_stepping && is_held_beside(sweep, &hit))) {
            character->ground = touch_of(&hit);
            return true;
        }
    }
    character->position = start;
    return false;
}
