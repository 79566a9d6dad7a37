// `.po` files and their rules for plurals. What is read is written, and must read back.
// Seeds: *.po *.pot
#include "fuzz.h"

#include <reel/translation.h>

#include "asset/words/catalog.h"
#include "asset/words/phrase.h"

static void translate_all(const catalog *messages) {
    reel_translation *translation = reel_translation_load(fuzz_folder(), "de", NULL);
    reel_bytes phrase = {0}, shown = {0};
    for (int i = 0; translation && i < messages->count; i++) {
        const catalog_message *message = &messages->messages[i];
        phrase.size = shown.size = 0;
        reel_bytes_print(
            &phrase,
            PHRASE_START "%s" PHRASE_FIELD "%s" PHRASE_FIELD "%s" PHRASE_FIELD "%d" PHRASE_END,
            text_of(&message->context), text_of(&message->text), text_of(&message->plural), i);
        reel_translation_apply(translation, text_of(&phrase), false, &shown);
    }
    reel_bytes_free(&phrase);
    reel_bytes_free(&shown);
    reel_translation_destroy(translation);
}

static void write_and_read_back(const catalog *messages) {
    reel_bytes file = {0};
    reel_error error;
    catalog again = {0};
    catalog_write(messages, &file);
    bool is_read = catalog_load(&again, fuzz_write("again.po", text_of(&file), file.size), &error);
    fuzz_expect(is_read, error.message);
    fuzz_expect(again.count == messages->count, "a catalog that is written keeps its messages");
    catalog_free(&again);
    reel_bytes_free(&file);
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    catalog messages = {0};
    bool is_read = catalog_load(&messages, fuzz_write("languages/de.po", data, size), error);
    if (is_read) {
        translate_all(&messages);
        write_and_read_back(&messages);
    }
    catalog_free(&messages);
    return is_read;
}

const fuzz_target fuzz_catalog = {read_input};
