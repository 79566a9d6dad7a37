// Translations in a CSV table: a row for each message or plural form, a column for each language.
#include "asset/words/catalog.h"

enum {
    // Titles may stand above the header, but a translation further down is not a heading.
    MOST_TITLE_ROWS = 10
};

// Some tools leave the heading of the keys blank. -1 if the row has no such heading.
static int find_text_column(const reel_csv *table, int row) {
    static const char *const names[] = {"text", "msgid", "key", "keys"};
    for (int i = 0; i < REEL_COUNT(names); i++)
        if (reel_csv_find_column(table, row, names[i]) >= 0)
            return reel_csv_find_column(table, row, names[i]);
    return *reel_csv_text(table, row, 0) || !*reel_csv_text(table, row, 1) ? -1 : 0;
}

static int find_header(const reel_csv *table) {
    int first = -1;
    for (int row = 0; row < MOST_TITLE_ROWS; row++) {
        if (reel_csv_column_count(table, row) < 2)
            continue;
        if (find_text_column(table, row) >= 0)
            return row;
        first = first < 0 ? row : first;
    }
    return first;
}

int catalog_table_column(const reel_csv *table, const char *language, int *header) {
    *header = find_header(table);
    return reel_csv_find_column(table, *header, language);
}

bool catalog_read_table(catalog *self, const reel_csv *table, const char *language,
                        reel_error *error) {
    int header, column = catalog_table_column(table, language, &header);
    int texts = find_text_column(table, header);
    texts = texts < 0 ? 0 : texts;
    int contexts = reel_csv_find_column(table, header, "context");
    int plurals = reel_csv_find_column(table, header, "plural");
    int forms = reel_csv_find_column(table, header, "form");
    for (int row = header + 1; row < reel_csv_row_count(table); row++) {
        const char *text = reel_csv_text(table, row, texts);
        const char *context = reel_csv_text(table, row, contexts);
        const char *translated = reel_csv_text(table, row, column);
        if (!*text || !*translated)
            continue;
        double form = 0;
        if (*reel_csv_text(table, row, forms) &&
            !reel_csv_number(table, row, forms, &form, NULL, error))
            return false;
        if (!(form >= 0 && form < CATALOG_MOST_FORMS) || form != (int)form)
            return reel_csv_fail(table, row, forms, error, "a form is a number from 0 to 7");
        catalog_message *message = catalog_add(self, *context ? context : NULL, text);
        if (!message)
            return reel_csv_fail(table, row, column, error, "out of memory");
        if (plurals >= 0)
            catalog_set_text(&message->plural, reel_csv_text(table, row, plurals));
        catalog_set_text(&message->forms[(int)form], translated);
        message->is_fuzzy = false;
    }
    return true;
}
