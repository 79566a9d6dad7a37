// `reel view` for a material.
#ifndef REEL_VIEW_MATERIAL_H
#define REEL_VIEW_MATERIAL_H

#include <reel/app.h>

// Checks the file at `path`, and makes `def` show it. `file` is its name in the app's folder, and
// must outlive the app.
bool view_material_prepare(const char *path, const char *file, reel_app_def *def,
                           reel_error *error);

#endif
