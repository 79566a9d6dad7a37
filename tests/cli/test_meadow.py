"""The meadow: it can be won and lost, its takes verify, and its models match their scripts."""

import os
import shutil
import subprocess
import sys
import textwrap
import unittest
from pathlib import Path

from support import ReelTest

GAME = Path("games/meadow")


class Meadow(ReelTest):
    def play(self, script, ticks, probe=""):
        """Plays scripted input, and returns the printed lines. `probe` is added to main.lua."""
        game = shutil.copytree(GAME, self.folder / "meadow", dirs_exist_ok=True)
        with (game / "main.lua").open("a") as main:
            main.write(textwrap.dedent(probe))
        (self.folder / "input").write_text(script)
        flags = ("--headless", "--ticks", ticks, "--input", self.folder / "input")
        return self.reel("run", game, *flags).stdout.splitlines()

    def watch(self, script, ticks, expression, time_scale=1):
        """Each value that a Lua expression takes, in turn."""
        probe = f"""
            local draw, last = reel.draw, nil
            function reel.draw()
                draw()
                reel.set_time_scale({time_scale})
                local value = round and tostring({expression})
                if value ~= last then print(value) end
                last = value
            end
        """
        return self.play(script, ticks, probe)

    def test_the_demo_wins_and_its_take_verifies(self):
        take = self.folder / "demo.take"
        flags = ("--headless", "--demo", "--ticks", 2100, "--record", take)
        self.assertRegex(self.reel("run", GAME, *flags).stdout, "^won: 12 of 12 sheep")
        self.reel("replay", take, "--headless", "--verify")
        self.assertFalse((self.saves / "best_time").exists())

    def test_the_clock_waits_for_the_player_then_runs_out(self):
        lines = self.watch("at 100; tap key:s; at 720; tap key:r", 730, "round.outcome", 6)
        self.assertEqual(lines, ["nil", "lost: 0 of 12 sheep in 60.0 s", "lost", "nil"])

    def test_a_win_keeps_the_best_time(self):
        probe = """
            local enter_level = reel.enter_level
            function reel.enter_level()
                enter_level()
                for index, sheep in ipairs(round.sheep) do
                    sheep.body.spot = require("field").pen.centre + { index / 10, 0, 0 }
                end
                round.time_left = 30
            end
        """
        self.saves.mkdir()
        for before, after in (("12.5", "12.5"), ("45.0", "30.0"), ("junk", "30.0")):
            (self.saves / "best_time").write_text(before)
            self.assertEqual(
                self.play("at 5; tap key:s", 6, probe), ["won: 12 of 12 sheep in 30.0 s"]
            )
            self.assertEqual((self.saves / "best_time").read_text().strip(), after)

    def test_the_ram_floors_a_shepherd_who_stands_still(self):
        walk_up = "at 1; hold key:w; wait 110; release key:w"
        states = self.watch(walk_up, 800, "round.shepherd.is_down")
        self.assertEqual(states, ["false", "true", "false"])

    def test_sheep_come_to_the_whistle(self):
        is_near = "round.sheep[1].body.spot:distance(round.shepherd.body.spot) < 4"
        self.assertEqual(self.watch("at 1; tap key:e", 150, is_near), ["false", "true"])

    def test_the_models_are_what_the_scripts_make(self):
        command = [sys.executable, "-B", GAME / "art/make_models.py", self.folder]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": "tools"}, check=True)
        kept = sorted(path.name for path in (GAME / "models").iterdir())
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), kept)
        for name in kept:
            made, saved = self.folder / name, GAME / "models" / name
            self.assertTrue(made.read_bytes() == saved.read_bytes(), f"{saved} is out of date")

    def test_the_music_is_what_its_script_makes(self):
        command = [sys.executable, "-B", GAME / "art/make_music.py", self.folder]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": "tools"}, check=True)
        for name in ("grazing.mid", "herding.mid"):
            made, saved = self.folder / name, GAME / "music" / name
            self.assertTrue(made.read_bytes() == saved.read_bytes(), f"{saved} is out of date")


if __name__ == "__main__":
    unittest.main()
