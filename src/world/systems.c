// The table of systems.
#include "world/world_private.h"

extern const world_system world_aim_system;
extern const world_system world_alarm_system;
extern const world_system world_animation_system;
extern const world_system world_dialogue_system;
extern const world_system world_drawing_system;
extern const world_system world_feed_system;
extern const world_system world_effect_system;
extern const world_system world_flock_system;
extern const world_system world_glass_system;
extern const world_system world_grid_system;
extern const world_system world_population_system;
extern const world_system world_gui_system;
extern const world_system world_input_system;
extern const world_system world_light_system;
extern const world_system world_material_system;
extern const world_system world_navigation_system;
extern const world_system world_net_system;
extern const world_system world_occlusion_system;
extern const world_system world_physics_system;
extern const world_system world_playback_system;
extern const world_system world_ragdoll_system;
extern const world_system world_retro_system;
extern const world_system world_random_system;
extern const world_system world_rope_system;
extern const world_system world_save_system;
extern const world_system world_scene_system;
extern const world_system world_senses_system;
extern const world_system world_sound_system;
extern const world_system world_sprite_system;
extern const world_system world_stream_system;
extern const world_system world_terrain_system;
extern const world_system world_third_person_system;
extern const world_system world_tile_system;
extern const world_system world_timer_system;
extern const world_system world_track_system;
extern const world_system world_ui_system;
extern const world_system world_vehicle_system;
extern const world_system world_view_system;
extern const world_system world_water_system;
extern const world_system world_weapon_system;

static const world_system *const systems[WORLD_SYSTEM_COUNT] = {
    [WORLD_SYSTEM_INPUT] = &world_input_system,
    [WORLD_SYSTEM_TIMERS] = &world_timer_system,
    [WORLD_SYSTEM_NAVIGATION] = &world_navigation_system,
    [WORLD_SYSTEM_SENSES] = &world_senses_system,
    [WORLD_SYSTEM_GRIDS] = &world_grid_system,
    [WORLD_SYSTEM_TERRAIN] = &world_terrain_system,
    [WORLD_SYSTEM_TRACKS] = &world_track_system,
    [WORLD_SYSTEM_VEHICLES] = &world_vehicle_system,
    [WORLD_SYSTEM_PHYSICS] = &world_physics_system,
    [WORLD_SYSTEM_THIRD_PERSON] = &world_third_person_system,
    [WORLD_SYSTEM_ANIMATION] = &world_animation_system,
    [WORLD_SYSTEM_RETRO] = &world_retro_system,
    [WORLD_SYSTEM_UI] = &world_ui_system,
    [WORLD_SYSTEM_RAGDOLLS] = &world_ragdoll_system,
    [WORLD_SYSTEM_DRAWING] = &world_drawing_system,
    [WORLD_SYSTEM_GUI] = &world_gui_system,
    [WORLD_SYSTEM_VIEW] = &world_view_system,
    [WORLD_SYSTEM_OCCLUSION] = &world_occlusion_system,
    [WORLD_SYSTEM_TILES] = &world_tile_system,
    [WORLD_SYSTEM_SPRITES] = &world_sprite_system,
    [WORLD_SYSTEM_LIGHTS] = &world_light_system,
    [WORLD_SYSTEM_MATERIALS] = &world_material_system,
    [WORLD_SYSTEM_FEEDS] = &world_feed_system,
    [WORLD_SYSTEM_FLOCKS] = &world_flock_system,
    [WORLD_SYSTEM_AIM] = &world_aim_system,
    [WORLD_SYSTEM_DIALOGUE] = &world_dialogue_system,
    [WORLD_SYSTEM_POPULATIONS] = &world_population_system,
    [WORLD_SYSTEM_ROPES] = &world_rope_system,
    [WORLD_SYSTEM_WEAPONS] = &world_weapon_system,
    [WORLD_SYSTEM_PLAYBACK] = &world_playback_system,
    [WORLD_SYSTEM_STREAMS] = &world_stream_system,
    [WORLD_SYSTEM_GLASS] = &world_glass_system,
    [WORLD_SYSTEM_WATER] = &world_water_system,
    [WORLD_SYSTEM_EFFECTS] = &world_effect_system,
    [WORLD_SYSTEM_SOUND] = &world_sound_system,
    [WORLD_SYSTEM_SCENES] = &world_scene_system,
    [WORLD_SYSTEM_NET] = &world_net_system,
    [WORLD_SYSTEM_ALARMS] = &world_alarm_system,
    [WORLD_SYSTEM_RANDOM] = &world_random_system,
    [WORLD_SYSTEM_SAVES] = &world_save_system,
};

const world_system *world_system_at(int id) {
    static const world_system absent;
    return systems[id] ? systems[id] : &absent;
}
