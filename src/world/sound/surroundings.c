// What all voices pass through: buses, zones and ears.
#include "world/sound/sound.h"

#include <string.h>

#include "reel_fields.h"

void reel_sound_set_bus(reel_world *world, reel_bus bus, const reel_bus_def *def) {
    reel_bus_def resolved;
    if (!world_sound_check(world, "bus", bus, 0, REEL_BUS_COUNT - 1) ||
        !world_resolve(world, &reel_bus_def_fields, def, &resolved, sizeof resolved))
        return;
    world_sound *sound = world_sound_of(world);
    sound_ramp_to(&sound->buses[bus].volume, resolved.volume, resolved.fade);
    sound_ramp_to(&sound->buses[bus].muffle, resolved.muffle, resolved.fade);
}

void reel_sound_set_voice_limit(reel_world *world, int voices) {
    if (world_sound_check(world, "voices", voices, 1, REEL_MAX_HEARD_VOICES))
        world_sound_of(world)->voice_limit = voices;
}

void reel_sound_listen(reel_world *world, reel_entity entity, int player) {
    if (!world_sound_check(world, "player", player + 1.0, 1, REEL_MAX_PLAYERS) ||
        (entity.id && !world_entity_get(world, entity)))
        return;
    world_ears *ears = &world_sound_of(world)->ears[player];
    if (!ears->is_on || ears->entity.id != entity.id)
        *ears = (world_ears){entity, world->state->tick, true};
}

static bool resolve_zone(reel_world *world, const reel_sound_zone_def *def,
                         reel_sound_zone_def *resolved) {
    if (!world_resolve(world, &reel_sound_zone_def_fields, def, resolved, sizeof *resolved))
        return false;
    resolved->rotation = reel_quat_normalize(resolved->rotation);
    return true;
}

reel_sound_zone reel_sound_add_zone(reel_world *world, const reel_sound_zone_def *def) {
    world_sound *sound = world_sound_of(world);
    world_zone zone;
    if (!resolve_zone(world, def, &zone.def) ||
        !WORLD_RESERVE(world, sound->zones, sound->zone_capacity, sound->zone_count + 1))
        return (reel_sound_zone){0};
    zone.id = ++sound->last_id;
    sound->zones[sound->zone_count++] = zone;
    return (reel_sound_zone){zone.id};
}

static world_zone *find_zone(reel_world *world, reel_sound_zone zone) {
    world_sound *sound = world_sound_of(world);
    for (int i = 0; i < sound->zone_count; i++)
        if (sound->zones[i].id == zone.id)
            return &sound->zones[i];
    reel_world_fail(world, zone.id ? "the zone has been removed" : "no zone was given");
    return NULL;
}

void reel_sound_zone_configure(reel_world *world, reel_sound_zone zone,
                               const reel_sound_zone_def *def) {
    world_zone *found = find_zone(world, zone);
    reel_sound_zone_def resolved;
    if (found && resolve_zone(world, def, &resolved))
        found->def = resolved;
}

void reel_sound_zone_remove(reel_world *world, reel_sound_zone zone) {
    world_sound *sound = world_sound_of(world);
    world_zone *found = find_zone(world, zone);
    if (!found)
        return;
    sound->zone_count--;
    memmove(found, found + 1, (size_t)(sound->zones + sound->zone_count - found) * sizeof *found);
}
