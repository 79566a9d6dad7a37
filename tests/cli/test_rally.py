"""Rally: its races are fair, its demo finishes and verifies, and its art matches its scripts."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
import unittest
from collections import Counter
from pathlib import Path

from support import ReelTest

GAME = Path("games/rally")
CARS = sorted(path.stem for path in (GAME / "cars").iterdir())
IS_LONG = bool(os.environ.get("REEL_TEST_LONG"))

# Races with no players, one after another. Each has its own seed, class and venue.
SEASON = """
    local number = FIRST
    function reel.enter_level()
        reel.random_seed(number)
        local venue = venues[math.floor(number / 3) % 3 + 1]
        landscape.build(venue)
        race = Race.new(venue, Race.draw_up(number % 3 + 1, {}))
        race.laps = LAPS
        props.scatter(venue)
    end
    function reel.tick(dt)
        race:tick(dt)
        assert(race.clock < 70 * LAPS, "race " .. number .. " does not end")
        if race.is_complete and number == LAST then
            reel.quit()
        elseif race.is_complete then
            number = number + 1
            reel.switch_level("race")
        end
    end
    reel.draw = nil
"""

START = "at 2; tap confirm; "


class Rally(ReelTest):
    def play(self, probe, *flags, script=""):
        """Returns what the game prints, with `probe` added to main.lua."""
        game = shutil.copytree(GAME, self.folder / "rally", dirs_exist_ok=True)
        with (game / "main.lua").open("a") as main:
            main.write(textwrap.dedent(probe))
        (self.folder / "input").write_text(script)
        result = self.reel("run", game, "--headless", "--input", self.folder / "input", *flags)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def after(self, ticks, expression, script):
        probe = f"""
            local draw = reel.draw
            function reel.draw()
                draw()
                if reel.ticks() == {ticks} then print({expression}) end
            end
        """
        return self.play(probe, "--ticks", ticks, script=script).split()

    def season(self, first, last, laps):
        probe = SEASON.replace("FIRST", str(first)).replace("LAST", str(last))
        printed = self.play(probe.replace("LAPS", str(laps)))
        results = re.findall(r"\w+: (\d)\. (\w+)", printed)
        self.assertEqual(len(results), 6 * (last - first + 1))
        return Counter(car for place, car in results if place == "1")

    def test_every_car_finishes_and_each_can_win(self):
        if not IS_LONG:
            self.season(5, 5, laps=1)
            return
        wins = sum(
            (self.season(first, first + 9, laps=3) for first in range(0, 100, 10)), Counter()
        )
        print(dict(wins))
        self.assertEqual(sorted(wins), CARS)

    def test_top_speeds_agree_within_a_class(self):
        probe = """
            local cars = {}
            function reel.load()
                sounds.define()
                reel.physics.configure { gravity = { 0, -14, 0 } }
                reel.spawn { shape = "plane", size = 9000, body = "static" }
                for index, model in ipairs(garage.MODELS) do
                    cars[index] = reel.spawn { model = "models/" .. model.id .. ".glb",
                        vehicle_file = "cars/" .. model.id .. ".car",
                        position = { 100 * index, 0, 0 } }
                    cars[index]:drive { throttle = 1 }
                end
                reel.after(30, function()
                    for _, car in ipairs(cars) do
                        print(car:vehicle_settings().category, car.velocity:length() / 0.44704)
                    end
                end)
            end
            reel.tick, reel.draw = nil, nil
        """
        speeds = [line.split() for line in self.play(probe, "--ticks", 1810).splitlines()]
        self.assertEqual(len(speeds), 8)
        for name, mph in speeds:
            top = {"Rookie": 100, "Pro": 120, "Elite": 140}[name]
            self.assertAlmostEqual(float(mph), top, delta=top * 0.005)

    def test_the_demo_finishes_and_its_take_verifies(self):
        take = self.folder / "demo.take"
        flags = ("--headless", "--demo", "--ticks", 10000 if IS_LONG else 600, "--record", take)
        printed = self.reel("run", GAME, *flags).stdout
        if IS_LONG:
            self.assertRegex(printed, r"\d\. \w+ \(player 1\)")
        self.reel("replay", take, "--headless", "--verify", "--threads", 1)
        self.assertEqual(list(self.saves.glob("ghost*")), [])

    def test_each_player_has_a_car_and_controls_of_their_own(self):
        join = "at 1; player 2; tap key:o; at 3; player 1; tap confirm; "
        script = join + "at 5; player 2; hold key:i"
        speeds = "race.players[1].car:vehicle().speed, race.players[2].car:vehicle().speed"
        first, second = map(float, self.after(270, speeds, script))
        self.assertLess(abs(first), 3)
        self.assertGreater(second, 10)

    def test_a_best_lap_comes_back_as_a_ghost_and_a_race_as_a_replay(self):
        # Player 1 is taken round the lap in strides, and then asks for the replay.
        probe = """
            local tick = reel.tick
            function reel.tick(dt)
                if reel.level() == "race" and race.clock > 0 and not race.ended then
                    race.players[1].car:put_on_track(race.clock * 1300, 0)
                elseif reel.level() == "replay" and math.abs(replay.clock - 0.5) < dt / 2 then
                    print("replay", replay.cars[6]:track_place().distance)
                elseif reel.level() == "race" then
                    race.laps = 1
                end
                tick(dt)
            end
        """
        printed = self.play(probe, "--ticks", 400, script=START + "at 350; tap key:e")
        self.assertAlmostEqual(float(printed.split()[-1]), 650, delta=70)
        ghost = (
            "reel.find('ghost').visible, reel.track.locate(reel.find('ghost').position).distance"
        )
        is_shown, distance = self.after(177, ghost, START)
        self.assertEqual(is_shown, "true")
        self.assertAlmostEqual(float(distance), 650, delta=70)
        saved = self.saves / "ghost_orchard_1"
        saved.write_text(saved.read_text()[:-9])
        self.assertEqual(self.after(177, ghost, START)[0], "false")

    @unittest.skipUnless(IS_LONG, "it takes seconds")
    def test_the_art_is_what_the_scripts_make(self):
        for kind in ("models", "music"):
            made = self.folder / kind
            command = [sys.executable, "-B", GAME / f"art/make_{kind}.py", made]
            subprocess.run(command, env=os.environ | {"PYTHONPATH": "tools"}, check=True)
            kept = {path.name: path.read_bytes() for path in (GAME / kind).iterdir()}
            self.assertTrue({path.name: path.read_bytes() for path in made.iterdir()} == kept)
        for example, car in (("vehicle", "wasp"), ("track", "pip")):
            copy = Path(f"examples/{example}/car.glb").read_bytes()
            self.assertTrue(copy == (GAME / f"models/{car}.glb").read_bytes())


if __name__ == "__main__":
    unittest.main()
