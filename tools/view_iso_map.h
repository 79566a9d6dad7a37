// Shows the ground and the objects of an isometric `.map` file.
#ifndef REEL_VIEW_ISO_MAP_H
#define REEL_VIEW_ISO_MAP_H

#include <reel/game.h>
#include <reel/iso_map.h>

typedef struct iso_map_subject {
    // It counts from the world's folder.
    const char *name;
    // The last version that could be read. Destroy it after the game.
    reel_iso_map *map;
} iso_map_subject;

reel_game view_iso_map_game(iso_map_subject *subject);

#endif
