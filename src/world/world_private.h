// The inside of a world, and how a system plugs into it.
#ifndef REEL_WORLD_PRIVATE_H
#define REEL_WORLD_PRIVATE_H

#include <stdatomic.h>

#include <reel/camera.h>
#include <reel/collision.h>
#include <reel/entity.h>
#include <reel/hash.h>
#include <reel/random.h>
#include <reel/world.h>

#include "world/files.h"
#include "world/internal.h"

// Hooks run in this order. To add a system, put it here and in the table of systems.c.
typedef enum world_system_id {
    WORLD_SYSTEM_INPUT,
    WORLD_SYSTEM_TIMERS,
    WORLD_SYSTEM_TERRAIN,
    WORLD_SYSTEM_GRIDS,
    WORLD_SYSTEM_TILES,
    WORLD_SYSTEM_NAVIGATION,
    WORLD_SYSTEM_TRACKS,
    WORLD_SYSTEM_VEHICLES,
    WORLD_SYSTEM_PHYSICS,
    WORLD_SYSTEM_THIRD_PERSON,
    WORLD_SYSTEM_ANIMATION,
    WORLD_SYSTEM_RAGDOLLS,
    WORLD_SYSTEM_ROPES,
    WORLD_SYSTEM_FLOCKS,
    WORLD_SYSTEM_WEAPONS,
    WORLD_SYSTEM_SENSES,
    WORLD_SYSTEM_STREAMS,
    WORLD_SYSTEM_GLASS,
    WORLD_SYSTEM_AIM,
    WORLD_SYSTEM_DIALOGUE,
    WORLD_SYSTEM_POPULATIONS,
    WORLD_SYSTEM_RETRO,
    WORLD_SYSTEM_UI,
    WORLD_SYSTEM_LIGHTS,
    WORLD_SYSTEM_MATERIALS,
    WORLD_SYSTEM_FEEDS,
    WORLD_SYSTEM_WATER,
    WORLD_SYSTEM_EFFECTS,
    WORLD_SYSTEM_DRAWING,
    WORLD_SYSTEM_SOUND,
    WORLD_SYSTEM_GUI,
    WORLD_SYSTEM_VIEW,
    WORLD_SYSTEM_PLAYBACK,
    WORLD_SYSTEM_SCENES,
    WORLD_SYSTEM_OCCLUSION,
    WORLD_SYSTEM_SPRITES,
    WORLD_SYSTEM_NET,
    WORLD_SYSTEM_ALARMS,
    WORLD_SYSTEM_RANDOM,
    WORLD_SYSTEM_SAVES,
    WORLD_SYSTEM_COUNT,
} world_system_id;

// Any hook may be NULL. Hooks report trouble with reel_world_fail. `index` is an entity's.
typedef struct world_system {
    // What the profiler calls its step.
    const char *name;
    // Sets state->systems[id], in the arena, and scratch[id], outside it.
    void (*create)(reel_world *world);
    // Frees scratch[id]; it also runs if `create` failed or never ran.
    void (*destroy)(reel_world *world);
    // First in every tick, paused or not, tick 0 included.
    void (*begin_tick)(reel_world *world, const reel_tick_input *input);
    // After the game's tick, unless no time passes.
    void (*step)(reel_world *world, float dt);
    // Last in every tick, after the game's draw.
    void (*end_tick)(reel_world *world);
    // A failure here removes the entity again. `def` has its defaults filled in.
    void (*spawned)(reel_world *world, int index, const reel_entity_def *def);
    // The game changed the local transform or parent of an entity that has a part of this system.
    void (*moved)(reel_world *world, int index, bool is_teleport);
    // The entity has another model, or its model was reloaded. `old` may be NULL.
    void (*model_changed)(reel_world *world, int index, const reel_model *old);
    // For an entity that has a part of this system, which the hook frees.
    void (*removed)(reel_world *world, int index);
    // After a level's entities are removed, before the next level is entered.
    void (*level_ended)(reel_world *world);
    // A snapshot was put back, so anything cached in scratch is out of date.
    void (*restored)(reel_world *world);
    uint64_t (*hash)(reel_world *world, uint64_t hash);
    // Saves or loads what it keeps apart from entities, which are in place by then.
    void (*archive)(reel_world *world, reel_archive *archive);
    // Adds to the finished picture, if one is asked for; it may not change the arena. An item's key
    // is its entity's id.
    void (*picture)(reel_world *world, reel_picture *picture);
    // Writes a posed node's matrix in model space; false leaves the node at rest.
    bool (*node_matrix)(reel_world *world, int index, int node, reel_mat4 *matrix);
} world_system;

// Never NULL.
const world_system *world_system_at(int id);

// Calls a hook of every system that has it.
#define WORLD_NOTIFY(hook, ...)                                                                    \
    for (int system_id = 0; system_id < WORLD_SYSTEM_COUNT; system_id++)                           \
        if (world_system_at(system_id)->hook)                                                      \
    world_system_at(system_id)->hook(__VA_ARGS__)

enum {
    WORLD_NONE = -1
};

// How one entity shows one node of its model.
typedef struct world_node_look {
    char *name;
    int node;
    reel_vec4 tint;
    bool hidden;
} world_node_look;

// Pointers to these last only until the next spawn.
typedef struct world_entity {
    uint32_t generation;
    bool alive, hidden, persistent;
    // reel_item_flag values.
    uint8_t flags;
    reel_transform local;
    // The tick in which it last jumped.
    int64_t cut_tick;
    // Entity indices. A free slot's `next_sibling` is the next free one.
    int parent, first_child, last_child, previous_sibling, next_sibling;
    int parent_node;
    char *parent_node_name;
    // Indices of assets.
    int model, texture;
    reel_shape shape;
    reel_vec3 size;
    reel_color color, glow;
    reel_vec4 linear_color;
    reel_vec3 linear_glow;
    reel_vec2 texture_repeat;
    float metallic, roughness;
    char *name, *tags;
    world_node_look *node_looks;
    int node_look_count, node_look_capacity;
    // It outlasts the body, which a pane of glass loses and gets back.
    reel_contact_handler contact_handler;
    // What each system keeps for it in the arena, or NULL.
    void *parts[WORLD_SYSTEM_COUNT];
} world_entity;

typedef struct world_model_change world_model_change;

// A name that the world has loaded, and the asset that it means now.
typedef struct world_asset {
    // NULL in a free slot.
    char *name;
    uint64_t name_hash;
    reel_asset_kind kind;
    reel_asset_id id;
    // Roughly what it takes.
    size_t bytes;
    // Entities that use it, and others that have called world_asset_hold.
    int users;
    enum {
        WORLD_ASSET_FILE,
        WORLD_ASSET_SHAPE,
        WORLD_ASSET_DEFINED
    } origin;
    // Whether it stays when it has no users, and whether this level has asked for it.
    bool is_kept, is_wanted;
    // Whether it is a placeholder for a file that could not be read.
    bool is_stand_in;
    // A Bloom filter of the files that it was read from.
    uint64_t sources[4];
    // What has been done to a model since it was read or defined.
    world_model_change *changes;
    int change_count, change_capacity;
} world_asset;

typedef struct world_flight world_flight;

typedef struct world_camera {
    reel_camera_def def;
    bool is_set, is_framed;
    // The followed entity's position, smoothed.
    reel_vec3 anchor;
    float fit_radius;
    // How much nearer than it wants to be a wall has left it.
    float pulled_in;
    // The path that it is on, or NULL.
    world_flight *flight;
    int64_t cut_tick;
} world_camera;

// Everything that is rewound. It is the first block of the arena.
typedef struct world_state {
    // -1 until the game loads.
    int64_t tick;
    // `time` never jumps. `clock` is what games see, which a saved game sets.
    double time, clock;
    float time_scale, dt;
    bool paused;
    reel_rng rng;
    world_entity *entities;
    int entity_slots, entity_capacity, entity_count, first_free_entity;
    world_asset *assets;
    int asset_slots, asset_capacity;
    world_edit *edits;
    int edit_count, edit_capacity;
    char *level, *next_level;
    reel_sun_def sun;
    reel_sky_def sky;
    reel_fog_def fog;
    reel_bloom_def bloom;
    bool has_shadow_distance;
    int split_players;
    reel_split split;
    world_camera cameras[REEL_MAX_PLAYERS];
    struct reel_tuning *tunings;
    void *game;
    void *systems[WORLD_SYSTEM_COUNT];
} world_state;

typedef struct world_pin {
    reel_asset_id id;
    size_t bytes;
} world_pin;

// The assets that one snapshot names, which stay in the store for as long as this is in the list.
typedef struct world_pins {
    reel_world *world;
    struct world_pins *previous, *next;
    int count;
    world_pin items[];
} world_pins;

struct reel_world {
    reel_world_def def;
    reel_arena *arena;
    world_state *state;
    reel_assets *assets;
    world_files files;
    world_pins *pins;
    // What the assets take that only snapshots name, as of the last sweep.
    size_t pinned_bytes;
    bool wants_sweep;
    // `pictures[0]` is this tick's. Immediate drawing goes straight into it.
    reel_picture *pictures[2];
    bool is_picture_finished[2];
    void *scratch[WORLD_SYSTEM_COUNT];
    // The few systems that have a `moved` hook, which every move would otherwise look for.
    int followers[WORLD_SYSTEM_COUNT], follower_count;
    // The text that was last handed to the game.
    reel_bytes text;
    reel_profiler *profiler;
    // How many zones were open when the tick began.
    int stage_depth;
    bool has_failed, is_removing;
    atomic_bool is_interrupted;
    reel_error failure;
};

// world.c

// Zeroed arena memory. If the arena is full, these fail the world and return NULL or false.
void *world_alloc(reel_world *world, size_t size);
#define WORLD_RESERVE(world, items, capacity, count)                                               \
    (REEL_RESERVE((world)->arena, items, capacity, count) || reel_world_fail_full(world))
// Replaces `*text`, which is in the arena, by a copy of `value`. Empty text is stored as NULL.
bool world_set_text(reel_world *world, char **text, const char *value);
// Copies a def, or makes an empty one for NULL, and fills in its defaults; or fails the world.
bool world_resolve(reel_world *world, const reel_fields *fields, const void *def, void *resolved,
                   size_t size);
// Fails the world unless the numbers are finite. `what` names them in the message.
bool world_check_finite(reel_world *world, const char *what, const void *floats, size_t size);
void world_warn(reel_world *world, const char *format, ...) REEL_PRINTF(2);

// entity.c

static inline int world_entity_index(reel_entity entity) {
    return (int)(entity.id >> 32) - 1;
}
reel_entity world_entity_handle(const reel_world *world, int index);
// The live entity. For a stale or empty handle, fails the world and returns NULL.
world_entity *world_entity_get(reel_world *world, reel_entity entity);
uint64_t world_entities_hash(const reel_world *world, uint64_t hash);
// Makes at least `count` slots, and has the next spawns take those of `order` that are free.
void world_entities_order_slots(reel_world *world, const int *order, int count);

// hierarchy.c

reel_transform world_entity_transform(reel_world *world, int index);
// Where a node of its model is in the model's space, as it is posed.
reel_mat4 world_entity_node_matrix(reel_world *world, int index, int node);
// Sets where an entity is in the world, without telling the systems.
void world_entity_place(reel_world *world, int index, reel_vec3 position, reel_quat rotation);
// Whether it, or an entity above it, jumped in this tick.
bool world_entity_is_cut(const reel_world *world, int index);
bool world_entity_link(reel_world *world, int index, reel_entity parent, const char *node);
void world_entity_unlink(reel_world *world, int index);
void world_entity_moved(reel_world *world, int index, bool is_teleport);

// appearance.c

// NULL if the entity has neither model nor shape.
const reel_model *world_entity_model(const reel_world *world, int index);
// What takes the model to the entity's size: shapes share one model of size 1 where they can.
reel_vec3 world_entity_model_scale(const world_entity *entity);
// The node of the entity's model. If there is none, fails the world and returns WORLD_NONE.
int world_entity_node(reel_world *world, int index, const char *name);
bool world_entity_dress(reel_world *world, int index, const reel_entity_def *def);
// Whether neither it nor an entity above it is hidden.
bool world_entity_is_shown(const reel_world *world, int index);
void world_entity_undress(reel_world *world, int index);
void world_entity_model_changed(reel_world *world, int index, const reel_model *old);

// asset_names.c

// The index of a model, image or text, loaded if need be. On failure, fails the world and returns
// WORLD_NONE. An index lasts until the level ends, or while it is held; its id changes on a reload.
int world_asset_load(reel_world *world, reel_asset_kind kind, const char *name);
// The same for an image or a font; but one that cannot be read gives a warning, and a placeholder
// until its file is saved.
int world_asset_load_or_stand_in(reel_world *world, reel_asset_kind kind, const char *name);
// A new placeholder for an image or a font, or NULL if memory runs out.
void *world_stand_in(reel_asset_kind kind);
// Tells the entities that use an asset that it has a new id.
void world_asset_announce(reel_world *world, int index, reel_asset_id old_id);
// These two are in rigging.c. The first is for a model that has just been read again.
bool world_model_redo_changes(reel_world *world, int asset);
void world_model_forget_changes(reel_world *world, world_asset *asset);
int world_asset_shape(reel_world *world, reel_shape shape, reel_vec3 size);
// Takes over an asset that the game made and gives it a name. `id` is a hash of its content.
int world_asset_define(reel_world *world, reel_asset_kind kind, const char *name, reel_asset_id id,
                       void *asset);
// Reads a material from text and gives it a name.
int world_asset_define_material(reel_world *world, const char *name, const char *text);
// Both accept WORLD_NONE.
void world_asset_hold(reel_world *world, int asset);
void world_asset_release(reel_world *world, int asset);
// The slot with this name, or WORLD_NONE.
int world_asset_find(const reel_world *world, const char *name);
// Lets it go as soon as it has no users.
void world_asset_unload(reel_world *world, int asset);
void world_assets_reload(reel_world *world, const char *path);
void world_assets_end_level(reel_world *world);
void world_assets_drop_unwanted(reel_world *world);

// snapshot.c

// NULL if memory runs out.
world_pins *world_pins_take(reel_world *world);
void world_pins_release(world_pins *pins);
// Puts back what reel_arena_save wrote.
bool world_restore(reel_world *world, const void *image, size_t size, reel_error *error);
// Frees the assets that neither the world nor a snapshot names.
void world_assets_sweep(reel_world *world);

// camera.c

void world_cameras_reset(reel_world *world);
void world_cameras_step(reel_world *world, float dt);
uint64_t world_cameras_hash(const reel_world *world, uint64_t hash);
reel_picture_camera world_camera_picture(reel_world *world, int player);

// developer/

void world_run_commands(reel_world *world, const reel_tick_input *input);
// Ends the profiler's zone for one part of the tick, and begins the next unless `name` is NULL.
void world_stage(reel_world *world, const char *name);

// camera_moves.c

// `wanted` is the camera as its def has it.
void world_camera_step_moves(reel_world *world, world_camera *camera, reel_picture_camera wanted,
                             float dt);
// Takes such a camera out of walls, and along its path.
void world_camera_move(reel_world *world, const world_camera *camera, reel_picture_camera *seen);
void world_camera_land(reel_world *world, world_camera *camera);
uint64_t world_camera_hash_moves(const world_camera *camera, uint64_t hash);

// game.c

// Fails the world unless `name` is that of a file in the save folder.
bool world_clean_save_name(reel_world *world, const char *name, char clean[REEL_PATH_SIZE]);

// level.c

// Makes the switch of level that the game has asked for, if any.
void world_level_switch(reel_world *world);

// glass/hits.c

// Lets a blast crack and shatter the panes in its reach.
void world_glass_blast(reel_world *world, const reel_explosion_def *def);

// picture.c

// NULL if the entity is not shown.
reel_picture_item *world_picture_item(const reel_picture *picture, reel_entity entity);

// saves/

// Keeps the def of an entity that is spawned as `saved`; or fails the world.
bool world_saves_keep_def(reel_world *world, int index, const reel_entity_def *def);
// Writes and loads what the game has asked for. Returns whether it loaded.
bool world_saves_finish_tick(reel_world *world);

// scene.c

void world_scene_reset(reel_world *world);

// view.c

// In design units: all of the window for a view, and the design area for a game.
reel_vec4 world_visible_area(const reel_world *world);
// The seconds that a tick lasts, times `scale`. A view's tick is as long as its frame was.
double world_tick_seconds(const reel_world *world, double scale);

#endif
