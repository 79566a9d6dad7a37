// Bindings: their text, and the layers that decide which are in force.
#ifndef REEL_BINDINGS_H
#define REEL_BINDINGS_H

#include <reel/controls.h>

#include "input/control.h"

typedef struct bindings_item {
    control_id control;
    bool negative;
} bindings_item;

typedef struct bindings_list {
    bindings_item items[REEL_MAX_BINDINGS];
    int count;
} bindings_list;

typedef struct bindings_entry {
    reel_binding_layer layer;
    int player;
    char action[REEL_INPUT_NAME_SIZE];
    bindings_list list;
} bindings_entry;

typedef struct bindings_table {
    bindings_entry *entries;
    int count, capacity;
} bindings_table;

// Adds to the list.
bool bindings_parse(const char *text, bindings_list *list, reel_error *error);

void bindings_print(const bindings_list *list, char text[REEL_BINDINGS_SIZE]);

// False if memory runs out.
bool bindings_put(bindings_table *table, const bindings_entry *entry);

void bindings_remove_layer(bindings_table *table, reel_binding_layer layer);

bindings_list bindings_in_force(const bindings_table *table, const char *action, int player);

// The list with `chosen` in place of the controls on the same side and kind of device.
bindings_list bindings_replace(const bindings_list *list, bindings_item chosen);

#endif
