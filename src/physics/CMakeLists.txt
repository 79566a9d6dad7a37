reel_module(physics USES base
            HEADERS physics.h physics_joint.h rope.h character.h)
