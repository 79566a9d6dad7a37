// What every reader of models must give, and what is then done with it.
#include "fuzz.h"

#include <reel/anim.h>

#include "../asset/fixture.h"

static void pose_with_each_clip(const reel_model *model) {
    reel_rig *rig = reel_rig_create(model, NULL);
    reel_pose *pose = rig ? reel_pose_create(rig, NULL, NULL) : NULL;
    for (int clip = 0; pose && clip < model->clip_count; clip++) {
        reel_pose_sample(pose, clip, model->clips[clip].duration / 3);
        reel_pose_global(pose, model->node_count - 1);
    }
    reel_pose_destroy(pose);
    reel_rig_destroy(rig);
}

bool fuzz_read_model(const char *name, const uint8_t *data, size_t size, reel_error *error) {
    reel_model *model = reel_model_load(fuzz_source(name, data, size), name, error);
    bool is_read = model && reel_model_stand_up(model, error);
    if (is_read)
        assert_model_sound(model);
    if (is_read && model->node_count > 0)
        pose_with_each_clip(model);
    reel_model_destroy(model);
    return is_read;
}
