reel_module(audio USES base asset HEADERS audio.h PACKAGES openal)
