#include "scanner.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/file_limits.h"

#define WORD_ENDS " \t\n\f\v(){}\""
#define LARGEST_NUMBER 1e15

reel_model *scanner_run(reel_source source, const char *path, void (*read)(scanner *in),
                        reel_error *error) {
    reel_bytes text = {0};
    if (!reel_source_read_at_most(source, path, LARGEST_ASSET_FILE, &text, error))
        return NULL;
    scanner in = {source, path, error, model_create(), model_create(), .line = 1};
    if (!in.model || !in.scratch || !reel_text_normalize(&text))
        scanner_fail(&in, "out of memory");
    in.next = text.data ? (const char *)text.data : "";
    in.end = in.next + strlen(in.next);
    if (!in.failed)
        read(&in);
    in.failed =
        in.failed || !(model_finish(in.model, error) || reel_fail_within(error, "%s", path));
    reel_bytes_free(&text);
    reel_model_destroy(in.scratch);
    return model_keep_if(in.model, !in.failed);
}

bool scanner_fail(scanner *in, const char *format, ...) {
    if (in->failed)
        return false;
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    in->failed = true;
    return reel_fail(in->error, "%s:%d: %s%s%s", in->path, in->line, in->subject,
                     in->subject[0] ? ": " : "", cause);
}

void scanner_about(scanner *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(in->subject, sizeof in->subject, format, arguments);
    va_end(arguments);
}

void *scanner_alloc(scanner *in, reel_model *owner, size_t count, size_t item_size) {
    void *memory = in->failed ? NULL : model_alloc(owner, count, item_size);
    if (!memory)
        scanner_fail(in, "out of memory");
    return memory;
}

bool scanner_has_more(scanner *in) {
    while (!in->failed) {
        if (in->next[0] == '/' && in->next[1] == '/')
            in->next += strcspn(in->next, "\n");
        if (!*in->next || (unsigned char)*in->next > ' ')
            return *in->next;
        // The end of the file counts as part of its last line.
        in->line += in->next[0] == '\n' && in->next[1];
        in->next++;
    }
    return false;
}

static size_t word_length(const scanner *in) {
    size_t length = strcspn(in->next, WORD_ENDS);
    return length ? length : 1;
}

bool scanner_accept(scanner *in, const char *word) {
    size_t length = strlen(word);
    bool is_there = scanner_has_more(in) && strncasecmp(in->next, word, length) == 0 &&
                    (word_length(in) == length || word[length - 1] == ':');
    in->next += is_there ? length : 0;
    return is_there;
}

bool scanner_unexpected(scanner *in, const char *wanted) {
    if (!scanner_has_more(in))
        return scanner_fail(in, "the file is cut off: expected %s", wanted);
    size_t length = word_length(in);
    return scanner_fail(in, "expected %s, not '%.*s'", wanted, length < 40 ? (int)length : 40,
                        in->next);
}

bool scanner_expect(scanner *in, const char *word) {
    if (scanner_accept(in, word))
        return true;
    char quoted[64];
    snprintf(quoted, sizeof quoted, "'%s'", word);
    return scanner_unexpected(in, quoted);
}

const char *scanner_name(scanner *in, bool whole_line) {
    if (!scanner_has_more(in) || strchr("(){}", *in->next)) {
        scanner_unexpected(in, "a name");
        return "";
    }
    bool is_quoted = *in->next == '"';
    const char *start = in->next + is_quoted;
    size_t length = strcspn(start, is_quoted ? "\"\n" : whole_line ? "{\n" : WORD_ENDS);
    if (is_quoted && start[length] != '"')
        scanner_fail(in, "a quote is not closed");
    in->next = start + length + (is_quoted && !in->failed);
    while (!is_quoted && length > 0 && (unsigned char)start[length - 1] <= ' ')
        length--;
    char *name = scanner_alloc(in, in->model, length + 1, 1);
    return name ? memcpy(name, start, length) : "";
}

// Adds digits to `value`, and returns how many there were.
static int read_digits(const char **text, double *value) {
    int count = 0;
    for (; **text >= '0' && **text <= '9'; (*text)++, count++)
        *value = *value * 10 + (**text - '0');
    return count;
}

static double read_sign(const char **text) {
    double sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+';
    return sign;
}

// The C library's reader follows the locale.
double scanner_number(scanner *in) {
    const char *text = scanner_has_more(in) ? in->next : "";
    double sign = read_sign(&text), value = 0, exponent = 0;
    int digits = read_digits(&text, &value), decimals = 0;
    if (*text == '.') {
        text++;
        decimals = read_digits(&text, &value);
    }
    if (*text == 'e' || *text == 'E') {
        text++;
        double exponent_sign = read_sign(&text);
        read_digits(&text, &exponent);
        exponent *= exponent_sign;
    }
    exponent -= decimals;
    double power = 1;
    for (int i = 0; i < 300 && i < fabs(exponent); i++)
        power *= 10;
    value = exponent < 0 ? value / power : value * power;
    if (digits + decimals == 0 || !strchr(WORD_ENDS, *text) || !(value < LARGEST_NUMBER))
        return scanner_unexpected(in, "a number");
    in->next = text;
    return sign * value;
}

int scanner_integer(scanner *in, const char *what, int low, int high) {
    double value = scanner_number(in);
    if (!in->failed && (value != floor(value) || value < low || value > high))
        scanner_fail(in, "%s must be a whole number from %d to %d, not %.10g", what, low, high,
                     value);
    return in->failed ? 0 : (int)value;
}

reel_vec3 scanner_vec3(scanner *in) {
    reel_vec3 vector;
    vector.x = (float)scanner_number(in);
    vector.y = (float)scanner_number(in);
    vector.z = (float)scanner_number(in);
    return vector;
}

int scanner_count(scanner *in, const char *what) {
    int count = scanner_integer(in, what, 0, INT32_MAX);
    if (count > (in->end - in->next) / 2)
        scanner_fail(in, "the file is cut off: it is too short for %s %d", what, count);
    return in->failed ? 0 : count;
}
