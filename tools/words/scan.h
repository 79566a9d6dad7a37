// Cuts Lua, C and data files into the few kinds of token that finding their text needs.
#ifndef REEL_TOOL_SCAN_H
#define REEL_TOOL_SCAN_H

#include "words.h"

typedef enum source_kind {
    SOURCE_LUA,
    SOURCE_C,
    SOURCE_DATA
} source_kind;

typedef enum piece_kind {
    PIECE_END,
    PIECE_NAME,
    PIECE_TEXT,
    PIECE_SYMBOL
} piece_kind;

typedef struct source_piece {
    piece_kind kind;
    int line;
    // Where what it says starts in `texts`.
    size_t start;
} source_piece;

typedef struct source_comment {
    const char *start;
    int length, last_line;
} source_comment;

typedef struct source_scan {
    source_kind kind;
    const char *next;
    int line;
    // The last is an end.
    source_piece *pieces;
    source_comment *comments;
    int piece_count, piece_capacity, comment_count, comment_capacity;
    reel_bytes texts;
} source_scan;

// The comments point into `text`. False if memory runs out.
bool source_scan_text(source_scan *scan, source_kind kind, const char *text);
void source_scan_free(source_scan *scan);

#endif
