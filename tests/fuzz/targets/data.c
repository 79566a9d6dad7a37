// The data syntax: reading it, and changing an entry. Seeds: *.reel *.mixer *.track *.car
#include "fuzz.h"

static void change(reel_data *document, const char *path, const char *values) {
    if (!reel_data_set(document, path, values, NULL))
        return;
    fuzz_expect(!values || reel_data_find(document, path), "an entry that was set is there");
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_data *document = reel_data_parse("a.reel", data, size, error);
    if (!document)
        return false;
    for (const reel_data_entry *entry = reel_data_root(document)->first; entry; entry = entry->next)
        fuzz_touch_text(reel_data_unit(entry));
    change(document, "player 2 > action jump", "key:space \"x\"");
    change(document, "mass", "3");
    change(document, "title", NULL);
    reel_vehicle_def car = {.top_speed = 31};
    reel_fields_resolve(&reel_vehicle_def_fields, &car, NULL);
    reel_data_write(document, "", &reel_vehicle_def_fields, &car, NULL);
    reel_data_destroy(document);
    return true;
}

const fuzz_target fuzz_data = {read_input, .fields = {&reel_vehicle_def_fields}};
