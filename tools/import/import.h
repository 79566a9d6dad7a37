// FBX, OBJ and Collada through Assimp, which only the `reel` program links.
#ifndef REEL_TOOL_IMPORT_H
#define REEL_TOOL_IMPORT_H

#include <reel/model.h>

// `reel_model_load` that reads those formats too.
reel_model *import_model(reel_source source, const char *path, reel_error *error);

// The model before it has been through glTF. Written as GLB, it loads as `import_model` gives it.
reel_model *import_with_assimp(reel_source source, const char *path, reel_error *error);

#endif
