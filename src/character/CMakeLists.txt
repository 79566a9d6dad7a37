reel_module(character USES base asset anim physics HEADERS ragdoll.h third_person.h)
