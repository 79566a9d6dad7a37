/// Sheets of comma-separated values, as spreadsheets in any country save them. Rows and columns
/// count from 0 here, and from 1 and A in errors, as a spreadsheet shows them.
#ifndef REEL_CSV_H
#define REEL_CSV_H

#include <reel/file.h>

/// The largest sheet that is read, in bytes.
#define REEL_MAX_CSV_SIZE ((size_t)128 << 20)

/// A sheet that has been read.
typedef struct reel_csv reel_csv;

/// Reads a sheet that is in memory, in any encoding that `reel_text_normalize` knows. Errors call
/// it `file`. With a `separator` of 0, it finds out whether that is a comma, a semicolon, a tab or
/// a bar.
reel_csv *reel_csv_parse(const char *file, const void *text, size_t size, char separator,
                         reel_error *error);

/// Reads a sheet from a file.
reel_csv *reel_csv_load(reel_source source, const char *path, char separator, reel_error *error);

/// Frees a sheet. Accepts NULL.
void reel_csv_destroy(reel_csv *csv);

/// How many rows it has, empty ones included.
int reel_csv_row_count(const reel_csv *csv);

/// How many cells a row has, up to its last that is not blank; 0 outside the sheet.
int reel_csv_column_count(const reel_csv *csv, int row);

/// The text of a cell; empty outside the sheet. Spaces at its ends are kept only if it is in
/// quotes.
const char *reel_csv_text(const reel_csv *csv, int row, int column);

/// The first column of a row that holds `name`, or -1. Letter case does not count, and a space or a
/// hyphen is as good as an underscore.
int reel_csv_find_column(const reel_csv *csv, int row, const char *name);

/// The first row in which a cell holds `name`, or -1. It finds the header under any title.
int reel_csv_find_row(const reel_csv *csv, const char *name);

/// Reads a cell as a number, with the decimal mark that the sheet uses and any grouping of
/// thousands. One that could mean two things, such as 1.234 in a sheet that gives no other hint, is
/// an error. What follows the number, such as a unit, goes to `suffix`; if that is NULL, nothing
/// may follow.
bool reel_csv_number(const reel_csv *csv, int row, int column, double *number, const char **suffix,
                     reel_error *error);

/// Fails with the file, the row and the column before the message.
bool reel_csv_fail(const reel_csv *csv, int row, int column, reel_error *error, const char *format,
                   ...) REEL_PRINTF(5);

/// A sheet that is being written, as UTF-8 with a byte order mark and CRLF, which spreadsheets open
/// correctly. It starts zeroed, and the caller frees `text`.
typedef struct reel_csv_writer {
    /// What is between cells; 0 for a comma.
    char separator;
    /// Whether numbers have a decimal comma.
    bool decimal_comma;
    /// The sheet so far.
    reel_bytes text;
    /// How many cells the last row has so far.
    int columns;
} reel_csv_writer;

/// Adds a cell of text. One that a spreadsheet would run as a formula gets an apostrophe before it,
/// which reading takes away again.
void reel_csv_write_text(reel_csv_writer *writer, const char *text);

/// Adds the shortest number that reads back the same, as a `float` if `single` is set.
void reel_csv_write_number(reel_csv_writer *writer, double number, bool single);

/// Ends the row.
void reel_csv_end_row(reel_csv_writer *writer);

/// Writes the sheet to a file, atomically.
bool reel_csv_save(const reel_csv_writer *writer, const char *path, reel_error *error);

#endif
