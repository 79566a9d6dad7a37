// The levels. Each is seen from the side, with X to the right and Y up, in metres.
#pragma once

typedef enum kind {
    END,    // Ends a level's list.
    STONE,  // Stays where it is.
    CRATE,  // A click takes it away.
    PLANK,  // Falls and slides.
    SEESAW, // Turns about its middle.
    BALL,
    BASKET,
} kind;

typedef struct piece {
    kind kind;
    float x, y, width, height, angle;
    int move; // For the demo: 1 for the crate to take first, 2 for the next.
} piece;

enum {
    MAX_PIECES = 16
};

typedef struct level {
    const char *hint;
    int moves;
    piece pieces[MAX_PIECES];
} level;

static const level LEVELS[] = {
    {"Click a crate to take it away. Get the ball into the basket.",
     1,
     {
         {STONE, -3.5f, 4.4f, 6, 0.4f, -0.2f},
         {BALL, -5, 5.4f},
         {CRATE, -3.9f, 5.2f, 1, 1, -0.2f, .move = 1},
         {CRATE, 0.6f, 0.75f, 1.5f, 1.5f},
         {CRATE, 0.6f, 2.25f, 1.5f, 1.5f},
         {BASKET, 4.2f, 0},
     }},
    {"Which way will it fall?",
     1,
     {
         {CRATE, -4, 1, 1.2f, 2},
         {CRATE, -4, 2.6f, 1.2f, 1.2f},
         {STONE, 0.5f, 1, 1.2f, 2},
         {CRATE, 0.5f, 2.6f, 1.2f, 1.2f, .move = 1},
         {PLANK, -1.6f, 3.35f, 6.6f, 0.3f},
         {BALL, -2.5f, 3.95f},
         {BASKET, 3.8f, 0},
     }},
    {"First things first.",
     2,
     {
         {STONE, -5.6f, 6, 3.6f, 0.4f, -0.2f},
         {BALL, -6.4f, 6.85f},
         {CRATE, -5.3f, 6.65f, 1, 1, -0.2f, .move = 2},
         {SEESAW, 0, 3, 6, 0.3f},
         {CRATE, -0.9f, 3.8f, 1.3f, 1.3f, .move = 1},
         {CRATE, 1.9f, 0.6f, 1.2f, 1.2f},
         {BASKET, 5.4f, 0},
     }},
};
