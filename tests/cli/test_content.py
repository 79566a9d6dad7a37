"""Real files from outside the project give the facts that their checker knows."""

import sys
import unittest
from pathlib import Path

from support import REEL, ReelTest

CHECKER = Path("../shared/check-content")
KINDS = ["gltf", "awkward", "md5", "bvh", "obj", "font", "audio", "gui", "tiled", "po", "dialogue"]


class Content(ReelTest):
    @unittest.skipUnless(CHECKER.exists(), f"{CHECKER} is absent")
    def test_real_files_match_their_known_facts(self):
        checker = self.start(CHECKER, *KINDS, "--reel", REEL, program=sys.executable)
        output, errors = checker.communicate()
        self.assertEqual(checker.returncode, 0, output + errors)


if __name__ == "__main__":
    unittest.main()
