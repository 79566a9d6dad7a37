// What the engine's other modules need of this one, and games do not.
#ifndef REEL_WIDGETS_INTERNAL_H
#define REEL_WIDGETS_INTERNAL_H

#include <reel/widgets.h>

// The colour of a graph's series.
reel_color reel_widgets_series_color(int series);

#endif
