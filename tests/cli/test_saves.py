"""Saved games, written by one process and loaded by another."""

import json
import random
import shutil
import struct
import time
import unittest
from pathlib import Path

from support import ReelTest

FORMATS = Path("tests/formats")

# It prints all that it keeps in tick 240. SAVE and LOAD are filled in.
VILLAGE = """
local Person = {}
Person.__index = Person
local JOBS = { farm = { pay = 2 }, dock = { pay = 3 } }
local function nap() end
reel.save.know { Person = Person, farm = JOBS.farm, dock = JOBS.dock, nap = nap }
local state = reel.save.keep("state", { people = {}, owed = {}, log = {}, steps = 0 })

function Person:earn()
    self.gold = self.gold + self.job.pay * reel.random_from("pay") + reel.time()
end

local function add_person()
    local job = math.random(2) == 1 and JOBS.farm or JOBS.dock
    local person = setmetatable({ gold = 0, job = job, hobby = nap }, Person)
    person.body = reel.spawn { shape = "box", saved = true, tags = "person", data = person }
    person.friend, person.home = state.people[1] or person, reel.find("hall")
    person.place = { reel.vec2(0.1, 2), reel.vec3(1, 0.1, 3), reel.color(0.1, 0.2, 0.3, 0.4) }
    person.turn = reel.quat_axis_angle({ 1, 2, 3 }, math.random())
    table.insert(state.people, person)
    state.owed[person] = math.random(1 << 60)
end

function reel.load()
    reel.spawn { shape = "box", name = "hall" }
    add_person()
    reel.alarm.set("birth", 0.2, 0.15)
    reel.alarm.set("fair", 3)
    state["ключ\\0"] = { 1 / 0, -0.0, math.mininteger, [true] = false, [1.5] = "é" }
    LOAD
end

local function report()
    for person, sum in pairs(state.owed) do
        local body, friend = person.body, person.friend.body
        local place = body:exists() and body.data == person and body.position
        print(("%a"):format(person.gold), sum, place, friend:exists(), person.hobby == nap)
        print(person.home.name, person.place[2], person.place[3], ("%a"):format(person.turn.x))
    end
    for _, body in ipairs(reel.find_all("person")) do
        print(state.owed[body.data], body.color, ("%a"):format(body.rotation.y))
    end
    for key, value in pairs(state["ключ\\0"]) do
        print(key, value)
    end
    print(table.concat(state.log, " "), reel.alarm.left("birth"), math.random(1000))
    reel.quit()
end

function reel.tick()
    state.steps = state.steps + 1
    if reel.alarm.rings("birth") then
        add_person()
    end
    if reel.alarm.rings("fair") then
        table.insert(state.log, state.steps)
    end
    for _, body in ipairs(reel.find_all("person")) do
        body.data:earn()
        body:move { math.random(), 0, 0 }
        body:turn(0.01)
        body.color = { math.random(), 0, 0 }
        if math.random(90) == 1 then
            body:remove()
        end
    end
    if state.steps == 100 then
        SAVE
    elseif state.steps == 240 then
        report()
    end
end
"""

YARD = """
local state = reel.save.keep("state", { steps = 0 })
function reel.load()
    reel.spawn { shape = "box", size = { 40, 1, 40 }, position = { y = -0.5 }, body = "static" }
    if reel.save.load("yard") then return end
    local function add(name, def)
        def.name, def.saved = name, true
        return reel.spawn(def)
    end
    add("ball", { shape = "sphere", position = { 5, 90, 0 }, velocity = { 1, 2, 3 },
        physics = { spin = { 0, 4, 0 }, collider = { friction = 0 }, gravity_scale = 0.5 } })
    add("crate", { shape = "box", position = { y = 0.5 }, mass = 7 })
    local hat = add("hat", { shape = "cone", color = { 0, 0, 0, 0 }, light = { range = 3 } })
    local hero = add("hero", { model = "dancer.glb", position = { 3, 0, 0 }, character = {} })
    hat:attach(hero, "Head")
    hero:play(hero:clips()[1], { speed = 0.5 })
    add("rope", { position = { -4, 3, 0 }, rope = {} })
    add("pond", { position = { -9, 0, 0 }, water = {} })
    add("pane", { position = { -9, 3, 9 }, glass = {} })
    reel.spawn { shape = "box", name = "post", saved = true }.body = "kinematic"
end
function reel.tick()
    state.steps = state.steps + 1
    if state.steps == 100 then
        reel.save.write("yard")
    elseif state.steps == 130 then
        local ball, crate, hat = reel.find("ball"), reel.find("crate"), reel.find("hat")
        print(ball.position, ball.velocity, ball.spin, crate.mass, hat.color)
        print(hat:parent().name, hat:world_position(), reel.find("hero").clip_time)
        print(reel.find("post").body, reel.count(), reel.find("rope").rope_length)
        reel.quit()
    end
end
"""

C_GAME = """
#include <reel/reel.h>

typedef struct unit { reel_entity body; NUMBER health; char name[16]; } unit;
typedef struct level { int count; unit units[ROOM]; uint8_t map[3];
                       reel_vec3 wind; int fresh; } level;

static void load(reel_world *world, void *state) {
    level *made = state;
    made->fresh = 7;
    if (reel_save_load(world, "c"))
        return;
    reel_entity_def def = {.name = "second", .saved = true};
    *made = (level){2, {{{0}, 5, "Zoë"}, {reel_spawn(world, &def), -9}}, {1, 2, 255}, {1, 2, 3}};
    reel_save_write(world, "c", "From C");
}

static void archive(reel_world *world, void *state, reel_archive *save) {
    (void)world;
    level *kept = state;
    reel_archive_count(save, "count", &kept->count, ROOM);
    for (int i = 0; i < kept->count; i++) {
        reel_archive_enter(save, "unit", i);
        REEL_ARCHIVE(save, "body", kept->units[i].body);
        REEL_ARCHIVE(save, "health", kept->units[i].health);
        reel_archive_text(save, "name", kept->units[i].name, sizeof kept->units[i].name);
        reel_archive_leave(save);
    }
    REEL_ARCHIVE_ARRAY(save, "map", kept->map, 3);
    REEL_ARCHIVE(save, "wind", kept->wind);
    if (reel_archive_is_loading(save))
        REEL_ARCHIVE(save, "fresh", kept->fresh);
}

static void loaded(reel_world *world, void *state, const char *name) {
    const level *kept = state;
    reel_print(world, "%s %s %g %s %d %g %d", name, kept->units[0].name,
               (double)kept->units[1].health, reel_entity_name(world, kept->units[1].body),
               kept->map[2], kept->wind.z, kept->fresh);
}

const reel_game game = {sizeof(level), .load = load, .archive = archive, .loaded = loaded};
"""

COUNTER = """
local state = reel.save.keep("state", { count = 0 })
local is_found = reel.save.load("slot")
function reel.tick()
    print(is_found, state.count, reel.save.problem())
    state.count = state.count + 1
    WRITE
end
"""


class Saves(ReelTest):
    def play(self, script, *flags, ticks=300, status=0, **how):
        game = self.make_game(script, **how)
        return self.reel("run", game, "--headless", "--ticks", ticks, *flags, status=status)

    def village(self, save="", load=""):
        return VILLAGE.replace("SAVE", save).replace("LOAD", load)

    def count(self, write='reel.save.write("slot")', ticks=1):
        return self.play(COUNTER.replace("WRITE", write), ticks=ticks)

    def file(self, name="slot.save"):
        return next(self.saves.rglob(name))

    def test_loading_in_a_new_process_goes_on_as_if_nothing_had_stopped(self):
        straight = self.play(self.village(), "--seed", 5).stdout
        self.assertGreater(len(straight.splitlines()), 40)
        saving = self.play(self.village(save='reel.save.write("v")'), "--seed", 5).stdout
        take = self.folder / "load.take"
        loading = self.play(self.village(load='reel.save.load("v")'), "--seed", 6, "--record", take)
        self.assertEqual(saving, straight)
        self.assertEqual(loading.stdout, straight)
        self.file("v.save").unlink()
        self.assertEqual(self.reel("replay", take, "--headless", "--verify").stdout, straight)

    def test_bodies_clips_and_parents_come_back(self):
        shutil.copy("examples/capture/dancer.glb", self.make_game(""))
        first = self.play(YARD).stdout
        self.assertRegex(first, r"\t7.0\t.*\nhero\t.*\nkinematic\t9\t")
        self.assertEqual(self.play(YARD).stdout, first)

    def test_a_game_in_c_keeps_values_by_name_through_a_change_of_its_struct(self):
        def play(number, room, status=0):
            source = C_GAME.replace("NUMBER", number).replace("ROOM", room)
            return self.play(source, ticks=1, entry="main.c", status=status)

        self.assertEqual(play("int", "2").stdout, "")
        self.assertEqual(play("double", "5").stdout, "c Zoë -9 second 255 3 7\n")
        facts = json.loads(self.reel("inspect", self.file("c.save"), "--json").stdout)
        self.assertEqual((facts["kind"], facts["label"]), ("saved game", "From C"))

    def test_a_level_is_entered_and_timers_keep_their_time(self):
        script = """
            function reel.enter_level(name)
                print("enter", name)
                reel.spawn { name = "coin", saved = true }
                reel.after(0.5, function() print("late", reel.ticks()) end)
            end
            function reel.loaded(name) print(name, reel.count(), math.floor(reel.time() + 0.5)) end
            function reel.load()
                local found = reel.save.find("cave")
                if found then
                    print(found.label, found.level)
                    reel.save.load("cave")
                else
                    reel.switch_level("cave")
                    reel.after(2, function() reel.save.write("cave", "Day 1") end):persist()
                end
            end
            """
        self.play(script, ticks=125)
        lines = self.play(script, ticks=40).stdout.splitlines()
        self.assertEqual(lines, ["Day 1\tcave", "enter\tcave", "cave\t1\t2", "late\t30"])

    def test_an_older_save_is_migrated_and_a_newer_one_refused(self):
        self.play('reel.save.keep("purse", { coins = 3 }) reel.save.write("slot")', ticks=1)
        newer = """
            reel.save.set_version(2)
            local state = reel.save.keep("state", {})
            function reel.migrate(tables, version)
                state.cents = tables.purse.coins * 100 + version
            end
            function reel.loaded() print(state.cents) reel.save.write("slot") end
            reel.save.load("slot")
            """
        self.assertEqual(self.play(newer, ticks=2).stdout, "301\n")
        self.assertEqual(self.play(newer, ticks=2).stdout, "301\n")
        self.assertRegex(self.count("").stdout, "^false\t0\tslot.save: version 2 of the game made")

    def test_a_migration_fills_a_new_table_and_may_not_replace_one(self):
        self.play('reel.save.keep("purse", { coins = 3 }) reel.save.write("slot")', ticks=1)
        newer = """
            reel.save.set_version(2)
            local state = reel.save.keep("state", {})
            function reel.migrate(tables) %s end
            function reel.loaded() print(state.coins) end
            reel.save.load("slot")
            """
        filled = self.play(newer % "tables.state.coins = tables.purse.coins", ticks=2)
        self.assertEqual(filled.stdout, "3\n")
        replaced = self.play(newer % "tables.state = tables.purse", ticks=2, status=1)
        self.assertIn("reel.migrate: tables.state was replaced", replaced.stderr)

    def test_what_cannot_be_saved_is_named_by_its_path(self):
        for value, cause in (
            ("print", "is a function"),
            ("coroutine.create(print)", "is a coroutine"),
            ("reel.after(1, print)", "has a metatable"),
            ("reel.spawn {}", "is an entity that is not saved"),
        ):
            script = f"""
                reel.save.keep("state", {{ units = {{ {{}}, {{ ["on hit"] = {value} }} }} }})
                reel.save.write("slot")
                """
            errors = self.play(script, status=1).stderr
            self.assertIn(f'state.units[2]["on hit"] {cause}', errors)
        script = 'reel.spawn { saved = true, data = { think = print } } reel.save.write("slot")'
        self.assertRegex(self.play(script, status=1).stderr, r"the data of \[entity.*\].think is a")
        self.assertEqual(list(self.saves.rglob("*.save")), [])

    def test_a_damaged_save_gives_way_to_the_one_before(self):
        self.count(ticks=2)
        good = self.file().read_bytes()
        flipped = good[:-9] + bytes([good[-9] ^ 1]) + good[-8:]
        for damaged in (good[:-1], good[:15], flipped, b"os.exit(3)"):
            self.file().write_bytes(damaged)
            done = self.count("")
            self.assertEqual(done.stdout, "true\t1\t\n")
            self.assertRegex(done.stderr, "slot.save: it is .*; loading the one before it")
        self.count()
        self.file().write_bytes(good[:8] + struct.pack("<I", 99) + good[12:])
        self.assertEqual(self.count("").stdout, "true\t1\t\n")
        self.file("slot.save.old").unlink()
        self.assertIn("false\t0\tslot.save: its format has version 99", self.count("").stdout)

    def test_a_failed_write_is_reported_and_a_removed_save_is_gone(self):
        self.count()
        (self.file().parent / "slot.save.old").mkdir()
        self.assertRegex(self.count(ticks=2).stdout, "\ntrue\t2\t.*slot.save.old: cannot write")
        self.file("slot.save.old").rmdir()
        self.assertEqual(self.count(ticks=1).stdout, "true\t1\t\n")
        self.count('reel.save.remove("slot")')
        self.assertEqual(
            self.count("").stdout, "false\t0\tslot.save: there is no such saved game\n"
        )

    def test_a_kill_at_any_moment_leaves_a_good_save(self):
        self.count()
        game = self.make_game(COUNTER.replace("WRITE", 'reel.save.write("slot")'), "game")
        moments = random.Random(1)
        for _ in range(40 if self.environment.get("REEL_TEST_LONG") else 4):
            process = self.start("run", game, "--headless", "--ticks", 1000000)
            self.assertRegex(process.stdout.readline(), "^true\t[1-9]")
            time.sleep(moments.uniform(0, 0.03))
            process.kill()
            self.assertEqual(process.communicate()[1], "")
            self.reel("inspect", self.file())

    def test_the_saves_of_every_format_still_load(self):
        expected = self.play(self.village(), "--seed", 5).stdout
        self.count()
        kept = sorted(FORMATS.glob("village*.save"))
        self.assertTrue(kept)
        for path in kept:
            shutil.copy(path, self.file().with_name("v.save"))
            self.assertEqual(self.play(self.village(load='reel.save.load("v")')).stdout, expected)


if __name__ == "__main__":
    unittest.main()
