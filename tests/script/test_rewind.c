// Games in Lua on a timeline: long runs, and edits on disk.
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include <reel/random.h>
#include <reel/reel.h>
#include <reel/script.h>
#include <reel/timeline.h>

#include "testing.h"

extern char **environ;

typedef struct mail {
    int messages, warnings;
    char printed[256];
} mail;

static void receive(void *context, const reel_message *message) {
    mail *box = context;
    box->messages++;
    box->warnings += strcmp(message->topic, "warning") == 0;
    if (strcmp(message->topic, "print") == 0)
        snprintf(box->printed, sizeof box->printed, "%.*s", (int)message->size,
                 (const char *)message->data);
}

static reel_timeline *open_game(const char *folder, const char *record, mail *box) {
    reel_timeline_def def = {
        .world = {.game = reel_script_game(), .folder = folder, .host = {receive, NULL, box}},
        .record = record,
        .history_budget = 256 << 20};
    reel_timeline *timeline = reel_timeline_create(&def, NULL);
    assert_non_null(timeline);
    return timeline;
}

static void step(reel_timeline *timeline, reel_tick_input input) {
    reel_error error;
    if (!reel_timeline_step(timeline, &input, &error))
        fail_msg("%s", error.message);
}

static uint64_t hash_now(const reel_timeline *timeline) {
    return reel_world_hash(reel_timeline_world(timeline), true);
}

static void seeks_in_ten_minutes_give_the_straight_hashes(void **unused) {
    (void)unused;
    enum {
        TICKS = 36000,
        SEEKS = 100
    };
    reel_rng rng = {7};
    int64_t targets[SEEKS];
    uint64_t hashes[SEEKS];
    for (int i = 0; i < SEEKS; i++)
        targets[i] = reel_rng_int(&rng, 0, TICKS);
    mail box = {0};
    reel_timeline *timeline = open_game("tests/games/busy", NULL, &box);
    for (int tick = 0; tick <= TICKS; tick++) {
        reel_input_event push = {.name = "move_x", .value = reel_rng_range(&rng, -1, 1)};
        step(timeline, (reel_tick_input){&push, tick % 7 == 0});
        for (int i = 0; i < SEEKS; i++)
            if (targets[i] == tick)
                hashes[i] = hash_now(timeline);
    }
    assert_int_equal(box.messages, 2 * 1500);
    for (int i = 0; i < SEEKS; i++) {
        assert_true(reel_timeline_seek(timeline, targets[i], NULL));
        assert_int_equal(hash_now(timeline), hashes[i]);
        assert_in_range(reel_timeline_get_status(timeline).resimulated, 0, 30);
        assert_true(targets[i] == TICKS || reel_timeline_replay(timeline, NULL));
    }
    assert_int_equal(box.messages, 2 * 1500);
    reel_timeline_destroy(timeline);
}

// Editors write in place, rename a new file over the old, or remove the old one first.
static void save_as_editor(reel_timeline *timeline, const char *path, const reel_bytes *content,
                           int style) {
    if (style == 0) {
        assert_true(reel_file_write(path, content->data, content->size, NULL));
        return;
    }
    if (style == 1) {
        remove(path);
        assert_false(reel_timeline_watch(timeline) || reel_timeline_watch(timeline));
    }
    FILE *file = fopen(path, "wb");
    assert_false(reel_timeline_watch(timeline));
    fwrite(content->data, 1, content->size, file);
    fclose(file);
}

static void write_script(reel_bytes *text, int speed, bool is_broken) {
    reel_bytes_print(
        text,
        "local SPEED = %d\n"
        "local hero\n"
        "function reel.load() hero = reel.spawn { shape = 'box', texture = 'skin.png' } end\n"
        "function reel.tick()\n"
        "    hero:move { SPEED, 0, 0 }\n"
        "    print(math.floor(hero.position.x), reel.count())\n"
        "%s\n",
        speed, is_broken ? "edn" : "end");
}

static void write_texture(reel_bytes *png, const char *folder, int width, bool is_broken) {
    const char *path = test_write(folder, "draft.png", "");
    reel_image *image = reel_image_create(width, 1, NULL);
    assert_true(reel_image_save(image, path, NULL) && reel_file_read(path, png, NULL));
    reel_image_destroy(image);
    png->size /= is_broken ? 2 : 1;
}

static int texture_width(const reel_timeline *timeline) {
    reel_world *world = reel_timeline_world(timeline);
    const reel_image *image =
        reel_assets_find(reel_world_assets(world), reel_world_picture(world)->items[0].texture,
                         REEL_ASSET_KIND_IMAGE);
    assert_non_null(image);
    return image->width;
}

static void verify_in_new_process(char *take) {
    char program[REEL_PATH_SIZE];
    snprintf(program, sizeof program, "%s/reel",
             getenv("REEL_BUILD") ? getenv("REEL_BUILD") : "build");
    char *arguments[] = {program, "replay", take, "--headless", "--verify", "--seek", "2000", NULL};
    pid_t child;
    int status = -1;
    assert_int_equal(posix_spawn(&child, program, NULL, NULL, arguments, environ), 0);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

static void two_hundred_reloads_keep_the_state(void **unused) {
    (void)unused;
    enum {
        RELOADS = 200,
        TICKS_EACH = 10
    };
    char folder[REEL_PATH_SIZE / 2], paths[3][REEL_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", test_folder());
    const char *names[] = {"main.lua", "skin.png", "run.take"};
    for (int i = 0; i < 3; i++)
        snprintf(paths[i], sizeof paths[i], "%s/%s", folder, names[i]);
    reel_bytes content = {0};
    write_script(&content, 0, false);
    save_as_editor(NULL, paths[0], &content, 0);
    reel_bytes_free(&content);
    write_texture(&content, folder, 1, false);
    save_as_editor(NULL, paths[1], &content, 0);
    mail box = {0};
    reel_timeline *timeline = open_game(folder, paths[2], &box);
    step(timeline, (reel_tick_input){0});

    int speed = 0, position = 0, broken = 0, widths[RELOADS + 1] = {1};
    uint64_t hashes[RELOADS + 1] = {hash_now(timeline)};
    for (int edit = 1; edit <= RELOADS; edit++) {
        bool is_broken = edit % 7 == 0, is_texture = edit % 2 == 1;
        reel_bytes_free(&content);
        if (is_texture)
            write_texture(&content, folder, edit + 1, is_broken);
        else
            write_script(&content, edit, is_broken);
        save_as_editor(timeline, paths[is_texture], &content, edit % 3);
        assert_true(reel_timeline_watch(timeline) || reel_timeline_watch(timeline));
        for (int i = 0; i < TICKS_EACH; i++) {
            reel_tick_input input = {0};
            reel_timeline_edits(timeline, &input);
            step(timeline, input);
        }
        broken += is_broken;
        speed = is_texture || is_broken ? speed : edit;
        widths[edit] = is_texture && !is_broken ? edit + 1 : widths[edit - 1];
        position += speed * TICKS_EACH;
        char expected[32];
        snprintf(expected, sizeof expected, "%d\t1", position);
        assert_string_equal(box.printed, expected);
        assert_int_equal(texture_width(timeline), widths[edit]);
        assert_int_equal(box.warnings, broken);
        hashes[edit] = hash_now(timeline);
    }
    assert_true(reel_timeline_finish(timeline, NULL));
    for (int edit = RELOADS; edit >= 0; edit -= 11) {
        assert_true(reel_timeline_seek(timeline, edit * TICKS_EACH, NULL));
        assert_int_equal(hash_now(timeline), hashes[edit]);
        assert_int_equal(texture_width(timeline), widths[edit]);
    }
    // Playing on from the past picks up the files as they are now.
    reel_tick_input input = {0};
    reel_timeline_edits(timeline, &input);
    step(timeline, input);
    assert_int_equal(texture_width(timeline), widths[RELOADS]);
    reel_bytes_free(&content);
    reel_timeline_destroy(timeline);
    verify_in_new_process(paths[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeks_in_ten_minutes_give_the_straight_hashes),
        cmocka_unit_test(two_hundred_reloads_keep_the_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
