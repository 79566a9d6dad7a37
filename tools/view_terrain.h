// `reel view` for a terrain or a megatexture.
#ifndef REEL_VIEW_TERRAIN_H
#define REEL_VIEW_TERRAIN_H

#include <reel/app.h>

// Makes `def` show the file called `file` in the app's folder. The name must outlive the app.
void view_terrain_prepare(const char *file, reel_app_def *def);

#endif
