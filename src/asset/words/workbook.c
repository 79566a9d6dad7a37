// Reads the text of XLSX workbooks, with its bold, italics and underlining. A formula gives the
// value that was saved with it.
#include "asset/words/workbook.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <expat.h>

#include "asset/csv/csv.h"
#include "asset/words/zip.h"

enum {
    MOST_ROWS = 1 << 20,
    MOST_COLUMNS = 1 << 14,
    MOST_SHEETS = 1024,
    MOST_DEPTH = 64,
    // The emphasis of text that has no font of its own.
    AS_ITS_CELL = 0x80
};

typedef struct rich_text {
    reel_bytes letters, emphasis;
} rich_text;

typedef struct xlsx_reader {
    const reel_bytes *archive;
    XML_Parser parser;
    const char *problem;
    // Pairs of texts with ending zeros: each worksheet's name and id, and each id and its file.
    reel_bytes sheets, targets;
    // The emphasis of each font, and of each style of cell.
    reel_bytes fonts, styles;
    rich_text shared, text;
    int *shared_starts, shared_count, shared_capacity;
    worksheet *sheet;
    int column, depth;
    // What the parts and sheets so far have left of the limits, which are for the whole workbook.
    size_t xml_left, text_left;
    int cells_left;
    uint8_t emphasis, cell_emphasis;
    bool is_in_text, is_in_styles, is_phonetic, is_shared, is_number;
} xlsx_reader;

static bool is_named(const char *name, const char *wanted) {
    const char *colon = strrchr(name, ':');
    return strcmp(colon ? colon + 1 : name, wanted) == 0;
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (is_named(attributes[0], name))
            return attributes[1];
    return "";
}

static void stop(xlsx_reader *reader, const char *problem) {
    reader->problem = problem;
    XML_StopParser(reader->parser, XML_FALSE);
}

static uint8_t byte_at(const reel_bytes *list, const char *index) {
    size_t at = strtoul(index, NULL, 10);
    return at < list->size ? list->data[at] : 0;
}

static void add_pair(reel_bytes *pairs, const char *first, const char *second) {
    reel_bytes_append(pairs, first, strlen(first) + 1);
    reel_bytes_append(pairs, second, strlen(second) + 1);
}

static void append_rich(rich_text *text, const void *letters, size_t size, uint8_t emphasis) {
    reel_bytes_append(&text->letters, letters, size);
    uint8_t *marks = reel_bytes_extend(&text->emphasis, size);
    if (marks)
        memset(marks, emphasis, size);
    text->letters.failed |= text->emphasis.failed;
}

static void start_row(xlsx_reader *reader, const char *number) {
    reel_csv *cells = reader->sheet->cells;
    long count = *number ? strtol(number, NULL, 10) : cells->row_count + 1;
    if (count <= cells->row_count || count > MOST_ROWS || count > reader->cells_left ||
        !REEL_RESERVE(NULL, cells->rows, cells->row_capacity, (int)count + 1)) {
        stop(reader, "its rows are out of order, or too many");
        return;
    }
    while (cells->row_count < count)
        cells->rows[++cells->row_count] = cells->cell_count;
    reader->column = -1;
}

static void start_cell(xlsx_reader *reader, const char **attributes) {
    int column = 0;
    for (const char *name = attribute(attributes, "r");
         *name >= 'A' && *name <= 'Z' && column <= MOST_COLUMNS; name++)
        column = 26 * column + (*name - 'A' + 1);
    reader->column = column ? column - 1 : reader->column + 1;
    const char *type = attribute(attributes, "t");
    reader->is_shared = strcmp(type, "s") == 0;
    reader->is_number = !*type || strcmp(type, "n") == 0;
    reader->cell_emphasis = byte_at(&reader->styles, attribute(attributes, "s"));
}

static void note_emphasis(xlsx_reader *reader, const char *tag, const char *value) {
    int mark = is_named(tag, "b")   ? EMPHASIS_BOLD
               : is_named(tag, "i") ? EMPHASIS_ITALIC
               : is_named(tag, "u") ? EMPHASIS_UNDERLINE
                                    : 0;
    if (strcmp(value, "0") != 0 && strcmp(value, "false") != 0 && strcmp(value, "none") != 0)
        reader->emphasis |= mark;
}

static void start_element(void *context, const char *tag, const char **attributes) {
    xlsx_reader *reader = context;
    if (++reader->depth > MOST_DEPTH) {
        stop(reader, "its elements nest too deeply");
    } else if (is_named(tag, "si") || is_named(tag, "c")) {
        reader->text.letters.size = reader->text.emphasis.size = 0;
        reader->emphasis = AS_ITS_CELL;
        start_cell(reader, attributes);
    } else if (is_named(tag, "t") || is_named(tag, "v")) {
        reader->is_in_text = !reader->is_phonetic;
    } else if (is_named(tag, "r")) {
        reader->emphasis = AS_ITS_CELL;
    } else if (is_named(tag, "rPr") || is_named(tag, "font")) {
        reader->emphasis = 0;
    } else if (is_named(tag, "row") && reader->sheet) {
        start_row(reader, attribute(attributes, "r"));
    } else if (is_named(tag, "xf") && reader->is_in_styles) {
        uint8_t emphasis = byte_at(&reader->fonts, attribute(attributes, "fontId"));
        reel_bytes_append(&reader->styles, &emphasis, 1);
    } else if (is_named(tag, "sheet") && !reader->sheet &&
               !strstr(attribute(attributes, "state"), "idden")) {
        add_pair(&reader->sheets, attribute(attributes, "name"), attribute(attributes, "id"));
    } else if (is_named(tag, "Relationship") && !reader->sheet) {
        add_pair(&reader->targets, attribute(attributes, "Id"), attribute(attributes, "Target"));
    } else {
        reader->is_in_styles |= is_named(tag, "cellXfs");
        reader->is_phonetic |= is_named(tag, "rPh");
        note_emphasis(reader, tag, attribute(attributes, "val"));
    }
}

// Spaces at its ends go, and so do the carriage returns that are written as _x000D_.
static void store_text(xlsx_reader *reader, const char *text, const uint8_t *emphasis) {
    size_t end = strlen(text);
    while (end > 0 && strchr(" \t\r\n", text[end - 1]))
        end--;
    reel_bytes *letters = &reader->sheet->cells->strings, *marks = &reader->sheet->emphasis;
    for (size_t i = strspn(text, " \t\r\n"); i < end; i++) {
        if (text[i] == '\r' || strncmp(text + i, "_x000D_", strlen("_x000D_")) == 0) {
            i += text[i] == '\r' ? 0 : strlen("x000D_");
            continue;
        }
        bool is_own = emphasis && !(emphasis[i] & AS_ITS_CELL);
        reel_bytes_append(letters, text + i, 1);
        reel_bytes_append(marks, is_own ? emphasis + i : &reader->cell_emphasis, 1);
    }
}

static void store_value(xlsx_reader *reader) {
    const char *text = (const char *)reader->text.letters.data;
    char *end, shortest[32];
    if (reader->is_shared) {
        size_t index = strtoul(text, NULL, 10);
        if (index >= (size_t)reader->shared_count) {
            stop(reader, "a cell names a text that the workbook lacks");
            return;
        }
        int start = reader->shared_starts[index];
        store_text(reader, (const char *)reader->shared.letters.data + start,
                   reader->shared.emphasis.data + start);
        return;
    }
    // A spreadsheet shows 15 of the 17 digits that it saves.
    double number = strtod(text, &end);
    snprintf(shortest, sizeof shortest, "%.15g", number);
    if (reader->is_number && !*end)
        store_text(reader, shortest, NULL);
    else
        store_text(reader, text, reader->text.emphasis.data);
}

static void end_cell(xlsx_reader *reader) {
    reel_csv *cells = reader->sheet->cells;
    int start = (int)cells->strings.size;
    store_value(reader);
    if (reader->problem || (int)cells->strings.size == start)
        return;
    reel_bytes_append(&cells->strings, "", 1);
    reel_bytes_append(&reader->sheet->emphasis, "", 1);
    int at = cells->row_count ? cells->rows[cells->row_count - 1] + reader->column : -1;
    if (at < cells->cell_count || at >= reader->cells_left || reader->column >= MOST_COLUMNS) {
        stop(reader, "its cells are out of order, or too many");
    } else if (cells->strings.failed || reader->sheet->emphasis.failed ||
               cells->strings.size > reader->text_left ||
               !REEL_RESERVE(NULL, cells->cells, cells->cell_capacity, at + 1)) {
        stop(reader, "it holds too much text");
    } else {
        cells->cells[at] = start;
        cells->rows[cells->row_count] = cells->cell_count = at + 1;
    }
}

static void end_shared_text(xlsx_reader *reader) {
    int start = (int)reader->shared.letters.size;
    for (size_t i = 0; i < reader->text.letters.size; i++)
        append_rich(&reader->shared, reader->text.letters.data + i, 1,
                    reader->text.emphasis.data[i]);
    append_rich(&reader->shared, "", 1, 0);
    if (reader->shared.letters.failed ||
        !REEL_RESERVE(NULL, reader->shared_starts, reader->shared_capacity,
                      reader->shared_count + 1))
        stop(reader, "out of memory");
    else
        reader->shared_starts[reader->shared_count++] = start;
}

static void end_element(void *context, const char *tag) {
    xlsx_reader *reader = context;
    reader->depth--;
    reader->is_in_text = false;
    reader->is_in_styles &= !is_named(tag, "cellXfs");
    reader->is_phonetic &= !is_named(tag, "rPh");
    if (reader->text.letters.failed)
        stop(reader, "out of memory");
    else if (is_named(tag, "font"))
        reel_bytes_append(&reader->fonts, &reader->emphasis, 1);
    else if (is_named(tag, "si"))
        end_shared_text(reader);
    else if (is_named(tag, "c") && reader->sheet && reader->text.letters.size > 0)
        end_cell(reader);
}

static void add_text(void *context, const char *text, int length) {
    xlsx_reader *reader = context;
    if (reader->is_in_text)
        append_rich(&reader->text, text, (size_t)length, reader->emphasis);
}

static bool read_part(xlsx_reader *reader, const char *name, bool is_needed, reel_error *error) {
    reel_bytes xml = {0};
    bool is_good =
        zip_read(reader->archive, name, reader->xml_left, &xml, error) &&
        (xml.size || !is_needed || reel_fail(error, "it has no %s; save it as XLSX or CSV", name));
    if (is_good && xml.size) {
        reader->xml_left -= xml.size;
        XML_Parser parser = reader->parser = XML_ParserCreate(NULL);
        XML_SetUserData(parser, reader);
        XML_SetElementHandler(parser, start_element, end_element);
        XML_SetCharacterDataHandler(parser, add_text);
        if (XML_Parse(parser, (const char *)xml.data, (int)xml.size, XML_TRUE) != XML_STATUS_OK)
            is_good = reel_fail(error, "%s: %s", name,
                                reader->problem ? reader->problem : "its XML is broken");
        XML_ParserFree(parser);
    }
    reel_bytes_free(&xml);
    return is_good;
}

static const char *after(const char *text) {
    return text + strlen(text) + 1;
}

static const char *find_target(const reel_bytes *targets, const char *id) {
    for (size_t at = 0; at < targets->size && !targets->failed;) {
        const char *pair = (const char *)targets->data + at;
        if (strcmp(pair, id) == 0)
            return after(pair);
        at += (size_t)(after(after(pair)) - pair);
    }
    return "";
}

static worksheet *add_sheet(workbook *self) {
    return REEL_RESERVE(NULL, self->sheets, self->capacity, self->count + 1)
               ? &self->sheets[self->count++]
               : NULL;
}

static bool read_sheet(xlsx_reader *reader, workbook *self, const char *path, const char *name,
                       reel_error *error) {
    if (self->count == MOST_SHEETS)
        return reel_fail(error, "a workbook holds at most %d sheets", MOST_SHEETS);
    worksheet *sheet = reader->sheet = add_sheet(self);
    if (!sheet || !(sheet->cells = calloc(1, sizeof(reel_csv))))
        return reel_fail(error, "out of memory");
    reel_bytes file = {0};
    reel_bytes_print(&file, "%s[%s]", path, name);
    sheet->cells->file = (char *)file.data;
    sheet->cells->decimal_mark = '.';
    // Empty cells share this text.
    reel_bytes_append(&sheet->cells->strings, "", 1);
    reel_bytes_append(&sheet->emphasis, "", 1);
    const char *target = find_target(&reader->targets, after(name));
    char part[REEL_PATH_SIZE];
    snprintf(part, sizeof part, "%s%s", *target == '/' ? "" : "xl/", target + (*target == '/'));
    if (!(file.failed ? reel_fail(error, "out of memory") : read_part(reader, part, true, error)))
        return false;
    const reel_csv *cells = sheet->cells;
    reader->cells_left -=
        cells->cell_count > cells->row_count ? cells->cell_count : cells->row_count;
    // Less the text that empty cells share.
    reader->text_left -= cells->strings.size - 1;
    return true;
}

static bool read_xlsx(workbook *self, const reel_bytes *file, const char *path, reel_error *error) {
    xlsx_reader reader = {file, .xml_left = REEL_MAX_CSV_SIZE, .text_left = REEL_MAX_CSV_SIZE,
                          .cells_left = CSV_MOST_CELLS};
    bool is_good = read_part(&reader, "xl/workbook.xml", true, error) &&
                   read_part(&reader, "xl/_rels/workbook.xml.rels", true, error) &&
                   read_part(&reader, "xl/styles.xml", false, error) &&
                   read_part(&reader, "xl/sharedStrings.xml", false, error) &&
                   (!reader.sheets.failed || reel_fail(error, "out of memory"));
    for (size_t at = 0; is_good && at < reader.sheets.size;) {
        const char *name = (const char *)reader.sheets.data + at;
        is_good = read_sheet(&reader, self, path, name, error);
        at += (size_t)(after(after(name)) - name);
    }
    reel_bytes *all[] = {&reader.sheets,         &reader.targets,        &reader.fonts,
                         &reader.styles,         &reader.text.letters,   &reader.text.emphasis,
                         &reader.shared.letters, &reader.shared.emphasis};
    for (int i = 0; i < REEL_COUNT(all); i++)
        reel_bytes_free(all[i]);
    free(reader.shared_starts);
    return is_good || reel_fail_within(error, "%s", path);
}

static bool read_file(workbook *self, const reel_bytes *file, const char *path, reel_error *error) {
    if (file->size >= 4 && memcmp(file->data, "PK\3\4", 4) == 0)
        return read_xlsx(self, file, path, error);
    if (file->size >= 4 && memcmp(file->data, "\xd0\xcf\x11\xe0", 4) == 0)
        return reel_fail(error, "%s: it is an XLS file, or has a password; save it as plain XLSX",
                         path);
    worksheet *sheet = add_sheet(self);
    if (!sheet)
        return reel_fail(error, "%s: out of memory", path);
    sheet->cells = reel_csv_parse(path, file->data, file->size, 0, error);
    return sheet->cells != NULL;
}

bool workbook_load(workbook *self, reel_source source, const char *path, reel_error *error) {
    reel_bytes file = {0};
    if (!reel_source_read_at_most(source, path, REEL_MAX_CSV_SIZE, &file, error))
        return false;
    bool is_good = read_file(self, &file, path, error);
    reel_bytes_free(&file);
    return is_good;
}

void workbook_free(workbook *self) {
    for (int i = 0; i < self->count; i++) {
        reel_csv_destroy(self->sheets[i].cells);
        reel_bytes_free(&self->sheets[i].emphasis);
    }
    free(self->sheets);
    *self = (workbook){0};
}

const uint8_t *worksheet_emphasis(const worksheet *sheet, int row, int column) {
    const char *text = reel_csv_text(sheet->cells, row, column);
    if (!*text || sheet->emphasis.size == 0)
        return NULL;
    return sheet->emphasis.data + (text - (const char *)sheet->cells->strings.data);
}
