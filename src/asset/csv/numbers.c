// Numbers as spreadsheets write them, with either decimal mark and with thousands in groups.
#include "asset/csv/csv.h"

#include <string.h>

#include <reel/unit.h>

enum {
    LONGEST_NUMBER = 60
};

// One way to read a cell. `suffix` is NULL if that way makes no sense.
typedef struct reading {
    double number;
    const char *suffix;
} reading;

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool is_space(uint32_t character) {
    return character == ' ' || character == 0xa0 || character == 0x202f || character == 0x2009;
}

static const char *skip_spaces(const char *text) {
    for (const char *next = text; is_space(reel_utf8_next(&next));)
        text = next;
    return text;
}

// Where three digits start, if `text` is at a mark that groups them; or else NULL.
static const char *next_group(const char *text, char decimal_mark) {
    uint32_t mark = reel_utf8_next(&text);
    bool groups = mark == (decimal_mark == '.' ? ',' : '.') || mark == '\'' || mark == 0x2019 ||
                  is_space(mark);
    return groups && strspn(text, "0123456789") == 3 ? text : NULL;
}

static reading read_with(const char *text, char decimal_mark) {
    char plain[LONGEST_NUMBER + 4] = "";
    int length = 0;
    text = skip_spaces(text);
    const char *unsigned_part = text;
    uint32_t sign = reel_utf8_next(&unsigned_part);
    if (sign == '-' || sign == '+' || sign == 0x2212) {
        plain[length++] = sign == '+' ? '+' : '-';
        text = unsigned_part;
    }
    size_t leading = strspn(text, "0123456789");
    bool may_group = leading >= 1 && leading <= 3 && text[0] != '0';
    for (; length < LONGEST_NUMBER; text++) {
        const char *group = may_group ? next_group(text, decimal_mark) : NULL;
        text = group ? group : text;
        bool is_exponent =
            (*text == 'e' || *text == 'E') && text[1] && strchr("+-0123456789", text[1]);
        if (!is_digit(*text) && *text != decimal_mark && !is_exponent)
            break;
        may_group &= is_digit(*text);
        plain[length++] = (char)(*text == decimal_mark ? '.' : *text);
        if (is_exponent)
            plain[length++] = *++text;
    }
    reading read = {0};
    const char *rest = reel_unit_split(plain, &read.number), *suffix = skip_spaces(text);
    if (rest && !*rest && *text != '.' && *text != ',' && !is_digit(*suffix))
        read.suffix = suffix;
    return read;
}

char csv_find_decimal_mark(const reel_csv *csv) {
    bool has_points = false, has_commas = false;
    for (int i = 0; i < csv->cell_count; i++) {
        const char *cell = (const char *)csv->strings.data + csv->cells[i];
        if (!strchr("+-0123456789", cell[0]) || !strpbrk(cell, ".,"))
            continue;
        bool takes_point = read_with(cell, '.').suffix, takes_comma = read_with(cell, ',').suffix;
        has_points |= takes_point && !takes_comma;
        has_commas |= takes_comma && !takes_point;
    }
    if (has_points != has_commas)
        return has_points ? '.' : ',';
    // Where the comma is the decimal mark, spreadsheets separate with something else.
    return !has_commas && csv->separator == ',' ? '.' : '\0';
}

bool reel_csv_number(const reel_csv *csv, int row, int column, double *number, const char **suffix,
                     reel_error *error) {
    const char *cell = reel_csv_text(csv, row, column);
    reading pointed = read_with(cell, '.'), other = read_with(cell, ',');
    bool is_ambiguous = pointed.suffix && other.suffix && pointed.number != other.number;
    if (is_ambiguous && !csv->decimal_mark)
        return reel_csv_fail(csv, row, column, error,
                             "'%s' could be %.10g or %.10g; add a zero to its decimals, or leave "
                             "out its grouping",
                             cell, pointed.number, other.number);
    reading read = !pointed.suffix || (is_ambiguous && csv->decimal_mark == ',') ? other : pointed;
    if (!read.suffix || (!suffix && read.suffix[0]))
        return reel_csv_fail(csv, row, column, error, "'%s' is not a number", cell);
    *number = read.number;
    if (suffix)
        *suffix = read.suffix;
    return true;
}
