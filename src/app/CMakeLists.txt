reel_module(app USES base asset drawing input widgets world render audio platform HEADERS app.h)
