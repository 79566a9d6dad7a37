// Controls joined to an input state, as a running game has them.
#ifndef REEL_TEST_DESK_H
#define REEL_TEST_DESK_H

#include "testing.h"

#include <reel/controls.h>

typedef struct test_desk {
    reel_arena *arena;
    reel_controls *controls;
    reel_input_state *state;
} test_desk;

int desk_set_up(void **state);
int desk_tear_down(void **state);
#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, desk_set_up, desk_tear_down)

void desk_set(test_desk *desk, const char *control, float value);
void desk_set_pad(test_desk *desk, int pad, const char *control, float value);
void desk_tap(test_desk *desk, const char *control);
// Returns how many events the tick got.
int desk_tick(test_desk *desk);
reel_input_reading desk_read(const test_desk *desk, const char *name, int player);
const reel_input_player *desk_player(const test_desk *desk, int player);

void desk_expect_binding(const test_desk *desk, const char *action, int player,
                         const char *controls);

#endif
