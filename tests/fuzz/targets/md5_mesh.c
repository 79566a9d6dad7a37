// MD5 meshes.
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    return fuzz_read_model("a.md5mesh", data, size, error);
}

const fuzz_target fuzz_md5_mesh = {read_input};
