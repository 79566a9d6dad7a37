"""Runs the stunt of docs/ragdolls.md, as it is printed there."""

import re
import shutil
import unittest
from pathlib import Path

from support import ReelTest

PAGE = Path(__file__).parents[2] / "docs" / "ragdolls.md"
WATCH = """
local phase
function reel.tick()
    local now = rogue:ragdoll_status().phase
    if now ~= phase then
        phase = now
        print(phase, rogue.position.x, rogue:node_position("head").y)
    end
end
"""


class Stunt(ReelTest):
    def test_the_rogue_falls_over_the_table_and_gets_up(self):
        model = Path("../shared/content/gltf/kaykit_rogue/Rogue.glb")
        if not model.exists():
            self.skipTest("the outside test content is absent")
        script = re.search(r"## A stunt.*?```lua\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
        self.assertLess(len(script.splitlines()), 40)
        game = self.make_game(script + WATCH)
        shutil.copy(model, game)
        output = self.reel("run", game, "--headless", "--ticks", 540).stdout
        lines = [line.split() for line in output.splitlines()]
        phases = [line[0] for line in lines]
        self.assertEqual(phases[:2] + phases[-2:], ["none", "falling", "rising", "none"])
        self.assertLess(float(lines[1][1]), -0.45)
        self.assertGreater(float(lines[-2][1]), 0.45)
        self.assertLess(float(lines[-2][2]), 0.5)
        self.assertGreater(float(lines[-1][2]), 0.75)


if __name__ == "__main__":
    unittest.main()
