reel_module(water USES base HEADERS stream.h waves.h)
