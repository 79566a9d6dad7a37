// `reel dialogue`: checks, searches and counts a dialogue sheet, and prints actors' scripts.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "../tool.h"
#include "words.h"

typedef struct dialogue_options {
    const char *search, *actor, *level, *scripts, *export_to;
    int context;
    bool count;
} dialogue_options;

typedef struct actor_count {
    const char *name;
    int lines, words;
} actor_count;

typedef struct actor_list {
    actor_count *items;
    int count, capacity;
} actor_list;

// The capitals of Latin-1, Greek and Cyrillic.
static uint32_t lower(uint32_t letter) {
    bool is_capital = (letter >= 'A' && letter <= 'Z') || (letter >= 0xc0 && letter <= 0xde) ||
                      (letter >= 0x391 && letter <= 0x3a9) || (letter >= 0x410 && letter <= 0x42f);
    return is_capital ? letter + 32 : letter;
}

static bool contains(const char *text, const char *wanted) {
    for (;; reel_utf8_next(&text)) {
        const char *at = text, *rest = wanted;
        bool is_same = true;
        while (is_same && *rest)
            is_same = *at && lower(reel_utf8_next(&at)) == lower(reel_utf8_next(&rest));
        if (is_same || !*text)
            return is_same;
    }
}

static bool is_selected(const screenplay_line *line, const dialogue_options *own) {
    bool is_found = !own->search;
    for (int column = 0; !is_found && column < COLUMN_COUNT; column++)
        is_found = contains(line->cells[column], own->search);
    return is_found && *line->cells[COLUMN_LINE] &&
           (!own->level || strcasecmp(line->cells[COLUMN_LEVEL], own->level) == 0) &&
           (!own->actor || strcasecmp(words_actor(line), own->actor) == 0 ||
            strcasecmp(line->cells[COLUMN_CHARACTER], own->actor) == 0);
}

// Names the flag that fits no line at all, if there is one.
static bool fail_to_match(const screenplay *play, const dialogue_options *own, reel_error *error) {
    reel_suggestion level = {.wanted = own->level}, actor = {.wanted = own->actor};
    bool has_level = !own->level, has_actor = !own->actor;
    for (int i = 0; i < play->line_count; i++) {
        const screenplay_line *line = &play->lines[i];
        has_level |= is_selected(line, &(dialogue_options){.level = own->level});
        has_actor |= is_selected(line, &(dialogue_options){.actor = own->actor});
        if (!has_level)
            reel_suggestion_offer(&level, line->cells[COLUMN_LEVEL]);
        if (!has_actor) {
            reel_suggestion_offer(&actor, words_actor(line));
            reel_suggestion_offer(&actor, line->cells[COLUMN_CHARACTER]);
        }
    }
    if (!has_level)
        return reel_fail(error, "no line has the level '%s'%s", own->level, level.hint);
    if (!has_actor)
        return reel_fail(error, "no line has the actor or character '%s'%s", own->actor,
                         actor.hint);
    return reel_fail(error, "no line matches");
}

static bool count_actors(actor_list *actors, const screenplay *play, const dialogue_options *own,
                         reel_error *error) {
    for (int i = 0; i < play->line_count; i++) {
        const screenplay_line *line = &play->lines[i];
        if (!is_selected(line, own))
            continue;
        int at = 0;
        while (at < actors->count && strcasecmp(actors->items[at].name, words_actor(line)) != 0)
            at++;
        if (!REEL_RESERVE(NULL, actors->items, actors->capacity, at + 1))
            return reel_fail(error, "out of memory");
        if (at == actors->count)
            actors->items[actors->count++].name = words_actor(line);
        actors->items[at].lines++;
        actors->items[at].words += words_count_words(line->cells[COLUMN_LINE]);
    }
    return actors->count > 0 || fail_to_match(play, own, error);
}

static void print_counts(const actor_list *actors) {
    actor_count total = {"in all"};
    puts("  lines   words  actor");
    for (int i = 0; i <= actors->count; i++) {
        actor_count actor = i < actors->count ? actors->items[i] : total;
        printf("%7d %7d  %s\n", actor.lines, actor.words, *actor.name ? actor.name : "(nobody)");
        total.lines += actor.lines;
        total.words += actor.words;
    }
}

static void print_lines(const screenplay *play, const dialogue_options *own) {
    for (int i = 0; i < play->line_count; i++) {
        const char *const *cells = play->lines[i].cells;
        reel_error found;
        if (!is_selected(&play->lines[i], own))
            continue;
        screenplay_fail(&play->lines[i], &found, "%s %s", cells[COLUMN_CONVERSATION],
                        cells[COLUMN_ID]);
        printf("%s, %s: %s\n", found.message, cells[COLUMN_CHARACTER], cells[COLUMN_LINE]);
    }
}

static bool export_lines(const screenplay *play, const dialogue_options *own, reel_error *error) {
    reel_csv_writer table = {0};
    for (int column = 0; column < COLUMN_COUNT; column++)
        reel_csv_write_text(&table, screenplay_column_name(column));
    reel_csv_end_row(&table);
    for (int i = 0; i < play->line_count; i++) {
        if (!is_selected(&play->lines[i], own))
            continue;
        for (int column = 0; column < COLUMN_COUNT; column++)
            reel_csv_write_text(&table, play->lines[i].cells[column]);
        reel_csv_end_row(&table);
    }
    bool is_saved = reel_csv_save(&table, own->export_to, error);
    reel_bytes_free(&table.text);
    return is_saved;
}

// A name that had to be changed gets a number, so that two never share a file.
static void script_name(reel_bytes *name, const char *actor, int index) {
    bool is_changed = !*actor;
    for (const char *letter = actor; *letter; letter++) {
        if (name->size >= 100 && (*letter & 0xc0) != 0x80) {
            is_changed = true;
            break;
        }
        bool is_unsafe = strchr("/\\:*?\"<>|~\n\t", *letter) || (letter == actor && *letter == '.');
        reel_bytes_append(name, is_unsafe ? "_" : letter, 1);
        is_changed |= is_unsafe;
    }
    if (is_changed)
        reel_bytes_print(name, "~%d", index + 1);
    reel_bytes_print(name, ".html");
}

static bool save_scripts(const screenplay *play, const actor_list *actors,
                         const dialogue_options *own, reel_error *error) {
    bool is_saved = true;
    for (int i = 0; is_saved && i < actors->count; i++) {
        reel_bytes name = {0}, page = {0};
        char path[REEL_PATH_SIZE];
        script_name(&name, actors->items[i].name, i);
        words_write_script(&page, play, actors->items[i].name, own->level, own->context);
        is_saved = (!(name.failed || page.failed) || reel_fail(error, "out of memory")) &&
                   words_join_path(path, own->scripts, text_of(&name), error) &&
                   reel_file_write(path, page.data, page.size, error);
        if (is_saved)
            puts(path);
        reel_bytes_free(&name);
        reel_bytes_free(&page);
    }
    return is_saved;
}

static bool check(const screenplay *play, const char *path, reel_error *error) {
    char columns[REEL_PATH_SIZE];
    screenplay_columns_path(path, columns);
    if (*play->unread)
        fprintf(stderr, "%s: passed over %s; %s can say what a column holds\n", path,
                play->unread + strlen(", "), columns);
    int problems = words_check_sheet(play, path, error);
    if (problems == 0)
        printf("%d lines in %d conversations, and no problems\n", play->line_count,
               play->conversation_count);
    return problems == 0 ||
           (problems > 0 && reel_fail(error, "%d problem%s", problems, problems == 1 ? "" : "s"));
}

static bool report(screenplay *play, const tool_options *options, reel_error *error) {
    const dialogue_options *own = options->own;
    bool has_output = own->count || own->scripts || own->export_to;
    if (!has_output && !own->search && !own->actor && !own->level)
        return check(play, options->path, error);
    words_cast_actors(play);
    actor_list actors = {0};
    bool is_done = count_actors(&actors, play, own, error) &&
                   (!own->scripts || save_scripts(play, &actors, own, error)) &&
                   (!own->export_to || export_lines(play, own, error));
    if (is_done && own->count)
        print_counts(&actors);
    if (!has_output)
        print_lines(play, own);
    free(actors.items);
    return is_done;
}

static bool is_same_file(const char *first, const char *second) {
    char one[REEL_PATH_SIZE], other[REEL_PATH_SIZE];
    return reel_path_absolute(first, one, NULL) && reel_path_absolute(second, other, NULL) &&
           strcmp(one, other) == 0;
}

static int run_dialogue(const tool_options *options) {
    const dialogue_options *own = options->own;
    if (own->export_to && is_same_file(own->export_to, options->path)) {
        fputs("reel dialogue: --export would overwrite the sheet itself\n", stderr);
        return TOOL_USAGE;
    }
    screenplay play = {0};
    reel_error error;
    bool is_done = words_load_sheet(&play, options->path, &error) && report(&play, options, &error);
    screenplay_free(&play);
    return is_done ? TOOL_DONE : tool_fail(&error);
}

#define OPTION(name) offsetof(dialogue_options, name)

const tool_command command_dialogue = {
    .name = "dialogue",
    .operand = "SHEET",
    .summary = "Checks, searches or prints a sheet of dialogue",
    .flags = " ",
    .run = run_dialogue,
    .own_flags =
        (const tool_flag[]){
            {"--search", "TEXT", FLAG_TEXT, OPTION(search), "only lines with this in a cell"},
            {"--actor", "NAME", FLAG_TEXT, OPTION(actor), "only this actor's or character's"},
            {"--level", "NAME", FLAG_TEXT, OPTION(level), "only this level's"},
            {"--count", "", FLAG_SWITCH, OPTION(count), "counts lines and words by actor"},
            {"--scripts", "DIR", FLAG_TEXT, OPTION(scripts), "writes each actor's script as HTML"},
            {"--context", "N", FLAG_INTEGER, OPTION(context),
             "the lines before and after theirs; 1 unless given", 0, 100},
            {"--export", "F.csv", FLAG_TEXT, OPTION(export_to), "writes the lines as CSV"},
            {0}},
    .own_defaults = &(const dialogue_options){.context = 1},
    .own_size = sizeof(dialogue_options),
};
