// What a vehicle leaves behind it: dust, marks and sound.
#include "world/vehicles/vehicles.h"

#include <string.h>

#include "reel_fields.h"

// The effects are made for a wheel of this radius.
#define USUAL_RADIUS 0.35f
#define DUST_SKID 0.45f
#define MARK_SKID 0.15f
// Ground that is wholly loose raises dust above this speed.
#define DUST_SPEED 5.0f
#define DUST_LINGERS 0.15f
#define MARK_LIFT 0.04f
// The revs of the engine's sound as it is stored.
#define RECORDED_REVS 3000.0f
#define LOUD_SPEED 30.0f
#define SILENT 0.01f
#define SOUND_FADE 0.08f
#define SOUND_RADIUS 7.0f

static bool is_none(const char *name) {
    return !name[0] || strcmp(name, "none") == 0;
}

static const reel_ground_def *ground_at(const reel_world *world, int surface) {
    const reel_ground_def *ground = reel_grounds_at(world_vehicles_of(world)->grounds, surface);
    return ground ? ground : reel_ground_def_fields.defaults;
}

static void end_trail(reel_world *world, reel_effect *trail) {
    if (trail->id)
        reel_effect_stop(world, *trail);
    *trail = (reel_effect){0};
}

void world_vehicle_end_trails(reel_world *world, world_vehicle *vehicle) {
    for (int i = 0; i < REEL_MAX_WHEELS; i++) {
        end_trail(world, &vehicle->trails[i].dust);
        end_trail(world, &vehicle->trails[i].marks);
    }
}

static void lead_trail(reel_world *world, reel_effect *trail, const char *name, reel_vec3 point,
                       const reel_effect_play_def *def) {
    if (trail->id) {
        reel_effect_set_position(world, *trail, point);
        reel_effect_set_direction(world, *trail, def->direction);
    } else if (!is_none(name) && def->color.a > 0) {
        *trail = reel_effect_play(world, name, point, def);
    }
}

// `travel` is how far the vehicle is about to go in this tick.
static void trail_wheel(reel_world *world, world_vehicle *vehicle, int index, reel_vec3 travel,
                        float dt) {
    reel_wheel_status wheel = reel_vehicle_wheel(vehicle->car, index);
    wheel_trails *trails = &vehicle->trails[index];
    const reel_ground_def *ground = ground_at(world, wheel.surface);
    // Front wheels run where the rear ones will.
    float stirring = wheel.front ? 0 : ground->loose * reel_vec3_length(travel) / dt;
    bool is_dusty =
        wheel.grounded && (stirring > DUST_SPEED || (wheel.skid > DUST_SKID && !wheel.front));
    bool marks = wheel.grounded && (stirring > 1 || wheel.skid > MARK_SKID);
    trails->lingering = is_dusty ? DUST_LINGERS : reel_max(trails->lingering - dt, 0);
    if (trails->lingering == 0 || trails->surface != wheel.surface)
        end_trail(world, &trails->dust);
    if (!marks || trails->surface != wheel.surface)
        end_trail(world, &trails->marks);
    trails->surface = wheel.surface;
    reel_vec3 point = reel_vec3_add_scaled(wheel.point, wheel.normal,
                                           MARK_LIFT - reel_vec3_dot(travel, wheel.normal));
    point = reel_vec3_add(point, travel);
    reel_effect_play_def how = {
        wheel.normal, .color = ground->dust_color,
        .scale = reel_clamp(vehicle->layout.wheels[index].radius / USUAL_RADIUS, 0.01f, 100)};
    if (is_dusty)
        lead_trail(world, &trails->dust, ground->dust, point, &how);
    how.color = ground->marks;
    if (marks)
        lead_trail(world, &trails->marks, "builtin:wheel_marks", point, &how);
}

static void keep_playing(reel_world *world, reel_entity entity, vehicle_loop *loop,
                         const char *name, float volume, float pitch) {
    uint64_t name_hash = volume > SILENT && !is_none(name) ? reel_hash_text(1, name) : 0;
    volume = reel_clamp(volume, SILENT, 16);
    pitch = reel_clamp(pitch, 0.05f, 16);
    if (name_hash != loop->name_hash) {
        reel_voice_stop(world, loop->voice, SOUND_FADE);
        reel_voice_def def = {volume, pitch, .radius = SOUND_RADIUS, .doppler = 0.6f, .loop = true};
        *loop = (vehicle_loop){.name_hash = name_hash};
        if (name_hash)
            loop->voice = reel_entity_play_sound(world, entity, name, &def);
    } else if (name_hash) {
        reel_voice_set_volume(world, loop->voice, volume);
        reel_voice_set_pitch(world, loop->voice, pitch);
    }
}

static void make_noise(reel_world *world, int index, world_vehicle *vehicle) {
    reel_entity entity = world_entity_handle(world, index);
    const reel_vehicle_def *def = reel_vehicle_settings(vehicle->car);
    reel_vehicle_status status = reel_vehicle_get_status(vehicle->car);
    const reel_ground_def *ground = ground_at(world, status.surface);
    float effort = reel_min(status.revs / def->red_line, 1.2f);
    float pace = reel_min(fabsf(status.speed) / LOUD_SPEED, 1.5f);
    keep_playing(world, entity, &vehicle->engine, def->sound,
                 0.35f + 0.3f * effort + 0.25f * status.throttle, status.revs / RECORDED_REVS);
    reel_voice_set_muffle(world, vehicle->engine.voice, 0.5f * (1 - status.throttle));
    keep_playing(world, entity, &vehicle->rolling, ground->sound,
                 status.grounded ? ground->volume * pace : 0, ground->pitch * (0.6f + 0.4f * pace));
    keep_playing(world, entity, &vehicle->skidding, ground->skid_sound, 0.7f * status.skid,
                 0.9f + 0.15f * status.skid);
}

void world_vehicle_leave_traces(reel_world *world, int index, float dt) {
    world_vehicle *vehicle = world_vehicle_at(world, index);
    reel_vec3 velocity =
        reel_body_get_state(reel_world_physics(world), reel_vehicle_body(vehicle->car)).velocity;
    for (int i = 0; i < vehicle->layout.count; i++)
        trail_wheel(world, vehicle, i, reel_vec3_scale(velocity, dt), dt);
    make_noise(world, index, vehicle);
}
