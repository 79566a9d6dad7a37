// Finds the columns of a dialogue sheet, and puts its lines in order.
#include "asset/words/screenplay.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/data.h>
#include <reel/hash.h>

#define LONGEST_LINE 3600
#define MOST_LINES (1 << 20)

// Each column's own name, and the headings that are known for it, without spaces or punctuation.
static const struct {
    const char *name, *headings;
} known[COLUMN_COUNT] = {
    {"line",
     " line text dialogue dialog linetext dialoguetext dialogueline lineofdialogue speech "},
    {"character", " character charactername speaker who role npc "},
    {"actor", " actor voiceactor performer talent "},
    {"level", " level map chapter area "},
    {"file", " file filename audio audiofile soundfile voicefile recording wav "},
    {"conversation", " conversation conversationid convid convo convoid node "},
    {"id", " id dialogueid dialogid lineid lineno "},
    {"direction", " direction directions stagedirection delivery emotion "},
    {"next", " next nextid goto "},
    {"choice", " choice option "},
    {"event", " event events "},
    {"seconds", " seconds duration "},
};

typedef struct sheet_reader {
    screenplay *into;
    const char *path;
    // The headings that the columns file gives, or NULL.
    const char *mapped[COLUMN_COUNT];
    const worksheet *sheet;
    int header, columns[COLUMN_COUNT];
    reel_error *error;
} sheet_reader;

const char *screenplay_column_name(screenplay_column column) {
    return known[column].name;
}

void screenplay_columns_path(const char *sheet, char path[REEL_PATH_SIZE]) {
    const char *dot = strrchr(sheet, '.');
    int length = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - sheet) : strlen(sheet));
    snprintf(path, REEL_PATH_SIZE, "%.*s.columns", length, sheet);
}

static bool read_mapping(sheet_reader *reader, const reel_data *data) {
    if (!reel_data_check_version(reel_data_root(data), 1, reader->error))
        return false;
    for (const reel_data_entry *entry = reel_data_root(data)->first; entry; entry = entry->next) {
        if (reel_data_is(entry, "version"))
            continue;
        reel_suggestion suggestion = {.wanted = entry->name.text};
        int role = 0;
        for (; role < COLUMN_COUNT && !reel_data_is(entry, known[role].name); role++)
            reel_suggestion_offer(&suggestion, known[role].name);
        if (role == COLUMN_COUNT)
            return reel_data_fail(entry, NULL, reader->error, "'%s' is no column of dialogue%s",
                                  entry->name.text, suggestion.hint);
        if (entry->value_count != 1)
            return reel_data_fail(entry, NULL, reader->error, "expected one heading, in quotes");
        reader->mapped[role] = entry->values[0].text;
    }
    return true;
}

// Keeps letters and digits, in lower case, between two spaces.
static void simplify(const char *heading, char simple[128]) {
    int length = 0;
    simple[length++] = ' ';
    for (; *heading && length < 126; heading++)
        if ((*heading & 0x80) || isalnum((unsigned char)*heading))
            simple[length++] =
                (char)(*heading >= 'A' && *heading <= 'Z' ? *heading | 32 : *heading);
    simple[length++] = ' ';
    simple[length] = '\0';
}

// COLUMN_COUNT if it has none.
static int role_of(const sheet_reader *reader, const char *heading) {
    char simple[128], mapped[128];
    simplify(heading, simple);
    for (int role = 0; *heading && role < COLUMN_COUNT; role++) {
        simplify(reader->mapped[role] ? reader->mapped[role] : "", mapped);
        if (reader->mapped[role] && *reader->mapped[role] && strcmp(simple, mapped) == 0)
            return role;
    }
    int role = 0;
    while (role < COLUMN_COUNT && (reader->mapped[role] || !strstr(known[role].headings, simple)))
        role++;
    return role;
}

static bool is_header(const sheet_reader *reader, int row) {
    const reel_csv *cells = reader->sheet->cells;
    unsigned roles = 0;
    for (int column = 0; column < reel_csv_column_count(cells, row); column++)
        roles |= 1U << role_of(reader, reel_csv_text(cells, row, column));
    unsigned owners = 1U << COLUMN_CHARACTER | 1U << COLUMN_ACTOR | 1U << COLUMN_CONVERSATION;
    return (roles & 1U << COLUMN_LINE) && (roles & owners);
}

static void note_unread(screenplay *self, const char *heading) {
    char item[sizeof self->unread];
    size_t used = strlen(self->unread);
    size_t length = (size_t)snprintf(item, sizeof item, ", '%s'", heading);
    if (*heading && used + length < sizeof item && !strstr(self->unread, item))
        memcpy(self->unread + used, item, length + 1);
}

static bool read_header(sheet_reader *reader) {
    const reel_csv *cells = reader->sheet->cells;
    char file[REEL_PATH_SIZE];
    screenplay_columns_path(reader->path, file);
    for (int role = 0; role < COLUMN_COUNT; role++)
        reader->columns[role] = -1;
    for (int column = 0; column < reel_csv_column_count(cells, reader->header); column++) {
        const char *heading = reel_csv_text(cells, reader->header, column);
        int role = role_of(reader, heading);
        if (role == COLUMN_COUNT) {
            note_unread(reader->into, heading);
            continue;
        }
        if (reader->columns[role] >= 0)
            return reel_csv_fail(
                cells, reader->header, column, reader->error,
                "both '%s' and '%s' could be the %s; rename one, or write %s \"%s\" in %s",
                reel_csv_text(cells, reader->header, reader->columns[role]), heading,
                known[role].name, known[role].name, heading, file);
        reader->columns[role] = column;
    }
    for (int role = 0; role < COLUMN_COUNT; role++)
        if (reader->mapped[role] && *reader->mapped[role] && reader->columns[role] < 0)
            return reel_csv_fail(cells, reader->header, 0, reader->error,
                                 "no column is headed '%s', as %s says", reader->mapped[role],
                                 file);
    return true;
}

static bool join_conversation(screenplay *self, screenplay_line *line) {
    const char *name = line->cells[COLUMN_CONVERSATION];
    const screenplay_line *above = self->line_count ? &self->lines[self->line_count - 1] : NULL;
    // Merged cells leave the name in their first row only.
    if (!*name && above && above->sheet == line->sheet)
        name = above->cells[COLUMN_CONVERSATION];
    const screenplay_conversation *found = screenplay_find(self, name);
    line->conversation = found ? (int)(found - self->conversations) : self->conversation_count;
    if (!found) {
        if (!REEL_RESERVE(NULL, self->conversations, self->conversation_capacity,
                          self->conversation_count + 1) ||
            !hash_index_put(&self->by_name, hash_any_case(0, name), self->conversation_count))
            return false;
        self->conversations[self->conversation_count++] =
            (screenplay_conversation){name, .is_numbered = true};
    }
    screenplay_conversation *joined = &self->conversations[line->conversation];
    joined->count++;
    joined->is_numbered &= line->number >= 0;
    line->cells[COLUMN_CONVERSATION] = joined->name;
    return true;
}

static bool read_seconds(const sheet_reader *reader, screenplay_line *line) {
    int column = reader->columns[COLUMN_SECONDS];
    return !*line->cells[COLUMN_SECONDS] ||
           (reel_csv_number(line->sheet, line->row, column, &line->seconds, NULL, reader->error) &&
            ((line->seconds >= 0 && line->seconds <= LONGEST_LINE) ||
             reel_csv_fail(line->sheet, line->row, column, reader->error,
                           "a line lasts from 0 to %d seconds", LONGEST_LINE)));
}

static bool read_line(const sheet_reader *reader, int row) {
    screenplay *self = reader->into;
    screenplay_line line = {.sheet = reader->sheet->cells, .row = row, .order = self->line_count};
    int filled = 0;
    for (int role = 0; role < COLUMN_COUNT; role++) {
        line.cells[role] = reel_csv_text(line.sheet, row, reader->columns[role]);
        filled += *line.cells[role] != '\0';
    }
    // Blank rows, titles of sections, and the header again.
    if ((!*line.cells[COLUMN_LINE] && filled < 2) || is_header(reader, row))
        return true;
    line.number = screenplay_number(line.cells[COLUMN_ID]);
    line.emphasis = worksheet_emphasis(reader->sheet, row, reader->columns[COLUMN_LINE]);
    if (!*line.cells[COLUMN_CHARACTER] && reader->columns[COLUMN_CHARACTER] < 0)
        line.cells[COLUMN_CHARACTER] = line.cells[COLUMN_ACTOR];
    if (self->line_count == MOST_LINES)
        return reel_csv_fail(line.sheet, row, 0, reader->error, "a dialogue holds at most %d lines",
                             MOST_LINES);
    if (!read_seconds(reader, &line))
        return false;
    if (!REEL_RESERVE(NULL, self->lines, self->line_capacity, self->line_count + 1) ||
        !join_conversation(self, &line))
        return reel_fail(reader->error, "%s: out of memory", reader->path);
    self->lines[self->line_count++] = line;
    return true;
}

static int compare_lines(const void *first, const void *second) {
    const screenplay_line *one = first, *other = second;
    if (one->conversation != other->conversation)
        return one->conversation - other->conversation;
    if (one->number != other->number)
        return one->number < other->number ? -1 : 1;
    return one->order - other->order;
}

// Lines that are alike in all that names them still get keys of their own.
static bool give_key(screenplay_line *line, hash_index *namesakes) {
    const char *name = line->cells[*line->cells[COLUMN_ID] ? COLUMN_ID : COLUMN_LINE];
    uint64_t key = reel_hash_text(reel_hash_text(0, line->cells[COLUMN_CONVERSATION]), name) | 1;
    int earlier = hash_index_get(namesakes, key) + 1;
    line->key = key + 2 * (uint64_t)earlier;
    return hash_index_put(namesakes, key, earlier);
}

// Of several lines with one id, the first is the target.
static bool index_lines(screenplay *self) {
    hash_index namesakes = {0};
    bool is_good = true;
    for (int i = 0; is_good && i < self->line_count; i++) {
        screenplay_line *line = &self->lines[i];
        uint64_t target = screenplay_target(self, line->conversation, line->cells[COLUMN_ID]);
        is_good = give_key(line, &namesakes) && (hash_index_get(&self->by_id, target) >= 0 ||
                                                 hash_index_put(&self->by_id, target, i));
    }
    hash_index_free(&namesakes);
    return is_good;
}

static void put_in_order(screenplay *self) {
    for (int i = 0; i < self->line_count; i++)
        if (!self->conversations[self->lines[i].conversation].is_numbered)
            self->lines[i].number = -1;
    if (self->line_count > 0)
        qsort(self->lines, (size_t)self->line_count, sizeof *self->lines, compare_lines);
    for (int i = 1; i < self->conversation_count; i++)
        self->conversations[i].first =
            self->conversations[i - 1].first + self->conversations[i - 1].count;
}

static bool read_sheets(sheet_reader *reader) {
    screenplay *self = reader->into;
    bool has_header = false;
    for (int i = 0; i < self->book.count; i++) {
        reader->sheet = &self->book.sheets[i];
        int rows = reel_csv_row_count(reader->sheet->cells);
        reader->header = 0;
        while (reader->header < rows && !is_header(reader, reader->header))
            reader->header++;
        has_header |= reader->header < rows;
        if (reader->header < rows && !read_header(reader))
            return false;
        for (int row = reader->header + 1; row < rows; row++)
            if (!read_line(reader, row))
                return false;
    }
    put_in_order(self);
    if (!index_lines(self))
        return reel_fail(reader->error, "%s: out of memory", reader->path);
    self->has_no_header = !has_header;
    char file[REEL_PATH_SIZE];
    screenplay_columns_path(reader->path, file);
    return has_header || reel_fail(reader->error,
                                   "%s: no row has the headings Line, and Character or "
                                   "Conversation; name others in %s, as in: line \"Spoken words\"",
                                   reader->path, file);
}

bool screenplay_load(screenplay *self, reel_source source, const char *path, bool has_columns_file,
                     reel_error *error) {
    sheet_reader reader = {self, path, .error = error};
    char file[REEL_PATH_SIZE];
    screenplay_columns_path(path, file);
    reel_data *mapping = has_columns_file ? reel_data_load(source, file, error) : NULL;
    bool is_good = (!has_columns_file || (mapping && read_mapping(&reader, mapping))) &&
                   workbook_load(&self->book, source, path, error) && read_sheets(&reader);
    reel_data_destroy(mapping);
    return is_good;
}

void screenplay_free(screenplay *self) {
    workbook_free(&self->book);
    hash_index_free(&self->by_name);
    hash_index_free(&self->by_id);
    free(self->lines);
    free(self->conversations);
    *self = (screenplay){0};
}
