// What the engine's other modules need of this one, and games do not.
#ifndef REEL_BASE_INTERNAL_H
#define REEL_BASE_INTERNAL_H

#include <reel/data.h>
#include <reel/fields.h>
#include <reel/memory.h>
#include <reel/profiler.h>

// Lays the fields that are set in `changes`, such as those that a block named, over a resolved def.
// If one is out of range, nothing changes.
bool reel_data_overlay(const reel_fields *fields, void *def, const void *changes,
                       reel_error *error);

// Call it on an item that was set on purpose: if it is zero, it becomes `REEL_ZERO`.
void reel_field_keep_zero(const reel_field *field, void *item);

// Fails for want of memory, and says how to get more if it is `arena` that is full. Accepts NULL.
bool reel_arena_fail(const reel_arena *arena, reel_error *error);

// How many zones are open.
int reel_profiler_depth(const reel_profiler *profiler);

// Appends what a token says: a string loses its quotes and escapes.
void reel_token_append(const reel_token *token, reel_bytes *bytes);

#endif
