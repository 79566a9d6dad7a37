/// Everything that a game in C uses.
#ifndef REEL_REEL_H
#define REEL_REEL_H

#include <reel/aim.h>
#include <reel/animation.h>
#include <reel/body.h>
#include <reel/camera.h>
#include <reel/collision.h>
#include <reel/draw.h>
#include <reel/effect.h>
#include <reel/entity.h>
#include <reel/entity_character.h>
#include <reel/entity_ik.h>
#include <reel/entity_material.h>
#include <reel/entity_ragdoll.h>
#include <reel/entity_rope.h>
#include <reel/entity_stream.h>
#include <reel/entity_terrain.h>
#include <reel/entity_third_person.h>
#include <reel/flock.h>
#include <reel/game.h>
#include <reel/glass.h>
#include <reel/gui.h>
#include <reel/hash.h>
#include <reel/input.h>
#include <reel/integrate.h>
#include <reel/light.h>
#include <reel/navigation.h>
#include <reel/playback.h>
#include <reel/preferences.h>
#include <reel/rigging.h>
#include <reel/scene.h>
#include <reel/scene_file.h>
#include <reel/senses.h>
#include <reel/slerp.h>
#include <reel/sound.h>
#include <reel/spring.h>
#include <reel/tuning.h>
#include <reel/tween.h>
#include <reel/ui.h>
#include <reel/view.h>
#include <reel/water.h>
#include <reel/weapon.h>
#include <reel/world.h>
#include <reel/zone.h>

#endif
