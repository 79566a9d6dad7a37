"""The rules of Island, played by scripts of the tests' own, with nothing drawn."""

import os
import re
import shutil
import textwrap
import unittest
from pathlib import Path

from display import Display, Game
from support import ReelTest

ISLAND = Path("games/island")
IS_LONG = bool(os.environ.get("REEL_TEST_LONG"))

PRELUDE = """
local game, folk = require("rules.game"), require("rules.folk")
local state, words, YEAR = game.state, reel.untranslated, 12 * game.MONTH
game.open()

local function dump(value, parts)
    if type(value) ~= "table" then
        parts[#parts + 1] = math.type(value) and ("%.17g"):format(value) or tostring(value)
        return parts
    end
    for key, item in pairs(value) do
        if key ~= "clock" then
            parts[#parts + 1] = key
            dump(item, parts)
        end
    end
    return parts
end

-- All that the rules know, apart from traits.
local function everything()
    local parts = dump(state, {})
    for id = 1, folk:total() do
        dump(folk:person(id), parts)
        for _, rows in ipairs { game.tables.needs, game.tables.opinions } do
            for _, row in ipairs(rows) do
                dump(folk:get(id, row.name), parts)
            end
        end
    end
    return table.concat(parts, " ")
end

-- Changes a file as the game sees it.
local read_text, edits = reel.read_text, {}
function reel.read_text(path)
    return edits[path] or read_text(path)
end
local function edit(path, old, new)
    local text, count = read_text(path):gsub(old, new, 1)
    assert(count == 1, old)
    edits[path] = text
end
"""


class IslandTest(ReelTest):
    def make(self, script):
        game = self.make_game(PRELUDE + textwrap.dedent(script))
        for part in ("rules", "tables", "scenarios"):
            shutil.copytree(ISLAND / part, game / part, dirs_exist_ok=True)
        return game

    def play(self, script, *flags, ticks=1):
        # Whole decades pass in one tick.
        flags = ("--headless", "--patience", 600, "--ticks", ticks, *flags)
        return self.reel("run", self.make(script), *flags).stdout.splitlines()

    def write_scenario(self, text):
        self.saves.mkdir(exist_ok=True)
        (self.saves / "scenarios.data").write_bytes(
            text if isinstance(text, bytes) else text.encode()
        )


class Outcomes(IslandTest):
    def outcome(self, scenario, is_demo, seed=1):
        script = f"""
            assert(game.start("{scenario}"))
            assert(#game.people() >= 500)
            game.demo({str(is_demo).lower()})
            game.tick(30 * YEAR)
            print(state.outcome, words(state.verdict))
        """
        return self.play(script, "--seed", seed)[0]

    def test_the_demo_player_wins_and_doing_nothing_loses(self):
        self.assertRegex(self.outcome("landfall", True), "^won")
        self.assertEqual(self.outcome("landfall", False), "lost\tYou have been voted out.")

    @unittest.skipUnless(IS_LONG, "long")
    def test_each_scenario_is_mostly_won_and_never_by_doing_nothing(self):
        for scenario in ("landfall", "boom", "unrest"):
            with self.subTest(scenario):
                wins = [self.outcome(scenario, True, seed)[:3] for seed in (2, 3, 4)]
                self.assertGreaterEqual(wins.count("won"), 2)
                self.assertRegex(self.outcome(scenario, False, 2), "^lost")

    @unittest.skipUnless(IS_LONG, "long")
    def test_a_ruler_who_holds_no_elections_and_does_nothing_is_overthrown(self):
        script = "game.start { elections = 0 } game.tick(40 * YEAR) print(words(state.verdict))"
        self.assertEqual(self.play(script), ["The crowd has stormed the palace."])

    @unittest.skipUnless(IS_LONG, "long")
    def test_any_sandbox_has_a_town_that_eats_and_exports(self):
        script = """
            for seed = 1, 24 do
                local settings = { people = 520, treasury = 0, seed = seed }
                for _, knob in ipairs(game.settings()) do
                    local ends = { knob.low, knob.default, knob.high }
                    settings[knob.name] = settings[knob.name] or ends[math.random(3)]
                end
                assert(game.start(settings))
                local stats = state.stats
                print(state.ration == 1 and stats.exports > 10000 and stats.homeless < 30)
            end
        """
        self.assertEqual(self.play(script), ["true"] * 24)


class Lives(IslandTest):
    def test_after_fifty_years_the_family_trees_are_consistent(self):
        people = 520 if IS_LONG else 200
        script = f"""
            game.start {{ people = {people}, elections = 0, treasury = 200000 }}
            local founders, units = folk:total(), {{}}
            game.demo()
            for _ = 1, 50 do
                game.tick(YEAR)
                for _, id in ipairs(game.people()) do
                    units[id] = units[id] or {{}}
                    units[id][state.citizens[id].unit] = true
                end
            end
            print(state.year, founders, #game.people())
            for id = 1, folk:total() do
                local p, lived = folk:person(id), units[id] or {{}}
                local is_whole = lived.infant and lived.pupil and p.spouse ~= 0 and p.job ~= 0
                print(p.born, p.age, p.mother, p.father, p.spouse, p.home, p.sex, p.alive,
                    state.citizens[id] ~= nil, game.building(p.home) ~= nil, is_whole or false,
                    lived.retiree or false, game.describe(id).name)
            end
        """
        head, *lines = self.play(script)
        year, founders, living = map(int, head.split("\t"))
        self.assertEqual(year, 2000)
        rows = dict(enumerate((line.split("\t") for line in lines), 1))
        self.assertEqual(sum(row[7] == "true" for row in rows.values()), living)
        self.assertGreater(sum(row[10] == "true" for row in rows.values()), people / 10)
        self.assertGreater(
            sum(row[11] == "true" and row[7] == "false" for row in rows.values()), 20
        )
        for person, row in rows.items():
            self.check_person(rows, person, is_born_here=person > founders and row[2] != "0")

    def check_person(self, rows, person, is_born_here):
        def parents(of):
            return {int(parent) for parent in rows[of][2:4]} - {0}

        def line(of):
            return {of} | parents(of) | {far for near in parents(of) for far in parents(near)}

        born, age, mother, father, spouse, home, _, alive, is_citizen, is_housed = rows[person][:10]
        self.assertEqual(alive, is_citizen)
        self.assertEqual(is_housed, str(home != "0").lower())
        self.assertLess(float(age), 115)
        if alive == "true" and spouse != "0":
            self.assertEqual(rows[int(spouse)][4], str(person))
            self.assertEqual(rows[int(spouse)][7], "true")
            self.assertFalse(line(person) & line(int(spouse)))
        if mother == "0":
            return
        her, him = rows[int(mother)], rows[int(father)]
        self.assertEqual((her[6], him[6]), ("female", "male"))
        self.assertTrue(17.99 < float(born) - float(her[0]) < 42.01)
        self.assertEqual(rows[person][12].split()[1:], [him[12].split()[1], her[12].split()[1]])
        for parent in (her, him) if is_born_here else ():
            self.assertLessEqual(float(born), float(parent[0]) + float(parent[1]) + 1e-6)

    def test_kin_resent_a_jailing_by_closeness_and_it_fades(self):
        script = """
            game.start { people = 300 }
            local chosen, most = nil, 0
            for _, id in ipairs(game.people()) do
                local kinds, count = {}, 0
                for _, kin in ipairs(folk:kin(id)) do
                    count = count + (kin.alive and not kinds[kin.relation] and 1 or 0)
                    kinds[kin.relation] = kinds[kin.relation] or kin.alive
                end
                if count > most and kinds.cousin and folk:age(id) > 18 then
                    chosen, most = id, count
                end
                folk:set(id, "jailing", 0)
                folk:set(id, "honesty", 1)
                folk:set(id, "family_feeling", 1 / 3)
            end
            assert(game.jail(chosen))
            print(words(select(2, game.jail(chosen))), select(5, game.whereabouts(chosen)))
            local grudges, minds = {}, 0
            for _, id in ipairs(game.people()) do
                grudges[id] = folk:get(id, "jailing")
                local thought = words(game.describe(id).thoughts[1].text)
                minds = minds + (thought:find(game.describe(chosen).name, 1, true) and 1 or 0)
            end
            print(minds >= 2)
            local kin = folk:kin(chosen)
            game.tick(YEAR)
            for _, relative in ipairs(kin) do
                local id = relative.person
                if state.citizens[id] then
                    print(relative.relation, grudges[id], folk:get(id, "jailing"))
                end
                grudges[id] = 0
            end
            for id, grudge in pairs(grudges) do
                assert(grudge == 0 or id == chosen)
            end
        """
        refusal, is_minded, *lines = self.play(script)
        self.assertEqual((refusal, is_minded), ("They are in jail already.\tinside", "true"))
        shares = dict.fromkeys(("parent", "child", "sibling", "spouse"), 1 / 2)
        shares |= dict.fromkeys(("cousin", "in_law"), 1 / 8)
        self.assertLessEqual({"sibling", "cousin"}, {line.split()[0] for line in lines})
        for relation, first, later in (line.split("\t") for line in lines):
            self.assertAlmostEqual(float(first), -0.8 * shares.get(relation, 1 / 4), 4)
            self.assertAlmostEqual(float(later) / float(first), 0.5**0.25, 2)

    @unittest.skipUnless(IS_LONG, "long")
    def test_each_trait_but_those_that_show_changes_the_island(self):
        kinds = "mine distillery hotel college radio"
        self.write_scenario(
            'scenario all { title "All"; people 400; policy propaganda 1; policy hours 56\n'
            "policy relief 0; policy pension 0; policy rent 200; building farm 1\n"
            "building sugar_plantation 1; building tobacco_plantation 0; building pub 2\n"
            "wage journalist 30; wage professor 30; wage doctor 30; wage factory_worker 20\n"
            + "".join(f"building {kind} 1\n" for kind in kinds.split())
            + 'event { year 0; text "x"; jail 8 } }'
        )
        script = """
            local function history(name)
                edits = {}
                if name then
                    edit("tables/people.data", "trait " .. name .. " {", "%0 mean 1;")
                end
                require("rules.tables").refresh()
                reel.random_seed(1)
                assert(game.start("all"))
                game.tick(YEAR / 2)
                return everything()
            end
            local usual = history()
            local looks = game.looks(1)
            for _, trait in ipairs(game.tables.traits) do
                print(trait.name, history(trait.name) ~= usual, looks[trait.name] ~= nil)
            end
        """
        lines = [line.split("\t") for line in self.play(script)]
        self.assertGreaterEqual(sum(matters == "true" for _, matters, _ in lines), 70)
        self.assertEqual([name for name, matters, shows in lines if matters == shows], [])


class Saves(IslandTest):
    # It looks at everybody as it goes, and gives some orders. STEP is the seconds of a tick.
    SCRIPT = """
        function reel.load()
            START
            game.demo()
        end
        reel.loaded = game.loaded
        function reel.tick()
            local day = state.day
            game.tick(STEP)
            local person = game.people()[reel.ticks() * 7]
            game.describe(person) game.whereabouts(person) game.advice() game.factions()
            if day < 180 and state.day >= 180 then
                game.jail(game.people()[3])
                game.demolish(state.buildings[12].id)
                game.set_export("sugar", false)
            elseif day < 270 and state.day >= 270 then
                reel.save.write("island")
            elseif state.day >= 540 then
                print(state.day, everything())
                reel.quit()
            end
        end
    """

    def run_script(self, start, step, *flags):
        script = self.SCRIPT.replace("START", start).replace("STEP", str(step))
        return self.play(script, *flags, ticks=99)

    def test_loading_in_a_new_process_gives_the_island_of_not_stopping(self):
        take = self.folder / "run.take"
        start = 'game.start("unrest")' if IS_LONG else "game.start { people = 260 }"
        (whole,) = self.run_script(start, 18, "--seed", 5)
        self.assertTrue(whole.startswith("540\t") and len(whole) > 50000)
        flags = ("--seed", 6, "--record", take)
        (loaded,) = self.run_script('assert(reel.save.load("island"))', 1.5, *flags)
        self.assertTrue(loaded == whole, "the islands differ")
        shutil.rmtree(self.saves)
        self.reel("replay", take, "--headless", "--verify")


class Orders(IslandTest):
    def test_orders_take_effect_or_say_why_not(self):
        script = """
            local function refusal(done, reason)
                print(assert(not done and words(reason)))
            end
            refusal(game.build("pub", 1, 1))
            game.start { people = 200, treasury = 0 }
            local palace, town = state.buildings[1], require("rules.town")
            refusal(game.build("pub", 0, 0))
            refusal(game.build("pub", -9, 500))
            refusal(game.build("pub", palace.column, palace.row))
            refusal(game.build("shack", town.find_site(game.tables.buildings.shack)))
            refusal(game.build("hotel", town.find_site(game.tables.buildings.hotel)))
            refusal(game.demolish(palace.id))
            refusal(game.pardon(game.people()[1]))
            refusal(game.bribe(1000000))
            print(pcall(game.set_wage, "farmr", 9))
            local farm = assert(game.build("farm", town.find_site(game.tables.buildings.farm)))
            print(state.treasury == -game.tables.buildings.farm.cost)
            game.set_wage("farmer", 99)
            game.tick(YEAR / 2)
            print(state.wages.farmer, #game.describe_building(farm.id).workers)
            local dock = town.all("cargo")[1]
            game.demolish(dock.id)
            game.events()
            game.tick(YEAR / 2)
            for _, event in ipairs(game.events()) do
                assert(event.kind ~= "export")
            end
            game.set_policy("food_imports", false)
            game.tick(9 * YEAR)
            print(state.outcome)
        """
        expected = [
            "not in power",
            "ground",
            "ground",
            "too near",
            "not yours",
            "cannot pay",
            "nowhere to rule",
            "not in jail",
            "beyond your reach",
            r"no unit 'farmr' \(did you mean 'farmer'",
            "true",
            "40\t16",
            "lost",
        ]
        lines = self.play(script)
        self.assertEqual(len(lines), len(expected))
        for line, pattern in zip(lines, expected):
            self.assertRegex(line, pattern)


class Files(IslandTest):
    def test_a_players_scenario_is_played_however_it_was_saved(self):
        text = (
            'Scenario Mine {\r\n Title "Añejo"\r\n PEOPLE 200; treasury 0\r\n'
            ' goal Treasury at_least 50000\r\n event { year 1; text "Gold"; treasury 99000 }\r\n}'
        )
        self.write_scenario(text.encode("utf-16"))
        script = """
            local list = game.scenarios()
            print(#list, words(list[4].title), words(list[4].goals[1].text))
            game.start("mine")
            game.tick(3 * YEAR)
            print(state.outcome, state.year)
        """
        self.assertEqual(self.play(script), ["4\tAñejo\tTreasury: at least $50000", "won\t1951"])

    def test_a_mistake_in_a_scenario_is_named_with_its_place(self):
        mistakes = {
            "peple 5": r"2:1: unknown name 'peple' \(did you mean 'people'",
            "people 5": "2:8: people must be from 200 to 1500, not 5",
            "seed 1.5": "2:6: seed must be a whole number",
            "rain 0,5": "2:1: rain takes 1 value, not 2; write a number as",
            "goal fun at least 1": "2:1: .* write it as: goal happiness at_least 0.6",
            "goal fun at_least 65%": "2:21: unexpected '%': a number goes without it",
            "goal money at_least 1": r"2:6: goal cannot be 'money' \(choose from .*treasury",
            "years 2; goal years at_least 5": "2:10: time is up after 2 years",
            "policy curfew off; policy hours on": "2:20: hours must be from 32 to 56, not 1",
            "description two words": "2:1: .* put text in quotes",
            'title "again"': "2:1: title was already set on line 1",
            "goal happiness at_least 60": "2:1: happiness is a share from 0 to 1",
            "goal hapiness at_least 1": r"2:6: goal cannot be 'hapiness' \(did you mean",
            "policy hours 99": "2:1: hours must be from 32 to 56",
            "wage infant 3": "2:1: infant is not a job",
            "event { year 1 }": "2:1: text is missing",
            'years 5; event { year 1955; text "x" }': "2:23: year must be from 0 to 100",
            "event {": r"\d+:\d+: ",
            "} version 2; scenario b {": "2:11: version is 2",
        }
        cases = ", ".join(f'[[scenario a {{ title "A"\n{text}\n}}]]' for text in mistakes)
        script = f"""
            for _, text in ipairs {{ {cases} }} do
                reel.save.read_text = function() return text end
                print(game.scenarios()[4].problem)
            end
        """
        lines = self.play(script)
        self.assertEqual(len(lines), len(mistakes))
        for line, pattern in zip(lines, mistakes.values()):
            self.assertRegex(line, "^scenarios.data:" + pattern)

    def test_the_scenario_in_the_manual_is_good(self):
        page = Path("docs/island-rules.md").read_text(encoding="utf-8")
        self.write_scenario(re.search(r"^scenario .*?^}", page, re.S | re.M)[0])
        self.assertEqual(self.play("print(game.scenarios()[4].problem)"), ["nil"])

    def test_an_edit_of_the_tables_changes_a_running_game_or_nothing(self):
        script = """
            game.start { people = 200 }
            local steps = {
                { "buildings", "jobs 16; makes food", "jobs 3; makes food" },
                { "buildings", "jobs 16; makes food", "jobs 9; makes fod" },
                { "buildings", "building farm", "building ranch" },
                { "buildings", "jobs 16; makes food", "jobs 5; makes food" },
                { "units", "wage 6; talent farming", "wage 11; talent farming" },
                { "people", "trait cares_fun;", "trait cares_fin;" },
                { "people", "trait cares_fun;", "trait cares_fun; " },
                { "buildings", "beds 14;", "color orange; beds 14;" },
                { "buildings", "beds 14;", "color ornge; beds 14;" },
                { "buildings", "beds 14;", "unit clerk; beds 14;" },
            }
            function reel.tick()
                local step = steps[reel.ticks() / 15]
                if step then
                    edit("tables/" .. step[1] .. ".data", step[2], step[3])
                end
                game.tick(0.1)
                for _, event in ipairs(game.events()) do
                    if event.kind:find("^tables") then
                        for _, farm in ipairs(state.buildings) do
                            if farm.kind == "farm" then
                                print(#folk:workers(farm.id), state.wages.farmer, words(event.text))
                                break
                            end
                        end
                    end
                end
            end
        """
        expected = [
            "3\t6\tThe tables have changed",
            r"3\t6\ttables/buildings.data:\d+:\d+: makes cannot be 'fod' \(did you mean 'food'",
            "3\t6\ttables/buildings.data: the game needs the building 'farm'",
            "3\t6\tThe tables have changed",
            "[345]\t11\tThe tables have changed",
            "[345]\t11\ttables/people.data: fun: there is no trait 'cares_fin'",
            "The tables have changed",
            "The tables have changed",
            "color must be a colour",
            "house has a unit, so it needs jobs",
        ]
        lines = self.play(script, ticks=155)
        self.assertEqual(len(lines), len(expected))
        for line, pattern in zip(lines, expected):
            self.assertRegex(line, pattern)

    @unittest.skipUnless(IS_LONG, "long")
    def test_saving_a_table_reaches_a_game_in_a_window_and_its_take(self):
        script = """
            function reel.tick()
                game.tick(0)
                if reel.ticks() == 1 or game.events()[1] then
                    print("a farm costs " .. game.tables.buildings.farm.cost)
                end
            end
        """
        table, take = self.make(script) / "tables/buildings.data", self.folder / "run.take"
        display = Display()
        self.addCleanup(display.close)
        flags = ("--size", "160x90", "--record", take)
        game = Game(display, self.saves, "run", table.parents[1], *flags)
        self.addCleanup(game.close)
        game.expect("a farm costs")
        table.write_text(re.sub(r"(food; size 4; cost) \d+", r"\1 77", table.read_text()))
        game.expect("a farm costs 77")
        self.assertEqual(game.quit(), 0)
        self.assertIn("costs 77", self.reel("replay", take, "--headless", "--verify").stdout)


if __name__ == "__main__":
    unittest.main()
