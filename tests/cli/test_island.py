"""Island's interface, driven by the mouse and the keys as a player drives it."""

import os
import shutil
import subprocess
import sys
import textwrap
import unittest
from pathlib import Path

from display import Display, Game
from support import ReelTest

GAME = Path("games/island")
IS_LONG = bool(os.environ.get("REEL_TEST_LONG"))

# Is added to main.lua. `shows` says whether a text was drawn in the last tick.
PLAYER = """
    local kit, state = require("screens.kit"), game.state
    local crowd = require("scene.crowd")
    local drawn = {}
    local load, draw, draw_text = reel.load, reel.draw, reel.draw_text
    function reel.draw_text(text, ...)
        drawn[#drawn + 1] = text
        draw_text(text, ...)
    end
    function reel.draw()
        drawn = {}
        draw()
    end
    local function shows(text)
        for _, each in ipairs(drawn) do
            if reel.untranslated(each):find(reel.untranslated(text), 1, true) then return true end
        end
        return false
    end
    local function ticks(count)
        for _ = 1, count do reel.wait() end
    end
    local function press(action)
        reel.input.tap(action)
        ticks(3)
    end
    local function click(...)
        for _, target in ipairs { ... } do
            local is_name = type(target) == "string"
            reel.input.point(is_name and assert(kit.places[target], target) or target)
            press("mouse:left")
        end
    end
    local function look_at(point)
        camera.look_at(point)
        camera.cut()
        ticks(2)
        return reel.camera.project(point)
    end
    local function free_site(kind)
        for row = 0, 127 do
            for column = 0, 127 do
                if game.can_build(kind, column, row) then return column, row end
            end
        end
    end
    function reel.load()
        load()
        reel.start(function()
            ticks(2)
            STEPS
            print("done")
            reel.quit()
        end):persist()
    end
"""


class Island(ReelTest):
    def setUp(self):
        super().setUp()
        self.game = shutil.copytree(GAME, self.folder / "island")

    def add_steps(self, steps):
        script = (GAME / "main.lua").read_text() + textwrap.dedent(PLAYER).replace("STEPS", steps)
        (self.game / "main.lua").write_text(script)

    def play(self, steps, *flags):
        """Returns the words that the steps print."""
        self.add_steps(steps)
        result = self.reel("run", self.game, "--headless", "--ticks", 3000, *flags)
        self.assertEqual(result.stderr, "")
        self.assertTrue(result.stdout.endswith("done\n"))
        return result.stdout.split()[:-1]

    def test_governing(self):
        self.play(
            """
            click("scenarios", "play landfall", "hold")
            local day, money = state.day + state.clock, state.treasury
            local column, row = free_site("house")
            local middle = look_at(game.site("house", column, row))
            click("homes", "build house", middle)
            assert(game.building_at(column, row).kind == "house")
            assert(state.treasury == money - game.tables.buildings.house.cost)
            local count = #state.buildings
            click(middle)
            assert(#state.buildings == count and shows("too near another building"))
            press("mouse:right")
            ticks(15)
            click(middle)
            assert(shows("Residents: 0 of"))
            click("deselect", "demolish", middle)
            assert(not game.building_at(column, row))

            click("government")
            local wage = state.wages.fisher
            click(kit.places["wage farmer"] + { 110, 0 }, "raise wages")
            assert(state.wages.farmer == game.MOST_WAGE and state.wages.fisher == wage + 1)
            click("government 2", "policy rent", "government 3", "export sugar")
            assert(shows("Kept in store") and game.exports()[2].is_held)
            press("pause")

            local before = reel.camera.project(game.site("house", column + 9, row))
            reel.input.point(before)
            press("mouse:wheel")
            ticks(20)
            local after = reel.camera.project(game.site("house", column + 9, row))
            assert(camera.zoom() == 4 and before:distance(after) < 1)

            assert(state.day + state.clock == day)
            click("speed 3")
            day = state.day + state.clock
            ticks(18)
            assert(math.abs(state.day + state.clock - day - 30) < 0.01)
            """
        )

    def test_a_click_shows_a_person_whose_kin_resent_the_jail(self):
        self.play(
            """
            click("scenarios", "play landfall", "hold")
            assert(shows("Welcome, President!"))
            click("skip", "answer 1", "skip")
            assert(shows("What you can do is build") and adviser.points_at() == "homes")
            reel.dialogue.stop()
            for _ = 1, 2 do press("zoom_in") end
            local person, kin
            for _, id in ipairs(game.people()) do
                local place, is_outside = crowd.place_of(id)
                person = game.describe(id)
                kin = person.family[1]
                if is_outside and not person.is_child and kin and kin.alive then
                    click(look_at(place + { 0, 1.4, 0 }))
                    if session.person == id then break end
                end
            end
            assert(shows(person.name) and shows(person.thoughts[1].text))
            click("about 4")
            assert(shows(person.traits[1].label) and not shows(person.traits[70].label))
            click("jail")
            assert(game.describe(session.person).jailed and kit.places.pardon)
            assert(reel.dialogue.line().conversation == "jailed")
            click("about 2", "person " .. kin.id, "about 1")
            assert(session.person == kin.id and shows("They have locked up " .. person.name))

            click("almanac", "almanac 4", "sort 4")
            assert(shows(person.name))
            for _, topic in ipairs { "food", "housing", "jobs", "health", "faith", "fun", "safety",
                "liberty", "schooling", "workers", "debt", "dock", "election", "unrest" } do
                reel.dialogue.start(topic)
            end
            """
        )

    def test_a_sandbox_is_tuned_saved_and_loaded(self):
        facts = """
            local at = state.buildings[#state.buildings].position
            print(state.day, #game.people(), state.treasury, game.terrain():height_at(at.x, at.z))
            print(camera.zoom(), #reel.find_all("plant"))
        """
        saved = self.play(
            """
            click("sandbox")
            local area = game.terrain():island_facts().land
            click(kit.places.land - { 100, 0 })
            assert(game.terrain():island_facts().land < 0.8 * area)
            click(kit.places.people - { 134, 0 }, "start", "hold")
            assert(#game.people() < 250)
            press("zoom_out")
            click("menu", "save", "slot2")
            assert(shows("The game is saved."))
            """
            + facts
        )
        loaded = self.play(
            """
            click("load")
            assert(shows("January 1950") and not kit.places.slot1)
            click("slot2")
            assert(kit.places.government)
            click("menu", "to title", "load", "autosave")
            assert(#game.people() < 250)
            """
            + facts
        )
        self.assertEqual(loaded, saved)

    def test_a_players_scenario_and_building_to_the_vote_and_the_end(self):
        self.saves.mkdir()
        (self.saves / "scenarios.data").write_text(
            'scenario mine { title "My own"; people 200; years 2; elections 1\n'
            "goal population at_least 9000 }"
        )
        with (self.game / "tables/buildings.data").open("a") as table:
            table.write('building hut { label "Hut"; group homes; size 1; cost 5; beds 2 }')
        self.play(
            """
            click("scenarios")
            reel.input.point { 640, 360 }
            reel.input.tap("mouse:wheel")
            click(kit.places["scenario list"] + { 0, 230 })
            assert(shows("My own"))
            click("play mine")
            local column, row = free_site("hut")
            click("homes", "build hut", look_at(game.site("hut", column, row)))
            assert(game.building_at(column, row).kind == "hut")
            game.tick(12 * game.MONTH)
            ticks(50)
            assert(shows(state.last_election.yes .. " vote"))
            click("go on")
            game.tick(12 * game.MONTH)
            ticks(2)
            if session.page == "election" then click("go on") end
            assert(shows("You have lost") and shows(state.verdict))
            click("look back", "series happiness")
            assert(shows("100%") and shows("1951"))
            click("almanac 2", "almanac 3", "close", "menu", "again")
            assert(state.year == 1950 and not state.outcome)
            """
        )

    @unittest.skipUnless(IS_LONG, "a window draws slowly")
    def test_a_real_mouse_and_edits_of_a_table(self):
        self.add_steps(
            """
            local function await(text)
                reel.wait_until(function() return shows(text) end)
                print("shows " .. text)
            end
            click("scenarios", "play landfall", "hold")
            await("Homes")
            await("Tenement")
            await("Cottage")
            await("tables/buildings.data:")
            assert(shows("Cottage"))
            """
        )
        display = Display()
        self.addCleanup(display.close)
        game = Game(display, self.saves, "run", self.game, "--size", "640x480")
        self.addCleanup(game.close)
        game.expect("shows Homes")
        # The design area is half its size, and 60 pixels down.
        display.xdotool("mousemove", "--window", game.window, 35, 402, "click", 1)
        game.expect("shows Tenement")
        table = self.game / "tables/buildings.data"
        table.write_text(table.read_text().replace('"House"', '"Cottage"'))
        game.expect("shows Cottage")
        table.write_text(table.read_text().replace("beds", "bads"))
        game.expect("done")

    def test_the_language_switches_as_it_runs(self):
        shots = []
        for name, steps in enumerate(('click("es")', 'click("en") press("switch_language")', "")):
            shutil.rmtree(self.saves, ignore_errors=True)
            shot = self.folder / f"{name}.png"
            still = """
                reel.input.point { 0, 0 }
                function reel.draw()
                    reel.draw_fill { color = "black" }
                    draw()
                end
                ticks(2)
            """
            self.play(steps + still, "--size", "320x180", "--screenshot", shot)
            shots.append(shot.read_bytes())
        self.assertTrue(shots[0] == shots[1] != shots[2])

    def test_the_spanish_and_the_voices_are_whole(self):
        spanish = GAME / "languages/es.po"
        self.assertIn("Translated by a language model", spanish.read_text())
        subprocess.run(["msgfmt", "--check", "-o", os.devnull, spanish], check=True)
        self.assertIn(" 0 to check, 0 untranslated", self.reel("strings", self.game).stdout)
        self.reel("dialogue", GAME / "adviser.csv")
        names = [sorted(os.listdir(GAME / voice)) for voice in ("voice", "languages/es/voice")]
        self.assertEqual(names[0], names[1])

    def test_the_music_is_what_its_script_makes(self):
        command = [sys.executable, "-B", GAME / "art/make_music.py", self.folder]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": "tools"}, check=True)
        made = (self.folder / "son.mid").read_bytes()
        self.assertTrue(made == (GAME / "music/son.mid").read_bytes())

    def test_the_demo_replays_and_wins(self):
        take = self.folder / "demo.take"
        self.reel("run", GAME, "--headless", "--demo", "--ticks", 60, "--record", take)
        self.reel("replay", take, "--headless", "--verify")
        if IS_LONG:
            result = self.reel("run", GAME, "--headless", "--demo", "--ticks", 11000)
            self.assertRegex(result.stdout, r"^(won in 19\d\d\n){2,}$")
            self.assertEqual(result.stderr, "")


if __name__ == "__main__":
    unittest.main()
