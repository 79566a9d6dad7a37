/// Megatextures: images too large to load, kept as a file of pages at every level of detail. Level
/// 0 is the image, and each next one is half as wide, down to one page.
#ifndef REEL_MEGATEXTURE_H
#define REEL_MEGATEXTURE_H

#include <reel/file.h>

/// The side of a page, in pixels.
#define REEL_MEGATEXTURE_PAGE 128

/// The longest side of a megatexture, in pixels.
#define REEL_MAX_MEGATEXTURE_SIZE 131072

/// An open `.mega` file.
typedef struct reel_megatexture reel_megatexture;

/// A `.mega` file that is being written.
typedef struct reel_megatexture_writer reel_megatexture_writer;

/// The facts of a megatexture. @c_only
typedef struct reel_megatexture_info {
    /// The size of level 0, in pixels.
    int width, height;
    /// How many levels it has.
    int level_count;
    /// Whether the sun's light is in its colours.
    bool is_lit;
    /// A hash of its content.
    uint64_t hash;
    /// The size of the file, in bytes.
    uint64_t file_size;
} reel_megatexture_info;

/// Opens a file, and checks its header, its index and its length. Errors call it `name`.
reel_megatexture *reel_megatexture_open(const char *path, const char *name, reel_error *error);

/// Closes a file. Accepts NULL.
void reel_megatexture_close(reel_megatexture *texture);

/// Its facts.
reel_megatexture_info reel_megatexture_describe(const reel_megatexture *texture);

/// How many pages cover a side of `pixels` at a level.
int reel_megatexture_pages(int pixels, int level);

/// Reads and checks one page, on any thread: rows of opaque sRGB pixels, four bytes each. Past the
/// image's edge they repeat its last ones.
bool reel_megatexture_read(const reel_megatexture *texture, int level, int column, int row,
                           uint8_t *pixels, reel_error *error);

/// Starts a file. It needs memory for about 256 rows, whatever its height.
reel_megatexture_writer *reel_megatexture_begin(const char *path, int width, int height,
                                                bool is_lit, reel_error *error);

/// Adds the next row from the top, of four bytes a pixel. Alpha is left out.
bool reel_megatexture_add_row(reel_megatexture_writer *writer, const uint8_t *pixels,
                              reel_error *error);

/// Frees the writer. If it has all its rows, the file takes its place atomically; otherwise this
/// fails and leaves no file. Accepts NULL.
bool reel_megatexture_finish(reel_megatexture_writer *writer, reel_error *error);

#endif
