// Brings a catalog up to date with a game's text. No translation is ever dropped.
#include <stdio.h>
#include <string.h>

#include "words.h"

catalog_counts words_count_messages(const catalog *self) {
    catalog_counts counts = {0};
    for (int i = 0; i < self->count; i++) {
        const catalog_message *message = &self->messages[i];
        counts.obsolete += message->is_obsolete;
        if (message->is_obsolete || catalog_is_header(message))
            continue;
        counts.messages++;
        counts.translated += catalog_is_translated(message);
        counts.fuzzy += message->is_fuzzy;
        counts.plural += message->plural.size > 0;
    }
    return counts;
}

// Adds a field that the header lacks; with `replaces`, also one that it has.
static void set_field(reel_bytes *header, const char *name, const char *value, bool replaces) {
    const char *text = text_of(header), *start = strstr(text, name);
    if (start && !replaces)
        return;
    start = start ? start : text + strlen(text);
    const char *end = start + strcspn(start, "\n");
    reel_bytes changed = {0};
    reel_bytes_print(&changed, "%.*s%s%s %s\n%s", (int)(start - text), text,
                     start > text && start[-1] != '\n' ? "\n" : "", name, value,
                     end + (*end == '\n'));
    reel_bytes_free(header);
    *header = changed;
}

static void complete_header(catalog *merged, const char *language) {
    const char *rule = plural_rule_of_language(language);
    bool has_rule = plural_rule_of_catalog(merged) != NULL;
    reel_bytes *header = &merged->messages[0].forms[0];
    set_field(header, "Project-Id-Version:", "game", false);
    set_field(header, "PO-Revision-Date:", "", false);
    set_field(header, "Last-Translator:", "", false);
    set_field(header, "Language-Team:", "", false);
    set_field(header, "Language:", language, false);
    set_field(header, "MIME-Version:", "1.0", false);
    set_field(header, "Content-Type:", "text/plain; charset=UTF-8", true);
    set_field(header, "Content-Transfer-Encoding:", "8bit", false);
    if (has_rule)
        return;
    set_field(header, "Plural-Forms:", rule ? rule : PLURAL_RULE_OF_ENGLISH, true);
    if (!rule && *language)
        fprintf(stderr,
                "%s.po: the plural rule of this language is not known; check Plural-Forms\n",
                language);
}

// The old one keeps its text, by which it is found, and is left with nothing else.
static catalog_message *move_message(catalog *merged, const catalog_message *named,
                                     catalog_message *old) {
    catalog_message *added = catalog_add(merged, catalog_context(named), text_of(&named->text));
    if (!added || !old)
        return added;
    catalog_message blank = *added;
    *added = *old;
    *old = blank;
    return added;
}

// A message that is no longer plural has room for one form, so the others become comments.
static void change_plural(catalog_message *message, const char *plural) {
    message->is_fuzzy |= catalog_has_any_form(message);
    catalog_set_text(&message->plural, plural);
    for (int form = 1; !*plural && form < CATALOG_MOST_FORMS; form++) {
        for (const char *line = text_of(&message->forms[form]); *line;) {
            int length = (int)strcspn(line, "\n");
            reel_bytes_print(&message->comments, "# msgstr[%d] was: %.*s\n", form, length, line);
            line += length + (line[length] == '\n');
        }
        message->forms[form].size = 0;
    }
}

static bool has_same_ends(const reel_bytes *text, const reel_bytes *form) {
    return !form->size || !text->size ||
           ((text->data[0] == '\n') == (form->data[0] == '\n') &&
            (text->data[text->size - 1] == '\n') == (form->data[form->size - 1] == '\n'));
}

// What gettext would refuse is marked for the translator instead.
static bool is_doubtful(const catalog_message *message, int form_count) {
    for (int form = 0; form < CATALOG_MOST_FORMS; form++)
        if (!has_same_ends(&message->text, &message->forms[form]) ||
            (form >= form_count && message->forms[form].size))
            return true;
    return false;
}

// A translator has translated or misspelt the name of a value, which players would then see.
static void warn_of_strange_values(const catalog_message *message, const char *language) {
    const char *text = text_of(&message->text), *plural = text_of(&message->plural);
    for (int form = 0; form < CATALOG_MOST_FORMS && strchr(text, '{'); form++) {
        for (const char *at = text_of(&message->forms[form]); (at = strchr(at, '{'));) {
            int length = 2 + (int)strcspn(at + 1, "{}");
            char value[64];
            snprintf(value, sizeof value, "%.*s", length, at);
            if (at[length - 1] == '}' && !strstr(text, value) && !strstr(plural, value) &&
                !(*plural && strcmp(value, "{n}") == 0))
                fprintf(stderr, "%s.po: the translation of \"%s\" has %s, which that text lacks\n",
                        language, text, value);
            at += at[1] == '{' ? 2 : 1;
        }
    }
}

static bool merge_message(catalog *merged, catalog *old, const catalog_message *found) {
    catalog_message *message = move_message(
        merged, found, catalog_find(old, catalog_context(found), text_of(&found->text)));
    if (!message)
        return false;
    message->is_obsolete = false;
    catalog_set_text(&message->places, text_of(&found->places));
    catalog_set_text(&message->notes, text_of(&found->notes));
    if (strcmp(text_of(&message->plural), text_of(&found->plural)) != 0)
        change_plural(message, text_of(&found->plural));
    message->is_fuzzy |= is_doubtful(message, plural_form_count(plural_rule_of_catalog(merged)));
    return true;
}

bool words_merge(catalog *merged, catalog *old, const catalog *found, const char *language) {
    catalog_message *header =
        move_message(merged, &(catalog_message){0}, catalog_find(old, NULL, ""));
    if (!header)
        return false;
    header->is_obsolete = false;
    complete_header(merged, language);
    if (!plural_rule_of_catalog(merged))
        return false;
    for (int i = 0; i < found->count; i++)
        if (!merge_message(merged, old, &found->messages[i]))
            return false;
    for (int i = 0; i < merged->count; i++)
        warn_of_strange_values(&merged->messages[i], language);
    for (int i = 0; i < old->count; i++) {
        catalog_message *gone = &old->messages[i];
        if (!catalog_has_any_form(gone) && !gone->comments.size)
            continue;
        catalog_message *kept = move_message(merged, gone, gone);
        if (!kept)
            return false;
        kept->is_obsolete = true;
        kept->places.size = kept->notes.size = 0;
    }
    return true;
}
