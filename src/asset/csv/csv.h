// The inside of a sheet.
#ifndef REEL_ASSET_CSV_H
#define REEL_ASSET_CSV_H

#include <reel/csv.h>

enum {
    // Empty ones count too.
    CSV_MOST_CELLS = 1 << 24
};

struct reel_csv {
    char *file;
    // The text of every cell, each with an ending zero.
    reel_bytes strings;
    // Where each cell starts in `strings`, and each row in `cells`. A last row ends the list.
    int *cells, *rows;
    int cell_count, cell_capacity, row_count, row_capacity;
    char separator;
    // A point or a comma; 0 if the sheet does not tell.
    char decimal_mark;
};

// Whether a spreadsheet would run this text, or it is such text behind apostrophes.
bool csv_needs_guard(const char *text);

// What the sheet's numbers and separator say of its decimal mark.
char csv_find_decimal_mark(const reel_csv *csv);

#endif
