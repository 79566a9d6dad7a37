reel_module(world USES base asset drawing input anim effect gui physics terrain water character ai widgets
                  retro retro_art
            HEADERS aim.h
                    animation.h
                    body.h
                    camera.h
                    dialogue.h
                    draw.h
                    collision.h
                    effect.h
                    entity.h
                    entity_third_person.h
                    entity_ik.h
                    entity_sprite.h
                    entity_tiles.h
                    flock.h
                    entity_vehicle.h
                    game.h
                    glass.h
                    gui.h
                    input.h
                    light.h
                    path_grid.h
                    playback.h
                    population.h
                    navigation.h
                    net.h
                    preferences.h
                    save.h
                    scene.h
                    scene_file.h
                    senses.h
                    sound.h
                    take.h
                    timeline.h
                    tween.h
                    ui.h
                    view.h
                    water.h
                    weapon.h
                    world.h
                    world_retro.h
            PACKAGES libzstd)
