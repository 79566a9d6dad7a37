reel_module(app USES base asset drawing input world render platform HEADERS app.h)
