// A cartridge's header, and the memory that its code says it needs.
#include <string.h>

#include "cartridge_file.h"

enum {
    HEADER_LOGO = 0x04,
    HEADER_TITLE = 0xa0,
    HEADER_CODE = 0xac,
    HEADER_MAKER = 0xb0,
    HEADER_FIXED = 0xb2,
    HEADER_CHECK = 0xbd,
    HEADER_SIZE = 0xc0,
    LOGO_SIZE = HEADER_TITLE - HEADER_LOGO,
    FIXED_VALUE = 0x96,
    // As start.s has them.
    NOTE_CARTRIDGE = 0xc4,
    NOTE_FAST_RAM = 0xc8,
    NOTE_RAM = 0xcc,
    ROM_ADDRESS = 0x08000000,
};

static size_t word_at(const reel_bytes *bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes->data + offset, sizeof word);
    return word;
}

static bool copy_logo(const char *path, uint8_t *header, reel_error *error) {
    reel_bytes file = {0};
    if (!reel_file_read(path, &file, error))
        return false;
    bool is_cartridge = file.size >= HEADER_SIZE && file.data[HEADER_FIXED] == FIXED_VALUE;
    bool is_good = is_cartridge || file.size == LOGO_SIZE;
    if (is_good)
        memcpy(header + HEADER_LOGO, file.data + (is_cartridge ? HEADER_LOGO : 0), LOGO_SIZE);
    reel_bytes_free(&file);
    return is_good || reel_fail(error,
                                "%s: expected the file of a cartridge that you own, or the "
                                "%d bytes of its logo",
                                path, LOGO_SIZE);
}

static void write_header(const reel_retro_art *art, uint8_t *header) {
    for (size_t i = 0; art->title[i]; i++) {
        char letter = art->title[i];
        header[HEADER_TITLE + i] = (uint8_t)(letter >= 'a' && letter <= 'z' ? letter - 32 : letter);
    }
    memcpy(header + HEADER_CODE, art->code, 4);
    header[HEADER_MAKER] = header[HEADER_MAKER + 1] = '0';
    header[HEADER_FIXED] = FIXED_VALUE;
    int sum = 0x19;
    for (int i = HEADER_TITLE; i < HEADER_CHECK; i++)
        sum += header[i];
    header[HEADER_CHECK] = (uint8_t)-sum;
}

bool cartridge_finish(cartridge_file *file, const reel_retro_art *art, const char *logo,
                      reel_error *error) {
    reel_bytes *bytes = &file->bytes;
    size_t cartridge = bytes->size > NOTE_RAM + 4 ? word_at(bytes, NOTE_CARTRIDGE) : 0;
    if (cartridge < ROM_ADDRESS || cartridge - ROM_ADDRESS + 4 > bytes->size)
        return reel_fail(error, "main.c must define `const reel_cartridge cartridge = {...};`");
    file->code_bytes = bytes->size;
    file->state_bytes = word_at(bytes, cartridge - ROM_ADDRESS);
    file->fast_bytes = word_at(bytes, NOTE_FAST_RAM);
    file->ram_bytes = word_at(bytes, NOTE_RAM) + file->state_bytes;
    if (file->ram_bytes > CARTRIDGE_RAM)
        return reel_fail(error,
                         "the game's state takes %zu bytes, and there is room for %zu. Make "
                         "it smaller, and keep what never changes in const tables",
                         file->state_bytes, CARTRIDGE_RAM - word_at(bytes, NOTE_RAM));
    if (bytes->size + art->data.size > CARTRIDGE_ROM)
        return reel_fail(error, "the game takes %zu KB, and a cartridge holds %d",
                         (bytes->size + art->data.size) >> 10, CARTRIDGE_ROM >> 10);
    reel_bytes_append(bytes, art->data.data, art->data.size);
    if (bytes->failed)
        return reel_fail(error, "out of memory");
    write_header(art, bytes->data);
    return !logo || copy_logo(logo, bytes->data, error);
}
