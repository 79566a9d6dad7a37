// Phrases, as saved games and other machines hand them over, and tables of translations.
#include "fuzz.h"

#include <reel/translation.h>

#include "asset/words/catalog.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_bytes text = {0}, shown = {0};
    reel_bytes_append(&text, data, size);
    reel_translation_apply(NULL, text_of(&text), size % 2, &shown);
    reel_bytes_free(&text);
    reel_bytes_free(&shown);
    catalog messages = {0};
    reel_csv *table = reel_csv_parse(CATALOG_TABLE, data, size, 0, error);
    bool is_read = table && catalog_read_table(&messages, table, "de", error);
    catalog_free(&messages);
    reel_csv_destroy(table);
    return is_read;
}

const fuzz_target fuzz_phrase = {read_input};
