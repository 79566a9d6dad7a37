// Reads files out of a zip archive that is in memory.
#ifndef REEL_ASSET_ZIP_H
#define REEL_ASSET_ZIP_H

#include <reel/memory.h>

// Fills empty `content`, which the caller frees. A file that is not there leaves it empty.
// `most` is what is left of the bytes that a workbook may unpack.
bool zip_read(const reel_bytes *archive, const char *name, size_t most, reel_bytes *content,
              reel_error *error);

#endif
