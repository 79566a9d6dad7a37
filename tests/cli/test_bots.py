"""The debug view of bots in a real window, the aiming HUD's pixels, and the pages' programs."""

import unittest
from pathlib import Path

from art_files import decode_png
from display import Display, Game
from support import ReelTest

SETTINGS = "width 240; height 160; quality low; frame_cap 20; tick_rate 10\n"

WALKER = """
reel.spawn { shape = "box", size = { 20, 1, 20 }, position = { y = -0.5 }, body = "static" }
reel.camera.set { position = { 0, 14, 12 } }
reel.nav.build()
-- It has no shape, so only the debug view shows that it moves.
local bot = reel.spawn { position = { -8, 0, 0 } }
bot:add_agent { speed = 5 }
bot:behave { { name = "pace", run = function()
    bot:walk_to { 8, 0, 0 }
    bot:walk_to { -8, 0, 0 }
end } }
reel.after(0.6, function() print("walking") end)
"""

# The camera looks along -Z with a field of 90 degrees: at 18 m, a metre is 10 pixels.
HUD = """
reel.camera.set { position = { 0, 0, 0 }, target = { 0, 0, -1 }, fov = math.pi / 2 }
local enemy = reel.spawn { shape = "box", size = { 4, 4, 0.01 }, position = { 10, 0, -18 } }
reel.aim.set_crosshair { control = "none" }

function reel.draw()
    reel.draw_fill { color = "black" }
    reel.aim.draw_crosshair { color = "#ffff00", rings = 0 }
    reel.aim.draw_box(enemy, { color = "#ff0000", bars = { { amount = 0.5, color = "#00ff00" } } })
    reel.aim.draw_radar {
        position = { 100, 100 },
        radius = 50,
        range = 25,
        blips = {
            { entity = enemy, color = "#0000ff" },
            { position = { 0, 0, 90 }, color = "#ff00ff", pinned = true },
            { position = { 90, 0, 0 }, color = "#00ffff" },
        },
    }
end
"""


class Bots(ReelTest):
    def test_the_view_follows_a_frozen_game_step_by_step(self):
        display = Display()
        self.addCleanup(display.close)
        folder = self.make_game(WALKER)
        (folder / "game.reel").write_text(SETTINGS, encoding="utf-8")
        game = Game(display, self.saves, "run", folder)
        self.addCleanup(game.close)
        game.expect("walking")

        def picture_after(*keys):
            display.xdotool("key", *keys, "F12")
            return Path(game.expect("screenshots").removeprefix("Saved ")).read_bytes()

        plain = picture_after("F5")
        shown = picture_after("shift+F2")
        self.assertNotEqual(shown, plain)
        self.assertNotEqual(picture_after("F8", "F8", "F8"), shown)
        self.assertEqual(picture_after("F7", "F7", "F7"), shown)
        self.assertEqual(picture_after("F8", "shift+F2"), plain)
        self.assertEqual(len(list(self.saves.glob("cache/*.navmesh"))), 1)

    def test_the_hud_is_where_the_world_is(self):
        game, path = self.make_game(HUD), self.folder / "hud.png"
        (game / "game.reel").write_text("design_width 640; design_height 360; quality low\n")
        self.reel(
            "run", game, "--headless", "--ticks", 2, "--size", "640x360", "--screenshot", path
        )
        places = {}
        for y, row in enumerate(decode_png(path.read_bytes())):
            for x, pixel in enumerate(row):
                places.setdefault(bytes(pixel[:3]).hex(), []).append((x, y))

        def assert_box(color, *expected):
            across, down = zip(*places[color])
            for found, wanted in zip((min(across), min(down), max(across), max(down)), expected):
                self.assertAlmostEqual(found, wanted, delta=2, msg=color)

        assert_box("ffff00", 305, 165, 335, 195)
        assert_box("ff0000", 397, 157, 443, 203)
        assert_box("00ff00", 396, 145, 420, 150)
        assert_box("0000ff", 117, 61, 123, 67)
        assert_box("ff00ff", 97, 143, 103, 150)
        self.assertNotIn("00ffff", places)


if __name__ == "__main__":
    unittest.main()
