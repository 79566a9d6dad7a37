// When an entity gets another model, whatever that has under the same name goes on as it was.
#include "animator.h"

static int same_node(const animator *old, const animator *owner, int node) {
    return reel_rig_find_node(owner->rig, reel_rig_model(old->rig)->nodes[node].name);
}

static void transfer_overrides(reel_world *world, const animator *old, animator *owner) {
    for (int i = 0; i < old->twist_count; i++) {
        int node = same_node(old, owner, old->twists[i].node);
        if (node >= 0)
            animator_twist_node(world, owner, node, old->twists[i].rotation);
    }
    for (int i = 0; i < old->morph_count; i++)
        animator_hold_morph(world, owner, owner->rig,
                            reel_rig_weight_name(old->rig, old->morphs[i].weight),
                            old->morphs[i].value);
}

static void transfer_solvers(reel_world *world, const animator *old, animator *owner) {
    for (int i = 0; i < old->goal_count; i++) {
        animator_goal goal = old->goals[i];
        goal.node = same_node(old, owner, goal.node);
        goal.eye = same_node(old, owner, goal.eye);
        if (goal.node >= 0 && goal.eye >= 0)
            animator_set_goal(world, owner, goal);
    }
    for (const animator_jiggle *each = old->jiggles; each < old->jiggles + old->jiggle_count;
         each++) {
        int top = each->node == each->top ? same_node(old, owner, each->top) : WORLD_NONE;
        if (top >= 0 && each->fader.is_on)
            animator_add_jiggle(world, owner, top, &each->def);
    }
    owner->feet = old->feet;
    for (int i = 0; i < owner->feet.count; i++) {
        owner->feet.items[i].node = same_node(old, owner, old->feet.items[i].node);
        if (owner->feet.items[i].node < 0)
            owner->feet.count = 0;
    }
    animator_measure_feet(owner);
}

// A mixer that does not suit the new model is dropped with a warning. Its file is still watched.
static bool transfer_mixer(reel_world *world, animator *owner) {
    reel_error error;
    const reel_mixer_def *def = owner->mixer ? reel_mixer_settings(owner->mixer) : NULL;
    if (owner->mixer_file != WORLD_NONE
            ? animator_remix_from_file(world, owner, owner->mixer_file, &error)
            : animator_remix(world, owner, def, &error))
        return true;
    world_warn(world, "%s", error.message);
    return animator_remix(world, owner, NULL, NULL) || reel_world_fail_full(world);
}

bool animator_transfer(reel_world *world, animator *owner, const reel_rig *rig) {
    animator old = *owner;
    *owner = (animator){old.entity,     old.slot,          rig, old.mix, old.mixer, old.mixer_text,
                        old.mixer_file, .place = old.place};
    transfer_overrides(world, &old, owner);
    transfer_solvers(world, &old, owner);
    if (old.worn_on)
        animator_fit(world, owner);
    animator_free_lists(world, &old);
    const world_entity *entities = world->state->entities;
    for (int child = entities[old.entity].first_child; child != WORLD_NONE;
         child = entities[child].next_sibling) {
        animator *part = entities[child].parts[WORLD_SYSTEM_ANIMATION];
        if (part && part->worn_on)
            animator_fit(world, part);
    }
    return transfer_mixer(world, owner);
}
