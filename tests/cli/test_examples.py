"""Every example runs without a warning, and replays."""

import os
import unittest
from pathlib import Path

from support import ReelTest

EXAMPLES = sorted(path.parent for path in Path("examples").glob("*/main.*"))


class Examples(ReelTest):
    def test_each_runs_and_replays(self):
        self.assertGreater(len(EXAMPLES), 10)
        take = self.folder / "run.take"
        flags = ["--headless", "--demo", "--record", take, "--ticks"]
        if os.environ.get("REEL_TEST_LONG"):
            flags += [600, "--size", "160x90", "--screenshot", self.folder / "last.png"]
        else:
            flags += [90]
        for example in EXAMPLES:
            with self.subTest(example.name):
                self.assertEqual(self.reel("run", example, *flags).stderr, "")
                self.reel("replay", take, "--headless", "--verify", "--threads", 1)


if __name__ == "__main__":
    unittest.main()
