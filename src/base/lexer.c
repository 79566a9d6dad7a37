// The one lexer of the data syntax, and the way back from values to text.
#include <reel/data.h>

#include <math.h>
#include <string.h>

#include "base/internal.h"
#include "base/system.h"

#define DIGITS "0123456789"

static const char escape_letters[] = "\"\\nrt";
static const char escaped_characters[] = "\"\\\n\r\t";

static uint32_t peek(const char *text) {
    return reel_utf8_next(&text);
}

static void advance(reel_lexer *lexer) {
    if (reel_utf8_next(&lexer->text) == '\n') {
        lexer->lines_read++;
        lexer->columns_read = 0;
    } else {
        lexer->columns_read++;
    }
}

static reel_token token_here(const reel_lexer *lexer) {
    return (reel_token){
        .start = lexer->text, .line = lexer->lines_read + 1, .column = lexer->columns_read + 1};
}

static bool fail_at(const reel_lexer *lexer, reel_token place, const char *cause,
                    reel_error *error) {
    return reel_fail(error, "%s:%d:%d: %s", lexer->file, place.line, place.column, cause);
}

// Text that is pasted from a web page brings no-break and zero-width spaces along.
static bool is_space(uint32_t character) {
    return (character > 0 && character <= ' ' && character != '\n') || character == 0xa0 ||
           (character >= 0x2000 && character <= 0x200b) || character == 0x202f ||
           character == 0x3000 || character == 0xfeff;
}

static bool is_curly_quote(uint32_t character) {
    return character >= 0x2018 && character <= 0x201f;
}

static bool is_letter_or_digit(uint32_t character) {
    if (character >= 0x80) {
        return !is_space(character) && !is_curly_quote(character);
    }
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

static bool starts_comment(const char *text) {
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

static bool starts_word(const reel_lexer *lexer) {
    const char *text = lexer->text;
    text += !lexer->is_code && (text[0] == '-' || text[0] == '+' || text[0] == '#');
    return text[0] == '.' || is_letter_or_digit(peek(text));
}

static bool continues_word(const reel_lexer *lexer) {
    const char *text = lexer->text;
    if (lexer->is_code && text[0] != '.') {
        return is_letter_or_digit(peek(text)) ||
               (text[0] == ':' && (text[1] == ':' || text[-1] == ':'));
    }
    return is_letter_or_digit(peek(text)) ||
           (text[0] && strchr(".:/-+", text[0]) && !starts_comment(text));
}

static bool skip_spaces(reel_lexer *lexer, reel_error *error) {
    for (;;) {
        const char *end = lexer->text + 1;
        if (starts_comment(lexer->text) && lexer->text[1] == '/') {
            end = lexer->text + strcspn(lexer->text, "\n");
        } else if (starts_comment(lexer->text)) {
            end = strstr(lexer->text + 2, "*/");
            if (!end) {
                return fail_at(lexer, token_here(lexer), "this comment has no closing */", error);
            }
            end += 2;
        } else if (!is_space(peek(lexer->text))) {
            return true;
        }
        while (lexer->text < end) {
            advance(lexer);
        }
    }
}

static bool starts_escape(const char *text) {
    return text[0] == '\\' && text[1] != '\0' && strchr(escape_letters, text[1]);
}

static bool read_string(reel_lexer *lexer, reel_token *token, reel_error *error) {
    token->kind = REEL_TOKEN_KIND_STRING;
    advance(lexer);
    while (lexer->text[0] != '"') {
        if (lexer->text[0] == '\0' || lexer->text[0] == '\n') {
            return fail_at(lexer, *token, "this text has no closing quote", error);
        }
        if (starts_escape(lexer->text)) {
            advance(lexer);
        } else if (lexer->text[0] == '\\' && !lexer->is_code) {
            return fail_at(lexer, token_here(lexer), "write a backslash as \\\\, and paths with /",
                           error);
        }
        advance(lexer);
    }
    advance(lexer);
    return true;
}

static bool is_number(const char *text, const char *end) {
    text += text[0] == '-' || text[0] == '+';
    size_t digits = strspn(text, DIGITS);
    text += digits;
    if (text[0] == '.') {
        size_t decimals = strspn(text + 1, DIGITS);
        digits += decimals;
        text += 1 + decimals;
    }
    if (text[0] == 'e' || text[0] == 'E') {
        text += 1 + (text[1] == '-' || text[1] == '+');
        digits = strspn(text, DIGITS) > 0 ? digits : 0;
        text += strspn(text, DIGITS);
    }
    return digits > 0 && text == end;
}

static bool read_word(reel_lexer *lexer, reel_token *token, reel_error *error) {
    do {
        advance(lexer);
    } while (continues_word(lexer));
    if (!is_number(token->start, lexer->text)) {
        token->kind = REEL_TOKEN_KIND_WORD;
        return true;
    }
    token->kind = REEL_TOKEN_KIND_NUMBER;
    token->number = system_parse_number(token->start);
    return isfinite(token->number) || fail_at(lexer, *token, "this number is too large", error);
}

bool reel_lexer_next(reel_lexer *lexer, reel_token *token, reel_error *error) {
    if (!skip_spaces(lexer, error)) {
        return false;
    }
    *token = token_here(lexer);
    uint32_t first = peek(lexer->text);
    bool is_read = true;
    if (first == '"') {
        is_read = read_string(lexer, token, error);
    } else if (is_curly_quote(first) || first == '\'') {
        is_read = fail_at(lexer, *token, "put text in straight double quotes: \"text\"", error);
    } else if (starts_word(lexer)) {
        is_read = read_word(lexer, token, error);
    } else if (first != '\0') {
        token->kind = first == '\n' ? REEL_TOKEN_KIND_NEWLINE : REEL_TOKEN_KIND_SYMBOL;
        advance(lexer);
    }
    token->length = (int)(lexer->text - token->start);
    return is_read;
}

void reel_token_append(const reel_token *token, reel_bytes *bytes) {
    if (token->kind != REEL_TOKEN_KIND_STRING) {
        reel_bytes_append(bytes, token->start, (size_t)token->length);
        return;
    }
    reel_bytes_extend(bytes, 0);
    for (const char *next = token->start + 1; next < token->start + token->length - 1; next++) {
        const char *character = next;
        if (starts_escape(next)) {
            character = escaped_characters + (strchr(escape_letters, *++next) - escape_letters);
        }
        reel_bytes_append(bytes, character, 1);
    }
}

void reel_data_print_text(reel_bytes *bytes, const char *text) {
    reel_bytes_append(bytes, "\"", 1);
    for (; *text; text++) {
        const char *special = strchr(escaped_characters, *text);
        if (special) {
            reel_bytes_print(bytes, "\\%c", escape_letters[special - escaped_characters]);
        } else {
            reel_bytes_append(bytes, text, 1);
        }
    }
    reel_bytes_append(bytes, "\"", 1);
}

void reel_data_print_number(reel_bytes *bytes, double number, bool single) {
    char text[40] = "";
    // Fewer than six digits would write 100 as 1e+02.
    for (int digits = 6; digits <= 17; digits++) {
        bytes->failed |= !system_print_number(text, sizeof text, digits, number);
        double back = system_parse_number(text);
        if (single ? (float)back == (float)number : back == number) {
            break;
        }
    }
    reel_bytes_append(bytes, text, strlen(text));
}
