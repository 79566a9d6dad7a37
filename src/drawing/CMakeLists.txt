reel_module(drawing USES base HEADERS drawing.h picture.h soundscape.h)
