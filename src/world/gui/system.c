// Opening and closing GUIs, and their place in a tick.
#include "guis.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "reel_fields.h"
#include "world/input.h"

static world_gui *find_gui(reel_world *world, reel_gui gui) {
    world_guis *guis = guis_of(world);
    for (world_gui *open = guis->open.items; open && open < guis->open.items + guis->open.count;
         open++)
        if (open->id == gui.id && (!open->entity.id || reel_entity_exists(world, open->entity)))
            return open;
    return NULL;
}

world_gui *guis_get(reel_world *world, reel_gui gui) {
    world_gui *found = find_gui(world, gui);
    if (!found)
        reel_world_fail(world, gui.id ? "the GUI has been closed" : "there is no GUI");
    return found;
}

bool reel_gui_exists(reel_world *world, reel_gui gui) {
    return find_gui(world, gui) != NULL;
}

bool guis_is_shown(reel_world *world, const world_gui *gui) {
    return !gui->is_hidden &&
           (!gui->entity.id || (reel_entity_exists(world, gui->entity) &&
                                world_entity_is_shown(world, world_entity_index(gui->entity))));
}

bool guis_is_menu(reel_world *world, const world_gui *gui) {
    return !gui->canvas && guis_is_shown(world, gui) && reel_gui_state_describe(gui->state).is_menu;
}

bool reel_in_menu(reel_world *world) {
    const world_guis *guis = guis_of(world);
    for (int i = 0; i < guis->open.count; i++)
        if (guis_is_menu(world, &guis->open.items[i]))
            return true;
    return false;
}

static void forget_commands(reel_world *world, world_gui *gui) {
    for (int i = 0; i < gui->commands.count; i++)
        world_set_text(world, &gui->commands.items[i], NULL);
    gui->commands.count = 0;
}

static void free_gui(reel_world *world, world_gui *gui) {
    if (gui->canvas && reel_entity_exists(world, gui->entity))
        reel_entity_hide_canvas(world, gui->entity, gui->canvas);
    if (draw_find_canvas(world, gui->canvas))
        reel_draw_remove_canvas(world, gui->canvas);
    forget_commands(world, gui);
    reel_arena_free(world->arena, (void *)gui->commands.items,
                    (size_t)gui->commands.capacity * sizeof(char *));
    world_set_text(world, &gui->canvas, NULL);
    world_set_text(world, &gui->click, NULL);
    reel_gui_state_destroy(gui->state);
}

static void close_gui(reel_world *world, world_gui *gui) {
    world_guis *guis = guis_of(world);
    free_gui(world, gui);
    guis->open.count--;
    memmove(gui, gui + 1, (size_t)(guis->open.items + guis->open.count - gui) * sizeof *gui);
}

void reel_gui_close(reel_world *world, reel_gui gui) {
    world_gui *found = guis_get(world, gui);
    if (found)
        close_gui(world, found);
}

// Only the view knows where the window's edges are. In a game, a GUI that is clicked must be where
// the world believes it to be, so its anchors keep to the design area.
static void lay_out(reel_world *world, const world_gui *gui) {
    reel_gui_facts facts = reel_gui_state_describe(gui->state);
    reel_gui_layout layout = {.shows_pointer = facts.is_interactive};
    if (!gui->canvas)
        layout = (reel_gui_layout){.area = world_visible_area(world),
                                   .is_screen = true,
                                   .follows_window = !world->def.is_view && !facts.is_interactive};
    reel_gui_state_set_layout(gui->state, layout);
}

// Empties the GUI's canvas. Nothing in it glides, so it is painted again only when it changes.
static void prepare_canvas(reel_world *world, const world_gui *gui) {
    reel_draw_canvas(world, gui->canvas,
                     &(reel_canvas_def){.size = reel_gui_state_describe(gui->state).size});
    drawing_canvas *canvas = draw_find_canvas(world, gui->canvas);
    if (canvas)
        canvas->is_fresh = false;
}

static bool give_canvas(reel_world *world, world_gui *gui, const reel_gui_def *def) {
    char own_name[32];
    snprintf(own_name, sizeof own_name, "gui:%" PRIu64, gui->id >> 32);
    bool is_named = def->canvas && *def->canvas;
    if (!is_named && !def->entity.id)
        return !(def->node || def->material) ||
               reel_world_fail(world, "a node or a material needs an entity");
    if (is_named && draw_find_canvas(world, def->canvas))
        return reel_world_fail(world, "there is a canvas '%s' already", def->canvas);
    if (!world_set_text(world, &gui->canvas, is_named ? def->canvas : own_name))
        return false;
    prepare_canvas(world, gui);
    if (def->entity.id && !world->has_failed)
        reel_entity_show_canvas(world, def->entity, gui->canvas,
                                &(reel_screen_def){def->node, def->material,
                                                   def->glow > 0 ? def->glow : REEL_ZERO,
                                                   def->transparent});
    return !world->has_failed;
}

static bool load_gui(reel_world *world, world_gui *gui, const reel_gui_def *def) {
    if (!def->file || !*def->file)
        return reel_world_fail(world, "a GUI needs a file");
    if (!world_input_check(world, def->click, def->player))
        return false;
    reel_error error;
    reel_gui_host host = guis_host(world);
    gui->state = reel_gui_state_load(world->arena, def->file, &host, &error);
    if (!gui->state)
        return reel_world_fail(world, "%s", error.message);
    return world_set_text(world, &gui->click, def->click) && give_canvas(world, gui, def);
}

reel_gui reel_open_gui(reel_world *world, const reel_gui_def *def) {
    world_guis *guis = guis_of(world);
    reel_gui_def wanted;
    if (!world_resolve(world, &reel_gui_def_fields, def, &wanted, sizeof wanted) ||
        !WORLD_RESERVE(world, guis->open.items, guis->open.capacity, guis->open.count + 1))
        return (reel_gui){0};
    world_gui gui = {.id = ++guis->last_id << 32,
                     .entity = wanted.entity,
                     .player = wanted.player,
                     .reach = wanted.reach,
                     .layer = wanted.layer,
                     .is_personal = wanted.personal,
                     .is_manual = wanted.manual,
                     .is_persistent = wanted.persistent || wanted.entity.id,
                     .is_hidden = wanted.hidden,
                     .pointer = reel_input_pointer(world, wanted.player)};
    if (!load_gui(world, &gui, &wanted)) {
        free_gui(world, &gui);
        return (reel_gui){0};
    }
    lay_out(world, &gui);
    int index = guis->open.count++;
    for (; index > 0 && guis->open.items[index - 1].layer > gui.layer; index--)
        guis->open.items[index] = guis->open.items[index - 1];
    guis->open.items[index] = gui;
    return (reel_gui){gui.id};
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_GUI] = world_alloc(world, sizeof(world_guis));
}

// A broken edit is only a warning: the GUI goes on as it was.
static void reload(reel_world *world, const world_gui *gui, const reel_tick_input *input) {
    for (int i = 0; i < input->change_count; i++) {
        reel_error error;
        if (!reel_gui_state_reload(gui->state, input->changes[i].path, &error))
            world_warn(world, "%s", error.message);
    }
}

// A menu runs while the game is paused, and at full speed in slow motion.
static double seconds_for(reel_world *world, const world_gui *gui) {
    return guis_is_menu(world, gui) ? world_tick_seconds(world, 1) : world->state->dt;
}

static void collect_commands(reel_world *world, world_gui *gui) {
    forget_commands(world, gui);
    const char *command;
    while ((command = reel_gui_state_take_command(gui->state)) &&
           WORLD_RESERVE(world, gui->commands.items, gui->commands.capacity,
                         gui->commands.count + 1) &&
           world_set_text(world, &gui->commands.items[gui->commands.count], command))
        gui->commands.count++;
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    world_guis *guis = guis_of(world);
    for (int i = 0; i < guis->open.count; i++) {
        world_gui *gui = &guis->open.items[i];
        reload(world, gui, input);
        lay_out(world, gui);
        if (guis_is_shown(world, gui))
            reel_gui_state_update(gui->state, seconds_for(world, gui));
    }
    guis_read_input(world);
    for (int i = 0; i < guis->open.count; i++)
        collect_commands(world, &guis->open.items[i]);
}

static void draw(reel_world *world, const world_gui *gui) {
    if (gui->canvas)
        prepare_canvas(world, gui);
    if (!guis_is_shown(world, gui) || world->has_failed)
        return;
    reel_draw_push(world, &(reel_scope_def){.canvas = gui->canvas, .layer = gui->layer});
    bool is_personal = gui->is_personal && !gui->canvas;
    if (is_personal)
        reel_draw_push_player(world, gui->player);
    reel_gui_state_draw(gui->state, draw_target(world));
    for (int open = 1 + is_personal; open > 0; open--)
        reel_draw_pop(world);
}

static void end_tick(reel_world *world) {
    world_guis *guis = guis_of(world);
    for (int i = guis->open.count - 1; i >= 0 && !world->has_failed; i--) {
        world_gui *gui = &guis->open.items[i];
        if (gui->entity.id && !reel_entity_exists(world, gui->entity))
            close_gui(world, gui);
    }
    screens_sweep(world);
    for (int i = 0; i < guis->open.count && !world->has_failed; i++) {
        const world_gui *gui = &guis->open.items[i];
        reel_gui_state_activate(gui->state, guis_is_shown(world, gui));
        draw(world, gui);
        if (reel_gui_state_describe(gui->state).is_full)
            reel_world_fail_full(world);
    }
}

static void level_ended(reel_world *world) {
    world_guis *guis = guis_of(world);
    for (int i = guis->open.count - 1; i >= 0; i--)
        if (!guis->open.items[i].is_persistent)
            close_gui(world, &guis->open.items[i]);
}

static uint64_t hash_guis(reel_world *world, uint64_t hash) {
    const world_guis *guis = guis_of(world);
    for (int i = 0; i < guis->open.count; i++) {
        const world_gui *gui = &guis->open.items[i];
        hash = reel_gui_state_hash(gui->state, reel_hash_number(hash, gui->id + gui->is_hidden));
        for (int j = 0; j < gui->commands.count; j++)
            hash = reel_hash_text(hash, gui->commands.items[j]);
    }
    return screens_hash(world, hash);
}

const world_system world_gui_system = {
    .create = create,
    .begin_tick = begin_tick,
    .end_tick = end_tick,
    .level_ended = level_ended,
    .hash = hash_guis,
    .picture = screens_add_to_picture,
};
