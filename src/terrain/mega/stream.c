#include "stream.h"

#include <stdlib.h>

#include "base/system.h"
#include "terrain/internal.h"

// The slots are a ring. The thread owns those from `read` up to `asked`, and holds the lock only to
// count, never while it reads.
struct page_stream {
    reel_megatexture *texture;
    system_thread thread;
    system_lock lock;
    system_condition changed;
    uint64_t asked, read, taken;
    bool is_running, is_ending;
    streamed_page slots[PAGE_STREAM_SLOTS];
};

static void read_pages(void *context) {
    page_stream *stream = context;
    system_lock_take(&stream->lock);
    while (!stream->is_ending) {
        if (stream->read == stream->asked) {
            system_condition_wait(&stream->changed, &stream->lock);
            continue;
        }
        streamed_page *page = &stream->slots[stream->read % PAGE_STREAM_SLOTS];
        system_lock_give(&stream->lock);
        page->is_read = reel_megatexture_read(stream->texture, page->level, page->column, page->row,
                                              page->pixels, &page->problem);
        system_lock_take(&stream->lock);
        stream->read++;
        system_condition_wake(&stream->changed);
    }
    system_lock_give(&stream->lock);
}

page_stream *page_stream_create(const reel_megatexture *texture, reel_error *error) {
    page_stream *stream = calloc(1, sizeof *stream);
    if (!stream) {
        reel_fail(error, "out of memory for a megatexture");
        return NULL;
    }
    stream->texture = reel_megatexture_share(texture);
    system_lock_start(&stream->lock);
    system_condition_start(&stream->changed);
    stream->is_running = system_thread_start(&stream->thread, read_pages, stream);
    if (stream->is_running)
        return stream;
    reel_fail(error, "cannot start the thread that reads a megatexture");
    page_stream_destroy(stream);
    return NULL;
}

void page_stream_destroy(page_stream *stream) {
    if (!stream)
        return;
    system_lock_take(&stream->lock);
    stream->is_ending = true;
    system_condition_wake(&stream->changed);
    system_lock_give(&stream->lock);
    if (stream->is_running)
        system_thread_join(&stream->thread);
    system_condition_end(&stream->changed);
    system_lock_end(&stream->lock);
    reel_megatexture_close(stream->texture);
    free(stream);
}

bool page_stream_ask(page_stream *stream, int level, int column, int row) {
    if (stream->asked - stream->taken == PAGE_STREAM_SLOTS)
        return false;
    streamed_page *page = &stream->slots[stream->asked % PAGE_STREAM_SLOTS];
    page->level = level;
    page->column = column;
    page->row = row;
    system_lock_take(&stream->lock);
    stream->asked++;
    system_condition_wake(&stream->changed);
    system_lock_give(&stream->lock);
    return true;
}

const streamed_page *page_stream_take(page_stream *stream, bool waits) {
    system_lock_take(&stream->lock);
    while (waits && stream->taken == stream->read && stream->read < stream->asked)
        system_condition_wait(&stream->changed, &stream->lock);
    bool has_page = stream->taken < stream->read;
    system_lock_give(&stream->lock);
    return has_page ? &stream->slots[stream->taken++ % PAGE_STREAM_SLOTS] : NULL;
}
