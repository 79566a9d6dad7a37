/// Finding the way. Build a navigation mesh once the level stands, make characters agents, and send
/// them places: they walk, jump and keep clear of each other through their character controllers.
/// @namespace nav
#ifndef REEL_NAVIGATION_H
#define REEL_NAVIGATION_H

#include <reel/agent.h>
#include <reel/game.h>
#include <reel/navmesh.h>

/// A world's navigation mesh.
typedef struct reel_nav_def {
    /// The character that walks it. Its size, steps, slopes, jumps and `mask` count.
    reel_character_def character;
    /// The width of the smallest detail. Without one it is half the character's radius.
    /// @range 0..1000 @unit m
    float cell_size;
    /// The level speed of a jump. @default 5 @range 0.1..100 @unit m/s
    float jump_speed;
    /// The deepest drop that a path may take. @default 4 @range 0..1000 @unit m
    float max_drop;
    /// It looks for no jumps or drops of its own.
    bool no_jumps;
    /// More links. @count link_count
    const reel_link_def *links;
    /// How many there are.
    int link_count;
    /// The tag of doors. A door, like a pane of glass, blocks paths for as long as its body is in
    /// the middle of where it is now. @default "door"
    const char *doors;
    /// The tag of entities in whose box paths go only to save much, such as water. @default "avoid"
    const char *avoid;
    /// What a metre there counts as. @default 4 @range 1..1000000
    float avoid_cost;
    /// The middle of a box to which the mesh keeps, if that has a `size`. @unit m
    reel_vec3 center;
    /// The size of that box. @range 0..1000000 @unit m
    reel_vec3 size;
} reel_nav_def;

/// Builds the mesh from the static bodies, in place of any that there is. It lasts until the level
/// ends. The same level is built only once, and then comes from a cache. @optional def
void reel_nav_build(reel_world *world, const reel_nav_def *def);

/// How much the mesh holds.
reel_navmesh_counts reel_nav_counts(reel_world *world);

/// The nearest walkable point that is within `reach`, if there is one. @maybe @default reach=4
bool reel_nav_nearest(reel_world *world, reel_vec3 point, float reach, reel_vec3 *result);

/// The corners of a short path, from start to end; none if no path gets there. @list
int reel_nav_path(reel_world *world, reel_vec3 from, reel_vec3 to, reel_path_corner *corners,
                  int capacity);

/// The length of that path, if there is one. @maybe
bool reel_nav_distance(reel_world *world, reel_vec3 from, reel_vec3 to, float *result);

/// Whether one can walk in a straight line from one point to another.
bool reel_nav_is_clear(reel_world *world, reel_vec3 from, reel_vec3 to);

/// A random point that can be reached from `from` and is within `radius` of it, or anywhere without
/// one. It is not in a place to avoid, or in one with no way back. @maybe @optional radius
bool reel_nav_random_point(reel_world *world, reel_vec3 from, float radius, reel_vec3 *result);

/// A point within `radius` of `from` that is soon reached, and at which a character's head cannot
/// be seen from `threat`, if there is one. @maybe @default radius=20
bool reel_nav_cover(reel_world *world, reel_vec3 from, reel_vec3 threat, float radius,
                    reel_vec3 *result);

/// Shows the mesh and each bot's path, target and state, as Shift+F2 does, or stops.
/// @default show=true
void reel_nav_show(reel_world *world, bool show);

/// Takes the label of one bot, and the point over its head.
typedef void (*reel_label_sink)(void *context, reel_vec3 position, const char *text);

/// Draws that view of the world as it is now, and changes nothing. @c_only
void reel_nav_draw(reel_world *world, reel_line_sink lines, reel_label_sink labels, void *context);

/// Keeps meshes in a folder too, from one run to the next; NULL for none. @c_only
void reel_nav_set_cache(reel_world *world, const char *folder);

/// Whether paths lead through this door although it is shut.
bool reel_entity_passable(reel_world *world, reel_entity entity);
/// Lets them, for a door that opens as one comes near.
void reel_entity_set_passable(reel_world *world, reel_entity entity, bool passable);

/// Makes it an agent, or changes how it moves. It becomes a character if it is none. @optional def
void reel_entity_add_agent(reel_world *world, reel_entity entity, const reel_agent_def *def);

/// Whether it is an agent.
bool reel_entity_is_agent(reel_world *world, reel_entity entity);

/// Makes it an agent no more. It stays a character.
void reel_entity_remove_agent(reel_world *world, reel_entity entity);

/// Sends it to a point, and tells whether a path gets there. It is cheap to call in every tick.
/// @optional def
bool reel_entity_go_to(reel_world *world, reel_entity entity, reel_vec3 goal,
                       const reel_trip_def *def);

/// Sends it after another entity, wherever that goes. @optional def
void reel_entity_follow(reel_world *world, reel_entity entity, reel_entity other,
                        const reel_trip_def *def);

/// Ends its trip. A jump is finished first.
void reel_entity_halt(reel_world *world, reel_entity entity);

/// Adds a level velocity to its trip's in this tick, to strafe or to dodge. It still keeps to the
/// mesh and clear of others. False if an edge or a wall is in the way.
bool reel_entity_strafe(reel_world *world, reel_entity entity, reel_vec3 velocity);

/// How its trip stands.
reel_trip reel_entity_trip(reel_world *world, reel_entity entity);

/// The corners that it has yet to pass. @list
int reel_entity_path(reel_world *world, reel_entity entity, reel_path_corner *corners,
                     int capacity);

/// What it is doing, such as the name of its behaviour, for the debug view.
const char *reel_entity_doing(reel_world *world, reel_entity entity);
/// Says what it is doing.
void reel_entity_set_doing(reel_world *world, reel_entity entity, const char *doing);

#endif
