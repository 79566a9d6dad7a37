/// A level's race track: its road, the race on it, and drivers.
/// @namespace track
#ifndef REEL_TRACK_H
#define REEL_TRACK_H

#include <reel/driver.h>
#include <reel/game.h>

/// The layer of the unseen walls that fences stand for.
#define REEL_FENCE_LAYER 0x80000000U

/// Builds the level's track, in place of any that it has, as static entities with the tag "track".
void reel_track_build(reel_world *world, const reel_course_def *def);
/// Builds it from a `.track` file, and again whenever that is edited.
void reel_track_load(reel_world *world, const char *path);
/// The length of a lap.
float reel_track_length(reel_world *world);
/// The middle of the road at a distance along the lap, or of a shortcut where that is.
/// @optional shortcut
reel_course_place reel_track_at(reel_world *world, float distance, int shortcut);
/// The place on the track that is nearest to a point.
reel_course_place reel_track_locate(reel_world *world, reel_vec3 point);
/// What has joined the track from `behind` a distance along the lap to `ahead` of it. @list
int reel_track_near(reel_world *world, float distance, float behind, float ahead,
                    reel_entity *entities, int capacity);
/// Starts the race, and with it the drivers. With no laps it has no end. @optional laps
void reel_track_start(reel_world *world, int laps);
/// The racers, from first to last. @list
int reel_track_order(reel_world *world, reel_entity *racers, int capacity);

/// Has the track follow it, as a racer unless another role is given. Joining again changes its
/// role.
/// @optional role
void reel_entity_join_track(reel_world *world, reel_entity entity, reel_role role);
/// Takes it out of the race, and takes its driver away.
void reel_entity_leave_track(reel_world *world, reel_entity entity);
/// Where it is on the track.
reel_course_place reel_entity_track_place(reel_world *world, reel_entity entity);
/// Its position, lap and times.
reel_standing reel_entity_standing(reel_world *world, reel_entity entity);
/// Stands it on the road at rest, facing along it. @optional offset shortcut
void reel_entity_put_on_track(reel_world *world, reel_entity entity, float distance, float offset,
                              int shortcut);
/// Stands it on the starting grid, and joins it as a racer. @index slot
void reel_entity_put_on_grid(reel_world *world, reel_entity entity, int slot);
/// Puts a racer back on the road near where it last was. Drivers do this by themselves.
void reel_entity_rescue(reel_world *world, reel_entity entity);

/// Gives a vehicle a driver, or changes the one that it has, and joins it as a racer. @optional def
void reel_entity_add_driver(reel_world *world, reel_entity entity, const reel_driver_def *def);
/// Takes its driver away, if it has one.
void reel_entity_remove_driver(reel_world *world, reel_entity entity);
/// What its driver last did, or advised.
reel_pedals reel_entity_driver_pedals(reel_world *world, reel_entity entity);

#endif
