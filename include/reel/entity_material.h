/// Materials on entities. A material is the name of a `.material` file in the game's folder, of one
/// that the game has defined, or "mirror". An empty name puts back what the model has. One for a
/// node goes before one for a named material, and that before one for the whole entity.
#ifndef REEL_ENTITY_MATERIAL_H
#define REEL_ENTITY_MATERIAL_H

#include <reel/game.h>

/// Makes a material from text in the syntax of a file. Defining a name again changes the entities
/// that use it.
void reel_define_material(reel_world *world, const char *name, const char *text);

/// The material that replaces all of its model's; empty if none does.
const char *reel_entity_material(reel_world *world, reel_entity entity);
/// Replaces all of its model's materials.
void reel_entity_set_material(reel_world *world, reel_entity entity, const char *material);

/// Replaces the materials of a node of its model, and of the nodes below that.
void reel_entity_set_node_material(reel_world *world, reel_entity entity, const char *node,
                                   const char *material);

/// The names of its model's own materials. @list
int reel_entity_model_materials(reel_world *world, reel_entity entity, const char **names,
                                int capacity);
/// Replaces the material of its model that is called `name`.
void reel_entity_replace_material(reel_world *world, reel_entity entity, const char *name,
                                  const char *material);

/// The names of the parameters of its materials. @list
int reel_entity_parameters(reel_world *world, reel_entity entity, const char **names, int capacity);
/// The value of a parameter of its materials.
float reel_entity_parameter(reel_world *world, reel_entity entity, const char *name);
/// Sets a parameter of its materials, on this entity only.
void reel_entity_set_parameter(reel_world *world, reel_entity entity, const char *name,
                               float value);

#endif
