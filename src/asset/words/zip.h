// Reads files out of a zip archive that is in memory.
#ifndef REEL_ASSET_ZIP_H
#define REEL_ASSET_ZIP_H

#include <reel/memory.h>

// Fills empty `content`, which the caller frees. A file that is not there leaves it empty.
bool zip_read(const reel_bytes *archive, const char *name, reel_bytes *content, reel_error *error);

#endif
