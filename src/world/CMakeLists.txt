reel_module(world USES base asset drawing input anim physics
            HEADERS animation.h
                    body.h
                    camera.h
                    draw.h
                    collision.h
                    entity.h
                    game.h
                    glass.h
                    input.h
                    preferences.h
                    scene.h
                    sound.h
                    take.h
                    timeline.h
                    tween.h
                    world.h
            PACKAGES libzstd)
