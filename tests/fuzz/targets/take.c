// Takes, with the checksums of their records made right, played in an empty game. Seeds: *.take
#include "fuzz.h"

#include <reel/timeline.h>

#include "world/replay/take.h"

static void seal_records(reel_bytes *file) {
    unpacker rest = unpacker_of(file->data, file->size);
    unpack_fixed(&rest, (int)strlen(TAKE_MAGIC));
    unpack_fixed(&rest, 4);
    for (;;) {
        take_record kind = (take_record)unpack_fixed(&rest, 1);
        unpacker payload = unpack_block(&rest);
        unpack_fixed(&rest, 4);
        if (rest.failed)
            return;
        put_fixed((uint8_t *)rest.at - 4, take_checksum(kind, payload.at, unpacker_left(&payload)),
                  4);
    }
}

static void play(const reel_take *take) {
    reel_timeline_def def = {reel_take_describe(take).world, take};
    def.world.folder = fuzz_folder();
    def.world.unsafe = false;
    def.world.memory = 64;
    reel_timeline *timeline = reel_timeline_create(&def, NULL);
    for (int64_t tick = 0; timeline && tick < take->tick_count && tick < 8; tick++)
        if (!reel_timeline_replay(timeline, NULL))
            break;
    reel_timeline_destroy(timeline);
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_bytes file = {0};
    reel_bytes_append(&file, data, size);
    seal_records(&file);
    reel_take *take = reel_take_load(fuzz_write("a.take", file.data, file.size), error);
    if (take)
        play(take);
    reel_take_destroy(take);
    reel_bytes_free(&file);
    return take != NULL;
}

static void write_example(reel_bytes *input) {
    const char *path = fuzz_write("a.take", "", 0);
    reel_timeline *timeline =
        reel_timeline_create(&(reel_timeline_def){{.folder = fuzz_folder()}}, NULL);
    const reel_input_event events[] = {
        {REEL_INPUT_EVENT_KIND_ACTION, .value = 1, .name = "jump"},
        {REEL_INPUT_EVENT_KIND_MESSAGE, .player = 1, .name = "hello"}};
    const reel_file_change change = {"a.txt", "text", 4};
    const reel_command command = {"panel", "speed 7"};
    reel_timeline_step(timeline, NULL, NULL);
    reel_timeline_step(timeline, &(reel_tick_input){events, 2, &change, 1}, NULL);
    reel_timeline_step(timeline, &(reel_tick_input){events, 1, NULL, 0, &command, 1}, NULL);
    reel_timeline_save(timeline, path, NULL);
    reel_timeline_destroy(timeline);
    reel_file_read(path, input, NULL);
}

const fuzz_target fuzz_take = {read_input, write_example};
