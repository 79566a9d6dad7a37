reel_module(gui USES base drawing HEADERS gui_state.h)
