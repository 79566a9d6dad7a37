// Pictures that are read row by row from the top, so that none has to fit in memory.
#ifndef REEL_TOOL_ROWS_H
#define REEL_TOOL_ROWS_H

#include <reel/file.h>
#include <reel/jobs.h>
#include <reel/math.h>

// Each kind starts its own struct with this.
typedef struct row_source {
    int width, height;
    // Writes the next row, four bytes a pixel.
    bool (*read)(struct row_source *source, uint8_t *pixels, reel_error *error);
    void (*close)(struct row_source *source);
} row_source;

typedef struct terrain_rows_def {
    // The width to come nearest to.
    int width;
    bool is_lit;
    reel_vec3 sun;
    reel_jobs *jobs;
} terrain_rows_def;

// All return NULL on failure.
row_source *image_rows_open(const char *path, reel_error *error);
row_source *tile_rows_open(const char *folder, bool row_first, reel_error *error);
row_source *terrain_rows_open(const char *path, const terrain_rows_def *def, reel_error *error);

// Accepts NULL.
static inline void rows_close(row_source *source) {
    if (source)
        source->close(source);
}

#endif
