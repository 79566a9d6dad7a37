"""Effects and water from Lua, and the commands that show them."""

import json
import unittest

from support import ReelTest

GAME = """
function reel.load()
    reel.spawn { shape = "box", size = { 9, 1, 9 }, position = { 0, -1.5, 0 }, body = "static" }
    reel.spawn { size = { 3, 1, 3 }, position = { 0, -0.5, 0 }, water = { sky_only = true } }
    reel.camera.set { position = { 0, 3, 4 }, target = { 0, 0, 0 } }
    local drops = { rate = 40, speed = 3, spread = 1, gravity = 9, collide = "bounce" }
    reel.effect.define("drops", { emitter = { drops }, decal = { { size = 2 } } })
    local effect = reel.effect.play("drops", { 0, -0.9, 0 }, { color = "red" })
    reel.every(0.3, function()
        effect.position = effect.position + { 0.1, 0.1, 0 }
        local hit = reel.water.shoot({ 1, 1, 0 }, { reel.random(-1, 1), -1, 0 })
        assert(hit.point.y == 0 and effect:is_playing() and reel.water.depth { 0, -0.5, 0 } == 0.5)
    end)
end
"""


class Effects(ReelTest):
    def test_a_seek_shows_the_frame_that_was_played(self):
        take, played, sought = (self.folder / name for name in ("a.take", "a.png", "b.png"))
        small = ("--headless", "--size", "64x48", "--screenshot")
        self.reel("run", self.make_game(GAME), "--ticks", 70, "--record", take, *small, played)
        self.reel("replay", take, "--seek", 65, "--ticks", 5, "--verify", *small, sought)
        self.assertEqual(played.read_bytes(), sought.read_bytes())

    def test_a_built_in_effect_can_be_copied_and_viewed(self):
        facts = json.loads(self.reel("inspect", "builtin:impact", "--json").stdout)
        copy = self.folder / "mine.effect"
        copy.write_text(facts.pop("text"), encoding="utf-8")
        copied = json.loads(self.reel("inspect", copy, "--json").stdout)
        self.assertEqual((copied["emitters"], copied["seconds"]), (3, facts["seconds"]))
        self.reel("view", copy, "--headless", "--ticks", 200)

    def test_a_missing_texture_names_its_line(self):
        game = self.make_game(
            'function reel.load() reel.effect.play("fx/a.effect", { 0, 0, 0 }) end'
        )
        (game / "fx").mkdir()
        (game / "fx/a.effect").write_text("emitter {\n  rate 5\n  texture no.png\n}\n")
        failed = self.reel("run", game, "--headless", "--ticks", 1, status=1)
        self.assertIn("fx/a.effect:3:3: fx/no.png: no such file", failed.stderr)
        failed = self.reel("view", game / "fx/a.effect", "--headless", status=1)
        self.assertIn("a.effect:3:3: ", failed.stderr)


if __name__ == "__main__":
    unittest.main()
