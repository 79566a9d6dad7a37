// Sight. A look tests a few of the nearest entities in view, so its cost does not grow with a
// crowd.
#include <string.h>

#include <reel/physics_query.h>

#include "world/ai/senses.h"

enum {
    // How many panes and characters a line may pass through.
    MOST_SEEN_THROUGH = 8,
    // Of those in view, the nearest get a ray in every look, and others take turns.
    NEAREST_LOOKED_AT = 4,
    OTHERS_LOOKED_AT = 2,
    // How many it passes over in search of those.
    MOST_SKIMMED = 24
};

typedef struct looker {
    reel_world *world;
    int index;
    world_mind *mind;
    reel_vec3 eyes, gaze;
    float least_cosine;
} looker;

static bool is_within(const reel_world *world, int index, reel_entity entity) {
    for (; index != WORLD_NONE; index = world->state->entities[index].parent)
        if (index == world_entity_index(entity))
            return true;
    return false;
}

bool world_line_is_open(reel_world *world, reel_vec3 from, reel_vec3 to, uint64_t mask,
                        reel_entity looker_entity, reel_entity seen) {
    reel_query_filter filter = {.mask = mask};
    if (looker_entity.id)
        filter.ignore_group = world_entity_group(world_entity_index(looker_entity));
    reel_physics_hit hit;
    for (int passed = 0; mask && passed < MOST_SEEN_THROUGH; passed++) {
        reel_vec3 motion = reel_vec3_sub(to, from);
        if (!reel_physics_ray(reel_world_physics(world), from, motion, &filter, &hit))
            return true;
        reel_entity met = {hit.user};
        if (!reel_entity_exists(world, met))
            return false;
        int index = world_entity_index(met);
        const world_body *body = world_body_at(world, index);
        if (is_within(world, index, seen))
            return true;
        if (!(body && body->character) && !reel_entity_is_glass(world, met) &&
            !is_within(world, index, looker_entity))
            return false;
        from = reel_vec3_add(hit.point, nav_limit(reel_vec3_sub(to, hit.point), 0.01f));
        filter.ignore = hit.body;
    }
    return !mask;
}

// A point of an entity: for a character, so far up its height.
static reel_vec3 point_of(reel_world *world, int index, float share) {
    const reel_character *character = world_controller_at(world, index);
    if (!character || world_body_at(world, index)->is_suspended)
        return world_entity_transform(world, index).position;
    return reel_vec3_add(character->position, reel_v3(0, share * character->def.height, 0));
}

reel_vec3 world_eyes(reel_world *world, int index) {
    reel_vec3 eyes = world_mind_at(world, index)->def.eyes;
    if (reel_vec3_dot(eyes, eyes) == 0)
        return point_of(world, index, 0.9f);
    reel_transform place = world_entity_transform(world, index);
    return reel_transform_point(&place, eyes);
}

reel_vec3 world_gaze(reel_world *world, int index) {
    reel_vec3 gaze = world_mind_at(world, index)->gaze;
    return reel_vec3_dot(gaze, gaze) > 0
               ? gaze
               : reel_quat_rotate(world_entity_transform(world, index).rotation, reel_v3(0, 0, 1));
}

static bool is_sought(const looker *self, int index) {
    const reel_senses_def *def = &self->mind->def;
    reel_entity entity = world_entity_handle(self->world, index);
    return index != self->index && def->looks_for &&
           reel_entity_has_tag(self->world, entity, def->looks_for) &&
           !(def->ignores && reel_entity_has_tag(self->world, entity, def->ignores));
}

static bool is_in_view(const looker *self, int index, reel_vec3 point, float distance) {
    const reel_senses_def *def = &self->mind->def;
    if (distance > def->near &&
        reel_vec3_dot(reel_vec3_sub(point, self->eyes), self->gaze) < self->least_cosine * distance)
        return false;
    const world_mind *other = world_mind_at(self->world, index);
    float exposure = other ? other->exposure : 1;
    return exposure > 0 && distance <= reel_max(def->range * exposure, def->near);
}

static bool has_line_to(const looker *self, int index, bool is_low) {
    reel_world *world = self->world;
    return world_line_is_open(world, self->eyes, point_of(world, index, is_low ? 0.45f : 0.9f),
                              self->mind->def.mask, world_entity_handle(world, self->index),
                              world_entity_handle(world, index));
}

static bool keeps_in_sight(const looker *self, world_recollection *memory) {
    int other = world_entity_index(memory->entity);
    reel_vec3 point = point_of(self->world, other, 0.7f);
    if (!is_in_view(self, other, point, reel_vec3_distance(point, self->eyes)) ||
        !is_sought(self, other) || !world_entity_is_shown(self->world, other))
        return false;
    if (has_line_to(self, other, memory->is_seen_low))
        return true;
    memory->is_seen_low = !memory->is_seen_low;
    return has_line_to(self, other, memory->is_seen_low);
}

static void follow(reel_world *world, world_recollection *memory) {
    int index = world_entity_index(memory->entity);
    reel_vec3 position = world_entity_transform(world, index).position;
    double elapsed = world->state->time - memory->sensed_at;
    if (world_body_at(world, index))
        memory->velocity = reel_entity_velocity(world, memory->entity);
    else if (memory->is_in_sight && elapsed > 0)
        memory->velocity =
            reel_vec3_scale(reel_vec3_sub(position, memory->position), (float)(1 / elapsed));
    memory->position = position;
    memory->sensed_at = world->state->time;
    memory->is_heard = false;
}

static bool is_new_in_view(void *context, const ai_point *point, float distance) {
    const looker *self = context;
    if (!is_in_view(self, point->item, point->position, distance))
        return false;
    for (int i = 0; i < self->mind->memory_count; i++)
        if (self->mind->memories[i].is_in_sight &&
            world_entity_index(self->mind->memories[i].entity) == point->item)
            return false;
    return is_sought(self, point->item);
}

static void glance_at(const looker *self, int index) {
    reel_world *world = self->world;
    if (!has_line_to(self, index, self->mind->looks_low))
        return;
    world_recollection *memory =
        world_mind_make_room(world, self->index, world_entity_handle(world, index),
                             world_entity_transform(world, index).position, true);
    if (!memory)
        return;
    // What was out of sight only for a moment needs no second reaction.
    bool is_expected =
        memory->was_seen && world->state->time - memory->lost_at < self->mind->def.reaction_time;
    if (!is_expected)
        memory->sighted_at = world->state->time;
    follow(world, memory);
    memory->is_in_sight = memory->was_seen = true;
    memory->is_seen_low = self->mind->looks_low;
}

static void glance_beyond(looker *self, const ai_neighbours *grid, float nearest) {
    for (int i = 0, glances = 0; i < MOST_SKIMMED && i < grid->count && glances < OTHERS_LOOKED_AT;
         i++) {
        const ai_point *point = &grid->added[self->mind->turn++ % (unsigned)grid->count];
        float distance = reel_vec3_distance(point->position, self->eyes);
        if (distance >= nearest && is_new_in_view(self, point, distance)) {
            glance_at(self, point->item);
            glances++;
        }
    }
}

static void lose_sight(const reel_world *world, world_recollection *memory) {
    memory->is_in_sight = false;
    memory->lost_at = world->state->time;
}

static void look(reel_world *world, int index, const ai_neighbours *grid) {
    world_mind *mind = world_mind_at(world, index);
    looker self = {world,
                   index,
                   mind,
                   world_eyes(world, index),
                   world_gaze(world, index),
                   mind->def.fov >= 2 * REEL_PI ? -2 : (float)reel_cos(mind->def.fov / 2)};
    ai_neighbour found[NEAREST_LOOKED_AT];
    int count = ai_neighbours_find(grid, self.eyes, reel_max(mind->def.range, mind->def.near),
                                   is_new_in_view, &self, found, NEAREST_LOOKED_AT);
    mind->looks_low = !mind->looks_low;
    for (int i = 0; i < mind->memory_count; i++)
        if (mind->memories[i].is_in_sight && !keeps_in_sight(&self, &mind->memories[i]))
            lose_sight(world, &mind->memories[i]);
    for (int i = 0; i < count; i++)
        glance_at(&self, found[i].item);
    if (count == NEAREST_LOOKED_AT)
        glance_beyond(&self, grid, found[count - 1].distance);
}

// Forgets what is gone or old, and loses sight of what has jumped elsewhere.
static void tidy(reel_world *world, world_mind *mind) {
    for (int i = mind->memory_count - 1; i >= 0; i--) {
        world_recollection *known = &mind->memories[i];
        double age =
            world->state->time - fmax(known->sensed_at, known->met_at + mind->def.reaction_time);
        if ((known->entity.id && !reel_entity_exists(world, known->entity)) ||
            (!known->is_in_sight && age > mind->def.memory))
            world_mind_drop(mind, i);
        else if (known->is_in_sight &&
                 world_entity_is_cut(world, world_entity_index(known->entity)))
            lose_sight(world, known);
    }
}

// The grid holds the entities with one tag. Minds that look for the same thing share it.
static bool list_sought(reel_world *world, const char *tag, ai_neighbours *grid) {
    grid->count = 0;
    for (int index = 0; index < world->state->entity_slots; index++) {
        const world_entity *entity = &world->state->entities[index];
        if (entity->alive && entity->tags &&
            reel_entity_has_tag(world, world_entity_handle(world, index), tag) &&
            world_entity_is_shown(world, index) &&
            !ai_neighbours_add(grid, point_of(world, index, 0.7f), index))
            return false;
    }
    return ai_neighbours_sort(grid);
}

static bool is_due(const reel_world *world, const world_mind *mind) {
    return mind->has_senses && mind->def.looks_for && mind->next_look <= world->state->time;
}

// Lets all look who are due and seek the same as mind `first`.
static void look_together(reel_world *world, int first, float dt) {
    const world_minds *minds = world_minds_of(world);
    const char *tag = world_mind_at(world, minds->owners[first])->def.looks_for;
    ai_neighbours *grid = world->scratch[WORLD_SYSTEM_SENSES];
    if (!list_sought(world, tag, grid)) {
        reel_world_fail(world, "out of memory");
        return;
    }
    for (int i = first; i < minds->count; i++) {
        world_mind *mind = world_mind_at(world, minds->owners[i]);
        if (!is_due(world, mind) || strcmp(mind->def.looks_for, tag) != 0)
            continue;
        mind->next_look = fmax(mind->next_look + mind->def.interval, world->state->time + dt / 4);
        look(world, minds->owners[i], grid);
    }
}

void world_senses_step(reel_world *world, float dt) {
    const world_minds *minds = world_minds_of(world);
    for (int i = 0; i < minds->count; i++)
        tidy(world, world_mind_at(world, minds->owners[i]));
    for (int i = 0; i < minds->count && !world->has_failed; i++) {
        world_mind *mind = world_mind_at(world, minds->owners[i]);
        if (is_due(world, mind))
            look_together(world, i, dt);
        for (int at = 0; at < mind->memory_count; at++)
            if (mind->memories[at].is_in_sight)
                follow(world, &mind->memories[at]);
    }
}
