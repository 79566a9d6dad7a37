// Cuts a sheet into rows and cells.
#include "asset/csv/csv.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    // How many rows are looked at to find the separator.
    SAMPLED_ROWS = 64
};

// The end of a quoted cell that starts at `text`: its closing quote, or NULL.
static const char *closing_quote(const char *text) {
    const char *quote = strchr(text + 1, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote;
}

// Counts the separators of one row and moves past it. Gives -1 if its quotes make no sense so.
static int count_separators(const char **text, char separator) {
    const char ends[] = {separator, '\n', '\0'};
    for (int count = 0;; count++) {
        const char *cell = *text + strspn(*text, " ");
        const char *quote = cell[0] == '"' ? closing_quote(cell) : NULL;
        const char *rest = quote ? quote + 1 + strspn(quote + 1, " ") : cell;
        const char *end = rest + strcspn(rest, ends);
        *text = end + (*end != '\0');
        if (quote && end != rest)
            return -1;
        if (*end != separator)
            return count;
    }
}

// How many rows agree on a number of cells.
static int agreement(const char *text, char separator, int *agreed_count) {
    int counts[SAMPLED_ROWS], rows = 0, best = 0;
    for (; *text && rows < SAMPLED_ROWS; rows++)
        counts[rows] = count_separators(&text, separator);
    for (int row = 0; row < rows; row++) {
        int agreeing = 0;
        for (int other = 0; counts[row] > 0 && other < rows; other++)
            agreeing += counts[other] == counts[row];
        if (agreeing > best) {
            best = agreeing;
            *agreed_count = counts[row];
        }
    }
    return best;
}

static char find_separator(const char *text) {
    char found = ',';
    int best = 0, best_count = 0;
    // Commas are common inside cells, so they lose a tie.
    for (const char *candidate = "\t;|,"; *candidate; candidate++) {
        int count = 0, agreeing = agreement(text, *candidate, &count);
        if (agreeing > best || (agreeing == best && count > best_count + 1)) {
            found = *candidate;
            best = agreeing;
            best_count = count;
        }
    }
    return found;
}

bool csv_needs_guard(const char *text) {
    text += strspn(text, "'");
    const char *visible = text + strspn(text, " \n");
    return visible[0] && strchr("=+-@\t\r", visible[0]);
}

static const char *read_quoted(reel_csv *csv, const char *text, reel_error *error) {
    const char *quote = closing_quote(text);
    int row = csv->row_count, column = csv->cell_count - csv->rows[row];
    if (!quote) {
        reel_csv_fail(csv, row, column, error, "this cell has no closing quote");
        return NULL;
    }
    for (const char *letter = text + 1; letter < quote; letter += 1 + (*letter == '"'))
        reel_bytes_append(&csv->strings, letter, 1);
    const char *end = quote + 1 + (csv->separator == ' ' ? 0 : strspn(quote + 1, " "));
    if (*end && *end != '\n' && *end != csv->separator) {
        reel_csv_fail(csv, row, column, error,
                      "text follows the closing quote; write a quote inside a cell as \"\"");
        return NULL;
    }
    return end;
}

static const char *read_plain(reel_csv *csv, const char *text) {
    const char *end = text + strcspn(text, (char[]){csv->separator, '\n', '\0'});
    const char *last = end;
    while (last > text && (last[-1] == ' ' || last[-1] == '\t'))
        last--;
    reel_bytes_append(&csv->strings, text, (size_t)(last - text));
    return end;
}

// Returns where the cell ends, or NULL.
static const char *read_cell(reel_csv *csv, const char *text, reel_error *error) {
    int start = (int)csv->strings.size;
    text += csv->separator == ' ' ? 0 : strspn(text, " ");
    text = text[0] == '"' ? read_quoted(csv, text, error) : read_plain(csv, text);
    if (!text)
        return NULL;
    reel_bytes_append(&csv->strings, "", 1);
    if (csv->strings.failed ||
        !REEL_RESERVE(NULL, csv->cells, csv->cell_capacity, csv->cell_count + 1)) {
        reel_fail(error, "%s: out of memory", csv->file);
        return NULL;
    }
    const char *cell = (const char *)csv->strings.data + start;
    csv->cells[csv->cell_count++] = start + (cell[0] == '\'' && csv_needs_guard(cell));
    return text;
}

static bool read_rows(reel_csv *csv, const char *text, reel_error *error) {
    for (int cells_read = 0;; csv->row_count++) {
        if (!REEL_RESERVE(NULL, csv->rows, csv->row_capacity, csv->row_count + 1))
            return reel_fail(error, "%s: out of memory", csv->file);
        int first = csv->rows[csv->row_count] = csv->cell_count;
        if (!*text)
            return true;
        for (bool has_more = true; has_more; text += *text != '\0') {
            if (++cells_read > CSV_MOST_CELLS)
                return reel_fail(error, "%s: a sheet holds at most %d cells", csv->file,
                                 CSV_MOST_CELLS);
            if (!(text = read_cell(csv, text, error)))
                return false;
            has_more = *text == csv->separator;
        }
        while (csv->cell_count > first && !csv->strings.data[csv->cells[csv->cell_count - 1]])
            csv->cell_count--;
    }
}

static bool read_sheet(reel_csv *csv, reel_bytes *bytes, reel_error *error) {
    if (bytes->size >= 4 &&
        (memcmp(bytes->data, "PK\3\4", 4) == 0 || memcmp(bytes->data, "\xd0\xcf\x11\xe0", 4) == 0))
        return reel_fail(error, "%s: it is a spreadsheet's own format; save it as CSV", csv->file);
    if (bytes->failed || !reel_text_normalize(bytes))
        return reel_fail(error, "%s: out of memory", csv->file);
    const char *text = (const char *)bytes->data;
    if (strlen(text) < bytes->size)
        return reel_fail(error, "%s: it holds a zero byte, so is not text", csv->file);
    // Excel's hint, which it does not count as a row.
    if (strncasecmp(text, "sep=", 4) == 0 && text[4] && text[4] != '\n' && text[5] == '\n') {
        csv->separator = csv->separator ? csv->separator : text[4];
        text += 6;
    }
    csv->separator = csv->separator ? csv->separator : find_separator(text);
    if (!read_rows(csv, text, error))
        return false;
    csv->decimal_mark = csv_find_decimal_mark(csv);
    return true;
}

reel_csv *reel_csv_parse(const char *file, const void *text, size_t size, char separator,
                         reel_error *error) {
    if (size > REEL_MAX_CSV_SIZE) {
        reel_fail(error, "%s: a sheet holds at most %zu MiB", file, REEL_MAX_CSV_SIZE >> 20);
        return NULL;
    }
    reel_csv *csv = calloc(1, sizeof *csv);
    if (!csv || !(csv->file = strdup(file))) {
        free(csv);
        reel_fail(error, "%s: out of memory", file);
        return NULL;
    }
    csv->separator = separator;
    reel_bytes bytes = {0};
    reel_bytes_append(&bytes, size ? text : "", size);
    bool is_read = read_sheet(csv, &bytes, error);
    reel_bytes_free(&bytes);
    if (is_read)
        return csv;
    reel_csv_destroy(csv);
    return NULL;
}

reel_csv *reel_csv_load(reel_source source, const char *path, char separator, reel_error *error) {
    reel_bytes bytes = {0};
    if (!reel_source_read_at_most(source, path, REEL_MAX_CSV_SIZE, &bytes, error))
        return NULL;
    reel_csv *csv = reel_csv_parse(path, bytes.data, bytes.size, separator, error);
    reel_bytes_free(&bytes);
    return csv;
}

void reel_csv_destroy(reel_csv *csv) {
    if (!csv)
        return;
    reel_bytes_free(&csv->strings);
    free(csv->cells);
    free(csv->rows);
    free(csv->file);
    free(csv);
}

int reel_csv_row_count(const reel_csv *csv) {
    return csv->row_count;
}

int reel_csv_column_count(const reel_csv *csv, int row) {
    return row >= 0 && row < csv->row_count ? csv->rows[row + 1] - csv->rows[row] : 0;
}

const char *reel_csv_text(const reel_csv *csv, int row, int column) {
    if (column < 0 || column >= reel_csv_column_count(csv, row))
        return "";
    return (const char *)csv->strings.data + csv->cells[csv->rows[row] + column];
}

static int folded(char letter) {
    if (letter == ' ' || letter == '-')
        return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool holds_name(const char *cell, const char *name) {
    cell += strspn(cell, " ");
    for (; *name; name++, cell++)
        if (folded(*cell) != folded(*name))
            return false;
    return cell[strspn(cell, " ")] == '\0';
}

int reel_csv_find_column(const reel_csv *csv, int row, const char *name) {
    for (int column = 0; column < reel_csv_column_count(csv, row); column++)
        if (holds_name(reel_csv_text(csv, row, column), name))
            return column;
    return -1;
}

int reel_csv_find_row(const reel_csv *csv, const char *name) {
    for (int row = 0; row < csv->row_count; row++)
        if (reel_csv_find_column(csv, row, name) >= 0)
            return row;
    return -1;
}

bool reel_csv_fail(const reel_csv *csv, int row, int column, reel_error *error, const char *format,
                   ...) {
    char cause[1024], letters[8] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char *first = letters + sizeof letters - 1;
    for (int rest = column; rest >= 0; rest = rest / 26 - 1)
        *--first = (char)('A' + rest % 26);
    return reel_fail(error, "%s:%d:%d: row %d, column %s: %s", csv->file, row + 1, column + 1,
                     row + 1, first, cause);
}
