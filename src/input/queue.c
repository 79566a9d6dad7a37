#include "input/queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/control.h"

// So many fit the text that an input state holds for a tick.
#define TEXT_EVENTS_A_TICK 4

void queue_free(input_queue *queue) {
    free(queue->channels);
    free(queue->notices.items);
    free(queue->taken.items);
}

void queue_clear(input_queue *queue) {
    queue->channel_count = 0;
    queue->notices.count = 0;
    memset(queue->text, 0, sizeof queue->text);
}

static queue_channel *find_channel(const input_queue *queue, const char *name, int player) {
    for (int index = 0; index < queue->channel_count; index++) {
        queue_channel *channel = &queue->channels[index];
        if (channel->player == player && strcmp(channel->name, name) == 0) {
            return channel;
        }
    }
    return NULL;
}

static queue_channel *open_channel(input_queue *queue, const char *name, int player) {
    queue_channel *channel = find_channel(queue, name, player);
    if (!channel &&
        REEL_RESERVE(NULL, queue->channels, queue->channel_capacity, queue->channel_count + 1)) {
        channel = &queue->channels[queue->channel_count++];
        *channel = (queue_channel){.player = player};
        snprintf(channel->name, sizeof channel->name, "%s", name);
    }
    return channel;
}

void queue_assume(input_queue *queue, const char *name, int player, queue_level level) {
    queue_channel *channel = open_channel(queue, name, player);
    if (channel) {
        channel->sent = level;
    }
}

void queue_withhold(input_queue *queue) {
    for (int index = 0; index < queue->channel_count; index++) {
        queue_channel *channel = &queue->channels[index];
        channel->waiting[0] = (queue_level){0};
        channel->waiting_count = channel->sent.value != 0;
        channel->delta = 0;
    }
    memset(queue->text, 0, sizeof queue->text);
}

// The level `back` changes before the newest.
static queue_level recent_level(const queue_channel *channel, int back) {
    int index = channel->waiting_count - 1 - back;
    return index >= 0 ? channel->waiting[index] : channel->sent;
}

static void drop_oldest(queue_channel *channel, int count) {
    channel->waiting_count -= count;
    memmove(channel->waiting, channel->waiting + count,
            (size_t)channel->waiting_count * sizeof *channel->waiting);
}

void queue_hold(input_queue *queue, const char *name, int player, float value) {
    if (queue->mirror) {
        queue_hold(queue->mirror, name, player, value);
    }
    queue_channel *channel = open_channel(queue, name, player);
    if (!channel || recent_level(channel, 0).value == value) {
        return;
    }
    int newest_side = recent_level(channel, 0).side;
    queue_level level = {value, control_side(newest_side, value)};
    bool supersedes = channel->waiting_count > 0 && level.side == newest_side &&
                      control_side(recent_level(channel, 1).side, value) == newest_side;
    if (supersedes) {
        channel->waiting_count--;
    } else if (channel->waiting_count == QUEUE_DEPTH) {
        drop_oldest(channel, 2);
    }
    channel->waiting[channel->waiting_count++] = level;
}

void queue_add(input_queue *queue, const char *name, int player, float delta) {
    if (queue->mirror) {
        queue_add(queue->mirror, name, player, delta);
    }
    queue_channel *channel = delta != 0 ? open_channel(queue, name, player) : NULL;
    if (channel) {
        channel->delta += delta;
    }
}

float queue_delta(const input_queue *queue, const char *name, int player) {
    const queue_channel *channel = find_channel(queue, name, player);
    return channel ? channel->delta : 0;
}

void queue_type(input_queue *queue, int player, const char *text) {
    if (queue->mirror) {
        queue_type(queue->mirror, player, text);
    }
    char *waiting = queue->text[player];
    size_t used = strlen(waiting);
    if (used + strlen(text) < sizeof queue->text[player]) {
        memcpy(waiting + used, text, strlen(text) + 1);
    }
}

static void push(queue_events *events, reel_input_event_kind kind, const char *name, int player,
                 float value) {
    if (REEL_RESERVE(NULL, events->items, events->capacity, events->count + 1)) {
        reel_input_event *event = &events->items[events->count++];
        *event = (reel_input_event){.kind = kind, .player = player, .value = value};
        snprintf(event->name, sizeof event->name, "%s", name);
    }
}

void queue_notice(input_queue *queue, reel_input_event_kind kind, const char *name, int player,
                  float value) {
    if (queue->mirror) {
        queue_notice(queue->mirror, kind, name, player, value);
    }
    for (int index = 0; index < queue->notices.count; index++) {
        reel_input_event *event = &queue->notices.items[index];
        if (event->kind == kind && event->player == player && strcmp(event->name, name) == 0) {
            event->value = value;
            return;
        }
    }
    push(&queue->notices, kind, name, player, value);
}

static void take_channel(queue_channel *channel, queue_events *taken) {
    int count = 0;
    for (int presses = 0, releases = 0; count < channel->waiting_count; count++) {
        queue_level level = channel->waiting[count];
        presses += level.side != 0 && level.side != channel->sent.side;
        releases += channel->sent.side != 0 && level.side != channel->sent.side;
        if (presses > 1 || releases > 1) {
            break;
        }
        push(taken, REEL_INPUT_EVENT_KIND_HELD, channel->name, channel->player, level.value);
        channel->sent = level;
    }
    drop_oldest(channel, count);
    if (channel->delta != 0) {
        push(taken, REEL_INPUT_EVENT_KIND_DELTA, channel->name, channel->player, channel->delta);
        channel->delta = 0;
    }
}

static void take_text(char *text, int player, queue_events *taken) {
    for (int events = 0; events < TEXT_EVENTS_A_TICK && text[0]; events++) {
        char piece[REEL_INPUT_NAME_SIZE];
        size_t size = strlen(text) < sizeof piece ? strlen(text) : sizeof piece - 1;
        while (size > 1 && (text[size] & 0xc0) == 0x80) {
            size--; // Back to the start of a character.
        }
        snprintf(piece, sizeof piece, "%.*s", (int)size, text);
        memmove(text, text + size, strlen(text + size) + 1);
        push(taken, REEL_INPUT_EVENT_KIND_TEXT, piece, player, 0);
    }
}

const reel_input_event *queue_take(input_queue *queue, int *count) {
    queue_events spare = {.items = queue->taken.items, .capacity = queue->taken.capacity};
    queue->taken = queue->notices;
    queue->notices = spare;
    for (int index = 0; index < queue->channel_count; index++) {
        take_channel(&queue->channels[index], &queue->taken);
    }
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        take_text(queue->text[player], player, &queue->taken);
    }
    *count = queue->taken.count;
    return queue->taken.items;
}
