// Writes gettext's .po files.
#include "asset/words/catalog.h"

#include <stdio.h>
#include <string.h>

// A text of several lines gets a line of the file for each.
static void write_text(reel_bytes *file, const char *prefix, const char *keyword,
                       const reel_bytes *value) {
    const char *text = text_of(value), *line_end = strchr(text, '\n');
    reel_bytes_print(file, "%s%s \"", prefix, keyword);
    if (line_end && line_end[1])
        reel_bytes_print(file, "\"\n%s\"", prefix);
    for (; *text; text++) {
        static const char values[] = "\n\t\r\\\"", names[] = "ntr\\\"";
        const char *special = strchr(values, *text);
        if (special)
            reel_bytes_print(file, "\\%c", names[special - values]);
        else
            reel_bytes_append(file, text, 1);
        if (*text == '\n' && text[1])
            reel_bytes_print(file, "\"\n%s\"", prefix);
    }
    reel_bytes_print(file, "\"\n");
    file->failed |= value->failed;
}

static void write_comments(reel_bytes *file, const catalog_message *message) {
    reel_bytes_print(file, "%s%s%s", text_of(&message->comments), text_of(&message->notes),
                     text_of(&message->places));
    if (message->is_fuzzy || message->flags.size)
        reel_bytes_print(file, "#%s%s\n", message->is_fuzzy ? ", fuzzy" : "",
                         text_of(&message->flags));
    for (const char *line = text_of(&message->previous); *line; line = strchr(line, '\n') + 1)
        reel_bytes_print(file, "#%s%.*s", message->is_obsolete ? "~" : "", (int)strcspn(line, "\n"),
                         line + 1);
}

static void write_message(reel_bytes *file, const catalog_message *message, int form_count) {
    const char *prefix = message->is_obsolete ? "#~ " : "";
    if (file->size)
        reel_bytes_print(file, "\n");
    write_comments(file, message);
    if (message->has_context)
        write_text(file, prefix, "msgctxt", &message->context);
    write_text(file, prefix, "msgid", &message->text);
    if (message->plural.size == 0) {
        write_text(file, prefix, "msgstr", &message->forms[0]);
        return;
    }
    write_text(file, prefix, "msgid_plural", &message->plural);
    for (int form = form_count; form < CATALOG_MOST_FORMS; form++)
        form_count = message->forms[form].size ? form + 1 : form_count;
    for (int form = 0; form < form_count; form++) {
        char keyword[32];
        snprintf(keyword, sizeof keyword, "msgstr[%d]", form);
        write_text(file, prefix, keyword, &message->forms[form]);
    }
}

void catalog_write(const catalog *self, reel_bytes *file) {
    const char *rule = plural_rule_of_catalog(self);
    for (int i = 0; i < self->count; i++)
        write_message(file, &self->messages[i], rule ? plural_form_count(rule) : 2);
}
