"""The games that `reel new` makes can be won and lost, and they replay."""

import re
import unittest

from support import ReelTest


class Templates(ReelTest):
    def new(self, template):
        self.reel("new", self.folder / template, "--template", template)
        return self.folder / template

    def play(self, game, ticks, *flags, keys=None):
        if keys:
            (self.folder / "keys").write_text(keys)
            flags += ("--input", self.folder / "keys")
        result = self.reel("run", game, "--headless", "--threads", 1, "--ticks", ticks, *flags)
        self.assertEqual(result.stderr, "")
        return result.stdout.splitlines()

    def test_each_demo_reaches_its_goal_and_replays(self):
        take = self.folder / "demo.take"
        for template, ticks, goal in (
            ("platformer", 800, "You win!"),
            ("puzzle", 1500, "Solved!\nSolved!\nYou win!"),
            ("racer", 4000, "(Red|Blue) wins!"),
        ):
            with self.subTest(template):
                lines = self.play(self.new(template), ticks, "--demo", "--hash", "--record", take)
                self.assertRegex("\n".join(lines), f"^{goal}\nhash \\w+$")
                again = self.reel("replay", take, "--headless", "--verify", "--hash")
                self.assertEqual((again.stdout.splitlines(), again.stderr), (lines, ""))

    def test_the_platformer_is_lost_in_a_pit_and_restarts(self):
        game = self.new("platformer")
        level = game / "level.lua"
        level.write_text(
            re.sub(r"(?s)\[\[.*?\]\]", "[[\n \n @\n###\n]]", level.read_text(), count=1)
        )
        keys = "at 1; hold key:d; at 300; tap key:r"
        self.assertEqual(self.play(game, 600, keys=keys), ["Out of lives"] * 2)

    def test_the_puzzle_is_not_solved_by_other_moves(self):
        game = self.new("puzzle")
        levels = game / "levels.h"
        # In the last level, the demo now frees the ball and leaves the crate on the seesaw.
        levels.write_text(
            levels.read_text().replace("move = 1", "move = 0").replace("move = 2", "move = 1")
        )
        main = game / "main.c"
        start = "    ((puzzle *)state)->level = 2;\n    reel_sky("
        main.write_text(main.read_text().replace("    reel_sky(", start))
        self.assertEqual(self.play(game, 900, "--demo")[0], "Missed")

    def test_each_racer_has_keys_of_their_own(self):
        game = self.new("racer")
        with (game / "main.lua").open("a") as script:
            script.write(
                """reel.every(1, function()
                    print(cars[1]:vehicle().speed > 1, cars[2]:vehicle().speed < -1)
                end):persist()"""
            )
        lines = self.play(game, 320, keys="at 1; hold key:down; at 250; hold key:w")
        self.assertEqual(lines[-3:], ["false\tfalse", "false\ttrue", "true\ttrue"])


if __name__ == "__main__":
    unittest.main()
