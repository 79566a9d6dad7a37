#include "actor.h"

#include <stdlib.h>
#include <string.h>

actor *actor_create(const char *path) {
    actor *made = calloc(1, sizeof *made);
    made->model = reel_model_load((reel_source){0}, path, NULL);
    assert_non_null(made->model);
    made->rig = reel_rig_create(made->model, NULL);
    made->arena = reel_arena_create(64 << 20, NULL);
    made->poser = reel_poser_create(NULL, NULL);
    made->pose = reel_pose_create(made->rig, NULL, NULL);
    made->other = reel_pose_create(made->rig, NULL, NULL);
    return made;
}

void actor_destroy(actor *made) {
    reel_pose_destroy(made->pose);
    reel_pose_destroy(made->other);
    reel_poser_destroy(made->poser);
    reel_arena_destroy(made->arena);
    reel_rig_destroy(made->rig);
    reel_model_destroy(made->model);
    free(made);
}

int actor_set_up(void **state) {
    *state = actor_create(RANGER);
    return 0;
}

int actor_tear_down(void **state) {
    actor_destroy(*state);
    return 0;
}

bool actor_try_mixer(actor *made, const char *text, reel_error *error) {
    reel_data *data = reel_data_parse("test.mixer", text, strlen(text), error);
    reel_mixer_def def;
    reel_mixer *mixer = data && reel_mixer_read(data, made->arena, &def, error)
                            ? reel_mixer_create(made->rig, &def, made->arena, error)
                            : NULL;
    reel_data_destroy(data);
    made->mix = mixer ? reel_mix_create(made->rig, mixer, made->arena, error) : NULL;
    return made->mix != NULL;
}

void actor_mix(actor *made, const char *text) {
    reel_error error;
    if (!actor_try_mixer(made, text, &error))
        fail_msg("%s", error.message);
}

void actor_set(actor *made, const char *parameter, float value) {
    int index = reel_mix_find_parameter(made->mix, parameter, NULL);
    assert_true(index >= 0);
    reel_mix_set_parameter(made->mix, index, value);
}

void actor_run(actor *made, int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        reel_mix_advance(made->mix, TICK);
    reel_pose_task task = {made->rig, made->mix, .pose = made->pose};
    assert_true(reel_poser_run(made->poser, &task, 1, NULL));
}

const char *actor_motion(const actor *made) {
    return reel_mix_status(made->mix, REEL_BASE_LAYER).motion;
}

int actor_node(const actor *made, const char *name) {
    int node = reel_rig_find_node(made->rig, name);
    assert_true(node >= 0);
    return node;
}

reel_vec3 actor_place(const actor *made, const char *node) {
    return reel_pose_global(made->pose, actor_node(made, node)).position;
}

void actor_sample(actor *made, const char *clip, double time) {
    reel_pose_sample(made->other, reel_rig_find_clip(made->rig, clip), (float)time);
}

double actor_difference(const actor *made) {
    double most = 0;
    for (int node = 0; node < made->model->node_count; node++) {
        float angle = reel_quat_angle(reel_pose_local(made->pose, node).rotation,
                                      reel_pose_local(made->other, node).rotation);
        assert_true(isfinite(angle));
        most = fmax(most, angle * 180 / REEL_PI);
    }
    return most;
}
