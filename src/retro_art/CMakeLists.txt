reel_module(retro_art USES retro base asset HEADERS iso_map.h retro_art.h)
