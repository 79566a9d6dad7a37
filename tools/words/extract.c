// Finds the text that players read in a game's code, GUIs, data and dialogue.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <reel/translation.h>

#include "scan.h"

#define STAY_TAG "no-translate"
#define NOTE_TAG "translators:"

typedef struct extractor {
    catalog *found;
    const char *name;
    source_scan scan;
    // The first line of the call or the entry that is being read.
    int line;
    bool is_out_of_memory;
} extractor;

// In C each has "reel_" before it, and the world as its first argument.
static const struct call {
    const char *name;
    bool has_context, has_plural;
} calls[] = {{"tr"}, {"trc", true}, {"trn", false, true}, {"trnc", true, true}, {"draw_text"}};

static bool has_letter(const char *text) {
    for (; *text; text++)
        if ((*text & 0x80) || ((*text | 32) >= 'a' && (*text | 32) <= 'z'))
            return true;
    return false;
}

// Adds a line of comment, unless it has it already.
static void add_comment(reel_bytes *comments, char mark, const char *text, int length) {
    reel_bytes line = {0};
    reel_bytes_print(&line, "#%c %.*s", mark, length, text);
    for (size_t i = 0; i < line.size; i++)
        line.data[i] = line.data[i] == '\n' ? ' ' : line.data[i];
    while (line.size && line.data[line.size - 1] == ' ')
        line.size--;
    reel_bytes_print(&line, "\n");
    if (!strstr(text_of(comments), text_of(&line)))
        reel_bytes_print(comments, "%s", text_of(&line));
    reel_bytes_free(&line);
}

static catalog_message *add_message(extractor *self, const char *context, const char *text,
                                    int line) {
    if (!has_letter(text))
        return NULL;
    catalog_message *message = catalog_add(self->found, *context ? context : NULL, text);
    self->is_out_of_memory |= !message;
    char place[REEL_PATH_SIZE + 16];
    snprintf(place, sizeof place, "%s:%d", self->name, line);
    if (message)
        add_comment(&message->places, ':', place, (int)strlen(place));
    return message;
}

// What follows a tag in a comment that ends between two lines, and its length; or NULL.
static const char *find_tag(const source_scan *scan, const char *tag, int first, int last,
                            int *length) {
    int size = (int)strlen(tag);
    for (int i = 0; i < scan->comment_count && scan->comments[i].last_line <= last; i++) {
        const source_comment *comment = &scan->comments[i];
        for (int at = 0; comment->last_line >= first && at + size <= comment->length; at++) {
            if (strncasecmp(comment->start + at, tag, (size_t)size) != 0)
                continue;
            at += size + (at + size < comment->length && comment->start[at + size] == ' ');
            *length = comment->length - at;
            return comment->start + at;
        }
    }
    return NULL;
}

static catalog_message *add_from_source(extractor *self, const char *context, const char *text,
                                        int last_line) {
    int length;
    if (find_tag(&self->scan, STAY_TAG, self->line, last_line, &length))
        return NULL;
    catalog_message *message = add_message(self, context, text, self->line);
    const char *note = find_tag(&self->scan, NOTE_TAG, self->line - 1, last_line, &length);
    if (message && note)
        add_comment(&message->notes, '.', note, length);
    return message;
}

static const char *says(const extractor *self, const source_piece *piece) {
    return (const char *)self->scan.texts.data + piece->start;
}

static bool is_symbol(const extractor *self, const source_piece *piece, const char *symbol) {
    return piece->kind == PIECE_SYMBOL && strcmp(says(self, piece), symbol) == 0;
}

// Reads texts that are joined, and the comma or bracket after them. NULL for any other argument.
static const source_piece *read_argument(const extractor *self, const source_piece *piece,
                                         reel_bytes *text) {
    if (!piece || piece->kind != PIECE_TEXT)
        return NULL;
    while (piece->kind == PIECE_TEXT) {
        reel_bytes_print(text, "%s", says(self, piece++));
        piece += is_symbol(self, piece, "..");
    }
    return is_symbol(self, piece, ",") || is_symbol(self, piece, ")") ? piece + 1 : NULL;
}

static const source_piece *skip_argument(const extractor *self, const source_piece *piece) {
    for (int depth = 0; piece->kind != PIECE_END && depth >= 0; piece++) {
        depth += is_symbol(self, piece, "(") - is_symbol(self, piece, ")");
        if (depth == 0 && is_symbol(self, piece, ","))
            return piece + 1;
    }
    return NULL;
}

static bool is_among(const extractor *self, const source_piece *piece, const char *words) {
    char word[8];
    int length = snprintf(word, sizeof word, " %s ", says(self, piece));
    return piece->kind != PIECE_TEXT && length < (int)sizeof word && strstr(words, word);
}

// Takes the texts that a condition chooses between. One that is joined to a value is no message.
static void read_expression(extractor *self, const char *context, const source_piece *piece) {
    int length;
    for (int depth = 0; piece->kind != PIECE_END; piece++) {
        depth += is_among(self, piece, " ( [ { ") - is_among(self, piece, " ) ] } ");
        if (depth < 0 || (depth == 0 && is_symbol(self, piece, ",")))
            return;
        if (depth > 0 || piece->kind != PIECE_TEXT || !has_letter(says(self, piece)))
            continue;
        if (is_among(self, piece - 1, " and or ? : ") && is_among(self, piece + 1, " or : , ) ")) {
            add_from_source(self, context, says(self, piece), piece->line);
        } else if ((is_symbol(self, piece - 1, "..") || is_symbol(self, piece + 1, "..")) &&
                   !find_tag(&self->scan, STAY_TAG, self->line, piece->line, &length)) {
            fprintf(stderr,
                    "%s:%d: text that is joined to a value reaches no translator; write it as "
                    "reel.tr(\"Score: {n}\", { n = score })\n",
                    self->name, piece->line);
            return;
        }
    }
}

static void read_call(extractor *self, const struct call *call, const source_piece *piece) {
    bool is_lua = self->scan.kind == SOURCE_LUA;
    if (is_lua && piece->kind == PIECE_TEXT)
        add_from_source(self, "", says(self, piece), piece->line);
    if (!is_symbol(self, piece, "("))
        return;
    reel_bytes context = {0}, text = {0}, plural = {0};
    piece = is_lua ? piece + 1 : skip_argument(self, piece + 1);
    piece = call->has_context ? read_argument(self, piece, &context) : piece;
    const source_piece *argument = piece;
    piece = read_argument(self, piece, &text);
    if (argument && !piece && !call->has_plural)
        read_expression(self, text_of(&context), argument);
    piece = call->has_plural ? read_argument(self, piece, &plural) : piece;
    catalog_message *message =
        piece ? add_from_source(self, text_of(&context), text_of(&text), piece[-1].line) : NULL;
    if (message && plural.size)
        catalog_set_text(&message->plural, text_of(&plural));
    reel_bytes_free(&context);
    reel_bytes_free(&text);
    reel_bytes_free(&plural);
}

static void read_code(extractor *self, const source_piece *piece) {
    const char *name = says(self, piece), *prefix = self->scan.kind == SOURCE_C ? "reel_" : "";
    for (int i = 0; i < REEL_COUNT(calls) && strncmp(name, prefix, strlen(prefix)) == 0; i++)
        if (strcmp(name + strlen(prefix), calls[i].name) == 0)
            read_call(self, &calls[i], piece + 1);
}

static void read_choices(extractor *self, const char *list, int line) {
    while (*list) {
        int length = (int)strcspn(list, ";");
        reel_bytes choice = {0};
        reel_bytes_append(&choice, list, (size_t)length);
        add_from_source(self, "", text_of(&choice), line);
        reel_bytes_free(&choice);
        list += length + (list[length] == ';');
    }
}

// Such as "gui::health" and "$Desktop::text".
static bool is_variable(const char *text) {
    return (strstr(text, "::") && !strchr(text, ' ')) || strncmp(text, "#str_", 5) == 0;
}

static void read_entry(extractor *self, const source_piece *piece) {
    static const char *const keys[] = {"text", "title", "label", "description", "hint", "caption"};
    const char *name = says(self, piece);
    const source_piece *value = piece + 1;
    if (strcasecmp(name, "set") == 0 && value->kind == PIECE_TEXT) {
        const char *target = says(self, value++), *colon = strrchr(target, ':');
        name = colon ? colon + 1 : target;
    }
    if (value->kind != PIECE_TEXT || value->line != piece->line || is_variable(says(self, value)))
        return;
    if (strcasecmp(name, "choices") == 0)
        read_choices(self, says(self, value), value->line);
    for (int i = 0; i < REEL_COUNT(keys); i++)
        if (strcasecmp(name, keys[i]) == 0)
            add_from_source(self, "", says(self, value), value->line);
}

static bool read_source(extractor *self, const char *path, source_kind kind, reel_error *error) {
    reel_bytes file;
    if (!reel_file_read(path, &file, error))
        return false;
    self->scan = (source_scan){0};
    self->is_out_of_memory |=
        !reel_text_normalize(&file) || !source_scan_text(&self->scan, kind, text_of(&file));
    for (int i = 0; !self->is_out_of_memory && i < self->scan.piece_count; i++) {
        const source_piece *piece = &self->scan.pieces[i];
        self->line = piece->line;
        if (piece->kind == PIECE_NAME && kind == SOURCE_DATA)
            read_entry(self, piece);
        else if (piece->kind == PIECE_NAME)
            read_code(self, piece);
    }
    source_scan_free(&self->scan);
    reel_bytes_free(&file);
    return true;
}

static bool read_dialogue(extractor *self, const char *path, reel_error *error) {
    screenplay play = {0};
    bool is_good = words_load_sheet(&play, path, error) || play.has_no_header;
    for (int i = 0; is_good && i < play.line_count; i++) {
        const char *const *cells = play.lines[i].cells, *direction = cells[COLUMN_DIRECTION];
        int row = play.lines[i].row + 1;
        if (strstr(direction, STAY_TAG))
            continue;
        add_message(self, SCREENPLAY_NAME_CONTEXT, cells[COLUMN_CHARACTER], row);
        add_message(self, cells[COLUMN_CHARACTER], cells[COLUMN_CHOICE], row);
        catalog_message *said = add_message(self, cells[COLUMN_CHARACTER], cells[COLUMN_LINE], row);
        if (said && *direction)
            add_comment(&said->notes, '.', direction, (int)strlen(direction));
    }
    screenplay_free(&play);
    return is_good;
}

static bool has_any_extension(const char *path, const char *extensions) {
    for (char extension[16]; screenplay_next_item(&extensions, extension, sizeof extension);)
        if (reel_path_has_extension(path, extension))
            return true;
    return false;
}

static bool read_file(extractor *self, const char *path, reel_error *error) {
    const char *slash = strrchr(path, '/');
    // Excel keeps a lock file, whose name starts with ~$, beside a workbook that is open.
    if (strncmp(self->name, REEL_LANGUAGE_FOLDER "/", sizeof REEL_LANGUAGE_FOLDER) == 0 ||
        (slash && slash[1] == '~') || reel_path_has_extension(path, ".d.lua"))
        return true;
    if (has_any_extension(path, ".lua"))
        return read_source(self, path, SOURCE_LUA, error);
    if (has_any_extension(path, ".c, .h"))
        return read_source(self, path, SOURCE_C, error);
    if (has_any_extension(path, ".gui, .guicode, .reel, .data, .scene, .weapon, .car, .track"))
        return read_source(self, path, SOURCE_DATA, error);
    return !has_any_extension(path, ".csv, .tsv, .xlsx") || read_dialogue(self, path, error);
}

bool words_extract(catalog *found, const char *folder, reel_error *error) {
    path_list files = {0};
    extractor self = {found};
    bool is_good = words_list_files(&files, folder, error);
    for (int i = 0; is_good && i < files.count; i++) {
        char path[REEL_PATH_SIZE];
        self.name = files.paths[i];
        is_good = words_join_path(path, folder, self.name, error) &&
                  read_file(&self, path, error) &&
                  (!self.is_out_of_memory || reel_fail(error, "%s: out of memory", path));
    }
    words_free_paths(&files);
    return is_good;
}
