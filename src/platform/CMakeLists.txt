reel_module(platform USES base asset input HEADERS window.h PACKAGES sdl2)
