#include "physics/layout.h"

#include <stdlib.h>

#include <reel/random.h>

enum {
    PYRAMID_ROWS = 40,
    PILE_LAYERS = 10,
    CHAINS = 200,
    LINKS = 10,
};

static layout begin_layout(int room, int steps) {
    return (layout){calloc((size_t)room, sizeof(layout_body)), 0, steps};
}

static void add_body(layout *scene, layout_body body) {
    if (scene->bodies)
        scene->bodies[scene->count++] = body;
}

static void add_ground(layout *scene) {
    add_body(scene, (layout_body){LAYOUT_BOX, {100, 2, 100}, {0, -1, 0}, true});
}

layout layout_pyramid(void) {
    layout scene = begin_layout(1 + PYRAMID_ROWS * PYRAMID_ROWS, 600);
    add_ground(&scene);
    for (int row = 0; row < PYRAMID_ROWS; row++) {
        for (int i = 0; i < PYRAMID_ROWS - row; i++) {
            float x = (float)i - (float)(PYRAMID_ROWS - 1 - row) / 2;
            add_body(&scene, (layout_body){LAYOUT_BOX, {1, 1, 1}, {x, (float)row + 0.5f, 0}});
        }
    }
    return scene;
}

float layout_pit_width(int side) {
    return 1.1f * (float)side + 2;
}

layout layout_pile(int side) {
    layout scene = begin_layout(5 + side * side * PILE_LAYERS, 300);
    add_ground(&scene);
    float width = layout_pit_width(side);
    for (int sign = -1; sign <= 1; sign += 2) {
        float offset = (float)sign * (width + 1) / 2;
        add_body(&scene, (layout_body){LAYOUT_BOX, {1, 20, width + 2}, {offset, 10, 0}, true});
        add_body(&scene, (layout_body){LAYOUT_BOX, {width + 2, 20, 1}, {0, 10, offset}, true});
    }
    reel_rng rng = {1};
    float middle = (float)(side - 1) / 2;
    for (int i = 0; i < side * side * PILE_LAYERS; i++) {
        int x = i / side / PILE_LAYERS;
        int y = i / side % PILE_LAYERS;
        int z = i % side;
        layout_body body = {(layout_shape)((x + y + z) % 3), {1, 1, 1}};
        if (body.shape == LAYOUT_CAPSULE)
            body.size[0] = body.size[2] = 0.5f;
        body.position[0] = ((float)x - middle) * 1.1f + reel_rng_range(&rng, -0.04f, 0.04f);
        body.position[1] = 2 + 1.1f * (float)y;
        body.position[2] = ((float)z - middle) * 1.1f + reel_rng_range(&rng, -0.04f, 0.04f);
        add_body(&scene, body);
    }
    return scene;
}

layout layout_chains(void) {
    layout scene = begin_layout(CHAINS * LINKS, 300);
    for (int chain = 0; chain < CHAINS; chain++)
        for (int link = 0; link < LINKS; link++)
            add_body(&scene, (layout_body){LAYOUT_CAPSULE,
                                           {0.2f, 1, 0.2f},
                                           {(float)link + 0.5f, 15, (float)chain - 99.5f},
                                           .is_link = true,
                                           .is_first_link = link == 0});
    return scene;
}
