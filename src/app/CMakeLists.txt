reel_module(app USES base asset drawing input widgets world render audio net platform HEADERS app.h)
