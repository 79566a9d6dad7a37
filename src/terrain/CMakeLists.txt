reel_module(terrain USES base asset HEADERS terrain_def.h terrain_picture.h terrain.h PACKAGES libzstd)
