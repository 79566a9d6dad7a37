// Cuts Lua's source into tokens. The text must end in a zero.
#ifndef REEL_SCRIPT_TOKENS_H
#define REEL_SCRIPT_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_LITERAL,
    TOKEN_SYMBOL,
} token_kind;

typedef struct token {
    token_kind kind;
    const char *start;
    size_t length;
} token;

typedef struct scanner {
    const char *text, *end;
    token previous, current;
} scanner;

// Whether the token is one of the words, each of which is followed by a space.
bool token_is(token word, const char *words);
token token_read(const char *at, const char *end);
void scan_advance(scanner *scan);
// Advances if the current token is one of the words.
bool scan_accept(scanner *scan, const char *words);

#endif
