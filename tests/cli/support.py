"""Runs the reel program without a window, on games in scratch folders."""

import os
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

BUILD = Path(os.environ.get("REEL_BUILD", "build")).resolve()
REEL = BUILD / "reel"


class ReelTest(unittest.TestCase):
    """Each test has a scratch `folder`, with the save folder `saves` in it."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.saves = self.folder / "saves"
        self.environment = {
            key: value
            for key, value in os.environ.items()
            if key not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        }
        # OpenAL mixes as it does for speakers, and plays nothing.
        self.environment["ALSOFT_DRIVERS"] = "null"
        self.environment["REEL_SAVE_DIR"] = str(self.saves)

    def make_game(self, script, name="game", entry="main.lua"):
        game = self.folder / name
        game.mkdir(exist_ok=True)
        (game / entry).write_text(textwrap.dedent(script).lstrip("\n"), encoding="utf-8")
        return game

    def start(self, *arguments, program=REEL, environment=None, folder=None):
        process = subprocess.Popen(
            [str(word) for word in (program, *arguments)],
            env=self.environment | (environment or {}),
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        """Waits for the end, checks the exit status, and returns `stdout` and `stderr`."""
        stdout, stderr = process.communicate(timeout=600)
        self.assertEqual(process.returncode, status, stderr)
        self.assertNotRegex(stderr, "Sanitizer|runtime error:")
        return subprocess.CompletedProcess(process.args, status, stdout, stderr)

    def reel(self, *arguments, status=0, **how):
        return self.finish(self.start(*arguments, **how), status)

    def hash_of(self, *arguments, **how):
        line = self.reel(*arguments, "--headless", "--hash", **how).stdout.splitlines()[-1]
        self.assertRegex(line, "^hash [0-9a-f]{16}$")
        return line
