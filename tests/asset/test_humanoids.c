// Recognising skeletons.
#include <reel/humanoid.h>

#include "testing.h"

static reel_model *load(const char *path, reel_humanoid *body) {
    reel_error error = {0};
    reel_model *model = reel_model_load((reel_source){0}, path, &error);
    if (!model || !reel_humanoid_find(model, body, &error))
        fail_msg("%s: %s", path, error.message);
    return model;
}

// `names` lists the trunk and the left side, with "-" for a missing part.
static void check_names(const char *path, const char *names, bool loose_feet) {
    reel_humanoid body;
    reel_model *model = load(path, &body);
    reel_bytes found = {0};
    for (int part = 0; part <= REEL_BODY_PART_LEFT_TOES; part++)
        reel_bytes_print(&found, "%s%s", part ? " " : "",
                         body.nodes[part] < 0 ? "-" : model->nodes[body.nodes[part]].name);
    assert_string_equal((char *)found.data, names);
    assert_int_equal(body.loose_feet, loose_feet);
    assert_near(reel_quat_angle(body.axes, REEL_QUAT_IDENTITY), 0, 1e-3);
    reel_bytes_free(&found);
    reel_model_destroy(model);
}

static void shape_alone_gives_what_names_give(void **state) {
    (void)state;
    reel_humanoid named, nameless;
    reel_model *model = load("examples/animation/athlete.glb", &named);
    assert_string_equal(model->nodes[named.nodes[REEL_BODY_PART_RIGHT_TOES]].name, "RightToes");
    assert_near(named.leg_length, 0.82, 0.01);
    for (int node = 0; node < model->node_count; node++)
        model->nodes[node].name = "";
    assert_true(reel_humanoid_find(model, &nameless, NULL));
    assert_memory_equal(named.nodes, nameless.nodes, sizeof named.nodes);
    reel_model_destroy(model);
}

static void a_box_is_no_humanoid(void **state) {
    (void)state;
    reel_humanoid body;
    reel_error error;
    reel_model *model = reel_model_from_shape(REEL_SHAPE_BOX, reel_v3(1, 1, 1), NULL);
    assert_false(reel_humanoid_find(model, &body, &error));
    assert_contains(error.message, "no joint is its left_lower_arm");
    reel_model_destroy(model);
}

static void knows_the_rigs_of_other_tools(void **state) {
    (void)state;
    check_names(test_content("gltf/kaykit_rogue/Rogue.glb"),
                "hips spine chest - head - upperarm.l lowerarm.l wrist.l upperleg.l lowerleg.l "
                "foot.l toes.l",
                false);
    check_names(test_content("gltf/quaternius_soldier/Character_Soldier.gltf"),
                "Body Abdomen Torso Neck Head Shoulder.L UpperArm.L LowerArm.L - UpperLeg.L "
                "LowerLeg.L Foot.L -",
                true);
    check_names(test_content("gltf/mannequiny/mannequiny.glb"),
                "pelvis spine_01 spine_02 neck_01 head clavicle.l upperarm.l lowerarm.l hand.l "
                "thigh.l calf.l foot.l ball.l",
                false);
    reel_humanoid body;
    reel_model_destroy(load(test_content("gltf/CesiumMan/CesiumMan.glb"), &body));
    assert_true(body.nodes[REEL_BODY_PART_RIGHT_TOES] >= 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shape_alone_gives_what_names_give),
        cmocka_unit_test(a_box_is_no_humanoid),
        cmocka_unit_test(knows_the_rigs_of_other_tools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
