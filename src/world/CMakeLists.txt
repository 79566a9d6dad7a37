reel_module(world USES base asset input anim
            HEADERS camera.h entity.h game.h scene.h tween.h world.h
            PACKAGES libzstd)
