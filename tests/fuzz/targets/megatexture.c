// Megatextures, with the hash of the header and index made right.
#include "fuzz.h"

#include "terrain/mega/format.h"

static void seal(reel_bytes *file) {
    mega_header *header = (mega_header *)file->data;
    mega_layout layout;
    if (file->size >= sizeof *header && mega_plan(&layout, header->width, header->height, NULL) &&
        file->size >= sizeof *header + sizeof(mega_entry) * layout.page_count)
        header->hash = mega_hash(header, (const mega_entry *)(header + 1), layout.page_count);
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    static uint8_t pixels[4 * MEGA_PAGE_PIXELS];
    reel_bytes file = {0};
    reel_bytes_append(&file, data, size);
    seal(&file);
    const char *path = fuzz_write("a.mega", file.data, file.size);
    reel_bytes_free(&file);
    reel_megatexture *texture = reel_megatexture_open(path, "a.mega", error);
    int top = texture ? reel_megatexture_describe(texture).level_count - 1 : 0;
    bool is_read = texture && reel_megatexture_read(texture, top, 0, 0, pixels, error);
    reel_megatexture_close(texture);
    return is_read;
}

static void write_example(reel_bytes *input) {
    static const uint8_t row[4 * 130] = {9, 200, 30};
    const char *path = fuzz_write("a.mega", "", 0);
    reel_megatexture_writer *writer = reel_megatexture_begin(path, 130, 1, false, NULL);
    reel_megatexture_add_row(writer, row, NULL);
    reel_megatexture_finish(writer, NULL);
    reel_file_read(path, input, NULL);
}

const fuzz_target fuzz_megatexture = {read_input, write_example};
