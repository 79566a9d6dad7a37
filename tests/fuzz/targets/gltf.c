// glTF, as text or binary. Seeds: *.gltf *.glb
#include "fuzz.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    return fuzz_read_model("a.gltf", data, size, error);
}

const fuzz_target fuzz_gltf = {read_input};
