reel_module(vehicle USES base physics HEADERS course.h ground.h race.h vehicle.h)
reel_embed(reel_vehicle built_in_surfaces surfaces.reel)
