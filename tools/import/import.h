// FBX, OBJ and Collada through Assimp, which only the `reel` program links.
#ifndef REEL_TOOL_IMPORT_H
#define REEL_TOOL_IMPORT_H

#include <reel/model.h>

// `reel_model_load` that reads those formats too.
reel_model *import_model(reel_source source, const char *path, reel_error *error);

// Gives a GLB file that loads as `import_model` does, and prints the model's warnings.
bool import_as_glb(reel_source source, const char *path, reel_bytes *glb, reel_error *error);

#endif
