// JSON is parsed into a tree that takes about a hundred bytes a value, so it is measured first.
#ifndef REEL_ASSET_JSON_LIMITS_H
#define REEL_ASSET_JSON_LIMITS_H

#include <stddef.h>

#include <reel/error.h>

enum {
    JSON_MOST_MIB = 256,
    JSON_MOST_VALUES = 1 << 22,
    JSON_MOST_DEPTH = 256
};

// Takes the text in any encoding. Errors do not name the file.
bool json_check_limits(const void *text, size_t size, reel_error *error);

#endif
