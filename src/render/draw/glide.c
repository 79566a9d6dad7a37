// Moments between two ticks: the camera, and whatever has a key, move from where they were.
#include "paint.h"

#include <string.h>

#include <reel/hash.h>

enum {
    SCOPE_KIND = DRAWING_TEXT + 1
};

// Commands and then scopes, as one list.
static paint_key key_at(const reel_drawing *drawing, int index) {
    int commands = drawing->commands.count;
    if (index >= commands)
        return (paint_key){drawing->scopes.items[index - commands].key, SCOPE_KIND};
    return (paint_key){drawing->commands.items[index].key, drawing->commands.items[index].kind};
}

static paint_key *find_slot(painter *self, paint_key wanted) {
    int mask = self->keys.count - 1;
    int slot = (int)(reel_hash_number(wanted.kind, wanted.key) & mask);
    const paint_key *keys = self->keys.items;
    while (keys[slot].key && (keys[slot].key != wanted.key || keys[slot].kind != wanted.kind))
        slot = (slot + 1) & mask;
    return &self->keys.items[slot];
}

static bool index_keys(painter *self, const reel_drawing *drawing) {
    int total = drawing->commands.count + drawing->scopes.count, keyed = 0;
    for (int i = 0; i < total; i++)
        keyed += key_at(drawing, i).key != 0;
    int slots = 2;
    while (slots < 2 * keyed)
        slots *= 2;
    if (keyed == 0 || !PAINT_ROOM(&self->batch, self->keys, slots) ||
        !PAINT_ROOM(&self->batch, self->key_chains, total))
        return false;
    self->keys.count = slots;
    memset(self->keys.items, 0, slots * sizeof(paint_key));
    for (int i = total - 1; i >= 0; i--) {
        paint_key key = key_at(drawing, i);
        if (!key.key)
            continue;
        paint_key *slot = find_slot(self, key);
        self->key_chains.items[i] = slot->key ? slot->next : DRAWING_NONE;
        *slot = (paint_key){key.key, key.kind, i};
    }
    return true;
}

// Things that share a key are paired in the order in which they were drawn.
bool paint_find_partners(const paint_pass *pass) {
    painter *self = pass->painter;
    int total = pass->drawing->commands.count + pass->drawing->scopes.count;
    if (!pass->previous || !index_keys(self, pass->previous) ||
        !PAINT_ROOM(&self->batch, self->partners, total))
        return false;
    for (int i = 0; i < total; i++) {
        paint_key key = key_at(pass->drawing, i);
        paint_key *slot = key.key ? find_slot(self, key) : NULL;
        int partner = slot && slot->key ? slot->next : DRAWING_NONE;
        if (partner != DRAWING_NONE) {
            slot->next = self->key_chains.items[partner];
            partner -= key.kind == SCOPE_KIND ? pass->previous->commands.count : 0;
        }
        self->partners.items[i] = partner;
    }
    return true;
}

static float angle_between(float from, float to, float amount) {
    return from == to ? to : to - remainderf(to - from, PLANE_TURN) * (1 - amount);
}

// What crosses half the design area in a tick has wrapped around or been put somewhere else.
static bool is_jump(const paint_pass *pass, reel_vec2 from, reel_vec2 to) {
    return pass->drawing->width > 0 && (fabsf(to.x - from.x) > pass->drawing->width * 0.5f ||
                                        fabsf(to.y - from.y) > pass->drawing->height * 0.5f);
}

void paint_glide_command(const paint_pass *pass, paint_item *item, const drawing_command *before) {
    drawing_command *command = &item->command;
    float blend = pass->frame->blend;
    if (before->anchor != command->anchor || is_jump(pass, before->position, command->position))
        return;
    item->before = before;
    command->position = v2_lerp(before->position, command->position, blend);
    command->rotation = angle_between(before->rotation, command->rotation, blend);
    // A sprite that has turned to another frame takes that frame's size at once.
    if (command->kind != DRAWING_SPRITE ||
        (memcmp(&before->sprite.source, &command->sprite.source, sizeof(drawing_source)) == 0 &&
         before->size.x * command->size.x > 0 && before->size.y * command->size.y > 0))
        command->size = v2_lerp(before->size, command->size, blend);
    if (command->kind == DRAWING_ARC) {
        float sweep = reel_lerp(before->figure.to - before->figure.from,
                                command->figure.to - command->figure.from, blend);
        command->figure.from = angle_between(before->figure.from, command->figure.from, blend);
        command->figure.to = command->figure.from + sweep;
    }
}

placement paint_glide_scope(const paint_pass *pass, const drawing_scope *scope,
                            const drawing_scope *before) {
    if (!before || before->anchor != scope->anchor ||
        is_jump(pass, before->position, scope->position))
        return placement_make(scope->position, scope->rotation, scope->scale);
    float blend = pass->frame->blend;
    return placement_make(v2_lerp(before->position, scope->position, blend),
                          angle_between(before->rotation, scope->rotation, blend),
                          reel_lerp(before->scale, scope->scale, blend));
}

drawing_camera paint_glide_camera(const reel_frame *frame) {
    int player = frame->player & (REEL_MAX_PLAYERS - 1);
    drawing_camera camera = frame->current->drawing->cameras[player];
    const reel_drawing *previous = frame->previous ? frame->previous->drawing : NULL;
    if (!previous || !previous->cameras[player].is_set || camera.is_cut || frame->blend >= 1)
        return camera;
    const drawing_camera *before = &previous->cameras[player];
    camera.center = v2_lerp(before->center, camera.center, frame->blend);
    camera.zoom = reel_lerp(before->zoom, camera.zoom, frame->blend);
    camera.rotation = angle_between(before->rotation, camera.rotation, frame->blend);
    return camera;
}
