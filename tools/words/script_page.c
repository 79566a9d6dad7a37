// An actor's script as one page of HTML, laid out as a play, with no code in it and nothing
// fetched.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "words.h"

static const char style[] =
    "body{font:13pt/1.45 'Courier Prime','Courier New',monospace;color:#111;background:#fff;"
    "max-width:42em;margin:2em auto;padding:0 1em}\n"
    "h1,header p{text-align:center}\n"
    "h2{font-size:1em;text-transform:uppercase;border-bottom:1px solid;margin-top:2.5em;"
    "break-after:avoid}\n"
    "article{margin:1em 0;padding:.3em 1em;border-left:4px solid #111;break-inside:avoid}\n"
    "article.context{color:#666;border-color:transparent;font-size:.9em}\n"
    "h3{font-size:1em;margin:0;text-align:center;text-transform:uppercase}\n"
    "article p{margin:0 14%;white-space:pre-wrap}\n"
    "article .direction{text-align:center;font-style:italic}\n"
    "small{display:block;color:#666}\n"
    "hr{border:0;border-top:1px dotted #999;width:20%}\n";

const char *words_actor(const screenplay_line *line) {
    return line->cells[*line->cells[COLUMN_ACTOR] ? COLUMN_ACTOR : COLUMN_CHARACTER];
}

void words_cast_actors(screenplay *play) {
    for (int i = 0; i < play->line_count; i++) {
        const char *const *cast = play->lines[i].cells;
        for (int other = 0; *cast[COLUMN_ACTOR] && other < play->line_count; other++) {
            const char **cells = play->lines[other].cells;
            if (!*cells[COLUMN_ACTOR] &&
                !strcasecmp(cells[COLUMN_CHARACTER], cast[COLUMN_CHARACTER]))
                cells[COLUMN_ACTOR] = cast[COLUMN_ACTOR];
        }
    }
}

int words_count_words(const char *text) {
    int count = 0;
    for (; *(text += strspn(text, " \t\n")); text += strcspn(text, " \t\n"))
        count++;
    return count;
}

static void write_letter(reel_bytes *page, char letter) {
    if (strchr("<>&\"'", letter))
        reel_bytes_print(page, "&#%d;", letter);
    else
        reel_bytes_append(page, &letter, 1);
}

static void write_text(reel_bytes *page, const char *before, const char *text, const char *after) {
    if (!*text)
        return;
    reel_bytes_print(page, "%s", before);
    for (; *text; text++)
        write_letter(page, *text);
    reel_bytes_print(page, "%s", after);
}

static void change_emphasis(reel_bytes *page, int from, int to) {
    static const char tags[] = "biu";
    for (int bit = 2; bit >= 0; bit--)
        if (from & 1 << bit)
            reel_bytes_print(page, "</%c>", tags[bit]);
    for (int bit = 0; bit <= 2; bit++)
        if (to & 1 << bit)
            reel_bytes_print(page, "<%c>", tags[bit]);
}

static void write_speech(reel_bytes *page, const screenplay_line *line) {
    const char *text = line->cells[COLUMN_LINE];
    int emphasis = 0;
    reel_bytes_print(page, "<p class='speech' dir='auto'>");
    for (size_t i = 0; text[i]; i++) {
        if (line->emphasis && line->emphasis[i] != emphasis) {
            change_emphasis(page, emphasis, line->emphasis[i]);
            emphasis = line->emphasis[i];
        }
        write_letter(page, text[i]);
    }
    change_emphasis(page, emphasis, 0);
    reel_bytes_print(page, "</p>\n");
}

static void write_line(reel_bytes *page, const screenplay_line *line, bool is_own) {
    reel_bytes_print(page, "<article class='%s'><small>", is_own ? "own" : "context");
    write_text(page, "", line->cells[COLUMN_ID], " ");
    write_text(page, "· ", is_own ? line->cells[COLUMN_FILE] : "", "");
    reel_bytes_print(page, "</small>\n");
    write_text(page, "<h3>", line->cells[COLUMN_CHARACTER], "</h3>\n");
    write_text(page, "<p class='direction'>(", line->cells[COLUMN_DIRECTION], ")</p>\n");
    write_speech(page, line);
    reel_bytes_print(page, "</article>\n");
}

typedef struct script {
    const screenplay *play;
    const char *actor, *level;
    // For each line: 0 for the actor's own, or how many lines away from one it is.
    int *distances;
} script;

static bool is_own(const script *self, const screenplay_line *line) {
    return *line->cells[COLUMN_LINE] && strcasecmp(words_actor(line), self->actor) == 0 &&
           (!self->level || strcasecmp(line->cells[COLUMN_LEVEL], self->level) == 0);
}

// Context follows the choices and jumps of a conversation, and not the order of its rows.
static void spread_context(script *self, int distance) {
    const screenplay *play = self->play;
    for (int i = 0; i < play->line_count; i++) {
        const screenplay_line *next[SCREENPLAY_MOST_CHOICES];
        for (int left = screenplay_next(play, &play->lines[i], next, NULL); left > 0; left--) {
            int *before = &self->distances[i],
                *after = &self->distances[next[left - 1] - play->lines];
            if (*before == distance - 1 && *after > distance)
                *after = distance;
            if (*after == distance - 1 && *before > distance)
                *before = distance;
        }
    }
}

static void write_lines(reel_bytes *page, const script *self, int context) {
    const screenplay_line *last = NULL;
    for (int i = 0; i < self->play->line_count; i++) {
        const screenplay_line *line = &self->play->lines[i];
        if (self->distances[i] > context || !*line->cells[COLUMN_LINE])
            continue;
        if (!last || last->conversation != line->conversation) {
            reel_bytes_print(page, "<h2>");
            write_text(page, "", line->cells[COLUMN_LEVEL], " · ");
            write_text(page, "", line->cells[COLUMN_CONVERSATION], "");
            reel_bytes_print(page, "</h2>\n");
        } else if (last + 1 != line) {
            reel_bytes_print(page, "<hr>\n");
        }
        write_line(page, line, self->distances[i] == 0);
        last = line;
    }
}

void words_write_script(reel_bytes *page, const screenplay *play, const char *actor,
                        const char *level, int context) {
    script self = {play, actor, level, calloc((size_t)play->line_count + 1, sizeof(int))};
    page->failed |= !self.distances;
    if (!self.distances)
        return;
    int lines = 0, words = 0;
    for (int i = 0; i < play->line_count; i++) {
        bool is_said = is_own(&self, &play->lines[i]);
        self.distances[i] = is_said ? 0 : context + 1;
        lines += is_said;
        words += is_said ? words_count_words(play->lines[i].cells[COLUMN_LINE]) : 0;
    }
    for (int distance = 1; distance <= context; distance++)
        spread_context(&self, distance);
    reel_bytes_print(page, "<!DOCTYPE html>\n<html><head><meta charset='utf-8'>\n");
    write_text(page, "<title>", actor, "</title>\n");
    reel_bytes_print(page, "<style>\n%s</style></head><body>\n<header>", style);
    write_text(page, "<h1>", actor, "</h1>");
    reel_bytes_print(page, "<p>Lines: %d. Words: %d.</p></header>\n", lines, words);
    write_lines(page, &self, context);
    reel_bytes_print(page, "</body></html>\n");
    free(self.distances);
}
