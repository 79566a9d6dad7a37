"""Takes of runs that fail, are killed or are moved, and files that are not sound takes."""

import json
import shutil
import signal
import time
import unittest

from support import ReelTest

COUNTER = """
    function reel.tick()
        print(reel.ticks())
    end
"""


class Takes(ReelTest):
    def record(self, script, *flags, status=0):
        self.game = self.make_game(script)
        self.take = self.folder / "run.take"
        return self.reel(
            "run", self.game, "--headless", "--record", self.take, *flags, status=status
        )

    def replay(self, *flags, status=0):
        return self.reel("replay", self.take, "--headless", "--verify", *flags, status=status)

    def stop_in_endless_loop(self, how):
        self.take = self.folder / "run.take"
        game = self.make_game(
            COUNTER.replace("end", "    while reel.ticks() == 50 do end\n    end")
        )
        process = self.start("run", game, "--headless", "--record", self.take)
        while process.stdout.readline() not in ("50\n", ""):
            pass
        process.send_signal(how)
        return process

    def test_a_killed_run_plays_up_to_the_cut(self):
        self.finish(self.stop_in_endless_loop(signal.SIGKILL), -signal.SIGKILL)
        result = self.replay()
        self.assertEqual(result.stdout.split(), [str(tick) for tick in range(1, 50)])
        self.assertIn("after tick 49: the take has no end", result.stderr)

    def test_ctrl_c_interrupts_an_endless_loop(self):
        errors = self.finish(self.stop_in_endless_loop(signal.SIGINT), 1).stderr
        self.assertRegex(errors, r"^main\.lua:3: .*interrupted")
        self.assertEqual(self.replay().stderr, "")

    def test_an_endless_loop_ends_by_itself(self):
        errors = self.record("while true do end", "--patience", 0.2, status=1).stderr
        self.assertRegex(errors, r"(?s)^main\.lua:1: .*Tick 0 ran for over 0\.2 seconds")

    def test_sigterm_to_the_process_and_then_its_group_is_one_request(self):
        process = self.stop_in_endless_loop(signal.SIGTERM)
        time.sleep(0.02)
        process.terminate()
        self.assertIn("interrupted", self.finish(process, 1).stderr)

    def test_sigterm_ends_a_run_in_order(self):
        self.take = self.folder / "run.take"
        process = self.start("run", self.make_game(COUNTER), "--headless", "--record", self.take)
        process.stdout.readline()
        process.terminate()
        self.finish(process)
        self.assertEqual(self.replay().stderr, "")

    def test_a_file_that_is_cut_off_plays_and_then_fails(self):
        self.record(COUNTER, "--ticks", 100)
        whole = self.take.read_bytes()
        self.take.write_bytes(whole[:-20])
        result = self.replay(status=1)
        self.assertEqual(result.stdout.split()[-1], "99")
        self.assertRegex(result.stderr, r"run\.take: byte \d+, after tick 99: the file is cut off")
        for content, cause in (
            (b"", "is empty"),
            (b"local take = true", "is not a take"),
            (whole[:20], "cut off"),
            (whole[:8] + b"\x63" + whole[9:], "is a take of format 99"),
        ):
            self.take.write_bytes(content)
            self.assertRegex(self.replay(status=1).stderr, rf"run\.take: .*{cause}")

    def test_an_error_leaves_a_take_that_repeats_it(self):
        script = "function reel.tick()\n assert(math.random(200) > 1, 'unlucky')\nend"
        errors = self.record(script, status=1).stderr
        self.assertRegex(errors, r"^main\.lua:2: unlucky\nstack traceback:")
        self.take = self.saves / "takes/error.take"
        self.assertIn(str(self.take), errors)
        again = self.replay(status=1).stderr
        self.assertTrue(errors.startswith(again.rstrip()), again)

    def test_a_replay_reads_the_save_as_it_was_and_writes_none(self):
        script = """
            local runs = tonumber(reel.save.read_text("runs") or "0") + 1
            reel.save.write_text("runs", tostring(runs))
            print(runs)
        """
        self.record(script, "--ticks", 1)
        self.assertEqual(self.record(script, "--ticks", 1).stdout, "2\n")
        (self.saves / "runs").write_text("70")
        self.assertEqual(self.replay().stdout, "2\n")
        self.assertEqual((self.saves / "runs").read_text(), "70")

    def test_a_hash_does_not_depend_on_the_players_saves(self):
        del self.environment["REEL_SAVE_DIR"]
        self.environment["XDG_DATA_HOME"] = str(self.saves)
        game = self.make_game(
            "Seen = reel.save.read_text('a'); reel.save.write_text('a', 'b'); "
            "assert(reel.save.read_text('a'))"
        )
        first = self.hash_of("run", game, "--ticks", 1)
        self.assertFalse(self.saves.exists())
        self.reel("run", game, "--headless", "--ticks", 1)
        self.assertEqual((self.saves / "reel/game/a").read_text(), "b")
        self.assertEqual(self.hash_of("run", game, "--ticks", 1), first)

    def test_a_take_is_not_recorded_over_a_script(self):
        script = self.make_game("print(1)") / "main.lua"
        errors = self.reel("run", script, "--headless", "--record", script, status=1).stderr
        self.assertIn("is not a take", errors)
        self.assertEqual(script.read_text(), "print(1)")

    def test_a_take_finds_its_game_after_a_move(self):
        self.record(COUNTER, "--ticks", 5)
        both = self.folder / "déménagé"
        both.mkdir()
        self.take = shutil.move(self.take, both)
        self.replay()
        self.game = shutil.move(self.game, both)
        self.replay()
        self.game = shutil.move(self.game, self.folder / "renamed")
        self.assertIn("--game says where it is", self.replay(status=1).stderr)
        self.replay("--game", self.game)

    def test_a_take_cannot_turn_unsafe_on(self):
        self.record("print(os.getenv('REEL_SAVE_DIR'))", "--ticks", 1, "--unsafe")
        result = self.replay(status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn("was recorded with --unsafe", result.stderr)
        self.assertEqual(self.replay("--unsafe").stdout, f"{self.saves}\n")

    def test_recording_a_replay_accepts_the_new_code(self):
        self.record("reel.spawn { position = { 1, 0, 0 } }", "--ticks", 70, "--seed", 5)
        self.make_game("reel.spawn { position = { 2, 0, 0 } }")
        self.replay(status=1)
        accept = ("replay", self.take, "--headless", "--record", self.take)
        recorded = self.take.read_bytes()
        self.assertIn("left as it was", self.reel(*accept, "--ticks", 9, status=1).stderr)
        self.assertEqual(self.take.read_bytes(), recorded)
        self.reel(*accept)
        self.assertEqual(self.replay().stderr, "")
        facts = json.loads(self.reel("inspect", self.take, "--json").stdout)
        self.assertEqual((facts["ticks"], facts["seed"]), (70, 5))
        self.assertEqual([file["path"] for file in facts["files"]], ["main.lua"])


if __name__ == "__main__":
    unittest.main()
