"""Scripted input and the settings files, through `reel run`."""

import unittest

from support import ReelTest

SCRIPT = """
local input = reel.input

function reel.load()
    input.bind("dash", "key:q pad:b")
end

function reel.tick()
    for player = 1, 2 do
        if input.pressed("dash", player) then print("dash", reel.ticks(), player) end
    end
    if input.pressed("key:1") then input.rebind("dash") end
    if input.pressed("key:2") then input.assign("dash", "mouse:right", 2) end
    if input.pressed("key:3") then input.reset_bindings() end
    if input.pressed("key:4") then reel.settings.set_number("music", 0.3) end
    if input.pressed("key:5") then reel.settings.reset("music") end
    if input.pressed("use") then print("music", reel.settings.number("music", 1)) end
end
"""


class InputTest(ReelTest):
    def setUp(self):
        super().setUp()
        self.game = self.make_game(SCRIPT)

    def run_with(self, commands, *flags, status=0):
        script = self.folder / "test.input"
        script.write_text(commands)
        flags += ("--headless", "--ticks", 20, "--input", script)
        return self.reel("run", self.game, *flags, status=status)

    def play(self, commands, *flags):
        result = self.run_with(commands, *flags)
        self.assertEqual(result.stderr, "")
        return result.stdout.replace("\t", " ").splitlines()

    def test_controls_go_through_the_bindings(self):
        lines = self.play("tap dash; at 5; tap key:q; at 7; player 2; tap pad:b")
        self.assertEqual(lines, ["dash 1 1", "dash 5 1", "dash 7 2"])

    def test_the_settings_file_comes_before_the_code(self):
        (self.game / "game.reel").write_text("action dash key:z")
        self.assertEqual(self.play("at 2; tap key:q; at 4; tap key:z"), ["dash 4 1"])

    def test_bindings_survive_a_restart_until_they_are_reset(self):
        self.assertEqual(self.play("tap key:1; at 3; tap key:x; at 5; tap key:2"), [])
        trial = "at 2; tap key:q; at 3; tap key:x; at 4; tap mouse:right"
        self.assertEqual(self.play(trial), ["dash 3 1", "dash 4 2"])
        self.assertEqual(self.play("tap key:3;" + trial), ["dash 2 1"])
        self.assertEqual(self.play(trial), ["dash 2 1"])

    def test_a_take_keeps_the_settings_and_bindings_that_it_had(self):
        (self.game / "game.reel").write_text("value music 0.8")
        take = self.folder / "run.take"
        lines = self.play("tap use; tap key:q", "--record", take)
        self.assertEqual(lines, ["dash 1 1", "music 0.8"])
        self.play("tap key:4; tap key:1; at 3; tap key:x")
        replay = self.reel("replay", take, "--headless", "--verify")
        self.assertIn("music\t0.8", replay.stdout)
        self.assertEqual(self.play("tap use; at 3; tap key:5; tap use"), ["music 0.3", "music 0.8"])

    def test_a_replay_changes_no_settings(self):
        take = self.folder / "run.take"
        self.play("tap key:4; tap key:2", "--record", take)
        (self.saves / "player.reel").unlink()
        self.reel("replay", take, "--headless", "--verify")
        self.assertFalse((self.saves / "player.reel").exists())

    def test_a_broken_players_file_is_only_a_warning(self):
        self.saves.mkdir()
        (self.saves / "player.reel").write_text("action dash key:x\nwidth {")
        result = self.run_with("tap key:x")
        self.assertEqual((result.returncode, result.stdout), (0, "dash\t1\t1\n"))
        self.assertIn("player.reel:2:1:", result.stderr)

    def test_mistakes_in_the_other_files_stop_the_run(self):
        result = self.run_with("at 3; tap dsah", status=1)
        self.assertIn("test.input:1:11: there is no action 'dsah'", result.stderr)
        (self.game / "game.reel").write_text("tickrate 30")
        result = self.run_with("", status=1)
        self.assertIn("game.reel:1:1: unknown name 'tickrate'", result.stderr)


if __name__ == "__main__":
    unittest.main()
