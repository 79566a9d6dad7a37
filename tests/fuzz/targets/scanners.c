// The scanners of Lua, C and data files that find `@tune` marks and text to translate.
// Seeds: examples/t*/main.lua
#include "fuzz.h"

#include "script/tuned_source.h"
#include "words/scan.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    tuned_list tuned = {0};
    tuned_source_scan(text, size, &tuned);
    for (int i = 0; i < tuned.count; i++)
        fuzz_expect(tuned.items[i].start <= tuned.items[i].end && tuned.items[i].end <= size,
                    "a literal lies in the text");
    free(tuned.items);
    for (source_kind kind = SOURCE_LUA; kind <= SOURCE_DATA; kind++) {
        source_scan scan = {0};
        source_scan_text(&scan, kind, text);
        for (int i = 0; i < scan.comment_count; i++)
            fuzz_touch(scan.comments[i].start, (size_t)scan.comments[i].length);
        source_scan_free(&scan);
    }
    free(text);
    return tuned.count > 0 || reel_fail(error, "nothing is marked for tuning");
}

const fuzz_target fuzz_scanners = {read_input};
