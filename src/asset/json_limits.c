#include "asset/json_limits.h"

bool json_check_limits(const void *text, size_t size, reel_error *error) {
    if (size > (size_t)JSON_MOST_MIB << 20)
        return reel_fail(error, "its JSON is larger than %d MiB", JSON_MOST_MIB);
    int values = 0, depth = 0;
    bool is_quoted = false, is_escaped = false;
    for (const char *at = text, *end = at + size; at < end; at++) {
        // The other half of a letter in UTF-16.
        if (*at == 0)
            continue;
        if (is_quoted) {
            is_quoted = is_escaped || *at != '"';
            is_escaped = !is_escaped && *at == '\\';
            continue;
        }
        bool opens = *at == '{' || *at == '[';
        is_quoted = *at == '"';
        depth += opens - (*at == '}' || *at == ']');
        values += opens || *at == ',';
        if (depth > JSON_MOST_DEPTH)
            return reel_fail(error, "its JSON nests more than %d deep", JSON_MOST_DEPTH);
        if (values > JSON_MOST_VALUES)
            return reel_fail(error, "its JSON has more than %d values", JSON_MOST_VALUES);
    }
    return true;
}
