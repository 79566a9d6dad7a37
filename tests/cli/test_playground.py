"""The playground can be won with a player's controls, and its puzzle needs its solution."""

import shutil
import unittest

from support import ReelTest

RUSH_THE_SEE_SAW = """
return function()
    local hero = reel.find("hero")
    for jump_at = 8.5, 11, 0.5 do
        hero:teleport { 12.8, 2, 3 }
        reel.wait(2)
        reel.input.hold("move_x", -1)
        reel.wait_until(function() return hero.position.x < jump_at end)
        reel.input.tap("jump")
        reel.wait_until(function() return hero.position.x < 6 end)
        reel.input.let_go("move_x")
    end
    print(reel.count("star") .. " stars left")
    reel.quit()
end
"""


class Playground(ReelTest):
    def test_the_demo_wins_and_replays(self):
        take = self.folder / "demo.take"
        flags = ["--headless", "--demo", "--ticks", 1450, "--record", take]
        self.assertIn("All three stars", self.reel("run", "examples/playground", *flags).stdout)
        self.reel("replay", take, "--headless", "--verify", "--threads", 2)

    def test_rushing_the_see_saw_wins_nothing(self):
        game = self.folder / "game"
        shutil.copytree("examples/playground", game)
        (game / "walkthrough.lua").write_text(RUSH_THE_SEE_SAW, encoding="utf-8")
        result = self.reel("run", game, "--headless", "--demo", "--ticks", 3000)
        self.assertEqual(result.stdout, "3 stars left\n")


if __name__ == "__main__":
    unittest.main()
