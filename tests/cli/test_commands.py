"""The command line: help, wrong usage, new projects, games in C and the viewer."""

import re
import shutil
import struct
import unittest
from pathlib import Path

from support import BUILD, ReelTest

FOX = Path("../shared/content/gltf/Fox/Fox.glb")


def png_size(path):
    return struct.unpack(">II", path.read_bytes()[16:24])


class Usage(ReelTest):
    def test_each_command_has_help(self):
        commands = re.findall(r"^  (\w+) ", self.reel("--help").stdout, re.MULTILINE)
        self.assertLessEqual({"run", "replay", "inspect", "view", "new"}, set(commands))
        for command in commands:
            self.assertIn(f"Usage: reel {command} ", self.reel(command, "--help").stdout)

    def test_wrong_usage_is_status_2(self):
        for arguments, cause in (
            ([], "Usage: reel COMMAND"),
            (["rnu"], "did you mean 'run'"),
            (["run"], "missing DIR"),
            (["run", "a", "b"], "expected one DIR"),
            (["run", "a", "--tick", 3], "did you mean '--ticks'"),
            (["run", "a", "--ticks"], "needs a value"),
            (["run", "a", "--ticks", "-1"], "expected a whole number"),
            (["run", "a", "--ticks=1e3"], "expected a whole number"),
            (["run", "a", "--seed", "9" * 30], "expected a whole number"),
            (["run", "a", "--size", "640"], "such as 640x360"),
            (["run", "a", "--threads", 0], "from 1 to 64"),
            (["run", "a", "--verify"], "unknown flag"),
            (["new", "a", "--template", "cobol"], "choose from c, gba, lua, platformer"),
        ):
            with self.subTest(arguments):
                self.assertIn(cause, self.reel(*arguments, status=2).stderr)

    def test_bad_games_are_status_1(self):
        self.assertIn("no such folder", self.reel("run", self.folder / "no", status=1).stderr)
        self.assertIn("holds no main.lua", self.reel("run", self.folder, status=1).stderr)
        cut_off = self.make_game("function reel.tick(dt)\n    local speed =")
        self.assertRegex(self.reel("run", cut_off, "--headless", status=1).stderr, r"^main.lua:2:")

    def test_with_no_display_it_writes_a_picture_and_says_where(self):
        game = self.make_game("reel.spawn { shape = 'box' }")
        (game / "game.reel").write_text("width 96; height 54")
        errors = self.reel("run", game).stderr
        self.assertIn("without a window", errors)
        self.assertEqual(png_size(Path(errors.split(" is in ")[1].strip())), (96, 54))


class Projects(ReelTest):
    def walk_about(self, game, *flags):
        script = self.folder / "walk.reel"
        script.write_text("at 1; hold key:d\nat 50; release key:d; hold key:w\n")
        return self.hash_of("run", game, "--ticks", 100, "--input", script, *flags)

    def test_new_projects_run_and_replay(self):
        for template in ("lua", "c"):
            with self.subTest(template):
                game, take = self.folder / f"Zoë's {template} $game", self.folder / "run.take"
                self.reel("new", game, "--template", template)
                walked = self.walk_about(game, "--record", take)
                self.assertNotEqual(walked, self.hash_of("run", game, "--ticks", 100))
                result = self.reel("replay", take, "--headless", "--verify", "--hash")
                self.assertEqual((result.stdout, result.stderr), (walked + "\n", ""))

                source = game / f"main.{template}"
                edited = re.sub("(SPEED =?) ?5", r"\1 6", source.read_text())
                source.write_text(edited)
                errors = self.reel("replay", take, "--headless", "--verify", status=1).stderr
                self.assertRegex(errors, f"tick [01] differs.*changed since then: main.{template}")
                self.assertIn("overwrites nothing", self.reel("new", game, status=1).stderr)
                self.assertEqual(source.read_text(), edited)

    def test_mistakes_in_c(self):
        start = "#include <reel/reel.h>\n#include <stdlib.h>\n"
        for code, status, cause in (
            ("int broken = ;", 1, r"main\.c:3:14: error"),
            (
                "static void load(reel_world *w, void *s) { **(int *volatile *)s = 1; }\n"
                "const reel_game game = {sizeof(int *), load};",
                1,
                "(?s)crashed in tick 0: it used a bad pointer.*error.take",
            ),
            ("int main(void) { return 0; }", 1, "must define `const reel_game game"),
            (
                "static int score;\n"
                'static void load(reel_world *w, void *s) { reel_print(w, "%d", score += rand()); }'
                "\nconst reel_game game = {.load = load};",
                0,
                "(?s)the global `score` is not rewound.*`rand` is not rewound",
            ),
        ):
            game = self.make_game(start + code, entry="main.c")
            result = self.reel("run", game, "--headless", "--ticks", 0, status=status)
            self.assertRegex(result.stderr, cause)

    def test_a_program_with_its_own_main(self):
        take = self.folder / "own.take"
        program = BUILD / "own_main"
        recorded = self.reel("record", take, program=program).stdout
        self.assertRegex(recorded, "^Tick 600 has the hash [0-9a-f]{16}")
        self.assertEqual(self.reel("verify", take, program=program).stdout, recorded)


class Viewer(ReelTest):
    def picture(self, file, *flags):
        path = self.folder / "view.png"
        self.reel("view", file, "--headless", "--size", "96x64", "--screenshot", path, *flags)
        self.assertEqual(png_size(path), (96, 64))
        return path.read_bytes()

    def test_clips_and_images(self):
        if not FOX.exists():
            self.skipTest(f"{FOX} is absent")
        fox = shutil.copy(FOX, self.folder / "{jump} Füchsin.GLB")
        running = self.picture(fox, "--clip", "Run", "--time", 0.3)
        self.assertEqual(self.picture(fox, "--clip", 2, "--time", 0.3, "--ticks", 9), running)
        self.assertNotEqual(self.picture("tests/asset/data/progressive.jpg"), running)
        self.assertIn("did you mean 'Run'", self.reel("view", fox, "--clip=Rnu", status=1).stderr)
        fox.write_bytes(FOX.read_bytes()[:5000])
        self.assertIn("Füchsin.GLB", self.reel("view", fox, "--headless", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
