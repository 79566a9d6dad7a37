#include "input/bindings.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS " ,\t\n"

static bool parse_item(const char *text, size_t length, bindings_item *item, reel_error *error) {
    char name[2 * REEL_INPUT_NAME_SIZE];
    size_t sign = text[0] == '-' || text[0] == '+';
    snprintf(name, sizeof name, "%.*s", (int)(length - sign), text + sign);
    for (char *letter = name; *letter; letter++) {
        if (*letter >= 'A' && *letter <= 'Z') {
            *letter = (char)(*letter - 'A' + 'a');
        }
    }
    *item = (bindings_item){control_require(name, error), text[0] == '-'};
    return item->control != CONTROL_NONE;
}

bool bindings_parse(const char *text, bindings_list *list, reel_error *error) {
    for (text += strspn(text, SEPARATORS); *text; text += strspn(text, SEPARATORS)) {
        size_t length = strcspn(text, SEPARATORS);
        if (list->count == REEL_MAX_BINDINGS) {
            return reel_fail(error, "an action can have at most %d controls", REEL_MAX_BINDINGS);
        }
        if (!parse_item(text, length, &list->items[list->count++], error)) {
            return false;
        }
        text += length;
    }
    return true;
}

bool reel_binding_make(const char *action, const char *controls, int player, reel_binding *binding,
                       reel_error *error) {
    bindings_list list = {0};
    if (player < 0 || player >= REEL_MAX_PLAYERS) {
        return reel_fail(error, "there are only %d players", REEL_MAX_PLAYERS);
    }
    if (!control_check_action_name(action, error) || !bindings_parse(controls, &list, error)) {
        return false;
    }
    *binding = (reel_binding){.player = player};
    snprintf(binding->action, sizeof binding->action, "%s", action);
    bindings_print(&list, binding->controls);
    return true;
}

void bindings_print(const bindings_list *list, char text[REEL_BINDINGS_SIZE]) {
    int used = 0;
    text[0] = '\0';
    for (int index = 0; index < list->count; index++) {
        const bindings_item *item = &list->items[index];
        used += snprintf(text + used, (size_t)(REEL_BINDINGS_SIZE - used), "%s%s%s",
                         index ? " " : "", item->negative ? "-" : "", control_name(item->control));
    }
}

bool bindings_put(bindings_table *table, const bindings_entry *entry) {
    for (int index = 0; index < table->count; index++) {
        bindings_entry *old = &table->entries[index];
        if (old->layer == entry->layer && old->player == entry->player &&
            strcmp(old->action, entry->action) == 0) {
            *old = *entry;
            return true;
        }
    }
    if (!REEL_RESERVE(NULL, table->entries, table->capacity, table->count + 1)) {
        return false;
    }
    table->entries[table->count++] = *entry;
    return true;
}

void bindings_remove_layer(bindings_table *table, reel_binding_layer layer) {
    int kept = 0;
    for (int index = 0; index < table->count; index++) {
        if (table->entries[index].layer != layer) {
            table->entries[kept++] = table->entries[index];
        }
    }
    table->count = kept;
}

static const bindings_entry *top_entry(const bindings_table *table, const char *action, int player,
                                       reel_binding_layer highest) {
    const bindings_entry *top = NULL;
    for (int index = 0; index < table->count; index++) {
        const bindings_entry *entry = &table->entries[index];
        if (entry->player == player && entry->layer <= highest &&
            (!top || entry->layer > top->layer) && strcmp(entry->action, action) == 0) {
            top = entry;
        }
    }
    return top;
}

static bool list_has(const bindings_list *list, control_id control) {
    for (int index = 0; index < list->count; index++) {
        if (list->items[index].control == control) {
            return true;
        }
    }
    return false;
}

// Whether a layer above `layer` gives a key or mouse button to a player other than the first.
static bool is_given_away(const bindings_table *table, control_id control,
                          reel_binding_layer layer) {
    for (int index = 0; index < table->count; index++) {
        const bindings_entry *entry = &table->entries[index];
        if (entry->player != 0 && entry->layer > layer && list_has(&entry->list, control) &&
            top_entry(table, entry->action, entry->player, REEL_BINDING_LAYER_PLAYER) == entry) {
            return true;
        }
    }
    return false;
}

bindings_list bindings_in_force(const bindings_table *table, const char *action, int player) {
    const bindings_entry *entry = top_entry(table, action, player, REEL_BINDING_LAYER_PLAYER);
    if (entry && player != 0) {
        return entry->list;
    }
    if (!entry) {
        entry = top_entry(table, action, 0, REEL_BINDING_LAYER_GAME);
    }
    bindings_list list = {0};
    for (int index = 0; entry && index < entry->list.count; index++) {
        bindings_item item = entry->list.items[index];
        if (control_is_pad(item.control) ||
            (player == 0 && !is_given_away(table, item.control, entry->layer))) {
            list.items[list.count++] = item;
        }
    }
    return list;
}

bindings_list bindings_replace(const bindings_list *list, bindings_item chosen) {
    bindings_list result = {.items = {chosen}, .count = 1};
    for (int index = 0; index < list->count && result.count < REEL_MAX_BINDINGS; index++) {
        bindings_item item = list->items[index];
        bool same_device = control_is_pad(item.control) == control_is_pad(chosen.control);
        if (same_device && control_is_stick(item.control)) {
            // The half of the stick that pushes the other way goes on working.
            item = (bindings_item){control_half(item.control, item.negative != chosen.negative),
                                   !chosen.negative};
        }
        bool replaced = same_device && !control_is_relative(item.control) &&
                        (item.negative == chosen.negative || item.control == chosen.control);
        if (!replaced) {
            result.items[result.count++] = item;
        }
    }
    return result;
}
