#include "console.h"

// This one must come first, since it sets the layout of the library's structs.
#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include <reel/retro_game.h>

extern char **environ;

enum {
    BOOT_FRAMES = 20,
    FAST_RAM_BLOCK = 3,
    LISTENING_RATE = 32768,
};

static void log_message(struct mLogger *logger, int category, enum mLogLevel level,
                        const char *format, va_list arguments) {
    (void)logger;
    if (level & (mLOG_FATAL | mLOG_ERROR | mLOG_WARN | mLOG_GAME_ERROR | mLOG_STUB)) {
        char text[512];
        vsnprintf(text, sizeof text, format, arguments);
        fail_msg("the emulator says: %s: %s", mLogCategoryName(category), text);
    }
}

reel_bytes console_build(const char *folder) {
    char program[REEL_PATH_SIZE], path[REEL_PATH_SIZE];
    snprintf(program, sizeof program, "%s/reel",
             getenv("REEL_BUILD") ? getenv("REEL_BUILD") : "build");
    snprintf(path, sizeof path, "%s/game.gba", test_folder());
    char *arguments[] = {program, "gba", (char *)folder, "-o", path, NULL};
    pid_t child;
    int status = 1;
    fflush(stdout);
    assert_int_equal(posix_spawn(&child, program, NULL, NULL, arguments, environ), 0);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    reel_bytes rom = {0};
    assert_true(reel_file_read(path, &rom, NULL));
    return rom;
}

static const uint8_t *fast_ram(console *both) {
    size_t size;
    return both->core->getMemoryBlock(both->core, FAST_RAM_BLOCK, &size);
}

static void run_emulator(console *both, unsigned buttons) {
    both->core->setKeys(both->core, buttons);
    both->core->runFrame(both->core);
    memcpy(&both->meters, fast_ram(both), sizeof both->meters);
}

static void receive(void *context, const reel_message *message) {
    console *both = context;
    assert_string_equal(message->topic, "save");
    reel_bytes_free(&both->save);
    reel_bytes_append(&both->save, message->data, message->size);
}

static bool answer(void *context, const char *topic, const char *name, reel_bytes *bytes) {
    const console *both = context;
    bool has_save =
        strcmp(topic, "save") == 0 && strcmp(name, "cartridge.sav") == 0 && both->save.data;
    if (has_save)
        reel_bytes_append(bytes, both->save.data, both->save.size);
    return has_save;
}

static void step_world(console *both) {
    reel_error error;
    if (!reel_world_step(both->world, NULL, &error))
        fail_msg("%s", error.message);
}

static void start_emulator(console *both, const reel_bytes *rom) {
    static struct mLogger logger = {.log = log_message};
    mLogSetDefaultLogger(&logger);
    struct mCore *core = both->core = GBACoreCreate();
    assert_true(core->init(core));
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, both->screen, REEL_RETRO_WIDTH);
    assert_true(core->loadROM(core, VFileMemChunk(rom->data, rom->size)));
    core->loadSave(core, VFileMemChunk(both->save.data, both->save.size));
    core->reset(core);
    blip_set_rates(core->getAudioChannel(core, 0), core->frequency(core), LISTENING_RATE);
}

// The cartridge's machine starts with two pointers of four bytes.
static const uint8_t *machine_in_emulator(console *both) {
    return fast_ram(both) + (both->meters.machine - METERS_ADDRESS) + 8;
}

console *console_start(const reel_bytes *rom, const char *folder, const reel_cartridge *game,
                       const reel_bytes *save) {
    console *both = calloc(1, sizeof *both);
    assert_non_null(both);
    if (save)
        reel_bytes_append(&both->save, save->data, save->size);
    start_emulator(both, rom);
    int32_t frames = 0;
    for (int i = 0; i < BOOT_FRAMES && frames == 0; i++) {
        run_emulator(both, 0);
        if (both->meters.machine)
            memcpy(&frames, machine_in_emulator(both), sizeof frames);
    }
    assert_int_equal(frames, 1);
    reel_world_def def = {reel_retro_game(game), folder, .demo = true,
                          .host = {receive, answer, both}};
    both->world = reel_world_create(&def, NULL);
    assert_non_null(both->world);
    step_world(both);
    step_world(both);
    return both;
}

static void keep_most(uint32_t *most, uint32_t value) {
    *most = value > *most ? value : *most;
}

// In one frame, the emulator draws the picture that it has, and makes the next.
void console_step(console *both) {
    static uint32_t expected[REEL_RETRO_WIDTH * REEL_RETRO_HEIGHT];
    const reel_retro *machine = &world_retro_of(both->world)->machine;
    assert_true(reel_retro_game_pixels(both->world, (uint8_t *)expected));
    step_world(both);
    run_emulator(both, machine->buttons);
    const uint8_t *ours = (const uint8_t *)&machine->frames, *theirs = machine_in_emulator(both);
    size_t size =
        offsetof(reel_retro, picture) + sizeof machine->picture - offsetof(reel_retro, frames);
    if (both->meters.dropped > 0 || memcmp(ours, theirs, size) != 0)
        fail_msg("frame %d was late, or the machines differ", machine->frames);
    for (int i = 0; i < REEL_COUNT(expected); i++)
        if ((expected[i] ^ both->screen[i]) & 0xffffff)
            fail_msg("frame %d, pixel %d, %d: the desktop has %06x and the emulator %06x",
                     machine->frames - 1, i % REEL_RETRO_WIDTH, i / REEL_RETRO_WIDTH,
                     expected[i] & 0xffffff, both->screen[i] & 0xffffff);
    assert_in_range(both->meters.copying, 1, BLANK_CYCLES);
    keep_most(&both->worst.making, both->meters.making + both->meters.copying);
    keep_most(&both->worst.copying, both->meters.copying);
    for (int zone = 0; zone < RETRO_ZONE_COUNT; zone++)
        keep_most(&both->worst.zones[zone], both->meters.zones[zone]);
}

reel_bytes console_save(console *both) {
    void *memory = NULL;
    size_t size = both->core->savedataClone(both->core, &memory);
    reel_bytes save = {0};
    reel_bytes_append(&save, memory, size);
    free(memory);
    return save;
}

int console_listen(console *both, int16_t *samples, int capacity) {
    blip_clear(both->core->getAudioChannel(both->core, 1));
    return blip_read_samples(both->core->getAudioChannel(both->core, 0), samples, capacity, 0);
}

void console_stop(console *both) {
    reel_world_destroy(both->world);
    mCoreConfigDeinit(&both->core->config);
    both->core->deinit(both->core);
    reel_bytes_free(&both->save);
    free(both);
}
