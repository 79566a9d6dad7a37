#include "stream.h"

#include <pthread.h>
#include <stdlib.h>

// The slots are a ring. The thread owns those from `read` up to `asked`, and holds the lock only to
// count, never while it reads.
struct page_stream {
    reel_megatexture *texture;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t asked, read, taken;
    bool is_running, is_ending;
    streamed_page slots[PAGE_STREAM_SLOTS];
};

static void *read_pages(void *context) {
    page_stream *stream = context;
    pthread_mutex_lock(&stream->lock);
    while (!stream->is_ending) {
        if (stream->read == stream->asked) {
            pthread_cond_wait(&stream->changed, &stream->lock);
            continue;
        }
        streamed_page *page = &stream->slots[stream->read % PAGE_STREAM_SLOTS];
        pthread_mutex_unlock(&stream->lock);
        page->is_read = reel_megatexture_read(stream->texture, page->level, page->column, page->row,
                                              page->pixels, &page->problem);
        pthread_mutex_lock(&stream->lock);
        stream->read++;
        pthread_cond_broadcast(&stream->changed);
    }
    pthread_mutex_unlock(&stream->lock);
    return NULL;
}

page_stream *page_stream_create(const reel_megatexture *texture, reel_error *error) {
    page_stream *stream = calloc(1, sizeof *stream);
    if (!stream) {
        reel_fail(error, "out of memory for a megatexture");
        return NULL;
    }
    stream->texture = reel_megatexture_share(texture);
    pthread_mutex_init(&stream->lock, NULL);
    pthread_cond_init(&stream->changed, NULL);
    stream->is_running = pthread_create(&stream->thread, NULL, read_pages, stream) == 0;
    if (stream->is_running)
        return stream;
    reel_fail(error, "cannot start the thread that reads a megatexture");
    page_stream_destroy(stream);
    return NULL;
}

void page_stream_destroy(page_stream *stream) {
    if (!stream)
        return;
    pthread_mutex_lock(&stream->lock);
    stream->is_ending = true;
    pthread_cond_broadcast(&stream->changed);
    pthread_mutex_unlock(&stream->lock);
    if (stream->is_running)
        pthread_join(stream->thread, NULL);
    pthread_cond_destroy(&stream->changed);
    pthread_mutex_destroy(&stream->lock);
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
    pthread_mutex_lock(&stream->lock);
    stream->asked++;
    pthread_cond_broadcast(&stream->changed);
    pthread_mutex_unlock(&stream->lock);
    return true;
}

const streamed_page *page_stream_take(page_stream *stream, bool waits) {
    pthread_mutex_lock(&stream->lock);
    while (waits && stream->taken == stream->read && stream->read < stream->asked)
        pthread_cond_wait(&stream->changed, &stream->lock);
    bool has_page = stream->taken < stream->read;
    pthread_mutex_unlock(&stream->lock);
    return has_page ? &stream->slots[stream->taken++ % PAGE_STREAM_SLOTS] : NULL;
}
