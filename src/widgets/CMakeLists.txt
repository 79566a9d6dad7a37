reel_module(widgets USES base drawing HEADERS widget_defs.h widgets.h)
