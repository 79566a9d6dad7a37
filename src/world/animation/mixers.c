// Entities' mixers. Those with the same model and the same def share one, which is in the arena.
#include <string.h>

#include "anim/internal.h"
#include "animator.h"

#define READING_ROOM ((size_t)256 << 20)

// Adds a user. NULL, with an error, if the def does not suit the rig.
static const reel_mixer *share_mixer(reel_world *world, const reel_rig *rig,
                                     const reel_mixer_def *def, reel_error *error) {
    animator_list *list = animation_list_of(world);
    uint64_t hash = reel_mixer_def_hash(def);
    for (shared_mixer *each = list->mixers; each < list->mixers + list->mixer_count; each++) {
        if (each->rig == rig && each->hash == hash) {
            each->users++;
            return each->mixer;
        }
    }
    if (!REEL_RESERVE(world->arena, list->mixers, list->mixer_capacity, list->mixer_count + 1)) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    reel_mixer *mixer = reel_mixer_create(rig, def, world->arena, error);
    if (mixer)
        list->mixers[list->mixer_count++] = (shared_mixer){mixer, rig, hash, 1};
    return mixer;
}

void animation_release_mixer(reel_world *world, const reel_mixer *mixer) {
    animator_list *list = animation_list_of(world);
    for (int i = 0; i < list->mixer_count; i++) {
        if (list->mixers[i].mixer == mixer && --list->mixers[i].users == 0) {
            reel_mixer_destroy(list->mixers[i].mixer);
            list->mixers[i] = list->mixers[--list->mixer_count];
        }
    }
}

static void follow_parameters(animator *owner, const reel_mix *mix) {
    for (animator_goal *goal = owner->goals; goal < owner->goals + owner->goal_count; goal++)
        if (goal->weight_by >= 0)
            goal->weight_by = reel_mix_find_parameter(
                mix, reel_mixer_settings(owner->mixer)->parameters[goal->weight_by].name, NULL);
}

bool animator_remix(reel_world *world, animator *owner, const reel_mixer_def *def,
                    reel_error *error) {
    const reel_mixer *mixer = def ? share_mixer(world, owner->rig, def, error) : NULL;
    reel_mix *mix = mixer || !def ? reel_mix_create(owner->rig, mixer, world->arena, error) : NULL;
    if (!mix || (owner->mix && !reel_mix_adopt(mix, owner->mix, error))) {
        reel_mix_destroy(mix);
        animation_release_mixer(world, mixer);
        return false;
    }
    follow_parameters(owner, mix);
    reel_mix_destroy(owner->mix);
    animation_release_mixer(world, owner->mixer);
    owner->mix = mix;
    owner->mixer = mixer;
    animation_forget_pose(world, owner->slot);
    return true;
}

bool animator_remix_from_file(reel_world *world, animator *owner, int file, reel_error *error) {
    const world_asset *asset = &world->state->assets[file];
    const char *text = reel_assets_find(world->assets, asset->id, REEL_ASSET_KIND_TEXT);
    reel_data *data = reel_data_parse(asset->name, text, strlen(text), error);
    reel_arena *arena = data ? reel_arena_create(READING_ROOM, error) : NULL;
    reel_mixer_def def;
    bool is_good = arena && reel_mixer_read(data, arena, &def, error) &&
                   animator_remix(world, owner, &def, error);
    reel_arena_destroy(arena);
    reel_data_destroy(data);
    return is_good;
}

static void note_file(reel_world *world, animator *owner, int file) {
    world_asset_hold(world, file);
    world_asset_release(world, owner->mixer_file);
    owner->mixer_file = file;
    owner->mixer_text = file == WORLD_NONE ? 0 : world->state->assets[file].id;
}

void reel_entity_set_mixer(reel_world *world, reel_entity entity, const reel_mixer_def *def) {
    animated_entity found;
    reel_error error;
    if (!animation_edit(world, entity, &found))
        return;
    if (animator_remix(world, found.animator, def, &error))
        note_file(world, found.animator, WORLD_NONE);
    else
        reel_world_fail(world, "%s", error.message);
}

void reel_entity_load_mixer(reel_world *world, reel_entity entity, const char *path) {
    animated_entity found;
    reel_error error;
    if (!animation_edit(world, entity, &found))
        return;
    int file = world_asset_load(world, REEL_ASSET_KIND_TEXT, path ? path : "");
    if (file == WORLD_NONE)
        return;
    if (animator_remix_from_file(world, found.animator, file, &error))
        note_file(world, found.animator, file);
    else
        reel_world_fail(world, "%s", error.message);
}

// A broken edit is one warning, and the entities go on with the mixer that they had.
void animation_reload_mixers(reel_world *world, const reel_tick_input *input) {
    const animator_list *list = animation_list_of(world);
    reel_asset_id warned = 0;
    for (int i = 0; input->change_count > 0 && i < list->count; i++) {
        animator *owner = list->items[i];
        reel_error error;
        if (owner->mixer_file == WORLD_NONE ||
            world->state->assets[owner->mixer_file].id == owner->mixer_text)
            continue;
        note_file(world, owner, owner->mixer_file);
        if (!animator_remix_from_file(world, owner, owner->mixer_file, &error) &&
            warned != owner->mixer_text) {
            warned = owner->mixer_text;
            world_warn(world, "%s", error.message);
        }
    }
}

const reel_mixer *reel_entity_mixer(reel_world *world, reel_entity entity) {
    const animator *owner = animation_animator(world, entity);
    return owner ? owner->mixer : NULL;
}

int animation_parameter(reel_world *world, const animator *owner, const char *name) {
    reel_error error;
    int parameter = reel_mix_find_parameter(owner->mix, name, &error);
    if (parameter < 0)
        reel_world_fail(world, "%s", owner->mixer ? error.message : "the entity has no mixer");
    return parameter;
}

void reel_entity_set_mix(reel_world *world, reel_entity entity, const char *name, float value) {
    animated_entity found;
    if (world_check_finite(world, "the value", &value, sizeof value) &&
        animation_edit(world, entity, &found))
        reel_mix_set_parameter(found.animator->mix,
                               animation_parameter(world, found.animator, name), value);
}

void reel_entity_set_mix_flag(reel_world *world, reel_entity entity, const char *name, bool value) {
    reel_entity_set_mix(world, entity, name, value);
}

float reel_entity_mix(reel_world *world, reel_entity entity, const char *name) {
    const animator *owner = animation_animator(world, entity);
    if (owner)
        return reel_mix_parameter(owner->mix, animation_parameter(world, owner, name));
    reel_world_fail(world, "the entity has no mixer");
    return 0;
}
