// The fields of an entity's def that a kind shares. Their description says how each becomes whole
// numbers, and what it may hold when it comes back.
#include "world/net/sharing.h"

#include <stdio.h>
#include <string.h>

#include <reel/entity_material.h>

#include "reel_fields.h"

#define STEP 0.001
#define SHAREABLE                                                                                  \
    " model shape size scale color glow texture texture_repeat nearest metallic roughness unlit "  \
    "no_shadow hidden tags material "

enum {
    LONGEST_TEXT = 255,
    MOST_TEXTS = 4096,
    MOST_TEXTS_FROM_A_CLIENT = 256
};

static const reel_field *marked_field(const net_kind *kind, int number) {
    return &reel_entity_def_fields.items[kind->def_fields[number]];
}

static int width_of(const reel_field *field) {
    if (field->type == REEL_FIELD_TYPE_TEXT)
        return 2;
    return reel_field_float_count(field) > 0 ? reel_field_float_count(field) : 1;
}

bool net_mark_def_fields(reel_world *world, const char *names, net_kind *kind) {
    int end = kind->value_count;
    for (names = names ? names : ""; *(names += strspn(names, " ")); names += strcspn(names, " ")) {
        char name[NET_NAME_SIZE], word[NET_NAME_SIZE + 2];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(names, " "), names);
        snprintf(word, sizeof word, " %s ", name);
        reel_error error;
        const reel_field *field = reel_fields_find(&reel_entity_def_fields, name, &error);
        if (!field)
            return reel_world_fail(world, "def_fields: %s", error.message);
        if (!strstr(SHAREABLE, word))
            return reel_world_fail(world, "def_fields: '%s' is not one of%s", name, SHAREABLE);
        if ((end += width_of(field)) > VALUE_PILOT || kind->def_field_count == NET_MAX_DEF_FIELDS)
            return reel_world_fail(world, "a kind's fields and def_fields hold at most %d numbers",
                                   MOST_FIELD_VALUES);
        kind->def_fields[kind->def_field_count++] = (int)(field - reel_entity_def_fields.items);
    }
    return true;
}

static const net_text *find_text(const net_state *net, uint64_t hash) {
    for (int i = 0; i < net->text_count; i++)
        if (net->texts[i].hash == hash)
            return &net->texts[i];
    return NULL;
}

static bool is_fit(const char *text) {
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || at - text == LONGEST_TEXT)
            return false;
    return true;
}

static uint64_t hash_of(const char *text) {
    return *text ? reel_hash_text(0, text) : 0;
}

static void add_text(reel_world *world, const char *text, int machine) {
    net_state *net = net_of(world);
    net_text added = {hash_of(text), .machine = machine};
    if (WORLD_RESERVE(world, net->texts, net->text_capacity, net->text_count + 1) &&
        world_set_text(world, &added.text, text))
        net->texts[net->text_count++] = added;
}

const char *net_hear_text(reel_world *world, net_peer *peer, const char *text) {
    const net_state *net = net_of(world);
    if (!*text || !is_fit(text))
        return "its data makes no sense";
    if (find_text(net, hash_of(text)))
        return NULL;
    if (net_is_server(net) && ++peer->texts_brought > MOST_TEXTS_FROM_A_CLIENT)
        return "its def fields hold too many different texts";
    if (net->text_count < MOST_TEXTS)
        add_text(world, text, peer->machine);
    return NULL;
}

void net_queue_texts(reel_world *world, net_peer *peer) {
    const net_state *net = net_of(world);
    for (; peer->texts_told < net->text_count; peer->texts_told++) {
        const net_text *text = &net->texts[peer->texts_told];
        if (text->machine == peer->machine)
            continue;
        reel_bytes record = {0};
        pack_number(&record, RECORD_TEXT);
        pack_text(&record, text->text);
        net_queue(world, peer, &record);
    }
}

// Its texts are the entity's own.
static reel_entity_def describe(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return (reel_entity_def){.model = reel_entity_model(world, entity),
                             .shape = found->shape,
                             .size = found->size,
                             .scale = found->local.scale,
                             .color = found->color,
                             .glow = found->glow,
                             .texture = reel_entity_texture(world, entity),
                             .texture_repeat = found->texture_repeat,
                             .nearest = found->flags & REEL_ITEM_FLAG_NEAREST,
                             .metallic = found->metallic,
                             .roughness = found->roughness,
                             .unlit = found->flags & REEL_ITEM_FLAG_UNLIT,
                             .no_shadow = found->flags & REEL_ITEM_FLAG_NO_SHADOW,
                             .hidden = found->hidden,
                             .tags = found->tags ? found->tags : "",
                             .material = reel_entity_material(world, entity)};
}

static void measure_text(reel_world *world, const reel_field *field, const char *text,
                         int32_t *values) {
    uint64_t hash = hash_of(text);
    int32_t halves[] = {(int32_t)(uint32_t)hash, (int32_t)(uint32_t)(hash >> 32)};
    if (memcmp(values, halves, sizeof halves) == 0)
        return;
    memcpy(values, halves, sizeof halves);
    if (!is_fit(text))
        reel_world_fail(world, "a shared entity's %s is one line of at most %d bytes", field->name,
                        LONGEST_TEXT);
    else if (hash && !find_text(net_of(world), hash))
        add_text(world, text, net_of(world)->machine);
}

void net_measure_look(reel_world *world, net_object *object) {
    const net_kind *kind = &net_of(world)->kinds[object->kind];
    if (kind->def_field_count == 0)
        return;
    reel_entity_def def = describe(world, object->entity);
    int32_t *values = object->values.at + kind->value_count;
    for (int i = 0; i < kind->def_field_count; i++) {
        const reel_field *field = marked_field(kind, i);
        const void *item = (const uint8_t *)&def + field->offset;
        if (field->type == REEL_FIELD_TYPE_TEXT)
            measure_text(world, field, *(const char *const *)item, values);
        else if (field->type == REEL_FIELD_TYPE_BOOL)
            *values = *(const bool *)item;
        else if (field->type == REEL_FIELD_TYPE_ENUM)
            *values = *(const int *)item;
        for (int part = 0; part < reel_field_float_count(field); part++)
            values[part] = net_round(((const float *)item)[part], STEP);
        values += width_of(field);
    }
    object->dressed = 0;
}

// What the field cannot hold leaves it as it is.
static void read_field(const net_state *net, const reel_field *field, const int32_t *values,
                       void *item) {
    if (field->type == REEL_FIELD_TYPE_TEXT) {
        uint64_t hash = (uint64_t)(uint32_t)values[1] << 32 | (uint32_t)values[0];
        const net_text *text = find_text(net, hash);
        if (text || !hash)
            *(const char **)item = text ? text->text : "";
    } else if (field->type == REEL_FIELD_TYPE_BOOL) {
        *(bool *)item = *values != 0;
    } else if (field->type == REEL_FIELD_TYPE_ENUM && reel_choice_name(field->choices, *values)) {
        *(int *)item = *values;
    }
    for (int part = 0; part < reel_field_float_count(field); part++) {
        double number = values[part] * STEP;
        if (!field->has_range || (number >= field->low && number <= field->high))
            ((float *)item)[part] = (float)number;
    }
}

static void apply(reel_world *world, reel_entity entity, reel_entity_def def) {
    int index = world_entity_index(entity);
    const reel_entity_def old = describe(world, entity);
    const reel_model *old_model = world_entity_model(world, index);
    // Of a model and a shape, the new one stays.
    if (*def.model && def.shape && old.shape)
        def.shape = REEL_SHAPE_NONE;
    else if (def.shape)
        def.model = "";
    if (strcmp(def.tags, old.tags) != 0)
        world_set_text(world, &world->state->entities[index].tags, def.tags);
    if (strcmp(def.material, old.material) != 0)
        reel_entity_set_material(world, entity, def.material);
    reel_entity_set_visible(world, entity, !def.hidden);
    if (reel_vec3_distance(def.scale, old.scale) > 0)
        reel_entity_set_scale(world, entity, def.scale);
    if (!world_entity_dress(world, index, &def))
        world->state->entities[index].shape = old.shape;
    if (world_entity_model(world, index) != old_model)
        world_entity_model_changed(world, index, old_model);
}

void net_dress(reel_world *world, net_object *object) {
    const net_state *net = net_of(world);
    const net_kind *kind = &net->kinds[object->kind];
    if (kind->def_field_count == 0 || world->has_failed)
        return;
    const int32_t *values = object->values.at + kind->value_count;
    uint64_t hash =
        reel_hash_bytes(0, values, (size_t)(VALUE_PILOT - kind->value_count) * sizeof *values);
    if (hash == object->dressed)
        return;
    object->dressed = hash;
    reel_entity_def def = describe(world, object->entity);
    for (int i = 0; i < kind->def_field_count; i++) {
        const reel_field *field = marked_field(kind, i);
        read_field(net, field, values, (uint8_t *)&def + field->offset);
        values += width_of(field);
    }
    apply(world, object->entity, def);
    // Another machine must not end this one's game by naming a file that is not here.
    if (world->has_failed && !reel_world_is_interrupted(world)) {
        reel_world_forgive(world);
        world_warn(world, "a copy of the kind '%s': %s", kind->name, world->failure.message);
    }
}
