// A device that is absent, or lost. The only one on offer is OpenAL's that writes to a file.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "booth.h"

static const char *device_folder(void) {
    return getenv("DEVICE_FOLDER");
}

static void without_a_device_it_is_silent_and_says_so_once(void **state) {
    booth *room = *state;
    booth_go_live(room);
    room->scape.voice_limit = 0;
    booth_run(room, 5);
    assert_int_equal(room->warning_count, 0);
    room->scape.voice_limit = 48;
    booth_play(room, booth_sine(room, 400, 0, 1, 1))->loop = true;
    booth_run(room, 300);
    assert_null(reel_audio_get_status(room->audio).device);
    assert_int_equal(room->warning_count, 1);
    assert_contains(room->warning.message, "no sound device");
}

static void a_lost_device_is_replaced_and_loops_go_on(void **state) {
    booth *room = *state;
    assert_true(reel_folder_create(device_folder(), NULL));
    booth_go_live(room);
    booth_play(room, booth_sine(room, 400, 0, 1, 1))->loop = true;
    booth_play(room, booth_sine(room, 400, 0, 6, 2))->loop = true;
    booth_run(room, 1);
    assert_int_equal(reel_audio_get_status(room->audio).heard, 2);

    // The device fails when its file may not grow.
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, usual.rlim_max});
    for (int wait = 0; wait < 6000 && room->warning_count == 0; wait++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        booth_run(room, 1);
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_true(room->warning_count > 0);

    booth_run(room, 200);
    reel_audio_status status = reel_audio_get_status(room->audio);
    assert_non_null(status.device);
    assert_int_equal(status.heard, 2);
    assert_int_equal(status.streamed, 1);
}

int main(void) {
    const char *folder = test_folder();
    char text[REEL_PATH_SIZE];
    snprintf(text, sizeof text, "%s/device", folder);
    setenv("DEVICE_FOLDER", text, true);
    snprintf(text, sizeof text, "[wave]\nfile = %s/device/out.wav\n", folder);
    setenv("ALSOFT_CONF", test_write(folder, "alsoft.conf", text), true);
    setenv("ALSOFT_DRIVERS", "wave", true);
    setenv("ALSOFT_LOGLEVEL", "0", true);
    const struct CMUnitTest tests[] = {
        BOOTH_TEST(without_a_device_it_is_silent_and_says_so_once),
        BOOTH_TEST(a_lost_device_is_replaced_and_loops_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
