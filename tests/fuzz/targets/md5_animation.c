// MD5 animations.
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    return fuzz_read_model("a.md5anim", data, size, error);
}

const fuzz_target fuzz_md5_animation = {read_input};
