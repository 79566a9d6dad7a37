// Totem's state, and what its files share.
#ifndef TOTEM_H
#define TOTEM_H

#include <reel/cartridge.h>

#define ONE REEL_RETRO_ONE
#define TURN REEL_RETRO_TURN
#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

// The sprites, pictures and sounds that frames use, by their names in cartridge.reel.
// clang-format off
#define TOTEM_ART(X) \
    X(fox_stand, "fox.stand") X(fox_run, "fox.run") X(fox_jump, "fox.jump") \
    X(owl_stand, "owl.stand") X(owl_fly, "owl.fly") X(beetle, "beetle.walk") \
    X(magpie, "magpie.fly") X(bat, "bat.fly") X(seed, "seed.spin") X(sunstone, "sunstone.spin") \
    X(burst, "burst.fade") X(spark, "spark.twinkle") X(drum, "drum") X(head, "head") \
    X(ledge, "ledge") X(boulder, "boulder") X(tree, "tree") X(shadow, "shadow") \
    X(heart, "heart") X(heart_lost, "heart_lost") X(seed_count, "seed_count") X(hop, "hop") \
    X(whirl, "whirl") X(chime, "chime") X(pop, "pop") X(ouch, "ouch") X(shift, "shift") \
    X(wrong, "wrong") X(boom, "boom") X(plate, "plate")
// clang-format on

typedef struct totem_art {
#define DECLARE(field, name) reel_retro_asset field;
    TOTEM_ART(DECLARE)
#undef DECLARE
} totem_art;

enum {
    FULL_HEARTS = 3,
    // Red, blue, gold and green: the columns of the drum's and the head's sheets.
    SIGNS = 4,
    BURST_FRAMES = 16,
    MAX_SEEDS = 48,
    MAX_BEETLES = 8,
    MAX_WAYPOINTS = 32,
    ROAD_THINGS = 64,
    LEDGES = 34,
};

typedef enum chapter {
    CHAPTER_TITLE,
    CHAPTER_GROVE,
    CHAPTER_FROST,
    CHAPTER_CHASE,
    CHAPTER_SPIRE,
    CHAPTER_ENDING,
} chapter;

typedef enum outcome {
    OUTCOME_PLAYING,
    OUTCOME_PAUSED,
    OUTCOME_WON,
    OUTCOME_LOST,
} outcome;

typedef enum stone_mode {
    STONE_ORBITS,
    STONE_STRIKES,
    STONE_RETURNS,
} stone_mode;

// What Kip is in every chapter.
typedef struct hero {
    int hearts, seeds;
    // The frames for which nothing can hurt Kip.
    int safe_frames;
    bool is_owl;
    stone_mode stone;
    int stone_frames;
} hero;

typedef struct beetle {
    reel_iso_walker walker;
    reel_retro_vec3 home;
    int heading;
    bool is_alive;
} beetle;

typedef struct marker {
    reel_retro_vec3 position;
    int value;
} marker;

typedef struct level_state {
    reel_iso_walker walker;
    reel_retro_vec3 camera, safe_place, stone, stone_speed, burst;
    int burst_frames, air_frames;
    marker totem, drums[SIGNS], waypoints[MAX_WAYPOINTS];
    reel_retro_vec3 seeds[MAX_SEEDS];
    beetle beetles[MAX_BEETLES];
    int drum_count, waypoint_count, seed_count, beetle_count;
    // How many of the totem's heads are awake.
    int awake;
} level_state;

typedef enum road_thing {
    ROAD_NOTHING,
    ROAD_SEED,
    ROAD_BOULDER,
    ROAD_BEETLE,
} road_thing;

typedef struct chase_state {
    int distance, side, side_speed, speed, height, rise, thief, camera_side, yaw;
    // The things on the road ahead, in a ring, and how many have been laid.
    struct road_place {
        road_thing thing;
        int side;
    } places[ROAD_THINGS];
    int laid;
} chase_state;

typedef struct spire_state {
    reel_tower_place place, stone, ledges[LEDGES];
    int turn_speed, rise, facing, camera_height, stone_way, air_frames;
    // The ledge that Kip stands on, or last stood on.
    int ledge;
    bool is_grounded, has_seed[LEDGES], has_bat[LEDGES];
    reel_tower_place burst;
    int burst_frames;
} spire_state;

// What the cartridge remembers.
typedef struct progress {
    int32_t chapter, seeds, most_seeds, has_turned_controls;
} progress;

typedef struct totem {
    totem_art art;
    progress saved;
    chapter chapter;
    outcome outcome;
    // Frames since the chapter appeared, since its outcome, and until the banner goes.
    int frames, outcome_frames, banner_frames;
    // 0 while there is no banner.
    int banner_row;
    int shown_hearts, shown_seeds;
    hero hero;
    level_state level;
    chase_state chase;
    spire_state spire;
    struct {
        int waypoint, awake;
    } pilot;
} totem;

static inline int magnitude(int value) {
    return value < 0 ? -value : value;
}

// The shortest turn from one angle to another.
static inline int angle_between(int from, int to) {
    return (int16_t)(to - from);
}

// main.c

// Shows two lines for some frames; with 0, until the next.
void show_banner(reel_retro *retro, totem *game, const char *first, const char *second, int frames);
void finish_chapter(reel_retro *retro, totem *game, outcome result);

// hero.c

void hero_collect(reel_retro *retro, totem *game);
// False if Kip is safe for now.
bool hero_hurt(reel_retro *retro, totem *game);
// Both read the buttons, and are true in the frame in which it happens.
bool hero_shifts(reel_retro *retro, totem *game);
bool hero_throws(reel_retro *retro, totem *game);
// The new upward speed, after jumping, cutting a jump short or gliding.
int hero_rise(reel_retro *retro, totem *game, int rise, int *air_frames);
// With no `art` while Kip blinks.
reel_retro_sprite_def hero_sprite(const totem *game, int facing, bool is_grounded, bool is_moving);

// Each kind of chapter.

void level_begin(reel_retro *retro, totem *game);
void level_move(reel_retro *retro, totem *game);
void level_draw(reel_retro *retro, totem *game);
// The sign of the totem's head at this place from the ground, or -1 above the last.
int level_sign(const level_state *level, int head);

void chase_begin(reel_retro *retro, totem *game);
void chase_move(reel_retro *retro, totem *game);
void chase_draw(reel_retro *retro, totem *game);
enum {
    ROAD_SPACING_SHIFT = 14,
};

void spire_begin(reel_retro *retro, totem *game);
void spire_move(reel_retro *retro, totem *game);
void spire_draw(reel_retro *retro, totem *game);
reel_tower_place spire_ledge(const totem *game, int index);
reel_tower_place spire_bat(const totem *game, int index);

// autopilot.c

unsigned autopilot(reel_retro *retro, void *state);

#endif
