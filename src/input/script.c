// Scripted input: a file of commands becomes a list of events in order of their ticks.
#include <reel/input_script.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/data.h>

#include "input/control.h"

#define LAST_TICK 1e12

typedef struct script_step {
    int64_t tick;
    reel_input_event event;
    const reel_data_entry *entry;
} script_step;

struct reel_input_script {
    reel_data *data;
    script_step *steps;
    int step_count, step_capacity;
};

typedef struct script_reader {
    reel_input_script *script;
    const reel_data_entry *entry;
    int64_t tick;
    int player;
    reel_error *error;
} script_reader;

static bool add_step(script_reader *reader, reel_input_event_kind kind, const char *name,
                     float value) {
    reel_input_script *script = reader->script;
    if (!REEL_RESERVE(NULL, script->steps, script->step_capacity, script->step_count + 1)) {
        return reel_fail(reader->error, "out of memory");
    }
    script_step *step = &script->steps[script->step_count++];
    *step = (script_step){reader->tick, {kind, reader->player, "", value}, reader->entry};
    snprintf(step->event.name, sizeof step->event.name, "%s", name);
    return true;
}

static bool read_number(const script_reader *reader, int index, double low, double high,
                        double *number) {
    const reel_data_value *value = &reader->entry->values[index];
    *number = value->token.number;
    return (value->token.kind == REEL_TOKEN_KIND_NUMBER && *number >= low && *number <= high) ||
           reel_data_fail(reader->entry, value, reader->error,
                          "expected a number from %.15g to %.15g, not '%s'", low, high,
                          value->text);
}

static bool read_whole(const script_reader *reader, double low, double high, int64_t *whole) {
    double number = 0;
    if (!read_number(reader, 0, low, high, &number)) {
        return false;
    }
    *whole = (int64_t)number;
    return number == floor(number) || reel_data_fail(reader->entry, reader->entry->values,
                                                     reader->error, "expected a whole number");
}

// Adds a step for the action or control that the first value names.
static bool add_named(script_reader *reader, reel_input_event_kind kind, double amount) {
    const reel_data_value *value = reader->entry->values;
    const char *name = value->text;
    reel_error cause;
    if (strchr(name, ':')) {
        control_id control = control_require(name, &cause);
        if (control == CONTROL_NONE) {
            return reel_data_fail(reader->entry, value, reader->error, "%s", cause.message);
        }
        if (control_is_relative(control) != (kind == REEL_INPUT_EVENT_KIND_DELTA)) {
            return reel_data_fail(reader->entry, value, reader->error, "use '%s' for %s",
                                  control_is_relative(control) ? "move" : "hold", name);
        }
    } else if (!control_check_action_name(name, &cause)) {
        return reel_data_fail(reader->entry, value, reader->error, "%s", cause.message);
    }
    return add_step(reader, kind, name, (float)amount);
}

static bool read_at(script_reader *reader) {
    int64_t before = reader->tick;
    return read_whole(reader, 0, LAST_TICK, &reader->tick) &&
           (reader->tick >= before ||
            reel_data_fail(reader->entry, reader->entry->values, reader->error,
                           "the script has already reached tick %lld", (long long)before));
}

static bool read_wait(script_reader *reader) {
    int64_t ticks = 0;
    bool is_read = read_whole(reader, 0, LAST_TICK, &ticks);
    reader->tick += ticks;
    return is_read;
}

static bool read_player(script_reader *reader) {
    int64_t number = 1;
    bool is_read = read_whole(reader, 1, REEL_MAX_PLAYERS, &number);
    reader->player = (int)number - 1;
    return is_read;
}

static bool read_hold(script_reader *reader) {
    double value = 1;
    return (reader->entry->value_count == 1 || read_number(reader, 1, -1, 1, &value)) &&
           add_named(reader, REEL_INPUT_EVENT_KIND_HELD, value);
}

static bool read_release(script_reader *reader) {
    return add_named(reader, REEL_INPUT_EVENT_KIND_HELD, 0);
}

static bool read_tap(script_reader *reader) {
    return read_hold(reader) && read_release(reader);
}

static bool read_move(script_reader *reader) {
    double amount = 0;
    return read_number(reader, 1, -1e6, 1e6, &amount) &&
           add_named(reader, REEL_INPUT_EVENT_KIND_DELTA, amount);
}

static bool read_point(script_reader *reader) {
    double x = 0, y = 0;
    return read_number(reader, 0, -1e6, 1e6, &x) && read_number(reader, 1, -1e6, 1e6, &y) &&
           add_step(reader, REEL_INPUT_EVENT_KIND_POINTER, "x", (float)x) &&
           add_step(reader, REEL_INPUT_EVENT_KIND_POINTER, "y", (float)y);
}

static bool read_type(script_reader *reader) {
    const char *text = reader->entry->values[0].text;
    if (strlen(text) > REEL_MAX_TYPED_SIZE) {
        return reel_data_fail(reader->entry, reader->entry->values, reader->error,
                              "type at most %d bytes at a time", REEL_MAX_TYPED_SIZE);
    }
    while (*text) {
        char character[5] = {0};
        const char *start = text;
        reel_utf8_next(&text);
        memcpy(character, start, (size_t)(text - start));
        if (!add_step(reader, REEL_INPUT_EVENT_KIND_TEXT, character, 0)) {
            return false;
        }
    }
    return true;
}

static const struct {
    const char *name, *usage;
    int least_values, most_values;
    bool (*read)(script_reader *reader);
} commands[] = {
    {"at", "TICK", 1, 1, read_at},
    {"wait", "TICKS", 1, 1, read_wait},
    {"player", "NUMBER", 1, 1, read_player},
    {"hold", "NAME [VALUE]", 1, 2, read_hold},
    {"release", "NAME", 1, 1, read_release},
    {"tap", "NAME [VALUE]", 1, 2, read_tap},
    {"move", "NAME AMOUNT", 2, 2, read_move},
    {"point", "X Y", 2, 2, read_point},
    {"type", "\"TEXT\"", 1, 1, read_type},
};

static bool read_command(script_reader *reader) {
    const reel_data_entry *entry = reader->entry;
    reel_suggestion nearest = {.wanted = entry->name.text};
    for (int index = 0; index < REEL_COUNT(commands); index++) {
        if (!reel_data_is(entry, commands[index].name)) {
            reel_suggestion_offer(&nearest, commands[index].name);
        } else if (entry->block_end || entry->value_count < commands[index].least_values ||
                   entry->value_count > commands[index].most_values) {
            return reel_data_fail(entry, NULL, reader->error, "write this as: %s %s",
                                  commands[index].name, commands[index].usage);
        } else {
            return commands[index].read(reader);
        }
    }
    const char *all = " (choose from at, wait, player, hold, release, tap, move, point, type)";
    return reel_data_fail(entry, NULL, reader->error, "unknown command '%s'%s", entry->name.text,
                          nearest.hint[0] ? nearest.hint : all);
}

reel_input_script *reel_input_script_load(const char *path, reel_error *error) {
    reel_input_script *script = calloc(1, sizeof *script);
    if (!script) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    script->data = reel_data_load((reel_source){0}, path, error);
    bool is_read = script->data && reel_data_check_version(reel_data_root(script->data), 1, error);
    script_reader reader = {.script = script, .error = error};
    reader.entry = is_read ? reel_data_root(script->data)->first : NULL;
    for (; is_read && reader.entry; reader.entry = reader.entry->next) {
        is_read = reel_data_is(reader.entry, "version") || read_command(&reader);
    }
    if (!is_read) {
        reel_input_script_destroy(script);
        return NULL;
    }
    return script;
}

void reel_input_script_destroy(reel_input_script *script) {
    if (script) {
        reel_data_destroy(script->data);
        free(script->steps);
        free(script);
    }
}

bool reel_input_script_play(const reel_input_script *script, int64_t tick, reel_controls *controls,
                            reel_error *error) {
    int first = 0;
    for (int end = script->step_count; first < end;) {
        int middle = (first + end) / 2;
        if (script->steps[middle].tick < tick) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (int index = first; index < script->step_count && script->steps[index].tick == tick;
         index++) {
        const script_step *step = &script->steps[index];
        reel_error cause;
        if (!reel_controls_drive(controls, &step->event, &cause)) {
            return reel_data_fail(step->entry, step->entry->values, error, "%s", cause.message);
        }
    }
    return true;
}
