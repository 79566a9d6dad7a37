// The input that waits for the next tick. It keeps every tap, but of the many small movements of a
// stick or mouse only the outcome, so that takes stay small.
#ifndef REEL_QUEUE_H
#define REEL_QUEUE_H

#include <reel/input_state.h>

// Changes that can wait for one control: eight taps.
#define QUEUE_DEPTH 16

typedef struct queue_level {
    float value;
    int side;
} queue_level;

typedef struct queue_channel {
    char name[REEL_INPUT_NAME_SIZE];
    int player;
    queue_level sent;
    queue_level waiting[QUEUE_DEPTH];
    int waiting_count;
    float delta;
} queue_channel;

typedef struct queue_events {
    reel_input_event *items;
    int count, capacity;
} queue_events;

// Starts zeroed. When memory runs out, input is dropped.
typedef struct input_queue {
    queue_channel *channels;
    int channel_count, channel_capacity;
    queue_events notices; // Events of the kinds that only their last value matters of.
    queue_events taken;
    char text[REEL_MAX_PLAYERS][512];
    // Another queue that is given the same input, or NULL.
    struct input_queue *mirror;
} input_queue;

void queue_free(input_queue *queue);

// Forgets what waits and what was sent.
void queue_clear(input_queue *queue);

// Forgets what waits, but for the notices, and lets go of what was sent.
void queue_withhold(input_queue *queue);

// Notes that the world already believes in this level.
void queue_assume(input_queue *queue, const char *name, int player, queue_level level);

void queue_hold(input_queue *queue, const char *name, int player, float value);

void queue_add(input_queue *queue, const char *name, int player, float delta);

float queue_delta(const input_queue *queue, const char *name, int player);

void queue_type(input_queue *queue, int player, const char *text);

void queue_notice(input_queue *queue, reel_input_event_kind kind, const char *name, int player,
                  float value);

const reel_input_event *queue_take(input_queue *queue, int *count);

#endif
