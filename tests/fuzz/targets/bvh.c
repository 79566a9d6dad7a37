// Motion capture. Seeds: *.bvh
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    return fuzz_read_model("a.bvh", data, size, error);
}

const fuzz_target fuzz_bvh = {read_input};
