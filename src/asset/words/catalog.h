// Catalogs: messages and their translations, as gettext's .po files and CSV tables hold them.
#ifndef REEL_ASSET_CATALOG_H
#define REEL_ASSET_CATALOG_H

#include <reel/csv.h>

#define CATALOG_TEMPLATE "strings.pot"
#define CATALOG_TABLE "strings.csv"

enum {
    CATALOG_MOST_FORMS = 8
};

// Read its parts with `text_of`. The header is the message with no text and no context.
typedef struct catalog_message {
    reel_bytes context, text, plural, forms[CATALOG_MOST_FORMS];
    // Whole lines of comment: the translator's, those of the source, where it is used, and what
    // its text was before.
    reel_bytes comments, notes, places, previous;
    // Those other than "fuzzy", each after ", ".
    reel_bytes flags;
    bool has_context, is_fuzzy, is_obsolete;
} catalog_message;

// It starts zeroed.
typedef struct catalog {
    catalog_message *messages;
    int count, capacity;
    // A hash table of indices plus 1.
    int *slots, slot_count;
} catalog;

static inline const char *text_of(const reel_bytes *bytes) {
    return bytes->size ? (const char *)bytes->data : "";
}

// catalog.c

// `context` is NULL if there is none. Messages move when one is added.
catalog_message *catalog_find(const catalog *self, const char *context, const char *text);
// Finds it or adds it; NULL if memory runs out.
catalog_message *catalog_add(catalog *self, const char *context, const char *text);
const char *catalog_context(const catalog_message *message);
bool catalog_is_header(const catalog_message *message);
bool catalog_has_any_form(const catalog_message *message);
bool catalog_is_translated(const catalog_message *message);
void catalog_set_text(reel_bytes *bytes, const char *text);
void catalog_message_free(catalog_message *message);
void catalog_free(catalog *self);

// po_read.c, po_write.c

// Fills an empty catalog, which the caller frees whatever happens.
bool catalog_load(catalog *self, const char *path, reel_error *error);
void catalog_write(const catalog *self, reel_bytes *file);

// table.c

// The column of a language, or -1. It also finds the header's row.
int catalog_table_column(const reel_csv *table, const char *language, int *header);
// Takes the translations that the table has for a language.
bool catalog_read_table(catalog *self, const reel_csv *table, const char *language,
                        reel_error *error);

// plurals.c

// What follows "Plural-Forms:" for a language, or NULL if it is not known.
const char *plural_rule_of_language(const char *language);
// That of the header, or NULL.
const char *plural_rule_of_catalog(const catalog *self);
// 0 if the rule is broken.
int plural_form_count(const char *rule);
// -1 if the rule is broken.
int plural_form(const char *rule, uint64_t count);

#define PLURAL_RULE_OF_ENGLISH "nplurals=2; plural=(n != 1);"

#endif
