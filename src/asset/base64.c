#include "base64.h"

#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool base64_decode(reel_bytes *bytes) {
    int8_t values[256];
    memset(values, -1, sizeof values);
    for (int i = 0; i < 64; i++)
        values[(uint8_t)digits[i]] = (int8_t)i;
    values['-'] = values['+'];
    values['_'] = values['/'];
    size_t size = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < bytes->size && bytes->data[i] != '='; i++) {
        uint8_t letter = bytes->data[i];
        if (letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r')
            continue;
        if (values[letter] < 0)
            return false;
        bits = bits << 6 | (uint8_t)values[letter];
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->data[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    bytes->size = size;
    return true;
}

void base64_append(reel_bytes *text, const reel_bytes *data) {
    for (size_t at = 0; at < data->size; at += 3) {
        size_t count = data->size - at < 3 ? data->size - at : 3;
        uint32_t bits = 0;
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)data->data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        reel_bytes_append(text, group, sizeof group);
    }
}
