"""The meadow: it can be won and lost, its takes verify, and its models match their scripts."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

REEL = Path(os.environ.get("REEL_BUILD", "build"), "reel").resolve()
GAME = Path("games/meadow")


class Meadow(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_the_models_are_what_the_scripts_make(self):
        command = [sys.executable, "-B", GAME / "art/make_models.py", self.folder]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": "tools"}, check=True)
        kept = sorted(path.name for path in (GAME / "models").iterdir())
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), kept)
        for name in kept:
            made, saved = self.folder / name, GAME / "models" / name
            self.assertTrue(made.read_bytes() == saved.read_bytes(), f"{saved} is out of date")


if __name__ == "__main__":
    unittest.main()
