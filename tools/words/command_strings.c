// `reel strings`: brings a game's .po files up to date, and exchanges them with a CSV table.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/translation.h>

#include "../tool.h"
#include "words.h"

typedef struct strings_options {
    const char *add, *export_to, *import_from;
} strings_options;

// The template's name is empty.
typedef struct language_file {
    char name[32], path[REEL_PATH_SIZE];
    catalog merged;
} language_file;

typedef struct strings_job {
    char folder[REEL_PATH_SIZE];
    catalog found;
    reel_csv *imported;
    language_file *languages;
    int count, capacity;
} strings_job;

static bool add_language(strings_job *job, const char *name, const char *file, reel_error *error) {
    for (int i = 0; i < job->count; i++)
        if (strcmp(job->languages[i].name, name) == 0)
            return true;
    if (!REEL_RESERVE(NULL, job->languages, job->capacity, job->count + 1))
        return reel_fail(error, "out of memory");
    language_file *added = &job->languages[job->count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    return words_join_path(added->path, job->folder, file, error);
}

static bool add_new_languages(strings_job *job, const char *list, reel_error *error) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (char name[32], file[40]; screenplay_next_item(&list, name, sizeof name);) {
        for (char *hyphen; (hyphen = strchr(name, '-'));)
            *hyphen = '_';
        size_t length = strcspn(name, "_");
        for (size_t i = 0; i < length; i++)
            name[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] | 32 : name[i]);
        if (name[strspn(name, letters)] || length < 2 || length > 3)
            return reel_fail(error, "'%s' is not the code of a language, such as de or pt_BR",
                             name);
        snprintf(file, sizeof file, "%s.po", name);
        if (!add_language(job, name, file, error))
            return false;
    }
    return true;
}

static bool find_languages(strings_job *job, reel_error *error) {
    path_list files = {0};
    bool is_good = add_language(job, "", CATALOG_TEMPLATE, error) &&
                   words_list_files(&files, job->folder, error);
    for (int i = 0; is_good && i < files.count; i++) {
        const char *file = files.paths[i];
        char name[32];
        if (!reel_path_has_extension(file, ".po") || strchr(file, '/'))
            continue;
        snprintf(name, sizeof name, "%.*s", (int)(strlen(file) - strlen(".po")), file);
        is_good = add_language(job, name, file, error);
    }
    words_free_paths(&files);
    return is_good;
}

static bool merge_language(strings_job *job, language_file *language, reel_error *error) {
    catalog old = {0};
    bool is_template = !*language->name;
    bool is_good = (!reel_file_exists(language->path) || is_template ||
                    catalog_load(&old, language->path, error)) &&
                   (!job->imported || is_template ||
                    catalog_read_table(&old, job->imported, language->name, error)) &&
                   (words_merge(&language->merged, &old, &job->found, language->name) ||
                    reel_fail(error, "%s: out of memory", language->path));
    catalog_free(&old);
    return is_good;
}

static bool save_language(const language_file *language, reel_error *error) {
    reel_bytes file = {0};
    catalog_write(&language->merged, &file);
    bool is_saved = file.failed ? reel_fail(error, "%s: out of memory", language->path)
                                : reel_file_write(language->path, file.data, file.size, error);
    reel_bytes_free(&file);
    catalog_counts counts = words_count_messages(&language->merged);
    if (is_saved && *language->name)
        printf("%s: %d translated, %d to check, %d untranslated, %d obsolete\n", language->name,
               counts.translated, counts.fuzzy, counts.messages - counts.translated - counts.fuzzy,
               counts.obsolete);
    else if (is_saved)
        printf("%d messages\n", counts.messages);
    return is_saved;
}

// A translation that is still to be checked is left out, or it would come back as checked.
static void write_row(reel_csv_writer *table, const strings_job *job, int index, int form) {
    const catalog_message *found = &job->found.messages[index];
    reel_csv_write_text(table, text_of(&found->context));
    reel_csv_write_text(table, text_of(&found->text));
    reel_csv_write_text(table, text_of(&found->plural));
    reel_csv_write_number(table, form, false);
    for (int i = 1; i < job->count; i++) {
        const catalog_message *message = &job->languages[i].merged.messages[index + 1];
        reel_csv_write_text(table, message->is_fuzzy ? "" : text_of(&message->forms[form]));
    }
    reel_csv_end_row(table);
}

static bool export_table(const strings_job *job, const char *path, reel_error *error) {
    static const char *const headings[] = {"context", "text", "plural", "form"};
    reel_csv_writer table = {0};
    int most_forms = 1;
    for (int i = 0; i < REEL_COUNT(headings); i++)
        reel_csv_write_text(&table, headings[i]);
    for (int i = 1; i < job->count; i++) {
        int forms = plural_form_count(plural_rule_of_catalog(&job->languages[i].merged));
        most_forms = forms > most_forms ? forms : most_forms;
        reel_csv_write_text(&table, job->languages[i].name);
    }
    reel_csv_end_row(&table);
    for (int i = 0; i < job->found.count; i++)
        for (int form = 0; form < (job->found.messages[i].plural.size ? most_forms : 1); form++)
            write_row(&table, job, i, form);
    bool is_saved = reel_csv_save(&table, path, error);
    reel_bytes_free(&table.text);
    return is_saved;
}

static bool open_import(strings_job *job, const char *path, reel_error *error) {
    if (!(job->imported = reel_csv_load((reel_source){0}, path, 0, error)))
        return false;
    for (int i = 1, header; i < job->count; i++)
        if (catalog_table_column(job->imported, job->languages[i].name, &header) >= 0)
            return true;
    return reel_fail(error, "%s: no column is headed with one of the game's languages; see --add",
                     path);
}

// Nothing is written until everything has been read.
static bool update(strings_job *job, const tool_options *options, reel_error *error) {
    const strings_options *own = options->own;
    if (!reel_folder_exists(options->path))
        return reel_fail(error, "%s: is not a folder", options->path);
    if (!words_join_path(job->folder, options->path, REEL_LANGUAGE_FOLDER, error) ||
        !words_extract(&job->found, options->path, error) || !find_languages(job, error) ||
        (own->add && !add_new_languages(job, own->add, error)) ||
        (own->import_from && !open_import(job, own->import_from, error)))
        return false;
    for (int i = 0; i < job->count; i++)
        if (!merge_language(job, &job->languages[i], error))
            return false;
    for (int i = 0; i < job->count; i++)
        if (!save_language(&job->languages[i], error))
            return false;
    return !own->export_to || export_table(job, own->export_to, error);
}

static int run_strings(const tool_options *options) {
    strings_job job = {0};
    reel_error error;
    bool is_done = update(&job, options, &error);
    for (int i = 0; i < job.count; i++)
        catalog_free(&job.languages[i].merged);
    free(job.languages);
    catalog_free(&job.found);
    reel_csv_destroy(job.imported);
    return is_done ? TOOL_DONE : tool_fail(&error);
}

const tool_command command_strings = {
    .name = "strings",
    .operand = "DIR",
    .summary = "Merges a game's text into its .po files",
    .flags = " ",
    .run = run_strings,
    .own_flags =
        (const tool_flag[]){
            {"--add", "de,pt_BR", FLAG_TEXT, offsetof(strings_options, add), "begins languages"},
            {"--export", "F.csv", FLAG_TEXT, offsetof(strings_options, export_to),
             "writes all languages as one table"},
            {"--import", "F.csv", FLAG_TEXT, offsetof(strings_options, import_from),
             "takes the translations of such a table"},
            {0}},
    .own_defaults = &(const strings_options){0},
    .own_size = sizeof(strings_options),
};
