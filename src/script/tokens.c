#include "tokens.h"

#include <string.h>

#define DIGITS "0123456789"
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

bool token_is(token word, const char *words) {
    for (const char *end; (end = strchr(words, ' ')); words = end + 1) {
        if ((size_t)(end - words) == word.length && memcmp(words, word.start, word.length) == 0)
            return true;
    }
    return false;
}

// The end of the `[==[ ... ]==]` that starts here, or NULL if none does.
static const char *skip_long_bracket(const char *at, const char *end) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; at < end; at++) {
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    }
    return end;
}

static const char *skip_blanks(const char *at, const char *end) {
    for (at += strspn(at, " \t\n\r\f\v"); at[0] == '-' && at[1] == '-';) {
        const char *after = skip_long_bracket(at + 2, end);
        after = after ? after : memchr(at, '\n', end - at);
        at = after ? after + strspn(after, " \t\n\r\f\v") : end;
    }
    return at;
}

// The end of the string or number that starts here, or NULL if none does.
static const char *skip_literal(const char *at, const char *end) {
    if (*at == '"' || *at == '\'') {
        char quote = *at++;
        while (at < end && *at != quote)
            at += *at == '\\' && at + 1 < end ? 2 : 1;
        return at < end ? at + 1 : end;
    }
    // The sign of an exponent passes for an operator, which ends no statement either.
    if (strspn(at + (*at == '.'), DIGITS))
        return at + strspn(at, NAME_LETTERS ".");
    return skip_long_bracket(at, end);
}

token token_read(const char *at, const char *end) {
    at = skip_blanks(at, end);
    if (at >= end)
        return (token){TOKEN_END, end, 0};
    const char *after = skip_literal(at, end);
    if (after)
        return (token){TOKEN_LITERAL, at, after - at};
    token word = {TOKEN_NAME, at, strspn(at, NAME_LETTERS)};
    if (token_is(word, "and break do else elseif end false for function goto if in local nil not "
                       "or repeat return then true until while "))
        word.kind = TOKEN_KEYWORD;
    if (word.length)
        return word;
    bool is_pair = at + 1 < end && token_is((token){TOKEN_SYMBOL, at, 2}, "== ~= <= >= :: .. ");
    return (token){TOKEN_SYMBOL, at, strncmp(at, "...", 3) == 0 ? 3 : is_pair ? 2 : 1};
}

void scan_advance(scanner *scan) {
    scan->previous = scan->current;
    scan->current = token_read(scan->current.start + scan->current.length, scan->end);
}

bool scan_accept(scanner *scan, const char *words) {
    bool matches = token_is(scan->current, words);
    if (matches)
        scan_advance(scan);
    return matches;
}
