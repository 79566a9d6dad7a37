// Runs the retro machine in a world's ticks, and shows its screen.
#include "world/retro/retro.h"

#include <stdlib.h>
#include <string.h>

#include <reel/input.h>
#include <reel/retro_game.h>
#include <reel/save.h>

#include "world/draw/draw.h"

#define SAVE_NAME "cartridge.sav"
#define LEGEND "A: {a}   B: {b}   L: {l}   R: {r}   Start: {start}"
#define SCREEN_LAYER (-1e6f)

enum {
    // As emulators keep it, so that one file serves both.
    SAVE_FILE_SIZE = 32768,
    LEGEND_HEIGHT = 12,
};

// Each version of the art that the world has had. Snapshots point into them, so all stay.
typedef struct art_versions {
    reel_retro_art **items;
    int count, capacity;
} art_versions;

static const struct {
    const char *action, *controls;
    reel_button button;
} buttons[] = {
    {"a", "key:space key:x pad:a", REEL_BUTTON_A},
    {"b", "key:z key:j pad:x", REEL_BUTTON_B},
    {"select", "key:right_shift pad:back", REEL_BUTTON_SELECT},
    {"start", "key:enter pad:start", REEL_BUTTON_START},
    {"r", "key:e key:c pad:right_bumper", REEL_BUTTON_R},
    {"l", "key:q pad:left_bumper", REEL_BUTTON_L},
};

static void destroy(reel_world *world) {
    art_versions *versions = world->scratch[WORLD_SYSTEM_RETRO];
    for (int i = 0; versions && i < versions->count; i++)
        reel_retro_art_destroy(versions->items[i]);
    free(versions ? versions->items : NULL);
    free(versions);
}

static void warn_of(reel_world *world, const reel_retro_art *art) {
    for (const char *line = (const char *)art->warnings.data; line && *line;) {
        int length = (int)strcspn(line, "\n");
        world_warn(world, "%.*s", length, line);
        line += length + 1;
    }
}

static const reel_bytes *build_art(reel_world *world, reel_error *error) {
    if (!world->scratch[WORLD_SYSTEM_RETRO])
        world->scratch[WORLD_SYSTEM_RETRO] = calloc(1, sizeof(art_versions));
    art_versions *versions = world->scratch[WORLD_SYSTEM_RETRO];
    if (!versions ||
        !REEL_RESERVE(NULL, versions->items, versions->capacity, versions->count + 1)) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    reel_retro_art *art = reel_retro_art_build(reel_world_source(world), error);
    if (!art)
        return NULL;
    for (int i = 0; i < versions->count; i++) {
        const reel_bytes *known = &versions->items[i]->data;
        if (known->size == art->data.size &&
            memcmp(known->data, art->data.data, known->size) == 0) {
            reel_retro_art_destroy(art);
            return known;
        }
    }
    warn_of(world, art);
    versions->items[versions->count++] = art;
    return &art->data;
}

static void read_save(reel_world *world, retro_bulk *bulk) {
    reel_bytes saved = {0};
    memset(bulk->save, 0xff, sizeof bulk->save);
    if (reel_world_ask(world, "save", SAVE_NAME, &saved) && saved.size > 0)
        memcpy(bulk->save, saved.data,
               saved.size < SAVE_MEMORY_SIZE ? saved.size : SAVE_MEMORY_SIZE);
    reel_bytes_free(&saved);
}

static void write_save(reel_world *world, const retro_bulk *bulk) {
    uint8_t file[SAVE_FILE_SIZE];
    memset(file, 0xff, sizeof file);
    memcpy(file, bulk->save, sizeof bulk->save);
    reel_world_send(world, &(reel_message){"save", SAVE_NAME, file, sizeof file});
}

// Builds the art and powers the machine, unless that is done. NULL if the world has failed.
static world_retro *world_retro_start(reel_world *world) {
    if (world_retro_of(world))
        return world_retro_of(world);
    reel_error error;
    const reel_bytes *art = build_art(world, &error);
    if (!art)
        reel_world_fail(world, "%s", error.message);
    world_retro *retro = art ? world_alloc(world, sizeof *retro) : NULL;
    if (!retro)
        return NULL;
    world->state->systems[WORLD_SYSTEM_RETRO] = retro;
    retro->art_hash = reel_hash_bytes(0, art->data, art->size);
    read_save(world, &retro->bulk);
    retro_power_on(&retro->machine, &retro->bulk, art->data);
    for (int i = 0; i < REEL_COUNT(buttons); i++)
        reel_input_bind(world, buttons[i].action, buttons[i].controls, 0);
    return retro;
}

static unsigned read_buttons(reel_world *world, world_retro *retro) {
    const reel_cartridge *cartridge = retro->cartridge;
    if (world->def.demo && cartridge && cartridge->demo)
        return retro->machine.frames > 0 ? cartridge->demo(&retro->machine, world->state->game) : 0;
    // A stick's eight directions get equal arcs.
    reel_vec2 move = reel_input_move(world, 0);
    float least = reel_max(0.25f, 0.383f * sqrtf(move.x * move.x + move.y * move.y));
    unsigned held =
        (move.x > least ? REEL_BUTTON_RIGHT : 0) | (move.x < -least ? REEL_BUTTON_LEFT : 0) |
        (move.y > least ? REEL_BUTTON_UP : 0) | (move.y < -least ? REEL_BUTTON_DOWN : 0);
    for (int i = 0; i < REEL_COUNT(buttons); i++)
        held |= reel_input_down(world, buttons[i].action, 0) ? buttons[i].button : 0;
    return held;
}

reel_retro *world_retro_frame(reel_world *world) {
    world_retro *retro = world_retro_start(world);
    if (retro && !retro->is_in_frame)
        retro_begin_frame(&retro->machine, read_buttons(world, retro));
    if (retro)
        retro->is_in_frame = true;
    return retro ? &retro->machine : NULL;
}

bool world_retro_check(reel_world *world) {
    char *failure = world_retro_of(world)->bulk.failure;
    if (!failure[0])
        return true;
    reel_world_fail(world, "%s", failure);
    failure[0] = '\0';
    return false;
}

static const char *name_at(const uint8_t *rom, uint32_t index) {
    const rom_name *names = (const void *)(rom + ((const rom_header *)rom)->names.first);
    return (const char *)rom + names[index].text;
}

static bool have_same_names(const uint8_t *rom, const uint8_t *other) {
    uint32_t count = ((const rom_header *)rom)->names.count;
    if (count != ((const rom_header *)other)->names.count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(name_at(rom, i), name_at(other, i)) != 0)
            return false;
    return true;
}

// A cartridge keeps the numbers of its assets, so with other names it starts again.
static void take_art(reel_world *world, world_retro *retro, const uint8_t *rom) {
    reel_retro *machine = &retro->machine;
    const uint8_t *old = machine->rom;
    if (machine->stage && have_same_names(old, rom)) {
        retro_swap_rom(machine, rom);
        return;
    }
    const char *stage = machine->stage ? name_at(old, (uint32_t)machine->stage_asset - 1) : NULL;
    memset(machine, 0, sizeof *machine);
    memset(&retro->bulk, 0, offsetof(retro_bulk, save));
    retro_power_on(machine, &retro->bulk, rom);
    if (retro->cartridge && retro->cartridge->state_size > 0)
        memset(world->state->game, 0, retro->cartridge->state_size);
    else if (!retro->cartridge && stage)
        reel_retro_enter(machine, reel_retro_find(machine, stage));
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    world_retro *retro = world_retro_of(world);
    if (!retro || input->change_count == 0)
        return;
    reel_error error;
    const reel_bytes *art = build_art(world, &error);
    if (!art) {
        world_warn(world, "%s", error.message);
    } else if (art->data != retro->machine.rom) {
        retro->art_hash = reel_hash_bytes(0, art->data, art->size);
        take_art(world, retro, art->data);
    }
}

static void step(reel_world *world, float dt) {
    (void)dt;
    world_retro *retro = world_retro_of(world);
    if (!retro)
        return;
    reel_retro *machine = world_retro_frame(world);
    retro->is_in_frame = false;
    retro_end_frame(machine);
    if (!world_retro_check(world))
        return;
    display_upload(&retro->display, machine);
    retro->hash = reel_hash_bytes(retro->hash + retro->art_hash, &machine->frames,
                                  sizeof *machine - offsetof(reel_retro, frames));
    world_retro_sound(world, retro);
    if (machine->picture.save_size > 0)
        write_save(world, &retro->bulk);
}

// The screen's image is named now, and drawn only if a picture is asked for.
static void end_tick(reel_world *world) {
    world_retro *retro = world_retro_of(world);
    if (!retro || world->has_failed)
        return;
    for (int i = 0; i < VOICES; i++)
        reel_voice_set_paused(world, retro->voices[i], world->state->dt == 0);
    reel_draw_fill(world, &(reel_figure_def){.color = {0, 0, 0, 1}, .layer = SCREEN_LAYER});
    reel_drawing *target = draw_target(world);
    reel_vec2 area = reel_draw_size(world);
    float scale = reel_min(area.x / REEL_RETRO_WIDTH, area.y / REEL_RETRO_HEIGHT);
    float spare = area.y - scale * REEL_RETRO_HEIGHT;
    bool shows_keys = retro->cartridge && spare >= LEGEND_HEIGHT * scale;
    if (shows_keys)
        reel_draw_text(world, LEGEND, (reel_vec2){0, -scale},
                       &(reel_text_def){.font = REEL_FONT_PIXEL,
                                        .size = 10 * scale,
                                        .anchor = REEL_ANCHOR_BOTTOM,
                                        .color = {0.7f, 0.7f, 0.75f, 1}});
    reel_sprite_def def = {.scale = scale,
                           .origin = {0.5f, 0.5f},
                           .anchor = REEL_ANCHOR_CENTER,
                           .nearest = true,
                           .color = {1, 1, 1, 1},
                           .layer = SCREEN_LAYER};
    int image = drawing_keep_resource(target, retro->hash | 1, "the retro screen", WORLD_NONE);
    drawing_add_sprite(target, image, (drawing_source){0, 0, REEL_RETRO_WIDTH, REEL_RETRO_HEIGHT},
                       (reel_vec2){0, shows_keys ? -spare / 2 : 0}, &def);
    draw_check(world, target);
}

bool reel_retro_game_pixels(reel_world *world, uint8_t *pixels) {
    const world_retro *retro = world_retro_of(world);
    if (retro)
        display_draw(&retro->display, &retro->machine.picture, pixels);
    return retro != NULL;
}

// No snapshot names the image, so the next sweep frees it.
static void add_screen(reel_world *world, reel_picture *picture) {
    (void)picture;
    const world_retro *retro = world_retro_of(world);
    if (!retro || reel_assets_find(world->assets, retro->hash | 1, REEL_ASSET_KIND_IMAGE))
        return;
    reel_image *image = reel_image_create(REEL_RETRO_WIDTH, REEL_RETRO_HEIGHT, NULL);
    if (image && reel_retro_game_pixels(world, image->pixels))
        reel_assets_add_image(world->assets, retro->hash | 1, image);
    world->wants_sweep = true;
}

static uint64_t hash_state(reel_world *world, uint64_t hash) {
    return world_retro_of(world) ? reel_hash_number(hash, world_retro_of(world)->hash) : hash;
}

const world_system world_retro_system = {.name = "retro",
                                         .destroy = destroy,
                                         .begin_tick = begin_tick,
                                         .step = step,
                                         .end_tick = end_tick,
                                         .hash = hash_state,
                                         .picture = add_screen};

static void load_cartridge(reel_world *world, void *state) {
    (void)state;
    world_retro *retro = world_retro_start(world);
    if (retro)
        retro->cartridge = world->def.game.context;
}

static void run_cartridge(reel_world *world, void *state, float dt) {
    (void)dt;
    reel_retro *machine = world_retro_frame(world);
    if (machine)
        retro_run_game(machine, world->def.game.context, state);
}

reel_game reel_retro_game(const reel_cartridge *cartridge) {
    return (reel_game){.state_size = cartridge->state_size,
                       .load = load_cartridge,
                       .tick = run_cartridge,
                       .context = cartridge};
}
