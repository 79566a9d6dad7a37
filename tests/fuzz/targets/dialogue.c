// Dialogue sheets and their `.columns` files, played through. Seeds: *story.csv *dialogue*.csv
#include "fuzz.h"

#include "asset/words/screenplay.h"

static void talk(reel_world *world, const char *conversation) {
    reel_dialogue_start(world, conversation);
    for (int i = 0; i < 8 && !reel_world_failure(world); i++) {
        int choices = reel_dialogue_choice_count(world);
        if (choices > 0)
            reel_dialogue_choose(world, i % choices);
        else
            reel_dialogue_advance(world);
    }
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    screenplay play = {0};
    reel_source source = fuzz_source("a.csv", data, size);
    bool is_read = screenplay_load(&play, source, "a.csv", fuzz_file_at(1) != NULL, error);
    if (is_read) {
        reel_world *world = fuzz_world((reel_world_def){0}, "a.csv", data, size);
        reel_dialogue_load(world, "a.csv");
        for (int i = 0; i < play.conversation_count && !reel_world_failure(world); i++)
            talk(world, play.conversations[i].name);
        is_read = fuzz_finish(world, 1, error);
    }
    screenplay_free(&play);
    return is_read;
}

const fuzz_target fuzz_dialogue = {read_input};
