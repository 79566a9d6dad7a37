// The segments of a JPEG file.
#include "jpeg.h"

#include <stdlib.h>
#include <string.h>

enum {
    BASELINE_FRAME = 0xc0,
    PROGRESSIVE_FRAME = 0xc2,
    HUFFMAN_TABLES = 0xc4,
    LAST_FRAME = 0xcf,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    QUANTIZERS = 0xdb,
    RESTART_INTERVAL = 0xdd,
    FIRST_APPLICATION = 0xe0,
    LAST_APPLICATION = 0xef,
    COMMENT = 0xfe,
    // Encoders write about ten. Each costs a pass over the picture, however few bytes it has.
    MAX_SCANS = 100,
};

bool jpeg_damaged(const jpeg_file *file, const char *cause) {
    if (file->at + 1 >= file->size)
        return reel_fail(file->error, "the JPEG is cut off after %zu bytes", file->size);
    return reel_fail(file->error, "the JPEG is damaged near byte %zu: %s", file->at, cause);
}

static int big_endian(const uint8_t *bytes) {
    return bytes[0] << 8 | bytes[1];
}

static bool read_frame(jpeg_file *file, const uint8_t *body, int size) {
    if (file->component_count || size < 6 || size != 6 + 3 * body[5])
        return jpeg_damaged(file, "bad frame header");
    if (body[0] != 8)
        return reel_fail(file->error, "the JPEG has %d bits a sample; only 8 are supported",
                         body[0]);
    if (body[5] == 0 || body[5] == 2 || body[5] > JPEG_MAX_COMPONENTS)
        return jpeg_damaged(file, "bad number of colour components");
    file->height = big_endian(body + 1);
    file->width = big_endian(body + 3);
    file->component_count = body[5];
    for (int i = 0; i < file->component_count; i++) {
        const uint8_t *entry = body + 6 + 3 * i;
        int across = entry[1] >> 4, down = entry[1] & 15;
        if (across < 1 || across > 4 || down < 1 || down > 4 || entry[2] > 3)
            return jpeg_damaged(file, "bad colour component");
        file->components[i] = (jpeg_component){entry[0], across, down, entry[2]};
        file->most_across = across > file->most_across ? across : file->most_across;
        file->most_down = down > file->most_down ? down : file->most_down;
    }
    for (int i = 0; i < file->component_count; i++) {
        const jpeg_component *component = &file->components[i];
        if (file->most_across % component->blocks_across ||
            file->most_down % component->blocks_down)
            return reel_fail(file->error, "the JPEG's fractional subsampling is not supported");
    }
    return image_check_size(file->width, file->height, file->error);
}

// Codes count upwards within a length, and double from one length to the next.
static bool build_huffman(jpeg_huffman *table, const uint8_t counts[16], int symbol_count) {
    *table = (jpeg_huffman){.defined = true};
    memcpy(table->symbols, counts + 16, symbol_count);
    for (int length = 1, code = 0, index = 0; length <= 16; length++, code *= 2) {
        table->index_offset[length] = index - code;
        table->end_code[length] = code + counts[length - 1];
        if (table->end_code[length] > 1 << length)
            return false;
        for (; code < table->end_code[length]; code++, index++) {
            int spare = JPEG_QUICK_BITS - length;
            for (int rest = 0; spare >= 0 && rest < 1 << spare; rest++)
                table->quick[code << spare | rest] = length << 8 | table->symbols[index];
        }
    }
    return true;
}

static bool read_huffman_tables(jpeg_file *file, const uint8_t *body, int size) {
    while (size >= 17) {
        int kind = body[0] >> 4, slot = body[0] & 15, count = 0;
        for (int length = 1; length <= 16; length++)
            count += body[length];
        if (kind > 1 || slot > 3 || count > 256 || 17 + count > size ||
            !build_huffman(&file->tables[kind][slot], body + 1, count))
            break;
        body += 17 + count;
        size -= 17 + count;
    }
    return size == 0 || jpeg_damaged(file, "bad Huffman table");
}

static bool read_quantizers(jpeg_file *file, const uint8_t *body, int size) {
    int at = 0;
    while (at < size && (body[at] & ~0x13) == 0) {
        file->quantizers |= 1U << (body[at] & 3);
        at += body[at] >> 4 ? 129 : 65;
    }
    return at == size || jpeg_damaged(file, "bad quantisation table");
}

static bool add_to_scan(jpeg_file *file, jpeg_scan *scan, int id, int tables) {
    jpeg_component *component = file->components;
    while (component < file->components + file->component_count && component->id != id)
        component++;
    if (component == file->components + file->component_count || (tables & ~0x33))
        return jpeg_damaged(file, "a scan names an unknown component or table");
    component->dc = &file->tables[0][tables >> 4];
    component->ac = &file->tables[1][tables & 15];
    bool starts_dc = scan->first == 0 && !scan->refines;
    if ((starts_dc && !component->dc->defined) || (scan->last > 0 && !component->ac->defined) ||
        !(file->quantizers >> component->quantizer & 1))
        return jpeg_damaged(file, "a scan uses a table that is not defined");
    if (!starts_dc && !component->has_dc)
        return jpeg_damaged(file, "its scans are out of order");
    component->has_dc = true;
    scan->components[scan->component_count++] = component;
    return true;
}

static bool read_scan(jpeg_file *file, const uint8_t *body, int size) {
    if (size < 6 || body[0] > file->component_count || size != 4 + 2 * body[0])
        return jpeg_damaged(file, "bad scan header");
    if (++file->scan_count > MAX_SCANS)
        return reel_fail(file->error, "the JPEG has more than %d scans", MAX_SCANS);
    jpeg_scan scan = {.first = 0, .last = 63};
    if (file->progressive) {
        scan.first = body[size - 3];
        scan.last = body[size - 2];
        scan.refines = body[size - 1] >> 4;
        if (scan.first > scan.last || scan.last > 63 || (scan.first == 0) != (scan.last == 0) ||
            (scan.first > 0 && body[0] != 1))
            return jpeg_damaged(file, "bad progressive scan");
    }
    for (int i = 0; i < body[0]; i++) {
        if (!add_to_scan(file, &scan, body[1 + 2 * i], body[2 + 2 * i]))
            return false;
    }
    return jpeg_walk_scan(file, &scan);
}

static bool read_segment(jpeg_file *file, int marker, const uint8_t *body, int size) {
    if (marker >= BASELINE_FRAME && marker <= PROGRESSIVE_FRAME) {
        file->progressive = marker == PROGRESSIVE_FRAME;
        return read_frame(file, body, size);
    }
    if (marker == HUFFMAN_TABLES)
        return read_huffman_tables(file, body, size);
    if (marker == QUANTIZERS)
        return read_quantizers(file, body, size);
    if (marker == START_OF_SCAN)
        return read_scan(file, body, size);
    if (marker == RESTART_INTERVAL && size == 2) {
        file->restart_interval = big_endian(body);
        return true;
    }
    if (marker > PROGRESSIVE_FRAME && marker <= LAST_FRAME)
        return reel_fail(file->error, "lossless and arithmetic-coded JPEGs are not supported");
    return marker == COMMENT || (marker >= FIRST_APPLICATION && marker <= LAST_APPLICATION) ||
           jpeg_damaged(file, "unknown marker");
}

static bool check_complete(const jpeg_file *file) {
    bool complete = file->component_count > 0;
    for (int i = 0; i < file->component_count; i++)
        complete = complete && file->components[i].has_dc;
    return complete || reel_fail(file->error, "the JPEG is damaged: it ends before its pixels");
}

static bool read_segments(jpeg_file *file) {
    const uint8_t *data = file->data;
    for (;;) {
        size_t start = file->at;
        while (file->at < file->size && data[file->at] == 0xff)
            file->at++;
        if (file->at == start || file->at == file->size)
            return jpeg_damaged(file, "a marker should start here");
        int marker = data[file->at++];
        if (marker == END_OF_IMAGE)
            return check_complete(file);
        size_t left = file->size - file->at;
        int length = left >= 2 ? big_endian(data + file->at) : 2;
        if (length < 2)
            return jpeg_damaged(file, "bad segment length");
        file->at += length;
        if (file->at > file->size)
            return jpeg_damaged(file, "a segment is too long");
        if (!read_segment(file, marker, data + file->at - length + 2, length - 2))
            return false;
    }
}

bool image_check_jpeg(const uint8_t *data, size_t size, reel_error *error) {
    jpeg_file file = {.data = data, .size = size, .at = 2, .error = error};
    bool valid = read_segments(&file);
    for (int i = 0; i < JPEG_MAX_COMPONENTS; i++)
        free(file.components[i].nonzero);
    return valid;
}
