// Workbooks: the worksheets of an XLSX file, or a CSV file as the only one.
#ifndef REEL_ASSET_WORKBOOK_H
#define REEL_ASSET_WORKBOOK_H

#include <reel/csv.h>

typedef enum text_emphasis {
    EMPHASIS_BOLD = 1,
    EMPHASIS_ITALIC = 2,
    EMPHASIS_UNDERLINE = 4
} text_emphasis;

typedef struct worksheet {
    reel_csv *cells;
    // For each byte of the cells' text. It is empty for a CSV file.
    reel_bytes emphasis;
} worksheet;

typedef struct workbook {
    worksheet *sheets;
    int count, capacity;
} workbook;

// Fills a zeroed workbook, which the caller frees whatever happens. Hidden worksheets are left out.
bool workbook_load(workbook *self, reel_source source, const char *path, reel_error *error);
void workbook_free(workbook *self);
// The emphasis of each byte of a cell, or NULL if it can have none.
const uint8_t *worksheet_emphasis(const worksheet *sheet, int row, int column);

#endif
