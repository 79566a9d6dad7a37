// Lets libsndfile read and write bytes in memory.
#include "asset/sound/sound.h"

#include <stdio.h>
#include <string.h>

static sf_count_t size_of(void *context) {
    return (sf_count_t)((memory_file *)context)->bytes.size;
}

static sf_count_t tell(void *context) {
    return (sf_count_t)((memory_file *)context)->at;
}

static sf_count_t seek(sf_count_t offset, int origin, void *context) {
    sf_count_t base = origin == SEEK_CUR   ? tell(context)
                      : origin == SEEK_END ? size_of(context)
                                           : 0;
    if (offset < -base || offset > SF_COUNT_MAX - base)
        return -1;
    ((memory_file *)context)->at = (size_t)(base + offset);
    return base + offset;
}

static sf_count_t read_bytes(void *data, sf_count_t count, void *context) {
    memory_file *file = context;
    sf_count_t left = size_of(file) - tell(file);
    count = count < left ? count : left;
    if (count <= 0)
        return 0;
    memcpy(data, file->bytes.data + file->at, (size_t)count);
    file->at += (size_t)count;
    return count;
}

static sf_count_t write_bytes(const void *data, sf_count_t count, void *context) {
    memory_file *file = context;
    if (count <= 0)
        return 0;
    size_t end = file->at + (size_t)count;
    if (end > file->bytes.size) {
        size_t more = end - file->bytes.size;
        void *added = reel_bytes_extend(&file->bytes, more);
        if (!added)
            return 0;
        memset(added, 0, more);
    }
    memcpy(file->bytes.data + file->at, data, (size_t)count);
    file->at = end;
    return count;
}

SNDFILE *memory_file_open(memory_file *file, int mode, SF_INFO *info) {
    SF_VIRTUAL_IO calls = {size_of, seek, read_bytes, write_bytes, tell};
    file->at = 0;
    return sf_open_virtual(&calls, mode, info, file);
}
