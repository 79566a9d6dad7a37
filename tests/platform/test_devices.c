// A window's devices, on SDL's invisible driver and with its virtual gamepads.
#include "testing.h"

#include <stdlib.h>
#include <string.h>

#include <SDL.h>

#include <reel/window.h>

#define MAX_EVENTS 256

typedef struct bench {
    reel_window *window;
    reel_device_event events[MAX_EVENTS];
    int event_count;
    Uint16 low_motor, high_motor;
} bench;

// Keeps the graphics driver loaded: once it is gone, the leak checker takes its globals for leaks.
int dlclose(void *library) {
    (void)library;
    return 0;
}

static void poll_all(bench *test) {
    test->event_count = 0;
    for (int round = 0; round < 3; round++) {
        while (reel_window_poll(test->window, &test->events[test->event_count])) {
            assert_true(++test->event_count < MAX_EVENTS);
        }
    }
}

// The last value that the poll brought for a control or another kind of event; NAN if none.
static float polled(const bench *test, reel_device_event_kind kind, int pad, const char *control) {
    for (int index = test->event_count - 1; index >= 0; index--) {
        const reel_device_event *event = &test->events[index];
        if (event->kind == kind && event->pad == pad && strcmp(event->control, control) == 0) {
            return event->value;
        }
    }
    return NAN;
}

static float polled_control(const bench *test, int pad, const char *control) {
    return polled(test, REEL_DEVICE_EVENT_KIND_CONTROL, pad, control);
}

static void send(bench *test, SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    poll_all(test);
}

static void set_focus(bench *test, bool focused) {
    Uint8 change = focused ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST;
    send(test, (SDL_Event){.window = {SDL_WINDOWEVENT, .event = change}});
}

static int run_motors(void *context, Uint16 low, Uint16 high) {
    bench *test = context;
    test->low_motor = low;
    test->high_motor = high;
    return 0;
}

static SDL_Joystick *plug(bench *test) {
    SDL_VirtualJoystickDesc pad = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                   .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                   .naxes = SDL_CONTROLLER_AXIS_MAX,
                                   .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                   .userdata = test,
                                   .Rumble = run_motors};
    SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(SDL_JoystickAttachVirtualEx(&pad));
    poll_all(test);
    return SDL_JoystickFromInstanceID(instance);
}

static void unplug(bench *test, SDL_Joystick *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad)) {
            assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
        }
    }
    poll_all(test);
}

static int open_window(void **state) {
    bench *test = calloc(1, sizeof *test);
    assert_non_null(test);
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    // Hides any real pad: a virtual one has no vendor and no product.
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);
    reel_error error;
    test->window = reel_window_open(&(reel_window_def){.width = 64, .height = 48}, &error);
    if (!test->window) {
        fail_msg("%s", error.message);
    }
    set_focus(test, true);
    *state = test;
    return 0;
}

static int close_window(void **state) {
    bench *test = *state;
    reel_window_close(test->window);
    free(test);
    return 0;
}

#define WINDOW_TEST(test) cmocka_unit_test_setup_teardown(test, open_window, close_window)

static void every_button_and_axis_has_its_name(void **state) {
    bench *test = *state;
    SDL_Joystick *pad = plug(test);
    assert_near(polled(test, REEL_DEVICE_EVENT_KIND_PAD, 0, ""), 1, 0);
    const struct {
        int number;
        const char *name;
    } buttons[] = {{SDL_CONTROLLER_BUTTON_A, "pad:a"},
                   {SDL_CONTROLLER_BUTTON_Y, "pad:y"},
                   {SDL_CONTROLLER_BUTTON_START, "pad:start"},
                   {SDL_CONTROLLER_BUTTON_RIGHTSTICK, "pad:right_stick"},
                   {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "pad:left_bumper"},
                   {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "pad:right"}};
    for (int index = 0; index < REEL_COUNT(buttons); index++) {
        SDL_JoystickSetVirtualButton(pad, buttons[index].number, SDL_PRESSED);
        poll_all(test);
        assert_near(polled_control(test, 0, buttons[index].name), 1, 0);
    }
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MIN / 2);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    poll_all(test);
    assert_near(polled_control(test, 0, "pad:left_y"), 1, 0);
    assert_near(polled_control(test, 0, "pad:right_x"), -0.5, 1e-3);
    assert_near(polled_control(test, 0, "pad:right_trigger"), 1, 0);
}

static void pads_keep_their_places_and_a_fifth_waits(void **state) {
    bench *test = *state;
    SDL_Joystick *pads[REEL_MAX_PLAYERS];
    for (int pad = 0; pad < REEL_MAX_PLAYERS; pad++) {
        pads[pad] = plug(test);
        assert_near(polled(test, REEL_DEVICE_EVENT_KIND_PAD, pad, ""), 1, 0);
    }
    assert_null(plug(test));
    unplug(test, pads[1]);
    assert_near(polled(test, REEL_DEVICE_EVENT_KIND_PAD, 1, ""), 1, 0);
    unplug(test, pads[0]);
    assert_near(polled(test, REEL_DEVICE_EVENT_KIND_PAD, 0, ""), 0, 0);
    SDL_JoystickSetVirtualButton(pads[2], SDL_CONTROLLER_BUTTON_B, SDL_PRESSED);
    poll_all(test);
    assert_near(polled_control(test, 2, "pad:b"), 1, 0);
}

static void a_pad_is_silent_without_the_focus_and_caught_up_after(void **state) {
    bench *test = *state;
    SDL_Joystick *pad = plug(test);
    set_focus(test, false);
    assert_near(polled(test, REEL_DEVICE_EVENT_KIND_FOCUS, 0, ""), 0, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    poll_all(test);
    assert_int_equal(test->event_count, 0);
    set_focus(test, true);
    assert_near(polled_control(test, 0, "pad:left_x"), 1, 0);
}

static void rumble_runs_the_motors_until_the_focus_goes(void **state) {
    bench *test = *state;
    assert_false(reel_window_rumble(test->window, 0, 1, 1, 1));
    plug(test);
    assert_false(reel_window_rumble(test->window, -1, 1, 1, 1));
    assert_true(reel_window_rumble(test->window, 0, 7, 0.25f, 30));
    assert_int_equal(test->low_motor, 65535);
    assert_int_equal(test->high_motor, 16383);
    assert_true(reel_window_rumble(test->window, 0, 1, 1, 0));
    assert_int_equal(test->low_motor, 0);
    assert_true(reel_window_rumble(test->window, 0, 1, 1, 30));
    set_focus(test, false);
    assert_int_equal(test->low_motor, 0);
}

static void keys_go_by_place_and_a_repeat_is_not_a_press(void **state) {
    bench *test = *state;
    SDL_Event key = {
        .key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {SDL_SCANCODE_W, SDLK_z}}};
    send(test, key);
    assert_near(polled_control(test, 0, "key:w"), 1, 0);
    key.key.repeat = 1;
    send(test, key);
    assert_true(isnan(polled_control(test, 0, "key:w")));
    assert_near(polled(test, REEL_DEVICE_EVENT_KIND_REPEAT, 0, "key:w"), 1, 0);
}

static void the_status_follows_the_window(void **state) {
    bench *test = *state;
    assert_int_equal(reel_window_get_status(test->window).height, 48);
    reel_window_set_size(test->window, 0, -5);
    assert_int_equal(reel_window_get_status(test->window).width, 1);
    reel_image *icon = reel_image_create(700, 1, NULL);
    assert_true(reel_window_set_icon(test->window, icon, NULL));
    reel_image_destroy(icon);
    assert_false(reel_window_get_status(test->window).closing);
    send(test, (SDL_Event){SDL_QUIT});
    assert_true(reel_window_get_status(test->window).closing);
}

static void a_missing_display_is_explained(void **state) {
    (void)state;
    reel_error error;
    assert_false(reel_display_available(&error));
    assert_string_equal(error.message, "there is no display: SDL_VIDEODRIVER is 'offscreen'");
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    assert_null(reel_window_open(NULL, &error));
    assert_contains(error.message, "neither DISPLAY nor WAYLAND_DISPLAY is set");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(every_button_and_axis_has_its_name),
        WINDOW_TEST(pads_keep_their_places_and_a_fifth_waits),
        WINDOW_TEST(a_pad_is_silent_without_the_focus_and_caught_up_after),
        WINDOW_TEST(rumble_runs_the_motors_until_the_focus_goes),
        WINDOW_TEST(keys_go_by_place_and_a_repeat_is_not_a_press),
        WINDOW_TEST(the_status_follows_the_window),
        WINDOW_TEST(a_missing_display_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
