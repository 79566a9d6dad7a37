// Scripted input, played into controls.
#include "fuzz.h"

#include <reel/input_script.h>

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_input_script *script = reel_input_script_load(fuzz_write("a.input", data, size), error);
    if (!script)
        return false;
    reel_controls *controls = reel_controls_create(NULL);
    bool is_played = true;
    for (int tick = 0, count; is_played && tick < 8; tick++) {
        is_played = reel_input_script_play(script, tick, controls, error);
        reel_controls_advance(controls, 0.1f);
        const reel_input_event *events = reel_controls_take(controls, &count);
        for (int i = 0; i < count; i++)
            fuzz_expect(isfinite(events[i].value), "an event's value is finite");
    }
    reel_controls_destroy(controls);
    reel_input_script_destroy(script);
    return is_played;
}

const fuzz_target fuzz_input_script = {read_input};
