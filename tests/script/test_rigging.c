// Clips that a script has added, when their file is saved.
#include "rig.h"

#define CAPTURE(height)                                                                            \
    "HIERARCHY ROOT Base { OFFSET 0 0 0 CHANNELS 1 Yposition End Site { OFFSET 0 1 0 } }\n"        \
    "MOTION Frames: 1 Frame Time: 1\n" height "\n"

static void saving_a_clips_file_changes_the_model_that_has_it(void **state) {
    (void)state;
    rig *game =
        rig_create("local post = reel.spawn { model = 'post.bvh' }\n"
                   "post:add_clips('lift.bvh') post:add_clips('lift.bvh') post:play('lift')\n"
                   "function reel.tick() print(#post:clips(), post:node_position('Base').y) end");
    test_write(game->folder, "post.bvh", CAPTURE("1"));
    test_write(game->folder, "lift.bvh", CAPTURE("2"));
    rig_run(game, 2);
    assert_contains(rig_printed(game), "2\t2.0\n");
    rig_edit(game, "lift.bvh", CAPTURE("3"));
    assert_string_equal(rig_printed(game), "2\t3.0\n");
    rig_edit(game, "post.bvh", CAPTURE("4"));
    assert_string_equal(rig_printed(game), "2\t3.0\n");
    rig_edit(game, "lift.bvh", CAPTURE(""));
    assert_contains(rig_warned(game), "cut off");
    assert_string_equal(rig_printed(game), "2\t3.0\n");
    rig_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_a_clips_file_changes_the_model_that_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
