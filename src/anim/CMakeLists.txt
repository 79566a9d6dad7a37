reel_module(anim USES base asset HEADERS anim.h mixer_def.h)
