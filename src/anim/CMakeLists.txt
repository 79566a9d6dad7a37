reel_module(anim USES base asset HEADERS anim.h)
