// The hash sees every value, and nothing but values.
#include <stdio.h>

#include "rig.h"

// It leans on all that varies in plain Lua: the order of keys, ties, holes, addresses and libm.
static const char busy_game[] =
    "local things, trail, sum = {}, '', 0\n"
    "local function wander(thing) while true do\n"
    "  reel.wait(math.random() / 4)\n"
    "  thing.x = math.sin(thing.x + sum) ^ 2 + math.exp(math.random()) ^ 1.5\n"
    "  reel.tween(thing.body, { position = { thing.x, 0, 0 } }, 0.1)\n"
    "end end\n"
    "function reel.tick()\n"
    "  local thing = { x = math.random(3), body = reel.spawn { data = { born = reel.ticks() } } }\n"
    "  things[thing] = reel.start(wander, thing):stop_with(thing.body)\n"
    "  local list, mixed = {}, { [print] = 1, [next] = 2, [thing.body] = 3, [reel.vec3()] = 4 }\n"
    "  for each in pairs(things) do list[#list + 1], mixed['k' .. each.x] = each, each.x end\n"
    "  table.sort(list, function(a, b) return math.floor(a.x) < math.floor(b.x) end)\n"
    "  for _, value in next, mixed do sum = (sum * 31 + value) % 1000 end\n"
    "  if #list > 20 then list[1].body:remove() things[list[1]] = nil end\n"
    "  list[math.random(#list)] = nil\n"
    "  trail = trail:sub(-200) .. #list .. tostring(list[1]) .. ('%p'):format(wander)\n"
    "end\n";

static uint64_t hash_after(const char *script, int ticks) {
    rig *game = rig_create(script);
    rig_run(game, ticks);
    uint64_t hash = reel_world_hash(game->world, true);
    rig_destroy(game);
    return hash;
}

static void worlds_at_other_addresses_agree(void **state) {
    (void)state;
    rig *games[] = {rig_create(busy_game), rig_create(busy_game)};
    for (int tick = 0; tick < 600; tick++) {
        rig_run(games[0], 1);
        rig_run(games[1], 1);
        // Hashing one more often also makes its collector run at other times.
        uint64_t hash = reel_world_hash(games[0]->world, true);
        if (tick % 50 == 49)
            assert_int_equal(reel_world_hash(games[1]->world, true), hash);
    }
    rig_destroy(games[0]);
    rig_destroy(games[1]);
}

static void another_process_without_fma_agrees(void **state) {
    char command[REEL_PATH_SIZE], answer[32] = "", expected[32];
    snprintf(command, sizeof command, "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4 '%s' hash",
             (const char *)*state);
    FILE *child = popen(command, "r");
    assert_non_null(fgets(answer, sizeof answer, child));
    assert_int_equal(pclose(child), 0);
    snprintf(expected, sizeof expected, "%llx", (unsigned long long)hash_after(busy_game, 3600));
    assert_string_equal(answer, expected);
}

static void a_snapshot_plays_on_like_the_straight_run(void **state) {
    (void)state;
    enum {
        STOPS = 8,
        GAP = 37
    };
    rig *game = rig_create(busy_game);
    reel_snapshot *snapshots[STOPS];
    uint64_t hashes[STOPS];
    for (int i = 0; i < STOPS; i++) {
        snapshots[i] = reel_world_snapshot(game->world, NULL);
        rig_run(game, GAP);
        hashes[i] = reel_world_hash(game->world, true);
    }
    for (int i = 0; i < STOPS; i++) {
        int stop = i * 5 % STOPS;
        assert_true(reel_world_restore(game->world, snapshots[stop], NULL));
        rig_run(game, GAP);
        assert_int_equal(reel_world_hash(game->world, true), hashes[stop]);
        reel_snapshot_destroy(snapshots[stop]);
    }
    rig_destroy(game);
}

static uint64_t hash_with(const char *format, const char *value) {
    char script[512];
    snprintf(script, sizeof script, format, value);
    return hash_after(script, 2);
}

static void the_hash_sees_a_value_wherever_it_is(void **state) {
    (void)state;
    const char *places[] = {
        "local unused = %s",
        "global = %s",
        "reel.mine = %s",
        "t = { deep = { { [%s] = true } } }",
        "t = setmetatable({}, { __index = { %s } })",
        "do local hidden = %s function f() return hidden end end",
        "reel.start(function() local held = %s reel.wait(9) end)",
        "reel.start(function(...) reel.wait(9) end, %s)",
        "f = coroutine.wrap(function() for _ = %s, 9 do coroutine.yield() end end) f()",
        "do local held = %s c = coroutine.create(function() return held end) end",
        "reel.spawn { data = { %s } }",
        "reel.after(%s, print)",
        "v = reel.vec3(0, 0, %s)",
        "package.loaded.m = 'text ' .. %s",
        "local a, b = {}, {} chosen = select(%s, a, b)",
        "local a, b = reel.spawn(), reel.spawn() chosen = select(%s, a, b)",
    };
    for (int i = 0; i < REEL_COUNT(places); i++) {
        assert_int_equal(hash_with(places[i], "1"), hash_with(places[i], "1"));
        if (hash_with(places[i], "1") == hash_with(places[i], "2"))
            fail_msg("the hash misses %s", places[i]);
    }
    assert_int_not_equal(hash_with("x = %s", "1"), hash_with("x = %s", "1.0"));
}

static void the_hash_ignores_comments_and_garbage(void **state) {
    (void)state;
    const char *script = "%s\nlocal t = { a = {}, b = 0 / 0 } t.self = t function reel.tick() end";
    assert_int_equal(hash_with(script, ""), hash_with(script, "\n\n-- A comment"));
    assert_int_equal(hash_with(script, ""), hash_with(script, "for _ = 1, 9 do local _ = {} end"));
}

static void a_long_chain_hashes(void **state) {
    (void)state;
    const char *script = "local link = %s for _ = 1, 200000 do link = { link } end";
    assert_int_not_equal(hash_with(script, "1"), hash_with(script, "2"));
}

static void entities_come_and_go_in_constant_memory(void **state) {
    (void)state;
    rig *game = rig_create("local first = reel.spawn() first:remove()\n"
                           "function reel.tick() for i = 1, 1000 do\n"
                           "  local each = reel.spawn { data = { i } }\n"
                           "  reel.tween(each, { scale = 2 }) each:remove()\n"
                           "end assert(not first:exists()) end");
    rig_run(game, 20);
    size_t early = reel_arena_extent(reel_world_arena(game->world));
    rig_run(game, 10 * test_seeds(1000) + 40);
    assert_true(reel_arena_extent(reel_world_arena(game->world)) < early * 3 / 2);
    rig_destroy(game);
}

int main(int count, char **arguments) {
    if (count > 1)
        return printf("%llx", (unsigned long long)hash_after(busy_game, 3600)) < 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_at_other_addresses_agree),
        cmocka_unit_test_prestate(another_process_without_fma_agrees, arguments[0]),
        cmocka_unit_test(a_snapshot_plays_on_like_the_straight_run),
        cmocka_unit_test(the_hash_sees_a_value_wherever_it_is),
        cmocka_unit_test(the_hash_ignores_comments_and_garbage),
        cmocka_unit_test(a_long_chain_hashes),
        cmocka_unit_test(entities_come_and_go_in_constant_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
