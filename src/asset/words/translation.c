// Finds a language's files, and looks messages up in them.
#include "asset/words/translation.h"
#include "asset/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

// A language such as pt-BR is looked for as pt_BR, and then as pt.
typedef struct language_names {
    char names[2][32];
    int count;
} language_names;

static language_names names_of(const char *language) {
    language_names found;
    snprintf(found.names[0], sizeof found.names[0], "%s", language);
    for (char *hyphen; (hyphen = strchr(found.names[0], '-'));)
        *hyphen = '_';
    snprintf(found.names[1], sizeof found.names[1], "%.*s", (int)strcspn(language, "_-"), language);
    found.count = strcmp(found.names[0], found.names[1]) ? 2 : 1;
    return found;
}

static bool find_file(const char *folder, const char *name, const char *ending,
                      char found[REEL_PATH_SIZE]) {
    char path[REEL_PATH_SIZE];
    int length = snprintf(path, sizeof path, REEL_LANGUAGE_FOLDER "/%s%s", name, ending);
    return length < (int)sizeof path && reel_folder_find(folder, path, found, NULL) &&
           reel_file_exists(found);
}

static bool load_layers(reel_translation *self, const char *folder, const char *language,
                        reel_error *error) {
    char path[REEL_PATH_SIZE];
    if (self->is_pseudo)
        return !find_file(folder, CATALOG_TEMPLATE, "", path) ||
               catalog_load(&self->layers[0], path, error);
    language_names wanted = names_of(language);
    for (int i = 0; i < wanted.count; i++)
        if (find_file(folder, wanted.names[i], ".po", path) &&
            !catalog_load(&self->layers[i], path, error))
            return false;
    if (!find_file(folder, CATALOG_TABLE, "", path))
        return true;
    reel_csv *table = reel_csv_load((reel_source){0}, path, 0, error);
    bool is_read = table != NULL;
    for (int i = 0; is_read && i < wanted.count; i++)
        is_read = catalog_read_table(&self->layers[2 + i], table, wanted.names[i], error);
    reel_csv_destroy(table);
    return is_read;
}

reel_translation *reel_translation_load(const char *folder, const char *language,
                                        reel_error *error) {
    reel_translation *self = calloc(1, sizeof *self);
    if (!self) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    self->is_pseudo = strcmp(language, REEL_PSEUDO_LANGUAGE) == 0;
    if (!load_layers(self, folder, language, error)) {
        reel_translation_destroy(self);
        return NULL;
    }
    const char *usual = plural_rule_of_language(language);
    for (int i = 0; i < TRANSLATION_LAYERS; i++) {
        const char *own = plural_rule_of_catalog(&self->layers[i]);
        self->rules[i] = own ? own : usual ? usual : PLURAL_RULE_OF_ENGLISH;
    }
    return self;
}

void reel_translation_destroy(reel_translation *translation) {
    for (int i = 0; translation && i < TRANSLATION_LAYERS; i++)
        catalog_free(&translation->layers[i]);
    free(translation);
}

uint64_t reel_translation_stamp(const char *folder, const char *language) {
    language_names wanted = names_of(language);
    const char *const files[][2] = {{wanted.names[0], ".po"},
                                    {wanted.names[1], ".po"},
                                    {CATALOG_TABLE, ""},
                                    {CATALOG_TEMPLATE, ""}};
    char path[REEL_PATH_SIZE];
    uint64_t stamp = 0;
    for (int i = 0; i < REEL_COUNT(files); i++)
        if (find_file(folder, files[i][0], files[i][1], path))
            stamp = reel_hash_number(stamp, reel_file_stamp(path));
    return stamp;
}

bool reel_translation_find_sound(const char *folder, const char *language, const char *sound,
                                 char found[REEL_PATH_SIZE]) {
    language_names wanted = names_of(language);
    char ending[REEL_PATH_SIZE];
    snprintf(ending, sizeof ending, "/%s", sound);
    return find_file(folder, wanted.names[0], ending, found) ||
           find_file(folder, wanted.names[1], ending, found);
}

const char *translation_find(const reel_translation *self, const char *context, const char *text,
                             const uint64_t *count) {
    for (int i = 0; self && *text && i < TRANSLATION_LAYERS; i++) {
        const catalog_message *message = catalog_find(&self->layers[i], context, text);
        if (!message || message->is_fuzzy || message->is_obsolete)
            continue;
        int form = count ? plural_form(self->rules[i], *count) : 0;
        if (form >= 0 && message->forms[form].size > 0)
            return text_of(&message->forms[form]);
    }
    return NULL;
}
