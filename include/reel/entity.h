/// Entities: the things in a world. Each has a place, and may have a look, a name, tags, a parent
/// and children. The front of an entity is its +Z.
#ifndef REEL_ENTITY_H
#define REEL_ENTITY_H

#include <reel/camera.h>
#include <reel/character.h>
#include <reel/game.h>
#include <reel/glass.h>
#include <reel/light.h>
#include <reel/model.h>
#include <reel/rope.h>
#include <reel/terrain_def.h>
#include <reel/vehicle.h>
#include <reel/water.h>

/// A new entity. With no model and no shape it is not drawn, which suits groups and markers.
typedef struct reel_entity_def {
    /// A model file in the game's folder, or the name of a mesh that the game has defined.
    const char *model;
    /// A built-in shape, instead of a model.
    reel_shape shape;
    /// The size of the shape. Unlike `scale`, it does not affect children. @default {1, 1, 1}
    /// @range 0..1000000 @unit m
    reel_vec3 size;
    /// Where it is, in its parent's space. @unit m
    reel_vec3 position;
    /// How it is turned, in its parent's space. @default {0, 0, 0, 1}
    reel_quat rotation;
    /// Its scale. @default {1, 1, 1}
    reel_vec3 scale;
    /// Multiplies its colours. Alpha below 1 makes it see-through. @default {1, 1, 1, 1}
    reel_color color;
    /// Light that it gives off.
    reel_color glow;
    /// An image file that replaces its base colour texture.
    const char *texture;
    /// How often `texture` repeats along each axis. @default {1, 1}
    reel_vec2 texture_repeat;
    /// Whether `texture` has hard-edged texels.
    bool nearest;
    /// Replaces its materials' metalness, unless below 0. @default -1 @range -1..1
    float metallic;
    /// Replaces its materials' roughness, unless below 0. @default -1 @range -1..1
    float roughness;
    /// Whether it ignores light.
    bool unlit;
    /// Whether it casts no shadow.
    bool no_shadow;
    /// Whether it starts hidden.
    bool hidden;
    /// A name to find it by.
    const char *name;
    /// Tags to find it by, with spaces between them.
    const char *tags;
    /// The entity that it moves with.
    reel_entity parent;
    /// The node of the parent's model that it moves with, such as a hand.
    const char *parent_node;
    /// Whether it and its children stay when the level changes.
    bool persistent;
    /// Whether saved games hold it. Loading one removes such entities, and spawns its own.
    bool saved;
    /// Gives it a body, with a collider that fits its shape or model.
    reel_body_type body;
    /// Its collider's shape, friction, layers and so on. By itself it makes a static body.
    const reel_collider_def *collider;
    /// Its mass. By itself it makes a dynamic body, as do the next two. @range 0..1e12 @unit kg
    float mass;
    /// The velocity that it starts with. @unit m/s
    reel_vec3 velocity;
    /// All else about its body, such as damping, locks and several colliders.
    const reel_body_def *physics;
    /// Makes it a character, which walks and jumps.
    const reel_character_def *character;
    /// Makes it a rope or a tentacle.
    const reel_rope_def *rope;
    /// Makes it a pane of glass.
    const reel_glass_def *glass;
    /// A material that replaces its model's: a `.material` file, one that the game has defined, or
    /// "mirror".
    const char *material;
    /// Gives it a light.
    const reel_light_def *light;
    /// Makes it a camera that draws into a texture.
    const reel_feed_def *camera;
    /// Makes it a box of water.
    const reel_water_def *water;
    /// Makes it a terrain.
    const reel_terrain_def *terrain;
    /// Makes it a vehicle, on the wheels of its model.
    const reel_vehicle_def *vehicle;
    /// The same, with the settings of a `.car` file; those of `vehicle` go before them.
    const char *vehicle_file;
    /// A `.sprites` file to draw it as.
    const char *sprite;
} reel_entity_def;

/// Makes an entity.
reel_entity reel_spawn(reel_world *world, const reel_entity_def *def);

/// The first entity with this name, if there is one.
reel_entity reel_find(reel_world *world, const char *name);

/// The entities with this tag, or all of them without one. @list @optional tag
int reel_find_all(reel_world *world, const char *tag, reel_entity *entities, int capacity);

/// How many entities have this tag, or how many there are without one. @optional tag
int reel_count(reel_world *world, const char *tag);

/// Removes it and its children.
void reel_entity_remove(reel_world *world, reel_entity entity);

/// Whether it has not been removed. Only this may be asked of a stale handle.
bool reel_entity_exists(reel_world *world, reel_entity entity);

/// Its name; empty if it has none.
const char *reel_entity_name(reel_world *world, reel_entity entity);
/// Names it.
void reel_entity_set_name(reel_world *world, reel_entity entity, const char *name);

/// Whether it has a tag.
bool reel_entity_has_tag(reel_world *world, reel_entity entity, const char *tag);
/// Gives it a tag, which is one word.
void reel_entity_add_tag(reel_world *world, reel_entity entity, const char *tag);
/// Takes a tag away, if it has it.
void reel_entity_remove_tag(reel_world *world, reel_entity entity, const char *tag);

/// Where it is, in its parent's space.
reel_vec3 reel_entity_position(reel_world *world, reel_entity entity);
/// Moves it. Frames between ticks show it on its way.
void reel_entity_set_position(reel_world *world, reel_entity entity, reel_vec3 position);
/// How it is turned, in its parent's space.
reel_quat reel_entity_rotation(reel_world *world, reel_entity entity);
/// Turns it.
void reel_entity_set_rotation(reel_world *world, reel_entity entity, reel_quat rotation);
/// Its scale.
reel_vec3 reel_entity_scale(reel_world *world, reel_entity entity);
/// Scales it and its children.
void reel_entity_set_scale(reel_world *world, reel_entity entity, reel_vec3 scale);

/// Moves it by an offset in its parent's space.
void reel_entity_move(reel_world *world, reel_entity entity, reel_vec3 offset);
/// Puts it somewhere at once: no frame shows it on its way.
void reel_entity_teleport(reel_world *world, reel_entity entity, reel_vec3 position);
/// Turns it by `angle` about an axis in its parent's space, or about Y. @optional axis
void reel_entity_turn(reel_world *world, reel_entity entity, float angle, reel_vec3 axis);
/// Turns its front towards a direction in the world, by no more than `max_angle` if that is above
/// 0. A zero direction leaves it as it is. @optional max_angle
void reel_entity_face(reel_world *world, reel_entity entity, reel_vec3 direction, float max_angle);
/// Turns its front to a point in the world.
void reel_entity_look_at(reel_world *world, reel_entity entity, reel_vec3 point);

/// Where it is in the world.
reel_vec3 reel_entity_world_position(reel_world *world, reel_entity entity);
/// How it is turned in the world.
reel_quat reel_entity_world_rotation(reel_world *world, reel_entity entity);
/// The direction of its front in the world.
reel_vec3 reel_entity_forward(reel_world *world, reel_entity entity);
/// Where a point of its own space is in the world.
reel_vec3 reel_entity_to_world(reel_world *world, reel_entity entity, reel_vec3 point);

/// The entity that it moves with, if any.
reel_entity reel_entity_parent(reel_world *world, reel_entity entity);
/// Its children, oldest first. @list
int reel_entity_children(reel_world *world, reel_entity entity, reel_entity *children,
                         int capacity);
/// Makes it move with `parent`, or with one node of its model. Its position, rotation and scale
/// keep their values, and now count from there. @optional node
void reel_entity_attach(reel_world *world, reel_entity entity, reel_entity parent,
                        const char *node);
/// Frees it from its parent, and leaves it where it is in the world.
void reel_entity_detach(reel_world *world, reel_entity entity);

/// Whether it is shown. Hiding an entity hides its children.
bool reel_entity_visible(reel_world *world, reel_entity entity);
/// Shows or hides it.
void reel_entity_set_visible(reel_world *world, reel_entity entity, bool visible);
/// The colour that multiplies its own.
reel_color reel_entity_color(reel_world *world, reel_entity entity);
/// Tints it.
void reel_entity_set_color(reel_world *world, reel_entity entity, reel_color color);
/// The light that it gives off.
reel_color reel_entity_glow(reel_world *world, reel_entity entity);
/// Makes it glow; black stops that.
void reel_entity_set_glow(reel_world *world, reel_entity entity, reel_color glow);
/// The name of its model; empty for a shape or nothing.
const char *reel_entity_model(reel_world *world, reel_entity entity);
/// Gives it another model; an empty name gives it none.
void reel_entity_set_model(reel_world *world, reel_entity entity, const char *model);
/// The image that replaces its base colour texture; empty if none does.
const char *reel_entity_texture(reel_world *world, reel_entity entity);
/// Replaces its base colour texture; an empty name puts its own back.
void reel_entity_set_texture(reel_world *world, reel_entity entity, const char *texture);

/// The names of its model's nodes. @list
int reel_entity_nodes(reel_world *world, reel_entity entity, const char **names, int capacity);
/// Whether its model has a node of this name.
bool reel_entity_has_node(reel_world *world, reel_entity entity, const char *node);
/// Hides a node of its model, and the nodes below that, on this entity only.
void reel_entity_hide_node(reel_world *world, reel_entity entity, const char *node);
/// Shows a hidden node again.
void reel_entity_show_node(reel_world *world, reel_entity entity, const char *node);
/// Tints a node of its model, and the nodes below that, on this entity only.
void reel_entity_tint_node(reel_world *world, reel_entity entity, const char *node,
                           reel_color color);

/// Makes a model from arrays, for entities to use by `name`. Defining a name again changes the
/// entities that use it.
void reel_define_mesh(reel_world *world, const char *name, const reel_mesh_def *def);
/// Loads a model, an image or an effect now, so that its first use does not stall the game.
void reel_preload(reel_world *world, const char *path);
/// Frees a model, an image or a defined mesh as soon as no entity uses it.
void reel_unload(reel_world *world, const char *name);

#endif
