# `reel gba` compiles these files for the cartridge too, so they use no library.
reel_module(retro)
