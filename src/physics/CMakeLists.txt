reel_module(physics USES base
            HEADERS fracture.h shards.h physics.h physics_joint.h rope.h character.h)
