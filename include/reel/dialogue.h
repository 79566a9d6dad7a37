/// Conversations and barks from the writer's sheet, with voices, subtitles and choices. One
/// conversation runs at a time. Text that these functions return is valid until 32 more phrases
/// have been made.
/// @namespace dialogue
#ifndef REEL_DIALOGUE_H
#define REEL_DIALOGUE_H

#include <reel/entity.h>
#include <reel/phrase.h>

/// How subtitles and choices look.
typedef struct reel_subtitle_def {
    /// The size of their text, as a share of the design area's height. @default 0.04 @range 0..1
    float size;
    /// The colour of their text. @default {1, 1, 1, 1}
    reel_color color;
    /// The colour of their panel. @default {0.03, 0.04, 0.07, 0.8}
    reel_color background;
    /// Whether the game draws lines and choices itself.
    bool hidden;
} reel_subtitle_def;

/// A line that is being said.
typedef struct reel_spoken_line {
    /// Its cells in the sheet.
    const char *conversation, *id, *character;
    /// Who says it and what they say, as phrases.
    const char *name, *text;
    /// Whether it has been said, and waits for a choice.
    bool is_waiting;
} reel_spoken_line;

/// Reads a CSV or XLSX sheet, which replaces any other. It is read again when it is saved.
void reel_dialogue_load(reel_world *world, const char *sheet);

/// Changes how subtitles look. @optional def
void reel_dialogue_set_subtitles(reel_world *world, const reel_subtitle_def *def);

/// Makes a character's voice come from an entity; with none, from nowhere. @optional entity
void reel_dialogue_cast(reel_world *world, const char *character, reel_entity entity);

/// Begins a conversation, in place of any that is running.
void reel_dialogue_start(reel_world *world, const char *conversation);

/// Ends the conversation. So does the end of the level.
void reel_dialogue_stop(reel_world *world);

/// Whether a conversation is running.
bool reel_dialogue_is_running(reel_world *world);

/// The conversation's line, or else a bark's. @maybe
bool reel_dialogue_line(reel_world *world, reel_spoken_line *line);

/// Skips the rest of the line, or takes the selected choice.
void reel_dialogue_advance(reel_world *world);

/// How many choices are on offer.
int reel_dialogue_choice_count(reel_world *world);

/// A choice, as a phrase. @index choice
const char *reel_dialogue_choice(reel_world *world, int choice);

/// The selected choice. @index
int reel_dialogue_selection(reel_world *world);

/// Moves the selection down by some steps, round and round.
void reel_dialogue_move_selection(reel_world *world, int steps);

/// Takes a choice. @index choice
void reel_dialogue_choose(reel_world *world, int choice);

/// Whether a line with this in its event column began since the last tick's rules ran. It is true
/// in one tick, the one after the line began.
bool reel_dialogue_happened(reel_world *world, const char *event);

/// Says one line of a conversation, by chance. None comes again until all have been heard, and
/// never twice running. It says nothing, and returns false, while another line is being said.
/// @optional speaker
bool reel_dialogue_bark(reel_world *world, const char *conversation, reel_entity speaker);

#endif
