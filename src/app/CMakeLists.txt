reel_module(app USES base asset drawing input world render audio platform HEADERS app.h)
