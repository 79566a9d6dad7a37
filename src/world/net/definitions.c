// Kinds, and duplication spaces: which machine gets which objects.
#include "world/net/sharing.h"

#include <stdio.h>
#include <string.h>

#include "reel_fields.h"

static bool copy_name(reel_world *world, char copy[NET_NAME_SIZE], const char *name) {
    if (!name || !*name || strlen(name) >= NET_NAME_SIZE || strchr(name, ' '))
        return reel_world_fail(world, "expected a name of one word and at most %d bytes",
                               NET_NAME_SIZE - 1);
    snprintf(copy, NET_NAME_SIZE, "%s", name);
    return true;
}

static int find_space(const net_state *net, const char *name, size_t length) {
    for (int i = 0; i < net->space_count; i++)
        if (strlen(net->spaces[i].name) == length && memcmp(net->spaces[i].name, name, length) == 0)
            return i;
    return -1;
}

// The space that the first word of `words` names.
static int space_named(reel_world *world, const char *words) {
    words = words ? words : "";
    size_t length = strcspn(words, " ");
    int space = net_use(world) ? find_space(net_of(world), words, length) : -1;
    if (space < 0)
        reel_world_fail(world, "no space '%.*s' has been declared", (int)length, words);
    return space;
}

void reel_net_space(reel_world *world, const char *name, float cell_size) {
    net_state *net = net_use(world);
    net_space space = {.cell_size = cell_size};
    if (!net || !copy_name(world, space.name, name))
        return;
    if (!(cell_size >= 0 && isfinite(cell_size)))
        reel_world_fail(world, "a cell's size is a number from 0 up");
    else if (find_space(net, name, strlen(name)) >= 0)
        reel_world_fail(world, "the space '%s' is declared already", name);
    else if (net->space_count == NET_MAX_SPACES)
        reel_world_fail(world, "a game has at most %d spaces", NET_MAX_SPACES);
    else
        net->spaces[net->space_count++] = space;
}

static int find_kind(const net_state *net, const char *name) {
    for (int i = 0; name && i < net->kind_count; i++)
        if (strcmp(net->kinds[i].name, name) == 0)
            return i;
    return -1;
}

int net_kind_named(reel_world *world, const char *name) {
    int kind = find_kind(net_of(world), name);
    if (kind < 0)
        reel_world_fail(world, "no kind '%s' has been defined", name ? name : "");
    return kind;
}

static bool read_kind(reel_world *world, const reel_net_kind_def *def, net_kind *kind) {
    if (def->field_count > MOST_FIELD_VALUES)
        return reel_world_fail(world, "a kind has at most %d fields", MOST_FIELD_VALUES);
    for (int i = 0; i < def->field_count; i++) {
        reel_net_field_def field;
        if (!world_resolve(world, &reel_net_field_def_fields, &def->fields[i], &field,
                           sizeof field) ||
            !copy_name(world, kind->fields[kind->value_count], field.name))
            return false;
        kind->steps[kind->value_count++] = field.step;
    }
    const char *words = def->spaces ? def->spaces : "";
    for (; *(words += strspn(words, " ")); words += strcspn(words, " ")) {
        int space = space_named(world, words);
        if (space < 0)
            return false;
        kind->spaces |= 1U << space;
    }
    return net_mark_def_fields(world, def->def_fields, kind);
}

void reel_net_define(reel_world *world, const char *kind, const reel_net_kind_def *def) {
    net_state *net = net_use(world);
    reel_net_kind_def given;
    if (!net || !world_resolve(world, &reel_net_kind_def_fields, def, &given, sizeof given))
        return;
    if (net->kind_count == 0 && !net->is_online && reel_net_players(world) > 0)
        world_warn(world,
                   "this match is on rollback, where nothing is shared: put `network server` "
                   "or `network peers` in game.reel");
    net_kind made = {.steps = {given.step},
                     .value_count = VALUE_FIELDS,
                     .priority = given.priority,
                     .weight = given.weight,
                     .movable = given.movable,
                     .from_clients = given.from_clients};
    if (find_kind(net, kind) >= 0)
        reel_world_fail(world, "the kind '%s' is defined already", kind);
    else if (net->kind_count == NET_MAX_KINDS)
        reel_world_fail(world, "a game has at most %d kinds", NET_MAX_KINDS);
    else if (copy_name(world, made.name, kind) && read_kind(world, &given, &made) &&
             WORLD_RESERVE(world, net->kinds, net->kind_capacity, net->kind_count + 1))
        net->kinds[net->kind_count++] = made;
}

static bool list_cells(reel_world *world, const int *cells, int count, net_cells *listed) {
    if (count < 0 || count > NET_MAX_CELLS)
        return reel_world_fail(world, "expected at most %d cells", NET_MAX_CELLS);
    *listed = (net_cells){.count = count};
    for (int i = 0; i < count; i++)
        listed->at[i] = cells[i];
    return true;
}

void reel_net_place(reel_world *world, reel_entity entity, const char *space, const int *cells,
                    int count) {
    int index = space_named(world, space);
    net_object *object = index >= 0 ? net_object_of(world, entity) : NULL;
    if (object && net_of(world)->spaces[index].cell_size > 0)
        reel_world_fail(world, "'%s' is a grid, where an entity's position says its cell", space);
    else if (object && !object->cells)
        object->cells = world_alloc(world, NET_MAX_SPACES * sizeof(net_cells));
    if (object && !world->has_failed)
        list_cells(world, cells, count, &object->cells[index]);
}

static int32_t cell_at(double coordinate, float cell_size) {
    return net_round(floor(coordinate / cell_size), 1);
}

void net_queue_watch(reel_world *world, net_peer *peer, int space) {
    const net_state *net = net_of(world);
    if (net_is_server(net))
        return;
    reel_bytes record = {0};
    pack_number(&record, RECORD_WATCH);
    pack_number(&record, (uint64_t)space);
    net_pack_cells(&record, &net->watches[space]);
    net_queue(world, peer, &record);
}

void reel_net_watch(reel_world *world, const char *space, const reel_net_watch_def *def) {
    int index = space_named(world, space);
    reel_net_watch_def watch;
    net_cells cells = {0};
    if (index < 0 || !world_resolve(world, &reel_net_watch_def_fields, def, &watch, sizeof watch) ||
        !list_cells(world, watch.cells, watch.cell_count, &cells))
        return;
    net_state *net = net_of(world);
    float size = net->spaces[index].cell_size;
    const float center[] = {watch.center.x, watch.center.y, watch.center.z};
    for (int i = 0; i < 6 && size > 0; i++) {
        cells.at[i] = cell_at((double)center[i % 3] + (i < 3 ? -watch.reach : watch.reach), size);
        cells.count = 6;
    }
    net_peer *peer = net_find_peer(net, watch.machine);
    if (peer) {
        peer->watches[index] = cells;
        peer->dictated |= 1U << index;
    } else if ((watch.machine == 0 || watch.machine == net->machine) &&
               memcmp(&cells, &net->watches[index], sizeof cells) != 0) {
        net->watches[index] = cells;
        for (int i = 0; i < net->peer_count; i++)
            net_queue_watch(world, &net->peers[i], index);
    }
}

static bool is_in_box(const net_cells *box, const int32_t cell[3]) {
    const int32_t *low = box->at, *high = box->at + 3;
    return box->count == 6 && cell[0] >= low[0] && cell[0] <= high[0] && cell[2] >= low[2] &&
           cell[2] <= high[2] && cell[1] >= low[1] && cell[1] <= high[1];
}

static bool have_cell_in_common(const net_cells *first, const net_cells *second) {
    for (int i = 0; i < first->count; i++)
        for (int j = 0; j < second->count; j++)
            if (first->at[i] == second->at[j])
                return true;
    return false;
}

static void add_watchers(const net_state *net, const net_object *object, int space,
                         net_interest *interests) {
    float size = net->spaces[space].cell_size;
    double step = net->kinds[object->kind].steps[VALUE_POSITION];
    int32_t cell[3] = {0};
    for (int axis = 0; axis < 3 && size > 0; axis++)
        cell[axis] = cell_at(object->values.at[VALUE_POSITION + axis] * step, size);
    for (int i = 0; i < net->peer_count; i++) {
        const net_cells *watched = &net->peers[i].watches[space];
        if (size > 0 ? is_in_box(watched, cell)
                     : object->cells && have_cell_in_common(watched, &object->cells[space]))
            interests[i] = INTEREST_COPY;
    }
}

// The first two heirs, so that it outlives its master and one more.
static void add_spares(const net_state *net, const net_object *object, net_interest *interests) {
    int first = -1, second = -1;
    for (int i = 0; i < net->peer_count; i++) {
        uint64_t claim = net_claim(object, net->peers[i].machine);
        if (first < 0 || claim > net_claim(object, net->peers[first].machine)) {
            second = first;
            first = i;
        } else if (second < 0 || claim > net_claim(object, net->peers[second].machine)) {
            second = i;
        }
    }
    if (first >= 0)
        interests[first] = INTEREST_SPARE;
    if (second >= 0)
        interests[second] = INTEREST_SPARE;
}

void net_find_interests(const net_state *net, const net_object *object, net_interest *interests) {
    const net_kind *kind = &net->kinds[object->kind];
    bool is_for_all = !kind->spaces || net_is_client(net);
    for (int i = 0; i < net->peer_count; i++)
        interests[i] = is_for_all ? INTEREST_COPY : INTEREST_NONE;
    if (!is_for_all && kind->movable && !net->has_server)
        add_spares(net, object, interests);
    for (int space = 0; space < net->space_count && !is_for_all; space++)
        if (kind->spaces >> space & 1)
            add_watchers(net, object, space, interests);
    const net_peer *pilot = net_find_peer(net, object->values.at[VALUE_PILOT]);
    const net_peer *master = net_find_peer(net, object->master);
    if (pilot)
        interests[pilot - net->peers] = INTEREST_COPY;
    if (master)
        interests[master - net->peers] = INTEREST_NONE;
}
