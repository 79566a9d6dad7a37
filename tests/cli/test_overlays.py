"""The developer's overlays in a real window, and traces without one."""

import json
import unittest
from pathlib import Path

from display import Display, Game, wait_until
from support import ReelTest

# At this size a pixel is one of the overlays' units.
SETTINGS = "width 760; height 420; quality low; frame_cap 20; tick_rate 20\n"

SCRIPT = """
local speed = 5 -- How fast @tune 0..20
local shown

function reel.load()
    reel.spawn { shape = "box" }
end

function reel.tick()
    reel.zone('think "hard"', function()
        reel.zone_begin("left open")
        reel.plot("speed", speed)
    end)
    reel.zone_end()
    reel.zone_end()
    if speed ~= shown then print("speed is " .. speed) end
    shown = speed
    if reel.input.text() ~= "" then print("typed " .. reel.input.text()) end
    if reel.input.pressed("key:f5") then print("pressed F5") end
    if reel.input.pressed("key:z") then error("broken") end
end

function reel.draw()
    if not shows_scene then reel.draw_fill() end
end
"""


class OverlayTest(ReelTest):
    @classmethod
    def setUpClass(cls):
        cls.display = Display()
        cls.addClassCleanup(cls.display.close)

    def play(self, *flags):
        self.source = self.make_game(SCRIPT) / "main.lua"
        self.source.with_name("game.reel").write_text(SETTINGS, encoding="utf-8")
        self.game = Game(self.display, self.saves, "run", self.source.parent, *flags)
        self.addCleanup(self.game.close)
        self.game.expect("speed is 5")
        return self.game

    def keys(self, *keys):
        self.display.xdotool("key", *keys)

    def enter(self, text):
        self.display.xdotool("type", text)
        self.keys("Return")

    def click(self, x, y):
        self.display.xdotool("mousemove", "--window", self.game.window, x, y, "click", 1)

    def test_the_console_completes_recalls_and_is_recorded(self):
        take = self.folder / "run.take"
        game = self.play("--record", take)
        self.keys("grave")
        self.enter("spee\t = speed + 2")
        game.expect("speed is 7")
        self.keys("Up", "Return")
        game.expect("speed is 9")
        # While frozen, a line is tried and undone.
        self.keys("F5")
        game.expect("Frozen")
        self.enter("speed = 100")
        history = self.saves / "console_history.txt"
        wait_until(lambda: "100" in history.read_text(), "the history")
        self.keys("F5")
        self.enter("speed * 1000")
        game.expect("9000")
        self.keys("F9")
        game.expect("Redone")
        self.keys("F5")
        self.enter("speed * 1001")
        game.expect("9009")
        self.keys("grave", "x")
        self.assertEqual(game.expect("typed"), "typed x")
        self.assertEqual(game.quit(), 0)
        self.assertIn("9009", self.reel("replay", take, "--headless", "--verify").stdout)

    def test_a_slider_applies_at_once_and_is_saved(self):
        game = self.play()
        self.keys("F11")
        wait_until(lambda: self.click(350, 165) or len(game.lines) > 1, "the slider")
        speed = game.expect("speed is").split()[-1]
        self.assertAlmostEqual(float(speed), 17.5, delta=0.2)
        wait_until(lambda: self.click(200, 113) or game.errors, "the button")
        game.expect("Read main.lua again")
        saved = SCRIPT.lstrip("\n").replace("speed = 5", f"speed = {speed}")
        self.assertEqual(self.source.read_text(encoding="utf-8"), saved)

    def test_the_profiler_dashboard_and_frame_debugger_run(self):
        game = self.play()
        self.keys("shift+F3")
        wait_until(lambda: self.click(230, 113) or game.errors, "the button")
        trace = json.loads(Path(game.expect("Saved").removeprefix("Saved ")).read_text())
        self.assertLessEqual({"render", "draw calls"}, {e["name"] for e in trace["traceEvents"]})
        self.keys("shift+F3", "grave")
        self.enter("shows_scene = true; print('scene')")
        game.expect("scene")
        self.keys("grave", "F3", "shift+F11", *["Down"] * 4, "F12")
        game.expect("screenshots")
        self.assertEqual(game.quit(), 0)
        self.assertEqual([line for line in game.errors if "Saved" not in line], [])

    def test_a_shipped_game_has_no_developer_keys(self):
        game = self.play("--shipped")
        self.source.write_text(SCRIPT.replace("speed = 5", "speed = 6"), encoding="utf-8")
        self.keys("grave")
        game.expect("typed `")
        self.keys("F5")
        game.expect("pressed F5")
        self.keys("z")
        self.assertEqual(game.process.wait(60), 1)
        self.assertNotIn("speed is 6", game.lines)


class TraceTest(ReelTest):
    def test_zones_nest_and_change_nothing(self):
        game, path = self.make_game(SCRIPT), self.folder / "trace.json"
        traced = self.hash_of("run", game, "--ticks", 10, "--trace", path)
        self.assertEqual(traced, self.hash_of("run", game, "--ticks", 10))
        events = json.loads(path.read_text(encoding="utf-8"))["traceEvents"]
        stacks, open_spans = [], []
        for event in events:
            if event["ph"] == "X":
                start, end = round(event["ts"] * 1000), round((event["ts"] + event["dur"]) * 1000)
                open_spans = [span for span in open_spans if span[0] > start]
                self.assertTrue(all(end <= span[0] for span in open_spans))
                open_spans.append((end, event["name"]))
                stacks.append([name for _, name in open_spans])
        self.assertEqual(stacks.count(["frame", "tick", "game", 'think "hard"', "left open"]), 10)
        self.assertEqual(stacks.count(["frame", "tick", "game draw"]), 11)
        self.assertEqual([e["args"]["value"] for e in events if e["name"] == "speed"], [5] * 10)


if __name__ == "__main__":
    unittest.main()
