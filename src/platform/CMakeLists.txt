reel_module(platform USES base input HEADERS window.h PACKAGES sdl2)
