// The rigid-body scenes as plain data, from which Reel and Bullet both build them.
#ifndef REEL_BENCH_LAYOUT_H
#define REEL_BENCH_LAYOUT_H

#include <stdbool.h>

#define LAYOUT_STEP (1.0f / 60)
#define LAYOUT_GRAVITY 10.0f
#define LAYOUT_DENSITY 1000.0f
#define LAYOUT_FRICTION 0.6f

typedef enum layout_shape {
    LAYOUT_BOX,
    LAYOUT_SPHERE,
    LAYOUT_CAPSULE,
} layout_shape;

typedef struct layout_body {
    layout_shape shape;
    float size[3], position[3];
    bool is_static;
    // A link of a chain lies along X, with a ball joint at its -X end: to the body before it, or to
    // the world if it is the first.
    bool is_link, is_first_link;
} layout_body;

// `bodies` is on the C heap, and NULL if memory ran out.
typedef struct layout {
    layout_body *bodies;
    int count, steps;
} layout;

// Where a body is, and the gap in its joint.
typedef struct layout_reading {
    float position[3], gap;
} layout_reading;

layout layout_pyramid(void);

// Ten layers of `side` by `side` bodies, in a pit that fits them.
layout layout_pile(int side);
float layout_pit_width(int side);

layout layout_chains(void);

#endif
