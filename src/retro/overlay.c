// The overlay: text and pictures over everything, through the same cache as the layers.
#include "machine.h"

enum {
    ROWS_A_FRAME = 3,
    MOST_DIGITS = 10,
};

static void put(reel_retro *retro, int column, int row, uint16_t cell) {
    if ((unsigned)column >= OVERLAY_COLUMNS || (unsigned)row >= OVERLAY_ROWS)
        return;
    uint16_t *wanted = &retro->bulk->overlay[row][column];
    if (*wanted != cell) {
        *wanted = cell;
        retro->changed_overlay_rows |= 1U << row;
        retro->written_overlay_rows |= 1U << row;
    }
}

void reel_retro_print(reel_retro *retro, int column, int row, const char *text) {
    if (!retro_header(retro)->font) {
        retro_fail(retro, "cartridge.reel: text needs a font: add `font font.png`", "", "");
        return;
    }
    const uint16_t *font = retro_at(retro, retro_header(retro)->font);
    for (; text && *text && column < OVERLAY_COLUMNS; text++) {
        unsigned letter = (unsigned char)*text - (unsigned)ROM_FIRST_LETTER;
        bool continues_character = ((unsigned char)*text & 0xc0) == 0x80;
        if (!continues_character)
            put(retro, column++, row, font[letter < ROM_LETTERS ? letter : '?' - ROM_FIRST_LETTER]);
    }
}

void reel_retro_print_number(reel_retro *retro, int column, int row, int number, int digits) {
    char room[MOST_DIGITS + 2], *text = room + sizeof room - 1;
    unsigned left = number < 0 ? 0U - (unsigned)number : (unsigned)number;
    *text = '\0';
    for (digits = retro_clamp(digits, 1, MOST_DIGITS); digits > 0 || left > 0; digits--) {
        *--text = (char)('0' + left % 10);
        left /= 10;
    }
    if (number < 0)
        *--text = '-';
    reel_retro_print(retro, column, row, text);
}

void reel_retro_stamp(reel_retro *retro, int column, int row, reel_retro_asset picture) {
    const rom_picture *found = retro_asset(retro, picture, ROM_PICTURE);
    if (!found || column >= OVERLAY_COLUMNS || row >= OVERLAY_ROWS)
        return;
    const uint16_t *cells = retro_at(retro, found->cells);
    for (int y = 0; y < found->rows; y++)
        for (int x = 0; x < found->columns; x++)
            put(retro, column + x, row + y, *cells++);
}

void reel_retro_clear(reel_retro *retro, int row, int rows) {
    for (int y = row < 0 ? 0 : row; y < OVERLAY_ROWS && (int64_t)y - row < rows; y++) {
        if (!(retro->written_overlay_rows >> y & 1))
            continue;
        for (int column = 0; column < OVERLAY_COLUMNS; column++)
            retro->bulk->overlay[y][column] = 0;
        retro->written_overlay_rows &= ~(1U << y);
        retro->changed_overlay_rows |= 1U << y;
    }
}

void overlay_finish(reel_retro *retro) {
    // It gives way in a frame in which the layers have taken time.
    int left = retro->picture.cell_count > 0 ? 1 : ROWS_A_FRAME;
    for (int row = 0; row < OVERLAY_ROWS && left > 0; row++) {
        if (!(retro->changed_overlay_rows >> row & 1))
            continue;
        cell_strip strip = {0, row, OVERLAY_COLUMNS, false};
        if (retro->overlay_rows_in_use >> row & 1)
            cache_release(retro, MAP_OVERLAY, &strip);
        _Alignas(4) uint16_t cells[MAP_SIDE];
        __builtin_memcpy(cells, retro->bulk->overlay[row], sizeof cells);
        cache_acquire(retro, MAP_OVERLAY, &strip, cells);
        retro->overlay_rows_in_use |= 1U << row;
        retro->changed_overlay_rows &= ~(1U << row);
        left--;
    }
}
