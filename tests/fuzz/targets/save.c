// Saved games. An input without their mark is the archive in one, which is packed and sealed.
// Seeds: *.save
#include "fuzz.h"

#include "world/saves/saves.h"

static bool give_save(void *file, const char *topic, const char *name, reel_bytes *answer) {
    (void)name;
    bool is_asked = strcmp(topic, REEL_TOPIC_SAVED_GAME) == 0;
    if (is_asked)
        reel_bytes_append(answer, ((reel_bytes *)file)->data, ((reel_bytes *)file)->size);
    return is_asked;
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_bytes file = {0};
    if (size > 0 && data[0] == 'R')
        reel_bytes_append(&file, data, size);
    else
        save_file_pack(&file, &(reel_save_summary){"", "", 1, 1},
                       &(reel_bytes){(uint8_t *)data, size});
    reel_world_def def = {.host = {.ask = give_save, .context = &file}};
    reel_world *world = fuzz_world(def, "a.txt", (const uint8_t *)"a.glb", 5);
    if (!reel_save_load(world, "a"))
        reel_world_fail(world, "%s", reel_save_problem(world));
    bool is_loaded = fuzz_finish(world, 3, error);
    reel_bytes_free(&file);
    return is_loaded;
}

static void keep_archive(void *archive, const reel_message *message) {
    reel_save_summary summary;
    if (strcmp(message->topic, REEL_TOPIC_SAVED_GAME) == 0)
        save_file_unpack(&(reel_bytes){(uint8_t *)message->data, message->size}, &summary, archive,
                         NULL);
}

static void write_example(reel_bytes *input) {
    reel_world_def def = {.host = {.send = keep_archive, .context = input}};
    reel_world *world = fuzz_world(def, "a.txt", (const uint8_t *)"a.glb", 5);
    reel_entity crate = reel_spawn(
        world,
        &(reel_entity_def){.shape = REEL_SHAPE_BOX, .size = {1, 2, 1}, .mass = 3, .saved = true});
    reel_entity arm = reel_spawn(
        world, &(reel_entity_def){.model = "a.glb", .name = "arm", .parent = crate, .saved = true});
    reel_entity_play(world, arm, "Wave", NULL);
    reel_random_from(world, "loot", 0, 1);
    reel_save_write(world, "a", NULL);
    fuzz_finish(world, 1, NULL);
}

const fuzz_target fuzz_save = {read_input, write_example};
