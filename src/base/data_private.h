// The inside of a data document.
#ifndef REEL_DATA_PRIVATE_H
#define REEL_DATA_PRIVATE_H

#include <reel/data.h>

struct reel_data {
    char *file;
    reel_bytes text;
    reel_bytes strings;       // What the tokens say, each with an ending zero.
    reel_data_entry *entries; // The root is first.
    reel_data_value *values;
    int entry_count, value_count;
    bool has_crlf;
};

// Gives `data` the contents of `fresh`, which it frees.
void data_adopt(reel_data *data, reel_data *fresh);

// Whether a file can set the field.
bool data_can_hold(const reel_field *field);

#endif
