#include "mutate.h"

#include <ctype.h>

typedef struct span {
    size_t start, end;
} span;

static int pick(reel_rng *rng, size_t count) {
    return (int)reel_rng_int(rng, 0, (int64_t)count - 1);
}

static const char *edge_number(reel_rng *rng) {
    static const char *const numbers[] = {
        "0",     "0",          "1",       "-1",         "2",           "3",     "7",    "0.5",
        "-0.5",  "0.001",      "1e-9",    "1e-30",      "1e-44",       "33",    "255",  "1000",
        "-1000", "65536",      "1000000", "2147483647", "-2147483648", "1e9",   "1e12", "1e19",
        "-1e19", "4294967295", "3e38",    "-3e38",      "1e300",       "-1e300"};
    return numbers[pick(rng, REEL_COUNT(numbers))];
}

static void print_number(reel_bytes *text, reel_rng *rng, const reel_field *field) {
    double limit = pick(rng, 2) ? field->low : field->high;
    if (field->has_range && isfinite(limit) && pick(rng, 3))
        reel_bytes_print(text, " %.10g", limit);
    else
        reel_bytes_print(text, " %s", edge_number(rng));
}

static void print_value(reel_bytes *text, reel_rng *rng, const reel_field *field) {
    static const char *const words[] = {"\"\"", "a", "a.png", "a.glb", "a.scene", "Wave", "Tip"};
    if (field->type == REEL_FIELD_TYPE_BOOL) {
        reel_bytes_print(text, " true");
    } else if (field->type == REEL_FIELD_TYPE_TEXT || field->type == REEL_FIELD_TYPE_CHARS) {
        reel_bytes_print(text, " %s", words[pick(rng, REEL_COUNT(words))]);
    } else if (field->type == REEL_FIELD_TYPE_ENUM) {
        size_t count = 0;
        while (field->choices[count].name)
            count++;
        reel_bytes_print(text, " %s", field->choices[pick(rng, count)].name);
    } else {
        int count = reel_field_float_count(field);
        do
            print_number(text, rng, field);
        while (--count > 0);
    }
}

static void print_entry(reel_bytes *text, reel_rng *rng, const reel_fields *fields) {
    const reel_field *field = &fields->items[pick(rng, (size_t)fields->count)];
    reel_bytes_print(text, " %s", field->name);
    if (field->type == REEL_FIELD_TYPE_STRUCT) {
        reel_bytes_print(text, " {");
        for (int left = pick(rng, 4); left > 0; left--)
            print_entry(text, rng, field->fields);
        reel_bytes_print(text, " }");
    } else {
        bool is_list = field->form == REEL_FIELD_FORM_LIST || field->form == REEL_FIELD_FORM_ARRAY;
        for (int left = is_list ? 1 + pick(rng, 6) : 1; left > 0; left--)
            print_value(text, rng, field);
    }
    reel_bytes_print(text, ";");
}

static bool is_in_number(int byte) {
    return isdigit(byte) || byte == '.' || byte == '-';
}

static bool is_in_line(int byte) {
    return byte != '\n';
}

static bool is_in_word(int byte) {
    return isalnum(byte) || byte == '_';
}

// The first run of such bytes that reaches past a place picked at random.
static span find_span(reel_rng *rng, const uint8_t *data, size_t size, bool (*belongs)(int)) {
    size_t at = (size_t)pick(rng, size);
    while (at < size && !belongs(data[at]))
        at++;
    span found = {at, at};
    while (found.start > 0 && belongs(data[found.start - 1]))
        found.start--;
    while (found.end < size && belongs(data[found.end]))
        found.end++;
    return found;
}

// Just inside a block, or at the start of a line.
static span find_gap(reel_rng *rng, const uint8_t *data, size_t size) {
    size_t at = (size_t)pick(rng, size);
    while (at > 0 && data[at - 1] != '{' && data[at - 1] != '\n')
        at--;
    return (span){at, at};
}

static void append_span(reel_bytes *text, const uint8_t *data, span part) {
    reel_bytes_append(text, data + part.start, part.end - part.start);
}

void fuzz_mutate(const fuzz_target *target, reel_rng *rng, const uint8_t *data, size_t size,
                 reel_bytes *changed) {
    if (size == 0)
        return;
    size_t kinds = 0;
    while (kinds < REEL_COUNT(target->fields) && target->fields[kinds])
        kinds++;
    reel_bytes text = {0};
    span replaced;
    int choice = pick(rng, kinds > 0 ? 12 : 6);
    if (choice < 3) {
        replaced = find_span(rng, data, size, is_in_number);
        reel_bytes_print(&text, "%s", edge_number(rng));
    } else if (choice == 3) {
        replaced = find_span(rng, data, size, is_in_line);
    } else if (choice == 4) {
        replaced = find_span(rng, data, size, is_in_word);
        append_span(&text, data, find_span(rng, data, size, is_in_word));
    } else if (choice == 5) {
        span line = find_span(rng, data, size, is_in_line);
        replaced = find_gap(rng, data, size);
        for (int left = pick(rng, 4) ? 1 : pick(rng, 70); left > 0; left--) {
            append_span(&text, data, line);
            reel_bytes_print(&text, "\n");
        }
    } else {
        replaced = find_gap(rng, data, size);
        print_entry(&text, rng, target->fields[pick(rng, kinds)]);
    }
    append_span(changed, data, (span){0, replaced.start});
    reel_bytes_append(changed, text.data, text.size);
    append_span(changed, data, (span){replaced.end, size});
    reel_bytes_free(&text);
}
