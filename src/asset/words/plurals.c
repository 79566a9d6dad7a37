// Plural rules: C expressions in `n` that give the form for a count.
#include "asset/words/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 100
};

#define FEW "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20)"

static const struct {
    const char *languages, *rule;
} rules[] = {
    {" pt_BR fr fa hi tl ", "nplurals=2; plural=(n > 1);"},
    {" ja ko zh vi th id ms ", "nplurals=1; plural=0;"},
    {" en de nl sv da no nb nn fi et es it pt ca gl eu el bg hu tr he eo af sq ",
     PLURAL_RULE_OF_ENGLISH},
    {" ru uk be sr hr bs ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : " FEW " ? 1 : 2);"},
    {" pl ", "nplurals=3; plural=(n==1 ? 0 : " FEW " ? 1 : 2);"},
    {" cs sk ", "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"},
    {" ro ", "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"},
    {" lt ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
             "n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);"},
    {" lv ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2);"},
    {" sl ", "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"},
    {" ar ", "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : "
             "n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);"},
};

const char *plural_rule_of_language(const char *language) {
    char whole[40], general[40];
    snprintf(whole, sizeof whole, " %s ", language);
    snprintf(general, sizeof general, " %.*s ", (int)strcspn(language, "_-"), language);
    for (int i = 0; i < REEL_COUNT(rules); i++)
        if (strstr(rules[i].languages, whole) || strstr(rules[i].languages, general))
            return rules[i].rule;
    return NULL;
}

const char *plural_rule_of_catalog(const catalog *self) {
    const catalog_message *header = catalog_find(self, NULL, "");
    const char *rule = header ? strstr(text_of(&header->forms[0]), "nplurals") : NULL;
    // This is what gettext leaves for the translator to fill in.
    const char *blank = "nplurals=INTEGER";
    return rule && strncmp(rule, blank, strlen(blank)) != 0 ? rule : NULL;
}

typedef struct rule_reader {
    const char *next;
    uint64_t count;
    int depth;
    bool failed;
} rule_reader;

static bool accept(rule_reader *reader, const char *symbol) {
    reader->next += strspn(reader->next, " \t");
    if (reader->failed || strncmp(reader->next, symbol, strlen(symbol)) != 0)
        return false;
    reader->next += strlen(symbol);
    return true;
}

static uint64_t read_choice(rule_reader *reader);

static uint64_t read_value(rule_reader *reader) {
    int negations = 0;
    while (accept(reader, "!"))
        negations++;
    uint64_t value = reader->count;
    if (accept(reader, "(")) {
        value = read_choice(reader);
        reader->failed |= !accept(reader, ")");
    } else if (!accept(reader, "n")) {
        char *end;
        value = strtoull(reader->next, &end, 10);
        reader->failed |= end == reader->next;
        reader->next = end;
    }
    return negations ? (value != 0) != (negations % 2) : value;
}

static uint64_t operate(const char *symbol, uint64_t left, uint64_t right) {
    bool or_equal = symbol[1] == '=' && left == right;
    switch (symbol[0]) {
    case '|':
        return left || right;
    case '&':
        return left && right;
    case '=':
        return left == right;
    case '!':
        return left != right;
    case '<':
        return left < right || or_equal;
    case '>':
        return left > right || or_equal;
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
        return right ? left / right : 0;
    default:
        return right ? left % right : 0;
    }
}

static uint64_t read_operations(rule_reader *reader, int level) {
    // From the loosest to the tightest.
    static const char *const levels[][5] = {
        {"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}};
    if (level == REEL_COUNT(levels))
        return read_value(reader);
    uint64_t value = read_operations(reader, level + 1);
    for (;;) {
        const char *const *symbol = levels[level];
        while (*symbol && !accept(reader, *symbol))
            symbol++;
        if (!*symbol)
            return value;
        value = operate(*symbol, value, read_operations(reader, level + 1));
    }
}

static uint64_t read_choice(rule_reader *reader) {
    reader->failed |= ++reader->depth > MOST_DEPTH;
    uint64_t value = read_operations(reader, 0);
    if (accept(reader, "?")) {
        uint64_t if_so = read_choice(reader);
        reader->failed |= !accept(reader, ":");
        uint64_t if_not = read_choice(reader);
        value = value ? if_so : if_not;
    }
    reader->depth--;
    return value;
}

static int read_form_count(rule_reader *reader) {
    uint64_t count = accept(reader, "nplurals") && accept(reader, "=") ? read_value(reader) : 0;
    return count <= CATALOG_MOST_FORMS ? (int)count : 0;
}

int plural_form_count(const char *rule) {
    return read_form_count(&(rule_reader){rule});
}

int plural_form(const char *rule, uint64_t count) {
    rule_reader reader = {rule, count};
    int form_count = read_form_count(&reader);
    if (!accept(&reader, ";") || !accept(&reader, "plural") || !accept(&reader, "="))
        return -1;
    uint64_t form = read_choice(&reader);
    bool is_whole = !reader.failed && strchr(";\n", *reader.next);
    return is_whole && form < (uint64_t)form_count ? (int)form : -1;
}
