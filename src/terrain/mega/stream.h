// Reads a megatexture's pages on a thread of its own, so that whoever wants them never waits.
#ifndef REEL_MEGA_STREAM_H
#define REEL_MEGA_STREAM_H

#include <reel/megatexture.h>

enum {
    // The most pages that may be asked for and not yet taken.
    PAGE_STREAM_SLOTS = 32
};

typedef struct page_stream page_stream;

typedef struct streamed_page {
    int level, column, row;
    // False, with a `problem`, if it could not be read.
    bool is_read;
    reel_error problem;
    uint8_t pixels[REEL_MEGATEXTURE_PAGE * REEL_MEGATEXTURE_PAGE * 4];
} streamed_page;

page_stream *page_stream_create(const reel_megatexture *texture, reel_error *error);
void page_stream_destroy(page_stream *stream);

// False if it has no room for another.
bool page_stream_ask(page_stream *stream, int level, int column, int row);

// The page that was asked for first, valid until the next call to either; or NULL if there is none
// or, unless `waits`, it has not been read yet.
const streamed_page *page_stream_take(page_stream *stream, bool waits);

#endif
