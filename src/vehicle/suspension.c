// Finds the ground under each wheel, and works out what its spring and damper would do.
#include "vehicle/vehicle.h"

#include <reel/hash.h>
#include <reel/physics_query.h>

// The friction of a collider that says nothing, which is as good as tarmac.
#define PLAIN_FRICTION 0.6f
#define PLAIN_RESISTANCE 0.012f
// A wheel passes through bodies lighter than this share of its vehicle, which it would fling.
#define LIGHTEST_GROUND 0.1f
// Ground that is steeper than this to the strut, as a cosine, is a wall.
#define STEEPEST_GROUND 0.35f
#define BUMPS_PER_METRE 0.6f

static float lattice_height(int64_t x, int64_t z) {
    return (float)(reel_hash_number((uint64_t)x << 32, (uint64_t)z) >> 40) / (float)(1 << 23) - 1;
}

// From -1 to 1, and always the same at one place.
static float bump_at(reel_vec3 point) {
    float x = point.x * BUMPS_PER_METRE, z = point.z * BUMPS_PER_METRE;
    int64_t column = (int64_t)floorf(x), row = (int64_t)floorf(z);
    x -= (float)column;
    return reel_lerp(
        reel_lerp(lattice_height(column, row), lattice_height(column + 1, row), x),
        reel_lerp(lattice_height(column, row + 1), lattice_height(column + 1, row + 1), x),
        z - (float)row);
}

// What the wheels of one vehicle share as they look for the ground.
typedef struct probe {
    const reel_physics *physics;
    reel_query_filter filter;
    // The body that was last hit, which is nearly always the next one too.
    reel_body known;
    reel_body_state state;
} probe;

static bool cast(probe *self, reel_vec3 origin, reel_vec3 motion, float mass,
                 reel_physics_hit *hit) {
    reel_query_filter filter = self->filter;
    while (reel_physics_ray(self->physics, origin, motion, &filter, hit)) {
        if (hit->body.id != self->known.id) {
            self->known = hit->body;
            self->state = reel_body_get_state(self->physics, hit->body);
        }
        if (self->state.type != REEL_BODY_TYPE_DYNAMIC ||
            self->state.mass >= LIGHTEST_GROUND * mass)
            return true;
        filter.ignore_dynamic = true;
    }
    return false;
}

// The spring's force is the slope of its energy, so leaning on it gains nothing.
static void load_spring(const reel_vehicle *vehicle, const chassis *body, float share,
                        float compression, wheel_patch *patch) {
    float seconds = body->seconds, cosine = patch->normal.direction.y;
    float mass = body->mass * share, spring = mass * vehicle->stiffness;
    float damper = 2 * vehicle->def.damping * mass * sqrtf(vehicle->stiffness);
    float room = vehicle->sag + vehicle->travel - compression;
    patch->stop_speed = -reel_max(room, 0) * cosine / seconds;
    float resistance = spring * seconds / 2 + damper;
    patch->give = resistance * seconds / (cosine * cosine);
    // A wheel that is about to land is resisted only for the way that it goes after that.
    if (compression <= 0)
        patch->rest_impulse = resistance * compression / cosine;
    else
        patch->rest_impulse =
            spring * reel_min(compression, vehicle->sag + vehicle->travel) * seconds / cosine;
}

static void probe_wheel(reel_vehicle *vehicle, probe *self, const reel_grounds *grounds,
                        chassis *body, int index, wheel_patch *patch) {
    const wheel_mount *mount = &vehicle->mounts[index];
    wheel_state *wheel = &vehicle->now.wheels[index];
    reel_vec3 top = mount->hub;
    top.y += vehicle->travel + mount->radius / 2 - vehicle->def.ride_height;
    float length = vehicle->travel + vehicle->sag + 1.5f * mount->radius;
    float falling =
        -body->velocity.y - reel_vec3_cross(body->spin, reel_vec3_sub(top, body->center)).y;
    float reach = length + reel_max(falling, 0) * body->seconds;
    reel_physics_hit hit;
    if (!cast(self, reel_vec3_add(body->origin, reel_quat_rotate(body->rotation, top)),
              reel_quat_rotate(body->rotation, reel_v3(0, -reach, 0)), body->mass, &hit))
        return;
    reel_quat inward = reel_quat_inverse(body->rotation);
    reel_vec3 normal = reel_quat_rotate(inward, hit.normal);
    if (normal.y < STEEPEST_GROUND)
        return;
    const reel_ground_def *ground = reel_grounds_at(grounds, hit.surface);
    float compression = length - hit.distance;
    if (ground && ground->roughness > 0)
        compression += ground->roughness * bump_at(hit.point);
    top.y -= hit.distance;
    patch->is_near = true;
    patch->arm = reel_vec3_sub(top, body->center);
    patch->normal.direction = normal;
    patch->grip = ground ? ground->grip : hit.friction / PLAIN_FRICTION;
    patch->resistance = ground ? ground->resistance : PLAIN_RESISTANCE;
    if (self->state.type != REEL_BODY_TYPE_STATIC) {
        patch->ground_velocity =
            reel_quat_rotate(inward, reel_body_velocity_at(self->physics, hit.body, hit.point));
        patch->pushed = hit.body;
    }
    load_spring(vehicle, body, mount->share, compression, patch);
    if (compression <= 0)
        return;
    wheel->is_grounded = true;
    wheel->compression = reel_min(compression, vehicle->sag + vehicle->travel);
    wheel->point = hit.point;
    wheel->normal = hit.normal;
    wheel->surface = hit.surface;
    if (patch->pushed.id)
        body->ground_spin = reel_quat_rotate(inward, self->state.spin);
}

void vehicle_find_ground(reel_vehicle *vehicle, const reel_physics *physics,
                         const reel_grounds *grounds, chassis *body, wheel_patch *patches) {
    vehicle_state *now = &vehicle->now;
    reel_body_filter own = reel_body_get_filter(physics, vehicle->body);
    probe self = {
        physics,
        {own.mask, vehicle->body, own.group, .respect_one_way = true, .layers = own.layers}};
    float grip = 0;
    for (int i = 0; i < vehicle->wheel_count; i++) {
        wheel_patch *patch = &patches[i];
        *patch = (wheel_patch){0};
        now->wheels[i].is_grounded = false;
        now->wheels[i].compression = 0;
        if (own.mask && own.layers)
            probe_wheel(vehicle, &self, grounds, body, i, patch);
        if (!now->wheels[i].is_grounded)
            continue;
        float share = vehicle->mounts[i].share;
        body->grounded++;
        body->footing += share;
        body->ground_normal = reel_vec3_add(body->ground_normal, patch->normal.direction);
        body->ground_velocity =
            reel_vec3_add_scaled(body->ground_velocity, patch->ground_velocity, share);
        grip += patch->grip * share;
    }
    body->ground_normal = body->grounded ? reel_vec3_normalize(body->ground_normal) : body->sky;
    if (body->grounded) {
        body->ground_velocity = reel_vec3_scale(body->ground_velocity, 1 / body->footing);
        now->traction = grip / body->footing;
    }
    now->air_time = body->grounded ? 0 : now->air_time + body->seconds;
}
