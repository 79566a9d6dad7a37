// Reads gettext's .po files, and keeps their comments and obsolete messages.
#include "asset/words/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file_limits.h"
#include "base/system.h"

enum {
    MOST_MESSAGES = 1 << 18
};

typedef struct po_reader {
    catalog *into;
    const char *path;
    reel_error *error;
    int line, message_line;
    catalog_message message;
    // What the next quoted text is added to.
    reel_bytes *open;
    bool has_text, has_form;
} po_reader;

static bool fail_at(const po_reader *reader, int line, const char *cause) {
    return reel_fail(reader->error, "%s:%d: %s", reader->path, line, cause);
}

// The file is UTF-8 by now, but an escape can stand for any byte.
static bool is_utf8(const reel_bytes *bytes) {
    for (const char *text = text_of(bytes), *start; *(start = text);)
        if (reel_utf8_next(&text) == 0xfffd && text == start + 1)
            return false;
    return true;
}

static bool is_all_utf8(const catalog_message *message) {
    for (int form = 0; form < CATALOG_MOST_FORMS; form++)
        if (!is_utf8(&message->forms[form]))
            return false;
    return is_utf8(&message->context) && is_utf8(&message->text) && is_utf8(&message->plural);
}

static bool finish_message(po_reader *reader) {
    catalog_message *read = &reader->message;
    if (!reader->has_form)
        return fail_at(reader, reader->message_line, "this message has no msgstr");
    if (!is_all_utf8(read))
        return fail_at(reader, reader->message_line,
                       "this message has an escape that is not UTF-8; type the letter itself");
    if (catalog_find(reader->into, catalog_context(read), text_of(&read->text)))
        return fail_at(reader, reader->message_line, "this message is in the file twice");
    if (reader->into->count == MOST_MESSAGES)
        return reel_fail(reader->error, "%s:%d: a translation holds at most %d messages",
                         reader->path, reader->message_line, MOST_MESSAGES);
    catalog_message *added = catalog_add(reader->into, catalog_context(read), text_of(&read->text));
    if (!added)
        return fail_at(reader, reader->message_line, "out of memory");
    catalog_message_free(added);
    *added = *read;
    *read = (catalog_message){0};
    reader->open = NULL;
    reader->has_text = reader->has_form = false;
    const char *rule = catalog_is_header(added) ? plural_rule_of_catalog(reader->into) : NULL;
    return !rule || plural_form(rule, 1) >= 0 ||
           fail_at(reader, reader->message_line,
                   "Plural-Forms is not like 'nplurals=2; plural=n != 1;', with up to 8 forms");
}

// Moves past what follows a backslash; gives 0 if that means nothing.
static char read_escape(const char **text) {
    static const char names[] = "ntrabfv\\\"'?", values[] = "\n\t\r\a\b\f\v\\\"'?";
    const char *name = **text ? strchr(names, **text) : NULL;
    if (name) {
        ++*text;
        return values[name - names];
    }
    bool is_hex = **text == 'x';
    char digits[4];
    *text += is_hex;
    snprintf(digits, sizeof digits, "%.*s", is_hex ? 2 : 3, *text);
    digits[strspn(digits, is_hex ? "0123456789abcdefABCDEF" : "01234567")] = '\0';
    *text += strlen(digits);
    return (char)strtol(digits, NULL, is_hex ? 16 : 8);
}

static bool read_quoted(po_reader *reader, const char *text) {
    for (text += strspn(text, " \t"); *text && *text != '#'; text += 1 + strspn(text + 1, " \t")) {
        if (*text != '"' || !reader->open)
            return fail_at(reader, reader->line, "expected msgid or msgstr, then text in quotes");
        for (text++; *text != '"';) {
            char letter = *text++;
            if (!letter)
                return fail_at(reader, reader->line, "this text has no closing quote");
            if (letter == '\\' && !(letter = read_escape(&text)))
                return fail_at(reader, reader->line, "unknown escape; write a backslash as \\\\");
            reel_bytes_append(reader->open, &letter, 1);
        }
        if (reader->open->failed)
            return fail_at(reader, reader->line, "out of memory");
    }
    return true;
}

static void read_comment(catalog_message *message, const char *line) {
    if (line[1] != ',') {
        bool is_previous = line[1] == '|' || line[1] == '~';
        reel_bytes *kind = line[1] == '.'   ? &message->notes
                           : line[1] == ':' ? &message->places
                           : is_previous    ? &message->previous
                                            : &message->comments;
        reel_bytes_print(kind, "#%s\n", line + 1 + (line[1] == '~'));
        return;
    }
    for (const char *flag = line + 1; *(flag += strspn(flag, ", \t"));) {
        int length = (int)strcspn(flag, ",");
        if (strncmp(flag, "fuzzy", strlen("fuzzy")) == 0)
            message->is_fuzzy = true;
        else
            reel_bytes_print(&message->flags, ", %.*s", length, flag);
        flag += length;
    }
}

static bool skip_word(const char **line, const char *word) {
    bool is_there = strncmp(*line, word, strlen(word)) == 0;
    *line += is_there ? strlen(word) : 0;
    return is_there;
}

static bool open_form(po_reader *reader, const char **line) {
    int form = 0;
    if (skip_word(line, "[")) {
        form = **line - '0';
        if (form < 0 || form >= CATALOG_MOST_FORMS || (*line)[1] != ']')
            return fail_at(reader, reader->line, "forms go from msgstr[0] to msgstr[7]");
        *line += 2;
    }
    reader->open = &reader->message.forms[form];
    reader->has_form = true;
    return (reader->has_text && reader->open->size == 0) ||
           fail_at(reader, reader->line, "this msgstr has no msgid of its own");
}

static bool read_line(po_reader *reader, const char *line) {
    line += strspn(line, " \t");
    bool is_obsolete = strncmp(line, "#~|", 3) != 0 && skip_word(&line, "#~");
    line += strspn(line, " \t");
    catalog_message *message = &reader->message;
    if (skip_word(&line, "msgstr"))
        return open_form(reader, &line) && read_quoted(reader, line);
    if (reader->has_text && skip_word(&line, "msgid_plural")) {
        reader->open = &message->plural;
    } else if (*line == '#' || strncmp(line, "msg", 3) == 0) {
        if ((reader->has_form || (reader->has_text && *line != '#')) && !finish_message(reader))
            return false;
        if (*line == '#') {
            read_comment(message, line);
            return true;
        }
        reader->message_line = reader->line;
        message->is_obsolete = is_obsolete;
        message->has_context |= skip_word(&line, "msgctxt");
        reader->has_text = skip_word(&line, "msgid");
        reader->open = reader->has_text ? &message->text : &message->context;
    }
    return read_quoted(reader, line);
}

// An editor may have saved it as UTF-8 whatever its header says, and that is seldom chance.
static bool decode(reel_bytes *file, const char *path, reel_error *error) {
    const char *named = strstr(text_of(file), "charset=");
    char charset[40] = "";
    if (named && sscanf(named, "charset=%39[A-Za-z0-9_-]", charset) == 1 &&
        strcasecmp(charset, "UTF-8") != 0 && !system_convert_text(file, "UTF-8") &&
        !system_convert_text(file, charset))
        return reel_fail(error, "%s: it is not in the charset %s that it names", path, charset);
    if (!reel_text_normalize(file))
        return reel_fail(error, "%s: out of memory", path);
    return strlen(text_of(file)) == file->size ||
           reel_fail(error, "%s: it holds a zero byte, so is not text", path);
}

bool catalog_load(catalog *self, const char *path, reel_error *error) {
    reel_bytes file;
    if (!reel_source_read_at_most((reel_source){0}, path, LARGEST_TEXT_FILE, &file, error))
        return false;
    po_reader reader = {self, path, error};
    bool is_good = decode(&file, path, error);
    for (char *line = file.size ? (char *)file.data : NULL, *end; is_good && line; line = end) {
        end = strchr(line, '\n');
        if (end)
            *end++ = '\0';
        reader.line++;
        is_good = read_line(&reader, line);
    }
    is_good = is_good && (!reader.open || finish_message(&reader));
    catalog_message_free(&reader.message);
    reel_bytes_free(&file);
    return is_good;
}
