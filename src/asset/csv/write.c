// Writes sheets.
#include "asset/csv/csv.h"

#include <string.h>

#include <reel/data.h>

static char separator_of(const reel_csv_writer *writer) {
    return (char)(writer->separator ? writer->separator : ',');
}

static void mark_encoding(reel_csv_writer *writer) {
    if (writer->text.size == 0)
        reel_bytes_print(&writer->text, "\xef\xbb\xbf");
}

static void add_cell(reel_csv_writer *writer, const char *text, bool is_guarded, bool is_quoted) {
    mark_encoding(writer);
    if (writer->columns++ > 0)
        reel_bytes_print(&writer->text, "%c", separator_of(writer));
    is_quoted |= strchr(text, separator_of(writer)) != NULL;
    reel_bytes_print(&writer->text, "%s%s", is_quoted ? "\"" : "", is_guarded ? "'" : "");
    for (; *text; text++)
        reel_bytes_append(&writer->text, *text == '"' ? "\"\"" : text, 1 + (*text == '"'));
    reel_bytes_print(&writer->text, "%s", is_quoted ? "\"" : "");
}

void reel_csv_write_text(reel_csv_writer *writer, const char *text) {
    text = text ? text : "";
    size_t length = strlen(text);
    // Any separator is quoted, because a spreadsheet may be set to cut at another than ours.
    bool is_quoted =
        strpbrk(text, "\",;|\t\r\n") || text[0] == ' ' || (length > 0 && text[length - 1] == ' ');
    add_cell(writer, text, csv_needs_guard(text), is_quoted);
}

void reel_csv_write_number(reel_csv_writer *writer, double number, bool single) {
    reel_bytes digits = {0};
    reel_data_print_number(&digits, number, single);
    char *point = digits.failed ? NULL : strchr((char *)digits.data, '.');
    if (point && writer->decimal_comma)
        *point = ',';
    // Three decimals could be taken for a group of thousands.
    if (point && strlen(point) == 4 && !strchr(point, 'e'))
        reel_bytes_print(&digits, "0");
    writer->text.failed |= digits.failed;
    if (!digits.failed)
        add_cell(writer, (const char *)digits.data, false, false);
    reel_bytes_free(&digits);
}

void reel_csv_end_row(reel_csv_writer *writer) {
    mark_encoding(writer);
    reel_bytes_print(&writer->text, "\r\n");
    writer->columns = 0;
}

bool reel_csv_save(const reel_csv_writer *writer, const char *path, reel_error *error) {
    if (writer->text.failed)
        return reel_fail(error, "%s: out of memory", path);
    return reel_file_write(path, writer->text.size ? (const void *)writer->text.data : "",
                           writer->text.size, error);
}
